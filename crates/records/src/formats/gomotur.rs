//! Gomotur's `.rec`: two names, a move a line, and an end code. The board is 20×20.

use plyforge_game::Player;
use plyforge_game::text::excerpt;

use crate::parser::{ParseResult, Parser};
use crate::raw::RawRecord;
use crate::stream::ByteStream;
use crate::syntax::points::{BoardSize, timed_point};

const BOARD: BoardSize = BoardSize::square(20);

fn is_end_code(line: &str) -> bool {
    line.parse::<i16>().is_ok()
}

fn is_move(line: &str) -> bool {
    timed_point(line).is_some_and(|(.., time)| time.bytes().all(|it| it.is_ascii_digit()))
}

/// Whether a file's lines, less the blank ones, start with a whole game.
pub(crate) fn is_start(lines: &[&str]) -> bool {
    let [first, second, rest @ ..] = lines else { return false };
    let moves = rest.iter().take_while(|it| is_move(it)).count();
    let is_name = |line: &str| timed_point(line).is_none() && !line.starts_with("Piskvorky ");
    is_name(first)
        && is_name(second)
        && moves > 0
        && rest.get(moves).is_some_and(|it| is_end_code(it))
}

pub(crate) struct GomoturParser;

impl Parser for GomoturParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let next_line = |stream: &mut ByteStream<'_>| {
            std::iter::from_fn(|| stream.line()).find(|it| !it.is_empty())
        };
        let Some(first) = next_line(stream) else { return Ok(None) };
        stream.mark_game_line();
        let mut raw = RawRecord::new(BOARD.rules(None));
        raw.set_player(Player::First, &first);
        raw.set_player(Player::Second, &next_line(stream).unwrap_or_default());
        let mut damaged = None;
        loop {
            let line = next_line(stream).ok_or("it breaks off before its end code".to_owned())?;
            if let Some((x, y, time)) = timed_point(&line) {
                let node = raw.push(BOARD.name(x, y), None)?;
                if !time.is_empty() {
                    raw.keep(node, "psq.time", time);
                }
            } else if !is_end_code(&line) {
                damaged.get_or_insert_with(|| {
                    format!("`{}` is not a move such as 9,9,0", excerpt(&line))
                });
            } else {
                raw.keep_unless_derived("psq.end", &line, |_| "-1".to_owned());
                return damaged.map_or(Ok(Some(raw)), |reason| Err(reason.into()));
            }
        }
    }
}
