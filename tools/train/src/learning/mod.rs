//! The self-play loop that all evaluations share: play a generation of games, fit, and repeat.
//!
//! Each batch of games has its own seed and its own file, and fitting takes them in a fixed order.
//! So the result depends on neither threads, shards nor interruptions.

mod folder;
mod learner;
pub mod regression;
mod schedule;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use plyforge_game::hash::mix_pair;
use rayon::prelude::*;

use crate::files::write_atomically;
use folder::WorkFolder;
pub use learner::Learner;
use schedule::{HELD_OUT, TrainingSchedule};

/// How often a shard looks for what the others have written.
const POLL: Duration = Duration::from_millis(200);

/// Runs the schedule from where its folder stands. Only the first shard gets the final actor.
fn learn<L: Learner>(schedule: &TrainingSchedule) -> Result<Option<L::Actor>> {
    let folder = WorkFolder::open(schedule, L::FORMAT)?;
    let mut model = L::new(&mut Rng::with_seed(schedule.seed));
    let mut generation = folder.load(&mut model)?;
    while generation < schedule.generations {
        play::<L>(schedule, &folder, &model.actor(), generation)?;
        if schedule.is_first_shard() {
            fit(schedule, &folder, &mut model, generation)?;
            generation += 1;
            folder.save(&mut model, generation)?;
            folder.drop_games_before((generation + 1).saturating_sub(L::REPLAY_WINDOW))?;
        } else {
            while folder.load(&mut model)? == generation {
                sleep(POLL);
            }
            generation = folder.load(&mut model)?;
        }
    }
    Ok(schedule.is_first_shard().then(|| model.actor()))
}

/// A schedule, and where its results go.
#[derive(clap::Args)]
pub struct TrainArgs {
    #[command(flatten)]
    pub schedule: TrainingSchedule,
    /// Where the results go [default: the work folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl TrainArgs {
    fn folder(&self) -> &Path {
        self.out.as_ref().unwrap_or(&self.schedule.work)
    }

    /// As [`learn`]. A folder for the results that cannot be made fails before the work.
    pub fn learn<L: Learner>(&self) -> Result<Option<L::Actor>> {
        std::fs::create_dir_all(self.folder())
            .with_context(|| format!("cannot create {}", self.folder().display()))?;
        learn::<L>(&self.schedule)
    }

    /// Stores a result under this name.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder().join(name);
        write_atomically(&path, bytes)?;
        eprintln!("wrote {}", path.display());
        Ok(())
    }
}

/// A bar on standard error, if that is a terminal.
pub fn progress(steps: u64, task: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps).with_style(style.expect("the template is valid")).with_message(task)
}

/// A random index, drawn in proportion to its entry in `odds`.
pub fn draw(odds: &[u32], rng: &mut Rng) -> usize {
    let mut left = rng.u32(..odds.iter().sum::<u32>());
    let mut drawn = 0;
    while left >= odds[drawn] {
        left -= odds[drawn];
        drawn += 1;
    }
    drawn
}

/// Plays this shard's missing batches, and on the first shard waits for all the others.
fn play<L: Learner>(
    schedule: &TrainingSchedule,
    folder: &WorkFolder,
    actor: &L::Actor,
    generation: u32,
) -> Result<()> {
    let batches = HELD_OUT..=schedule.batches::<L>();
    let is_missing = |&batch: &u32| !folder.has_games(generation, batch);
    let mine: Vec<u32> = batches
        .clone()
        .filter(is_missing)
        .filter(|&it| schedule.shard.contains(it.into()))
        .collect();
    let bar = progress(mine.len() as u64, format!("generation {}: playing", generation + 1));
    mine.into_par_iter().try_for_each(|batch| {
        let mut rng =
            Rng::with_seed(mix_pair(mix_pair(schedule.seed, generation.into()), batch.into()));
        let samples =
            L::play(actor, schedule.games_in::<L>(batch), schedule.done(generation), &mut rng);
        bar.inc(1);
        folder.write_games(generation, batch, &samples)
    })?;
    bar.finish_and_clear();
    let is_waiting =
        || schedule.is_first_shard() && batches.clone().any(|batch| is_missing(&batch));
    if is_waiting() {
        eprintln!("generation {}: waiting for the other shards", generation + 1);
    }
    while is_waiting() {
        sleep(POLL);
    }
    Ok(())
}

fn fit<L: Learner>(
    schedule: &TrainingSchedule,
    folder: &WorkFolder,
    model: &mut L,
    generation: u32,
) -> Result<()> {
    let mut samples = Vec::new();
    for source in (generation + 1).saturating_sub(L::REPLAY_WINDOW)..=generation {
        for batch in HELD_OUT + 1..=schedule.batches::<L>() {
            samples.extend(folder.read_games::<L::Sample>(source, batch)?);
        }
    }
    Rng::with_seed(mix_pair(schedule.seed, generation.into())).shuffle(&mut samples);
    model.fit(&samples, [schedule.done(generation), schedule.done(generation + 1)]);

    let errors = errors_by_phase::<L>(&model.actor(), &folder.read_games(generation, HELD_OUT)?);
    let errors: Vec<String> = errors.iter().map(|error| format!("{error:.2}")).collect();
    eprintln!(
        "generation {}/{}: {} samples; held-out RMS error by phase: {}",
        generation + 1,
        schedule.generations,
        samples.len(),
        errors.join(" ")
    );
    Ok(())
}

fn errors_by_phase<L: Learner>(actor: &L::Actor, samples: &[L::Sample]) -> Vec<f64> {
    let mut sums: Vec<(f64, u32)> = Vec::new();
    for (phase, error) in samples.iter().map(|sample| L::error(actor, sample)) {
        sums.resize(sums.len().max(phase + 1), (0.0, 0));
        sums[phase] = (sums[phase].0 + error * error, sums[phase].1 + 1);
    }
    sums.into_iter().map(|(squares, count)| (squares / f64::from(count.max(1))).sqrt()).collect()
}
