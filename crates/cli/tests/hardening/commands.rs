//! Damaged arguments and files through each command.
//!
//! Only values are damaged, never a flag's name or a path, so nothing leaves the trial's folder.
//! One limit always stays sound, so a run that does not end is a hang.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use plyforge::record::{Format, Node, Record};
use plyforge::{Game, Position};
use serde_json::Value;

use crate::noise::{damage, damaged_lines, fill, number, one_in, pick, sometimes, word};
use crate::positions::{any_game, play_on, position};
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
fn damage_file(rng: &mut Rng, path: &Path) {
    if let Ok(bytes) = fs::read(path) {
        fs::write(path, damage(rng, bytes)).unwrap();
    }
}

/// The files in a folder and in those below it.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

fn damage_folder(trial: &mut Trial<'_>, name: &str) {
    files_in(&trial.path(name)).iter().for_each(|path| damage_file(&mut trial.rng, path));
}

/// A command that answers about a position in JSON, with sound flags.
fn question(rng: &mut Rng) -> Arguments {
    let limits = "--nodes=200 --hash=1 --threads=1";
    let commands =
        ["show", "perft --depth=1", &format!("analyze {limits}"), &format!("solve {limits}")];
    Arguments::new(&format!("{} --json", pick(rng, &commands)))
}

/// Checks an answer of any [`question`] against the library.
fn check_answer(arguments: &Arguments, position: &Position, answer: &Value, story: &str) {
    let context = format!("{answer} for {position:?}: {story}");
    if arguments.has("show") {
        assert_eq!(answer["setup"], position.setup(), "{context}");
    } else if arguments.has("perft") {
        assert_eq!(answer["nodes"].as_u64(), position.perft(1), "{context}");
    } else {
        let is_legal = answer["best"].as_str().map(|mv| position.clone().play(mv).is_ok());
        assert_eq!(is_legal, position.to_move().map(|_| true), "{context}");
    }
}

/// A game that the command takes: `perft` refuses the infinite board.
fn game_for(rng: &mut Rng, arguments: &Arguments) -> Game {
    let is_taken = |game: &Game| !arguments.has("perft") || game.start().perft(0).is_some();
    std::iter::repeat_with(|| any_game(rng)).find(is_taken).unwrap()
}

#[test]
fn a_position_is_answered_if_the_library_reads_it_and_else_refused_in_its_words() {
    trials(40, |trial| {
        let rng = &mut trial.rng;
        let mut arguments = question(rng);
        let game = game_for(rng, &arguments);
        let text = position(rng, &game).to_string();
        let text = String::from_utf8_lossy(&sometimes(rng, 2, text)).replace('\0', "");
        let text = format!(" {text:.20000}");
        let ended = trial.run(arguments.word(game.to_string()).word(&text), "");
        match game.position(&text) {
            Ok(position) => check_answer(&arguments, &position, &ended.answer(), &ended.story),
            Err(error) => {
                assert_eq!(ended.status, 2, "{}", ended.story);
                assert_eq!(ended.objects()[0]["error"], error.to_string(), "{}", ended.story);
            }
        }
    });
}

#[test]
fn a_search_with_odd_flags_gives_a_legal_move_or_no_answer() {
    trials(30, |trial| {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let position = position(rng, &game);
        let mut arguments = Arguments::new(pick(rng, &["analyze --json", "solve --json"]));
        if arguments.has("solve") {
            add_search_flags(rng, &mut arguments);
            add_some(rng, &mut arguments, 3, "weak all");
        } else {
            add_engine_flags(rng, &mut arguments);
            let lines = word(rng, "lines=$ lines=all");
            add_some(rng, &mut arguments, 2, lines);
        }
        let ended = trial.run(arguments.word(game.to_string()).word(position.to_string()), "");
        match ended.status {
            0 => check_answer(&arguments, &position, &ended.answer(), &ended.story),
            _ => assert_eq!(ended.out, "", "{}", ended.story),
        }
    });
}

#[test]
fn a_damaged_checkpoint_gives_the_same_value_or_is_refused_and_kept() {
    trials(6, |trial| {
        let game = word(&mut trial.rng, "connect4:width=5,height=4 kalah:pits=3,stones=3");
        let solve = Arguments::new(&format!("solve {game} --json --hash=1 --checkpoint=work"));
        let value = trial.run(&solve, "").answer()["value"].take();
        let path = trial.path("work");
        damage_file(&mut trial.rng, &path);
        let damaged = fs::read(&path).unwrap();
        let ended = trial.run(&solve, "");
        match ended.status {
            0 => assert_eq!(ended.answer()["value"], value, "{}", ended.story),
            _ => assert!(fs::read(&path).unwrap() == damaged, "{}", ended.story),
        }
    });
}

