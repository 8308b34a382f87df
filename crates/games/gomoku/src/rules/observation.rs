//! An action is a point. An observation is a plane of stones for each player.

use plyforge_game::observation::{Observable, mark_listed};
use plyforge_game::view::Cell;
use plyforge_game::{Game, Player};
use plyforge_lines::rules::observation::{action, actions, mark_empty, observe_stones};

use crate::rules::{Gomoku, StoneMap};

impl Observable for Gomoku {
    fn actions(&self) -> Option<Vec<Cell>> {
        self.stones.size().map(|(width, height)| actions(width, height))
    }

    #[inline]
    fn action(&self, cell: Cell) -> usize {
        let (width, height) = self.stones.size().unwrap_or_default();
        action(cell, width, height)
    }

    fn observation_shape(&self) -> Vec<usize> {
        let (width, height) = self.stones.size().unwrap_or_default();
        vec![2, height as usize, width as usize]
    }

    fn observe(&self, player: Player, observation: &mut [i16]) {
        if let StoneMap::Bounded { height, points, .. } = &self.stones {
            observe_stones(points, *height, player, observation);
        }
    }

    fn mark_legal(&self, mask: &mut [bool], scratch: &mut Vec<Cell>) {
        match &self.stones {
            StoneMap::Bounded { height, points, .. }
                if self.result().is_none() && !self.mover_has_fouls() =>
            {
                mark_empty(points, *height, mask);
            }
            _ => mark_listed(self, mask, scratch),
        }
    }
}
