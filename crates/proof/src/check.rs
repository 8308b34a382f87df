//! Playing a strategy against every defence.

use std::collections::HashMap;

use plyforge_game::Player;
use plyforge_game::text::{Notation, excerpt};

use crate::graph::{NodeId, StrategyGraph, StrategyNode};

/// The most moves that are played to check one file.
pub const MAX_MOVES: u64 = 1_000_000_000;
/// A position is worth remembering once it has cost this many moves for each of its defences.
const MOVES_WORTH_REMEMBERING: u64 = 16;
/// The most text of setups that is remembered. Past it, positions are checked again.
const MAX_REMEMBERED_BYTES: usize = 256 << 20;

/// Why a strategy is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CheckError {
    /// It fails.
    Fails {
        /// The moves that lead to the failure, the last first.
        reversed_line: Vec<String>,
        /// What is wrong there.
        reason: String,
    },
    /// The opponent has more moves than can be listed, so no replay answers them all.
    Countless,
    /// Checking it takes more moves than are allowed.
    TooLong,
}

fn fails<T>(reason: impl Into<String>) -> Result<T, CheckError> {
    Err(CheckError::Fails { reversed_line: Vec::new(), reason: reason.into() })
}

/// Checks that strategies get one player one value, under one rule set and in one graph.
#[derive(Debug)]
pub struct Checker {
    claimant: Player,
    target: i32,
    /// How many more moves may be played.
    pub moves_left: u64,
    /// The setups in which a node is known to hold. The key only finds them: anyone can make two
    /// positions with the same key.
    checked: HashMap<(NodeId, u64), Box<str>>,
    remembered_bytes: usize,
}

impl Checker {
    /// A checker of the claim that `claimant` gets `target` or more.
    pub fn new(claimant: Player, target: i32, moves_left: u64) -> Self {
        Self { claimant, target, moves_left, checked: HashMap::new(), remembered_bytes: 0 }
    }

    /// Checks the strategy that starts at `node`. `secured` gives a player's value of a finished
    /// game, and of any other the least that the rules can still give them.
    pub fn check<G: Notation>(
        &mut self,
        position: &G,
        graph: &StrategyGraph,
        node: NodeId,
        secured: impl Fn(&G, Player) -> i32,
    ) -> Result<(), CheckError> {
        Walk { checker: self, position: position.clone(), graph, secured }.visit(node)
    }

    fn count_move(&mut self) -> Result<(), CheckError> {
        self.moves_left = self.moves_left.checked_sub(1).ok_or(CheckError::TooLong)?;
        Ok(())
    }
}

/// A depth-first walk through the graph, with the position that it has reached.
struct Walk<'a, G, F> {
    checker: &'a mut Checker,
    position: G,
    graph: &'a StrategyGraph,
    secured: F,
}

impl<G: Notation, F: Fn(&G, Player) -> i32> Walk<'_, G, F> {
    fn visit(&mut self, node: NodeId) -> Result<(), CheckError> {
        let Checker { claimant, target, .. } = *self.checker;
        if (self.secured)(&self.position, claimant) >= target {
            return Ok(());
        } else if self.position.result().is_some() {
            return fails("the game is over, and the claim is not met");
        }
        match (self.graph.node(node), self.position.mover() == claimant) {
            (StrategyNode::End, _) => fails("the strategy ends before the claim is met"),
            (StrategyNode::Play(text, next), true) => match self.position.read_move(text) {
                Ok(mv) => self.follow(mv, *next),
                Err(reason) => {
                    fails(format!("node {node} plays {}, which {reason}", excerpt(text)))
                }
            },
            (StrategyNode::Answer { named, other }, false) => self.answer_all(node, named, *other),
            _ => fails(format!("node {node} is for the other player's turn")),
        }
    }

    /// Follows every legal move of the opponent.
    fn answer_all(
        &mut self,
        node: NodeId,
        named: &[(Box<str>, NodeId)],
        other: Option<NodeId>,
    ) -> Result<(), CheckError> {
        if self.position.has_countless_moves() {
            return Err(CheckError::Countless);
        }
        let key = (node, self.position.key());
        if self.checker.checked.get(&key).is_some_and(|setup| **setup == self.position.setup()) {
            return Ok(());
        }
        let mut unanswered = self.position.moves();
        let (defences, moves_before) = (unanswered.len() as u64, self.checker.moves_left);
        for (text, next) in named {
            let mv = self.position.read_move(text).ok();
            match unanswered.iter().position(|&it| Some(it) == mv) {
                Some(at) => self.follow(unanswered.remove(at), *next)?,
                None => self.checker.count_move()?,
            }
        }
        for mv in unanswered {
            let Some(next) = other else {
                return fails(format!("{} is not answered", self.position.write_move(mv)));
            };
            self.follow(mv, next)?;
        }
        if moves_before - self.checker.moves_left >= MOVES_WORTH_REMEMBERING * defences
            && self.checker.remembered_bytes < MAX_REMEMBERED_BYTES
        {
            let setup = self.position.setup();
            self.checker.remembered_bytes += setup.len();
            self.checker.checked.insert(key, setup.into());
        }
        Ok(())
    }

    fn follow(&mut self, mv: G::Move, next: NodeId) -> Result<(), CheckError> {
        self.checker.count_move()?;
        let undo = self.position.make(mv);
        let mut outcome = self.visit(next);
        self.position.undo(mv, undo);
        if let Err(CheckError::Fails { reversed_line, .. }) = &mut outcome {
            reversed_line.push(self.position.write_move(mv));
        }
        outcome
    }
}
