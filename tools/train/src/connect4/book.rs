//! Building and checking the opening book.
//!
//! The openings are solved ply by ply with one transposition table. Every costly proof on the way
//! goes into a log, however deep it lies, and the book is the part of the log that saves most
//! nodes.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use plyforge_connect4::training::{BoundsStore, OpeningBook, StandardHeuristics, TrainingPosition};
use plyforge_search::{Bounds, Goal, Limits, Request, SearchEngine, Stop};
use rustc_hash::FxHashSet;

use super::proof_log::ProofLog;
use crate::files::{read, write_atomically};

const CHECK_TABLE_BYTES: usize = 256 << 20;
const SAVE_PERIOD: Duration = Duration::from_mins(3);
/// An opening whose game lasts at least so many more plies is costly to solve alone, even where
/// the shared table made it cheap.
const LONG_GAME: i32 = 20;
/// The nodes that such an opening is taken to save, on top of those that it took.
const LONG_GAME_NODES: u64 = 30_000;

#[derive(clap::Args)]
pub struct BuildArgs {
    /// The file that keeps the work between runs
    proof_log: PathBuf,
    /// Where the book goes. It is written every few minutes, so the run may be ended at any time
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Solve all positions of up to so many stones
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u8).range(..=12))]
    plies: u8,
    /// Stop after so many minutes
    #[arg(long)]
    minutes: Option<u32>,
    /// The most bytes that the book may take
    #[arg(long, default_value_t = 3_000_000)]
    bytes: usize,
    /// The size of the hash table
    #[arg(long, default_value_t = 2048, value_name = "MB")]
    hash: u32,
    /// How many openings to solve at a time
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The book
    book: PathBuf,
    /// How many entries to solve
    #[arg(long, default_value_t = 1000)]
    count: usize,
    /// Chooses the entries
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The positions one move on, without repeats or mirror images. Siblings stay together.
fn next_ply(positions: &[TrainingPosition]) -> Vec<TrainingPosition> {
    let mut visited = FxHashSet::default();
    let open = positions.iter().filter(|position| !position.is_won_at_once());
    let children = open.flat_map(|it| it.safe_moves().map(|column| it.after(column)));
    children.filter(|child| visited.insert(child.key())).collect()
}

/// Solves a position into the log, and gives the nodes that took; nothing if `time` ran out.
fn solve_and_log(
    position: &TrainingPosition,
    proof_log: &ProofLog,
    engine: &SearchEngine,
    time: Duration,
) -> Option<u64> {
    let (key, static_bounds) = (position.key()?, position.bounds());
    let known = proof_log.probe(key).map_or(static_bounds, |logged| logged.within(static_bounds));
    let heuristics = StandardHeuristics::new(Some(proof_log));
    let request = Request::new(Goal::Value).with_limits(Limits::default().with_time(time));
    let (value, nodes) = engine.with_task(&request, |task| {
        task.alone(|context| (heuristics.solve(position, known, context), context.counter.nodes()))
    });
    let value = value.ok()?;
    let is_long = 44 - 2 * value.abs() - position.ply() as i32 >= LONG_GAME;
    if known.lower < known.upper {
        proof_log.insert(key, Bounds::exactly(value), nodes + u64::from(is_long) * LONG_GAME_NODES);
    }
    Some(nodes)
}

