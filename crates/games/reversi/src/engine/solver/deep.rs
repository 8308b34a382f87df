//! The endgame search far from the end: the shared transposition table, ETC, ABDADA, and ProbCut at
//! the selective levels.

use plyforge_search::solve::TestResult;
use plyforge_search::tt::TtKey;
use plyforge_search::{Score, SearchContext, Stopped};

use super::entry::{EndgameEntry, key_of};
use super::last::NO_VALUE;
use super::local_tt::LocalTt;
use super::null_window::NullWindowTest;
use super::ordering::score_moves;
use super::shallow::{self, ShallowSearch};
use super::stability::stability_cutoff;
use crate::engine::eval::kernels::Kernels;
use crate::engine::eval::{EvalNode, EvalParams};
use crate::engine::move_picker::{MAX_MOVES, MovePicker, OrderedMove};
use crate::engine::probcut::{Selectivity, endgame_probcut_depth};
use crate::engine::search::MidgameSearch;
use crate::rules::bitboard::{Discs, Squares, count};
use crate::rules::{Move, Reversi};

/// The fewest empty squares for ABDADA.
const ABDADA_EMPTIES: i32 = 13;

/// Why a search unwinds.
enum Unwind {
    Stopped,
    /// Another thread has answered for the position on the path with so many empty squares.
    SolvedElsewhere {
        empties: i32,
        result: ScoredSquare,
    },
}

impl From<Stopped> for Unwind {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// A bound, with the square that achieves it if it is a lower one.
#[derive(Clone, Copy)]
struct ScoredSquare {
    value: i32,
    square: u8,
}

impl ScoredSquare {
    #[inline(always)]
    fn improve(&mut self, value: i32, square: u8) {
        if value > self.value {
            *self = Self { value, square };
        }
    }
}

/// One thread's run of one test.
pub struct DeepSearch<'a, 'w, I> {
    isa: I,
    midgame: MidgameSearch<'a, 'w, I>,
    local_tt: &'a mut LocalTt,
    selectivity: Selectivity,
    /// Counts the results that rest on ProbCut. A subtree that adds none is proven at any level.
    selective_cutoffs: u64,
    /// The positions being searched that other threads may be in too, each with its key.
    path: Vec<(TtKey, NullWindowTest)>,
}

impl<'a, 'w, I: Kernels> DeepSearch<'a, 'w, I> {
    pub fn new(
        isa: I,
        context: &'a mut SearchContext<'w>,
        params: &'a EvalParams,
        local_tt: &'a mut LocalTt,
        selectivity: Selectivity,
    ) -> Self {
        let midgame = MidgameSearch::new(isa, context, params);
        Self { isa, midgame, local_tt, selectivity, selective_cutoffs: 0, path: Vec::new() }
    }

    /// Tests an unfinished position against alpha, and names the move if it is above.
    pub fn answer(&mut self, position: &Reversi, alpha: i32) -> Result<TestResult<Move>, Stopped> {
        let (discs, moves) = (position.discs, position.playable);
        self.midgame.context.counter.tick()?;
        let result = if moves == 0 {
            self.search(discs, moves, alpha)
                .map(|value| ScoredSquare { value, square: Move::PASS.code() })
        } else {
            let entry = self.probe_tt(key_of(discs));
            // The lowest bound of all comes with no move, and a key collision with any.
            let has_move = Squares(moves).any(|square| square == entry.tt_move.into());
            match entry.cutoff(alpha) {
                Some(value) if value < alpha || has_move => {
                    Ok(ScoredSquare { value, square: entry.tt_move })
                }
                _ => self.expand(
                    NullWindowTest { discs, moves, empties: count(discs.empty()), alpha },
                    entry,
                ),
            }
        };
        let ScoredSquare { value, square } = result.map_err(|_| Stopped)?;
        Ok(if value > alpha {
            TestResult::AtLeast(value, Move::to(square.into()))
        } else {
            TestResult::AtMost(value)
        })
    }

