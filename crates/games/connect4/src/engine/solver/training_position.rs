//! The standard board's solver as training drives it: test by test, with any store of bounds.

use plyforge_search::solve::TestResult;
use plyforge_search::{Bounds, SearchContext, Stopped};

use super::bitboard::{Bitboard, Geometry, StandardBoard};
use super::book::BookKey;
use super::children::ChildBatch;
use super::negamax::cutoff;
use super::node::SolverNode;
use super::policy::PolicyInputs;
use super::standard::StandardHeuristics;
use super::{bounds_on, next_threshold, test_on};

/// A position of four in a row on 7×6 that is not over.
#[derive(Clone, Copy)]
pub struct TrainingPosition(SolverNode<u64>);

impl TrainingPosition {
    /// The empty board.
    pub fn start() -> Self {
        Self(SolverNode::of_stones(0, 0, &StandardBoard))
    }

    /// The position that a book key stands for, or its mirror image.
    pub fn from_key(key: BookKey) -> Option<Self> {
        let (mut own, mut filled) = (0, 0);
        for (column, stones) in key.columns().into_iter().enumerate() {
            for (row, is_own) in stones.into_iter().take(StandardBoard::DIMS.height).enumerate() {
                own |= u64::from(is_own) << (column * StandardBoard.stride() + row);
                filled |= 1 << (column * StandardBoard.stride() + row);
            }
        }
        let is_open = !StandardBoard.has_line(own) && !StandardBoard.has_line(own ^ filled);
        let position = Self(SolverNode::of_stones(own, filled, &StandardBoard));
        (is_open && position.key() == Some(key)).then_some(position)
    }

    /// The number of moves played.
    pub fn ply(&self) -> usize {
        self.0.stones
    }

    /// The position's key in a book, unless it has too many stones.
    pub fn key(&self) -> Option<BookKey> {
        BookKey::of(&self.0)
    }

    /// Whether the mover can complete a line.
    pub fn is_won_at_once(&self) -> bool {
        (self.0.own_threats & StandardBoard.playable(self.0.filled)).any()
    }

    /// The columns whose moves do not lose at once.
    #[inline(always)]
    pub fn safe_moves(&self) -> impl Iterator<Item = usize> + use<> {
        self.0.safe.cells().map(|cell| StandardBoard.column_of(cell))
    }

    /// The position after one of the [`TrainingPosition::safe_moves`].
    #[must_use]
    #[inline(always)]
    pub fn after(&self, column: usize) -> Self {
        Self(self.0.after(self.0.safe & StandardBoard.column(column), &StandardBoard))
    }

    /// The bounds that need no search.
    pub fn bounds(&self) -> Bounds {
        bounds_on(&StandardBoard, &self.0)
    }

    /// Follows a test through any forced moves, to where it is decided or the moves need ordering.
    /// The mover must have no win in one.
    #[inline(always)]
    pub fn static_test(&self, threshold: i32) -> StaticResult {
        let (mut node, mut beta) = (self.0, threshold);
        loop {
            let terminal_score = |value, visited| {
                let is_same_mover = (node.stones - self.0.stones).is_multiple_of(2);
                StaticResult::Decided { passes: (value >= beta) == is_same_mover, visited }
            };
            if let Some(value) = cutoff(node.static_bounds(&StandardBoard), beta) {
                return terminal_score(value, 0);
            }
            if node.safe.has_several() {
                let mut children = ChildBatch::of(&node, &StandardBoard);
                return match children.static_cutoff(&node, beta, &StandardBoard) {
                    (Some((value, _)), visited) => terminal_score(value, visited),
                    _ => StaticResult::Open(OpenTest {
                        position: Self(node),
                        threshold: beta,
                        features: PolicyInputs::of(&node, &children, beta),
                    }),
                };
            }
            (node, beta) = (node.after(node.safe, &StandardBoard), 1 - beta);
        }
    }
}

/// Where a test stands before any search.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate in the hot loop")]
pub enum StaticResult {
    /// It needs no search.
    Decided {
        /// Whether the position's value reaches the threshold.
        passes: bool,
        /// The further positions that this took to see.
        visited: u64,
    },
    /// It depends on the moves of this position, in which either player may be the mover.
    Open(OpenTest),
}

/// A test in a position with several safe moves.
#[derive(Clone, Copy)]
pub struct OpenTest {
    /// The position.
    pub position: TrainingPosition,
    /// The value that its mover needs.
    pub threshold: i32,
    /// What the policy sees.
    pub features: PolicyInputs,
}

impl StandardHeuristics<'_> {
    /// Tests whether a position has a value of `threshold` or more.
    pub fn test(
        self,
        position: &TrainingPosition,
        threshold: i32,
        context: &mut SearchContext<'_>,
    ) -> Result<TestResult<u8>, Stopped> {
        test_on(StandardBoard, self, &position.0, threshold, context)
    }

    /// The value of a position, which lies within `known`.
    pub fn solve(
        self,
        position: &TrainingPosition,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::solver::book::{BoundsStore, ENTRY_BYTES, MAX_STONES, OpeningBook};

    fn after(columns: impl IntoIterator<Item = usize>) -> TrainingPosition {
        columns
            .into_iter()
            .fold(TrainingPosition::start(), |position, column| position.after(column))
    }

    #[test]
    fn a_key_names_one_position_and_its_mirror_image() {
        let mut positions = vec![TrainingPosition::start()];
        // The numbers of positions up to reflection.
        for count in [4, 25, 121, 568] {
            let moves =
                positions.iter().flat_map(|it| it.safe_moves().map(|column| it.after(column)));
            let codes: std::collections::BTreeSet<_> = moves.filter_map(|it| it.key()).collect();
            assert_eq!(codes.len(), count);
            positions =
                codes.into_iter().map(|key| TrainingPosition::from_key(key).unwrap()).collect();
        }
    }

    #[test]
    fn the_largest_key_and_the_widest_bounds_survive_a_file() {
        let deep = after([0, 6, 6, 0, 0, 6, 6, 0, 0, 6, 6, 0, 1, 5, 5, 1]);
        assert_eq!(deep.after(3).key(), None);
        let largest = BookKey(3_u64.pow(MAX_STONES as u32 + 6) - 1);
        let entries = [
            (largest, Bounds { lower: -21, upper: 21 }),
            (deep.key().unwrap(), Bounds::exactly(-3)),
        ];
        let bytes = OpeningBook::write(entries.to_vec());
        let book = OpeningBook::read(&bytes).unwrap();
        for (key, bounds) in entries {
            assert_eq!(book.probe(key), Some(bounds));
        }
        assert_eq!(book.probe(BookKey(0)), None);
        assert!(OpeningBook::read(&bytes[..bytes.len() - ENTRY_BYTES]).is_err());
    }
}
