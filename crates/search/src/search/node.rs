//! Principal variation search below the root.
//!
//! Proofs stay sound because moves are only ever reduced, never dropped, and a loss among a
//! [`Coverage::Partial`] list of moves is marked as unproven.

use super::entry::Entry;
use super::ordering::Experience;
use super::{Attempt, Candidate, Coverage, Found, MoveOf, Tree, Window};
use crate::busy::Company;
use crate::table::{Access, Key};
use crate::{Meter, Stopped};

pub(super) const MAX_DEPTH: u32 = 240;
const MAX_PLY: usize = 400;
const MIN_REDUCED_DEPTH: i32 = 3;
/// How many moves of a position are searched to full depth whatever they are.
const UNREDUCED_MOVES: usize = 2;

/// One thread's search.
pub(super) struct Searcher<'a, T: Tree> {
    pub tree: T,
    pub meter: Meter<'a>,
    pub table: Access<'a>,
    pub company: Company<'a>,
    experience: Experience,
    /// The candidates of all the positions on the current path.
    stack: Vec<Candidate<MoveOf<T>>>,
    /// For each ply, the best line from there, last move first.
    lines: Vec<Vec<MoveOf<T>>>,
}

impl<'a, T: Tree> Searcher<'a, T> {
    pub fn new(tree: T, table: Access<'a>, meter: Meter<'a>) -> Self {
        let (experience, lines) = (Experience::new(MAX_PLY), vec![Vec::new(); MAX_PLY + 1]);
        Self { tree, meter, table, company: Company::NONE, experience, stack: Vec::new(), lines }
    }

    /// The line that starts with the root move just searched in an open window.
    pub fn line_after(&self, mv: MoveOf<T>) -> Vec<MoveOf<T>> {
        std::iter::once(mv).chain(self.lines[1].iter().rev().copied()).collect()
    }

    /// Whether another thread is searching this root move.
    pub fn is_busy_with(&mut self, mv: MoveOf<T>) -> bool {
        if !self.company.is_present() {
            return false;
        }
        let undo = self.tree.make(mv);
        let key = self.tree.key();
        self.tree.undo(mv, undo);
        self.company.is_busy(Key::of_hash(key))
    }

    /// The worth of a root move, with `depth` plies left after it.
    pub fn try_root_move(
        &mut self,
        mv: MoveOf<T>,
        depth: i32,
        window: Window,
    ) -> Result<Found, Stopped> {
        let attempt =
            &mut Attempt { meter: &mut self.meter, table: self.table, company: self.company };
        let own = self.tree.search_move(mv, depth, window, attempt, &mut self.lines[1]);
        own.unwrap_or_else(|| self.try_move(mv, depth, 0, window))
    }

