//! The tree that the heuristic search walks, on a board of any size.

mod forcing;

use plyforge_game::Player;
use plyforge_search::Score;
use plyforge_search::tree::{Candidate, Coverage, Pvs, Tree};

use crate::engine::eval::{Evaluator, Summary};
use crate::rules::{Connect4, MAX_SIDE, ones};
use forcing::Forcing;

/// How many moves are searched for their promise alone.
const BREADTH: usize = 10;
/// The priority lost by a move that lets the enemy block a threat of the mover's.
const SPENT_THREAT: i32 = 400;

/// A position under search.
pub struct Connect4Tree {
    board: Evaluator,
    forcing: Forcing,
}

impl Connect4Tree {
    /// The [`BREADTH`] most promising of `moves`.
    fn most_promising(&self, moves: u64) -> u64 {
        let mut ranked = [0; MAX_SIDE];
        let mut count = 0;
        for column in ones(moves) {
            ranked[count] = -self.board.promise(column) * MAX_SIDE as i32 + column as i32;
            count += 1;
        }
        if count <= BREADTH {
            return moves;
        }
        let (best, ..) = ranked[..count].select_nth_unstable(BREADTH);
        best.iter().fold(0, |set, rank| set | 1 << rank.rem_euclid(MAX_SIDE as i32))
    }
}

impl Tree for Connect4Tree {
    type Game = Connect4;
    type Undo = Summary;
    type Search = Pvs<u8>;

    fn new(root: &Connect4) -> Self {
        Self { board: Evaluator::new(root), forcing: Forcing::new(root) }
    }

    #[inline]
    fn mover(&self) -> Player {
        self.board.mover()
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.summary.key
    }

    #[inline]
    fn make(&mut self, column: u8) -> Summary {
        self.forcing.drop_stone(self.mover(), column.into());
        self.board.make(column.into())
    }

    #[inline]
    fn undo(&mut self, column: u8, before: Summary) {
        self.board.undo(column.into(), before);
        self.forcing.lift_stone(self.mover(), column.into());
    }

    #[inline]
    fn terminal_score(&mut self) -> Option<Score> {
        if self.board.summary.is_won {
            Some(Score::loss_in(0))
        } else if self.board.summary.open == 0 {
            Some(Score::ZERO)
        } else if self.board.chances().0.wins != 0 {
            Some(Score::win_in(1))
        } else {
            (self.board.safe_moves() == 0).then_some(Score::loss_in(2))
        }
    }

    #[inline]
    fn is_quiet(&mut self) -> bool {
        self.board.chances().1.wins == 0
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        let (own, enemy) = self.board.chances();
        let is_calm = own.wins | enemy.wins == 0;
        let attacks = if is_calm { own.threatens | own.wins_above } else { 0 };
        let win = self.forcing.win(self.mover(), attacks);
        win.map_or_else(|| Score::estimate(self.board.estimate()), Score::win_in)
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<u8>>) -> Coverage {
        let ((own, enemy), open) = (self.board.chances(), self.board.summary.open);
        let safe = self.board.safe_moves();
        // In a lost position a block at least makes the enemy find the other win.
        let sensible = [own.wins, safe, enemy.wins].into_iter().find(|&it| it != 0).unwrap_or(open);
        // A win in three makes a threat, uncovers one, or takes the enemy's last spare move.
        let spare = open & !own.wins_above;
        let sharp =
            own.threatens | own.wins_above | if spare.is_power_of_two() { spare } else { 0 };
        let chosen = sensible & sharp | self.most_promising(sensible);
        candidates.extend(ones(chosen).map(|column| {
            let is_in = |set: u64| set >> column & 1 == 1;
            let spent = if is_in(own.wins_above) { SPENT_THREAT } else { 0 };
            let priority = 2 * self.board.promise(column) - spent;
            Candidate { mv: column as u8, priority, quiet: !is_in(own.threatens) }
        }));
        if chosen == sensible { Coverage::Complete } else { Coverage::Partial }
    }

    #[inline]
    fn move_code(&self, column: u8) -> u16 {
        (self.board.height_of(column.into()) * MAX_SIDE) as u16 + u16::from(column)
    }
}
