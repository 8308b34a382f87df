//! The controller's state, and what a front end reads of it.

use std::time::Duration;

use plyforge::{EngineKind, GameResult, Level, Limits, Player, Position};
use plyforge_session::{
    GameAction, GameFolder, GameSession, GameStore, LiveGame, SavedGame, Seat, Timestamp, moves,
    turns, wording,
};

use super::log::GameLog;
use super::options::{GameStart, PlayOptions};
use super::output::{EngineOutput, SearchPurpose};
use super::worker::{EngineWorker, RunningSearch};

/// Something that the player is to be told.
#[derive(Clone, Debug)]
pub enum ControllerEvent {
    /// The game has changed, as the sentence says, and stands at this position.
    Changed(Position, String),
    /// A search has finished.
    Searched(SearchPurpose, Box<EngineOutput>),
    /// A setting has changed.
    Note(String),
    /// The game could not be saved or logged as it should. Play goes on.
    Warning(String),
}

/// How a move came to be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveSource {
    /// A person chose it.
    Human,
    /// The main engine chose it, because a person asked it to.
    ForHuman,
    /// An engine searched this long for it. For the classic engine, whether it broke a tie at random.
    Engine { searched: Duration, is_random: Option<bool> },
    /// There was no other.
    Forced,
}

/// A game in the terminal: its session, with the engines and the terminal's own settings.
pub struct Controller {
    pub(super) session: GameSession,
    pub(super) folder: GameFolder,
    pub(super) log: Option<GameLog>,
    pub(super) log_error: Option<String>,
    /// Where a new game starts.
    pub(super) start: Position,
    /// The engine that takes a person's side in automatic play.
    pub(super) auto_seat: Seat,
    pub(super) is_auto_on: bool,
    /// For each of the classic engine's choices, its ply and whether it was random.
    pub(super) classic_choices: Vec<(usize, bool)>,
    pub(super) shows_values: bool,
    pub(super) reports: bool,
    pub(super) worker: EngineWorker,
    pub(super) limits: Limits,
    pub(super) search: Option<(SearchPurpose, RunningSearch)>,
    /// An engine's move, until the front end is ready for it.
    pub(super) chosen: Option<(String, MoveSource)>,
    pub(super) output: Option<EngineOutput>,
    pub(super) hint: Option<String>,
    pub(super) values: Option<EngineOutput>,
    pub(super) has_all_values: bool,
    pub(super) report: Option<EngineOutput>,
    pub(super) events: Vec<ControllerEvent>,
}

impl Controller {
    /// Sets up a game. The error says which option does not fit it.
    pub fn new(options: &PlayOptions, start: GameStart) -> Result<Self, String> {
        let (position, saved) = match start {
            GameStart::New(position) => (position, None),
            GameStart::Saved(mut session) => {
                // A menu may have read it long ago.
                session.refresh(&options.folder).map_err(|error| error.to_string())?;
                (session.game().position().clone(), Some(*session))
            }
        };
        let saved_seats = saved.as_ref().map(|it| it.game().saved().seats);
        let seats = options.seats(&position, saved_seats)?;
        let auto_seat = options.strength(saved_seats);
        let (mut engine, mut limits) = (options.engine.clone(), options.limits);
        engine.level = options.level.unwrap_or(Level::MAX);
        if matches!(auto_seat, Seat::Classic { .. }) {
            (engine.kind, limits.depth) = (EngineKind::Classic, None);
        }
        engine.check(position.game()).map_err(|error| error.to_string())?;
        if options.report && !has_classic(seats, auto_seat) {
            return Err("only the classic engine reports; add --engine classic".to_owned());
        }
        let new = || GameSession::new(SavedGame::new(&position, seats, Timestamp::now()));
        let mut controller = Self {
            worker: EngineWorker::new(engine)?,
            log: options.log.as_deref().map(|path| GameLog::open(path, &position)).transpose()?,
            start: if saved.is_some() { turns::origin(&position) } else { position.clone() },
            session: saved.unwrap_or_else(new),
            folder: options.folder.clone(),
            log_error: None,
            auto_seat,
            is_auto_on: false,
            classic_choices: Vec::new(),
            shows_values: false,
            reports: options.report,
            limits,
            search: None,
            chosen: None,
            output: None,
            hint: None,
            values: None,
            has_all_values: false,
            report: None,
            events: Vec::new(),
        };
        if seats != controller.seats() {
            controller.apply(&GameAction::SetSeats(seats))?;
        }
        Ok(controller)
    }

    /// What has happened since this was last called.
    pub fn events(&mut self) -> Vec<ControllerEvent> {
        std::mem::take(&mut self.events)
    }

    /// The game.
    pub fn game(&self) -> &LiveGame {
        self.session.game()
    }

