//! The settings of a run.

use std::path::PathBuf;
use std::str::FromStr;

use super::{HELD_OUT, Learner};

/// How much to play, and where to keep it.
#[derive(clap::Args, Clone)]
pub struct Plan {
    /// The folder for games and the model so far. A run resumes from what it finds there
    #[arg(long, value_name = "FOLDER")]
    pub work: PathBuf,
    /// Rounds of playing and fitting
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub generations: u32,
    /// Games in each generation
    #[arg(long, default_value_t = 14_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub games: u32,
    /// Decides every random choice
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Play the Ith of N parts of the games. All shards share the folder, and the first fits
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,
}

impl Plan {
    /// The batches that are fitted to, which count from 1.
    pub(super) fn batches<L: Learner>(&self) -> u32 {
        self.games.div_ceil(L::BATCH_GAMES)
    }

    pub(super) fn games_in<L: Learner>(&self, batch: u32) -> u32 {
        let before = if batch == HELD_OUT { 0 } else { (batch - 1) * L::BATCH_GAMES };
        (self.games - before).min(L::BATCH_GAMES)
    }

    pub(super) fn done(&self, generation: u32) -> f32 {
        generation as f32 / self.generations as f32
    }

    /// The settings that decide the result.
    pub(super) fn summary(&self) -> String {
        format!("--generations {} --games {} --seed {}", self.generations, self.games, self.seed)
    }
}

/// One of several processes that share a run.
#[derive(Clone, Copy)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub(super) fn is_first(self) -> bool {
        self.index == 1
    }

    pub(super) fn has(self, batch: u32) -> bool {
        batch % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()))
            .filter(|&(index, count)| (1..=count).contains(&index))
            .map(|(index, count)| Self { index, count })
            .ok_or("a shard is I/N with I from 1 to N, such as 2/8")
    }
}
