//! Gomoku's threats, as the search sees them.

use std::sync::{Arc, LazyLock};

use plyforge_game::view::Cell;
use plyforge_game::{Game, GameResult, Outcome, Player};
use plyforge_lines::engine::eval::network::{ExtraInputs, Network};
use plyforge_lines::engine::point::PointId;
use plyforge_lines::engine::shape::Shape;
use plyforge_lines::engine::tactics::{
    Tactics, intersect_from, prune_dead_end_fours, retain_from, winner,
};
use plyforge_lines::engine::threat::Threat;
use plyforge_lines::engine::threat_grid::ThreatGrid;
use plyforge_lines::rules::grid::{Content, stone_key, turn_key};

use crate::rules::{Gomoku, GomokuRule, MAX_COORDINATE, foul};

/// A position with its shapes.
pub struct GomokuBoard {
    grid: ThreatGrid,
    rule: GomokuRule,
    mover: Player,
    /// Who has a winning line.
    winner: Option<Player>,
}

impl GomokuBoard {
    fn first(&self, player: Player, threat: Threat) -> Option<PointId> {
        self.grid.points(player, threat).iter().next()
    }

    /// Appends the legal moves that undo all of the opponent's threats of one kind.
    fn common_blocks(&mut self, threat: Threat, moves: &mut Vec<PointId>) {
        let (first, enemy) = (moves.len(), self.mover.other());
        moves.extend(self.grid.points(enemy, threat).iter());
        let threats = first..moves.len();
        self.grid.blocking_points(moves[first], enemy, moves);
        for index in threats.clone().skip(1) {
            let fresh = moves.len();
            if fresh == threats.end {
                break;
            }
            self.grid.blocking_points(moves[index], enemy, moves);
            intersect_from(moves, threats.end, fresh);
        }
        moves.drain(threats);
        retain_from(moves, first, |point| self.is_legal(point));
    }

    fn makes_four(&self, point: PointId) -> bool {
        self.grid.shapes(point, self.mover).into_iter().any(|shape| shape >= Shape::Four)
    }

    /// Whether the mover has only fouls left, or no point at all.
    fn has_only_fouls(&self) -> bool {
        let possible_fouls = self.grid.points(self.mover, Threat::PossibleFoul);
        self.grid.empty_count() == possible_fouls.len() as u64
            && !possible_fouls.iter().any(|it| self.is_legal(it))
    }

    /// A move of White's that leaves Black only fouls.
    #[cold]
    fn stalemating_move(&self) -> Option<PointId> {
        let grid = &self.grid;
        grid.empty_points().find(|&point| {
            let (played, white) = (grid.cell(point), Content::Stone(Player::Second));
            let after = |cell| if cell == played { white } else { grid.at(cell) };
            let mut rest = grid.empty_points().filter(|&it| it != point);
            grid.empty_count() > 1 && rest.all(|it| foul(&after, grid.cell(it)).is_some())
        })
    }
}

impl Tactics for GomokuBoard {
    type Game = Gomoku;
    type Undo = ();
    const WEIGHTS_KIND: [u8; 8] = *b"PLYGOMOK";

    fn new(game: &Gomoku) -> Self {
        let corners = match game.stones.size() {
            Some((width, height)) => [Cell { x: 0, y: 0 }, Cell { x: width - 1, y: height - 1 }],
            None => [-MAX_COORDINATE, MAX_COORDINATE].map(|it| Cell { x: it, y: it }),
        };
        let rules = Player::BOTH.map(|player| game.rule.line_rule(player));
        let grid = ThreatGrid::new(corners, rules, &game.stones.list());
        Self { grid, rule: game.rule, mover: game.mover(), winner: winner(game) }
    }

    fn grid(&self) -> &ThreatGrid {
        &self.grid
    }

    fn grid_mut(&mut self) -> &mut ThreatGrid {
        &mut self.grid
    }

    fn mover(&self) -> Player {
        self.mover
    }

    fn key(&self) -> u64 {
        self.grid.key() ^ turn_key(self.mover)
    }

    fn key_after(&mut self, point: PointId) -> u64 {
        let stone = stone_key(self.grid.cell(point), self.mover);
        self.grid.key() ^ stone ^ turn_key(self.mover.other())
    }

    fn make(&mut self, point: PointId) {
        if self.grid.threat(point, self.mover) == Threat::Five {
            self.winner = Some(self.mover);
        }
        self.grid.place(point, self.mover);
        self.mover = self.mover.other();
    }

