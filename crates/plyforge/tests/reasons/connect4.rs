use plyforge::view::Cell;
use plyforge::{GameResult, Player, Position};

use crate::{Shown, WAYS, after, explore, says, step};

/// The empty cells that would give `player` four in a row, if a disc were added on `added`.
fn threats(position: &Position, player: Player, added: Option<Cell>) -> Vec<Cell> {
    let grid = position.grid().unwrap();
    let axes = grid.axes.as_ref().unwrap();
    let owner = |cell| if Some(cell) == added { Some(player) } else { grid.at(cell) };
    let run = |cell, way, sign: i32| {
        (1..4).take_while(|it| owner(step(cell, way, sign * it)) == Some(player)).count()
    };
    let rows = 0..axes.rows.len() as i32;
    let cells =
        (0..axes.columns.len() as i32).flat_map(|x| rows.clone().map(move |y| Cell { x, y }));
    let empty = cells.filter(|&it| owner(it).is_none());
    empty.filter(|&it| WAYS.iter().any(|&way| run(it, way, 1) + run(it, way, -1) >= 3)).collect()
}

/// The cell that a disc in this column, from 0, would fall to.
fn landing(position: &Position, x: i32) -> Cell {
    let stones = position.grid().unwrap().stones;
    Cell { x, y: stones.iter().filter(|it| it.0.x == x).count() as i32 }
}

/// The columns, from 1, in which `player` would win at once.
fn winning(position: &Position, player: Player, added: Option<Cell>) -> Vec<i32> {
    let is_playable = |it: &Cell| {
        it.y == landing(position, it.x).y + i32::from(added.is_some_and(|disc| disc.x == it.x))
    };
    threats(position, player, added).into_iter().filter(is_playable).map(|it| it.x + 1).collect()
}

fn can_fork(position: &Position, player: Player) -> bool {
    let columns = position.legal_moves().unwrap().into_iter().map(|it| it.parse::<i32>().unwrap());
    let mut quiet = columns.filter(|it| !winning(position, player, None).contains(it));
    quiet.any(|it| winning(position, player, Some(landing(position, it - 1))).len() > 1)
}

/// Whether every move lets the opponent win at once.
fn is_doomed(position: &Position) -> bool {
    let won = Some(GameResult::Win(position.viewpoint().other()));
    let moves = |it: &Position| it.legal_moves().unwrap().into_iter();
    let can_win = |next: Position| moves(&next).any(|mv| after(&next, &mv).result() == won);
    position.result().is_none() && moves(position).all(|mv| can_win(after(position, &mv)))
}

fn check(shown: &Shown<'_>, kind: &str, text: &str) -> bool {
    let (start, end, plies) = (&shown.positions[0], shown.end(), shown.moves.len());
    let (player, first, last) =
        (shown.player(), shown.cell(0).unwrap(), shown.cell(plies - 1).unwrap());
    let (claim, is_merit) = kind.strip_prefix("allows_").map_or((kind, true), |it| (it, false));
    let attacker = if is_merit { player } else { player.other() };
    let is_bound = || shown.ends_with(is_merit) && is_doomed(end);
    let is_lost = plies == 2 && end.result() == Some(GameResult::Win(player.other()));
    let names = |cell: Cell| says(text, &format!("column {}", cell.x + 1));
    let had_threat = |player, cell| names(cell) && threats(start, player, None).contains(&cell);
    match (claim, &winning(end, attacker, None)[..]) {
        ("double_threat", [one, other, ..]) => {
            says(text, &format!("columns {one} and {other}")) && is_bound()
        }
        ("stacked_threats", [column]) => says(text, &format!("column {column}")) && is_bound(),
        ("zugzwang", []) => {
            says(text, if attacker == player { "the opponent" } else { "the player" }) && is_bound()
        }
        ("threatens_win", [column, ..]) => plies == 1 && says(text, &format!("column {column}")),
        ("block", _) => plies == 1 && had_threat(player.other(), first),
        ("prevents_double_threat", _) => {
            plies == 1 && can_fork(start, player.other()) && !can_fork(end, player.other())
        }
        ("threat", _) => {
            let old = threats(&shown.positions[plies - 1], attacker, None);
            let is_named = |it: &Cell| says(text, &format!("column {} row {}", it.x + 1, it.y + 1));
            let mut made = threats(end, attacker, None).into_iter().filter(|it| !old.contains(it));
            plies == 2 - usize::from(is_merit)
                && made.any(|it| is_named(&it) && it != landing(end, it.x))
        }
        ("plays_under_threat", _) => {
            is_lost && last.x == first.x && had_threat(player.other(), last)
        }
        ("ignores_threat", _) => is_lost && last.x != first.x && had_threat(player.other(), last),
        ("wastes_threat", _) => plies == 2 && last.x == first.x && had_threat(player, last),
        _ => false,
    }
}

#[test]
fn reasons_hold() {
    let kinds = explore(check, &["connect4", "connect4:width=5,height=4"], 80);
    assert_eq!(
        kinds,
        "allows_double_threat allows_stacked_threats allows_threat allows_zugzwang block \
         double_threat ignores_threat plays_under_threat prevents_double_threat stacked_threats \
         threat threatens_win wastes_threat win zugzwang"
    );
}
