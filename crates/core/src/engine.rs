//! The engine: a hash table, threads, and the division of work between solver and search.

use std::sync::atomic::AtomicBool;

use crate::analysis::{estimate, verdict_of_bounds, verdict_of_result};
use crate::budget::{Budget, Spent};
use crate::classic::Classic;
use crate::endgame::{Layer, Plan, Stock};
use crate::search::{self, Tree};
use crate::solve::{
    self, BusySet, Crew, Driver, Findings, Forecast, Journal, Recorder, Solver, Worker,
};
use crate::table::Table;
use crate::text::Notation;
use crate::view::Visible;
use crate::{Analysis, Goal, Limits, Line, Meter, OutOfMemory, Outcome, Request, Score, Stop};
use crate::{Game, Valued, Verdict};

/// The search that names a move when a solve is stopped: too short to delay the stop.
const LAST_RESORT_NODES: u64 = 2_000;

/// A whole game: rules, notation, view and engine.
pub trait Playable: Notation + Visible + Valued {
    /// The plain engine that serves as a baseline.
    type Classic: Classic<Game = Self>;
    /// What the heuristic search walks.
    type Tree: Tree<Game = Self>;
    /// The exact solver, or [`solve::NoSolver`].
    type Solver: Solver<Game = Self>;
    /// A second or so of typical work.
    const BENCH: &'static [BenchCase];

    /// The moves of an opening book of estimates, each good enough to play, with their values.
    fn book_moves(&self) -> Vec<(Self::Move, Score)> {
        Vec::new()
    }

    /// How to build the endgame table of these rules, if the solver reads one.
    fn endgames(&self) -> Option<Box<dyn Plan>> {
        None
    }
}

/// One position of a game's benchmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BenchCase {
    /// The game's keys: `width=8,height=5`.
    pub keys: &'static str,
    /// The position.
    pub position: &'static str,
    /// The depth to search to, or `None` to solve.
    pub depth: Option<u32>,
}

/// Who to tell of each step forward, if anyone.
pub type Progress<'a, M> = Option<&'a mut dyn FnMut(Analysis<M>)>;

/// Searches and solves. Call [`Engine::forget`] before turning to another game or rule set.
pub struct Engine {
    table: Table,
    busy: BusySet,
    endgames: Stock,
    threads: usize,
    /// Whether a game may answer from its opening book.
    pub uses_book: bool,
    /// Any number. It decides which of a book's moves is played.
    pub lot: usize,
}

impl Engine {
    /// An engine with a hash table of this size. It may take half as much again for the endgame
    /// table that it builds.
    pub fn new(hash_bytes: usize, threads: usize) -> Result<Self, OutOfMemory> {
        let (table, busy) = (Table::new(hash_bytes)?, BusySet::new());
        let endgames = Stock::new(hash_bytes as u64 / 2);
        Ok(Self { table, busy, endgames, threads: threads.max(1), uses_book: true, lot: 0 })
    }

    /// Empties the hash table, in constant time, and drops the endgame table.
    pub fn forget(&mut self) {
        self.table.forget();
        self.endgames.clear();
    }

    /// Gives the solver the first layers of the endgame table of the rules in hand.
    pub fn supply(&mut self, layers: &[Layer]) {
        self.endgames.supply(layers);
    }

    /// Makes the system back the hash table now, which the first request otherwise waits for.
    pub fn warm_up(&mut self, stop: &Stop) {
        self.table.touch(stop);
    }

