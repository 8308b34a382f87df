//! RenLib's and Yixin's `.pos`: the number of moves, then a byte for each, on 15×15.

use crate::parser::{ParseResult, Parser};
use crate::raw::RawRecord;
use crate::stream::ByteStream;
use crate::syntax::points::BoardSize;

const BOARD: BoardSize = BoardSize::square(15);
const PASS: u8 = 0xf0;

/// There is no magic number, so the file's name must agree.
pub(crate) fn is_file(bytes: &[u8]) -> bool {
    bytes.split_first().is_some_and(|(&count, moves)| moves.len() == usize::from(count))
}

pub(crate) struct PosParser;

impl Parser for PosParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let Some(_count) = stream.byte() else { return Ok(None) };
        let mut raw = RawRecord::new(BOARD.rules(None));
        while let Some(byte) = stream.byte() {
            let point = BOARD.name(i32::from(byte) % BOARD.width, i32::from(byte) / BOARD.width);
            raw.push(if byte == PASS { "pass".to_owned() } else { point }, None)?;
        }
        Ok(Some(raw))
    }
}
