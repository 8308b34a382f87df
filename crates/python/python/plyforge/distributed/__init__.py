"""Batches, data sets, matches and split solves on a Dask cluster.

It needs `pip install 'plyforge[distributed]'`, on the workers too. Only this process writes
results, each as it arrives, so the workers need no shared disk. The same call again does what is
left. Under limits in nodes, the results are those of one machine.
"""

from plyforge.distributed._match import match
from plyforge.distributed._parts import analyze, label, self_play, solve
from plyforge.distributed._split import split_solve

__all__ = ["analyze", "label", "match", "self_play", "solve", "split_solve"]
