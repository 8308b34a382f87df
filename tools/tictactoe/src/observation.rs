//! The actions are the squares, and then any swap or offers. An observation is a plane of marks for
//! each player, and one of the squares on offer.

use plyforge_game::observation::Observable;
use plyforge_game::view::Cell;
use plyforge_game::{Game, Player};

use crate::rules::{FirstMoveRule, SIDE, SquareSet, TicTacToe, TicTacToeMove, square};

/// The squares, row by row from the top.
fn squares() -> impl Iterator<Item = SquareSet> {
    (0..SIDE).rev().flat_map(|y| (0..SIDE).map(move |x| square(Cell { x, y })))
}

impl Observable for TicTacToe {
    fn actions(&self) -> Option<Vec<TicTacToeMove>> {
        let special = match self.opening {
            FirstMoveRule::Free => Vec::new(),
            FirstMoveRule::Swap => vec![TicTacToeMove::Swap],
            FirstMoveRule::Offer => Self::new(self.opening).moves(),
        };
        Some(squares().map(TicTacToeMove::Mark).chain(special).collect())
    }

    fn action(&self, mv: TicTacToeMove) -> usize {
        self.actions().into_iter().flatten().take_while(|&it| it != mv).count()
    }

    fn observation_shape(&self) -> Vec<usize> {
        vec![3, SIDE as usize, SIDE as usize]
    }

    fn observe(&self, player: Player, observation: &mut [i16]) {
        let side = usize::from(self.player(0) != player);
        let planes = [self.marks[side], self.marks[1 - side], self.offered];
        let cells = planes.into_iter().flat_map(|set| squares().map(move |it| set & it != 0));
        observation.iter_mut().zip(cells).for_each(|(cell, is_set)| *cell = is_set.into());
    }
}
