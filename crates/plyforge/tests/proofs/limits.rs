//! Files that are malformed or past a limit.

use std::io::{self, Read};

use super::*;

const HEADER: &str = "plyforge-proof 1\ngame connect4\nposition 4455\nat-least 1 1\n";

fn refusal(source: impl Read) -> String {
    ProofFile::verify(source).unwrap_err().to_string()
}

#[test]
fn each_fault_is_named() {
    let chain: String = (1..=1001).map(|id| format!("{id} play 1={}\n", id - 1)).collect();
    for (nodes, expected) in [
        ("1 play 3=1", "line 5: node 1 is used before it is given"),
        ("1 play 3=2\n2 answer *=1", "node 2 is used before"),
        ("1 play 3=99999999999999999999999", "is not the number of a node"),
        ("4000000000 play 3=0", "node 1 should come here"),
        ("", "node 1 is missing"),
        ("1 play 3=0 4=0", "`play` with one"),
        ("1 answer *=0 *=0", "given twice"),
        ("at-least 2 1", "given twice"),
        ("at-most -2147483648 0", "a claim is a value"),
        (&chain, "line 1005: a line of play is longer than the limit"),
        (&format!("1 answer{}", " 1=0".repeat(1001)), "limit of 1,000 defences"),
        (&format!("1 play {}=0", "1".repeat(33)), "limit of 32 bytes"),
        ("1 play 3=0", "fails after 3: the strategy ends"),
        ("1 play 8=0", "fails at its start: node 1 plays 8"),
        ("1 answer *=0", "the other player's turn"),
    ] {
        let refusal = refusal(format!("{HEADER}{nodes}").as_bytes());
        assert!(refusal.contains(expected), "{refusal}");
    }
    assert!(refusal(HEADER.replace("proof 1", "proof 2").as_bytes()).contains("version 2"));
    assert!(refusal(HEADER.replace("at-least 1 1", "").as_bytes()).contains("needs a"));
    assert!(refusal(&b"(;GM[4])"[..]).contains("starts with"));
}

#[test]
fn endless_input_is_refused() {
    assert!(refusal(HEADER.as_bytes().chain(io::repeat(b'1'))).contains("limit of 1 MB"));
    let comments = std::iter::repeat(format!("#{}", "x".repeat(1 << 19)));
    let refusal = plyforge_proof::Certificate::read(comments).unwrap_err();
    assert!(refusal.contains("limit of 64 MB"));
}

#[test]
fn the_moves_of_both_strategies_count_against_the_limit() {
    let proof = prove(&mut engine(), &position("kalah:pits=3,stones=3", ""), Goal::Value).unwrap();
    let within = |moves| ProofFile::verify_within(proof.to_string().as_bytes(), moves);
    assert!(within(proof.moves_checked()).is_ok());
    assert!(matches!(within(proof.moves_checked() - 1), Err(ProofError::TooLarge { .. })));
}

#[test]
fn a_long_solve_is_refused_before_any_move_is_sought() {
    let (mut engine, start) = (engine(), position("connect4", "4455"));
    let request = Request::new(Goal::Value);
    let mut analysis = engine.run(&start, &request);
    analysis.nodes = 5_000_001;
    let built = ProofFile::build(&mut engine, &start, &request, &analysis);
    assert!(matches!(built, Err(ProofError::TooLarge { .. })));
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let text =
        prove(&mut engine(), &position("connect4", "4455"), Goal::Value).unwrap().to_string();
    let saved =
        format!("\u{feff}# Mine\n\n{}", text.trim_end()).replace(' ', " \t").replace('\n', " \r\n");
    assert_eq!(ProofFile::verify(saved.as_bytes()).unwrap().to_string(), text);
}
