//! The driver side: running an external engine as a child process.
//!
//! A driver only carries positions and moves. Whether a move is legal is for its caller to judge.

mod command;
mod driver;
mod engine;
mod fault;
mod gomocup;
mod gtp;
mod nboard;
mod process;
mod process_group;
mod ugi;

pub use command::EngineCommand;
pub use driver::MoveBudget;
pub use engine::ExternalEngine;
pub use fault::EngineFault;
