import json
import os
import signal
import threading
import time
from contextlib import contextmanager, suppress

import dask
import numpy as np
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import plyforge
from plyforge import Engine, Position, datasets
from plyforge import distributed as remote
from plyforge.datasets import DatasetError

SMALL = "connect4:width=5,height=4"
KALAH = Position("kalah:pits=4,stones=3")


@pytest.fixture(scope="module")
def client(home, tmp_path_factory):
    # On a busy machine a killed worker may take longer to come back than Dask waits by default.
    config = {
        "distributed.deploy.lost-worker-timeout": "10m",
        "temporary-directory": str(tmp_path_factory.mktemp("dask")),
    }
    with (
        dask.config.set(config),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # With no dashboard the scheduler still serves its status, by default on a fixed port.
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def killing_a_worker(client, tmp_path_factory):
    """In this block the first worker to start its third task is killed, with no warning."""
    marker = tmp_path_factory.mktemp("killer") / "killed"

    class Killer(WorkerPlugin):
        started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.started == 3:
                with suppress(FileExistsError):
                    marker.touch(exist_ok=False)
                    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    @contextmanager
    def block():
        client.wait_for_workers(2)
        client.register_plugin(Killer(), name="killer")
        yield
        assert marker.exists()
        client.wait_for_workers(2)

    return block()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def parts(folder):
    return {it: it.stat().st_mtime_ns for it in sorted(folder.glob("part-*"))}


def games_in(path):
    games = map(json.loads, path.read_text().splitlines())
    return sorted(str({**it, "match": {**it["match"], "microseconds": 0}}) for it in games)


def running_tasks(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())


def test_labels_survive_a_killed_worker_and_resume(client, killing_a_worker, tmp_path):
    positions, limits = (
        datasets.sample("reversi", 48, plies=(20, 55)),
        {"nodes": 5000, "hash_mb": 4},
    )
    expected = datasets.label(positions, **limits)
    with killing_a_worker:
        assert remote.label(client, positions, tmp_path, chunk_size=2, **limits) == expected
    before = parts(tmp_path)
    lost = list(before)[5]
    lost.unlink()
    with pytest.raises(DatasetError, match="23 of its 24"):
        datasets.load(tmp_path)
    assert len(datasets.load(tmp_path, partial=True)) == 46
    assert remote.label(client, positions, tmp_path, chunk_size=2, **limits) == expected
    assert [path for path, written in parts(tmp_path).items() if written != before[path]] == [lost]


def test_a_folder_holds_one_task(client, tmp_path):
    positions = datasets.sample(SMALL, 4, plies=6)
    with pytest.raises(plyforge.EngineError, match="nodes=0"):
        remote.solve(client, positions, tmp_path / "out", nodes=0)
    remote.solve(client, positions, tmp_path / "out", nodes=100)
    with pytest.raises(DatasetError, match="differs in nodes"):
        remote.solve(client, positions, tmp_path / "out", nodes=200)
    with pytest.raises(DatasetError, match="differs in input"):
        remote.solve(client, positions[::-1], tmp_path / "out", nodes=100)
    with pytest.raises(DatasetError, match="other files"):
        remote.solve(client, positions, tmp_path)


def test_batches_equal_those_of_one_engine(client, tmp_path):
    positions, engine = datasets.sample("kalah", 9, plies=(4, 30)), Engine(threads=1, hash_mb=4)
    for name, given in [("analyze", {"lines": 2}), ("solve", {"at_least": 0})]:
        run = getattr(remote, name)
        answers = run(
            client, positions, tmp_path / name, nodes=3000, chunk_size=2, hash_mb=4, **given
        )
        expected = [getattr(engine, name)(it, nodes=3000, **given) for it in positions]
        assert [it | {"seconds": 0} for it in answers] == [it | {"seconds": 0} for it in expected]


def test_self_play_equals_that_of_one_machine(client, tmp_path):
    data = remote.self_play(client, SMALL, 5, tmp_path, nodes=200, chunk_size=2, format="parquet")
    assert data == datasets.self_play(SMALL, 5, nodes=200)


def test_a_match_survives_a_killed_worker_and_resumes(client, killing_a_worker, tmp_path):
    players, out = ["main:level=2,hash=1", "main:nodes=100,hash=1"], tmp_path / "cluster.jsonl"
    expected = plyforge.match("kalah", *players, games=20, out=tmp_path / "local.jsonl")
    with killing_a_worker:
        remote.match(client, "kalah", *players, games=16, out=out)
    out.write_text(out.read_text()[:-20])
    report = remote.match(client, "kalah", *players, games=20, out=out)
    assert report.pairings == expected.pairings
    assert games_in(out) == games_in(tmp_path / "local.jsonl")


def test_a_function_plays_on_the_workers_and_resumes_only_when_told(client, tmp_path):
    out, driver = tmp_path / "match.jsonl", os.getpid()

    def agent(position):
        assert os.getpid() != driver
        return position.legal_moves()[0]

    given = {"out": out, "openings": iter(["33", "24"])}
    assert remote.match(client, SMALL, agent, "random", games=2, **given).games == 2
    given["openings"] = ["33", "24"]
    with pytest.raises(plyforge.MatchError, match="resume=True"):
        remote.match(client, SMALL, agent, "random", games=4, **given)
    assert remote.match(client, SMALL, agent, "random", games=4, resume=True, **given).games == 4


def test_a_split_solve_survives_a_killed_worker_and_resumes(
    client, killing_a_worker, tmp_path, command
):
    weak = remote.split_solve(client, KALAH, tmp_path, weak=True, depth=5, hash_mb=4)
    assert weak.bounds[0] > 0
    with killing_a_worker:
        status = remote.split_solve(client, KALAH, tmp_path, hash_mb=4)
    assert status.bounds == [6, 6]
    assert command.json("split", "status", tmp_path) == status
    assert remote.split_solve(client, KALAH, tmp_path) == status


def test_a_worker_builds_its_table_once(client, tmp_path, home):
    client.wait_for_workers(2)
    positions = datasets.sample(KALAH.game, 12, plies=6)
    data = remote.label(client, positions, tmp_path, nodes=None, chunk_size=1, table_stones=8)
    assert data == datasets.label(positions, nodes=None)
    builds = client.run(lambda: tuple(plyforge._workers._build_table_once.cache_info()))
    assert max(misses for _, misses, _, _ in builds.values()) == 1
    assert plyforge.build_table(KALAH.game, 8, folder=home / "tables") == 0


def test_a_failure_stops_the_tasks_that_are_running(client, tmp_path):
    endless, easy = (Position("connect4:width=10,height=10", it) for it in ["start", "5 5 6 6"])
    client.wait_for_workers(2)
    out = tmp_path / "out"

    def remove_folder():
        wait_until(lambda: running_tasks(client))
        out.rename(tmp_path / "gone")

    thread = threading.Thread(target=remove_folder)
    thread.start()
    with pytest.raises(FileNotFoundError):
        remote.solve(client, [endless] + [easy] * 200, out, chunk_size=1, hash_mb=4)
    thread.join()
    wait_until(lambda: not running_tasks(client))


@pytest.mark.parametrize("task", ["label", "self_play"])
def test_a_part_that_is_cut_or_misplaced_is_named(task, client, tmp_path):
    given = [datasets.sample(SMALL, 4, plies=8)] if task == "label" else [SMALL, 4]

    def run(nodes=500):
        return getattr(remote, task)(client, *given, tmp_path, nodes=nodes, chunk_size=2)

    expected = run()
    first, second = parts(tmp_path)
    for content in [second.read_bytes()[:100], first.read_bytes()]:
        second.write_bytes(content)
        with pytest.raises(DatasetError, match=r"00000001\.npz is damaged; delete it"):
            run()
    second.unlink()
    assert run(np.int64(500)) == expected
