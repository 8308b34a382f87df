//! The checker does not take two positions for one because their keys are equal.

use plyforge_game::text::{Notation, Options, RulesError};
use plyforge_game::{Game, GameResult, Player};
use plyforge_proof::{CheckError, Checker, END, StrategyGraph, StrategyNode};

const PLIES: usize = 12;

/// Player 2 writes twelve digits, 0 or 1, and wins only if the first is 1. All keys are equal.
#[derive(Clone, Default)]
struct Digits(String);

impl Game for Digits {
    type Move = char;
    type Undo = ();

    fn mover(&self) -> Player {
        Player::Second
    }

    fn result(&self) -> Option<GameResult> {
        let winner = Player::BOTH[usize::from(self.0.starts_with('1'))];
        (self.0.len() == PLIES).then_some(GameResult::Win(winner))
    }

    fn legal_moves(&self, moves: &mut Vec<char>) {
        moves.extend(['0', '1'].into_iter().filter(|_| self.result().is_none()));
    }

    fn make(&mut self, digit: char) {
        self.0.push(digit);
    }

    fn undo(&mut self, _: char, (): ()) {
        self.0.pop();
    }

    fn key(&self) -> u64 {
        0
    }
}

impl Notation for Digits {
    const NAMES: &'static [&'static str] = &["digits"];
    const TITLE: &'static str = "Digits";

    fn start(_: &mut Options) -> Result<Self, RulesError> {
        Ok(Self::default())
    }

    fn is_setup(_: &str) -> bool {
        true
    }

    fn read_setup(&self, text: &str) -> Result<Self, String> {
        Ok(Self(text.to_owned()))
    }

    fn setup(&self) -> String {
        self.0.clone()
    }

    fn split_moves<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, String> {
        Ok(text.split(' ').collect())
    }

    fn read_move(&self, text: &str) -> Result<char, String> {
        text.parse().ok().filter(|it| self.moves().contains(it)).ok_or("is no digit".into())
    }

    fn write_move(&self, digit: char) -> String {
        digit.into()
    }
}

#[test]
fn equal_keys_do_not_hide_a_defence() {
    let mut graph = StrategyGraph::default();
    let any = |next| StrategyNode::Answer { named: Vec::new(), other: Some(next) };
    let root = (0..PLIES).fold(END, |next, _| graph.push(any(next)).unwrap());
    let check = |setup: &str| {
        let secured = |it: &Digits, player| i32::from(it.result() == Some(GameResult::Win(player)));
        Checker::new(Player::First, 1, u64::MAX).check(&Digits(setup.into()), &graph, root, secured)
    };
    assert_eq!(check("0"), Ok(()));
    let Err(CheckError::Fails { reversed_line, .. }) = check("") else { panic!("accepted") };
    assert_eq!(reversed_line.concat(), "000000000001");
}
