//! Elo differences with their error bars.

use super::pentanomial::{NORMALIZED_SCALE, Pentanomial, moments, shares};

/// Standard errors on each side of a 95% interval.
const Z_95: f64 = 1.959_964;

/// A figure with its 95% interval. Any of them may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EloEstimate {
    /// The likeliest value.
    pub value: f64,
    /// The lower and upper ends. `None` when all pairs scored alike, which shows no spread.
    pub interval: Option<[f64; 2]>,
}

impl EloEstimate {
    /// Half the interval's width, if that is finite.
    pub fn margin(self) -> Option<f64> {
        self.interval.map(|[low, high]| (high - low) / 2.0).filter(|it| it.is_finite())
    }
}

/// How much stronger a player is than its opposition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EloDifference {
    /// The logistic Elo difference.
    pub elo: EloEstimate,
    /// The difference in units of the results' spread, if they have any.
    pub normalized: Option<EloEstimate>,
    /// The likelihood of superiority, 0 to 1, if the results have any spread.
    pub superiority: Option<f64>,
}

impl EloDifference {
    /// `None` before the first pair.
    pub fn of(pairs: Pentanomial) -> Option<Self> {
        let count = Some(pairs.iter().sum::<u64>()).filter(|&it| it > 0)? as f64;
        let (mean, variance) = moments(shares(pairs.map(|it| it as f64)));
        let has_spread = variance > 0.0;
        let error = (variance / count).sqrt();
        let ends = [mean - Z_95 * error, mean + Z_95 * error];
        let normalize = |score: f64| NORMALIZED_SCALE * (score - 0.5) / (2.0 * variance).sqrt();
        Some(Self {
            elo: EloEstimate { value: elo(mean), interval: has_spread.then(|| ends.map(elo)) },
            normalized: has_spread.then(|| EloEstimate {
                value: normalize(mean),
                interval: Some(ends.map(normalize)),
            }),
            superiority: has_spread
                .then(|| libm::erfc((0.5 - mean) / error / std::f64::consts::SQRT_2) / 2.0),
        })
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_agree_with_fastchess() {
        for (pairs, expected) in [
            ([34, 54, 63, 64, 75], "55.58 27.65 57.94 28.28 100.00"),
            ([332, 433, 498, 333, 334], "-8.64 10.33 -9.17 10.96 5.05"),
            ([7895, 8757, 5685, 568, 9999], "-21.04 2.95 -19.01 2.65 0.00"),
        ] {
            let EloDifference { elo, normalized, superiority } = EloDifference::of(pairs).unwrap();
            let [one, other] = [elo, normalized.unwrap()]
                .map(|it| format!("{:.2} {:.2}", it.value, it.margin().unwrap()));
            assert_eq!(format!("{one} {other} {:.2}", superiority.unwrap() * 100.0), expected);
        }
    }

    #[test]
    fn results_without_spread_claim_no_precision() {
        assert_eq!(EloDifference::of([0; 5]), None);
        for (pairs, value) in [([0, 0, 7, 0, 0], 0.0), ([0, 0, 0, 0, 3], f64::INFINITY)] {
            let elo = EloEstimate { value, interval: None };
            assert_eq!(
                EloDifference::of(pairs),
                Some(EloDifference { elo, normalized: None, superiority: None })
            );
        }
    }

    #[test]
    fn an_interval_that_passes_a_perfect_score_is_open() {
        let elo = EloDifference::of([0, 0, 1, 0, 9]).unwrap().elo;
        let [low, high] = elo.interval.unwrap();
        assert!(0.0 < low && low < elo.value && high == f64::INFINITY);
        assert_eq!(elo.margin(), None);
    }
}
