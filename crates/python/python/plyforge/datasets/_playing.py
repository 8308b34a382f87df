"""Positions from random games and from the engine's games against itself."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from random import Random

from plyforge._files import DatasetError
from plyforge._native import Game, Position, Stop, cores
from plyforge._reports import Line
from plyforge._workers import EngineSettings, chunks, on_threads, require_positive
from plyforge.datasets._dataset import Dataset

OPENING_PLIES = 6
# Each game has a new engine, so that it does not depend on the games before it.
_HASH_MB = 8
# Level 10 alone has no limit of its own.
_TOP_LEVEL, _TOP_LEVEL_NODES = 10, 10_000
# On a board with no edge a game need not end.
_LONGEST_GAME = 400
# The games in a row with nothing new, after which there is taken to be nothing more.
_RANDOM_PATIENCE, _LEVEL_PATIENCE = 20_000, 500
_OPENING_TRIES = 1_000


def _play_random(position: Position, plies: int, rng: Random) -> Position:
    while position.ply < plies and position.result is None:
        position.play(rng.choice(position.nearby_moves()))
    return position


@dataclass(frozen=True)
class SelfPlay:
    game: Game
    engine: EngineSettings
    level: int
    nodes: int | None
    opening_plies: int
    seed: int

    @classmethod
    def of(
        cls,
        game: Game | str,
        level: int,
        nodes: int | None,
        opening_plies: int,
        seed: int,
        weights: str | PathLike[str] | None = None,
    ) -> "SelfPlay":
        if opening_plies < 0:
            raise DatasetError(f"opening_plies={opening_plies}: give a number from 0")
        nodes = _TOP_LEVEL_NODES if nodes is None and level == _TOP_LEVEL else nodes
        engine = EngineSettings.of(_HASH_MB, weights)
        return cls(Game(game), engine, level, nodes, opening_plies, seed)

    def rng(self, number: int) -> Random:
        return Random(f"{self.seed} {number}")

    def play(self, position: Position, plies: int, rng: Random, stop: Stop) -> Iterator[Line]:
        """Gives each move of the engine's, and then plays it."""
        engine = self.engine.build(self.level, rng.getrandbits(64))
        while position.ply < plies and position.result is None and not stop.is_set():
            line = engine.analyze(position, nodes=self.nodes, stop=stop).lines[0]
            yield line
            position.play(line.move)

    def __call__(self, numbers: Sequence[int], stop: Stop) -> Dataset:
        return Dataset.concatenate([self._rows(number, stop) for number in numbers])

    def _rows(self, number: int, stop: Stop) -> Dataset:
        rng, actions = self.rng(number), self.game.actions
        position = self._opening(rng)
        rows = [(position.copy(), [it]) for it in self.play(position, sys.maxsize, rng, stop)]
        winner = {"p1": 1, "p2": 2}.get(str(position.result))
        return Dataset.from_lines(
            self.game,
            rows,
            game_number=[number] * len(rows),
            played=[actions.index(lines[0].move) for _, lines in rows],
            result=[0 if winner is None else 1 if it.to_move == winner else -1 for it, _ in rows],
        )

    def _opening(self, rng: Random) -> Position:
        for _ in range(_OPENING_TRIES):
            position = _play_random(self.game.start(), self.opening_plies, rng)
            if position.result is None:
                return position
        raise DatasetError(f"random games seldom outlast {self.opening_plies} plies")


def self_play(
    game: Game | str,
    games: int,
    *,
    level: int = 10,
    nodes: int | None = None,
    opening_plies: int = OPENING_PLIES,
    seed: int = 0,
    threads: int | None = None,
    weights: str | PathLike[str] | None = None,
) -> Dataset:
    """The engine's games against itself after `opening_plies` random moves, on all cores.

    Each of its moves gives a row, in which only that move has a label. Level 10 searches 10,000
    `nodes` a move by default.
    """
    require_positive(games=games)
    work = SelfPlay.of(game, level, nodes, opening_plies, seed, weights)
    return Dataset.concatenate(on_threads(work, chunks(range(games), 1), threads))


def sample(
    game: Game | str,
    count: int,
    *,
    plies: int | tuple[int, int] | None = None,
    level: int | None = None,
    nodes: int | None = None,
    opening_plies: int = OPENING_PLIES,
    seed: int = 0,
    threads: int | None = None,
) -> list[Position]:
    """Unfinished positions, no two of which are the same even by symmetry.

    Each is from a game of its own: a random one or, with `level`, one of `self_play`. `plies` is
    the moves played, or the least and the most of them.
    """
    require_positive(count=count)
    bounds = plies if plies is None or isinstance(plies, Sequence) else (plies, plies)
    if bounds is not None and not (len(bounds) == 2 and 0 <= bounds[0] <= bounds[1]):
        raise DatasetError(f"plies={plies}: give a number from 0, or the least and the most")
    player = SelfPlay.of(game, _TOP_LEVEL if level is None else level, nodes, opening_plies, seed)

    def draw(number: int, stop: Stop) -> Position:
        rng = player.rng(number)
        length = _LONGEST_GAME if bounds is None else rng.randint(*bounds)
        random_plies = length if level is None else min(length, opening_plies)
        position = _play_random(player.game.start(), random_plies, rng)
        if level is not None:
            list(player.play(position, length, rng, stop))
        if bounds is None:
            for _ in range(rng.randint(1, max(position.ply, 1))):
                position.undo()
        return position

    found: dict[int, Position] = {}

    def drawn() -> Iterator[Position]:
        numbers = itertools.count()
        while level is None:
            yield draw(next(numbers), Stop())
        while True:
            batch = min(max(count - len(found), 4 * cores()), _LEVEL_PATIENCE)
            yield from on_threads(draw, itertools.islice(numbers, batch), threads)

    candidates, fruitless = drawn(), 0
    while len(found) < count:
        position, before = next(candidates), len(found)
        if position.result is None:
            found.setdefault(position.canonical().key, position)
        fruitless = 0 if len(found) > before else fruitless + 1
        if fruitless == (_RANDOM_PATIENCE if level is None else _LEVEL_PATIENCE):
            raise DatasetError(f"only {len(found)} such positions were found, not {count}")
    return list(found.values())
