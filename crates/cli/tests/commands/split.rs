//! `plyforge split`.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{Home, finish};

#[test]
fn two_processes_give_the_known_value_though_one_is_killed() {
    let home = Home::new();
    assert_eq!(home.run("split init work kalah:stones=3 --depth 4").status, Some(0));
    let start = |shard| {
        home.spawn(&format!("split work work --shard {shard}/2 --threads 1 --hash 8 --json"))
    };
    let (mut killed, survivor) = (start(1), start(2));
    // It reports when its first job is done.
    let mut report = String::new();
    BufReader::new(killed.stderr.as_mut().unwrap()).read_line(&mut report).unwrap();
    killed.kill().unwrap();
    assert!(report.contains("left: about"), "{report}");
    killed.wait().unwrap();
    assert_eq!(finish(survivor).objects()[0]["bounds"], json!([2, 2]));
    assert_eq!(home.run("split jobs work").out, "");
}

#[test]
fn jobs_are_listed_run_elsewhere_and_merged() {
    let (home, elsewhere) = (Home::new(), Home::new());
    home.run("split init work connect4:width=5,height=4 --depth 2");
    let mut results = String::new();
    while let jobs = home.run("split jobs work --weak").out
        && !jobs.is_empty()
    {
        results = elsewhere.run_with("split run --hash 1", &jobs).out;
        assert_eq!(results.lines().count(), jobs.lines().count());
        assert_eq!(home.run_with("split merge work", &results).status, Some(0));
    }
    assert_eq!(home.run("split status work --json").object()["bounds"], json!([0, 0]));
    assert!(home.run_with("split merge work", &results).out.contains("0 new results"));

    let lie = json!({"game": "connect4:width=5,height=4", "position": "start", "bounds": [1, 5],
        "nodes": 1, "timed_out": false});
    let refused = home.run_with("split merge work", &lie.to_string());
    assert!(refused.status == Some(1) && refused.err.contains("contradiction"), "{}", refused.err);
    assert_eq!(elsewhere.run_with("split run --hash 1", "{}").status, Some(1));
    assert_eq!(elsewhere.run("split status work").status, Some(2));
}

#[test]
fn a_stored_folder_goes_on_from_its_results() {
    let home = Home::of("1");
    assert_eq!(home.run("split status split --json").object()["jobs_done"], 1);
    assert_eq!(home.run("split work split --hash 1 --json").objects()[0]["bounds"], json!([6, 6]));
}
