//! Principal variation search, with late-move reductions and pruning that follow the policy.
//!
//! Proofs stay sound because a loss among moves of which some were left out is marked as unproven.

use plyforge_game::view::Cell;
use plyforge_search::tree::{Coverage, Tree};
use plyforge_search::tt::{TtEntry, TtKey};
use plyforge_search::{Score, SearchContext, SearchResult, Stopped, Window};

use crate::engine::move_list::{MAX_POLICY_COST, MoveList, PLY, SearchArgs, late_move_reduction};
use crate::engine::node_eval::NodeEval;
use crate::engine::point::PointId;
use crate::engine::search_stack::{MAX_PLY, PolicyMove};
use crate::engine::tactics::Tactics;
use crate::engine::tree::{LEAF_VCF_CHECKS, ThreatTree};

/// The depth of one step in the transposition table.
const TT_DEPTH_STEP: i32 = PLY / 4;
/// Half the width of the last aspiration window.
const MAX_ASPIRATION: i32 = 1000;
const MIN_ASPIRATION_DEPTH: i32 = 4 * PLY;
const ABDADA_DEPTH: i32 = PLY;

/// The search of one root move.
pub struct ThreatPvs<'s, 'a, T> {
    pub tree: &'s mut ThreatTree<T>,
    pub context: &'s mut SearchContext<'a>,
}

impl<T: Tactics> ThreatPvs<'_, '_, T> {
    /// See [`SubtreeSearch::search_root_move`](plyforge_search::tree::SubtreeSearch).
    pub fn root_move(
        &mut self,
        point: PointId,
        plies: i32,
        window: Window,
        line: &mut Vec<Cell>,
    ) -> Result<SearchResult, Stopped> {
        self.tree.stack.moves.clear();
        let args = SearchArgs { depth: plies * PLY, ply: 0, window };
        let listed = self.tree.stack.root_moves.iter_mut().find(|it| it.point == point);
        let result = if window.is_pv() {
            // A move that has needed an exact value is likelier than the policy thought.
            listed.into_iter().for_each(|mv| mv.policy_cost /= 2);
            self.aspiration_search(point, args)?
        } else {
            let mv = listed.map_or(PolicyMove { point, policy_cost: MAX_POLICY_COST }, |it| *it);
            let reduction =
                late_move_reduction(&self.tree.params, mv, args) - self.tree.params.lmr_pv_discount;
            self.try_late_move(point, reduction, args)?
        };
        let cells = self.tree.stack.pv[1].iter().map(|&it| self.tree.board.grid().cell(it));
        line.splice(.., cells);
        Ok(result)
    }

    /// Searches a root move in aspiration windows around its last value.
    fn aspiration_search(
        &mut self,
        point: PointId,
        args: SearchArgs,
    ) -> Result<SearchResult, Stopped> {
        let last = self.context.probe_entry(TtKey::from_hash(self.tree.board.key_after(point)), 1);
        let mut guess =
            last.map(|entry| -entry.result.score).filter(|_| args.depth >= MIN_ASPIRATION_DEPTH);
        let (mut margin, widest) = (self.tree.params.aspiration, args.window);
        loop {
            let window = match guess.filter(|&it| !it.counts_plies() && it > widest.alpha) {
                Some(guess) if margin < MAX_ASPIRATION => Window {
                    alpha: guess.plus(-margin).max(widest.alpha),
                    beta: guess.plus(margin),
                },
                _ => widest,
            };
            let result = self.try_move(point, SearchArgs { window, ..args })?;
            let fails_low = result.score <= window.alpha && window.alpha > widest.alpha;
            if window == widest || !fails_low && result.score < window.beta {
                return Ok(result);
            }
            (guess, margin) = (Some(result.score), margin * 2);
        }
    }

    /// The value of the position and its best move, if any was searched.
    pub fn position(&mut self, plies: i32) -> Result<(Score, Option<PointId>), Stopped> {
        let result =
            self.search(SearchArgs { depth: plies * PLY, ply: 0, window: Window::FULL })?;
        Ok((result.score, self.tree.stack.pv[0].last().copied()))
    }

