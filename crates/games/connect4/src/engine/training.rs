//! What training needs: the standard board's solver, its policy's layout and its book.

pub use crate::engine::solver::book::{BookKey, BoundsStore, OpeningBook};
pub use crate::engine::solver::policy::{HIDDEN, POLICY_FORMAT, PolicyInputs, ROWS, WEIGHT_SCALE};
pub use crate::engine::solver::standard::StandardHeuristics;
pub use crate::engine::solver::training_position::{OpenTest, StaticResult, TrainingPosition};
