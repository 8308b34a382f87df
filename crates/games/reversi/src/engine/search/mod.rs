//! The search for estimates: ever deeper through the midgame, and then to the end of the game
//! with ever less left out. The solver takes over from there.

mod children;
mod entry;
pub mod lookahead;
mod midgame;
mod probcut;
mod root;

use plyforge_game::{Game, Player};
use plyforge_search::tree::{Candidate, Coverage, IterativeDeepening, Pvs, Tree};
use plyforge_search::{Analysis, Score, Search, SearchOutcome, SearchTask};

use crate::engine::eval::Knowledge;
use crate::engine::solver::{EMPTIES_IN_REACH, ReversiSolver};
use crate::rules::bitboard::{Squares, count};
use crate::rules::{Move, Reversi};
pub use children::{Child, Children, MAX_MOVES};
use lookahead::glance;
pub use midgame::{Midgame, Window};
pub use probcut::{Calibration, Level, Margins, endgame_probe};
pub use root::search_in_stages;

/// The search in stages; or, so near the end that it has no stages, the general one.
pub struct ReversiSearch;

impl Search<Reversi, ReversiSolver<'static>> for ReversiSearch {
    fn precedes_solver(position: &Reversi) -> bool {
        count(position.discs.empty()) > EMPTIES_IN_REACH
    }

    fn run(
        position: &Reversi,
        excluded: &[Move],
        solver: Option<&ReversiSolver<'static>>,
        task: &SearchTask<'_>,
        report: &mut dyn FnMut(Analysis<Move>),
    ) -> SearchOutcome<Move> {
        match solver.filter(|_| Self::precedes_solver(position)) {
            Some(solver) => {
                let report = &mut |it| report(SearchOutcome::from(it).analysis);
                search_in_stages(solver, position, excluded, task, report).into()
            }
            None => {
                IterativeDeepening::<ReversiTree>::run(position, excluded, solver, task, report)
            }
        }
    }
}

/// The tree of the general search, which answers near the end when a limit keeps the solver from it.
/// These searches are too small to gain by updating the patterns, so it is the position alone.
pub struct ReversiTree(Reversi);

impl Tree for ReversiTree {
    type Game = Reversi;
    type Undo = Reversi;
    type Search = Pvs<Move>;

    fn new(root: &Reversi) -> Self {
        Self(*root)
    }

    #[inline]
    fn mover(&self) -> Player {
        self.0.mover()
    }

    #[inline]
    fn key(&self) -> u64 {
        self.0.key()
    }

    #[inline]
    fn make(&mut self, mv: Move) -> Reversi {
        self.0.make(mv)
    }

    #[inline]
    fn undo(&mut self, mv: Move, before: Reversi) {
        self.0.undo(mv, before);
    }

    #[inline]
    fn terminal_score(&mut self) -> Option<Score> {
        self.0.is_over().then(|| Score::margin(self.0.discs.final_margin()))
    }

    #[inline]
    fn is_quiet(&mut self) -> bool {
        self.0.playable != 0
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        Score::estimate(glance(&Knowledge::embedded().network, self.0.discs))
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<Move>>) -> Coverage {
        if self.0.playable == 0 {
            candidates.push(Candidate { mv: Move::PASS, priority: 0, quiet: false });
        }
        for mv in Squares(self.0.playable).map(Move::to) {
            let priority = -Self(self.0.after(mv)).evaluate().get();
            candidates.push(Candidate { mv, priority, quiet: true });
        }
        Coverage::Complete
    }

    #[inline]
    fn move_code(&self, mv: Move) -> u16 {
        mv.code().into()
    }
}
