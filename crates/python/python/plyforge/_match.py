"""Matches, in which a Python function may be a player."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from os import PathLike
from typing import Self

from plyforge import _native
from plyforge._native import Game, MatchError, Position
from plyforge._reports import MatchReport

Player = str | Callable[[Position], str]
Openings = str | PathLike[str] | Iterable[Position | str]


@dataclass(frozen=True)
class MatchSettings:
    """All that makes a match the same match, in a form that can be sent to another machine."""

    game: Game
    players: list[Player]
    time: float | str | None
    depth: int | None
    nodes: int | None
    openings: Openings | None
    opening_plies: int | None
    seed: int
    max_plies: int | None

    def start(self) -> _native.Match:
        """Checks the settings, and starts each player once."""
        time = self.time if isinstance(self.time, str | None) else f"{self.time * 1e6:.0f}us"
        limits = {"time": time, "depth": self.depth, "nodes": self.nodes}
        openings = (
            self.openings
            if isinstance(self.openings, str | PathLike | None)
            else [self._opening_text(it) for it in self.openings]
        )
        return _native.Match(
            self.game,
            [it if isinstance(it, str) else (_name(it), it) for it in self.players],
            [(key, str(value)) for key, value in limits.items() if value is not None],
            openings,
            self.opening_plies,
            self.seed,
            self.max_plies,
        )

    def _opening_text(self, opening: Position | str) -> str:
        if isinstance(opening, Position) and opening.game != self.game:
            raise MatchError(f"openings: {opening!r} is not a position of {self.game}")
        return str(opening)

    def portable(self, started: _native.Match) -> Self:
        """These settings with their openings read, so that no other machine needs the file."""
        return replace(self, openings=started.openings)


def _name(player: object) -> str:
    if not callable(player):
        raise TypeError(f"a player is text such as 'main:level=3', or a function; not {player!r}")
    return str(getattr(player, "__name__", type(player).__name__))


def match(
    game: Game | str,
    *players: Player,
    games: int | None = None,
    time: float | str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    openings: Openings | None = None,
    opening_plies: int | None = None,
    seed: int = 0,
    max_plies: int | None = None,
    sprt: tuple[float, float] | None = None,
    out: str | PathLike[str] | None = None,
    resume: bool = False,
    allow_mixed: bool = False,
    concurrency: int | None = None,
) -> MatchReport:
    """Plays a match or a round robin, as `plyforge match` does with the flags of these names.

    A player is a spec such as `"main:level=3"`, or a function from a position to a move. Functions
    are called on this thread, one at a time, and have no limits. An illegal move forfeits the game,
    and an exception ends the match. `openings` is a file or a list of positions.

    Several games are in progress at once. A function that needs its games in turn, to keep state or
    to repeat its random choices, needs `concurrency=1`.
    """
    settings = MatchSettings(
        Game(game), list(players), time, depth, nodes, openings, opening_plies, seed, max_plies
    )
    with closing(_native.MatchLog(settings.start(), games, sprt, out, resume, allow_mixed)) as log:
        log.play(concurrency)
        return MatchReport.from_json(log.report())
