//! The flags that choose games.

use plyforge::{Game, Position};
use plyforge_explorer::{Digest, Explorer, Filter, GameRef};

use crate::failure::Failure;

/// All but the player, whom a report takes as its argument.
#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Conditions {
    /// The player's side: its name, 1 or 2
    #[arg(long, value_name = "SIDE", alias = "color")]
    colour: Option<String>,
    /// Only the games of this event
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Only the games of these years: 2020, 2010-2020, 2010- or -2020
    #[arg(long, value_name = "SPAN", alias = "year")]
    years: Option<String>,
    /// p1, p2, draw or unknown; with a player also win or loss
    #[arg(long)]
    result: Option<String>,
}

impl Conditions {
    pub fn filter(&self, player: &str) -> Filter {
        let [colour, event, years, result] = [&self.colour, &self.event, &self.years, &self.result]
            .map(|it| it.clone().unwrap_or_default());
        Filter { player: player.to_owned(), colour, event, years, result }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only the games of this player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
}

impl FilterArgs {
    pub fn filter(&self) -> Filter {
        self.conditions.filter(self.player.as_deref().unwrap_or_default())
    }
}

/// The flags of a command that takes whole games.
#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct GameChoice {
    /// Only the games of these rules
    #[arg(long)]
    game: Option<Game>,
    /// Only the games that reach this position, in any order of moves and any orientation
    #[arg(long, requires = "game")]
    position: Option<String>,
    /// Only the game that has this id
    #[arg(long, value_parser = read_id)]
    id: Option<Digest>,
    #[command(flatten)]
    filter: FilterArgs,
}

impl GameChoice {
    pub fn position(&self) -> Result<Option<Position>, Failure> {
        let given = self.game.as_ref().zip(self.position.as_ref());
        given.map(|(game, text)| game.position(text)).transpose().map_err(Failure::usage)
    }

    pub fn games(&self, explorer: &Explorer<'_>) -> Result<Vec<GameRef>, Failure> {
        let mut games = match self.position()? {
            Some(position) => explorer.games_through(&position, &self.filter.filter())?,
            None => explorer.games(self.game.as_ref(), &self.filter.filter())?,
        };
        if let Some(id) = self.id {
            let wanted = explorer.find(id)?;
            games.retain(|&it| Some(it) == wanted);
        }
        Ok(games)
    }
}

fn read_id(text: &str) -> Result<Digest, &'static str> {
    text.trim().parse().map_err(|_| "an id is hexadecimal, as --json and --to csv give it")
}
