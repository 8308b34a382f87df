use std::io::{self, Read};

use plyforge::record::{Format, ReadError, Reader};

use crate::{outline, record};

const NEXT: &str = "\n(;GM[4];B[hh])";

#[test]
fn a_game_over_a_limit_is_refused_and_the_next_is_read() {
    for (game, limit) in [
        (format!("(;GM[4]{}{})", "(;".repeat(200_000), ")".repeat(200_000)), "10,000"),
        (format!("(;GM[4]{})", "(;B[aa])".repeat(100_001)), "100,000 moves"),
        (format!("(;GM[4]C[{}])", "x".repeat(17 << 20)), "16 MB"),
    ] {
        let games = outline(game + NEXT, None);
        assert!(games[0].contains(limit), "{}", games[0]);
        assert_eq!(games[1], "gomoku h8");
    }
    assert!(
        outline(format!("[Event \"\"]\nf5 {}", "(".repeat(200_000)), None)[0].contains("10,000")
    );
}

#[test]
fn a_very_long_game_needs_no_deep_stack() {
    let moves: Vec<String> = (0..30_000).map(|it| format!("{}:0", 2 * it)).collect();
    let text = record(moves.join(" ")).write(Format::Jsonl).unwrap().text;
    assert_eq!(record(text).moves(), moves);
}

#[test]
fn games_are_given_before_the_file_is_read_to_its_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let file = NEXT.repeat(10_000);
    let mut reader = Reader::new(file.as_bytes().chain(Broken), None);
    assert!(reader.by_ref().take(10_000).all(|entry| entry.is_ok()));
    assert!(matches!(reader.next(), Some(Err(ReadError::Io(_)))));
    assert!(reader.next().is_none());
}

#[test]
fn a_file_without_games_is_refused() {
    assert_eq!(outline("", None), ["it holds no game"]);
    assert_eq!(outline("Dear reader,\nhello.", None), ["it holds no game"]);
    assert!(outline(b"\xffRenLib\xff\x03\x00", None)[0].contains("binary"));
}
