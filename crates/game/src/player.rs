//! Players, and results both absolute and as one side sees them.

/// A seat at the board. `First` moves first from the usual start, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Player 1.
    First,
    /// Player 2.
    Second,
}

impl Player {
    /// Both players, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 or 1, for arrays that hold something for each player.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 or 2, as people and setups count.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This player won.
    Win(Player),
    /// Nobody won.
    Draw,
}

impl GameResult {
    /// The result as `player` sees it.
    pub fn outcome_for(self, player: Player) -> Outcome {
        match self {
            Self::Win(winner) if winner == player => Outcome::Win,
            Self::Win(_) => Outcome::Loss,
            Self::Draw => Outcome::Draw,
        }
    }

    /// The result when the higher of two counts, player 1's first, wins.
    pub fn by_majority(counts: [u32; 2]) -> Self {
        match counts[0].cmp(&counts[1]) {
            std::cmp::Ordering::Greater => Self::Win(Player::First),
            std::cmp::Ordering::Less => Self::Win(Player::Second),
            std::cmp::Ordering::Equal => Self::Draw,
        }
    }
}

/// A result as one side sees it, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The side loses.
    Loss,
    /// Neither side wins.
    Draw,
    /// The side wins.
    Win,
}

impl Outcome {
    /// The outcome that the sign of an exact value stands for.
    pub fn of_value(value: i32) -> Self {
        match value {
            ..0 => Self::Loss,
            0 => Self::Draw,
            1.. => Self::Win,
        }
    }
}
