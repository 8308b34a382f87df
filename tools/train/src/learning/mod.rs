//! The self-play loop that all evaluations share: play a generation of games, fit, and repeat.
//!
//! Each batch of games has its own seed and its own file, and fitting takes them in a fixed order.
//! So the result depends on neither threads, shards nor interruptions.

mod folder;
mod game;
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
use plyforge_game::hash::mix_pair;
use plyforge_search::Playable;
use rayon::prelude::*;

use crate::files::{read, write_atomically};
use crate::gate::{self, Gated};
use crate::progress::progress;
use folder::WorkFolder;
pub use game::{SelfPlayGame, SelfPlayPly};
pub use learner::{Learner, TrainingStage};
use schedule::{HELD_OUT, TrainingSchedule};

/// The last network of a run, in the work folder.
const CANDIDATE_FILE: &str = "candidate.bin";
/// How often a shard looks for what the others have written.
const POLL: Duration = Duration::from_millis(200);

/// Runs the schedule from where its folder stands. Only the first shard gets the final actor.
fn learn<L: Learner>(schedule: &TrainingSchedule) -> Result<Option<L::Actor>> {
    let mut model = match &schedule.from {
        Some(path) => L::from_weights(&read(path)?)
            .with_context(|| format!("cannot go on from {}", path.display()))?,
        None => L::new(&mut Rng::with_seed(schedule.seed)),
    };
    let folder = WorkFolder::open(schedule, L::FORMAT)?;
    let mut generation = folder.load(&mut model)?;
    while generation < schedule.end() {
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
    /// The pairs of games that the new network plays against one that it would replace
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    gate_pairs: u32,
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

    /// Stores a weights file under this name, unless one that is there plays at least as well.
    pub fn promote<G: Gated>(&self, name: &str, weights: &[u8]) -> Result<()> {
        let (path, candidate) = (self.folder().join(name), self.schedule.work.join(CANDIDATE_FILE));
        write_atomically(&candidate, weights)?;
        let champion = path.exists().then(|| read(&path)).transpose()?;
        if let Some(champion) = champion.filter(|it| it != weights) {
            let players = [
                G::Game::read_weights(weights)?,
                G::Game::read_weights(&champion).with_context(|| {
                    format!(
                        "cannot play against {}; the new network is {}",
                        path.display(),
                        candidate.display()
                    )
                })?,
            ];
            let result = gate::play_match::<G>(&players, self.gate_pairs, self.schedule.seed);
            eprintln!("against {}: {result}", path.display());
            if !result.is_clear_win() {
                eprintln!("it is not clearly better, so it stays in {}", candidate.display());
                return Ok(());
            }
        }
        write_atomically(&path, weights)?;
        eprintln!("wrote {}", path.display());
        Ok(())
    }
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
        let games =
            L::play(actor, schedule.games_in::<L>(batch), schedule.stage(generation), &mut rng);
        bar.inc(1);
        folder.write_games(generation, batch, &games)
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
    let mut games = Vec::new();
    for source in (generation + 1).saturating_sub(L::REPLAY_WINDOW)..=generation {
        for batch in HELD_OUT + 1..=schedule.batches::<L>() {
            games.extend(folder.read_games(source, batch)?);
        }
    }
    let mut rng = Rng::with_seed(mix_pair(schedule.seed, generation.into()));
    rng.shuffle(&mut games);
    let mut wanted = L::samples_to_fit(games.iter().map(SelfPlayGame::labelled).sum());
    games.retain(|game| {
        let is_wanted = wanted > 0;
        wanted = wanted.saturating_sub(game.labelled());
        is_wanted
    });
    let mut samples = samples_of::<L>(&model.actor(), &games);
    rng.shuffle(&mut samples);
    model.fit(&samples, [schedule.done(generation), schedule.done(generation + 1)]);

    let actor = model.actor();
    let held_out = samples_of::<L>(&actor, &folder.read_games(generation, HELD_OUT)?);
    let errors = errors_by_phase::<L>(&actor, &held_out);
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

/// The labelled positions of all the games, in order.
pub fn samples_of<L: Learner>(actor: &L::Actor, games: &[SelfPlayGame]) -> Vec<L::Sample> {
    games.par_iter().flat_map_iter(|game| L::samples(actor, game)).collect()
}

fn errors_by_phase<L: Learner>(actor: &L::Actor, samples: &[L::Sample]) -> Vec<f64> {
    let mut sums: Vec<(f64, u32)> = Vec::new();
    for (phase, error) in samples.iter().map(|sample| L::error(actor, sample)) {
        sums.resize(sums.len().max(phase + 1), (0.0, 0));
        sums[phase] = (sums[phase].0 + error * error, sums[phase].1 + 1);
    }
    sums.into_iter().map(|(squares, count)| (squares / f64::from(count.max(1))).sqrt()).collect()
}
