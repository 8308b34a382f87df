//! Plain Monte Carlo tree search, as a baseline: UCT with uniformly random playouts, and no
//! knowledge of any game.

use fastrand::Rng;
use plyforge_game::{Game, GameResult, Player};

use crate::budget::{Budget, Usage};
use crate::{Limits, NodeCounter, Stop};

/// UCB1's constant, for rewards from 0 to 1.
const EXPLORATION: f64 = std::f64::consts::SQRT_2;
/// A playout this long is called drawn, since a game with no edge may never end.
const MAX_PLAYOUT_PLIES: usize = 1_000;
/// The tree stops growing here, and playouts go on from its leaves.
const MAX_TREE_NODES: usize = 1 << 20;

struct TreeNode<M> {
    /// The moves that have no child yet. `None` until the node is first selected.
    untried: Option<Vec<M>>,
    children: Vec<(M, usize)>,
    /// Who moved into it. Turns need not alternate.
    player: Player,
    visits: f64,
    /// The sum of `player`'s rewards.
    reward: f64,
}

impl<M> TreeNode<M> {
    fn new(player: Player) -> Self {
        Self { untried: None, children: Vec::new(), player, visits: 0.0, reward: 0.0 }
    }
}

/// The most visited move, unless the game is over. A playout counts as one node of `limits`.
pub fn best_move<G: Game>(root: &G, limits: Limits, stop: &Stop, rng: &mut Rng) -> Option<G::Move> {
    let usage = Usage::start();
    let budget = Budget::new(&usage, stop, limits);
    let mut counter = NodeCounter::alone(budget);
    let mut tree = vec![TreeNode::new(root.mover())];
    while counter.tick().is_ok() {
        let mut position = root.clone();
        let path = select_and_expand(&mut tree, &mut position, rng);
        let result = playout(position, || budget.is_overdue(), rng);
        for index in path {
            let node = &mut tree[index];
            node.visits += 1.0;
            node.reward += match result {
                GameResult::Win(winner) => f64::from(winner == node.player),
                GameResult::Draw => 0.5,
            };
        }
    }
    let rank = |&(_, child): &(G::Move, usize)| (tree[child].visits, tree[child].reward);
    let best = tree[0].children.iter().reduce(|a, b| if rank(b) > rank(a) { b } else { a });
    best.map(|&(mv, _)| mv).or_else(|| rng.choice(root.moves()))
}

/// Walks down by UCB1 and adds one child. Returns the nodes passed, with `position` at the last.
fn select_and_expand<G: Game>(
    tree: &mut Vec<TreeNode<G::Move>>,
    position: &mut G,
    rng: &mut Rng,
) -> Vec<usize> {
    let (mut path, mut index) = (vec![0], 0);
    loop {
        let new = tree.len();
        if new < MAX_TREE_NODES {
            let untried = tree[index].untried.get_or_insert_with(|| position.moves());
            if !untried.is_empty() {
                let mv = untried.swap_remove(rng.usize(..untried.len()));
                tree[index].children.push((mv, new));
                tree.push(TreeNode::new(position.mover()));
                position.make(mv);
                path.push(new);
                return path;
            }
        }
        let log_visits = tree[index].visits.ln();
        let ucb = |&(_, child): &(G::Move, usize)| {
            let TreeNode { visits, reward, .. } = tree[child];
            reward / visits + EXPLORATION * (log_visits / visits).sqrt()
        };
        let best = tree[index].children.iter().max_by(|a, b| ucb(a).total_cmp(&ucb(b)));
        let Some(&(mv, child)) = best else { return path };
        position.make(mv);
        index = child;
        path.push(child);
    }
}

/// Plays at random to the end. One that `is_late` is called drawn.
fn playout<G: Game>(mut position: G, is_late: impl Fn() -> bool, rng: &mut Rng) -> GameResult {
    let mut moves = Vec::new();
    for ply in 1..=MAX_PLAYOUT_PLIES {
        moves.clear();
        position.legal_moves(&mut moves);
        if moves.is_empty() || (ply % 64 == 0 && is_late()) {
            break;
        }
        position.make(moves[rng.usize(..moves.len())]);
    }
    position.result().unwrap_or(GameResult::Draw)
}
