//! The game in progress, as both the full screen and the line-by-line mode play it.
//!
//! A front end hands [`Sitting::obey`] what the player asks for. While the sitting
//! [is busy](Sitting::is_busy) it calls [`Sitting::work`] and, at its own pace, [`Sitting::step`].
//! [`Sitting::events`] says what has happened.

mod command;
mod engines;
mod keeper;
mod log;
mod obey;
mod plan;
mod state;
mod thought;

use std::time::Duration;

use plyforge::record::Record;
use plyforge::{EngineKind, GameResult, Level, Position};
use plyforge_session::{SavedGame, Seat};
use plyforge_session::{moves, turns};

pub use command::{Command, LISTINGS, Listing};
use engines::{Engines, Finding, Search};
use keeper::Keeper;
use log::Log;
pub use plan::{Plan, Seating, Start};
pub use thought::{Purpose, Thought};

/// Something that the player is to be told.
#[derive(Clone, Debug)]
pub enum Event {
    /// The board has changed to this position, as the sentence says.
    Changed(Position, String),
    /// An engine has finished thinking.
    Thought(Purpose, Box<Thought>),
    /// A setting has changed, or something is worth knowing.
    Note(String),
    /// The game could not be saved or logged. Play goes on.
    Warning(String),
}

/// How a move came to be made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// A person's or the main engine's.
    Free,
    /// The classic engine's, and whether it drew lots.
    Classic(bool),
    /// The main engine's, in a person's place.
    ForHuman,
    /// There was no other.
    Forced,
}

/// A game in progress, with its players, its engines and its file.
pub struct Sitting {
    position: Position,
    /// Where a new game starts.
    start: Position,
    seats: [Seat; 2],
    /// The engine that takes a person's side in automatic play.
    stand_in: Seat,
    is_standing_in: bool,
    /// A result that the board does not give, such as a resignation, and the ply that it came at.
    stated: Option<(usize, GameResult)>,
    /// The moves of each take-back that can still be replayed, the latest last, with the record
    /// that holds their comments and variations.
    taken_back: Vec<(Vec<String>, Record)>,
    /// For each of the classic engine's choices, its ply and whether lots were drawn for it.
    lots: Vec<(usize, bool)>,
    shows_values: bool,
    reports: bool,
    engines: Engines,
    search: Option<(Purpose, Search)>,
    /// An engine's move, until the front end is ready for it.
    chosen: Option<(String, Choice)>,
    /// What an engine has thought last, or is thinking.
    thought: Option<Thought>,
    hint: Option<String>,
    values: Option<Thought>,
    has_all_values: bool,
    report: Option<Thought>,
    keeper: Keeper,
    events: Vec<Event>,
}

impl Sitting {
    /// Sets up a game. The error says what in the plan does not fit it.
    pub fn new(plan: &Plan, start: Start) -> Result<Self, String> {
        let (position, id, saved) = match start {
            Start::New(position) => (position, None, None),
            Start::Saved(id, saved) => {
                (saved.record.position(saved.record.end()), Some(id), Some(*saved))
            }
        };
        let saved_seats = saved.as_ref().map(|it| it.seats);
        let (seats, stand_in) = (plan.seats(&position, saved_seats)?, plan.strength(saved_seats));
        let (mut options, mut limits) = (plan.options.clone(), plan.limits);
        options.level = plan.level.unwrap_or(Level::MAX);
        if matches!(stand_in, Seat::Classic { .. }) {
            (options.kind, limits.depth) = (EngineKind::Classic, None);
        }
        options.check(position.game()).map_err(|error| error.to_string())?;
        let engines = Engines::new(options, limits)?;
        if plan.report && !state::has_classic(seats, stand_in) {
            return Err("only the classic engine reports; add --engine classic".to_owned());
        }
        let log = plan.log.as_deref().map(|path| Log::open(path, &position)).transpose()?;
        let game = saved.unwrap_or_else(|| SavedGame::new(&position, seats));
        let mut sitting = Self {
            start: if id.is_some() { turns::origin(&position) } else { position.clone() },
            seats,
            stand_in,
            is_standing_in: false,
            stated: game.record.result().map(|result| (position.ply(), result)),
            taken_back: Vec::new(),
            lots: Vec::new(),
            shows_values: false,
            reports: plan.report,
            engines,
            search: None,
            chosen: None,
            thought: None,
            hint: None,
            values: None,
            has_all_values: false,
            report: None,
            keeper: Keeper::new(plan.shelf.clone(), log, game, id),
            events: Vec::new(),
            position,
        };
        if sitting.keeper.game.clock.is_some() && sitting.result().is_none() {
            sitting.note("This game has a clock, which stands still in the terminal.");
        }
        Ok(sitting)
    }

