//! Jobs and their results, and both as lines of JSON.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use plyforge_registry::replay;
use serde::{Deserialize, Serialize};

use super::error::{SplitError, intersect};
use crate::{Bounds, Engine, Game, Goal, Limits, Position, Request, Stop};

/// The question whether a position is worth some value or more to its mover. The answer depends on
/// nothing else. It is read and displayed as one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Job {
    /// The position.
    pub position: Position,
    /// The value.
    pub at_least: i32,
}

/// What a job has proven. It is read and displayed as one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JobResult {
    /// The job's position.
    pub position: Position,
    /// The bounds on its value, which may say more than was asked.
    pub bounds: Bounds,
    /// The positions visited.
    pub nodes: u64,
    /// Whether time ran out before the answer. Merging such a result splits the job into its moves.
    pub timed_out: bool,
}

impl Job {
    /// Runs the job for `time` at most; `None` if `stop` ended it first.
    ///
    /// Use one engine for many jobs: its tables make later ones cheaper.
    pub fn run(
        &self,
        engine: &mut Engine,
        time: Option<Duration>,
        stop: &Stop,
    ) -> Option<JobResult> {
        let request = Request::new(Goal::AtLeast(self.at_least)).with_stop(stop);
        let analysis =
            engine.run(&self.position, &request.with_limits(Limits::default().with_time(time)));
        let bounds = analysis.bounds.unwrap_or_else(|| bounds_by_rule(&self.position));
        let timed_out = bounds.is_at_least(self.at_least).is_none();
        let result =
            JobResult { position: self.position.clone(), bounds, nodes: analysis.nodes, timed_out };
        (!timed_out || !stop.is_raised()).then_some(result)
    }
}

/// What the rules say of a position's value at a glance.
pub fn bounds_by_rule(position: &Position) -> Bounds {
    let (replay, mover) = (replay(position), position.viewpoint());
    Bounds { lower: replay.secured(mover), upper: -replay.secured(mover.other()) }
}

/// Bounds from a file, held to what the rules allow.
pub fn possible_bounds(
    position: &Position,
    [lower, upper]: [i32; 2],
) -> Result<Bounds, SplitError> {
    if lower > upper {
        return Err(SplitError::invalid(format!(
            "the lower bound {lower} is above the upper, {upper}"
        )));
    }
    intersect(&position.setup(), bounds_by_rule(position), Bounds { lower, upper })
}

/// Refuses rules that have no exact values.
pub fn require_solver(game: &Game) -> Result<(), SplitError> {
    let reason = || format!("{game} has no exact solver, so its solves cannot be split");
    game.start().has_solver().then_some(()).ok_or_else(|| SplitError::invalid(reason()))
}

pub fn read_game(text: &str) -> Result<Game, SplitError> {
    let game = text.parse().map_err(SplitError::invalid)?;
    require_solver(&game).map(|()| game)
}

#[derive(Serialize, Deserialize)]
struct JobLine {
    game: String,
    position: String,
    at_least: i32,
}

#[derive(Serialize, Deserialize)]
struct ResultLine {
    game: String,
    position: String,
    bounds: [i32; 2],
    nodes: u64,
    timed_out: bool,
}

fn write_json(formatter: &mut fmt::Formatter<'_>, line: &impl Serialize) -> fmt::Result {
    formatter.write_str(&serde_json::to_string(line).map_err(|_| fmt::Error)?)
}

fn read_position(game: &str, position: &str) -> Result<Position, SplitError> {
    read_game(game)?.position(position).map_err(SplitError::invalid)
}

impl fmt::Display for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, position) = (self.position.game().to_string(), self.position.to_string());
        write_json(formatter, &JobLine { game, position, at_least: self.at_least })
    }
}

impl FromStr for Job {
    type Err = SplitError;

    fn from_str(text: &str) -> Result<Self, SplitError> {
        let JobLine { game, position, at_least } =
            serde_json::from_str(text).map_err(|it| SplitError::invalid(it).at("not a job"))?;
        Ok(Self { position: read_position(&game, &position)?, at_least })
    }
}

impl fmt::Display for JobResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bounds: Bounds { lower, upper }, nodes, timed_out, .. } = *self;
        let (game, position) = (self.position.game().to_string(), self.position.to_string());
        write_json(
            formatter,
            &ResultLine { game, position, bounds: [lower, upper], nodes, timed_out },
        )
    }
}

impl FromStr for JobResult {
    type Err = SplitError;

    fn from_str(text: &str) -> Result<Self, SplitError> {
        let ResultLine { game, position, bounds, nodes, timed_out } = serde_json::from_str(text)
            .map_err(|it| SplitError::invalid(it).at("not a job's result"))?;
        let position = read_position(&game, &position)?;
        Ok(Self { bounds: possible_bounds(&position, bounds)?, position, nodes, timed_out })
    }
}
