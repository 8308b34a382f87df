//! What can be said of a position's moves before any is searched.

use plyforge_core::solve::{Known, Worker};
use plyforge_core::table::Key;
use plyforge_core::{Bounds, prefetch};

use super::layout::{Layout, Step, bits};
use super::ordering::{self, Queue};
use crate::endgame::Index;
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
        let need = if step.again { self.need - step.stored } else { self.stones - self.need + 1 };
        Self { pits: step.pits, stones: self.stones - step.stored, need }
    }

    /// The bounds on a move's share, from those on the share of whoever moves next.
    #[inline(always)]
    fn share_of(&self, step: &Step<P>, next: Bounds) -> Bounds {
        if step.again {
            Bounds { lower: step.stored + next.lower, upper: step.stored + next.upper }
        } else {
            Bounds { lower: self.stones - next.upper, upper: self.stones - next.lower }
        }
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
    pub fn added_to(self, mut known: Known, need: i32) -> Known {
        if self.share >= need {
            (known.bounds.lower, known.hint) = (self.share, self.pit);
        } else {
            known.bounds.upper = self.share;
        }
        known
    }
}

/// The mover's share, as far as it is known without a search or a table.
#[inline(always)]
fn at_a_glance<L: Layout>(layout: &L, pits: &L::Pits, stones: i32) -> Bounds {
    match layout.swept(pits) {
        Some(share) => Bounds::exactly(share),
        None => Bounds { lower: layout.sure_stones(pits), upper: stones },
    }
}

/// Gives a move that is known to meet the need, or else the most that those known to fail can get,
/// with the others in the order to search them.
#[inline(always)]
pub fn survey<L: Layout>(
    layout: &L,
    index: &Index,
    worker: &Worker<'_>,
    question: &Question<L::Pits>,
) -> (Found, Queue) {
    let Question { ref pits, stones, need } = *question;
    let enough = |share, pit| (Found { share, pit: pit as u8 }, Queue::default());
    let mut steps = [Step::default(); MAX_PITS];
    let mut keys = [Key::of_word(0); MAX_PITS];
    let mut entries = [&0; MAX_PITS];
    let (mut ceiling, mut open, mut tabled) = (0, 0_u32, 0_u32);
    for pit in bits(layout.playable(pits)) {
        let step = layout.play(pits, pit);
        let next = at_a_glance(layout, &step.pits, stones - step.stored);
        let bounds = question.share_of(&step, next);
        if bounds.lower >= need {
            return enough(bounds.lower, pit);
        } else if bounds.upper < need {
            ceiling = ceiling.max(bounds.upper);
        } else if ((stones - step.stored) as usize) < worker.layers.len() {
            let [mover, waiter] = layout.ranks(index, &step.pits);
            (steps[pit], entries[pit]) = (step, index.entry(worker.layers, mover, waiter));
            prefetch(entries[pit]);
            tabled |= 1 << pit;
        } else {
            steps[pit] = step;
            keys[pit] = layout.key(&step.pits);
            worker.prefetch(keys[pit]);
            open |= 1 << pit;
        }
    }

    // Ranking comes before probing, to fill the wait for memory.
    let mut ranks = [0; MAX_PITS];
    for pit in bits(open) {
        ranks[pit] = ordering::rank(layout, &steps[pit], pit);
    }

    for pit in bits(tabled) {
        let share = question.share_of(&steps[pit], Bounds::exactly((*entries[pit]).into())).lower;
        if share >= need {
            return enough(share, pit);
        }
        ceiling = ceiling.max(share);
    }
    for pit in bits(open) {
        let Some(known) = worker.get(keys[pit]) else { continue };
        let bounds = question.share_of(&steps[pit], known.bounds);
        if bounds.lower >= need {
            return enough(bounds.lower, pit);
        } else if bounds.upper < need {
            ceiling = ceiling.max(bounds.upper);
            open ^= 1 << pit;
        }
    }

    (Found { share: ceiling, pit: NO_PIT }, Queue::by_rank(open, &ranks[..layout.width()]))
}
