//! The engine: a hash table, threads, and the division of work between solver and search.

mod overlay;

use crate::analysis::{estimate, finished};
use crate::budget::{Budget, Spent};
use crate::busy::BusySet;
use crate::endgame::{Layer, Stock};
use crate::search::{self, Tree};
use crate::solve::{self, Crew, Driver, Findings, Forecast, Journal, Recorder, Solver};
use crate::table::Table;
use crate::{Analysis, Goal, Line, OutOfMemory, Playable, Request, Stop};
use overlay::{glance, overlay, unsearched};

/// The search that names a move when a solve is stopped: too short to delay the stop.
const LAST_RESORT_NODES: u64 = 2_000;

/// Who to tell of each step forward, if anyone.
pub type Progress<'a, M> = Option<&'a mut dyn FnMut(Analysis<M>)>;

/// Searches and solves. Call [`Engine::forget`] before turning to another game or rule set.
pub struct Engine {
    table: Table,
    busy: BusySet,
    endgames: Stock,
    threads: usize,
    /// Whether a solver may look values up in its opening book.
    pub uses_book: bool,
    /// Any number, which picks the move from a book of estimates. With none, that book stays shut.
    pub lot: Option<usize>,
}

impl Engine {
    /// An engine with a hash table of this size. It may take half as much again for the endgame
    /// table that it builds.
    pub fn new(hash_bytes: usize, threads: usize) -> Result<Self, OutOfMemory> {
        let (table, busy) = (Table::new(hash_bytes)?, BusySet::new());
        let endgames = Stock::new(hash_bytes as u64 / 2);
        Ok(Self { table, busy, endgames, threads: threads.max(1), uses_book: true, lot: None })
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

    /// Lends the hash table, as it is, and the threads to a search that the caller runs itself, as
    /// training does.
    pub fn lend<T>(&self, request: &Request, work: impl FnOnce(&Crew<'_>) -> T) -> T {
        work(&self.crew(request, Budget::new(&Spent::start(), &request.stop, request.limits)))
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
        if let Some(analysis) = finished(position).or_else(|| self.book_move(position, request)) {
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
            let start = SolveStart { solver, forecast, budget, journal: journal.map(|it| it as _) };
            self.solve(position, request, start, &mut |findings| {
                if is_watched {
                    let so_far = searched.clone().unwrap_or_else(|| glance(position));
                    report(overlay(position, request, so_far, findings));
                }
            })
        });
        let analysis = match (solved, searched) {
            (Some(findings), Some(searched)) => overlay(position, request, searched, &findings),
            (Some(findings), None) if findings.is_complete => {
                overlay(position, request, unsearched(), &findings)
            }
            (Some(findings), None) => {
                let amend = |searched| overlay(position, request, searched, &findings);
                let report = &mut |it| report(amend(it));
                amend(self.search_after_solve(position, request, budget, report))
            }
            (None, Some(searched)) => searched,
            (None, None) => {
                search::run::<G::Tree>(position, self.search_job(request, budget), &mut report)
            }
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
        if let Some(analysis) = finished(position) {
            return analysis;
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
        let lot = self.lot.filter(|_| goal == Goal::BestMove && lines <= 1 && is_timed)?;
        let moves = position.book_moves();
        let (mv, score) = moves[lot.checked_rem(moves.len())?];
        let verdict = estimate(position, score);
        Some(Analysis::new(verdict, vec![Line::new(verdict, vec![mv])], 0))
    }

    /// Gives the solver its share of the budget, if it has any business here.
    fn solve<G: Playable>(
        &mut self,
        position: &G,
        request: &Request,
        SolveStart { solver, forecast, budget, journal }: SolveStart<'_, G::Solver>,
        report: &mut dyn FnMut(&Findings<G::Move>),
    ) -> Option<Findings<G::Move>> {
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
            busy: &self.busy,
            budget,
            threads,
            lines: request.lines.max(1),
            depth: request.limits.depth,
            is_solving: request.goal != Goal::BestMove,
        }
    }
}

/// What a solve starts from.
struct SolveStart<'a, S: Solver> {
    solver: S,
    /// What the game's own search has found, if it has run.
    forecast: Option<Forecast<solve::MoveOf<S>>>,
    budget: Budget<'a>,
    journal: Option<&'a mut dyn Journal>,
}

/// Not a method, as a solve borrows the endgame table at the same time.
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
