//! The null-window search. All values are fail-soft bounds, and all are proven.

use plyforge_core::simd::Isa;
use plyforge_core::solve::{Answer, Known, Worker};
use plyforge_core::table::Key;
use plyforge_core::{Bounds, Stopped};

use super::bitboard::{Bits, Geometry};
use super::node::Node;
use super::ordering::promise;
use super::pairing::follower_value;

/// The moves whose bitboards are worked out together: one AVX2 vector of words.
const LANES: usize = 4;
/// With so many plies left, a subtree is worth leaving to the thread that is in it.
const SHARED_PLIES: i32 = 14;
/// The low bits of a rank, which hold the move's place among the children.
const PLACE_BITS: u32 = 5;
/// With so few plies left, searching is cheaper than looking up.
const UNSTORED_PLIES: i32 = 4;
/// Sends a rank behind all others.
const DEFERRAL: i32 = 1 << 28;
const UNKNOWN: Bounds = Bounds { lower: -100, upper: 100 };

/// The safe moves of a position, and what each leads to. `N` is a multiple of [`LANES`].
struct Children<B, const N: usize> {
    count: usize,
    cells: [B; N],
    threats: [B; N],
    replies: [B; N],
    enemy_spans: [B; N],
}

impl<B: Bits, const N: usize> Children<B, N> {
    #[inline(always)]
    fn of(node: &Node<B>, geometry: &impl Geometry<Bits = B>, with_spans: bool) -> Self {
        let none = [B::NONE; N];
        let count = node.safe.count() as usize;
        let mut all = Self { count, cells: none, threats: none, replies: none, enemy_spans: none };
        let mut left = node.safe;
        for batch in 0..N / LANES {
            let lanes = batch * LANES..(batch + 1) * LANES;
            for at in lanes.clone() {
                all.cells[at] = left.lowest();
                left = left ^ all.cells[at];
            }
            for at in lanes.clone() {
                let filled = node.filled | all.cells[at];
                all.threats[at] = geometry.threats(node.own | all.cells[at], filled);
                all.replies[at] = geometry.safe_moves(filled, all.threats[at]);
            }
            if with_spans {
                for at in lanes {
                    all.enemy_spans[at] = geometry.span(node.own | all.cells[at]);
                }
            }
            if !left.any() {
                break;
            }
        }
        all
    }

    #[inline(always)]
    fn node(&self, parent: &Node<B>, at: usize) -> Node<B> {
        parent.child(self.cells[at], self.threats[at], self.enemy_spans[at], self.replies[at])
    }
}

/// One thread's search, on boards of at most `N` columns.
pub struct Negamax<'a, 'w, G, I, const N: usize> {
    geometry: G,
    isa: I,
    worker: &'a mut Worker<'w>,
}

impl<'a, 'w, G: Geometry, I: Isa, const N: usize> Negamax<'a, 'w, G, I, N> {
    pub fn new(geometry: G, isa: I, worker: &'a mut Worker<'w>) -> Self {
        Self { geometry, isa, worker }
    }

    /// Tests a position whose mover has a safe move and no win in one.
    pub fn test(&mut self, node: &Node<G::Bits>, beta: i32) -> Result<Answer<u8>, Stopped> {
        self.worker.meter.tick()?;
        let key = node.key(&self.geometry);
        let known = self.look_up(key);
        if known.upper < beta {
            return Ok(Answer::AtMost(known.upper));
        }
        let (value, cell) = self.search_moves(node, beta)?;
        Ok(match value >= beta {
            true => Answer::AtLeast(value, self.geometry.column_of(cell) as u8),
            false => Answer::AtMost(value),
        })
    }

    /// The value of a win `plies` after `node`.
    #[inline(always)]
    fn win_in(&self, node: &Node<G::Bits>, plies: usize) -> i32 {
        self.geometry.shape().value_of_stone(node.stones + plies)
    }

