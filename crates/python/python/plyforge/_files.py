"""Writing a file whole or not at all, and the folder of parts that a cluster fills."""

import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from plyforge._native import Error

FOLDER_FORMAT = 1
# Readers of Parquet folders skip a name that starts with an underscore or a dot.
SETTINGS_FILE = "_settings.json"


class DatasetError(Error):
    """A data set or a folder of results cannot be made, read or used."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    # The tempfile module would leave a file that only its owner can read.
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)


@dataclass(frozen=True)
class PartFolder:
    """The results of one task, a file for each part. A part's file exists once it is whole."""

    path: Path
    parts: int
    suffix: str
    settings: dict[str, object]

    @classmethod
    def create(cls, path: Path, parts: int, suffix: str, task: dict[str, object]) -> Self:
        """Starts a folder, or goes on with one that holds the same task."""
        settings = {"format": FOLDER_FORMAT, "parts": parts, "suffix": suffix, **task}
        text = json.dumps(settings, indent=1, default=_plain) + "\n"
        path.mkdir(parents=True, exist_ok=True)
        # A run that wrote no part, as after a mistaken argument, does not hold the folder.
        if (path / SETTINGS_FILE).exists() and cls.open(path).written():
            stored, wanted = _read_settings(path), json.loads(text)
            if changed := [key for key in stored | wanted if stored.get(key) != wanted.get(key)]:
                fault = f"holds a run that differs in {', '.join(changed)}"
                raise DatasetError(f"{path} {fault}; name another folder")
        elif any(not it.name.startswith((".", SETTINGS_FILE)) for it in path.iterdir()):
            raise DatasetError(f"{path} holds other files; name a folder that is new or empty")
        else:
            with replacing(path / SETTINGS_FILE) as file:
                file.write(text.encode())
        return cls(path, parts, suffix, json.loads(text))

    @classmethod
    def open(cls, path: Path) -> Self:
        match settings := _read_settings(path):
            case {"parts": int(parts), "suffix": ".jsonl" | ".npz" | ".parquet" as suffix}:
                return cls(path, parts, suffix, settings)
        raise DatasetError(f"{path / SETTINGS_FILE} is damaged")

    def confirm(self) -> None:
        """Refuses to go on if another task took the folder while it had no part."""
        if _read_settings(self.path) != self.settings:
            raise DatasetError(f"another task has begun in {self.path}; name another folder")

    def part(self, index: int) -> Path:
        return self.path / f"part-{index:08}{self.suffix}"

    def written(self) -> list[int]:
        numbers = (it.stem.removeprefix("part-") for it in self.path.glob(f"part-*{self.suffix}"))
        return sorted({int(it) for it in numbers if it.isdecimal() and int(it) < self.parts})


def _plain(setting: object) -> object:
    """A NumPy number is the same setting as Python's."""
    return setting.item() if hasattr(setting, "item") else str(setting)


def _read_settings(folder: Path) -> dict[str, object]:
    path = folder / SETTINGS_FILE
    try:
        settings = json.loads(path.read_bytes())
    except ValueError as error:
        raise DatasetError(f"{path} is damaged: {error}") from None
    if not isinstance(settings, dict) or "format" not in settings:
        raise DatasetError(f"{path} is damaged")
    check_format(path, settings["format"], FOLDER_FORMAT)
    return settings


def check_format(path: Path, found: object, known: int) -> None:
    if found != known:
        raise DatasetError(f"{path} has format {found!r}, and this version reads only {known}")
