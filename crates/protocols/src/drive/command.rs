//! The command that starts an external engine, and the files that it names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use crate::protocol::Protocol;

/// An external engine, and how to start it.
#[derive(Clone, Debug)]
pub struct EngineCommand {
    /// What it speaks.
    pub protocol: Protocol,
    /// The executable. A relative path starts from `folder`; a bare name is sought on the `PATH`.
    pub path: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Its working directory, if not ours.
    pub folder: Option<PathBuf>,
    /// Names and values that are set once it has started.
    pub options: Vec<(String, String)>,
}

impl EngineCommand {
    /// The files that make up the engine, by the words that name them: the executable, and each
    /// file or program in an argument or an option's value.
    pub fn files(&self) -> io::Result<BTreeMap<String, PathBuf>> {
        let mut files = BTreeMap::from([(self.path.display().to_string(), self.executable()?)]);
        let folder = self.working_folder()?;
        for word in self.arguments.iter().chain(self.options.iter().map(|(_, value)| value)) {
            // Also `--weights=FILE`, and lists such as Java's class path.
            let value = word.split_once('=').map_or(word.as_str(), |(_, value)| value);
            for name in env::split_paths(value).chain([word, value].map(PathBuf::from)) {
                let file = Some(folder.join(&name)).filter(|it| it.is_file());
                // After a wrapper such as `nice`, the real engine may be on the PATH.
                if let Some(file) = file.or_else(|| find_program(&name, &folder).ok()) {
                    files.entry(name.display().to_string()).or_insert(file);
                }
            }
        }
        Ok(files)
    }

    pub(super) fn to_command(&self) -> io::Result<Command> {
        let mut command = Command::new(self.executable()?);
        command.args(&self.arguments).current_dir(self.working_folder()?);
        Ok(command)
    }

    fn executable(&self) -> io::Result<PathBuf> {
        find_program(&self.path, &self.working_folder()?)
    }

    fn working_folder(&self) -> io::Result<PathBuf> {
        match &self.folder {
            Some(folder) if folder.is_dir() => std::path::absolute(folder),
            Some(folder) => Err(io::Error::other(format!("there is no folder {folder:?}"))),
            None => env::current_dir(),
        }
    }
}

fn find_program(name: &Path, folder: &Path) -> io::Result<PathBuf> {
    let path = which::which_in(name, env::var_os("PATH"), folder)
        .map_err(|_| io::Error::other("there is no executable file of that name"))?;
    std::path::absolute(path)
}
