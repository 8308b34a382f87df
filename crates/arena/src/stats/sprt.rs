//! The generalized sequential probability ratio test.

use std::array;

use super::pentanomial::{NORMALIZED_SCALE, Pentanomial, SCORES, moments, shares};

/// Stands in for a count of zero, so that every kind of pair stays possible.
const EMPTY_COUNT: f64 = 0.001;
/// More halvings than an `f64` has bits.
const BISECTIONS: usize = 100;
/// The fit in normalized Elo is repeated this often, or until no share moves by the tolerance.
const FIT_ROUNDS: usize = 10;
const FIT_TOLERANCE: f64 = 1e-4;

/// What a test's bounds are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EloModel {
    /// Normalized Elo, with which a test's length does not depend on the share of draws.
    Normalized,
    /// Logistic Elo.
    Logistic,
}

impl EloModel {
    /// What reports call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normalized => "normalized",
            Self::Logistic => "logistic",
        }
    }
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtDecision {
    /// The lower bound.
    H0,
    /// The upper bound.
    H1,
}

/// A test of whether the first player's lead is nearer `elo[0]` or `elo[1]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// What the hypotheses are measured in.
    pub model: EloModel,
    /// The two hypotheses.
    pub elo: [f64; 2],
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
}

impl Sprt {
    /// Refuses a test that cannot be run.
    pub fn check(&self) -> Result<(), String> {
        // Beyond these the fits are no longer reliable.
        let most = if self.model == EloModel::Normalized { 200.0 } else { 800.0 };
        let [low, high] = self.elo;
        if !(-most <= low && low < high && high <= most) {
            return Err(format!("the test's bounds must rise, and lie within ±{most} Elo"));
        }
        if ![self.alpha, self.beta].iter().all(|&it| 0.0 < it && it < 0.5) {
            return Err("alpha and beta must be above 0 and below 0.5".to_owned());
        }
        Ok(())
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn thresholds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: Pentanomial) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(EMPTY_COUNT));
        let [null, alternative] = self.elo.map(|elo| self.fit(shares(counts), elo));
        (0..5).map(|kind| counts[kind] * (alternative[kind] / null[kind]).ln()).sum()
    }

    /// `None` while the test must go on.
    pub fn decision(&self, pairs: Pentanomial) -> Option<SprtDecision> {
        let ([lower, upper], llr) = (self.thresholds(), self.llr(pairs));
        (llr <= lower).then_some(SprtDecision::H0).or((llr >= upper).then_some(SprtDecision::H1))
    }

    /// The likeliest distribution of pairs whose Elo is `elo`.
    fn fit(&self, observed: [f64; 5], elo: f64) -> [f64; 5] {
        if self.model == EloModel::Logistic {
            let expected = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return tilt(observed, SCORES.map(|score| score - expected)).unwrap_or(observed);
        }
        let lead = std::f64::consts::SQRT_2 * elo / NORMALIZED_SCALE;
        let mut fitted = [0.2; 5];
        for _ in 0..FIT_ROUNDS {
            let (mean, variance) = moments(fitted);
            let spread = |score: f64| (variance + (score - mean).powi(2)) / variance.sqrt();
            let excess = SCORES.map(|score| score - 0.5 - 0.5 * lead * spread(score));
            let Some(next) = tilt(observed, excess) else { break };
            let is_settled = (0..5).all(|kind| (next[kind] - fitted[kind]).abs() < FIT_TOLERANCE);
            fitted = next;
            if is_settled {
                break;
            }
        }
        fitted
    }
}

/// The distribution nearest to `observed` under which `excess` averages zero, if there is one.
fn tilt(observed: [f64; 5], excess: [f64; 5]) -> Option<[f64; 5]> {
    let least = excess.into_iter().reduce(f64::min).filter(|&it| it < 0.0)?;
    let most = excess.into_iter().reduce(f64::max).filter(|&it| it > 0.0)?;
    let tilted = |theta: f64| -> [f64; 5] {
        array::from_fn(|kind| observed[kind] / (1.0 + theta * excess[kind]))
    };
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(low, high);
        let mean: f64 = tilted(middle).iter().zip(excess).map(|(share, it)| share * it).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    Some(tilted(f64::midpoint(low, high)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(model: EloModel, elo: [f64; 2]) -> Sprt {
        Sprt { model, elo, alpha: 0.05, beta: 0.05 }
    }

    #[test]
    fn ratios_agree_with_fastchess() {
        use {EloModel::*, SprtDecision::*};
        for (pairs, model, elo, llr, decision) in [
            ([365, 16618, 36229, 16974, 390], Normalized, [0.0, 2.0], "2.2504", None),
            ([127, 4883, 10712, 5150, 104], Normalized, [-1.75, 0.25], "3.0102", Some(H1)),
            ([0, 0, 0, 0, 5550], Normalized, [0.0, 5.0], "111.7976", Some(H1)),
            ([223, 9863, 21279, 10037, 246], Logistic, [0.5, 2.5], "-3.0741", Some(H0)),
        ] {
            assert_eq!(format!("{:.4}", test(model, elo).llr(pairs)), llr);
            assert_eq!(test(model, elo).decision(pairs), decision);
        }
    }

    #[test]
    fn lopsided_results_give_a_finite_ratio_of_the_right_sign() {
        for model in [EloModel::Normalized, EloModel::Logistic] {
            for high in [5.0, 50.0, 200.0] {
                for (kind, count) in (0..5).flat_map(|kind| [(kind, 10), (kind, 1_000_000)]) {
                    let mut pairs = [0; 5];
                    pairs[kind] = count;
                    let llr = test(model, [0.0, high]).llr(pairs);
                    let is_sound = llr.is_finite() && (llr > 0.0) == (kind > 2);
                    assert!(is_sound, "{model:?} {high} {pairs:?}: {llr}");
                }
            }
        }
    }

    #[test]
    fn impossible_tests_are_refused() {
        for elo in [[5.0, 0.0], [0.0, 0.0], [0.0, f64::NAN], [-1e9, 0.0]] {
            assert!(test(EloModel::Logistic, elo).check().is_err());
        }
        assert!(Sprt { beta: 0.0, ..test(EloModel::Logistic, [0.0, 5.0]) }.check().is_err());
    }
}