    /// The worth of `mv` to the mover at `ply`, with `depth` plies left after it.
    fn try_move(
        &mut self,
        mv: MoveOf<T>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<Found, Stopped> {
        let mover = self.tree.mover();
        let undo = self.tree.make(mv);
        let found = if self.tree.mover() == mover {
            self.search(depth, ply + 1, window)
        } else {
            self.search(depth, ply + 1, -window).map(|found| -found)
        };
        self.tree.undo(mv, undo);
        found
    }

    fn search(&mut self, depth: i32, ply: usize, window: Window) -> Result<Found, Stopped> {
        self.meter.tick()?;
        self.lines[ply].clear();
        if let Some(score) = self.tree.decided() {
            return Ok(Found { score: score.delayed(ply as i32), certain: true });
        }
        if let Some(found) = window.out_of_reach(ply) {
            return Ok(found);
        }
        if ply == MAX_PLY || depth <= 0 && self.tree.is_quiet() {
            let score = self.tree.evaluate().delayed(ply as i32);
            return Ok(Found { score, certain: score.is_win() && score >= window.beta });
        }

        let key = Key::of_hash(self.tree.key());
        let known = self.table.get(key).map(|stored| Entry::unpack(stored, ply));
        // An open window searches on, so that its line is whole.
        if !window.is_open()
            && let Some(found) = known.and_then(|it| it.cutoff(depth, window.alpha, window.beta))
        {
            return Ok(found);
        }
        let hint = known.and_then(|entry| entry.best);

        let first = self.stack.len();
        let coverage = self.list_moves(ply, hint);
        let searched = self.search_moves(first, depth, ply, window);
        self.stack.truncate(first);
        let (mut found, best) = searched?;
        if coverage == Coverage::Partial {
            found = found.partial(window);
        }
        self.table.put(key, Entry::new(found, window, depth, best.or(hint)).pack(ply));
        Ok(found)
    }

    /// Pushes the candidates, with their priorities as experience amends them.
    fn list_moves(&mut self, ply: usize, hint: Option<u16>) -> Coverage {
        let first = self.stack.len();
        let coverage = self.tree.candidates(&mut self.stack);
        debug_assert!(self.stack.len() > first, "an unfinished game must have a candidate");
        let mover = self.tree.mover();
        for candidate in &mut self.stack[first..] {
            let code = self.tree.move_code(candidate.mv);
            let bonus =
                if hint == Some(code) { i32::MAX } else { self.experience.bonus(mover, ply, code) };
            candidate.priority = candidate.priority.saturating_add(bonus);
        }
        coverage
    }

    /// Searches the moves on the stack from `first`. Also gives the code of one that beat alpha.
    fn search_moves(
        &mut self,
        first: usize,
        depth: i32,
        ply: usize,
        mut window: Window,
    ) -> Result<(Found, Option<u16>), Stopped> {
        let count = self.stack.len() - first;
        // A forced move adds no breadth, so it costs no depth.
        let below = if count == 1 { depth } else { depth - 1 };
        let mut result = Found::NOTHING;
        let mut best = None;
        for index in 0..count {
            let candidate = self.pick(first + index);
            let found = if index == 0 {
                self.try_move(candidate.mv, below, ply, window)?
            } else {
                let reduction = reduction(candidate, depth, index, window);
                self.try_late_move(candidate.mv, below, reduction, ply, window)?
            };
            result.include(found, window);
            if found.score <= window.alpha {
                continue;
            }
            let code = self.tree.move_code(candidate.mv);
            best = Some(code);
            if found.score >= window.beta {
                let tried = self.stack[first..first + index].iter();
                let failed = tried.map(|failed| self.tree.move_code(failed.mv));
                self.experience.learn(self.tree.mover(), ply, depth.max(0), code, failed);
                break;
            }
            window.alpha = found.score;
            self.lines.swap(ply, ply + 1);
            self.lines[ply].push(candidate.mv);
        }
        Ok((result, best))
    }

    /// Tests cheaply whether a move beats the best so far, and values it only if it does.
    fn try_late_move(
        &mut self,
        mv: MoveOf<T>,
        depth: i32,
        reduction: i32,
        ply: usize,
        window: Window,
    ) -> Result<Found, Stopped> {
        let probe = Window::just_above(window.alpha);
        let mut found = self.try_move(mv, depth - reduction, ply, probe)?;
        if reduction > 0 && found.score > window.alpha {
            found = self.try_move(mv, depth, ply, probe)?;
        }
        if found.score > window.alpha && found.score < window.beta {
            found = self.try_move(mv, depth, ply, window)?;
        }
        Ok(found)
    }

    /// Brings the best of the candidates from `at` to `at`. Most positions need only the first.
    fn pick(&mut self, at: usize) -> Candidate<MoveOf<T>> {
        let rest = &mut self.stack[at..];
        let mut best = 0;
        for index in 1..rest.len() {
            if rest[index].priority > rest[best].priority {
                best = index;
            }
        }
        rest.swap(0, best);
        rest[0]
    }
}

/// The plies by which a late move is searched less deeply at first.
fn reduction<M>(candidate: Candidate<M>, depth: i32, index: usize, window: Window) -> i32 {
    // Once a win is known, the search is after a shorter one, and must not overlook it.
    if !candidate.quiet
        || depth < MIN_REDUCED_DEPTH
        || index < UNREDUCED_MOVES
        || window.alpha.counts_plies()
    {
        return 0;
    }
    let plies = (depth.ilog2() * (index + 1).ilog2()).div_ceil(4) as i32;
    (plies - i32::from(window.is_open())).min(depth - 2)
}
