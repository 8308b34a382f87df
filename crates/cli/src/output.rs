//! Writing to standard output and standard error.

use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::failure::Failure;

/// Writes and flushes, so that a program at the other end of a pipe can reply.
pub fn write(text: &str) -> Result<(), Failure> {
    write_bytes(text.as_bytes())
}

pub fn write_bytes(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Running(format!("cannot write the output: {error}")),
    })
}

pub fn line(text: &str) -> Result<(), Failure> {
    write(&format!("{}\n", text.trim_end()))
}

pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    line(&serde_json::to_string(value).map_err(Failure::running)?)
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn aside(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn warn(text: &str) {
    aside(&format!("warning: {text}"));
}

/// Text from a file, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Sends the library's warnings to standard error.
pub fn show_warnings() {
    struct Warnings;

    impl log::Log for Warnings {
        fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
            metadata.target().starts_with("plyforge")
        }

        fn log(&self, record: &log::Record<'_>) {
            if self.enabled(record.metadata()) {
                let warning = record.args().to_string();
                if !plyforge_tui::screen::hold_warning(&warning) {
                    warn(&warning);
                }
            }
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
