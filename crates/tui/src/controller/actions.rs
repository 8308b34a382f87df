//! Passing actions to the session, and telling the player what came of them.

use plyforge_session::{
    ActionError, Forfeit, GameAction, RatedGames, Seat, Timestamp, moves, rating,
};

use super::state::{Controller, ControllerEvent, MoveSource};

impl Controller {
    /// Keeps the clock running, and follows what other boards do with the game. Says whether the
    /// game has changed.
    pub fn poll(&mut self) -> bool {
        let (stamp, was_unsaved) = (self.game().stamp(), self.is_unsaved());
        let (before, was_timed) = (self.position().clone(), self.game().running_clock().is_some());
        // If the file has gone or is damaged, the next move saves the game anew.
        let _ = self.session.poll(&self.folder, Timestamp::now());
        self.warn_if_unsaved(was_unsaved);
        if self.game().stamp() == stamp {
            return false;
        }
        if was_timed && *self.position() == before && self.is_lost_on_time() {
            self.announce_loss_on_time();
        } else {
            (self.output, self.report) = (None, None);
            let last = moves::announcement(self.position()).map(|it| format!(" {it}."));
            self.announce(format!("The game has gone on elsewhere.{}", last.unwrap_or_default()));
        }
        true
    }

    /// Charges a running clock for the last time.
    pub fn close(&mut self) {
        self.session.close(&self.folder, Timestamp::now());
    }

    /// Carries out a person's action. If another board has changed the game meanwhile, this one
    /// goes on in a file of its own, so that neither loses a move.
    pub(super) fn apply(&mut self, action: &GameAction) -> Result<(), String> {
        let (was_unsaved, now) = (self.is_unsaved(), Timestamp::now());
        match self.session.apply(&self.folder, action, now) {
            Err(ActionError::Stale) => {
                let mut fork = self.session.fork();
                fork.apply(&self.folder, action, now).map_err(|error| error.to_string())?;
                self.session = fork;
                self.warn(
                    "the game has gone on elsewhere; this board is now saved as a game of its own",
                );
            }
            outcome => outcome.map_err(|error| error.to_string())?,
        }
        self.warn_if_unsaved(was_unsaved);
        Ok(())
    }

    /// Plays, saves and announces a move.
    pub(super) fn make_move(&mut self, mv: &str, source: MoveSource) -> Result<(), String> {
        let (ply, is_pass) = (self.position().ply(), self.position().forced_pass().is_some());
        let is_engine_seat = self.game().seat(self.position().viewpoint()) != Seat::Human;
        let action = match source {
            MoveSource::Forced => GameAction::ForcedMove,
            MoveSource::Engine { searched, .. } if is_engine_seat => {
                GameAction::EngineMove(mv.to_owned(), searched)
            }
            _ => GameAction::Move(mv.to_owned()),
        };
        if matches!(action, GameAction::Move(_)) {
            self.apply(&action)?;
        } else if !self.apply_automatic(&action)? {
            return Ok(());
        }
        if self.position().ply() == ply {
            self.announce_loss_on_time();
            return Ok(());
        } else if source == MoveSource::Human || self.result().is_some() {
            self.output = None;
        }
        self.classic_choices.retain(|&(made_at, _)| made_at < ply);
        if let MoveSource::Engine { is_random: Some(is_random), .. } = source {
            self.classic_choices.push((ply, is_random));
        }
        let remark = match source {
            MoveSource::Forced if !is_pass => " It was the only move.",
            MoveSource::ForHuman => " The engine chose it.",
            _ => "",
        };
        let announcement = moves::announcement(self.position()).unwrap_or_default();
        self.announce(format!("{announcement}.{remark}"));
        self.log_if_over();
        Ok(())
    }

    /// Two boards that show one game both look for the engine's move. The slower one follows the
    /// faster instead of forking the game, and returns false.
    fn apply_automatic(&mut self, action: &GameAction) -> Result<bool, String> {
        let was_unsaved = self.is_unsaved();
        match self.session.apply(&self.folder, action, Timestamp::now()) {
            Ok(()) => self.warn_if_unsaved(was_unsaved),
            Err(ActionError::Stale) if self.poll() => return Ok(false),
            Err(_) => self.apply(action)?,
        }
        Ok(true)
    }

    pub(super) fn is_lost_on_time(&self) -> bool {
        self.result().is_some() && Forfeit::of(self.game().record()) == Some(Forfeit::Time)
    }

    pub(super) fn announce_loss_on_time(&mut self) {
        let side = self.position().side(self.position().viewpoint());
        self.announce(format!("{side} has run out of time."));
        self.log_if_over();
    }

    /// Takes the game out of the rating, as the engine is about to help the player.
    pub(super) fn note_help(&mut self) -> Result<(), String> {
        if rating::is_rated(self.game().record()) { self.apply(&GameAction::Help) } else { Ok(()) }
    }

    pub(super) fn log_if_over(&mut self) {
        let is_counted = self.result().is_some() && rating::is_rated(self.game().record());
        if is_counted && let Ok(games) = RatedGames::read(&self.folder) {
            self.note(games.rating(self.position().game()).report().text);
        }
        if let Some(log) = self.log.as_ref().filter(|_| self.result().is_some())
            && let Err(error) = log.append(&self.game().saved().to_record())
        {
            self.warn(&error);
            self.log_error = Some(error);
        }
    }

    /// Forgets all that was about the position before, and tells of the new one.
    pub(super) fn announce(&mut self, sentence: String) {
        (self.search, self.chosen, self.hint) = (None, None, None);
        (self.values, self.has_all_values) = (None, false);
        self.events.push(ControllerEvent::Changed(self.position().clone(), sentence));
    }

    pub(super) fn note(&mut self, text: impl Into<String>) {
        self.events.push(ControllerEvent::Note(text.into()));
    }

    fn warn(&mut self, text: &str) {
        self.events.push(ControllerEvent::Warning(text.to_owned()));
    }

    /// One warning is enough for as long as saving keeps failing.
    fn warn_if_unsaved(&mut self, was_unsaved: bool) {
        if let Some(error) = self.session.save_error().filter(|_| !was_unsaved) {
            self.warn(&format!("the game is not being saved: {error}"));
        }
    }
}
