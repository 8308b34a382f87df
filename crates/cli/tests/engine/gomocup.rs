use std::process::Command;

use crate::client::{Client, transcript};

const GOMOCUP: &str = "gomoku --protocol gomocup --nodes 2000";

/// A `BOARD` list with our stones and the opponent's, each as `x,y`.
pub fn board(command: &str, own: &str, other: &str) -> String {
    let list = |points: &str, field| -> String {
        points.split(' ').map(|point| format!("> {point},{field}\n")).collect()
    };
    format!("> {command}\n{}{}> DONE\n", list(own, 1), list(other, 2))
}

#[test]
fn a_copy_named_pbrain_needs_no_arguments() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let brain = folder.path().join(format!("pbrain-plyforge{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(env!("CARGO_BIN_EXE_plyforge"), &brain).unwrap();
    let mut client = Client::spawn(Command::new(brain));
    client.run(
        r#"> ABOUT
           < name="Plyforge", version="*", author="*"
           > START 20
           < OK
           > INFO max_memory 50000000
           > INFO timeout_turn 0
           > BEGIN
           < *,*
           > END"#,
    );
    client.expect_exit();
}

#[test]
fn stones_are_placed_and_taken_back() {
    let won = board("board", "0,5 1,5 2,5 3,5", "19,0 17,0 15,0 13,0");
    transcript(
        GOMOCUP,
        &format!(
            "> RECTSTART 20,6
             < OK
             {won}
             < 4,5
             > TURN 9,2
             < ERROR the game is over
             > TAKEBACK 4,5
             < OK
             > TAKEBACK 13,0
             < OK
             > TURN 9,2
             < 4,5
             > RESTART
             < OK
             > PLAY 4,5
             < 4,5"
        ),
    );
}

#[test]
fn a_bad_line_is_refused_and_changes_nothing() {
    let set = board("yxboard", "0,0 1,0 2,0 3,0", "9,9 11,9 13,9 9,11");
    transcript(
        GOMOCUP,
        &format!(
            "> BEGIN
             < ERROR there is no board yet*
             > START 15
             < OK
             {set}
             > START 4
             < ERROR unsupported size*
             > TURN 15,0
             < ERROR 15,0 is off the 15x15 board
             > TURN 0,0
             < ERROR 0,0 is taken
             > TURN h8
             < ERROR `h8` is not a point*
             > TAKEBACK 7,7
             < ERROR 7,7 has no stone
             > BOARD
             > 1,1,1
             > 2,2,7
             > 3,3
             > DONE
             < ERROR `2,2,7` is not a stone*
             > yxdance
             < UNKNOWN *
             > 4,0
             > done
             > INFO colour blue
             > INFO timeout_turn soon
             > yxnbest 1
             < MESSAGE a setting was ignored: timeout_turn cannot be `soon`
             < 4,0"
        ),
    );
}

/// Whether the engine takes `own` for a finished game under each rule.
fn wins_under(own: &str, other: &str) -> [bool; 5] {
    let mut client = Client::start(GOMOCUP);
    [0, 1, 4, 8, 9].map(|rule| {
        client.run(&format!("> INFO rule {rule}\n> START 15\n< OK"));
        client.run(&board("BOARD", own, other));
        let reply = client.expect("*");
        assert!(reply == "ERROR the game is over" || reply.split(',').count() == 2, "{reply}");
        reply.starts_with("ERROR")
    })
}

#[test]
fn each_rule_number_has_its_rules() {
    // The engine is White here, since the opponent has as many stones and one more.
    let (five, six) = ("9,9 11,9 13,9 9,11 11,11", "1,0 2,0 3,0 4,0 5,0 6,0");
    assert_eq!(wins_under(five, six), [true, false, false, true, false]);
    let (walls, five) = ("0,0 6,0 13,9 9,11", "1,0 2,0 3,0 4,0 5,0");
    assert_eq!(wins_under(walls, five), [true, true, true, false, false]);
    transcript(
        GOMOCUP,
        "> START 15\n< OK\n> INFO rule 16\n> BEGIN\n< ERROR rule 16 is not supported*",
    );
}

#[test]
fn a_continuous_game_is_refused_and_not_played_as_another() {
    let mut client = Client::start(GOMOCUP);
    client.run("> START 15\n< OK");
    for rule in [2, 3, 6, 10] {
        for request in ["> BEGIN", "> TURN 7,7", "> BOARD\n> DONE", "> SWAP2BOARD\n> DONE"] {
            client.run(&format!("> INFO rule {rule}\n{request}\n< ERROR *continuous game*"));
        }
    }
    client.run("> INFO rule 0\n> BEGIN\n< *,*");
    client.finish();
}

#[test]
fn swap2_proposes_three_stones_and_takes_the_better_colour() {
    let mut client = Client::start(GOMOCUP);
    client.run("> START 15\n< OK\n> INFO rule 1\n> SWAP2BOARD\n> DONE");
    for point in client.expect("*,* *,* *,*").split(' ') {
        client.run(&format!("> TAKEBACK {point}\n< OK"));
    }
    client.run(
        "> SWAP2BOARD 7,7 0,0 8,7 14,0 8,8 DONE
         < SWAP
         > SWAP2BOARD 0,0 7,7 14,0 8,7 0,14 DONE
         < *,*
         > SWAP2BOARD 7,7 DONE
         < ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1",
    );
    client.finish();
}
