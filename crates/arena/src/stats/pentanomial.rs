//! Pentanomial statistics: the unit is a pair of games from one opening, which cancels its bias.

/// The pairs in which a player won 0, ½, 1, 1½ and 2 games.
pub type Pentanomial = [u64; 5];

/// The score of each kind of pair.
pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Normalized Elo for one standard deviation of a game's score.
pub const NORMALIZED_SCALE: f64 = 800.0 / std::f64::consts::LN_10;

pub fn shares(counts: [f64; 5]) -> [f64; 5] {
    let total: f64 = counts.iter().sum();
    counts.map(|count| count / total)
}

/// The mean and variance of a pair's score.
pub fn moments(shares: [f64; 5]) -> (f64, f64) {
    let terms = || shares.into_iter().zip(SCORES);
    let mean: f64 = terms().map(|(share, score)| share * score).sum();
    (mean, terms().map(|(share, score)| share * (score - mean).powi(2)).sum())
}
