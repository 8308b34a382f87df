//! Symmetry of the games that are played on a grid.

use std::collections::BTreeSet;

use fastrand::Rng;
use plyforge_game::text::Notation;
use plyforge_game::view::{Board, Cell, Change, Visible};

use crate::{position, random_game};

const MAX_PLIES: usize = 120;

/// A reflection of the board. Together they give all eight symmetries of a square.
#[derive(Clone, Copy, Debug)]
pub enum Mirror {
    /// Left and right change places.
    Sideways,
    /// Top and bottom change places.
    UpsideDown,
    /// In the diagonal from the bottom left.
    Diagonal,
    /// In the diagonal from the top left.
    AntiDiagonal,
}

impl Mirror {
    /// `corner` is the top right cell; the origin on a board with no edge.
    fn apply(self, Cell { x, y }: Cell, corner: Cell) -> Cell {
        match self {
            Self::Sideways => Cell { x: corner.x - x, y },
            Self::UpsideDown => Cell { x, y: corner.y - y },
            Self::Diagonal => Cell { x: y, y: x },
            Self::AntiDiagonal => Cell { x: corner.y - y, y: corner.x - x },
        }
    }
}

/// Checks that the mirror image of a random game has the mirrored moves and the same result.
pub fn check_grid_symmetry<G: Notation + Visible>(keys: &str, mirrors: &[Mirror], games: u64) {
    let start: G = position(keys, "start");
    let Board::Grid(grid) = start.board() else { panic!("{keys}: not played on a grid") };
    let corner = grid.axes.map_or(Cell { x: 0, y: 0 }, |axes| Cell {
        x: axes.columns.len() as i32 - 1,
        y: axes.rows.len() as i32 - 1,
    });
    for seed in 0..games {
        let moves = random_game(&start, MAX_PLIES, &mut Rng::with_seed(seed));
        for &mirror in mirrors {
            let reflect = |cell: Option<Cell>| cell.map(|cell| mirror.apply(cell, corner));
            let (mut game, mut image) = (start.clone(), start.clone());
            for &mv in &moves {
                let images = image.moves();
                let expected: BTreeSet<_> =
                    game.moves().into_iter().map(|mv| reflect(target(&game, mv))).collect();
                let found: BTreeSet<_> = images.iter().map(|&mv| target(&image, mv)).collect();
                assert_eq!(found, expected, "{mirror:?} of {}", game.setup());
                let wanted = reflect(target(&game, mv));
                let twin = images.into_iter().find(|&twin| target(&image, twin) == wanted);
                image.make(twin.expect("the sets of moves are equal"));
                game.make(mv);
                assert_eq!((game.result(), game.score()), (image.result(), image.score()));
            }
        }
    }
}

fn target<G: Visible>(position: &G, mv: G::Move) -> Option<Cell> {
    match position.change(mv) {
        Change::Place { cell, .. } => Some(cell),
        _ => None,
    }
}
