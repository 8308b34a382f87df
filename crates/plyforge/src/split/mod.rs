//! Split solves: one large solve as pure jobs, which any number of processes or machines can run.
//!
//! A [`SplitSolve`] is a work folder. It lists the [`Job`]s that the proof most likely needs, and
//! merges their [`JobResult`]s in any order. Both are lines of JSON, so a scheduler can send them
//! anywhere.
//!
//! ```
//! use plyforge::split::{Job, SplitSolve};
//! use plyforge::{Bounds, Engine, EngineOptions, Game, Goal, Stop};
//!
//! # let folder = tempfile::tempdir()?;
//! let start = "kalah:pits=4,stones=3".parse::<Game>()?.start();
//! let mut solve = SplitSolve::create(&folder, &start, 2)?;
//! let mut engine = Engine::new(EngineOptions::default())?;
//! while let Some(job) = solve.jobs(Goal::Value)?.first() {
//!     let sent: Job = job.to_string().parse()?;
//!     solve.merge(sent.run(&mut engine, None, &Stop::new()))?;
//! }
//! assert_eq!(solve.status()?.bounds, Bounds::exactly(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod error;
mod folder;
mod job;
mod journal;
mod plan;
mod tree;

pub use bounds::ProvenBounds;
pub use error::SplitError;
pub use folder::{SplitSolve, SplitStatus};
pub use job::{Job, JobResult};
