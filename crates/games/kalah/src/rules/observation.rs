//! An action is a pit of the mover's. An observation is each player's pits, then their store.

use plyforge_game::Player;
use plyforge_game::observation::Observable;

use crate::rules::Kalah;

impl Observable for Kalah {
    fn actions(&self) -> Option<Vec<u8>> {
        Some((0..self.rules.pits).collect())
    }

    #[inline]
    fn action(&self, pit: u8) -> usize {
        pit.into()
    }

    fn observation_shape(&self) -> Vec<usize> {
        vec![2, usize::from(self.rules.pits) + 1]
    }

    #[inline]
    fn observe(&self, player: Player, observation: &mut [i16]) {
        let (own, other) = observation.split_at_mut(usize::from(self.rules.pits) + 1);
        for (player, row) in [(player, own), (player.other(), other)] {
            let (pits, store) = self.side(player);
            row.iter_mut().zip(pits).for_each(|(cell, stones)| *cell = stones.cast_signed());
            row[pits.len()] = store.cast_signed();
        }
    }

    #[inline]
    fn mark_legal(&self, mask: &mut [bool], _: &mut Vec<u8>) {
        mask.iter_mut().zip(&self.rows.own[..]).for_each(|(it, &stones)| *it = stones > 0);
    }
}
