//! The UCI repository's `connect-4.data`: a position a row, with its value for the first player.

use crate::parser::{ParseResult, Parser};
use crate::raw::RawRecord;
use crate::stream::ByteStream;
use crate::syntax::delimited::{cells, separator};
use crate::syntax::words::is_remark;

const WIDTH: usize = 7;
const HEIGHT: usize = 6;

fn stone(cell: &str) -> Option<char> {
    match cell {
        "x" | "X" => Some('x'),
        "o" | "O" => Some('o'),
        "b" | "B" => Some('.'),
        _ => None,
    }
}

/// Whether most of a line's cells are the board's. A header or a title has none.
pub(crate) fn is_row(line: &str) -> bool {
    let cells = line.split([',', ';', '\t']).map(|it| it.trim_matches([' ', '"']));
    cells.take(WIDTH * HEIGHT).filter_map(stone).count() > WIDTH * HEIGHT / 2
}

fn read(line: &str) -> Result<RawRecord, String> {
    let cells = cells(line, separator(line))?;
    let stones: Vec<char> = cells.iter().map_while(|it| stone(it)).collect();
    let value = cells.get(stones.len()).map(|it| it.to_ascii_lowercase());
    let value = value.filter(|it| ["win", "loss", "draw"].contains(&&**it));
    let (Some(value), true) = (value, stones.len() == WIDTH * HEIGHT) else {
        return Err("its row is not 42 cells of x, o or b, and then win, loss or draw".to_owned());
    };
    // The cells go up each column in turn.
    let row = |row| (0..WIDTH).map(|column| stones[column * HEIGHT + row]).collect::<String>();
    let mut raw = RawRecord::of("connect4");
    raw.setup = Some((0..HEIGHT).rev().map(row).collect::<Vec<_>>().join("/"));
    // It is what perfect play gives, and not how a game ended.
    raw.set_tag("value", &value);
    cells[stones.len() + 1..].iter().for_each(|cell| raw.keep(0, "csv.extra", cell));
    Ok(raw)
}

#[derive(Default)]
pub(crate) struct UciParser {
    is_past_title: bool,
}

impl Parser for UciParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        while let Some(line) = stream.line() {
            self.is_past_title |= is_row(&line);
            if self.is_past_title && line.contains(char::is_alphanumeric) && !is_remark(&line) {
                stream.mark_game_line();
                return Ok(Some(read(&line)?));
            }
        }
        Ok(None)
    }
}
