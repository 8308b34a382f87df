//! The player's rating, as the saved games give it.

use plyforge::Level;
use plyforge_session::rating::RatingReport;
use plyforge_session::{GameAction, RatedGames, SavedGame, Seat};

use crate::harness::{Board, HUMANS, MemoryStore, action, at, game};

const WON: &str = "1 2/0 1 2/0 1 2/0 1";
const LOST: &str = "1 2/0 resign";

fn against(level: u8) -> [Seat; 2] {
    [Seat::Human, Seat::Level(Level::new(level).unwrap())]
}

fn play(store: &MemoryStore, game: SavedGame, actions: &str) {
    let mut session = Board::new(store, game).session;
    for text in actions.split(' ') {
        let action = match text {
            "help" => GameAction::Help,
            "weaker" => GameAction::SetSeats(against(1)),
            _ => action(text),
        };
        session.apply(store, &action, at(0.0)).unwrap();
    }
}

fn report(store: &MemoryStore, variant: &str) -> RatingReport {
    RatedGames::read(store).unwrap().rating(&variant.parse().unwrap()).report()
}

fn after(game: SavedGame, actions: &str) -> RatingReport {
    let store = MemoryStore::default();
    play(&store, game, actions);
    report(&store, "connect4")
}

#[test]
fn a_result_moves_the_rating_and_the_suggested_level() {
    // Against an equal, Glicko moves 800 ± 350 by q / (1/350² + q²/4) / 2, with q = ln 10 / 400.
    let won = after(game("connect4", "start", against(3)), WON);
    assert_eq!(won.text, "Your rating is 975 after 1 rated game. Level 4 suits you.");
    let lost = after(game("connect4", "start", against(3)), LOST);
    assert_eq!((lost.rating, lost.level), (Some(625), 2));
    assert_eq!(after(game("connect4", "start", against(10)), LOST).level, 3);
}

#[test]
fn only_a_finished_game_without_help_counts() {
    let usual = || game("connect4", "start", against(3));
    for (game, actions) in [
        (usual(), "1 2/0"),
        (usual(), "help 1 2/0 resign"),
        (usual(), "1 2/0 help resign"),
        (usual(), "1 2/0 undo redo resign"),
        (usual(), "1 2/0 weaker resign"),
        (game("connect4", "44", against(3)), LOST),
        (game("connect4", "start", HUMANS), "1 2 resign"),
        (game("connect4:width=8", "start", against(3)), LOST),
    ] {
        assert_eq!(after(game, actions).text, "You have no rating yet. Try level 3.", "{actions}");
    }
}

#[test]
fn a_loss_that_is_taken_back_still_counts_and_what_follows_does_not() {
    let actions = "1 2/0 resign undo 1 2/0 1 2/0 1";
    assert_eq!(after(game("connect4", "start", against(3)), actions).rating, Some(625));
}

#[test]
fn the_suggestion_stays_among_the_levels_and_a_damaged_game_is_left_out() {
    for (level, actions) in [(1, LOST), (10, WON)] {
        let store = MemoryStore::default();
        store.games.borrow_mut().insert("damaged".parse().unwrap(), b"{".to_vec());
        (0..40).for_each(|_| play(&store, game("connect4", "start", against(level)), actions));
        assert_eq!(report(&store, "connect4").level, level);
    }
}
