//! The root: ranking its moves, stage after stage.

use std::cmp::Reverse;

use plyforge_game::simd::Isa;
use plyforge_game::{Game, dispatch};
use plyforge_search::{Estimates, Goal, Score, SearchTask, Stopped};

use super::entry::{Entry, key_of};
use super::lookahead::INFINITE;
use super::{Level, Midgame, Window};
use crate::engine::eval::Node;
use crate::engine::solver::{ReversiSolver, hint_to_the_end};
use crate::rules::bitboard::{SQUARES, count};
use crate::rules::{Move, Reversi};

/// The first window reaches this far to either side of the value at the last depth.
const ASPIRATION: i32 = 120;
/// A midgame search that ends this many plies short of the end costs about as much as the boldest
/// search to the end.
const PLIES_SHORT: i32 = 10;
/// By level, the empty squares from which a selective search saves the solver more than it costs.
const USEFUL_FROM: [i32; Level::EXACT.0 as usize] = [20, 26, 28, 32];
/// By level, the empty squares from which the solver takes so long that a player needs it.
const NEEDED_FROM: [i32; Level::EXACT.0 as usize] = [17, 20, 22, 24];
/// A threshold is soon settled when the value is this far from it.
const CLEAR_LEAD: i32 = 10 * Score::PER_UNIT;
const MAX_VALUE: i32 = SQUARES * Score::PER_UNIT;

#[derive(Clone, Copy)]
enum Stage {
    Depth(i32),
    ToTheEnd(Level),
}

/// A root move. Its value is the mover's, in hundredths of a disc.
#[derive(Clone, Copy)]
struct Choice {
    mv: Move,
    after: Reversi,
    glance: i32,
    /// A value for the moves that were asked for, and an upper bound for the others.
    value: i32,
}

struct Root<'a> {
    solver: &'a ReversiSolver<'a>,
    task: &'a SearchTask<'a>,
    empties: i32,
    /// Best first.
    choices: Vec<Choice>,
    wanted: usize,
    /// The last stage that was finished.
    stage: Stage,
}

/// Searches an unfinished position until it is stopped, or only the solver can do better.
pub fn search_in_stages(
    solver: &ReversiSolver<'_>,
    position: &Reversi,
    excluded: &[Move],
    task: &SearchTask<'_>,
    report: &mut dyn FnMut(Estimates<Move>),
) -> Estimates<Move> {
    let mut root = Root::new(solver, position, excluded, task);
    report(root.estimates(false));
    let threshold = match task.goal {
        Goal::Outcome => Some(0),
        Goal::AtLeast(discs) => Some(discs.clamp(-SQUARES, SQUARES) * Score::PER_UNIT),
        _ => None,
    };
    for stage in root.stages() {
        if let Stage::ToTheEnd(_) = stage
            && let Some(threshold) = threshold
            && (root.choices[0].value - threshold).abs() >= CLEAR_LEAD
        {
            break;
        }
        if root.rank(stage).is_err() {
            return root.estimates(false);
        }
        report(root.estimates(false));
    }
    root.estimates(true)
}

impl<'a> Root<'a> {
    /// Ranks the moves at a glance, so that there is an answer however soon the search is stopped.
    fn new(
        solver: &'a ReversiSolver<'a>,
        position: &Reversi,
        excluded: &[Move],
        task: &'a SearchTask<'a>,
    ) -> Self {
        let choice = |mv| {
            let after = position.after(mv);
            let glance = task.alone(|context| {
                dispatch!(isa => isa.enter(|| {
                    let node = Node::new(isa, after.discs, after.playable);
                    -Midgame::new(isa, context, solver.knowledge).glance(&node)
                }))
            });
            Choice { mv, after, glance, value: glance }
        };
        let mut choices: Vec<Choice> =
            position.moves().into_iter().filter(|mv| !excluded.contains(mv)).map(choice).collect();
        choices.sort_by_key(|choice| Reverse(choice.value));
        let (empties, wanted) = (count(position.discs.empty()), task.lines.min(choices.len()));
        Self { solver, task, empties, choices, wanted, stage: Stage::Depth(1) }
    }

    fn stages(&self) -> Vec<Stage> {
        let (empties, is_playing) = (self.empties, self.task.goal == Goal::BestMove);
        let limit = self.task.depth.filter(|&depth| depth < empties as u32);
        let last_depth = match limit {
            Some(depth) => depth as i32,
            None if is_playing => empties - PLIES_SHORT,
            None => empties / 2,
        };
        let from = if is_playing { NEEDED_FROM } else { USEFUL_FROM };
        let levels =
            Level::selective().filter(|it| limit.is_none() && empties >= from[usize::from(it.0)]);
        (2..=last_depth).map(Stage::Depth).chain(levels.map(Stage::ToTheEnd)).collect()
    }

