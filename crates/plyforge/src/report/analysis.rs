//! An analysis, serialised.

use serde::Serialize;

use super::verdict::VerdictReport;
use crate::{Analysis, Line, Position, Verdict};

/// An [`Analysis`] with its position, serialised. The fields of `V` stand for each verdict.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct AnalysisReport<V = VerdictReport> {
    game: String,
    position: String,
    player: u8,
    best: Option<String>,
    #[serde(flatten)]
    verdict: V,
    pv: Vec<String>,
    lines: Vec<LineReport<V>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    tied: Option<Vec<String>>,
    bounds: Option<[i32; 2]>,
    depth: u32,
    confidence: Option<f64>,
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    nodes: u64,
    seconds: f64,
}

/// One [`Line`] of an [`AnalysisReport`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LineReport<V = VerdictReport> {
    r#move: String,
    #[serde(flatten)]
    verdict: V,
    pv: Vec<String>,
    movers: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional, type = "number"))]
    nodes: Option<u64>,
}

impl AnalysisReport {
    /// The report on an analysis of `position`.
    pub fn new(position: &Position, analysis: &Analysis) -> Self {
        Self::with_verdicts(position, analysis, VerdictReport::from)
    }
}

impl<V> AnalysisReport<V> {
    /// As [`AnalysisReport::new`], for an interface that adds fields to each verdict.
    pub fn with_verdicts(
        position: &Position,
        analysis: &Analysis,
        report: impl Fn(Verdict) -> V,
    ) -> Self {
        let mut scratch = position.clone();
        let line = |line: &Line| LineReport {
            r#move: line.pv[0].clone(),
            verdict: report(line.verdict),
            pv: line.pv.clone(),
            movers: movers(&mut scratch, &line.pv),
            nodes: line.nodes,
        };
        Self {
            game: position.game().to_string(),
            position: position.to_string(),
            player: position.viewpoint().number(),
            best: analysis.best().cloned(),
            verdict: report(analysis.verdict),
            pv: analysis.pv().to_vec(),
            lines: analysis.lines.iter().map(line).collect(),
            tied: (!analysis.tied.is_empty()).then(|| analysis.tied.clone()),
            bounds: analysis.bounds.map(|bounds| [bounds.lower, bounds.upper]),
            depth: analysis.depth,
            confidence: analysis.confidence,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_secs_f64(),
        }
    }
}

/// Who makes each move of a line. The position is left as it was.
fn movers(position: &mut Position, line: &[String]) -> Vec<u8> {
    let play = |mv: &String| {
        let mover = position.viewpoint().number();
        position.play(mv).ok().map(|_| mover)
    };
    let movers: Vec<u8> = line.iter().map_while(play).collect();
    for _ in &movers {
        position.undo();
    }
    movers
}
