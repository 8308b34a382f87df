import json
import threading

import pytest

import plyforge
from plyforge import Reader, match

GAME = "connect4:width=5,height=4"
QUICK = {"games": 4, "opening_plies": 2}


def leftmost(position):
    return position.legal_moves()[0]


def games_in(path):
    games = map(json.loads, path.read_text().splitlines())
    return sorted((it["match"]["number"], it["moves"], it["result"]) for it in games)


def test_a_function_plays_on_the_calling_thread(tmp_path):
    threads, out = set(), tmp_path / "match.jsonl"

    def first(position):
        threads.add(threading.current_thread())
        move = leftmost(position)
        position.play(move)
        return move

    report = match(GAME, first, "main:nodes=5000,hash=1", out=out, concurrency=2, **QUICK)
    assert threads == {threading.current_thread()}
    assert [it.name for it in report.players] == ["main:nodes=5000,hash=1", "first"]
    assert (report.games, report.pairings[0].losses, report.players[1].forfeits) == (4, 4, {})
    assert all(record.position().result for record in Reader(out))


def test_the_command_plays_the_same_games_and_resumes_ours(tmp_path, command):
    players, ours, theirs = ["main:level=2,hash=1", "random"], tmp_path / "a", tmp_path / "b"
    line = [
        "match",
        GAME,
        "--games",
        4,
        "--player",
        players[0],
        "--player",
        players[1],
        "--seed",
        7,
    ]
    expected = command.json(*line, "--out", theirs)
    match(GAME, *players, games=2, seed=7, out=ours)
    assert command.json(*line, "--out", ours, "--resume")["pairings"] == expected["pairings"]
    assert games_in(ours) == games_in(theirs)
    report = match(GAME, *players, games=4, seed=7, out=theirs, resume=True)
    assert report == expected


def test_a_file_is_never_overwritten_or_mixed(tmp_path):
    out = tmp_path / "match.jsonl"
    match(GAME, leftmost, "random", out=out, **QUICK)
    with pytest.raises(plyforge.MatchError, match="not empty"):
        match(GAME, leftmost, "random", out=out, **QUICK)
    with pytest.raises(plyforge.MatchError, match="another match"):
        match(GAME, leftmost, "mcts", out=out, resume=True, **QUICK)
    out.write_text(out.read_text().replace('"plyforge":"', '"plyforge":"0'))
    with pytest.raises(plyforge.MatchError, match="another version"):
        match(GAME, leftmost, "random", out=out, resume=True, **QUICK)
    assert (
        match(GAME, leftmost, "random", out=out, resume=True, allow_mixed=True, **QUICK).games == 4
    )


def test_an_illegal_move_forfeits(caplog):
    report = match(GAME, lambda _: "9", "random", **QUICK)
    assert report.players[1].forfeits == {"illegal": 4}
    assert "<lambda> forfeits" in caplog.text


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_ends_the_match_and_costs_no_game(error, tmp_path):
    out, armed = tmp_path / "match.jsonl", [True]

    def fragile(position):
        if armed and out.stat().st_size:
            raise error
        return leftmost(position)

    with pytest.raises(error):
        match(GAME, fragile, "random", games=8, out=out, concurrency=1)
    assert 0 < len(games_in(out)) < 8
    armed.clear()
    report = match(GAME, fragile, "random", games=8, out=out, resume=True)
    assert (report.games, [it.forfeits for it in report.players]) == (8, [{}, {}])


def test_listed_openings_are_each_played_twice(tmp_path):
    out = tmp_path / "match.jsonl"
    match(
        GAME, "random", "random", games=4, openings=["15", plyforge.Position(GAME, "33")], out=out
    )
    assert ["".join(moves[:2]) for _, moves, _ in games_in(out)] == ["15", "15", "33", "33"]


def test_a_sequential_test_ends_the_match():
    report = match(GAME, "main:hash=1", leftmost, nodes=2000, opening_plies=2, sprt=(0, 200))
    assert report.sprt.accepted == "h1"


@pytest.mark.parametrize(
    ("players", "given", "cause"),
    [
        (["random"], {}, "two players or more"),
        (["random", "main:fast"], {}, "key=value"),
        (["random", "random"], {"games": 3}, "even number"),
        (["random", "main"], {"time": 0}, "cannot be 0"),
        (["random"] * 3, {"sprt": (0, 10)}, "only two"),
        (["random", "random"], {"openings": ["9"]}, "line 1"),
        (["random", "random"], {"openings": [plyforge.Position("kalah", "2")]}, "not a position"),
        (["random", "random"], {"concurrency": 0}, "1 to 1024"),
    ],
)
def test_bad_settings_are_refused(players, given, cause):
    with pytest.raises(plyforge.MatchError, match=cause):
        match(GAME, *players, **given)


def test_a_player_must_return_a_move():
    with pytest.raises(TypeError, match=r"game\.actions"):
        match(GAME, lambda _: 3, "random", **QUICK)
