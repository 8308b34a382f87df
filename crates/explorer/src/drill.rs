//! Practising a repertoire against the replies that are really played.

use fastrand::Rng;
use plyforge::record::{Node, Record};
use plyforge::{Player, Position};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::explore::ExploredMove;
use crate::explorer::Explorer;
use crate::filter::Filter;
use crate::index::{MAX_INDEXED_PLIES, position_key};
use crate::source::ExplorerError;

/// A repertoire, which is a tree of moves, and the opponent to try it on.
#[derive(Debug)]
pub struct Drill {
    /// The moves of each position, in canonical form.
    repertoire: FxHashMap<u64, Vec<String>>,
    side: Player,
    opponent: Filter,
}

/// What follows a move of a drill.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DrillStep {
    /// All the moves to play: the one tried if it is right, the replies, and any forced passes.
    pub moves: Vec<String>,
    /// The opponent's last move.
    pub reply: Option<DrillReply>,
    /// How the drill stands after the moves.
    pub state: DrillState,
    /// The repertoire's moves there, if it is the player's turn.
    pub expected: Vec<String>,
}

/// A move of the opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DrillReply {
    /// The move.
    pub r#move: String,
    /// The games in which it was chosen.
    pub games: u32,
    /// The games in which any move was.
    pub total: u32,
}

/// How a drill stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum DrillState {
    /// The player is to move.
    Asking,
    /// The move tried is not in the repertoire, and the player is still to move.
    Wrong,
    /// The repertoire's line has been played to its end.
    Complete,
    /// The repertoire does not have the position that the opponent chose.
    Unprepared,
    /// The repertoire goes on, but the opponent has never had this position.
    Unplayed,
}

impl Drill {
    /// The player has `side`. If the filter names a player, only games with the other side count.
    pub fn new(repertoire: &Record, side: Player, mut opponent: Filter) -> Self {
        if !opponent.player.trim().is_empty() {
            opponent.colour = side.other().number().to_string();
        }
        Self { repertoire: moves_by_position(repertoire), side, opponent }
    }

    /// Judges the player's move, if there is one, and plays the opponent's until it is their turn.
    pub fn step(
        &self,
        explorer: &Explorer<'_>,
        position: &Position,
        tried: Option<&str>,
        rng: &mut Rng,
    ) -> Result<DrillStep, ExplorerError> {
        let refuse = |error: plyforge::MoveError| ExplorerError::Question(error.to_string());
        let (mut position, mut moves, mut reply) = (position.clone(), Vec::new(), None);
        if let Some(mv) = tried {
            let expected = self.prepared(&position).unwrap_or_default();
            if !position
                .equivalent_moves(mv)
                .map_err(refuse)?
                .iter()
                .any(|it| expected.contains(it))
            {
                return Ok(DrillStep { moves, reply, state: DrillState::Wrong, expected });
            }
            moves.push(position.play(mv).map_err(refuse)?);
        }
        let query = explorer.query(Some(position.game()), &self.opponent)?;
        let (state, expected) = loop {
            let next = match self.prepared(&position) {
                None => break (DrillState::Unprepared, Vec::new()),
                Some(prepared) if prepared.is_empty() => break (DrillState::Complete, prepared),
                _ if let Some(pass) = position.forced_pass() => pass,
                Some(prepared) if position.viewpoint() == self.side => {
                    break (DrillState::Asking, prepared);
                }
                Some(_) => {
                    let counts = explorer.counts(position_key(&position), &query)?;
                    let Some(drawn) = draw(explorer.moves(&position, &counts)?, rng) else {
                        break (DrillState::Unplayed, Vec::new());
                    };
                    reply.insert(drawn).r#move.clone()
                }
            };
            moves.push(position.play(&next).map_err(refuse)?);
        };
        Ok(DrillStep { moves, reply, state, expected })
    }

    /// The repertoire's moves, if it has the position in any orientation.
    fn prepared(&self, position: &Position) -> Option<Vec<String>> {
        let canonical = position.canonical();
        let moves = self.repertoire.get(&canonical.key())?;
        Some(moves.iter().filter_map(|it| canonical.original_move(it).ok()).collect())
    }
}

/// A move at random, in proportion to its games.
fn draw(moves: Vec<ExploredMove>, rng: &mut Rng) -> Option<DrillReply> {
    let total = moves.iter().map(|it| it.tally.games).sum();
    let (drawn, mut passed) = (rng.choice(0..total)?, 0);
    let chosen = moves.into_iter().find(|it| {
        passed += it.tally.games;
        passed > drawn
    })?;
    Some(DrillReply { r#move: chosen.r#move, games: chosen.tally.games, total })
}

fn moves_by_position(record: &Record) -> FxHashMap<u64, Vec<String>> {
    let mut found = FxHashMap::<u64, Vec<String>>::default();
    let (mut position, mut stack) = (record.position(Node::START), vec![(Node::START, 0)]);
    while let Some((node, plies_before)) = stack.pop() {
        while position.ply() > plies_before {
            position.undo();
        }
        let is_foul = record.last_move(node).is_some_and(|mv| position.play(mv).is_err());
        if is_foul || position.ply() > MAX_INDEXED_PLIES {
            continue;
        }
        let canonical = position.canonical();
        let moves = found.entry(canonical.key()).or_default();
        for &child in record.children(node) {
            let mv = record.last_move(child).and_then(|it| canonical.canonical_move(it).ok());
            moves.extend(mv.filter(|it| !moves.contains(it)));
            stack.push((child, position.ply()));
        }
    }
    found
}
