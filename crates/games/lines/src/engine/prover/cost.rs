//! Guesses at how much work a proof will take.

/// The estimate from which the winner's position is as easy as any.
const EASY_ESTIMATE: i32 = 1200;
/// The fall in the estimate that doubles the cost.
const DOUBLING: i32 = 300;
const MAX_DOUBLINGS: u32 = 18;

/// What is known of a position. The order is the winner's preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Proven, in this many plies at most.
    Won(u32),
    /// Not proven yet, with its cost.
    Open(u32),
}

const WON_FLAG: u32 = 1 << 31;
/// The cost of a position that this search cannot prove.
pub const HOPELESS: u32 = WON_FLAG - 1;

impl Status {
    pub fn cost(self) -> u32 {
        match self {
            Self::Won(_) => 0,
            Self::Open(cost) => cost,
        }
    }

    pub fn pack(self) -> u32 {
        match self {
            Self::Won(plies) => plies | WON_FLAG,
            Self::Open(cost) => cost,
        }
    }

    pub fn unpack(note: u32) -> Self {
        if note & WON_FLAG == 0 { Self::Open(note) } else { Self::Won(note ^ WON_FLAG) }
    }
}

/// `cost` times a number of sixteenths. Only what is hopeless stays so.
pub fn scaled(cost: u32, sixteenths: u32) -> u32 {
    let product = (u64::from(cost) * u64::from(sixteenths) / 16).min(u64::from(HOPELESS - 1));
    if cost == HOPELESS { HOPELESS } else { product as u32 }
}

/// Sixteen, doubled for every sixteen `steps`.
pub fn doubled(steps: i32) -> u32 {
    let steps = steps.max(0) as u32;
    (16 + steps % 16) << (steps / 16).min(MAX_DOUBLINGS)
}

/// The cost of a new position that the winner, who is to move, estimates so.
pub fn first_cost(estimate: i32) -> u32 {
    doubled((EASY_ESTIMATE - estimate) * 16 / DOUBLING)
}
