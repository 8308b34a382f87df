//! A strategy as a graph without cycles.

/// The most nodes in a graph.
pub const MAX_NODES: usize = 1_000_000;
/// The most plies on a path through a graph, which bounds the checker's recursion.
pub const MAX_PLIES: usize = 1_000;
/// The most defences that one node names.
const MAX_NAMED: usize = 1_000;
const MAX_MOVE_BYTES: usize = 32;

/// A node's place in its graph.
pub type NodeId = usize;
/// The node that every graph starts with: [`StrategyNode::End`].
pub const END: NodeId = 0;

/// What to do next. A node holds no position, so it may serve many.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StrategyNode {
    /// Nothing: the value is already secured.
    End,
    /// The claimant plays this move, and goes on at that node.
    Play(Box<str>, NodeId),
    /// The opponent moves.
    Answer {
        /// Where to go on after each of these defences. One that is not legal is passed over.
        named: Vec<(Box<str>, NodeId)>,
        /// Where to go on after any other.
        other: Option<NodeId>,
    },
}

/// Nodes that each lead only to earlier ones.
#[derive(Clone, Debug)]
pub struct StrategyGraph {
    /// Each node, with the plies of the longest path from it.
    nodes: Vec<(StrategyNode, usize)>,
}

impl Default for StrategyGraph {
    fn default() -> Self {
        Self { nodes: vec![(StrategyNode::End, 0)] }
    }
}

impl StrategyGraph {
    /// The node that was added last.
    pub fn last(&self) -> NodeId {
        self.nodes.len() - 1
    }

    /// A node of this graph.
    pub fn node(&self, id: NodeId) -> &StrategyNode {
        &self.nodes[id].0
    }

    /// The plies of the longest path from a node of this graph.
    pub fn plies(&self, id: NodeId) -> usize {
        self.nodes[id].1
    }

    /// Adds a node, unless it leads to one that is not there yet or passes a limit.
    pub fn push(&mut self, node: StrategyNode) -> Result<NodeId, String> {
        let edges: Vec<(&str, NodeId)> = match &node {
            StrategyNode::End => Vec::new(),
            StrategyNode::Play(mv, next) => vec![(mv, *next)],
            StrategyNode::Answer { named, .. } if named.len() > MAX_NAMED => {
                return Err("a node names more than the limit of 1,000 defences".into());
            }
            StrategyNode::Answer { named, other } => {
                let named = named.iter().map(|(mv, next)| (&**mv, *next));
                named.chain(other.map(|next| ("*", next))).collect()
            }
        };
        let mut plies = 0;
        for (mv, next) in edges {
            if next > self.last() {
                return Err(format!("node {next} is used before it is given"));
            } else if mv.len() > MAX_MOVE_BYTES {
                return Err("a move is longer than the limit of 32 bytes".into());
            }
            plies = plies.max(self.plies(next) + 1);
        }
        if plies > MAX_PLIES {
            return Err("a line of play is longer than the limit of 1,000 plies".into());
        } else if self.last() == MAX_NODES {
            return Err("there are more than the limit of 1,000,000 nodes".into());
        }
        self.nodes.push((node, plies));
        Ok(self.last())
    }
}