    /// The plies within which a win must come to decide the test.
    #[inline(always)]
    fn plies_left(&self, node: &Node<G::Bits>, beta: i32) -> i32 {
        (self.geometry.shape().cells() - node.stones) as i32 + 2 - 2 * beta.max(1 - beta)
    }

    #[inline(always)]
    fn look_up(&self, key: Key) -> Bounds {
        self.worker.get(key).map_or(UNKNOWN, |known| known.bounds)
    }

    /// What is plain of a position whose mover has a safe move and no win in one.
    #[inline(always)]
    fn plain_bounds(&self, node: &Node<G::Bits>) -> Bounds {
        let lower = if node.enemy_span.any() { -self.win_in(node, 4) } else { 0 };
        let upper = if node.own_span.any() { self.win_in(node, 3) } else { 0 };
        Bounds { lower, upper }
    }

    /// Searches a position, and stores the result with what was `known`.
    #[inline(always)]
    fn search_and_store(
        &mut self,
        node: &Node<G::Bits>,
        beta: i32,
        key: Key,
        known: Bounds,
    ) -> Result<i32, Stopped> {
        let before = self.worker.meter.nodes();
        let (value, _) = self.search_moves(node, beta)?;
        let bounds = match value >= beta {
            true => Bounds { lower: value, ..known },
            false => Bounds { upper: value, ..known },
        };
        self.worker.put(key, Known { bounds, hint: 0 }, self.worker.meter.nodes() - before);
        Ok(value)
    }

    /// Plays out forced moves, then searches the position in which there is a choice.
    #[inline(always)]
    fn search_forced(&mut self, start: &Node<G::Bits>, mut beta: i32) -> Result<i32, Stopped> {
        let (mut node, mut sign) = (*start, 1);
        loop {
            self.worker.meter.add(1);
            node = node.after(node.safe, &self.geometry);
            (beta, sign) = (1 - beta, -sign);
            if !node.safe.any() {
                return Ok(sign * -self.win_in(&node, 2));
            }
            if let Some(value) = cutoff(self.plain_bounds(&node), beta) {
                return Ok(sign * value);
            }
            if node.safe.has_several() {
                break;
            }
        }
        if self.plies_left(&node, beta) <= UNSTORED_PLIES {
            return Ok(sign * self.search_moves(&node, beta)?.0);
        }
        let key = node.key(&self.geometry);
        self.worker.prefetch(key);
        if let Some(value) =
            self.paired_value(node.own ^ node.filled, node.enemy_threats, node.filled, 1 - beta)
        {
            return Ok(sign * -value);
        }
        let known = self.look_up(key);
        let value = match cutoff(known, beta) {
            Some(value) => value,
            None => self.search_and_store(&node, beta, key, known)?,
        };
        Ok(sign * value)
    }

    /// What pairing is worth to the side that has just moved, if that is `beta` or more.
    #[inline(always)]
    fn paired_value(
        &self,
        stones: G::Bits,
        threats: G::Bits,
        filled: G::Bits,
        beta: i32,
    ) -> Option<i32> {
        if beta > 1 && !threats.any() {
            return None;
        }
        follower_value(&self.geometry, stones, threats, filled).filter(|&value| value >= beta)
    }

