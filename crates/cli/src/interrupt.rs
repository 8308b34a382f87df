//! Ctrl-C: the first ends the current work, so that it can report; any other ends the program.

use std::sync::{Mutex, Once, PoisonError};

use plyforge::Stop;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

static CURRENT: Mutex<Option<Stop>> = Mutex::new(None);

fn replace_current(stop: Option<Stop>) -> Option<Stop> {
    std::mem::replace(&mut CURRENT.lock().unwrap_or_else(PoisonError::into_inner), stop)
}

/// Runs `work` with Ctrl-C raising `stop`.
pub fn stopping<T>(stop: &Stop, work: impl FnOnce() -> T) -> T {
    static INSTALL: Once = Once::new();
    replace_current(Some(stop.clone()));
    INSTALL.call_once(|| {
        // Without a handler Ctrl-C still ends the program, only with no report.
        let _ = ctrlc::set_handler(|| match replace_current(None) {
            Some(stop) => stop.raise(),
            None => std::process::exit(INTERRUPTED_STATUS),
        });
    });
    let result = work();
    replace_current(None);
    result
}
