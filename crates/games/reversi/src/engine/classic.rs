//! The classic engine: four plies of alpha-beta over discs weighted by square.

use plyforge_game::{Game, Player};
use plyforge_search::classic::Classic;

use crate::rules::bitboard::Squares;
use crate::rules::{Move, Reversi};

const PLIES: u32 = 4;
const ODDS_SCALE: f64 = 60.0;
/// One quarter of the board, from its corner. The squares beside a corner give it away.
const WEIGHTS: [[i32; 4]; 4] = [[50, -8, 6, 4], [-8, -20, -2, -1], [6, -2, 2, 1], [4, -1, 1, 1]];

pub struct ReversiClassic {
    searcher: Player,
}

fn weight(square: u32) -> i32 {
    let [row, column] = [square / 8, square % 8].map(|at| at.min(7 - at) as usize);
    WEIGHTS[row][column]
}

impl Classic for ReversiClassic {
    type Game = Reversi;

    fn new(root: &Reversi, _: Option<Move>, _: usize) -> Self {
        Self { searcher: root.mover() }
    }

    fn depth(&self) -> u32 {
        PLIES
    }

    fn odds_scale(&self) -> f64 {
        ODDS_SCALE
    }

    fn evaluate(&self, position: &Reversi) -> i32 {
        let values = position.by_colour().map(|discs| Squares(discs).map(weight).sum::<i32>());
        values[self.searcher.index()] - values[self.searcher.other().index()]
    }
}

#[cfg(test)]
mod tests {
    use plyforge_testkit::{check_classic_against_minimax, classic_analysis};

    use super::*;

    #[test]
    fn it_equals_minimax() {
        check_classic_against_minimax::<Reversi>("", 3, 2);
    }

    #[test]
    fn the_four_first_moves_tie() {
        let analysis = classic_analysis::<Reversi>("", "start", None);
        assert_eq!((analysis.tied.len(), analysis.depth), (4, 4));
    }
}
