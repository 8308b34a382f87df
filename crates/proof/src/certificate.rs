//! The text of a proof file. `docs/proofs.md` describes it.

use std::fmt;

use plyforge_game::text::excerpt;

use crate::graph::{NodeId, StrategyGraph, StrategyNode};

/// The most text in a file.
pub const MAX_BYTES: usize = 64 << 20;
const MAGIC: &str = "plyforge-proof";
const VERSION: &str = "1";

/// A bound on the value of a position to its mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The bound.
    pub value: i16,
    /// Where the strategy that secures it starts.
    pub node: NodeId,
}

/// What a file says, not yet checked. It is displayed as the file's text.
#[derive(Clone, Debug, Default)]
pub struct Certificate {
    /// The rules, by name.
    pub game: String,
    /// The position, in the game's notation.
    pub position: String,
    /// What the mover's strategy secures.
    pub at_least: Option<Claim>,
    /// What the opponent's strategy holds the mover to.
    pub at_most: Option<Claim>,
    /// Both strategies.
    pub graph: StrategyGraph,
}

impl Certificate {
    /// Reads lines that have no space around them. It stops at the first fault, which it names.
    pub fn read(lines: impl Iterator<Item = String>) -> Result<Self, String> {
        let (mut certificate, mut bytes, mut has_header) = (Self::default(), 0, false);
        for (number, line) in (1..).zip(lines) {
            bytes += line.len() + 1;
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            match (word, rest.trim()) {
                _ if bytes > MAX_BYTES => Err("the file is longer than the limit of 64 MB".into()),
                _ if line.is_empty() || line.starts_with('#') => Ok(()),
                (word, rest) if has_header => certificate.read_line(word, rest),
                (MAGIC, VERSION) => {
                    has_header = true;
                    Ok(())
                }
                (MAGIC, other) => Err(format!(
                    "the format is version {}, and this program reads {VERSION}",
                    excerpt(other)
                )),
                _ => Err(format!("a proof file starts with `{MAGIC} {VERSION}`")),
            }
            .map_err(|reason| format!("line {number}: {reason}"))?;
        }
        let claims: Vec<Claim> =
            certificate.at_least.into_iter().chain(certificate.at_most).collect();
        if certificate.game.is_empty() || certificate.position.is_empty() || claims.is_empty() {
            return Err("a proof needs a `game`, a `position`, and `at-least` or `at-most`".into());
        }
        match claims.iter().find(|claim| claim.node > certificate.graph.last()) {
            Some(claim) => Err(format!("node {} is missing; is the file cut short?", claim.node)),
            None => Ok(certificate),
        }
    }

    fn read_line(&mut self, word: &str, rest: &str) -> Result<(), String> {
        let expected = self.graph.last() + 1;
        match word {
            "game" if self.game.is_empty() => self.game = rest.to_owned(),
            "position" if self.position.is_empty() => self.position = rest.to_owned(),
            "at-least" if self.at_least.is_none() => self.at_least = Some(read_claim(rest)?),
            "at-most" if self.at_most.is_none() => self.at_most = Some(read_claim(rest)?),
            "game" | "position" | "at-least" | "at-most" => {
                return Err(format!("`{word}` is given twice"));
            }
            _ if word.parse() == Ok(expected) => drop(self.graph.push(read_node(rest)?)?),
            _ => return Err(format!("node {expected} should come here, not `{}`", excerpt(word))),
        }
        Ok(())
    }
}

fn read_id(text: &str) -> Result<NodeId, String> {
    text.parse().map_err(|_| format!("`{}` is not the number of a node", excerpt(text)))
}

fn read_claim(text: &str) -> Result<Claim, String> {
    let form = "a claim is a value from -32768 to 32767, and a node";
    let (value, node) = text.split_once(char::is_whitespace).ok_or(form)?;
    Ok(Claim { value: value.parse().map_err(|_| form)?, node: read_id(node.trim())? })
}

fn read_node(text: &str) -> Result<StrategyNode, String> {
    let mut words = text.split_whitespace();
    let kind = words.next();
    let (mut named, mut other) = (Vec::<(Box<str>, NodeId)>::new(), None);
    for word in words {
        match word.rsplit_once('=') {
            Some(("*", next)) if other.is_none() => other = Some(read_id(next)?),
            Some(("*", _)) => return Err("`*` is given twice".into()),
            Some((mv, next)) => named.push((Box::from(mv), read_id(next)?)),
            None => return Err(format!("`{}` is not MOVE=NODE", excerpt(word))),
        }
    }
    match (kind, &named[..], other) {
        (Some("play"), [(mv, next)], None) => Ok(StrategyNode::Play(mv.clone(), *next)),
        (Some("answer"), ..) => Ok(StrategyNode::Answer { named, other }),
        _ => Err("a node is `play` with one MOVE=NODE, or `answer` with any number".into()),
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{MAGIC} {VERSION}\ngame {}\nposition {}", self.game, self.position)?;
        for (word, claim) in [("at-least", self.at_least), ("at-most", self.at_most)] {
            if let Some(Claim { value, node }) = claim {
                writeln!(out, "{word} {value} {node}")?;
            }
        }
        for id in 1..=self.graph.last() {
            match self.graph.node(id) {
                StrategyNode::Play(mv, next) => write!(out, "{id} play {mv}={next}")?,
                // Like the end, an answer to nothing holds only where the value is secured.
                StrategyNode::End => write!(out, "{id} answer")?,
                StrategyNode::Answer { named, other } => {
                    write!(out, "{id} answer")?;
                    named.iter().try_for_each(|(mv, next)| write!(out, " {mv}={next}"))?;
                    other.iter().try_for_each(|next| write!(out, " *={next}"))?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
