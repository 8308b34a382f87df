//! Internal to Plyforge: `plyforge._native`, the compiled part of the Python package.
//!
//! Results cross as the JSON that `--json` prints. `python/plyforge/_native.pyi` declares all that
//! is exported here.

#![cfg(feature = "extension")]

mod classes;
mod database;
mod engine;
mod errors;
mod game;
mod interruptible;
mod limits;
mod logging;
mod match_log;
mod matches;
mod position;
mod record;
mod split;
mod tables;
mod vector_env;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a command line, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| plyforge_cli::run(arguments.into_iter()))
}

/// The cores that this process may use.
#[pyfunction]
fn cores() -> usize {
    plyforge::EngineOptions::default().threads
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // The program is the interpreter, which says nothing of the engines that play a match.
    plyforge_arena::set_own_file(module.filename()?.extract()?);
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    errors::add_to(module)?;
    module.add_class::<database::PyDatabase>()?;
    module.add_class::<engine::PyEngine>()?;
    module.add_class::<classes::PyGame>()?;
    module.add_class::<limits::PyStop>()?;
    module.add_class::<match_log::PyMatchLog>()?;
    module.add_class::<matches::PyMatch>()?;
    module.add_class::<position::PyCanonical>()?;
    module.add_class::<classes::PyPosition>()?;
    module.add_class::<record::PyReader>()?;
    module.add_class::<record::PyRecord>()?;
    module.add_class::<split::PySplitSolve>()?;
    module.add_class::<vector_env::PyVectorEnv>()?;
    module.add_function(wrap_pyfunction!(cores, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(tables::build_table, module)?)
}