#[test]
fn a_batch_answers_every_line_in_order_whatever_the_others_hold() {
    trials(15, |trial| {
        let rng = &mut trial.rng;
        let mut arguments = question(rng);
        let game = game_for(rng, &arguments);
        let sound = [(); 10].map(|()| position(rng, &game));
        let mut input = Vec::new();
        for position in &sound {
            let text = if rng.bool() { position.to_string() } else { position.setup() };
            // The first character stays, so that the line is neither blank nor a comment.
            let mut damaged = damage(rng, &text[1..]);
            damaged.retain(|byte| !b"\r\n".contains(byte));
            input.extend([format!("{text}\n{}", &text[..1]).into(), damaged, vec![b'\n']].concat());
        }
        arguments.word(game.to_string()).flag("batch", word(rng, "- stdin"));
        let ended = trial.run(&arguments, input);
        let (answers, story) = (ended.objects(), &ended.story);
        assert_eq!(answers.len(), 2 * sound.len(), "{story}");
        for (position, answer) in sound.iter().zip(answers.iter().step_by(2)) {
            check_answer(&arguments, position, answer, story);
        }
        let errors = (1..).zip(&answers).filter(|(_, answer)| answer.get("error").is_some());
        let count = errors.inspect(|(line, it)| assert_eq!(it["line"], *line, "{story}")).count();
        assert_eq!(ended.status, i32::from(count > 0), "{story}");
    });
}

/// The position that a record in JSON Lines reaches. Its moves must be legal.
fn replay(record: &Value) -> Position {
    let game: Game = record["game"].as_str().unwrap().parse().unwrap();
    let mut position = game.position(record["setup"].as_str().unwrap_or("start")).unwrap();
    for mv in record["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()) {
        let is_foul = position.forbidden().iter().any(|it| it == mv);
        assert!(is_foul || position.play(mv).is_ok(), "{mv} in {record}");
    }
    position
}

fn saved_games(trial: &Trial<'_>) -> Vec<(PathBuf, Vec<u8>)> {
    let read = |path: PathBuf| (path.clone(), fs::read(path).unwrap());
    files_in(&trial.path("games")).into_iter().map(read).collect()
}

