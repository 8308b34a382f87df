//! What a front end needs to show a game without knowing its rules.

mod appearance;
mod board;
mod change;
mod diagram;
mod editor;
pub mod make;
mod visible;

pub use appearance::{Appearance, Card, Colour, Look};
pub use board::{Axes, Board, Cell, Grid, Pits, Tally, holes};
pub use change::{AnimationStep, Change, Run};
pub use diagram::{Diagram, Effect};
pub use editor::{Editable, EditedBoard};
pub use visible::Visible;
