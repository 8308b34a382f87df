"""Any game against the engine, for Gymnasium. It needs `pip install 'plyforge[gymnasium]'`.

Importing this module registers `plyforge/Game-v0`.
"""

from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from plyforge import _spaces
from plyforge._engine import Engine
from plyforge._native import Error, Game, GameError

__all__ = ["GameEnv"]

Observation = NDArray[np.int16]

_HASH_MB = 16
# Level 10 alone has no limit of its own, and a time would keep a seed from repeating its game.
_TOP_LEVEL, _TOP_LEVEL_NODES = 10, 100_000
_GAME_TRIES = 100


class GameEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The agent is `player` 1 or 2, or else either at random. The engine replies within each step.

    `level` is 1 to 10, or `"perfect"` to solve each position, however long that takes. Level 10
    searches 100,000 `nodes` a move by default. The legal actions are in `info["action_mask"]`, and
    any other loses. `position` is the game in progress.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        *,
        level: int | Literal["perfect"] = 3,
        player: int | None = None,
        nodes: int | None = None,
        opening_plies: int = 0,
        render_mode: str | None = None,
    ) -> None:
        self.game = Game(game)
        if level == "perfect" and not self.game.has_solver:
            raise GameError(f"{self.game} has no exact solver, so it has no perfect opponent")
        if level == "perfect" and nodes is not None:
            raise Error("a perfect opponent has no limit of nodes")
        if player is not None:
            self.game.side(player)
        self.position, self.player = self.game.start(), player or 1
        self.render_mode = _spaces.check_render_mode(render_mode)
        self._actions, self._given_player = self.game.actions, player
        self._is_perfect, self._opening_plies = level == "perfect", opening_plies
        self._level = _TOP_LEVEL if level == "perfect" else level
        self._nodes = _TOP_LEVEL_NODES if nodes is None and level == _TOP_LEVEL else nodes
        self._engine, self._is_over = self._new_engine(None), True
        self.action_space = gymnasium.spaces.Discrete(len(self._actions))
        self.observation_space = _spaces.observation_box(self.game)

    def _new_engine(self, seed: int | None) -> Engine:
        return Engine(level=self._level, threads=1, hash_mb=_HASH_MB, seed=seed)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._engine = self._new_engine(int(self.np_random.integers(2**63)))
        for _ in range(_GAME_TRIES):
            self.player = self._given_player or int(self.np_random.integers(1, 3))
            self.position = _spaces.opening(self.game, self._opening_plies, self.np_random)
            self._reply()
            self._is_over = self.position.result is not None
            if not self._is_over:
                return self.position.observation(self.player), self._info()
        raise Error(f"the game is over before player {self.player} moves")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise Error("no game is in progress; call reset")
        is_legal = _spaces.try_action(self.position, self._actions, action)
        self._reply()
        self._is_over = not is_legal or self.position.result is not None
        reward = _spaces.reward(self.position, self.player) if is_legal else -1.0
        info = self._info() | {"illegal": not is_legal}
        return self.position.observation(self.player), reward, self._is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return self.position.legal_mask()

    def render(self) -> Any:
        if self.render_mode == "human":
            print(self.position.diagram())
        return self.position.diagram() if self.render_mode == "ansi" else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "player": self.player}

    def _reply(self) -> None:
        while self.position.to_move not in (None, self.player):
            search = self._engine.solve if self._is_perfect else self._engine.analyze
            self.position.play(search(self.position, nodes=self._nodes).pv[0])
        if self.render_mode == "human":
            self.render()


gymnasium.register("plyforge/Game-v0", entry_point="plyforge.gymnasium:GameEnv")
