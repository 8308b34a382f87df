//! The French Othello federation's WTHOR base: binary games, with the names in two other files.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use super::{Fault, Parser};
use crate::draft::{Draft, Rules};
use crate::source::{Source, decode};
use plyforge_game::{GameResult, Player};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// A file starts with its date: the century, the year, the month and the day.
pub(super) fn is_header(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER_BYTES && matches!(bytes, [19..=21, 0..=99, 0..=12, 0..=31, ..])
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// The names in the file with this extension beside `games`. Without one, games have no names.
fn names(games: &Path, extension: &str, width: usize) -> Option<Vec<String>> {
    let folder = games.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let is_standard =
        |path: &PathBuf| path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("wthor"));
    let path = paths
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)))
        .filter(|path| path.is_file())
        .max_by_key(|path| (is_standard(path), path.clone()))?;
    let mut bytes = Vec::new();
    let most = HEADER_BYTES + (width << u16::BITS);
    File::open(path).ok()?.take(most as u64).read_to_end(&mut bytes).ok()?;
    let name = |field: &[u8]| decode(field.split(|&it| it == 0).next().unwrap_or(field), None);
    is_header(&bytes).then(|| bytes[HEADER_BYTES..].chunks_exact(width).map(name).collect())
}

pub(super) struct Games {
    players: Vec<String>,
    tournaments: Vec<String>,
    /// The number of games and the year, once the header is read.
    header: Option<(u32, u16)>,
    read: u32,
}

impl Games {
    pub fn new(path: Option<&Path>) -> Self {
        let names = |extension, width| path.and_then(|it| names(it, extension, width));
        Self {
            players: names("jou", PLAYER_BYTES).unwrap_or_default(),
            tournaments: names("trn", TOURNAMENT_BYTES).unwrap_or_default(),
            header: None,
            read: 0,
        }
    }

    fn draft(&self, bytes: &[u8], year: u16) -> Result<Draft, String> {
        let mut draft = Draft::new(Rules::new("reversi", &[]));
        let name = |names: &'_ [String], at| names.get(usize::from(word(bytes, at))).cloned();
        draft.set_tag("event", name(&self.tournaments, 0).unwrap_or_default().trim());
        draft.set_player(Player::First, name(&self.players, 2).unwrap_or_default().trim());
        draft.set_player(Player::Second, name(&self.players, 4).unwrap_or_default().trim());
        draft.set_date(&year.to_string());
        draft.stated_result = Some(GameResult::by_majority([bytes[6].into(), 32]));
        for &code in bytes[8..].iter().take_while(|&&code| code != 0) {
            let mv = match (code / 10, code % 10) {
                (row @ 1..=8, column @ 1..=8) => format!("{}{row}", char::from(b'a' + column - 1)),
                _ => format!("code {code}"),
            };
            draft.push(mv, None)?;
        }
        Ok(draft)
    }
}

fn read_header(source: &mut Source<'_>) -> Result<(u32, u16), Fault> {
    let header = source.peek(HEADER_BYTES).to_vec();
    source.consume(HEADER_BYTES);
    let games = u32::from(word(&header, 4)) | u32::from(word(&header, 6)) << 16;
    Err(Fault::File(match (header[12], header[13]) {
        _ if games == 0 && word(&header, 8) > 0 => {
            "it holds WTHOR's names; the games are in a .wtb file".into()
        }
        (0 | 8, 0) => return Ok((games, word(&header, 10))),
        (0 | 8, _) => "it holds WTHOR's puzzles, not games".to_owned(),
        (size, _) => format!("its board has size {size}; Reversi is played on 8"),
    }))
}

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        let (games, year) = self.header.map_or_else(|| read_header(source), Ok)?;
        self.header = Some((games, year));
        let bytes = source.peek(GAME_BYTES);
        match (games - self.read, bytes.len()) {
            (0, 0) => Ok(None),
            (0, _) => {
                Err(Fault::File(format!("it goes on after the {games} games that it announces")))
            }
            (_, GAME_BYTES) => {
                let draft = self.draft(bytes, year);
                source.consume(GAME_BYTES);
                self.read += 1;
                Ok(Some(draft?))
            }
            _ => Err(Fault::File(format!("it ends after {} of its {games} games", self.read))),
        }
    }
}
