//! Damaged requests and WebSocket messages to `plyforge serve`, on a loopback port of its own.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};

use fastrand::Rng;
use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use crate::commands::record_file;
use crate::noise::{damage, fill, number, one_in, pick, sometimes, word};
use crate::positions::{any_game, position};
use crate::trial::{Arguments, Process, TIMEOUT, Trial, trials};

const REQUESTS: usize = 40;
const ROUNDS: usize = 10;
/// These think for seconds, so they are withdrawn instead of waited for.
const SLOW_KINDS: [&str; 3] = ["hint", "analyse", "review"];

fn serve(trial: &Trial<'_>) -> (Process, SocketAddr) {
    let mut process = trial.start(&Arguments::new("serve --port=0 --no-open"), b"");
    let address = process.wait_for(|process| {
        process.printed("stdout").split_once("http://")?.1.split_once('/')?.0.parse().ok()
    });
    (process, address)
}

pub fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).expect("the server is still there");
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// The status of the response, if there is one. A request that is not whole is ended by a hang-up.
fn exchange(address: SocketAddr, request: &[u8], is_whole: bool) -> Option<u16> {
    let (mut stream, mut response) = (connect(address), Vec::new());
    // The server may refuse a request before it has read all of it.
    let _ = stream.write_all(request);
    if !is_whole {
        let _ = stream.shutdown(Shutdown::Write);
    }
    let _ = stream.read_to_end(&mut response);
    String::from_utf8_lossy(&response).split(' ').nth(1)?.parse().ok()
}

#[test]
fn a_sound_request_gets_its_routes_status_between_damaged_ones() {
    trials(1, |trial| {
        let (process, address) = serve(trial);
        let head = |route: &str, length| {
            let own = format!("Host: {address}\r\nOrigin: http://{address}\r\nConnection: close");
            format!("{route} HTTP/1.1\r\n{own}\r\nContent-Length: {length}\r\n\r\n")
        };
        for _ in 0..REQUESTS {
            let rng = &mut trial.rng;
            let game = any_game(rng);
            let import = format!("POST /import?game={game}|POST /import?number=$&after=$&find=%$");
            let routes = format!("{import}|POST /import|POST /export|GET /|GET /$.js|GET /socket");
            let route = pick(rng, &Vec::from_iter(routes.split('|')));
            let body = if route.starts_with("POST") { record_file(rng, &game) } else { Vec::new() };
            let body = sometimes(rng, 2, body);
            let sound = head(&fill(rng, route), body.len());
            let sent = sometimes(rng, 3, &sound);
            let is_whole = sent == sound.as_bytes();
            let status = exchange(address, &[sent, body].concat(), is_whole);
            process.expect_no_panic();
            assert!(status.is_none_or(|status| status < 500), "{status:?} for {sound}");
            let expected: &[u16] = match route {
                "GET /" => &[200],
                "GET /$.js" => &[404],
                "GET /socket" => &[400],
                _ => &[200, 400, 422],
            };
            // A number that is not ASCII makes the request line itself unsound.
            if is_whole && sound.is_ascii() {
                assert!(status.is_some_and(|it| expected.contains(&it)), "{status:?} for {sound}");
            }
            trial.count(format!("status {}", status.unwrap_or(0)), 1);
        }
        assert_eq!(exchange(address, head("GET /", 0).as_bytes(), true), Some(200));
    });
}

/// As text, cut short: a message over the server's limit would end the connection.
fn sendable(bytes: &[u8]) -> String {
    format!("{:.20000}", String::from_utf8_lossy(bytes))
}

/// Changes one number or text somewhere in `value`.
fn damage_value(rng: &mut Rng, value: &mut Value) {
    let mut parts: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        Value::String(text) => return *text = sendable(&damage(rng, &text)),
        _ => return *value = serde_json::from_str(number(rng)).unwrap_or_default(),
    };
    if !parts.is_empty() {
        let index = rng.usize(..parts.len());
        damage_value(rng, parts[index]);
    }
}

struct Tab {
    socket: WebSocket<TcpStream>,
    asked: u32,
}

impl Tab {
    fn send(&mut self, message: &Value) {
        self.socket.send(Message::text(message.to_string())).expect("the socket is open");
    }

    /// Asks, with damage one time in three, and returns the answer's data or null.
    fn ask(&mut self, trial: &mut Trial<'_>, kind: &str, mut data: Value) -> Value {
        if one_in(&mut trial.rng, 3) {
            damage_value(&mut trial.rng, &mut data);
        }
        self.ask_as_it_is(trial, kind, data)
    }

