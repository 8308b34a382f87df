//! What the engine has learned: the network, and how far its values can be trusted.

use std::sync::LazyLock;

use plyforge_core::{Unit, Valued};

use crate::bitboard::{SQUARES, count};
use crate::network::Network;
use crate::rules::Reversi;
use crate::search::{Calibration, Margins};

const WEIGHTS: &[u8] = include_bytes!("../assets/network.bin");
const CALIBRATION: Calibration = include!("../assets/calibration.rs");

/// All that a search needs to know beyond the rules.
pub struct Knowledge {
    pub(crate) network: Network,
    pub(crate) calibration: Calibration,
    pub(crate) margins: Margins,
}

impl Knowledge {
    /// Works out the margins of the search.
    pub fn new(network: Network, calibration: Calibration) -> Self {
        Self { network, calibration, margins: Margins::new(&calibration) }
    }

    /// The evaluation.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The same network with another calibration.
    #[must_use]
    pub fn calibrated(self, calibration: Calibration) -> Self {
        Self::new(self.network, calibration)
    }

    /// What is built in. It is unpacked when first asked for.
    pub(crate) fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Knowledge> = LazyLock::new(|| {
            let network = Network::from_bytes(WEIGHTS).expect("the built-in weights are sound");
            Knowledge::new(network, CALIBRATION)
        });
        &EMBEDDED
    }
}

impl Valued for Reversi {
    const UNIT: Unit = Unit::Margin("disc");

    fn odds_scale(&self) -> f64 {
        CALIBRATION.odds_scale(count(self.discs.empty()), false)
    }

    fn value_ceiling(&self) -> i32 {
        SQUARES
    }

    fn final_value(&self) -> i32 {
        self.discs.final_margin()
    }
}
