//! `plyforge engine`.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<(), Failure> {
    Err(Failure::usage("`engine` is not built yet"))
}
