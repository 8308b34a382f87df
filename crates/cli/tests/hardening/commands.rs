//! Damaged arguments and files through each command.
//!
//! Only values are damaged, never a flag's name or a path, so nothing leaves the trial's folder.
//! One limit always stays sound, so a run that does not end is a hang.

use std::fs;

use fastrand::Rng;
use plyforge::Game;
use plyforge::record::{Format, Node, Record};

use crate::noise::{damage, damaged_lines, fill, number, one_in, pick, sometimes, word};
use crate::positions::{any_game, play_on, position, variant};
use crate::trial::{Arguments, Trial, trials};

const FORMATS: &str = "jsonl moves sgf ggf pgn obf psq sav svg";
const RENJUNET: &str = r#"<?xml version="1.0"?><database><players><player id="1" name="A"/></players>
<games><game id="1" rule="1" black="1" white="1" bresult="0.5"><move>h8 i9 g7</move></game></games></database>"#;

/// Adds each of `flags` one time in `count`, with numbers for its `$`.
fn add_some(rng: &mut Rng, arguments: &mut Arguments, count: u32, flags: &str) {
    for flag in flags.split_whitespace() {
        match flag.split_once('=') {
            _ if !one_in(rng, count) => {}
            Some((name, value)) => {
                let value = fill(rng, value);
                arguments.flag(name, sometimes(rng, 10, value));
            }
            None => drop(arguments.word(format!("--{flag}"))),
        }
    }
}

fn add_search_flags(rng: &mut Rng, arguments: &mut Arguments) {
    if one_in(rng, 8) {
        arguments.flag("time", "1ms").flag("nodes", number(rng));
    } else {
        arguments.flag("nodes", word(rng, "1 2 30 200"));
        let time = word(rng, "time=$ms time=$s time=$h");
        add_some(rng, arguments, 6, time);
    }
    let threads = if one_in(rng, 20) { "0 -1 7 65536 18446744073709551615" } else { "1 2" };
    let hash = if one_in(rng, 30) { "0 -1 17592186044416 18446744073709551615" } else { "1 2" };
    arguments.flag("threads", word(rng, threads)).flag("hash", word(rng, hash));
    add_some(rng, arguments, 6, "depth=$ seed=$ no-book");
}

fn add_engine_flags(rng: &mut Rng, arguments: &mut Arguments) {
    add_search_flags(rng, arguments);
    add_some(rng, arguments, 4, "engine=classic");
    add_some(rng, arguments, 20, "eval=deny");
}

/// Changes a file that an earlier run wrote, if it did.
fn damage_file(rng: &mut Rng, path: &std::path::Path) {
    if let Ok(bytes) = fs::read(path) {
        fs::write(path, damage(rng, bytes)).unwrap();
    }
}

fn damage_folder(trial: &mut Trial<'_>, name: &str) {
    let entries = fs::read_dir(trial.path(name)).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().for_each(|path| damage_file(&mut trial.rng, path));
}

fn question(rng: &mut Rng, game: &Game) -> Arguments {
    let command = word(rng, "show perft analyze solve");
    let mut arguments = Arguments::new(command);
    match command {
        "perft" => {
            let is_narrow = !["gomoku", "pente"].contains(&game.name());
            let depths = if is_narrow { "0 1 2 2 2 -1" } else { "0 1 1 1 4294967296" };
            arguments.flag("depth", word(rng, depths));
        }
        "analyze" => {
            add_engine_flags(rng, &mut arguments);
            let lines = word(rng, "lines=$ lines=all");
            add_some(rng, &mut arguments, 2, lines);
            add_some(rng, &mut arguments, 12, "trace");
        }
        "solve" => {
            add_search_flags(rng, &mut arguments);
            add_some(rng, &mut arguments, 3, "weak all");
        }
        _ => {}
    }
    add_some(rng, &mut arguments, 2, "json");
    arguments
}

