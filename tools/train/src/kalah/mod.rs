//! Kalah's networks.

mod games;
mod model;
mod sample;

use anyhow::Result;

use crate::learning::TrainArgs;

pub fn run(args: &TrainArgs) -> Result<()> {
    let Some(actor) = args.learn::<model::Model>()? else { return Ok(()) };
    args.write("networks.bin", &actor.networks.to_bytes())
}
