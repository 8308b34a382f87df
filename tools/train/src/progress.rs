//! Showing how far a long job has come.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, if that is a terminal.
pub fn progress(steps: u64, task: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps).with_style(style.expect("the template is valid")).with_message(task)
}
