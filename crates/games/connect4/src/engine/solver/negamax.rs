//! Null-window negamax. All values are fail-soft bounds, and all are proven.

use plyforge_nnue::Vectors;
use plyforge_search::solve::TestResult;
use plyforge_search::tt::BoundsEntry;
use plyforge_search::{Bounds, SearchContext, Stopped};

use super::bitboard::{Bitboard, Geometry};
use super::children::ChildBatch;
use super::history::MoveHistory;
use super::local_tt::{LocalTt, PositionHash};
use super::node::SolverNode;
use super::ordering::Heuristics;

/// With at most so many plies left, a position is kept in [`LocalTt`] instead of the shared table.
const LOCAL_TT_PLIES: i32 = 11;
/// With so many plies left, a cutoff updates the history.
const HISTORY_PLIES: i32 = 10;
/// With so many plies left, ABDADA defers a subtree that another thread is in.
const ABDADA_PLIES: i32 = 14;
/// Mirror images share a key while at most one cell in this many is filled. Later they seldom meet.
const MIRROR_FILL: usize = 3;
/// With so many plies left, the book is probed.
const BOOK_PLIES: i32 = 16;
const UNKNOWN: Bounds = Bounds { lower: -100, upper: 100 };

/// The moves still to try. An entry holds a priority above its column, or is 0.
struct MoveQueue<const N: usize>([u32; N]);

impl<const N: usize> MoveQueue<N> {
    const COLUMN_BITS: u32 = 5;
    const NOT_DEFERRED: u32 = 1 << 24;

    #[inline(always)]
    fn push(&mut self, column: usize, priority: i32) {
        let priority = ((priority + (1 << 16)) as u32) << Self::COLUMN_BITS;
        self.0[column] = Self::NOT_DEFERRED | priority | column as u32;
    }

    #[inline(always)]
    fn peek(&self) -> Option<usize> {
        let best = self.0.iter().fold(0, |best, &score| score.max(best));
        (best != 0).then_some(best as usize % (1 << Self::COLUMN_BITS))
    }

    #[inline(always)]
    fn remove(&mut self, column: usize) {
        self.0[column] = 0;
    }

    /// Sends a move to the back, unless it has been there before.
    #[inline(always)]
    fn defer(&mut self, column: usize) -> bool {
        let is_first_time = self.0[column] & Self::NOT_DEFERRED != 0;
        self.0[column] &= !Self::NOT_DEFERRED;
        is_first_time
    }
}

/// One thread's search, on boards of at most `N` columns.
pub struct Negamax<'a, 'w, G, O, I, const N: usize> {
    geometry: G,
    heuristics: O,
    isa: I,
    context: &'a mut SearchContext<'w>,
    local_tt: &'a mut LocalTt,
    /// Positions with fewer stones share a key with their mirror images.
    mirror_stones: usize,
    history: &'a mut MoveHistory,
}

impl<G: Geometry, O: Heuristics<G, N>, I: Vectors, const N: usize> Negamax<'_, '_, G, O, I, N> {
    /// Tests a position whose mover has a safe move and no win in one.
    pub fn test(
        (geometry, heuristics, isa): (G, O, I),
        context: &mut SearchContext<'_>,
        root: &SolverNode<G::Bitboard>,
        beta: i32,
    ) -> Result<TestResult<u8>, Stopped> {
        let mirror_stones = match root.can_meet_mirror(&geometry) {
            true => geometry.dims().cells() / MIRROR_FILL,
            false => 0,
        };
        let (value, cell) = LocalTt::with(|local_tt| {
            let history = &mut MoveHistory::new();
            let mut search =
                Negamax { geometry, heuristics, isa, context, local_tt, mirror_stones, history };
            match search.probe_shared(search.hash(root)) {
                known if known.upper < beta => Ok((known.upper, Bitboard::NONE)),
                _ => search.search(root, beta),
            }
        })?;
        Ok(match value >= beta {
            true => TestResult::AtLeast(value, geometry.column_of(cell) as u8),
            false => TestResult::AtMost(value),
        })
    }

    #[inline(always)]
    fn hash(&self, node: &SolverNode<G::Bitboard>) -> PositionHash {
        node.hash(node.stones < self.mirror_stones, &self.geometry)
    }

    #[inline(always)]
    fn probe_shared(&self, hash: PositionHash) -> Bounds {
        self.context.probe_bounds(hash.key()).map_or(UNKNOWN, |known| known.bounds)
    }

    /// What is known of a position with `plies_left`. From the local table, only how it decides the
    /// test.
    #[inline(always)]
    fn probe(&self, node: &SolverNode<G::Bitboard>, hash: PositionHash, plies_left: i32) -> Bounds {
        if plies_left <= LOCAL_TT_PLIES {
            return self.local_tt.get(hash).map_or(UNKNOWN, Bounds::exactly);
        }
        // An entry in the table already includes what the book says.
        match self.context.probe_bounds(hash.key()) {
            Some(known) => known.bounds,
            None if plies_left >= BOOK_PLIES => self.heuristics.probe_book(node).unwrap_or(UNKNOWN),
            None => UNKNOWN,
        }
    }

    /// Searches a position whose `known` bounds leave the test open, and stores the result.
    #[inline(always)]
    fn search_and_store(
        &mut self,
        node: &SolverNode<G::Bitboard>,
        (hash, known): (PositionHash, Bounds),
        beta: i32,
        search: impl FnOnce(&mut Self) -> Result<i32, Stopped>,
    ) -> Result<i32, Stopped> {
        let since = self.context.counter.nodes();
        let value = search(self)?;
        if node.plies_left(beta, &self.geometry) <= LOCAL_TT_PLIES {
            self.local_tt.put(hash, value);
            return Ok(value);
        }
        let bounds = match value >= beta {
            true => Bounds { lower: value, ..known },
            false => Bounds { upper: value, ..known },
        };
        let nodes = self.context.counter.nodes() - since;
        self.context.store_bounds(hash.key(), BoundsEntry { bounds, tt_move: 0 }, nodes);
        self.heuristics.record(node, bounds, nodes);
        Ok(value)
    }

