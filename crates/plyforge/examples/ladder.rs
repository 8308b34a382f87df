//! Measures the ladder of levels for docs/benchmarks.md, or fits the skills in `src/level.rs`.
//!
//!     ladder [GAME|all] [EFFORT] [LEVEL...]       each level against the one below
//!     ladder fit [GAME|all] [EFFORT] [SKILL...]   skills that make the steps even
//!
//! It is seeded and limited by nodes. Games go in pairs from the usual start, with the sides
//! changed. EFFORT multiplies their number.

use std::{env, thread};

use fastrand::Rng;
use plyforge::{
    Engine, EngineOptions, Game, GameResult, Goal, Level, Limits, Player, Position, Request,
};
use plyforge_registry::replay;
use plyforge_search::SearchEngine;
use plyforge_search::handicap::{Handicap, HandicappedTurn};

const HASH_MB: usize = 8;
/// The pairs of games of each step, from level 1 against random play up to level 8.
const PAIRS: [f64; 8] = [200.0, 200.0, 200.0, 200.0, 200.0, 100.0, 100.0, 50.0];
/// The same on the large boards, where a game costs more.
const FEWER_PAIRS: [f64; 8] = [20.0, 50.0, 50.0, 50.0, 50.0, 50.0, 50.0, 40.0];
/// The skills that `fit` plays against each other, unless it is given some.
const GRID: [f64; 13] =
    [2.0, 8.0, 14.0, 21.0, 29.0, 37.0, 45.0, 53.0, 61.0, 69.0, 77.0, 85.0, 91.0];
/// What level 1 is to score against random play.
const FIRST_SCORE: f64 = 0.75;

/// Level 10's nodes a move: about what one thread searches in its second, unless `LADDER_NODES`
/// sets another number.
fn top_nodes(game: &Game) -> u64 {
    let usual = match game.name() {
        "pente" => 400_000,
        "gomoku" => 800_000,
        "reversi" => 20_000_000,
        _ => 3_000_000,
    };
    env::var("LADDER_NODES").map_or(usual, |it| it.parse().expect("LADDER_NODES is a number"))
}

enum Contestant {
    Random(Rng),
    Level(Box<Engine>, Limits),
    Skill(Box<SearchEngine>, Handicap, Rng),
}

impl Contestant {
    /// Level 0 plays at random.
    fn level(game: &Game, number: u8, seed: u64) -> Self {
        let Some(level) = Level::new(number) else { return Self::Random(Rng::with_seed(seed)) };
        let mut options = EngineOptions::default();
        (options.threads, options.hash_mb) = (1, Some(HASH_MB));
        (options.level, options.seed) = (level, Some(seed));
        let limits = Limits::default().with_nodes((level == Level::MAX).then(|| top_nodes(game)));
        Self::Level(Box::new(Engine::new(options).expect("an engine")), limits)
    }

    fn skill(skill: f64, seed: u64) -> Self {
        let mut engine = SearchEngine::new(HASH_MB << 20, 1).expect("an engine");
        engine.uses_book = false;
        Self::Skill(Box::new(engine), Handicap::of_skill(skill), Rng::with_seed(seed))
    }

    fn choose(&mut self, position: &Position) -> Option<String> {
        let request = Request::new(Goal::BestMove);
        let analysis = match self {
            Self::Random(rng) => return rng.choice(position.nearby_moves()),
            Self::Level(engine, limits) => engine.run(position, &request.with_limits(*limits)),
            Self::Skill(engine, handicap, rng) => {
                let turn = HandicappedTurn { handicap: *handicap, rng };
                replay(position).run_handicapped(engine, &request, None, turn)
            }
        };
        analysis.best().cloned()
    }
}

/// The first contestant's score from 0 to 1, and the margin of its 95% interval over the pairs.
fn play(game: &Game, mut contestants: [Contestant; 2], pairs: usize) -> (f64, f64) {
    let mut score_as = |own: Player| {
        let mut position = game.start();
        while let Some(mover) = position.to_move() {
            let mv = contestants[usize::from(mover != own)].choose(&position).expect("a move");
            position.play(&mv).expect("a legal move");
        }
        match position.result() {
            Some(GameResult::Win(winner)) => f64::from(winner == own),
            _ => 0.5,
        }
    };
    let scores: Vec<f64> =
        (0..pairs).map(|_| (score_as(Player::First) + score_as(Player::Second)) / 2.0).collect();
    let mean = scores.iter().sum::<f64>() / pairs as f64;
    let variance = scores.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (pairs - 1) as f64;
    (mean, 1.96 * (variance / pairs as f64).sqrt())
}

