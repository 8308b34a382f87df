//! Match files: resuming, sharding and merging.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{QUICK, assert_refused, command, errors, games, report, wait_until};

/// The games of a file without their times, which differ between runs.
fn untimed(path: &Path) -> Vec<Value> {
    let mut games = games(path);
    games.iter_mut().for_each(|game| game["match"]["microseconds"] = Value::Null);
    games
}

/// A line as the first version wrote it. It must stay readable.
fn line(number: u64, result: &str) -> String {
    let (players, entrants, microseconds) = match number % 2 {
        1 => (r#""slow","fast""#, "1,2", "3000,1000"),
        _ => (r#""fast","slow""#, "2,1", "1000,3000"),
    };
    format!(
        "{{\"format\":1,\"game\":\"kalah\",\"setup\":null,\"moves\":[\"{number}\"],\
         \"result\":\"{result}\",\"players\":[{players}],\"match\":{{\"format\":1,\"id\":\"x\",\
         \"number\":{number},\"entrants\":[{entrants}],\"specs\":[\"main\",\"main\"],\
         \"opening_plies\":0,\"reason\":\"rules\",\"detail\":null,\"turns\":[2,2],\
         \"microseconds\":[{microseconds}]}}}}\n"
    )
}

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_doubled() {
    let folder = tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("m.jsonl"));
    let words = |games: usize, name: &str| format!("kalah {QUICK} --games {games} --out {name}");
    let mut runner = command(folder, &words(1_000_000, "m.jsonl"), &[]).spawn().unwrap();
    wait_until("games are written", || fs::metadata(&path).is_ok_and(|it| it.len() > 2_000));
    runner.kill().unwrap();
    runner.wait().unwrap();
    let written = fs::read_to_string(&path).unwrap();
    let whole_lines = &written[..=written.rfind('\n').unwrap()];
    let numbers = whole_lines.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
    let highest = numbers.filter_map(|game| game["match"]["number"].as_u64()).max().unwrap();
    let count = highest as usize / 2 * 2 + 6;
    assert_eq!(report(folder, &(words(count, "m.jsonl") + " --resume"), &[])["games"], count);
    assert!(fs::read_to_string(&path).unwrap().starts_with(whole_lines));
    report(folder, &words(count, "unbroken.jsonl"), &[]);
    assert_eq!(untimed(&path), untimed(&folder.join("unbroken.jsonl")));
}

#[test]
fn a_file_cut_anywhere_resumes() {
    let folder = tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("m.jsonl"));
    let words = "kalah --games 4 --depth 1 --out m.jsonl --resume";
    let players = ["classic:name=é", "classic"];
    report(folder, words, &players);
    let (expected, text) = (untimed(&path), fs::read_to_string(&path).unwrap());
    let (end, accent) = (text.find('\n').unwrap(), text.rfind('é').unwrap());
    for length in [0, 3, end - 1, end, end + 1, end + 2, accent + 1, text.len() - 1] {
        for zeros in [0, 100] {
            fs::write(&path, [&text.as_bytes()[..length], &vec![0; zeros]].concat()).unwrap();
            assert_eq!(report(folder, words, &players)["games"], 4);
            assert_eq!(untimed(&path), expected, "cut at {length}");
        }
    }
}

#[test]
fn a_file_that_is_not_this_match_is_left_untouched() {
    let folder = tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("m.jsonl"));
    let words = format!("kalah {QUICK} --games 2 --out m.jsonl");
    report(folder, &words, &[]);
    let ours = fs::read_to_string(&path).unwrap();
    let wide = ours.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (content, flags, cause) in [
        (ours.clone().into_bytes(), "", "is not empty"),
        (ours.clone().into_bytes(), "--resume --seed 1", "line 1 is from another match"),
        (ours.clone().into_bytes(), "--resume --opening-plies 2", "another match"),
        (
            ours.replace("{\"format\":1,\"id", "{\"format\":2,\"id").into_bytes(),
            "--resume",
            "format 2",
        ),
        (format!("{{\"format\":1\n{ours}").into_bytes(), "--resume", "line 1 is not JSON"),
        (b"my notes".to_vec(), "--resume", "line 1 is not JSON"),
        (wide, "--resume", "line 1 is not JSON"),
        (b"\xff\xfe".to_vec(), "--resume", "UTF-16"),
    ] {
        fs::write(&path, &content).unwrap();
        assert_refused(folder, &format!("{words} {flags}"), &[], cause);
        assert_eq!(fs::read(&path).unwrap(), content);
    }
}

