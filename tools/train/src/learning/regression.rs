//! Maximum-likelihood regression by Fisher scoring.

use nalgebra::{Cholesky, SMatrix, SVector};

/// Steps of Fisher scoring. Both fits settle in far fewer.
const STEPS: usize = 60;
/// A ridge penalty, so that too few measurements still have one best fit.
const RIDGE: f64 = 1e-3;

fn dot<const N: usize>(weights: &[f64; N], terms: &[f64; N]) -> f64 {
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
}

/// The weights of the terms in the logarithm of the standard deviation of normal errors.
pub fn log_deviation<const N: usize>(errors: &[([f64; N], f64)], start: [f64; N]) -> [f64; N] {
    fisher_scoring(errors, start, |&error, log| ((error / log.exp()).powi(2) - 1.0, 2.0))
}

/// A value, and the score from 0 to 1 that came of it.
#[derive(Clone, Copy)]
pub struct Prediction {
    pub value: f64,
    pub score: f64,
}

impl Prediction {
    /// The score expected, if the odds are e to 1 at a value of `scale`.
    pub fn chance(self, scale: f64) -> f64 {
        1.0 / (1.0 + (-self.value / scale).exp())
    }
}

/// The weights of the terms in the logarithm of the scale of [`Prediction::chance`].
pub fn log_odds_scale<const N: usize>(
    predictions: &[([f64; N], Prediction)],
    start: [f64; N],
) -> [f64; N] {
    fisher_scoring(predictions, start, |prediction, log| {
        let (chance, log_odds) = (prediction.chance(log.exp()), prediction.value / log.exp());
        ((chance - prediction.score) * log_odds, chance * (1.0 - chance) * log_odds * log_odds)
    })
}

/// `score_and_information` gives the derivative of one measurement's log-likelihood, and its Fisher
/// information, at a weighted sum of the terms.
fn fisher_scoring<const N: usize, T>(
    measurements: &[([f64; N], T)],
    mut weights: [f64; N],
    score_and_information: impl Fn(&T, f64) -> (f64, f64),
) -> [f64; N] {
    for _ in 0..STEPS {
        let mut gradient = SVector::from(weights) * -RIDGE;
        let mut information = SMatrix::<f64, N, N>::identity() * RIDGE;
        for (terms, measurement) in measurements {
            let (derivative, weight) = score_and_information(measurement, dot(&weights, terms));
            let terms = SVector::from(*terms);
            gradient += terms * derivative;
            information += terms * terms.transpose() * weight;
        }
        // The ridge makes the matrix positive definite.
        let step: [f64; N] = Cholesky::new_unchecked(information).solve(&gradient).into();
        // Far from the best fit a full step overshoots.
        let longest =
            measurements.iter().map(|(terms, _)| dot(&step, terms).abs()).fold(1.0, f64::max);
        weights.iter_mut().zip(step).for_each(|(weight, step)| *weight += step / longest);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRUTH: [f64; 2] = [5.0, 0.8];

    fn assert_near_truth(fitted: [f64; 2]) {
        assert!(
            fitted.iter().zip(TRUTH).all(|(one, other)| (one - other).abs() < 0.01),
            "{fitted:?}"
        );
    }

    fn terms() -> impl Iterator<Item = [f64; 2]> {
        (0..200).map(|step| [1.0, f64::from(step % 20) / 10.0])
    }

    #[test]
    fn a_known_deviation_is_found() {
        let errors: Vec<_> = terms().map(|terms| (terms, -dot(&TRUTH, &terms).exp())).collect();
        assert_near_truth(log_deviation(&errors, [0.0; 2]));
    }

    #[test]
    fn a_known_scale_of_odds_is_found() {
        let prediction = |(terms, step): ([f64; 2], i32)| {
            let prediction = Prediction { value: f64::from(step % 13 - 6) * 100.0, score: 0.0 };
            (
                terms,
                Prediction { score: prediction.chance(dot(&TRUTH, &terms).exp()), ..prediction },
            )
        };
        let predictions: Vec<_> = terms().zip(0..).map(prediction).collect();
        assert_near_truth(log_odds_scale(&predictions, [7.0, 0.0]));
    }
}
