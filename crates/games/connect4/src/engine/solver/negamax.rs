//! The null-window search. All values are fail-soft bounds, and all are proven.

use plyforge_game::simd::Isa;
use plyforge_search::solve::TestResult;
use plyforge_search::tt::BoundsEntry;
use plyforge_search::{Bounds, SearchContext, Stopped};

use super::bitboard::{Bits, Geometry};
use super::children::Children;
use super::history::History;
use super::node::Node;
use super::ordering::Guide;
use super::recent::{Digest, Recent};

/// With at most so many plies left, a position is kept in [`Recent`] instead of the shared table.
const RECENT_PLIES: i32 = 11;
/// With so many plies left, a cut-off is worth learning from.
const HISTORY_PLIES: i32 = 10;
/// With so many plies left, a subtree is worth leaving to the thread that is in it.
const SHARED_PLIES: i32 = 14;
/// Mirror images share a key while at most one cell in this many is filled. Later they seldom meet.
const MIRROR_FILL: usize = 3;
/// With so many plies left, a position is worth a look in the book.
const BOOK_PLIES: i32 = 16;
const UNKNOWN: Bounds = Bounds { lower: -100, upper: 100 };

/// The moves still to try. A rank holds a priority above its column, or is 0.
struct Queue<const N: usize>([u32; N]);

impl<const N: usize> Queue<N> {
    const COLUMN_BITS: u32 = 5;
    const FRESH: u32 = 1 << 24;

    #[inline(always)]
    fn push(&mut self, column: usize, priority: i32) {
        let priority = ((priority + (1 << 16)) as u32) << Self::COLUMN_BITS;
        self.0[column] = Self::FRESH | priority | column as u32;
    }

    #[inline(always)]
    fn peek(&self) -> Option<usize> {
        let best = self.0.iter().fold(0, |best, &rank| rank.max(best));
        (best != 0).then_some(best as usize % (1 << Self::COLUMN_BITS))
    }

    #[inline(always)]
    fn remove(&mut self, column: usize) {
        self.0[column] = 0;
    }

    /// Sends a move to the back, unless it has been there before.
    #[inline(always)]
    fn defer(&mut self, column: usize) -> bool {
        let was_fresh = self.0[column] & Self::FRESH != 0;
        self.0[column] &= !Self::FRESH;
        was_fresh
    }
}

/// One thread's search, on boards of at most `N` columns.
pub struct Negamax<'a, 'w, G, O, I, const N: usize> {
    geometry: G,
    guide: O,
    isa: I,
    context: &'a mut SearchContext<'w>,
    recent: &'a mut Recent,
    /// Positions with fewer stones share a key with their mirror images.
    mirror_stones: usize,
    history: &'a mut History,
}

impl<G: Geometry, O: Guide<G, N>, I: Isa, const N: usize> Negamax<'_, '_, G, O, I, N> {
    /// Tests a position whose mover has a safe move and no win in one.
    pub fn test(
        (geometry, guide, isa): (G, O, I),
        context: &mut SearchContext<'_>,
        root: &Node<G::Bits>,
        beta: i32,
    ) -> Result<TestResult<u8>, Stopped> {
        let mirror_stones = match root.can_meet_mirror(&geometry) {
            true => geometry.shape().cells() / MIRROR_FILL,
            false => 0,
        };
        let (value, cell) = Recent::with(|recent| {
            let history = &mut History::new();
            let mut search =
                Negamax { geometry, guide, isa, context, recent, mirror_stones, history };
            match search.look_up_shared(search.digest(root)) {
                known if known.upper < beta => Ok((known.upper, Bits::NONE)),
                _ => search.search(root, beta),
            }
        })?;
        Ok(match value >= beta {
            true => TestResult::AtLeast(value, geometry.column_of(cell) as u8),
            false => TestResult::AtMost(value),
        })
    }

    #[inline(always)]
    fn digest(&self, node: &Node<G::Bits>) -> Digest {
        node.digest(node.stones < self.mirror_stones, &self.geometry)
    }

    #[inline(always)]
    fn look_up_shared(&self, digest: Digest) -> Bounds {
        self.context.probe_bounds(digest.key()).map_or(UNKNOWN, |known| known.bounds)
    }

    /// What is known of a position with `plies_left`. Of a recent one, only how it decides the test.
    #[inline(always)]
    fn look_up(&self, node: &Node<G::Bits>, digest: Digest, plies_left: i32) -> Bounds {
        if plies_left <= RECENT_PLIES {
            return self.recent.get(digest).map_or(UNKNOWN, Bounds::exactly);
        }
        // An entry in the table already includes what the book says.
        match self.context.probe_bounds(digest.key()) {
            Some(known) => known.bounds,
            None if plies_left >= BOOK_PLIES => self.guide.recall(node).unwrap_or(UNKNOWN),
            None => UNKNOWN,
        }
    }

    /// Searches a position whose `known` bounds leave the test open, and stores the result.
    #[inline(always)]
    fn search_and_store(
        &mut self,
        node: &Node<G::Bits>,
        (digest, known): (Digest, Bounds),
        beta: i32,
        search: impl FnOnce(&mut Self) -> Result<i32, Stopped>,
    ) -> Result<i32, Stopped> {
        let since = self.context.counter.nodes();
        let value = search(self)?;
        if node.plies_left(beta, &self.geometry) <= RECENT_PLIES {
            self.recent.put(digest, value);
            return Ok(value);
        }
        let bounds = match value >= beta {
            true => Bounds { lower: value, ..known },
            false => Bounds { upper: value, ..known },
        };
        let nodes = self.context.counter.nodes() - since;
        self.context.store_bounds(digest.key(), BoundsEntry { bounds, tt_move: 0 }, nodes);
        self.guide.note(node, bounds, nodes);
        Ok(value)
    }

