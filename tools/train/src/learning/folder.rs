//! The files of a run. Each is written atomically, so a kill never leaves a broken one.
//!
//! The model is in the machine's own byte order, as it is not meant to be kept.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytemuck::{cast_slice, cast_slice_mut};
use plyforge_search::framing::{BinaryFormat, FormatError};

use super::game::{self, SelfPlayGame};
use super::learner::Learner;
use super::schedule::TrainingSchedule;
use crate::files::write_atomically;

const SCHEDULE_FILE: &str = "plan.bin";
const MODEL_FILE: &str = "model.bin";

pub struct WorkFolder {
    path: PathBuf,
    format: BinaryFormat,
}

impl WorkFolder {
    /// Creates the folder, or checks that it holds a run of the same schedule.
    pub fn open(schedule: &TrainingSchedule, format: BinaryFormat) -> Result<Self> {
        let (folder, summary) = (Self { path: schedule.work.clone(), format }, schedule.summary()?);
        let path = folder.path.display();
        fs::create_dir_all(&folder.path).with_context(|| format!("cannot create {path}"))?;
        match folder.read(SCHEDULE_FILE)? {
            None => folder.write(SCHEDULE_FILE, summary.as_bytes())?,
            Some(stored) => ensure!(
                stored == summary.as_bytes(),
                "{path} holds a run with `{}`; give those settings, or another folder",
                String::from_utf8_lossy(&stored)
            ),
        }
        Ok(folder)
    }

    /// Sets the model to the stored one, if any, and gives the generations that it has behind it.
    pub fn load(&self, model: &mut impl Learner) -> Result<u32> {
        let Some(bytes) = self.read(MODEL_FILE)? else { return Ok(0) };
        let mut parts = model.parameters();
        let length = parts.iter().map(|part| size_of_val(*part)).sum();
        let (generation, mut rest) = bytes
            .split_first_chunk()
            .filter(|(_, rest)| rest.len() == length)
            .ok_or_else(|| self.unusable(MODEL_FILE, FormatError::Length))?;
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
        self.write(MODEL_FILE, &bytes)
    }

    pub fn has_games(&self, generation: u32, batch: u32) -> bool {
        self.path.join(games_file(generation, batch)).exists()
    }

    pub fn write_games(&self, generation: u32, batch: u32, games: &[SelfPlayGame]) -> Result<()> {
        write_atomically(&self.path.join(games_file(generation, batch)), &game::encode(games))
    }

    /// A batch's games. One of an earlier generation that was removed has none.
    pub fn read_games(&self, generation: u32, batch: u32) -> Result<Vec<SelfPlayGame>> {
        Ok(self.read_with(&games_file(generation, batch), game::decode)?.unwrap_or_default())
    }

    pub fn drop_games_before(&self, generation: u32) -> Result<()> {
        let is_old = |name: &str| {
            let numbers = name.strip_prefix("games-")?.strip_suffix(".bin")?.split_once('-')?;
            let (source, batch) = (numbers.0.parse().ok()?, numbers.1.parse().ok()?);
            Some(source < generation && name == games_file(source, batch))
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
        write_atomically(&self.path.join(name), &self.format.encode(contents))
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.read_with(name, |file| self.format.decode(file).map(<[u8]>::to_vec))
    }

    fn read_with<T>(
        &self,
        name: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, FormatError>,
    ) -> Result<Option<T>> {
        let path = self.path.join(name);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        decode(&bytes).map(Some).map_err(|why| self.unusable(name, why))
    }

    fn unusable(&self, name: &str, why: FormatError) -> anyhow::Error {
        let remedy = if name.starts_with("games") { "remove it" } else { "use another folder" };
        anyhow::anyhow!("cannot use {}: {why}; {remedy}", self.path.join(name).display())
    }
}

fn games_file(generation: u32, batch: u32) -> String {
    format!("games-{generation:03}-{batch:03}.bin")
}
