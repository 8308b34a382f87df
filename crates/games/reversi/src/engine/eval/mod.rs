//! The evaluation: a learned network, and how far its values can be trusted.

pub mod network;
mod node;

use std::sync::LazyLock;

use crate::engine::search::{Calibration, Margins};
use network::Network;
pub use node::Node;

const WEIGHTS: &[u8] = include_bytes!("../../../assets/network.bin");
pub const CALIBRATION: Calibration = include!("../../../assets/calibration.rs");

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

    /// What comes with the program. It is unpacked when first asked for.
    pub(crate) fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Knowledge> = LazyLock::new(|| {
            let network = Network::from_bytes(WEIGHTS).expect("the embedded file is valid");
            Knowledge::new(network, CALIBRATION)
        });
        &EMBEDDED
    }
}
