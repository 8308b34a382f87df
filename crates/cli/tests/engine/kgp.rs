use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use crate::client::{TIMEOUT, command, fits};

/// A mock server on loopback, with the engine connected to it.
struct Server {
    engine: Child,
    stream: BufReader<TcpStream>,
}

impl Server {
    fn start(arguments: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let mut engine = command(&format!("kalah --connect {address} {arguments}"));
        let engine = engine.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stream, _) = listener.accept().unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        Self { engine, stream: BufReader::new(stream) }
    }

    fn greeting(version: &str, mode: &str, limit: &str) -> Self {
        let mut server = Self::start(&format!("--mode {mode} {limit}"));
        server.ask(&format!("2 kgp {version}"), "set info:name \"Plyforge *\"");
        server.skip_to(&format!("mode {mode}"));
        server
    }

    fn send(&mut self, line: &str) {
        self.stream.get_mut().write_all(format!("{line}\r\n").as_bytes()).unwrap();
    }

    fn read(&mut self) -> String {
        let mut line = String::new();
        self.stream.read_line(&mut line).unwrap();
        line.strip_suffix("\r\n").expect("a line that ends in CR LF").to_owned()
    }

    fn ask(&mut self, line: &str, pattern: &str) {
        self.send(line);
        let reply = self.read();
        assert!(fits(pattern, &reply), "`{line}` got `{reply}`, not `{pattern}`");
    }

    /// Reads up to a line, and returns the one before it.
    fn skip_to(&mut self, pattern: &str) -> Option<String> {
        std::iter::repeat_with(|| self.read()).take_while(|line| !fits(pattern, line)).last()
    }

    /// The engine's exit status, and all that it printed.
    fn exit(self) -> (Option<i32>, String) {
        let output = self.engine.wait_with_output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }
}

#[test]
fn freeplay_moves_at_once_then_improves_and_yields() {
    let mut server = Server::greeting("1 0 1", "freeplay", "--depth 8");
    // Pit 1 captures twenty stones.
    server.ask("6 state <3,0,0,1,0,2,1,20,1>", "@6 move *");
    assert_eq!(server.skip_to("@6 yield").unwrap(), "@6 move 1");
    server.send("8@6 stop");
    server.ask("10 state <3,0,0,1,2>", "@10 error \"*is not a board\"");
    server.ask("12 dance", "@12 error \"there is no command `dance`\"");
    server.ask("14 ping", "@14 pong");
    server.send("goodbye");
    let (status, text) = server.exit();
    assert!(status == Some(0) && text.starts_with("positions answered: 1\n"), "{text}");
}

#[test]
fn pings_and_further_requests_are_answered_during_a_search() {
    let mut server = Server::greeting("1 0 1", "freeplay", "--time 2h");
    let board = format!("<12,0,0{}>", ",12".repeat(24));
    server.ask(&format!("4 state {board}"), "@4 move *");
    server.send("error \"No state associated with id\"\r\n6 ping");
    server.skip_to("@6 pong");
    server.send("8 state <2,3,3,0,1,1,1>");
    server.skip_to("@8 move 2");
    server.send("10@4 stop");
    assert_eq!(server.skip_to("@8 yield").unwrap(), "@8 move 2");
    server.send("goodbye");
    assert_eq!(server.exit(), (Some(0), "positions answered: 2\n".into()));
}

#[test]
fn verify_follows_the_reference_server() {
    let mut server = Server::greeting("1 0 1", "verify", "--depth 1");
    server.ask("4 problem <3,0,0,3,3,3,3,3,3> 0", "1@4 solution <3,1,0,0,4,4,3,3,3> true");
    server.send("6@1 ok");
    // The capture gives South more than half of the stones, which ends the game.
    server.ask("8 problem <3,0,0,1,0,2,1,20,1> 0", "3@8 solution <3,23,2,0,0,0,0,0,0> false");
    server.send("goodbye");
    assert_eq!(server.exit(), (Some(0), "problems answered: 2\n".into()));
}

#[test]
fn verify_follows_the_draft_and_fails_if_the_server_objects() {
    let mut server = Server::greeting("1 1 0", "verify", "--depth 1");
    server.ask("4 problem <3,0,0,1,0,2,1,20,1> 1", "1@4 solution <3,21,0,0,0,2,1,0,1> 0");
    server.send("6@1 error \"Was a repeat move\"\r\ngoodbye");
    let (status, text) = server.exit();
    assert!(status == Some(1) && text.contains("the server says: Was a repeat move"), "{text}");
}

#[test]
fn a_server_of_another_version_is_left() {
    let mut server = Server::start("--depth 1");
    server.ask("kgp 2 0 0", "goodbye");
    let (status, text) = server.exit();
    assert!(status == Some(1) && text.contains("speaks KGP 2 0 0"), "{text}");
}
