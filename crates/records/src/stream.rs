//! The bytes of a file, with a look ahead, in bounded memory.

use std::io::{self, BufRead, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use plyforge_input::is_padding;

use crate::limits::MAX_GAME_BYTES;
use crate::options::TextEncoding;

const CHUNK_BYTES: usize = 64 << 10;
/// Enough of a line to tell what starts there.
pub(crate) const LOOK_AHEAD: usize = 200;

/// A file with UTF-16 turned into UTF-8. Other encodings stay, as a record may declare its own.
///
/// A failure to read looks like the end of the file, and is kept for [`ByteStream::take_error`].
/// So does a game that outgrows its limit, until the next one is started.
pub(crate) struct ByteStream<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    at: usize,
    is_exhausted: bool,
    error: Option<io::Error>,
    /// What a byte-order mark or the user says, which overrules any declaration.
    encoding: Option<&'static Encoding>,
    /// The last encoding in which some bytes were no text.
    failed_encoding: Option<&'static Encoding>,
    /// The bytes taken since [`ByteStream::start_game`].
    taken: usize,
    /// The line of the last byte taken, and that byte.
    last: (u64, u8),
    /// The line on which the game starts; 0 in a binary file.
    game_line: u64,
    /// Decoded lines that are yet to be given, the next one last, each from an offset.
    pending: Vec<(String, usize)>,
}

impl<'a> ByteStream<'a> {
    pub fn new(mut input: Box<dyn Read + Send + 'a>, chosen: Option<TextEncoding>) -> Self {
        let mut start = Vec::new();
        let error = input.by_ref().take(3).read_to_end(&mut start).err();
        let mark = Encoding::for_bom(&start);
        let mut encoding = mark.map(|it| it.0).or(chosen.map(|it| it.0));
        start.drain(..mark.map_or(0, |it| it.1));
        input = Box::new(Cursor::new(start).chain(input));
        if encoding.is_some_and(|it| !it.is_ascii_compatible()) {
            let wide = encoding.replace(UTF_8);
            input = Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(input));
        }
        Self {
            input,
            buffer: Vec::new(),
            at: 0,
            is_exhausted: error.is_some(),
            error,
            encoding,
            failed_encoding: None,
            taken: 0,
            last: (0, b'\n'),
            game_line: 0,
            pending: Vec::new(),
        }
    }

    /// The next `count` bytes, or all that are left.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        if self.is_game_too_long() {
            return &[];
        }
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

    /// The next line, trimmed.
    pub fn line(&mut self) -> Option<String> {
        self.line_until(|_| None)
    }

    /// The next line as far as `cut` says. Its remainder is the line after.
    pub fn line_until(&mut self, cut: impl FnOnce(&str) -> Option<usize>) -> Option<String> {
        let (mut line, from) = self.pending.pop().or_else(|| Some((self.read_line()?, 0)))?;
        let from = line.len() - line[from..].trim_start_matches(is_padding).len();
        match cut(&line[from..]).map(|length| from + length).filter(|&end| end < line.len()) {
            Some(end) => {
                let part = line[from..end].to_owned();
                self.pending.push((line, end));
                Some(part)
            }
            None => {
                line.drain(..from);
                Some(line)
            }
        }
    }

    fn read_line(&mut self) -> Option<String> {
        self.peek(1).first()?;
        let mut bytes = Vec::new();
        while let Some(byte) = self.byte().filter(|&byte| byte != b'\n') {
            if byte == b'\r' {
                let has_line_feed = self.peek(1) == b"\n";
                self.consume(has_line_feed.into());
                break;
            }
            bytes.push(byte);
        }
        if self.is_game_too_long() {
            return None;
        }
        let mut line = self.decode(&bytes, UTF_8);
        line.truncate(line.trim_end_matches(is_padding).len());
        Some(line)
    }

    /// The start of the next line, which is left to be read.
    pub fn peek_line(&mut self) -> Option<String> {
        let start = match self.pending.last() {
            Some((line, from)) => line[*from..].chars().take(LOOK_AHEAD).collect(),
            None => {
                let bytes = Some(self.peek(LOOK_AHEAD)).filter(|bytes| !bytes.is_empty())?;
                let line = bytes.split(|&byte| byte == b'\n' || byte == b'\r').next()?;
                String::from_utf8_lossy(line).into_owned()
            }
        };
        Some(start.trim_matches(is_padding).to_owned())
    }

    /// Gives back the line just read.
    pub fn unread(&mut self, line: String) {
        self.pending.push((line, 0));
    }

    /// Passes over any number of bytes, until `is_there` accepts those that come next.
    pub fn skip_until(&mut self, is_there: impl Fn(&[u8]) -> bool) {
        loop {
            self.start_game();
            let next = self.peek(LOOK_AHEAD);
            if next.is_empty() || is_there(next) {
                return;
            }
            self.consume(1);
        }
    }

    /// Passes over the remainder of a line that was cut short.
    pub fn skip_line(&mut self) {
        if !matches!(self.last.1, b'\n' | b'\r') {
            self.skip_until(|next| matches!(next[0], b'\n' | b'\r'));
        }
    }

    pub fn start_game(&mut self) {
        self.taken = 0;
    }

    /// Notes that the game starts on the line last read from.
    pub fn mark_game_line(&mut self) {
        self.game_line = self.last.0;
    }

    pub fn game_line(&self) -> u64 {
        self.game_line
    }

    pub fn is_game_too_long(&self) -> bool {
        self.taken > MAX_GAME_BYTES
    }

    /// The encoding of text for which the file declares `declared`.
    pub fn encoding_or(&self, declared: &'static Encoding) -> &'static Encoding {
        self.encoding.unwrap_or(declared)
    }

    /// Bytes that are no text become U+FFFD, and a game that holds one is then refused.
    pub fn decode(&mut self, bytes: &[u8], declared: &'static Encoding) -> String {
        let encoding = self.encoding_or(declared);
        let (text, has_failed) = encoding.decode_without_bom_handling(bytes);
        self.failed_encoding = has_failed.then_some(encoding).or(self.failed_encoding);
        text.into_owned()
    }

    /// Refuses text with two readings: an editor that saves as UTF-8 leaves a declaration as it was.
    pub fn check_declared(&self, bytes: &[u8], declared: &'static Encoding) -> Result<(), String> {
        let is_utf8 = || !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
        match self.encoding.is_none() && declared != UTF_8 && is_utf8() {
            true => Err(format!(
                "it declares {}, but its text is UTF-8 too; choose its encoding (--encoding)",
                declared.name()
            )),
            false => Ok(()),
        }
    }

    pub fn failed_encoding(&self) -> Option<&'static Encoding> {
        self.failed_encoding
    }

    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }
}

/// The encoding that a declaration names. One that could be read as ASCII cannot mean UTF-16.
pub(crate) fn declared_encoding(label: &[u8]) -> &'static Encoding {
    let named = String::from_utf8_lossy(label).parse::<TextEncoding>().ok();
    named.map(|it| it.0).filter(|it| it.is_ascii_compatible()).unwrap_or(UTF_8)
}

impl Read for ByteStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for ByteStream<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let buffered = self.buffer.len() - self.at;
        Ok(self.peek(buffered.max(1)))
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
