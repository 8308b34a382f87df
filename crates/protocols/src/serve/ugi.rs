//! The Universal Game Interface.

use std::time::Duration;

use plyforge::{
    Analysis, EngineKind, Game, GameResult, Level, Limits, Line, Outcome, Player, Position, Unit,
    Verdict,
};
use plyforge_game::text::excerpt;

use super::arguments::{milliseconds, read_number, split_command};
use super::config::{AUTHOR, NAME, VERSION};
use super::engine_slot::DEFAULT_HASH_MB;
use super::host::{ClientSearch, EngineHost, LineAction, nodes_per_second};
use super::line_writer::LineWriter;
use super::passes::play_passing;
use plyforge_session::Clock;

const MAX_HASH_MB: usize = 1 << 20;
const MAX_THREADS: usize = 1024;
/// More than any board has points.
const MAX_LINES: usize = 1000;

struct UgiEngine<'a> {
    host: &'a mut EngineHost,
    position: Position,
    lines: usize,
}

pub fn run(host: &mut EngineHost) {
    let mut ugi = UgiEngine { position: host.slot.game().start(), host, lines: 1 };
    while let Some(line) = ugi.host.next_line() {
        let done = match line.as_deref().map(split_command) {
            Ok((command, _)) if command == "quit" => return,
            Ok((command, rest)) => ugi.execute(&command, rest),
            Err(error) => Err(error.to_string()),
        };
        if let Err(reason) = done {
            refuse(&reason, &mut ugi.host.out);
        }
    }
}

fn refuse(reason: &str, out: &mut LineWriter) {
    out.line(format_args!("info string error: {reason}"));
}

impl UgiEngine<'_> {
    fn execute(&mut self, command: &str, rest: &str) -> Result<(), String> {
        match command {
            "ugi" => self.identify(),
            "isready" => {
                self.host.get_ready();
                self.host.out.line("readyok");
            }
            "setoption" => self.set_option(rest)?,
            "uginewgame" => {
                self.position = self.position.game().start();
                self.host.slot.forget();
            }
            "position" => self.position = read_position(self.position.game(), rest)?,
            "go" => self.go(rest)?,
            "query" => self.host.out.line(query(&self.position, rest)?),
            "stop" | "debug" => {}
            _ => return Err(format!("there is no command `{}`", excerpt(command))),
        }
        Ok(())
    }

    fn identify(&mut self) {
        let EngineHost { slot, out, .. } = self.host;
        let options = slot.options();
        out.line(format_args!("id name {NAME} {VERSION}"));
        out.line(format_args!("id author {AUTHOR}"));
        out.line(format_args!("option name Game type string default {}", slot.game()));
        for (name, value, most) in [
            ("Threads", options.threads, MAX_THREADS),
            ("Hash", options.hash_mb.unwrap_or(DEFAULT_HASH_MB), MAX_HASH_MB),
            ("MultiPV", self.lines, MAX_LINES),
            ("Level", options.level.number().into(), Level::MAX.number().into()),
        ] {
            out.line(format_args!("option name {name} type spin default {value} min 1 max {most}"));
        }
        let (kind, book) = (options.kind, options.book);
        out.line(format_args!("option name Engine type combo default {kind} var main var classic"));
        out.line(format_args!("option name OwnBook type check default {book}"));
        out.line("option name Clear Hash type button");
        out.line("ugiok");
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let text = text.strip_prefix("name ").ok_or("write `setoption name NAME value VALUE`")?;
        let (name, value) = text.split_once(" value").unwrap_or((text, ""));
        let mut options = self.host.slot.options().clone();
        match name {
            "threads" => options.threads = read_number("Threads", value)?,
            "hash" => options.hash_mb = Some(read_number("Hash", value)?),
            "level" => {
                options.level =
                    Level::new(read_number("Level", value)?).ok_or("Level is 1 to 10")?;
            }
            "engine" => {
                options.kind = value.parse::<EngineKind>().map_err(|error| error.to_string())?;
            }
            "ownbook" => {
                options.book = value.trim().parse().map_err(|_| "OwnBook is true or false")?;
            }
            "multipv" => match read_number("MultiPV", value)? {
                lines @ 1..=MAX_LINES => self.lines = lines,
                _ => return Err(format!("MultiPV is 1 to {MAX_LINES}")),
            },
            "game" => {
                let game = value.parse::<Game>().map_err(|error| error.to_string())?;
                self.host.slot.set_game(&game);
                self.position = game.start();
            }
            "clear hash" => self.host.slot.forget(),
            _ => return Err(format!("there is no option `{}`; `ugi` lists them", excerpt(name))),
        }
        self.host.slot.configure(options).map_err(|error| error.to_string())
    }

    fn go(&mut self, text: &str) -> Result<(), String> {
        let position = &self.position;
        let task = match read_limits(text, position.viewpoint())? {
            Some(limits) => self.host.task(position, limits).shortened_if_forced(),
            None => self.host.task(position, Limits::default()).infinite(),
        };
        // A query behind an infinite search would wait for ever, unless it is to follow a change.
        let mut answers_queries = task.is_infinite;
        let on_line = |line: &str, out: &mut LineWriter| {
            let (command, rest) = split_command(line);
            match command.as_str() {
                "stop" => return LineAction::Stop,
                "quit" => return LineAction::Quit,
                "isready" => out.line("readyok"),
                "query" if answers_queries => match query(position, rest) {
                    Ok(response) => out.line(response),
                    Err(reason) => refuse(&reason, out),
                },
                other => {
                    answers_queries &= !matches!(other, "position" | "uginewgame" | "setoption");
                    return LineAction::Defer;
                }
            }
            LineAction::Answered
        };
        let on_progress = |analysis: &_, out: &mut _| write_info(analysis, position.game(), out);
        let analysis = self
            .host
            .search(ClientSearch { lines: self.lines, ..task }, on_line, on_progress)
            .analysis;
        let out = &mut self.host.out;
        if analysis.best().is_none() {
            refuse("the game is over", out);
        }
        out.line(format_args!("bestmove {}", analysis.best().map_or("none", String::as_str)));
        Ok(())
    }
}

