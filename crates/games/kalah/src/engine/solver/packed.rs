//! The fast layout: a row in a word, a byte a pit, sown by adding precomputed words.

use std::array::from_fn;
use std::hint::select_unpredictable;

use plyforge_game::hash::mix;
use plyforge_search::tt::TtKey;

use super::layout::{Layout, Step};
use crate::engine::endgame::{Index, Ranked};
use crate::engine::eval::{Evaluator, Outlook};
use crate::rules::{Capture, Row, Rows, Rules, Sowing};

const EVERY_BYTE: u64 = u64::MAX / 0xff;
/// Odd numbers with no pattern in their bits.
const SCRAMBLERS: [u64; 2] = [mix(1) | 1, mix(2) | 1];

/// A table by the pit, then by the stones in it.
type ByPit<T, const PITS: usize> = Box<[[T; 256]; PITS]>;

/// Up to 8 pits a side and 255 stones in play.
pub struct Packed<const PITS: usize> {
    /// The fewest stones in the facing pit that a capture needs.
    least_prey: u8,
    trails: ByPit<Trail, PITS>,
    /// The sowings that start in the other row, if there are avalanches.
    relays: Option<ByPit<Trail, PITS>>,
    /// In the byte of the pit where the last stone may capture: 1 if it gets there directly, 2 if
    /// by way of the other row, 4 if that is the pit just emptied.
    aims: ByPit<u64, PITS>,
    evaluator: &'static Evaluator,
}

/// What sowing some number of stones from some pit does, short of capturing.
#[derive(Clone, Copy, Default)]
struct Trail {
    /// To add to the rows, wrapping: it also empties the pit.
    own: u64,
    other: u64,
    stored: u8,
    again: bool,
    ends_at_home: bool,
    may_capture: bool,
    /// Where the last stone's pit and the one facing it start in their words.
    landing_shift: u8,
    facing_shift: u8,
}

impl<const PITS: usize> Packed<PITS> {
    /// The steps from each pit to the store. The bytes past the row hold 1, which is never reached.
    const DISTANCES: u64 = EVERY_BYTE + (0x0001_0203_0405_0607 >> (8 * (8 - PITS)));

    /// The layout for positions with at most `stones` in play.
    pub fn new(rules: Rules, stones: u8) -> Self {
        debug_assert_eq!(usize::from(rules.pits), PITS);
        let trails = tabulate(stones, |pit, lifted| Trail::new(rules, pit, lifted));
        let relays = (rules.sowing == Sowing::Avalanche)
            .then(|| tabulate(stones, |pit, lifted| Trail::new(rules, PITS + 1 + pit, lifted)));
        let aims = tabulate(stones, |pit, lifted| {
            let (trail, cycle): (Trail, _) = (trails[pit][usize::from(lifted)], rules.cycle());
            let way = match lifted {
                _ if !trail.may_capture || lifted > cycle => 0,
                _ if lifted == cycle => 4,
                _ if trail.stored > 0 => 2,
                _ => 1,
            };
            way << trail.landing_shift
        });
        let least_prey = u8::from(rules.capture == Capture::Standard);
        Self { least_prey, trails, relays, aims, evaluator: Evaluator::embedded(rules) }
    }

    #[inline(always)]
    fn ranked(index: &Index, row: u64) -> Ranked {
        let running_sums = row.wrapping_mul(EVERY_BYTE);
        let mut rank = 0;
        for pit in 0..PITS - 1 {
            rank += index.term(pit, byte(running_sums, pit).into());
        }
        Ranked { stones: sum(row) as usize, rank }
    }

    /// Sows on from wherever the last stone falls among others. Returns the last trail.
    #[inline(always)]
    fn avalanche<'a>(
        &'a self,
        relays: &'a ByPit<Trail, PITS>,
        mut trail: &'a Trail,
        [own, other]: &mut [u64; 2],
        stored: &mut u8,
    ) -> &'a Trail {
        loop {
            let (row, trails) =
                if trail.ends_at_home { (*own, &self.trails) } else { (*other, relays) };
            let lifted = (row >> trail.landing_shift) as u8;
            if trail.again || lifted == 1 {
                return trail;
            }
            trail = &trails[usize::from(trail.landing_shift / 8)][usize::from(lifted)];
            (*own, *other) = (own.wrapping_add(trail.own), other.wrapping_add(trail.other));
            *stored += trail.stored;
        }
    }

    /// The most stones that one sowing of `row` can capture from a pit of the `facing` row.
    #[inline(always)]
    fn largest_prey(&self, row: u64, facing: u64) -> u16 {
        let mut aims = 0;
        for pit in 0..PITS {
            aims |= self.aims[pit][usize::from(byte(row, pit))];
        }
        let empty = at_least(row, EVERY_BYTE) ^ EVERY_BYTE;
        let fed = (aims >> 1 & empty | aims >> 2) & EVERY_BYTE;
        let prey = (facing.swap_bytes() >> (8 * (8 - PITS))) + fed;
        let prey = prey & ((aims & empty | fed) * 0xff);
        prey.to_le_bytes().into_iter().fold(0, u8::max).into()
    }
}

