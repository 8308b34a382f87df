//! The board as interfaces draw it.

use plyforge_game::view::{Board, Change, Tally, Visible, make};
use plyforge_game::{Game, Player};

use crate::rules::Kalah;

impl Visible for Kalah {
    const SIDES: [&'static str; 2] = ["South", "North"];

    fn board(&self) -> Board {
        let row = |player| self.side(player).0.iter().map(|&stones| stones.into()).collect();
        make::pits(Player::BOTH.map(row), self.stores_by_player())
    }

    fn change(&self, pit: u8) -> Change {
        let mut after = self.clone();
        let sown = after.play(pit);
        let extra_move = sown.extra_move && after.result().is_none();
        make::sow(pit.into(), sown.captured.into(), extra_move)
    }

    fn score(&self) -> Option<Tally> {
        Some(make::tally("stores", self.stores_by_player()))
    }
}
