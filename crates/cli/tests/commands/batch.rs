use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{finish, run, run_with, spawn};

const SHOW: &str = "show connect4 --batch - --json";

#[test]
fn a_bad_line_is_answered_in_its_place_and_the_rest_go_on() {
    let run = run_with(SHOW, "# title\n44\n\n48\n% note\n123\n");
    let answers = run.objects();
    assert_eq!(answers.len(), 3);
    assert_eq!(answers[0]["moves"], json!(["4", "4"]));
    assert_eq!(answers[1]["line"], 4);
    assert!(answers[1]["error"].as_str().unwrap().contains("move 2"));
    assert_eq!(answers[2]["moves"], json!(["1", "2", "3"]));
    assert_eq!(run.status, Some(1));
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let expected = run_with(SHOW, "44\n123\n").out;
    let text = "\u{feff} 44 \r\n\t123\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let run = run_with(SHOW, bytes);
        assert_eq!((run.status, &run.out), (Some(0), &expected));
    }
}

#[test]
fn a_line_over_a_megabyte_is_refused() {
    let answers = run_with(SHOW, "4".repeat(3 << 20) + "\n44\n").objects();
    assert!(answers[0]["error"].as_str().unwrap().contains("1 MB"));
    assert_eq!(answers[1]["moves"], json!(["4", "4"]));
}

#[test]
fn shards_count_positions_and_not_lines() {
    let firsts = |shard: &str| -> Vec<String> {
        let run = run_with(&format!("{SHOW} --shard {shard}"), "# title\n1\n\n2\n3\n4\n5\n");
        run.objects().iter().map(|it| it["moves"][0].as_str().unwrap().to_owned()).collect()
    };
    assert_eq!(firsts("1/2"), ["1", "3", "5"]);
    assert_eq!(firsts("2/2"), ["2", "4"]);
}

#[test]
fn each_answer_comes_before_the_next_line_is_sent() {
    let mut child = spawn("perft reversi --depth 2 --batch - --json");
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, nodes) in [("start", "\"nodes\":12,"), ("f5", "\"nodes\":14,")] {
        writeln!(stdin, "{position}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(nodes));
    }
    drop(stdin);
    assert_eq!(finish(child).status, Some(0));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(SHOW);
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "44").unwrap();
    let run = finish(child);
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
}

#[test]
fn a_missing_file_is_named() {
    let run = run("show connect4 --batch no-such-file.txt");
    assert_eq!(run.status, Some(2));
    assert!(run.err.contains("no-such-file.txt"), "{}", run.err);
}
