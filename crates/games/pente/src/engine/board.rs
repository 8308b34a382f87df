//! A position with its shapes and pairs.

use plyforge_game::view::Cell;
use plyforge_game::{Game, Player};
use plyforge_lines::engine::point::PointId;
use plyforge_lines::engine::tactics::winner;
use plyforge_lines::engine::threat::Threat;
use plyforge_lines::engine::threat_grid::ThreatGrid;
use plyforge_lines::rules::LineRule;

use super::pairs::CapturePairs;
use crate::rules::{Captures, OpeningRule, Pente, PenteVariant, SIZE};

/// A position as the search keeps it.
pub struct PenteBoard {
    pub(super) grid: ThreatGrid,
    pub(super) pairs: CapturePairs,
    pub(super) variant: PenteVariant,
    pub(super) opening: OpeningRule,
    pub(super) captured: [u32; 2],
    pub(super) plies: u32,
    pub(super) mover: Player,
    pub(super) winner: Option<Player>,
}

impl PenteBoard {
    pub(super) fn of(game: &Pente) -> Self {
        let corners = [0, SIZE - 1].map(|it| Cell { x: it, y: it });
        let grid = ThreatGrid::new(corners, [LineRule::FiveOrMore; 2], &game.stones());
        Self {
            pairs: CapturePairs::new(game.variant, &grid),
            grid,
            variant: game.variant,
            opening: game.opening,
            captured: game.captured,
            plies: game.plies,
            mover: game.mover(),
            winner: winner(game),
        }
    }

    pub(super) fn play(&mut self, point: PointId) -> Captures {
        let (player, mut captures) = (self.mover, Captures::default());
        let capturable = self.pairs.capturable(player).at(point);
        if self.wins_on(point, player) {
            self.winner = Some(player);
        }
        self.place(point, player);
        if capturable > 0 {
            captures = self.captures(point);
            self.for_each_captured(point, captures, |board, it| board.remove(it, player.other()));
            self.captured[player.index()] += capturable;
        }
        self.mover = player.other();
        self.plies += 1;
        captures
    }

    pub(super) fn take_back(&mut self, point: PointId, captures: Captures) {
        let player = self.mover.other();
        self.remove(point, player);
        if captures != Captures::default() {
            self.for_each_captured(point, captures, |board, it| board.place(it, player.other()));
            self.captured[player.index()] -= u32::from(captures.iter().sum::<u8>());
        }
        self.mover = player;
        self.plies -= 1;
        self.winner = None;
    }

    /// What the mover's stone on `point` captures.
    pub(super) fn captures(&self, point: PointId) -> Captures {
        let windows = self.grid.windows(point);
        std::array::from_fn(|ray| self.pairs.run(windows[ray / 2], ray % 2, self.mover))
    }

    pub(super) fn for_each_captured(
        &mut self,
        from: PointId,
        runs: Captures,
        mut act: impl FnMut(&mut Self, PointId),
    ) {
        let neighbours = *self.grid.neighbours(from);
        for (ray, run) in neighbours.as_flattened().iter().zip(runs) {
            ray[..run.into()].iter().for_each(|&point| act(self, point));
        }
    }

    fn place(&mut self, point: PointId, player: Player) {
        self.grid.place(point, player);
        self.pairs.update(&mut self.grid, point);
    }

    fn remove(&mut self, point: PointId, player: Player) {
        self.grid.remove(point, player);
        self.pairs.update(&mut self.grid, point);
    }

    /// The stones that `player` must still capture to win.
    #[inline]
    pub(super) fn captures_needed(&self, player: Player) -> u32 {
        self.variant.target().saturating_sub(self.captured[player.index()])
    }

    #[inline]
    fn wins_on(&self, point: PointId, player: Player) -> bool {
        self.grid.threat(point, player) == Threat::Five
            || self.pairs.capturable(player).at(point) >= self.captures_needed(player)
    }

    /// The points on which `player` would win. One that wins both ways comes twice.
    #[inline]
    pub(super) fn winning_points(&self, player: Player) -> impl Iterator<Item = PointId> {
        let (capturable, captures_needed) =
            (self.pairs.capturable(player), self.captures_needed(player));
        let captures =
            capturable.points().filter(move |&point| capturable.at(point) >= captures_needed);
        self.grid.points(player, Threat::Five).iter().chain(captures)
    }

    /// Whether `player`'s stone on `point` could be captured, if it captures nothing itself.
    #[inline]
    pub(super) fn is_exposed(&self, point: PointId, player: Player) -> bool {
        self.pairs.is_exposed(self.grid.windows(point), player)
    }

    /// Whether the mover's stone on `point` neither captures nor can be captured. Such a stone
    /// gives the opponent no new threat.
    #[inline]
    pub(super) fn is_quiet(&self, point: PointId) -> bool {
        self.pairs.capturable(self.mover).at(point) == 0 && !self.is_exposed(point, self.mover)
    }
}
