//! A verdict, serialised.

use plyforge_search::backup;
use serde::{Deserialize, Serialize};
use serde_json::Number;

use crate::{Outcome, Verdict};

/// A [`Verdict`], serialised.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct VerdictReport {
    #[cfg_attr(feature = "ts", ts(type = "number | null"))]
    value: Option<Number>,
    #[cfg_attr(feature = "ts", ts(type = "'exact' | 'outcome' | 'none'"))]
    proof: ProofName,
    #[cfg_attr(feature = "ts", ts(type = "'win' | 'draw' | 'loss' | null"))]
    outcome: Option<OutcomeName>,
    plies: Option<u32>,
    win_chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ProofName {
    Exact,
    Outcome,
    None,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OutcomeName {
    Win,
    Draw,
    Loss,
}

impl From<Verdict> for VerdictReport {
    fn from(verdict: Verdict) -> Self {
        let (proof, value) = match verdict {
            Verdict::Exact { value, .. } => (ProofName::Exact, Some(value.into())),
            Verdict::Proven { value, .. } => (ProofName::Outcome, Some(value.into())),
            _ => (ProofName::None, Number::from_f64(verdict.value())),
        };
        let outcome = verdict.outcome().map(|outcome| match outcome {
            Outcome::Win => OutcomeName::Win,
            Outcome::Draw => OutcomeName::Draw,
            Outcome::Loss => OutcomeName::Loss,
        });
        let win_chance = rounded(verdict.win_chance());
        Self { value, proof, outcome, plies: verdict.plies(), win_chance }
    }
}

impl VerdictReport {
    pub(super) fn restore(&self) -> Verdict {
        let outcome = self.outcome.map(|outcome| match outcome {
            OutcomeName::Win => Outcome::Win,
            OutcomeName::Draw => Outcome::Draw,
            OutcomeName::Loss => Outcome::Loss,
        });
        let value = self.value.as_ref().and_then(Number::as_f64).unwrap_or_default();
        let is_exact = self.proof == ProofName::Exact;
        backup::restored(value, is_exact, outcome, self.plies, self.win_chance)
    }
}

/// To four decimals, which is finer than any estimate.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
