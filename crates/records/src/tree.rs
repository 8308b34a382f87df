//! The record itself: a starting position and a tree of legal moves.

use std::collections::BTreeMap;

use plyforge_game::text::MoveError;
use plyforge_game::{GameResult, Player};
use plyforge_registry::{Game, Position};

/// A place in one [`Record`]: its start, or the position after one of its moves.
///
/// A record's methods panic when given a node that it does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(pub(crate) usize);

impl Node {
    /// The starting position, in any record.
    pub const START: Self = Self(0);
}

#[derive(Clone, Debug, Default)]
struct Step {
    mv: String,
    comment: String,
    parent: Option<Node>,
    children: Vec<Node>,
    is_foul: bool,
}

/// A game with its variations, comments and players. Its moves are legal, except that a line of
/// Renju may end on a foul.
#[derive(Clone, Debug)]
pub struct Record {
    /// The names of player 1 and player 2.
    pub players: [Option<String>; 2],
    /// When it was played: `YYYY-MM-DD`, as much of that as is known, or any other text.
    pub date: Option<String>,
    /// The result by resignation, time or agreement. The board overrules it.
    pub stated_result: Option<GameResult>,
    /// All else that is said of the game, such as `event`, `site`, `rating1` and `rating2`.
    pub tags: BTreeMap<String, String>,
    /// The fields that other programs added to a line of JSON.
    pub(crate) foreign: serde_json::Map<String, serde_json::Value>,
    start: Position,
    steps: Vec<Step>,
}

impl Record {
    /// The record whose main line is the moves that led to `position`.
    pub fn new(position: &Position) -> Self {
        let mut start = position.clone();
        while start.undo().is_some() {}
        let mut record = Self {
            players: [None, None],
            date: None,
            stated_result: None,
            tags: BTreeMap::new(),
            foreign: serde_json::Map::new(),
            start,
            steps: vec![Step::default()],
        };
        position.moves().into_iter().fold(Node::START, |node, mv| record.append(node, mv, false));
        record
    }

    /// As [`Record::new`], with all that this record says of the game as a whole: the players, the
    /// date, the stated result, the tags, and the fields that other programs added.
    #[must_use]
    pub fn with_moves(&self, position: &Position) -> Self {
        let Self { start, steps, .. } = Self::new(position);
        Self { start, steps, ..self.clone() }
    }

    /// The rules.
    pub fn game(&self) -> &Game {
        self.start.game()
    }

    /// The nodes after each move of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = Node> + '_ {
        self.line_from(Node::START).skip(1)
    }

    /// The moves of the main line, passes included.
    pub fn moves(&self) -> Vec<&str> {
        self.main_line().map(|node| self.text(node)).collect()
    }

    /// Where the main line ends.
    pub fn end(&self) -> Node {
        self.main_line().last().unwrap_or(Node::START)
    }

    /// The board's result if the main line finishes the game, else the stated one.
    pub fn result(&self) -> Option<GameResult> {
        self.board_result(&self.position(self.end())).or(self.stated_result)
    }

    /// The position at a node; after a foul, the one in which it was committed.
    pub fn position(&self, node: Node) -> Position {
        let path = std::iter::successors(Some(node), |&node| self.parent(node));
        let moves: Vec<_> =
            path.filter(|&node| node != Node::START && !self.is_foul(node)).collect();
        let mut position = self.start.clone();
        for node in moves.into_iter().rev() {
            position.play(self.text(node)).expect("a move was checked when it was added");
        }
        position
    }

    /// The move that leads to a node; `None` at the start.
    pub fn last_move(&self, node: Node) -> Option<&str> {
        (node != Node::START).then(|| self.text(node))
    }

    /// Whether the move that leads to a node is a foul, which loses the game.
    pub fn is_foul(&self, node: Node) -> bool {
        self.steps[node.0].is_foul
    }

    /// The node before this one; `None` at the start.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.steps[node.0].parent
    }

    /// The nodes that follow: the line's own next move, then its variations.
    pub fn children(&self, node: Node) -> &[Node] {
        &self.steps[node.0].children
    }

    /// What is said of the move that leads to a node, or of the start. It may be empty.
    pub fn comment(&self, node: Node) -> &str {
        &self.steps[node.0].comment
    }

    /// Replaces a node's comment.
    pub fn set_comment(&mut self, node: Node, comment: impl Into<String>) {
        self.steps[node.0].comment = comment.into();
    }

    /// The node that a move leads to, which is added if it is new. A refusal changes nothing.
    pub fn play(&mut self, node: Node, mv: &str) -> Result<Node, MoveError> {
        let mut position = self.position(node);
        // A foul is refused where it stands, and so is all that would follow it.
        let mv = position.play(if self.is_foul(node) { self.text(node) } else { mv })?;
        let known = self.children(node).iter().copied().find(|&child| self.text(child) == mv);
        Ok(known.unwrap_or_else(|| self.append(node, mv, false)))
    }

    /// Adds a move that the caller has checked.
    pub(crate) fn append(&mut self, parent: Node, mv: String, is_foul: bool) -> Node {
        let node = Node(self.steps.len());
        self.steps.push(Step { mv, parent: Some(parent), is_foul, ..Step::default() });
        self.steps[parent.0].children.push(node);
        node
    }

    /// Adds to a node's comment.
    pub fn add_comment(&mut self, node: Node, text: &str) {
        add_paragraph(&mut self.steps[node.0].comment, text);
    }

    pub(crate) fn text(&self, node: Node) -> &str {
        &self.steps[node.0].mv
    }

    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

    /// A node, and the first child of each from there on.
    pub(crate) fn line_from(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        std::iter::successors(Some(node), |&node| self.children(node).first().copied())
    }

    /// The result that the main line itself gives, which ends in the position `end`.
    pub(crate) fn board_result(&self, end: &Position) -> Option<GameResult> {
        let by_foul = GameResult::Win(end.viewpoint().other());
        end.result().or(self.is_foul(self.end()).then_some(by_foul))
    }

    /// Who makes each move of the main line, with the move, and the position at its end.
    pub(crate) fn replay(&self) -> (Vec<(Player, &str)>, Position) {
        let mut position = self.start.clone();
        let mut moves = Vec::new();
        for mv in self.moves() {
            moves.push((position.viewpoint(), mv));
            // Only a foul is refused, and that is the last move.
            let _ = position.play(mv);
        }
        (moves, position)
    }

    /// The number of moves, variations included.
    pub(crate) fn size(&self) -> usize {
        self.steps.len() - 1
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.steps.iter().any(|step| step.children.len() > 1)
    }

    pub(crate) fn has_comments(&self) -> bool {
        self.steps.iter().any(|step| !step.comment.is_empty())
    }
}

pub(crate) fn add_paragraph(comment: &mut String, text: &str) {
    if !comment.is_empty() && !text.is_empty() {
        comment.push('\n');
    }
    comment.push_str(text);
}