    fn undo(&mut self, _: PointId, (): ()) {
        (_, self.mover) = self.grid.undo();
        self.winner = None;
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(winner) => Some(GameResult::Win(winner).outcome_for(self.mover)),
            None if self.grid.empty_count() == 0 => Some(Outcome::Draw),
            None => self.has_only_fouls().then_some(Outcome::Loss),
        }
    }

    fn is_legal(&self, point: PointId) -> bool {
        self.rule != GomokuRule::Renju
            || self.grid.threat(point, self.mover) != Threat::PossibleFoul
            || foul(&|cell| self.grid.at(cell), self.grid.cell(point)).is_none()
    }

    fn static_win(&self) -> Option<(PointId, u32)> {
        if let Some(point) = self.first(self.mover, Threat::Five) {
            return Some((point, 1));
        }
        if self.rule == GomokuRule::Renju
            && self.mover == Player::Second
            && self.grid.empty_count()
                <= self.grid.points(Player::First, Threat::PossibleFoul).len() as u64 + 1
            && let Some(point) = self.stalemating_move()
        {
            return Some((point, 1));
        }
        self.first(self.mover, Threat::DoubleFour).filter(|_| !self.is_in_check()).zip(Some(3))
    }

    fn is_in_check(&self) -> bool {
        !self.grid.points(self.mover.other(), Threat::Five).is_empty()
    }

    fn evasions(&mut self, moves: &mut Vec<PointId>) {
        if matches!(self.rule, GomokuRule::Caro | GomokuRule::CaroExact) {
            // A stone on the far end may spoil the five too.
            return self.common_blocks(Threat::Five, moves);
        }
        let fives = self.grid.points(self.mover.other(), Threat::Five);
        moves.extend(fives.iter().next().filter(|&it| fives.len() == 1 && self.is_legal(it)));
    }

    /// A possible foul is no threat: a white stone far away can turn it into a foul.
    fn defences(&mut self, moves: &mut Vec<PointId>) -> bool {
        if self.grid.points(self.mover.other(), Threat::DoubleFour).is_empty() {
            return false;
        }
        let first = moves.len();
        self.common_blocks(Threat::DoubleFour, moves);
        retain_from(moves, first, |point| !self.makes_four(point));
        self.checks(true, moves);
        true
    }

    fn checks(&mut self, all: bool, moves: &mut Vec<PointId>) {
        // Under Renju a lone four wins if its block is a foul.
        let all = all || !self.grid.points(self.mover.other(), Threat::PossibleFoul).is_empty();
        let first = moves.len();
        for threat in Threat::FOURS.into_iter().filter(|&it| all || it != Threat::Four) {
            moves.extend(self.grid.points(self.mover, threat).iter());
        }
        let possible_fouls = self.grid.points(self.mover, Threat::PossibleFoul).iter();
        moves
            .extend(possible_fouls.filter(|&point| self.makes_four(point) && self.is_legal(point)));
        if !all {
            prune_dead_end_fours(&self.grid, self.mover, moves, first, |_| true);
        }
    }

    fn embedded_network() -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Network::embedded(GomokuBoard::WEIGHTS_KIND, plyforge_game::asset!("network.bin"))
        });
        NETWORK.clone()
    }

    /// The rule, whose fouls matter, and how near the board is to full.
    fn extra_inputs(&self) -> ExtraInputs {
        let fouls = if self.rule == GomokuRule::Renju { self.mover.number() } else { 0 };
        [self.rule as u8, 5 + fouls, 8 + (self.grid.empty_count() / 24).min(7) as u8]
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::GomokuRule::*;
    use super::*;

    #[test]
    fn keys_outcomes_and_fouls_follow_the_rules_through_moves_and_undos() {
        let (mut rng, mut fouls, mut endings) = (Rng::with_seed(1), 0, 0);
        for rule in [Freestyle, Standard, Renju, Caro, CaroExact] {
            for size in [Some((7, 7)), None] {
                let mut game = Gomoku::new(rule, size);
                let (mut board, mut played) = (GomokuBoard::new(&game), Vec::new());
                for _ in 0..1_500 {
                    let cell = Cell { x: rng.i32(0..7), y: rng.i32(0..7) };
                    let point = board.grid.point(cell);
                    let is_open = game.result().is_none() && game.stones.at(cell) == Content::Empty;
                    if is_open {
                        assert_eq!(board.is_legal(point), game.is_legal(cell), "{game:?}");
                        fouls += u32::from(!game.is_legal(cell));
                    }
                    if is_open && game.is_legal(cell) {
                        game.make(cell);
                        assert_eq!(board.key_after(point), game.key());
                        board.make(point);
                        played.push((cell, point));
                    } else if let Some((cell, point)) = played.pop_if(|_| rng.u8(..3) == 0) {
                        game.undo(cell, ());
                        board.undo(point, ());
                    }
                    let outcome = game.result().map(|it| it.outcome_for(game.mover()));
                    assert_eq!((board.key(), board.outcome()), (game.key(), outcome), "{game:?}");
                    endings += u32::from(outcome.is_some());
                }
            }
        }
        assert!(fouls >= 10 && endings >= 10, "{fouls} fouls, {endings} endings");
    }
}
