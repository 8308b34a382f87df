//! The moves of all rows with some number of stones, grouped by what they do to the other row.
//!
//! Where a move leaves the mover's row hardly depends on the other one. So it is worked out once,
//! as a pair of ranks, and then applied to every row that the opponent can have.

use plyforge_search::endgame::{BuildError, StopPoller};

use super::index::{EndgameIndex, SmallRow};
use crate::rules::{CaptureRule, KalahRules, PitRow, PitRows, SowingRule};

/// Listing a row's moves is about as much work as touching this many entries.
const ROW_WORK: usize = 256;

/// The rank of the mover's row before a move and after it.
pub type RankTransition = [u32; 2];

/// Moves that end the turn and do the same to the opponent's row. Transitions are in the order of the
/// rows that they leave.
pub struct MoveGroup {
    /// The stones dropped in the opponent's pits.
    pub given: SmallRow,
    /// The stones left in the mover's row, short of a capture.
    pub kept: usize,
    /// The opponent's pit that faces a lone last stone.
    pub facing: Option<usize>,
    pub transitions: Vec<RankTransition>,
    /// The same moves when they capture.
    pub captures: Vec<RankTransition>,
}

#[derive(Default)]
pub struct RowMoves {
    /// The stones in each row.
    pub stones: usize,
    /// The rows, by rank.
    pub rows: Vec<SmallRow>,
    pub groups: Vec<MoveGroup>,
    /// The extra moves that store one stone and leave the opponent's row alone.
    pub extras: Vec<RankTransition>,
    /// The rank and pit of each other move: extra moves after a lap, and avalanches that cross over.
    pub irregular: Vec<(u32, u8)>,
}

pub fn widen(row: &SmallRow) -> PitRow {
    row.map(u16::from)
}

impl RowMoves {
    pub fn new(
        rules: KalahRules,
        stones: usize,
        poller: &mut StopPoller<'_>,
    ) -> Result<Self, BuildError> {
        let index = EndgameIndex::of(rules.pits);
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

    fn add(&mut self, rules: KalahRules, index: &EndgameIndex, row: &SmallRow, rank: u32, pit: u8) {
        let mut rows = PitRows { own: widen(row), other: PitRow::default() };
        let sown = KalahRules { capture: CaptureRule::None, ..rules }.sow(&mut rows, pit.into());
        let crosses = rows.other != PitRow::default() || sown.stored > u16::from(sown.extra_move);
        if crosses && (sown.extra_move || rules.sowing == SowingRule::Avalanche) {
            return self.irregular.push((rank, pit));
        }
        let after = index.rank(&rows.own);
        let transition = [rank, after.rank as u32];
        if sown.extra_move {
            return self.extras.push(transition);
        }
        let last = usize::from((u16::from(pit) + u16::from(row[usize::from(pit)])) % rules.cycle());
        let facing = (usize::from(rules.pits) - 1)
            .checked_sub(last)
            .filter(|_| rules.capture != CaptureRule::None && rows.own[last] == 1);
        let group = self.group(rows.other.map(|stones| stones as u8), after.stones, facing);
        group.transitions.push(transition);
        if facing.is_some() {
            rows.own[last] = 0;
            group.captures.push([rank, index.rank(&rows.own).rank as u32]);
        }
    }

    fn group(&mut self, given: SmallRow, kept: usize, facing: Option<usize>) -> &mut MoveGroup {
        let is_it =
            |group: &MoveGroup| (group.kept, group.facing, group.given) == (kept, facing, given);
        let at = self.groups.iter().position(is_it).unwrap_or_else(|| {
            self.groups.push(MoveGroup {
                given,
                kept,
                facing,
                transitions: Vec::new(),
                captures: Vec::new(),
            });
            self.groups.len() - 1
        });
        &mut self.groups[at]
    }

    /// The groups of moves that store nothing unless they capture, and so may stay in their layer.
    pub fn quiet_groups(&self) -> impl Iterator<Item = &MoveGroup> {
        self.groups.iter().filter(|group| group.kept == self.stones)
    }
}
