//! The answer to each defence against a proven win, in the games that are won by threats.

use std::collections::HashMap;

use plyforge::{Analysis, Engine, Line, Outcome, Position, Request, Unit};

use crate::wording;

/// With more defences than this, those that the commonest answer meets share a row.
const MOST_ROWS: usize = 8;
/// The nodes that the answers may take, and how many more for each node of the proof.
const BASE_NODES: u64 = 2_000_000;
const NODES_PER_PROOF_NODE: u64 = 8;

/// The table, if `analysis` proves a win or a loss and what is left of the limits allows it.
pub fn table(
    engine: &mut Engine,
    position: &Position,
    analysis: &Analysis,
    request: &Request,
) -> Option<String> {
    analysis
        .verdict
        .plies()
        .filter(|&plies| plies > 2 && position.game().unit() == Unit::Engine)?;
    let (mut defending, mut heading) = (position.clone(), "Defences:".to_owned());
    if analysis.verdict.outcome() == Some(Outcome::Win) {
        defending.play(analysis.best()?).ok()?;
        heading = format!("Defences to {}:", analysis.best()?);
    }
    let time = request.limits.time.map(|time| time.saturating_sub(analysis.elapsed));
    let nodes = match request.limits.nodes {
        Some(nodes) => nodes.saturating_sub(analysis.nodes),
        None => BASE_NODES + NODES_PER_PROOF_NODE * analysis.nodes,
    };
    let limits = request.limits.with_time(time).with_nodes(nodes);
    let request = request.clone().with_limits(limits).with_lines(usize::MAX);
    let lines = engine.run(&defending, &request).lines;
    let (mut answered, open): (Vec<_>, Vec<_>) = (lines.iter())
        .partition(|line| line.verdict.outcome() == Some(Outcome::Loss) && line.pv.len() > 1);
    let mut uses = HashMap::new();
    for line in &answered {
        *uses.entry(&line.pv[1]).or_insert(0_usize) += 1;
    }
    let common = answered.iter().copied().max_by_key(|line| uses[&line.pv[1]])?;
    let is_usual =
        |line: &mut &Line| line.pv[1] == common.pv[1] && answered_in(line) <= answered_in(common);
    let is_long = answered.len() > MOST_ROWS;
    let usual = answered.extract_if(.., |line| is_long && is_usual(line)).count();

    let row = |defence: &str, line: &Line| {
        let length = wording::count(answered_in(line).into(), "ply");
        let hedge = if answered_in(line) > 3 { "at most " } else { "" };
        format!("\n  {defence:>9}  {} wins in {hedge}{length}", line.pv[1])
    };
    let mut table = heading + &answered.iter().map(|it| row(&it.pv[0], it)).collect::<String>();
    if !open.is_empty() {
        let moves = wording::count(open.len() as u64, "move");
        table += &format!(
            "\n  {moves} not answered within the limits; solve --all on that position goes on"
        );
    }
    Some(table + &if usual > 0 { row("any other", common) } else { String::new() })
}

/// The plies of the win that follows a lost move.
fn answered_in(line: &Line) -> u32 {
    line.verdict.plies().map_or(0, |plies| plies - 1)
}
