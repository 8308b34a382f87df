//! What the network sees of one line: a point and the four points each way.

use plyforge_game::Player;

use crate::engine::window::{HalfWindowKinds, LineWindow};
use crate::rules::grid::Content;

/// How far a pattern sees each way.
pub const PATTERN_REACH: usize = 4;
/// The kinds of side that a pattern can have.
pub const SIDES: usize = HalfWindowKinds::new(PATTERN_REACH).count;
/// What can be on its centre.
pub const CENTRES: [Content; 3] =
    [Content::Empty, Content::Stone(Player::First), Content::Stone(Player::Second)];

static KINDS: HalfWindowKinds = HalfWindowKinds::new(PATTERN_REACH);

/// A line through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Its index among the [`CENTRES`].
    pub centre: usize,
    /// The kinds of its sides.
    pub sides: [usize; 2],
}

impl Pattern {
    /// How many there are.
    const COUNT: usize = CENTRES.len() * SIDES * SIDES;
    /// How many there are if a pattern and its mirror image count as one.
    pub const CLASSES: usize = CENTRES.len() * SIDES * (SIDES + 1) / 2;

    /// The pattern of a window around `content`.
    #[inline(always)]
    pub fn new(content: Content, window: LineWindow) -> Self {
        let centre = content.owner().map_or(0, |player| 1 + player.index());
        let side = |side| usize::from(KINDS.of[window.half(side)]);
        Self { centre, sides: [side(0), side(1)] }
    }

    /// Every pattern, in order of [`Pattern::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(|index| Self {
            centre: index / (SIDES * SIDES),
            sides: [index / SIDES % SIDES, index % SIDES],
        })
    }

    /// A number of its own.
    #[inline(always)]
    pub fn index(self) -> u16 {
        ((self.centre * SIDES + self.sides[0]) * SIDES + self.sides[1]) as u16
    }

    /// A number that it shares with its mirror image.
    #[inline(always)]
    pub fn class(self) -> usize {
        let (low, high) = (self.sides[0].min(self.sides[1]), self.sides[0].max(self.sides[1]));
        self.centre * (Self::CLASSES / CENTRES.len()) + high * (high + 1) / 2 + low
    }

    /// A window that shows it.
    pub fn window(self) -> LineWindow {
        LineWindow::new(KINDS.halves[self.sides[0]], KINDS.halves[self.sides[1]])
    }

    /// The pattern with the players' stones exchanged.
    #[must_use]
    pub fn recoloured(self) -> Self {
        let recoloured = |kind: usize| {
            let half = usize::from(KINDS.halves[kind]);
            usize::from(KINDS.of[(half & 0x55) << 1 | half >> 1 & 0x55])
        };
        Self { centre: [0, 2, 1][self.centre], sides: self.sides.map(recoloured) }
    }
}

/// The [`Pattern::index`] of each line through a point. They share a word, as a write to a part of
/// one stalls the next read of the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointPatterns(u64);

impl PointPatterns {
    /// No index reaches this, which spares the checks of bounds on a table so long.
    pub(super) const LIMIT: usize = Pattern::COUNT.next_power_of_two();
    /// For a point that is not counted: each is one past the last.
    pub const NOTHING: Self = Self(Pattern::COUNT as u64 * 0x0001_0001_0001_0001);

    /// Those of the windows around `content`.
    #[inline(always)]
    pub fn new(content: Content, windows: [LineWindow; 4]) -> Self {
        (0..4).fold(Self(0), |all, line| all.with(line, Pattern::new(content, windows[line])))
    }

    /// The index along one line.
    #[inline(always)]
    pub(super) fn get(self, line: usize) -> usize {
        (self.0 >> (16 * line)) as usize % Self::LIMIT
    }

    /// These with another along one line.
    #[inline(always)]
    #[must_use]
    pub fn with(self, line: usize, pattern: Pattern) -> Self {
        Self(self.0 & !(0xffff << (16 * line)) | u64::from(pattern.index()) << (16 * line))
    }
}

/// Whether the network counts a point. It must not count those with no stone in reach, as a board
/// with no edge has countless such.
#[inline(always)]
pub fn is_counted(content: Content, windows: [LineWindow; 4]) -> bool {
    (content != Content::Edge)
        & ((content != Content::Empty) | has_stone_within(windows, PATTERN_REACH))
}

/// Whether a stone lies in line with a point and at most `reach` from it.
#[inline(always)]
pub(super) fn has_stone_within(windows: [LineWindow; 4], reach: usize) -> bool {
    let [a, b, c, d] = windows;
    a.stones(reach) | b.stones(reach) | c.stones(reach) | d.stones(reach) != 0
}
