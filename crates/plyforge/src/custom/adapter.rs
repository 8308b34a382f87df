//! The internal traits on top of the public one, so that they stay free to change.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use plyforge_game::{Game, GameResult, Player};
use plyforge_search::search::{Candidate, Coverage, MAX_BONUS, Tree};
use plyforge_search::{Score, Unit, Valued};

/// The estimate at which the odds of winning are e to 1.
const ODDS_SCALE: f64 = 100.0;
/// What each place in the game's own order of moves counts for against the history of cut-offs.
const PRIORITY_STEP: i32 = MAX_BONUS / 16;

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

impl<G: super::Game> Tree for Adapter<G> {
    type Game = Self;
    type Undo = G;

    fn new(root: &Self) -> Self {
        root.clone()
    }

    fn mover(&self) -> Player {
        self.0.mover()
    }

    fn key(&self) -> u64 {
        Game::key(self)
    }

    fn make(&mut self, mv: G::Move) -> G {
        Game::make(self, mv)
    }

    fn undo(&mut self, mv: G::Move, before: G) {
        Game::undo(self, mv, before);
    }

    fn decided(&mut self) -> Option<Score> {
        Some(Score::finished(self.0.result()?.outcome_for(self.0.mover())))
    }

    fn evaluate(&mut self) -> Score {
        Score::estimate(self.0.evaluate())
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<G::Move>>) -> Coverage {
        let first = candidates.len();
        candidates.extend(self.0.legal_moves().zip(0..).map(|(mv, place)| Candidate {
            mv,
            priority: -PRIORITY_STEP * place,
            quiet: false,
        }));
        assert!(candidates.len() > first, "a game that has no result must have a legal move");
        Coverage::Complete
    }

    fn move_code(&self, mv: G::Move) -> u16 {
        hash(mv) as u16
    }
}