fn read_position(game: &Game, text: &str) -> Result<Position, String> {
    let is_keyword = |word: &&str| word.eq_ignore_ascii_case("moves");
    let mut words = text.split_whitespace();
    let head: Vec<&str> = words.by_ref().take_while(|word| !is_keyword(word)).collect();
    let head = head.join(" ");
    let mut position = match split_command(&head) {
        (kind, "") if kind == "startpos" => game.start(),
        // cutegames puts `fen` before every opening, and its own `moves` after the opening's.
        (kind, "startpos") if kind == "fen" => game.start(),
        (kind, setup) if kind == "fen" && !setup.is_empty() => {
            game.position(setup).map_err(|error| error.to_string())?
        }
        _ => return Err("write `position startpos|fen SETUP [moves MOVE ...]`".into()),
    };
    for mv in words.filter(|word| !is_keyword(word)) {
        play_passing(&mut position, mv).map_err(|error| error.to_string())?;
    }
    Ok(position)
}

/// The limits of a `go`; `None` if it is infinite.
fn read_limits(text: &str, mover: Player) -> Result<Option<Limits>, String> {
    let (mut limits, mut is_infinite) = (Limits::default(), false);
    let (mut times, mut increments, mut moves_to_go) = ([None; 2], [Duration::ZERO; 2], None);
    let text = text.to_ascii_lowercase();
    let mut words = text.split_whitespace();
    while let Some(key) = words.next() {
        if key == "infinite" {
            is_infinite = true;
            continue;
        }
        let value = words.next().unwrap_or("");
        // A client may let a clock run below zero.
        let time = || read_number::<i64>(key, value).map(milliseconds);
        match key {
            "p1time" => times[0] = Some(time()?),
            "p2time" => times[1] = Some(time()?),
            "p1inc" => increments[0] = time()?,
            "p2inc" => increments[1] = time()?,
            "movestogo" => moves_to_go = Some(read_number(key, value)?),
            "movetime" => limits.time = Some(Clock::within(time()?)),
            "depth" => limits.depth = Some(read_number(key, value)?),
            "nodes" => limits.nodes = Some(read_number(key, value)?),
            _ => return Err(format!("`go` has no limit `{}`", excerpt(key))),
        }
    }
    let share = times[mover.index()].map(|remaining| {
        let clock = Clock { remaining, increment: increments[mover.index()] };
        moves_to_go.map_or_else(|| clock.allot(), |moves| clock.allot_among(moves))
    });
    limits.time = limits.time.into_iter().chain(share).min();
    Ok((!is_infinite).then_some(limits))
}

