//! The help, the manual page and the completions.

use crate::run;

/// The words that name each command, at any depth, with its help.
fn helps(words: &str) -> Vec<(String, String)> {
    let run = run(&format!("{words} --help"));
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{words}");
    let listed = run.out.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&it| it != "help");
    let inner: Vec<_> = names.flat_map(|name| helps(&format!("{words} {name}"))).collect();
    [(words.to_owned(), run.out)].into_iter().chain(inner).collect()
}

/// The flags that a help page explains.
fn flags(help: &str) -> impl Iterator<Item = &str> {
    let lines = help.lines().filter(|line| line.starts_with("      --"));
    lines.filter_map(|line| line.trim().split([' ', '[']).next())
}

/// Commands and flags are kept for good: accept a new snapshot only if it takes none away.
#[test]
fn the_help_of_every_command() {
    let page = |(words, help)| format!("$ plyforge{words} --help\n{help}\n");
    insta::assert_snapshot!("help", helps("").into_iter().map(page).collect::<String>());
}

#[test]
fn every_command_has_examples() {
    for (words, help) in helps("").iter().filter(|(words, _)| words.matches(' ').count() < 2) {
        let (_, examples) = help.split_once("Examples:").expect(words);
        assert!(examples.contains(&format!("plyforge{words}")), "{words}");
    }
}

#[test]
fn the_manual_page_has_every_command_flag_and_key() {
    let page = run("man").out.replace("\\-", "-");
    assert_eq!(page.matches("\n.TH ").count(), 1);
    for (words, help) in &helps("")[1..] {
        let heading = format!(".SH \"PLYFORGE{}\"\n", words.to_uppercase());
        let (_, rest) = page.split_once(&heading).expect(&heading);
        let section = rest.split("\n.SH ").next().unwrap();
        for flag in flags(help) {
            assert!(section.contains(&format!("\\fB{flag}\\fR")), "{words} {flag}");
        }
    }
    for game in plyforge::Game::names().map(|name| name.parse::<plyforge::Game>().unwrap()) {
        assert!(game.keys().iter().all(|key| page.contains(&key.accepts)), "{game}");
    }
}

#[test]
fn the_completions_of_every_shell_have_every_flag() {
    let helps = helps("");
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&format!("completions {shell}")).out;
        for flag in helps.iter().flat_map(|(_, help)| flags(help)) {
            let flag = if shell == "fish" { flag.replace("--", "-l ") } else { flag.to_owned() };
            assert!(script.contains(&flag), "{shell} {flag}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_games_and_values() {
    let script = run("completions bash").out;
    for (line, expected) in [
        ("sol", "solve"),
        ("solve conn", "connect4"),
        ("tables build ka", "kalah"),
        ("review --game pe", "pente"),
        ("convert a.sgf --to js", "jsonl"),
        ("analyze kalah:pits=4 --li", "--lines"),
    ] {
        let ask = format!(
            r#"COMP_WORDS=(plyforge {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _plyforge plyforge "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}""#
        );
        let mut bash = std::process::Command::new("bash");
        let output = bash.args(["-c", &format!("{script}\n{ask}")]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), expected, "{line}");
    }
}
