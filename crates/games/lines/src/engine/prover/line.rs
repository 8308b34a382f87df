//! Reading the main line of a proof back from the table.

use std::cmp::Reverse;

use plyforge_game::view::Cell;

use super::Prover;
use super::cost::Status;
use crate::engine::point::Point;
use crate::engine::tactics::Tactics;

/// How many checks may be tried to find a win by fours again.
const LINE_CHECKS: u32 = 400;

impl<T: Tactics> Prover<'_, '_, T> {
    /// Appends the longest defence to a win in `plies`, as far as the table still shows it.
    pub(super) fn read_line(&mut self, plies: u32, line: &mut Vec<Cell>) {
        if self.tree.board.outcome().is_some() {
            return;
        }
        let Some((point, rest)) = self.next_in_line(plies) else { return };
        line.push(self.tree.board.field().cell(point));
        let undo = self.tree.board.make(point);
        self.read_line(rest, line);
        self.tree.board.undo(point, undo);
    }

    /// The next move of a win in `plies`, and the plies left after it.
    fn next_in_line(&mut self, plies: u32) -> Option<(Point, u32)> {
        let is_attack = self.is_winner_to_move();
        if is_attack && let Some((point, plies)) = self.tree.win_by_fours(LINE_CHECKS, plies) {
            return Some((point, plies - 1));
        }
        let is_forced = self.tree.list_forced();
        if !is_forced {
            self.tree.list_all();
        }
        self.tree.sort_moves();
        let moves: Vec<Point> = self.tree.moves.drain(..).collect();
        let lengths = moves.into_iter().filter_map(|point| {
            let rest = match self.known_after(point) {
                Some(Status::Won(rest)) => rest,
                _ if is_attack && !is_forced => return None,
                _ => {
                    let undo = self.tree.board.make(point);
                    let rest = self.plain_length(plies - 1);
                    self.tree.board.undo(point, undo);
                    rest?
                }
            };
            (rest < plies).then_some((point, rest))
        });
        match is_attack {
            true => lengths.min_by_key(|&(_, rest)| rest),
            false => lengths.min_by_key(|&(_, rest)| Reverse(rest)),
        }
    }

    /// The length of a win that the table does not hold, because it was seen without a search.
    fn plain_length(&mut self, most: u32) -> Option<u32> {
        match self.at_a_glance() {
            Some(Status::Won(plies)) => Some(plies),
            None if self.is_winner_to_move() => Some(self.tree.win_by_fours(LINE_CHECKS, most)?.1),
            _ => None,
        }
    }
}
