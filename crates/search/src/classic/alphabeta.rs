//! Alpha-beta as the textbooks give it.
//!
//! All values are the root mover's. That player (Max) is already sure of `alpha`, and the
//! opponent (Min) of holding the value down to `beta`. Once the two meet, one of the players has
//! something at least as good elsewhere, and the remaining moves need not be tried.

use super::trace::Trace;
use super::traits::{Classic, INFINITY, MoveOf, WIN};
use crate::{NodeCounter, Stopped};
use plyforge_game::text::Notation;
use plyforge_game::{Game, GameResult, Player};

/// A value, the line of play that leads to it, and the positions seen in finding it.
pub(super) struct ScoredLine<M> {
    pub value: i32,
    pub line: Vec<M>,
    pub nodes: u64,
}

pub(super) struct AlphaBeta<'a, 'b, C: Classic> {
    position: C::Game,
    classic: C,
    max: Player,
    /// The moves made since the root.
    ply: i32,
    /// What Max's moves since the root have scored, less what Min's have.
    scored: i32,
    counter: NodeCounter<'a>,
    trace: Trace<'b>,
}

/// A value and its line, last move first.
type Best<M> = (i32, Vec<M>);

impl<'a, 'b, C: Classic<Game: Notation>> AlphaBeta<'a, 'b, C> {
    pub fn new(position: C::Game, classic: C, counter: NodeCounter<'a>, trace: Trace<'b>) -> Self {
        Self { max: position.mover(), position, classic, ply: 0, scored: 0, counter, trace }
    }

    /// Values the root moves, as far as the limits allow. Without `full_windows`, a move that is
    /// worse than an earlier one gets only an upper bound.
    pub fn value_moves(
        &mut self,
        moves: &[MoveOf<C>],
        depth: u32,
        full_windows: bool,
    ) -> Vec<ScoredLine<MoveOf<C>>> {
        self.trace.begin(depth);
        let mut valued = Vec::new();
        let mut alpha = -INFINITY;
        for &mv in moves {
            let before = self.counter.nodes();
            let Ok((value, mut line)) = self.try_move(mv, depth, alpha, INFINITY) else { break };
            if !full_windows {
                // One below the best, or a tie could not be told from a worse move.
                alpha = alpha.max(value - 1);
            }
            line.reverse();
            valued.push(ScoredLine { value, line, nodes: self.counter.nodes() - before });
        }
        valued
    }

    /// The value of the position if that lies between `alpha` and `beta`, and otherwise a bound.
    fn search(
        &mut self,
        depth: u32,
        mut alpha: i32,
        mut beta: i32,
    ) -> Result<Best<MoveOf<C>>, Stopped> {
        let is_leaf = depth == 0 || self.position.result().is_some();
        let moves = if is_leaf { Vec::new() } else { self.classic.moves(&self.position) };
        if moves.is_empty() {
            return Ok((self.leaf_value(), Vec::new()));
        }
        let is_max = self.position.mover() == self.max;
        let mut best = (if is_max { -INFINITY } else { INFINITY }, Vec::new());
        for (index, &mv) in moves.iter().enumerate() {
            let (value, line) = self.try_move(mv, depth, alpha, beta)?;
            if is_max && value > best.0 {
                best = (value, line);
                alpha = alpha.max(value);
            } else if !is_max && value < best.0 {
                best = (value, line);
                beta = beta.min(value);
            }
            if alpha >= beta {
                self.trace.cut(&self.position, is_max, (alpha, beta), &moves[index + 1..]);
                break;
            }
        }
        Ok(best)
    }

    /// Makes a move, searches what follows, and takes it back. A stop abandons the position.
    fn try_move(
        &mut self,
        mv: MoveOf<C>,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<Best<MoveOf<C>>, Stopped> {
        self.counter.tick()?;
        let mover = self.position.mover();
        self.trace.enter(&self.position, mv, mover == self.max, (alpha, beta));
        let score = self.classic.enter(&self.position, mv) * if mover == self.max { 1 } else { -1 };
        let undo = self.position.make(mv);
        (self.ply, self.scored) = (self.ply + 1, self.scored + score);

        let left = if self.position.mover() == mover { depth } else { depth - 1 };
        let (value, mut line) = self.search(left, alpha, beta)?;
        line.push(mv);

        (self.ply, self.scored) = (self.ply - 1, self.scored - score);
        self.position.undo(mv, undo);
        self.classic.leave(&self.position, mv);
        self.trace.leave(&self.position, mv, value, (alpha, beta));
        Ok((value, line))
    }

    fn leaf_value(&self) -> i32 {
        match self.position.result().filter(|_| C::WINS_OUTRIGHT) {
            Some(GameResult::Win(winner)) if winner == self.max => WIN - self.ply,
            Some(GameResult::Win(_)) => self.ply - WIN,
            Some(GameResult::Draw) => 0,
            None => (self.scored + self.classic.evaluate(&self.position)).clamp(-WIN / 2, WIN / 2),
        }
    }
}
