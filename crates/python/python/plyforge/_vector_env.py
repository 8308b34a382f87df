"""Many games stepped at once."""

# NumPy is imported late, so that the command starts without it.
from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from plyforge import _native
from plyforge._native import Game, Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Step(NamedTuple):
    """A row for each game. The arrays are new, so they may be kept."""

    observations: NDArray[np.int16]
    """The board as the player to move sees it."""
    legal: NDArray[np.bool_]
    """Whether each action is legal. At least one is."""
    player: NDArray[np.uint8]
    """Who moves next: 1 or 2. Turns need not alternate."""
    rewards: NDArray[np.float32]
    """1, 0 or -1 to the player who has just moved. The opponent gets the opposite."""
    terminated: NDArray[np.bool_]
    """Whether that move ended the game. If so, the first three arrays are of the next game."""


class VectorEnv:
    """`n` games, which start again as they end.

    Each starts from `game`, which may be a position, with `opening_plies` random moves.
    """

    def __init__(
        self,
        game: Game | Position | str,
        n: int,
        *,
        seed: int | None = None,
        opening_plies: int = 0,
    ) -> None:
        start = game if isinstance(game, Position) else Position(game)
        self.game = start.game
        self.n = n
        self._native = _native.VectorEnv(start, n, opening_plies)
        self._seed = seed
        self._native.reset(seed)

    def reset(self, *, seed: int | None = None) -> Step:
        """Starts all the games again. The first call takes the constructor's seed by default."""
        step = Step(*self._native.reset(self._seed if seed is None else seed))
        self._seed = None
        return step

    def step(self, actions: NDArray[np.integer[Any]] | Sequence[int]) -> Step:
        """Plays an action in each game. If any is illegal, `MoveError` is raised and none is."""
        import numpy as np

        array = np.asarray(actions)
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise TypeError(f"give a whole number for each game, not {array.dtype}{array.shape}")
        return Step(*self._native.step(array.astype(np.int64, copy=False)))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely."""
        return self._native.random_actions()

    def positions(self) -> list[Position]:
        """Each game's position, without its moves, for an engine to answer."""
        return self._native.positions()
