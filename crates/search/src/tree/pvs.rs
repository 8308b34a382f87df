//! Principal variation search below the root, with late-move reductions.
//!
//! Proofs stay sound because moves are only ever reduced, never pruned, and a loss among a
//! [`Coverage::Partial`] list of moves is marked as unproven.

use super::history::MoveHistory;
use super::traits::{Candidate, Coverage, MoveOf, SubtreeSearch, Tree};
use crate::tt::{TtEntry, TtKey};
use crate::{SearchContext, SearchResult, Stopped, Window};

const MAX_PLY: usize = 400;
const MIN_REDUCED_DEPTH: i32 = 3;
/// How many moves of a position are searched to full depth whatever they are.
const UNREDUCED_MOVES: usize = 2;

/// The general [`SubtreeSearch`], for a game whose moves are `M`.
pub struct Pvs<M> {
    history: MoveHistory,
    /// The candidates of all the positions on the current path.
    stack: Vec<Candidate<M>>,
    /// For each ply, the best line from there, last move first.
    pvs: Vec<Vec<M>>,
}

impl<M: Clone> Default for Pvs<M> {
    fn default() -> Self {
        let (history, pvs) = (MoveHistory::new(MAX_PLY), vec![Vec::new(); MAX_PLY + 1]);
        Self { history, stack: Vec::new(), pvs }
    }
}

impl<T: Tree> SubtreeSearch<T> for Pvs<MoveOf<T>> {
    fn search_root_move(
        &mut self,
        tree: &mut T,
        mv: MoveOf<T>,
        depth: i32,
        window: Window,
        context: &mut SearchContext<'_>,
    ) -> Result<SearchResult, Stopped> {
        PvsRun { tree, context, state: self }.try_move(mv, depth, 0, window)
    }

    fn reversed_pv(&self) -> &[MoveOf<T>] {
        &self.pvs[1]
    }
}

/// The search of one root move.
struct PvsRun<'r, 'a, T: Tree> {
    tree: &'r mut T,
    context: &'r mut SearchContext<'a>,
    state: &'r mut Pvs<MoveOf<T>>,
}