    /// Lends the hash table to tests that the caller runs itself, as training does.
    pub fn lend<T>(&self, limits: Limits, work: impl FnOnce(&mut Worker<'_>) -> T) -> T {
        let (spent, stop, dismissed) = (Spent::start(), Stop::new(), AtomicBool::new(false));
        let meter = Meter::new(Budget::new(&spent, &stop, limits), &dismissed);
        work(&mut Worker::new(meter, self.table.access(), &[], None, 0))
    }

    /// Lends the emptied table, with no limit, to a tree's own search.
    pub fn lend_to_tree<T>(&mut self, work: impl FnOnce(&mut search::Attempt<'_, '_>) -> T) -> T {
        self.table.forget();
        let (spent, stop, dismissed) = (Spent::start(), Stop::new(), AtomicBool::new(false));
        let meter = &mut Meter::new(Budget::new(&spent, &stop, Limits::default()), &dismissed);
        work(&mut search::Attempt { meter, table: self.table.access() })
    }

    /// Answers a request, or says what is known when a limit is reached.
    pub fn run<G: Playable>(
        &mut self,
        position: &G,
        request: &Request,
        progress: Progress<'_, G::Move>,
    ) -> Analysis<G::Move> {
        self.resume(position, request, progress, None)
    }

    /// As [`Engine::run`]. The solver goes on from what the journal recalls, and keeps its work there.
    pub fn resume<G: Playable>(
        &mut self,
        position: &G,
        request: &Request,
        mut progress: Progress<'_, G::Move>,
        journal: Option<&mut dyn Journal>,
    ) -> Analysis<G::Move> {
        if let Some(result) = position.result() {
            return Analysis::new(verdict_of_result(position, result), Vec::new(), 0);
        }
        if let Some(analysis) = self.book_move(position, request) {
            return analysis;
        }
        self.prepare(request);
        // Before the clock starts, as the first solver of a process may have weights to unpack.
        let solver = G::Solver::new(position);
        let spent = Spent::start();
        let budget = Budget::new(&spent, &request.stop, request.limits);
        let is_watched = progress.is_some();
        let mut report = |analysis| {
            if let Some(tell) = &mut progress {
                tell(spent.stamp(analysis));
            }
        };

        let forecast = solver.as_ref().and_then(|solver| {
            // Only the solver's work is kept in a journal, so it must get a turn in every run.
            let share = if journal.is_some() { budget.without_part(2) } else { budget };
            solver.forecast(position, &self.crew(request, share), &mut |it| report(it.analysis()))
        });
        let searched = forecast.clone().map(Forecast::analysis);
        let solved = solver.and_then(|solver| {
            let attempt = Attempt { solver, forecast, budget, journal: journal.map(|it| it as _) };
            self.solve(position, request, attempt, &mut |findings| {
                if is_watched {
                    let so_far = searched.clone().unwrap_or_else(|| glance(position));
                    report(overlay(position, request, so_far, findings));
                }
            })
        });
        let analysis = match solved {
            Some((findings, _)) if let Some(searched) = searched => {
                overlay(position, request, searched, &findings)
            }
            None if let Some(searched) = searched => searched,
            Some((findings, true)) => overlay(position, request, unsearched(), &findings),
            Some((findings, false)) => {
                let amend = |searched| overlay(position, request, searched, &findings);
                amend(
                    self.search_after_solve(position, request, budget, &mut |it| report(amend(it))),
                )
            }
            None => search::run::<G::Tree>(position, self.search_job(request, budget), &mut report),
        };
        spent.stamp(analysis)
    }

    /// Answers a request by the heuristic search alone, for a game that has nothing else.
    pub fn search<T: Tree>(
        &mut self,
        position: &T::Game,
        request: &Request,
        mut progress: impl FnMut(Analysis<search::MoveOf<T>>),
    ) -> Analysis<search::MoveOf<T>> {
        if let Some(result) = position.result() {
            return Analysis::new(verdict_of_result(position, result), Vec::new(), 0);
        }
        self.prepare(request);
        let spent = Spent::start();
        let job = self.search_job(request, Budget::new(&spent, &request.stop, request.limits));
        spent.stamp(search::run::<T>(position, job, &mut |it| progress(spent.stamp(it))))
    }

    /// Readies the hash table, before a request's clock starts.
    fn prepare(&mut self, request: &Request) {
        self.warm_up(&request.stop);
        if crate::is_repeatable(request.limits) {
            self.table.forget();
        } else {
            self.table.age();
        }
    }

    /// A move from a book of estimates, which serves play against the clock and nothing else.
    fn book_move<G: Playable>(&self, position: &G, request: &Request) -> Option<Analysis<G::Move>> {
        let Request { goal, lines, limits, .. } = *request;
        let is_timed = limits.time.is_some() && !crate::is_repeatable(limits);
        if !self.uses_book || goal != Goal::BestMove || lines > 1 || !is_timed {
            return None;
        }
        let moves = position.book_moves();
        let (mv, score) = moves[self.lot.checked_rem(moves.len())?];
        let verdict = estimate(position, score);
        Some(Analysis::new(verdict, vec![Line::new(verdict, vec![mv])], 0))
    }

    /// Gives the solver its share of the budget, if it has any business here.
    fn solve<G: Playable>(
        &mut self,
        position: &G,
        request: &Request,
        Attempt { solver, forecast, budget, journal }: Attempt<'_, G::Solver>,
        report: &mut dyn FnMut(&Findings<G::Move>),
    ) -> Option<(Findings<G::Move>, bool)> {
        let solver = if self.uses_book { solver.with_book() } else { solver };
        if request.limits.depth.is_some_and(|depth| depth < solver.horizon(position)) {
            return None;
        }
        // The search keeps a share, to name a good move should the solver fail.
        let budget = match request.goal {
            Goal::BestMove if forecast.as_ref().is_some_and(|it| !it.is_ripe) => return None,
            _ if forecast.is_some() => budget,
            Goal::BestMove if !solver.is_in_reach(position) => return None,
            Goal::BestMove => budget.without_part(2),
            Goal::Outcome | Goal::Value => budget.without_part(32),
        };
        let job = solve::Job {
            guess: forecast.as_ref().map(Forecast::guess),
            ..solve_job(&self.table, &self.busy, self.threads, request, budget)
        };
        let plan = position.endgames();
        let endgames = self.endgames.lend(plan.as_deref(), request.limits);
        let recorder = Recorder::resume(journal.map(|it| it as _), job.table);
        Some(Driver { solver: &solver, job, endgames, recorder }.run(position, report))
    }

    /// Lends the emptied table and the threads to a search that the caller runs itself.
    pub fn lend_crew<T>(&mut self, request: &Request, work: impl FnOnce(&Crew<'_>) -> T) -> T {
        self.table.forget();
        work(&self.crew(request, Budget::new(&Spent::start(), &request.stop, request.limits)))
    }

    fn crew<'a>(&'a self, request: &Request, budget: Budget<'a>) -> Crew<'a> {
        let job = solve_job(&self.table, &self.busy, self.threads, request, budget);
        Crew { job, goal: request.goal, depth: request.limits.depth }
    }

    fn search_after_solve<G: Playable>(
        &self,
        position: &G,
        request: &Request,
        budget: Budget<'_>,
        report: &mut dyn FnMut(Analysis<G::Move>),
    ) -> Analysis<G::Move> {
        let never = Stop::new();
        let mut job = self.search_job(request, budget);
        if request.stop.is_raised() {
            job.budget = Budget { stop: &never, ..budget }.at_most(LAST_RESORT_NODES);
            job.threads = 1;
        }
        search::run::<G::Tree>(position, job, report)
    }

    fn search_job<'a>(&'a self, request: &Request, budget: Budget<'a>) -> search::Job<'a> {
        let (table, threads) = (self.table.access(), self.threads);
        search::Job {
            table,
            budget,
            threads,
            lines: request.lines.max(1),
            depth: request.limits.depth,
            is_solving: request.goal != Goal::BestMove,
        }
    }
}

/// What a solve starts from.
struct Attempt<'a, S: Solver> {
    solver: S,
    /// What the game's own search has found, if it has run.
    forecast: Option<Forecast<solve::MoveOf<S>>>,
    budget: Budget<'a>,
    journal: Option<&'a mut dyn Journal>,
}

fn solve_job<'a>(
    table: &'a Table,
    busy: &'a BusySet,
    threads: usize,
    request: &Request,
    budget: Budget<'a>,
) -> solve::Job<'a> {
    solve::Job {
        table: table.access(),
        busy,
        budget,
        threads,
        lines: request.lines.max(1),
        weak: request.goal == Goal::Outcome,
        plays: request.goal == Goal::BestMove,
        guess: None,
    }
}

