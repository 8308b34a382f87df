//! Reversi's network and the calibration of its search.

mod calibrate;
mod games;
mod model;

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::learning::{Plan, learn, write_whole};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: Plan,
    /// Where network.bin and calibration.rs go [default: the work folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Positions for each kind of search error, and games for the odds of winning
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    measurements: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let out = args.out.as_ref().unwrap_or(&args.plan.work);
    std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let Some(network) = learn::<model::Model>(&args.plan)? else { return Ok(()) };
    let weights = network.to_bytes();
    let calibration = calibrate::calibrate(network, args.measurements, args.plan.seed)?;
    let source = format!("// Written by `train reversi`.\n{calibration:#.4?}\n");
    write_whole(&out.join("network.bin"), &weights)?;
    write_whole(&out.join("calibration.rs"), source.as_bytes())?;
    eprintln!("wrote network.bin and calibration.rs in {}", out.display());
    Ok(())
}
