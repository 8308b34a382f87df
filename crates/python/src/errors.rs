//! The exceptions, whose messages are the library's.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, TryLockError};

use pyo3::PyTypeInfo;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

macro_rules! exceptions {
    ($($name:ident($base:ty): $doc:literal,)*) => {
        $(pyo3::create_exception!(plyforge, $name, $base, $doc);)*

        pub fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
            $(module.add(stringify!($name), module.py().get_type::<$name>())?;)*
            Ok(())
        }
    };
}

exceptions! {
    Error(PyValueError): "Plyforge refuses something, or cannot go on.",
    GameError(Error): "A game's name or keys are at fault, or its rules lack what is asked for.",
    PositionError(Error): "A position's text is at fault.",
    MoveError(PositionError): "A move cannot be played.",
    EngineError(Error): "An engine's options or limits are at fault.",
    RecordError(Error): "A game record cannot be read or written.",
    DatabaseError(Error): "The game database cannot be used, or a question to it is at fault.",
    MatchError(Error): "A match cannot start or go on.",
    SplitError(Error): "A split solve cannot go on.",
    TableError(Error): "An endgame table cannot be built.",
}

/// The exception `E`, with an error's text.
pub fn raised<E: PyTypeInfo>(error: impl Display) -> PyErr {
    PyErr::new::<E, _>(error.to_string())
}

pub fn json(report: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(report).map_err(raised::<Error>)
}

/// Refuses a second user, since to wait for the first could hold the GIL that it needs.
pub fn exclusive<'a, T>(shared: &'a Mutex<T>, noun: &str) -> PyResult<MutexGuard<'a, T>> {
    shared.try_lock().map_err(|error| {
        PyRuntimeError::new_err(match error {
            TryLockError::WouldBlock => format!("this {noun} is in use; give each thread its own"),
            TryLockError::Poisoned(_) => format!("this {noun} has failed; make another"),
        })
    })
}
