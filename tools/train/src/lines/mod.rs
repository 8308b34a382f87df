//! The networks of Gomoku and Pente, and Pente's book.

pub mod book;
pub mod curriculum;
mod games;
mod gradient;
mod model;
mod sample;

use anyhow::Result;

use crate::learning::TrainArgs;
use curriculum::Curriculum;

pub fn run<S: Curriculum>(args: &TrainArgs) -> Result<()> {
    let Some(network) = args.learn::<model::Model<S>>()? else { return Ok(()) };
    args.write("network.bin", &network.to_bytes())
}
