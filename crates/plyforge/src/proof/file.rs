//! A proof that has been checked.

use std::fmt;
use std::io::Read;

use plyforge_input::Lines;
use plyforge_proof::{Certificate, Checker, MAX_BYTES, MAX_MOVES, NodeId};
use plyforge_registry::replay;

use super::build::certify;
use super::error::ProofError;
use super::export::strategy_record;
use crate::record::Record;
use crate::{Analysis, Engine, Game, Player, Position, Request};

/// Strategies that bound the value of a position, checked against every defence. It is displayed
/// as the text of its file.
///
/// Values are the mover's. Where they are only the engine's, a win is 1, a draw 0 and a loss −1.
#[derive(Clone)]
pub struct ProofFile {
    position: Position,
    certificate: Certificate,
    moves_checked: u64,
}

impl ProofFile {
    /// The most moves that are played to check one proof.
    pub const MAX_MOVES: u64 = MAX_MOVES;

    /// Finds and checks the strategies behind `analysis`, which is the engine's answer to `request`.
    /// The request's stop applies, and its limits do not.
    pub fn build(
        engine: &mut Engine,
        position: &Position,
        request: &Request,
        analysis: &Analysis,
    ) -> Result<Self, ProofError> {
        let certificate = certify(engine, position, request, analysis)?;
        if certificate.to_string().len() > MAX_BYTES {
            return Err(ProofError::too_large("it is longer than the limit of 64 MB"));
        }
        Self::checked(certificate, MAX_MOVES)
    }

    /// Reads a file, and checks it with the rules alone.
    pub fn verify(source: impl Read) -> Result<Self, ProofError> {
        Self::verify_within(source, MAX_MOVES)
    }

    /// As [`ProofFile::verify`], with another limit on the moves played.
    pub fn verify_within(source: impl Read, moves: u64) -> Result<Self, ProofError> {
        let mut fault = None;
        let lines = Lines::new(source).map_while(|line| {
            let text = line.map_err(ProofError::from).and_then(|line| {
                line.text.map_err(|it| ProofError::malformed(format!("line {}: {it}", line.number)))
            });
            text.map_err(|error| fault = Some(error)).ok()
        });
        let certificate = Certificate::read(lines).map_err(ProofError::malformed);
        Self::checked(fault.map_or(certificate, Err)?, moves)
    }

    fn checked(mut certificate: Certificate, moves: u64) -> Result<Self, ProofError> {
        let game: Game = certificate.game.parse().map_err(ProofError::malformed)?;
        let position = game.position(&certificate.position).map_err(ProofError::malformed)?;
        (certificate.game, certificate.position) = (game.to_string(), position.to_string());
        let mut proof = Self { position, certificate, moves_checked: 0 };
        for (claimant, target, node) in proof.strategies() {
            let mut checker = Checker::new(claimant, target, moves - proof.moves_checked);
            let outcome =
                replay(&proof.position).check(&mut checker, &proof.certificate.graph, node);
            outcome.map_err(ProofError::of_check)?;
            proof.moves_checked = moves - checker.moves_left;
        }
        Ok(proof)
    }

    /// Who claims to get what value, by the strategy that starts at which node.
    fn strategies(&self) -> Vec<(Player, i32, NodeId)> {
        let (mover, Certificate { at_least, at_most, .. }) =
            (self.position.viewpoint(), &self.certificate);
        let own = at_least.map(|it| (mover, it.value.into(), it.node));
        let other = at_most.map(|it| (mover.other(), -i32::from(it.value), it.node));
        own.into_iter().chain(other).collect()
    }

    /// The position that the proof is about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The value that the mover is proven to get, if the proof says.
    pub fn at_least(&self) -> Option<i32> {
        self.certificate.at_least.map(|claim| claim.value.into())
    }

    /// The value that the opponent is proven to hold the mover to, if the proof says.
    pub fn at_most(&self) -> Option<i32> {
        self.certificate.at_most.map(|claim| claim.value.into())
    }

    /// The nodes of the graph.
    pub fn nodes(&self) -> usize {
        self.certificate.graph.last()
    }

    /// The moves that were played to check it.
    pub fn moves_checked(&self) -> u64 {
        self.moves_checked
    }

    /// Each strategy as a record with variations, the mover's first. One defence stands for all that
    /// share the default answer, and a line that transposes into an earlier one ends there.
    pub fn records(&self) -> Result<Vec<Record>, ProofError> {
        let record = |(claimant, target, node)| {
            strategy_record(&self.position, &self.certificate.graph, claimant, target, node)
        };
        self.strategies().into_iter().map(record).collect()
    }
}

impl fmt::Display for ProofFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.certificate.fmt(formatter)
    }
}

impl fmt::Debug for ProofFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ProofFile");
        fields.field("position", &self.position).field("at_least", &self.at_least());
        fields.field("at_most", &self.at_most()).finish_non_exhaustive()
    }
}
