use crate::client::Client;

const GTP: &str = "reversi --protocol gtp --depth 2";
/// After these Black has no move.
const TO_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

/// Sends each command, and expects its one line of reply and then the empty line.
fn ask(client: &mut Client, exchanges: &[(&str, &str)]) {
    for (command, reply) in exchanges {
        client.send(command);
        client.expect(reply);
        client.expect("");
    }
}

fn after(moves: &str) -> Client {
    let mut client = Client::start(GTP);
    for (colour, mv) in ["b", "WHITE"].iter().cycle().zip(moves.split_whitespace()) {
        ask(&mut client, &[(&format!("play {colour} {mv}"), "=")]);
    }
    client
}

#[test]
fn the_basic_commands_are_answered_with_their_ids() {
    let mut client = after("");
    ask(
        &mut client,
        &[
            ("# a comment\n1 protocol_version # another", "=1 2"),
            ("name", "= Plyforge"),
            ("known_command genmove", "= true"),
            ("known_command loadsgf", "= false"),
            ("list_games", "= Othello"),
            ("set_game Othello", "="),
            ("boardsize 8", "="),
            ("komi 0.5", "="),
            ("time_settings 300 0 0", "="),
            ("time_left b 120 0", "="),
            ("reg_genmove b", "= *"),
            ("genmove black", "= *"),
            ("gogui-rules_side_to_move", "= white"),
            ("undo", "="),
            ("gogui-rules_side_to_move", "= black"),
            ("22 quit", "=22"),
        ],
    );
    client.expect_exit();
}

#[test]
fn a_bad_command_fails_and_changes_nothing() {
    let mut client = after("f5");
    ask(
        &mut client,
        &[
            ("3 dance", "?3 unknown command"),
            ("boardsize 19", "? unacceptable size"),
            ("set_game Go", "? unsupported game"),
            ("play w a1", "? illegal move*"),
            ("play w pass", "? illegal move*"),
            ("play b d6", "? illegal move: White is to move"),
            ("genmove b", "? White is to move"),
            ("play red d6", "? syntax error*"),
            ("play w", "? syntax error*"),
            ("time_left w nan 0", "? *"),
            ("final_score", "? cannot score"),
            ("gogui-rules_legal_moves", "= F4 D6 F6"),
            ("undo", "="),
            ("undo", "? cannot undo"),
        ],
    );
    client.finish();
}

#[test]
fn gogui_gets_its_board_from_the_top_and_may_interrupt() {
    let mut client = after("f5 d6");
    client.run(
        "> gogui-rules_board
         < = . . . . . . . .
         < . . . . . . . .
         < . . . O . . . .
         < . . . O X X . .
         < . . . O X . . .
         < . . . . . . . .
         < . . . . . . . .
         < . . . . . . . .
         <
         > list_commands",
    );
    client.skip_to("gogui-interrupt");
    client.skip_to("");
    client.finish();

    let mut client = Client::start("reversi --protocol gtp --time 2h");
    ask(&mut client, &[("gogui-interrupt", "="), ("genmove b\n# interrupt", "= *")]);
    client.finish();
}

#[test]
fn a_pass_may_be_played_asked_for_or_left_out() {
    let mut client = after(TO_A_PASS);
    for (command, reply) in [
        ("play b pass", "="),
        ("play b PA", "="),
        ("genmove b", "= pass"),
        ("play w e3", "="),
        ("genmove w", "= *"),
    ] {
        ask(&mut client, &[(command, reply), ("undo", "=")]);
        ask(&mut client, &[("gogui-rules_legal_moves", "= pass")]);
    }
    client.finish();
}

#[test]
fn a_finished_game_is_scored_and_takes_closing_passes() {
    let mut client = after("f5 d6 c5 f4 e3 f6 g5 e6 e7");
    ask(&mut client, &[("genmove w", "= pass"), ("play b pass", "="), ("final_score", "= B+64")]);
    client.run("> showboard\n< =\n< *a b c d e f g h");
    client.skip_to("5 - - X X X X X -");
    client.skip_to("");
    client.finish();
}
