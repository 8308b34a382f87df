//! Proof files: the strategy behind a solved position, which anyone can check with the rules alone.
//!
//! ```
//! use plyforge::proof::ProofFile;
//! use plyforge::{Engine, EngineOptions, Game, Goal, Request};
//!
//! let position = "connect4".parse::<Game>()?.position("4455")?;
//! let (mut engine, request) = (Engine::new(EngineOptions::default())?, Request::new(Goal::Value));
//! let analysis = engine.run(&position, &request);
//! let text = ProofFile::build(&mut engine, &position, &request, &analysis)?.to_string();
//!
//! let proof = ProofFile::verify(text.as_bytes())?;
//! assert_eq!((proof.at_least(), proof.at_most()), (Some(18), Some(18)));
//! assert!(ProofFile::verify(text.replace("at-least 18", "at-least 19").as_bytes()).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod error;
mod export;
mod file;
mod oracle;

pub use error::ProofError;
pub use file::ProofFile;
