//! Carrying out the player's commands.

use plyforge_session::{GameAction, GameClock, GameSession, SavedGame, Seat, Timestamp, turns};

use super::command::PlayCommand;
use super::output::SearchPurpose;
use super::state::{Controller, MoveSource};

impl Controller {
    /// Carries out a command, or says in a sentence why not. A refusal changes nothing.
    ///
    /// The front end carries out those that only show something, and [`PlayCommand::Quit`].
    pub fn execute(&mut self, command: &PlayCommand) -> Result<(), String> {
        match command {
            PlayCommand::Move(text) => self.play(text)?,
            PlayCommand::Hint => self.advise(SearchPurpose::Hint)?,
            PlayCommand::PlayForMe => self.advise(SearchPurpose::MoveForHuman)?,
            PlayCommand::Now => self.move_now()?,
            PlayCommand::Undo => self.undo()?,
            PlayCommand::Redo => self.redo()?,
            PlayCommand::Resign => self.resign()?,
            PlayCommand::Stronger => self.adjust_strength(1)?,
            PlayCommand::Weaker => self.adjust_strength(-1)?,
            PlayCommand::Values => self.toggle_values(),
            PlayCommand::Report => self.toggle_report()?,
            PlayCommand::Auto => self.toggle_auto()?,
            PlayCommand::New => self.restart(),
            PlayCommand::Last | PlayCommand::Rules | PlayCommand::Help | PlayCommand::Quit => {}
        }
        Ok(())
    }

    fn require_human_turn(&self) -> Result<(), String> {
        match self.game().to_move() {
            None => Err("the game is over".to_owned()),
            Some(_) if !self.is_human_turn() => Err("it is the engine's turn".to_owned()),
            Some(_) => Ok(()),
        }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        self.require_human_turn()?;
        let moves = turns::read_turn(self.position(), text)?;
        moves.iter().try_for_each(|mv| self.make_move(mv, MoveSource::Human))
    }

    fn advise(&mut self, purpose: SearchPurpose) -> Result<(), String> {
        self.require_human_turn()?;
        match self.hint.clone() {
            // A move is about to be made anyway.
            _ if !self.awaits_human() => Ok(()),
            Some(hint) if purpose == SearchPurpose::MoveForHuman => {
                self.make_move(&hint, MoveSource::ForHuman)
            }
            _ => self.start_search(purpose),
        }
    }

    fn move_now(&mut self) -> Result<(), String> {
        self.start_due_search()?;
        self.search.iter().for_each(|(_, search)| search.stop());
        Ok(())
    }

    /// Applies an action that makes no move. False if the mover's time ran out first.
    fn apply_in_time(&mut self, action: &GameAction) -> Result<bool, String> {
        self.apply(action)?;
        (self.output, self.report) = (None, None);
        if self.is_lost_on_time() {
            self.announce_loss_on_time();
        }
        Ok(!self.is_lost_on_time())
    }

    fn undo(&mut self) -> Result<(), String> {
        let before = self.position().moves();
        if !self.apply_in_time(&GameAction::TakeBack)? {
            return Ok(());
        }
        let line = match &before[self.position().ply()..] {
            [] => "the result".to_owned(),
            moves => turns::line(self.position(), moves),
        };
        self.announce(format!("Taken back: {line}."));
        // The engine would only play it all again.
        if self.is_auto() { self.stop_auto() } else { Ok(()) }
    }

    fn redo(&mut self) -> Result<(), String> {
        let before = self.position().clone();
        if self.apply_in_time(&GameAction::Redo)? {
            let line = turns::line(&before, &self.position().moves()[before.ply()..]);
            self.announce(format!("Played again: {line}."));
        }
        Ok(())
    }

    fn resign(&mut self) -> Result<(), String> {
        if self.apply_in_time(&GameAction::Resign)? {
            self.announce("The game is resigned.".to_owned());
            self.log_if_over();
        }
        Ok(())
    }

    fn set_seats(&mut self, seats: [Seat; 2]) -> Result<(), String> {
        let was_over = self.result().is_some();
        self.apply(&GameAction::SetSeats(seats))?;
        if !was_over && self.is_lost_on_time() {
            self.announce_loss_on_time();
        }
        Ok(())
    }

    fn adjust_strength(&mut self, step: i8) -> Result<(), String> {
        let stepped = |seat: Seat| seat.stepped(step, self.position()).unwrap_or(seat);
        let (seats, auto_seat) = (self.seats().map(stepped), stepped(self.auto_seat));
        if (seats, auto_seat) == (self.seats(), self.auto_seat) {
            let extreme = if step > 0 { "strongest" } else { "weakest" };
            return Err(format!("the engine is at its {extreme}"));
        }
        self.set_seats(seats)?;
        self.auto_seat = auto_seat;
        self.note(match auto_seat {
            Seat::Level(level) => format!("The engine plays at level {}.", level.number()),
            Seat::Classic { depth: Some(depth) } => format!("The engine looks to depth {depth}."),
            _ => "The engine's strength has changed.".to_owned(),
        });
        self.cancel_search(|purpose| purpose == SearchPurpose::OwnMove);
        Ok(())
    }

    fn toggle_values(&mut self) {
        self.shows_values = !self.shows_values;
        (self.values, self.has_all_values) = (None, false);
        self.cancel_search(|purpose| purpose == SearchPurpose::Values);
        self.note(match self.shows_values {
            true => "Values are on, whenever you are to move.",
            false => "Values are off.",
        });
    }

    fn toggle_report(&mut self) -> Result<(), String> {
        if !self.has_classic() {
            return Err("only the classic engine reports; start with --engine classic".to_owned());
        }
        (self.reports, self.report) = (!self.reports, None);
        self.cancel_search(|purpose| purpose == SearchPurpose::OwnMove);
        self.note(match self.reports {
            true => "The report is on, from the engine's next move.",
            false => "The report is off.",
        });
        Ok(())
    }

    fn toggle_auto(&mut self) -> Result<(), String> {
        self.game().to_move().ok_or("the game is over")?;
        if self.is_auto() {
            return self.stop_auto();
        }
        self.is_auto_on = true;
        self.cancel_search(|purpose| purpose != SearchPurpose::OwnMove);
        self.note("The engine plays both sides.");
        Ok(())
    }

    /// Gives people their sides back. Where they had none, they get the one to move.
    fn stop_auto(&mut self) -> Result<(), String> {
        self.is_auto_on = false;
        if self.humans().is_empty() {
            let mut seats = self.seats();
            seats[self.position().viewpoint().index()] = Seat::Human;
            self.set_seats(seats)?;
        }
        if self.is_human_turn() {
            (self.search, self.chosen) = (None, None);
        }
        let sides: Vec<_> = self.humans().iter().map(|&it| self.position().side(it)).collect();
        self.note(format!("You play {}.", sides.join(" and ")));
        Ok(())
    }

    /// A new game with the same players and time control.
    fn restart(&mut self) {
        self.close();
        let mut game = SavedGame::new(&self.start, self.seats(), Timestamp::now());
        let clock = self.game().saved().clock.as_ref();
        game.clock = clock.map(|it| GameClock::new(it.initial, it.increment));
        self.session = GameSession::new(game);
        (self.output, self.report, self.is_auto_on) = (None, None, false);
        self.classic_choices.clear();
        self.announce(format!("New game. {}", self.introduction()));
    }
}