    /// What has happened since this was last called.
    pub fn events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Whether something will happen without the player.
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
            || self.chosen.is_some()
            || self.due().is_some()
            || self.only_move().is_some()
    }

    /// Sets an engine thinking if one should, and waits at most this long to hear from it.
    pub fn work(&mut self, mut wait: Duration) -> Result<(), String> {
        if let Some(purpose) = self.due() {
            self.think(purpose)?;
        }
        while let Some((purpose, search)) = &self.search {
            let purpose = *purpose;
            let (analysis, is_final) = match search.next(std::mem::take(&mut wait))? {
                Some(Finding::SoFar(analysis)) if analysis.lines.is_empty() => continue,
                Some(Finding::SoFar(analysis)) => (analysis, false),
                Some(Finding::Final(analysis)) => (analysis, true),
                None => break,
            };
            let thought = Thought { position: self.position.clone(), analysis };
            if purpose == Purpose::Values {
                (self.values, self.has_all_values) = (Some(thought.clone()), is_final);
            }
            self.thought = Some(thought.clone());
            if is_final {
                self.search = None;
                self.conclude(purpose, thought)?;
            }
        }
        Ok(())
    }

    /// Makes the move that an engine has chosen, or the only one that there is.
    pub fn step(&mut self) -> Result<(), String> {
        match self.chosen.take().or_else(|| Some((self.only_move()?, Choice::Forced))) {
            Some((mv, choice)) => self.make(&mv, choice),
            None => Ok(()),
        }
    }

    /// The search that is called for and has not started.
    fn due(&self) -> Option<Purpose> {
        if self.search.is_some() || self.chosen.is_some() || self.only_move().is_some() {
            return None;
        }
        match self.seat(self.to_move()?) {
            Seat::Human => (self.shows_values && !self.has_all_values).then_some(Purpose::Values),
            _ => Some(Purpose::OwnMove),
        }
    }

    fn only_move(&self) -> Option<String> {
        self.to_move().and_then(|_| only_move(&self.position))
    }

    fn think(&mut self, purpose: Purpose) -> Result<(), String> {
        let seat = match purpose {
            Purpose::OwnMove => self.seat(self.position.viewpoint()),
            _ => Seat::FULL_STRENGTH,
        };
        let is_reported = self.reports && matches!(seat, Seat::Classic { .. });
        let lines = if is_reported || purpose == Purpose::Values { usize::MAX } else { 1 };
        self.search = None;
        self.search = Some((purpose, self.engines.search(seat, &self.position, lines)?));
        Ok(())
    }

    fn conclude(&mut self, purpose: Purpose, thought: Thought) -> Result<(), String> {
        let best = thought.analysis.best().cloned().ok_or("the engine found no move")?;
        let is_classic = matches!(self.seat(self.position.viewpoint()), Seat::Classic { .. });
        match purpose {
            Purpose::OwnMove if is_classic => {
                self.chosen = Some((best, Choice::Classic(!thought.analysis.tied.is_empty())));
                self.report = self.reports.then(|| thought.clone());
            }
            Purpose::OwnMove => (self.chosen, self.report) = (Some((best, Choice::Free)), None),
            Purpose::MoveForHuman => self.chosen = Some((best, Choice::ForHuman)),
            Purpose::Hint => self.hint = Some(best),
            Purpose::Values => {}
        }
        self.events.push(Event::Thought(purpose, Box::new(thought)));
        Ok(())
    }

    /// Plays, announces and saves a move.
    fn make(&mut self, mv: &str, choice: Choice) -> Result<(), String> {
        let (ply, is_pass) = (self.position.ply(), self.position.forced_pass().is_some());
        let is_unaided = self.is_human_turn() && choice == Choice::Free;
        self.position.play(mv).map_err(|error| error.to_string())?;
        self.stated = None;
        if is_unaided || self.position.result().is_some() {
            self.thought = None;
        }
        self.taken_back.clear();
        self.lots.retain(|&(made_at, _)| made_at < ply);
        if let Choice::Classic(is_random) = choice {
            self.lots.push((ply, is_random));
        }
        let remark = match choice {
            Choice::Forced if !is_pass => " It was the only move.",
            Choice::ForHuman => " The engine chose it.",
            _ => "",
        };
        let announcement = moves::announcement(&self.position).unwrap_or_default();
        self.turn_page(format!("{announcement}.{remark}"));
        let warnings = self.keeper.moved(&self.position, self.seats, choice != Choice::Forced);
        self.events.extend(warnings.into_iter().map(Event::Warning));
        Ok(())
    }

    /// Forgets all that was about the position before, and tells of the new one.
    fn turn_page(&mut self, news: String) {
        (self.search, self.chosen, self.hint) = (None, None, None);
        (self.values, self.has_all_values) = (None, false);
        self.events.push(Event::Changed(self.position.clone(), news));
    }

    fn note(&mut self, text: impl Into<String>) {
        self.events.push(Event::Note(text.into()));
    }
}

fn only_move(position: &Position) -> Option<String> {
    position.legal_moves().filter(|moves| moves.len() == 1)?.pop()
}