fn unsearched<M>() -> Analysis<M> {
    Analysis::new(Verdict::Estimate { value: 0.0, win_chance: 0.5 }, Vec::new(), 0)
}

fn glance<G: Playable>(position: &G) -> Analysis<G::Move> {
    Analysis::new(estimate(position, G::Tree::new(position).evaluate().unproven()), Vec::new(), 0)
}

/// A search's analysis, corrected by what the solver has proven.
fn overlay<G: Playable>(
    position: &G,
    request: &Request,
    mut analysis: Analysis<G::Move>,
    findings: &Findings<G::Move>,
) -> Analysis<G::Move> {
    let bounds = findings.bounds;
    analysis.bounds = Some(bounds);
    let proven = |(bounds, pv): &(_, Vec<_>)| {
        Some(Line::new(verdict_of_bounds(position, *bounds)?, pv.clone()))
    };
    let mut lines: Vec<Line<G::Move>> = findings.lines.iter().filter_map(proven).collect();
    let verdict = verdict_of_bounds(position, bounds);
    if lines.is_empty() {
        if analysis.verdict.outcome().is_some() {
            return analysis;
        }
        // A proven loss holds of every move; anything better needs the move that achieves it.
        let any = analysis.best().copied().filter(|_| bounds.outcome() == Some(Outcome::Loss));
        let mv = findings.best.or(any.filter(|_| bounds.lower < bounds.upper));
        lines.extend(verdict.zip(mv).map(|(verdict, mv)| Line::new(verdict, vec![mv])));
    }
    for mut line in std::mem::take(&mut analysis.lines) {
        if lines.iter().all(|known| known.pv[0] != line.pv[0]) {
            line.verdict = line.verdict.held_within(position, i32::MIN, bounds.upper);
            lines.push(line);
        }
    }
    match lines.first_mut() {
        Some(best) if Some(best.verdict) == verdict => {
            analysis.verdict = best.verdict;
            analysis.depth = analysis.depth.max(best.pv.len() as u32);
        }
        best => {
            analysis.verdict = analysis.verdict.held_within(position, bounds.lower, bounds.upper);
            best.into_iter().filter(|best| best.verdict.outcome().is_none()).for_each(|best| {
                best.verdict = analysis.verdict;
            });
        }
    }
    if let Some(rest) = lines.get_mut(1..) {
        rest.sort_by(|one, other| other.verdict.value().total_cmp(&one.verdict.value()));
    }
    lines.truncate(request.lines.max(1));
    if lines.iter().all(|line| line.verdict.outcome().is_some()) {
        analysis.confidence = None;
    }
    Analysis { lines, ..analysis }
}
