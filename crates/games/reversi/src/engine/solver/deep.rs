//! The search far from the end: the shared table, ProbCut at the selective levels, and sharing
//! among threads.

use plyforge_search::solve::TestResult;
use plyforge_search::tt::TtKey;
use plyforge_search::{Score, SearchContext, Stopped};

use super::cache::Cache;
use super::entry::{Entry, key_of};
use super::ordering::rank;
use super::shallow::{self, Shallow};
use super::{NO_VALUE, stability_cutoff};
use crate::engine::eval::{Knowledge, Node};
use crate::engine::kernels::Kernels;
use crate::engine::search::{Child, Children, Level, MAX_MOVES, Midgame, endgame_probe};
use crate::rules::bitboard::{Discs, Squares, count};
use crate::rules::{Move, Reversi};

/// Threads keep out of each other's way in positions with this many empty squares or more.
const SHARED_EMPTIES: i32 = 13;

/// Why a search unwinds.
enum Halt {
    Stopped,
    /// Another thread has answered for the position on the path with so many empty squares.
    Overtaken {
        empties: i32,
        found: Found,
    },
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// A bound, with the square that achieves it if it is a lower one.
#[derive(Clone, Copy)]
struct Found {
    value: i32,
    square: u8,
}

impl Found {
    #[inline(always)]
    fn improve(&mut self, value: i32, square: u8) {
        if value > self.value {
            *self = Self { value, square };
        }
    }
}

/// A position, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Question {
    pub discs: Discs,
    pub moves: u64,
    pub empties: i32,
    pub bar: i32,
}

/// One thread's run of one test.
pub struct Deep<'a, 'w, I> {
    isa: I,
    midgame: Midgame<'a, 'w, I>,
    cache: &'a mut Cache,
    level: Level,
    /// Counts the results that rest on ProbCut. A subtree that adds none is proven at any level.
    guesses: u64,
    /// The positions being searched that other threads may be in too, each with its key.
    path: Vec<(TtKey, Question)>,
}

impl<'a, 'w, I: Kernels> Deep<'a, 'w, I> {
    pub fn new(
        isa: I,
        context: &'a mut SearchContext<'w>,
        knowledge: &'a Knowledge,
        cache: &'a mut Cache,
        level: Level,
    ) -> Self {
        let midgame = Midgame::new(isa, context, knowledge);
        Self { isa, midgame, cache, level, guesses: 0, path: Vec::new() }
    }

    /// Tests an unfinished position against the bar, and names the move if it is above.
    pub fn answer(&mut self, position: &Reversi, bar: i32) -> Result<TestResult<Move>, Stopped> {
        let (discs, moves) = (position.discs, position.playable);
        self.midgame.context.counter.tick()?;
        let found = if moves == 0 {
            self.search(discs, moves, bar).map(|value| Found { value, square: Move::PASS.code() })
        } else {
            let known = self.look_up(key_of(discs));
            // The lowest bound of all comes with no move, and a clash of keys with any.
            let has_move = Squares(moves).any(|square| square == known.hint.into());
            match known.cutoff(bar) {
                Some(value) if value < bar || has_move => Ok(Found { value, square: known.hint }),
                _ => self
                    .expand(Question { discs, moves, empties: count(discs.empty()), bar }, known),
            }
        };
        let Found { value, square } = found.map_err(|_| Stopped)?;
        Ok(if value > bar {
            TestResult::AtLeast(value, Move::to(square.into()))
        } else {
            TestResult::AtMost(value)
        })
    }

    /// Tests any position against the bar.
    pub fn bound(&mut self, position: &Reversi, bar: i32) -> Result<i32, Stopped> {
        self.search(position.discs, position.playable, bar).map_err(|_| Stopped)
    }

    #[inline(always)]
    fn look_up(&self, key: TtKey) -> Entry {
        Entry::load(self.midgame.context, key, self.level)
    }

    /// What the entry says, if that settles the question.
    #[inline(always)]
    fn rely_on(&mut self, known: Entry, bar: i32) -> Option<i32> {
        let value = known.cutoff(bar)?;
        self.guesses += u64::from(known.level < Level::EXACT);
        Some(value)
    }

    /// Searches any position. The mover can play `moves`.
    #[inline(always)]
    fn search(&mut self, discs: Discs, moves: u64, bar: i32) -> Result<i32, Halt> {
        self.isa.enter(
            #[inline(always)]
            move || self.visit(Question { discs, moves, empties: count(discs.empty()), bar }),
        )
    }

    #[inline(always)]
    fn visit(&mut self, question: Question) -> Result<i32, Halt> {
        let Question { discs, moves, empties, bar } = question;
        self.midgame.context.counter.tick()?;
        if empties <= shallow::MAX_EMPTIES {
            let mut shallow = Shallow::new(self.isa, self.cache);
            let value = shallow.search(discs, moves, bar);
            self.midgame.context.counter.add(shallow.nodes - 1);
            return Ok(value);
        }
        if moves == 0 {
            return match self.isa.moves(discs.passed()) {
                0 => Ok(discs.final_margin()),
                replies => Ok(-self.search(discs.passed(), replies, -bar)?),
            };
        }
        if let Some(ceiling) = stability_cutoff(self.isa, discs, empties, bar) {
            return Ok(ceiling);
        }
        let known = self.look_up(key_of(discs));
        if let Some(value) = self.rely_on(known, bar) {
            return Ok(value);
        } else if self.level < Level::EXACT
            && let Some(value) = self.probe(question)?
        {
            self.guesses += 1;
            return Ok(value);
        }
        Ok(self.expand(question, known)?.value)
    }

