//! The position editor.

use plyforge::view::Cell;
use plyforge::{Game, Player, Position};
use plyforge_game::view::EditedBoard;
use plyforge_registry::replay;
use serde::{Deserialize, Serialize};

use super::board::Stone;

/// What a game's editor offers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EditorOptions {
    /// What a click puts on the board: `disc`.
    pub piece: &'static str,
    /// Whether the mover is chosen, and does not follow from the pieces.
    pub mover: bool,
    /// Whether the score is typed, and does not follow from the pieces.
    pub score: bool,
}

impl EditorOptions {
    pub(super) fn new(start: &Position) -> Self {
        let (piece, editable) = (replay(start).appearance().piece, replay(start).editable());
        Self { piece, mover: editable.mover, score: editable.score }
    }
}

/// The editor's board, which need not be a legal position.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct EditorDraft {
    pub game: String,
    pub stones: Vec<Stone>,
    pub holes: Vec<u32>,
    pub score: [u32; 2],
    pub mover: usize,
    /// Whether each player is shown with the other's usual colour.
    pub swapped: bool,
}

impl EditorDraft {
    /// The position, or the game's reason why there is none.
    pub fn read(&self) -> Result<Position, String> {
        let player = |it: usize| Player::BOTH.get(it).copied().ok_or("there are only two players");
        let stone = |it: &Stone| Ok((Cell { x: it.x, y: it.y }, player(it.player)?));
        let board = EditedBoard {
            stones: self.stones.iter().map(stone).collect::<Result<_, &str>>()?,
            holes: self.holes.clone(),
            mover: player(self.mover)?,
            score: self.score,
        };
        let game = self.game.parse::<Game>().map_err(|it| it.to_string())?;
        let setup = replay(&game.start()).edited(&board).map_err(|reason| {
            let [first, second] = Player::BOTH.map(|it| game.side(it));
            let swap = |part: &str| part.replace(second, first);
            if self.swapped {
                Vec::from_iter(reason.split(first).map(swap)).join(second)
            } else {
                reason
            }
        })?;
        game.position(&setup).map_err(|it| it.to_string())
    }
}
