//! Opening a file by its path.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use plyforge_registry::Game;

use crate::formats::wthor;
use crate::options::ReadOptions;
use crate::read::{Reader, reader};

/// More than the 65,536 names that a WTHOR game can refer to.
const MAX_NAMES_BYTES: u64 = 2 << 20;

impl Reader<'_> {
    /// As [`Reader::new`], and finds the name files that lie beside a WTHOR file.
    pub fn open(path: impl AsRef<Path>, game: Option<Game>) -> io::Result<Self> {
        open(path.as_ref(), ReadOptions { game, ..ReadOptions::default() })
    }
}

/// Reads a file, with what its name and the files beside it say.
pub fn open(path: &Path, mut options: ReadOptions) -> io::Result<Reader<'static>> {
    let (mut file, mut start) = (File::open(path)?, Vec::new());
    file.by_ref().take(wthor::HEADER_BYTES as u64).read_to_end(&mut start)?;
    options.file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if wthor::is_header(&start) {
        options.wthor_players = names_beside(path, "jou").unwrap_or_default();
        options.wthor_tournaments = names_beside(path, "trn").unwrap_or_default();
    }
    Ok(reader(io::Cursor::new(start).chain(file), options))
}

/// The content of the file with this extension in the folder of `games`.
fn names_beside(games: &Path, extension: &str) -> Option<Vec<u8>> {
    let folder = games.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let is_standard =
        |path: &PathBuf| path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("wthor"));
    let path = paths
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)))
        .filter(|path| path.is_file())
        .max_by_key(|path| (is_standard(path), path.clone()))?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MAX_NAMES_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
