//! The saved games that a [`Rating`] is worked out from.

use plyforge::Game;

use crate::rating::{self, Rating};
use crate::saved::SavedGame;
use crate::store::{GameStore, StoreError};

/// The rated games of a store, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct RatedGames(Vec<SavedGame>);

impl RatedGames {
    /// Reads them. A damaged game is left out.
    pub fn read(store: &dyn GameStore) -> Result<Self, StoreError> {
        let names = store.list()?.into_iter().rev();
        let games = names.filter_map(|(id, _)| SavedGame::decode(&store.read(&id).ok()?).ok());
        Ok(Self(games.filter(|it| rating::is_rated(&it.record)).collect()))
    }

    /// The player's rating in a variant.
    pub fn rating(&self, variant: &Game) -> Rating {
        self.0
            .iter()
            .fold(Rating::default(), |so_far, it| so_far.after(variant, &it.record, it.seats))
    }
}
