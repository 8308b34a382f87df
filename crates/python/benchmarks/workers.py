"""Labelling on one Dask worker and on two, in wall time, without the clusters' start."""

import tempfile
import time

from distributed import Client, LocalCluster

from plyforge import Position, datasets, distributed


def seconds(workers: int, positions: list[Position]) -> float:
    cluster = LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client, tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        distributed.label(client, positions, folder, nodes=100_000, chunk_size=32)
        return time.perf_counter() - started


if __name__ == "__main__":
    positions = datasets.sample("reversi", 1920, plies=(20, 40))
    one, two = seconds(1, positions), seconds(2, positions)
    print(f"One worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")
