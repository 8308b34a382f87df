//! A self-play game as it is stored: six bytes a ply, in one form for every game and network.

use plyforge_search::framing::{BinaryFormat, FormatError};

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"SELFPLAY", version: 1 };
/// The label of a position that is not learned from.
const NO_LABEL: i16 = i16::MIN;

/// One position, and the move made in it. The numbers are in the learner's own codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SelfPlayPly {
    pub played: u16,
    /// The move that the search chose.
    pub best: u16,
    /// The mover's value, if the position is to be learned from.
    pub label: Option<i16>,
}

/// A game from its usual start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SelfPlayGame {
    /// Which rules, in the learner's own code.
    pub variant: u16,
    pub plies: Vec<SelfPlayPly>,
}

impl SelfPlayGame {
    /// The positions that have a label.
    pub fn labelled(&self) -> usize {
        self.plies.iter().filter(|ply| ply.label.is_some()).count()
    }
}

/// A shard of games. Each is its variant, its length and its plies, in little-endian 16-bit words.
pub fn encode(games: &[SelfPlayGame]) -> Vec<u8> {
    let mut words = Vec::new();
    for SelfPlayGame { variant, plies } in games {
        let plies = &plies[..plies.len().min(u16::MAX.into())];
        words.extend([*variant, plies.len() as u16]);
        for ply in plies {
            words.extend([ply.played, ply.best, ply.label.unwrap_or(NO_LABEL).cast_unsigned()]);
        }
    }
    FORMAT.encode(&words.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
}

/// Reads what [`encode`] wrote.
pub fn decode(file: &[u8]) -> Result<Vec<SelfPlayGame>, FormatError> {
    let mut words = FORMAT.decode(file)?.as_chunks().0.iter().copied().map(u16::from_le_bytes);
    let mut games = Vec::new();
    while let Some(variant) = words.next() {
        let mut next = || words.next().ok_or(FormatError::Length);
        let plies = (0..next()?).map(|_| {
            let (played, best, label) = (next()?, next()?, next()?.cast_signed());
            Ok(SelfPlayPly { played, best, label: (label != NO_LABEL).then_some(label) })
        });
        games.push(SelfPlayGame { variant, plies: plies.collect::<Result<_, _>>()? });
    }
    Ok(games)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_gives_back_its_games_unless_it_is_cut_short() {
        let plies = [None, Some(-300), Some(i16::MAX)].map(|label| SelfPlayPly {
            played: 513,
            best: 7,
            label,
        });
        let games = [SelfPlayGame { variant: 9, plies: plies.into() }, SelfPlayGame::default()];
        let file = encode(&games);
        assert_eq!(decode(&file).unwrap(), games);
        let contents = FORMAT.decode(&file).unwrap();
        assert_eq!(decode(&FORMAT.encode(&contents[..12])), Err(FormatError::Length));
    }
}
