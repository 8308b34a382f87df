//! The search far from the end: the shared table, ordering by lookahead, and sharing among threads.

use plyforge_core::solve::{Answer, Known, Worker};
use plyforge_core::table::Key;
use plyforge_core::{Bounds, Score, Stopped};

use super::cache::Cache;
use super::children::{Child, Children, MAX_MOVES};
use super::lookahead::Lookahead;
use super::shallow::{self, Shallow, quick_cost};
use super::{NO_VALUE, stability_cutoff};
use crate::bitboard::{Discs, Kernels, SQUARES, Squares, count, odd_quadrants};
use crate::rules::{Move, Reversi};

/// Threads keep out of each other's way in positions with this many empty squares or more.
const SHARED_EMPTIES: i32 = 13;
/// Added to the cost of a move that another thread is in, which puts it after all the others.
const DEFERRED: i32 = 1 << 20;

/// From this many empty squares on, the evaluation has a say in the order of moves.
const LOOKAHEAD_EMPTIES: i32 = 13;
/// The lookahead deepens by two plies for this many more empty squares.
const EMPTIES_PER_TWO_PLIES: i32 = 5;
const MAX_LOOKAHEAD: i32 = 5;
/// Hundredths of a disc that one point of [`quick_cost`] counts for.
const QUICK_COST_WEIGHT: i32 = 12;
// The lookahead need not value a move exactly that is this far above the bar, below the bar, or
// below an earlier move.
const SURE_MARGIN: i32 = 16 * Score::PER_UNIT;
const HOPELESS_MARGIN: i32 = 12 * Score::PER_UNIT;
const OUTDONE_MARGIN: i32 = 8 * Score::PER_UNIT;

const UNKNOWN: Known =
    Known { bounds: Bounds { lower: -SQUARES, upper: SQUARES }, hint: Move::PASS.code() };

/// Why a search unwinds.
enum Halt {
    Stopped,
    /// Another thread has answered for the position on the path with so many empty squares.
    Overtaken {
        empties: i32,
        found: Found,
    },
}

/// A bound, with the square that achieves it if it is a lower one.
#[derive(Clone, Copy)]
struct Found {
    value: i32,
    square: u8,
}

impl Found {
    #[inline(always)]
    fn improve(&mut self, value: i32, square: u32) {
        if value > self.value {
            *self = Self { value, square: square as u8 };
        }
    }

    /// What the table says, if that settles the question.
    #[inline(always)]
    fn of_known(Known { bounds, hint }: Known, bar: i32) -> Option<Self> {
        let value = if bounds.lower > bar { bounds.lower } else { bounds.upper };
        (bounds.lower > bar || bounds.upper < bar).then_some(Self { value, square: hint })
    }
}

/// A position in which the mover has a move, and what is asked of it.
#[derive(Clone, Copy)]
struct Node {
    discs: Discs,
    moves: u64,
    empties: i32,
    bar: i32,
}

#[inline(always)]
fn key_of(discs: Discs) -> Key {
    Key::of_pair(discs.own, discs.enemy)
}

/// One thread's run of one test.
pub struct Deep<'a, 'w, I> {
    isa: I,
    worker: &'a mut Worker<'w>,
    cache: &'a mut Cache,
    /// The positions being searched that other threads may be in too, each with its key.
    path: Vec<(Key, Node)>,
}

impl<'a, 'w, I: Kernels> Deep<'a, 'w, I> {
    pub fn new(isa: I, worker: &'a mut Worker<'w>, cache: &'a mut Cache) -> Self {
        Self { isa, worker, cache, path: Vec::new() }
    }

    /// Tests an unfinished position against the bar.
    pub fn answer(&mut self, position: &Reversi, bar: i32) -> Result<Answer<Move>, Stopped> {
        let (discs, moves) = (position.discs, position.playable);
        self.worker.meter.tick()?;
        let found = if moves == 0 {
            self.search(discs, moves, bar).map(|value| Found { value, square: Move::PASS.code() })
        } else {
            let known = self.worker.get(key_of(discs)).unwrap_or(UNKNOWN);
            // The lowest bound of all comes with no move, and a clash of keys with any.
            let has_move = Squares(moves).any(|square| square == known.hint.into());
            let node = Node { discs, moves, empties: count(discs.empty()), bar };
            match Found::of_known(known, bar) {
                Some(found) if found.value < bar || has_move => Ok(found),
                _ => self.expand(node, known),
            }
        };
        let Found { value, square } = found.map_err(|_| Stopped)?;
        Ok(if value > bar {
            Answer::AtLeast(value, Move::to(square.into()))
        } else {
            Answer::AtMost(value)
        })
    }

