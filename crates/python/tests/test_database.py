import json

import pytest

import plyforge

SMALL = plyforge.Game("connect4:width=5,height=4")


@pytest.fixture
def database(tmp_path):
    games = [
        ("2 3 1", ["Élan", "Other"], "p1", "2001"),
        ("4 3 3", ["Other", "ELAN"], "draw", "2020"),
        ("9", ["Other", "Third"], None, "2021"),
    ]
    fields = ("moves", "players", "result", "date")
    records = [dict(zip(fields, (it[0].split(), *it[1:]), strict=True)) for it in games]
    lines = [json.dumps({"format": 1, "game": str(SMALL), **it}) for it in records]
    (tmp_path / "games").write_text("\n".join(lines))
    database = plyforge.Database(tmp_path / "db")
    with pytest.warns(UserWarning, match="game 3, line 3"):
        report = database.import_games(tmp_path / "games")
    assert (report.added, report.refused) == (2, 1)
    return database


def test_the_answers_are_those_of_the_command(database, command):
    db = ("db", "--db", database.path)
    assert command(*db, "review", "--hash", 1).returncode == 0
    command.json(*db, "explore", SMALL, "4 3", "--analyze", "1m", "--hash", 1)
    found = database.explore(SMALL.position("4 3"))
    assert found == command.json(*db, "explore", SMALL, "4 3")
    assert [(it.move, it.wins, it.draws) for it in found.moves] == [("3", 0, 1), ("5", 1, 0)]
    assert found.analysis.proof == "exact"
    report = database.report("elan")
    assert report == command.json(*db, "report", "elan")
    assert report.variants[0].reviewed == 2
    assert database.games(years=2020) == [command.json(*db, "games", "--years", 2020)]
    assert database.imports() == [command.json(*db, "imports")]


def test_games_are_filtered_read_whole_and_removed(database):
    [game] = database.games(player="élan", colour=2, position=SMALL.position("2"))
    assert (game.ply, database.record(game.id).moves) == (1, ["4", "3", "3"])
    assert database.games("reversi") == []
    assert database.remove(1) == 2
    assert database.explore(SMALL.start()).games == 0


def test_mistakes_are_refused(database, tmp_path):
    with pytest.raises(TypeError, match="no filter 'color'"):
        database.games(player="elan", color="red")
    with pytest.raises(plyforge.DatabaseError, match="span of years"):
        database.games(years="20")
    with pytest.raises(plyforge.DatabaseError, match="cannot read"):
        database.import_games(tmp_path / "missing")
    with pytest.raises(plyforge.DatabaseError, match="there is no database"):
        plyforge.Database(tmp_path / "other").games()
