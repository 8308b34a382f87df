import pickle

import pytest

import plyforge
from plyforge import Position, Reader, Record

SGF = "(;GM[4]SZ[15]PB[Bläck]EV[Open];B[hh](;W[ig]C[The usual reply.])(;W[hg]))"
LOST = Position("connect4:width=5,height=4", "3 3 2 3 4 1 5")


def test_a_record_has_its_tree_and_survives_pickling():
    record = pickle.loads(pickle.dumps(Record.parse(SGF)))
    assert (str(record.game), record.moves, record.result) == ("gomoku", ["h8", "i9"], None)
    assert (record.players, record.tags["event"]) == (("Bläck", None), "Open")
    assert record.children(["h8"]) == ["i9", "h9"]
    assert record.comment(["H8", "i9"]) == "The usual reply."
    assert record.position(["h8", "h9"]) == Position("gomoku", "h8 h9")
    with pytest.raises(plyforge.RecordError, match="no move"):
        record.comment(["a1"])


def test_edits_are_written():
    record = Record(Position("reversi", "f5d6"))
    record.players, record.date = ("A", "B"), "2020-01-02"
    record.tags = {**record.tags, "event": "Test"}
    record.play(["f5", "f6"])
    record.set_comment(["f5", "f6"], "The diagonal.")
    with pytest.raises(plyforge.MoveError):
        record.play(["f5", "f4", "a1"])
    again = Record.parse(record.write("sgf"))
    assert (again.players, again.date, again.tags["event"]) == (("A", "B"), "2020-01-02", "Test")
    assert (again.children(["f5"]), again.comment(["f5", "f6"])) == (["d6", "f6"], "The diagonal.")


def test_a_format_says_what_it_cannot_hold(tmp_path):
    with pytest.warns(UserWarning, match="left out.*comments"):
        Record.parse(SGF).write("psq")
    record = Record(Position("gomoku", "h8 i9"))
    with pytest.raises(plyforge.RecordError, match="write_bytes"):
        record.write("lib")
    with pytest.raises(plyforge.RecordError, match="jsonl"):
        record.write("doc")
    (tmp_path / "game.lib").write_bytes(record.write_bytes("lib"))
    assert [it.moves for it in Reader(tmp_path / "game.lib")] == [["h8", "i9"]]


def test_reading_goes_on_after_a_bad_game(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("4455\r\n4444444\r\n12", "utf-8-sig")
    reader = Reader(path, "connect4")
    assert next(reader).position() == Position("connect4", "4455")
    with pytest.raises(plyforge.RecordError, match="game 2"):
        next(reader)
    assert [it.moves for it in reader] == [["1", "2"]]
    with pytest.raises(plyforge.RecordError, match="more than one"):
        Record.parse("44\n55", "connect4")
    with pytest.raises(FileNotFoundError, match="absent"):
        Reader(tmp_path / "absent")


def test_a_review_is_the_commands_json(engine, command):
    review = engine.review(LOST, nodes=100_000)
    assert (review.deciding_move, review.moves[3].mark) == (4, "missed_win")
    assert review.moves[3].before.outcome == "win"
    flags = ["--game", LOST.game, "--nodes", 100_000, "--threads", 1, "--hash", 16]
    assert command.json("review", LOST, *flags) == {"number": 1, **review}


def test_a_review_annotates_only_when_asked(engine):
    record = Record(LOST)
    engine.review(record, nodes=100_000)
    assert record.comment(LOST.moves[:4]) == ""
    engine.review(record, nodes=100_000, annotate=True)
    assert "win" in record.comment(LOST.moves[:4])
