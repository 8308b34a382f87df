//! Kalah's networks.

mod games;
mod model;

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::learning::{Plan, learn, write_whole};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: Plan,
    /// Where networks.bin goes [default: the work folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = args.out.as_ref().unwrap_or(&args.plan.work);
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    if let Some(player) = learn::<model::Model>(&args.plan)? {
        let path = folder.join("networks.bin");
        write_whole(&path, &player.networks.to_bytes())?;
        eprintln!("wrote {}", path.display());
    }
    Ok(())
}
