//! Internal to Plyforge: reading lines as people and programs write them.
//!
//! Input is UTF-8, or UTF-16 with a byte-order mark, and its lines may end in LF, CRLF or CR.
//! A line is handed over as soon as it ends, so a pipe can be answered line by line.

mod shard;

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

pub use shard::Shard;

/// The longest line accepted, in bytes of UTF-8.
pub const MAX_LINE_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 16 << 10;

/// A line over [`MAX_LINE_BYTES`]. It is reported at once, and its remainder is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than the limit of 1 MB")]
pub struct TooLong;

/// One line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputLine {
    /// Its place in the input, from 1.
    pub number: u64,
    /// Its text without the space around it. Bytes that cannot be decoded read as U+FFFD.
    pub text: Result<String, TooLong>,
}

/// The lines of a byte stream, in bounded memory.
pub struct Lines<R> {
    source: R,
    decoder: Decoder,
    /// Decoded text, of which the first `taken` bytes are dealt with.
    decoded: String,
    taken: usize,
    is_exhausted: bool,
    follows_cr: bool,
    /// Whether the current line has been reported as too long.
    is_skipping: bool,
    count: u64,
}

impl<R: Read> Lines<R> {
    /// Reads `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self {
            source,
            decoder: UTF_8.new_decoder(),
            decoded: String::new(),
            taken: 0,
            is_exhausted: false,
            follows_cr: false,
            is_skipping: false,
            count: 0,
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK_BYTES];
        let length = loop {
            match self.source.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read?,
            }
        };
        self.is_exhausted = length == 0;
        let (bytes, decoder) = (&chunk[..length], &mut self.decoder);
        self.decoded.clear();
        self.taken = 0;
        self.decoded.reserve(decoder.max_utf8_buffer_length(length).unwrap_or(4 * CHUNK_BYTES));
        // With that much room, all of the chunk is consumed.
        let _ = decoder.decode_to_string(bytes, &mut self.decoded, self.is_exhausted);
        Ok(())
    }

    fn read_line(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        let mut line = String::new();
        loop {
            let rest = &self.decoded[self.taken..];
            if rest.is_empty() {
                if self.is_exhausted {
                    return Ok((!line.is_empty()).then_some(Ok(line)));
                }
                self.refill()?;
                continue;
            }
            if std::mem::take(&mut self.follows_cr) && rest.starts_with('\n') {
                self.taken += 1;
                continue;
            }
            let end = rest.find(['\n', '\r']);
            let part = &rest[..end.unwrap_or(rest.len())];
            self.taken += part.len() + usize::from(end.is_some());
            self.follows_cr = rest[part.len()..].starts_with('\r');
            if self.is_skipping {
                self.is_skipping = end.is_none();
            } else if line.len() + part.len() > MAX_LINE_BYTES {
                self.is_skipping = end.is_none();
                return Ok(Some(Err(TooLong)));
            } else {
                line.push_str(part);
                if end.is_some() {
                    return Ok(Some(Ok(line)));
                }
            }
        }
    }
}

/// Space, or what is as good: files joined end to end have byte-order marks in the middle, and
/// DOS files end in Ctrl-Z.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.read_line().transpose()?.map(|text| {
            self.count += 1;
            let text = text.map(|text| text.trim_matches(is_padding).to_owned());
            InputLine { number: self.count, text }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte a call, as a slow pipe may.
    struct ByteByByte<'a>(&'a [u8]);

    impl Read for ByteByByte<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn texts(source: impl Read) -> Vec<Result<String, TooLong>> {
        Lines::new(source).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        let expected = ["4 4", "", "é𝄞", "end"].map(|text| Ok(text.to_owned()));
        for mark in ["", "\u{feff}"] {
            for ending in ["\n", "\r\n", "\r"] {
                let text = format!("{mark} 4 4\t{ending}{ending}é𝄞{ending}end");
                let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                let encodings = if mark.is_empty() { 1 } else { 3 };
                for &bytes in &[text.as_bytes(), &little, &big][..encodings] {
                    assert_eq!(texts(bytes), expected);
                    assert_eq!(texts(ByteByByte(bytes)), expected);
                }
            }
        }
    }

    #[test]
    fn a_long_line_is_refused_and_the_next_is_read() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let text = format!("{longest}\n{longest}y\r\n{longest}{longest}\nnext\n");
        let expected = [Ok(longest), Err(TooLong), Err(TooLong), Ok("next".to_owned())];
        assert!(texts(text.as_bytes()) == expected);
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        let line = Lines::new(io::repeat(b'x')).next().unwrap().unwrap();
        assert_eq!(line, InputLine { number: 1, text: Err(TooLong) });
    }

    #[test]
    fn a_line_is_given_before_more_is_read() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::other("read too far"))
            }
        }
        let mut lines = Lines::new(b"4\n".chain(Broken));
        assert_eq!(lines.next().unwrap().unwrap().text.unwrap(), "4");
        assert!(lines.next().unwrap().is_err());
    }
}
