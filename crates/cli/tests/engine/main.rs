//! `plyforge engine`, driven as its clients drive it.

mod client;
mod gomocup;
mod gtp;
mod kgp;
mod kgp_login;
mod nboard;
mod ugi;
mod yixin;

use client::{Client, command};

#[test]
fn arguments_that_do_not_fit_are_refused() {
    for (arguments, reason) in [
        ("pente --protocol gomocup", "gomocup carries only gomoku"),
        ("gomoku:size=infinite --protocol gomocup", "needs a board with edges"),
        ("kalah --protocol kgp", "--connect HOST:PORT"),
        ("kalah --connect 2671", "is not HOST:PORT"),
        ("kalah --connect :2671", "is not HOST:PORT"),
        ("kalah --connect http://127.0.0.1/socket", "ws://HOST/PATH"),
        ("reversi --protocol gtp --connect 2671", "--connect is for kgp"),
        ("reversi --protocol uci", "ugi, gomocup, nboard, gtp, kgp"),
        ("reversi --engine classic --level 3", "has no levels"),
    ] {
        let output = command(arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains(reason), "{arguments}: {error}");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{arguments}");
    }
}

#[test]
fn every_protocol_survives_a_huge_line_and_broken_text() {
    for (arguments, refusal, probe, answer) in [
        ("connect4", "info string error: *1 MB", "isready", "readyok"),
        ("gomoku --protocol gomocup", "ERROR *1 MB", "START 15", "OK"),
        ("reversi --protocol nboard", "status error: *1 MB", "ping 7", "pong 7"),
        ("reversi --protocol gtp", "? *1 MB", "7 name", "=7 Plyforge"),
    ] {
        let mut client = Client::start(arguments);
        client.send("x".repeat(2 << 20));
        client.expect(refusal);
        client.send(b"\xff\xfe\x00 \xc3");
        client.send(format!("{probe}\r"));
        client.skip_to(answer);
        client.finish();
    }
}

#[test]
fn the_end_of_input_ends_a_search_that_would_take_hours() {
    let clients = [
        ("gomoku", "go infinite", "bestmove *"),
        ("gomoku", "go movetime 9000000", "bestmove *"),
        ("gomoku --protocol gomocup", "START 15\nINFO timeout_turn 9000000\nTURN 7,7", "*,*"),
        ("reversi --protocol nboard", "set depth 60\ngo", "=== *"),
        ("reversi --protocol gtp", "time_settings 900000 0 0\ngenmove b", "= *"),
    ];
    let clients = clients.map(|(arguments, lines, answer)| {
        let mut client = Client::start(arguments);
        client.send(lines);
        client.close_input();
        (client, answer)
    });
    for (mut client, answer) in clients {
        client.skip_to(answer);
        assert!(client.wait().1.success());
    }
}

#[cfg(target_pointer_width = "64")]
#[test]
fn a_refused_thread_is_an_error_and_no_panic() {
    let output =
        command("kalah").env("RUST_MIN_STACK", (1_u64 << 60).to_string()).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
}
