//! Stored reviews and analyses.

use std::time::Duration;

use plyforge::{Engine, EngineOptions, Goal, Limits, Request};

use super::*;

const SMALL: &str = "connect4:width=5,height=4";
const MINUTE: Duration = Duration::from_secs(60);

fn engine() -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb) = (1, Some(1));
    Engine::new(options).unwrap()
}

#[test]
fn a_line_is_reviewed_once_and_its_losses_are_reported_by_phase() {
    let (database, mut engine) = (Database::empty().unwrap(), engine());
    let games = [["A", "B"], ["C", "B"]].map(|it| record(SMALL, "3 3 2 3 4 1 5", it, None));
    import(&database, "a", &games);
    let mut review = |game: &Record, time| {
        database.complete_review(&mut engine, game, time, &Stop::new()).unwrap()
    };
    assert!(review(&games[0], MINUTE));
    assert!(!review(&games[1], MINUTE) && !review(&games[1], MINUTE / 2));
    assert!(review(&games[1], MINUTE * 2));

    let filter = Filter { player: "B".to_owned(), ..Filter::default() };
    let reviews = |it: &Record| Ok(database.any_review(it)?);
    let report = with_explorer(&database, |it| it.report(None, &filter, &reviews)).unwrap();
    let (variant, whole) =
        (&report.variants[0], database.review(&games[0], MINUTE).unwrap().unwrap());
    assert_eq!(variant.reviewed, 2);
    assert_eq!(variant.phases.iter().map(|it| it.moves).collect::<Vec<_>>(), [2, 2, 2]);
    assert_eq!(variant.phases[1].chances_lost, whole.moves[3].chances_lost());
    let accuracy = variant.phases.iter().map(|it| it.accuracy).sum::<f64>() / 3.0;
    assert!(accuracy < 90.0 && (accuracy - whole.accuracy(Player::Second).unwrap()).abs() < 0.01);
}

#[test]
fn an_analysis_serves_every_image_of_its_position() {
    let (database, mut engine) = (Database::empty().unwrap(), engine());
    let request =
        Request::new(Goal::BestMove).with_limits(Limits::default().with_depth(3)).with_lines(3);
    let asked = position("reversi", "f5");
    let made = engine.run(&asked, &request);
    database.keep_analysis(&asked, &made, MINUTE).unwrap();
    database
        .keep_analysis(&asked, &engine.run(&asked, &request.with_lines(1)), MINUTE / 2)
        .unwrap();
    let stop = Stop::new();
    assert_eq!(database.analyse(&mut engine, &asked, MINUTE, &stop).unwrap().lines, made.lines);
    let turned = database.analysis(&position("reversi", "d3")).unwrap().unwrap().analysis;
    for (line, image) in made.lines.iter().zip(&turned.lines) {
        let end = |first, pv: &[String]| position("reversi", &format!("{first} {}", pv.join(" ")));
        assert_eq!(end("f5", &line.pv).canonical().key(), end("d3", &image.pv).canonical().key());
    }
    assert_eq!((turned.lines.len(), turned.verdict), (3, made.verdict));
}
