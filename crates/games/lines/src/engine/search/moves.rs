//! The moves of one position: which are searched, in what order, and how deep.

use plyforge_search::tree::Coverage;
use plyforge_search::tt::TtKey;
use plyforge_search::{SearchResult, Stopped};

use super::memory::{Choice, MAX_BONUS};
use super::{PLY, Search, Task};
use crate::engine::eval::{BIT, certainty};
use crate::engine::point::Point;
use crate::engine::tactics::Tactics;

/// No move is taken to be less likely than this.
pub const MAX_SURPRISE: i32 = 16 * BIT;
/// With no more empty points than this, all are listed.
const FEW_POINTS: usize = 12;
/// How much more surprising than the likeliest a move may be, and how much more for each ply.
const SPAN: [i32; 2] = [92, 66];
/// The hundredths of an estimate's shortfall that come off that span, and off late moves' depth.
const SHORTFALL_SHARES: [i32; 2] = [10, 14];
/// The surprise from which a late move is reduced.
const FREE_SURPRISE: i32 = 50;
/// The reduction for each further bit, and how much more for each doubling of the depth.
const REDUCTION_OF_BIT: [i32; 2] = [30, 5];
/// How much less it is in the main line.
pub const LINE_RELIEF: i32 = 18;
/// What is taken off the surprise of the move that last caused a cut-off at the same ply.
const KILLER_BONUS: i32 = 100;

/// The moves of a position, from `first` to the top of the stack.
#[derive(Clone, Copy)]
struct List {
    first: usize,
    coverage: Coverage,
    /// A move more surprising than this is searched only if the others lose.
    limit: i32,
    /// Whether there are such moves that are not on the stack yet.
    has_reserve: bool,
    is_forced: bool,
    /// What late moves are reduced by because the estimate is below alpha.
    gloom: i32,
    /// How many moves have been put off for another thread.
    waiting: usize,
}

impl<T: Tactics> Search<'_, '_, T> {
    /// Also gives a move that beat alpha. Unless in check, the position was the last one estimated.
    pub(super) fn search_moves(
        &mut self,
        task: Task,
        shortfall: i32,
        hint: Option<u16>,
    ) -> Result<(SearchResult, Option<Point>), Stopped> {
        let list = self.list(task, shortfall, hint);
        let searched = self.search_list(list, task);
        self.tree.memory.stack.truncate(list.first);
        searched
    }

    /// Pushes the moves, the likeliest first.
    fn list(&mut self, task: Task, shortfall: i32, hint: Option<u16>) -> List {
        let span =
            SPAN[0] + SPAN[1] * task.depth.max(0) / PLY - shortfall * SHORTFALL_SHARES[0] / 100;
        let (span, gloom) = (span.max(BIT / 2), shortfall * SHORTFALL_SHARES[1] / 100);
        let tree = &mut *self.tree;
        let first = tree.memory.stack.len();
        let (coverage, limit) = (Coverage::Complete, i32::MAX);
        let mut list =
            List { first, coverage, limit, has_reserve: false, is_forced: true, gloom, waiting: 0 };
        if tree.board.is_in_check() {
            tree.board.answers(&mut tree.moves);
            if let [point] = tree.moves[..] {
                tree.moves.clear();
                tree.memory.stack.push(Choice { point, surprise: 0 });
                return list;
            }
            tree.estimate();
        } else if !tree.list_forced() {
            list.is_forced = false;
            if tree.board.field().room() > FEW_POINTS as u64 {
                tree.evaluator.rate_near(&mut tree.rated);
                list.has_reserve = tree.rated.iter().any(|it| tree.board.is_legal(it.point));
                list.coverage = Coverage::Partial;
            }
            if !list.has_reserve {
                list.coverage = tree.list_likeliest(FEW_POINTS);
            }
        }
        if !list.has_reserve {
            tree.evaluator.rate(tree.board.field(), &tree.moves, &mut tree.rated);
            tree.moves.clear();
        }
        list.limit = self.push_rated(task.ply, hint, span, list.has_reserve);
        list
    }