#[cfg(unix)]
#[test]
fn a_match_ends_when_the_reader_of_its_file_has_gone() {
    use std::process::Stdio;
    let folder = tempdir().unwrap();
    let words = format!("kalah {QUICK} --games 1000000 --out /dev/stdout");
    let mut runner = command(folder.path(), &words, &[]);
    let mut runner = runner.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(&mut runner.stdout.take().unwrap(), &mut [0]).unwrap();
    wait_until("the runner has ended", || runner.try_wait().unwrap().is_some());
    assert!(errors(&runner.wait_with_output().unwrap()).contains("cannot write"));
}

#[test]
fn shards_merge_into_the_whole_match() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let words = format!("connect4 {QUICK} --player classic:depth=3 --games 6");
    let whole = report(folder, &format!("{words} --concurrency 3 --out whole"), &[]);
    for shard in 1..=4 {
        report(folder, &format!("{words} --shard {shard}/4 --out {shard}"), &[]);
    }
    let merged = report(folder, "--merge 4 2 1 3 2 --out merged", &[]);
    assert_eq!(merged["pairings"], whole["pairings"]);
    assert_eq!(untimed(&folder.join("merged")), untimed(&folder.join("whole")));
    let partial = command(folder, "--merge 1 3 4", &[]).output().unwrap();
    assert!(errors(&partial).contains("4 games missing"));
    fs::write(folder.join("other"), line(1, "p1")).unwrap();
    assert_refused(folder, "--merge 1 other", &[], "another match");
    assert_refused(folder, "--merge 1 --games 2", &[], "cannot be used with");
}

#[test]
fn a_report_counts_pairs_and_breaks_ties_by_time() {
    let folder = tempdir().unwrap();
    let results = [(1, "p1"), (2, "draw"), (4, "p1"), (3, "draw"), (5, "draw")];
    fs::write(folder.path().join("m"), results.map(|(it, result)| line(it, result)).concat())
        .unwrap();
    let report = report(folder.path(), "--merge m", &[]);
    assert_eq!(report["pairings"][0]["pairs"], json!([0, 1, 0, 1, 0]));
    let page = command(folder.path(), "--merge m", &[]).output().unwrap().stdout;
    let expected = "\
kalah: 5 games

#  Player  Points  Wins  Draws  Losses  Time/move
1  fast         5     1      3       1    0.50 ms
2  slow         5     1      3       1    1.50 ms

slow against fast: +1 =3 -1 (50.0%)
Elo 0.0 ± 296.6, normalized 0.0 ± 340.5, likelihood of superiority 50.0%
Pairs worth 0 to 4 points: 0, 1, 0, 1, 0
";
    assert_eq!(String::from_utf8(page).unwrap(), expected);
}

#[test]
fn a_damaged_line_is_named_and_the_rest_are_merged() {
    let folder = tempdir().unwrap();
    let lines = [line(1, "p1"), line(0, "p1"), line(3, "p3"), "[]\n".to_owned(), line(2, "p2")];
    fs::write(folder.path().join("m"), lines.concat()).unwrap();
    let output = command(folder.path(), "--merge m", &[]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!((2..=4).all(|number| errors(&output).contains(&format!("line {number} is"))));
    assert!(output.stdout.starts_with(b"kalah: 2 games"));
}
