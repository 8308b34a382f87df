import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import plyforge
import plyforge.gymnasium
import plyforge.pettingzoo
from plyforge import Game, Position, VectorEnv

VARIANTS = ["connect4:width=12,height=9", "gomoku:size=6x8,rule=renju", "kalah:sowing=avalanche"]


def reward(position, player):
    return {None: 0, "draw": 0, f"p{player}": 1}.get(position.result, -1)


@pytest.mark.parametrize("name", [*Game.names(), *VARIANTS])
def test_vector_env_follows_the_rules_and_starts_again(name):
    game, env = Game(name), VectorEnv(name, 3, seed=1)
    moves, positions, ended = game.actions, [game.start() for _ in range(3)], 0
    step = env.reset()
    while ended < 6:
        for at, position in enumerate(positions):
            assert np.array_equal(step.observations[at], position.observation())
            assert {moves[it] for it in np.flatnonzero(step.legal[at])} == {*position.legal_moves()}
            assert step.player[at] == position.to_move
        actions, movers = env.random_actions(), step.player
        step = env.step(actions)
        for at, position in enumerate(positions):
            position.play(moves[actions[at]])
            assert step.rewards[at] == reward(position, movers[at])
            assert step.terminated[at] == (position.result is not None)
            if position.result:
                positions[at], ended = game.start(), ended + 1
    assert [it.key for it in env.positions()] == [it.key for it in positions]


def test_a_seed_repeats_openings_and_actions():
    def run(env, **seed):
        steps = [env.reset(**seed), *(env.step(env.random_actions()) for _ in range(40))]
        return np.stack([it.observations for it in steps]).tobytes()

    def make(seed):
        return VectorEnv("connect4", 8, seed=seed, opening_plies=5)

    assert run(make(1)) == run(make(1)) == run(make(2), seed=1) != run(make(2))
    assert run(make(None)) != run(make(None))
    assert make(1).reset().observations.sum() == 8 * 5


def test_random_actions_are_even_over_the_legal_ones():
    counts = np.bincount(VectorEnv(Position("connect4", "444444"), 6000, seed=0).random_actions())
    assert counts[3] == 0
    assert np.abs(np.delete(counts, 3) - 1000).max() < 120


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([0, 3], "game 1: action 3 .4. .*full"),
        ([0, 7], "0 to 6"),
        ([-1, 0], "0 to 6"),
        ([0], "2 games"),
    ],
)
def test_a_refused_step_changes_no_game(actions, cause):
    start = Position("connect4", "444444")
    env = VectorEnv(start, 2)
    with pytest.raises(plyforge.MoveError, match=cause):
        env.step(actions)
    assert [it.key for it in env.positions()] == [start.key] * 2


def test_actions_are_whole_numbers_of_any_type():
    env = VectorEnv("connect4", 2)
    for actions in [np.array([1, 2], np.int32), np.arange(4)[::2], (0, 1)]:
        assert env.step(actions).observations[:, 1, :, :].any(axis=1)[[0, 1], actions].all()
    with pytest.raises(TypeError):
        env.step(np.array([0.5, 1.5]))


@pytest.mark.parametrize(
    ("game", "n", "plies"),
    [("gomoku:size=infinite", 1, 0), ("kalah", 0, 0), ("kalah", 2**40, 0), ("connect4", 1, 42)],
)
def test_an_impossible_environment_is_refused(game, n, plies):
    with pytest.raises(plyforge.Error):
        VectorEnv(game, n, opening_plies=plies)


@pytest.mark.parametrize("name", Game.names())
def test_pettingzoo_api(name):
    with warnings.catch_warnings():
        # It advises against masks in observations and empty boards, but in its own board games.
        warnings.filterwarnings("ignore", "Observation|.*observation space", UserWarning)
        api_test(plyforge.pettingzoo.GameEnv(name, render_mode="ansi"), num_cycles=100)
        seed_test(lambda: plyforge.pettingzoo.GameEnv(name, opening_plies=3), num_cycles=20)


@pytest.mark.parametrize(
    ("name", "actions", "movers", "rewards"),
    [
        ("kalah:pits=2,stones=1", [1, 0], [1, 1], [1, -1]),
        ("connect4", [0] * 7, [1, 2, 1, 2, 1, 2, 1], [-1, 0]),
    ],
)
def test_pettingzoo_gives_extra_turns_and_ends_on_an_illegal_move(name, actions, movers, rewards):
    env, seen, finals = plyforge.pettingzoo.GameEnv(name), [], {}
    env.reset()
    for agent in env.agent_iter():
        _, final, terminated, _, _ = env.last()
        if terminated:
            finals[agent] = final
        else:
            seen.append(int(agent[-1]))
        env.step(None if terminated else actions[len(seen) - 1])
    assert (seen, [finals[it] for it in env.possible_agents]) == (movers, rewards)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "level"),
    [*((name, 3) for name in Game.names()), ("kalah", 1), ("connect4", 9), ("reversi", 10)],
)
def test_gymnasium_api(name, level):
    nodes = 500 if level > 3 else None
    env = gymnasium.make("plyforge/Game-v0", game=name, level=level, nodes=nodes)
    check_env(env.unwrapped)


def test_the_perfect_opponent_wins_a_won_game_and_an_illegal_move_loses():
    env = plyforge.gymnasium.GameEnv("kalah:pits=4,stones=3", level="perfect", player=2)
    for seed in range(3):
        (_, info), is_over = env.reset(seed=seed), False
        while not is_over:
            action = env.np_random.choice(np.flatnonzero(info["action_mask"]))
            _, final, is_over, _, info = env.step(action)
        assert (final, env.position.result, info["illegal"]) == (-1, "p1", False)
    env = plyforge.gymnasium.GameEnv("reversi", player=1)
    env.reset()
    assert env.step(0)[1:3] == (-1, True)
    with pytest.raises(plyforge.Error, match="reset"):
        env.step(19)
