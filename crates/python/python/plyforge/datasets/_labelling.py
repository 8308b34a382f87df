"""The value of every move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

from plyforge._files import DatasetError
from plyforge._native import Game, Position, Stop
from plyforge._reports import Line
from plyforge._workers import HASH_MB, EngineSettings, chunks, on_threads
from plyforge.datasets._dataset import Dataset

NODES = 1_000_000
# Small, so that one hard stretch does not keep the other threads waiting at the end.
_CHUNK_SIZE = 8


def one_game(positions: Iterable[Position]) -> tuple[Game, list[str]]:
    """The game that some positions share, and their texts."""
    games, texts = set(), []
    for position in positions:
        if not isinstance(position, Position):
            raise TypeError(f"{position!r} is not a Position; game.position(text) makes one")
        games.add(position.game)
        texts.append(str(position))
    if len(games) != 1:
        found = " and ".join(sorted(map(str, games))) or "none"
        raise DatasetError(f"give positions of one game, not of {found}")
    return games.pop(), texts


def to_label(positions: Iterable[Position]) -> tuple[Game, list[str]]:
    """As `one_game`, refusing at once what would fail after hours of work."""
    listed = list(positions)
    game, texts = one_game(listed)
    listed[0].legal_mask()
    if finished := [index for index, it in enumerate(listed) if it.result is not None]:
        raise DatasetError(f"position {finished[0]} is a finished game, with no move to label")
    return game, texts


@dataclass(frozen=True)
class Labelling:
    game: Game
    engine: EngineSettings
    time: float | str | None
    nodes: int | None

    def __post_init__(self) -> None:
        # The engine would take its default time, and the labels would differ from run to run.
        if self.time is None and self.nodes is None and not self.game.has_solver:
            raise DatasetError(f"{self.game} has no exact solver, so its labels need nodes or time")

    def __call__(self, texts: Sequence[str], stop: Stop) -> Dataset:
        positions = map(self.game.position, texts)
        return Dataset.from_lines(self.game, [(it, self._lines(it, stop)) for it in positions])

    def _lines(self, position: Position, stop: Stop) -> list[Line]:
        engine, time, nodes = self.engine.kept(self.game), self.time, self.nodes
        if self.game.has_solver:
            return engine.solve(position, all=True, time=time, nodes=nodes, stop=stop).lines
        return engine.analyze(position, lines="all", time=time, nodes=nodes, stop=stop).lines


def label(
    positions: Iterable[Position],
    *,
    nodes: int | None = NODES,
    time: float | str | None = None,
    threads: int | None = None,
    hash_mb: int = HASH_MB,
    weights: str | PathLike[str] | None = None,
) -> Dataset:
    """Values every move of each position, on all cores.

    A value that is not proven within a position's limits is an estimate, and is marked so. With
    `nodes=None` a game that has a solver gets exact values, however long they take.
    """
    game, texts = to_label(positions)
    work = Labelling(game, EngineSettings.of(hash_mb, weights), time, nodes)
    return Dataset.concatenate(on_threads(work, chunks(texts, _CHUNK_SIZE), threads))
