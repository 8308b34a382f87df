//! `plyforge play`: a game against the engine, a move a line.

use std::io::{self, IsTerminal};

use plyforge::{Engine, EngineKind, Goal, Level, Player, Position, Request};
use plyforge_input::Lines;

use crate::batch::{Subject, refuse};
use crate::failure::Failure;
use crate::settings::{Choice, Settings, read_level};
use crate::{draw, json, output, progress, turns, wording};

const INSTRUCTIONS: &str = "Type a move, or: hint, undo, board, help, quit.";
/// Beyond this many, the legal moves are not listed before each turn.
const MOST_LISTED: usize = 24;

#[derive(clap::Args)]
#[command(after_help = "\
Type a move, or: hint, undo, board, help, quit. The game also ends when the input does.

Examples:
  plyforge play connect4
  plyforge play reversi --level 3 --first computer
  printf '4\\n4\\n' | plyforge play connect4 --depth 8 --threads 1")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The engine's strength; at 10 it thinks for a second a move unless told
    #[arg(long, value_name = "1..10", default_value = "10", value_parser = read_level)]
    level: Level,
    /// Who makes the next move
    #[arg(long, value_enum, default_value = "human")]
    first: First,
    /// Print the position after each move as `show --json` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum First {
    Human,
    Computer,
}

struct Sitting {
    position: Position,
    engine: Engine,
    kind: EngineKind,
    request: Request,
    human: Player,
    /// The ply at which each of the human's own choices was made, for taking them back.
    choices: Vec<usize>,
    /// For each of the engine's choices, its ply and whether lots were drawn for it.
    lots: Vec<(usize, bool)>,
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let position = args.subject.position()?;
    let mut request = Request::new(Goal::BestMove);
    request.limits = args.settings.limits_or_default(&args.choice, args.level);
    let human = match args.first {
        First::Human => position.viewpoint(),
        First::Computer => position.viewpoint().other(),
    };
    let engine = args.settings.engine(position.game(), &args.choice, args.level)?;
    let (kind, json) = (args.choice.engine, args.json);
    let (choices, lots) = (Vec::new(), Vec::new());
    Sitting { position, engine, kind, request, human, choices, lots, json }.play()
}

impl Sitting {
    fn play(&mut self) -> Result<(), Failure> {
        let game = self.position.game();
        self.say(&format!("{}. You are {}. {INSTRUCTIONS}", game.title(), game.side(self.human)))?;
        if self.json {
            output::json(&json::Shown::new(&self.position))?;
        }
        let mut lines = Lines::new(io::stdin());
        let mut shown_ply = None;
        while let Some(mover) = self.position.to_move() {
            if let Some(pass) = self.position.forced_pass() {
                self.make(&pass)?.map_err(Failure::Running)?;
            } else if mover != self.human {
                let best = self.think()?;
                self.make(&best)?.map_err(Failure::Running)?;
            } else {
                if shown_ply.replace(self.position.ply()) != Some(self.position.ply()) {
                    self.show()?;
                }
                if !self.json && io::stdin().is_terminal() {
                    output::write("> ")?;
                }
                let Some(line) = lines.next() else { break };
                let line =
                    line.map_err(|it| Failure::Running(format!("cannot read a move: {it}")))?;
                let obeyed = match line.text.map(|text| text.to_ascii_lowercase()).as_deref() {
                    Ok("quit" | "exit" | "q") => break,
                    Ok(text) => self.obey(text)?,
                    Err(error) => Err(error.to_string()),
                };
                match obeyed {
                    Err(error) if self.json => refuse(&error, line.number, true)?,
                    Err(error) => output::line(&format!("Not played: {error}"))?,
                    Ok(()) => {}
                }
            }
        }
        if self.position.result().is_some() {
            self.show()?;
        }
        if self.kind == EngineKind::Classic {
            let random = self.lots.iter().filter(|&&(_, is_random)| is_random).count();
            let choices = wording::count(self.lots.len() as u64, "choice");
            self.say(&format!("The engine made {choices}, {random} at random among equals."))?;
        }
        self.say(&format!("Game: {}", self.position))
    }

    /// Carries out a typed line. The inner error is the reason for refusing it.
    fn obey(&mut self, text: &str) -> Result<Result<(), String>, Failure> {
        match text {
            _ if text.is_empty() || text.starts_with('#') => {}
            "help" | "?" => self.say(INSTRUCTIONS)?,
            "board" => self.show()?,
            "hint" => {
                let analysis = progress::run(&mut self.engine, &self.position, &self.request);
                if self.json {
                    output::json(&json::Analysed::new(&analysis))?;
                }
                let assessment = wording::assessment(&self.position, &analysis);
                let best = turns::first(&self.position, analysis.pv());
                self.say(&format!("Hint: {}. {assessment}", best.as_deref().unwrap_or("none")))?;
            }
            "undo" => {
                let Some(ply) = self.choices.pop() else {
                    return Ok(Err("you have no move to take back".to_owned()));
                };
                while self.position.ply() > ply {
                    self.position.undo();
                }
                self.lots.retain(|&(made_at, _)| made_at < ply);
                if self.json {
                    output::json(&json::Shown::new(&self.position))?;
                }
            }
            _ => {
                let ply = self.position.ply();
                return Ok(self.make(text)?.map(|()| self.choices.push(ply)));
            }
        }
        Ok(Ok(()))
    }

    fn think(&mut self) -> Result<String, Failure> {
        if let Some([only]) = self.position.legal_moves().as_deref() {
            return Ok(only.clone());
        }
        let analysis = progress::run(&mut self.engine, &self.position, &self.request);
        self.lots.push((self.position.ply(), !analysis.tied.is_empty()));
        analysis.best().cloned().ok_or_else(|| Failure::running("the engine found no move"))
    }

    /// Plays and announces a move. The inner error is the reason for refusing it.
    fn make(&mut self, text: &str) -> Result<Result<(), String>, Failure> {
        let side = self.position.game().side(self.position.viewpoint());
        let is_pass = self.position.forced_pass().is_some();
        let mv = match self.position.play(text) {
            Ok(mv) => mv,
            Err(error) => return Ok(Err(error.to_string())),
        };
        if self.json {
            output::json(&json::Shown::new(&self.position))?;
        } else if is_pass {
            output::line(&format!("{side} has no move and passes."))?;
        } else {
            let effect = self.position.last_change().as_ref().map(wording::effect);
            output::line(&format!("{side} plays {mv}{}.", effect.unwrap_or_default()))?;
        }
        Ok(Ok(()))
    }

    fn show(&self) -> Result<(), Failure> {
        let legal = self.position.legal_moves().filter(|it| (1..=MOST_LISTED).contains(&it.len()));
        let legal = legal.map(|moves| format!("\nLegal: {}", moves.join(" ")));
        self.say(&format!("\n{}{}", draw::page(&self.position), legal.unwrap_or_default()))
    }

    /// Prints text for a person, unless the output is JSON.
    fn say(&self, text: &str) -> Result<(), Failure> {
        if self.json { Ok(()) } else { output::line(text) }
    }
}
