"""Plays, analyses and solves Connect Four, Kalah, Reversi, Gomoku and Pente.

>>> position = Game("connect4").position("4455")
>>> Engine().solve(position).value
18

`plyforge.datasets`, `plyforge.pettingzoo`, `plyforge.gymnasium` and `plyforge.distributed` are
imported by name.
"""

from plyforge._database import Database, Exploration, GameSummary, PlayerReport
from plyforge._engine import Engine
from plyforge._match import match
from plyforge._native import (
    Canonical,
    DatabaseError,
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
    "Database",
    "DatabaseError",
    "Engine",
    "EngineError",
    "Error",
    "Exploration",
    "Game",
    "GameError",
    "GameSummary",
    "MatchError",
    "MatchReport",
    "MoveError",
    "PlayerReport",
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
