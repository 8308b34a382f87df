//! The canonical form of each position of a line, for an index of games.

use plyforge_game::symmetry::Symmetric;
use plyforge_game::text::{self, Notation};

/// What [`Position::canonical`](crate::Position::canonical) gives for one position of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CanonicalStep {
    /// The key of the canonical form.
    pub key: u64,
    /// The line's next move, as a move of that form. The last position has none.
    pub next: Option<String>,
}

/// The line ends early at a move that is not legal.
///
/// Each move is made in every image of the position, which costs far less than mapping the board.
pub(crate) fn steps<G: Symmetric + Notation>(start: &G, moves: &[&str]) -> Vec<CanonicalStep> {
    let (mut position, mut steps) = (start.clone(), Vec::with_capacity(moves.len() + 1));
    let (mut symmetries, mut images) = (Vec::new(), Vec::new());
    loop {
        // On the infinite board they change with the stones' bounding box.
        let current = position.symmetries();
        if current != symmetries {
            images = current.iter().map(|&it| position.image(it)).collect();
            symmetries = current;
        }
        let keys = images.iter().map(G::key).zip(&symmetries);
        let (key, &least) = keys.min_by_key(|it| it.0).expect("every game has a symmetry");
        let mv = moves.get(steps.len()).and_then(|it| text::read_move(&position, it, 0).ok());
        let next = mv.map(|mv| position.write_move(position.map_move(mv, least)));
        steps.push(CanonicalStep { key, next });
        let Some(mv) = mv else { return steps };
        for (image, &symmetry) in images.iter_mut().zip(&symmetries) {
            image.make(position.map_move(mv, symmetry));
        }
        position.make(mv);
    }
}
