//! The browser board's server. `web/browser/games.test.js` tries the page itself.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};
use tungstenite::ClientRequestBuilder;

use crate::{KillOnDrop, TIMEOUT, command, saved_game};

#[test]
fn the_server_offers_it_and_plays_it() {
    let home = tempfile::tempdir().unwrap();
    let server = command(home.path(), "serve --port 0 --no-open").stdout(Stdio::piped()).spawn();
    let mut server = KillOnDrop(server.unwrap());
    let line = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = line.split('/').nth(2).unwrap();
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    let request = ClientRequestBuilder::new(format!("ws://{address}/socket").parse().unwrap())
        .with_header("Origin", format!("http://{address}"));
    let (mut socket, _) = tungstenite::client(request, stream).unwrap();
    let mut ask = |kind: &str, data: Value| {
        let question = json!({"id": 1, "ask": {"kind": kind, "data": data}});
        socket.send(question.to_string().into()).unwrap();
        let mut reply: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
        assert_eq!(reply["state"], "done", "{reply}");
        reply["answer"]["data"].take()
    };

    assert_eq!(ask("catalog", Value::Null)[5]["title"], "Tic-tac-toe");
    let form = ask("rules", json!("tic-tac-toe"));
    assert_eq!(form["keys"][0]["choices"], json!(["free", "swap", "offer"]));

    let settings = json!({
        "game": "tic-tac-toe:opening=swap", "position": "b2", "seats": ["10", "human"],
        "clock": null, "swapped": false,
    });
    let mut game = json!({"new": settings});
    let mut state = ask("play", json!({"game": game, "stamp": "", "action": {"kind": "look"}}));
    assert_eq!(state["view"]["actions"], json!(["swap"]));
    let mut action = json!({"kind": "move", "move": "swap"});
    while state["ending"].is_null() {
        state = ask("play", json!({"game": game, "stamp": state["stamp"], "action": action}));
        assert_eq!(state["view"]["sides"], json!(["O", "X"]));
        game = json!({"saved": state["id"]});
        action = match state["automatic"].as_bool().unwrap() {
            true => json!({"kind": "advance"}),
            false => json!({"kind": "move", "move": state["view"]["targets"][0]["move"]}),
        };
    }
    assert_ne!(state["ending"]["winner"], 1, "the engine has lost");
    assert_eq!(saved_game(home.path())["moves"][1], "swap");
}
