//! Making one answer of a search's estimates and a solver's proofs.

use crate::analysis::{estimate, verdict_of_bounds};
use crate::search::Tree;
use crate::solve::Findings;
use crate::{Analysis, Line, Playable, Request, Verdict};
use plyforge_game::Outcome;

/// What stands in for a search when the solver has answered everything.
pub fn unsearched<M>() -> Analysis<M> {
    Analysis::new(Verdict::Estimate { value: 0.0, win_chance: 0.5 }, Vec::new(), 0)
}

/// What stands in for a search in reports from a solve that no search came before.
pub fn glance<G: Playable>(position: &G) -> Analysis<G::Move> {
    Analysis::new(estimate(position, G::Tree::new(position).evaluate().unproven()), Vec::new(), 0)
}

/// A search's analysis, corrected by what the solver has proven.
pub fn overlay<G: Playable>(
    position: &G,
    request: &Request,
    mut analysis: Analysis<G::Move>,
    findings: &Findings<G::Move>,
) -> Analysis<G::Move> {
    let bounds = findings.bounds;
    analysis.bounds = Some(bounds);
    let proven = |(bounds, pv): &(_, Vec<_>)| {
        Some(Line::new(verdict_of_bounds(position, *bounds)?, pv.clone()))
    };
    let mut lines: Vec<Line<G::Move>> = findings.lines.iter().filter_map(proven).collect();
    let verdict = verdict_of_bounds(position, bounds);
    if lines.is_empty() {
        if analysis.verdict.outcome().is_some() {
            return analysis;
        }
        // A proven loss holds of every move; anything better needs the move that achieves it.
        let any = analysis.best().copied().filter(|_| bounds.outcome() == Some(Outcome::Loss));
        let mv = findings.best.or(any.filter(|_| bounds.lower < bounds.upper));
        lines.extend(verdict.zip(mv).map(|(verdict, mv)| Line::new(verdict, vec![mv])));
    }
    for mut line in std::mem::take(&mut analysis.lines) {
        if lines.iter().all(|known| known.pv[0] != line.pv[0]) {
            line.verdict = line.verdict.held_within(position, i32::MIN, bounds.upper);
            lines.push(line);
        }
    }
    match lines.first_mut() {
        Some(best) if Some(best.verdict) == verdict => {
            analysis.verdict = best.verdict;
            analysis.depth = analysis.depth.max(best.pv.len() as u32);
        }
        best => {
            analysis.verdict = analysis.verdict.held_within(position, bounds.lower, bounds.upper);
            best.into_iter().filter(|best| best.verdict.outcome().is_none()).for_each(|best| {
                best.verdict = analysis.verdict;
            });
        }
    }
    if let Some(rest) = lines.get_mut(1..) {
        rest.sort_by(|one, other| other.verdict.value().total_cmp(&one.verdict.value()));
    }
    lines.truncate(request.lines.max(1));
    if lines.iter().all(|line| line.verdict.outcome().is_some()) {
        analysis.confidence = None;
    }
    Analysis { lines, ..analysis }
}
