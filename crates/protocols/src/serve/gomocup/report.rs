//! A search's results, as Yixin-Board and its relatives display them.

use plyforge::{Analysis, Line, Outcome, Verdict};

use super::board::StoneBoard;
use crate::gomocup::GomocupPoint;
use crate::serve::host::nodes_per_second;
use crate::serve::line_writer::LineWriter;

/// The bit of `show_detail` that asks for marks on the board.
const MARKS: i64 = 1;
/// The bit of `show_detail` that asks for a block of figures for each line.
const BLOCKS: i64 = 2;

/// Reports as much as `show_detail` has asked for.
pub fn show(wanted: i64, analysis: &Analysis, board: &StoneBoard, out: &mut LineWriter) {
    if let Some(best) = board.points(analysis.pv()).first().filter(|_| wanted & MARKS != 0) {
        out.line(format_args!("MESSAGE REALTIME BEST {best}"));
    }
    for (index, line) in analysis.lines.iter().enumerate().filter(|_| wanted & BLOCKS != 0) {
        for item in [
            format!("PV {index}"),
            format!("NUMPV {}", analysis.lines.len()),
            format!("DEPTH {}", analysis.depth),
            format!("TOTALNODES {}", analysis.nodes),
            format!("TOTALTIME {}", analysis.elapsed.as_millis()),
            format!("SPEED {}", nodes_per_second(analysis)),
            format!("EVAL {}", value(line.verdict)),
            format!("WINRATE {:.4}", line.verdict.win_chance()),
            format!("BESTLINE {}", play(line, board)),
            "PV DONE".into(),
        ] {
            out.line(format_args!("INFO {item}"));
        }
    }
}

/// Lists the best moves in the GUI's log.
pub fn rank(analysis: &Analysis, board: &StoneBoard, out: &mut LineWriter) {
    for (rank, line) in (1..).zip(&analysis.lines) {
        let (value, depth, play) = (value(line.verdict), analysis.depth, play(line, board));
        out.line(format_args!("MESSAGE ({rank}) eval {value} depth {depth} pv {play}"));
    }
}

fn value(verdict: Verdict) -> String {
    match (verdict.outcome(), verdict.plies()) {
        (Some(Outcome::Win), Some(plies)) => format!("+M{plies}"),
        (Some(Outcome::Loss), Some(plies)) => format!("-M{plies}"),
        _ => (verdict.value().round() as i64).to_string(),
    }
}

fn play(line: &Line, board: &StoneBoard) -> String {
    board.points(&line.pv).iter().map(GomocupPoint::to_string).collect::<Vec<_>>().join(" ")
}
