import _thread
import dataclasses
import signal
import threading
from pathlib import Path

import numpy as np
import pyarrow.parquet
import pytest

import plyforge
from plyforge import Game, Position, datasets
from plyforge._workers import EngineSettings
from plyforge.datasets import DatasetError

SMALL = Game("connect4:width=5,height=4")
STORED = Path(__file__).parents[2] / "cli/tests/stored/1/datasets"


@pytest.fixture(scope="module")
def exact():
    return datasets.label(datasets.sample(SMALL, 40, plies=(4, 12)), nodes=None, hash_mb=4)


@pytest.mark.parametrize("name", [*Game.names(), "gomoku:size=infinite"])
@pytest.mark.parametrize("how", [{"plies": (5, 9)}, {"plies": 8, "level": 1}, {}])
def test_samples_are_distinct_unfinished_and_repeatable(name, how):
    if not how and "infinite" in name:
        how = {"plies": 30}
    positions = datasets.sample(name, 8, **how)
    assert len({it.canonical().key for it in positions}) == 8
    assert not any(it.result for it in positions)
    bounds = np.broadcast_to(how.get("plies", (0, 400)), 2)
    assert all(bounds[0] <= it.ply <= bounds[1] for it in positions)
    assert datasets.sample(name, 4, threads=1, **how) == positions[:4]
    assert datasets.sample(name, 4, seed=1, **how) != positions[:4]


def test_sampling_says_when_there_are_too_few():
    with pytest.raises(DatasetError, match="only 25 "):
        datasets.sample("connect4", 26, plies=2)


def test_each_label_is_the_value_after_its_move(exact, engine):
    assert exact.is_exact.all()
    assert np.array_equal(np.isnan(exact.values), ~exact.legal)
    for row, text in enumerate(exact.positions):
        position = SMALL.position(text)
        assert np.array_equal(exact.observations[row], position.observation())
        for action in np.flatnonzero(exact.legal[row]):
            position.play(SMALL.actions[action])
            assert exact.values[row, action] == -engine.solve(position).value
            position.undo()


@pytest.mark.parametrize("name", [*Game.names(), "connect4:width=20,height=20"])
@pytest.mark.parametrize("nodes", [1, 3000])
def test_every_move_gets_a_label_and_estimates_are_marked(name, nodes):
    positions = datasets.sample(name, 2, plies=8)
    data = datasets.label(positions, nodes=nodes, hash_mb=4, threads=2)
    assert np.array_equal(np.isnan(data.values), ~data.legal)
    is_estimate = data.legal & (data.proof == datasets.ESTIMATE)
    assert is_estimate.any()
    assert ((data.win_chance > 0) & (data.win_chance < 1))[is_estimate].all()
    assert data == datasets.label(positions, nodes=nodes, hash_mb=4, threads=1)


@pytest.mark.parametrize(
    ("positions", "cause"),
    [
        ([], "none"),
        ([Position("kalah"), Position("reversi")], "kalah and reversi"),
        ([Position("connect4"), Position("connect4", "1212121")], "position 1 is a finished"),
        ([Position("gomoku:size=infinite")], "countless"),
    ],
)
def test_what_cannot_be_labelled_is_refused(positions, cause):
    with pytest.raises(plyforge.Error, match=cause):
        datasets.label(positions)


def test_ctrl_c_stops_labelling():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.2, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            datasets.label([Position("connect4:width=10,height=10")] * 50, nodes=None, hash_mb=4)
    finally:
        signal.signal(signal.SIGINT, previous)


def test_scoring(exact, engine):
    assert datasets.score(lambda it: engine.solve(it).best, exact) == (1, 1, 40, 0)
    worst = np.nanargmin(exact.values, axis=1)
    score = datasets.score(worst, exact)
    assert score.optimal == (exact.best == exact.legal).all(axis=1).mean() < 0.5
    assert score.same_outcome == (np.nanstd(exact.win_chance, axis=1) == 0).mean() > score.optimal
    with pytest.raises(DatasetError, match="not legal"):
        datasets.score(np.full(40, -1), exact)
    with pytest.raises(plyforge.MoveError):
        datasets.score(lambda _: "9", exact)


def test_estimates_are_scored_only_when_asked():
    data = datasets.label([Position("reversi", "f5d6")], nodes=1000, hash_mb=4)
    actions = data.best.argmax(axis=1)
    with pytest.raises(DatasetError, match="estimates=True"):
        datasets.score(actions, data)
    assert datasets.score(actions, data, estimates=True).optimal == 1


