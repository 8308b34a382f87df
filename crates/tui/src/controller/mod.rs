//! What the full screen and the line-by-line mode share.
//!
//! A front end hands [`Controller::execute`] what the player asks for. While the controller
//! [is busy](Controller::is_busy) it calls [`Controller::work`] and, at its own pace,
//! [`Controller::step`]. [`Controller::events`] says what has happened.

mod actions;
mod command;
mod execute;
mod log;
mod options;
mod output;
mod search;
mod state;
mod worker;

pub use command::{COMMANDS, CommandHelp, PlayCommand};
pub use options::{GameStart, PlayOptions, Seating};
pub use output::{EngineOutput, SearchPurpose};
pub use state::{Controller, ControllerEvent};
