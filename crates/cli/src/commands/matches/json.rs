//! The report of a match, for programs. A figure that is unknown or infinite is null.

use plyforge_arena::stats::{Decision, Estimate, Rating, Sprt};
use plyforge_arena::{Encounter, Row, Score, Standings};
use serde_json::{Value, json};

use super::args::model_name;

pub fn report(standings: &Standings, sprt: Option<Sprt>) -> Value {
    json!({
        "game": standings.game(),
        "games": standings.games(),
        "repeats": standings.repeats(),
        "players": standings.ranking().into_iter().map(player).collect::<Value>(),
        "pairings": standings.encounters().iter().map(pairing).collect::<Value>(),
        "sprt": sprt.map(|sprt| test(sprt, &standings.lead())),
    })
}

fn player(row: &Row) -> Value {
    let mut object = score(&row.score);
    object["name"] = json!(row.name);
    object["spec"] = json!(row.spec);
    object["seconds"] = json!(row.time.as_secs_f64());
    object["seconds_per_move"] = json!(row.seconds_per_move());
    object["forfeits"] = json!(row.forfeits);
    object
}

fn pairing(encounter: &Encounter) -> Value {
    let mut object = score(encounter.score);
    object["players"] = json!(encounter.players.map(|row| &row.name));
    object
}

fn score(score: &Score) -> Value {
    let rating = Rating::of(score.pairs);
    let (elo, normalized) = (rating.map(|it| it.elo), rating.and_then(|it| it.normalized));
    json!({
        "wins": score.wins,
        "draws": score.draws,
        "losses": score.losses,
        "points": score.points(),
        "pairs": score.pairs,
        "elo": elo.map(|it| it.value),
        "elo_margin": elo.and_then(Estimate::margin),
        "nelo": normalized.map(|it| it.value),
        "nelo_margin": normalized.and_then(Estimate::margin),
        "los": rating.and_then(|it| it.superiority),
    })
}

fn test(sprt: Sprt, score: &Score) -> Value {
    json!({
        "model": model_name(sprt.model),
        "elo": sprt.elo,
        "alpha": sprt.alpha,
        "beta": sprt.beta,
        "llr": sprt.llr(score.pairs),
        "thresholds": sprt.thresholds(),
        "accepted": sprt.decision(score.pairs).map(|decision| match decision {
            Decision::H0 => "h0",
            Decision::H1 => "h1",
        }),
    })
}
