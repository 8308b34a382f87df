//! Every engine on odd variants and crowded boards. The library checks each move again.

use std::fs;

use plyforge::{Game, Position};
use serde_json::Value;

use crate::noise::{pick, word};
use crate::positions::{position, variant};
use crate::trial::{Arguments, Trial, trials};

const OPENINGS: usize = 2;
/// A game on a large board is cut off this long after its opening.
const MAX_PLIES: usize = 100;

fn replay(mut position: Position, moves: &Value, story: &str) -> Position {
    for mv in moves.as_array().expect(story) {
        if let Err(error) = position.play(mv.as_str().expect(story)) {
            panic!("{error} in {moves} at {position:?}: {story}");
        }
    }
    position
}

/// A round robin of the main engine, a level and the classic engine.
fn round_robin(trial: &mut Trial<'_>, game: &Game, threads: u64) {
    let rng = &mut trial.rng;
    let mut unfinished = std::iter::repeat_with(|| position(rng, game))
        .take(50)
        .filter(|it| it.result().is_none())
        .chain(std::iter::repeat_with(|| game.start()));
    let openings = [(); OPENINGS].map(|()| unfinished.next().unwrap());
    let mut arguments = Arguments::new("match --json --hash=1 --concurrency=1");
    let longest = openings.iter().map(Position::ply).max().unwrap();
    arguments
        .word(game.to_string())
        .flag("player", format!("main:threads={threads}"))
        .flag("player", format!("main:level={}", word(rng, "1 2 3 4 9")))
        .flag("player", "classic")
        .flag("nodes", word(rng, "1 10 50 200 600"))
        .flag("max-plies", (longest + MAX_PLIES).to_string())
        .flag("games", (2 * OPENINGS).to_string())
        .flag("openings", "openings")
        .flag("out", "games.jsonl");
    trial.write("openings", openings.map(|it| it.to_string()).join("\n"));
    let ended = trial.run(&arguments, "");
    assert_eq!(ended.status, 0, "{}", ended.story);

    let records = fs::read_to_string(trial.path("games.jsonl")).unwrap();
    assert_eq!(records.lines().count(), 3 * 2 * OPENINGS, "{}", ended.story);
    for line in records.lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let start = game.position(record["setup"].as_str().unwrap_or("start")).unwrap();
        let end = replay(start, &record["moves"], &ended.story);
        let reason = if end.result().is_some() { "rules" } else { "length" };
        assert_eq!(record["match"]["reason"], reason, "{line}");
        trial.count(format!("{} games, threads={threads}", game.name()), 1);
    }
}

#[test]
fn every_engine_plays_odd_variants_by_the_rules() {
    trials(10, |trial| {
        let name = Game::names().nth((trial.seed / 2 % 5) as usize).unwrap();
        let game = variant(&mut trial.rng, name);
        round_robin(trial, &game, 1 + trial.seed % 2);
    });
}

#[test]
fn every_line_of_an_analysis_can_be_played() {
    trials(20, |trial| {
        let rng = &mut trial.rng;
        let name = Game::names().nth((trial.seed / 2 % 5) as usize).unwrap();
        let game = variant(rng, name);
        let positions = [(); 8].map(|()| position(rng, &game));
        let command = ["analyze", "analyze --lines=all", "analyze --engine=classic --lines=3"];
        let command = pick(rng, &[command, ["solve", "solve --weak", "solve --all"]].concat());
        let mut arguments = Arguments::new(&format!("{command} {game} --batch=- --json --hash=1"));
        arguments.flag("threads", (1 + trial.seed % 2).to_string());
        // Under a clock the engines use their books and build tables.
        arguments.word(word(rng, "--nodes=1 --nodes=300 --nodes=3000 --time=0ms --time=3ms"));
        let input = positions.each_ref().map(Position::to_string).join("\n");
        let ended = trial.run(&arguments, input);
        let (answers, story) = (ended.objects(), &ended.story);
        assert_eq!((ended.status, answers.len()), (0, positions.len()), "{story}");

        for (position, answer) in positions.iter().zip(answers) {
            let is_over = position.result().is_some();
            assert_eq!(answer["best"].is_null(), is_over, "{position:?} {answer}: {story}");
            assert_eq!(answer["best"], answer["pv"][0], "{position:?}: {story}");
            for line in answer["lines"].as_array().unwrap().iter().chain([&answer]) {
                replay(position.clone(), &line["pv"], story);
                let chance = line["win_chance"].as_f64();
                assert!(chance.is_some_and(|it| (0.0..=1.0).contains(&it)), "{line}: {story}");
            }
            trial.count("positions", 1);
            trial.count("finished", is_over.into());
        }
    });
}

#[test]
fn every_engine_copes_when_black_runs_out_of_moves_that_are_no_foul() {
    // d1 makes an overline for Black. Whoever takes f6 leaves it as the last point.
    let stones = "p1=a1,b1,c1,e1,f1,c2,d2,a3,b3,e3,f3,c4,d4,a5,b5,e5,f5,c6,d6 \
                  p2=a2,b2,e2,f2,c3,d3,a4,b4,e4,f4,c5,d5,a6,b6,e6";
    let input = format!("{stones} turn=1\n{stones} turn=2\n{stones} turn=2 moves f6");
    trials(4, |trial| {
        let engine = ["analyze --engine=classic", "analyze", "analyze --lines=all", "solve"];
        let command = engine[(trial.seed % 4) as usize];
        let mut arguments = Arguments::new(&format!("{command} --batch=- --json --hash=1"));
        arguments.word("gomoku:size=6,rule=renju").word("--nodes=1000");
        arguments.flag("threads", word(&mut trial.rng, "1 2"));
        let ended = trial.run(&arguments, &input);
        let [black, white, stuck] = ended.objects().try_into().expect(&ended.story);
        assert_eq!([&black["best"], &white["best"]], ["f6", "f6"], "{}", ended.story);
        assert_eq!((&stuck["best"], &stuck["outcome"]), (&Value::Null, &"loss".into()));
    });
}
