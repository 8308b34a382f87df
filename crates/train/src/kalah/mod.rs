//! Kalah's networks.

mod games;
mod model;

use anyhow::Result;

use crate::learning::Run;

pub fn run(run: &Run) -> Result<()> {
    run.write::<model::Model>("networks.bin", |player| player.networks.to_bytes())
}