fn pairs(game: &Game, step: usize, effort: f64) -> usize {
    // The last two steps take most of the time.
    let (lower, [ninth, tenth]) = match game.name() {
        "connect4" => (PAIRS, [30.0, 10.0]),
        "kalah" => (PAIRS, [30.0, 6.0]),
        "gomoku" => (FEWER_PAIRS, [15.0, 8.0]),
        "pente" => (FEWER_PAIRS, [15.0, 8.0]),
        _ => (PAIRS, [30.0, 8.0]),
    };
    let pairs = lower.get(step).copied().unwrap_or(if step == lower.len() { ninth } else { tenth });
    ((pairs * effort) as usize).max(2)
}

fn report(game: &Game, label: &str, pairs: usize, (score, margin): (f64, f64)) {
    println!("{game}  {label}  {:.0} ± {:.0}  {} games", 100.0 * score, 100.0 * margin, 2 * pairs);
}

fn measure(game: &Game, effort: f64, levels: &[f64]) {
    for level in (1..=10).filter(|&it| levels.is_empty() || levels.contains(&it.into())) {
        let contestants = [(level, 1), (level - 1, 2)];
        let contestants = contestants.map(|(it, seed)| Contestant::level(game, it, seed));
        let below = if level == 1 { "random".to_owned() } else { (level - 1).to_string() };
        let pairs = pairs(game, usize::from(level) - 1, effort);
        report(game, &format!("{level} against {below}"), pairs, play(game, contestants, pairs));
    }
}

fn elo(score: f64) -> f64 {
    -400.0 * (1.0 / score.clamp(0.02, 0.98) - 1.0).log10()
}

/// Rates each skill by its score against the one before, and spaces nine levels evenly between the
/// skill that scores [`FIRST_SCORE`] against random play and the last. Its seeds are not `measure`'s.
fn fit(game: &Game, effort: f64, skills: &[f64]) {
    let mut curve: Vec<(f64, f64)> = Vec::new();
    for &skill in if skills.is_empty() { &GRID } else { skills } {
        let (below, rating) = curve.last().copied().unzip();
        let opponent = below.map_or(Contestant::level(game, 0, 4), |it| Contestant::skill(it, 4));
        let pairs = pairs(game, (skill / 10.0) as usize, effort);
        let result = play(game, [Contestant::skill(skill, 3), opponent], pairs);
        report(game, &format!("skill {skill}"), pairs, result);
        curve.push((skill, rating.unwrap_or(0.0) + elo(result.0).max(1.0)));
    }
    let (first, last) = (elo(FIRST_SCORE).max(curve[0].1), curve[curve.len() - 1].1);
    let skill_at = |rating: f64| {
        let span = curve.windows(2).find(|it| it[1].1 >= rating - 1e-6)?;
        let part = (rating - span[0].1) / (span[1].1 - span[0].1);
        Some((10.0 * (span[0].0 + part * (span[1].0 - span[0].0))).round() / 10.0)
    };
    let step = (last - first) / 8.0;
    let fitted: Vec<_> = (0..9).filter_map(|it| skill_at(first + step * f64::from(it))).collect();
    println!("(\"{}\", {fitted:?}), // {step:.0} Elo a step", game.name());
}

fn main() {
    let mut arguments: Vec<String> = env::args().skip(1).collect();
    let run = if arguments.first().is_some_and(|it| it == "fit") {
        arguments.remove(0);
        fit
    } else {
        measure
    };
    let games: Vec<Game> = match arguments.first().filter(|it| *it != "all") {
        Some(name) => vec![name.parse().expect("a game")],
        None => Game::names().map(|it| it.parse().expect("a game")).collect(),
    };
    let numbers: Vec<f64> =
        arguments.iter().skip(1).map(|it| it.parse().expect("a number")).collect();
    let work = move || {
        let (effort, rest) = numbers.split_first().unwrap_or((&1.0, &[]));
        games.iter().for_each(|game| run(game, *effort, rest));
    };
    let worker = thread::Builder::new().stack_size(Engine::STACK_BYTES).spawn(work);
    worker.expect("a thread").join().expect("the games to end");
}
