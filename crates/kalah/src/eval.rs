//! A guess at how the stones in play will be shared.
//!
//! Each pit counts by where its stones would fall, and each player by the largest capture on offer.

use crate::rules::{Capture, Row, Rows, Rules};

/// The worth of a stone that would stay in its own row when sown.
const KEPT_STONE: i32 = 40;
/// The worth of a pit that holds any stones: a row that runs dry forfeits the other.
const PLAYABLE_PIT: i32 = 30;
/// The worth of a pit that earns an extra move, to the mover and to the other player.
const EXTRA_MOVE: [i32; 2] = [80, 50];
/// The worth of each stone of the largest capture on offer, likewise.
const PREY: [i32; 2] = [70, 20];
const HAVING_THE_MOVE: i32 = 50;

/// What a pit is worth to the mover, if it is in the mover's row and if it is in the other.
fn pit_worth(rules: Rules, pit: usize, stones: u16) -> [i16; 2] {
    let (pits, cycle) = (i32::from(rules.pits), i32::from(rules.cycle()));
    let (stones, distance) = (i32::from(stones), pits - pit as i32);
    let (laps, rest) = (stones / cycle, stones % cycle);
    let stored = laps + i32::from(rest >= distance);
    let given = laps * pits + (rest - distance).clamp(0, pits);
    let held = KEPT_STONE * (stones - stored - given) + PLAYABLE_PIT * i32::from(stones > 0);
    let [own, other] = EXTRA_MOVE.map(|worth| held + worth * i32::from(rest == distance));
    [own as i16, -other as i16]
}

/// Judges positions of one rule set. Worths are in hundredths of a stone of the mover's margin.
pub struct Evaluator {
    rules: Rules,
    /// By stones, then by pit: the worth in the mover's row and in the other.
    worths: Vec<[[i16; 2]; 12]>,
}

impl Evaluator {
    pub fn new(rules: Rules, stones: u16) -> Self {
        let worths = (0..=stones)
            .map(|stones| std::array::from_fn(|pit| pit_worth(rules, pit, stones)))
            .collect();
        Self { rules, worths }
    }

    /// The margin that the mover can expect from the stones in play.
    #[inline]
    pub fn prospects(&self, rows: &Rows) -> i32 {
        let pits = (0..usize::from(self.rules.pits)).map(|pit| {
            i32::from(self.of_pit(pit, rows.own[pit])[0] + self.of_pit(pit, rows.other[pit])[1])
        });
        let prey = [(&rows.own, &rows.other), (&rows.other, &rows.own)]
            .map(|(hunter, hunted)| largest_prey(self.rules, hunter, hunted));
        pits.sum::<i32>() + self.of_turn(prey)
    }

    /// The worth of a pit in the mover's row, and in the other.
    #[inline(always)]
    pub fn of_pit(&self, pit: usize, stones: u16) -> [i16; 2] {
        self.worths[usize::from(stones)][pit]
    }

    /// The worth of having the move, given the largest prey of the mover and of the other player.
    #[inline(always)]
    pub fn of_turn(&self, prey: [u16; 2]) -> i32 {
        HAVING_THE_MOVE + PREY[0] * i32::from(prey[0]) - PREY[1] * i32::from(prey[1])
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
