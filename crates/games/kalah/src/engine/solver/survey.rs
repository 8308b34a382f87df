//! What can be said of a position's moves before any is searched.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use plyforge_search::tt::BoundsEntry;
use plyforge_search::tt::TtKey;
use plyforge_search::{Bounds, SearchContext, prefetch};

use super::layout::{Layout, Step, bits};
use super::ordering::{self, Queue};
use crate::engine::endgame::Index;
use crate::rules::MAX_PITS;

/// The hint of an entry that has no lower bound. Any other hint is a pit that achieves the bound.
pub const NO_PIT: u8 = u8::MAX;

/// Can the mover of this unfinished game get `need`, at least 1, of the `stones` in play?
#[derive(Clone, Copy)]
pub struct Question<P> {
    pub pits: P,
    pub stones: i32,
    pub need: i32,
}

impl<P: Copy> Question<P> {
    /// The stones that the player who is nearer their goal must still store. The size of a proof
    /// follows this more closely than it does the stones in play.
    #[inline(always)]
    pub fn race(&self) -> i32 {
        self.need.min(self.stones - self.need + 1)
    }

    /// The question that decides whether a move meets the need.
    #[inline(always)]
    pub fn after(&self, step: &Step<P>) -> Self {
        Self {
            pits: step.pits,
            stones: self.stones - step.stored,
            need: select_unpredictable(
                step.again,
                self.need - step.stored,
                self.stones - self.need + 1,
            ),
        }
    }

    /// The bounds on a move's share, from those on the share of whoever moves next.
    #[inline(always)]
    fn share_of(&self, step: &Step<P>, next: Bounds) -> Bounds {
        let pick = |again, passed| {
            select_unpredictable(step.again, step.stored + again, self.stones - passed)
        };
        Bounds { lower: pick(next.lower, next.upper), upper: pick(next.upper, next.lower) }
    }
}

/// A share that `pit` is sure of, if that meets the need; else the most that any move gets.
#[derive(Clone, Copy)]
pub struct Found {
    pub share: i32,
    pub pit: u8,
}

impl Found {
    /// All that is known once this has answered a `need` that `known` left open.
    #[inline(always)]
    pub fn added_to(self, mut known: BoundsEntry, need: i32) -> BoundsEntry {
        if self.share >= need {
            (known.bounds.lower, known.tt_move) = (self.share, self.pit);
        } else {
            known.bounds.upper = self.share;
        }
        known
    }
}

/// Looks over the moves of one position at a time.
pub struct Survey<'a, L: Layout> {
    layout: &'a L,
    index: &'a Index,
    /// By pit. They are kept here only so as not to be cleared for each position.
    steps: [Step<L::Pits>; MAX_PITS],
    keys: [TtKey; MAX_PITS],
    entries: [&'a u8; MAX_PITS],
    ranks: [i32; MAX_PITS],
}

impl<'a, L: Layout> Survey<'a, L> {
    pub fn new(layout: &'a L) -> Self {
        Self {
            layout,
            index: Index::of(layout.width() as u8),
            steps: Default::default(),
            keys: [TtKey::from_parts(0, 0); MAX_PITS],
            entries: [&0; MAX_PITS],
            ranks: [0; MAX_PITS],
        }
    }

    /// Gives a move that is known to meet the need, or else the most that those known to fail can
    /// get, with the others in the order to search them.
    #[inline(always)]
    pub fn run<'w: 'a>(
        &mut self,
        context: &SearchContext<'w>,
        question: &Question<L::Pits>,
    ) -> (Found, Queue) {
        let mut sieve = Sieve { need: question.need, ceiling: 0, open: 0 };
        match self.sift(context, question, &mut sieve) {
            Break(enough) => (enough, Queue::default()),
            Continue(()) => (
                Found { share: sieve.ceiling, pit: NO_PIT },
                Queue::by_rank(sieve.open, &self.ranks[..self.layout.width()]),
            ),
        }
    }

    /// Bounds the moves in ever dearer ways.
    #[inline(always)]
    fn sift<'w: 'a>(
        &mut self,
        context: &SearchContext<'w>,
        question: &Question<L::Pits>,
        sieve: &mut Sieve,
    ) -> ControlFlow<Found> {
        let (layout, mut tabled) = (self.layout, 0);
        sieve.open = layout.playable(&question.pits);
        for pit in bits(sieve.open) {
            let step = layout.play(&question.pits, pit);
            let left = question.stones - step.stored;
            let next = match layout.swept(&step.pits) {
                Some(share) => Bounds::exactly(share),
                None => Bounds { lower: layout.sure_stones(&step.pits), upper: left },
            };
            sieve.pass(pit, question.share_of(&step, next))?;
            tabled |= u32::from((left as usize) < context.layers.len()) << pit;
            self.steps[pit] = step;
        }

        // All the probes are started before any is read, so that their waits for memory overlap.
        tabled &= sieve.open;
        for pit in bits(tabled) {
            let [mover, waiter] = layout.ranks(self.index, &self.steps[pit].pits);
            self.entries[pit] = self.index.entry(context.layers, mover, waiter);
            prefetch(self.entries[pit]);
        }
        for pit in bits(sieve.open ^ tabled) {
            self.keys[pit] = layout.key(&self.steps[pit].pits);
            context.prefetch(self.keys[pit]);
        }
        for pit in bits(tabled) {
            let next = Bounds::exactly((*self.entries[pit]).into());
            sieve.pass(pit, question.share_of(&self.steps[pit], next))?;
        }

        // The evaluation fills the rest of the wait. A lone move needs none.
        for pit in bits(if sieve.open.is_power_of_two() { 0 } else { sieve.open }) {
            let step = &self.steps[pit];
            let outlook = layout.outlook(&step.pits);
            let captured = i32::from(outlook.prey[0]) + i32::from(outlook.prey[0] > 0);
            let next = Bounds { lower: captured, upper: question.stones - step.stored };
            sieve.pass(pit, question.share_of(step, next))?;
            self.ranks[pit] = ordering::rank(layout, question, pit, step, outlook);
        }
        for pit in bits(sieve.open) {
            if let Some(known) = context.probe_bounds(self.keys[pit]) {
                sieve.pass(pit, question.share_of(&self.steps[pit], known.bounds))?;
            }
        }
        Continue(())
    }
}

/// Sorts out the moves whose bounds answer the question.
struct Sieve {
    need: i32,
    /// The most that any of the moves known to fail can get.
    ceiling: i32,
    /// A bit for each pit that is still in doubt.
    open: u32,
}

impl Sieve {
    /// Takes in the bounds on an open move's share, and breaks off if it meets the need.
    #[inline(always)]
    fn pass(&mut self, pit: usize, share: Bounds) -> ControlFlow<Found> {
        if share.lower >= self.need {
            return Break(Found { share: share.lower, pit: pit as u8 });
        }
        let fails = share.upper < self.need;
        self.ceiling = self.ceiling.max(select_unpredictable(fails, share.upper, 0));
        self.open ^= u32::from(fails) << pit;
        Continue(())
    }
}
