//! The answer to each defence against a proven win, in the games that are won by threats.

use std::collections::HashMap;

use plyforge::{Analysis, Engine, Goal, Line, Outcome, Position, Request, Stop, Unit};
use plyforge_session::wording;

/// With more defences than this, those that the commonest answer meets share a row.
const MOST_ROWS: usize = 8;

/// A defence, and the winner's reply.
struct Refutation {
    defence: String,
    reply: String,
    /// The length of the win, from the reply on.
    plies: u32,
}

impl Refutation {
    fn of(line: &Line) -> Option<Self> {
        let plies =
            line.verdict.plies().filter(|_| line.verdict.outcome() == Some(Outcome::Loss))?;
        Some(Self { defence: line.pv[0].clone(), reply: line.pv.get(1)?.clone(), plies: plies - 1 })
    }

    fn row(&self, label: &str) -> String {
        let hedge = if self.plies > 3 { "at most " } else { "" };
        let length = wording::count(self.plies.into(), "ply");
        format!("  {label:>9}  {} wins in {hedge}{length}\n", self.reply)
    }
}

/// The table, if `analysis` proves a win or a loss. What it costs is added to `analysis`.
///
/// No limit applies. The proof shows that the work ends, and the transposition table, which a node
/// limit would empty, still holds most of it.
pub fn table(
    engine: &mut Engine,
    position: &Position,
    analysis: &mut Analysis,
    stop: &Stop,
) -> Option<String> {
    let is_by_threats = position.game().unit() == Unit::Engine;
    let plies = analysis.verdict.plies().filter(|&plies| plies > 2 && is_by_threats)?;
    let (mut defending, mut table) = (position.clone(), "Defences:\n".to_owned());
    let skipped = usize::from(analysis.verdict.outcome() == Some(Outcome::Win));
    if skipped == 1 {
        table = format!("Defences to {}:\n", defending.play(analysis.best()?).ok()?);
    }
    let main = match &analysis.pv()[skipped..] {
        [defence, reply, ..] => Some((defence.clone(), reply.clone(), plies - 1 - skipped as u32)),
        _ => None,
    };
    let mut solve = |position: &Position, lines: usize| {
        let found =
            engine.run(position, &Request::new(Goal::Outcome).with_lines(lines).with_stop(stop));
        analysis.nodes += found.nodes;
        analysis.elapsed += found.elapsed;
        found
    };
    let (mut refutations, mut open) = (Vec::new(), Vec::new());
    for line in solve(&defending, usize::MAX).lines {
        let of_main_line = main.clone().filter(|(defence, ..)| *defence == line.pv[0]);
        let of_main_line =
            of_main_line.map(|(defence, reply, plies)| Refutation { defence, reply, plies });
        let shortest =
            of_main_line.into_iter().chain(Refutation::of(&line)).min_by_key(|it| it.plies);
        // A proof may come without its line.
        let refutation = shortest.or_else(|| {
            let mut after = defending.clone();
            let defence = after.play(&line.pv[0]).ok().filter(|_| !stop.is_raised())?;
            let found = solve(&after, 1);
            let plies = found.verdict.plies().filter(|_| found.is_at_least(1) == Some(true))?;
            Some(Refutation { defence, reply: found.best()?.clone(), plies })
        });
        match refutation {
            Some(refutation) => refutations.push(refutation),
            None => open.push(line.pv[0].clone()),
        }
    }
    if !open.is_empty() {
        table += &format!("  Interrupted before these were answered: {}\n", open.join(" "));
    }
    Some(table + &rows(refutations))
}

/// A row for each defence, the longest first.
fn rows(mut refutations: Vec<Refutation>) -> String {
    refutations.sort_by_key(|it| std::cmp::Reverse(it.plies));
    let mut uses = HashMap::new();
    for it in &refutations {
        *uses.entry((&it.reply, it.plies)).or_insert(0_usize) += 1;
    }
    let commonest = refutations.iter().max_by_key(|it| uses[&(&it.reply, it.plies)]);
    let commonest = commonest.filter(|_| refutations.len() > MOST_ROWS);
    let is_own_row = |it: &&Refutation| {
        commonest.is_none_or(|common| it.reply != common.reply || it.plies > common.plies)
    };
    let own_rows = refutations.iter().filter(is_own_row).map(|it| it.row(&it.defence));
    own_rows.chain(commonest.map(|it| it.row("any other"))).collect()
}