    /// Gives a bound on the value and, if it is `beta` or more, the cell that achieves it.
    fn search_moves(&mut self, node: &Node<G::Bits>, beta: i32) -> Result<(i32, G::Bits), Stopped> {
        self.isa.enter(
            #[inline(always)]
            || self.expand(node, beta),
        )
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<G::Bits>, beta: i32) -> Result<(i32, G::Bits), Stopped> {
        self.worker.meter.tick()?;
        let plies_left = self.plies_left(node, beta);
        let uses_table = plies_left > UNSTORED_PLIES + 1;
        let children = Children::<_, N>::of(node, &self.geometry, uses_table);
        let count = children.count.min(N);

        // A move that leaves no safe reply wins in three.
        if let Some(at) = (0..count).find(|&at| !children.replies[at].any()) {
            return Ok((self.win_in(node, 3), children.cells[at]));
        }
        let plain = Bounds { lower: -self.win_in(node, 4), upper: self.win_in(node, 5) };
        if let Some(value) = cutoff(plain, beta) {
            return Ok((value, children.cells[0]));
        }

        let mut keys = [Key::of_word(0); N];
        if uses_table {
            for at in 0..count {
                keys[at] = children.node(node, at).key(&self.geometry);
                self.worker.prefetch(keys[at]);
            }
        }
        let mut ranks = [0; N];
        for at in 0..count {
            let (cell, threats) = (children.cells[at], children.threats[at]);
            if let Some(value) =
                self.paired_value(node.own | cell, threats, node.filled | cell, beta)
            {
                return Ok((value, cell));
            }
            let score = promise(&self.geometry, node, &children.node(node, at));
            ranks[at] = score << PLACE_BITS | at as i32;
        }

        let mut best = plain.lower;
        let mut known = [UNKNOWN; N];
        let mut open = count;
        if uses_table {
            open = 0;
            for at in 0..count {
                known[at] = self.look_up(keys[at]);
                match cutoff(-known[at], beta) {
                    Some(value) if value >= beta => return Ok((value, children.cells[at])),
                    Some(value) => best = best.max(value),
                    None => {
                        ranks[open] = ranks[at];
                        open += 1;
                    }
                }
            }
        }

        let is_shared = plies_left >= SHARED_PLIES && self.worker.has_company();
        let mut deferred = 0_u32;
        let mut turn = 0;
        while turn < open {
            let at = pick(&mut ranks[turn..open]);
            let child = children.node(node, at);
            if is_shared {
                if turn > 0 && deferred >> at & 1 == 0 && self.worker.is_busy(keys[at]) {
                    deferred |= 1 << at;
                    ranks[turn] -= DEFERRAL;
                    continue;
                }
                known[at] = self.look_up(keys[at]);
                self.worker.enter(keys[at]);
            }
            let value = -if is_shared && let Some(value) = cutoff(known[at], 1 - beta) {
                value
            } else if !child.safe.has_several() {
                let child =
                    if uses_table { child } else { Node { own_span: node.enemy_span, ..child } };
                let before = self.worker.meter.nodes();
                let value = self.search_forced(&child, 1 - beta)?;
                if uses_table {
                    let bounds = match value > -beta {
                        true => Bounds { lower: value, ..known[at] },
                        false => Bounds { upper: value, ..known[at] },
                    };
                    self.worker.put(
                        keys[at],
                        Known { bounds, hint: 0 },
                        self.worker.meter.nodes() - before,
                    );
                }
                value
            } else if uses_table {
                self.search_and_store(&child, 1 - beta, keys[at], known[at])?
            } else {
                self.search_moves(&Node { own_span: node.enemy_span, ..child }, 1 - beta)?.0
            };
            if is_shared {
                self.worker.leave(keys[at]);
            }
            if value >= beta {
                return Ok((value, children.cells[at]));
            }
            best = best.max(value);
            turn += 1;
        }
        Ok((best, Bits::NONE))
    }
}

/// The bound that decides a test, if either does.
#[inline(always)]
fn cutoff(bounds: Bounds, beta: i32) -> Option<i32> {
    if bounds.lower >= beta {
        Some(bounds.lower)
    } else {
        (bounds.upper < beta).then_some(bounds.upper)
    }
}

#[inline(always)]
fn place(rank: i32) -> usize {
    (rank & ((1 << PLACE_BITS) - 1)) as usize
}

/// Brings the highest rank to the front without branching, and gives its move's place.
#[inline(always)]
fn pick(ranks: &mut [i32]) -> usize {
    let mut best = ranks[0];
    for rank in &mut ranks[1..] {
        (best, *rank) = (best.max(*rank), best.min(*rank));
    }
    ranks[0] = best;
    place(best)
}
