//! The evaluation: a guess at how the stones in play will be shared, by a small network.

pub mod network;

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use plyforge_search::Score;

use crate::rules::{Capture, Kalah, MAX_PITS, MAX_STONES, Row, Rows, Rules, Sowing};
use network::{Family, HIDDEN, Networks, STONE_INPUT, Term, Weights};

/// Hidden units and the output's weights are fixed-point numbers with this many bits of fraction.
const SCALE_BITS: u32 = 8;

/// What the evaluation makes of the pits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// The margin that the mover can expect from the stones in play, in hundredths.
    pub prospects: i32,
    /// The most stones that one sowing can capture from a pit: by the mover, and by the waiter.
    pub prey: [u16; 2],
}

/// A number for each hidden unit, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Units([i16; HIDDEN]);

impl Units {
    fn of(weights: Weights) -> Self {
        Self(weights.map(|weight| (weight * (1 << SCALE_BITS) as f32).round_ties_even() as i16))
    }

    #[inline(always)]
    fn add(&mut self, [mover, _]: &[Self; 2], [_, waiter]: &[Self; 2]) {
        for unit in 0..HIDDEN {
            self.0[unit] =
                self.0[unit].saturating_add(mover.0[unit].saturating_add(waiter.0[unit]));
        }
    }
}

/// What a pit or a prey adds to the hidden units: by its stones, then by its side.
type ByStones = [[Units; 2]; MAX_STONES as usize + 1];

/// One rule set's network, with all that a pit or a prey adds to the hidden units summed up.
pub struct Evaluator {
    rules: Rules,
    bias: Units,
    pits: Vec<ByStones>,
    prey: Box<ByStones>,
    output: Units,
}

impl Evaluator {
    /// The evaluator with the embedded weights.
    pub(crate) fn embedded(rules: Rules) -> &'static Self {
        static NETWORKS: LazyLock<Networks> = LazyLock::new(|| {
            Networks::from_bytes(include_bytes!("../../../assets/networks.bin"))
                .expect("the embedded file is valid")
        });
        static EVALUATORS: [[OnceLock<Evaluator>; 4]; MAX_PITS] =
            [const { [const { OnceLock::new() }; 4] }; MAX_PITS];
        let variant = if rules.sowing == Sowing::Avalanche { 3 } else { rules.capture as usize };
        EVALUATORS[usize::from(rules.pits) - 1][variant].get_or_init(|| Self::new(&NETWORKS, rules))
    }

    /// The evaluator with other weights, for the rules of `position`.
    pub fn with(networks: &Networks, position: &Kalah) -> Self {
        Self::new(networks, position.rules)
    }

    fn new(Networks(weights): &Networks, rules: Rules) -> Self {
        let family = &Family::of(rules);
        let units = |term: Term| {
            let mut sum = weights[term.switch];
            for (count, weights) in term.counts.into_iter().zip(&weights[family.output + 1..]) {
                sum = from_fn(|unit| sum[unit] + f32::from(count) * STONE_INPUT * weights[unit]);
            }
            Units::of(sum)
        };
        let by_stones = |term: &dyn Fn(usize, u16) -> Term| -> ByStones {
            from_fn(|stones| from_fn(|side| units(term(side, stones as u16))))
        };
        let pit = |pit| by_stones(&|side, stones| family.pit(side, pit, stones));
        Self {
            rules,
            bias: units(family.bias()),
            pits: (0..rules.pits.into()).map(pit).collect(),
            prey: Box::new(by_stones(&|side, stones| family.prey(side, stones))),
            output: Units::of(weights[family.output]),
        }
    }

    /// The final margin that the mover can expect, in hundredths of a stone.
    #[inline]
    pub fn margin(&self, position: &Kalah) -> i32 {
        position.lead() * Score::PER_UNIT + self.outlook(&position.rows).prospects
    }

    #[inline]
    pub(crate) fn outlook(&self, rows: &Rows) -> Outlook {
        let prey = [(&rows.own, &rows.other), (&rows.other, &rows.own)]
            .map(|(hunter, hunted)| largest_prey(self.rules, hunter, hunted));
        let held = |pit| [rows.own[pit], rows.other[pit]];
        self.judge(self.rules.pits.into(), held, prey, rows.stones().into())
    }

    /// The outlook, given what each pit holds and the largest prey, the mover's first.
    #[inline(always)]
    pub(crate) fn judge(
        &self,
        pits: usize,
        held: impl Fn(usize) -> [u16; 2],
        prey: [u16; 2],
        stones: i32,
    ) -> Outlook {
        let mut hidden = self.bias;
        hidden.add(&self.prey[usize::from(prey[0])], &self.prey[usize::from(prey[1])]);
        for (pit, units) in self.pits[..pits].iter().enumerate() {
            let [own, other] = held(pit);
            hidden.add(&units[usize::from(own)], &units[usize::from(other)]);
        }
        let mut output = 0;
        for unit in 0..HIDDEN {
            output += i32::from(hidden.0[unit].max(0)) * i32::from(self.output.0[unit]);
        }
        let all = stones * Score::PER_UNIT;
        Outlook {
            prospects: (((output >> SCALE_BITS) * Score::PER_UNIT) >> SCALE_BITS).clamp(-all, all),
            prey,
        }
    }
}

/// The most stones that one sowing of `hunter` can capture from a pit of `hunted`.
#[inline(always)]
fn largest_prey(rules: Rules, hunter: &Row, hunted: &Row) -> u16 {
    if rules.capture == Capture::None {
        return 0;
    }
    let (pits, cycle) = (usize::from(rules.pits), usize::from(rules.cycle()));
    let prey = |pit: usize| {
        let stones = usize::from(hunter[pit]);
        let goes_round = pit + stones >= cycle;
        let landing = pit + stones - if goes_round { cycle } else { 0 };
        let at = landing.min(pits - 1);
        let is_alone = (hunter[at] == 0) & (stones < cycle) | (stones == cycle);
        let captures = (stones > 0) & (landing < pits) & is_alone;
        u16::from(captures) * (hunted[pits - 1 - at] + u16::from(goes_round))
    };
    (0..pits).map(prey).fold(0, u16::max)
}
