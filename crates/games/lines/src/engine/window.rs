//! What lies near a point along one line.

use plyforge_game::Player;

use crate::rules::grid::Content;

/// How far a window sees each way: a five through its centre, and the point beyond.
pub const REACH: usize = 5;
/// The number of ways to fill one side of a window.
pub const HALVES: usize = 1 << (2 * REACH);

/// The points before and after a centre, two bits each, the nearest lowest.
///
/// A point is named by its side (0 is backwards) and its gap: 0 for the centre's neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineWindow(u32);

impl LineWindow {
    /// The window with these two sides. They share a word, as a write to half of one stalls the
    /// next read of the whole.
    #[inline]
    pub fn new(before: u16, after: u16) -> Self {
        Self(u32::from(before) | u32::from(after) << 16)
    }

    /// One side, as a number below [`HALVES`].
    #[inline(always)]
    pub fn half(self, side: usize) -> usize {
        (self.0 >> (16 * side)) as usize % HALVES
    }

    /// What is at a point.
    #[inline]
    pub fn get(self, side: usize, gap: usize) -> Content {
        match self.0 >> (16 * side + 2 * gap) & 3 {
            0 => Content::Empty,
            1 => Content::Stone(Player::First),
            2 => Content::Stone(Player::Second),
            _ => Content::Edge,
        }
    }

    /// What is `steps` from the centre, where `steps` is not 0. Beyond its reach is the edge.
    pub fn at(self, steps: i32) -> Content {
        let gap = steps.unsigned_abs() as usize - 1;
        if gap < REACH { self.get(usize::from(steps > 0), gap) } else { Content::Edge }
    }

    /// The window with `content` put on an empty point, or taken off it again.
    #[inline]
    #[must_use]
    pub fn toggled(mut self, side: usize, gap: usize, content: Content) -> Self {
        let code = match content {
            Content::Empty => 0,
            Content::Stone(player) => player.index() as u32 + 1,
            Content::Edge => 3,
        };
        self.0 ^= code << (16 * side + 2 * gap);
        self
    }

    /// The window with only its edges.
    #[must_use]
    pub(crate) fn without_stones(self) -> Self {
        Self((self.0 & self.0 >> 1 & 0x0155_0155) * 3)
    }

    /// Not 0 if a stone lies among the `reach` nearest points either way.
    #[inline(always)]
    pub(crate) fn stones(self, reach: usize) -> u32 {
        (self.0 ^ self.0 >> 1) & ((0x155 >> (2 * (REACH - reach))) * 0x1_0001)
    }

    /// The side and gap of each empty point among the `reach` nearest each way.
    #[inline]
    pub fn empty_points(self, reach: usize) -> impl Iterator<Item = (usize, usize)> {
        let points = (0..2).flat_map(move |side| (0..reach).map(move |gap| (side, gap)));
        points.filter(move |&(side, gap)| self.get(side, gap) == Content::Empty)
    }
}

/// The sides of windows, in equivalence classes called kinds. What lies behind the edge, or behind
/// a stone of each player, can share no row with the centre, and does not count.
pub(crate) struct HalfWindowKinds {
    /// The kind of each side.
    pub of: [u8; HALVES],
    /// A side of each kind.
    pub halves: [u16; 256],
    pub count: usize,
}

impl HalfWindowKinds {
    /// The kinds that the `reach` nearest points tell apart.
    pub const fn new(reach: usize) -> Self {
        let mut kinds = Self { of: [0; HALVES], halves: [0; 256], count: 0 };
        let mut half = 0;
        while half < HALVES {
            let (mut seen, mut gap) = (0, 0);
            while gap < reach && seen != 3 {
                seen |= half >> (2 * gap) & 3;
                gap += 1;
            }
            let trimmed = half % (1 << (2 * gap));
            if trimmed == half {
                (kinds.of[half], kinds.halves[kinds.count]) = (kinds.count as u8, half as u16);
                kinds.count += 1;
            }
            kinds.of[half] = kinds.of[trimmed];
            half += 1;
        }
        kinds
    }
}
