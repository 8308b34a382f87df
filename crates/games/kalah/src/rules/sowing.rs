//! One sowing, on the pits alone. What it wins never depends on the stores.

use plyforge_game::hash::mix;

/// The most pits a side.
pub const MAX_PITS: usize = 12;
/// The most stones in a game.
pub const MAX_STONES: u16 = 288;
/// Rows are padded with empty pits to a whole number of vectors.
const LANES: usize = 16;

/// One player's pits, in sowing order.
pub type PitRow = [u16; LANES];

/// What a last stone takes when it lands alone in the mover's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureRule {
    /// Itself and the facing pit, unless that is empty.
    Standard,
    /// Itself and the facing pit, even if that is empty.
    Empty,
    /// Nothing.
    None,
}

impl CaptureRule {
    /// The stones stored when the facing pit holds `facing`.
    #[inline(always)]
    pub fn captured_stones(self, facing: u16) -> u16 {
        match self {
            Self::Standard if facing > 0 => facing + 1,
            Self::Empty => facing + 1,
            _ => 0,
        }
    }
}

/// What follows a last stone that lands in an occupied pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SowingRule {
    /// The move ends.
    Single,
    /// That pit is lifted and sown in turn.
    Avalanche,
}

/// A rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KalahRules {
    /// The pits a side.
    pub pits: u8,
    pub capture: CaptureRule,
    pub sowing: SowingRule,
}

/// The pits of both players, as the mover sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PitRows {
    pub own: PitRow,
    pub other: PitRow,
}

/// What a sowing did for its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SowingResult {
    /// The stones stored, captured ones included.
    pub stored: u16,
    /// The stones that a capture stored.
    pub captured: u16,
    /// Whether the last stone fell in the store.
    pub extra_move: bool,
}

/// The stones in a row.
#[inline(always)]
pub fn stones_in(row: &PitRow) -> u16 {
    row.iter().sum()
}

impl PitRows {
    /// The stones in play.
    #[inline(always)]
    pub fn stones(&self) -> u16 {
        stones_in(&self.own) + stones_in(&self.other)
    }

    /// Whether a row is empty, which ends the game.
    #[inline(always)]
    pub fn has_empty_row(&self) -> bool {
        self.own == [0; LANES] || self.other == [0; LANES]
    }

    /// The same pits as the other player sees them.
    #[inline(always)]
    pub fn swapped(&self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// A well-mixed hash of each row. The two are independent.
    #[inline(always)]
    pub fn hashes(&self) -> [u64; 2] {
        // Nine bits hold any pit, so six pits make a word.
        let word = |pits: &[u16]| pits.iter().fold(0, |word, &pit| word << 9 | u64::from(pit));
        let hash = |row: &PitRow| mix(mix(word(&row[..6])) ^ word(&row[6..MAX_PITS]));
        [hash(&self.own), hash(&self.other)]
    }
}

impl KalahRules {
    /// The cells that a sowing visits: the mover's pits from 0, the store, then the other row.
    #[inline(always)]
    pub fn cycle(self) -> u16 {
        2 * u16::from(self.pits) + 1
    }

    /// Plays the mover's `pit`, which must hold stones. Neither sweeps nor changes sides.
    #[inline]
    pub fn sow(self, rows: &mut PitRows, pit: usize) -> SowingResult {
        let store = usize::from(self.pits);
        let (mut cell, mut stored) = (pit, 0);
        loop {
            cell = self.sow_lap(rows, cell, &mut stored);
            if cell == store {
                return SowingResult { stored, captured: 0, extra_move: true };
            }
            // An avalanche ends, because every lap leaves a stone in the store.
            if self.sowing == SowingRule::Single || *self.pit_at(rows, cell) == 1 {
                break;
            }
        }
        let mut captured = 0;
        if cell < store && rows.own[cell] == 1 {
            let facing = store - 1 - cell;
            captured = self.capture.captured_stones(rows.other[facing]);
            if captured > 0 {
                (rows.own[cell], rows.other[facing]) = (0, 0);
            }
        }
        SowingResult { stored: stored + captured, captured, extra_move: false }
    }

    /// One lap of sowing: lifts the stones of a cell and drops them along the cycle. Returns the
    /// last cell.
    #[inline(always)]
    pub fn sow_lap(self, rows: &mut PitRows, cell: usize, stored: &mut u16) -> usize {
        let stones = *self.pit_at(rows, cell);
        let (pits, cycle, from) = (i16::from(self.pits), self.cycle() as i16, cell as i16);
        let laps = stones / self.cycle();
        let end = from + (stones % self.cycle()) as i16;
        // Free of branches, so that the compiler does a row at a time.
        let received = |at: i16| laps + u16::from((at > from) & (at <= end) | (at + cycle <= end));
        for (row, first) in [(&mut rows.own, 0), (&mut rows.other, pits + 1)] {
            for (pit, lane) in row.iter_mut().zip(0..LANES as i16) {
                let kept = if first + lane == from { 0 } else { *pit };
                *pit = if lane < pits { kept + received(first + lane) } else { 0 };
            }
        }
        *stored += received(pits);
        (if end < cycle { end } else { end - cycle }) as usize
    }

    /// The pit at a cell of the cycle other than the store.
    #[inline(always)]
    pub fn pit_at(self, rows: &mut PitRows, cell: usize) -> &mut u16 {
        match cell.checked_sub(usize::from(self.pits) + 1) {
            Some(pit) => &mut rows.other[pit],
            None => &mut rows.own[cell],
        }
    }
}
