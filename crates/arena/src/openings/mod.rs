//! The positions that games start from.

mod file;
mod random;

use std::path::Path;

use plyforge::{Game, Position, Stop};

use crate::Error;
use random::Generator;

/// Where a match's openings come from. They are used in order, and again if they run out.
pub enum Openings {
    /// These, of which there is at least one.
    Listed(Vec<Position>),
    /// Random moves, kept if a short search finds the position level.
    Random {
        /// The moves in each.
        plies: usize,
    },
}

impl Openings {
    /// Reads a position or a list of Gomocup offsets from each line of a file.
    pub fn read(path: &Path, game: &Game) -> Result<Self, Error> {
        let source = std::fs::File::open(path).map_err(|error| error.to_string());
        source
            .and_then(|source| file::read(source, game))
            .map(Self::Listed)
            .map_err(|fault| Error::Setup(format!("openings {path:?}: {fault}")))
    }

    /// Random openings of this length, or of one that gives the game thousands of them.
    pub fn random(game: &Game, plies: Option<usize>) -> Self {
        Self::Random { plies: plies.unwrap_or_else(|| random::default_plies(game)) }
    }

    pub(crate) fn longest(&self) -> usize {
        match self {
            Self::Listed(list) => list.iter().map(Position::ply).max().unwrap_or(0),
            Self::Random { plies } => *plies,
        }
    }

    pub(crate) fn describe(&self) -> Vec<String> {
        match self {
            Self::Listed(list) => list.iter().map(Position::to_string).collect(),
            Self::Random { plies } => vec![format!("random {plies}")],
        }
    }
}

/// Gives each round its opening. The same seed gives the same ones in every shard.
pub struct Supply {
    known: Vec<Position>,
    generator: Option<Generator>,
}

impl Supply {
    pub fn new(openings: &Openings, game: &Game, seed: u64) -> Result<Self, Error> {
        let (known, generator) = match *openings {
            Openings::Listed(ref list) => (list.clone(), None),
            Openings::Random { plies: 0 } => (vec![game.start()], None),
            Openings::Random { plies } => (Vec::new(), Some(Generator::new(game, plies, seed)?)),
        };
        Ok(Self { known, generator })
    }

    /// `None` if the stop is raised first.
    pub fn opening(&mut self, round: u64, stop: &Stop) -> Result<Option<Position>, Error> {
        while let Some(generator) = &mut self.generator
            && self.known.len() as u64 <= round
        {
            match generator.next(stop) {
                _ if stop.is_raised() => return Ok(None),
                Some(opening) => self.known.push(opening),
                None => self.generator = None,
            }
        }
        let Some(index) = round.checked_rem(self.known.len() as u64) else {
            return Err(Error::Setup(
                "no random opening of this length is balanced; change --opening-plies \
                 (0 plays from the start) or give --openings"
                    .to_owned(),
            ));
        };
        Ok(Some(self.known[index as usize].clone()))
    }
}
