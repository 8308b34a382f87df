//! A game of one's own gets perft and search from the `Game` trait.

use plyforge::custom::{self, Game};
use plyforge::{Engine, EngineError, EngineOptions, GameResult, Goal, Outcome, Player, Request};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each player, a bit for each square that it has marked.
#[derive(Clone, Default, Hash)]
struct TicTacToe([u16; 2]);

impl TicTacToe {
    fn marked(&self) -> u16 {
        self.0[0] | self.0[1]
    }
}

impl Game for TicTacToe {
    type Move = u8;

    fn mover(&self) -> Player {
        Player::BOTH[self.marked().count_ones() as usize % 2]
    }

    fn result(&self) -> Option<GameResult> {
        let last = self.mover().other();
        if LINES.iter().any(|line| line & !self.0[last.index()] == 0) {
            return Some(GameResult::Win(last));
        }
        (self.marked() == 0o777).then_some(GameResult::Draw)
    }

    fn legal_moves(&self) -> impl Iterator<Item = u8> {
        (0..9).filter(|square| self.marked() & 1 << square == 0)
    }

    fn play(&mut self, square: u8) {
        self.0[self.mover().index()] |= 1 << square;
    }
}

fn main() -> Result<(), EngineError> {
    let mut position = TicTacToe::default();
    assert_eq!(custom::perft(&position, 9), 127_872);

    let mut engine = Engine::new(EngineOptions::default())?;
    let request = Request::new(Goal::Outcome);
    let analysis = custom::search(&mut engine, &position, &request, |_| {});
    assert_eq!(analysis.verdict.outcome(), Some(Outcome::Draw));

    // Against the centre, an edge loses.
    position.play(4);
    position.play(1);
    let analysis = custom::search(&mut engine, &position, &request, |_| {});
    assert_eq!(analysis.verdict.outcome(), Some(Outcome::Win));
    println!("The first player wins with the squares {:?}", analysis.pv());
    Ok(())
}
