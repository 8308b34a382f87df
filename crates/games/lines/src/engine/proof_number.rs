//! Proof numbers, and what df-pn keeps of them along its path.

use crate::engine::point::PointId;

/// The static evaluation from which the winner's position is as easy as any.
const EASY_EVAL: i32 = 1200;
/// The fall in the static evaluation that doubles the proof number.
const DOUBLING: i32 = 300;
const MAX_DOUBLINGS: u32 = 18;

/// What is known of a position. The order is the winner's preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProofStatus {
    /// Proven, in this many plies at most.
    Won(u32),
    /// Not proven yet, with its proof number.
    Open(u32),
}

const WON_FLAG: u32 = 1 << 31;
/// The proof number of a position that this search cannot prove.
pub const INFINITE_PN: u32 = WON_FLAG - 1;

impl ProofStatus {
    pub fn pn(self) -> u32 {
        match self {
            Self::Won(_) => 0,
            Self::Open(pn) => pn,
        }
    }

    pub fn pack(self) -> u32 {
        match self {
            Self::Won(plies) => plies | WON_FLAG,
            Self::Open(pn) => pn,
        }
    }

    pub fn unpack(word: u32) -> Self {
        if word & WON_FLAG == 0 { Self::Open(word) } else { Self::Won(word ^ WON_FLAG) }
    }
}

/// `pn` times a number of sixteenths. Only an infinite one comes out infinite.
pub fn scaled(pn: u32, sixteenths: u32) -> u32 {
    let product = (u64::from(pn) * u64::from(sixteenths) / 16).min(u64::from(INFINITE_PN - 1));
    if pn == INFINITE_PN { INFINITE_PN } else { product as u32 }
}

/// Sixteen, doubled for every sixteen `steps`.
pub fn doubled(steps: i32) -> u32 {
    let steps = steps.max(0) as u32;
    (16 + steps % 16) << (steps / 16).min(MAX_DOUBLINGS)
}

/// The first proof number of an OR node with this static evaluation.
pub fn initial_pn(static_eval: i32) -> u32 {
    doubled((EASY_EVAL - static_eval) * 16 / DOUBLING)
}

#[derive(Clone, Copy)]
pub struct DfPnChild {
    pub point: PointId,
    pub status: ProofStatus,
}

/// What df-pn keeps between calls.
#[derive(Default)]
pub struct DfPnStack {
    /// The moves of all the positions on the current path.
    pub children: Vec<DfPnChild>,
    /// Killer moves: the last that won, by a hash of the winner's moves. Most defences fail to the
    /// same play.
    pub killers: Vec<Option<PointId>>,
}
