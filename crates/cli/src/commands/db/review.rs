//! `plyforge db review`.

use std::time::Duration;

use plyforge::{Engine, Stop};
use plyforge_database::Database;
use plyforge_explorer::Explorer;
use plyforge_session::review::move_time;
use plyforge_session::wording::{count, grouped};

use super::filter::GameChoice;
use crate::failure::Failure;
use crate::settings::{Resources, read_duration};
use crate::{interrupt, output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The time for each game; a stored review that had less is made again [default: as `review`]
    #[arg(long, value_name = "TIME", value_parser = read_duration)]
    budget: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    choice: GameChoice,
}

pub fn run(args: &Args, database: &Database) -> Result<(), Failure> {
    // A snapshot cannot be kept while reviews are written, and other programs may renumber games.
    let digests = {
        let snapshot = database.snapshot()?;
        let explorer = Explorer::new(vec![&snapshot]);
        let games = args.choice.games(&explorer)?;
        games.into_iter().map(|game| explorer.digest(game)).collect::<Result<Vec<_>, _>>()?
    };
    let mut engine = Engine::new(args.resources.options()).map_err(Failure::usage)?;
    let bar =
        progress::bar(Some(digests.len() as u64), "[{wide_bar}] {pos}/{len} games, {eta} left")
            .with_finish(indicatif::ProgressFinish::AndClear);
    let (stop, mut made, mut known) = (Stop::new(), 0, 0);
    for digest in bar.wrap_iter(digests.into_iter()) {
        let record = {
            let snapshot = database.snapshot()?;
            let explorer = Explorer::new(vec![&snapshot]);
            let Some(game) = explorer.find(digest)? else { continue };
            explorer.record(game)?
        };
        let time = move_time(&record, args.budget);
        let review = || database.complete_review(&mut engine, &record, time, &stop);
        let is_new = interrupt::stopping(&stop, review)?;
        if stop.is_raised() {
            return Err(Failure::running("interrupted; the same command reviews the rest"));
        }
        *if is_new { &mut made } else { &mut known } += 1;
    }
    output::line(&format!(
        "Reviewed {}; {} had a review already.",
        count(made, "game"),
        grouped(known)
    ))
}
