//! Writing a record, and saying what the format cannot hold.

use std::fmt;
use std::str::FromStr;

use plyforge_game::text::excerpt;

use super::formats::{ggf, jsonl, moves, pente_org, pgn, psq, sav, sgf, svg};
use super::{MAX_GAME_BYTES, MAX_MOVES, Record};

/// A format that records are written in. It is read and displayed as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plyforge's own JSON Lines, which hold every record whole.
    Jsonl,
    /// A plain list of moves.
    Moves,
    /// Smart Game Format, for Reversi and Gomoku.
    Sgf,
    /// Generic Game Format, for Reversi.
    Ggf,
    /// PGN as Reversi sites and pente.org write it.
    Pgn,
    /// The Reversi position reached.
    Obf,
    /// Piskvork's format, for Gomoku.
    Psq,
    /// A log of finished Kalah games.
    Sav,
    /// A diagram of the position reached, with move numbers.
    Svg,
}

const NAMES: [(Format, &str); 9] = [
    (Format::Jsonl, "jsonl"),
    (Format::Moves, "moves"),
    (Format::Sgf, "sgf"),
    (Format::Ggf, "ggf"),
    (Format::Pgn, "pgn"),
    (Format::Obf, "obf"),
    (Format::Psq, "psq"),
    (Format::Sav, "sav"),
    (Format::Svg, "svg"),
];

impl FromStr for Format {
    type Err = WriteError;

    fn from_str(text: &str) -> Result<Self, WriteError> {
        let found = NAMES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        found.map(|(format, _)| format).ok_or_else(|| {
            let (text, names) = (excerpt(text), NAMES.map(|(_, name)| name).join(", "));
            WriteError(format!("there is no format `{text}`; the formats: {names}"))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(NAMES[*self as usize].1)
    }
}

/// There is no such format, or it cannot hold this game at all. The text says which.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

/// A record as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text. In every format but SVG, the texts of several games may be joined.
    pub text: String,
    /// What the record has and the text lacks, in words: `variations`, `comments`.
    pub left_out: Vec<&'static str>,
}

/// What a format may have no place for.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Variations,
    Comments,
    Players,
    Date,
    Result,
    Tags,
}

impl Written {
    /// The text of a format that has no place for these parts.
    pub(crate) fn without(record: &Record, text: String, parts: &[Part]) -> Self {
        let lost = |part: &Part| match part {
            Part::Variations => record.has_variations().then_some("variations"),
            Part::Comments => record.has_comments().then_some("comments"),
            Part::Players => record.players.iter().any(Option::is_some).then_some("players"),
            Part::Date => record.date.as_ref().map(|_| "dates"),
            Part::Result => record.stated_result.map(|_| "stated results"),
            Part::Tags => (!record.tags.is_empty()).then_some("tags"),
        };
        Self { text, left_out: parts.iter().filter_map(lost).collect() }
    }

    pub(crate) fn lacking(mut self, what: &'static str, is_lost: bool) -> Self {
        if is_lost && !self.left_out.contains(&what) {
            self.left_out.push(what);
        }
        self
    }
}

impl Record {
    /// The record as text, with a list of what the format has no place for.
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        let written = match (format, self.game().name()) {
            _ if self.size() > MAX_MOVES => Err("more than 100,000 moves"),
            (Format::Jsonl, _) => Ok(jsonl::write(self)),
            (Format::Moves, _) => Ok(moves::write(self)),
            (Format::Svg, _) => Ok(svg::write(self)),
            (Format::Sgf, "reversi" | "gomoku") => sgf::write(self),
            (Format::Ggf, "reversi") => Ok(ggf::write(self)),
            (Format::Pgn, "reversi") => Ok(pgn::write(self)),
            (Format::Obf, "reversi") => Ok(moves::write_obf(self)),
            (Format::Pgn, "pente") => pente_org::write(self),
            (Format::Psq, "gomoku") => psq::write(self),
            (Format::Sav, "kalah") => sav::write(self),
            _ => Err(self.game().title()),
        };
        // What is written must be readable again.
        let written = written.and_then(|it| match it.text.len() {
            ..=MAX_GAME_BYTES => Ok(it),
            _ => Err("more than 16 MB for one game"),
        });
        let is_foreign_lost = format != Format::Jsonl && !self.foreign.is_empty();
        written
            .map(|it| it.lacking("added JSON fields", is_foreign_lost))
            .map_err(|what| WriteError(format!("{format} cannot hold {what}")))
    }
}
