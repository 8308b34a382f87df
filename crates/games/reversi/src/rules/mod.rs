//! The rules: moves, passes and the end of the game.

pub mod bitboard;
mod diagrams;
mod notation;
mod observation;
mod openings;
mod reasons;
mod symmetry;
mod view;

use std::fmt;

use plyforge_game::hash::mix_pair;
use plyforge_game::simd::Isa;
use plyforge_game::{Game, GameResult, Player, dispatch};

use bitboard::{BitboardKernels, Discs, Squares, count};

/// A square to play, or a pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u8);

impl Move {
    pub(crate) const PASS: Self = Self(64);

    #[inline(always)]
    pub(crate) const fn to(square: u32) -> Self {
        Self(square as u8)
    }

    #[inline(always)]
    pub(crate) fn square(self) -> Option<u32> {
        (self.0 < Self::PASS.0).then_some(self.0.into())
    }

    #[inline(always)]
    pub(crate) const fn code(self) -> u8 {
        self.0
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A position of Reversi on the 8×8 board. Black is player 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reversi {
    pub(crate) discs: Discs,
    /// The squares that the mover can play. Nearly every question asked of a position needs them.
    pub(crate) playable: u64,
    mover: Player,
}

impl Reversi {
    pub(crate) fn new(discs: Discs, mover: Player) -> Self {
        Self { discs, playable: playable(discs), mover }
    }

    /// Black on d5 and e4, White on d4 and e5.
    pub(crate) fn opening() -> Self {
        Self::new(Discs { own: 1 << 35 | 1 << 28, enemy: 1 << 27 | 1 << 36 }, Player::First)
    }

    /// Black's discs, then White's.
    pub(crate) fn by_colour(&self) -> [u64; 2] {
        match self.mover {
            Player::First => [self.discs.own, self.discs.enemy],
            Player::Second => [self.discs.enemy, self.discs.own],
        }
    }

    pub(crate) fn flips(&self, square: u32) -> u64 {
        dispatch!(isa => isa.enter(|| isa.flips(self.discs, square)))
    }

    #[inline]
    pub(crate) fn must_pass(&self) -> bool {
        self.playable == 0 && playable(self.discs.passed()) != 0
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.playable == 0 && playable(self.discs.passed()) == 0
    }

    /// The replies to all the moves, passes included.
    #[inline(always)]
    fn count_replies(&self, isa: impl BitboardKernels) -> u64 {
        let mut replies = 0;
        for square in Squares(self.playable) {
            let child = self.discs.played(square, isa.flips(self.discs, square));
            replies += match isa.moves(child) {
                0 => u64::from(isa.moves(child.passed()) != 0),
                moves => moves.count_ones().into(),
            };
        }
        replies
    }

    #[inline(always)]
    fn play(&mut self, isa: impl BitboardKernels, mv: Move) {
        self.discs = match mv.square() {
            Some(square) => self.discs.played(square, isa.flips(self.discs, square)),
            None => self.discs.passed(),
        };
        self.playable = isa.moves(self.discs);
        self.mover = self.mover.other();
    }
}

fn playable(discs: Discs) -> u64 {
    dispatch!(isa => isa.enter(|| isa.moves(discs)))
}

impl Game for Reversi {
    type Move = Move;
    type Undo = Self;

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    fn result(&self) -> Option<GameResult> {
        self.is_over().then(|| GameResult::by_majority(self.by_colour().map(u64::count_ones)))
    }

    #[inline]
    fn legal_moves(&self, moves: &mut Vec<Move>) {
        moves.extend(Squares(self.playable).map(Move::to));
        if self.must_pass() {
            moves.push(Move::PASS);
        }
    }

    #[inline]
    fn count_moves(&self, _: &mut Vec<Move>) -> usize {
        count(self.playable) as usize + usize::from(self.must_pass())
    }

    #[inline]
    fn count_move_pairs(&self) -> Option<u64> {
        let pairs = || dispatch!(isa => isa.enter(#[inline(always)] || self.count_replies(isa)));
        (self.playable != 0).then(pairs)
    }

    #[inline]
    fn make(&mut self, mv: Move) -> Self {
        let before = *self;
        dispatch!(isa => isa.enter(#[inline(always)] || self.play(isa, mv)));
        before
    }

    #[inline]
    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    #[inline]
    fn key(&self) -> u64 {
        mix_pair(self.discs.own, self.discs.enemy) ^ self.mover.index() as u64
    }
}
