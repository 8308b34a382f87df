//! Principal variation search with Multi-ProbCut. Values are the mover's, in hundredths of a disc.

use plyforge_search::{Score, SearchContext, Stopped};

use super::entry::{Entry, key_of};
use super::lookahead::{INFINITE, Lookahead};
use super::probcut::{LEAST_PROBED_DEPTH, Margins, midgame_probe};
use super::{Child, Children, MAX_MOVES};
use crate::engine::eval::{Knowledge, Node};
use crate::engine::kernels::Kernels;
use crate::rules::bitboard::{Squares, count};

/// In the order of moves, each reply that a move allows counts for so much of its value: a move
/// that allows few is the cheaper to search.
const REPLY_COST: i32 = 20;
/// From this depth on, the table is asked about all moves before any is searched.
const LOOKUP_DEPTH: i32 = 4;
/// In the order of moves, the gain for one that the table has shown to be good at a lower depth.
const KNOWN_GOOD_GAIN: i32 = 500;
/// A late move that looks no better than the best is first searched so many plies less deeply.
const REDUCTION: i32 = 2;
const UNREDUCED_MOVES: i32 = 2;
/// Threads keep out of each other's way from this depth on.
const SHARED_DEPTH: i32 = 5;

/// The values strictly between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The window that asks only whether a value reaches `beta`.
    #[inline(always)]
    pub const fn reaching(beta: i32) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window as the enemy sees it.
    #[inline(always)]
    pub const fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    #[inline(always)]
    const fn is_pv(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// What a position is searched with.
#[derive(Clone, Copy)]
struct Task {
    /// Its value without a search.
    glance: i32,
    depth: i32,
    window: Window,
}

/// One thread's search.
pub struct Midgame<'a, 'w, I> {
    isa: I,
    pub context: &'a mut SearchContext<'w>,
    pub margins: &'a Margins,
    leaves: Lookahead<'a, I>,
}

impl<'a, 'w, I: Kernels> Midgame<'a, 'w, I> {
    pub fn new(isa: I, context: &'a mut SearchContext<'w>, knowledge: &'a Knowledge) -> Self {
        let leaves = Lookahead::wary(isa, &knowledge.network);
        Self { isa, context, margins: &knowledge.margins, leaves }
    }

    /// The value of any position without a search.
    #[inline(always)]
    pub fn glance(&mut self, node: &Node) -> i32 {
        let value = self.leaves.glance(node);
        self.count_leaves();
        value
    }

    /// Searches any position, fail-soft. `glance` is its value without a search.
    #[inline(always)]
    pub fn search(
        &mut self,
        node: &Node,
        glance: i32,
        depth: i32,
        window: Window,
    ) -> Result<i32, Stopped> {
        let task = Task { glance, depth: depth.min(node.empties()), window };
        match self.settle(node.empties(), task) {
            Some(value) => Ok(value),
            None => self.enter(node, task),
        }
    }

    /// The result, if the glance is enough for it.
    #[inline(always)]
    fn settle(&self, empties: i32, Task { glance, depth, window }: Task) -> Option<i32> {
        if depth <= 0 {
            return Some(glance);
        } else if depth >= LEAST_PROBED_DEPTH {
            return None;
        }
        let margin = self.margins.midgame(empties, depth);
        if glance - margin >= window.beta {
            Some(glance - margin)
        } else {
            (glance + margin <= window.alpha).then_some(glance + margin)
        }
    }

    /// All recursion passes through here, where the instruction set is entered.
    #[inline(always)]
    fn enter(&mut self, node: &Node, task: Task) -> Result<i32, Stopped> {
        self.isa.enter(
            #[inline(always)]
            move || self.visit(node, task),
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node, task: Task) -> Result<i32, Stopped> {
        let Task { glance, depth, window } = task;
        self.context.counter.tick()?;
        if node.moves == 0 {
            return match node.passed(self.isa) {
                Node { moves: 0, .. } => Ok(node.discs.final_margin() * Score::PER_UNIT),
                passed => Ok(-self
                    .enter(&passed, Task { glance: -glance, depth, window: window.flipped() })?),
            };
        }
        if depth == 1 {
            let value = self.leaves.best_glance(node, window.beta);
            self.count_leaves();
            return Ok(value);
        }
        let key = key_of(node.discs);
        let mut known = Entry::load(self.context, key);
        // An open window searches on, so that its line is whole.
        if !window.is_pv() {
            if let Some(value) = known.cutoff(depth, window.beta) {
                return Ok(value);
            } else if depth >= LEAST_PROBED_DEPTH {
                let margin = self.margins.midgame(node.empties(), depth);
                if let Some(value) =
                    self.probe(node, glance, midgame_probe(depth), window.beta, margin)?
                {
                    return Ok(value);
                }
                known = Entry::load(self.context, key);
            }
        }

        let is_shared = depth >= SHARED_DEPTH && self.context.is_parallel();
        if is_shared {
            self.context.enter(key);
        }
        let (value, square) = self.try_moves(node, depth, window, known.hint, is_shared)?;
        if is_shared {
            self.context.leave(key);
        }
        if depth >= known.depth {
            let old = if depth == known.depth { known } else { Entry::UNKNOWN };
            let (is_lower, is_upper) = (value > window.alpha, value < window.beta);
            let entry = Entry {
                lower: if is_lower { value } else { old.lower.min(value) },
                upper: if is_upper { value } else { old.upper.max(value) },
                depth,
                hint: if is_lower { square } else { known.hint },
            };
            entry.store(self.context, key);
        }
        Ok(value)
    }

    /// Hands the count of the leaves seen to the counter.
    #[inline(always)]
    fn count_leaves(&mut self) {
        self.context.counter.add(std::mem::take(&mut self.leaves.nodes));
    }

    /// ProbCut: a bound on one side of `beta`, if a search at `depth` clears it by `margin`.
    #[inline(always)]
    pub fn probe(
        &mut self,
        node: &Node,
        glance: i32,
        depth: i32,
        beta: i32,
        margin: i32,
    ) -> Result<Option<i32>, Stopped> {
        let (high, low) = (beta + margin, beta - margin);
        // A search on the far side from the glance would seldom succeed.
        if glance >= beta && high < INFINITE {
            let value = self.search(node, glance, depth, Window::reaching(high))?;
            if value >= high {
                return Ok(Some(value - margin));
            }
        }
        if glance < beta && low > -INFINITE {
            let value = self.search(node, glance, depth, Window::reaching(low))?;
            if value < low {
                return Ok(Some(value + margin));
            }
        }
        Ok(None)
    }

    /// The result of searching the moves, and the square that gives it.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node,
        depth: i32,
        mut window: Window,
        hint: u8,
        is_shared: bool,
    ) -> Result<(i32, u8), Stopped> {
        let (mut best, mut unlisted) = ((-INFINITE, hint), node.moves);
        let mut children = Children::<MAX_MOVES>::new();
        // The hint often settles the matter, so the others are evaluated only once it has failed.
        let mut batch = unlisted & 1_u64.unbounded_shl(hint.into());
        let mut tried = 0;
        while best.0 < window.beta {
            let Some(place) = children.cheapest() else {
                if unlisted == 0 {
                    break;
                }
                batch = if batch & unlisted == 0 { unlisted } else { batch };
                unlisted ^= batch;
                self.list(node, batch, depth, window, &mut children, &mut best);
                continue;
            };
            let child = children.at(place);
            if is_shared
                && tried > 0
                && child.may_wait()
                && self.context.is_busy(key_of(child.discs))
            {
                child.wait();
                continue;
            }
            let child = children.take(place);
            let value = self.try_move(node, &child, depth - 1, window, tried)?;
            if value > best.0 {
                best = (value, child.square);
                window.alpha = window.alpha.max(value);
            }
            tried += 1;
        }
        Ok(best)
    }

    /// Lists the moves to `squares`, or notes in `best` one that the table shows to be enough.
    #[inline(always)]
    fn list(
        &mut self,
        node: &Node,
        squares: u64,
        depth: i32,
        window: Window,
        children: &mut Children<MAX_MOVES>,
        best: &mut (i32, u8),
    ) {
        for square in Squares(squares) {
            let mut child = self.leaves.child(node, square);
            child.cost += REPLY_COST * count(child.moves);
            if depth > 2 {
                self.context.prefetch(key_of(child.discs));
            }
            children.push(child);
        }
        self.count_leaves();
        if depth < LOOKUP_DEPTH || window.is_pv() {
            return;
        }
        for place in children.places() {
            let child = children.at(place);
            let known = Entry::load(self.context, key_of(child.discs));
            if -known.upper >= window.beta && known.depth >= depth - 1 {
                *best = (-known.upper, child.square);
                return;
            } else if -known.upper >= window.beta {
                child.cost -= KNOWN_GOOD_GAIN;
            }
        }
    }

    /// The worth of a move, with `depth` plies left after it and `tried` moves searched before it.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: &Node,
        child: &Child,
        depth: i32,
        window: Window,
        tried: i32,
    ) -> Result<i32, Stopped> {
        let glance = child.glance.into();
        let task = Task { glance, depth, window: window.flipped() };
        if let Some(value) = self.settle(node.empties() - 1, task) {
            return Ok(-value);
        }
        let (next, test) = (node.after(self.isa, child), Window::reaching(-window.alpha));
        if depth > REDUCTION && tried >= UNREDUCED_MOVES && -glance < window.alpha {
            let value = -self.search(&next, glance, depth - REDUCTION, test)?;
            if value <= window.alpha {
                return Ok(value);
            }
        }
        if tried > 0 && window.is_pv() {
            let value = -self.search(&next, glance, depth, test)?;
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        Ok(-self.enter(&next, task)?)
    }
}

#[cfg(test)]
mod tests {
    use plyforge_game::dispatch;
    use plyforge_search::{Engine, Goal, Request};

    use super::*;
    use crate::rules::bitboard::{BitboardKernels, Discs};

    #[test]
    fn a_glance_counts_as_one_node() {
        let discs = Discs { own: 1 << 28 | 1 << 35, enemy: 1 << 27 | 1 << 36 };
        let glance = |context: &mut SearchContext<'_>| {
            dispatch!(isa => {
                let mut midgame = Midgame::new(isa, context, Knowledge::embedded());
                midgame.glance(&Node::new(isa, discs, isa.moves(discs)));
                midgame.count_leaves();
            });
            context.counter.nodes()
        };
        let engine = Engine::new(1 << 20, 1).unwrap();
        assert_eq!(engine.with_task(&Request::new(Goal::BestMove), |task| task.alone(glance)), 1);
    }
}
