//! Alpha-beta windows, and the results of searching them.

use std::ops::Neg;

use crate::Score;

/// A fail-soft result: a bound if it lies outside the window, else the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchResult {
    /// The bound or value.
    pub score: Score,
    /// Whether it is true of the game itself, and not only of the estimates.
    pub certain: bool,
}

impl SearchResult {
    /// What is known of a position's moves before any has been searched.
    pub const NOTHING: Self = Self { score: Window::FULL.alpha, certain: true };

    /// An estimate, or a win or loss that may not be the shortest.
    #[inline]
    pub fn inexact(score: Score) -> Self {
        Self { score, certain: false }
    }

    /// Whether the outcome is beyond doubt, if this is a value and not a bound.
    pub(crate) fn is_proven(self) -> bool {
        self.certain || self.score.proof().is_some()
    }

    /// Takes in the result of one more move, which was searched in `window`.
    #[inline]
    pub fn include(&mut self, result: Self, window: Window) {
        // How long the lost moves last no longer matters once a move holds.
        self.certain |= self.score.is_loss() && !result.score.is_loss();
        self.score = self.score.max(result.score);
        if result.score >= window.beta {
            self.certain = result.certain || result.score.is_win();
        } else {
            self.certain &=
                result.certain || result.score.is_loss() && result.score <= window.alpha;
        }
    }

    /// What is left of the result if some moves were not searched.
    #[inline]
    #[must_use]
    pub fn partial(self, window: Window) -> Self {
        match self.score {
            score if score >= window.beta => self,
            score if score.is_loss() => Self::inexact(score.unproven()),
            score => Self::inexact(score),
        }
    }
}

impl Neg for SearchResult {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { score: -self.score, ..self }
    }
}

/// The scores strictly between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The mover has this much elsewhere.
    pub alpha: Score,
    /// The opponent will not allow this much.
    pub beta: Score,
}

impl Window {
    /// Every score.
    pub const FULL: Self = Self { alpha: Score::INFINITE.negated(), beta: Score::INFINITE };

    /// The null window that asks only whether a score is above `alpha`.
    #[inline]
    pub fn null_above(alpha: Score) -> Self {
        Self { alpha, beta: alpha.plus(1) }
    }

    /// Whether it is wider than a null window, and so asks for a value.
    #[inline]
    pub fn is_pv(self) -> bool {
        self.alpha.plus(1) < self.beta
    }

    /// Mate distance pruning: the answer for an unfinished game at `ply`, if even an end with the
    /// next ply lies outside.
    #[inline]
    pub fn mate_distance_cutoff(self, ply: usize) -> Option<SearchResult> {
        let soonest = Score::win_in(ply as u32 + 1);
        if soonest <= self.alpha {
            Some(SearchResult { score: soonest, certain: true })
        } else {
            (-soonest >= self.beta).then_some(SearchResult { score: -soonest, certain: true })
        }
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
