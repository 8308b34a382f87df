//! The tree that the search walks: forced replies under a threat, else the likeliest moves.

use std::cmp::Reverse;
use std::sync::Arc;

use plyforge_game::Player;
use plyforge_game::view::Cell;
use plyforge_search::tree::{Candidate, Coverage, Proof, SubtreeSearch, Tree};
use plyforge_search::{NodeCounter, Score, SearchContext, SearchResult, Stopped, Window};

use crate::engine::eval::network::Network;
use crate::engine::eval::{Evaluator, Rated};
use crate::engine::field::cell_code;
use crate::engine::point::Point;
use crate::engine::prover::{Brief, Notebook, Prover};
use crate::engine::search::{Fours, Memory, Search};
use crate::engine::tactics::{Tactics, dedup_from};
use crate::rules::grid::distance;

/// How many moves are searched at the root when none is forced.
const ROOT_WIDTH: usize = 40;
/// How many checks the search for a win by fours may try at a leaf.
pub(crate) const LEAF_CHECKS: u32 = 24;

/// The tree of any game that has [`Tactics`].
pub struct ThreatTree<T> {
    pub(crate) board: T,
    pub(crate) evaluator: Evaluator,
    /// The moves just listed. Whoever asked for them leaves it empty.
    pub(crate) moves: Vec<Point>,
    /// The moves last rated.
    pub(crate) rated: Vec<Rated>,
    pub(crate) memory: Memory,
    notebook: Notebook,
}

impl<T: Tactics> ThreatTree<T> {
    /// The tree that grows from `root`, judged by any network.
    pub(crate) fn with_network(root: &T::Game, network: Arc<Network>) -> Self {
        let mut board = T::new(root);
        let (mover, context) = (board.mover(), board.context());
        Self {
            evaluator: Evaluator::new(network, board.field_mut(), mover, context),
            board,
            moves: Vec::new(),
            rated: Vec::new(),
            memory: Memory::default(),
            notebook: Notebook::default(),
        }
    }

    /// The worth of the position to the mover, without looking ahead.
    pub(crate) fn estimate(&mut self) -> i32 {
        let (mover, context) = (self.board.mover(), self.board.context());
        self.evaluator.estimate(self.board.field_mut(), mover, context)
    }

    /// The first move and the length of a win by checks in `plies` at most.
    pub(crate) fn win_by_fours(&mut self, checks_left: u32, plies: u32) -> Option<(Point, u32)> {
        Fours { board: &mut self.board, moves: &mut self.moves, checks_left }.attack(None, plies)
    }

    /// Puts the likeliest of the listed moves first, and leaves them rated in that order. Ties go
    /// by cell, as the numbers of points depend on what was searched before.
    pub(crate) fn sort_moves(&mut self) {
        if let [point] = self.moves[..] {
            self.rated.splice(.., [Rated { logit: 0, point }]);
            return;
        }
        self.estimate();
        let field = self.board.field();
        self.evaluator.rate(field, &self.moves, &mut self.rated);
        self.rated.sort_unstable_by_key(|it| (Reverse(it.logit), field.cell(it.point)));
        self.moves.splice(.., self.rated.iter().map(|it| it.point));
    }

    /// Lists the legal moves: on a small board, all.
    pub(crate) fn list_all(&mut self) {
        let board = &self.board;
        self.moves.extend(board.field().vacancies().filter(|&point| board.is_legal(point)));
    }

    /// Lists the moves that a threat of either player leaves, if there is one.
    pub(crate) fn list_forced(&mut self) -> bool {
        if let Some((point, _)) = self.board.plain_win() {
            self.moves.push(point);
        } else if self.board.is_in_check() {
            self.board.answers(&mut self.moves);
        } else if !self.board.defences(&mut self.moves) {
            return false;
        }
        if self.moves.is_empty() {
            // All moves lose alike.
            self.list_likeliest(1);
        }
        true
    }

    /// Lists the `width` legal moves that the network rates highest.
    pub(crate) fn list_likeliest(&mut self, width: usize) -> Coverage {
        if self.board.field().room() <= width as u64 {
            return self.list_central(usize::MAX);
        }
        self.estimate();
        let (board, rated) = (&self.board, &mut self.rated);
        self.evaluator.rate_near(rated);
        rated.retain(|it| board.is_legal(it.point));
        if rated.is_empty() {
            return self.list_central(width);
        } else if rated.len() > width {
            rated.select_nth_unstable_by_key(width, |it| (Reverse(it.logit), it.point));
        }
        self.moves.extend(rated.iter().take(width).map(|it| it.point));
        Coverage::Partial
    }