    /// Tests any position against alpha.
    pub fn bound(&mut self, position: &Reversi, alpha: i32) -> Result<i32, Stopped> {
        self.search(position.discs, position.playable, alpha).map_err(|_| Stopped)
    }

    #[inline(always)]
    fn probe_tt(&self, key: TtKey) -> EndgameEntry {
        EndgameEntry::load(self.midgame.context, key, self.selectivity)
    }

    /// The entry's bound, if it decides the test.
    #[inline(always)]
    fn tt_cutoff(&mut self, entry: EndgameEntry, alpha: i32) -> Option<i32> {
        let value = entry.cutoff(alpha)?;
        self.selective_cutoffs += u64::from(entry.selectivity < Selectivity::EXACT);
        Some(value)
    }

    /// Searches any position. The mover can play `moves`.
    #[inline(always)]
    fn search(&mut self, discs: Discs, moves: u64, alpha: i32) -> Result<i32, Unwind> {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.visit(NullWindowTest { discs, moves, empties: count(discs.empty()), alpha })
            },
        )
    }

    #[inline(always)]
    fn visit(&mut self, test: NullWindowTest) -> Result<i32, Unwind> {
        let NullWindowTest { discs, moves, empties, alpha } = test;
        self.midgame.context.counter.tick()?;
        if empties <= shallow::MAX_EMPTIES {
            let mut shallow = ShallowSearch::new(self.isa, self.local_tt);
            let value = shallow.search(discs, moves, alpha);
            self.midgame.context.counter.add(shallow.nodes - 1);
            return Ok(value);
        }
        if moves == 0 {
            return match self.isa.moves(discs.passed()) {
                0 => Ok(discs.final_margin()),
                replies => Ok(-self.search(discs.passed(), replies, -alpha)?),
            };
        }
        if let Some(stability_bound) = stability_cutoff(self.isa, discs, empties, alpha) {
            return Ok(stability_bound);
        }
        // TT cutoff, then ProbCut.
        let entry = self.probe_tt(key_of(discs));
        if let Some(value) = self.tt_cutoff(entry, alpha) {
            return Ok(value);
        } else if self.selectivity < Selectivity::EXACT
            && let Some(value) = self.probcut(test)?
        {
            self.selective_cutoffs += 1;
            return Ok(value);
        }
        Ok(self.expand(test, entry)?.value)
    }

    /// ProbCut: the bound next to `alpha`, if a shallow search is sure enough of the side.
    #[inline(always)]
    fn probcut(
        &mut self,
        NullWindowTest { discs, moves, empties, alpha }: NullWindowTest,
    ) -> Result<Option<i32>, Stopped> {
        let (node, beta) = (EvalNode::new(self.isa, discs, moves), alpha * Score::PER_UNIT);
        let margin = self.midgame.margins.endgame(empties, self.selectivity);
        let static_eval = self.midgame.static_eval(&node);
        let result = self.midgame.probcut(
            &node,
            static_eval,
            endgame_probcut_depth(empties),
            beta,
            margin,
        )?;
        Ok(result.map(|value| if value >= beta { alpha + 1 } else { alpha - 1 }))
    }

    /// Searches the moves and stores the result.
    #[inline(always)]
    fn expand(
        &mut self,
        test: NullWindowTest,
        entry: EndgameEntry,
    ) -> Result<ScoredSquare, Unwind> {
        let key = key_of(test.discs);
        let (nodes_before, cutoffs_before) =
            (self.midgame.context.counter.nodes(), self.selective_cutoffs);
        let uses_abdada = self.midgame.context.is_parallel() && test.empties >= ABDADA_EMPTIES;
        if uses_abdada {
            self.check_path()?;
            self.midgame.context.enter(key);
            self.path.push((key, test));
        }
        let searched = self.isa.enter(
            #[inline(always)]
            || self.try_moves(test, entry.tt_move, uses_abdada),
        );
        if uses_abdada {
            self.midgame.context.leave(key);
            self.path.pop();
        }
        let result = match searched {
            Err(Unwind::SolvedElsewhere { empties, result }) if empties == test.empties => {
                return Ok(result);
            }
            searched => searched?,
        };
        let selectivity = if self.selective_cutoffs == cutoffs_before {
            entry.selectivity
        } else {
            self.selectivity
        };
        let ScoredSquare { value, square } = result;
        let entry = if value > test.alpha {
            EndgameEntry {
                lower: value,
                upper: entry.upper.max(value),
                tt_move: square,
                selectivity,
            }
        } else {
            EndgameEntry {
                lower: entry.lower.min(value),
                upper: value,
                tt_move: entry.tt_move,
                selectivity,
            }
        };
        entry.store(self.midgame.context, key, self.midgame.context.counter.nodes() - nodes_before);
        Ok(result)
    }

    /// Unwinds to the first position on the path that another thread has solved meanwhile.
    fn check_path(&mut self) -> Result<(), Unwind> {
        for step in 0..self.path.len() {
            let (key, NullWindowTest { empties, alpha, .. }) = self.path[step];
            let entry = self.probe_tt(key);
            if let Some(value) = self.tt_cutoff(entry, alpha)
                && (value < alpha || entry.tt_move != EndgameEntry::UNKNOWN.tt_move)
            {
                return Err(Unwind::SolvedElsewhere {
                    empties,
                    result: ScoredSquare { value, square: entry.tt_move },
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        test: NullWindowTest,
        tt_move: u8,
        uses_abdada: bool,
    ) -> Result<ScoredSquare, Unwind> {
        let mut best = ScoredSquare { value: NO_VALUE, square: EndgameEntry::UNKNOWN.tt_move };
        let mut children = MovePicker::<MAX_MOVES>::new();
        self.list_open_moves(test, &mut children, &mut best);
        // Staged move ordering: the other moves are scored only once the TT move has failed.
        let mut tt_index = children.indices().find(|&index| children.at(index).square == tt_move);
        let (mut is_scored, mut is_first_move) = (false, true);
        while best.value < test.alpha {
            if !is_scored && tt_index.is_none() {
                score_moves(self.isa, &mut self.midgame, test, &mut children)?;
                is_scored = true;
            }
            let Some(index) = tt_index.take().or_else(|| children.best_index()) else { break };
            let child = children.at(index);
            // ABDADA: defer a move that another thread is searching.
            let may_defer = uses_abdada && !is_first_move && child.may_defer();
            if may_defer && self.midgame.context.is_busy(key_of(child.discs)) {
                child.defer();
                continue;
            }
            is_first_move = false;
            let child = children.take(index);
            best.improve(-self.search(child.discs, child.moves, -test.alpha)?, child.square);
        }
        Ok(best)
    }

    /// Enhanced transposition cutoffs (ETC): lists the moves that the table does not decide, and
    /// notes the best of those that it does.
    #[inline(always)]
    fn list_open_moves(
        &mut self,
        test: NullWindowTest,
        children: &mut MovePicker<MAX_MOVES>,
        best: &mut ScoredSquare,
    ) {
        let is_stored = test.empties - 1 > shallow::MAX_EMPTIES;
        for square in Squares(test.moves) {
            let child = OrderedMove::new(self.isa, test.discs, square);
            if is_stored {
                self.midgame.context.prefetch(key_of(child.discs));
            } else {
                self.local_tt.prefetch(child.discs);
            }
            children.push(child);
        }
        if !is_stored {
            return;
        }
        for index in children.indices() {
            let entry = self.probe_tt(key_of(children.at(index).discs));
            if let Some(value) = self.tt_cutoff(entry, -test.alpha) {
                best.improve(-value, children.take(index).square);
            }
        }
    }
}
