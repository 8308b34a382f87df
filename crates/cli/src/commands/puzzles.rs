//! `plyforge puzzles`.

use std::io::{self, Stdin};

use plyforge::review::Reason;
use plyforge::{Engine, Limits, Position, Stop};
use plyforge_input::Lines;
use plyforge_session::puzzle::{Puzzle, PuzzleQueue, PuzzleSet};
use plyforge_session::retry::RetryAnswer;
use plyforge_session::view::supplied;
use plyforge_session::{GameFolder, GameId, Timestamp, turns, wording};
use plyforge_tui::draw;

use crate::failure::Failure;
use crate::output;
use crate::settings::Settings;

const HELP: &str = "Type a move, or answer, skip, remove or quit.";
/// How much of the best line is shown.
const LINE_PLIES: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "\
Puzzles come from reviews in the browser, and from `plyforge review --puzzles`. One that is solved at \
the first try comes back after 1 day, then 3, 7 and more. The limits are for judging an answer.

Examples:
  plyforge review game.sgf --puzzles=2
  plyforge puzzles")]
pub struct Args {
    #[command(flatten)]
    settings: Settings,
}

struct Practice<'a> {
    set: PuzzleSet<'a>,
    settings: &'a Settings,
    input: Lines<Stdin>,
    engine: Option<Engine>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let library = GameFolder::from_env().library();
    let (set, input) = (library.puzzles(), Lines::new(io::stdin()));
    let mut practice = Practice { set, settings: &args.settings, input, engine: None };
    let queue = practice.queue()?;
    queue.faults.iter().for_each(|it| output::warn(&output::printable(it)));
    for (number, (id, puzzle)) in (1..).zip(&queue.due) {
        let position = puzzle.position().map_err(Failure::Running)?;
        let (game, side) = (position.game(), position.side(position.viewpoint()));
        say(&format!("Puzzle {number} of {}: {game}", queue.due.len()))?;
        output::line(&draw::page(&position))?;
        say(&format!("{} was played. Find a better move for {side}. {HELP}", puzzle.played))?;
        supplied::instruction(&position).map_or(Ok(()), |it| say(&it))?;
        if !practice.pose(id, puzzle, &position)? {
            break;
        }
        output::line("")?;
    }
    say(&standing(&practice.queue()?))
}

/// A puzzle's file may hold any text.
fn say(text: &str) -> Result<(), Failure> {
    output::line(&output::printable(text))
}

fn standing(queue: &PuzzleQueue) -> String {
    match (queue.due.len(), &queue.wait) {
        (0, None) => "There are no puzzles yet. `plyforge review --puzzles` adds some.".to_owned(),
        (0, Some(wait)) => format!("No puzzle is due. The next is due in {wait}."),
        (due, _) => format!("Due: {due} of {}.", wording::count(queue.total as u64, "puzzle")),
    }
}

impl Practice<'_> {
    fn queue(&self) -> Result<PuzzleQueue, Failure> {
        self.set.queue(Timestamp::now()).map_err(Failure::running)
    }

    /// Takes answers to one puzzle, and says whether to go on to the next.
    fn pose(&mut self, id: &GameId, puzzle: &Puzzle, position: &Position) -> Result<bool, Failure> {
        let mut graded = None;
        while let Some(line) = self.input.next() {
            let text = line.map_err(Failure::running)?.text.unwrap_or_default();
            let is_solved = match text.trim().to_ascii_lowercase().as_str() {
                "" => continue,
                "quit" | "q" | "exit" => break,
                "skip" => return Ok(true),
                "remove" => {
                    return say(&self.set.remove(id).map_err(Failure::running)?).map(|()| true);
                }
                "answer" => None,
                _ => match position.clone().play(&text) {
                    Ok(mv) => Some(self.judge(puzzle, position, &mv)?),
                    Err(error) => {
                        say(&format!("Not played: {error}. {HELP}"))?;
                        continue;
                    }
                },
            };
            if graded.is_none() {
                let note = self.set.grade(id, is_solved == Some(true), Timestamp::now());
                graded = Some(note.map_err(Failure::running)?);
            }
            if is_solved != Some(false) {
                say(&solution(puzzle, position))?;
                return say(&graded.unwrap_or_default()).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Says what a legal move is worth, and whether it will do.
    fn judge(&mut self, puzzle: &Puzzle, position: &Position, mv: &str) -> Result<bool, Failure> {
        let attempt = puzzle.attempt(mv);
        let limits = Some(self.settings.limits()).filter(|it| *it != Limits::default());
        let engine = match self.engine.take() {
            Some(engine) => engine,
            None => self.settings.engine(position.game())?,
        };
        let limits = limits.unwrap_or_else(|| attempt.limits());
        let RetryAnswer { accepted, title, text, reason } = attempt
            .judge(self.engine.insert(engine), limits, &Stop::new())
            .map_err(Failure::Running)?;
        let why = reason.map(|it| wording::reason(position, &it) + " ").unwrap_or_default();
        say(&format!("{title}. {why}{text}")).map(|()| accepted)
    }
}

/// The best line, and the reasons for it and against the move played.
fn solution(puzzle: &Puzzle, position: &Position) -> String {
    let line = &puzzle.best_line[..puzzle.best_line.len().min(LINE_PLIES)];
    let mut sentences = vec![format!("Best line: {}.", turns::line(position, line))];
    let merit = Reason::in_favour(position, &puzzle.best_line);
    sentences.extend(merit.map(|it| format!("{} {}.", line[0], it.text)));
    sentences.extend(puzzle.fault().map(|it| format!("{} {}.", puzzle.played, it.text)));
    sentences.join(" ")
}
