//! Networks of one's own.

use std::fmt;
#[cfg(feature = "native")]
use std::{fs::File, io::Read, path::Path};

use plyforge_registry::Family;
use plyforge_search::EvalWeights;
use plyforge_search::framing::FormatError;

use crate::Game;

/// A network to evaluate one game with in place of the embedded one, as the trainer writes it. It
/// changes estimates and the work that a proof takes, but no proven value. Cheap to clone.
#[derive(Clone)]
pub struct Weights {
    family: &'static Family,
    digest: u128,
    network: EvalWeights,
}

/// Why a weights file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct WeightsError {
    reason: String,
}

impl WeightsError {
    fn new(reason: impl ToString) -> Self {
        Self { reason: reason.to_string() }
    }
}

impl Weights {
    /// No weights file is longer.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Checks a file's header, checksum and length. The header says which game it is for.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        if file.len() > Self::MAX_BYTES {
            let most = Self::MAX_BYTES >> 20;
            return Err(WeightsError::new(format!(
                "it is no weights file, as it is over {most} MB"
            )));
        }
        for family in plyforge_registry::families() {
            match (family.read_weights)(file) {
                Err(FormatError::Kind) => {}
                read => {
                    let network = read.map_err(WeightsError::new)?;
                    return Ok(Self { family, digest: xxhash_rust::xxh3::xxh3_128(file), network });
                }
            }
        }
        Err(WeightsError::new("it is no weights file of this version of Plyforge"))
    }

    /// Reads a file, as [`Weights::from_bytes`] does.
    #[cfg(feature = "native")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(WeightsError::new)?;
        Self::from_bytes(&bytes)
    }

    /// The [name](Game::name) of the game that it evaluates, in all its variants.
    pub fn game(&self) -> &'static str {
        self.family.name()
    }

    /// The file's XXH3 hash, in hexadecimal.
    pub fn digest(&self) -> String {
        format!("{:032x}", self.digest)
    }

    /// What `game` evaluates with, if an engine has been given these weights.
    pub(crate) fn for_game(weights: Option<&Self>, game: &Game) -> EvalWeights {
        let own = weights.filter(|it| it.game() == game.name());
        own.map_or(EvalWeights::EMBEDDED, |it| it.network.clone())
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Weights({}, {})", self.game(), self.digest())
    }
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Weights {}
