//! The files of a run. Each appears whole or not at all, so a kill never leaves a broken one.
//!
//! Numbers are in the machine's own byte order: these files are not meant to be kept.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_collect_to_vec};
use plyforge_search::sealed::{Format, Unusable};

use super::{Learner, Plan};

const PLAN: &str = "plan.bin";
const MODEL: &str = "model.bin";

pub struct Folder {
    path: PathBuf,
    format: Format,
}

/// Replaces a file in one step.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut builder = tempfile::Builder::new();
        // Other users' shards, and whoever builds the assets in, must be able to read it.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

impl Folder {
    /// Creates the folder, or checks that it holds a run of the same plan.
    pub fn open(plan: &Plan, format: Format) -> Result<Self> {
        let (folder, summary) = (Self { path: plan.work.clone(), format }, plan.summary());
        let path = folder.path.display();
        fs::create_dir_all(&folder.path).with_context(|| format!("cannot create {path}"))?;
        match folder.read(PLAN)? {
            None => folder.write(PLAN, summary.as_bytes())?,
            Some(begun) => ensure!(
                begun == summary.as_bytes(),
                "{path} holds a run with `{}`; give those settings, or another folder",
                String::from_utf8_lossy(&begun)
            ),
        }
        Ok(folder)
    }

    /// Sets the model to the stored one, if any, and gives the generations that it has behind it.
    pub fn load(&self, model: &mut impl Learner) -> Result<u32> {
        let Some(bytes) = self.read(MODEL)? else { return Ok(0) };
        let mut parts = model.parameters();
        let length = parts.iter().map(|part| size_of_val(*part)).sum();
        let (generation, mut rest) = bytes
            .split_first_chunk()
            .filter(|(_, rest)| rest.len() == length)
            .ok_or_else(|| self.unusable(MODEL, Unusable::Length))?;
        for part in &mut parts {
            let (first, others) = rest.split_at(size_of_val(*part));
            cast_slice_mut(part).copy_from_slice(first);
            rest = others;
        }
        Ok(u32::from_ne_bytes(*generation))
    }

    pub fn save(&self, model: &mut impl Learner, generation: u32) -> Result<()> {
        let mut bytes = generation.to_ne_bytes().to_vec();
        model.parameters().iter().for_each(|part| bytes.extend(cast_slice::<f32, u8>(part)));
        self.write(MODEL, &bytes)
    }

    pub fn has_games(&self, generation: u32, batch: u32) -> bool {
        self.path.join(games(generation, batch)).exists()
    }

    pub fn write_games(&self, generation: u32, batch: u32, samples: &[impl Pod]) -> Result<()> {
        self.write(&games(generation, batch), cast_slice(samples))
    }

    /// A batch's samples. One of an earlier generation that was removed has none.
    pub fn read_games<S: Pod>(&self, generation: u32, batch: u32) -> Result<Vec<S>> {
        let name = games(generation, batch);
        let bytes = self.read(&name)?.unwrap_or_default();
        ensure!(bytes.len() % size_of::<S>() == 0, self.unusable(&name, Unusable::Length));
        Ok(pod_collect_to_vec(&bytes))
    }

    pub fn drop_games_before(&self, generation: u32) -> Result<()> {
        let is_old = |name: &str| {
            let numbers = name.strip_prefix("games-")?.strip_suffix(".bin")?.split_once('-')?;
            let (source, batch) = (numbers.0.parse().ok()?, numbers.1.parse().ok()?);
            Some(source < generation && name == games(source, batch))
        };
        let sweep = || {
            for entry in fs::read_dir(&self.path)? {
                let entry = entry?;
                if entry.file_name().to_str().and_then(is_old) == Some(true) {
                    fs::remove_file(entry.path())?;
                }
            }
            std::io::Result::Ok(())
        };
        sweep().with_context(|| format!("cannot remove old games from {}", self.path.display()))
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        write_whole(&self.path.join(name), &self.format.seal(contents))
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path.join(name);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        Ok(Some(self.format.open(&bytes).map_err(|why| self.unusable(name, why))?.to_vec()))
    }

    fn unusable(&self, name: &str, why: Unusable) -> anyhow::Error {
        let remedy = if name.starts_with("games") { "remove it" } else { "use another folder" };
        anyhow::anyhow!("cannot use {}: {why}; {remedy}", self.path.join(name).display())
    }
}

fn games(generation: u32, batch: u32) -> String {
    format!("games-{generation:03}-{batch:03}.bin")
}
