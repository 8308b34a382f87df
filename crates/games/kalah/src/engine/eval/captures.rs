//! Capture threats, an input of the network.

use crate::rules::{CaptureRule, KalahRules, PitRow};

/// The most stones that one sowing of `own` can capture from a pit of `other`.
#[inline(always)]
pub fn largest_capture(rules: KalahRules, own: &PitRow, other: &PitRow) -> u16 {
    if rules.capture == CaptureRule::None {
        return 0;
    }
    let (pits, cycle) = (usize::from(rules.pits), usize::from(rules.cycle()));
    let capture = |pit: usize| {
        let stones = usize::from(own[pit]);
        let goes_round = pit + stones >= cycle;
        let landing = pit + stones - if goes_round { cycle } else { 0 };
        let at = landing.min(pits - 1);
        let is_alone = (own[at] == 0) & (stones < cycle) | (stones == cycle);
        let captures = (stones > 0) & (landing < pits) & is_alone;
        u16::from(captures) * (other[pits - 1 - at] + u16::from(goes_round))
    };
    (0..pits).map(capture).fold(0, u16::max)
}