#[test]
fn a_question_about_one_position_is_answered_or_refused() {
    trials(40, |trial| {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let (mut arguments, text) = (question(rng, &game), position(rng, &game).to_string());
        let keeps_work = arguments.has("solve") && rng.bool();
        if keeps_work {
            arguments.flag("checkpoint", "work");
        }
        arguments.word(sometimes(rng, 6, game.to_string())).word(sometimes(rng, 3, text));
        trial.run(&arguments, "");
        if keeps_work {
            let work = trial.path("work");
            damage_file(&mut trial.rng, &work);
            trial.run(&arguments, "");
        }
    });
}

#[test]
fn a_batch_outlives_its_bad_lines() {
    trials(15, |trial| {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let mut arguments = question(rng, &game);
        add_some(rng, &mut arguments, 8, "shard=$/$");
        let sound = [(); 3].map(|()| position(rng, &game));
        let texts: Vec<_> = sound.iter().flat_map(|it| [it.to_string(), it.setup()]).collect();
        let lines: Vec<_> = (0..40).map(|_| pick(rng, &texts)).collect();
        let mut input = damaged_lines(rng, &lines[..6]);
        lines[6..].iter().for_each(|line| input.extend([damage(rng, line), vec![b'\n']].concat()));
        arguments.word(game.to_string()).flag("batch", word(rng, "- stdin"));
        trial.run(&arguments, input);
        trial.count("lines", lines.len());
    });
}

#[test]
fn play_takes_any_line_and_any_saved_game() {
    const COMMANDS: &str = "hint p p p now undo u redo + - v report auto l new help";
    trials(15, |trial| {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let start = position(rng, &game);
        let mut arguments = Arguments::new("play");
        add_engine_flags(rng, &mut arguments);
        add_some(rng, &mut arguments, 2, "json");
        add_some(rng, &mut arguments, 8, "level=$ first=computer colour=2 manual report");
        let mut resumed = arguments.clone();
        if one_in(rng, 4) {
            arguments.flag("log", format!("log.{}", word(rng, "jsonl jsonl moves sgf pgn sav")));
        }
        let moves =
            [start.nearby_moves(), play_on(rng, start.clone(), 9).moves(), vec!["1".into()]];
        let moves = moves.concat();
        let mut lines: Vec<_> = (0..25)
            .map(|_| if rng.bool() { pick(rng, &moves) } else { word(rng, COMMANDS).to_owned() })
            .collect();
        if !arguments.has("--json") && one_in(rng, 4) {
            // With no game named, the first line answers the menu.
            lines.insert(0, game.to_string());
        } else {
            arguments.word(game.to_string()).word(start.to_string());
        }
        let mut input = damaged_lines(rng, &lines);
        // On a large board `auto` and `a` may start a game that is all but endless.
        if start.grid().is_some_and(|it| it.axes.is_none_or(|it| it.columns.len() > 8)) {
            input.retain(|byte| !byte.eq_ignore_ascii_case(&b'a'));
        }
        trial.run(&arguments, &input);
        damage_folder(trial, "games");
        trial.run(resumed.word("--resume"), &input);
    });
}

