//! The null-window search: can the mover get `need` of the stones in play?
//!
//! A game can last thousands of plies, so the path is kept on the heap and nothing here recurses.

use plyforge_game::dispatch;
use plyforge_game::simd::Isa;
use plyforge_search::solve::TestResult;
use plyforge_search::tt::BoundsEntry;
use plyforge_search::tt::TtKey;
use plyforge_search::{Bounds, SearchContext, Stopped};

use super::layout::Layout;
use super::ordering::Queue;
use super::survey::{Found, NO_PIT, Question, Survey};
use crate::rules::Rows;

/// In a shorter race a subtree is too small for threads to keep out of each other's way.
const MIN_SHARED_RACE: i32 = 7;

/// Tests an unfinished position. The answer's bounds are shares.
pub fn test<L: Layout>(
    layout: &L,
    rows: &Rows,
    need: i32,
    context: &mut SearchContext<'_>,
) -> Result<TestResult<u8>, Stopped> {
    let pits = layout.load(rows);
    if need <= 0 {
        return Ok(TestResult::AtLeast(0, layout.playable(&pits).ilog2() as u8));
    }
    let stones = rows.stones().into();
    let question = Question { pits, stones, need };
    let mut search = Negamax { layout, survey: Survey::new(layout), context, path: Vec::new() };
    let Found { share, pit } =
        dispatch!(isa => isa.enter(#[inline(always)] || search.run(question)))?;
    Ok(if share >= need { TestResult::AtLeast(share, pit) } else { TestResult::AtMost(share) })
}

/// A position on the path.
struct Node<P> {
    question: Question<P>,
    key: TtKey,
    known: BoundsEntry,
    nodes_before: u64,
    best: Found,
    queue: Queue,
    /// A bit for each pit that may still give way to another thread: each once, the first never.
    deferrable: u16,
    is_shared: bool,
    /// The move being searched, and the stones that it stored if it earned another.
    pit: u8,
    stored_if_again: Option<i16>,
}

impl<P> Node<P> {
    /// Takes in the share found for whoever moves after the move being searched.
    #[inline(always)]
    fn learn(&mut self, next: i32) {
        let share = match self.stored_if_again {
            Some(stored) => i32::from(stored) + next,
            None => self.question.stones - next,
        };
        self.best.share = self.best.share.max(share);
        if share >= self.question.need {
            (self.best.pit, self.queue) = (self.pit, Queue::default());
        }
    }
}

/// One thread's search.
struct Negamax<'a, 'w, L: Layout> {
    layout: &'a L,
    survey: Survey<'a, L>,
    context: &'a mut SearchContext<'w>,
    path: Vec<Node<L::Pits>>,
}

impl<L: Layout> Negamax<'_, '_, L> {
    #[inline(always)]
    fn run(&mut self, mut question: Question<L::Pits>) -> Result<Found, Stopped> {
        loop {
            let mut found = self.open(question)?;
            question = loop {
                let Some(node) = self.path.last_mut() else {
                    return Ok(found.expect("an open position is on the path"));
                };
                if let Some(found) = found {
                    node.learn(found.share);
                }
                if let Some(next) = next_question(self.layout, self.context, node) {
                    break next;
                }
                if node.is_shared {
                    self.context.leave(node.key);
                }
                let nodes = self.context.counter.nodes() - node.nodes_before;
                let known = node.best.added_to(node.known, node.question.need);
                self.context.store_bounds(node.key, known, nodes);
                found = Some(node.best);
                self.path.pop();
            };
        }
    }

    /// Answers a question that needs no search of the moves, or else puts it on the path.
    #[inline(always)]
    fn open(&mut self, question: Question<L::Pits>) -> Result<Option<Found>, Stopped> {
        let nodes_before = self.context.counter.nodes();
        self.context.counter.tick()?;
        let key = self.layout.key(&question.pits);
        let unknown =
            BoundsEntry { bounds: Bounds { lower: 0, upper: question.stones }, tt_move: NO_PIT };
        let known = self.context.probe_bounds(key).unwrap_or(unknown);
        if known.bounds.lower >= question.need {
            return Ok(Some(Found { share: known.bounds.lower, pit: known.tt_move }));
        } else if known.bounds.upper < question.need {
            return Ok(Some(Found { share: known.bounds.upper, pit: NO_PIT }));
        }

        let (best, queue) = self.survey.run(self.context, &question);
        let Some(first) = queue.peek() else {
            self.context.store_bounds(key, best.added_to(known, question.need), 1);
            return Ok(Some(best));
        };
        let is_shared = self.context.is_parallel() && question.race() >= MIN_SHARED_RACE;
        if is_shared {
            self.context.enter(key);
        }
        self.path.push(Node {
            question,
            key,
            known,
            nodes_before,
            best,
            queue,
            deferrable: if is_shared { !(1 << first) } else { 0 },
            is_shared,
            pit: first,
            stored_if_again: None,
        });
        Ok(None)
    }
}

/// Turns to the node's next move, if it has one left.
#[inline(always)]
fn next_question<L: Layout>(
    layout: &L,
    context: &SearchContext<'_>,
    node: &mut Node<L::Pits>,
) -> Option<Question<L::Pits>> {
    loop {
        let pit = node.queue.pop()?;
        let step = layout.play(&node.question.pits, pit.into());
        if node.deferrable >> pit & 1 != 0 && context.is_busy(layout.key(&step.pits)) {
            node.deferrable ^= 1 << pit;
            node.queue.push(pit);
        } else {
            (node.pit, node.stored_if_again) = (pit, step.again.then_some(step.stored as i16));
            return Some(node.question.after(&step));
        }
    }
}
