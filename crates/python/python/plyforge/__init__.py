"""Plays, analyses and solves Connect Four, Kalah, Reversi, Gomoku and Pente.

>>> position = Game("connect4").position("4455")
>>> Engine().solve(position).value
18

`plyforge.datasets`, `plyforge.pettingzoo`, `plyforge.gymnasium` and `plyforge.distributed` are
imported by name.
"""

from plyforge._engine import Engine
from plyforge._match import match
from plyforge._native import (
    Canonical,
    EngineError,
    Error,
    Game,
    GameError,
    MatchError,
    MoveError,
    Position,
    PositionError,
    Reader,
    Record,
    RecordError,
    SplitError,
    Stop,
    TableError,
    __version__,
    build_table,
)
from plyforge._reports import Analysis, MatchReport, Report, Review, SplitStatus
from plyforge._vector_env import Step, VectorEnv

__all__ = [
    "Analysis",
    "Canonical",
    "Engine",
    "EngineError",
    "Error",
    "Game",
    "GameError",
    "MatchError",
    "MatchReport",
    "MoveError",
    "Position",
    "PositionError",
    "Reader",
    "Record",
    "RecordError",
    "Report",
    "Review",
    "SplitError",
    "SplitStatus",
    "Step",
    "Stop",
    "TableError",
    "VectorEnv",
    "__version__",
    "build_table",
    "match",
]
