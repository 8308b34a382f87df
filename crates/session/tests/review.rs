//! A review that is stopped, stored, taken up again and exported.

use plyforge::record::Record;
use plyforge::report::ReviewReport;
use plyforge::review::Review;
use plyforge::{Engine, EngineOptions, Game, Limits, Stop};
use plyforge_session::review::{annotated, run};

const SMALL: &str = "connect4:width=5,height=4";

fn record(game: &str, moves: &str) -> Record {
    Record::new(&game.parse::<Game>().unwrap().position(moves).unwrap())
}

/// The review, and how many moves it had judged at each telling. It is stopped at `most`.
fn review(record: &Record, known: Option<&ReviewReport>, most: usize) -> (Review, Vec<usize>) {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb) = (1, Some(1));
    let (stop, mut told) = (Stop::new(), Vec::new());
    let (mut engine, limits) =
        (Engine::new(options).unwrap(), Limits::default().with_nodes(50_000));
    let review = run(&mut engine, record, known, limits, &stop, |report| {
        let judged =
            report.restore(record).unwrap().moves.iter().filter(|it| it.is_searched).count();
        told.push(judged);
        if judged == most {
            stop.raise();
        }
    });
    (review, told)
}

fn stored(record: &Record, review: &Review) -> ReviewReport {
    let text = serde_json::to_string(&ReviewReport::new(record, review)).unwrap();
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_stopped_review_goes_on_from_where_it_was() {
    for (game, moves) in [(SMALL, "3 3 2 3 4 1 5"), ("reversi", "f5 f6 e6 f4 g7 c6 g5")] {
        let record = record(game, moves);
        let (part, told) = review(&record, None, 3);
        assert_eq!((part.moves.len(), told), (7, vec![0, 1, 2, 3]));
        let part = stored(&record, &part);
        let (whole, told) = review(&record, Some(&part), usize::MAX);
        assert_eq!(told, [3, 4, 5, 6, 7]);
        assert_eq!(whole.moves[4..], part.restore(&record).unwrap().moves[4..]);
        let deciding = |it: &Review| it.deciding_move().unwrap().number;
        assert_eq!(deciding(&whole), deciding(&review(&record, None, usize::MAX).0));
    }
}

#[test]
fn a_stored_review_annotates_its_own_line_and_no_other() {
    let game = record(SMALL, "3 3 2 3 4 1 5");
    let (fresh, _) = review(&game, None, usize::MAX);
    let report = stored(&game, &fresh);
    let comments = |record: &Record| -> Vec<String> {
        record.main_line().map(|it| record.comment(it).to_owned()).collect()
    };
    let mut expected = game.clone();
    fresh.annotate(&mut expected);
    let exported = annotated(&game, &report);
    assert!(comments(&exported)[3].starts_with("Missed forced win"));
    assert_eq!((comments(&exported), exported.moves()), (comments(&expected), game.moves()));

    for other in [record(SMALL, "3 3 2 3 4 5 1"), record("connect4", "3 3 2 3 4 1 5")] {
        assert!(comments(&annotated(&other, &report)).concat().is_empty());
        assert_eq!(review(&other, Some(&report), 0).1, [0]);
    }
}
