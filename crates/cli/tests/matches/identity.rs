//! A match never mixes the games of two versions of an engine, or of its openings.

use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{QUICK, assert_refused, command, errors, games, mock, report};

const OPPONENT: &str = "classic:depth=1";

fn append(path: &Path, text: &str) {
    fs::File::options().append(true).open(path).unwrap().write_all(text.as_bytes()).unwrap();
}

fn edit(path: &Path, change: impl Fn(&mut Value)) {
    let mut games = games(path);
    games.iter_mut().for_each(change);
    fs::write(path, games.iter().map(|it| format!("{it}\n")).collect::<String>()).unwrap();
}

/// A script in `bin` that runs `prelude` and then our engine.
#[cfg(unix)]
fn install_script(folder: &Path, prelude: &str) {
    use std::os::unix::fs::PermissionsExt;
    let engine = env!("CARGO_BIN_EXE_plyforge");
    let script =
        format!("#!/bin/sh\n{prelude}\nexec '{engine}' engine kalah --hash 1 --threads 1\n");
    fs::create_dir(folder.join("bin")).unwrap();
    fs::write(folder.join("bin/bot"), script).unwrap();
    fs::set_permissions(folder.join("bin/bot"), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_changed_file_of_an_engine_stops_a_resume_and_a_merge() {
    for (argument, keys) in [("net", ""), ("weights=net", ""), ("", "option.Weights=net")] {
        let folder = tempdir().unwrap();
        let (folder, net) = (folder.path(), folder.path().join("home/net"));
        fs::create_dir(folder.join("home")).unwrap();
        fs::write(&net, "1").unwrap();
        let spec = mock::spec("ugi", "kalah", "fair", &format!("dir=home,depth=1,{keys}"));
        let spec = spec.replace("',dir", &format!("' {argument},dir"));
        let players = [spec.as_str(), OPPONENT];
        let words = "kalah --opening-plies 0 --games 4";
        report(folder, &format!("{words} --shard 1/2 --out 1"), &players);
        let before = fs::read(folder.join("1")).unwrap();

        fs::write(&net, "2").unwrap();
        let cause = r#"line 1 is from another version of "mock": "net" differs"#;
        for flags in ["", "--shard 1/2"] {
            assert_refused(folder, &format!("{words} {flags} --out 1 --resume"), &players, cause);
        }
        assert_eq!(fs::read(folder.join("1")).unwrap(), before);
        report(folder, &format!("{words} --shard 2/2 --out 2"), &players);
        assert_refused(folder, "--merge 1 2", &[], cause);
        assert_eq!(report(folder, "--merge 1 2 --allow-mixed", &[])["games"], 4);

        fs::write(&net, "1").unwrap();
        assert_eq!(report(folder, &format!("{words} --out 1 --resume"), &players)["games"], 4);
    }
}

#[cfg(unix)]
#[test]
fn a_program_on_the_path_is_identified_and_its_log_is_not() {
    for cmd in ["bot log", "env bot log"] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        install_script(folder, "echo started >> \"$1\"");
        let path = format!("{}/bin:{}", folder.display(), std::env::var("PATH").unwrap());
        let resume = |games: u32| {
            let words = format!("kalah --depth 1 --games {games} --out m --resume");
            let players = [&format!("ugi:cmd={cmd}"), OPPONENT];
            command(folder, &words, &players).env("PATH", &path).output().unwrap()
        };
        for output in [2, 4].map(resume) {
            assert!(output.status.success(), "{}", errors(&output));
        }
        append(&folder.join("bin/bot"), "# rebuilt\n");
        assert!(errors(&resume(6)).contains(r#""bot" differs"#));
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_changes_during_a_match_is_not_started_again() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("net"), "1").unwrap();
    // Its first start is the runner's test, and its second is for the first pair of games.
    install_script(folder.path(), "test -e started && echo 2 > net; : > started");
    let words = format!("kalah {QUICK} --games 4 --concurrency 1 --out m");
    let output = command(folder.path(), &words, &["ugi:cmd=bin/bot net,depth=1"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(errors(&output).contains(r#""net" has changed during the match"#));
    assert_eq!(games(&folder.path().join("m")).len(), 8);
}

#[cfg(target_os = "linux")]
#[test]
fn built_in_players_are_identified_by_the_binary() {
    use std::process::Command;
    let folder = tempdir().unwrap();
    let folder = folder.path();
    report(folder, &format!("kalah {QUICK} --games 2 --out m"), &[]);
    // A child writes the copy, since a file that this process has had open may be busy.
    let resume_after = |change: &str, games: u32| {
        let script =
            format!("{change} && ./copy match kalah {QUICK} --games {games} --out m --resume");
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_plyforge")];
        Command::new("sh").args(arguments).current_dir(folder).output().unwrap()
    };
    assert!(resume_after("cp \"$0\" copy", 4).status.success());
    assert!(errors(&resume_after("echo >> copy", 6)).contains(r#""plyforge" differs"#));
}

#[test]
fn an_endgame_table_is_part_of_the_main_engine() {
    let folder = tempdir().unwrap();
    let run = |words: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_plyforge"));
        command.args(words.split(' ')).current_dir(&folder).env("PLYFORGE_HOME", folder.path());
        command.output().unwrap()
    };
    let words = "match kalah --player main --player classic --depth 1 --hash 1 --games 2 \
                 --opening-plies 0 --out m --resume";
    assert!(run(words).status.success());
    assert!(run("tables build kalah --stones 2").status.success());
    assert!(errors(&run(words)).contains(r#""endgame table" differs"#));
}

#[test]
fn other_openings_are_refused() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let random = format!("kalah {QUICK} --games 2 --out m --resume");
    report(folder, &random, &[]);
    edit(&folder.join("m"), |game| game["match"]["openings"] = json!("0123456789abcdef"));
    assert_refused(folder, &random, &[], "random openings of another version");

    let listed = format!("kalah {QUICK} --games 2 --out n --resume --openings list");
    fs::write(folder.join("list"), "1\n").unwrap();
    report(folder, &listed, &[]);
    append(&folder.join("list"), "2\n");
    assert_refused(folder, &listed, &[], "another match");
}

#[test]
fn games_without_digests_merge_only_with_each_other() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for shard in 1..=3 {
        report(folder, &format!("kalah {QUICK} --games 6 --shard {shard}/3 --out {shard}"), &[]);
    }
    for name in ["1", "2"] {
        edit(&folder.join(name), |game| {
            game["match"].as_object_mut().unwrap().retain(|key, _| key != "engines");
        });
    }
    assert_eq!(report(folder, "--merge 1 2", &[])["games"], 4);
    for order in ["1 3", "3 1"] {
        assert_refused(folder, &format!("--merge {order}"), &[], "may be from other engines");
    }
}

#[test]
fn a_merge_keeps_fields_that_it_does_not_know() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    report(folder, &format!("kalah {QUICK} --games 2 --out m"), &[]);
    edit(&folder.join("m"), |game| {
        (game["tags"], game["match"]["host"]) = (json!({"Event": "Cup"}), json!("a"));
    });
    report(folder, "--merge m --out merged", &[]);
    assert_eq!(games(&folder.join("merged")), games(&folder.join("m")));
}
