//! A game line by line: for pipes, scripts and screen readers.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use plyforge::Game;
use plyforge_input::{Line, Lines};
use plyforge_tui::sitting::{Command, Event, LISTINGS, Plan, Purpose, Sitting, Start, Thought};

use crate::batch::refuse;
use crate::failure::Failure;
use crate::{draw, output, turns};

/// Beyond this many, the legal moves are not listed before each turn.
const MOST_LISTED: usize = 24;
/// How often the input is looked at while an engine thinks.
const TICK: Duration = Duration::from_millis(20);
/// How often a person at a terminal is told what the engine thinks.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

struct Console {
    lines: Receiver<io::Result<Line>>,
    /// Lines that came while an engine thought, and wait for their turn.
    waiting: VecDeque<Line>,
    is_terminal: bool,
    json: bool,
    /// Whether the board has changed since it was printed.
    is_stale: bool,
    last_told: Instant,
}

/// Plays `sitting`, or else the game that is picked from a menu, and returns it as it ended.
pub fn run(plan: &Plan, sitting: Option<Sitting>, json: bool) -> Result<Option<Sitting>, Failure> {
    if json && sitting.is_none() {
        return Err(no_game());
    }
    let mut console = Console::open(json);
    let mut sitting = match sitting {
        None => console.menu(plan)?,
        given => given,
    };
    if let Some(sitting) = &mut sitting {
        console.play(sitting)?;
    }
    Ok(sitting)
}

fn no_game() -> Failure {
    Failure::Usage(format!("name a game: {}", Game::names().collect::<Vec<_>>().join(", ")))
}

fn unreadable(error: io::Error) -> Failure {
    Failure::Running(format!("cannot read a move: {error}"))
}

fn is_meant(line: &io::Result<Line>) -> bool {
    !matches!(line, Ok(Line { text: Ok(text), .. }) if text.starts_with('#'))
}

