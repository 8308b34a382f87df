"""Tasks that are cut into parts beforehand: batches, labelling and self-play."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from distributed import Client

from plyforge._files import DatasetError, PartFolder, replacing
from plyforge._native import Game, Position, Stop, __version__
from plyforge._reports import Analysis
from plyforge._workers import HASH_MB, EngineSettings, Item, Result, Work, chunks, require_positive
from plyforge.datasets import Dataset, load
from plyforge.datasets._formats import is_parquet
from plyforge.datasets._labelling import NODES, Labelling, one_game, to_label
from plyforge.datasets._playing import OPENING_PLIES, SelfPlay
from plyforge.distributed._tasks import run_all

Format = Literal["npz", "parquet"]


def _fill(
    client: Client,
    work: Work[Sequence[Item], Result],
    parts: Sequence[Sequence[Item]],
    out: str | PathLike[str],
    suffix: str,
    write: Callable[[Result, Path], None],
) -> PartFolder:
    """Runs the parts that the folder lacks. `work`'s fields are all that its results depend on."""
    settings = dict(vars(work))
    settings |= settings.pop("arguments", {})
    engine = settings.pop("engine")
    digest = hashlib.sha256()
    for part in parts:
        digest.update(json.dumps(list(part)).encode())
    task = {
        "task": type(work).__name__.strip("_").lower(),
        "version": __version__,
        "input": digest.hexdigest(),
        "hash_mb": engine.hash_mb,
        "weights": engine.weights_digest,
    }
    folder = PartFolder.create(Path(out), len(parts), suffix, task | settings)
    written = set(folder.written())
    left = (part for part in enumerate(parts) if part[0] not in written)

    def take(index: int, result: Result) -> None:
        folder.confirm()
        write(result, folder.part(index))

    run_all(client, work, left, take)
    return folder


@dataclass(frozen=True)
class _Batch:
    game: Game
    engine: EngineSettings
    method: Literal["analyze", "solve"]
    arguments: dict[str, Any]

    def __call__(self, texts: Sequence[str], stop: Stop) -> str:
        search = getattr(self.engine.kept(self.game), self.method)
        answers = (search(self.game.position(it), stop=stop, **self.arguments) for it in texts)
        return "".join(json.dumps(it, separators=(",", ":")) + "\n" for it in answers)

    def run(
        self, client: Client, parts: Sequence[Sequence[str]], out: str | PathLike[str]
    ) -> list[Analysis]:
        folder = _fill(client, self, parts, out, ".jsonl", _write_text)
        return [it for at, part in enumerate(parts) for it in _answers(folder.part(at), len(part))]


def _write_text(text: str, path: Path) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def _answers(path: Path, count: int) -> list[Analysis]:
    try:
        lines = filter(str.strip, path.read_text("utf-8-sig").splitlines())
        if len(answers := [Analysis.from_json(line) for line in lines]) == count:
            return answers
    except (AttributeError, ValueError):
        pass
    raise _damaged(path)


def _damaged(path: Path) -> DatasetError:
    return DatasetError(f"{path} is damaged; delete it, and run the task again")


def analyze(
    client: Client,
    positions: Iterable[Position],
    out: str | PathLike[str],
    *,
    lines: int | Literal["all"] = 1,
    time: float | str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    chunk_size: int = 16,
    hash_mb: int = HASH_MB,
    weights: str | PathLike[str] | None = None,
    table_stones: int | None = None,
) -> list[Analysis]:
    """`Engine.analyze` for each position, kept in the folder `out` as JSON Lines."""
    game, texts = one_game(positions)
    arguments = {"lines": lines, "time": time, "depth": depth, "nodes": nodes}
    batch = _Batch(game, EngineSettings.of(hash_mb, weights, table_stones), "analyze", arguments)
    return batch.run(client, chunks(texts, chunk_size), out)


def solve(
    client: Client,
    positions: Iterable[Position],
    out: str | PathLike[str],
    *,
    weak: bool = False,
    all: bool = False,
    at_least: int | None = None,
    time: float | str | None = None,
    nodes: int | None = None,
    chunk_size: int = 16,
    hash_mb: int = HASH_MB,
    weights: str | PathLike[str] | None = None,
    table_stones: int | None = None,
) -> list[Analysis]:
    """`Engine.solve` for each position, kept in the folder `out` as JSON Lines."""
    game, texts = one_game(positions)
    arguments = {"weak": weak, "all": all, "at_least": at_least, "time": time, "nodes": nodes}
    batch = _Batch(game, EngineSettings.of(hash_mb, weights, table_stones), "solve", arguments)
    return batch.run(client, chunks(texts, chunk_size), out)


def _suffix(format: Format) -> str:
    return ".parquet" if is_parquet(Path(f"part.{format}")) else ".npz"


def _rows(path: Path, column: str, items: Sequence[object]) -> Dataset:
    """A part, which must be of its own positions or games."""
    with suppress(DatasetError):
        rows = load(path)
        if column in rows.columns():
            found = rows.columns()[column].tolist()
            # A game has many rows, and a position has one.
            if list(items) == (found if column == "positions" else sorted(set(found))):
                return rows
    raise _damaged(path)


def _joined(folder: PartFolder, column: str, parts: Sequence[Sequence[object]]) -> Dataset:
    return Dataset.concatenate([_rows(folder.part(at), column, it) for at, it in enumerate(parts)])


def label(
    client: Client,
    positions: Iterable[Position],
    out: str | PathLike[str],
    *,
    nodes: int | None = NODES,
    time: float | str | None = None,
    format: Format = "npz",
    chunk_size: int = 64,
    hash_mb: int = HASH_MB,
    weights: str | PathLike[str] | None = None,
    table_stones: int | None = None,
) -> Dataset:
    """`datasets.label`, kept in the folder `out`, which `datasets.load` reads."""
    game, texts = to_label(positions)
    work = Labelling(game, EngineSettings.of(hash_mb, weights, table_stones), time, nodes)
    parts = chunks(texts, chunk_size)
    folder = _fill(client, work, parts, out, _suffix(format), Dataset.save)
    return _joined(folder, "positions", parts)


def self_play(
    client: Client,
    game: Game | str,
    games: int,
    out: str | PathLike[str],
    *,
    level: int = 10,
    nodes: int | None = None,
    opening_plies: int = OPENING_PLIES,
    seed: int = 0,
    format: Format = "npz",
    chunk_size: int = 16,
    weights: str | PathLike[str] | None = None,
) -> Dataset:
    """`datasets.self_play`, kept in the folder `out`, which `datasets.load` reads."""
    require_positive(games=games)
    work = SelfPlay.of(game, level, nodes, opening_plies, seed, weights)
    parts = chunks(range(games), chunk_size)
    folder = _fill(client, work, parts, out, _suffix(format), Dataset.save)
    return _joined(folder, "game_number", parts)
