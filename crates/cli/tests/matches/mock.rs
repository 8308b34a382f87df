//! A mock engine. It is this test program run again, so it needs no shell and is never installed.
//!
//! It keeps its own board from what it is told and plays the first legal move, so a driver that
//! tells it wrongly makes it forfeit.

use std::fs::File;
use std::io::{Write, stdin, stdout};
use std::process::{Command, exit};
use std::time::Duration;

use plyforge::{Game, Position};
use plyforge_protocols::{GomocupGrid, GomocupPoint};

const ENTRY: [&str; 4] = ["mock::engine", "--exact", "--ignored", "--nocapture"];
/// Every hanging mock holds a shared lock on this file for as long as it lives.
pub const ALIVE: &str = "alive";
/// Appears once a hanging mock's own child holds the lock too.
pub const SPAWNED: &str = "spawned";

/// A player's spec. `keys` follow its command.
pub fn spec(protocol: &str, game: &str, habit: &str, keys: &str) -> String {
    let program = std::env::current_exe().unwrap();
    let role = format!("role/{protocol}/{game}/{habit}");
    format!(
        "{protocol}:name=mock,cmd=\"{}\" {} '{role}',{keys}",
        program.display(),
        ENTRY.join(" ")
    )
}

#[test]
#[ignore = "not a test: the others run it as an engine"]
fn engine() {
    let Some(role) = std::env::args().find(|it| it.starts_with("role/")) else { return };
    let [_, protocol, game, habit] = role.split('/').collect::<Vec<_>>()[..] else { exit(2) };
    // The test harness has left a line open.
    say("");
    match habit {
        "child" => hang(|| drop(File::create(SPAWNED))),
        "mute" => hang(|| ()),
        _ => {}
    }
    let position = game.parse::<Game>().unwrap().start();
    let mut mock = Mock { habit: habit.to_owned(), position };
    for line in stdin().lines().map_while(Result::ok) {
        let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match protocol {
            _ if ["quit", "END"].contains(&verb) => break,
            "ugi" => mock.ugi(verb, rest),
            "nboard" => mock.nboard(verb, rest),
            "gtp" => mock.gtp(verb, rest),
            _ => mock.gomocup(verb, rest),
        }
    }
    exit(0);
}

fn say(line: &str) {
    if writeln!(stdout(), "{line}").is_err() {
        exit(0);
    }
}

fn hang(then: impl FnOnce()) -> ! {
    let alive = File::options().read(true).append(true).create(true).open(ALIVE).unwrap();
    alive.lock_shared().unwrap();
    then();
    // Long enough to fail a test that waits for our end, and no longer.
    std::thread::sleep(Duration::from_secs(120));
    exit(0)
}

#[expect(clippy::zombie_processes, reason = "ending it is the runner's job")]
fn spawn_child() {
    let program = std::env::current_exe().unwrap();
    Command::new(program).args(ENTRY).arg("role///child").spawn().unwrap();
}

struct Mock {
    habit: String,
    position: Position,
}

impl Mock {
    fn set(&mut self, text: &str) {
        self.position = self.position.game().position(text).unwrap();
    }

    fn choose(&mut self) -> String {
        match self.habit.as_str() {
            "crash-once" if File::create_new("crashed").is_err() => {}
            "crash" | "crash-once" => {
                eprintln!("out of cheese");
                exit(3);
            }
            "orphan" => {
                spawn_child();
                exit(3);
            }
            "hang" => hang(spawn_child),
            "flood" => loop {
                say("info string and another thing");
            },
            "endless-line" => loop {
                stdout().write_all(&[b'x'; 4096]).unwrap();
            },
            "chatter" => {
                let noise =
                    [b"info \xff\xfe noise\r\n".repeat(5_000), b"x".repeat(1 << 21)].concat();
                stdout().write_all(&noise).unwrap();
                std::io::stderr().write_all(&noise).unwrap();
                say("");
            }
            // An occupied square: the last move's, or one of Reversi's first four.
            "cheat" => return self.position.moves().pop().unwrap_or_else(|| "d4".to_owned()),
            "resign" => return "resign".to_owned(),
            _ => {}
        }
        self.position.nearby_moves().remove(0)
    }

    fn ugi(&mut self, verb: &str, rest: &str) {
        match verb {
            "ugi" => say("id name mock\nugiok"),
            "isready" => say("readyok"),
            "position" => self.set(&rest.replace("startpos", "start").replace("fen ", "")),
            "go" if self.habit == "blank" => say("bestmove"),
            "go" if self.habit == "twice" => {
                say(&format!("bestmove {}\nbestmove 0", self.choose()))
            }
            "go" => say(&format!("bestmove {} ponder 0", self.choose())),
            _ => {}
        }
    }

    fn nboard(&mut self, verb: &str, rest: &str) {
        match (verb, rest.split_once("BO[8 ")) {
            ("ping", _) => say(&format!("pong {rest}")),
            ("set", Some((_, board))) => self.set(&board[..66].replace('*', "X")),
            ("go", _) => say(&format!("status\n=== {}/0.00/0.0", self.choose().to_uppercase())),
            _ => {}
        }
    }

    /// A `strict` one must be told of each pass, and any other refuses to be.
    fn gtp(&mut self, verb: &str, rest: &str) {
        let is_strict = self.habit == "strict";
        if !is_strict && self.position.forced_pass().is_some() {
            self.position.play("pass").unwrap();
        }
        let mover = self.position.game().side(self.position.viewpoint()).to_lowercase();
        let reply = match (verb, rest.strip_prefix(&mover)) {
            ("boardsize" | "clear_board", _) => {
                self.set("start");
                Some(String::new())
            }
            ("play", Some(mv)) => self.position.play(mv.trim()).ok().map(|_| String::new()),
            ("genmove", Some(_)) => {
                let mv = self.choose();
                Some(self.position.play(&mv).unwrap_or(mv))
            }
            _ => None,
        };
        say(&reply.map_or_else(|| "? no\n".to_owned(), |text| format!("= {text}\n")));
    }

    fn gomocup(&mut self, verb: &str, rest: &str) {
        let grid = GomocupGrid::of(self.position.game()).unwrap();
        let point = if verb == "TURN" { rest } else { verb };
        let numbers: Vec<i64> = point.split(',').map_while(|it| it.parse().ok()).collect();
        if let [x, y, ..] = numbers[..] {
            self.position.play(&grid.move_at(GomocupPoint { x, y }).unwrap()).unwrap();
        }
        match verb {
            "START" | "RECTSTART" => {
                self.set("start");
                say("MESSAGE hello\nOK");
            }
            "PLAY" => say(rest),
            "BEGIN" | "TURN" | "DONE" if self.habit == "off-board" => say("-1,99"),
            "BEGIN" | "TURN" | "DONE" => {
                let mv = self.choose();
                let GomocupPoint { x, y } = grid.point_of(&mv).unwrap();
                let _ = self.position.play(&mv);
                let prefix = if self.habit == "suggest" { "SUGGEST " } else { "" };
                say(&format!("DEBUG 1,1\n{prefix}{x},{y}"));
            }
            _ => {}
        }
    }
}