    /// Plays out forced moves without recursion, and searches the position in which there is a
    /// choice.
    #[inline(always)]
    fn search_child(
        &mut self,
        child: &SolverNode<G::Bitboard>,
        mut beta: i32,
    ) -> Result<i32, Stopped> {
        if child.safe.has_several() {
            return Ok(self.search(child, beta)?.0);
        }
        let (mut node, mut sign) = (*child, 1);
        while !node.safe.has_several() {
            self.context.counter.add(1);
            node = node.after(node.safe, &self.geometry);
            (beta, sign) = (1 - beta, -sign);
            if let Some(value) = cutoff(node.static_bounds(&self.geometry), beta) {
                return Ok(sign * value);
            }
        }
        let (hash, plies_left) = (self.hash(&node), node.plies_left(beta, &self.geometry));
        let known = self.probe(&node, hash, plies_left);
        // TT cutoff.
        let value = match cutoff(known, beta) {
            Some(value) => value,
            None => self.search_and_store(
                &node,
                (hash, known),
                beta,
                #[inline(always)]
                |this| Ok(this.search(&node, beta)?.0),
            )?,
        };
        Ok(sign * value)
    }

    /// Gives a bound on the value and, if it is `beta` or more, cells whose lowest achieves it.
    fn search(
        &mut self,
        node: &SolverNode<G::Bitboard>,
        beta: i32,
    ) -> Result<(i32, G::Bitboard), Stopped> {
        self.isa.enter(
            #[inline(always)]
            || {
                self.context.counter.tick()?;
                let mut children = ChildBatch::of(node, &self.geometry);
                let (decided, visited) = children.static_cutoff(node, beta, &self.geometry);
                self.context.counter.add(visited);
                match decided {
                    Some(decided) => Ok(decided),
                    None => self.expand(node, &mut children, beta),
                }
            },
        )
    }

    /// Move ordering: the heuristics' score plus the history bonus.
    #[inline(always)]
    fn queue(
        &self,
        node: &SolverNode<G::Bitboard>,
        children: &ChildBatch<G::Bitboard, N>,
        beta: i32,
    ) -> MoveQueue<N> {
        let mut queue = MoveQueue([0; N]);
        self.heuristics.score(
            self.isa,
            &self.geometry,
            node,
            children,
            beta,
            #[inline(always)]
            |at, score| {
                queue.push(at, score + self.history.bonus(node, children.cells[at]));
            },
        );
        queue
    }

    /// Probes all the children, then searches those that the tables leave open.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &SolverNode<G::Bitboard>,
        children: &mut ChildBatch<G::Bitboard, N>,
        beta: i32,
    ) -> Result<(i32, G::Bitboard), Stopped> {
        let plies_left = node.plies_left(beta, &self.geometry) - 1;
        let uses_shared_tt = plies_left > LOCAL_TT_PLIES;
        let mut hashes = [PositionHash::default(); N];
        children.find_live_cells(node, &self.geometry);
        for cell in node.safe.cells() {
            let at = self.geometry.column_of(cell);
            hashes[at] = self.hash(&children.node(node, at));
            if uses_shared_tt {
                self.context.prefetch(hashes[at].key());
            }
        }
        // Move ordering hides the latency of the prefetches.
        let mut queue =
            if uses_shared_tt { self.queue(node, children, beta) } else { MoveQueue([0; N]) };
        // Enhanced transposition cutoffs (ETC).
        let mut known = [UNKNOWN; N];
        for cell in node.safe.cells() {
            let at = self.geometry.column_of(cell);
            known[at] = self.probe(&children.node(node, at), hashes[at], plies_left);
            if -known[at].upper >= beta {
                return Ok((-known[at].upper, cell));
            }
        }
        if !uses_shared_tt {
            queue = self.queue(node, children, beta);
        }

        let uses_abdada = plies_left >= ABDADA_PLIES && self.context.is_parallel();
        let (mut best, started) = (-node.win_in(4, &self.geometry), self.context.counter.nodes());
        while let Some(at) = queue.peek() {
            let (child, key) = (children.node(node, at), hashes[at].key());
            // ABDADA: defer a move that another thread is searching, and probe again.
            if uses_abdada && -known[at].lower >= beta {
                let is_first_move = self.context.counter.nodes() == started;
                if !is_first_move && self.context.is_busy(key) && queue.defer(at) {
                    continue;
                }
                known[at] = self.probe(&child, hashes[at], plies_left);
            }
            queue.remove(at);
            let value = -match cutoff(known[at], 1 - beta) {
                Some(value) => value,
                None => {
                    if uses_abdada {
                        self.context.enter(key);
                    }
                    let value = self.search_and_store(
                        &child,
                        (hashes[at], known[at]),
                        1 - beta,
                        #[inline(always)]
                        |this| this.search_child(&child, 1 - beta),
                    )?;
                    if uses_abdada {
                        self.context.leave(key);
                    }
                    value
                }
            };
            if value >= beta {
                if plies_left >= HISTORY_PLIES {
                    self.history.update(
                        node,
                        children.cells[at],
                        self.context.counter.nodes() - started,
                    );
                }
                return Ok((value, children.cells[at]));
            }
            best = best.max(value);
        }
        Ok((best, Bitboard::NONE))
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
