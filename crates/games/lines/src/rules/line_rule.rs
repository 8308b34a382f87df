//! Which rows win under each rule.

use plyforge_game::Player;
use plyforge_game::view::Cell;

use super::grid::{Content, DIRECTIONS, FIVE, StoneRun, step};

/// Which rows win for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineRule {
    /// Five or more.
    FiveOrMore,
    /// Exactly five.
    ExactlyFive,
    /// Exactly five, and an overline or two fours are fouls.
    RenjuBlack,
    /// Six or more, or five without an enemy stone at each end.
    Caro,
    /// Exactly five, without an enemy stone at each end.
    CaroExact,
}

impl LineRule {
    /// Whether `player`'s stone on `cell` is part of a winning row.
    #[inline]
    pub fn wins_on(self, player: Player, cell: Cell, board: impl Fn(Cell) -> Content) -> bool {
        DIRECTIONS.into_iter().any(|way| self.wins(player, |at| board(step(cell, way, at))))
    }

    /// Whether `player` wins with a stone at step 0 of `line`.
    #[inline]
    pub(crate) fn wins(self, player: Player, line: impl Fn(i32) -> Content) -> bool {
        let row = StoneRun::through(player, &line);
        let is_enemy = |at| line(at) == Content::Stone(player.other());
        match (row.length(), self) {
            (..FIVE, _) => false,
            (FIVE, Self::Caro | Self::CaroExact) => {
                !(is_enemy(row.first - 1) && is_enemy(row.last + 1))
            }
            (FIVE, _) | (_, Self::FiveOrMore | Self::Caro) => true,
            _ => false,
        }
    }
}