    /// Lists legal moves without regard to shapes.
    fn list_central(&mut self, width: usize) -> Coverage {
        let centre = self.board.field().centre();
        let middle = self.board.field_mut().point(centre);
        self.list_all();
        let field = self.board.field();
        if self.moves.len() as u64 == field.room() && field.key() == 0 {
            // The first stone of a game.
            self.moves.retain(|&point| point == middle);
            return Coverage::Partial;
        }
        self.moves.sort_by_key(|&point| distance(field.cell(point), centre));
        self.moves.truncate(width);
        if field.room() <= width as u64 { Coverage::Complete } else { Coverage::Partial }
    }
}

/// The search below the root, which follows the policy head and the threats.
#[derive(Default)]
pub struct ThreatSearch {
    reversed_pv: Vec<Cell>,
}

impl<T: Tactics> SubtreeSearch<ThreatTree<T>> for ThreatSearch {
    const USES_ABDADA: bool = true;

    fn search_root_move(
        &mut self,
        tree: &mut ThreatTree<T>,
        cell: Cell,
        depth: i32,
        window: Window,
        context: &mut SearchContext<'_>,
    ) -> Result<SearchResult, Stopped> {
        let point = tree.board.field_mut().point(cell);
        Search { tree, context }.root_move(point, depth, window, &mut self.reversed_pv)
    }

    fn reversed_pv(&self) -> &[Cell] {
        &self.reversed_pv
    }
}

impl<T: Tactics> Tree for ThreatTree<T> {
    type Game = T::Game;
    type Undo = (Point, T::Undo);
    type Search = ThreatSearch;
    const PROVES: bool = true;

    fn new(root: &T::Game) -> Self {
        Self::with_network(root, T::network())
    }

    fn mover(&self) -> Player {
        self.board.mover()
    }

    fn key(&self) -> u64 {
        self.board.key()
    }

    fn make(&mut self, cell: Cell) -> Self::Undo {
        let point = self.board.field_mut().point(cell);
        (point, self.board.make(point))
    }

    fn undo(&mut self, _: Cell, (point, undo): Self::Undo) {
        self.board.undo(point, undo);
    }

    fn terminal_score(&mut self) -> Option<Score> {
        if let Some(outcome) = self.board.outcome() {
            return Some(Score::finished(outcome));
        }
        if let Some((_, plies)) = self.board.plain_win() {
            return Some(Score::win_in(plies));
        }
        if !self.board.is_in_check() {
            return None;
        }
        self.board.answers(&mut self.moves);
        (self.moves.drain(..).len() == 0).then_some(Score::loss_in(2))
    }

    fn evaluate(&mut self) -> Score {
        match self.win_by_fours(LEAF_CHECKS, u32::MAX) {
            Some((_, plies)) => Score::win_in(plies),
            None => Score::estimate(self.estimate()),
        }
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<Cell>>) -> Coverage {
        let (mut coverage, mut winning) = (Coverage::Complete, None);
        if !self.list_forced() {
            winning = self.win_by_fours(LEAF_CHECKS, u32::MAX).map(|(point, _)| point);
            coverage = self.list_likeliest(ROOT_WIDTH);
            // Every win in three plies starts with a check.
            self.board.checks(true, &mut self.moves);
            dedup_from(&mut self.moves, 0);
        }
        self.sort_moves();
        self.moves.clear();
        self.memory.set_root_moves(&self.rated);
        candidates.extend(self.rated.iter().map(|&Rated { logit, point }| Candidate {
            mv: self.board.field().cell(point),
            priority: if winning == Some(point) { i32::MAX } else { logit },
            quiet: false,
        }));
        coverage
    }

    fn move_code(&self, cell: Cell) -> u16 {
        cell_code(cell)
    }

    fn mate_search(
        &mut self,
        winner: Player,
        plies: u32,
        counter: &mut NodeCounter<'_>,
    ) -> Option<Proof<Cell>> {
        Brief { tree: self, counter, held: None }.prove(winner, plies)
    }

    fn prove(&mut self, winner: Player, context: &mut SearchContext<'_>) -> Option<Proof<Cell>> {
        let mut notebook = std::mem::take(&mut self.notebook);
        let proof = Prover { tree: self, notebook: &mut notebook, context, winner }.prove();
        self.notebook = notebook;
        proof
    }
}
