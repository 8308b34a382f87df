//! The static evaluation: a learned network, and the model of its errors.

pub mod kernels;
pub mod network;
mod node;

use std::sync::LazyLock;

use crate::engine::probcut::{Calibration, ProbCutMargins};
use network::Network;
pub use node::EvalNode;

const WEIGHTS: &[u8] = include_bytes!("../../../assets/network.bin");
pub const CALIBRATION: Calibration = include!("../../../assets/calibration.rs");

/// The network, with the ProbCut margins that fit it.
pub struct EvalParams {
    pub(crate) network: Network,
    pub(crate) calibration: Calibration,
    pub(crate) margins: ProbCutMargins,
}

impl EvalParams {
    /// Works out the ProbCut margins.
    pub fn new(network: Network, calibration: Calibration) -> Self {
        Self { network, calibration, margins: ProbCutMargins::new(&calibration) }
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
        static EMBEDDED: LazyLock<EvalParams> = LazyLock::new(|| {
            let network = Network::from_bytes(WEIGHTS).expect("the embedded file is valid");
            EvalParams::new(network, CALIBRATION)
        });
        &EMBEDDED
    }
}
