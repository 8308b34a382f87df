//! The tree that the heuristic search walks, on a board of any size.

mod threat_search;

use plyforge_game::Player;
use plyforge_search::tree::{Candidate, Coverage, Pvs, Tree};
use plyforge_search::{EvalWeights, Score};

use crate::engine::eval::{EvalState, Evaluator};
use crate::rules::{Connect4, MAX_SIDE, set_bits};
use threat_search::ThreatSequenceSearch;

/// Forward pruning: besides tactical moves, only so many of the best-scored are searched.
const SEARCH_WIDTH: usize = 10;
/// The priority lost by a move that lets the enemy block a threat of the mover's.
const WASTED_THREAT: i32 = 400;

/// A position under search.
pub struct Connect4Tree {
    board: Evaluator,
    threat_search: ThreatSequenceSearch,
}

impl Connect4Tree {
    /// The [`SEARCH_WIDTH`] best-scored of `moves`.
    fn best_scored(&self, moves: u64) -> u64 {
        let mut ranked = [0; MAX_SIDE];
        let mut count = 0;
        for column in set_bits(moves) {
            ranked[count] = -self.board.move_score(column) * MAX_SIDE as i32 + column as i32;
            count += 1;
        }
        if count <= SEARCH_WIDTH {
            return moves;
        }
        let (best, ..) = ranked[..count].select_nth_unstable(SEARCH_WIDTH);
        best.iter().fold(0, |set, rank| set | 1 << rank.rem_euclid(MAX_SIDE as i32))
    }
}

impl Tree for Connect4Tree {
    type Game = Connect4;
    type Undo = EvalState;
    type Search = Pvs<u8>;

    fn new(root: &Connect4, _: &EvalWeights) -> Self {
        Self { board: Evaluator::new(root), threat_search: ThreatSequenceSearch::new(root) }
    }

    #[inline]
    fn mover(&self) -> Player {
        self.board.mover()
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.state.key
    }

    #[inline]
    fn make(&mut self, column: u8) -> EvalState {
        self.threat_search.drop_stone(self.mover(), column.into());
        self.board.make(column.into())
    }

    #[inline]
    fn undo(&mut self, column: u8, before: EvalState) {
        self.board.undo(column.into(), before);
        self.threat_search.lift_stone(self.mover(), column.into());
    }

    #[inline]
    fn terminal_score(&mut self) -> Option<Score> {
        if self.board.state.is_won {
            Some(Score::loss_in(0))
        } else if self.board.state.open == 0 {
            Some(Score::ZERO)
        } else if self.board.threat_columns().0.wins != 0 {
            Some(Score::win_in(1))
        } else {
            (self.board.safe_moves() == 0).then_some(Score::loss_in(2))
        }
    }

    #[inline]
    fn is_quiet(&mut self) -> bool {
        self.board.threat_columns().1.wins == 0
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        let (own, enemy) = self.board.threat_columns();
        let is_quiet = own.wins | enemy.wins == 0;
        let attacks = if is_quiet { own.threatens | own.wins_above } else { 0 };
        let win = self.threat_search.win(self.mover(), attacks);
        win.map_or_else(|| Score::estimate(self.board.static_eval()), Score::win_in)
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<u8>>) -> Coverage {
        let ((own, enemy), open) = (self.board.threat_columns(), self.board.state.open);
        let safe = self.board.safe_moves();
        // In a lost position a block at least makes the enemy find the other win.
        let viable = [own.wins, safe, enemy.wins].into_iter().find(|&it| it != 0).unwrap_or(open);
        // A win in three makes a threat, uncovers one, or takes the enemy's last spare move.
        let spare = open & !own.wins_above;
        let tactical =
            own.threatens | own.wins_above | if spare.is_power_of_two() { spare } else { 0 };
        let chosen = viable & tactical | self.best_scored(viable);
        candidates.extend(set_bits(chosen).map(|column| {
            let is_in = |set: u64| set >> column & 1 == 1;
            let wasted = if is_in(own.wins_above) { WASTED_THREAT } else { 0 };
            let priority = 2 * self.board.move_score(column) - wasted;
            Candidate { mv: column as u8, priority, quiet: !is_in(own.threatens) }
        }));
        if chosen == viable { Coverage::Complete } else { Coverage::Partial }
    }

    #[inline]
    fn move_code(&self, column: u8) -> u16 {
        (self.board.height_of(column.into()) * MAX_SIDE) as u16 + u16::from(column)
    }
}
