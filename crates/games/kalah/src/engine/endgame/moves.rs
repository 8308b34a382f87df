//! The moves of all rows with some number of stones, sorted by what they do to the other row.
//!
//! Where a move leaves the mover's row hardly depends on the other one. So it is worked out once,
//! as a pair of ranks, and then applied to every row that the waiter can have.

use plyforge_search::endgame::{BuildError, StopPoller};

use super::index::{Index, SmallRow};
use crate::rules::{Capture, Row, Rows, Rules, Sowing};

/// Listing a row's moves is about as much work as touching this many entries.
const ROW_WORK: usize = 256;

/// The rank of the mover's row before a move and after it.
pub type Edge = [u32; 2];

/// Moves that end the turn and do the same to the waiter's row. Edges are in the order of the rows
/// that they leave.
pub struct Kind {
    /// The stones dropped in the waiter's pits.
    pub feed: SmallRow,
    /// The stones left in the mover's row, short of a capture.
    pub kept: usize,
    /// The waiter's pit that faces a lone last stone.
    pub facing: Option<usize>,
    pub edges: Vec<Edge>,
    /// The same moves when they capture.
    pub captures: Vec<Edge>,
}

#[derive(Default)]
pub struct Moves {
    /// The stones in each row.
    pub stones: usize,
    /// The rows, by rank.
    pub rows: Vec<SmallRow>,
    pub kinds: Vec<Kind>,
    /// The extra moves that store one stone and leave the waiter's row alone.
    pub extras: Vec<Edge>,
    /// The rank and pit of each other move: extra moves after a lap, and avalanches that cross over.
    pub tangled: Vec<(u32, u8)>,
}

pub fn widen(row: &SmallRow) -> Row {
    row.map(u16::from)
}

impl Moves {
    pub fn new(
        rules: Rules,
        stones: usize,
        poller: &mut StopPoller<'_>,
    ) -> Result<Self, BuildError> {
        let index = Index::of(rules.pits);
        let mut moves = Self { stones, ..Self::default() };
        for (row, rank) in index.each_row(stones).zip(0..) {
            poller.spend(ROW_WORK)?;
            moves.rows.push(row);
            for pit in (0..rules.pits).filter(|&pit| row[usize::from(pit)] > 0) {
                moves.add(rules, index, &row, rank, pit);
            }
        }
        Ok(moves)
    }

    fn add(&mut self, rules: Rules, index: &Index, row: &SmallRow, rank: u32, pit: u8) {
        let mut rows = Rows { own: widen(row), other: Row::default() };
        let sown = Rules { capture: Capture::None, ..rules }.sow(&mut rows, pit.into());
        let crosses = rows.other != Row::default() || sown.stored > u16::from(sown.again);
        if crosses && (sown.again || rules.sowing == Sowing::Avalanche) {
            return self.tangled.push((rank, pit));
        }
        let after = index.rank(&rows.own);
        let edge = [rank, after.rank as u32];
        if sown.again {
            return self.extras.push(edge);
        }
        let last = usize::from((u16::from(pit) + u16::from(row[usize::from(pit)])) % rules.cycle());
        let facing = (usize::from(rules.pits) - 1)
            .checked_sub(last)
            .filter(|_| rules.capture != Capture::None && rows.own[last] == 1);
        let kind = self.kind(rows.other.map(|stones| stones as u8), after.stones, facing);
        kind.edges.push(edge);
        if facing.is_some() {
            rows.own[last] = 0;
            kind.captures.push([rank, index.rank(&rows.own).rank as u32]);
        }
    }

    fn kind(&mut self, feed: SmallRow, kept: usize, facing: Option<usize>) -> &mut Kind {
        let is_it = |kind: &Kind| (kind.kept, kind.facing, kind.feed) == (kept, facing, feed);
        let at = self.kinds.iter().position(is_it).unwrap_or_else(|| {
            self.kinds.push(Kind { feed, kept, facing, edges: Vec::new(), captures: Vec::new() });
            self.kinds.len() - 1
        });
        &mut self.kinds[at]
    }

    /// The kinds of move that store nothing unless they capture, and so may stay in their layer.
    pub fn quiet_kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.iter().filter(|kind| kind.kept == self.stones)
    }
}
