//! Saving the game as it is played.

use std::path::PathBuf;

use plyforge::Position;
use plyforge::record::Format;
use plyforge_session::{GameId, SavedGame, Seat, Shelf};

use super::log::Log;

pub struct Keeper {
    shelf: Option<Shelf>,
    log: Option<Log>,
    pub game: SavedGame,
    /// `None` until somebody has chosen a move, so that a look at the board leaves no file.
    id: Option<GameId>,
    /// What the file held when this board last read or wrote it.
    stored: Option<Vec<u8>>,
    /// Whether the file holds a finished game, which is never changed.
    is_closed: bool,
    /// Why the last save failed, if it did.
    pub fault: Option<String>,
    /// Why a finished game is missing from the log, if one is.
    pub log_fault: Option<String>,
}

impl Keeper {
    pub fn new(
        shelf: Option<Shelf>,
        log: Option<Log>,
        game: SavedGame,
        id: Option<GameId>,
    ) -> Self {
        let is_closed = game.record.result().is_some();
        let keeper =
            Self { shelf, log, game, id, stored: None, is_closed, fault: None, log_fault: None };
        Self { stored: keeper.read().filter(|_| keeper.is_up_to_date()), ..keeper }
    }

    /// Whether the file still holds this game, which a menu may have read long ago.
    fn is_up_to_date(&self) -> bool {
        let text = |game: &SavedGame| game.to_record().write(Format::Jsonl).ok();
        let held = self.shelf.as_ref().zip(self.id.as_ref()).map(|(shelf, id)| shelf.load(id));
        matches!(held, Some(Ok(held)) if text(&held) == text(&self.game))
    }

    fn read(&self) -> Option<Vec<u8>> {
        std::fs::read(self.shelf.as_ref()?.path(self.id.as_ref()?)).ok()
    }

    /// Turns to a new file if another board has changed this one, so that neither loses a move.
    fn give_way(&mut self) -> Option<String> {
        self.read().filter(|held| Some(held) != self.stored.as_ref())?;
        self.id = self.shelf.as_ref().map(Shelf::fresh_id);
        let note = "the game has gone on elsewhere; this board is now saved as a game of its own";
        Some(note.to_owned())
    }

    /// Turns to another game, and leaves this one's file as it is.
    pub fn begin(&mut self, game: SavedGame) {
        (self.is_closed, self.id) = (game.record.result().is_some(), None);
        self.game = game;
    }

    /// The file that holds the game, if one does.
    pub fn path(&self) -> Option<PathBuf> {
        Some(self.shelf.as_ref()?.path(self.id.as_ref()?)).filter(|_| self.fault.is_none())
    }

    /// Saves the game after a new move, and logs it if that was its last. Returns any warnings.
    pub fn moved(&mut self, position: &Position, seats: [Seat; 2], is_chosen: bool) -> Vec<String> {
        if std::mem::take(&mut self.is_closed) {
            self.id = None;
            self.game.reopen();
        }
        if is_chosen && self.id.is_none() {
            self.id = self.shelf.as_ref().map(Shelf::fresh_id);
        }
        let mut warnings = Vec::from_iter(self.changed(position, seats));
        self.is_closed = position.result().is_some();
        if let Some(log) = self.log.as_ref().filter(|_| self.is_closed)
            && let Err(fault) = log.append(&self.game.to_record())
        {
            warnings.push(fault.clone());
            self.log_fault = Some(fault);
        }
        warnings
    }

    /// Saves any other change to an unfinished game. A fault is returned when it first appears.
    pub fn changed(&mut self, position: &Position, seats: [Seat; 2]) -> Option<String> {
        if self.is_closed {
            return None;
        }
        self.game.follow(position);
        self.game.seats = seats;
        let note = self.give_way();
        let fault = match &self.shelf {
            Some(shelf) => shelf.save(self.id.as_ref()?, &self.game).err().map(|it| it.to_string()),
            None => Some("there is no data folder; set PLYFORGE_HOME".to_owned()),
        };
        self.stored = self.read();
        let before = std::mem::replace(&mut self.fault, fault.clone());
        let fault = fault.filter(|_| before.is_none());
        fault.map(|it| format!("the game is not being saved: {it}")).or(note)
    }
}

#[cfg(test)]
mod tests {
    use plyforge::Game;

    use super::*;

    #[test]
    fn moves_made_on_another_board_are_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let (shelf, seats) = (Shelf::new(folder.path()), [Seat::Human; 2]);
        let at = |moves| "gomoku".parse::<Game>().unwrap().position(moves).unwrap();
        let game = SavedGame::new(&at("start"), seats);
        let mut one = Keeper::new(Some(shelf.clone()), None, game, None);
        assert!(one.moved(&at("h8"), seats, true).is_empty());
        let mut other = Keeper::new(Some(shelf), None, one.game.clone(), one.id.clone());
        assert!(other.moved(&at("h8 i9"), seats, true).is_empty());

        assert_eq!(one.moved(&at("h8 a1"), seats, true).len(), 1);
        assert!(one.moved(&at("h8 a1 b2"), seats, true).is_empty());
        let held = |keeper: &Keeper| String::from_utf8(keeper.read().unwrap()).unwrap();
        assert!(held(&other).contains("i9") && held(&one).contains("b2"));

        let (shelf, offered) = (other.shelf.clone(), SavedGame::new(&at("h8"), seats));
        let mut late = Keeper::new(shelf, None, offered, other.id.clone());
        assert_eq!(late.moved(&at("h8 c3"), seats, true).len(), 1);
        assert!(held(&other).contains("i9") && held(&late).contains("c3"));
    }
}
