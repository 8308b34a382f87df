//! The tree that the search walks: forced replies under a threat, else the likeliest moves.

use std::cmp::Reverse;

use plyforge_core::search::{Attempt, Candidate, Coverage, Proof, Tree};
use plyforge_core::view::Cell;
use plyforge_core::{Player, Score};

use crate::field::Point;
use crate::fours::Fours;
use crate::grade::Threat;
use crate::prover::{Notebook, Prover};
use crate::tactics::{Tactics, dedup_from, sort_by_priority};

/// How many moves are searched when none is forced, by distance from the root.
const WIDTHS: [usize; 6] = [40, 24, 18, 14, 12, 10];
/// How many points of one threat are looked at. It binds only among hundreds of stones.
const MAX_SURVEYED: usize = 400;
/// How many checks the search for a win by fours may try at a leaf.
const LEAF_CHECKS: u32 = 24;
/// The priority of the first move of such a win: above that of any shapes.
const WINNING_PRIORITY: i32 = 1 << 20;
/// The estimate beyond which only one part in [`DAMPING`] counts.
const MAX_UNDAMPED: i32 = 8_000;
const DAMPING: i32 = 16;

/// The tree of any game that has [`Tactics`].
pub struct ThreatTree<T> {
    pub(crate) board: T,
    ply: usize,
    /// The moves just listed. Whoever asked for them leaves it empty.
    pub(crate) moves: Vec<Point>,
    ranked: Vec<(i32, Point)>,
    notebook: Notebook,
}

impl<T: Tactics> ThreatTree<T> {
    /// The first move and the length of a win by checks in `plies` at most.
    pub(crate) fn win_by_fours(&mut self, checks_left: u32, plies: u32) -> Option<(Point, u32)> {
        Fours { board: &mut self.board, moves: &mut self.moves, checks_left }.attack(None, plies)
    }

    pub(crate) fn sort_moves(&mut self) {
        sort_by_priority(&self.board, &mut self.moves);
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

    pub(crate) fn list_likeliest(&mut self, width: usize) -> Coverage {
        let (board, ranked) = (&self.board, &mut self.ranked);
        let (field, mover) = (board.field(), board.mover());
        let rank = |point| (board.priority(point), point);
        ranked.clear();
        let is_roomy = field.room() > width as u64;
        if is_roomy {
            for threat in Threat::ALL.into_iter().skip(1) {
                ranked.extend(field.points(mover, threat).iter().take(MAX_SURVEYED).map(rank));
                let blocks = field.points(mover.other(), threat).iter().take(MAX_SURVEYED);
                let blocks = blocks.filter(|&it| field.grade(it, mover).threat == Threat::None);
                ranked.extend(blocks.map(rank));
            }
            board.shapeless_moves(&mut self.moves);
            ranked.extend(self.moves.drain(..).map(rank));
            ranked.retain(|&(_, point)| board.is_legal(point));
        }
        if ranked.is_empty() {
            return self.list_central(if is_roomy { width } else { usize::MAX });
        }
        if ranked.len() > width {
            ranked.select_nth_unstable_by_key(width, |&ranked| Reverse(ranked));
        }
        self.moves.extend(ranked.iter().take(width).map(|&(_, point)| point));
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
        self.moves.sort_by_key(|&point| {
            let cell = field.cell(point);
            cell.x.abs_diff(centre.x).max(cell.y.abs_diff(centre.y))
        });
        self.moves.truncate(width);
        if field.room() <= width as u64 { Coverage::Complete } else { Coverage::Partial }
    }
}

/// Keeps the sum over thousands of stones within the range of scores, so that moves still differ.
fn damped(estimate: i32) -> i32 {
    let plain = estimate.clamp(-MAX_UNDAMPED, MAX_UNDAMPED);
    plain + (estimate - plain) / DAMPING
}

impl<T: Tactics> Tree for ThreatTree<T> {
    type Game = T::Game;
    type Undo = (Point, T::Undo);
    const PROVES: bool = true;

    fn new(root: &T::Game) -> Self {
        Self {
            board: T::new(root),
            ply: 0,
            moves: Vec::new(),
            ranked: Vec::new(),
            notebook: Notebook::default(),
        }
    }

    fn mover(&self) -> Player {
        self.board.mover()
    }

    fn key(&self) -> u64 {
        self.board.key()
    }

    fn make(&mut self, cell: Cell) -> Self::Undo {
        let point = self.board.field_mut().point(cell);
        self.ply += 1;
        (point, self.board.make(point))
    }

    fn undo(&mut self, _: Cell, (point, undo): Self::Undo) {
        self.ply -= 1;
        self.board.undo(point, undo);
    }

    fn decided(&mut self) -> Option<Score> {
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

    fn is_quiet(&mut self) -> bool {
        !self.board.is_in_check()
    }

    fn evaluate(&mut self) -> Score {
        match self.win_by_fours(LEAF_CHECKS, u32::MAX) {
            Some((_, plies)) => Score::win_in(plies),
            None => Score::estimate(damped(self.board.estimate())),
        }
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<Cell>>) -> Coverage {
        let (mut coverage, mut winning) = (Coverage::Complete, None);
        if !self.list_forced() {
            // What wins at a leaf must not be overlooked further up, however unlikely it looks.
            winning = self.win_by_fours(LEAF_CHECKS, u32::MAX).map(|(point, _)| point);
            coverage = self.list_likeliest(WIDTHS[self.ply.min(WIDTHS.len() - 1)]);
            let unlisted = winning.filter(|point| !self.moves.contains(point));
            self.moves.extend(unlisted);
            if self.ply == 0 {
                // Every win in three plies starts with a check.
                self.board.checks(true, &mut self.moves);
                dedup_from(&mut self.moves, 0);
            }
        }
        let board = &self.board;
        candidates.extend(self.moves.drain(..).map(|point| Candidate {
            mv: board.field().cell(point),
            priority: if winning == Some(point) { WINNING_PRIORITY } else { board.priority(point) },
            quiet: board.is_quiet(point),
        }));
        coverage
    }

    fn move_code(&self, cell: Cell) -> u16 {
        // Groups that lie a round number of cells apart must not share their codes.
        let far = (cell.x >> 6).wrapping_mul(0x9e37) ^ (cell.y >> 6).wrapping_mul(0x79b9);
        (((cell.x & 63) << 6 | cell.y & 63) ^ far) as u16
    }

    fn prove(&mut self, winner: Player, attempt: &mut Attempt<'_, '_>) -> Option<Proof<Cell>> {
        let mut notebook = std::mem::take(&mut self.notebook);
        let proof = Prover { tree: self, notebook: &mut notebook, attempt, winner }.prove();
        self.notebook = notebook;
        proof
    }
}