    /// Pushes the rated moves, or if `is_choosy` only those within `span` of the likeliest.
    /// Gives the surprise at which that span ends.
    fn push_rated(&mut self, ply: usize, hint: Option<u16>, span: i32, is_choosy: bool) -> i32 {
        let tree = &mut *self.tree;
        let (board, memory) = (&tree.board, &mut tree.memory);
        let (first, killer) = (memory.stack.len(), memory.killers[ply]);
        let best = tree.rated.iter().map(|it| it.logit).max().unwrap_or(0);
        let floor = if is_choosy { best - span - MAX_BONUS } else { i32::MIN };
        let is_hint = |point| hint.is_some_and(|code| code == board.field().code(point));
        tree.rated.retain(|it| it.logit >= floor || killer == Some(it.point) || is_hint(it.point));
        let certain = certainty(&tree.rated);
        for it in tree.rated.iter().filter(|it| board.is_legal(it.point)) {
            let bonus = memory.bonus(board.mover(), it.point)
                + if killer == Some(it.point) { KILLER_BONUS } else { 0 };
            let surprise = (certain - it.logit - bonus).min(MAX_SURPRISE);
            memory.stack.push(Choice { point: it.point, surprise });
        }
        memory.stack[first..]
            .sort_by_key(|it| if is_hint(it.point) { i32::MIN } else { it.surprise });
        certain - best + span
    }

    /// Pushes the moves that were too unlikely to list at first.
    fn push_reserve(&mut self, first: usize) {
        let tree = &mut *self.tree;
        tree.estimate();
        tree.evaluator.rate_near(&mut tree.rated);
        let (stack, certain) = (&mut tree.memory.stack, certainty(&tree.rated));
        let listed = stack.len();
        for it in &tree.rated {
            let is_new = stack[first..listed].iter().all(|choice| choice.point != it.point);
            if is_new && tree.board.is_legal(it.point) {
                let surprise = (certain - it.logit).min(MAX_SURPRISE);
                stack.push(Choice { point: it.point, surprise });
            }
        }
        stack[listed..].sort_by_key(|it| it.surprise);
    }

    /// Moves those from `at` that other threads are inside to the end of the likely moves, once each.
    fn put_off_busy(&mut self, list: &mut List, at: usize) {
        let (board, rest) = (&mut self.tree.board, &mut self.tree.memory.stack[at..]);
        let mut is_busy =
            |it: &Choice| self.context.is_busy(TtKey::from_hash(board.key_after(it.point)));
        while rest.first().is_some_and(&mut is_busy) {
            let likely = rest.iter().take_while(|it| it.surprise <= list.limit).count();
            if likely <= list.waiting {
                break;
            }
            rest[..likely].rotate_left(1);
            list.waiting += 1;
        }
    }

    fn search_list(
        &mut self,
        mut list: List,
        task: Task,
    ) -> Result<(SearchResult, Option<Point>), Stopped> {
        let (ply, mut window) = (task.ply, task.window);
        let is_alone = list.is_forced && self.tree.memory.stack.len() == list.first + 1;
        let depth = if is_alone { task.depth } else { task.depth - PLY };
        let (mut result, mut best) = (SearchResult::NOTHING, None);
        for at in list.first.. {
            let is_lost = result.score.counts_as_loss();
            if at == self.tree.memory.stack.len() && is_lost && list.has_reserve {
                list.has_reserve = false;
                self.push_reserve(list.first);
            }
            if at > list.first && self.is_shared(depth) {
                self.put_off_busy(&mut list, at);
            }
            let Some(&choice) = self.tree.memory.stack.get(at) else { break };
            if choice.surprise > list.limit && !is_lost {
                list.coverage = Coverage::Partial;
                break;
            }
            let below = Task { depth, ply, window };
            let found = if at == list.first {
                self.try_move(choice.point, below)?
            } else {
                self.try_late_move(choice.point, reduction(choice, below) + list.gloom, below)?
            };
            result.include(found, window);
            if found.score <= window.alpha {
                continue;
            }
            best = Some(choice.point);
            let memory = &mut self.tree.memory;
            if found.score >= window.beta {
                if !list.is_forced {
                    memory.learn(self.tree.board.mover(), ply, task.depth / PLY, list.first, at);
                }
                break;
            }
            window.alpha = found.score;
            memory.lines.swap(ply, ply + 1);
            memory.lines[ply].push(choice.point);
        }
        let is_whole = list.coverage == Coverage::Complete;
        Ok((if is_whole { result } else { result.partial(window) }, best))
    }
}

/// How much less deep a late move is searched at first.
pub(super) fn reduction(choice: Choice, task: Task) -> i32 {
    let doublings = (task.depth.max(0) / PLY + 1).ilog2() as i32;
    let of_bit = REDUCTION_OF_BIT[0] + REDUCTION_OF_BIT[1] * doublings;
    let relief = if task.window.is_pv() { LINE_RELIEF } else { 0 };
    (choice.surprise - FREE_SURPRISE) * of_bit / BIT - relief
}