pub fn build(args: &BuildArgs) -> Result<()> {
    let proof_log = if args.proof_log.exists() {
        ProofLog::load(&args.proof_log)?
    } else {
        ProofLog::default()
    };
    let save = || {
        proof_log.save(&args.proof_log)?;
        let (book, least) = proof_log.book(args.bytes);
        println!("  a book of {} bytes, whose entries save {least} nodes or more", book.len());
        write_atomically(&args.out, &book)
    };
    // A path that cannot be written should fail before the work, not after it.
    save()?;
    let mut engine = SearchEngine::new((args.hash as usize) << 20, 1)?;
    engine.warm_up(&Stop::new());
    let allowed = args.minutes.map_or(Duration::MAX, |it| Duration::from_mins(it.into()));
    let (started, nodes) = (Instant::now(), AtomicU64::new(0));
    let time_left = || allowed.saturating_sub(started.elapsed());
    let mut positions = vec![TrainingPosition::start()];
    for ply in 0..=args.plies {
        if ply > 0 {
            positions = next_ply(&positions);
        }
        let next = AtomicUsize::new(0);
        while next.load(Relaxed) < positions.len() && !time_left().is_zero() {
            let saved = Instant::now();
            let work = || {
                while saved.elapsed() < SAVE_PERIOD
                    && let Some(position) = positions.get(next.fetch_add(1, Relaxed))
                    && let Some(spent) = solve_and_log(position, &proof_log, &engine, time_left())
                {
                    nodes.fetch_add(spent, Relaxed);
                }
            };
            std::thread::scope(|scope| (0..args.threads).for_each(|_| drop(scope.spawn(work))));
            let (begun, all) = (next.load(Relaxed).min(positions.len()), positions.len());
            println!("ply {ply}: {begun} of {all} positions, {} nodes", nodes.load(Relaxed));
            save()?;
        }
    }
    Ok(())
}

pub fn check(args: &CheckArgs) -> Result<()> {
    let bytes = read(&args.book)?;
    let book =
        OpeningBook::read(&bytes).with_context(|| format!("cannot use {}", args.book.display()))?;
    let mut entries: Vec<_> = book.entries().collect();
    ensure!(entries.is_sorted_by(|a, b| a.0 < b.0), "the entries are out of order");
    fastrand::Rng::with_seed(args.seed).shuffle(&mut entries);
    entries.truncate(args.count);
    let heuristics = StandardHeuristics::new(None);
    let mut engine = SearchEngine::new(CHECK_TABLE_BYTES, 1)?;
    for &(key, Bounds { lower, upper }) in &entries {
        let position =
            TrainingPosition::from_key(key).with_context(|| format!("{key:?} is no position"))?;
        engine.forget();
        let value = engine
            .with_task(&Request::new(Goal::Value), |task| {
                task.alone(|context| heuristics.solve(&position, position.bounds(), context))
            })
            .map_err(|_| anyhow!("the solver stopped without a limit"))?;
        ensure!((lower..=upper).contains(&value), "{key:?} is {value}, not {lower} to {upper}");
    }
    println!("{} of {} entries solved again: all agree", entries.len(), book.entries().len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_log_spares_the_work_and_makes_a_book_that_passes_its_check() {
        let folder = tempfile::tempdir().unwrap();
        let (path, book) = (folder.path().join("log"), folder.path().join("book"));
        let moves = [2, 2, 4, 5, 5, 1, 2, 2, 2, 4, 5, 4];
        let position =
            moves.into_iter().fold(TrainingPosition::start(), |it, column| it.after(column));
        let solve = |proof_log: &ProofLog| {
            solve_and_log(
                &position,
                proof_log,
                &SearchEngine::new(1 << 20, 1).unwrap(),
                Duration::MAX,
            )
            .unwrap()
        };
        let proof_log = ProofLog::default();
        assert!(solve(&proof_log) > 0);
        proof_log.save(&path).unwrap();
        let proof_log = ProofLog::load(&path).unwrap();
        assert_eq!(solve(&proof_log), 0);

        let check_book = |bytes: Vec<u8>| {
            assert!(bytes.len() <= 40);
            write_atomically(&book, &bytes).unwrap();
            check(&CheckArgs { book: book.clone(), count: 4, seed: 1 })
        };
        check_book(proof_log.book(40).0).unwrap();
        let wrong = vec![(position.key().unwrap(), Bounds::exactly(9))];
        assert!(check_book(OpeningBook::write(wrong)).is_err());
    }
}