    fn ask_as_it_is(&mut self, trial: &mut Trial<'_>, kind: &str, data: Value) -> Value {
        self.asked += 1;
        let question = json!({"id": self.asked, "ask": {"kind": kind, "data": data}});
        trial.write("question", question.to_string());
        self.send(&question);
        if SLOW_KINDS.contains(&kind) {
            trial.count("withdrawn", 1);
            return Value::Null;
        }
        loop {
            let message = self.socket.read().expect("an answer comes").into_text().unwrap();
            let mut told: Value = serde_json::from_str(&message).expect(&message);
            if told["id"] == self.asked && told["state"] != "progress" {
                trial.count(told["state"].as_str().unwrap(), 1);
                let has_reason = told["reason"].as_str().is_some_and(|it| !it.is_empty());
                assert!(has_reason != (told["answer"]["kind"] == kind), "{told} for {question}");
                return told["answer"]["data"].take();
            }
        }
    }

    /// A few turns of a game, and then a look at its file.
    fn play(&mut self, trial: &mut Trial<'_>, terms: Value, moves: &[String]) {
        let (mut which, mut stamp) = (json!({"new": terms}), json!(""));
        for kind in "look move advance move advance takeBack redo move resign".split(' ') {
            let action = json!({"kind": kind, "move": pick(&mut trial.rng, moves)});
            let table =
                self.ask(trial, "play", json!({"game": which, "stamp": stamp, "action": action}));
            if table["id"].is_string() {
                which = json!({"saved": table["id"]});
            }
            stamp = table.get("stamp").cloned().unwrap_or(stamp);
        }
        self.ask(trial, "list", json!({"kind": "game", "skip": 0}));
        if let Some(id) = which.get("saved") {
            let held = self.ask(trial, "study", which.clone())["held"].clone();
            let action = json!({"kind": "add", "moves": moves[..1], "shown": 1});
            self.ask(trial, "edit", json!({"held": held, "line": [], "action": action}));
            for kind in ["delete", "restore"] {
                self.ask(trial, kind, json!({"kind": "game", "id": id}));
            }
        }
    }

    fn round(&mut self, trial: &mut Trial<'_>) {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let (name, start) = (game.to_string(), position(rng, &game));
        let (text, moves) = (start.to_string(), [start.nearby_moves(), vec!["1".into()]].concat());
        let place =
            json!({"game": name, "position": text, "moves": moves[..1], "swapped": rng.bool()});
        let seats = ["human", word(rng, "human 1 3 classic-1")];
        let clock = rng.bool().then_some([60.0, 1.0]);
        let terms = json!({"game": name, "position": text, "seats": seats, "clock": clock, "swapped": false});
        let stones = [0, 1].map(|player| json!({"x": rng.u8(..5), "y": 0, "player": player}));
        let holes = vec![1; start.pits().map_or(0, |it| 2 * it.rows[0].len() + 2)];
        let draft = json!({"game": name, "stones": stones, "holes": holes, "score": [0, 2], "mover": 0, "swapped": false});
        let slow_kind = pick(rng, &SLOW_KINDS);
        let slow_data = match slow_kind {
            "hint" => place.clone(),
            "analyse" => json!({"place": place, "deep": rng.bool()}),
            _ => json!(sendable(&record_file(rng, &game))),
        };

        self.ask(trial, slow_kind, slow_data);
        let slow_id = self.asked;
        self.ask(trial, "rules", json!(name));
        self.ask(trial, "view", place.clone());
        self.ask(trial, "compose", draft);
        self.ask(trial, "study", json!({"place": place}));
        self.send(&json!({"id": slow_id}));
        let garbled = damage(&mut trial.rng, r#"{"id":0,"ask":{"kind":"list","data":{"skip":0}}}"#);
        self.socket.send(Message::text(sendable(&garbled))).expect("the socket is open");
        self.play(trial, terms, &moves);
        let place = json!({"game": name, "position": text, "moves": [], "swapped": false});
        assert_eq!(self.ask_as_it_is(trial, "view", place)["setup"], start.setup());
    }
}

#[test]
fn sound_questions_are_answered_between_damaged_ones() {
    trials(1, |trial| {
        let (process, address) = serve(trial);
        let request = ClientRequestBuilder::new(format!("ws://{address}/socket").parse().unwrap())
            .with_header("Origin", format!("http://{address}"));
        let (socket, _) = tungstenite::client(request, connect(address)).unwrap();
        let mut tab = Tab { socket, asked: 0 };
        for _ in 0..ROUNDS {
            tab.round(trial);
            process.expect_no_panic();
        }
    });
}