    /// Values the best moves anew. If stopped, keeps what is safe to keep of the context.
    fn rank(&mut self, stage: Stage) -> Result<(), Stopped> {
        let (mut ranked, wanted) = (self.choices.clone(), self.wanted);
        for index in 0..ranked.len() {
            let mut choice = ranked[index];
            let floor = if index < wanted { -INFINITE } else { ranked[wanted - 1].value };
            let mut outcome = Ok(());
            if index >= wanted {
                choice.value = self.bound(&choice, stage, floor)?;
            }
            if choice.value > floor {
                // A move that is known to be better counts, even if the stop keeps its value unknown.
                outcome = self.value(&choice, stage, floor).map(|value| choice.value = value);
            }
            ranked[index] = choice;
            let best = &ranked[..index.min(wanted)];
            let place = best.partition_point(|other| other.value >= choice.value);
            if place < wanted {
                ranked[place..=index].rotate_right(1);
            }
            if index >= wanted || index + 1 == wanted && outcome.is_ok() {
                self.choices.clone_from(&ranked);
            }
            outcome?;
        }
        self.stage = stage;
        Ok(())
    }

    /// A lower bound above `floor`, or an upper bound that is not.
    fn bound(&self, choice: &Choice, stage: Stage, floor: i32) -> Result<i32, Stopped> {
        match stage {
            _ if floor >= MAX_VALUE => Ok(MAX_VALUE),
            Stage::Depth(depth) => self.search(choice, depth, Window::reaching(floor + 1)),
            Stage::ToTheEnd(level) => {
                Ok(self.test(choice, level, floor / Score::PER_UNIT + 1)? * Score::PER_UNIT)
            }
        }
    }

    /// The value of a move, which is expected near the one that it has, and is at least `floor`.
    fn value(&self, choice: &Choice, stage: Stage, floor: i32) -> Result<i32, Stopped> {
        let mut guess = choice.value;
        match stage {
            Stage::Depth(depth) => {
                let mut reach = ASPIRATION;
                loop {
                    let window = Window { alpha: (guess - reach).max(floor), beta: guess + reach };
                    guess = self.search(choice, depth, window)?.max(floor);
                    if guess == floor || window.alpha < guess && guess < window.beta {
                        return Ok(guess);
                    }
                    reach *= 2;
                }
            }
            Stage::ToTheEnd(level) => {
                let (mut lower, mut upper) = (-SQUARES, SQUARES);
                guess = guess.div_euclid(Score::PER_UNIT);
                if floor > -INFINITE {
                    lower = guess;
                }
                // Selective bounds can cross, which ends the loop too.
                while lower < upper {
                    let bar = (guess | 1).clamp(lower + 1, upper - 1);
                    guess = self.test(choice, level, bar)?;
                    if guess > bar { lower = guess } else { upper = guess }
                }
                Ok(guess.max(floor / Score::PER_UNIT) * Score::PER_UNIT)
            }
        }
    }

    fn search(&self, choice: &Choice, depth: i32, window: Window) -> Result<i32, Stopped> {
        // A pass costs no depth.
        let depth = depth - i32::from(choice.mv != Move::PASS);
        let value = self.task.race(|context| {
            dispatch!(isa => {
                let node = isa.enter(|| Node::new(isa, choice.after.discs, choice.after.playable));
                let mut midgame = Midgame::new(isa, context, self.solver.knowledge);
                midgame.search(&node, -choice.glance, depth, window.flipped())
            })
        })?;
        Ok(-value.clamp(-MAX_VALUE, MAX_VALUE))
    }

    /// A bound, in discs, on the side of the odd `bar` where the move's value seems to lie.
    fn test(&self, choice: &Choice, level: Level, bar: i32) -> Result<i32, Stopped> {
        Ok(-self.task.race(|context| self.solver.bound(&choice.after, -bar, level, context))?)
    }

    /// The line that the table's hints give after a move.
    fn line(&self, choice: &Choice, plies: i32) -> Vec<Move> {
        let (mut line, mut position) = (vec![choice.mv], choice.after);
        self.task.alone(|context| {
            while self.empties - count(position.discs.empty()) < plies {
                let to_the_end =
                    hint_to_the_end(context, position.discs).filter(|_| plies == self.empties);
                let hint =
                    to_the_end.unwrap_or_else(|| Entry::load(context, key_of(position.discs)).hint);
                let is_hinted = |mv: &Move| mv.code() == hint || *mv == Move::PASS;
                let Some(mv) = position.moves().into_iter().find(is_hinted) else { break };
                position.make(mv);
                line.push(mv);
            }
        });
        line
    }

    fn estimates(&self, is_exhausted: bool) -> Estimates<Move> {
        let (depth, confidence) = match self.stage {
            Stage::Depth(depth) => (depth, None),
            Stage::ToTheEnd(level) => (self.empties, Some(level.confidence())),
        };
        let line = |choice: &Choice| (Score::estimate(choice.value), self.line(choice, depth));
        let calibration = &self.solver.knowledge.calibration;
        Estimates {
            lines: self.choices[..self.wanted].iter().map(line).collect(),
            odds_scale: calibration.odds_scale(self.empties, confidence.is_some()),
            depth: depth as u32,
            confidence,
            is_exhausted,
        }
    }
}
