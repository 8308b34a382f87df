//! A request as a search or a solver gets it: with a budget, a transposition table and threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::abdada::{Abdada, AbdadaTable};
use crate::budget::Budget;
use crate::threads::with_helpers;
use crate::tt::TtView;
use crate::{EvalWeights, Goal, NodeCounter, SearchContext, Stopped};

/// Work gets threads only once it has outgrown this, as starting them costs about as much.
const SOLO_NODES: u64 = 10_000;

/// What to search for, and with what.
#[derive(Clone, Copy)]
pub struct SearchTask<'a> {
    /// What the request is after. Unless it is the best move, a search only serves a proof.
    pub goal: Goal,
    /// How many of the best moves to value: at least one.
    pub lines: usize,
    /// The most plies to search.
    pub depth: Option<u32>,
    /// What the game evaluates with.
    pub weights: &'a EvalWeights,
    pub(crate) tt: TtView<'a>,
    pub(crate) abdada: &'a AbdadaTable,
    /// The layers of the game's endgame table, from 0.
    pub(crate) layers: &'a [&'a [u8]],
    pub(crate) budget: Budget<'a>,
    pub(crate) threads: usize,
}

impl<'a> SearchTask<'a> {
    /// Runs `work` on every thread until one has the answer. It must be safe to start again.
    pub fn race<T: Send + Sync>(
        &self,
        work: impl Fn(&mut SearchContext<'_>) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let answered = AtomicBool::new(false);
        let run =
            |budget, abdada| work(&mut self.context(NodeCounter::new(budget, &answered), abdada));
        if self.threads == 1 {
            return run(self.budget, Abdada::NONE);
        }
        let solo = run(self.budget.at_most(SOLO_NODES), Abdada::NONE);
        if solo.is_ok() || self.budget.is_spent() {
            return solo;
        }
        let (abdada, answer) = (self.abdada.start(), OnceLock::new());
        let race = || {
            if let Ok(result) = run(self.budget, abdada) {
                answer.get_or_init(|| result);
                answered.store(true, Relaxed);
            }
        };
        with_helpers(self.threads - 1, &answered, |_| race(), race);
        answer.into_inner().ok_or(Stopped)
    }

    /// Runs `work` on this thread alone. It starts even if the budget is spent, so it can always
    /// read the table.
    pub fn alone<T>(&self, work: impl FnOnce(&mut SearchContext<'_>) -> T) -> T {
        work(&mut self.context(NodeCounter::alone(self.budget), Abdada::NONE))
    }

    pub(crate) fn context<'b>(
        &self,
        counter: NodeCounter<'b>,
        abdada: Abdada<'b>,
    ) -> SearchContext<'b>
    where
        'a: 'b,
    {
        SearchContext { counter, layers: self.layers, tt: self.tt, abdada }
    }
}
