//! `plyforge book`, and `--book`.

use std::fs;

use crate::Home;

const SEARCH: &str = "--depth 2 --threads 1 --hash 1";

#[test]
fn a_book_is_built_extended_from_games_merged_and_played_from() {
    let home = Home::new();
    let build = |arguments: &str| home.run(&format!("book build {arguments} {SEARCH}")).out;
    assert_eq!(build("a.book reversi --positions 4"), "reversi: 4 positions\n");
    assert_eq!(build("a.book reversi --positions 6"), "reversi: 6 positions\n");
    fs::write(home.0.path().join("games.txt"), "f5f4e3f6d3c5\n").unwrap();
    assert_eq!(build("b.book reversi --games games.txt --plies 4"), "reversi: 5 positions\n");
    assert_eq!(home.run("book merge both.book a.book b.book").status, Some(0));

    let shown = home.run("book show reversi f5f4e3f6 --book both.book --json").object();
    assert_eq!(
        (&shown["moves"][0]["proof"], &shown["moves"][0]["depth"]),
        (&"none".into(), &2.into())
    );
    let played = home.run("analyze reversi f5f4e3f6 --book both.book --hash 1 --json").object();
    assert_eq!((&played["best"], &played["nodes"]), (&shown["moves"][0]["move"], &0.into()));
    assert!(
        home.run("book show reversi f5f4e3f6d3 --book both.book").out.contains("not in the book")
    );
    let players = "--player main:book=both.book --player main --nodes 50 --hash 1";
    assert_eq!(home.run(&format!("match reversi {players} --games 2")).status, Some(0));
}

#[test]
fn a_file_that_is_not_this_games_book_is_refused_and_kept() {
    let home = Home::of("1");
    let read = |name: &str| fs::read(home.0.path().join(name)).unwrap();
    let before = ["reversi.book", "records.jsonl"].map(read);
    for arguments in [
        "book build reversi.book pente",
        "book build records.jsonl reversi",
        "book merge records.jsonl reversi.book",
        "book show kalah --book reversi.book",
        "analyze kalah --book reversi.book",
        "analyze reversi --book reversi.book --no-book",
        "book show reversi",
    ] {
        assert_eq!(home.run(arguments).status, Some(2), "{arguments}");
    }
    assert_eq!(["reversi.book", "records.jsonl"].map(read), before);
}

#[test]
fn a_stored_book_opens_and_grows() {
    let home = Home::of("1");
    let shown = home.run("book show reversi f5 --book reversi.book --json").object();
    assert_eq!((&shown["positions"], &shown["moves"][0]["move"]), (&6.into(), &"d6".into()));
    let grown = home.run(&format!("book build reversi.book reversi --positions 7 {SEARCH}"));
    assert_eq!(grown.out, "reversi: 7 positions\n");
}
