//! The standard board's solver as training drives it: test by test, with any archive.

use plyforge_search::solve::TestResult;
use plyforge_search::{Bounds, SearchContext, Stopped};

use super::bitboard::{Bits, Geometry, Standard};
use super::book::Code;
use super::children::Children;
use super::negamax::cutoff;
use super::node::Node;
use super::policy::Features;
use super::standard::Expert;
use super::{bounds_on, next_threshold, test_on};

/// A position of four in a row on 7×6 that is not over.
#[derive(Clone, Copy)]
pub struct Position(Node<u64>);

impl Position {
    /// The empty board.
    pub fn start() -> Self {
        Self(Node::of_stones(0, 0, &Standard))
    }

    /// The position that a code stands for, or its mirror image.
    pub fn of_code(code: Code) -> Option<Self> {
        let (mut own, mut filled) = (0, 0);
        for (column, stones) in code.columns().into_iter().enumerate() {
            for (row, is_own) in stones.into_iter().take(Standard::SHAPE.height).enumerate() {
                own |= u64::from(is_own) << (column * Standard.stride() + row);
                filled |= 1 << (column * Standard.stride() + row);
            }
        }
        let is_open = !Standard.has_line(own) && !Standard.has_line(own ^ filled);
        let position = Self(Node::of_stones(own, filled, &Standard));
        (is_open && position.code() == Some(code)).then_some(position)
    }

    /// The number of moves played.
    pub fn ply(&self) -> usize {
        self.0.stones
    }

    /// The position's name in a book, unless it has too many stones.
    pub fn code(&self) -> Option<Code> {
        Code::of(&self.0)
    }

    /// Whether the mover can complete a line.
    pub fn is_won_at_once(&self) -> bool {
        (self.0.own_threats & Standard.playable(self.0.filled)).any()
    }

    /// The columns whose moves do not lose at once.
    #[inline(always)]
    pub fn safe_moves(&self) -> impl Iterator<Item = usize> + use<> {
        self.0.safe.cells().map(|cell| Standard.column_of(cell))
    }

    /// The position after one of the [`Position::safe_moves`].
    #[must_use]
    #[inline(always)]
    pub fn after(&self, column: usize) -> Self {
        Self(self.0.after(self.0.safe & Standard.column(column), &Standard))
    }

    /// What is plain without searching.
    pub fn bounds(&self) -> Bounds {
        bounds_on(&Standard, &self.0)
    }

    /// Follows a test through any forced moves, to where it is terminal_score or the moves need ordering.
    /// The mover must have no win in one.
    #[inline(always)]
    pub fn glance(&self, threshold: i32) -> Glance {
        let (mut node, mut beta) = (self.0, threshold);
        loop {
            let terminal_score = |value, seen| {
                let is_same_mover = (node.stones - self.0.stones).is_multiple_of(2);
                Glance::Decided { passes: (value >= beta) == is_same_mover, seen }
            };
            if let Some(value) = cutoff(node.plain_bounds(&Standard), beta) {
                return terminal_score(value, 0);
            }
            if node.safe.has_several() {
                let mut children = Children::of(&node, &Standard);
                return match children.decide(&node, beta, &Standard) {
                    (Some((value, _)), seen) => terminal_score(value, seen),
                    _ => Glance::Open(Choice {
                        position: Self(node),
                        threshold: beta,
                        features: Features::of(&node, &children, beta),
                    }),
                };
            }
            (node, beta) = (node.after(node.safe, &Standard), 1 - beta);
        }
    }
}

/// Where a test stands before any search.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate in the hot loop")]
pub enum Glance {
    /// It needs none.
    Decided {
        /// Whether the position is worth the threshold.
        passes: bool,
        /// The further positions that this took to see.
        seen: u64,
    },
    /// It depends on this choice, which may be either player's.
    Open(Choice),
}

/// A test in a position with several safe moves.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The position.
    pub position: Position,
    /// The value that its mover needs.
    pub threshold: i32,
    /// What the policy sees.
    pub features: Features,
}

impl Expert<'_> {
    /// Tests whether a position is worth `threshold` or more.
    pub fn test(
        self,
        position: &Position,
        threshold: i32,
        context: &mut SearchContext<'_>,
    ) -> Result<TestResult<u8>, Stopped> {
        test_on(Standard, self, &position.0, threshold, context)
    }

    /// The value of a position, which lies within `known`.
    pub fn solve(
        self,
        position: &Position,
        mut known: Bounds,
        context: &mut SearchContext<'_>,
    ) -> Result<i32, Stopped> {
        while known.lower < known.upper {
            match self.test(position, next_threshold(known), context)? {
                TestResult::AtLeast(bound, _) => known.lower = bound,
                TestResult::AtMost(bound) => known.upper = bound,
            }
        }
        Ok(known.lower)
    }
}
