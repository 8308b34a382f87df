//! How the game stands, for a front end to show.

use std::time::Duration;

use plyforge::{GameResult, Player, Position};
use plyforge_session::{Concession, Seat};
use plyforge_session::{moves, wording};

use super::{Purpose, Sitting, Thought};

pub(super) fn has_classic(seats: [Seat; 2], stand_in: Seat) -> bool {
    seats.into_iter().chain([stand_in]).any(|seat| matches!(seat, Seat::Classic { .. }))
}

impl Sitting {
    /// The board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the game has ended, on the board or off it.
    pub fn result(&self) -> Option<GameResult> {
        let stated = self.stated.filter(|&(ply, _)| ply == self.position.ply());
        self.position.result().or(stated.map(|(_, result)| result))
    }

    pub(crate) fn to_move(&self) -> Option<Player> {
        self.result().is_none().then(|| self.position.viewpoint())
    }

    /// Who plays a side at the moment.
    pub(crate) fn seat(&self, player: Player) -> Seat {
        match self.seats[player.index()] {
            Seat::Human if self.is_standing_in => self.stand_in,
            seat => seat,
        }
    }

    /// The sides that people own, even while the engine stands in.
    pub fn humans(&self) -> Vec<Player> {
        Player::BOTH.into_iter().filter(|it| self.seats[it.index()] == Seat::Human).collect()
    }

    /// Whether the engine plays against itself.
    pub(crate) fn is_auto(&self) -> bool {
        self.is_standing_in || self.humans().is_empty()
    }

    /// Whether a person is to move.
    pub(crate) fn is_human_turn(&self) -> bool {
        self.to_move().is_some_and(|mover| self.seat(mover) == Seat::Human)
    }

    /// Whether a person is to move, and has a choice to make.
    pub fn awaits_human(&self) -> bool {
        let is_delegated = self.chosen.is_some()
            || self.thinking().is_some_and(|(purpose, _)| purpose == Purpose::MoveForHuman);
        self.is_human_turn() && self.only_move().is_none() && !is_delegated
    }

    /// Why an engine is thinking and for how long it has been, if one is.
    pub fn thinking(&self) -> Option<(Purpose, Duration)> {
        self.search.as_ref().map(|(purpose, search)| (*purpose, search.started.elapsed()))
    }

    /// What an engine is thinking, or thought last.
    pub fn thought(&self) -> Option<&Thought> {
        self.thought.as_ref()
    }

    /// The move that was suggested in this position.
    pub(crate) fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub(crate) fn shows_values(&self) -> bool {
        self.shows_values
    }

    /// The values of this position's moves, as far as they are known.
    pub(crate) fn values(&self) -> Option<&Thought> {
        self.values.as_ref()
    }

    /// The classic engine's last choice, if it is to be reported.
    pub fn report(&self) -> Option<&Thought> {
        self.report.as_ref()
    }

    /// The classic engine's choices so far, and how many of them were made at random.
    pub(crate) fn lots(&self) -> (usize, usize) {
        let made = || self.lots.iter().filter(|&&(ply, _)| ply < self.position.ply());
        (made().count(), made().filter(|&&(_, is_random)| is_random).count())
    }

    /// `You`, `Level 3`, `Classic 6`.
    pub(crate) fn player_name(&self, player: Player) -> String {
        match self.seat(player) {
            Seat::Human if self.humans().len() == 1 => "You".to_owned(),
            Seat::Human => "Human".to_owned(),
            Seat::Level(level) => format!("Level {}", level.number()),
            Seat::Classic { depth } => {
                format!("Classic {}", depth.unwrap_or_else(|| self.position.classic_depth()))
            }
        }
    }

    /// Who plays what, and the last move if there is one.
    pub fn introduction(&self) -> String {
        let game = self.position.game();
        let players = match self.humans()[..] {
            [] => "The engine plays itself".to_owned(),
            [human] => format!("You are {}", game.side(human)),
            _ => "Two people play".to_owned(),
        };
        let last = moves::announcement(&self.position).map(|it| format!(" {it}."));
        format!("{}. {players}.{}", game.title(), last.unwrap_or_default())
    }

    /// How the game has ended, in words.
    pub fn ending(&self) -> Option<String> {
        let game = self.position.game();
        let GameResult::Win(winner) = self.result()? else {
            return Some("The game is drawn".to_owned());
        };
        let how = match self.keeper.game.concession() {
            _ if self.position.result().is_some() => "",
            Some((_, Concession::Resignation)) => " by resignation",
            Some((_, Concession::Time)) => " on time",
            None => " by the record",
        };
        Some(format!("{} has won{how}", game.side(winner)))
    }

    /// What is printed at the end. The file's name is random, so it is optional.
    pub fn summary(&self, names_file: bool) -> Vec<String> {
        let (choices, random) = self.lots();
        let choices = wording::count(choices as u64, "choice");
        let lines = [
            has_classic(self.seats, self.stand_in)
                .then(|| format!("The engine made {choices}, {random} at random among equals.")),
            self.keeper
                .path()
                .filter(|_| names_file)
                .map(|path| format!("Saved: {}", path.display())),
            Some(format!("Game: {}", self.position)),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Whether the last attempt to save the game failed.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.keeper.fault.is_some()
    }

    /// Why a finished game is missing from the log, if one is.
    pub fn log_fault(&self) -> Option<&str> {
        self.keeper.log_fault.as_deref()
    }
}
