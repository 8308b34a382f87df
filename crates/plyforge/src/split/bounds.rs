//! The file of proven bounds.

use std::collections::HashMap;
use std::io::Read;

use plyforge_game::text::excerpt;

use super::error::{SplitError, intersect};
use super::job::{JobResult, possible_bounds, read_game};
use super::journal::{check_version, first_word, header, read_lines};
use crate::{Bounds, Game, Position};

const KIND: &str = "plyforge-bounds";

/// The name under which a position and its mirror images are stored.
pub fn canonical_setup(position: &Position) -> String {
    position.canonical().position().setup()
}

/// The lines that start a file.
pub fn start_of_file(game: &Game) -> String {
    format!("{}game {game}\n", header(KIND))
}

/// A line of the file. The count comes last, so that a line cut short never says what is false.
pub fn line(setup: &str, Bounds { lower, upper }: Bounds, nodes: u64) -> String {
    format!("{setup}; {lower} {upper} {nodes}\n")
}

/// Reads files of bounds a line at a time. They may be joined end to end.
#[derive(Debug, Default)]
pub struct BoundsParser {
    has_header: bool,
    pub game: Option<Game>,
}

impl BoundsParser {
    /// The result on a line, unless it belongs to a header.
    pub fn read(&mut self, line: &str) -> Result<Option<JobResult>, SplitError> {
        match (first_word(line), &self.game) {
            ((KIND, version), _) => check_version(version).map(|()| self.has_header = true)?,
            _ if !self.has_header => {
                return Err(SplitError::invalid(format!("it does not start with `{KIND}`")));
            }
            (("game", name), None) => self.game = Some(read_game(name)?),
            (("game", name), Some(game)) => same_game(game, &read_game(name)?)?,
            (_, Some(game)) => return read_result(game, line).map(Some),
            (_, None) => return Err(SplitError::invalid("no `game` is given")),
        }
        Ok(None)
    }
}

pub fn same_game(expected: &Game, found: &Game) -> Result<(), SplitError> {
    let reason = || format!("these bounds are of {found}, not of {expected}");
    (expected == found).then_some(()).ok_or_else(|| SplitError::invalid(reason()))
}

fn read_result(game: &Game, line: &str) -> Result<JobResult, SplitError> {
    let fields = line.rsplit_once(';').and_then(|(position, numbers)| {
        let [lower, upper, nodes] = numbers.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((position, [lower.parse().ok()?, upper.parse().ok()?], nodes.parse().ok()?))
    });
    let form = || format!("`{}` is not `POSITION; LOWER UPPER NODES`", excerpt(line));
    let (position, bounds, nodes) = fields.ok_or_else(|| SplitError::invalid(form()))?;
    let position = game.position(position).map_err(SplitError::invalid)?;
    Ok(JobResult { bounds: possible_bounds(&position, bounds)?, position, nodes, timed_out: false })
}

/// The bounds that a split solve has proven, to look positions up in.
#[derive(Clone, Debug, Default)]
pub struct ProvenBounds {
    pub(super) game: Option<Game>,
    /// By [`canonical_setup`].
    pub(super) bounds: HashMap<String, Bounds>,
    /// The jobs that were run, and their nodes.
    pub(super) jobs: u64,
    pub(super) nodes: u64,
}

impl ProvenBounds {
    /// Reads a work folder's `bounds.txt`.
    pub fn read(source: impl Read) -> Result<Self, SplitError> {
        let (mut proven, mut parser) = (Self::default(), BoundsParser::default());
        read_lines(source, &mut 0, |line| parser.read(line)?.map_or(Ok(()), |it| proven.add(&it)))?;
        Ok(Self { game: parser.game, ..proven })
    }

    /// What is proven of a position's value to its mover, or of a mirror image's.
    pub fn get(&self, position: &Position) -> Option<Bounds> {
        let found = self.bounds.get(&canonical_setup(position)).copied();
        found.filter(|_| self.game.as_ref() == Some(position.game()))
    }

    pub(super) fn add(&mut self, result: &JobResult) -> Result<(), SplitError> {
        if self.tighten(&canonical_setup(&result.position), result.bounds)? && result.nodes > 0 {
            self.jobs += 1;
            self.nodes = self.nodes.saturating_add(result.nodes);
        }
        Ok(())
    }

    /// Adds bounds, and says whether they tell anything new.
    pub(super) fn tighten(&mut self, setup: &str, bounds: Bounds) -> Result<bool, SplitError> {
        let known = self.bounds.get(setup).copied();
        let both = intersect(setup, known.unwrap_or(bounds), bounds)?;
        self.bounds.insert(setup.to_owned(), both);
        Ok(known != Some(both))
    }
}
