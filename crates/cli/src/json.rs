//! The objects that `--json` prints. Scripts depend on these fields: add, but never change.

use plyforge::{Analysis, GameResult, Outcome, Player, Position, Verdict};
use serde::Serialize;
use serde_json::Number;

#[derive(Serialize)]
pub struct Refusal<'a> {
    pub error: &'a str,
    pub line: Option<u64>,
    /// A game's place in its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u64>,
}

#[derive(Serialize)]
pub struct Shown {
    game: String,
    setup: String,
    moves: Vec<String>,
    to_move: Option<u8>,
    legal: Option<Vec<String>>,
    result: Option<&'static str>,
    score: Option<[u32; 2]>,
    forbidden: Vec<String>,
}

impl Shown {
    pub fn new(position: &Position) -> Self {
        Self {
            game: position.game().to_string(),
            setup: position.setup(),
            moves: position.moves(),
            to_move: position.to_move().map(Player::number),
            legal: position.legal_moves(),
            result: position.result().map(result_name),
            score: position.score().map(|tally| tally.counts),
            forbidden: position.forbidden(),
        }
    }
}

#[derive(Serialize)]
pub struct Counted {
    pub nodes: u64,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct Analysed<'a> {
    best: Option<&'a String>,
    #[serde(flatten)]
    worth: Worth,
    pv: &'a [String],
    lines: Vec<Line<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tied: &'a [String],
    bounds: Option<[i32; 2]>,
    depth: u32,
    confidence: Option<f64>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(rename = "move")]
    mv: &'a str,
    #[serde(flatten)]
    worth: Worth,
    pv: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
}

#[derive(Serialize)]
pub struct Worth {
    value: Option<Number>,
    proof: &'static str,
    outcome: Option<&'static str>,
    plies: Option<u32>,
    win_chance: f64,
}

impl<'a> Analysed<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let lines = analysis.lines.iter().map(|line| Line {
            mv: &line.pv[0],
            worth: Worth::new(line.verdict),
            pv: &line.pv,
            nodes: line.nodes,
        });
        Self {
            best: analysis.best(),
            worth: Worth::new(analysis.verdict),
            pv: analysis.pv(),
            lines: lines.collect(),
            tied: &analysis.tied,
            bounds: analysis.bounds.map(|bounds| [bounds.lower, bounds.upper]),
            depth: analysis.depth,
            confidence: analysis.confidence,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_secs_f64(),
        }
    }
}

impl Worth {
    pub fn new(verdict: Verdict) -> Self {
        let (proof, value) = match verdict {
            Verdict::Exact { value, .. } => ("exact", Some(value.into())),
            Verdict::Proven { value, .. } => ("outcome", Some(value.into())),
            _ => ("none", Number::from_f64(verdict.value())),
        };
        let outcome = verdict.outcome().map(|outcome| match outcome {
            Outcome::Win => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
        });
        let win_chance = rounded(verdict.win_chance());
        Self { value, proof, outcome, plies: verdict.plies(), win_chance }
    }
}

pub fn result_name(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(Player::First) => "p1",
        GameResult::Win(Player::Second) => "p2",
        GameResult::Draw => "draw",
    }
}

/// To four decimals, which is more than any estimate deserves.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
