//! Principal variation search with Multi-ProbCut. Values are the mover's, in hundredths of a disc.

use plyforge_search::{Score, SearchContext, Stopped};

use super::entry::{MidgameEntry, key_of};
use super::leaf::{INFINITE, LeafSearch};
use crate::engine::eval::kernels::Kernels;
use crate::engine::eval::{EvalNode, EvalParams};
use crate::engine::move_picker::{MAX_MOVES, MovePicker, OrderedMove};
use crate::engine::probcut::{MIN_PROBCUT_DEPTH, ProbCutMargins, midgame_probcut_depth};
use crate::rules::bitboard::{Squares, count};

/// Move ordering: the cost of each reply that a move allows. Low mobility makes a small subtree.
const REPLY_COST: i32 = 20;
/// The least depth for enhanced transposition cutoffs.
const ETC_DEPTH: i32 = 4;
/// Move ordering: the bonus of a move that has caused a cutoff at a lower depth.
const TT_CUTOFF_BONUS: i32 = 500;
/// Late-move reduction, in plies.
const REDUCTION: i32 = 2;
const UNREDUCED_MOVES: i32 = 2;
/// The least depth for ABDADA.
const ABDADA_DEPTH: i32 = 5;

/// The values strictly between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub struct MidgameWindow {
    pub alpha: i32,
    pub beta: i32,
}

impl MidgameWindow {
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
struct SearchArgs {
    /// Its static evaluation.
    static_eval: i32,
    depth: i32,
    window: MidgameWindow,
}

/// One thread's search.
pub struct MidgameSearch<'a, 'w, I> {
    isa: I,
    pub context: &'a mut SearchContext<'w>,
    pub margins: &'a ProbCutMargins,
    leaves: LeafSearch<'a, I>,
}

impl<'a, 'w, I: Kernels> MidgameSearch<'a, 'w, I> {
    pub fn new(isa: I, context: &'a mut SearchContext<'w>, params: &'a EvalParams) -> Self {
        let leaves = LeafSearch::with_wipe_out_check(isa, &params.network);
        Self { isa, context, margins: &params.margins, leaves }
    }

    /// The static evaluation of any position.
    #[inline(always)]
    pub fn static_eval(&mut self, node: &EvalNode) -> i32 {
        let value = self.leaves.static_eval(node);
        self.count_leaves();
        value
    }

    /// Searches any position, fail-soft.
    #[inline(always)]
    pub fn search(
        &mut self,
        node: &EvalNode,
        static_eval: i32,
        depth: i32,
        window: MidgameWindow,
    ) -> Result<i32, Stopped> {
        let args = SearchArgs { static_eval, depth: depth.min(node.empties()), window };
        match self.static_cutoff(node.empties(), args) {
            Some(value) => Ok(value),
            None => self.enter(node, args),
        }
    }

    /// Leaves, reverse futility pruning and futility pruning, with ProbCut's margins.
    #[inline(always)]
    fn static_cutoff(
        &self,
        empties: i32,
        SearchArgs { static_eval, depth, window }: SearchArgs,
    ) -> Option<i32> {
        if depth <= 0 {
            return Some(static_eval);
        } else if depth >= MIN_PROBCUT_DEPTH {
            return None;
        }
        let margin = self.margins.midgame(empties, depth);
        if static_eval - margin >= window.beta {
            Some(static_eval - margin)
        } else {
            (static_eval + margin <= window.alpha).then_some(static_eval + margin)
        }
    }