impl<T: Tree> PvsRun<'_, '_, T> {
    /// The value of `mv` to the mover at `ply`, with `depth` plies left after it.
    fn try_move(
        &mut self,
        mv: MoveOf<T>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<SearchResult, Stopped> {
        let mover = self.tree.mover();
        let undo = self.tree.make(mv);
        let result = if self.tree.mover() == mover {
            self.search(depth, ply + 1, window)
        } else {
            self.search(depth, ply + 1, -window).map(|result| -result)
        };
        self.tree.undo(mv, undo);
        result
    }

    fn search(&mut self, depth: i32, ply: usize, window: Window) -> Result<SearchResult, Stopped> {
        self.context.counter.tick()?;
        self.state.pvs[ply].clear();
        if let Some(score) = self.tree.terminal_score() {
            return Ok(SearchResult { score: score.delayed(ply as i32), certain: true });
        }
        if let Some(result) = window.mate_distance_cutoff(ply) {
            return Ok(result);
        }
        // The horizon, which forced replies go past (quiescence).
        if ply == MAX_PLY || depth <= 0 && self.tree.is_quiet() {
            let score = self.tree.evaluate().delayed(ply as i32);
            return Ok(SearchResult { score, certain: score.is_win() && score >= window.beta });
        }

        let key = TtKey::from_hash(self.tree.key());
        let entry = self.context.probe_entry(key, ply);
        // Transposition cut-off. A PV node searches on, so that its line is whole.
        if !window.is_pv()
            && let Some(result) = entry.and_then(|it| it.cutoff(depth, window.alpha, window.beta))
        {
            return Ok(result);
        }
        let tt_move = entry.and_then(|entry| entry.tt_move);

        let first = self.state.stack.len();
        let coverage = self.list_moves(ply, tt_move);
        let searched = self.search_moves(first, depth, ply, window);
        self.state.stack.truncate(first);
        let (mut result, best) = searched?;
        if coverage == Coverage::Partial {
            result = result.partial(window);
        }
        self.context.store_entry(key, ply, TtEntry::new(result, window, depth, best.or(tt_move)));
        Ok(result)
    }

    /// Pushes the candidates, with their priorities amended by history and the TT move.
    fn list_moves(&mut self, ply: usize, tt_move: Option<u16>) -> Coverage {
        let first = self.state.stack.len();
        let coverage = self.tree.candidates(&mut self.state.stack);
        debug_assert!(self.state.stack.len() > first, "an unfinished game must have a candidate");
        let mover = self.tree.mover();
        for candidate in &mut self.state.stack[first..] {
            let code = self.tree.move_code(candidate.mv);
            let bonus = if tt_move == Some(code) {
                i32::MAX
            } else {
                self.state.history.bonus(mover, ply, code)
            };
            candidate.priority = candidate.priority.saturating_add(bonus);
        }
        coverage
    }

    /// Searches the moves on the stack from `first`. Also gives the code of one that beat alpha.
    fn search_moves(
        &mut self,
        first: usize,
        depth: i32,
        ply: usize,
        mut window: Window,
    ) -> Result<(SearchResult, Option<u16>), Stopped> {
        let count = self.state.stack.len() - first;
        // A forced move adds no breadth, so it costs no depth.
        let below = if count == 1 { depth } else { depth - 1 };
        let mut overall = SearchResult::NOTHING;
        let mut best = None;
        for index in 0..count {
            let candidate = self.pick(first + index);
            let result = if index == 0 {
                self.try_move(candidate.mv, below, ply, window)?
            } else {
                let reduction = reduction(candidate, depth, index, window);
                self.try_late_move(candidate.mv, below, reduction, ply, window)?
            };
            overall.include(result, window);
            if result.score <= window.alpha {
                continue;
            }
            let code = self.tree.move_code(candidate.mv);
            best = Some(code);
            if result.score >= window.beta {
                let tried = self.state.stack[first..first + index].iter();
                let failed = tried.map(|failed| self.tree.move_code(failed.mv));
                self.state.history.update(self.tree.mover(), ply, depth.max(0), code, failed);
                break;
            }
            window.alpha = result.score;
            self.state.pvs.swap(ply, ply + 1);
            self.state.pvs[ply].push(candidate.mv);
        }
        Ok((overall, best))
    }

    /// A reduced null-window search, repeated at full depth and then in the full window if it
    /// beats alpha.
    fn try_late_move(
        &mut self,
        mv: MoveOf<T>,
        depth: i32,
        reduction: i32,
        ply: usize,
        window: Window,
    ) -> Result<SearchResult, Stopped> {
        let probe = Window::null_above(window.alpha);
        let mut result = self.try_move(mv, depth - reduction, ply, probe)?;
        if reduction > 0 && result.score > window.alpha {
            result = self.try_move(mv, depth, ply, probe)?;
        }
        if result.score > window.alpha && result.score < window.beta {
            result = self.try_move(mv, depth, ply, window)?;
        }
        Ok(result)
    }

    /// Brings the best of the candidates from `at` to `at`. Most positions need only the first.
    fn pick(&mut self, at: usize) -> Candidate<MoveOf<T>> {
        let rest = &mut self.state.stack[at..];
        let mut best = 0;
        for index in 1..rest.len() {
            if rest[index].priority > rest[best].priority {
                best = index;
            }
        }
        rest.swap(0, best);
        rest[0]
    }
}

/// The late-move reduction, in plies.
fn reduction<M>(candidate: Candidate<M>, depth: i32, index: usize, window: Window) -> i32 {
    // Once a win is known, the search is after a shorter one, and must not overlook it.
    if !candidate.quiet
        || depth < MIN_REDUCED_DEPTH
        || index < UNREDUCED_MOVES
        || window.alpha.counts_plies()
    {
        return 0;
    }
    let plies = (depth.ilog2() * (index + 1).ilog2()).div_ceil(4) as i32;
    (plies - i32::from(window.is_pv())).min(depth - 2)
}
