import _thread
import json
import pickle
import signal
import subprocess
import sys
import threading

import pytest

import plyforge
from plyforge import Engine, Game, Position

ENDLESS = Position("connect4:width=10,height=10")


def without_time(report):
    return {**report, "seconds": None}


def test_solving(engine):
    position = Game("connect4").position("4455")
    answer = engine.solve(position)
    assert (answer.value, answer.proof, answer.outcome, answer.plies) == (18, "exact", "win", 3)
    assert engine.solve(position, weak=True).outcome == "win"
    assert [engine.solve(position, at_least=it).holds for it in (18, 19)] == [True, False]
    lines = engine.solve(Position("connect4:width=5,height=4"), all=True).lines
    assert {it.move: it.value for it in lines} == {"1": -1, "2": 0, "3": 0, "4": 0, "5": -1}


@pytest.mark.parametrize("name", Game.names())
def test_an_answer_is_the_commands_json(name, engine, command):
    answer = engine.analyze(Position(name), lines=2, nodes=2000)
    flags = ["--lines", 2, "--nodes", 2000, "--threads", 1, "--hash", 16]
    assert without_time(answer) == without_time(command.json("analyze", name, *flags))
    assert json.loads(json.dumps(answer)) == answer
    assert pickle.loads(pickle.dumps(answer)).lines[0].move == answer.best
    assert not hasattr(answer, "worth")


def test_limits_end_a_solve_with_an_estimate(engine):
    for limit in [{"nodes": 5000}, {"time": 0.01}, {"time": "10ms"}, {"depth": 2}]:
        answer = engine.solve(ENDLESS, **limit)
        assert (answer.proof, answer.outcome) == ("none", None)
        assert answer.best in ENDLESS.legal_moves()


def test_a_seed_repeats_a_levels_game():
    def game(seed):
        engine, position = Engine(level=2, seed=seed, hash_mb=1), Position("reversi")
        while position.result is None:
            position.play(engine.best_move(position))
        with pytest.raises(plyforge.EngineError, match="over"):
            engine.best_move(position)
        return position

    assert game(1) == game(1) != game(2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": 11}, "a level is 1 to 10"),
        ({"kind": "best"}, "the engines: main, classic"),
        ({"kind": "classic", "level": 3}, "no levels"),
        ({"threads": 0}, "threads=0"),
        ({"hash_mb": 2**40}, "cannot be had"),
        ({"weights": __file__}, "no weights file"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(plyforge.EngineError, match=cause):
        Engine(**options)


@pytest.mark.parametrize(
    "given",
    [
        {"time": -1},
        {"time": float("nan")},
        {"time": "5"},
        {"nodes": 0},
        {"depth": 2**40},
        {"weak": True, "at_least": 0},
        {"all": True, "at_least": 0},
    ],
)
def test_bad_limits_are_refused(given, engine):
    with pytest.raises(plyforge.EngineError):
        engine.solve(ENDLESS, **given)


def test_another_thread_runs_during_a_search_and_stops_it(engine):
    stop, started, answers = plyforge.Stop(), threading.Event(), []

    def search():
        answers.append(
            engine.analyze(ENDLESS, time="1h", stop=stop, progress=lambda _: started.set())
        )

    thread = threading.Thread(target=search)
    thread.start()
    try:
        assert started.wait(60)
        with pytest.raises(RuntimeError, match="in use"):
            engine.forget()
    finally:
        stop.set()
        thread.join()
    assert answers[0].best is not None


def test_ctrl_c_stops_a_search_and_the_engine_goes_on(engine):
    # The timer needs the GIL, so this also shows that a search with no callback releases it.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.2, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            engine.solve(ENDLESS)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert engine.solve(Position("connect4", "4455")).value == 18


def test_an_exception_in_progress_ends_the_search(engine):
    with pytest.raises(ZeroDivisionError):
        engine.analyze(ENDLESS, time="1h", progress=lambda so_far: so_far.depth / 0)


def test_a_damaged_table_is_logged_and_not_used(tmp_path, caplog, engine):
    position = Position("kalah:pits=4,stones=2")
    assert [plyforge.build_table(position.game, 5, folder=tmp_path) for _ in "12"] == [6, 0]
    layer = max(
        (it for it in tmp_path.rglob("*") if it.is_file()), key=lambda it: it.stat().st_size
    )
    layer.write_bytes(layer.read_bytes()[:-1])
    assert Engine(hash_mb=1, tables=tmp_path).solve(position).value == engine.solve(position).value
    assert "to repair it" in caplog.text
    with pytest.raises(plyforge.TableError, match="kalah has"):
        plyforge.build_table("reversi", 5, folder=tmp_path)


def test_the_command_has_its_version_and_needs_no_numpy(command):
    assert command("--version").stdout.split() == ["plyforge", plyforge.__version__]
    check = "import plyforge.__main__, sys; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_ends_a_command_that_waits_for_input(command):
    def default_handler():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    line, pipe = [*command.prefix, "show", "kalah", "--batch", "-"], subprocess.PIPE
    with subprocess.Popen(line, stdin=pipe, stdout=pipe, preexec_fn=default_handler) as child:
        child.stdin.write(b"start\n")
        child.stdin.flush()
        assert child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == -signal.SIGINT
