//! Editing a study, and trying a marked move again.

use plyforge::{Engine, EngineOptions, Game, Goal, Limits, Line, Outcome, Request, Stop};
use plyforge_session::retry::{RetryAnswer, RetryAttempt};
use plyforge_session::study::{EditedStudy, StudyAction, StudyEdit, StudyView, read_record};
use plyforge_session::view::Place;

/// h8 i9 i7, with h9 g8 and g7 in place of i9. White has resigned.
const RECORD: &str =
    "(;GM[4]SZ[15]RE[B+R];B[hh]TR[hh](;W[ig]C[Usual.];B[ii])(;W[hg];B[gh])(;W[gi]))";

fn open() -> Box<StudyView> {
    StudyView::new(&read_record(RECORD.as_bytes()).unwrap(), Vec::new()).unwrap()
}

fn edit(view: &StudyView, at: usize, action: StudyAction) -> Result<EditedStudy, String> {
    StudyEdit { record: view.record.clone(), stated: view.stated.clone(), at, action }.apply()
}

fn add(moves: &str, shown: usize) -> StudyAction {
    StudyAction::Add { moves: moves.split(' ').map(str::to_owned).collect(), shown }
}

fn main_line(view: &StudyView) -> Vec<&str> {
    view.moves.iter().filter(|it| it.main).map(|it| &*it.r#move).collect()
}

#[test]
fn each_move_links_to_its_parent_and_the_variations_beside_it() {
    let links: Vec<_> = open().moves.iter().map(|it| (it.parent, it.above, it.below)).collect();
    let (first, second, third) = (Some(2), Some(4), Some(6));
    assert_eq!(
        links,
        [
            (0, None, None),
            (1, None, second),
            (2, None, second),
            (1, first, third),
            (4, first, third),
            (1, second, None)
        ]
    );
}

#[test]
fn a_line_is_added_only_as_far_as_it_is_new() {
    let edited = edit(&open(), 1, add("H9 a1 a2", 2)).unwrap();
    assert_eq!((edited.view.moves.len(), edited.unchanged), (8, 3));
    let shown = &edited.view.moves[edited.at - 1];
    assert_eq!((&*shown.r#move, shown.parent, shown.main), ("a1", 4, false));
}

#[test]
fn a_bad_edit_is_refused() {
    assert!(edit(&open(), 1, add("h8", 1)).unwrap_err().contains("h8"));
    assert!(edit(&open(), 7, StudyAction::Promote).is_err());
    assert!(edit(&open(), 0, StudyAction::Delete).is_err());
}

#[test]
fn the_result_holds_only_for_the_line_that_was_played() {
    let start = open();
    let promoted = edit(&start, 5, StudyAction::Promote).unwrap();
    assert_eq!(main_line(&promoted.view), ["h8", "h9", "g8"]);
    assert_eq!((promoted.at, promoted.unchanged, &promoted.view.ending), (3, 1, &None));
    let restored = edit(&promoted.view, 5, StudyAction::Promote).unwrap().view;
    assert!(start.ending.is_some());
    assert_eq!((&restored.ending, &restored.record), (&start.ending, &start.record));
}

#[test]
fn deleting_a_move_shows_its_parent_and_keeps_the_rest() {
    let edited = edit(&open(), 4, StudyAction::Delete).unwrap();
    let moves: Vec<_> = edited.view.moves.iter().map(|it| &*it.r#move).collect();
    assert_eq!((edited.at, moves), (1, vec!["h8", "i9", "i7", "g7"]));
    assert!(edited.view.record.contains("Usual.") && edited.view.record.contains("sgf.TR"));
}

fn engine() -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb) = (1, Some(4));
    Engine::new(options).unwrap()
}

/// `review` is the move played, the best move, and that one's chances.
fn retry(game: &str, position: &str, review: (&str, &str, f64), tried: &str) -> RetryAnswer {
    let place =
        Place { game: game.into(), position: position.into(), moves: Vec::new(), swapped: false };
    let (played, best, chances) = (review.0.into(), review.1.into(), review.2);
    let proven = chances == 1.0;
    let attempt = RetryAttempt { place, tried: tried.into(), played, best, chances, proven };
    let limits = Limits::default().with_nodes(400_000);
    attempt.judge(&mut engine(), limits, &Stop::new()).unwrap()
}

#[test]
fn a_retry_accepts_just_the_moves_that_keep_the_win() {
    let (game, position) = ("connect4:width=6,height=4", "3 1 3 1");
    let request = Request::new(Goal::Value).with_lines(usize::MAX);
    let solved = engine().run(&game.parse::<Game>().unwrap().position(position).unwrap(), &request);
    let wins = |line: &Line| line.verdict.outcome() == Some(Outcome::Win);
    assert!(solved.lines.iter().filter(|it| wins(it)).count() > 1);
    let played = &solved.lines.iter().find(|it| !wins(it)).unwrap().pv[0];
    for line in &solved.lines {
        let answer = retry(game, position, (played, "3", 1.0), &line.pv[0]);
        assert_eq!(answer.accepted, wins(line), "{answer:?}");
    }
}

#[test]
fn a_retry_agrees_with_the_review_on_moves_that_are_the_same_by_symmetry() {
    // Whatever the engine itself thinks of them.
    let accepts = |mv| retry("connect4", "start", ("3", "1", 0.6), mv).accepted;
    assert_eq!(["1", "7", "3", "5"].map(accepts), [true, true, false, false]);
}

#[test]
fn a_retry_quotes_the_review_s_figure_for_the_best_move() {
    let answer = retry("reversi", "f5 d6 c3 d3 c4", ("b5", "f4", 0.61), "g6");
    assert!(!answer.accepted && answer.text.ends_with("about 61% chances."), "{answer:?}");
}
