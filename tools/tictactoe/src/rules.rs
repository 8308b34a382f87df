//! The rules and their symmetries.

use plyforge_game::hash::mix;
use plyforge_game::symmetry::{Symmetric, Symmetry};
use plyforge_game::view::Cell;
use plyforge_game::{Game, GameResult, Player};

/// A set of squares: bit 0 is a1, bit 1 is b1 and bit 8 is c3.
pub type SquareSet = u16;

pub const SIDE: i32 = 3;
const ALL: SquareSet = 0o777;
const LINES: [SquareSet; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// How the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstMoveRule {
    /// X marks any square.
    Free,
    /// After the first mark, player 2 may take over X.
    Swap,
    /// X offers two squares, and O chooses the one that X marks.
    Offer,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TicTacToeMove {
    /// A mark on the one square of the set.
    Mark(SquareSet),
    Swap,
    Offer(SquareSet),
}

/// A position of tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    pub(crate) opening: FirstMoveRule,
    /// The squares of X, then of O.
    pub(crate) marks: [SquareSet; 2],
    /// The squares that O must now choose between.
    pub(crate) offered: SquareSet,
    /// Whether player 2 has taken over X.
    pub(crate) is_swapped: bool,
}

pub fn square(Cell { x, y }: Cell) -> SquareSet {
    1 << (SIDE * y + x)
}

pub fn cells(set: SquareSet) -> impl Iterator<Item = Cell> {
    let all = (0..SIDE * SIDE).map(|at| Cell { x: at % SIDE, y: at / SIDE });
    all.filter(move |&cell| set & square(cell) != 0)
}

/// The squares of the lines that `marks` fill.
pub fn in_lines(marks: SquareSet) -> SquareSet {
    LINES.into_iter().filter(|line| line & !marks == 0).fold(0, |all, line| all | line)
}

impl TicTacToe {
    pub(crate) fn new(opening: FirstMoveRule) -> Self {
        Self { opening, marks: [0; 2], offered: 0, is_swapped: false }
    }

    pub(crate) fn marked(&self) -> SquareSet {
        self.marks[0] | self.marks[1]
    }

    /// The side whose mark comes next: 0 for X.
    pub(crate) fn next_side(&self) -> usize {
        self.marked().count_ones() as usize % 2
    }

    /// Who has a side now.
    pub(crate) fn player(&self, side: usize) -> Player {
        Player::BOTH[side ^ usize::from(self.is_swapped)]
    }

    pub(crate) fn may_swap(&self) -> bool {
        self.opening == FirstMoveRule::Swap && self.marked().count_ones() == 1 && !self.is_swapped
    }

    pub(crate) fn must_offer(&self) -> bool {
        self.opening == FirstMoveRule::Offer && self.marked() | self.offered == 0
    }
}

impl Game for TicTacToe {
    type Move = TicTacToeMove;
    type Undo = Self;

    fn mover(&self) -> Player {
        if self.offered == 0 { self.player(self.next_side()) } else { Player::Second }
    }

    fn result(&self) -> Option<GameResult> {
        match (0..2).find(|&side| in_lines(self.marks[side]) != 0) {
            Some(side) => Some(GameResult::Win(self.player(side))),
            None => (self.marked() == ALL).then_some(GameResult::Draw),
        }
    }

    fn legal_moves(&self, moves: &mut Vec<TicTacToeMove>) {
        if self.must_offer() {
            moves.extend((0..ALL).filter(|set| set.count_ones() == 2).map(TicTacToeMove::Offer));
        } else if self.result().is_none() {
            let open = if self.offered == 0 { ALL & !self.marked() } else { self.offered };
            moves.extend(cells(open).map(square).map(TicTacToeMove::Mark));
            moves.extend(self.may_swap().then_some(TicTacToeMove::Swap));
        }
    }

    fn make(&mut self, mv: TicTacToeMove) -> Self {
        let before = *self;
        self.offered = 0;
        match mv {
            TicTacToeMove::Mark(square) => self.marks[before.next_side()] |= square,
            TicTacToeMove::Swap => self.is_swapped = true,
            TicTacToeMove::Offer(squares) => self.offered = squares,
        }
        before
    }

    fn undo(&mut self, _: TicTacToeMove, before: Self) {
        *self = before;
    }

    fn key(&self) -> u64 {
        let parts = [self.marks[0], self.marks[1], self.offered, self.is_swapped.into()];
        mix(parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part)))
    }
}

fn map_squares(set: SquareSet, symmetry: Symmetry) -> SquareSet {
    cells(set).map(|cell| square(symmetry.apply(cell))).sum()
}

impl Symmetric for TicTacToe {
    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::of_board(SIDE, SIDE)
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let map = |set| map_squares(set, symmetry);
        Self { marks: self.marks.map(map), offered: map(self.offered), ..*self }
    }

    fn map_move(&self, mv: TicTacToeMove, symmetry: Symmetry) -> TicTacToeMove {
        match mv {
            TicTacToeMove::Mark(set) => TicTacToeMove::Mark(map_squares(set, symmetry)),
            TicTacToeMove::Swap => mv,
            TicTacToeMove::Offer(set) => TicTacToeMove::Offer(map_squares(set, symmetry)),
        }
    }
}
