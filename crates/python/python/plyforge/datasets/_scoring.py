"""How often an agent plays an optimal move."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyforge._files import DatasetError
from plyforge._native import Position
from plyforge.datasets._dataset import Dataset

Agent = Callable[[Position], str]


class Score(NamedTuple):
    optimal: float
    """The share of moves that have the best value."""
    same_outcome: float
    """The share that give up no win or draw."""
    positions: int
    """The positions that were scored."""
    skipped: int
    """Those left out because a move's value is not known."""


def score(
    agent: Agent | NDArray[np.integer[Any]] | Sequence[int],
    dataset: Dataset,
    *,
    estimates: bool = False,
) -> Score:
    """Scores a function from a position to a move, or an action for each row.

    Only rows that are all exact count, unless `estimates` lets the engine's opinion stand in.
    """
    # Its only rows with a value for every move are forced moves, which any agent gets right.
    if dataset.played is not None:
        hint = "score on label(map(dataset.game.position, dataset.positions))"
        raise DatasetError(f"self-play labels only the moves that were played; {hint}")
    is_labelled = (np.isnan(dataset.values) != dataset.legal).all(axis=1)
    rows = np.flatnonzero(is_labelled if estimates else dataset.is_exact)
    if not rows.size and not estimates and not dataset.game.has_solver:
        raise DatasetError(f"{dataset.game} has no exact solver; give estimates=True")
    if not rows.size:
        hint = "label them first" if estimates else "label with more nodes, or give estimates=True"
        raise DatasetError(f"no position has a value that counts for every move; {hint}")
    actions = _ask(agent, dataset, rows) if callable(agent) else _checked(agent, dataset)[rows]
    values, best = dataset.values[rows, actions], np.nanmax(dataset.values[rows], axis=1)
    optimal, same_outcome = (values == best).mean(), (np.sign(values) == np.sign(best)).mean()
    return Score(float(optimal), float(same_outcome), len(rows), len(dataset) - len(rows))


def _ask(agent: Agent, dataset: Dataset, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    actions = {move: action for action, move in enumerate(dataset.game.actions)}
    positions = map(dataset.game.position, dataset.positions[rows])
    # Playing the move checks it, and gives its standard spelling.
    return np.array([actions[it.play(agent(it.copy()))] for it in positions])


def _checked(given: NDArray[Any] | Sequence[int], dataset: Dataset) -> NDArray[np.intp]:
    actions = np.asarray(given)
    if actions.shape != (len(dataset),) or actions.dtype.kind not in "iu":
        raise DatasetError(f"give {len(dataset)} whole numbers, an action for each position")
    is_chosen = actions[:, None] == np.arange(dataset.legal.shape[1])
    if (illegal := np.flatnonzero(~(is_chosen & dataset.legal).any(axis=1))).size:
        raise DatasetError(f"position {illegal[0]}: action {actions[illegal[0]]} is not legal")
    return actions