#[test]
fn play_saves_only_legal_games_and_leaves_a_damaged_one_alone() {
    const COMMANDS: &str = "hint p p p now undo u redo + - v report l help";
    trials(15, |trial| {
        let rng = &mut trial.rng;
        // An only move is played unasked, and a game with no choice in it is not saved.
        let mut starts = std::iter::repeat_with(|| {
            let game = any_game(rng);
            position(rng, &game)
        });
        let start = starts.find(|it| it.nearby_moves().len() > 1).unwrap();
        let game = start.game().clone();
        let mut arguments = Arguments::new("play --nodes=30 --hash=1 --threads=1");
        add_some(rng, &mut arguments, 2, "json manual");
        let mut resumed = arguments.clone();
        let moves = [start.nearby_moves(), play_on(rng, start.clone(), 9).moves()].concat();
        let lines: Vec<_> = (0..25)
            .map(|_| if rng.bool() { pick(rng, &moves) } else { word(rng, COMMANDS).to_owned() })
            .collect();
        let mut input = damaged_lines(rng, &lines);
        // On a large board `a`, for `auto`, may start a game that is all but endless.
        input.retain(|byte| !byte.eq_ignore_ascii_case(&b'a'));
        input.splice(..0, format!("{}\n", moves[0]).into_bytes());
        let ended = trial.run(arguments.word(game.to_string()).word(start.to_string()), &input);
        assert_eq!(ended.status, 0, "{}", ended.story);
        let saved = saved_games(trial);
        assert!(!saved.is_empty(), "{}", ended.story);
        for (_, bytes) in saved {
            assert_eq!(*replay(&serde_json::from_slice(&bytes).unwrap()).game(), game);
        }

        damage_folder(trial, "games");
        let mut unreadable = saved_games(trial);
        unreadable.retain(|(_, bytes)| {
            serde_json::from_str::<Value>(&String::from_utf8_lossy(bytes)).is_err()
        });
        let ended = trial.run(resumed.word("--resume"), &input);
        for (path, bytes) in unreadable {
            assert!(fs::read(&path).unwrap() == bytes, "{path:?}: {}", ended.story);
        }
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
fn a_sound_record_is_read_and_a_damaged_one_yields_only_legal_games() {
    trials(20, |trial| {
        let game = any_game(&mut trial.rng);
        let sound = record_file(&mut trial.rng, &game);
        let convert = Arguments::new(&format!("convert - --to=jsonl --game={game}"));
        let ended = trial.run(&convert, &sound);
        assert!(ended.status == 0 && !ended.objects().is_empty(), "{}", ended.story);

        let damaged = damage(&mut trial.rng, sound);
        let ended = trial.run(&convert, &damaged);
        let records = ended.objects().into_iter().filter(|it| it.get("error").is_none());
        for record in records {
            replay(&record);
            let mut other = Arguments::new("convert -");
            other.flag("to", word(&mut trial.rng, "moves svg"));
            let review = Arguments::new("review - --json --nodes=30 --hash=1 --threads=1");
            for arguments in [other, review] {
                let ended = trial.run(&arguments, record.to_string());
                assert_eq!(ended.status, 0, "{}", ended.story);
            }
        }
    });
}

#[test]
fn a_match_with_odd_settings_plays_all_its_games_or_none() {
    const KEYS: &str = "name=$ depth=$ margin=$s time=$ms clock=$s+$ms book=off";
    trials(10, |trial| {
        let rng = &mut trial.rng;
        let game = any_game(rng);
        let start = position(rng, &game);
        let mut arguments = Arguments::new("match --json --games=2 --hash=1 --out=out --resume");
        arguments.word(game.to_string()).flag("max-plies", (start.ply() + 6).to_string());
        for kind in ["main:", pick(rng, &["main:level=3,", "classic:"])] {
            let key = word(rng, KEYS);
            let key = fill(rng, key);
            let spec = [kind.as_bytes(), b"nodes=20,", &sometimes(rng, 10, key)].concat();
            arguments.flag("player", spec);
        }
        add_some(rng, &mut arguments, 12, "seed=$ concurrency=$ margin=$h");
        let has_offsets = ["gomoku", "pente"].contains(&game.name()) && rng.bool();
        let opening = if has_offsets { fill(rng, "$,-$, -$,$, 0,0") } else { start.to_string() };
        let openings = sometimes(rng, 4, opening);
        arguments.word(word(rng, "--openings=stdin --opening-plies=0"));

        let ended = trial.run(&arguments, &openings);
        let out = trial.path("out");
        let records = fs::read_to_string(&out).unwrap_or_default();
        assert_eq!(records.lines().count(), 2 * usize::from(ended.status == 0), "{}", ended.story);
        if ended.status != 0 {
            return;
        }
        records.lines().for_each(|line| drop(replay(&serde_json::from_str(line).unwrap())));
        let merge = Arguments::new("match --json --merge out");
        assert_eq!(trial.run(&merge, "").answer()["games"], 2);

        // A resumed match makes up for what is lost, or refuses and leaves the file alone.
        damage_file(&mut trial.rng, &out);
        let damaged = fs::read(&out).unwrap();
        let ended = trial.run(&arguments, &openings);
        match ended.status {
            0 => assert!(ended.answer()["games"].as_u64() >= Some(2), "{}", ended.story),
            _ => assert!(fs::read(&out).unwrap() == damaged, "{}", ended.story),
        }
    });
}

#[test]
fn a_damaged_table_is_reported_and_changes_no_value() {
    trials(5, |trial| {
        let capture = word(&mut trial.rng, "standard empty none");
        let game = format!("kalah:pits=3,stones=2,capture={capture}");
        let solve = Arguments::new(&format!("solve {game} --json --hash=1 --threads=1"));
        let build = Arguments::new(&format!("tables build {game} --stones=8 --threads=1"));
        let verify = Arguments::new("tables verify");
        let value = trial.run(&solve, "").answer()["value"].take();
        assert_eq!([&build, &verify].map(|it| trial.run(it, "").status), [0, 0]);

        let mut layers = files_in(&trial.path("tables"));
        layers.retain(|path| path.extension().is_some_and(|it| it == "layer"));
        let layer = pick(&mut trial.rng, &layers);
        let sound = fs::read(&layer).unwrap();
        damage_file(&mut trial.rng, &layer);
        let is_damaged = fs::read(&layer).unwrap() != sound;
        assert_eq!(trial.run(&verify, "").status, i32::from(is_damaged));
        assert_eq!(trial.run(&solve, "").answer()["value"], value);
        assert_eq!([&build, &verify].map(|it| trial.run(it, "").status), [0, 0]);
    });
}