    /// All recursion passes through here, where the instruction set is entered.
    #[inline(always)]
    fn enter(&mut self, node: &EvalNode, args: SearchArgs) -> Result<i32, Stopped> {
        self.isa.enter(
            #[inline(always)]
            move || self.visit(node, args),
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: &EvalNode, args: SearchArgs) -> Result<i32, Stopped> {
        let SearchArgs { static_eval, depth, window } = args;
        self.context.counter.tick()?;
        // A pass costs no depth.
        if node.moves == 0 {
            return match node.passed(self.isa) {
                EvalNode { moves: 0, .. } => Ok(node.discs.final_margin() * Score::PER_UNIT),
                passed => Ok(-self.enter(
                    &passed,
                    SearchArgs { static_eval: -static_eval, depth, window: window.flipped() },
                )?),
            };
        }
        if depth == 1 {
            let value = self.leaves.search_one_ply(node, window.beta);
            self.count_leaves();
            return Ok(value);
        }
        let key = key_of(node.discs);
        let mut entry = MidgameEntry::load(self.context, key);
        // TT cutoff, then ProbCut. A PV node takes neither, so that its line is whole.
        if !window.is_pv() {
            if let Some(value) = entry.cutoff(depth, window.beta) {
                return Ok(value);
            } else if depth >= MIN_PROBCUT_DEPTH {
                let margin = self.margins.midgame(node.empties(), depth);
                if let Some(value) = self.probcut(
                    node,
                    static_eval,
                    midgame_probcut_depth(depth),
                    window.beta,
                    margin,
                )? {
                    return Ok(value);
                }
                entry = MidgameEntry::load(self.context, key);
            }
        }

        let uses_abdada = depth >= ABDADA_DEPTH && self.context.is_parallel();
        if uses_abdada {
            self.context.enter(key);
        }
        let (value, square) = self.try_moves(node, depth, window, entry.tt_move, uses_abdada)?;
        if uses_abdada {
            self.context.leave(key);
        }
        // TT store, depth-preferred.
        if depth >= entry.depth {
            let old = if depth == entry.depth { entry } else { MidgameEntry::UNKNOWN };
            let (is_lower, is_upper) = (value > window.alpha, value < window.beta);
            let entry = MidgameEntry {
                lower: if is_lower { value } else { old.lower.min(value) },
                upper: if is_upper { value } else { old.upper.max(value) },
                depth,
                tt_move: if is_lower { square } else { entry.tt_move },
            };
            entry.store(self.context, key);
        }
        Ok(value)
    }

    /// Adds the leaves seen to the node count.
    #[inline(always)]
    fn count_leaves(&mut self) {
        self.context.counter.add(std::mem::take(&mut self.leaves.nodes));
    }

    /// ProbCut: a bound on one side of `beta`, if a search at `depth` clears it by `margin`.
    #[inline(always)]
    pub fn probcut(
        &mut self,
        node: &EvalNode,
        static_eval: i32,
        depth: i32,
        beta: i32,
        margin: i32,
    ) -> Result<Option<i32>, Stopped> {
        let (high, low) = (beta + margin, beta - margin);
        // A search on the far side from the static evaluation would seldom succeed.
        if static_eval >= beta && high < INFINITE {
            let value = self.search(node, static_eval, depth, MidgameWindow::reaching(high))?;
            if value >= high {
                return Ok(Some(value - margin));
            }
        }
        if static_eval < beta && low > -INFINITE {
            let value = self.search(node, static_eval, depth, MidgameWindow::reaching(low))?;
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
        node: &EvalNode,
        depth: i32,
        mut window: MidgameWindow,
        tt_move: u8,
        uses_abdada: bool,
    ) -> Result<(i32, u8), Stopped> {
        let (mut best, mut ungenerated) = ((-INFINITE, tt_move), node.moves);
        let mut children = MovePicker::<MAX_MOVES>::new();
        // Staged move generation: the other moves are evaluated only once the TT move has failed.
        let mut stage = ungenerated & 1_u64.unbounded_shl(tt_move.into());
        let mut tried = 0;
        while best.0 < window.beta {
            let Some(index) = children.best_index() else {
                if ungenerated == 0 {
                    break;
                }
                stage = if stage & ungenerated == 0 { ungenerated } else { stage };
                ungenerated ^= stage;
                self.generate(node, stage, depth, window, &mut children, &mut best);
                continue;
            };
            let child = children.at(index);
            // ABDADA: defer a move that another thread is searching.
            if uses_abdada
                && tried > 0
                && child.may_defer()
                && self.context.is_busy(key_of(child.discs))
            {
                child.defer();
                continue;
            }
            let child = children.take(index);
            let value = self.try_move(node, &child, depth - 1, window, tried)?;
            if value > best.0 {
                best = (value, child.square);
                window.alpha = window.alpha.max(value);
            }
            tried += 1;
        }
        Ok(best)
    }

    /// Scores and lists the moves to `squares`, or notes in `best` one that causes a cutoff.
    #[inline(always)]
    fn generate(
        &mut self,
        node: &EvalNode,
        squares: u64,
        depth: i32,
        window: MidgameWindow,
        children: &mut MovePicker<MAX_MOVES>,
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
        // Enhanced transposition cutoffs (ETC).
        if depth < ETC_DEPTH || window.is_pv() {
            return;
        }
        for index in children.indices() {
            let child = children.at(index);
            let entry = MidgameEntry::load(self.context, key_of(child.discs));
            if -entry.upper >= window.beta && entry.depth >= depth - 1 {
                *best = (-entry.upper, child.square);
                return;
            } else if -entry.upper >= window.beta {
                child.cost -= TT_CUTOFF_BONUS;
            }
        }
    }

    /// The value of a move, with `depth` plies left after it and `tried` moves searched before it.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: &EvalNode,
        child: &OrderedMove,
        depth: i32,
        window: MidgameWindow,
        tried: i32,
    ) -> Result<i32, Stopped> {
        let static_eval = child.static_eval.into();
        let args = SearchArgs { static_eval, depth, window: window.flipped() };
        if let Some(value) = self.static_cutoff(node.empties() - 1, args) {
            return Ok(-value);
        }
        let (next, test) = (node.after(self.isa, child), MidgameWindow::reaching(-window.alpha));
        // Late-move reduction (LMR) of a move whose static evaluation is below alpha.
        if depth > REDUCTION && tried >= UNREDUCED_MOVES && -static_eval < window.alpha {
            let value = -self.search(&next, static_eval, depth - REDUCTION, test)?;
            if value <= window.alpha {
                return Ok(value);
            }
        }
        // Principal variation search: a null window first, and the full one only if that fails
        // high.
        if tried > 0 && window.is_pv() {
            let value = -self.search(&next, static_eval, depth, test)?;
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        Ok(-self.enter(&next, args)?)
    }
}

#[cfg(test)]
mod tests {
    use plyforge_game::dispatch;
    use plyforge_search::{Goal, Request, SearchEngine};

    use super::*;
    use crate::rules::bitboard::{BitboardKernels, Discs};

    #[test]
    fn a_static_evaluation_counts_as_one_node() {
        let discs = Discs { own: 1 << 28 | 1 << 35, enemy: 1 << 27 | 1 << 36 };
        let static_eval = |context: &mut SearchContext<'_>| {
            dispatch!(isa => {
                let mut midgame = MidgameSearch::new(isa, context, EvalParams::embedded());
                midgame.static_eval(&EvalNode::new(isa, discs, isa.moves(discs)));
                midgame.count_leaves();
            });
            context.counter.nodes()
        };
        let engine = SearchEngine::new(1 << 20, 1).unwrap();
        assert_eq!(
            engine.with_task(&Request::new(Goal::BestMove), |args| args.alone(static_eval)),
            1
        );
    }
}
