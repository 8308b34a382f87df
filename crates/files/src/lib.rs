//! Internal to Plyforge: replacing a file in one step, so that a kill leaves the old one or the new.
//!
//! A writer locks its temporary file. The system drops the lock however the process ends, so an
//! unlocked temporary file is a dead writer's, and the next writer in that folder removes it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const PREFIX: &str = ".plyforge-";
const SUFFIX: &str = ".tmp";

/// Who may read a file that is new. One that is replaced keeps its permissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    /// Those whom the user's umask allows.
    Usual,
    /// Its owner alone.
    Owner,
}

/// Replaces or creates the file at `path` with what `write` writes, and syncs it.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    replace_for(Readers::Usual, path, write)
}

/// As [`replace`], with a choice of who may read a new file.
pub fn replace_for(
    readers: Readers,
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let mut replacement = Replacement::new(path, readers)?;
    write(replacement.file())?;
    replacement.file().sync_all()?;
    replacement.commit()
}

/// A file that is being written under another name. It is deleted unless it is committed.
#[derive(Debug)]
pub struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// Starts to replace the file at `path`. A link is followed, not replaced.
    pub fn new(path: &Path, readers: Readers) -> io::Result<Self> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        remove_leftovers(folder);
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).suffix(SUFFIX);
        if readers == Readers::Usual {
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        loop {
            let temporary = builder.tempfile_in(folder)?;
            // Where files cannot be locked, nobody removes leftovers either.
            let _ = temporary.as_file().lock();
            // Until it was locked, another writer could take it for a leftover.
            if temporary.path().exists() {
                if let Ok(old) = fs::metadata(&target) {
                    // Some file systems have no permissions to set.
                    let _ = temporary.as_file().set_permissions(old.permissions());
                }
                return Ok(Self { temporary, target });
            }
        }
    }

    /// The file to write.
    pub fn file(&mut self) -> &mut File {
        self.temporary.as_file_mut()
    }

    /// Gives the file its name, without syncing it.
    pub fn commit(self) -> io::Result<()> {
        self.temporary.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

/// Removes the temporary files that killed writers left in a folder, as far as it can.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|it| it.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        replace(&path, |file| file.write_all(b"old")).unwrap();
        let failed = replace(&path, |file| file.write_all(b"n").and(Err(io::Error::other("full"))));
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(names(folder.path()), ["game"]);
    }

    #[test]
    fn a_dead_writers_file_goes_but_not_a_live_ones_or_a_strangers() {
        let folder = tempfile::tempdir().unwrap();
        let mut live = Replacement::new(&folder.path().join("live"), Readers::Usual).unwrap();
        fs::write(folder.path().join(".plyforge-dead.tmp"), "half").unwrap();
        fs::write(folder.path().join("notes.tmp"), "mine").unwrap();
        replace(&folder.path().join("other"), |_| Ok(())).unwrap();
        live.file().write_all(b"whole").unwrap();
        live.commit().unwrap();
        assert_eq!(names(folder.path()), ["live", "notes.tmp", "other"]);
    }

    #[test]
    fn writers_in_one_folder_do_not_remove_each_others_files() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for name in ["a", "b", "c"] {
                let path = folder.path().join(name);
                let write = move || Replacement::new(&path, Readers::Usual)?.commit();
                scope.spawn(move || (0..300).for_each(|_| write().unwrap()));
            }
        });
        assert_eq!(names(folder.path()), ["a", "b", "c"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (path, link) = (folder.path().join("game"), folder.path().join("link"));
        replace_for(Readers::Owner, &path, |_| Ok(())).unwrap();
        symlink(&path, &link).unwrap();
        replace(&link, |file| file.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
