//! The bytes of a file, with a look ahead, in bounded memory.

use std::io::{self, BufRead, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use plyforge_input::{encoding_of, is_padding};

use super::MAX_GAME_BYTES;

const CHUNK_BYTES: usize = 64 << 10;
const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

pub(crate) const TOO_LONG: &str = "it is longer than the limit of 16 MB for one game";

/// A file with UTF-16 turned into UTF-8. Other encodings stay, as a record may declare its own.
///
/// A failure to read looks like the end of the file, and is kept for [`Source::take_error`].
pub(crate) struct Source<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    at: usize,
    is_exhausted: bool,
    error: Option<io::Error>,
    /// Whether the first bytes show that the text is Unicode, whatever it declares.
    is_marked: bool,
    /// The bytes taken since [`Source::start_game`].
    taken: usize,
    /// The line of the last byte taken, and that byte.
    last: (u64, u8),
    /// The line on which the game starts; 0 in a binary file.
    game_line: u64,
    /// Text that was given back, to be the next line.
    unread: Option<String>,
}

impl<'a> Source<'a> {
    pub fn new(mut input: Box<dyn Read + Send + 'a>) -> Self {
        let mut start = Vec::new();
        let error = input.by_ref().take(3).read_to_end(&mut start).err();
        // A WTHOR file starts with the century and the year, which may be a zero.
        let encoding = if matches!(start[..], [19..=21, ..]) { UTF_8 } else { encoding_of(&start) };
        let is_marked = encoding != UTF_8 || start == UTF_8_MARK;
        if start == UTF_8_MARK {
            start.clear();
        }
        input = Box::new(Cursor::new(start).chain(input));
        if encoding != UTF_8 {
            let mut builder = DecodeReaderBytesBuilder::new();
            input = Box::new(builder.encoding(Some(encoding)).build(input));
        }
        let is_exhausted = error.is_some();
        Self {
            input,
            buffer: Vec::new(),
            at: 0,
            is_exhausted,
            error,
            is_marked,
            taken: 0,
            last: (0, b'\n'),
            game_line: 0,
            unread: None,
        }
    }

    /// The next `count` bytes, or all that are left.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        if self.buffer.len() - self.at < count && !self.is_exhausted {
            self.buffer.drain(..std::mem::take(&mut self.at));
            let wanted = count.max(CHUNK_BYTES);
            match self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
                Ok(read) => self.is_exhausted = read < wanted,
                Err(error) => (self.is_exhausted, self.error) = (true, Some(error)),
            }
        }
        let rest = &self.buffer[self.at..];
        &rest[..count.min(rest.len())]
    }

    pub fn byte(&mut self) -> Option<u8> {
        let byte = *self.peek(1).first()?;
        self.consume(1);
        Some(byte)
    }

    /// The next line, trimmed. It is cut short where the game outgrows its limit.
    pub fn line(&mut self) -> Option<String> {
        if self.unread.is_some() {
            return self.unread.take();
        }
        self.peek(1).first()?;
        let mut line = Vec::new();
        while let Some(byte) = self.byte().filter(|&byte| byte != b'\n') {
            if byte == b'\r' {
                let has_line_feed = self.peek(1) == b"\n";
                self.consume(has_line_feed.into());
                break;
            }
            if line.len() <= MAX_GAME_BYTES {
                line.push(byte);
            }
        }
        Some(decode(&line, None).trim_matches(is_padding).to_owned())
    }

    /// The start of the next line, which is left to be read.
    pub fn glimpse(&mut self) -> Option<String> {
        const ENOUGH: usize = 200;
        if let Some(line) = &self.unread {
            return Some(line.chars().take(ENOUGH).collect());
        }
        let bytes = Some(self.peek(ENOUGH)).filter(|bytes| !bytes.is_empty())?;
        let line = bytes.split(|&byte| byte == b'\n' || byte == b'\r').next()?;
        Some(String::from_utf8_lossy(line).trim_matches(is_padding).to_owned())
    }

    /// Gives back the line just read, or the end of it.
    pub fn unread(&mut self, line: &str) {
        self.unread = Some(line.trim_start_matches(is_padding).to_owned());
    }

    pub fn start_game(&mut self) {
        self.taken = 0;
    }

    /// Notes that the game starts on the line last read from.
    pub fn anchor(&mut self) {
        self.game_line = self.last.0;
    }

    pub fn game_line(&self) -> u64 {
        self.game_line
    }

    pub fn is_game_too_long(&self) -> bool {
        self.taken > MAX_GAME_BYTES
    }

    /// The encoding that a declaration names, unless the text is plainly UTF-8 by now.
    pub fn declared(&mut self, label: &[u8]) -> Option<&'static Encoding> {
        const SAMPLE_BYTES: usize = 2048;
        let label = label.trim_ascii().to_ascii_lowercase();
        let label: &[u8] = match &label[..] {
            b"cp932" => b"shift_jis",
            b"cp936" => b"gbk",
            b"cp949" => b"euc-kr",
            b"cp950" => b"big5",
            other => other,
        };
        // An editor that saves as UTF-8 leaves the declaration as it was. A legacy character may
        // pass for one of two bytes, but a text of them hardly has valid ones of three.
        let sample = self.peek(SAMPLE_BYTES);
        let valid = sample.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let is_valid = valid.len() == sample.len() || valid.len() + 4 > SAMPLE_BYTES;
        let is_resaved = is_valid && valid.chars().any(|it| it.len_utf8() > 2);
        if self.is_marked || is_resaved {
            return Some(UTF_8);
        }
        Encoding::for_label(label).map(|it| if it.is_ascii_compatible() { it } else { UTF_8 })
    }

    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }
}

/// Text in the encoding declared. With none it is UTF-8 where it can be, else Latin-1.
pub(crate) fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> String {
    let may_be_unicode = declared.is_none_or(|it| it == UTF_8 || it.is_single_byte());
    match std::str::from_utf8(bytes) {
        Ok(text) if may_be_unicode => text.to_owned(),
        _ => {
            let encoding = declared.filter(|&it| it != UTF_8).unwrap_or(WINDOWS_1252);
            encoding.decode_without_bom_handling(bytes).0.into_owned()
        }
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.is_game_too_long() {
            return Err(io::Error::other(TOO_LONG));
        }
        self.peek(1);
        Ok(&self.buffer[self.at..])
    }

    fn consume(&mut self, count: usize) {
        for &byte in &self.buffer[self.at..][..count] {
            let (line, before) = self.last;
            let is_new_line = before == b'\n' || before == b'\r' && byte != b'\n';
            self.last = (line + u64::from(is_new_line), byte);
        }
        self.at += count;
        self.taken = self.taken.saturating_add(count);
    }
}
