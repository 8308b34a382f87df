use plyforge::{Game, GameResult, Player};

use crate::client::{Client, command, transcript};

#[test]
fn the_handshake_lists_the_options_as_they_stand() {
    transcript(
        "connect4",
        "> setoption name game value Kalah:pits=4
         > setoption name HASH value 2
         > setoption name MultiPV value 3
         > setoption name Engine value classic
         > setoption name OwnBook value true
         > setoption name Clear Hash
         > ugi
         < id name Plyforge *
         < id author *
         < option name Game type string default kalah:pits=4
         < option name Threads type spin default 1 min 1 max *
         < option name Hash type spin default 2 min 1 max *
         < option name MultiPV type spin default 3 min 1 max *
         < option name Level type spin default 10 min 1 max 10
         < option name Engine type combo default classic var main var classic
         < option name OwnBook type check default true
         < option name Clear Hash type button
         < ugiok
         > isready
         < readyok",
    );
}

#[test]
fn whole_games_are_legal_and_judged_rightly() {
    for name in ["connect4", "kalah:stones=3", "reversi", "gomoku:size=7", "pente"] {
        for engine in ["main", "classic"] {
            let mut client = Client::start(&format!("{name} --engine {engine} --seed 1"));
            let mut position = name.parse::<Game>().unwrap().start();
            while let Some(mover) = position.to_move() {
                client.send(format!("position startpos moves {}", position.moves().join(" ")));
                client.send("query gameover\nquery p1turn\ngo depth 1 nodes 300");
                client.expect("response false");
                client.expect(&format!("response {}", mover == Player::First));
                position.play(&client.expect("bestmove *")["bestmove ".len()..]).unwrap();
            }
            client.send(format!("position startpos moves {}", position.moves().join(" ")));
            client.run("> query gameover\n< response true\n> query result");
            client.expect(&match position.result() {
                Some(GameResult::Win(winner)) => format!("response p{}win", winner.number()),
                _ => "response draw".into(),
            });
            client.run("> go\n< info string error: the game is over\n< bestmove none");
            client.finish();
        }
    }
}

#[test]
fn several_lines_are_reported_with_their_scores() {
    transcript(
        "connect4",
        "> setoption name MultiPV value 2
         > position startpos moves 1 2 1 2 1 2
         > go depth 3
         < info depth * multipv 1 score mate 1 nodes * nps * time * pv 1
         < info depth * multipv 2 score * pv *
         < bestmove 1",
    );
}

#[test]
fn a_bad_line_is_refused_and_changes_nothing() {
    transcript(
        "connect4",
        "> position startpos moves 1 2 1 2 1 2
         > position startpos moves 4 9
         < info string error: move 2 (9) is off the board*
         > position fen
         < info string error: write `position *
         > go depth deep
         < info string error: depth cannot be `deep`
         > go movetime
         < info string error: movetime needs a number
         > setoption name Game value chess
         < info string error: there is no game `chess`*
         > setoption name Hash value 999999999999
         < info string error: a hash table of *
         > setoption name Threads value 0
         < info string error: 0 threads *
         > setoption name Ponder value true
         < info string error: there is no option `ponder`*
         > query score
         < info string error: `score` is not *
         > uci
         < info string error: there is no command `uci`
         > go p1time 60000 p2time 60000 p1inc 100 p2inc 100
         < bestmove 1",
    );
}

#[test]
fn an_infinite_search_listens_and_waits_for_its_stop() {
    transcript(
        "connect4",
        "> position startpos moves 1 2 1 2 1 2
         > go infinite
         < info depth * score mate 1 *
         > isready
         < readyok
         > query p1turn
         < response true
         > position startpos moves 4
         > query p1turn
         > stop
         < bestmove 1
         < response false
         > stop",
    );
}

#[test]
fn commands_that_come_during_a_search_take_their_turn() {
    let mut client = Client::start("gomoku:size=infinite");
    client.send("position startpos moves 0:0\ngo infinite");
    client.send("query gameover\n".repeat(10_000) + "position startpos");
    client.send("query p1turn\n".repeat(10_000) + "quit");
    (0..10_000).for_each(|_| drop(client.expect("response false")));
    client.expect("bestmove *:*");
    (0..10_000).for_each(|_| drop(client.expect("response true")));
    client.expect_exit();
}

#[test]
fn passes_may_be_given_or_left_out() {
    transcript(
        "reversi",
        "> position fen startpos moves d3 c3 b3 b2 moves f5 a3 a1 c1
         > go movetime 60000
         < bestmove pass
         > position startpos moves d3 c3 b3 b2 f5 a3 a1 c1 pass e3
         > query p1turn
         < response true
         > position startpos moves d3 c3 b3 b2 f5 a3 a1 c1 e3
         > query p1turn
         < response true",
    );
}

#[test]
fn a_setup_may_hold_spaces() {
    transcript(
        "kalah",
        "> position fen 0,8,0,0,0,0:19/0,0,0,0,3,1:17 2 moves 6
         > query p1turn
         < response false
         > go nodes 100
         < bestmove 5",
    );
}

#[test]
fn the_classic_engine_plays_as_it_does_in_analysis() {
    let arguments = "kalah --engine classic --eval deny --seed 5";
    let mut analyze = std::process::Command::new(command(arguments).get_program());
    analyze.args(["analyze", "--json"]).args(arguments.split(' '));
    let answer: serde_json::Value =
        serde_json::from_slice(&analyze.output().unwrap().stdout).unwrap();
    let (nodes, best) = (&answer["nodes"], answer["best"].as_str().unwrap());
    transcript(arguments, &format!("> go\n< info depth * nodes {nodes} *\n< bestmove {best}"));
}
