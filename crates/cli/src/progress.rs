//! Live progress on standard error, when that is a terminal.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use plyforge::{Analysis, Engine, Position, Request};

use crate::wording;

const TICK: Duration = Duration::from_millis(100);

/// Runs a request, showing what is known so far while it lasts.
pub fn run(engine: &mut Engine, position: &Position, request: &Request) -> Analysis<String> {
    if !std::io::stderr().is_terminal() {
        return engine.run(position, request);
    }
    let spinner = ProgressBar::new_spinner();
    if let Ok(style) = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}") {
        spinner.set_style(style.tick_chars("|/-\\ "));
    }
    spinner.enable_steady_tick(TICK);
    let analysis = engine.run_with_progress(position, request, |so_far| {
        let nodes = wording::count(so_far.nodes, "node");
        spinner.set_message(match so_far.bounds {
            Some(bounds) if so_far.depth == 0 || so_far.verdict.outcome().is_some() => {
                format!("{}; {nodes}", wording::range(bounds))
            }
            _ => {
                let verdict = wording::verdict(so_far.verdict, position.game().unit());
                format!("depth {}: {verdict}; {nodes}; {}", so_far.depth, so_far.pv().join(" "))
            }
        });
    });
    spinner.finish_and_clear();
    analysis
}
