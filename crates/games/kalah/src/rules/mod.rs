//! The rules, with up to 12 pits a side and 288 stones.

mod diagrams;
mod notation;
mod observation;
mod reasons;
mod sowing;
mod view;

use plyforge_game::hash::mix_pair;
use plyforge_game::symmetry::Symmetric;
use plyforge_game::{Game, GameResult, Player};

pub use sowing::{
    CaptureRule, KalahRules, MAX_PITS, MAX_STONES, PitRow, PitRows, SowingResult, SowingRule,
    stones_in,
};

/// A position of Kalah. A move is one sowing, named by the mover's pit from 0.
///
/// A finished game is always swept: both its rows are empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kalah {
    pub(crate) rules: KalahRules,
    pub(crate) rows: PitRows,
    /// The mover's store, then the other.
    pub(crate) stores: [u16; 2],
    mover: Player,
}

impl Kalah {
    /// The position with these rows and stores, player 1's first.
    pub(crate) fn new(
        rules: KalahRules,
        rows: [PitRow; 2],
        stores: [u16; 2],
        mover: Player,
    ) -> Self {
        let rows = PitRows { own: rows[0], other: rows[1] };
        let mut position = Self { rules, rows, stores, mover: Player::First };
        if mover != Player::First {
            position.pass_turn();
        }
        position.sweep_if_over();
        position
    }

    /// A player's pits and store.
    pub(crate) fn side(&self, player: Player) -> (&[u16], u16) {
        let pits = usize::from(self.rules.pits);
        if player == self.mover {
            (&self.rows.own[..pits], self.stores[0])
        } else {
            (&self.rows.other[..pits], self.stores[1])
        }
    }

    /// Both stores, player 1's first.
    pub(crate) fn stores_by_player(&self) -> [u32; 2] {
        Player::BOTH.map(|player| self.side(player).1.into())
    }

    /// The mover's store less the other.
    #[inline]
    pub(crate) fn lead(&self) -> i32 {
        i32::from(self.stores[0]) - i32::from(self.stores[1])
    }

    /// The mover's pits that hold stones.
    #[inline]
    pub(crate) fn playable_pits(&self) -> impl Iterator<Item = u8> {
        (0..self.rules.pits).filter(|&pit| self.rows.own[usize::from(pit)] > 0)
    }

    /// Plays a legal move.
    #[inline]
    pub(crate) fn play(&mut self, pit: u8) -> SowingResult {
        let sown = self.rules.sow(&mut self.rows, pit.into());
        self.stores[0] += sown.stored;
        self.sweep_if_over();
        if !sown.extra_move {
            self.pass_turn();
        }
        sown
    }

    #[inline]
    fn pass_turn(&mut self) {
        self.rows = self.rows.swapped();
        self.stores.swap(0, 1);
        self.mover = self.mover.other();
    }

    #[inline]
    fn sweep_if_over(&mut self) {
        if self.rows.has_empty_row() {
            self.stores[0] += stones_in(&self.rows.own);
            self.stores[1] += stones_in(&self.rows.other);
            self.rows = PitRows::default();
        }
    }
}

/// Sowing goes one way round, so the board has no mirror image.
impl Symmetric for Kalah {}

impl Game for Kalah {
    type Move = u8;
    /// An avalanche cannot be run backwards, so the whole position is kept.
    type Undo = Self;

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn result(&self) -> Option<GameResult> {
        self.rows.has_empty_row().then(|| GameResult::by_majority(self.stores_by_player()))
    }

    #[inline]
    fn legal_moves(&self, moves: &mut Vec<u8>) {
        moves.extend(self.playable_pits());
    }

    #[inline]
    fn count_moves(&self, _scratch: &mut Vec<u8>) -> usize {
        self.rows.own.iter().filter(|&&stones| stones > 0).count()
    }

    #[inline]
    fn make(&mut self, pit: u8) -> Self {
        let before = self.clone();
        self.play(pit);
        before
    }

    #[inline]
    fn undo(&mut self, _pit: u8, before: Self) {
        *self = before;
    }

    #[inline]
    fn key(&self) -> u64 {
        let [own, other] = self.rows.hashes();
        let rest = u64::from(self.stores[0]) << 32
            | u64::from(self.stores[1]) << 16
            | self.mover.index() as u64;
        mix_pair(own ^ rest, other)
    }
}
