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
    assert_eq!(
        outline("Dear reader,\nhello.", None),
        ["it holds no game, or it is in no format that Plyforge reads"]
    );
}

#[test]
fn a_file_of_unknown_format_gets_one_message() {
    for (file, words) in [
        (&b"\x7fELF\x02\x01\0\0"[..], "binary"),
        (b"day,rain\n2031-01-09,10.8\n2031-01-10,0.9\n2031-01-19,8.0\n", "no format"),
        (b"name:a/b,c\nname:d/e,f\n", "no format"),
        (b"x99 y80 z70\nx98 y81 z77\n", "no format"),
        (b"{\"rain\":1}\n{\"rain\":2}\n", "JSON"),
        (b"[Event \"a\"]\n1. e4 e5 2. Nf3 *\n[Event \"b\"]\n1. d4 Nf6 *", "chess"),
    ] {
        let games = outline(file, None);
        assert!(games.len() == 1 && games[0].contains(words), "{games:?}");
    }
}

#[test]
fn a_game_without_end_is_refused_without_waiting_for_it() {
    for start in
        ["(;GM[4]C[", "{\"format\":1,\"a\":\"", "[Event \"\"]\n{", "f5", "<database><game>"]
    {
        let mut reader = Reader::new(start.as_bytes().chain(io::repeat(b'x')), None);
        assert!(reader.next().unwrap().unwrap_err().to_string().contains("16 MB"), "{start}");
    }
}
