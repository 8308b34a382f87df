//! The values that writers put in their fields.

use plyforge_game::{GameResult, Player};
use plyforge_registry::{Game, Position};

pub(crate) const REVERSI_SQUARES: u32 = 64;

/// Text for a field that must stay on one line.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A library's message, which may repeat the input, made fit to be shown.
pub(crate) fn brief(error: &impl ToString) -> String {
    one_line(&error.to_string().chars().take(200).collect::<String>())
}

/// The value of one of a game's keys.
pub(crate) fn key<'a>(game: &'a Game, name: &str) -> &'a str {
    game.keys().iter().find(|key| key.name == name).map_or("", |key| &key.value)
}

/// The discs of a finished game of Reversi, with the empty squares given to the winner.
pub(crate) fn final_counts(end: &Position) -> Option<[u32; 2]> {
    let [black, white] = end.score()?.counts;
    Some(match end.result()? {
        GameResult::Win(Player::First) => [REVERSI_SQUARES - white, white],
        GameResult::Win(Player::Second) => [black, REVERSI_SQUARES - black],
        GameResult::Draw => [REVERSI_SQUARES / 2; 2],
    })
}

/// Reads `1-0`, `0-1` or `1/2-1/2`, with the first player first.
pub(crate) fn read_points(text: &str) -> Option<GameResult> {
    let [first, second] = Player::BOTH.map(GameResult::Win);
    [first, second, GameResult::Draw].into_iter().find(|&it| write_points(it) == text)
}

pub(crate) fn write_points(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(winner) => ["1-0", "0-1"][winner.index()],
        GameResult::Draw => "1/2-1/2",
    }
}
