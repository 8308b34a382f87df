//! The search for a win by checks alone: by fours, or threats to make the last capture.

use std::cmp::Reverse;

use plyforge_game::view::Cell;

use crate::engine::point::Point;
use crate::engine::tactics::{Tactics, retain_from};
use crate::rules::grid::are_in_line;

/// One search. Every answer to a check is tried, so a win that it finds is proven.
pub struct Fours<'a, T> {
    pub board: &'a mut T,
    /// A stack, which is left as it was found.
    pub moves: &'a mut Vec<Point>,
    /// How many more checks may be tried.
    pub checks_left: u32,
}

impl<T: Tactics> Fours<'_, T> {
    /// The first move and the plies of a win for the mover, whose previous check was on `last`.
    /// It takes `most` plies at most.
    pub fn attack(&mut self, last: Option<Cell>, most: u32) -> Option<(Point, u32)> {
        if let Some(win) = self.board.plain_win() {
            return Some(win).filter(|&(_, plies)| plies <= most);
        } else if most < 3 {
            return None;
        }
        let first = self.moves.len();
        if self.board.is_in_check() {
            self.board.answers(self.moves);
        } else {
            self.board.checks(false, self.moves);
            // A check that owes nothing to the last one could as well have come first.
            let field = self.board.field();
            if let Some(last) = last {
                retain_from(self.moves, first, |point| are_in_line(field.cell(point), last));
            }
        }
        self.sort_from(first);
        let win = (first..self.moves.len()).find_map(|index| {
            self.checks_left = self.checks_left.checked_sub(1)?;
            let point = self.moves[index];
            let undo = self.board.make(point);
            let plies = self.defend(self.board.field().cell(point), most - 1);
            self.board.undo(point, undo);
            Some((point, plies? + 1))
        });
        self.moves.truncate(first);
        win
    }

    /// Puts the strongest threat first. Ties go by cell, as the numbers of points depend on what
    /// was searched before.
    fn sort_from(&mut self, first: usize) {
        let (field, mover) = (self.board.field(), self.board.mover());
        self.moves[first..]
            .sort_unstable_by_key(|&it| (Reverse(field.threat(it, mover)), field.cell(it)));
    }

    /// The plies in which the mover loses to the move on `last`.
    fn defend(&mut self, last: Cell, most: u32) -> Option<u32> {
        if !self.board.is_in_check() || self.board.plain_win().is_some() {
            return None;
        }
        let first = self.moves.len();
        self.board.answers(self.moves);
        self.sort_from(first);
        let longest = (first..self.moves.len()).try_fold(2, |longest: u32, index| {
            let point = self.moves[index];
            let undo = self.board.make(point);
            let win = if self.board.outcome().is_none() {
                self.attack(Some(last), most - 1)
            } else {
                None
            };
            self.board.undo(point, undo);
            Some(longest.max(win?.1 + 1))
        });
        self.moves.truncate(first);
        longest
    }
}
