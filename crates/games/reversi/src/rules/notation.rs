//! Moves as `f5` or `pass`, and setups as in OBF.

use std::fmt;

use plyforge_game::text::{Notation, Options, RulesError, excerpt, split_coordinates};
use plyforge_game::{Game, Player};

use crate::rules::bitboard::Discs;
use crate::rules::{Move, Reversi};

/// The ways in which programs write a pass. `pass` comes before its own prefix.
const PASS_WORDS: [&str; 4] = ["pass", "pa", "ps", "--"];
const SETUP_FORM: &str = "a setup is 64 of X, O and -, from a1 to h8, then X or O for the mover";

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl Move {
    /// From a table, as converting a file of records is mostly naming moves.
    fn name(self) -> &'static str {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        self.square().map_or(PASS_WORDS[0], |square| &NAMES[2 * square as usize..][..2])
    }
}

/// The move that `text` names, legal or not.
fn parse_move(text: &str) -> Option<Move> {
    if PASS_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Some(Move::PASS);
    }
    let &[column, row @ b'1'..=b'8'] = text.as_bytes() else { return None };
    let column = column.to_ascii_lowercase().checked_sub(b'a').filter(|&column| column < 8)?;
    Some(Move::to(u32::from(8 * (row - b'1') + column)))
}

/// What a setup's symbol puts on a square, if it is a symbol at all.
fn parse_symbol(symbol: char) -> Option<Option<Player>> {
    match symbol {
        'X' | 'x' | '*' => Some(Some(Player::First)),
        'O' | 'o' => Some(Some(Player::Second)),
        '-' | '.' => Some(None),
        _ => None,
    }
}

/// Cuts at passes that are joined to what follows them: `pad6`.
fn split_passes<'a>(mut text: &'a str, moves: &mut Vec<&'a str>) {
    let leading_pass = |text: &'a str| {
        PASS_WORDS.iter().find_map(|word| {
            text.split_at_checked(word.len()).filter(|(head, _)| head.eq_ignore_ascii_case(word))
        })
    };
    while !text.is_empty() {
        let square_then_dashes = text.split_at_checked(2).filter(|(_, it)| it.starts_with("--"));
        let (head, rest) = leading_pass(text).or(square_then_dashes).unwrap_or((text, ""));
        moves.push(head);
        text = rest;
    }
}

impl Notation for Reversi {
    const NAMES: &'static [&'static str] = &["reversi", "othello"];
    const TITLE: &'static str = "Reversi";

    fn start(_: &mut Options) -> Result<Self, RulesError> {
        Ok(Self::opening())
    }

    fn is_setup(text: &str) -> bool {
        /// With this many symbols up front, the text is a setup even if its first is mistyped.
        const TELLING_SYMBOLS: usize = 32;
        let is_symbol = |symbol: char| parse_symbol(symbol).is_some();
        let text = text.trim_start();
        text.starts_with(|first| first != '.' && is_symbol(first))
            || text.chars().take(64).filter(|&it| is_symbol(it)).count() >= TELLING_SYMBOLS
    }

    fn strip_remarks(text: &str) -> &str {
        text.split_once(';').map(|(head, _)| head).filter(|it| Self::is_setup(it)).unwrap_or(text)
    }

    fn read_setup(&self, text: &str) -> Result<Self, String> {
        let mut symbols = Vec::new();
        for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
            symbols.push(parse_symbol(symbol).ok_or_else(|| {
                let shown = excerpt(&symbol.to_string());
                match symbols.len() {
                    at @ ..64 => format!("{} is `{shown}`; {SETUP_FORM}", Move::to(at as u32)),
                    64 => format!("the mover is `{shown}`; {SETUP_FORM}"),
                    _ => format!("`{shown}` follows the mover; put `moves` before a list of moves"),
                }
            })?);
        }
        let mover = match symbols.get(64..) {
            Some(&[Some(mover)]) => mover,
            Some([None]) => return Err(format!("it names no mover; {SETUP_FORM}")),
            _ => return Err(format!("it has {} symbols, not 65; {SETUP_FORM}", symbols.len())),
        };
        let discs_of = |player| {
            (0..64).filter(|&square| symbols[square] == Some(player)).map(|it| 1 << it).sum()
        };
        Ok(Self::new(Discs { own: discs_of(mover), enemy: discs_of(mover.other()) }, mover))
    }

    fn setup(&self) -> String {
        let [black, white] = self.by_colour();
        let symbol = |square: u32| match (black >> square & 1, white >> square & 1) {
            (1, _) => 'X',
            (_, 1) => 'O',
            _ => '-',
        };
        (0..64).map(symbol).chain([' ', ['X', 'O'][self.mover().index()]]).collect()
    }

    fn split_moves<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, String> {
        let mut moves = Vec::new();
        split_coordinates(text).into_iter().for_each(|piece| split_passes(piece, &mut moves));
        Ok(moves)
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        let fault = match parse_move(text).map(Move::square) {
            None => "is not a square from a1 to h8, or `pass`",
            Some(None) if self.must_pass() => return Ok(Move::PASS),
            Some(None) => "is allowed only to a player with no move",
            Some(Some(square)) if self.playable >> square & 1 == 1 => return Ok(Move::to(square)),
            Some(Some(square)) if self.discs.empty() >> square & 1 == 1 => "flips nothing",
            Some(Some(_)) => "is occupied",
        };
        Err(format!("{fault}; {}", self.legal_hint()))
    }

    fn write_move(&self, mv: Move) -> String {
        mv.name().to_owned()
    }

    fn forced_pass(&self) -> Option<Move> {
        self.must_pass().then_some(Move::PASS)
    }
}