    /// The board.
    pub fn position(&self) -> &Position {
        self.game().position()
    }

    /// How the game has ended, on the board or off it.
    pub fn result(&self) -> Option<GameResult> {
        self.game().result()
    }

    pub(super) fn seats(&self) -> [Seat; 2] {
        self.game().saved().seats
    }

    /// Who plays a side at the moment.
    pub(crate) fn seat(&self, player: Player) -> Seat {
        match self.game().seat(player) {
            Seat::Human if self.is_auto_on => self.auto_seat,
            seat => seat,
        }
    }

    /// The sides that people own, even during automatic play.
    pub fn humans(&self) -> Vec<Player> {
        self.game().humans()
    }

    pub(super) fn has_classic(&self) -> bool {
        has_classic(self.seats(), self.auto_seat)
    }

    /// Whether the engine plays against itself.
    pub(crate) fn is_auto(&self) -> bool {
        self.is_auto_on || self.humans().is_empty()
    }

    /// Whether a person is to move.
    pub(crate) fn is_human_turn(&self) -> bool {
        self.game().to_move().is_some_and(|mover| self.seat(mover) == Seat::Human)
    }

    /// Whether a person is to move, and has a choice to make.
    pub fn awaits_human(&self) -> bool {
        let is_delegated = self.chosen.is_some()
            || self.thinking().is_some_and(|(purpose, _)| purpose == SearchPurpose::MoveForHuman);
        self.is_human_turn() && self.game().forced_move().is_none() && !is_delegated
    }

    /// Each player's clock as `4:59`, in a game that has one.
    pub fn clocks(&self) -> Option<[String; 2]> {
        Some(self.game().time_left(Timestamp::now())?.map(wording::clock))
    }

    /// Why an engine is thinking and for how long it has been, if one is.
    pub fn thinking(&self) -> Option<(SearchPurpose, Duration)> {
        self.search.as_ref().map(|(purpose, search)| (*purpose, search.started.elapsed()))
    }

    /// What a search has found so far, or found last.
    pub fn output(&self) -> Option<&EngineOutput> {
        self.output.as_ref()
    }

    /// The move that was suggested in this position.
    pub(crate) fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub(crate) fn shows_values(&self) -> bool {
        self.shows_values
    }

    /// The values of this position's moves, as far as they are known.
    pub(crate) fn values(&self) -> Option<&EngineOutput> {
        self.values.as_ref()
    }

    /// The classic engine's last choice, if it is to be reported.
    pub fn report(&self) -> Option<&EngineOutput> {
        self.report.as_ref()
    }

    /// The classic engine's choices so far, and how many of them were made at random.
    pub(crate) fn random_choices(&self) -> (usize, usize) {
        let made = || self.classic_choices.iter().filter(|&&(ply, _)| ply < self.position().ply());
        (made().count(), made().filter(|&&(_, is_random)| is_random).count())
    }

    /// `You`, `Level 3`, `Classic 6`.
    pub(crate) fn player_name(&self, player: Player) -> String {
        match self.seat(player) {
            Seat::Human if self.humans().len() == 1 => "You".to_owned(),
            Seat::Human => "Human".to_owned(),
            Seat::Level(level) => format!("Level {}", level.number()),
            Seat::Classic { depth } => {
                format!("Classic {}", depth.unwrap_or_else(|| self.position().classic_depth()))
            }
        }
    }

    /// Who plays what, and the last move if there is one.
    pub fn introduction(&self) -> String {
        let game = self.position().game();
        let players = match self.humans()[..] {
            [] => "The engine plays itself".to_owned(),
            [human] => format!("You are {}", self.position().side(human)),
            _ => "Two people play".to_owned(),
        };
        let last = moves::announcement(self.position()).map(|it| format!(" {it}."));
        format!("{}. {players}.{}", game.title(), last.unwrap_or_default())
    }

    /// What is printed at the end. The file's name is random, so it is optional.
    pub fn summary(&self, names_file: bool) -> Vec<String> {
        let (choices, random) = self.random_choices();
        let choices = wording::count(choices as u64, "choice");
        let id = self.session.id().filter(|_| names_file && !self.is_unsaved());
        let lines = [
            self.has_classic()
                .then(|| format!("The engine made {choices}, {random} at random among equals.")),
            id.map(|id| format!("Saved: {}", self.folder.location(id))),
            Some(format!("Game: {}", self.position())),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Whether the last attempt to save the game failed.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.session.save_error().is_some()
    }

    /// Why a finished game is missing from the log, if one is.
    pub fn log_error(&self) -> Option<&str> {
        self.log_error.as_deref()
    }
}

fn has_classic(seats: [Seat; 2], auto_seat: Seat) -> bool {
    seats.into_iter().chain([auto_seat]).any(|seat| matches!(seat, Seat::Classic { .. }))
}
