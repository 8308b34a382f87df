import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import plyforge
from plyforge import Game, Position

GAMES = [*Game.names(), "gomoku:size=infinite", "gomoku:size=7x9,rule=renju"]


def random_position(name, plies, seed=0):
    position, rng = Game(name).start(), random.Random(seed)
    while position.ply < plies and position.result is None:
        position.play(rng.choice(position.nearby_moves()))
    return position


def test_a_game_is_its_rules_however_they_are_spelt():
    game = Game("Connect4: height=6, width=9")
    assert (str(game), game.name, game.title) == ("connect4:width=9", "connect4", "Connect Four")
    assert game.keys == {"width": "9", "height": "6", "connect": "4"}
    assert {game, Game(game), pickle.loads(pickle.dumps(game))} == {Game("connect4:width=9")}
    assert game != Game("connect4")
    assert (game.side(2), game.has_solver, Game("pente").has_solver) == ("Yellow", True, False)


def test_play_and_undo():
    position = Game("reversi").start()
    assert position.legal_moves() == ["d3", "c4", "f5", "e6"]
    key = position.key
    assert position.play("F5") == "f5"
    assert (position.ply, position.to_move, position.score) == (1, 2, (4, 1))
    assert (position.undo(), position.undo(), position.key) == ("f5", None, key)


def test_a_finished_game_has_a_result_and_no_mover():
    position = Position("connect4", "1212121")
    assert (position.result, position.to_move, position.legal_moves()) == ("p1", None, [])
    assert not position.legal_mask().any()


@pytest.mark.parametrize("name", GAMES)
def test_a_position_agrees_with_show(name, command):
    position = random_position(name, 9)
    shown = command.json("show", name, position)
    assert (shown["setup"], shown["moves"]) == (position.setup, position.moves)
    assert (shown["legal"], shown["to_move"]) == (position.legal_moves(), position.to_move)
    assert shown["forbidden"] == position.forbidden()
    assert position.diagram() in command("show", name, position).stdout


@pytest.mark.parametrize("name", GAMES)
def test_copies_keep_the_moves_and_share_nothing(name):
    position = Game(name).position(random_position(name, 3).setup)
    position.play(position.nearby_moves()[0])
    copies = [position.copy(), copy.copy(position), copy.deepcopy(position)]
    for other in [*copies, pickle.loads(pickle.dumps(position)), eval(repr(position))]:
        assert (other, other.key, other.origin) == (position, position.key, position.origin)
        other.undo()
        assert (other.ply, position.ply) == (0, 1)


@pytest.mark.parametrize(("name", "count"), list(zip(GAMES, [2, 1, 8, 8, 8, 8, 4], strict=True)))
def test_symmetries_carry_moves_and_share_a_canonical_form(name, count):
    position = random_position(name, 7)
    symmetries, canonical = position.symmetries(), position.canonical()
    assert len(symmetries) == count
    move = position.nearby_moves()[1]
    assert canonical.original_move(canonical.canonical_move(move)) == move
    position.play(move)
    for image, moves in symmetries:
        assert image.canonical().key == canonical.key == canonical.position.key
        image.play(moves[move])
        assert image.canonical().key == position.canonical().key


def test_equivalent_moves():
    assert Game("connect4").position("44").equivalent_moves("2") == ["2", "6"]


def test_the_layout_of_observations_and_actions_is_pinned():
    def cells(name, text, player=None):
        return np.argwhere(Position(name, text).observation(player)).tolist()

    assert cells("connect4", "112") == [[0, 4, 0], [1, 5, 0], [1, 5, 1]]
    assert cells("connect4", "112", 1) == [[0, 5, 0], [0, 5, 1], [1, 4, 0]]
    assert cells("reversi", "start") == [[0, 3, 4], [0, 4, 3], [1, 3, 3], [1, 4, 4]]
    assert cells("gomoku:size=7x9", "b1") == [[1, 8, 1]]
    kalah = Position("kalah:pits=3,stones=2", "3").observation()
    assert kalah.tolist() == [[3, 2, 2, 0], [2, 2, 0, 1]]
    pente = Position("pente", "p1=K10 p2=A19 turn=2 captured=4,2").observation()
    assert (pente[0, 0, 0], pente[1, 9, 9], set(pente[2].flat), set(pente[3].flat)) == (
        1,
        1,
        {2},
        {4},
    )
    ends = {name: (Game(name).actions[:2], Game(name).actions[-1]) for name in Game.names()}
    assert ends == {
        "connect4": (["1", "2"], "7"),
        "kalah": (["1", "2"], "6"),
        "reversi": (["a1", "b1"], "pass"),
        "gomoku": (["a15", "b15"], "o1"),
        "pente": (["A19", "B19"], "T1"),
    }


def test_countless_moves_have_no_arrays():
    position = Position("gomoku:size=infinite", "0:0")
    assert position.legal_moves() is None
    for ask in [position.observation, position.legal_mask, lambda: position.game.actions]:
        with pytest.raises(plyforge.GameError, match="countless"):
            ask()


@pytest.mark.parametrize("name", GAMES)
def test_a_notebook_gets_a_drawing(name):
    start, later = (random_position(name, plies)._repr_svg_() for plies in (0, 5))
    assert ElementTree.fromstring(later).tag.endswith("svg")
    assert start != later


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("chess", "start", plyforge.GameError),
        ("connect4:width=3", "start", plyforge.GameError),
        ("connect4", "4444444", plyforge.MoveError),
        ("kalah", "1,2:3/4 1", plyforge.PositionError),
    ],
)
def test_an_exception_has_the_commands_message(name, text, kind, command):
    with pytest.raises(kind) as caught:
        Position(name, text)
    refused = command("show", name, text)
    assert refused.returncode == 2
    assert str(caught.value) in refused.stderr
    assert type(pickle.loads(pickle.dumps(caught.value))) is kind


def test_a_refused_move_changes_nothing():
    position = Game("reversi").start()
    with pytest.raises(plyforge.MoveError, match="legal: d3 c4 f5 e6"):
        position.play("a1")
    with pytest.raises(TypeError):
        position.play(19)
    assert position == Game("reversi").start()
