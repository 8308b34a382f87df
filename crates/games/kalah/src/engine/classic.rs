//! The classic engine: six turns of alpha-beta over the stores.

use plyforge_game::{Game, Player};
use plyforge_search::classic::Classic;

use crate::rules::Kalah;

const TURNS: u32 = 6;
/// The evaluations of the searcher's store and the other, in the order of their names.
const FORMULAS: [fn(i32, i32) -> i32; 3] =
    [|own, other| own * own - other * other, |own, other| own - other, |_, other| -other];
const ODDS_SCALES: [f64; 3] = [150.0, 5.0, 50.0];

pub struct KalahClassic {
    searcher: Player,
    eval: usize,
}

impl Classic for KalahClassic {
    type Game = Kalah;
    const EVALS: &'static [&'static str] = &["squares", "margin", "deny"];
    const WINS_OUTRIGHT: bool = false;
    const VALUES_EVERY_MOVE: bool = true;

    fn new(root: &Kalah, _: Option<u8>, eval: usize) -> Self {
        Self { searcher: root.mover(), eval }
    }

    fn depth(&self) -> u32 {
        TURNS
    }

    fn odds_scale(&self) -> f64 {
        ODDS_SCALES[self.eval]
    }

    fn evaluate(&self, position: &Kalah) -> i32 {
        let store = |player| i32::from(position.side(player).1);
        FORMULAS[self.eval](store(self.searcher), store(self.searcher.other()))
    }
}

#[cfg(test)]
mod tests {
    use plyforge_testkit::{check_classic_against_minimax, classic_analysis};

    use super::*;

    #[test]
    fn it_equals_minimax() {
        check_classic_against_minimax::<Kalah>("stones=4", 3, 3);
        check_classic_against_minimax::<Kalah>("pits=3,stones=3,sowing=avalanche", 4, 1);
    }

    #[test]
    fn an_extra_move_costs_no_depth() {
        let analysis = classic_analysis::<Kalah>("", "start", Some(1));
        assert_eq!((analysis.best().unwrap().as_str(), analysis.pv().len()), ("1", 2));
        assert_eq!(analysis.verdict.value(), 4.0);
    }
}
