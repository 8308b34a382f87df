//! A fixed piece of work for each game, to measure speed and to notice changes of search.

use std::time::Duration;

use plyforge_search::{Goal, Request};

use crate::{Engine, EngineError, EngineOptions, Game};

/// Fixed, since the node counts depend on it.
const HASH_MB: usize = 64;

/// What a game's benchmark measured.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BenchResult {
    /// The positions visited: the same on every machine, until a search changes.
    pub nodes: u64,
    /// The wall time taken.
    pub elapsed: Duration,
    /// The instruction set in use: `scalar`, `avx2`, `avx512`, `neon` or `simd128`.
    pub simd: &'static str,
}

/// Searches and solves the game's own benchmark positions on one thread, whatever its keys say.
pub fn bench(game: &Game) -> Result<BenchResult, EngineError> {
    let options = EngineOptions {
        threads: 1,
        hash_mb: Some(HASH_MB),
        book: false,
        #[cfg(feature = "native")]
        tables: None,
        ..EngineOptions::default()
    };
    let mut engine = Engine::new(options)?;
    let family = plyforge_registry::family(game);
    let mut result = BenchResult {
        nodes: 0,
        elapsed: Duration::ZERO,
        simd: plyforge_game::simd::Path::current().name(),
    };
    for case in family.bench {
        let variant: Game = format!("{}:{}", game.name(), case.keys).parse().expect("tested keys");
        let position = variant.position(case.position).expect("a tested position");
        let mut request = Request::new(case.depth.map_or(Goal::Value, |_| Goal::BestMove));
        request.limits.depth = case.depth;
        engine.forget();
        let analysis = engine.run(&position, &request);
        result.nodes += analysis.nodes;
        result.elapsed += analysis.elapsed;
    }
    Ok(result)
}
