//! The heuristic search's scores.

use std::ops::Neg;

use plyforge_game::Outcome;

/// What a position is worth to its mover.
///
/// From zero outwards there are three bands: estimates, wins found with some defences left
/// untried (still estimates), and proven wins. In the last two, sooner is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

const MAX_ESTIMATE: i32 = 29_000;
const LIKELY_WIN: i32 = 30_500;
const WIN: i32 = 32_000;

impl Score {
    /// A draw, or a level position.
    pub const ZERO: Self = Self(0);
    /// Score units in one disc, stone or point of a game's value.
    pub const PER_UNIT: i32 = 100;
    pub(crate) const INFINITE: Self = Self(WIN + 1);

    /// An estimate in hundredths of the game's unit, held within the band of estimates.
    #[inline]
    pub fn estimate(hundredths: i32) -> Self {
        Self(hundredths.clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    }

    /// The final margin of a game that is won on points.
    #[inline]
    pub fn margin(units: i32) -> Self {
        Self::estimate(units * Self::PER_UNIT)
    }

    /// A proven win, `plies` (under 1,000) from here with the winning move included.
    #[inline]
    pub const fn win_in(plies: u32) -> Self {
        Self(WIN - plies as i32)
    }

    /// A proven loss, `plies` from here. The loser of a finished game has `loss_in(0)`.
    #[inline]
    pub const fn loss_in(plies: u32) -> Self {
        Self(plies as i32 - WIN)
    }

    /// A finished game that is won, lost or drawn with no margin.
    #[inline]
    pub const fn finished(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::win_in(0),
            Outcome::Draw => Self::ZERO,
            Outcome::Loss => Self::loss_in(0),
        }
    }

    /// The score as a number.
    #[inline]
    pub const fn get(self) -> i32 {
        self.0
    }

    /// Whether this is a proven win.
    #[inline]
    pub const fn is_win(self) -> bool {
        self.0 > LIKELY_WIN
    }

    /// Whether this is a proven loss.
    #[inline]
    pub const fn is_loss(self) -> bool {
        self.0 < -LIKELY_WIN
    }

    /// The outcome and length in plies of a proven win or loss.
    pub fn proof(self) -> Option<(Outcome, u32)> {
        (self.is_win() || self.is_loss())
            .then(|| (Outcome::of_value(self.0), WIN.abs_diff(self.0.abs())))
    }

    /// Whether the score counts plies to the end of the game, proven or not.
    #[inline]
    pub const fn counts_plies(self) -> bool {
        self.0.abs() > MAX_ESTIMATE
    }

    /// Whether this is a loss, proven or likely.
    #[inline]
    pub const fn counts_as_loss(self) -> bool {
        self.0 < -MAX_ESTIMATE
    }

    /// `-self`, for constants.
    #[inline]
    pub(crate) const fn negated(self) -> Self {
        Self(-self.0)
    }

    /// The same score with any claim of proof withdrawn.
    #[inline]
    pub(crate) const fn unproven(self) -> Self {
        if self.is_win() || self.is_loss() {
            Self(self.0 - self.0.signum() * (WIN - LIKELY_WIN))
        } else {
            self
        }
    }

    /// The score with the end of the game `plies` further off (nearer, if negative).
    #[inline]
    pub const fn delayed(self, plies: i32) -> Self {
        if self.counts_plies() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    /// A window edge `amount` above this score.
    #[inline]
    pub fn plus(self, amount: i32) -> Self {
        Self((self.0 + amount).clamp(-Self::INFINITE.0, Self::INFINITE.0))
    }

    pub(crate) const fn to_bits(self) -> u16 {
        self.0 as u16
    }

    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits as i16 as i32)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.negated()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_is_never_a_proof() {
        assert_eq!(Score::estimate(i32::MAX).proof(), None);
        assert_eq!(Score::win_in(0).unproven().proof(), None);
        assert_eq!(Score::loss_in(0).unproven().proof(), None);
        assert_eq!(Score::loss_in(4).delayed(3).proof(), Some((Outcome::Loss, 7)));
    }

    #[test]
    fn bands_are_ordered() {
        let rising = [
            Score::margin(288),
            Score::win_in(999).unproven(),
            Score::win_in(1).unproven(),
            Score::win_in(999),
            Score::win_in(1),
        ];
        assert!(rising.is_sorted_by(|low, high| low < high));
        assert!(rising.iter().all(|&score| Score::from_bits((-score).to_bits()) == -score));
    }
}
