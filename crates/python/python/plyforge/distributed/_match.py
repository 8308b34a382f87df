"""A match, a pair of games to a task."""

import threading
import uuid
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from distributed import Client

from plyforge import _native
from plyforge._match import MatchSettings, Openings, Player
from plyforge._native import Game, MatchError, Stop
from plyforge._reports import MatchReport
from plyforge._workers import chunks
from plyforge.distributed._tasks import run_all

_kept = threading.local()


@dataclass(frozen=True)
class _Games:
    run: uuid.UUID
    settings: MatchSettings

    def __call__(self, games: Sequence[tuple[int, str]], stop: Stop) -> list[str]:
        if getattr(_kept, "run", None) != self.run:
            _kept.match, _kept.run = self.settings.start(), self.run
        started: _native.Match = _kept.match
        return started.play_scheduled(games, stop)


def match(
    client: Client,
    game: Game | str,
    *players: Player,
    out: str | PathLike[str],
    games: int = 100,
    time: float | str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    openings: Openings | None = None,
    opening_plies: int | None = None,
    seed: int = 0,
    max_plies: int | None = None,
    sprt: tuple[float, float] | None = None,
    resume: bool | None = None,
    allow_mixed: bool = False,
    chunk_size: int = 2,
) -> MatchReport:
    """`plyforge.match`, kept in the match file `out`. With `sprt`, `games` is the most to play.

    It resumes unless a function plays. Only you can tell that a function is still the same one, by
    `resume=True`. Functions are pickled, and external engines must be on every worker.
    """
    if resume is None:
        resume = all(isinstance(it, str) for it in players)
        if not resume and Path(out).is_file() and Path(out).stat().st_size:
            hint = "give resume=True if the functions are the same, or name another file"
            raise MatchError(f"{out} holds games already; {hint}")
    if games is None:
        raise MatchError("a match on a cluster needs a number of games")
    settings = MatchSettings(
        Game(game), list(players), time, depth, nodes, openings, opening_plies, seed, max_plies
    )
    started = settings.start()
    with closing(_native.MatchLog(started, games, sprt, out, resume, allow_mixed)) as log:

        def take(_: int, lines: list[str]) -> None:
            for line in lines:
                log.add(line)

        work = _Games(uuid.uuid4(), settings.portable(started))
        run_all(client, work, enumerate(chunks(log.schedule(), chunk_size)), take, log.is_decided)
        return MatchReport.from_json(log.report())
