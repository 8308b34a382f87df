//! Pente's opening book, grown by drop-out expansion: the lines that lose least come first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::path::PathBuf;

use anyhow::{Context, Result};
use plyforge_game::Game;
use plyforge_game::symmetry::{Symmetric, canonical};
use plyforge_game::text::{Notation, Options};
use plyforge_game::view::Cell;
use plyforge_pente::Pente;
use plyforge_search::{Goal, Request, SearchEngine};
use rayon::prelude::*;

use crate::files::write_atomically;
use crate::progress::progress;

const VARIANTS: [&str; 2] = ["pente", "keryo"];
const HASH_BYTES: usize = 128 << 20;
/// How many different moves of a position are valued, and followed as the opponent's.
const BREADTH: usize = 5;
/// How far below the best a move's value may be for the book to play it.
const MARGIN: f64 = 35.0;
/// What a ply adds to the loss of a line, so that the book grows broad before it grows deep.
const PLY_LOSS: i64 = 40;

#[derive(clap::Args)]
pub struct PenteBookArgs {
    /// The book to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Positions for each variant
    #[arg(long, default_value_t = 40)]
    positions: usize,
    /// Nodes for each position
    #[arg(long, default_value_t = 500_000)]
    nodes: u64,
}

fn replay(start: &Pente, played: &[Cell]) -> Pente {
    played.iter().fold(start.clone(), |it, &mv| it.after(mv))
}

fn canonical_key(position: &Pente) -> u64 {
    canonical(position).0.key()
}

/// The best moves that are not images of each other, with their values.
fn search(
    engine: &mut SearchEngine,
    start: &Pente,
    played: &[Cell],
    nodes: u64,
) -> Vec<(Cell, f64)> {
    let position = replay(start, played);
    let mut symmetries = position.symmetries();
    symmetries.retain(|symmetry| played.iter().all(|&mv| symmetry.apply(mv) == mv));
    let images = symmetries.len();
    let mut request = Request::new(Goal::BestMove).with_lines(BREADTH * images);
    request.limits.nodes = Some(nodes * images as u64);
    let (analysis, mut seen) = (engine.run(&position, &request, None), HashSet::new());
    let moves = analysis.lines.iter().map(|line| (line.pv[0], line.verdict.value()));
    moves.filter(|&(mv, _)| seen.insert(canonical_key(&position.after(mv)))).take(BREADTH).collect()
}

fn grow(variant: &str, args: &PenteBookArgs) -> Result<String> {
    let (start, _) = Options::apply::<Pente>(&format!("variant={variant}"))?;
    let mut engine = SearchEngine::new(HASH_BYTES, 1)?;
    let bar = progress(args.positions as u64, variant.to_owned());
    let (mut queue, mut seen) = (BinaryHeap::from([(Reverse(0), start.moves())]), HashSet::new());
    let mut text = String::new();
    while seen.len() < args.positions
        && let Some((Reverse(loss), played)) = queue.pop()
    {
        if !seen.insert(canonical_key(&replay(&start, &played))) {
            continue;
        }
        let moves = search(&mut engine, &start, &played, args.nodes);
        let best = moves.first().context("the book has reached the end of a game")?.1;
        for &(mv, value) in &moves {
            let loss = loss + PLY_LOSS + (best - value) as i64;
            queue.push((Reverse(loss), [&played[..], &[mv]].concat()));
        }
        let played: Vec<String> = played.iter().map(|&mv| start.write_move(mv)).collect();
        let good = moves.iter().filter(|(_, value)| best - value <= MARGIN);
        let good: Vec<String> =
            good.map(|&(mv, value)| format!("{} {value}", start.write_move(mv))).collect();
        text += &format!("{variant} {}: {}\n", played.join(" "), good.join(", "));
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(text)
}

pub fn run(args: &PenteBookArgs) -> Result<()> {
    let text: Result<String> = VARIANTS.par_iter().map(|variant| grow(variant, args)).collect();
    write_atomically(&args.out, text?.as_bytes())?;
    eprintln!("wrote {}", args.out.display());
    Ok(())
}
