//! A work folder: the top of the tree, and the proven bounds.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::bounds::{self, BoundsParser, ProvenBounds, canonical_setup, same_game};
use super::error::SplitError;
use super::job::{Job, JobResult, possible_bounds, require_solver};
use super::journal::{Journal, read_lines};
use super::plan;
use super::tree::{self, ROOT, TopTree};
use crate::{Bounds, Engine, EngineOptions, Goal, Limits, Position, Request};

const TREE_FILE: &str = "tree.txt";
const BOUNDS_FILE: &str = "bounds.txt";
const LOCK_FILE: &str = ".lock";

/// The search that orders a position's moves may take one part in this many of a job's nodes.
const ORDERING_PARTS: u64 = 32;
const MIN_ORDERING_NODES: u64 = 5_000;
const MAX_ORDERING_NODES: u64 = 2_000_000;
/// The root's search also gives the first threshold.
const ROOT_ORDERING_NODES: u64 = 100_000;
const ORDERING_HASH_MB: usize = 16;

/// How far a split solve has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SplitStatus {
    /// What is proven of the value.
    pub bounds: Bounds,
    /// The value that is expected.
    pub estimate: f64,
    /// The jobs whose results are in.
    pub jobs_done: u64,
    /// The positions that those jobs visited, and the searches that chose them.
    pub nodes: u64,
    /// About how many jobs the exact value needs, if the estimates hold. It grows when they fail.
    pub jobs_left: u64,
    /// Those jobs at the mean cost so far; `None` before the first result.
    pub nodes_left: Option<u64>,
}

/// A solve that is cut into jobs, with its state in a folder.
///
/// Any number of processes may have one folder open. Each call sees what the others have merged.
#[derive(Debug)]
pub struct SplitSolve {
    folder: PathBuf,
    tree_file: Journal,
    bounds_file: Journal,
    parser: BoundsParser,
    tree: TopTree,
    proven: ProvenBounds,
    /// Orders moves. It is made when first needed.
    engine: Option<Engine>,
}

impl SplitSolve {
    /// The usual plies from the position to a job.
    pub const DEFAULT_DEPTH: u32 = 6;
    /// The most plies from the position to a job, but for jobs that are split as they time out.
    pub const MAX_DEPTH: u32 = 12;

    /// Starts to solve `position`, with jobs `depth` plies from it. If the folder already holds that
    /// solve, or only a `bounds.txt` of that game, the work in it is kept.
    pub fn create(
        folder: impl AsRef<Path>,
        position: &Position,
        depth: u32,
    ) -> Result<Self, SplitError> {
        require_solver(position.game())?;
        if !(1..=Self::MAX_DEPTH).contains(&depth) {
            return Err(SplitError::invalid(format!("the depth is 1 to {}", Self::MAX_DEPTH)));
        }
        let mut solve = Self::at(folder.as_ref());
        let path = solve.folder.clone();
        fs::create_dir_all(&path).map_err(|source| SplitError::Io { path, source })?;
        let _lock = solve.lock()?;
        solve.parser.game.iter().try_for_each(|it| same_game(position.game(), it))?;
        let start = match &solve.tree.root {
            None if solve.tree_file.is_empty() => tree::start_of_file(position),
            Some(root) if root.game() == position.game() && root.setup() == position.setup() => {
                String::new()
            }
            _ => {
                return Err(SplitError::invalid(format!("{:?} holds another solve", solve.folder)));
            }
        };
        if solve.tree.depth != depth {
            solve.tree_file.append(&format!("{start}depth {depth}\n"))?;
            solve.read_files()?;
        }
        solve.start_files().map(|()| solve)
    }