/// A file of one or two games with comments and variations, in some format that holds them.
pub fn record_file(rng: &mut Rng, game: &Game) -> Vec<u8> {
    let start = if rng.bool() { game.start() } else { position(rng, game) };
    let plies = pick(rng, &[0, 3, 10, 30]);
    let mut record = Record::new(&play_on(rng, start, plies));
    let mut text = || String::from_utf8_lossy(&damage(rng, "Engine [1] {2}")).into_owned();
    record.set_comment(record.end(), text());
    record.players = [Some(text()), None];
    if let Some(other) = record.position(Node::START).nearby_moves().last() {
        record.play(Node::START, other).unwrap();
    }
    let write = |name: &str| Some(record.write(name.parse::<Format>().unwrap()).ok()?.text);
    let mut files: Vec<_> =
        FORMATS.split(' ').filter(|&it| it != "svg").filter_map(write).collect();
    files.extend((game.name() == "gomoku").then(|| RENJUNET.to_owned()));
    let file = pick(rng, &files).repeat(rng.usize(1..=2));
    if one_in(rng, 10) {
        return "\u{feff}"
            .encode_utf16()
            .chain(file.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect();
    }
    file.into()
}

#[test]
fn a_damaged_record_is_converted_and_reviewed_or_refused() {
    trials(20, |trial| {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let file = record_file(rng, &game);
        let file = sometimes(rng, 2, file);
        let [mut convert, mut review] = ["convert -", "review stdin"].map(Arguments::new);
        convert.flag("to", word(rng, &format!("{FORMATS} jsonl jsonl svg")));
        add_engine_flags(rng, &mut review);
        add_some(rng, &mut review, 8, "budget=$s");
        let form = word(rng, "json html to=sgf to=jsonl");
        add_some(rng, &mut review, 2, form);
        for mut arguments in [convert, review] {
            add_some(&mut trial.rng, &mut arguments, 6, &format!("number=$ game={game}"));
            trial.run(&arguments, &file);
        }
    });
}

#[test]
fn a_match_takes_any_setting_and_any_file() {
    const KEYS: &str = "name=$ depth=$ margin=$s time=$ms clock=$s+$ms book=off";
    trials(10, |trial| {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let start = position(rng, &game);
        let mut arguments = Arguments::new("match --hash=1 --out=out --resume");
        let games = if one_in(rng, 10) { "0 1 -2" } else { "2 4" };
        arguments.word(game.to_string()).flag("games", word(rng, games));
        arguments.flag("max-plies", (start.ply() + 6).to_string());
        for kind in ["main:", "main:level=3,", "classic:"].into_iter().take(pick(rng, &[2, 2, 3])) {
            let key = word(rng, KEYS);
            let key = fill(rng, key);
            let spec = [kind.as_bytes(), b"nodes=20,", &sometimes(rng, 10, key)].concat();
            arguments.flag("player", spec);
        }
        add_some(rng, &mut arguments, 2, "json");
        add_some(rng, &mut arguments, 12, "sprt=-$,$ seed=$ shard=1/$ concurrency=$ margin=$h");
        let has_offsets = ["gomoku", "pente"].contains(&game.name()) && rng.bool();
        let opening = if has_offsets { fill(rng, "$,-$, -$,$, 0,0") } else { start.to_string() };
        let openings = sometimes(rng, 4, opening);
        arguments.word(word(rng, "--openings=stdin --opening-plies=0 --opening-plies=1"));
        let mut merge = Arguments::new("match --merge out out");
        add_some(rng, &mut merge, 2, "json");
        if rng.bool() {
            add_some(rng, &mut merge, 1, "sprt=-$,$");
            add_some(rng, &mut merge, 3, "sprt-model=logistic alpha=0.0$ beta=0.0$");
        }

        trial.run(&arguments, &openings);
        trial.run(&merge, "");
        let out = trial.path("out");
        damage_file(&mut trial.rng, &out);
        trial.run(&merge, "");
        trial.run(&arguments, &openings);
    });
}

#[test]
fn damaged_tables_are_survived() {
    trials(5, |trial| {
        let rng = &mut trial.rng;
        let game = variant(rng, "kalah");
        let mut build = Arguments::new("tables build --json");
        build.flag("stones", word(rng, "0 1 2 3 4 5 5 5 -1 289 18446744073709551615"));
        build.flag("threads", word(rng, "1 1 1 2 2 2 0 9 65536"));
        build.word(sometimes(rng, 8, game.to_string()));
        let mut solve = Arguments::new(&format!("solve {game} --time=5ms --hash=1 --threads=1"));
        solve.word(position(rng, &game).to_string());
        trial.run(&build, "");
        damage_folder(trial, "tables");
        let [list, verify, remove] =
            ["tables list", "tables verify --json", "tables remove --all"].map(Arguments::new);
        for arguments in [list, verify, solve, build, remove] {
            trial.run(&arguments, "");
        }
    });
}

#[test]
fn bench_refuses_what_is_not_a_name() {
    trials(5, |trial| {
        let game = any_game(&mut trial.rng).to_string();
        let mut arguments = Arguments::new("bench --json");
        // The last is always refused, since a real bench takes seconds.
        arguments.word(damage(&mut trial.rng, game)).word("reversi:");
        assert_eq!(trial.run(&arguments, "").status, 2);
    });
}
