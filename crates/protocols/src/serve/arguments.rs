//! Reading the words of a command.

use std::str::FromStr;
use std::time::Duration;

use plyforge::{Game, GameError};
use plyforge_game::text::excerpt;

/// The first word of a line in lower case, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

/// Reads the value of `what`, which is to be a number in the range of `T`.
pub fn read_number<T: FromStr>(what: &str, text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| match text.trim() {
        "" => format!("{what} needs a number"),
        text => format!("{what} cannot be `{}`", excerpt(text)),
    })
}

/// The same game with some of its keys changed.
pub fn with_keys(game: &Game, changes: &[(&str, String)]) -> Result<Game, GameError> {
    let keys = game.keys().iter().map(|key| {
        let change = changes.iter().find(|(name, _)| *name == key.name);
        format!("{}={}", key.name, change.map_or(&key.value, |(_, value)| value))
    });
    format!("{}:{}", game.name(), keys.collect::<Vec<_>>().join(",")).parse()
}

/// A time that a client has let run below zero is no time.
pub fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.max(0).unsigned_abs())
}
