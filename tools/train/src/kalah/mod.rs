//! Kalah's networks.

mod games;
mod model;

use anyhow::Result;

use crate::learning::Run;

pub fn run(run: &Run) -> Result<()> {
    let Some(player) = run.learn::<model::Model>()? else { return Ok(()) };
    run.write("networks.bin", &player.networks.to_bytes())
}