    /// The value of a move, with the given depth left after it.
    fn try_move(&mut self, point: PointId, args: SearchArgs) -> Result<SearchResult, Stopped> {
        let key = self.tree.board.key_after(point);
        self.context.prefetch(TtKey::from_hash(key));
        let uses_abdada = self.uses_abdada(args.depth);
        if uses_abdada {
            self.context.enter(TtKey::from_hash(key));
        }
        let undo = self.tree.board.make(point);
        let result = self.search(SearchArgs { ply: args.ply + 1, window: -args.window, ..args });
        self.tree.board.undo(point, undo);
        if uses_abdada {
            self.context.leave(TtKey::from_hash(key));
        }
        result.map(|result| -result)
    }

    /// Whether ABDADA applies to moves with this much depth left.
    fn uses_abdada(&self, depth: i32) -> bool {
        self.context.is_parallel() && depth >= ABDADA_DEPTH
    }

    /// A reduced null-window search, then the full depth if it beats alpha, then the full window.
    fn try_late_move(
        &mut self,
        point: PointId,
        reduction: i32,
        args: SearchArgs,
    ) -> Result<SearchResult, Stopped> {
        let Window { alpha, beta } = args.window;
        let null_window = SearchArgs { window: Window::null_above(alpha), ..args };
        let reduction = if args.depth > 0 { reduction.max(0) } else { 0 };
        let mut result =
            self.try_move(point, SearchArgs { depth: args.depth - reduction, ..null_window })?;
        if reduction > 0 && result.score > alpha && !result.score.is_win() {
            result = self.try_move(point, null_window)?;
        }
        if result.score > alpha && result.score < beta {
            result = self.try_move(point, args)?;
        }
        Ok(result)
    }

    fn search(&mut self, args: SearchArgs) -> Result<SearchResult, Stopped> {
        let SearchArgs { depth, ply, window } = args;
        self.context.counter.tick()?;
        self.tree.stack.pv[ply].clear();
        // Terminal positions, static wins and mate-distance pruning.
        if let Some(score) = self.tree.terminal_score() {
            return Ok(SearchResult { score: score.delayed(ply as i32), certain: true });
        } else if let Some(result) = window.mate_distance_cutoff(ply) {
            return Ok(result);
        } else if ply == MAX_PLY {
            return Ok(SearchResult::inexact(Score::estimate(self.tree.static_eval().score)));
        }

        let (key, tt_depth) =
            (self.tree.board.key(), (depth.max(0) + TT_DEPTH_STEP - 1) / TT_DEPTH_STEP);
        let tt_entry = self.context.probe_entry(TtKey::from_hash(key), ply);
        // TT cutoff. A PV node takes none, so that its line is whole.
        if !window.is_pv()
            && let Some(result) =
                tt_entry.and_then(|it| it.cutoff(tt_depth, window.alpha, window.beta))
        {
            return Ok(result);
        }
        let tt_move = tt_entry.and_then(|entry| entry.tt_move);

        let (mut args, mut eval_below_alpha) = (args, 0);
        if !self.tree.board.is_in_check() {
            let eval = NodeEval::new(self.tree.static_eval(), tt_entry, window, &self.tree.params);
            args.depth = eval.adjusted_depth(depth, tt_move.is_some(), &self.tree.params);
            eval_below_alpha = eval.below_alpha;
            if let Some(mut entry) = self.static_cutoff(args, eval, tt_entry) {
                if tt_entry.is_none_or(|it| it.depth == 0) || entry.result.score.is_win() {
                    entry.tt_move = entry.tt_move.or(tt_move);
                    self.context.store_entry(TtKey::from_hash(key), ply, entry);
                }
                return Ok(entry.result);
            }
        }
        let (result, best) = self.search_moves(args, eval_below_alpha, tt_move)?;
        let best = best.map(|point| self.tree.board.grid().code(point)).or(tt_move);
        self.context.store_entry(
            TtKey::from_hash(key),
            ply,
            TtEntry::new(result, window, tt_depth, best),
        );
        Ok(result)
    }

