//! Results in the form that `--json` prints and the browser board reads.
//!
//! Each type is [`serde::Serialize`]. The manual's page on commands describes the fields, to which
//! later versions may add.
//!
//! ```
//! use plyforge::report::AnalysisReport;
//! use plyforge::{Engine, EngineOptions, Game, Goal, Request};
//!
//! let position = "connect4".parse::<Game>()?.position("4455")?;
//! let analysis = Engine::new(EngineOptions::default())?.run(&position, &Request::new(Goal::Value));
//! let json = serde_json::to_value(AnalysisReport::new(&position, &analysis))?;
//! assert_eq!((&json["position"], &json["outcome"]), (&"4 4 5 5".into(), &"win".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod position;
mod review;
#[cfg(feature = "native")]
mod split;
mod verdict;

pub use analysis::{AnalysisReport, LineReport};
pub use position::PositionReport;
pub use review::{MoveReport, ReviewReport};
#[cfg(feature = "native")]
pub use split::SplitReport;
pub use verdict::VerdictReport;