fn query(position: &Position, what: &str) -> Result<String, String> {
    let answer = match (what.to_ascii_lowercase().as_str(), position.result()) {
        ("p1turn", _) => &(position.viewpoint() == Player::First).to_string(),
        ("gameover", result) => &result.is_some().to_string(),
        ("result", Some(GameResult::Win(winner))) => &format!("p{}win", winner.number()),
        ("result", Some(GameResult::Draw)) => "draw",
        ("result", None) => "none",
        _ => return Err(format!("`{}` is not p1turn, gameover or result", excerpt(what))),
    };
    Ok(format!("response {answer}"))
}

fn write_info(analysis: &Analysis, game: &Game, out: &mut LineWriter) {
    let Analysis { depth, nodes, elapsed, .. } = *analysis;
    let (nps, time) = (nodes_per_second(analysis), elapsed.as_millis());
    for (rank, line) in (1..).zip(&analysis.lines) {
        out.line(format_args!(
            "info depth {depth} multipv {rank} score {} nodes {nodes} nps {nps} time {time} pv {}",
            score(line, game),
            line.pv.join(" ")
        ));
    }
}

fn score(line: &Line, game: &Game) -> String {
    // Only the classic engine counts a line's nodes.
    let is_in_own_units = line.nodes.is_some() || game.unit() == Unit::Engine;
    let verdict = line.verdict;
    let hundredths = verdict.value() * if is_in_own_units { 1.0 } else { 100.0 };
    let hundredths = hundredths.round() as i64;
    let is_exact = matches!(verdict, Verdict::Exact { .. });
    match (verdict.outcome(), verdict.plies()) {
        (Some(Outcome::Win), Some(plies)) => format!("mate {}", plies.div_ceil(2)),
        (Some(Outcome::Loss), Some(plies)) => format!("mate -{}", plies.div_ceil(2)),
        (Some(Outcome::Win), None) if !is_exact => format!("cp {hundredths} lowerbound"),
        (Some(Outcome::Loss), None) if !is_exact => format!("cp {hundredths} upperbound"),
        _ => format!("cp {hundredths}"),
    }
}

#[cfg(test)]
mod tests {
    use plyforge::{Engine, EngineOptions, Goal, Request};

    use super::*;

    fn time(text: &str, mover: Player) -> Duration {
        read_limits(text, mover).unwrap().unwrap().time.unwrap()
    }

    #[test]
    fn the_clock_is_that_of_the_side_to_move() {
        let text = "p1time 100 p2time 100000 p1inc 5000 p2inc 0";
        assert!(time(text, Player::First) < Duration::from_millis(50));
        assert!(time(text, Player::Second) > Duration::from_secs(2));
        assert_eq!(time("p1time -20 movetime 500", Player::First), Duration::ZERO);
        assert!(time("p1time 10000 movestogo 2", Player::First) > Duration::from_secs(3));
    }

    #[test]
    fn only_the_classic_engine_scores_in_units_of_its_own() {
        let position = "reversi".parse::<Game>().unwrap().position("f5 d6 c3").unwrap();
        for (kind, level, scale) in [(EngineKind::Classic, 10, 1.0), (EngineKind::Main, 2, 100.0)] {
            let mut options = EngineOptions::default();
            (options.level, options.hash_mb) = (Level::new(level).unwrap(), Some(1));
            (options.kind, options.seed) = (kind, Some(1));
            let request = Request::new(Goal::BestMove).with_lines(usize::MAX);
            let lines = Engine::new(options).unwrap().run(&position, &request).lines;
            let line = lines.iter().find(|line| line.verdict.value() != 0.0).unwrap();
            let expected = (line.verdict.value() * scale).round() as i64;
            assert_eq!(score(line, position.game()), format!("cp {expected}"));
        }
    }
}