def test_self_play_gives_whole_games_with_their_results():
    data = datasets.self_play("kalah:pits=4,stones=3", 4, level=2, opening_plies=2, threads=2)
    assert data == datasets.self_play(data.game, 4, level=2, opening_plies=2, threads=1)
    for number in range(4):
        rows = data[data.game_number == number]
        position = data.game.position(rows.positions[0])
        assert position.ply == 2
        for text, action in zip(rows.positions, rows.played, strict=True):
            assert str(position) == text
            position.play(data.game.actions[action])
        first = {"p1": 1, "p2": -1, "draw": 0}[position.result]
        assert np.array_equal(rows.result, np.where(rows.player == 1, first, -first))


@pytest.mark.parametrize("suffix", [".npz", ".parquet"])
def test_files_read_back_whole_and_damage_is_refused(suffix, exact, tmp_path):
    path = tmp_path / f"data{suffix}"
    for data in [exact[:0], datasets.self_play("reversi", 1, level=1), exact]:
        data.save(path)
        loaded = datasets.load(path)
        assert loaded == data
        assert all(it.flags.writeable for it in loaded.columns().values())
    assert list(tmp_path.iterdir()) == [path]
    for damaged in [path.read_bytes()[:-40], b"", b"4455\n"]:
        path.write_bytes(damaged)
        with pytest.raises(DatasetError, match="damaged"):
            datasets.load(path)


def test_files_need_only_their_own_readers(exact, tmp_path):
    exact.save(tmp_path / "data.npz")
    exact.save(tmp_path / "data.parquet")
    with np.load(tmp_path / "data.npz") as arrays:
        assert arrays["observations"].shape == (40, 2, 4, 5)
        np.savez(tmp_path / "later.npz", **{**arrays, "plyforge": '{"format": 2}'})
    table = pyarrow.parquet.read_table(tmp_path / "data.parquet")
    assert table["legal"].to_pylist() == exact.legal.tolist()
    with pytest.raises(DatasetError, match="format 2"):
        datasets.load(tmp_path / "later.npz")
    with pytest.raises(DatasetError, match=r"\.npz or \.parquet"):
        exact.save(tmp_path / "data.csv")


def test_stored_data_sets_of_format_1_still_open():
    labelled = datasets.load(STORED / "labels.parquet")
    assert labelled == datasets.load(STORED / "labels")
    assert labelled == datasets.label(
        map(SMALL.position, labelled.positions), nodes=None, hash_mb=4
    )
    games = datasets.load(STORED / "self-play.npz")
    assert all(games.legal[np.arange(len(games)), games.played])
    observed = [games.game.position(it).observation() for it in games.positions]
    assert np.array_equal(games.observations, observed)


def test_weights_that_change_during_a_run_are_refused(tmp_path):
    path = tmp_path / "network.bin"
    path.write_bytes(b"one")
    settings = EngineSettings.of(1, path)
    path.write_bytes(b"two")
    with pytest.raises(plyforge.EngineError, match="began with"):
        settings.build()


@pytest.mark.parametrize("estimates", [False, True])
def test_forced_moves_of_self_play_give_no_score(estimates):
    data = datasets.self_play("kalah:pits=3,stones=2", 4, nodes=2000, opening_plies=1)
    assert data.is_exact.any()
    with pytest.raises(DatasetError, match="self-play labels only"):
        datasets.score(lambda it: it.legal_moves()[0], data, estimates=estimates)


def test_a_game_with_no_solver_needs_a_limit_and_estimates():
    positions = [Position("gomoku:size=5", "c3")]
    with pytest.raises(DatasetError, match="need nodes or time"):
        datasets.label(positions, nodes=None)
    data = datasets.label(positions, nodes=100, hash_mb=4)
    with pytest.raises(DatasetError, match="no exact solver; give estimates=True"):
        datasets.score(data.best.argmax(axis=1), data)


def test_resaved_files_read_the_same_or_are_refused(exact, tmp_path):
    parquet, npz = tmp_path / "data.parquet", tmp_path / "data.npz"
    exact.save(parquet)
    table = pyarrow.parquet.read_table(parquet)
    plain_lists = pyarrow.Table.from_pylist(table.to_pylist(), metadata=table.schema.metadata)
    pyarrow.parquet.write_table(plain_lists, parquet, row_group_size=7)
    assert datasets.load(parquet) == exact

    pyarrow.parquet.write_table(table.replace_schema_metadata(None), parquet)
    np.savez(npz, **exact.columns())
    for path in [parquet, npz]:
        with pytest.raises(DatasetError, match="lacks the 'plyforge' entry"):
            datasets.load(path)

    dataclasses.replace(exact, observations=np.moveaxis(exact.observations, 1, -1)).save(npz)
    with pytest.raises(DatasetError, match="observations has the shape"):
        datasets.load(npz)
