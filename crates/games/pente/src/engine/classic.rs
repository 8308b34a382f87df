//! The classic engine: Gomoku's longest lines, and the stones captured.

use plyforge_game::Game;
use plyforge_game::view::Cell;
use plyforge_lines::engine::classic::{ODDS_SCALE, PLIES, adjacent, line_value};
use plyforge_lines::rules::grid::distance;
use plyforge_search::classic::Classic;

use crate::rules::{CENTRE, Pente};

/// A pair is then worth about as much as making a four.
const PER_CAPTURED_STONE: i32 = 15;

pub struct PenteClassic;

impl Classic for PenteClassic {
    type Game = Pente;

    fn new(_: &Pente, _: Option<Cell>, _: usize) -> Self {
        Self
    }

    fn depth(&self) -> u32 {
        PLIES
    }

    fn odds_scale(&self) -> f64 {
        ODDS_SCALE
    }

    fn moves(&self, position: &Pente) -> Vec<Cell> {
        let is_stone = |cell| position.at(cell).owner().is_some();
        let mut moves = position.moves();
        let near: Vec<Cell> =
            moves.iter().copied().filter(|&it| adjacent(it).any(is_stone)).collect();
        if !near.is_empty() {
            return near;
        }
        // On the empty board, or where the opening rule keeps it from the stones: as central as may be.
        let least = moves.iter().map(|&it| distance(it, CENTRE)).min();
        moves.retain(|&it| Some(distance(it, CENTRE)) == least);
        moves
    }

    fn enter(&mut self, position: &Pente, stone: Cell) -> i32 {
        let captured: i32 = position.captures(stone).into_iter().map(i32::from).sum();
        line_value(|cell| position.at(cell), stone, position.mover())
            + PER_CAPTURED_STONE * captured
    }
}

#[cfg(test)]
mod tests {
    use plyforge_testkit::{check_classic_against_minimax, classic_analysis};

    use super::*;

    #[test]
    fn it_equals_minimax() {
        check_classic_against_minimax::<Pente>("variant=keryo", 2, 39);
    }

    #[test]
    fn it_keeps_the_opening_rule_and_takes_a_pair() {
        assert_eq!(classic_analysis::<Pente>("", "K10 L10", None).lines.len(), 24);
        let text = "p1=K10 p2=L10,M10,C3,C4 turn=1";
        assert_eq!(classic_analysis::<Pente>("", text, Some(1)).best().unwrap(), "N10");
    }
}
