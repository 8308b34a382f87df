//! Stored analyses. One is of a canonical position, and serves each of its images.

use std::time::Duration;

use plyforge::{Analysis, Bounds, Engine, Outcome, Position, Stop, Verdict};
use plyforge_explorer::position_key;
use plyforge_registry::replay;
use plyforge_search::backup;
use plyforge_session::live_analysis::LiveAnalysis;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use crate::database::{Database, millis};
use crate::error::DatabaseError;

/// An analysis from the database, in the orientation that was asked for.
#[derive(Clone, Debug)]
pub struct StoredAnalysis {
    /// What was found.
    pub analysis: Analysis,
    /// A search of up to this length would add nothing.
    pub time: Duration,
}

#[derive(Serialize, Deserialize)]
struct AnalysisJson {
    verdict: VerdictJson,
    lines: Vec<(VerdictJson, Vec<String>)>,
    bounds: Option<(i32, i32)>,
    depth: u32,
    confidence: Option<f64>,
    nodes: u64,
    ms: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct VerdictJson {
    value: f64,
    exact: bool,
    /// -1, 0 or 1, if it is proven.
    outcome: Option<i32>,
    plies: Option<u32>,
    win_chance: f64,
}

impl VerdictJson {
    fn new(verdict: Verdict) -> Self {
        Self {
            value: verdict.value(),
            exact: matches!(verdict, Verdict::Exact { .. }),
            outcome: verdict.outcome().map(|it| it as i32 - Outcome::Draw as i32),
            plies: verdict.plies(),
            win_chance: verdict.win_chance(),
        }
    }

    fn restore(self) -> Verdict {
        let outcome = self.outcome.map(Outcome::of_value);
        backup::restored(self.value, self.exact, outcome, self.plies, self.win_chance)
    }
}

impl AnalysisJson {
    fn new(position: &Position, analysis: &Analysis) -> Self {
        let (_, symmetry) = replay(position).canonical();
        let to_canonical = |at: &Position, mv: &str| replay(at).map_move(mv, &[symmetry]).ok();
        let line = |it: &plyforge::Line| {
            (VerdictJson::new(it.verdict), map_line(position, &it.pv, to_canonical))
        };
        Self {
            verdict: VerdictJson::new(analysis.verdict),
            lines: analysis.lines.iter().map(line).collect(),
            bounds: analysis.bounds.map(|it| (it.lower, it.upper)),
            depth: analysis.depth,
            confidence: analysis.confidence,
            nodes: analysis.nodes,
            ms: millis(analysis.elapsed) as u64,
        }
    }

    fn restore(self, position: &Position) -> Analysis {
        let (canonical, (_, symmetry)) = (position.canonical(), replay(position).canonical());
        let back = |at: &Position, mv: &str| replay(at).map_move(mv, &[symmetry.inverse()]).ok();
        let lines = self
            .lines
            .into_iter()
            .map(|(verdict, pv)| (verdict.restore(), map_line(canonical.position(), &pv, back)));
        let lines = lines.filter(|(_, pv)| !pv.is_empty()).collect();
        let mut analysis = backup::restored_analysis(self.verdict.restore(), lines);
        analysis.bounds = self.bounds.map(|(lower, upper)| Bounds { lower, upper });
        (analysis.depth, analysis.confidence) = (self.depth, self.confidence);
        (analysis.nodes, analysis.elapsed) = (self.nodes, Duration::from_millis(self.ms));
        analysis
    }
}

/// The image of a line, as far as it is legal.
fn map_line(
    start: &Position,
    line: &[String],
    map: impl Fn(&Position, &str) -> Option<Vec<String>>,
) -> Vec<String> {
    let mut position = start.clone();
    let step = |mv: &String| map(&position, mv)?.pop().filter(|_| position.play(mv).is_ok());
    line.iter().map_while(step).collect()
}

impl Database {
    /// The longest analysis that has been stored of a position.
    pub fn analysis(&self, position: &Position) -> Result<Option<StoredAnalysis>, DatabaseError> {
        let mut select =
            self.connection.prepare_cached("SELECT ms, analysis FROM analyses WHERE key = ?")?;
        let row: Option<(u64, String)> =
            select.query_row([position_key(position)], |row| row.try_into()).optional()?;
        Ok(row.and_then(|(ms, text)| {
            let analysis = serde_json::from_str::<AnalysisJson>(&text).ok()?.restore(position);
            Some(StoredAnalysis { analysis, time: Duration::from_millis(ms) })
        }))
    }

    /// Stores what a search of `time` has found, unless a longer one is stored.
    pub fn keep_analysis(
        &self,
        position: &Position,
        analysis: &Analysis,
        time: Duration,
    ) -> Result<(), DatabaseError> {
        let sql = "INSERT INTO analyses VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE
                   SET ms = ?2, analysis = ?3 WHERE ?2 > ms";
        let text = serde_json::to_string(&AnalysisJson::new(position, analysis));
        let text = text.expect("an analysis is JSON");
        self.connection.execute(sql, params![position_key(position), millis(time), text])?;
        Ok(())
    }

    /// The values of a position's moves: stored ones that had `time` or more, or else new ones.
    pub fn analyse(
        &self,
        engine: &mut Engine,
        position: &Position,
        time: Duration,
        stop: &Stop,
    ) -> Result<Analysis, DatabaseError> {
        if let Some(stored) = self.analysis(position)?.filter(|it| millis(it.time) >= millis(time))
        {
            return Ok(stored.analysis);
        }
        let request = LiveAnalysis::new(position.clone()).request(time).with_stop(stop);
        let analysis = engine.run(position, &request);
        let is_proven = analysis.lines.iter().all(|it| it.verdict.outcome().is_some());
        let searched = match analysis.elapsed {
            spent if stop.is_raised() => spent.min(time),
            spent if spent < time / 2 && is_proven => Duration::MAX,
            _ => time,
        };
        if !analysis.lines.is_empty() {
            self.keep_analysis(position, &analysis, searched)?;
        }
        Ok(analysis)
    }
}
