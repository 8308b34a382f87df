//! The classic engine: longest lines, among the points that touch a stone.

use std::collections::BTreeMap;

use plyforge_game::Game;
use plyforge_game::view::Cell;
use plyforge_lines::engine::classic::{ODDS_SCALE, PLIES, adjacent, line_value};
use plyforge_search::classic::Classic;

use crate::rules::Gomoku;

pub struct GomokuClassic {
    /// How many stones touch each point. It is kept up move by move, so the board needs no edge.
    touches: BTreeMap<Cell, u8>,
}

impl GomokuClassic {
    fn add(&mut self, stone: Cell) {
        adjacent(stone).for_each(|cell| *self.touches.entry(cell).or_default() += 1);
    }
}

impl Classic for GomokuClassic {
    type Game = Gomoku;

    fn new(root: &Gomoku, _: Option<Cell>, _: usize) -> Self {
        let mut classic = Self { touches: BTreeMap::new() };
        root.stones.list().into_iter().for_each(|(stone, _)| classic.add(stone));
        classic
    }

    fn depth(&self) -> u32 {
        PLIES
    }

    fn odds_scale(&self) -> f64 {
        ODDS_SCALE
    }

    fn moves(&self, position: &Gomoku) -> Vec<Cell> {
        if self.touches.is_empty() {
            let (width, height) = position.stones.size().unwrap_or_default();
            return vec![Cell { x: width / 2, y: height / 2 }];
        }
        let moves: Vec<Cell> =
            self.touches.keys().copied().filter(|&it| position.is_legal(it)).collect();
        // Under Renju every point that touches a stone may be a foul.
        if moves.is_empty() { position.moves() } else { moves }
    }

    fn enter(&mut self, position: &Gomoku, stone: Cell) -> i32 {
        self.add(stone);
        line_value(|cell| position.stones.at(cell), stone, position.mover())
    }

    fn leave(&mut self, _: &Gomoku, stone: Cell) {
        for cell in adjacent(stone) {
            if let Some(count @ 2..) = self.touches.remove(&cell) {
                self.touches.insert(cell, count - 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use plyforge_testkit::{check_classic_against_minimax, classic_analysis};

    use super::*;

    #[test]
    fn it_equals_minimax() {
        check_classic_against_minimax::<Gomoku>("size=infinite", 2, 20);
        check_classic_against_minimax::<Gomoku>("size=6,rule=renju", 3, 4);
    }

    #[test]
    fn a_move_is_worth_its_line_and_the_line_that_it_interrupts() {
        let analysis = classic_analysis::<Gomoku>("", "p1=h7,h6 p2=g8,i8,j8 turn=1", Some(1));
        assert_eq!(analysis.best().unwrap(), "h8");
        assert_eq!(analysis.verdict.value(), (2 * 3 * 3 + 3 * 3 * 3).into());
    }

    #[test]
    fn a_five_wins_whatever_the_formula_gives() {
        let text = "p1=a1,a2,a3,a4 p2=e8,f8,g8,h8,j8,k8,l8,m8 turn=1";
        assert_eq!(classic_analysis::<Gomoku>("", text, None).best().unwrap(), "a5");
    }
}
