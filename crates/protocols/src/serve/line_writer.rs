//! Lines to the client.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Writes whole lines at once. The first failure is kept, and ends the command loop.
pub struct LineWriter {
    sink: Box<dyn Write>,
    failure: Option<io::Error>,
}

impl LineWriter {
    pub fn new(sink: impl Write + 'static) -> Self {
        Self { sink: Box::new(sink), failure: None }
    }

    pub fn line(&mut self, text: impl Display) {
        if self.failure.is_none() {
            let written = self.sink.write_all(format!("{text}\n").as_bytes());
            self.failure = written.and_then(|()| self.sink.flush()).err();
        }
    }

    pub fn is_broken(&self) -> bool {
        self.failure.is_some()
    }

    pub fn into_failure(self) -> Option<io::Error> {
        self.failure.filter(|error| !is_hang_up(error))
    }
}

/// Whether the other end has just gone away, which is no fault.
pub fn is_hang_up(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted
    )
}
