"""Labelled positions as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from plyforge._files import DatasetError, PartFolder, check_format, replacing
from plyforge._native import Game, Position
from plyforge._reports import Line
from plyforge.datasets import _formats
from plyforge.datasets._formats import Columns

FORMAT = 1

ESTIMATE, OUTCOME, EXACT = 0, 1, 2
_PROOFS = {"none": ESTIMATE, "outcome": OUTCOME, "exact": EXACT}
_SELF_PLAY = ("game_number", "played", "result")


def _layout(game: Game) -> dict[str, tuple[type[np.generic], tuple[int, ...]]]:
    """Each column's type, and the shape of its rows."""
    by_action = (len(game.actions),)
    return {
        "positions": (np.str_, ()),
        "observations": (np.int16, game.observation_shape),
        "player": (np.uint8, ()),
        "legal": (np.bool_, by_action),
        "values": (np.float32, by_action),
        "win_chance": (np.float32, by_action),
        "proof": (np.int8, by_action),
        "game_number": (np.int64, ()),
        "played": (np.int16, ()),
        "result": (np.int8, ()),
    }


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A row for each position, seen from its mover. A slice or an array selects rows."""

    game: Game
    positions: NDArray[np.str_]
    """As `Game.position` reads them."""
    observations: NDArray[np.int16]
    player: NDArray[np.uint8]
    """The mover: 1 or 2."""
    legal: NDArray[np.bool_]
    values: NDArray[np.float32]
    """Each action's value; NaN if it has no label."""
    win_chance: NDArray[np.float32]
    """Each action's expected score, 0 to 1; NaN if it has no label."""
    proof: NDArray[np.int8]
    """How far each action's label is proven: `EXACT`, `OUTCOME` or `ESTIMATE`."""
    game_number: NDArray[np.int64] | None = None
    """From self-play only, as are the next two: the game, from 0."""
    played: NDArray[np.int16] | None = None
    """The action that was played."""
    result: NDArray[np.int8] | None = None
    """How the game ended for the mover: 1, 0 or -1."""

    @classmethod
    def from_lines(
        cls, game: Game, labelled: Sequence[tuple[Position, Sequence[Line]]], **more: Sequence[int]
    ) -> Self:
        """The rows for some positions, each with the `lines` of its analysis."""
        actions = {move: action for action, move in enumerate(game.actions)}
        values, win_chance = np.full((2, len(labelled), len(actions)), np.nan)
        proof = np.full(values.shape, ESTIMATE)
        for row, (_, lines) in enumerate(labelled):
            for line in lines:
                at = row, actions[line.move]
                values[at], win_chance[at] = line.value, line.win_chance
                proof[at] = _PROOFS[line.proof]
        columns = {
            "positions": [str(it) for it, _ in labelled],
            "observations": [it.observation() for it, _ in labelled],
            "player": [it.to_move for it, _ in labelled],
            "legal": [it.legal_mask() for it, _ in labelled],
            "values": values,
            "win_chance": win_chance,
            "proof": proof,
        }
        return cls._of(game, {**columns, **more})

    @classmethod
    def _of(cls, game: Game, columns: dict[str, Any]) -> Self:
        arrays: Columns = {}
        for name, (dtype, row_shape) in _layout(game).items():
            if name in columns or name not in _SELF_PLAY:
                array = np.asarray(columns[name], dtype)
                shape = (len(columns["positions"]), *row_shape)
                # Parquet's columns are flat. To reshape any other would scramble it.
                if array.ndim > 1 and array.shape != shape:
                    raise ValueError(f"{name} has the shape {array.shape}, not {shape}")
                arrays[name] = array.reshape(shape)
        return cls(game, **arrays)

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """The rows of several data sets, which must be of one game and one kind."""
        if len({(it.game, it.played is None) for it in parts}) != 1:
            raise DatasetError("only data sets of one game, with the same columns, can be joined")
        each = [it.columns() for it in parts]
        columns = {name: np.concatenate([it[name] for it in each]) for name in each[0]}
        return cls(parts[0].game, **columns)

    def columns(self) -> Columns:
        """The arrays by name."""
        named = ((it.name, getattr(self, it.name)) for it in fields(self) if it.name != "game")
        return {name: array for name, array in named if array is not None}

    @property
    def is_exact(self) -> NDArray[np.bool_]:
        """For each row, whether every legal move has its exact value."""
        return np.asarray(((self.proof == EXACT) | ~self.legal).all(axis=1))

    @property
    def best(self) -> NDArray[np.bool_]:
        """The actions with their row's highest value. They are optimal where `is_exact` holds."""
        return np.asarray(self.values == np.fmax.reduce(self.values, axis=1, keepdims=True))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a `.npz` or `.parquet` file, whole or not at all."""
        write = _formats.write_parquet if _formats.is_parquet(Path(path)) else _formats.write_npz
        with replacing(Path(path)) as file:
            write(file, {"format": FORMAT, "game": str(self.game)}, self.columns())

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, rows: slice | Sequence[int] | NDArray[Any]) -> Self:
        if isinstance(rows, int | np.integer | str | tuple):
            raise TypeError("select rows by a slice, a list or an array; columns are attributes")
        return type(self)(self.game, **{name: it[rows] for name, it in self.columns().items()})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset):
            return NotImplemented
        own, others = self.columns(), other.columns()
        return (self.game, own.keys()) == (other.game, others.keys()) and all(
            np.array_equal(it, others[name], equal_nan=it.dtype.kind == "f")
            for name, it in own.items()
        )

    def __repr__(self) -> str:
        return f"<Dataset of {self.game}: {len(self)} positions, {self.is_exact.sum()} exact>"


def load(path: str | PathLike[str], *, partial: bool = False) -> Dataset:
    """Reads a file, or a folder that a cluster wrote. `partial` accepts one that is unfinished."""
    if not Path(path).is_dir():
        return _load_file(Path(path))
    folder = PartFolder.open(Path(path))
    written = folder.written()
    if not written or (len(written) < folder.parts and not partial):
        hint = "run its task again" + (", or give partial=True" if written else "")
        raise DatasetError(f"{path} has {len(written)} of its {folder.parts} parts; {hint}")
    return Dataset.concatenate([_load_file(folder.part(index)) for index in written])


def _load_file(path: Path) -> Dataset:
    with path.open("rb") as file:
        read = _formats.read_parquet if _formats.is_parquet(path) else _formats.read_npz
        try:
            header, columns = read(file)
            if header is None:
                fault = f"lacks the {_formats.HEADER!r} entry that names its game"
                raise DatasetError(f"{path} {fault}; another program may have saved it")
            check_format(path, header["format"], FORMAT)
            return Dataset._of(Game(header["game"]), columns)
        except DatasetError:
            raise
        # The readers of ZIP, zlib, NumPy and Arrow each have their own exceptions.
        except Exception as error:
            raise DatasetError(f"{path} is damaged, or is no data set: {error!r}") from error
