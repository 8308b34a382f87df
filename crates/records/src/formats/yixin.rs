//! Yixin-Board's `.sav`: the height, the width, the number of moves, and `row column` for each.

use plyforge_game::text::excerpt;

use crate::parser::{ParseError, ParseResult, Parser};
use crate::raw::RawRecord;
use crate::stream::ByteStream;
use crate::syntax::points::BoardSize;
use crate::syntax::words::is_remark;

/// The board and the number of moves.
fn read_header([height, width, count]: [&str; 3]) -> Option<(BoardSize, usize)> {
    let side = |text: &str| text.parse().ok().filter(|it| (5..100).contains(it));
    Some((BoardSize { width: side(width)?, height: side(height)? }, count.parse().ok()?))
}

/// The column and the row.
fn read_move(line: &str) -> Option<(i32, i32)> {
    let (row, column) = line.split_once(char::is_whitespace)?;
    Some((column.trim().parse().ok()?, row.parse().ok()?))
}

/// Whether a file's lines, less the blank ones, start as a game does.
pub(crate) fn is_start(lines: &[&str]) -> bool {
    let &[height, width, count, ref rest @ ..] = lines else { return false };
    read_header([height, width, count]).is_some_and(|(_, count)| {
        count == 0 || rest.first().is_some_and(|it| read_move(it).is_some())
    })
}

pub(crate) struct YixinParser;

impl Parser for YixinParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let next_line = |stream: &mut ByteStream<'_>| {
            std::iter::from_fn(|| stream.line()).find(|it| !it.is_empty() && !is_remark(it))
        };
        let Some(height) = next_line(stream) else { return Ok(None) };
        stream.mark_game_line();
        let [width, count] = [(); 2].map(|()| next_line(stream).unwrap_or_default());
        let (board, count) = read_header([&height, &width, &count]).ok_or_else(|| {
            ParseError::File("it goes on after the moves that it announces".to_owned())
        })?;
        let mut raw = RawRecord::new(board.rules(None));
        let noun = if count == 1 { "move" } else { "moves" };
        for number in 0..count {
            let line = next_line(stream)
                .ok_or_else(|| format!("it ends after {number} of its {count} {noun}"))?;
            let (x, y) = read_move(&line).ok_or_else(|| {
                ParseError::File(format!(
                    "`{}` is not a row and a column such as 7 7",
                    excerpt(&line)
                ))
            })?;
            raw.push(board.name(x, y), None).map_err(ParseError::File)?;
        }
        Ok(Some(raw))
    }
}