    /// The bound next to the bar, if a shallow search is sure enough of the side.
    #[inline(always)]
    fn probe(
        &mut self,
        Question { discs, moves, empties, bar }: Question,
    ) -> Result<Option<i32>, Stopped> {
        let (node, beta) = (Node::new(self.isa, discs, moves), bar * Score::PER_UNIT);
        let margin = self.midgame.margins.endgame(empties, self.level);
        let glance = self.midgame.glance(&node);
        let found = self.midgame.probe(&node, glance, endgame_probe(empties), beta, margin)?;
        Ok(found.map(|value| if value >= beta { bar + 1 } else { bar - 1 }))
    }

    /// Searches the moves and stores the result.
    #[inline(always)]
    fn expand(&mut self, question: Question, known: Entry) -> Result<Found, Halt> {
        let key = key_of(question.discs);
        let (nodes_before, guesses_before) = (self.midgame.context.counter.nodes(), self.guesses);
        let is_shared = self.midgame.context.is_parallel() && question.empties >= SHARED_EMPTIES;
        if is_shared {
            self.check_path()?;
            self.midgame.context.enter(key);
            self.path.push((key, question));
        }
        let searched = self.isa.enter(
            #[inline(always)]
            || self.try_moves(question, known.hint, is_shared),
        );
        if is_shared {
            self.midgame.context.leave(key);
            self.path.pop();
        }
        let found = match searched {
            Err(Halt::Overtaken { empties, found }) if empties == question.empties => {
                return Ok(found);
            }
            searched => searched?,
        };
        let level = if self.guesses == guesses_before { known.level } else { self.level };
        let Found { value, square } = found;
        let entry = if value > question.bar {
            Entry { lower: value, upper: known.upper.max(value), hint: square, level }
        } else {
            Entry { lower: known.lower.min(value), upper: value, hint: known.hint, level }
        };
        entry.store(self.midgame.context, key, self.midgame.context.counter.nodes() - nodes_before);
        Ok(found)
    }

    /// Unwinds to the first position on the path that another thread has settled meanwhile.
    fn check_path(&mut self) -> Result<(), Halt> {
        for step in 0..self.path.len() {
            let (key, Question { empties, bar, .. }) = self.path[step];
            let known = self.look_up(key);
            if let Some(value) = self.rely_on(known, bar)
                && (value < bar || known.hint != Entry::UNKNOWN.hint)
            {
                return Err(Halt::Overtaken {
                    empties,
                    found: Found { value, square: known.hint },
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn try_moves(&mut self, question: Question, hint: u8, is_shared: bool) -> Result<Found, Halt> {
        let mut best = Found { value: NO_VALUE, square: Entry::UNKNOWN.hint };
        let mut children = Children::<MAX_MOVES>::new();
        self.list_open_moves(question, &mut children, &mut best);
        // The hint often settles the matter, so the others are ranked only once it has failed.
        let mut hinted = children.places().find(|&place| children.at(place).square == hint);
        let (mut is_ranked, mut is_eldest) = (false, true);
        while best.value < question.bar {
            if !is_ranked && hinted.is_none() {
                rank(self.isa, &mut self.midgame, question, &mut children)?;
                is_ranked = true;
            }
            let Some(place) = hinted.take().or_else(|| children.cheapest()) else { break };
            let child = children.at(place);
            let may_wait = is_shared && !is_eldest && child.may_wait();
            if may_wait && self.midgame.context.is_busy(key_of(child.discs)) {
                child.wait();
                continue;
            }
            is_eldest = false;
            let child = children.take(place);
            best.improve(-self.search(child.discs, child.moves, -question.bar)?, child.square);
        }
        Ok(best)
    }

    /// Lists the moves that the table does not settle, and notes the best of those that it does.
    #[inline(always)]
    fn list_open_moves(
        &mut self,
        question: Question,
        children: &mut Children<MAX_MOVES>,
        best: &mut Found,
    ) {
        let is_stored = question.empties - 1 > shallow::MAX_EMPTIES;
        for square in Squares(question.moves) {
            let child = Child::new(self.isa, question.discs, square);
            if is_stored {
                self.midgame.context.prefetch(key_of(child.discs));
            } else {
                self.cache.prefetch(child.discs);
            }
            children.push(child);
        }
        if !is_stored {
            return;
        }
        for place in children.places() {
            let known = self.look_up(key_of(children.at(place).discs));
            if let Some(value) = self.rely_on(known, -question.bar) {
                best.improve(-value, children.take(place).square);
            }
        }
    }
}
