//! Pente's threats, as the search sees them.
//!
//! A check is a four or a threat to capture enough. Any capture may answer one, or give one by
//! opening a line or a point to replay, so captures are tried on the board and not reasoned about.

mod board;
mod pairs;

use std::sync::{Arc, LazyLock};

use plyforge_game::{GameResult, Outcome, Player};
use plyforge_lines::engine::eval::network::{Context, Network};
use plyforge_lines::engine::field::Field;
use plyforge_lines::engine::point::Point;
use plyforge_lines::engine::shape::Shape;
use plyforge_lines::engine::tactics::{
    Tactics, dedup_from, drop_idle_fours, intersect_from, retain_from,
};
use plyforge_lines::engine::threat::Threat;
use plyforge_lines::rules::grid::{Content, are_in_line, stone_key};

use crate::rules::{Captures, Pente, state_key};
pub use board::Board;

impl Board {
    /// A point on which the opponent still wins after the mover plays `point`.
    fn threat_after(&mut self, point: Point) -> Option<Point> {
        let enemy = self.mover.other();
        if self.is_plain(point) {
            return self.winning_points(enemy).find(|&it| it != point);
        }
        if let Some(threat) = self.untouched_threat(point) {
            return Some(threat);
        }
        let captures = self.play(point);
        let threat = self.winning_points(enemy).next();
        self.take_back(point, captures);
        threat
    }

    /// The opponent's first winning point, if a move neither fills it nor captures near it.
    fn untouched_threat(&mut self, point: Point) -> Option<Point> {
        let threat = self.winning_points(self.mover.other()).next().filter(|&it| it != point)?;
        let (cell, mut is_touched) = (self.field.cell(threat), false);
        self.for_each_captured(point, self.captures(point), |board, it| {
            is_touched |= are_in_line(board.field.cell(it), cell);
        });
        (!is_touched).then_some(threat)
    }

    /// Appends all that may end a check on `threat`: the block and the captures.
    fn parries(&self, threat: Point, moves: &mut Vec<Point>) {
        moves.push(threat);
        moves.extend(self.pairs.takes(self.mover).points().filter(|&it| it != threat));
    }

    /// If the mover wins in three plies from `point`, appends the points on which one more enemy
    /// stone might change that, and says so. Some of the points may be taken.
    fn zone_of_win(&mut self, point: Point, zone: &mut Vec<Point>) -> bool {
        let (first, attacker) = (zone.len(), self.mover);
        let captures = self.play(point);
        let threat = self.winning_points(attacker).next();
        let threat = threat.filter(|_| self.winning_points(self.mover).next().is_none());
        let wins = threat.is_some_and(|threat| {
            // Each parry gives way to the point that wins in spite of it.
            self.parries(threat, zone);
            let all_fail = (first..zone.len())
                .all(|at| self.threat_after(zone[at]).map(|it| zone[at] = it).is_some());
            zone.extend([point, threat]);
            zone.extend(self.pairs.aims(self.mover).points());
            all_fail
        });
        self.take_back(point, captures);
        if wins {
            self.sacrifices(point, zone);
        } else {
            zone.truncate(first);
        }
        wins
    }

    /// Appends the points on which an enemy stone adds to what the mover captures from `point`.
    fn sacrifices(&mut self, point: Point, zone: &mut Vec<Point>) {
        let (mover, longest) = (self.mover, self.variant.longest_capture() as usize);
        for (line, window) in self.field.windows(point).into_iter().enumerate() {
            for (side, gap) in window.vacancies(longest) {
                let filled = window.toggled(side, gap, Content::Stone(mover.other()));
                if self.pairs.run(filled, side, mover) > 0 {
                    zone.push(self.field.star(point)[line][side][gap]);
                }
            }
        }
    }

    /// Whether the mover's capture from `point` empties a point that makes five.
    fn frees_five(&mut self, point: Point) -> bool {
        let mut frees = false;
        self.for_each_captured(point, self.captures(point), |board, it| {
            frees |= board.field.shapes(it, board.mover).contains(&Shape::Five);
        });
        frees
    }

    /// Appends the moves that are likely to win in three plies.
    fn winning_tries(&mut self, moves: &mut Vec<Point>) {
        if self.needs(self.mover) <= 2 * self.variant.longest_capture() as u32 {
            self.checks(true, moves);
        } else {
            moves.extend(self.field.points(self.mover, Threat::DoubleFour).iter());
        }
    }

