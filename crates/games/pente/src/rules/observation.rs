//! An action is a point. An observation is a plane of stones for each player, and then a plane for
//! each that is filled with the stones they have captured.

use plyforge_game::observation::{Observable, mark_listed};
use plyforge_game::view::Cell;
use plyforge_game::{Game, Player};
use plyforge_lines::rules::observation::{action, actions, mark_empty, observe_stones};

use crate::rules::{POINTS, Pente, SIZE};

impl Observable for Pente {
    fn actions(&self) -> Option<Vec<Cell>> {
        Some(actions(SIZE, SIZE))
    }

    #[inline]
    fn action(&self, cell: Cell) -> usize {
        action(cell, SIZE, SIZE)
    }

    fn observation_shape(&self) -> Vec<usize> {
        vec![4, SIZE as usize, SIZE as usize]
    }

    fn observe(&self, player: Player, observation: &mut [i16]) {
        observe_stones(&self.points, SIZE, player, observation);
        observation[2 * POINTS..3 * POINTS].fill(self.captured[player.index()] as i16);
        observation[3 * POINTS..].fill(self.captured[player.other().index()] as i16);
    }

    fn mark_legal(&self, mask: &mut [bool], scratch: &mut Vec<Cell>) {
        if self.result().is_some() || self.opening.is_pending(self.plies) {
            mark_listed(self, mask, scratch);
        } else {
            mark_empty(&self.points, SIZE, mask);
        }
    }
}
