//! The grid, the rows that win, and the notation of points and setups.

pub mod grid;
mod line_rule;
pub mod notation;
pub mod observation;
pub mod reasons;

pub use line_rule::LineRule;
