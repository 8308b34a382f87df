//! Exact solving: a game's [`Solver`] runs null-window tests, and the driver here does the rest.

mod driver;
mod snapshots;
mod solver;
mod traps;

pub(crate) use driver::{SolveResult, SolverDriver};
pub use snapshots::SnapshotStore;
pub(crate) use snapshots::SnapshotTimer;
pub use solver::{MoveOf, NoSolver, Solver, TestResult, ThresholdTest};
