//! What a match is: its game, players and openings, and who meets whom in each game.

use plyforge::Game;

use crate::{Brain, Entrant, Error, Openings};

/// On a board with no edge, two sound defenders could play for ever.
const INFINITE_BOARD_PLIES: usize = 400;

/// A match of any length.
///
/// Games are numbered from 1. Two in a row make a pair, with one opening and the seats swapped.
/// A round has a pair for every two players. So a longer match starts with the games of a shorter.
pub struct Plan {
    pub(crate) game: Game,
    entrants: Vec<Entrant>,
    pub(crate) openings: Openings,
    pub(crate) seed: u64,
    pub(crate) max_plies: Option<usize>,
    pairings: Vec<[usize; 2]>,
    id: String,
}

impl Plan {
    /// Checks that every player can play this game from these openings.
    pub fn new(
        game: Game,
        entrants: Vec<Entrant>,
        openings: Openings,
        seed: u64,
        max_plies: Option<usize>,
    ) -> Result<Self, Error> {
        if entrants.len() < 2 {
            return Err(Error::Setup("a match needs two players or more".to_owned()));
        }
        for entrant in &entrants {
            let refuse = |fault| Error::Setup(format!("player {}: {fault}", entrant.name));
            entrant.check(&game).map_err(refuse)?;
            if let (Brain::Outside(program), Openings::Listed(list)) = (&entrant.brain, &openings) {
                for opening in list {
                    let checked = program.check_opening(opening);
                    checked.map_err(|fault| refuse(format!("{fault}: {opening}")))?;
                }
            }
        }
        let is_endless = game.start().legal_moves().is_none();
        let max_plies = max_plies.or(is_endless.then_some(INFINITE_BOARD_PLIES));
        if let Some(most) = max_plies.filter(|&most| most <= openings.longest()) {
            let fault = format!("an opening leaves no move to play within {most} plies");
            return Err(Error::Setup(format!("{fault}; raise --max-plies")));
        }
        let count = entrants.len();
        let pairings = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        let mut parts = vec![game.to_string(), format!("{seed} {}", max_plies.unwrap_or(0))];
        parts.extend(entrants.iter().flat_map(|it| [it.name.clone(), it.spec.clone()]));
        parts.extend(openings.describe());
        let id = format!("{:016x}", fnv(parts.join("\n").as_bytes()));
        Ok(Self { game, entrants, openings, seed, max_plies, pairings, id })
    }

    /// The players, in the order given.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// A fingerprint of all that makes this match, other than its length.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn pairs_per_round(&self) -> u64 {
        self.pairings.len() as u64
    }

    /// The round of a game, from 0.
    pub(crate) fn round(&self, number: u64) -> u64 {
        (number - 1) / 2 / self.pairs_per_round()
    }

    /// The entrants who are player 1 and player 2 in a game.
    pub(crate) fn seats(&self, number: u64) -> [usize; 2] {
        let [a, b] = self.pairings[((number - 1) / 2 % self.pairs_per_round()) as usize];
        if number % 2 == 1 { [a, b] } else { [b, a] }
    }

    /// The seed of the lots that built-in players draw in a game.
    pub(crate) fn game_seed(&self, number: u64) -> u64 {
        fnv(&[self.seed, number].map(u64::to_le_bytes).concat())
    }
}

/// FNV-1a. Fingerprints are stored, so the hash must never change as the standard one may.
fn fnv(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
