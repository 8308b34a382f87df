//! The eOthello table: a game a row, with its winner and its transcript.

use plyforge_game::text::{excerpt, split_coordinates};
use plyforge_game::{GameResult, Player};

use crate::parser::{ParseError, ParseResult, Parser};
use crate::raw::RawRecord;
use crate::stream::ByteStream;
use crate::syntax::delimited::{cells, separator};

const ID: &str = "eothello_game_id";
const WINNER: &str = "winner";
const MOVES: &str = "game_moves";

pub(crate) struct EothelloParser {
    header: String,
    /// In lower case.
    columns: Vec<String>,
    separator: u8,
    is_past_header: bool,
}

impl EothelloParser {
    /// The parser for the rows below a line, if that is the header.
    pub fn of_header(line: &str) -> Option<Self> {
        let standard = line.to_ascii_lowercase();
        if !standard.contains("game") {
            return None;
        }
        let separator = separator(line);
        let columns: Vec<String> =
            cells(&standard, separator).ok()?.iter().map(|it| column_name(it)).collect();
        let is_header = columns.len() > 1 && columns.iter().any(|it| it == MOVES || it == ID);
        is_header.then(|| Self {
            header: line.to_owned(),
            columns,
            separator,
            is_past_header: false,
        })
    }

    fn read(&self, cells: &[String]) -> Result<RawRecord, String> {
        let mut raw = RawRecord::of("reversi");
        if cells.len() > self.columns.len() {
            return Err("its row has more cells than the header".to_owned());
        }
        for (column, cell) in self.columns.iter().zip(cells).filter(|it| !it.1.is_empty()) {
            match column.as_str() {
                WINNER => raw.stated_result = Some(read_winner(cell)?),
                ID => raw.set_tag("id", cell),
                MOVES => {
                    for mv in split_coordinates(cell) {
                        raw.push(mv.to_owned(), None)?;
                    }
                }
                _ => raw.keep(0, &format!("csv.{column}"), cell),
            }
        }
        if raw.last() == 0 { Err(format!("its row has no `{MOVES}`")) } else { Ok(raw) }
    }
}

/// Spaces and underscores in the names that we know do not count.
fn column_name(cell: &str) -> String {
    let letters = |name: &str| name.replace([' ', '_'], "");
    [ID, MOVES].into_iter().find(|it| letters(it) == letters(cell)).unwrap_or(cell).to_owned()
}

fn read_winner(cell: &str) -> Result<GameResult, String> {
    match cell.replace('\u{2212}', "-").parse::<f64>() {
        Ok(1.0) => Ok(GameResult::Win(Player::First)),
        Ok(-1.0) => Ok(GameResult::Win(Player::Second)),
        Ok(0.0) => Ok(GameResult::Draw),
        _ => Err(format!("its `{WINNER}` is `{}`, and not 1, -1 or 0", excerpt(cell))),
    }
}

impl Parser for EothelloParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        if !self.columns.iter().any(|it| it == MOVES) {
            return Err(ParseError::File(format!("its table has no column `{MOVES}`")));
        }
        while let Some(line) = stream.line() {
            stream.mark_game_line();
            // Files that were joined have the header again.
            if line == self.header {
                self.is_past_header = true;
            } else if self.is_past_header && !line.starts_with("```") {
                let cells = cells(&line, self.separator)?;
                if !cells.is_empty() {
                    return Ok(Some(self.read(&cells)?));
                }
            }
        }
        Ok(None)
    }
}
