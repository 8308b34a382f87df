//! A position with its shapes and pairs.

use plyforge_game::view::Cell;
use plyforge_game::{Game, Player};
use plyforge_lines::engine::field::Field;
use plyforge_lines::engine::point::Point;
use plyforge_lines::engine::tactics::winner;
use plyforge_lines::engine::threat::Threat;
use plyforge_lines::rules::LineRule;

use super::pairs::Pairs;
use crate::rules::{Captures, Opening, Pente, SIZE, Variant};

/// A position as the search keeps it.
pub struct Board {
    pub(super) field: Field,
    pub(super) pairs: Pairs,
    pub(super) variant: Variant,
    pub(super) opening: Opening,
    pub(super) captured: [u32; 2],
    pub(super) plies: u32,
    pub(super) mover: Player,
    pub(super) winner: Option<Player>,
}

impl Board {
    pub(super) fn of(game: &Pente) -> Self {
        let corners = [0, SIZE - 1].map(|it| Cell { x: it, y: it });
        let field = Field::new(corners, [LineRule::FiveOrMore; 2], &game.stones());
        Self {
            pairs: Pairs::new(game.variant, &field),
            field,
            variant: game.variant,
            opening: game.opening,
            captured: game.captured,
            plies: game.plies,
            mover: game.mover(),
            winner: winner(game),
        }
    }

    pub(super) fn play(&mut self, point: Point) -> Captures {
        let (player, mut captures) = (self.mover, Captures::default());
        let takes = self.pairs.takes(player).at(point);
        if self.wins_on(point, player) {
            self.winner = Some(player);
        }
        self.place(point, player);
        if takes > 0 {
            captures = self.captures(point);
            self.for_each_captured(point, captures, |board, it| board.lift(it, player.other()));
            self.captured[player.index()] += takes;
        }
        self.mover = player.other();
        self.plies += 1;
        captures
    }

    pub(super) fn take_back(&mut self, point: Point, captures: Captures) {
        let player = self.mover.other();
        self.lift(point, player);
        if captures != Captures::default() {
            self.for_each_captured(point, captures, |board, it| board.place(it, player.other()));
            self.captured[player.index()] -= u32::from(captures.iter().sum::<u8>());
        }
        self.mover = player;
        self.plies -= 1;
        self.winner = None;
    }

    /// What the mover's stone on `point` captures.
    pub(super) fn captures(&self, point: Point) -> Captures {
        let windows = self.field.windows(point);
        std::array::from_fn(|ray| self.pairs.run(windows[ray / 2], ray % 2, self.mover))
    }

    pub(super) fn for_each_captured(
        &mut self,
        from: Point,
        runs: Captures,
        mut act: impl FnMut(&mut Self, Point),
    ) {
        let star = *self.field.star(from);
        for (ray, run) in star.as_flattened().iter().zip(runs) {
            ray[..run.into()].iter().for_each(|&point| act(self, point));
        }
    }

    fn place(&mut self, point: Point, player: Player) {
        self.field.place(point, player);
        self.pairs.update(&mut self.field, point);
    }

    fn lift(&mut self, point: Point, player: Player) {
        self.field.lift(point, player);
        self.pairs.update(&mut self.field, point);
    }

    /// The stones that `player` must still capture to win.
    #[inline]
    pub(super) fn needs(&self, player: Player) -> u32 {
        self.variant.target().saturating_sub(self.captured[player.index()])
    }

    #[inline]
    fn wins_on(&self, point: Point, player: Player) -> bool {
        self.field.threat(point, player) == Threat::Five
            || self.pairs.takes(player).at(point) >= self.needs(player)
    }

    /// The points on which `player` would win. One that wins both ways comes twice.
    #[inline]
    pub(super) fn winning_points(&self, player: Player) -> impl Iterator<Item = Point> {
        let (takes, needs) = (self.pairs.takes(player), self.needs(player));
        let captures = takes.points().filter(move |&point| takes.at(point) >= needs);
        self.field.points(player, Threat::Five).iter().chain(captures)
    }

    /// Whether `player`'s stone on `point` could be captured, if it captures nothing itself.
    #[inline]
    pub(super) fn exposes(&self, point: Point, player: Player) -> bool {
        self.pairs.exposes(self.field.windows(point), player)
    }

    /// Whether the mover's stone on `point` neither captures nor can be captured. Such a stone
    /// gives the opponent no new threat.
    #[inline]
    pub(super) fn is_plain(&self, point: Point) -> bool {
        self.pairs.takes(self.mover).at(point) == 0 && !self.exposes(point, self.mover)
    }
}
