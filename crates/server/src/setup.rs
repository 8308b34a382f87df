//! The editor's board as the text of a setup, which the library then judges.

use std::collections::HashMap;

use plyforge::view::Cell;
use plyforge::{Game, Position};

use crate::messages::{Board, Draft, Grid, Look};
use crate::refusal::{Refusable, reason};
use crate::view;

impl Draft {
    pub fn read(&self) -> Refusable<Position> {
        if self.mover > 1 || self.stones.iter().any(|it| it.player > 1) {
            return Err("there are only two players".to_owned());
        }
        let start = self.game.parse::<Game>().map_err(reason)?.start();
        let text = match view::board(&start) {
            Board::Pits { .. } => self.pits(),
            Board::Grid(grid) => match grid.look {
                Look::Rack => self.rows(&grid, ['x', 'o', '.']).join("/"),
                Look::Squares => {
                    let squares = self.rows(&grid, ['X', 'O', '-']).concat();
                    format!("{squares} {}", ['X', 'O'][self.mover])
                }
                Look::Points => self.points(&start)?,
            },
        };
        start.game().position(&text).map_err(reason)
    }

    fn pits(&self) -> String {
        let side = |holes: &[u32]| {
            let mut counts: Vec<_> = holes.iter().map(u32::to_string).collect();
            let store = counts.pop().unwrap_or_default();
            format!("{}:{store}", counts.join(","))
        };
        let (first, second) = self.holes.split_at(self.holes.len() / 2);
        format!("{}/{} {}", side(first), side(second), self.mover + 1)
    }

    /// From the top, with a symbol for each player and one for an empty cell.
    fn rows(&self, grid: &Grid, symbols: [char; 3]) -> Vec<String> {
        let owners: HashMap<_, _> =
            self.stones.iter().map(|it| ((it.x, it.y), it.player)).collect();
        let [width, height] = view::size(&grid.axes);
        let row = |y| (0..width).map(|x| symbols[*owners.get(&(x, y)).unwrap_or(&2)]).collect();
        (0..height).rev().map(row).collect()
    }

    fn points(&self, start: &Position) -> Refusable<String> {
        let grid = start.grid().ok_or("the game has no points")?;
        let mut lists = [Vec::new(), Vec::new()];
        for stone in &self.stones {
            let name = grid.name(Cell { x: stone.x, y: stone.y });
            lists[stone.player].push(name.ok_or("a stone is off the board")?);
        }
        let [first, second] = lists.map(|it| it.join(","));
        let mut text = format!("p1={first} p2={second} turn={}", self.mover + 1);
        if start.score().is_some() {
            text += &format!(" captured={},{}", self.captured[0], self.captured[1]);
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::tests::position;

    fn draft(position: &Position) -> Draft {
        let (stones, holes) = match view::board(position) {
            Board::Grid(grid) => (grid.stones, Vec::new()),
            Board::Pits { holes } => (Vec::new(), holes),
        };
        let captured = position.score().map_or([0; 2], |it| it.counts);
        let (game, mover) = (position.game().to_string(), position.viewpoint().index());
        Draft { game, stones, holes, captured, mover }
    }

    #[test]
    fn a_board_that_is_not_edited_is_the_same_position() {
        for (game, text) in [
            ("connect4:width=9", "44591"),
            ("kalah:pits=4", "1 2 3"),
            ("reversi", "f5d6c3"),
            ("gomoku:size=7x9", "a9 g1 c3"),
            ("gomoku:size=infinite", "0:0 -7:1000000000 2:2"),
            ("pente:opening=free", "A1 B1 T19 C1 D1"),
        ] {
            let position = position(game, text);
            assert_eq!(draft(&position).read().unwrap().setup(), position.setup());
        }
    }

    #[test]
    fn an_impossible_board_is_refused_with_the_reason() {
        let mut floating = draft(&position("connect4", "4"));
        floating.stones[0].y = 2;
        assert!(floating.read().unwrap_err().contains("floats"));
        floating.stones[0].player = 7;
        assert!(floating.read().unwrap_err().contains("two players"));
    }
}
