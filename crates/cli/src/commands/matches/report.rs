//! The report of a match, for people.

use plyforge_arena::stats::{EloDifference, EloEstimate, Sprt, SprtDecision};
use plyforge_arena::{MatchScore, Pairing, PlayerStats, Standings};
use plyforge_session::wording::{count, signed};

use crate::columns;
use crate::output::printable;

/// What the progress bar says.
pub fn headline(standings: &Standings, sprt: Option<Sprt>) -> String {
    let ranking = standings.ranking();
    if let [leader, _, _, ..] = ranking[..] {
        return format!("{} leads with {}", name(leader), count(leader.score.points(), "point"));
    }
    let score = standings.lead();
    let llr = sprt.map_or_else(String::new, |it| format!("  LLR {:.2}", it.llr(score.pairs)));
    format!("{}{llr}  Elo {}", tally(&score), elo(&score))
}

pub fn page(standings: &Standings, sprt: Option<Sprt>) -> String {
    let Some(game) = standings.game() else { return "No game was finished.".to_owned() };
    let mut lines = vec![format!("{}: {}", printable(game), count(standings.games(), "game"))];
    let ranking = standings.ranking();
    lines.extend([String::new(), table(&ranking), String::new()]);
    if let [pairing] = &standings.pairings()[..] {
        lines.extend(head_to_head(pairing));
    }
    lines.extend(sprt.map(|sprt| test(sprt, &standings.lead())));
    for row in ranking.iter().filter(|row| !row.forfeits.is_empty()) {
        let kinds: Vec<_> =
            row.forfeits.iter().map(|(why, games)| format!("{why} {games}")).collect();
        lines.push(format!("Forfeits by {}: {}", name(row), kinds.join(", ")));
    }
    if standings.repeats() > 0 {
        lines.push(format!(
            "Repeated move for move: {}, so the error bars are too narrow. Use more openings.",
            count(standings.repeats(), "game")
        ));
    }
    lines.join("\n")
}

/// The standings. With three players or more, also each one's Elo and points against the others.
fn table(ranking: &[&PlayerStats]) -> String {
    let is_round_robin = ranking.len() > 2;
    let heads = ["#", "Player", "Points", "Wins", "Draws", "Losses", "Time/move"];
    let mut rows = vec![heads.map(str::to_owned).to_vec()];
    if is_round_robin {
        rows[0].push("Elo".to_owned());
        rows[0].extend((1..=ranking.len()).map(|place| format!("v{place}")));
    }
    for (index, row) in ranking.iter().enumerate() {
        let MatchScore { wins, draws, losses, .. } = row.score;
        let mut cells = vec![(index + 1).to_string(), name(row)];
        cells.extend([row.score.points(), wins, draws, losses].map(|it| it.to_string()));
        cells.push(row.seconds_per_move().map_or_else(|| "-".to_owned(), time));
        if is_round_robin {
            cells.push(elo(&row.score));
            let points = ranking.iter().map(|other| row.against(other).map(MatchScore::points));
            cells.extend(points.map(|it| it.map_or_else(|| "-".to_owned(), |it| it.to_string())));
        }
        rows.push(cells);
    }
    columns::align(&rows, |column| heads.get(column) != Some(&"Player"))
}

fn head_to_head(pairing: &Pairing) -> Vec<String> {
    let ([first, second], score) = (pairing.players.map(name), pairing.score);
    let percent = 50.0 * score.points() as f64 / score.games() as f64;
    let mut lines = vec![format!("{first} against {second}: {} ({percent:.1}%)", tally(score))];
    let Some(rating) = EloDifference::of(score.pairs) else { return lines };
    lines.push(match rating.normalized.zip(rating.superiority) {
        Some((normalized, superiority)) => format!(
            "Elo {}, normalized {}, likelihood of superiority {:.1}%",
            estimate(rating.elo),
            estimate(normalized),
            superiority * 100.0
        ),
        None => format!("Elo {}, with no error bars: every pair scored alike", elo(score)),
    });
    let pairs = score.pairs.map(|it| it.to_string()).join(", ");
    lines.push(format!("Pairs worth 0 to 4 points: {pairs}"));
    lines
}

fn test(sprt: Sprt, score: &MatchScore) -> String {
    let ([low, high], [lower, upper]) = (sprt.elo, sprt.thresholds());
    let verdict = match sprt.decision(score.pairs) {
        Some(SprtDecision::H0) => "H0 accepted",
        Some(SprtDecision::H1) => "H1 accepted",
        None => "undecided",
    };
    let (model, llr) = (sprt.model.name(), sprt.llr(score.pairs));
    format!(
        "SPRT of {low} against {high} {model} Elo: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}"
    )
}

fn tally(score: &MatchScore) -> String {
    format!("+{} ={} -{}", score.wins, score.draws, score.losses)
}

fn elo(score: &MatchScore) -> String {
    EloDifference::of(score.pairs).map_or_else(|| "-".to_owned(), |rating| estimate(rating.elo))
}

fn estimate(estimate: EloEstimate) -> String {
    let value = signed(estimate.value, 1);
    match (estimate.margin(), estimate.interval) {
        (Some(margin), _) => format!("{value} ± {margin:.1}"),
        (None, Some([low, high])) => format!("{value} ({} to {})", signed(low, 1), signed(high, 1)),
        (None, None) => value,
    }
}

fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

fn name(row: &PlayerStats) -> String {
    printable(&row.name)
}
