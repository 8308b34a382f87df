//! `solve --proof`.

use std::io::Write;
use std::path::Path;

use plyforge::proof::{ProofError, ProofFile};
use plyforge::{Analysis, Engine, Position, Request};
use plyforge_files::{Readers, Replacement};

use crate::commands::verify;
use crate::failure::Failure;
use crate::{interrupt, output};

fn unwritable(path: &Path, error: impl std::fmt::Display) -> String {
    format!("cannot write {path:?}: {error}")
}

/// Refuses, before the solve, what could only fail after it.
pub fn check(path: &Path, position: &Position) -> Result<(), Failure> {
    if position.legal_moves().is_none() {
        return Err(Failure::usage(ProofError::Countless));
    } else if path.is_dir() {
        return Err(Failure::Usage(unwritable(path, "it is a folder")));
    }
    Replacement::new(path, Readers::Usual)
        .map(drop)
        .map_err(|it| Failure::Usage(unwritable(path, it)))
}

pub fn write(
    path: &Path,
    engine: &mut Engine,
    position: &Position,
    request: &Request,
    analysis: &Analysis,
) -> Result<(), Failure> {
    let build = || ProofFile::build(engine, position, request, analysis);
    let proof = interrupt::stopping(&request.stop, build)
        .map_err(|error| Failure::Running(format!("{path:?} is not written: {error}")))?;
    plyforge_files::replace(path, |file| file.write_all(proof.to_string().as_bytes()))
        .map_err(|error| Failure::Running(unwritable(path, error)))?;
    output::aside(&format!("Wrote {path:?}: {}", verify::size(&proof)));
    Ok(())
}