impl Console {
    fn open(json: bool) -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        // On a thread of its own, so that a line can reach an engine that is thinking.
        std::thread::spawn(move || {
            Lines::new(io::stdin()).filter(is_meant).try_for_each(|line| sender.send(line))
        });
        let is_terminal = !json && io::stdin().is_terminal();
        let waiting = VecDeque::new();
        Self { lines, waiting, is_terminal, json, is_stale: true, last_told: Instant::now() }
    }

    fn menu(&mut self, plan: &Plan) -> Result<Option<Sitting>, Failure> {
        let offers = Start::offers(plan.shelf.as_ref());
        for (number, offer) in (1..).zip(&offers) {
            self.say(&format!("{number:>2}  {}", offer.label()))?;
        }
        self.say("Type a number, or a game with its keys, such as gomoku:size=infinite.")?;
        while let Some(line) = self.read()? {
            let text = line.text.unwrap_or_default();
            let offer = text.parse().ok().and_then(|it: usize| offers.get(it.checked_sub(1)?));
            let start = match offer {
                _ if text.is_empty() => continue,
                _ if Command::read(&text) == Command::Quit => return Ok(None),
                Some(offer) => Ok(offer.clone()),
                None => text.parse::<Game>().map(|game| Start::New(game.start())),
            };
            match start.map_err(|it| it.to_string()).and_then(|it| Sitting::new(plan, it)) {
                Ok(sitting) => return Ok(Some(sitting)),
                Err(error) => self.say(&format!("Not started: {error}"))?,
            }
        }
        Err(no_game())
    }

    fn play(&mut self, sitting: &mut Sitting) -> Result<(), Failure> {
        let advice = if sitting.humans().is_empty() { "" } else { "Type a move, or help." };
        self.say(&format!("{} {advice}", sitting.introduction()))?;
        if self.json {
            output::json(&plyforge::report::PositionReport::new(sitting.position()))?;
        }
        loop {
            self.tell(sitting)?;
            let is_over = sitting.result().is_some();
            if self.is_stale && (is_over || sitting.awaits_human()) {
                self.show(sitting)?;
                if is_over && self.stays(sitting) {
                    self.say("Type undo, new or quit.")?;
                }
            }
            let line = if sitting.is_busy() {
                let Some(line) = self.wait(sitting)? else { continue };
                line
            } else if is_over && !self.stays(sitting) {
                return Ok(());
            } else {
                let Some(line) = self.read()? else { return Ok(()) };
                line
            };
            if !self.obey(sitting, line)? {
                return Ok(());
            }
        }
    }

    /// Whether the program outlasts the game. A script must be able to count on its ending.
    fn stays(&self, sitting: &Sitting) -> bool {
        self.is_terminal && !sitting.humans().is_empty()
    }

    /// Prompts for the next line; `None` at the end of the input.
    fn read(&mut self) -> Result<Option<Line>, Failure> {
        if let Some(line) = self.waiting.pop_front() {
            return Ok(Some(line));
        } else if self.is_terminal {
            output::write("> ")?;
        }
        self.lines.recv().ok().transpose().map_err(unreadable)
    }

    /// Lets the sitting work for a moment. Returns a line that is to be obeyed at once: on a
    /// terminal any command, but from a pipe only `now`, so that scripts are repeatable.
    fn wait(&mut self, sitting: &mut Sitting) -> Result<Option<Line>, Failure> {
        if self.waiting.is_empty() || self.is_terminal {
            self.waiting.extend(self.lines.try_recv().ok().transpose().map_err(unreadable)?);
        }
        let is_urgent = |line: &mut Line| match line.text.as_deref().map(Command::read) {
            Ok(Command::Now) => true,
            Ok(Command::Move(text)) => {
                self.is_terminal && (text.is_empty() || sitting.awaits_human())
            }
            _ => self.is_terminal,
        };
        if let Some(line) = self.waiting.pop_back_if(is_urgent) {
            return Ok(Some(line));
        }
        sitting.work(TICK).map_err(Failure::Running)?;
        // A report belongs before its move.
        self.tell(sitting)?;
        sitting.step().map_err(Failure::Running)?;
        let is_slow = sitting.thinking().is_some_and(|(_, spent)| spent >= PROGRESS_INTERVAL);
        if self.is_terminal && is_slow && self.last_told.elapsed() >= PROGRESS_INTERVAL {
            self.last_told = Instant::now();
            let so_far = sitting.thought().map(Thought::outline).unwrap_or_default();
            self.say(&format!("  Thinking; type now to end it. {so_far}"))?;
        }
        Ok(None)
    }

    /// Carries out a line, and says whether to go on.
    fn obey(&mut self, sitting: &mut Sitting, line: Line) -> Result<bool, Failure> {
        let command = line.text.as_deref().map(Command::read).map_err(ToString::to_string);
        let obeyed = match &command {
            Ok(Command::Quit) => return Ok(false),
            Ok(Command::Move(text)) if text.is_empty() => Ok(()),
            Ok(Command::Help) => Ok(self.help()?),
            Ok(Command::Last) => {
                self.show(sitting)?;
                Ok(self.say(&format!("Moves: {}", turns::history(sitting.position())))?)
            }
            Ok(command) => sitting.obey(command),
            Err(error) => Err(error.clone()),
        };
        match (obeyed, command) {
            (Ok(()), _) => {}
            (Err(error), _) if self.json => refuse(&error, line.number, true)?,
            (Err(error), Ok(command)) => self.say(&command.refused(&error))?,
            (Err(error), Err(_)) => self.say(&format!("Not played: {error}"))?,
        }
        Ok(true)
    }

    fn help(&self) -> Result<(), Failure> {
        self.say("Type a move. In Kalah a whole turn can be typed at once: 1 4. Or:")?;
        LISTINGS
            .iter()
            .try_for_each(|it| self.say(&format!("  {:<16}{}", it.words.join(", "), it.meaning)))
    }

    fn tell(&mut self, sitting: &mut Sitting) -> Result<(), Failure> {
        for event in sitting.events() {
            match event {
                Event::Changed(position, _) if self.json => {
                    output::json(&plyforge::report::PositionReport::new(&position))?;
                }
                Event::Changed(_, news) => {
                    self.is_stale = true;
                    self.say(&news)?;
                }
                Event::Thought(purpose, thought) => self.explain(sitting, purpose, &thought)?,
                Event::Note(note) => self.say(&note)?,
                Event::Warning(warning) => output::warn(&warning),
            }
        }
        Ok(())
    }

    fn explain(
        &self,
        sitting: &Sitting,
        purpose: Purpose,
        thought: &Thought,
    ) -> Result<(), Failure> {
        let is_report = purpose == Purpose::OwnMove && sitting.report().is_some();
        let is_asked_for = is_report || matches!(purpose, Purpose::Hint | Purpose::Values);
        if self.json && is_asked_for {
            return output::json(&plyforge::report::AnalysisReport::new(
                &thought.position,
                &thought.analysis,
            ));
        } else if purpose == Purpose::Hint {
            return self.say(&thought.hint());
        }
        self.say(&format!("  {}", thought.outline()))?;
        let table = thought.table().into_iter().chain(thought.ties()).filter(|_| is_asked_for);
        table.into_iter().try_for_each(|row| self.say(&format!("    {row}")))
    }

    fn show(&mut self, sitting: &Sitting) -> Result<(), Failure> {
        self.is_stale = false;
        let position = sitting.position();
        let legal = position.legal_moves().filter(|it| (1..=MOST_LISTED).contains(&it.len()));
        let below = match sitting.ending() {
            Some(ending) => position.result().is_none().then(|| format!("{ending}.")),
            None => legal.map(|moves| format!("Legal: {}", moves.join(" "))),
        };
        self.say(&format!("\n{}\n{}", draw::page(position), below.unwrap_or_default()))
    }

    /// Prints text for a person, unless the output is JSON.
    fn say(&self, text: &str) -> Result<(), Failure> {
        if self.json { Ok(()) } else { output::line(text) }
    }
}
