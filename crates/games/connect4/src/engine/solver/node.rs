//! A position as the solver sees it.

use plyforge_game::Game;
use plyforge_search::Bounds;

use super::bitboard::{Bitboard, Geometry};
use super::local_tt::PositionHash;
use crate::rules::Connect4;

/// A position, seen from its mover.
#[derive(Clone, Copy)]
pub struct SolverNode<B> {
    pub own: B,
    pub filled: B,
    /// The empty cells that would win for the mover.
    pub own_threats: B,
    pub enemy_threats: B,
    /// The cells of the lines that the mover can still complete.
    pub own_live: B,
    pub enemy_live: B,
    /// The moves that do not lose at once.
    pub safe: B,
    pub stones: usize,
    /// The cell of the last move, if it is known.
    pub last: B,
}

impl<B: Bitboard> SolverNode<B> {
    #[inline(always)]
    pub fn of(position: &Connect4, geometry: &impl Geometry<Bitboard = B>) -> Self {
        let (mut own, mut enemy) = (B::NONE, B::NONE);
        for column in 0..position.dims.width {
            let stones = |player| B::truncate(position.column_of(player, column).into());
            own = own | stones(position.mover()) << (column * geometry.stride());
            enemy = enemy | stones(position.mover().other()) << (column * geometry.stride());
        }
        Self::of_stones(own, own | enemy, geometry)
    }

    #[inline(always)]
    pub fn of_stones(own: B, filled: B, geometry: &impl Geometry<Bitboard = B>) -> Self {
        let enemy = own ^ filled;
        let enemy_threats = geometry.threats(enemy, filled);
        Self {
            own,
            filled,
            own_threats: geometry.threats(own, filled),
            enemy_threats,
            own_live: geometry.live_cells(enemy),
            enemy_live: geometry.live_cells(own),
            safe: geometry.safe_moves(filled, enemy_threats),
            stones: filled.count() as usize,
            last: B::NONE,
        }
    }

    /// The position after a stone in `cell`, which gives the mover `threats` and leaves the enemy
    /// `enemy_live`. A stone changes neither its owner's live cells nor the other side's other
    /// threats.
    #[inline(always)]
    pub fn child(&self, cell: B, threats: B, enemy_live: B, replies: B) -> Self {
        Self {
            own: self.own ^ self.filled,
            filled: self.filled | cell,
            own_threats: self.enemy_threats & !cell,
            enemy_threats: threats,
            own_live: enemy_live,
            enemy_live: self.own_live,
            safe: replies,
            stones: self.stones + 1,
            last: cell,
        }
    }

    /// The position after a stone in `cell`.
    #[inline(always)]
    pub fn after(&self, cell: B, geometry: &impl Geometry<Bitboard = B>) -> Self {
        let (own, filled) = (self.own | cell, self.filled | cell);
        let threats = geometry.threats(own, filled);
        self.child(cell, threats, geometry.live_cells(own), geometry.safe_moves(filled, threats))
    }

    /// The value of a win `plies` from here.
    #[inline(always)]
    pub fn win_in(&self, plies: usize, geometry: &impl Geometry) -> i32 {
        geometry.dims().value_of_stone(self.stones + plies)
    }

    /// The plies within which a win must come to decide a test against `beta`, give or take one.
    #[inline(always)]
    pub fn plies_left(&self, beta: i32, geometry: &impl Geometry) -> i32 {
        (geometry.dims().cells() - self.stones) as i32 + 2 - 2 * beta.max(1 - beta)
    }

    /// The bounds that need no search, for a mover who has no win in one.
    #[inline(always)]
    pub fn static_bounds(&self, geometry: &impl Geometry) -> Bounds {
        if !self.safe.any() {
            return Bounds::exactly(-self.win_in(2, geometry));
        }
        let lower = if self.enemy_live.any() { -self.win_in(4, geometry) } else { 0 };
        let upper = if self.own_live.any() { self.win_in(3, geometry) } else { 0 };
        Bounds { lower, upper }
    }

    /// Whether one game could pass through both this position and its mirror image's stones.
    pub fn can_meet_mirror(&self, geometry: &impl Geometry<Bitboard = B>) -> bool {
        !(geometry.mirror(self.own) & (self.own ^ self.filled)).any()
    }

    /// The position's hash. A stone outside its owner's live cells can only block, so its colour is
    /// left out, and positions that differ only in such dead stones share an entry.
    #[inline(always)]
    pub fn hash(
        &self,
        merges_mirrors: bool,
        geometry: &impl Geometry<Bitboard = B>,
    ) -> PositionHash {
        let own = self.own & self.own_live | (self.filled + geometry.bottom());
        let mut sets = (own, (self.own ^ self.filled) & self.enemy_live);
        if merges_mirrors {
            sets = sets.min((geometry.mirror(sets.0), geometry.mirror(sets.1)));
        }
        let (first, second) = sets.0.fold(sets.1);
        PositionHash::of(first, second)
    }
}
