//! A tree that needs nothing but the rules, for small games.

use plyforge_game::{Game, Player};

use super::history::MAX_BONUS;
use super::pvs::Pvs;
use super::traits::{Candidate, Coverage, Tree};
use crate::{EvalWeights, Score, Unit, Valued};

/// What each place in the game's own order of moves counts for against the history of cut-offs.
const PRIORITY_STEP: i32 = MAX_BONUS / 16;

/// What a [`PlainTree`] needs besides the rules.
pub trait StaticEval: Valued {
    /// How well the mover stands in an unfinished game. Without it search still finds forced wins.
    fn static_eval(&self) -> Score {
        Score::ZERO
    }

    /// As [`Tree::move_code`].
    fn move_code(mv: Self::Move) -> u16;
}

/// The tree of all legal moves, tried in the order that the rules list them.
pub struct PlainTree<G: Game> {
    position: G,
    /// Kept so that listing moves allocates nothing.
    moves: Vec<G::Move>,
}

impl<G: StaticEval> Tree for PlainTree<G> {
    type Game = G;
    type Undo = G::Undo;
    type Search = Pvs<G::Move>;

    fn new(root: &G, _: &EvalWeights) -> Self {
        Self { position: root.clone(), moves: Vec::new() }
    }

    fn mover(&self) -> Player {
        self.position.mover()
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn make(&mut self, mv: G::Move) -> G::Undo {
        self.position.make(mv)
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.position.undo(mv, undo);
    }

    fn terminal_score(&mut self) -> Option<Score> {
        let outcome = self.position.result()?.outcome_for(self.mover());
        Some(match G::UNIT {
            Unit::Margin(_) => Score::margin(self.position.final_value()),
            Unit::Speed | Unit::Engine => Score::finished(outcome),
        })
    }

    fn evaluate(&mut self) -> Score {
        self.position.static_eval()
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<G::Move>>) -> Coverage {
        self.position.legal_moves(&mut self.moves);
        assert!(!self.moves.is_empty(), "a game that has no result must have a legal move");
        candidates.extend(self.moves.drain(..).zip(0..).map(|(mv, place)| Candidate {
            mv,
            priority: -PRIORITY_STEP * place,
            quiet: false,
        }));
        if self.position.has_countless_moves() { Coverage::Partial } else { Coverage::Complete }
    }

    fn move_code(&self, mv: G::Move) -> u16 {
        G::move_code(mv)
    }
}
