//! Keeping a saved game's record in step with the board.

use plyforge::Position;
use plyforge::record::{Node, Record};

use crate::SavedGame;

impl SavedGame {
    /// Makes the moves that led to `position`, which has the record's start, the main line.
    /// Comments and variations go only with the moves that were taken back.
    pub fn follow(&mut self, position: &Position) {
        let moves = position.moves();
        let known = self.record.moves();
        let shared = known.iter().zip(&moves).take_while(|(known, new)| known == new).count();
        if shared == known.len() {
            let end = self.record.end();
            let extended = moves[shared..].iter().try_fold(end, |at, mv| self.record.play(at, mv));
            if extended.is_ok() {
                return;
            }
        }
        self.record = rewritten(&self.record, position, shared);
    }
}

/// The record of `position`, with what `old` says of the game and of its first `shared` moves.
fn rewritten(old: &Record, position: &Position, shared: usize) -> Record {
    let mut new = old.with_moves(position);
    let line = |it: &Record| [Node::START].into_iter().chain(it.main_line()).collect::<Vec<_>>();
    let mut branches = Vec::new();
    for (from, to) in line(old).into_iter().zip(line(&new)).take(shared + 1) {
        new.set_comment(to, old.comment(from));
        // At the end of the line, a variation would become the next move.
        if !new.children(to).is_empty() {
            branches.extend(old.children(from).iter().skip(1).rev().map(|&child| (child, to)));
        }
    }
    let end = new.end();
    while let Some((from, parent)) = branches.pop() {
        let copied = old.last_move(from).filter(|_| parent != end).map(|mv| new.play(parent, mv));
        if let Some(Ok(to)) = copied {
            new.set_comment(to, old.comment(from));
            branches.extend(old.children(from).iter().rev().map(|&child| (child, to)));
        }
    }
    new
}

#[cfg(test)]
mod tests {
    use plyforge::Game;

    use super::*;
    use crate::Seat;

    #[test]
    fn only_what_belongs_to_a_move_taken_back_is_dropped() {
        let game: Game = "reversi".parse().unwrap();
        let mut saved = SavedGame::new(&game.position("f5 d6 c3").unwrap(), [Seat::Human; 2]);
        let nodes: Vec<Node> = saved.record.main_line().collect();
        saved.record.set_comment(nodes[0], "kept");
        let variation = saved.record.play(nodes[0], "f6").unwrap();
        saved.record.play(variation, "e6").unwrap();
        saved.record.play(nodes[1], "c5").unwrap();

        for moves in ["f5 d6 c3 d3", "f5 d6", "f5 d6 c4"] {
            saved.follow(&game.position(moves).unwrap());
            assert_eq!(saved.record.moves().join(" "), moves);
            let first = saved.record.main_line().next().unwrap();
            assert_eq!(saved.record.comment(first), "kept");
            assert_eq!(saved.record.children(first).len(), 2);
        }
        saved.follow(&game.position("f5 f6").unwrap());
        assert_eq!(saved.record.moves(), ["f5", "f6"]);
    }
}
