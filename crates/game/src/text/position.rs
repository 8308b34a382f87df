//! A position's text: `start`, a list of moves, a setup, or `SETUP moves LIST`.

use super::excerpt::excerpt;
use super::notation::Notation;

/// A move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({text}) {reason}")]
#[non_exhaustive]
pub struct MoveError {
    /// Its place among the moves given, from 1.
    pub number: usize,
    /// What was written, shortened if it was long.
    pub text: String,
    /// Why it is refused, and what would be accepted.
    pub reason: String,
}

/// Why a position's text is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The setup is malformed or impossible.
    #[error("bad setup: {reason}")]
    #[non_exhaustive]
    Setup {
        /// How, and what would be accepted.
        reason: String,
    },
    /// The list cannot be cut into moves.
    #[error("{reason}")]
    #[non_exhaustive]
    List {
        /// Why.
        reason: String,
    },
    /// One move is at fault.
    #[error(transparent)]
    Move(#[from] MoveError),
}

/// A position with the way that it was reached.
#[derive(Clone)]
pub struct Replay<G: Notation> {
    /// The setup given, if any.
    pub origin: Option<G>,
    /// The moves played since, forced passes included, each with its undo.
    pub history: Vec<(G::Move, G::Undo)>,
    /// The position reached.
    pub position: G,
}

/// Reads a position under the rules of `start`.
pub fn read_position<G: Notation>(start: &G, text: &str) -> Result<Replay<G>, PositionError> {
    let (setup, moves) = cut_position(start, text);
    let origin = setup.map(|it| start.read_setup(it)).transpose();
    let origin = origin.map_err(|reason| PositionError::Setup { reason })?;
    let mut position = origin.as_ref().unwrap_or(start).clone();
    let mut history = Vec::new();
    for (index, text) in moves?.iter().enumerate() {
        if let Some(pass) = position.forced_pass().filter(|_| position.read_move(text).is_err()) {
            history.push((pass, position.make(pass)));
        }
        let mv = read_move(&position, text, index + 1)?;
        history.push((mv, position.make(mv)));
    }
    Ok(Replay { origin, history, position })
}

/// A position's setup, if it has one, and its moves. Neither is checked.
pub fn cut_position<'a, G: Notation>(
    start: &G,
    text: &'a str,
) -> (Option<&'a str>, Result<Vec<String>, PositionError>) {
    let text = G::strip_remarks(text).trim();
    let (head, list) = match split_at_keyword(text) {
        Some(parts) => parts,
        None if text.eq_ignore_ascii_case("start") || G::is_setup(text) => (text, ""),
        None => ("", text),
    };
    let list = list.replace(['[', ']', '(', ')'], " ");
    let list = list.trim_end();
    let moves = start.split_moves(list.strip_suffix('.').unwrap_or(list));
    let moves = moves.map_err(|reason| PositionError::List { reason });
    (
        Some(head).filter(|head| !head.is_empty() && !head.eq_ignore_ascii_case("start")),
        moves.map(|it| it.into_iter().map(str::to_owned).collect()),
    )
}

/// The legal move that `text` names. `number` is its place in the game, for the refusal.
pub fn read_move<G: Notation>(
    position: &G,
    text: &str,
    number: usize,
) -> Result<G::Move, MoveError> {
    match position.result() {
        None => position.read_move(text),
        Some(_) => Err("comes after the end of the game".to_owned()),
    }
    .map_err(|reason| MoveError { number, text: excerpt(text), reason })
}

/// What stands before and after the word `moves`.
fn split_at_keyword(text: &str) -> Option<(&str, &str)> {
    const KEYWORD: &str = "moves";
    // Lowering ASCII moves no byte, so the offset holds for `text` too.
    let at = text.to_ascii_lowercase().find(KEYWORD)?;
    Some((text[..at].trim_end(), &text[at + KEYWORD.len()..]))
}
