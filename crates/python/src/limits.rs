//! What a search is after, and what ends it.

use std::time::Duration;

use plyforge::{Goal, Limits, Stop};
use plyforge_session::settings::read_duration;
use pyo3::prelude::*;

use crate::errors::{EngineError, raised};

/// Ends searches from another thread. They return what they know so far. It stays raised.
#[pyclass(name = "Stop", module = "plyforge", frozen)]
pub struct PyStop(Stop);

#[pymethods]
impl PyStop {
    #[new]
    fn new() -> Self {
        Self(Stop::new())
    }

    /// Raises the flag.
    fn set(&self) {
        self.0.raise();
    }

    /// Whether the flag has been raised.
    fn is_set(&self) -> bool {
        self.0.is_raised()
    }
}

pub fn stop_or_new(stop: Option<&PyStop>) -> Stop {
    stop.map_or_else(Stop::new, |it| it.0.clone())
}

/// A time in seconds, or as the command line takes it.
#[derive(FromPyObject)]
pub enum Time {
    #[pyo3(annotation = "float")]
    Seconds(f64),
    #[pyo3(annotation = "str")]
    Text(String),
}

pub fn duration(time: Option<Time>) -> PyResult<Option<Duration>> {
    let read = |time| match time {
        Time::Seconds(seconds) => Duration::try_from_secs_f64(seconds)
            .map_err(|_| format!("{seconds} is not a time in seconds")),
        Time::Text(text) => read_duration(&text),
    };
    time.map(read).transpose().map_err(raised::<EngineError>)
}

/// The time, the depth and the nodes.
pub type GivenLimits = (Option<Time>, Option<i64>, Option<i64>);

pub fn limits((time, depth, nodes): GivenLimits) -> PyResult<Limits> {
    Ok(Limits::default()
        .with_time(duration(time)?)
        .with_depth(depth.map(|it| count("depth", it)).transpose()?)
        .with_nodes(nodes.map(|it| count("nodes", it)).transpose()?))
}

pub fn count<T: TryFrom<i64>>(name: &str, given: i64) -> PyResult<T> {
    let fault = format!("{name}={given}: it must be a whole number from 1, and not too large");
    T::try_from(given).ok().filter(|_| given > 0).ok_or_else(|| EngineError::new_err(fault))
}

pub fn proof_goal(weak: bool, at_least: Option<i32>) -> PyResult<Goal> {
    match (weak, at_least) {
        (true, Some(_)) => Err(EngineError::new_err("weak cannot be used with at_least")),
        (true, None) => Ok(Goal::Outcome),
        (false, at_least) => Ok(at_least.map_or(Goal::Value, Goal::AtLeast)),
    }
}
