//! The saved games. One that cannot be written is kept in memory, so that play goes on.

use std::time::SystemTime;

use plyforge_session::{GameId, SavedGame, Shelf};

use crate::messages::{Ending, Saved, Shelved, Summary, View};
use crate::play::names;
use crate::records::is_swapped;
use crate::refusal::{Refusable, reason};

/// How many games are listed at once.
const PAGE: usize = 24;
/// Beyond this many games in memory, the one played longest ago is lost.
const MOST_UNSAVED: usize = 256;

struct Unsaved {
    id: GameId,
    game: SavedGame,
    modified: SystemTime,
    cause: String,
}

pub struct Store {
    shelf: Option<Shelf>,
    /// The last played is last.
    unsaved: Vec<Unsaved>,
}

impl Store {
    pub fn new(shelf: Option<Shelf>) -> Self {
        Self { shelf, unsaved: Vec::new() }
    }

    pub fn fresh_id(&self) -> GameId {
        self.shelf.as_ref().map_or_else(GameId::random, Shelf::fresh_id)
    }

    pub fn load(&self, id: &GameId) -> Refusable<SavedGame> {
        match (self.unsaved.iter().find(|it| it.id == *id), &self.shelf) {
            (Some(kept), _) => Ok(kept.game.clone()),
            (None, Some(shelf)) => shelf.load(id).map_err(reason),
            (None, None) => Err(format!("there is no saved game {id}")),
        }
    }

    pub fn save(&mut self, id: &GameId, game: &SavedGame) {
        self.unsaved.retain(|it| it.id != *id);
        let cause = match self.shelf.as_ref().map(|shelf| shelf.save(id, game)) {
            Some(Ok(())) => return,
            Some(Err(error)) => error.to_string(),
            None => "there is no data folder; name one in PLYFORGE_HOME".to_owned(),
        };
        if self.unsaved.len() == MOST_UNSAVED {
            self.unsaved.remove(0);
        }
        let (id, game, modified) = (id.clone(), game.clone(), SystemTime::now());
        self.unsaved.push(Unsaved { id, game, modified, cause });
    }

    /// Why a game is not on disk.
    pub fn warning(&self, id: &GameId) -> Option<String> {
        self.unsaved.iter().find(|it| it.id == *id).map(|it| it.cause.clone())
    }

    pub fn delete(&mut self, id: &GameId) -> Refusable<()> {
        if let Some(shelf) = self.shelf.as_ref().filter(|shelf| shelf.path(id).exists()) {
            shelf.delete(id).map_err(reason)?;
        }
        self.unsaved.retain(|it| it.id != *id);
        Ok(())
    }

    pub fn list(&self, skip: usize) -> Refusable<Shelved> {
        let on_disk = match self.shelf.as_ref().map(Shelf::list).transpose() {
            Err(error) if self.unsaved.is_empty() => return Err(error.to_string()),
            listed => listed.ok().flatten().into_iter().flatten(),
        };
        let on_disk = on_disk
            .filter(|it| self.warning(&it.id).is_none())
            .map(|it| (it.id, it.modified, it.game.map_err(reason)));
        let kept =
            self.unsaved.iter().rev().map(|it| (it.id.clone(), it.modified, Ok(it.game.clone())));
        let mut all = kept.chain(on_disk).skip(skip);
        let games = all.by_ref().take(PAGE).map(|(id, modified, game)| Saved {
            id: id.to_string(),
            modified: modified
                .duration_since(SystemTime::UNIX_EPOCH)
                .map_or(0.0, |it| it.as_secs_f64()),
            summary: game.as_ref().ok().map(summary),
            damage: game.err(),
        });
        Ok(Shelved { games: games.collect(), more: all.next().is_some() })
    }
}

fn summary(game: &SavedGame) -> Summary {
    let record = &game.record;
    let view = View::still(&record.position(record.end()), is_swapped(record));
    Summary { names: names(game), view, ending: Ending::of(record) }
}
