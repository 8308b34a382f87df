//! Endgame tables on disk.

use std::path::PathBuf;

use plyforge::tables::{Table, default_folder};
use plyforge::{EngineOptions, Stop};
use pyo3::prelude::*;

use crate::classes::read_game;
use crate::errors::{TableError, raised};
use crate::interruptible;
use crate::limits::count;

/// Builds the layers of Kalah's endgame table, up to `stones` in play, that the disk lacks, and
/// gives how many that was. Engines find the table by themselves. Processes take turns to build.
#[pyfunction]
#[pyo3(signature = (game, stones, *, folder = None, threads = None))]
pub fn build_table(
    game: &Bound<'_, PyAny>,
    stones: usize,
    folder: Option<PathBuf>,
    threads: Option<i64>,
) -> PyResult<usize> {
    let no_folder = || TableError::new_err("there is no folder for tables; set PLYFORGE_HOME");
    let folder = folder.or_else(default_folder).ok_or_else(no_folder)?;
    let table = Table::new(&folder, &read_game(game)?).map_err(raised::<TableError>)?;
    let cores = EngineOptions::default().threads;
    let (threads, stop) = (threads.map_or(Ok(cores), |it| count("threads", it))?, &Stop::new());
    interruptible::run(game.py(), stop, |_| table.build(stones, threads.min(cores), stop, |_| {}))?
        .map_err(raised::<TableError>)
}