    /// Plays out forced moves, and searches the position in which there is a choice.
    #[inline(always)]
    fn search_child(&mut self, child: &Node<G::Bits>, mut beta: i32) -> Result<i32, Stopped> {
        if child.safe.has_several() {
            return Ok(self.search(child, beta)?.0);
        }
        let (mut node, mut sign) = (*child, 1);
        while !node.safe.has_several() {
            self.context.counter.add(1);
            node = node.after(node.safe, &self.geometry);
            (beta, sign) = (1 - beta, -sign);
            if let Some(value) = cutoff(node.plain_bounds(&self.geometry), beta) {
                return Ok(sign * value);
            }
        }
        let (digest, plies_left) = (self.digest(&node), node.plies_left(beta, &self.geometry));
        let known = self.look_up(&node, digest, plies_left);
        let value = match cutoff(known, beta) {
            Some(value) => value,
            None => self.search_and_store(
                &node,
                (digest, known),
                beta,
                #[inline(always)]
                |this| Ok(this.search(&node, beta)?.0),
            )?,
        };
        Ok(sign * value)
    }

    /// Gives a bound on the value and, if it is `beta` or more, cells whose lowest achieves it.
    fn search(&mut self, node: &Node<G::Bits>, beta: i32) -> Result<(i32, G::Bits), Stopped> {
        self.isa.enter(
            #[inline(always)]
            || {
                self.context.counter.tick()?;
                let mut children = Children::of(node, &self.geometry);
                let (decided, seen) = children.decide(node, beta, &self.geometry);
                self.context.counter.add(seen);
                match decided {
                    Some(decided) => Ok(decided),
                    None => self.expand(node, &mut children, beta),
                }
            },
        )
    }

    /// The safe moves, ranked.
    #[inline(always)]
    fn queue(&self, node: &Node<G::Bits>, children: &Children<G::Bits, N>, beta: i32) -> Queue<N> {
        let mut queue = Queue([0; N]);
        self.guide.rank(
            &self.geometry,
            node,
            children,
            beta,
            #[inline(always)]
            |at, rank| {
                queue.push(at, rank + self.history.bonus(node, children.cells[at]));
            },
        );
        queue
    }

    /// Looks all the moves up, then searches those that the tables leave open.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node<G::Bits>,
        children: &mut Children<G::Bits, N>,
        beta: i32,
    ) -> Result<(i32, G::Bits), Stopped> {
        let plies_left = node.plies_left(beta, &self.geometry) - 1;
        let is_far = plies_left > RECENT_PLIES;
        let mut digests = [Digest::default(); N];
        children.find_spans(node, &self.geometry);
        for cell in node.safe.cells() {
            let at = self.geometry.column_of(cell);
            digests[at] = self.digest(&children.node(node, at));
            if is_far {
                self.context.prefetch(digests[at].key());
            }
        }
        // Ranking fills the wait for the shared table.
        let mut queue = if is_far { self.queue(node, children, beta) } else { Queue([0; N]) };
        let mut known = [UNKNOWN; N];
        for cell in node.safe.cells() {
            let at = self.geometry.column_of(cell);
            known[at] = self.look_up(&children.node(node, at), digests[at], plies_left);
            if -known[at].upper >= beta {
                return Ok((-known[at].upper, cell));
            }
        }
        if !is_far {
            queue = self.queue(node, children, beta);
        }

        let is_shared = plies_left >= SHARED_PLIES && self.context.is_parallel();
        let (mut best, started) = (-node.win_in(4, &self.geometry), self.context.counter.nodes());
        while let Some(at) = queue.peek() {
            let (child, key) = (children.node(node, at), digests[at].key());
            if is_shared && -known[at].lower >= beta {
                let is_eldest = self.context.counter.nodes() == started;
                if !is_eldest && self.context.is_busy(key) && queue.defer(at) {
                    continue;
                }
                known[at] = self.look_up(&child, digests[at], plies_left);
            }
            queue.remove(at);
            let value = -match cutoff(known[at], 1 - beta) {
                Some(value) => value,
                None => {
                    if is_shared {
                        self.context.enter(key);
                    }
                    let value = self.search_and_store(
                        &child,
                        (digests[at], known[at]),
                        1 - beta,
                        #[inline(always)]
                        |this| this.search_child(&child, 1 - beta),
                    )?;
                    if is_shared {
                        self.context.leave(key);
                    }
                    value
                }
            };
            if value >= beta {
                if plies_left >= HISTORY_PLIES {
                    self.history.learn(
                        node,
                        children.cells[at],
                        self.context.counter.nodes() - started,
                    );
                }
                return Ok((value, children.cells[at]));
            }
            best = best.max(value);
        }
        Ok((best, Bits::NONE))
    }
}

/// The bound that decides a test, if either does.
#[inline(always)]
pub fn cutoff(bounds: Bounds, beta: i32) -> Option<i32> {
    if bounds.lower >= beta {
        Some(bounds.lower)
    } else {
        (bounds.upper < beta).then_some(bounds.upper)
    }
}