    /// The result of stand pat, reverse futility pruning or VCF, if the moves need no search.
    fn static_cutoff(
        &mut self,
        args: SearchArgs,
        eval: NodeEval,
        tt_entry: Option<TtEntry>,
    ) -> Option<TtEntry> {
        let SearchArgs { depth, ply, window } = args;
        let stand_pat = Some(TtEntry::new(SearchResult::inexact(eval.score), window, 0, None));
        let margin = self.tree.params.rfp_margin + self.tree.params.rfp_per_ply * depth / PLY;
        // Stand pat, and reverse futility pruning.
        if depth <= 0 && eval.score >= window.beta || eval.above_beta > margin.max(0) {
            return stand_pat;
        }
        // VCF, which takes the place of a quiescence search.
        let has_tried_vcf = tt_entry.is_some_and(|it| it.is_upper && !it.result.score.is_win());
        if !has_tried_vcf && let Some((point, plies)) = self.tree.vcf(LEAF_VCF_CHECKS, u32::MAX) {
            let score = Score::win_in(ply as u32 + plies);
            let result = SearchResult { score, certain: score >= window.beta };
            self.tree.stack.pv[ply].push(point);
            let tt_move = Some(self.tree.board.grid().code(point));
            return Some(TtEntry { result, is_lower: true, is_upper: false, depth: 0, tt_move });
        }
        stand_pat.filter(|_| depth <= 0)
    }

    /// Also gives a move that beat alpha. Unless in check, the position was the last one evaluated.
    fn search_moves(
        &mut self,
        args: SearchArgs,
        eval_below_alpha: i32,
        tt_move: Option<u16>,
    ) -> Result<(SearchResult, Option<PointId>), Stopped> {
        let list = self.tree.generate_moves(args, eval_below_alpha, tt_move);
        let searched = self.search_list(list, args);
        self.tree.stack.moves.truncate(list.first);
        searched
    }

    /// ABDADA: defers those from `at` that other threads are searching to the end of the likely
    /// moves, once each.
    fn defer_busy(&mut self, list: &mut MoveList, at: usize) {
        let (board, rest) = (&mut self.tree.board, &mut self.tree.stack.moves[at..]);
        let mut is_busy =
            |it: &PolicyMove| self.context.is_busy(TtKey::from_hash(board.key_after(it.point)));
        while rest.first().is_some_and(&mut is_busy) {
            let likely = rest.iter().take_while(|it| it.policy_cost <= list.max_cost).count();
            if likely <= list.deferred {
                break;
            }
            rest[..likely].rotate_left(1);
            list.deferred += 1;
        }
    }

    fn search_list(
        &mut self,
        mut list: MoveList,
        args: SearchArgs,
    ) -> Result<(SearchResult, Option<PointId>), Stopped> {
        let (ply, mut window) = (args.ply, args.window);
        // One-reply extension.
        let is_only_move = list.is_forced && self.tree.stack.moves.len() == list.first + 1;
        let depth = match list.is_forced {
            _ if is_only_move => args.depth,
            true => args.depth - PLY + self.tree.params.defence_extension,
            false => args.depth - PLY,
        };
        let (mut node_result, mut best) = (SearchResult::NOTHING, None);
        for at in list.first.. {
            let is_lost = node_result.score.counts_as_loss();
            if at == self.tree.stack.moves.len() && is_lost && list.has_pruned_moves {
                list.has_pruned_moves = false;
                self.tree.push_pruned_moves(list.first);
            }
            if at > list.first && self.uses_abdada(depth) {
                self.defer_busy(&mut list, at);
            }
            let Some(&mv) = self.tree.stack.moves.get(at) else { break };
            // Late-move pruning, unless all moves so far lose.
            if mv.policy_cost > list.max_cost && !is_lost {
                list.coverage = Coverage::Partial;
                break;
            }
            let child_args = SearchArgs { depth, ply, window };
            let result = if at == list.first {
                self.try_move(mv.point, child_args)?
            } else {
                self.try_late_move(
                    mv.point,
                    late_move_reduction(&self.tree.params, mv, child_args) + list.reduction_bonus,
                    child_args,
                )?
            };
            node_result.include(result, window);
            if result.score <= window.alpha {
                continue;
            }
            best = Some(mv.point);
            let stack = &mut self.tree.stack;
            if result.score >= window.beta {
                // Update the killer and the history.
                if !list.is_forced {
                    stack.update_history(
                        self.tree.board.mover(),
                        ply,
                        args.depth / PLY,
                        list.first,
                        at,
                    );
                }
                break;
            }
            window.alpha = result.score;
            stack.pv.swap(ply, ply + 1);
            stack.pv[ply].push(mv.point);
        }
        let is_complete = list.coverage == Coverage::Complete;
        Ok((if is_complete { node_result } else { node_result.partial(window) }, best))
    }
}
