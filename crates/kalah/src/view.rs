//! The board as interfaces draw it.

use plyforge_core::view::{Board, Change, Pits, Tally, Visible};
use plyforge_core::{Game, Player};

use crate::Kalah;

impl Visible for Kalah {
    const SIDES: [&'static str; 2] = ["South", "North"];

    fn board(&self) -> Board {
        let row = |player| self.side(player).0.iter().map(|&stones| stones.into()).collect();
        Board::Pits(Pits { rows: Player::BOTH.map(row), stores: self.stores_by_player() })
    }

    fn change(&self, pit: u8) -> Change {
        let mut after = self.clone();
        let sown = after.play(pit);
        let again = sown.again && after.result().is_none();
        Change::Sow { pit: pit.into(), captured: sown.captured.into(), again }
    }

    fn score(&self) -> Option<Tally> {
        Some(Tally { name: "stores", counts: self.stores_by_player() })
    }
}
