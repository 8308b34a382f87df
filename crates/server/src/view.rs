//! A position, with all that the page needs to draw it.

use std::collections::{HashMap, HashSet};

use plyforge::view::{self, Axes, Cell, Change, Run};
use plyforge::{Game, GameResult, Player, Position};

use crate::messages::{Board, Grid, Last, Look, Place, Spot, Stone, Tally, Target, View};
use crate::refusal::{Refusable, reason};
use crate::sowing;

/// Only so many of the last moves are numbered, as each costs a copy of the position.
const MOST_NUMBERED: usize = 999;

impl Place {
    pub fn read(&self) -> Refusable<Position> {
        let game: Game = self.game.parse().map_err(reason)?;
        let mut position = game.position(&self.position).map_err(reason)?;
        for mv in &self.moves {
            position.play(mv).map_err(reason)?;
        }
        Ok(position)
    }
}

impl View {
    pub fn new(position: &Position, swapped: bool) -> Self {
        let mut view = Self::still(position, swapped);
        view.targets = targets(position);
        view.last = last(position);
        if let (Board::Grid(grid), Some(cells)) = (&mut view.board, position.grid()) {
            let numbers = numbers(position);
            for stone in &mut grid.stones {
                stone.number = numbers.get(&Spot { x: stone.x, y: stone.y }).copied();
            }
            let foul = |mv: String| Some(Target { spot: spot(cells.cell(&mv)?), r#move: mv });
            grid.fouls = position.forbidden().into_iter().filter_map(foul).collect();
            if grid.look == Look::Points && view.mover.is_some() {
                grid.barred = barred(grid, &view.targets);
            }
        }
        view
    }

    /// The pieces alone, for a small picture.
    pub fn still(position: &Position, swapped: bool) -> Self {
        let game = position.game();
        Self {
            game: game.to_string(),
            title: game.title(),
            sides: Player::BOTH.map(|it| game.side(if swapped { it.other() } else { it })),
            setup: position.setup(),
            ply: position.ply(),
            mover: position.to_move().map(Player::index),
            winner: position.result().and_then(winner),
            tally: position.score().map(|it| Tally { name: it.name, counts: it.counts }),
            board: board(position),
            targets: Vec::new(),
            pass: position.forced_pass(),
            last: None,
        }
    }
}

pub fn winner(result: GameResult) -> Option<usize> {
    match result {
        GameResult::Win(player) => Some(player.index()),
        GameResult::Draw => None,
    }
}

pub fn board(position: &Position) -> Board {
    let grid = match position.board() {
        view::Board::Pits(pits) => return Board::Pits { holes: sowing::holes(&pits) },
        view::Board::Grid(grid) => grid,
        _ => unreachable!("every game is played on a grid or on pits"),
    };
    let look = match (&grid.axes, position.score()) {
        (Some(axes), _) if axes.rows.iter().all(String::is_empty) => Look::Rack,
        (_, Some(tally)) if tally.name == "discs" => Look::Squares,
        _ => Look::Points,
    };
    let stone = |&(Cell { x, y }, player): &(Cell, Player)| Stone {
        x,
        y,
        player: player.index(),
        number: None,
    };
    Board::Grid(Grid {
        look,
        axes: grid.axes.map(|Axes { columns, rows, .. }| [columns, rows]),
        stones: grid.stones.iter().map(stone).collect(),
        winning: grid.winning.into_iter().map(spot).collect(),
        fouls: Vec::new(),
        barred: Vec::new(),
    })
}

fn spot(Cell { x, y }: Cell) -> Spot {
    Spot { x, y }
}

fn spot_of(change: &Change, player: Player) -> Option<Spot> {
    match *change {
        Change::Place { cell, .. } => Some(spot(cell)),
        Change::Sow { pit, .. } => Some(Spot { x: pit as i32, y: player.index() as i32 }),
        _ => None,
    }
}

/// The width and the height, which are 0 on a board with no edge.
pub fn size(axes: &Option<[Vec<String>; 2]>) -> [i32; 2] {
    axes.as_ref().map_or([0; 2], |it| it.each_ref().map(|names| names.len() as i32))
}

fn targets(position: &Position) -> Vec<Target> {
    let (mover, mut trial) = (position.viewpoint(), position.clone());
    let target = |mv: String| {
        trial.play(&mv).ok()?;
        let change = trial.last_change();
        trial.undo();
        Some(Target { spot: spot_of(&change?, mover)?, r#move: mv })
    };
    position.legal_moves().into_iter().flatten().filter_map(target).collect()
}

fn barred(grid: &Grid, targets: &[Target]) -> Vec<Spot> {
    let stones = grid.stones.iter().map(|it| Spot { x: it.x, y: it.y });
    let known: HashSet<Spot> =
        targets.iter().chain(&grid.fouls).map(|it| it.spot).chain(stones).collect();
    let [width, height] = size(&grid.axes);
    let all = (0..width).flat_map(|x| (0..height).map(move |y| Spot { x, y }));
    all.filter(|it| !known.contains(it)).collect()
}

fn numbers(position: &Position) -> HashMap<Spot, usize> {
    let (mut position, mut numbers) = (position.clone(), HashMap::new());
    for _ in 0..position.ply().min(MOST_NUMBERED) {
        if let Some(Change::Place { cell, .. }) = position.last_change() {
            // A point may be played again after a capture.
            numbers.entry(spot(cell)).or_insert(position.ply());
        }
        position.undo();
    }
    numbers
}

fn last(position: &Position) -> Option<Last> {
    let (change, mut before) = (position.last_change()?, position.clone());
    let mv = before.undo()?;
    let cells = |runs: &[Run]| runs.iter().flat_map(|it| &it.cells).copied().map(spot).collect();
    let (flipped, captured) = match &change {
        Change::Place { flipped, captured, .. } => (cells(flipped), cells(captured)),
        _ => Default::default(),
    };
    Some(Last {
        r#move: mv,
        player: before.viewpoint().index(),
        spot: spot_of(&change, before.viewpoint()),
        flipped,
        captured,
        sowing: sowing::trace(&before, position),
    })
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn position(game: &str, text: &str) -> Position {
        game.parse::<Game>().unwrap().position(text).unwrap()
    }

    fn grid(game: &str, text: &str) -> Grid {
        let Board::Grid(grid) = View::new(&position(game, text), false).board else { panic!() };
        grid
    }

    #[test]
    fn a_move_is_shown_where_its_disc_comes_to_rest() {
        let view = View::new(&position("connect4", "44"), true);
        assert_eq!(view.targets[3].spot, Spot { x: 3, y: 2 });
        assert_eq!(view.sides, ["Yellow", "Red"]);
    }

    #[test]
    fn the_opening_rule_bars_the_points_near_the_centre() {
        assert_eq!(grid("pente", "K10 L11").barred.len(), 5 * 5 - 2);
        assert!(grid("pente", "K10 L11 N10").barred.is_empty());
    }

    #[test]
    fn a_foul_is_marked_and_not_barred() {
        let grid = grid("gomoku:rule=renju", "p1=f8,g8,h9,h10 p2=a1 turn=1");
        let fouls: Vec<_> = grid.fouls.iter().map(|it| (&*it.r#move, it.spot)).collect();
        assert_eq!(fouls, [("h8", Spot { x: 7, y: 7 })]);
        assert!(grid.barred.is_empty());
    }

    #[test]
    fn a_point_played_twice_has_the_later_number() {
        let grid = grid("pente:opening=free", "A1 B1 T19 C1 D1 B1");
        assert_eq!(grid.stones.iter().find(|it| (it.x, it.y) == (1, 0)).unwrap().number, Some(6));
    }
}
