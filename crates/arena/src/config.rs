//! What a match is: its game, players and openings, and who meets whom in each game.

use plyforge::{EngineOptions, Game};

use crate::error::MatchError;
use crate::openings::Openings;
use crate::player::{EngineConfig, PlayerConfig};

/// On a board with no edge, two sound defenders could play for ever.
const INFINITE_BOARD_PLIES: usize = 400;

/// The games between every two players, unless a test decides when to stop.
pub const DEFAULT_GAMES: u64 = 100;
/// The most games that are played at once.
pub const MAX_CONCURRENCY: u64 = 1024;
/// The longest random opening.
pub const MAX_OPENING_PLIES: u64 = 100;
/// Keeps every record well within the longest line that is read back.
pub const MAX_PLIES: u64 = 10_000;

/// Reads the number of games between every two players.
pub fn read_games(text: &str) -> Result<u64, &'static str> {
    let games = text.parse::<u64>().ok().filter(|games| *games > 0 && *games % 2 == 0);
    games.ok_or("each opening is played from both sides, so give an even number from 2")
}

/// A match of any length.
///
/// Games are numbered from 1. Two in a row make a pair, with one opening and the sides swapped.
/// A round has a pair for every two players. So a longer match starts with the games of a shorter.
pub struct MatchConfig {
    pub(crate) game: Game,
    players: Vec<PlayerConfig>,
    pub(crate) openings: Openings,
    pub(crate) seed: u64,
    pub(crate) max_plies: Option<usize>,
    pairings: Vec<[usize; 2]>,
    id: String,
}

impl MatchConfig {
    /// Checks that every player can play this game from these openings.
    pub fn new(
        game: Game,
        players: Vec<PlayerConfig>,
        openings: Openings,
        seed: u64,
        max_plies: Option<usize>,
    ) -> Result<Self, MatchError> {
        if players.len() < 2 {
            return Err(MatchError::Setup("a match needs two players or more".to_owned()));
        }
        for player in &players {
            let refuse = |fault| MatchError::Setup(format!("player {}: {fault}", player.name));
            player.check(&game).map_err(refuse)?;
            if let (EngineConfig::External(program), Openings::Listed { texts, .. }) =
                (&player.engine, &openings)
            {
                for opening in texts {
                    let position = game.position(opening).map_err(|error| error.to_string());
                    let checked = position.and_then(|it| program.check_opening(&it));
                    checked.map_err(|fault| refuse(format!("{fault}: {opening}")))?;
                }
            }
        }
        let is_infinite = game.start().legal_moves().is_none();
        let max_plies = max_plies.or(is_infinite.then_some(INFINITE_BOARD_PLIES));
        if let Some(most) = max_plies.filter(|&most| most <= openings.longest()) {
            let fault = format!("an opening leaves no move to play by ply {most}");
            return Err(MatchError::Setup(format!("{fault}; raise --max-plies")));
        }
        let count = players.len();
        let pairings = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        let mut parts = vec![game.to_string(), format!("{seed} {}", max_plies.unwrap_or(0))];
        parts.extend(players.iter().flat_map(|it| [it.name.clone(), it.spec.clone()]));
        parts.push(openings.describe());
        let id = format!("{:016x}", fnv(parts.join("\n").as_bytes()));
        Ok(Self { game, players, openings, seed, max_plies, pairings, id })
    }

    /// The players, in the order given.
    pub fn players(&self) -> &[PlayerConfig] {
        &self.players
    }

    /// A fingerprint of the settings and listed openings, but not of the length.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The games that this machine can play at once. Only one side of a game thinks at a time.
    pub fn default_concurrency(&self) -> usize {
        let threads = self.players.iter().map(|player| match &player.engine {
            EngineConfig::BuiltIn(options) => options.threads,
            _ => 1,
        });
        (EngineOptions::default().threads / threads.max().unwrap_or(1)).max(1)
    }

    pub(crate) fn pairs_per_round(&self) -> u64 {
        self.pairings.len() as u64
    }

    /// The round of a game, from 0.
    pub(crate) fn round(&self, number: u64) -> u64 {
        (number - 1) / 2 / self.pairs_per_round()
    }

    /// The indices of player 1 and player 2 in a game.
    pub(crate) fn sides(&self, number: u64) -> [usize; 2] {
        let [a, b] = self.pairings[((number - 1) / 2 % self.pairs_per_round()) as usize];
        if number % 2 == 1 { [a, b] } else { [b, a] }
    }

    /// The seed of built-in players' random choices in a game.
    pub(crate) fn game_seed(&self, number: u64) -> u64 {
        fnv(&[self.seed, number].map(u64::to_le_bytes).concat())
    }
}

/// FNV-1a. Fingerprints are stored, so the hash must never change as the standard one may.
fn fnv(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
