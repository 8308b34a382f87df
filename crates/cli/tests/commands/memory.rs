//! Files that are made of many small items are read under a cap on memory.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use tempfile::tempdir;

use crate::feed;

const INPUT_BYTES: usize = 5 << 20;
/// For the heap and the stacks. A tree of values or tokens takes 30 to 150 times its text.
const CAP_BYTES: usize = 20 * INPUT_BYTES;

fn spawn_capped(arguments: &str, home: &std::path::Path) -> Child {
    let script = format!("ulimit -d {} && exec \"$0\" {arguments}", CAP_BYTES >> 10);
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_plyforge")]).env("PLYFORGE_HOME", home);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A file in which `item` stands for `@` as often as fits.
fn filled(frame: &str, item: &str) -> String {
    frame.replace('@', &item.repeat(INPUT_BYTES / item.len()))
}

fn long_foreign_array() -> String {
    filled(r#"{"format":1,"game":"reversi","moves":["f5"],"x":[@0]}"#, r#"{"a":0},"#)
}

#[test]
fn every_reader_keeps_within_the_cap() {
    let ours = |fields: &str| format!(r#"{{"format":1,"game":"reversi",{fields}}}"#);
    let home = tempdir().unwrap();
    for (file, refusal) in [
        (long_foreign_array(), ""),
        (filled(&ours(r#"@"moves":[]"#), r#""a":0,"b":0,"#), ""),
        (filled(&ours(r#""moves":[@""]"#), r#""","#), "100,000 moves"),
        (filled(&ours(r#""moves":[],"properties":{"0":[["a"@]]}"#), r#","""#), ""),
        (filled(r#"{"oldR":1,"position":{"moves":[{"m":"f5"}]},"x":[@0]}"#, "[],"), ""),
        (filled("(;GM[4]XX@)", "[]"), ""),
        (filled("(;GM[4]@)", ";"), ""),
        (filled("(;GM[Othello]XX@;)", "[]"), ""),
        (filled("[Event \"\"]\n@\nf5", "[A \"\"]"), ""),
        (filled("[Event \"\"]\n@", "f5"), "100,000 moves"),
        (filled("<database><game><move>@</move></game></database>", "a "), "100,000 moves"),
        (filled("Piskvorky 15x15@", ","), ""),
        (filled("winner,game_moves\n@", ","), "64 kB"),
        (filled("H0 @", "H1 "), "100,000 moves"),
        (filled("@", "4"), "100,000 moves"),
        (filled("@", "4 "), "100,000 moves"),
        (filled("@", "z\n"), "no format"),
    ] {
        let run = feed(spawn_capped("convert - --to jsonl", home.path()), &file);
        let is_refused = !refusal.is_empty();
        assert_eq!(run.status, Some(is_refused.into()), "{}: {}", &file[..60], run.err);
        assert!(run.err.contains(refusal), "{}: {}", &file[..60], run.err);
    }
}

#[test]
fn the_server_opens_and_exports_an_upload_within_the_cap() {
    let home = tempdir().unwrap();
    let mut server = spawn_capped("serve --port 0 --no-open", home.path());
    let mut greeting = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let address = greeting.split("http://").nth(1).unwrap().split(['/', ' ', '\n']).next().unwrap();
    let file = long_foreign_array();
    let answers = ["/import", "/export"].map(|path| {
        let (mut stream, mut answer) = (TcpStream::connect(address)?, String::new());
        let head =
            format!("Host: {address}\r\nConnection: close\r\nContent-Length: {}", file.len());
        write!(stream, "POST {path} HTTP/1.1\r\nOrigin: http://{address}\r\n{head}\r\n\r\n{file}")?;
        stream.read_to_string(&mut answer).map(|_| answer)
    });
    server.kill().unwrap();
    server.wait().unwrap();
    for answer in answers.map(Result::unwrap) {
        assert!(answer.starts_with("HTTP/1.1 200") && answer.len() > file.len(), "{answer:.200}");
    }
}
