//! A position as the solver sees it.

use plyforge_game::Game;
use plyforge_search::Bounds;

use super::bitboard::{Bits, Geometry};
use super::recent::Digest;
use crate::rules::Connect4;

/// A position, seen from its mover.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub own: B,
    pub filled: B,
    /// The empty cells that would win for the mover.
    pub own_threats: B,
    pub enemy_threats: B,
    /// The cells of the lines that the mover can still complete.
    pub own_span: B,
    pub enemy_span: B,
    /// The moves that do not lose at once.
    pub safe: B,
    pub stones: usize,
    /// The cell of the last move, if it is known.
    pub last: B,
}

impl<B: Bits> Node<B> {
    #[inline(always)]
    pub fn of(position: &Connect4, geometry: &impl Geometry<Bits = B>) -> Self {
        let (mut own, mut enemy) = (B::NONE, B::NONE);
        for column in 0..position.shape.width {
            let stones = |player| B::truncate(position.column_of(player, column).into());
            own = own | stones(position.mover()) << (column * geometry.stride());
            enemy = enemy | stones(position.mover().other()) << (column * geometry.stride());
        }
        Self::of_stones(own, own | enemy, geometry)
    }

    #[inline(always)]
    pub fn of_stones(own: B, filled: B, geometry: &impl Geometry<Bits = B>) -> Self {
        let enemy = own ^ filled;
        let enemy_threats = geometry.threats(enemy, filled);
        Self {
            own,
            filled,
            own_threats: geometry.threats(own, filled),
            enemy_threats,
            own_span: geometry.span(enemy),
            enemy_span: geometry.span(own),
            safe: geometry.safe_moves(filled, enemy_threats),
            stones: filled.count() as usize,
            last: B::NONE,
        }
    }

    /// The position after a stone in `cell`, which gives the mover `threats` and leaves the enemy
    /// `enemy_span`. A stone changes neither its owner's span nor the other side's other threats.
    #[inline(always)]
    pub fn child(&self, cell: B, threats: B, enemy_span: B, replies: B) -> Self {
        Self {
            own: self.own ^ self.filled,
            filled: self.filled | cell,
            own_threats: self.enemy_threats & !cell,
            enemy_threats: threats,
            own_span: enemy_span,
            enemy_span: self.own_span,
            safe: replies,
            stones: self.stones + 1,
            last: cell,
        }
    }

    /// The position after a stone in `cell`.
    #[inline(always)]
    pub fn after(&self, cell: B, geometry: &impl Geometry<Bits = B>) -> Self {
        let (own, filled) = (self.own | cell, self.filled | cell);
        let threats = geometry.threats(own, filled);
        self.child(cell, threats, geometry.span(own), geometry.safe_moves(filled, threats))
    }

    /// The value of a win `plies` from here.
    #[inline(always)]
    pub fn win_in(&self, plies: usize, geometry: &impl Geometry) -> i32 {
        geometry.shape().value_of_stone(self.stones + plies)
    }

    /// The plies within which a win must come to decide a test against `beta`, give or take one.
    #[inline(always)]
    pub fn plies_left(&self, beta: i32, geometry: &impl Geometry) -> i32 {
        (geometry.shape().cells() - self.stones) as i32 + 2 - 2 * beta.max(1 - beta)
    }

    /// What is plain of a position whose mover has no win in one.
    #[inline(always)]
    pub fn plain_bounds(&self, geometry: &impl Geometry) -> Bounds {
        if !self.safe.any() {
            return Bounds::exactly(-self.win_in(2, geometry));
        }
        let lower = if self.enemy_span.any() { -self.win_in(4, geometry) } else { 0 };
        let upper = if self.own_span.any() { self.win_in(3, geometry) } else { 0 };
        Bounds { lower, upper }
    }

    /// Whether one game could pass through both this position and its mirror image's stones.
    pub fn can_meet_mirror(&self, geometry: &impl Geometry<Bits = B>) -> bool {
        !(geometry.mirror(self.own) & (self.own ^ self.filled)).any()
    }

    /// The position's name in the tables. A stone outside its owner's span can only block, so its
    /// colour is left out, and positions that differ only in such dead stones share an entry.
    #[inline(always)]
    pub fn digest(&self, merges_mirrors: bool, geometry: &impl Geometry<Bits = B>) -> Digest {
        let own = self.own & self.own_span | (self.filled + geometry.bottom());
        let mut sets = (own, (self.own ^ self.filled) & self.enemy_span);
        if merges_mirrors {
            sets = sets.min((geometry.mirror(sets.0), geometry.mirror(sets.1)));
        }
        let (first, second) = sets.0.fold(sets.1);
        Digest::of(first, second)
    }
}
