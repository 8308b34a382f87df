"""Data sets: sample positions, label every move, store them, and score an agent on them."""

from plyforge._files import DatasetError
from plyforge.datasets._dataset import ESTIMATE, EXACT, OUTCOME, Dataset, load
from plyforge.datasets._labelling import label
from plyforge.datasets._playing import sample, self_play
from plyforge.datasets._scoring import Score, score

__all__ = [
    "ESTIMATE",
    "EXACT",
    "OUTCOME",
    "Dataset",
    "DatasetError",
    "Score",
    "label",
    "load",
    "sample",
    "score",
    "self_play",
]
