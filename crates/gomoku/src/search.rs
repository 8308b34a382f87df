//! The tree that the search walks: every legal move, judged only by finished games.

use plyforge_core::search::{Candidate, Coverage, Tree};
use plyforge_core::view::Cell;
use plyforge_core::{Game, Player, Score};

use crate::Gomoku;

pub struct GomokuTree(Gomoku);

impl Tree for GomokuTree {
    type Game = Gomoku;
    type Undo = <Gomoku as Game>::Undo;

    fn new(root: &Gomoku) -> Self {
        Self(root.clone())
    }

    fn mover(&self) -> Player {
        self.0.mover()
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn make(&mut self, cell: Cell) -> Self::Undo {
        self.0.make(cell)
    }

    fn undo(&mut self, cell: Cell, undo: Self::Undo) {
        self.0.undo(cell, undo);
    }

    fn decided(&mut self) -> Option<Score> {
        self.0.result().map(|result| Score::finished(result.outcome_for(self.0.mover())))
    }

    fn evaluate(&mut self) -> Score {
        Score::ZERO
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<Cell>>) -> Coverage {
        let moves = self.0.moves().into_iter();
        candidates.extend(moves.map(|mv| Candidate { mv, priority: 0, quiet: true }));
        if self.0.has_countless_moves() { Coverage::Partial } else { Coverage::Complete }
    }

    fn move_code(&self, cell: Cell) -> u16 {
        ((cell.x & 63) << 6 | cell.y & 63) as u16
    }
}
