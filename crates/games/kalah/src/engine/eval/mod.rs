//! The static evaluation: a small quantised network that predicts how the stones in play will be
//! shared.

mod captures;
pub mod network;

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use plyforge_search::Score;

use crate::rules::{Kalah, KalahRules, MAX_PITS, MAX_STONES, PitRows, SowingRule};
use captures::largest_capture;
use network::{Feature, HIDDEN, NetworkLayout, Networks, STONE_INPUT, Weights};

/// Hidden units and the output's weights are fixed-point numbers with this many bits of fraction.
const SCALE_BITS: u32 = 8;

/// The static evaluation of the pits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PitEval {
    /// The margin that the mover can expect from the stones in play, in hundredths.
    pub margin: i32,
    /// The most stones that one sowing can capture from a pit: by the mover, and by the opponent.
    pub captures: [u16; 2],
}

/// A number for each hidden unit, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Accumulator([i16; HIDDEN]);

impl Accumulator {
    fn of(weights: Weights) -> Self {
        Self(weights.map(|weight| (weight * (1 << SCALE_BITS) as f32).round_ties_even() as i16))
    }

    #[inline(always)]
    fn add(&mut self, [mover, _]: &[Self; 2], [_, opponent]: &[Self; 2]) {
        for unit in 0..HIDDEN {
            self.0[unit] =
                self.0[unit].saturating_add(mover.0[unit].saturating_add(opponent.0[unit]));
        }
    }
}

/// What a pit or a capture threat adds to the accumulator: by its stones, then by its side.
type ByStones = [[Accumulator; 2]; MAX_STONES as usize + 1];

/// One rule set's network, with the contribution of each pit and capture threat precomputed.
pub struct Evaluator {
    rules: KalahRules,
    bias: Accumulator,
    pits: Vec<ByStones>,
    captures: Box<ByStones>,
    output: Accumulator,
}

impl Evaluator {
    /// The evaluator with the embedded weights.
    pub(crate) fn embedded(rules: KalahRules) -> &'static Self {
        static NETWORKS: LazyLock<Networks> = LazyLock::new(|| {
            Networks::from_bytes(include_bytes!("../../../assets/networks.bin"))
                .expect("the embedded file is valid")
        });
        static EVALUATORS: [[OnceLock<Evaluator>; 4]; MAX_PITS] =
            [const { [const { OnceLock::new() }; 4] }; MAX_PITS];
        let variant =
            if rules.sowing == SowingRule::Avalanche { 3 } else { rules.capture as usize };
        EVALUATORS[usize::from(rules.pits) - 1][variant].get_or_init(|| Self::new(&NETWORKS, rules))
    }

    /// The evaluator with other weights, for the rules of `position`.
    pub fn with(networks: &Networks, position: &Kalah) -> Self {
        Self::new(networks, position.rules)
    }

    fn new(Networks(weights): &Networks, rules: KalahRules) -> Self {
        let layout = &NetworkLayout::of(rules);
        let contribution = |feature: Feature| {
            let mut sum = weights[feature.index];
            for (count, weights) in feature.counts.into_iter().zip(&weights[layout.output + 1..]) {
                sum = from_fn(|unit| sum[unit] + f32::from(count) * STONE_INPUT * weights[unit]);
            }
            Accumulator::of(sum)
        };
        let by_stones = |feature: &dyn Fn(usize, u16) -> Feature| -> ByStones {
            from_fn(|stones| from_fn(|side| contribution(feature(side, stones as u16))))
        };
        let pit = |pit| by_stones(&|side, stones| layout.pit(side, pit, stones));
        Self {
            rules,
            bias: contribution(layout.bias()),
            pits: (0..rules.pits.into()).map(pit).collect(),
            captures: Box::new(by_stones(&|side, stones| layout.capture(side, stones))),
            output: Accumulator::of(weights[layout.output]),
        }
    }

    /// The final margin that the mover can expect, in hundredths of a stone.
    #[inline]
    pub fn margin(&self, position: &Kalah) -> i32 {
        position.lead() * Score::PER_UNIT + self.static_eval(&position.rows).margin
    }

    #[inline]
    pub(crate) fn static_eval(&self, rows: &PitRows) -> PitEval {
        let captures = [(&rows.own, &rows.other), (&rows.other, &rows.own)]
            .map(|(hunter, hunted)| largest_capture(self.rules, hunter, hunted));
        let held = |pit| [rows.own[pit], rows.other[pit]];
        self.forward(self.rules.pits.into(), held, captures, rows.stones().into())
    }

    /// The forward pass, given what each pit holds and the largest captures, the mover's first.
    #[inline(always)]
    pub(crate) fn forward(
        &self,
        pits: usize,
        held: impl Fn(usize) -> [u16; 2],
        captures: [u16; 2],
        stones: i32,
    ) -> PitEval {
        let mut hidden = self.bias;
        hidden.add(
            &self.captures[usize::from(captures[0])],
            &self.captures[usize::from(captures[1])],
        );
        for (pit, contribution) in self.pits[..pits].iter().enumerate() {
            let [own, other] = held(pit);
            hidden.add(&contribution[usize::from(own)], &contribution[usize::from(other)]);
        }
        let mut output = 0;
        for unit in 0..HIDDEN {
            output += i32::from(hidden.0[unit].max(0)) * i32::from(self.output.0[unit]);
        }
        let all = stones * Score::PER_UNIT;
        PitEval {
            margin: (((output >> SCALE_BITS) * Score::PER_UNIT) >> SCALE_BITS).clamp(-all, all),
            captures,
        }
    }
}