impl Trail {
    /// `cell` counts along the cycle of [`Rules::cycle`].
    fn new(rules: Rules, cell: usize, lifted: u16) -> Self {
        let (mut rows, mut stored) = (Rows::default(), 0);
        *rules.pit_at(&mut rows, cell) = lifted;
        let before = rows;
        let last = rules.scatter(&mut rows, cell, &mut stored) as u8;
        let ends_at_home = last < rules.pits;
        let landing = if ends_at_home { last } else { last.saturating_sub(rules.pits + 1) };
        Self {
            own: pack(&rows.own).wrapping_sub(pack(&before.own)),
            other: pack(&rows.other).wrapping_sub(pack(&before.other)),
            stored: stored as u8,
            again: last == rules.pits,
            ends_at_home,
            may_capture: ends_at_home && rules.capture != Capture::None,
            landing_shift: 8 * landing,
            facing_shift: 8 * (rules.pits - 1 - landing),
        }
    }
}

/// The entries for pits of 1 to `stones` stones.
fn tabulate<T: Copy + Default, const PITS: usize>(
    stones: u8,
    entry: impl Fn(usize, u16) -> T,
) -> ByPit<T, PITS> {
    let mut table = Box::new([[T::default(); 256]; PITS]);
    for (pit, entries) in table.iter_mut().enumerate() {
        for lifted in 1..=stones {
            entries[usize::from(lifted)] = entry(pit, lifted.into());
        }
    }
    table
}

fn pack(row: &Row) -> u64 {
    u64::from_le_bytes(from_fn(|pit| row[pit] as u8))
}

#[inline(always)]
fn byte(row: u64, pit: usize) -> u8 {
    (row >> (8 * pit)) as u8
}

/// 1 in each byte of `row` that is at least its byte of `least`, which is from 1 to 128.
#[inline(always)]
fn at_least(row: u64, least: u64) -> u64 {
    const TOP_BITS: u64 = EVERY_BYTE << 7;
    (((row | TOP_BITS) - least) | row) >> 7 & EVERY_BYTE
}

/// The sum of the bytes, which is under 256.
#[inline(always)]
fn sum(row: u64) -> i32 {
    (row.wrapping_mul(EVERY_BYTE) >> 56) as i32
}

impl<const PITS: usize> Layout for Packed<PITS> {
    type Pits = [u64; 2];

    #[inline(always)]
    fn width(&self) -> usize {
        PITS
    }

    fn load(&self, rows: &Rows) -> [u64; 2] {
        [pack(&rows.own), pack(&rows.other)]
    }

    #[inline(always)]
    fn turned(&self, &[own, other]: &[u64; 2]) -> [u64; 2] {
        [other, own]
    }

    #[inline(always)]
    fn own_stones(&self, &[own, _]: &[u64; 2]) -> i32 {
        sum(own)
    }

    #[inline(always)]
    fn playable(&self, &[own, _]: &[u64; 2]) -> u32 {
        /// Multiplying by this gathers the lowest bit of each byte in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        (at_least(own, EVERY_BYTE).wrapping_mul(GATHER) >> 56) as u32
    }

    #[inline(always)]
    fn play(&self, &[own, other]: &[u64; 2], pit: usize) -> Step<[u64; 2]> {
        let trail = &self.trails[pit][usize::from(byte(own, pit))];
        let (own, other) = (own.wrapping_add(trail.own), other + trail.other);
        if let Some(relays) = &self.relays {
            let (mut pits, mut stored) = ([own, other], trail.stored);
            let again = self.avalanche(relays, trail, &mut pits, &mut stored).again;
            let pits = if again { pits } else { [pits[1], pits[0]] };
            return Step { pits, stored: stored.into(), again };
        }
        let prey = (other >> trail.facing_shift) as u8;
        let is_alone = (own >> trail.landing_shift) as u8 == 1;
        let captures = u64::from(trail.may_capture & is_alone & (prey >= self.least_prey));
        let taken = captures * u64::from(prey);
        let own = own - (captures << trail.landing_shift);
        let other = other - (taken << trail.facing_shift);
        Step {
            pits: [
                select_unpredictable(trail.again, own, other),
                select_unpredictable(trail.again, other, own),
            ],
            stored: i32::from(trail.stored) + (captures + taken) as i32,
            again: trail.again,
        }
    }

