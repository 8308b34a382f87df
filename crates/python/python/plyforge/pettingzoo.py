"""Any game as a PettingZoo environment. It needs `pip install 'plyforge[pettingzoo]'`."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from plyforge import _spaces
from plyforge._native import Game

__all__ = ["GameEnv"]

_PLAYERS = {"player_1": 1, "player_2": 2}


class GameEnv(AECEnv):  # type: ignore[misc]
    """Two agents, `player_1` and `player_2`, whose turns need not alternate.

    An observation holds `observation` and `action_mask`. As in PettingZoo's own board games, an
    illegal action ends the game, with -1 for its agent. `position` is the game in progress.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "plyforge_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, game: Game | str, *, opening_plies: int = 0, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.game = Game(game)
        self.position = self.game.start()
        self.render_mode = _spaces.check_render_mode(render_mode)
        self.possible_agents = list(_PLAYERS)
        self._actions, self._opening_plies = self.game.actions, opening_plies
        self._rng = np.random.default_rng()
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self._actions)) for agent in _PLAYERS
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_spaces.observation_box(self.game),
                action_mask=spaces.Box(0, 1, (len(self._actions),), np.int8),
            )
            for agent in _PLAYERS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.position = _spaces.opening(self.game, self._opening_plies, self._rng)
        self.agents = list(_PLAYERS)
        self.rewards = dict.fromkeys(_PLAYERS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_PLAYERS, 0.0)
        self.terminations = dict.fromkeys(_PLAYERS, False)
        self.truncations = dict.fromkeys(_PLAYERS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _PLAYERS}
        self.agent_selection = f"player_{self.position.to_move}"

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        mask = self.position.legal_mask() & (self.position.to_move == _PLAYERS[agent])
        observation = self.position.observation(_PLAYERS[agent])
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{mover} is to move, so it needs an action")
        is_legal = _spaces.try_action(self.position, self._actions, action)
        self.rewards = {agent: _spaces.reward(self.position, it) for agent, it in _PLAYERS.items()}
        if not is_legal:
            self.rewards[mover], self.infos[mover] = -1.0, {"illegal": True}
        if is_legal and self.position.result is None:
            self.agent_selection = f"player_{self.position.to_move}"
        else:
            self.terminations = dict.fromkeys(_PLAYERS, True)
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position.diagram())
        return self.position.diagram() if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
