//! A split solve's work folder. Jobs and results are lines of JSON.

use std::path::PathBuf;
use std::sync::Mutex;

use plyforge::Stop;
use plyforge::report::SplitReport;
use plyforge::split::{JobResult, SplitSolve};
use pyo3::prelude::*;

use crate::classes::PyPosition;
use crate::errors::{SplitError, exclusive, json, raised};
use crate::interruptible;
use crate::limits::proof_goal;

#[pyclass(name = "SplitSolve", module = "plyforge._native", frozen)]
pub struct PySplitSolve(Mutex<SplitSolve>);

type SplitResult<T> = Result<T, plyforge::split::SplitError>;

/// Any step may wait for the folder, and runs short searches to order moves.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> SplitResult<T> + Send) -> PyResult<T> {
    interruptible::run(py, &Stop::new(), |_| work())?.map_err(raised::<SplitError>)
}

#[pymethods]
impl PySplitSolve {
    #[new]
    fn new(
        py: Python<'_>,
        folder: PathBuf,
        position: &PyPosition,
        depth: Option<u32>,
    ) -> PyResult<Self> {
        let solve = detached(py, || {
            // A folder keeps its depth unless another is asked for.
            let kept = depth.is_none().then(|| SplitSolve::open(&folder).ok()).flatten();
            let is_same = |it: &SplitSolve| {
                it.position().game() == position.0.game() && it.position().key() == position.0.key()
            };
            let depth = depth.unwrap_or(SplitSolve::DEFAULT_DEPTH);
            kept.filter(is_same).map_or_else(|| SplitSolve::create(&folder, &position.0, depth), Ok)
        })?;
        Ok(Self(Mutex::new(solve)))
    }

    fn jobs(&self, py: Python<'_>, weak: bool, at_least: Option<i32>) -> PyResult<Vec<String>> {
        let (goal, solve) = (proof_goal(weak, at_least)?, &mut *exclusive(&self.0, "solve")?);
        detached(py, || Ok(solve.jobs(goal)?.iter().map(ToString::to_string).collect()))
    }

    fn merge(&self, py: Python<'_>, results: Vec<String>) -> PyResult<usize> {
        let solve = &mut *exclusive(&self.0, "solve")?;
        let results = results.iter().map(|line| line.parse::<JobResult>());
        detached(py, || solve.merge(results.collect::<SplitResult<Vec<_>>>()?))
    }

    fn status(&self, py: Python<'_>) -> PyResult<String> {
        let solve = &mut *exclusive(&self.0, "solve")?;
        let status = detached(py, || solve.status())?;
        json(&SplitReport::new(solve.position(), status))
    }
}