    /// Opens a folder that [`SplitSolve::create`] has made.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, SplitError> {
        let mut solve = Self::at(folder.as_ref());
        let missing = SplitError::invalid(format!("{:?} holds no split solve", solve.folder));
        if !solve.folder.join(TREE_FILE).is_file() {
            return Err(missing);
        }
        let _lock = solve.lock()?;
        // The depth is written last, so with it the position is whole.
        solve.tree.root.as_ref().filter(|_| solve.tree.depth > 0).ok_or(missing)?;
        solve.start_files().map(|()| solve)
    }

    fn at(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            tree_file: Journal::new(folder.join(TREE_FILE)),
            bounds_file: Journal::new(folder.join(BOUNDS_FILE)),
            parser: BoundsParser::default(),
            tree: TopTree::default(),
            proven: ProvenBounds::default(),
            engine: None,
        }
    }

    /// Writes what a new folder lacks, as does one whose making was cut short.
    fn start_files(&mut self) -> Result<(), SplitError> {
        match &self.parser.game {
            Some(game) => same_game(self.position().game(), game)?,
            None => self.bounds_file.append(&bounds::start_of_file(self.position().game()))?,
        }
        self.split([ROOT])
    }

    /// Waits for the folder, and reads what others have added. The system drops the lock however
    /// the process ends.
    fn lock(&mut self) -> Result<File, SplitError> {
        let path = self.folder.join(LOCK_FILE);
        let file = File::options().append(true).create(true).read(true).open(&path);
        let file = file.and_then(|file| file.lock().map(|()| file));
        let file = file.map_err(|source| SplitError::Io { path, source })?;
        self.read_files().map(|()| file)
    }

    fn read_files(&mut self) -> Result<(), SplitError> {
        self.tree_file.read_new(|line| self.tree.read(line))?;
        self.bounds_file
            .read_new(|line| self.parser.read(line)?.map_or(Ok(()), |it| self.proven.add(&it)))
    }

    /// The position that is being solved.
    pub fn position(&self) -> &Position {
        self.tree.root.as_ref().expect("a folder without one is refused")
    }

    fn position_at(&self, index: usize) -> Result<Position, SplitError> {
        self.position().game().position(&self.tree.nodes[index].setup).map_err(SplitError::invalid)
    }

    /// Adds the moves of those positions that do not have them yet.
    fn split(&mut self, indices: impl IntoIterator<Item = usize>) -> Result<(), SplitError> {
        let share = self.proven.nodes / self.proven.jobs.max(1) / ORDERING_PARTS;
        let (mut unsplit, mut children) = (Vec::new(), 0);
        for index in indices.into_iter().filter(|&it| self.tree.nodes[it].edges.is_empty()) {
            let moves = self.position_at(index)?.nearby_moves().len();
            unsplit.extend(Some(index).filter(|_| moves > 0));
            children += moves;
        }
        self.tree.check_room(children)?;
        let mut lines = String::new();
        for index in unsplit {
            let position = self.position_at(index)?;
            let least = if index == ROOT { ROOT_ORDERING_NODES } else { MIN_ORDERING_NODES };
            let limits = Limits::default().with_nodes(share.clamp(least, MAX_ORDERING_NODES));
            let request = Request::new(Goal::BestMove).with_limits(limits).with_lines(usize::MAX);
            let mut engine = self.engine.take().map_or_else(ordering_engine, Ok)?;
            lines += &tree::split_line(&position.setup(), &engine.run(&position, &request));
            self.engine = Some(engine);
        }
        self.tree_file.append(&lines)?;
        self.read_files()
    }

    /// The jobs that `goal` most likely needs next, the most urgent first; none once it is reached.
    ///
    /// They can all run at once, but a result may make others needless, so ask again after each.
    pub fn jobs(&mut self, goal: Goal) -> Result<Vec<Job>, SplitError> {
        let _lock = self.lock()?;
        loop {
            let values = self.tree.back_up(&self.proven)?;
            let Some(threshold) = plan::next_threshold(&self.tree, values[ROOT].bounds, goal)
            else {
                return Ok(Vec::new());
            };
            let leaves = plan::open_leaves(&self.tree, &values, threshold);
            let shallow = leaves.iter().filter(|leaf| leaf.ply < self.tree.depth);
            let shallow: Vec<usize> = shallow.map(|leaf| leaf.index).collect();
            if shallow.is_empty() {
                let job = |leaf: &plan::OpenLeaf| {
                    Ok(Job { position: self.position_at(leaf.index)?, at_least: leaf.at_least })
                };
                return leaves.iter().map(job).collect();
            }
            self.split(shallow)?;
        }
    }

    /// Stores results, and returns how many told something new. If any is refused, none is stored.
    pub fn merge(
        &mut self,
        results: impl IntoIterator<Item = JobResult>,
    ) -> Result<usize, SplitError> {
        // The results may be slow to come, and others must not wait for that.
        let results: Vec<JobResult> = results.into_iter().collect();
        let _lock = self.lock()?;
        let (mut proven, mut lines, mut too_long) = (self.proven.clone(), Vec::new(), Vec::new());
        for JobResult { position, bounds, nodes, timed_out } in results {
            same_game(self.position().game(), position.game())?;
            let bounds = possible_bounds(&position, [bounds.lower, bounds.upper])?;
            let setup = canonical_setup(&position);
            too_long.extend(self.tree.index_of(&setup).filter(|_| timed_out));
            if proven.tighten(&setup, bounds)? {
                lines.push(bounds::line(&setup, bounds, nodes));
            }
        }
        let (values, count) = (self.tree.back_up(&proven)?, lines.len());
        let derived = self.tree.derived(&proven, &values);
        lines.extend(derived.map(|(setup, bounds)| bounds::line(setup, bounds, 0)));
        self.bounds_file.append(&lines.concat())?;
        self.read_files()?;
        self.split(too_long).map(|()| count)
    }

    /// As [`SplitSolve::merge`], for a file with a result on each line, or another `bounds.txt`.
    pub fn merge_file(&mut self, source: impl Read) -> Result<usize, SplitError> {
        let (mut parser, mut results) = (BoundsParser::default(), Vec::new());
        read_lines(source, &mut 0, |line| {
            results.extend(if line.starts_with('{') {
                Some(line.parse()?)
            } else {
                parser.read(line)?
            });
            Ok(())
        })?;
        self.merge(results)
    }

    /// What is proven, and about what is left.
    pub fn status(&mut self) -> Result<SplitStatus, SplitError> {
        let _lock = self.lock()?;
        let values = self.tree.back_up(&self.proven)?;
        let (root, jobs_left) = (values[ROOT], plan::jobs_left(&self.tree, &values));
        let mean = self.proven.nodes.checked_div(self.proven.jobs);
        Ok(SplitStatus {
            bounds: root.bounds,
            estimate: root.estimate.unwrap_or(root.bounds.lower.into()),
            jobs_done: self.proven.jobs,
            nodes: self.proven.nodes.saturating_add(self.tree.search_nodes),
            jobs_left,
            nodes_left: mean.map(|mean| mean.saturating_mul(jobs_left)),
        })
    }
}

fn ordering_engine() -> Result<Engine, SplitError> {
    let hash_mb = Some(ORDERING_HASH_MB);
    let options = EngineOptions { threads: 1, hash_mb, tables: None, ..EngineOptions::default() };
    Engine::new(options).map_err(SplitError::invalid)
}
