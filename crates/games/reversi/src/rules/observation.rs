//! An action is a square from a1, row by row, and the last is the pass. An observation is a plane
//! of discs for each player.

use plyforge_game::Player;
use plyforge_game::observation::{Observable, unpack_bits};

use crate::rules::{Move, Reversi};

impl Observable for Reversi {
    fn actions(&self) -> Option<Vec<Move>> {
        Some((0..64).map(Move::to).chain([Move::PASS]).collect())
    }

    #[inline]
    fn action(&self, mv: Move) -> usize {
        mv.code().into()
    }

    fn observation_shape(&self) -> Vec<usize> {
        vec![2, 8, 8]
    }

    #[inline]
    fn observe(&self, player: Player, observation: &mut [i16]) {
        let discs = self.by_colour();
        unpack_bits(discs[player.index()], &mut observation[..64]);
        unpack_bits(discs[player.other().index()], &mut observation[64..128]);
    }
}
