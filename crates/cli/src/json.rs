//! What `--json` adds to the library's reports. Scripts depend on these fields: add, but never change.

use serde::Serialize;

use crate::failure::Failure;
use crate::output;

#[derive(Serialize)]
pub struct Refusal<'a> {
    pub error: &'a str,
    pub line: Option<u64>,
    /// A game's place in its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u64>,
}

/// Prints a report, with the line of the batch that asked for it.
pub fn answer(line: Option<u64>, report: &impl Serialize) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct WithLine<T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<u64>,
        #[serde(flatten)]
        report: T,
    }
    output::json(&WithLine { line, report })
}
