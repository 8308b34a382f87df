//! The classic engines: fixed-depth alpha-beta, plain enough to follow by hand.
//!
//! They are a fixed baseline, so nothing here is to be made stronger. `alphabeta` is the whole
//! search; a game's [`Classic`] says which moves to try and what they are worth.

mod alphabeta;
mod trace;

use std::cmp::Reverse;

use fastrand::Rng;

use crate::analysis::{finished, logistic, verdict_of_score};
use crate::budget::{Budget, Spent};
use crate::{Analysis, Line, Meter, Request, Score, Unit, Valued, Verdict};
use alphabeta::{AlphaBeta, Valuation};
use plyforge_game::text::Notation;
use plyforge_game::{Game, GameResult};
use trace::Trace;

/// What a win is worth, less the plies to it.
pub const WIN: i32 = 1_000_000;
/// No search this deep could finish, and the limit keeps the stack small.
const MAX_DEPTH: u32 = 64;

/// A move of the game that a classic engine plays.
pub type MoveOf<C> = <<C as Classic>::Game as Game>::Move;

/// What one game's classic engine knows. One is made for each search.
///
/// A line of play is worth what the searcher's moves score, less what the opponent's score, plus
/// the evaluation of the position at its end.
pub trait Classic {
    /// The rules.
    type Game: Valued;
    /// The evaluations on offer, if there is a choice. The first is the default.
    const EVALS: &'static [&'static str] = &[];
    /// Whether a finished game is worth [`WIN`] to the winner, whatever the evaluation says.
    const WINS_OUTRIGHT: bool = true;
    /// Whether every root move gets a full window, and so a true value.
    const VALUES_EVERY_MOVE: bool = false;

    /// The engine for `root`, which `last_move` led to. `eval` is an index into [`Self::EVALS`].
    fn new(root: &Self::Game, last_move: Option<MoveOf<Self>>, eval: usize) -> Self;

    /// How far it looks unless told. A move that earns another costs no depth.
    fn depth(&self) -> u32;

    /// The value at which the odds of winning are taken to be e to 1.
    fn odds_scale(&self) -> f64;

    /// The moves that it chooses among: at least one.
    fn root_moves(&self, root: &Self::Game) -> Vec<MoveOf<Self>> {
        self.moves(root)
    }

    /// The moves that it tries, in order.
    fn moves(&self, position: &Self::Game) -> Vec<MoveOf<Self>> {
        position.moves()
    }

    /// Notes a move that is about to be made, and returns what it scores for its mover.
    fn enter(&mut self, _position: &Self::Game, _mv: MoveOf<Self>) -> i32 {
        0
    }

    /// Notes a move that has just been taken back.
    fn leave(&mut self, _position: &Self::Game, _mv: MoveOf<Self>) {}

    /// What a position at the end of a line is worth to the root's mover.
    fn evaluate(&self, _position: &Self::Game) -> i32 {
        0
    }
}

/// What a classic search needs besides the position and the request.
pub struct Job<'a> {
    /// One of [`Classic::EVALS`]. Any other name means the default.
    pub eval: Option<&'a str>,
    /// Chooses among equally good moves.
    pub rng: &'a mut Rng,
    /// Is given the search tree, a line of text at a time.
    pub trace: Option<&'a mut dyn FnMut(&str)>,
}

/// Searches to the depth asked for, or the engine's own. Time and nodes can only cut that short.
pub fn run<C: Classic<Game: Notation>>(
    root: &C::Game,
    last_move: Option<MoveOf<C>>,
    request: &Request,
    job: Job<'_>,
) -> Analysis<MoveOf<C>> {
    if let Some(analysis) = finished(root) {
        return analysis;
    }
    let eval = C::EVALS.iter().position(|&name| Some(name) == job.eval).unwrap_or(0);
    let classic = C::new(root, last_move, eval);
    let (moves, odds_scale) = (classic.root_moves(root), classic.odds_scale());
    let limits = request.limits;
    let last_depth = limits.depth.unwrap_or(classic.depth()).clamp(1, MAX_DEPTH);
    // A search that may be cut short works up to its depth, so as to have a whole answer.
    let first_depth = if limits.time.is_some() || limits.nodes.is_some() { 1 } else { last_depth };
    let full_windows = C::VALUES_EVERY_MOVE || request.lines > 1;

    let spent = Spent::start();
    let meter = Meter::alone(Budget::new(&spent, &request.stop, limits));
    let mut search = AlphaBeta::new(root.clone(), classic, meter, Trace::new(job.trace));
    let (mut valued, mut reached) = (Vec::new(), 0);
    for depth in first_depth..=last_depth {
        let attempt = search.value_moves(&moves, depth, full_windows);
        if attempt.len() < moves.len() {
            valued = if reached == 0 { attempt } else { valued };
            break;
        }
        (valued, reached) = (attempt, depth);
    }
    drop(search);
    if valued.is_empty() {
        valued.push(Valuation { value: 0, line: vec![moves[0]], nodes: 0 });
    }

    let tied = choose(&mut valued, job.rng);
    valued.truncate(request.lines.max(1));
    let lines: Vec<_> = valued.into_iter().map(|it| line(root, it, odds_scale)).collect();
    spent.stamp(Analysis { tied, ..Analysis::new(lines[0].verdict, lines, reached) })
}

/// Sorts the moves with a random one of the best first, and lists those if there are several.
fn choose<M: Copy>(valued: &mut [Valuation<M>], rng: &mut Rng) -> Vec<M> {
    valued.sort_by_key(|it| Reverse(it.value));
    let best = valued.iter().take_while(|it| it.value == valued[0].value);
    let tied: Vec<M> = best.map(|it| it.line[0]).collect();
    valued[..=rng.u32(..tied.len() as u32) as usize].rotate_right(1);
    if tied.len() > 1 { tied } else { Vec::new() }
}

fn line<G: Valued>(root: &G, valued: Valuation<G::Move>, odds_scale: f64) -> Line<G::Move> {
    let value = f64::from(valued.value);
    // It leaves moves untried, so only a win on the spot is a proof.
    let is_won = root.after(valued.line[0]).result() == Some(GameResult::Win(root.mover()));
    let verdict = if is_won && !matches!(G::UNIT, Unit::Margin(_)) {
        verdict_of_score(root, Score::win_in(1), true)
    } else {
        Verdict::Estimate { value, win_chance: logistic(value / odds_scale) }
    };
    Line { verdict, pv: valued.line, nodes: Some(valued.nodes) }
}
