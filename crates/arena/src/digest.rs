//! Content digests of the files that make up an engine.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use plyforge_protocols::drive::EngineCommand;
use xxhash_rust::xxh3::Xxh3;

/// The digest of each part of an engine, by the name that the player's spec gives it.
pub type Digests = BTreeMap<String, String>;

/// XXH3 in 64 bits, as `xxhsum -H3` prints it. Digests are stored, so this must never change.
pub fn of_reader(mut source: impl io::Read) -> io::Result<String> {
    let mut hasher = Xxh3::new();
    io::copy(&mut source, &mut hasher)?;
    Ok(format!("{:016x}", hasher.digest()))
}

pub fn of_file(path: &Path) -> io::Result<String> {
    File::open(path)
        .and_then(of_reader)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot read {path:?}: {error}")))
}

pub fn of_command(command: &EngineCommand) -> io::Result<Digests> {
    let mut digests = Digests::new();
    for (name, path) in command.files()? {
        let digest = match of_file(&path) {
            // A program may be executable without being readable.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                format!("{} bytes", path.metadata()?.len())
            }
            digest => digest?,
        };
        digests.insert(name, digest);
    }
    Ok(digests)
}

/// The first part of `old` that is missing from `new`, or differs there.
pub fn first_changed<'a>(old: &'a Digests, new: &Digests) -> Option<&'a String> {
    old.keys().find(|name| old.get(*name) != new.get(*name))
}
