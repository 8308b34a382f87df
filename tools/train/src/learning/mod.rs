//! The loop that every learned evaluation shares: play a generation of games, fit, and repeat.
//!
//! Each batch of games has its own seed and its own file, and fitting takes them in a fixed order.
//! So the result depends on neither threads, shards nor interruptions.

mod folder;
mod plan;
pub mod regression;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};
use bytemuck::Pod;
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use plyforge_game::hash::mix_pair;
use plyforge_search::sealed::Format;
use rayon::prelude::*;

use folder::Folder;
pub use folder::write_whole;
pub use plan::Plan;

/// The batch of each generation that is never fitted to.
const HELD_OUT: u32 = 0;
/// How often a shard looks for what the others have written.
const POLL: Duration = Duration::from_millis(200);

/// A model that learns one game from its own play.
pub trait Learner: Sized {
    /// Marks the stored model. Raise the version when it or a sample changes.
    const FORMAT: Format;
    /// A generation is fitted to the games of this many: its own and those just before.
    const WINDOW: u32 = 3;
    /// The games that are lost when a thread is killed.
    const BATCH_GAMES: u32 = 500;
    /// A position with its label.
    type Sample: Pod + Send;
    /// The model in the form that plays.
    type Player: Sync;

    /// A model that knows nothing.
    fn new(rng: &mut Rng) -> Self;

    /// Everything that fitting changes.
    fn parameters(&mut self) -> Vec<&mut [f32]>;

    fn player(&self) -> Self::Player;

    /// Plays games, when the part `done` of the whole run is behind.
    fn play(player: &Self::Player, games: u32, done: f32, rng: &mut Rng) -> Vec<Self::Sample>;

    /// Learns from shuffled samples, while the part of the run that is behind goes through `done`.
    fn fit(&mut self, samples: &[Self::Sample], done: [f32; 2]);

    /// The phase of the game that a sample is from, and the player's error on it.
    fn error(player: &Self::Player, sample: &Self::Sample) -> (usize, f64);
}

/// Runs the plan from where its folder stands. Only the first shard gets the final player.
fn learn<L: Learner>(plan: &Plan) -> Result<Option<L::Player>> {
    let folder = Folder::open(plan, L::FORMAT)?;
    let mut model = L::new(&mut Rng::with_seed(plan.seed));
    let mut generation = folder.load(&mut model)?;
    while generation < plan.generations {
        play::<L>(plan, &folder, &model.player(), generation)?;
        if plan.shard.is_first() {
            fit(plan, &folder, &mut model, generation)?;
            generation += 1;
            folder.save(&mut model, generation)?;
            folder.drop_games_before((generation + 1).saturating_sub(L::WINDOW))?;
        } else {
            while folder.load(&mut model)? == generation {
                sleep(POLL);
            }
            generation = folder.load(&mut model)?;
        }
    }
    Ok(plan.shard.is_first().then(|| model.player()))
}

/// A plan, and where its results go.
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    pub plan: Plan,
    /// Where the results go [default: the work folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Run {
    fn folder(&self) -> &Path {
        self.out.as_ref().unwrap_or(&self.plan.work)
    }

    /// As [`learn`]. A folder for the results that cannot be made fails before the work.
    pub fn learn<L: Learner>(&self) -> Result<Option<L::Player>> {
        std::fs::create_dir_all(self.folder())
            .with_context(|| format!("cannot create {}", self.folder().display()))?;
        learn::<L>(&self.plan)
    }

    /// Stores a result under this name.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder().join(name);
        write_whole(&path, bytes)?;
        eprintln!("wrote {}", path.display());
        Ok(())
    }
}

/// A bar on standard error, if that is a terminal.
pub fn progress(steps: u64, task: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps).with_style(style.expect("the template is valid")).with_message(task)
}

/// The place of one of the `odds`, each drawn in proportion.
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
    plan: &Plan,
    folder: &Folder,
    player: &L::Player,
    generation: u32,
) -> Result<()> {
    let batches = HELD_OUT..=plan.batches::<L>();
    let is_missing = |&batch: &u32| !folder.has_games(generation, batch);
    let mine: Vec<u32> =
        batches.clone().filter(is_missing).filter(|&it| plan.shard.has(it)).collect();
    let bar = progress(mine.len() as u64, format!("generation {}: playing", generation + 1));
    mine.into_par_iter().try_for_each(|batch| {
        let mut rng =
            Rng::with_seed(mix_pair(mix_pair(plan.seed, generation.into()), batch.into()));
        let samples = L::play(player, plan.games_in::<L>(batch), plan.done(generation), &mut rng);
        bar.inc(1);
        folder.write_games(generation, batch, &samples)
    })?;
    bar.finish_and_clear();
    let is_waiting = || plan.shard.is_first() && batches.clone().any(|batch| is_missing(&batch));
    if is_waiting() {
        eprintln!("generation {}: waiting for the other shards", generation + 1);
    }
    while is_waiting() {
        sleep(POLL);
    }
    Ok(())
}

fn fit<L: Learner>(plan: &Plan, folder: &Folder, model: &mut L, generation: u32) -> Result<()> {
    let mut samples = Vec::new();
    for source in (generation + 1).saturating_sub(L::WINDOW)..=generation {
        for batch in HELD_OUT + 1..=plan.batches::<L>() {
            samples.extend(folder.read_games::<L::Sample>(source, batch)?);
        }
    }
    Rng::with_seed(mix_pair(plan.seed, generation.into())).shuffle(&mut samples);
    model.fit(&samples, [plan.done(generation), plan.done(generation + 1)]);

    let errors = errors_by_phase::<L>(&model.player(), &folder.read_games(generation, HELD_OUT)?);
    let errors: Vec<String> = errors.iter().map(|error| format!("{error:.2}")).collect();
    eprintln!(
        "generation {}/{}: {} samples; held-out RMS error by phase: {}",
        generation + 1,
        plan.generations,
        samples.len(),
        errors.join(" ")
    );
    Ok(())
}

fn errors_by_phase<L: Learner>(player: &L::Player, samples: &[L::Sample]) -> Vec<f64> {
    let mut sums: Vec<(f64, u32)> = Vec::new();
    for (phase, error) in samples.iter().map(|sample| L::error(player, sample)) {
        sums.resize(sums.len().max(phase + 1), (0.0, 0));
        sums[phase] = (sums[phase].0 + error * error, sums[phase].1 + 1);
    }
    sums.into_iter().map(|(squares, count)| (squares / f64::from(count.max(1))).sqrt()).collect()
}
