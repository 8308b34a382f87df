//! Results in a table.

use plyforge_explorer::ResultTally;
use plyforge_session::wording::grouped;

const HEADINGS: [&str; 5] = ["Games", "Won", "Drawn", "Lost", "Score"];

/// A row that starts with `name`, under [`headings`].
pub fn row(name: &str, tally: ResultTally) -> Vec<String> {
    let counts = [tally.games, tally.wins, tally.draws, tally.losses].map(|it| grouped(it.into()));
    let score = tally.score().map(|it| format!("{:.0}%", it * 100.0)).unwrap_or_default();
    [name.to_owned()].into_iter().chain(counts).chain([score]).collect()
}

pub fn headings(first: &str) -> Vec<String> {
    [first].into_iter().chain(HEADINGS).map(str::to_owned).collect()
}
