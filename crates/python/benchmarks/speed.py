"""Random play through `VectorEnv`, and the cost of a move from Python, in CPU time."""

import time
from collections.abc import Callable

import plyforge

GAMES = ["connect4", "kalah:stones=4", "reversi", "gomoku", "pente"]
ENVIRONMENT_SIZE = 256


def seconds_a_call(call: Callable[[], object], calls: int) -> float:
    started = time.process_time()
    for _ in range(calls):
        call()
    return (time.process_time() - started) / calls


def measure(name: str) -> str:
    env, position = plyforge.VectorEnv(name, ENVIRONMENT_SIZE, seed=0), plyforge.Position(name)
    move = position.nearby_moves()[0]
    step = seconds_a_call(lambda: env.step(env.random_actions()), 5_000) / ENVIRONMENT_SIZE
    play = seconds_a_call(lambda: (position.play(move), position.undo()), 200_000)
    return f"{name:15} {1e-6 / step:5.1f}M steps a second, {play * 1e6:.2f} µs to play and undo"


if __name__ == "__main__":
    for name in GAMES:
        print(measure(name))
