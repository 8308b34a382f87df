"""What the PettingZoo and Gymnasium environments share."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from plyforge._native import Error, Game, MoveError, Position

_OPENING_TRIES = 1_000


def observation_box(game: Game) -> spaces.Space[Any]:
    return spaces.Box(0, np.iinfo(np.int16).max, game.observation_shape, np.int16)


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "human"):
        raise Error(f"there is no render_mode {mode!r}; the modes: ansi, human")
    return mode


def opening(game: Game, plies: int, rng: np.random.Generator) -> Position:
    """An unfinished game of random moves."""
    for _ in range(_OPENING_TRIES):
        position = game.start()
        while position.ply < plies and (moves := position.nearby_moves()):
            position.play(moves[rng.integers(len(moves))])
        if position.result is None:
            return position
    raise Error(f"random games seldom outlast {plies} plies")


def try_action(position: Position, actions: list[str], action: SupportsIndex) -> bool:
    """Plays an action of the space, if it is legal."""
    if not 0 <= operator.index(action) < len(actions):
        raise MoveError(f"action {action} is not from 0 to {len(actions) - 1}")
    try:
        position.play(actions[action])
    except MoveError:
        return False
    return True


def reward(position: Position, player: int) -> float:
    if position.result in (None, "draw"):
        return 0.0
    return 1.0 if position.result == f"p{player}" else -1.0