    /// Appends the points common to the zones of the mover's wins in three plies, if there are any.
    fn common_zone(&mut self, moves: &mut Vec<Point>) -> bool {
        let first = moves.len();
        self.winning_tries(moves);
        let (tries, mut is_threat) = (first..moves.len(), false);
        for at in tries.clone() {
            let fresh = moves.len();
            if self.zone_of_win(moves[at], moves) && std::mem::replace(&mut is_threat, true) {
                intersect_from(moves, tries.end, fresh);
            }
        }
        moves.drain(tries);
        is_threat
    }
}

impl Tactics for Board {
    type Game = Pente;
    type Undo = Captures;

    fn new(game: &Pente) -> Self {
        Self::of(game)
    }

    fn field(&self) -> &Field {
        &self.field
    }

    fn field_mut(&mut self) -> &mut Field {
        &mut self.field
    }

    fn mover(&self) -> Player {
        self.mover
    }

    fn key(&self) -> u64 {
        self.field.key() ^ state_key(self.mover, self.captured, self.opening.is_pending(self.plies))
    }

    fn key_after(&mut self, point: Point) -> u64 {
        if self.pairs.takes(self.mover).at(point) == 0 {
            let in_opening = self.opening.is_pending(self.plies + 1);
            let state = state_key(self.mover.other(), self.captured, in_opening);
            return self.field.key() ^ stone_key(self.field.cell(point), self.mover) ^ state;
        }
        let captures = self.play(point);
        let key = self.key();
        self.take_back(point, captures);
        key
    }

    fn make(&mut self, point: Point) -> Captures {
        self.play(point)
    }

    fn undo(&mut self, point: Point, captures: Captures) {
        self.take_back(point, captures);
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(winner) => Some(GameResult::Win(winner).outcome_for(self.mover)),
            None => (self.field.room() == 0).then_some(Outcome::Draw),
        }
    }

    fn is_legal(&self, point: Point) -> bool {
        self.opening.allows(self.plies, self.field.cell(point))
    }

    fn plain_win(&self) -> Option<(Point, u32)> {
        if let Some(point) = self.winning_points(self.mover).next() {
            return Some((point, 1));
        }
        let mut double_fours = self.field.points(self.mover, Threat::DoubleFour).iter();
        let point = double_fours.find(|&point| self.is_plain(point))?;
        let is_safe = self.pairs.takes(self.mover.other()).is_empty() && !self.is_in_check();
        is_safe.then_some((point, 3))
    }

    fn is_in_check(&self) -> bool {
        self.winning_points(self.mover.other()).next().is_some()
    }

    fn answers(&mut self, moves: &mut Vec<Point>) {
        let (first, threat) = (moves.len(), self.winning_points(self.mover.other()).next());
        threat.into_iter().for_each(|threat| self.parries(threat, moves));
        retain_from(moves, first, |point| self.threat_after(point).is_none());
    }

    fn defences(&mut self, moves: &mut Vec<Point>) -> bool {
        let first = moves.len();
        self.mover = self.mover.other();
        let is_threatened = self.common_zone(moves);
        self.mover = self.mover.other();
        if !is_threatened {
            return false;
        }
        retain_from(moves, first, |point| self.field.content(point) == Content::Empty);
        self.checks(true, moves);
        dedup_from(moves, first);
        // Were all these to give away the last pair, a move left out would last longer.
        if !moves[first..].iter().any(|&point| self.is_plain(point)) {
            let Some(point) = self.field.vacancies().find(|&point| self.is_plain(point)) else {
                moves.truncate(first);
                return false;
            };
            moves.push(point);
        }
        true
    }

    fn checks(&mut self, all: bool, moves: &mut Vec<Point>) {
        let (first, mover) = (moves.len(), self.mover);
        let most = self.pairs.takes(mover).most();
        let is_near = self.needs(mover) <= most + self.variant.longest_capture() as u32;
        moves.extend(self.pairs.takes(mover).points());
        if is_near {
            moves.extend(self.pairs.aims(mover).points());
        } else if !all {
            retain_from(moves, first, |point| self.frees_five(point));
        }
        for threat in Threat::FOURS.into_iter().filter(|&it| all || is_near || it != Threat::Four) {
            moves.extend(self.field.points(mover, threat).iter());
        }
        dedup_from(moves, first);
        if !all && !is_near {
            drop_idle_fours(&self.field, mover, moves, first, |it| {
                self.pairs.takes(mover).at(it) == 0
            });
        }
    }

    fn network() -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::embedded(include_bytes!("../../../assets/network.bin")));
        NETWORK.clone()
    }

    /// The variant, and under it the stones that the mover and the opponent have yet to capture.
    fn context(&self) -> Context {
        let variant = self.variant as u8;
        let needs = |player| 15 * variant + self.needs(player).max(1) as u8;
        [variant, 1 + needs(self.mover), 31 + needs(self.mover.other())]
    }
}
