//! The heuristic search: iterative-deepening alpha-beta over a game's [`Tree`].

mod attempt;
mod entry;
mod node;
mod ordering;
mod playout;
mod proofs;
mod root;
mod shorten;
mod window;

use std::sync::atomic::AtomicBool;

use crate::budget::Budget;
use crate::busy::{BusySet, Company};
use crate::table::Access;
use crate::threads::with_helpers;
use crate::{Analysis, Meter, Score, Stopped, Valued};
pub use attempt::{Attempt, Proof};
pub use entry::Entry;
use node::Searcher;
pub use ordering::adjust_history;
use plyforge_game::{Game, Player};
use root::Root;
pub use window::{Found, Window};

/// A move of the game that a tree walks.
pub type MoveOf<T> = <<T as Tree>::Game as Game>::Move;

/// A position as the search walks it, with whatever the game keeps to judge it quickly.
///
/// Scores are the mover's, and count plies from this position.
pub trait Tree: Sized {
    /// The rules.
    type Game: Valued;
    /// What [`Tree::undo`] needs besides the move.
    type Undo;
    /// Whether [`Tree::prove`] is worth a share of the nodes.
    const PROVES: bool = false;
    /// Whether [`Tree::search_move`] marks the positions it is in, and puts off those that are marked.
    const DIVIDES_MOVES: bool = false;

    /// The tree that grows from `root`. Each thread makes its own.
    fn new(root: &Self::Game) -> Self;

    /// Who moves next.
    fn mover(&self) -> Player;

    /// A well-mixed hash of all that decides the score.
    fn key(&self) -> u64;

    /// Plays a legal move, which at the root need not be a candidate.
    fn make(&mut self, mv: MoveOf<Self>) -> Self::Undo;

    /// Takes back the last move made.
    fn undo(&mut self, mv: MoveOf<Self>, undo: Self::Undo);

    /// The exact score where it is plain at a glance, as it must be in a finished game.
    /// A win or loss must have its true length.
    fn decided(&mut self) -> Option<Score>;

    /// Whether this undecided position can be judged as it stands. If not, its candidates (which
    /// should be a few forced replies) are searched past the horizon.
    fn is_quiet(&mut self) -> bool {
        true
    }

    /// An estimate for a position that is not over, or a soundly proven win of any length.
    fn evaluate(&mut self) -> Score;

    /// Appends the moves worth searching in a position that is not over: at least one, all legal.
    /// At the root this is asked even of a decided position, and must then include a best move.
    fn candidates(&mut self, candidates: &mut Vec<Candidate<MoveOf<Self>>>) -> Coverage;

    /// A number for the move in the hash and history tables. A clash costs only speed.
    fn move_code(&self, mv: MoveOf<Self>) -> u16;

    /// Values a root move by the tree's own search, if it has one, with `depth` plies left after
    /// the move. In an open window it also sets `line` to what follows, last move first.
    fn search_move(
        &mut self,
        _mv: MoveOf<Self>,
        _depth: i32,
        _window: Window,
        _attempt: &mut Attempt<'_, '_>,
        _line: &mut Vec<MoveOf<Self>>,
    ) -> Option<Result<Found, Stopped>> {
        None
    }

    /// Looks for `winner`'s shortest win in a few `plies` at most, until the meter runs out.
    fn prove_within(
        &mut self,
        _winner: Player,
        _plies: u32,
        _meter: &mut Meter<'_>,
    ) -> Option<Proof<MoveOf<Self>>> {
        None
    }

    /// Looks for a sound proof that `winner` wins from here, until the attempt's meter runs out.
    fn prove(
        &mut self,
        _winner: Player,
        _attempt: &mut Attempt<'_, '_>,
    ) -> Option<Proof<MoveOf<Self>>> {
        None
    }
}

/// A move to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// The higher, the sooner it is tried. Experience adds or takes at most [`MAX_BONUS`].
    pub priority: i32,
    /// Whether it may be searched less deeply when it comes late in the order.
    pub quiet: bool,
}

/// The most that the history of cut-offs changes a [`Candidate::priority`].
pub const MAX_BONUS: i32 = 256;

/// Whether a list of candidates can prove a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// No move left out is better than the best one listed.
    Complete,
    /// Moves were left out on a guess.
    Partial,
}

/// What to search for, and with what.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub table: Access<'a>,
    pub busy: &'a BusySet,
    pub budget: Budget<'a>,
    pub threads: usize,
    pub lines: usize,
    pub depth: Option<u32>,
    /// Whether a proof is wanted more than a move.
    pub is_solving: bool,
}

/// Searches an unfinished position, calling `report` after each depth.
///
/// Helper threads search the same tree and share the hash table (Lazy SMP), and may divide the moves.
pub(crate) fn run<T: Tree>(
    position: &T::Game,
    job: Job<'_>,
    report: &mut dyn FnMut(Analysis<MoveOf<T>>),
) -> Analysis<MoveOf<T>> {
    let dismissed = AtomicBool::new(false);
    let last_depth = job.depth.unwrap_or(u32::MAX).min(node::MAX_DEPTH);
    let divides = job.threads > 1 && T::DIVIDES_MOVES;
    let company = if divides { job.busy.fresh_company() } else { Company::NONE };
    let root = || {
        let mut searcher =
            Searcher::new(T::new(position), job.table, Meter::new(job.budget, &dismissed));
        searcher.company = company;
        Root::new(position, searcher, job.lines)
    };
    let help = |number: usize| {
        // Threads that do not divide the moves fill in for each other by keeping a ply apart.
        let lead = if T::DIVIDES_MOVES { 0 } else { (number % 2) as u32 };
        let mut root = root();
        let _ = (1 + lead..=last_depth).try_for_each(|depth| root.deepen(depth));
    };
    let mut analysis = with_helpers(job.threads - 1, &dismissed, help, || {
        let mut root = root();
        if T::PROVES {
            let _ = root.search_and_prove(last_depth, job.is_solving, report);
            return root.analysis();
        }
        for depth in 1..=last_depth {
            if root.deepen(depth).is_err() || root.is_settled() {
                break;
            }
            report(root.analysis());
        }
        root.analysis()
    });
    playout::play_out::<T>(position, &mut analysis.lines, job);
    analysis
}
