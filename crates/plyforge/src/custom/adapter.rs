//! The internal traits on top of the public one, so that they stay free to change.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use plyforge_game::{Game, GameResult, Player};
use plyforge_search::tree::StaticEval;
use plyforge_search::{Score, Unit, Valued};

/// The estimate at which the odds of winning are e to 1.
const ODDS_SCALE: f64 = 100.0;

#[derive(Clone)]
pub struct Adapter<G>(pub G);

/// Proofs rest on this, so it is a hash that mixes well whatever it is fed.
fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl<G: super::Game> Game for Adapter<G> {
    type Move = G::Move;
    type Undo = G;

    fn mover(&self) -> Player {
        self.0.mover()
    }

    fn result(&self) -> Option<GameResult> {
        self.0.result()
    }

    fn legal_moves(&self, moves: &mut Vec<G::Move>) {
        if self.0.result().is_none() {
            moves.extend(self.0.legal_moves());
        }
    }

    fn make(&mut self, mv: G::Move) -> G {
        let before = self.0.clone();
        self.0.play(mv);
        before
    }

    fn undo(&mut self, _: G::Move, before: G) {
        self.0 = before;
    }

    fn key(&self) -> u64 {
        hash(&self.0)
    }
}

impl<G: super::Game> Valued for Adapter<G> {
    const UNIT: Unit = Unit::Engine;

    fn odds_scale(&self) -> f64 {
        ODDS_SCALE
    }
}

impl<G: super::Game> StaticEval for Adapter<G> {
    fn static_eval(&self) -> Score {
        Score::estimate(self.0.evaluate())
    }

    fn move_code(mv: G::Move) -> u16 {
        hash(mv) as u16
    }
}
