//! What the solver knows of the standard board alone: a learned move ordering and a book.

use plyforge_search::Bounds;

use super::bitboard::Standard;
use super::book::{Archive, Code};
use super::children::Children;
use super::node::Node;
use super::ordering::{Guide, RulesOfThumb};
use super::policy::Policy;

/// With fewer plies left, the policy costs more than it saves.
const POLICY_PLIES: i32 = 14;
/// The rank lost for each column away from the middle. A steady preference makes lines transpose.
const OFF_CENTRE: i32 = 50;
/// A proof of fewer nodes is not worth telling an archive of.
const NOTABLE_NODES: u64 = 2_000;

/// The guide to four in a row on 7×6.
#[derive(Clone, Copy)]
pub struct Expert<'a> {
    policy: &'static Policy,
    archive: Option<&'a dyn Archive>,
}

impl<'a> Expert<'a> {
    /// A guide that takes proven bounds from `archive`, and tells it of new ones.
    pub fn new(archive: Option<&'a dyn Archive>) -> Self {
        Self { policy: Policy::embedded(), archive }
    }
}

impl Guide<Standard, 8> for Expert<'_> {
    #[inline(always)]
    fn rank(
        self,
        geometry: &Standard,
        node: &Node<u64>,
        children: &Children<u64, 8>,
        beta: i32,
        mut rank: impl FnMut(usize, i32),
    ) {
        if node.plies_left(beta, geometry) < POLICY_PLIES {
            return RulesOfThumb.rank(geometry, node, children, beta, rank);
        }
        self.policy.rank(
            node,
            children,
            beta,
            #[inline(always)]
            |column, guess| {
                rank(
                    column,
                    guess - OFF_CENTRE * column.abs_diff(Standard::SHAPE.width / 2) as i32,
                );
            },
        );
    }

    #[inline(always)]
    fn recall(self, node: &Node<u64>) -> Option<Bounds> {
        self.archive?.recall(Code::of(node)?)
    }

    #[inline(always)]
    fn note(self, node: &Node<u64>, bounds: Bounds, nodes: u64) {
        if nodes >= NOTABLE_NODES
            && let Some(archive) = self.archive
            && let Some(code) = Code::of(node)
        {
            archive.note(code, bounds, nodes);
        }
    }
}
