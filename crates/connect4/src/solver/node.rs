//! A position as the solver sees it.

use plyforge_core::Game;
use plyforge_core::table::Key;

use super::bitboard::{Bits, Geometry};
use crate::Connect4;

/// Mirror images share a key while at most one cell in this many is filled. Later they seldom meet.
const MIRROR_FILL: usize = 3;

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
        let filled = own | enemy;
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
        }
    }

    /// The position after a stone in `cell`.
    #[inline(always)]
    pub fn after(&self, cell: B, geometry: &impl Geometry<Bits = B>) -> Self {
        let (own, filled) = (self.own | cell, self.filled | cell);
        let threats = geometry.threats(own, filled);
        self.child(cell, threats, geometry.span(own), geometry.safe_moves(filled, threats))
    }

    /// The key in the table. A stone outside its owner's span can only block, so its colour is
    /// left out, and positions that differ only in such dead stones share an entry.
    #[inline(always)]
    pub fn key(&self, geometry: &impl Geometry<Bits = B>) -> Key {
        let own = self.own & self.own_span | self.filled + geometry.bottom();
        let mut sets = (own, (self.own ^ self.filled) & self.enemy_span);
        if self.stones * MIRROR_FILL <= geometry.shape().cells() {
            sets = sets.min((geometry.mirror(sets.0), geometry.mirror(sets.1)));
        }
        let (first, second) = sets.0.fold(sets.1);
        Key::of_pair(first, second)
    }
}
