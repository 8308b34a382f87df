//! Internal to Plyforge: the checks that every game must pass.
//!
//! Each check panics with the position at fault. All are seeded, so a failure repeats.

mod classic;
mod engine;
mod minimax;
mod observation;
mod rules;
mod rules_page;
mod symmetry;
mod threats;
mod view;

pub use classic::{check_classic_against_minimax, classic_analysis};
pub use engine::{
    check_bench, check_limits, check_search_against_minimax, check_solver_against_minimax,
    check_tree,
};
pub use minimax::Minimax;
pub use rules::check_rules;
pub use symmetry::{Mirror, check_grid_symmetry};
pub use threats::{
    check_estimates, check_forced_moves, check_shortest_win, check_strategy, sharp_game,
};

use fastrand::Rng;
use plyforge_game::Game;
use plyforge_game::text::{Notation, Options, read_position};
use plyforge_search::endgame::{BuildObserver, EndgameLayer, EndgameSpec, build_layer};
use plyforge_search::{Goal, Limits, Request};

/// The position that `text` gives under `keys` (`width=8,connect=5`).
pub fn position<G: Notation>(keys: &str, text: &str) -> G {
    let (start, _) = Options::apply::<G>(keys).unwrap_or_else(|error| panic!("{keys}: {error}"));
    read_position(&start, text).unwrap_or_else(|error| panic!("{text}: {error}")).position
}

/// A request with no time limit.
pub fn request(goal: Goal, lines: usize, depth: Option<u32>, nodes: Option<u64>) -> Request {
    Request::new(goal)
        .with_lines(lines)
        .with_limits(Limits::default().with_depth(depth).with_nodes(nodes))
}

/// The layers of an endgame table, from 0 to `last`.
pub fn endgame_layers(plan: &dyn EndgameSpec, last: usize, threads: usize) -> Vec<EndgameLayer> {
    struct Patient;
    impl BuildObserver for Patient {
        fn should_stop(&self) -> bool {
            false
        }
    }
    let mut layers = Vec::new();
    for _ in 0..=last {
        layers.push(build_layer(plan, &layers, threads, &Patient).expect("the table is small"));
    }
    layers
}

/// A game of random moves from `start`, to its end or to `max_plies`.
pub fn random_game<G: Game>(start: &G, max_plies: usize, rng: &mut Rng) -> Vec<G::Move> {
    let mut position = start.clone();
    let mut played = Vec::new();
    while played.len() < max_plies
        && let Some(mv) = rng.choice(position.moves())
    {
        position.make(mv);
        played.push(mv);
    }
    played
}

/// `count` unfinished positions from random games, each the first of its game that is `wanted`.
pub fn random_positions<G: Game>(
    start: &G,
    count: usize,
    seed: u64,
    wanted: impl Fn(&G) -> bool,
) -> Vec<G> {
    const MAX_GAMES: usize = 100_000;
    let mut rng = Rng::with_seed(seed);
    let find = |_| {
        let mut position = start.clone();
        while let Some(mv) = rng.choice(position.moves()) {
            if wanted(&position) {
                return Some(position);
            }
            position.make(mv);
        }
        None
    };
    let positions: Vec<G> = (0..MAX_GAMES).filter_map(find).take(count).collect();
    assert_eq!(positions.len(), count, "random games seldom reach the positions wanted");
    positions
}
