//! Networks that are named with `--weights`.

use std::fs;

use plyforge_search::framing::{BinaryFormat, HEADER_BYTES};
use serde_json::Value;

use crate::Home;

const NETWORKS: [(&str, &str); 4] = [
    ("gomoku h8 i9", "gomoku/assets/network.bin"),
    ("pente K10 L11", "pente/assets/network.bin"),
    ("reversi f5d6", "reversi/assets/network.bin"),
    ("kalah 3", "kalah/assets/networks.bin"),
];

fn embedded(path: &str) -> Vec<u8> {
    fs::read(format!("{}/../games/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The file with other contents, and a checksum that fits them.
fn edited(file: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let (kind, version) = (file[..8].try_into().unwrap(), file[8].into());
    let mut contents = file[HEADER_BYTES..].to_vec();
    edit(&mut contents);
    BinaryFormat { kind, version }.encode(&contents)
}

/// Random weights. The numbers at either end stay, as they have ranges.
fn scrambled(file: &[u8]) -> Vec<u8> {
    edited(file, |it| {
        let end = it.len() - 100;
        fastrand::Rng::with_seed(1).fill(&mut it[100..end]);
    })
}

fn answer(home: &Home, weights: Option<Vec<u8>>, command: &str) -> Value {
    let flag = weights.map_or("", |bytes| {
        fs::write(home.0.path().join("w.bin"), bytes).unwrap();
        "--weights w.bin"
    });
    home.run(&format!("{command} {flag} --threads 1 --hash 1 --json")).object()
}

#[test]
fn a_network_decides_the_estimates() {
    let home = Home::new();
    for (position, path) in NETWORKS {
        let [usual, same, other] = [None, Some(embedded(path)), Some(scrambled(&embedded(path)))]
            .map(|it| {
                answer(&home, it, &format!("analyze {position} --nodes 3000"))["lines"].take()
            });
        assert!(usual == same && usual != other, "{position}");
    }
}

#[test]
fn no_network_changes_a_proven_value() {
    let home = Home::new();
    let ending = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3h4f1e1f2g1b1f8g8b3h3b2h5b7";
    for (position, (_, path)) in [
        ("gomoku h8 a1 i8 a3 h9 o1 i9 o4 j8 a5", NETWORKS[0]),
        (&format!("reversi {ending}"), NETWORKS[2]),
        ("kalah:pits=4,stones=3", NETWORKS[3]),
    ] {
        let [usual, other] = [None, Some(scrambled(&embedded(path)))]
            .map(|it| answer(&home, it, &format!("solve {position}")));
        assert_ne!(usual["proof"], "none");
        assert_eq!((&usual["proof"], &usual["value"]), (&other["proof"], &other["value"]));
    }
}

#[test]
fn a_file_that_cannot_serve_is_refused_with_its_cause() {
    let (home, good) = (Home::new(), embedded(NETWORKS[0].1));
    let newer = [&good[..8], &[9], &good[9..]].concat();
    for (file, flags, cause) in [
        (b"my notes".to_vec(), "", "no weights file"),
        (good[..good.len() - 1].to_vec(), "", "checksum"),
        (newer, "", "format version 9"),
        (edited(&good, |it| it.push(0)), "", "wrong length"),
        (edited(&good, |it| *it.last_mut().unwrap() = 1), "", "out of range"),
        (embedded(NETWORKS[1].1), "", "for pente, not for gomoku"),
        (good.clone(), "--engine classic", "has no weights"),
    ] {
        fs::write(home.0.path().join("w.bin"), file).unwrap();
        let run = home.run(&format!("analyze gomoku --weights w.bin {flags}"));
        assert!(run.status == Some(2) && run.err.contains(cause), "{cause}: {}", run.err);
    }
}

#[test]
fn a_match_is_not_resumed_with_another_network() {
    let (home, good) = (Home::new(), embedded(NETWORKS[3].1));
    let words =
        "match kalah --player main:weights=w.bin --player main --nodes 50 --out m.jsonl --resume";
    fs::write(home.0.path().join("w.bin"), &good).unwrap();
    assert_eq!(home.run(&format!("{words} --games 2")).status, Some(0));
    fs::write(home.0.path().join("w.bin"), scrambled(&good)).unwrap();
    let run = home.run(&format!("{words} --games 4"));
    assert!(run.status != Some(0) && run.err.contains("\"weights\" differs"), "{}", run.err);
}