    /// Searches any position. The mover can play `moves`.
    #[inline(always)]
    fn search(&mut self, discs: Discs, moves: u64, bar: i32) -> Result<i32, Halt> {
        self.isa.enter(
            #[inline(always)]
            move || self.visit(Node { discs, moves, empties: count(discs.empty()), bar }),
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: Node) -> Result<i32, Halt> {
        let Node { discs, moves, empties, bar } = node;
        self.worker.meter.tick().map_err(|Stopped| Halt::Stopped)?;
        if empties <= shallow::MAX_EMPTIES {
            let mut shallow = Shallow::new(self.isa, self.cache);
            let value = shallow.search(discs, moves, bar);
            self.worker.meter.add(shallow.nodes - 1);
            return Ok(value);
        }
        if moves == 0 {
            return match self.isa.moves(discs.passed()) {
                0 => Ok(discs.final_margin()),
                replies => Ok(-self.search(discs.passed(), replies, -bar)?),
            };
        }
        if let Some(ceiling) = stability_cutoff(self.isa, discs, empties, bar) {
            return Ok(ceiling);
        }
        let known = self.worker.get(key_of(discs)).unwrap_or(UNKNOWN);
        match Found::of_known(known, bar) {
            Some(found) => Ok(found.value),
            None => Ok(self.expand(node, known)?.value),
        }
    }

    /// Searches the moves and stores the result. A stored hint is the move that proves the lower bound.
    #[inline(always)]
    fn expand(&mut self, node: Node, known: Known) -> Result<Found, Halt> {
        let (key, nodes_before) = (key_of(node.discs), self.worker.meter.nodes());
        let is_shared = self.worker.has_company() && node.empties >= SHARED_EMPTIES;
        if is_shared {
            self.check_path()?;
            self.worker.enter(key);
            self.path.push((key, node));
        }
        let searched = self.isa.enter(
            #[inline(always)]
            || self.try_moves(node, known.hint, is_shared),
        );
        if is_shared {
            self.worker.leave(key);
            self.path.pop();
        }
        let found = match searched {
            Err(Halt::Overtaken { empties, found }) if empties == node.empties => return Ok(found),
            searched => searched?,
        };
        let known = if found.value > node.bar {
            Known { bounds: Bounds { lower: found.value, ..known.bounds }, hint: found.square }
        } else {
            Known { bounds: Bounds { upper: found.value, ..known.bounds }, ..known }
        };
        self.worker.put(key, known, self.worker.meter.nodes() - nodes_before);
        Ok(found)
    }

    /// Unwinds to the first position on the path that another thread has settled meanwhile.
    fn check_path(&self) -> Result<(), Halt> {
        for &(key, Node { empties, bar, .. }) in &self.path {
            let found = self.worker.get(key).and_then(|known| Found::of_known(known, bar));
            if let Some(found) = found.filter(|it| it.value < bar || it.square != UNKNOWN.hint) {
                return Err(Halt::Overtaken { empties, found });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn try_moves(&mut self, node: Node, hint: u8, is_shared: bool) -> Result<Found, Halt> {
        let mut best = Found { value: NO_VALUE, square: UNKNOWN.hint };
        let mut children = Children::<MAX_MOVES>::new();
        self.list_open_moves(node, &mut children, &mut best);
        // The hint often settles the matter, so the others are ranked only once it has failed.
        let mut hinted = children.places().find(|&place| children.at(place).square == hint.into());
        let (mut is_ranked, mut is_eldest) = (false, true);
        while best.value < node.bar {
            if !is_ranked && hinted.is_none() {
                self.rank(node, &mut children)?;
                is_ranked = true;
            }
            let Some(place) = hinted.take().or_else(|| children.cheapest()) else { break };
            let child = children.at(place);
            let may_wait = is_shared && !is_eldest && child.cost < DEFERRED / 2;
            if may_wait && self.worker.is_busy(key_of(child.discs)) {
                child.cost += DEFERRED;
                continue;
            }
            is_eldest = false;
            let child = children.take(place);
            best.improve(-self.search(child.discs, child.moves, -node.bar)?, child.square);
        }
        Ok(best)
    }

    /// Lists the moves that the table does not settle, and notes the best of those that it does.
    #[inline(always)]
    fn list_open_moves(&self, node: Node, children: &mut Children<MAX_MOVES>, best: &mut Found) {
        let is_stored = node.empties - 1 > shallow::MAX_EMPTIES;
        for square in Squares(node.moves) {
            let child = Child::new(self.isa, node.discs, square);
            if is_stored {
                self.worker.prefetch(key_of(child.discs));
            } else {
                self.cache.prefetch(child.discs);
            }
            children.push(child);
        }
        if !is_stored {
            return;
        }
        for place in children.places() {
            let known = self.worker.get(key_of(children.at(place).discs));
            if let Some(found) = known.and_then(|it| Found::of_known(it, -node.bar)) {
                best.improve(-found.value, children.take(place).square);
            }
        }
    }

    /// Gives each move its cost: the worse it looks and the more replies it allows, the higher.
    #[inline(always)]
    fn rank(&mut self, node: Node, children: &mut Children<MAX_MOVES>) -> Result<(), Halt> {
        if !children.has_choice() {
            return Ok(());
        }
        let odd = odd_quadrants(node.discs.empty());
        let depth =
            ((node.empties - LOOKAHEAD_EMPTIES) * 2 / EMPTIES_PER_TWO_PLIES).min(MAX_LOOKAHEAD);
        let bar = -node.bar * Score::PER_UNIT;
        let (alpha, mut beta) = (bar - SURE_MARGIN, bar + HOPELESS_MARGIN);
        for place in children.places() {
            let child = children.at(place);
            child.cost = quick_cost(child, odd) * QUICK_COST_WEIGHT;
            if node.empties >= LOOKAHEAD_EMPTIES {
                let mut lookahead = Lookahead::new(self.isa);
                let value = lookahead.search(child.discs, child.moves, depth, alpha, beta);
                beta = beta.min(value.max(alpha) + OUTDONE_MARGIN);
                child.cost += value;
                self.worker.meter.add(lookahead.nodes - 1);
                self.worker.meter.tick().map_err(|Stopped| Halt::Stopped)?;
            }
        }
        Ok(())
    }
}