    #[inline(always)]
    fn swept(&self, &[own, other]: &[u64; 2]) -> Option<i32> {
        (own == 0 || other == 0).then(|| sum(own))
    }

    #[inline(always)]
    fn sure_stones(&self, &[own, _]: &[u64; 2]) -> i32 {
        let reaching = at_least(own, Self::DISTANCES);
        let passing = at_least(own, Self::DISTANCES + EVERY_BYTE);
        let last_pit = 1 << (8 * (PITS - 1));
        sum(reaching ^ passing) + i32::from(passing | reaching & (last_pit - 1) != 0)
    }

    #[inline(always)]
    fn ranks(&self, index: &Index, &[own, other]: &[u64; 2]) -> [Ranked; 2] {
        [Self::ranked(index, own), Self::ranked(index, other)]
    }

    #[inline(always)]
    fn key(&self, &[own, other]: &[u64; 2]) -> TtKey {
        // As with `TtKey::from_pair`, two positions in one bucket are confused with a chance of 2⁻⁶⁴.
        let product = u128::from(own ^ SCRAMBLERS[0]) * u128::from(SCRAMBLERS[1]);
        let check = (product >> 64) as u64 ^ product as u64 ^ other;
        TtKey::from_parts((check ^ own).wrapping_mul(SCRAMBLERS[0]), check)
    }

    #[inline(always)]
    fn outlook(&self, &[own, other]: &[u64; 2]) -> Outlook {
        let prey = [self.largest_prey(own, other), self.largest_prey(other, own)];
        let held = |pit| [byte(own, pit).into(), byte(other, pit).into()];
        self.evaluator.judge(PITS, held, prey, sum(own + other))
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::engine::solver::layout::Wide;

    fn check_against_wide<const PITS: usize>(capture: Capture, sowing: Sowing, rng: &mut Rng) {
        let rules = Rules { pits: PITS as u8, capture, sowing };
        let (packed, wide) = (Packed::<PITS>::new(rules, u8::MAX), Wide::new(rules));
        for _ in 0..2_000 {
            // Heaps of every size, down to single stones and up to the last that a byte holds.
            let (mut rows, mut left) = (Rows::default(), 255 >> rng.u32(..6));
            while left > 0 {
                let row = if rng.bool() { &mut rows.own } else { &mut rows.other };
                let heap = rng.u16(1..=left);
                row[rng.usize(..PITS)] += heap;
                left -= heap;
            }
            let pits = packed.load(&rows);
            assert_eq!(packed.playable(&pits), wide.playable(&rows), "{rows:?}");
            assert_eq!(packed.own_stones(&pits), wide.own_stones(&rows), "{rows:?}");
            assert_eq!(packed.swept(&pits), wide.swept(&rows), "{rows:?}");
            assert_eq!(packed.sure_stones(&pits), wide.sure_stones(&rows), "{rows:?}");
            assert_eq!(packed.outlook(&pits), wide.outlook(&rows), "{rows:?}");
            for pit in (0..PITS).filter(|&pit| rows.own[pit] > 0) {
                let Step { pits: after, stored, again } = wide.play(&rows, pit);
                let expected = Step { pits: packed.load(&after), stored, again };
                assert_eq!(packed.play(&pits, pit), expected, "{rows:?}, pit {pit}");
            }
        }
    }

    #[test]
    fn packed_rows_behave_as_wide_ones() {
        let mut rng = Rng::with_seed(1);
        let single =
            [Capture::Standard, Capture::Empty, Capture::None].map(|it| (it, Sowing::Single));
        for (capture, sowing) in single.into_iter().chain([(Capture::None, Sowing::Avalanche)]) {
            check_against_wide::<3>(capture, sowing, &mut rng);
            check_against_wide::<6>(capture, sowing, &mut rng);
            check_against_wide::<8>(capture, sowing, &mut rng);
        }
    }
}
