//! What a game supplies to iterative deepening.

use plyforge_game::{Game, Player};

use crate::{
    EvalWeights, NodeCounter, Score, SearchContext, SearchResult, Stopped, Valued, Window,
};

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
    /// What searches below the root: [`Pvs`](super::Pvs), unless the game has its own.
    type Search: SubtreeSearch<Self>;
    /// Whether [`Tree::prove`] is worth a share of the nodes.
    const PROVES: bool = false;

    /// The tree that grows from `root`. Each thread makes its own.
    fn new(root: &Self::Game, weights: &EvalWeights) -> Self;

    /// Who moves next.
    fn mover(&self) -> Player;

    /// A well-mixed hash of all that decides the score.
    fn key(&self) -> u64;

    /// Plays a legal move, which at the root need not be a candidate.
    fn make(&mut self, mv: MoveOf<Self>) -> Self::Undo;

    /// Takes back the last move made.
    fn undo(&mut self, mv: MoveOf<Self>, undo: Self::Undo);

    /// The exact score where it is known without search, as it must be in a finished game.
    /// A win or loss must have its true length.
    fn terminal_score(&mut self) -> Option<Score>;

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

    /// Looks for `winner`'s shortest win in a few `plies` at most, until the node counter stops it.
    fn mate_search(
        &mut self,
        _winner: Player,
        _plies: u32,
        _counter: &mut NodeCounter<'_>,
    ) -> Option<Proof<MoveOf<Self>>> {
        None
    }

    /// Looks for a sound proof that `winner` wins from here, until the node counter stops it.
    fn prove(
        &mut self,
        _winner: Player,
        _context: &mut SearchContext<'_>,
    ) -> Option<Proof<MoveOf<Self>>> {
        None
    }
}

/// One thread's search below the root.
pub trait SubtreeSearch<T: Tree>: Default {
    /// Whether threads divide the moves by ABDADA. If not, they share only the table (Lazy SMP).
    const USES_ABDADA: bool = false;

    /// The value of a root move to its player, with `depth` plies left after it.
    fn search_root_move(
        &mut self,
        tree: &mut T,
        mv: MoveOf<T>,
        depth: i32,
        window: Window,
        context: &mut SearchContext<'_>,
    ) -> Result<SearchResult, Stopped>;

    /// What follows the root move last searched in a PV window, last move first.
    fn reversed_pv(&self) -> &[MoveOf<T>];
}

/// A win that holds against every defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof<M> {
    /// The most plies that it takes.
    pub plies: u32,
    /// How it starts against the longest defence. If the winner is to move, never empty.
    pub line: Vec<M>,
}

/// A move to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// The higher, the sooner it is tried. History adds or takes at most
    /// [`MAX_BONUS`](super::MAX_BONUS).
    pub priority: i32,
    /// Whether it may be searched less deeply when it comes late in the order.
    pub quiet: bool,
}

/// Whether a list of candidates can prove a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// No move left out is better than the best one listed.
    Complete,
    /// Moves were left out on a guess.
    Partial,
}
