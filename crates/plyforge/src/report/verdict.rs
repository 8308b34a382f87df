//! A verdict, serialised.

use serde::Serialize;
use serde_json::Number;

use crate::{Outcome, Verdict};

/// A [`Verdict`], serialised.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct VerdictReport {
    #[cfg_attr(feature = "ts", ts(type = "number | null"))]
    value: Option<Number>,
    #[cfg_attr(feature = "ts", ts(type = "'exact' | 'outcome' | 'none'"))]
    proof: &'static str,
    #[cfg_attr(feature = "ts", ts(type = "'win' | 'draw' | 'loss' | null"))]
    outcome: Option<&'static str>,
    plies: Option<u32>,
    win_chance: f64,
}

impl From<Verdict> for VerdictReport {
    fn from(verdict: Verdict) -> Self {
        let (proof, value) = match verdict {
            Verdict::Exact { value, .. } => ("exact", Some(value.into())),
            Verdict::Proven { value, .. } => ("outcome", Some(value.into())),
            _ => ("none", Number::from_f64(verdict.value())),
        };
        let outcome = verdict.outcome().map(|outcome| match outcome {
            Outcome::Win => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
        });
        let win_chance = rounded(verdict.win_chance());
        Self { value, proof, outcome, plies: verdict.plies(), win_chance }
    }
}

/// To four decimals, which is finer than any estimate.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
