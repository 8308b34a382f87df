//! The report of a match, for programs. A figure that is unknown or infinite is null.

use serde_json::{Value, json};

use crate::standings::{MatchScore, Pairing, PlayerStats, Standings};
use crate::stats::{EloDifference, EloEstimate, Sprt, SprtDecision};

/// The object that `plyforge match --json` prints.
pub fn json_report(standings: &Standings, sprt: Option<Sprt>) -> Value {
    json!({
        "game": standings.game(),
        "games": standings.games(),
        "repeats": standings.repeats(),
        "players": standings.ranking().into_iter().map(player).collect::<Value>(),
        "pairings": standings.pairings().iter().map(pairing).collect::<Value>(),
        "sprt": sprt.map(|sprt| test(sprt, &standings.lead())),
    })
}

fn player(row: &PlayerStats) -> Value {
    let mut object = score(&row.score);
    object["name"] = json!(row.name);
    object["spec"] = json!(row.spec);
    object["seconds"] = json!(row.time.as_secs_f64());
    object["seconds_per_move"] = json!(row.seconds_per_move());
    object["forfeits"] = json!(row.forfeits);
    object
}

fn pairing(pairing: &Pairing) -> Value {
    let mut object = score(pairing.score);
    object["players"] = json!(pairing.players.map(|row| &row.name));
    object
}

fn score(score: &MatchScore) -> Value {
    let rating = EloDifference::of(score.pairs);
    let (elo, normalized) = (rating.map(|it| it.elo), rating.and_then(|it| it.normalized));
    json!({
        "wins": score.wins,
        "draws": score.draws,
        "losses": score.losses,
        "points": score.points(),
        "pairs": score.pairs,
        "elo": elo.map(|it| it.value),
        "elo_margin": elo.and_then(EloEstimate::margin),
        "nelo": normalized.map(|it| it.value),
        "nelo_margin": normalized.and_then(EloEstimate::margin),
        "los": rating.and_then(|it| it.superiority),
    })
}

fn test(sprt: Sprt, score: &MatchScore) -> Value {
    json!({
        "model": sprt.model.name(),
        "elo": sprt.elo,
        "alpha": sprt.alpha,
        "beta": sprt.beta,
        "llr": sprt.llr(score.pairs),
        "thresholds": sprt.thresholds(),
        "accepted": sprt.decision(score.pairs).map(|decision| match decision {
            SprtDecision::H0 => "h0",
            SprtDecision::H1 => "h1",
        }),
    })
}
