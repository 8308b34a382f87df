//! Reviews of games whose deciding move is known.

use plyforge::record::{Reader, Record};
use plyforge::review::{Mark, Review};
use plyforge::{Engine, EngineOptions, Game, Goal, Level, Limits, Player, Position, Request, Stop};

const NODES: u64 = 4_000;

fn engine() -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb) = (1, Some(1));
    Engine::new(options).unwrap()
}

fn review(record: &Record, stop: &Stop) -> Review {
    let limits = Limits::default().with_nodes(5 * NODES);
    engine().review(record, limits, stop, |_| {})
}

fn position(game: &str, text: &str) -> Position {
    game.parse::<Game>().unwrap().position(text).unwrap()
}

#[test]
fn a_planted_blunder_is_the_deciding_move() {
    let mut request = Request::new(Goal::BestMove);
    request.limits.nodes = Some(NODES);
    // The last move of each opening is the blunder. The engine plays the rest.
    for (game, opening) in [
        ("connect4:width=9,height=5", "5 5 4 4"),
        ("kalah:pits=4,stones=2", "1"),
        ("reversi", "f5 f6 e6 f4 g7"),
        ("gomoku", "p1=g8,h8,i8 p2=h7,i7 turn=2 moves a1"),
        ("pente", "p1=J10,K10,L10 p2=K9,L7,M9 turn=2 moves A1"),
    ] {
        let (mut engine, mut position) = (engine(), position(game, opening));
        let planted = position.ply();
        while let Some(best) = engine.run(&position, &request).best() {
            position.play(best).unwrap();
        }
        let review = review(&Record::new(&position), &Stop::new());
        assert_eq!(review.deciding_move().map(|it| it.number), Some(planted), "{position:?}");
    }
}

#[test]
fn a_missed_win_is_marked_and_a_forced_move_does_not_count() {
    let record = Record::new(&position("connect4:width=4,height=4", "1 2 1 2 1 2 3 2"));
    let missed = review(&record, &Stop::new()).moves.swap_remove(6);
    assert_eq!(
        (missed.mark, &missed.best_line[..]),
        (Some(Mark::MissedWin), &["1".to_owned()][..])
    );
    assert!(missed.is_proven() && missed.chances_lost() == 1.0);

    let record = Record::new(&position("kalah:pits=1,stones=2", "1"));
    assert_eq!(review(&record, &Stop::new()).accuracy(Player::First), None);
}

#[test]
fn a_foul_is_a_proven_loss() {
    let game = "gomoku:rule=renju".parse().ok();
    let entry = Reader::new(&b"h8 a1 i8 a3 g9 a5 g10 a7 g8"[..], game).next().unwrap().unwrap();
    let foul = review(&entry.record, &Stop::new()).moves.pop().unwrap();
    assert_eq!((&*foul.played, foul.chances_of(Player::Second)), ("g8", 1.0));
    assert!(foul.mark.is_some());
}

#[test]
fn a_stopped_review_keeps_the_moves_that_it_has_judged() {
    let (record, stop) = (Record::new(&position("reversi", "f5d6c3d3")), Stop::new());
    let limits = Limits::default().with_depth(2);
    let review = engine().review(&record, limits, &stop, |judged| {
        if judged.number == 3 {
            stop.raise();
        }
    });
    assert_eq!(review.moves.iter().map(|it| it.number).collect::<Vec<_>>(), [3, 4]);
}

#[test]
fn an_engine_that_plays_weakly_reviews_at_full_strength() {
    let record = Record::new(&position("reversi", "f5 d6 c3 g5 f6"));
    let mut options = EngineOptions::default();
    (options.hash_mb, options.level) = (Some(1), Level::new(1).unwrap());
    let limits = Limits::default().with_nodes(5 * NODES);
    let weak = Engine::new(options).unwrap().review(&record, limits, &Stop::new(), |_| {});
    assert_eq!(weak, review(&record, &Stop::new()));
}
