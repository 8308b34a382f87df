//! Actions and observations, checked against the rules and the view.

use plyforge_game::Player;
use plyforge_game::observation::Observable;
use plyforge_game::text::Notation;
use plyforge_game::view::{Board, Visible};

/// The mask holds just the legal moves, and each player's observation starts with the board.
pub(crate) fn check_observation<G: Notation + Visible + Observable>(position: &G) {
    let (at, actions) = (position.setup(), position.actions());
    assert_eq!(actions.is_none(), position.has_countless_moves(), "{at}");
    let Some(actions) = actions else { return };
    let (legal, mut mask) = (position.moves(), vec![false; actions.len()]);
    position.mark_legal(&mut mask, &mut legal.clone());
    assert_eq!(mask.iter().filter(|&&it| it).count(), legal.len(), "{at}");
    for mv in legal {
        assert!(actions[position.action(mv)] == mv && mask[position.action(mv)], "{at}: {mv:?}");
    }
    let shape = position.observation_shape();
    for player in Player::BOTH {
        let mut observation = vec![0; shape.iter().product()];
        position.observe(player, &mut observation);
        let expected = board_cells(&position.board(), player, &shape);
        assert_eq!(observation[..expected.len()], expected, "{at}: {player:?}");
    }
}

fn board_cells(board: &Board, player: Player, shape: &[usize]) -> Vec<i16> {
    match (board, shape) {
        (Board::Grid(grid), &[_, height, width]) => {
            let mut cells = vec![0; 2 * height * width];
            for &(cell, owner) in &grid.stones {
                let row = usize::from(owner != player) * height + height - 1 - cell.y as usize;
                cells[row * width + cell.x as usize] = 1;
            }
            cells
        }
        (Board::Pits(pits), _) => [player.index(), player.other().index()]
            .into_iter()
            .flat_map(|side| pits.rows[side].iter().chain([&pits.stores[side]]))
            .map(|&stones| stones as i16)
            .collect(),
        _ => panic!("{shape:?} is not the shape of {board:?}"),
    }
}
