//! Filling a block and its mirror image, which has the same rows with the other player to move.
//!
//! A move that stores a stone leads to a lower layer. A *quiet* one leads to the mirror image, with
//! the mover's row at a lower rank. So one pass in the order of the ranks settles both blocks.
//! Every step only raises entries, from 0 to the share of the best move.

use std::array::from_fn;

use plyforge_search::endgame::{BuildError, StopPoller, scratch};

use super::index::{Index, Ranked, SmallRow};
use super::moves::{Edge, Kind, Moves, widen};
use super::transpose::transpose;
use crate::rules::{Rows, Rules};

/// Playing a move by the rules is about as much work as touching this many entries.
const SOWING_WORK: usize = 64;

/// Fills blocks of the layer that follows `lower`.
pub struct Filler<'a, 'p> {
    pub rules: Rules,
    pub index: &'a Index,
    pub lower: &'a [&'a [u8]],
    pub poller: &'a mut StopPoller<'p>,
}

impl Filler<'_, '_> {
    /// Fills the block in which `one` moves and, if that is another, the block in which `two` does.
    pub fn fill(&mut self, one: &Moves, two: &Moves, blocks: &mut [u8]) -> Result<(), BuildError> {
        let (block, mirror) = blocks.split_at_mut(one.rows.len() * two.rows.len());
        // This holds a block with a line for each of the waiter's rows.
        let mut turned = scratch(block.len())?;
        self.end_turns(one, two, &mut turned)?;
        transpose(&turned, one.rows.len(), block, self.poller)?;
        self.keep_turns(one, two, block)?;
        if mirror.is_empty() {
            transpose(block, two.rows.len(), &mut turned, self.poller)?;
            return self.play_quietly(one, two, block, &mut turned);
        }
        self.keep_turns(two, one, mirror)?;
        transpose(mirror, one.rows.len(), &mut turned, self.poller)?;
        self.end_turns(two, one, &mut turned)?;
        self.play_quietly(one, two, block, &mut turned)?;
        transpose(&turned, two.rows.len(), mirror, self.poller)
    }

    fn stones(&self) -> u8 {
        self.lower.len() as u8
    }

    /// The pit of `waiter`, as the move has fed it, that this kind of move captures.
    fn prey(&self, kind: &Kind, waiter: &SmallRow) -> Option<usize> {
        kind.facing.filter(|&pit| self.rules.capture.prize(waiter[pit].into()) > 0)
    }

    /// Tries the moves that store stones and end the turn, in a block with the waiter's lines.
    fn end_turns(
        &mut self,
        mover: &Moves,
        waiter: &Moves,
        turned: &mut [u8],
    ) -> Result<(), BuildError> {
        for (row, shares) in waiter.rows.iter().zip(turned.chunks_exact_mut(mover.rows.len())) {
            for kind in &mover.kinds {
                let mut fed: SmallRow = from_fn(|pit| row[pit] + kind.feed[pit]);
                let (edges, kept) = match self.prey(kind, &fed) {
                    Some(pit) => {
                        fed[pit] = 0;
                        (&kind.captures, kind.kept - 1)
                    }
                    None if kind.kept == mover.stones => continue,
                    None => (&kind.edges, kind.kept),
                };
                let next = self.index.rank(&fed);
                let replies = &self.lower[next.stones + kept][self.index.line(next, kept)];
                raise_along(edges, shares, self.stones(), replies);
                self.poller.spend(edges.len() + SOWING_WORK)?;
            }
        }
        Ok(())
    }

    /// Tries the extra moves, and the tangled ones, in a block with the mover's lines.
    fn keep_turns(
        &mut self,
        mover: &Moves,
        waiter: &Moves,
        block: &mut [u8],
    ) -> Result<(), BuildError> {
        let width = waiter.rows.len();
        for &[from, to] in &mover.extras {
            let after = Ranked { stones: mover.stones - 1, rank: to as usize };
            let next = &self.lower[self.lower.len() - 1][self.index.line(after, waiter.stones)];
            for (share, next) in block[from as usize * width..][..width].iter_mut().zip(next) {
                *share = (*share).max(next + 1);
            }
            self.poller.spend(width)?;
        }
        for &(from, pit) in &mover.tangled {
            let own = widen(&mover.rows[from as usize]);
            for (share, row) in block[from as usize * width..].iter_mut().zip(&waiter.rows) {
                *share = (*share).max(self.share_of(Rows { own, other: widen(row) }, pit));
                self.poller.spend(SOWING_WORK)?;
            }
        }
        Ok(())
    }

    /// The mover's share after a move that stores stones.
    fn share_of(&self, mut rows: Rows, pit: u8) -> u8 {
        let sown = self.rules.sow(&mut rows, pit.into());
        let (own, other) = (self.index.rank(&rows.own), self.index.rank(&rows.other));
        if sown.again {
            sown.stored as u8 + self.index.entry(self.lower, own, other)
        } else {
            self.stones() - self.index.entry(self.lower, other, own)
        }
    }

    /// Tries the quiet moves of both players. Both blocks have a line for each of `one`'s rows:
    /// `block` has `one` to move, and `turned` has `two`.
    fn play_quietly(
        &mut self,
        one: &Moves,
        two: &Moves,
        block: &mut [u8],
        turned: &mut [u8],
    ) -> Result<(), BuildError> {
        let (width, stones) = (two.rows.len(), self.stones());
        let quiet_mask = |kind, row| if self.prey(kind, row).is_none() { u8::MAX } else { 0 };
        let mut kinds: Vec<(&[Edge], Vec<u8>)> = one
            .quiet_kinds()
            .map(|kind| (&kind.edges[..], two.rows.iter().map(|it| quiet_mask(kind, it)).collect()))
            .collect();
        let replies: Vec<&Kind> = two.quiet_kinds().collect();
        for (rank, (row, shares)) in one.rows.iter().zip(block.chunks_exact_mut(width)).enumerate()
        {
            for (edges, is_quiet) in &mut kinds {
                while let Some((&[from, to], rest)) = edges.split_first()
                    && from as usize == rank
                {
                    *edges = rest;
                    let next = turned[to as usize * width..][..width].iter().zip(&*is_quiet);
                    for (share, (next, is_quiet)) in shares.iter_mut().zip(next) {
                        *share = (*share).max((stones - next) & is_quiet);
                    }
                }
            }
            for kind in &replies {
                if self.prey(kind, row).is_none() {
                    raise_along(&kind.edges, &mut turned[rank * width..][..width], stones, shares);
                    self.poller.spend(kind.edges.len())?;
                }
            }
            self.poller.spend(width)?;
        }
        Ok(())
    }
}

/// Raises each of `shares` to the part of `stones` that the reply to a move along an edge leaves.
#[inline(always)]
fn raise_along(edges: &[Edge], shares: &mut [u8], stones: u8, replies: &[u8]) {
    for &[from, to] in edges {
        let share = &mut shares[from as usize];
        *share = (*share).max(stones - replies[to as usize]);
    }
}
