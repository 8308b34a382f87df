"""What work on this machine's threads shares with work on a cluster's.

Work is a function of one item and a `Stop`, whose result depends on nothing else.
"""

import functools
import hashlib
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar

from plyforge._engine import Engine
from plyforge._native import EngineError, Error, Game, Stop, build_table, cores

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Item, Stop], Result]

# An answer under a node limit depends on the size, so it cannot follow the machine's memory.
HASH_MB = 64

_kept = threading.local()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@functools.cache
def _build_table_once(game: Game, stones: int) -> None:
    build_table(game, stones, threads=1)


@dataclass(frozen=True)
class EngineSettings:
    """An engine of one thread, in a form that can be sent to another machine."""

    hash_mb: int
    weights: Path | None
    # A training loop writes each network to the same path.
    weights_digest: str | None
    table_stones: int | None

    @classmethod
    def of(
        cls, hash_mb: int, weights: str | PathLike[str] | None, table_stones: int | None = None
    ) -> Self:
        if weights is None:
            return cls(hash_mb, None, None, table_stones)
        path = Path(weights).absolute()
        return cls(hash_mb, path, _digest(path), table_stones)

    def build(self, level: int = 10, seed: int = 0) -> Engine:
        if self.weights is not None and _digest(self.weights) != self.weights_digest:
            raise EngineError(f"{self.weights} is not the file that this run began with")
        return Engine(level=level, seed=seed, threads=1, hash_mb=self.hash_mb, weights=self.weights)

    def kept(self, game: Game) -> Engine:
        """This thread's engine, whose hash table and endgame table outlast one item."""
        if self.table_stones is not None:
            _build_table_once(game, self.table_stones)
        if getattr(_kept, "settings", None) != self:
            _kept.settings = _kept.engine = None
            _kept.engine, _kept.settings = self.build(), self
        engine: Engine = _kept.engine
        return engine


def require_positive(**counts: int) -> None:
    for name, count in counts.items():
        if count < 1:
            raise Error(f"{name}={count}: it must be a whole number from 1")


def chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    require_positive(chunk_size=size)
    return [items[start : start + size] for start in range(0, len(items), size)]


def _result(future: Future[Result]) -> Result:
    # A wait with no end misses an interrupt on Windows, and one from a notebook's other thread.
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def on_threads(
    work: Work[Item, Result], items: Iterable[Item], threads: int | None
) -> list[Result]:
    """The results in the order of their items. An exception or Ctrl-C stops the rest."""
    threads = cores() if threads is None else threads
    require_positive(threads=threads)
    stop, pool = Stop(), ThreadPoolExecutor(threads)
    try:
        return [_result(it) for it in [pool.submit(work, item, stop) for item in items]]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
