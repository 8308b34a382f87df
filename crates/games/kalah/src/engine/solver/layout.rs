//! What the solver asks of a way to hold the pits, and the way that fits every game.

use plyforge_search::tt::TtKey;

use crate::engine::endgame::{Index, Ranked};
use crate::engine::eval::{Evaluator, Outlook};
use crate::rules::{Rows, Rules, stones_in};

/// A way to hold and sow the pits under one rule set.
pub trait Layout: Sync {
    /// Both rows, as the mover sees them.
    type Pits: Copy + Default;

    /// The pits a side.
    fn width(&self) -> usize;

    /// The same pits in this layout.
    fn load(&self, rows: &Rows) -> Self::Pits;

    /// The same pits as the waiter sees them.
    fn turned(&self, pits: &Self::Pits) -> Self::Pits;

    /// The stones in the mover's row.
    fn own_stones(&self, pits: &Self::Pits) -> i32;

    /// A bit for each of the mover's pits that holds stones.
    fn playable(&self, pits: &Self::Pits) -> u32;

    /// Plays a pit that holds stones.
    fn play(&self, pits: &Self::Pits, pit: usize) -> Step<Self::Pits>;

    /// If a row is empty, the stones that the sweep gives the mover.
    fn swept(&self, pits: &Self::Pits) -> Option<i32>;

    /// Stones that the mover of an unfinished game can store in this turn: one for each extra move
    /// on offer, nearest the store first, and one more if a pit then still reaches the store.
    fn sure_stones(&self, pits: &Self::Pits) -> i32;

    /// The mover's row and the waiter's, as the endgame table knows them.
    fn ranks(&self, index: &Index, pits: &Self::Pits) -> [Ranked; 2];

    /// The key in the hash table.
    fn key(&self, pits: &Self::Pits) -> TtKey;

    /// The evaluation of an unfinished position.
    fn outlook(&self, pits: &Self::Pits) -> Outlook;
}

/// A move's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step<P> {
    /// The pits, not swept, as whoever moves next sees them.
    pub pits: P,
    /// The stones that the move stored.
    pub stored: i32,
    /// Whether the same player moves next.
    pub again: bool,
}

/// The pits in a set, nearest the store first.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let pit = set.checked_ilog2()?;
        set ^= 1 << pit;
        Some(pit as usize)
    })
}

/// The rules' own rows: any size, any sowing.
pub struct Wide {
    rules: Rules,
    evaluator: &'static Evaluator,
}

impl Wide {
    pub fn new(rules: Rules) -> Self {
        Self { rules, evaluator: Evaluator::embedded(rules) }
    }
}

impl Layout for Wide {
    type Pits = Rows;

    #[inline(always)]
    fn width(&self) -> usize {
        self.rules.pits.into()
    }

    fn load(&self, rows: &Rows) -> Rows {
        *rows
    }

    #[inline(always)]
    fn turned(&self, rows: &Rows) -> Rows {
        rows.turned()
    }

    #[inline(always)]
    fn own_stones(&self, rows: &Rows) -> i32 {
        stones_in(&rows.own).into()
    }

    #[inline(always)]
    fn playable(&self, rows: &Rows) -> u32 {
        rows.own.iter().rev().fold(0, |bits, &stones| bits << 1 | u32::from(stones > 0))
    }

    #[inline]
    fn play(&self, rows: &Rows, pit: usize) -> Step<Rows> {
        let mut rows = *rows;
        let sown = self.rules.sow(&mut rows, pit);
        let pits = if sown.again { rows } else { rows.turned() };
        Step { pits, stored: sown.stored.into(), again: sown.again }
    }

    #[inline(always)]
    fn swept(&self, rows: &Rows) -> Option<i32> {
        rows.has_empty_row().then(|| stones_in(&rows.own).into())
    }

    #[inline(always)]
    fn sure_stones(&self, rows: &Rows) -> i32 {
        let (mut extra_moves, mut one_more) = (0, false);
        for (&stones, distance) in rows.own[..self.width()].iter().rev().zip(1..) {
            extra_moves += i32::from(stones == distance);
            // An extra move from further back leaves a stone in the last pit.
            one_more |= stones >= distance.max(2);
        }
        extra_moves + i32::from(one_more)
    }

    #[inline(always)]
    fn ranks(&self, index: &Index, rows: &Rows) -> [Ranked; 2] {
        [index.rank(&rows.own), index.rank(&rows.other)]
    }

    #[inline(always)]
    fn key(&self, rows: &Rows) -> TtKey {
        let [own, other] = rows.hashes();
        TtKey::from_pair(own, other)
    }

    #[inline(always)]
    fn outlook(&self, rows: &Rows) -> Outlook {
        self.evaluator.outlook(rows)
    }
}
