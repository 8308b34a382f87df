//! `solve --proof` and `verify`.

use std::fs;

use crate::Home;

#[test]
fn a_proof_is_written_verified_and_exported() {
    let home = Home::new();
    let solved = home.run("solve gomoku h8 a1 i8 a15 h9 o1 h10 o15 --hash 1 --proof win");
    assert_eq!(solved.status, Some(0), "{}", solved.err);
    assert!(home.run("verify win").out.contains("Verified: Black wins"));
    assert_eq!(home.run("verify win --json").object()["at_least"], 1);
    assert!(home.run("verify win --to sgf").out.contains("Any move not listed"));
    assert_eq!(home.run("verify win --to psq").status, Some(2));
    assert_eq!(home.run("verify win --max-moves 100").status, Some(1));

    let text = fs::read_to_string(home.0.path().join("win")).unwrap();
    let refused = home.run_with("verify -", &text.replace("*=", "a2="));
    assert_eq!(refused.status, Some(1));
    assert!(refused.err.contains("a3 is not answered"), "{}", refused.err);
    assert_eq!(home.run("verify nothing").status, Some(2));
}

#[test]
fn without_a_proof_the_old_file_stays() {
    let home = Home::new();
    fs::write(home.0.path().join("old"), "mine").unwrap();
    for (arguments, status, reason) in [
        ("gomoku h8 --nodes 100 --proof old", 1, "no proven result"),
        ("gomoku:size=infinite --proof old", 2, "countless"),
        ("kalah --proof missing/new", 2, "cannot write"),
    ] {
        let run = home.run(&format!("solve {arguments} --hash 1"));
        assert!(run.status == Some(status) && run.err.contains(reason), "{arguments}: {}", run.err);
    }
    assert_eq!(fs::read_to_string(home.0.path().join("old")).unwrap(), "mine");
}

#[test]
fn stored_proofs_are_still_accepted() {
    let home = Home::of("1");
    assert!(home.run("verify connect4.proof").out.contains("is exactly +18"));
    assert!(home.run("verify renju.proof").out.contains("Black wins"));
}
