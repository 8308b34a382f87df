//! One layer's file: the sealed frame, a label that names the rules and the layer, then the entries.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crc32fast::Hasher;
use memmap2::Mmap;
use plyforge_search::endgame::Layer;
use plyforge_search::sealed::{Format, HEADER_BYTES, Unusable};

use super::{PARTIAL, TableError, failed};

const FORMAT: Format = Format { kind: *b"PLYTABLE", version: 1 };
/// Where the entries start. The label is padded with spaces to reach it.
const ENTRIES_AT: usize = 128;
/// How much is checked at a time: a few milliseconds' worth, even from a disk.
const CHECKED_AT_ONCE: usize = 2 << 20;

pub struct LayerFile {
    pub path: PathBuf,
    label: String,
    entries: u64,
}

impl LayerFile {
    pub fn new(folder: &Path, rules: &str, layer: usize, entries: u64) -> Self {
        let label = format!("{:1$}", format!("{rules} {layer}"), ENTRIES_AT - HEADER_BYTES);
        Self { path: folder.join(format!("{layer}.layer")), label, entries }
    }

    pub fn size(&self) -> u64 {
        ENTRIES_AT as u64 + self.entries
    }

    fn unusable(&self, reason: impl ToString) -> TableError {
        TableError::Layer { path: self.path.clone(), reason: reason.to_string() }
    }

    /// Maps the file, and checks all but its checksum.
    pub fn open(self) -> Result<Unchecked, TableError> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(self.unusable("it is missing"));
            }
            Ok(found) if !found.is_file() => return Err(self.unusable(Unusable::Kind)),
            _ => {}
        }
        let map = File::open(&self.path).and_then(|it| map(&it));
        let map = map.map_err(failed("read", &self.path))?;
        let (checksum, contents) = FORMAT.peek(&map).map_err(|why| self.unusable(why))?;
        if let Some(label) = contents.get(..self.label.len())
            && label != self.label.as_bytes()
        {
            let (found, wanted) = (label.trim_ascii_end().escape_ascii(), self.label.trim_end());
            return Err(self.unusable(format!("it is labelled `{found}`, not `{wanted}`")));
        } else if map.len() as u64 != self.size() {
            return Err(self.unusable(format!("it has {} bytes, not {}", map.len(), self.size())));
        }
        Ok(Unchecked { file: self, map, checksum, hasher: Hasher::new(), checked: HEADER_BYTES })
    }

    /// Starts to write the file, under another name. The caller holds the lock.
    pub fn create(self) -> Result<Partial, TableError> {
        let path = self.path.with_file_name(PARTIAL);
        let writer = File::create(&path).map_err(failed("create", &path))?;
        Ok(Partial { file: self, path, writer, parts: Vec::new() })
    }
}

#[allow(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a layer's file is never written once it has its name. It is only replaced by a rename
    // or removed, and either leaves the mapped bytes as they were.
    let map = unsafe { Mmap::map(file) }?;
    // Probes are all over the table. A refusal costs only speed.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// A mapped layer that is not yet to be trusted.
pub struct Unchecked {
    file: LayerFile,
    map: Mmap,
    checksum: u32,
    hasher: Hasher,
    checked: usize,
}

impl Unchecked {
    /// Reads a little more of the file, and says whether there was any.
    pub fn advance(&mut self) -> bool {
        let piece = &self.map[self.checked..self.map.len().min(self.checked + CHECKED_AT_ONCE)];
        self.hasher.update(piece);
        self.checked += piece.len();
        !piece.is_empty()
    }

    /// Reads the rest, and gives the layer if it is sound.
    pub fn finish(mut self) -> Result<Layer, TableError> {
        while self.advance() {}
        if self.hasher.finalize() != self.checksum {
            return Err(self.file.unusable(Unusable::Checksum));
        }
        Ok(Arc::new(Entries(self.map)))
    }
}

struct Entries(Mmap);

impl AsRef<[u8]> for Entries {
    fn as_ref(&self) -> &[u8] {
        &self.0[ENTRIES_AT..]
    }
}

/// A file that is being written, in parts and in any order. It is deleted unless it is finished.
pub struct Partial {
    file: LayerFile,
    path: PathBuf,
    writer: File,
    /// The offset and checksum of each part.
    parts: Vec<(usize, Hasher)>,
}

/// A part of a layer. Its checksum is taken apart from the writing, at which threads take turns.
pub struct Part<'a> {
    offset: usize,
    entries: &'a [u8],
    hasher: Hasher,
}

impl<'a> Part<'a> {
    pub fn new(offset: usize, entries: &'a [u8]) -> Self {
        let mut hasher = Hasher::new();
        hasher.update(entries);
        Self { offset, entries, hasher }
    }
}

impl Partial {
    fn write_at(&self, offset: usize, bytes: &[u8]) -> Result<(), TableError> {
        let mut writer = &self.writer;
        let written =
            writer.seek(SeekFrom::Start(offset as u64)).and_then(|_| writer.write_all(bytes));
        written.map_err(failed("write", &self.file.path))
    }

    pub fn add(&mut self, part: Part<'_>) -> Result<(), TableError> {
        self.parts.push((part.offset, part.hasher));
        self.write_at(ENTRIES_AT + part.offset, part.entries)
    }

    /// Gives the file its name. It is not synced: what a power cut spoils, the checksum refuses.
    pub fn finish(mut self) -> Result<(), TableError> {
        let mut hasher = Hasher::new();
        hasher.update(self.file.label.as_bytes());
        self.parts.sort_by_key(|&(offset, _)| offset);
        self.parts.iter().for_each(|(_, part)| hasher.combine(part));
        let header = FORMAT.header(hasher.finalize());
        self.write_at(0, &[&header, self.file.label.as_bytes()].concat())?;
        fs::rename(&self.path, &self.file.path).map_err(failed("write", &self.file.path))
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        // If this fails, the next build overwrites the file.
        let _ = fs::remove_file(&self.path);
    }
}
