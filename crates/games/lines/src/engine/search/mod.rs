//! Principal variation search, which goes deep after the moves that the network expects.
//!
//! Proofs stay sound because a loss among moves of which some were left out is marked as unproven.

mod fours;
mod memory;
mod moves;

use plyforge_game::view::Cell;
use plyforge_search::tree::Tree;
use plyforge_search::tt::{TtEntry, TtKey};
use plyforge_search::{Score, SearchContext, SearchResult, Stopped, Window};

use crate::engine::point::Point;
use crate::engine::tactics::Tactics;
use crate::engine::tree::{LEAF_CHECKS, ThreatTree};
pub use fours::Fours;
use memory::Choice;
pub use memory::Memory;

/// The depth of one ply. Reductions are fractions of it.
const PLY: i32 = 64;
/// The depth of one step in the hash table.
const STORED_STEP: i32 = PLY / 4;
const MAX_PLY: usize = 250;
/// By how much an estimate must pass beta to stand without a search, and how much more for each ply.
const FUTILITY_MARGIN: [i32; 2] = [65, 112];
/// An estimate further below alpha than this narrows the search no more.
const MAX_SHORTFALL: i32 = 400;
/// Half of the first window around a root move's last value, and of the last such window.
const ASPIRATION: [i32; 2] = [80, 1000];
const LEAST_ASPIRING_DEPTH: i32 = 4 * PLY;
const LEAST_SHARED_DEPTH: i32 = PLY;

/// What a position is searched with.
#[derive(Clone, Copy)]
struct Task {
    depth: i32,
    ply: usize,
    window: Window,
}

/// The search of one root move.
pub struct Search<'s, 'a, T> {
    pub tree: &'s mut ThreatTree<T>,
    pub context: &'s mut SearchContext<'a>,
}

impl<T: Tactics> Search<'_, '_, T> {
    /// See [`SubtreeSearch::search_root_move`](plyforge_search::tree::SubtreeSearch::search_root_move).
    pub fn root_move(
        &mut self,
        point: Point,
        plies: i32,
        window: Window,
        line: &mut Vec<Cell>,
    ) -> Result<SearchResult, Stopped> {
        self.tree.memory.stack.clear();
        let task = Task { depth: plies * PLY, ply: 0, window };
        let listed = self.tree.memory.root_moves.iter_mut().find(|it| it.point == point);
        let found = if window.is_pv() {
            // A move that has been worth a value is no surprise any more.
            listed.into_iter().for_each(|choice| choice.surprise /= 2);
            self.aspire(point, task)?
        } else {
            let choice = listed.map_or(Choice { point, surprise: moves::MAX_SURPRISE }, |it| *it);
            let reduction = moves::reduction(choice, task) - moves::LINE_RELIEF;
            self.try_late_move(point, reduction, task)?
        };
        let cells = self.tree.memory.lines[1].iter().map(|&it| self.tree.board.field().cell(it));
        line.splice(.., cells);
        Ok(found)
    }

    /// Values a root move in narrow windows around its last value first.
    fn aspire(&mut self, point: Point, task: Task) -> Result<SearchResult, Stopped> {
        let last = self.context.probe_entry(TtKey::from_hash(self.tree.board.key_after(point)), 1);
        let mut guess =
            last.map(|entry| -entry.result.score).filter(|_| task.depth >= LEAST_ASPIRING_DEPTH);
        let (mut margin, widest) = (ASPIRATION[0], task.window);
        loop {
            let window = match guess.filter(|&it| !it.counts_plies() && it > widest.alpha) {
                Some(guess) if margin < ASPIRATION[1] => Window {
                    alpha: guess.plus(-margin).max(widest.alpha),
                    beta: guess.plus(margin),
                },
                _ => widest,
            };
            let found = self.try_move(point, Task { window, ..task })?;
            let is_low = found.score <= window.alpha && window.alpha > widest.alpha;
            if window == widest || !is_low && found.score < window.beta {
                return Ok(found);
            }
            (guess, margin) = (Some(found.score), margin * 2);
        }
    }

    /// The value of the position and its best move, if any was searched.
    pub fn position(&mut self, plies: i32) -> Result<(Score, Option<Point>), Stopped> {
        let found = self.search(Task { depth: plies * PLY, ply: 0, window: Window::FULL })?;
        Ok((found.score, self.tree.memory.lines[0].last().copied()))
    }

    /// The worth of a move, with the task's depth left after it.
    fn try_move(&mut self, point: Point, task: Task) -> Result<SearchResult, Stopped> {
        let key = self.tree.board.key_after(point);
        self.context.prefetch(TtKey::from_hash(key));
        let is_shared = self.is_shared(task.depth);
        if is_shared {
            self.context.enter(TtKey::from_hash(key));
        }
        let undo = self.tree.board.make(point);
        let found = self.search(Task { ply: task.ply + 1, window: -task.window, ..task });
        self.tree.board.undo(point, undo);
        if is_shared {
            self.context.leave(TtKey::from_hash(key));
        }
        found.map(|found| -found)
    }

