//! NBoard 2. The GUI owns the game: only `set game` and `move` change the position.

mod game;

use plyforge::{Analysis, Limits, Position, Verdict};
use plyforge_game::text::excerpt;

use super::output::Output;
use super::session::{Heed, Job, Session};
use super::{NAME, read_number, split_command};
use crate::Clock;
use game::TimedGame;

const PASS: &str = "PA";
const SQUARES: u32 = 64;
/// The longest ending that is solved in spite of `set depth`, in well under a second.
const MOST_EMPTIES_SOLVED: u32 = 20;

struct Nboard<'a> {
    session: &'a mut Session,
    game: TimedGame,
    depth: Option<u32>,
}

pub fn speak(session: &mut Session) {
    session.may_warm = true;
    let game = TimedGame::new(session.seat.game().start());
    let mut nboard = Nboard { session, game, depth: None };
    while let Some(line) = nboard.session.next_line() {
        let done = match line.as_deref().map(split_command) {
            Ok((command, _)) if command == "quit" => return,
            Ok((command, rest)) => nboard.obey(&command, rest),
            Err(error) => Err(error.to_string()),
        };
        // The protocol has no errors, but the GUI shows the status.
        if let Err(reason) = done {
            nboard.session.out.line(format_args!("status error: {reason}"));
        }
    }
}

fn hear(line: &str, _: &mut Output) -> Heed {
    match split_command(line).0.as_str() {
        "ping" => Heed::Stop,
        "quit" => Heed::Quit,
        _ => Heed::Later,
    }
}

impl Nboard<'_> {
    fn obey(&mut self, command: &str, rest: &str) -> Result<(), String> {
        match command {
            "nboard" if rest != "1" && rest != "2" => {
                return Err(format!("the version is 2, not `{}`", excerpt(rest)));
            }
            "set" => self.set(rest)?,
            "move" => self.game.play(rest)?,
            "go" => self.go(),
            "hint" => self.hint(read_number("hint", rest)?),
            "analyze" => self.review(),
            "ping" => {
                let number: i64 = if rest.is_empty() { 0 } else { read_number("ping", rest)? };
                self.session.out.line(format_args!("pong {number}"));
            }
            "learn" => self.session.out.line("learned"),
            // The protocol has unknown commands dropped in silence.
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        let (key, value) = split_command(text);
        match key.as_str() {
            "game" => self.game = TimedGame::read_ggf(self.session.seat.game(), value)?,
            "depth" => {
                let depth = read_number::<u32>("depth", value)?.max(1);
                self.depth = Some(depth);
                self.session.out.line(format_args!("set myname {NAME}{depth}"));
            }
            _ => {}
        }
        Ok(())
    }

    /// `set depth` is for the middle game. An ending that costs about as much is solved.
    fn untimed(&self, position: &Position) -> Limits {
        let discs: u32 = position.score().map_or(0, |discs| discs.counts.iter().sum());
        let empties = SQUARES - discs;
        let is_ending = !self.session.seat.is_classic() && empties <= MOST_EMPTIES_SOLVED;
        let reach = |depth| if is_ending && empties.div_ceil(2) <= depth { SQUARES } else { depth };
        Limits::default().with_depth(self.depth.map(reach))
    }

    fn go(&mut self) {
        let position = &self.game.position;
        let limits = self.untimed(position).with_time(self.game.clock().map(Clock::allot));
        let job = self.session.job(position, limits).hurried_if_forced();
        let analysis = self.session.search(job, hear, |_, _| {}).analysis;
        let mv = analysis.best().map_or_else(|| PASS.to_owned(), |mv| write_move(mv));
        let (value, seconds) = (value(analysis.verdict), job.since.elapsed().as_secs_f64());
        count_nodes(&analysis, &mut self.session.out);
        self.session.out.line(format_args!("=== {mv}/{value}/{seconds:.3}"));
    }

    fn hint(&mut self, lines: usize) {
        let position = &self.game.position;
        let job = Job { lines, ..self.session.job(position, self.untimed(position)) };
        self.session.out.line("status Thinking");
        let analysis = self.session.search(job, hear, suggest).analysis;
        count_nodes(&analysis, &mut self.session.out);
        self.session.out.line("status");
    }

    /// Values every position of the game, from the end back to the start.
    fn review(&mut self) {
        let mut position = self.game.position.clone();
        self.session.out.line("status Analysing the game");
        loop {
            let job = self.session.job(&position, self.untimed(&position));
            let found = self.session.search(job, hear, |_, _| {});
            if found.was_interrupted {
                break;
            }
            let (ply, value) = (position.ply(), value(found.analysis.verdict));
            self.session.out.line(format_args!("analysis {ply} {value}"));
            if self.session.is_abandoned() || position.undo().is_none() {
                break;
            }
        }
        self.session.out.line("status");
    }
}

fn write_move(mv: &str) -> String {
    if mv == "pass" { PASS.to_owned() } else { mv.to_ascii_uppercase() }
}

fn value(verdict: Verdict) -> String {
    format!("{:.2}", verdict.value())
}

fn suggest(analysis: &Analysis, out: &mut Output) {
    for line in &analysis.lines {
        let pv: String = line.pv.iter().map(|mv| write_move(mv)).collect();
        let depth = match line.verdict {
            Verdict::Exact { .. } => "100%".to_owned(),
            Verdict::Proven { .. } => "100%W".to_owned(),
            _ if let Some(sure) = analysis.confidence => format!("{:.0}%", sure * 100.0),
            _ => analysis.depth.to_string(),
        };
        out.line(format_args!("search {pv} {} 0 {depth}", value(line.verdict)));
    }
}

fn count_nodes(analysis: &Analysis, out: &mut Output) {
    out.line(format_args!("nodestats {} {:.3}", analysis.nodes, analysis.elapsed.as_secs_f64()));
}
