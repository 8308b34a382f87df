//! An action is a column. An observation is a plane of discs for each player.

use plyforge_game::Player;
use plyforge_game::observation::{Observable, unpack_bits};

use crate::rules::{Connect4, Dimensions, MAX_SIDE};

impl Observable for Connect4 {
    fn actions(&self) -> Option<Vec<u8>> {
        Some((0..self.dims.width as u8).collect())
    }

    #[inline]
    fn action(&self, column: u8) -> usize {
        column.into()
    }

    fn observation_shape(&self) -> Vec<usize> {
        vec![2, self.dims.height, self.dims.width]
    }

    #[inline]
    fn observe(&self, player: Player, observation: &mut [i16]) {
        let Dimensions { width, height, .. } = self.dims;
        let (own, other) = observation.split_at_mut(width * height);
        for (player, plane) in [(player, own), (player.other(), other)] {
            let rows = self.lines[player.index()][MAX_SIDE..][..height].iter();
            if width * height <= u64::BITS as usize {
                unpack_bits(rows.fold(0, |word, row| word << width | row), plane);
            } else {
                rows.rev()
                    .zip(plane.chunks_mut(width))
                    .for_each(|(&row, cells)| unpack_bits(row, cells));
            }
        }
    }

    #[inline]
    fn mark_legal(&self, mask: &mut [bool], _: &mut Vec<u8>) {
        let playable = self.playable();
        mask.iter_mut().enumerate().for_each(|(column, it)| *it = playable >> column & 1 == 1);
    }
}
