//! Gomoku's threats, as the search sees them.

use std::sync::{Arc, LazyLock};

use plyforge_game::view::Cell;
use plyforge_game::{Game, GameResult, Outcome, Player};
use plyforge_lines::engine::eval::network::{Context, Network};
use plyforge_lines::engine::field::Field;
use plyforge_lines::engine::point::Point;
use plyforge_lines::engine::shape::Shape;
use plyforge_lines::engine::tactics::{
    Tactics, drop_idle_fours, intersect_from, retain_from, winner,
};
use plyforge_lines::engine::threat::Threat;
use plyforge_lines::rules::grid::{Content, stone_key, turn_key};

use crate::rules::{Gomoku, MAX_COORDINATE, Rule, foul};

/// A position with its shapes.
pub struct Board {
    field: Field,
    rule: Rule,
    mover: Player,
    /// Who has a winning line.
    winner: Option<Player>,
}

impl Board {
    fn first(&self, player: Player, threat: Threat) -> Option<Point> {
        self.field.points(player, threat).iter().next()
    }

    /// Appends the legal moves that undo all of the opponent's threats of one kind.
    fn common_spoilers(&mut self, threat: Threat, moves: &mut Vec<Point>) {
        let (first, enemy) = (moves.len(), self.mover.other());
        moves.extend(self.field.points(enemy, threat).iter());
        let threats = first..moves.len();
        self.field.spoilers(moves[first], enemy, moves);
        for index in threats.clone().skip(1) {
            let fresh = moves.len();
            if fresh == threats.end {
                break;
            }
            self.field.spoilers(moves[index], enemy, moves);
            intersect_from(moves, threats.end, fresh);
        }
        moves.drain(threats);
        retain_from(moves, first, |point| self.is_legal(point));
    }

    fn makes_four(&self, point: Point) -> bool {
        self.field.shapes(point, self.mover).into_iter().any(|shape| shape >= Shape::Four)
    }

    /// Whether the mover has only fouls left, or no point at all.
    fn is_stuck(&self) -> bool {
        let suspects = self.field.points(self.mover, Threat::Suspect);
        self.field.room() == suspects.len() as u64 && !suspects.iter().any(|it| self.is_legal(it))
    }

    /// A move of White's that leaves Black only fouls.
    #[cold]
    fn stalemating_move(&self) -> Option<Point> {
        let field = &self.field;
        field.vacancies().find(|&point| {
            let (played, white) = (field.cell(point), Content::Stone(Player::Second));
            let after = |cell| if cell == played { white } else { field.at(cell) };
            let mut rest = field.vacancies().filter(|&it| it != point);
            field.room() > 1 && rest.all(|it| foul(&after, field.cell(it)).is_some())
        })
    }
}

impl Tactics for Board {
    type Game = Gomoku;
    type Undo = ();

    fn new(game: &Gomoku) -> Self {
        let corners = match game.stones.size() {
            Some((width, height)) => [Cell { x: 0, y: 0 }, Cell { x: width - 1, y: height - 1 }],
            None => [-MAX_COORDINATE, MAX_COORDINATE].map(|it| Cell { x: it, y: it }),
        };
        let rules = Player::BOTH.map(|player| game.rule.line_rule(player));
        let field = Field::new(corners, rules, &game.stones.list());
        Self { field, rule: game.rule, mover: game.mover(), winner: winner(game) }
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
        self.field.key() ^ turn_key(self.mover)
    }

    fn key_after(&mut self, point: Point) -> u64 {
        let stone = stone_key(self.field.cell(point), self.mover);
        self.field.key() ^ stone ^ turn_key(self.mover.other())
    }

    fn make(&mut self, point: Point) {
        if self.field.threat(point, self.mover) == Threat::Five {
            self.winner = Some(self.mover);
        }
        self.field.place(point, self.mover);
        self.mover = self.mover.other();
    }

    fn undo(&mut self, point: Point, (): ()) {
        self.mover = self.mover.other();
        self.field.lift(point, self.mover);
        self.winner = None;
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(winner) => Some(GameResult::Win(winner).outcome_for(self.mover)),
            None if self.field.room() == 0 => Some(Outcome::Draw),
            None => self.is_stuck().then_some(Outcome::Loss),
        }
    }

    fn is_legal(&self, point: Point) -> bool {
        self.rule != Rule::Renju
            || self.field.threat(point, self.mover) != Threat::Suspect
            || foul(&|cell| self.field.at(cell), self.field.cell(point)).is_none()
    }

    fn plain_win(&self) -> Option<(Point, u32)> {
        if let Some(point) = self.first(self.mover, Threat::Five) {
            return Some((point, 1));
        }
        if self.rule == Rule::Renju
            && self.mover == Player::Second
            && self.field.room()
                <= self.field.points(Player::First, Threat::Suspect).len() as u64 + 1
            && let Some(point) = self.stalemating_move()
        {
            return Some((point, 1));
        }
        self.first(self.mover, Threat::DoubleFour).filter(|_| !self.is_in_check()).zip(Some(3))
    }

    fn is_in_check(&self) -> bool {
        !self.field.points(self.mover.other(), Threat::Five).is_empty()
    }

    fn answers(&mut self, moves: &mut Vec<Point>) {
        if matches!(self.rule, Rule::Caro | Rule::CaroExact) {
            // A stone on the far end may spoil the five too.
            return self.common_spoilers(Threat::Five, moves);
        }
        let fives = self.field.points(self.mover.other(), Threat::Five);
        moves.extend(fives.iter().next().filter(|&it| fives.len() == 1 && self.is_legal(it)));
    }

    /// A suspect point is no threat: a white stone far away can turn it into a foul.
    fn defences(&mut self, moves: &mut Vec<Point>) -> bool {
        if self.field.points(self.mover.other(), Threat::DoubleFour).is_empty() {
            return false;
        }
        let first = moves.len();
        self.common_spoilers(Threat::DoubleFour, moves);
        retain_from(moves, first, |point| !self.makes_four(point));
        self.checks(true, moves);
        true
    }

    fn checks(&mut self, all: bool, moves: &mut Vec<Point>) {
        // Under Renju a lone four wins if its block is a foul.
        let all = all || !self.field.points(self.mover.other(), Threat::Suspect).is_empty();
        let first = moves.len();
        for threat in Threat::FOURS.into_iter().filter(|&it| all || it != Threat::Four) {
            moves.extend(self.field.points(self.mover, threat).iter());
        }
        let suspects = self.field.points(self.mover, Threat::Suspect).iter();
        moves.extend(suspects.filter(|&point| self.makes_four(point) && self.is_legal(point)));
        if !all {
            drop_idle_fours(&self.field, self.mover, moves, first, |_| true);
        }
    }

    fn network() -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::embedded(include_bytes!("../../assets/network.bin")));
        NETWORK.clone()
    }

    /// The rule, who minds fouls, and how near the board is to full.
    fn context(&self) -> Context {
        let fouls = if self.rule == Rule::Renju { self.mover.number() } else { 0 };
        [self.rule as u8, 5 + fouls, 8 + (self.field.room() / 24).min(7) as u8]
    }
}