    /// Whether threads divide moves that have this much depth left among them.
    fn is_shared(&self, depth: i32) -> bool {
        self.context.is_parallel() && depth >= LEAST_SHARED_DEPTH
    }

    /// Tests cheaply whether a move beats the best so far, and values it only if it does.
    fn try_late_move(
        &mut self,
        point: Point,
        reduction: i32,
        task: Task,
    ) -> Result<SearchResult, Stopped> {
        let Window { alpha, beta } = task.window;
        let probe = Task { window: Window::null_above(alpha), ..task };
        let reduction = if task.depth > 0 { reduction.max(0) } else { 0 };
        let mut found = self.try_move(point, Task { depth: task.depth - reduction, ..probe })?;
        if reduction > 0 && found.score > alpha && !found.score.is_win() {
            found = self.try_move(point, probe)?;
        }
        if found.score > alpha && found.score < beta {
            found = self.try_move(point, task)?;
        }
        Ok(found)
    }

    fn search(&mut self, task: Task) -> Result<SearchResult, Stopped> {
        let Task { depth, ply, window } = task;
        self.context.counter.tick()?;
        self.tree.memory.lines[ply].clear();
        if let Some(score) = self.tree.terminal_score() {
            return Ok(SearchResult { score: score.delayed(ply as i32), certain: true });
        } else if let Some(found) = window.mate_distance_cutoff(ply) {
            return Ok(found);
        } else if ply == MAX_PLY {
            return Ok(SearchResult::inexact(Score::estimate(self.tree.estimate())));
        }

        let (key, steps) = (self.tree.board.key(), (depth.max(0) + STORED_STEP - 1) / STORED_STEP);
        let known = self.context.probe_entry(TtKey::from_hash(key), ply);
        // An open window searches on, so that its line is whole.
        if !window.is_pv()
            && let Some(found) = known.and_then(|it| it.cutoff(steps, window.alpha, window.beta))
        {
            return Ok(found);
        }
        let hint = known.and_then(|entry| entry.tt_move);

        let mut shortfall = 0;
        if !self.tree.board.is_in_check() {
            let estimate = self.estimate(known);
            if let Some(mut entry) = self.without_moves(task, estimate, known) {
                if known.is_none_or(|it| it.depth == 0) || entry.result.score.is_win() {
                    entry.tt_move = entry.tt_move.or(hint);
                    self.context.store_entry(TtKey::from_hash(key), ply, entry);
                }
                return Ok(entry.result);
            } else if !window.is_pv() && !window.alpha.counts_plies() {
                shortfall = (window.alpha.get() - estimate.get()).clamp(0, MAX_SHORTFALL);
            }
        }
        let (found, best) = self.search_moves(task, shortfall, hint)?;
        let best = best.map(|point| self.tree.board.field().code(point)).or(hint);
        self.context.store_entry(
            TtKey::from_hash(key),
            ply,
            TtEntry::new(found, window, steps, best),
        );
        Ok(found)
    }

    /// The network's estimate, or an earlier search's bound that corrects it.
    fn estimate(&mut self, known: Option<TtEntry>) -> Score {
        let estimate = Score::estimate(self.tree.estimate());
        let corrects = |it: &TtEntry| match it.result.score {
            score if score.counts_plies() => false,
            score if score > estimate => it.is_lower,
            _ => it.is_upper,
        };
        known.filter(corrects).map_or(estimate, |it| it.result.score)
    }

    /// The result that the estimate or a win by fours gives, if the moves need no search.
    fn without_moves(
        &mut self,
        task: Task,
        estimate: Score,
        known: Option<TtEntry>,
    ) -> Option<TtEntry> {
        let Task { depth, ply, window } = task;
        let standing = Some(TtEntry::new(SearchResult::inexact(estimate), window, 0, None));
        let may_prune = !window.is_pv() && !window.alpha.counts_plies();
        let is_far_ahead =
            estimate >= window.beta.plus(FUTILITY_MARGIN[0] + FUTILITY_MARGIN[1] * depth / PLY);
        if depth <= 0 && estimate >= window.beta || may_prune && is_far_ahead {
            return standing;
        }
        let has_tried_fours = known.is_some_and(|it| it.is_upper && !it.result.score.is_win());
        if !has_tried_fours
            && let Some((point, plies)) = self.tree.win_by_fours(LEAF_CHECKS, u32::MAX)
        {
            let score = Score::win_in(ply as u32 + plies);
            let found = SearchResult { score, certain: score >= window.beta };
            self.tree.memory.lines[ply].push(point);
            let tt_move = Some(self.tree.board.field().code(point));
            return Some(TtEntry {
                result: found,
                is_lower: true,
                is_upper: false,
                depth: 0,
                tt_move,
            });
        }
        standing.filter(|_| depth <= 0)
    }
}
