//! The threat that a point's four shapes make together.

use std::sync::OnceLock;

use plyforge_game::Player;

use crate::engine::shape::{Shape, ShapeTable};
use crate::engine::window::{HalfWindowKinds, LineWindow, REACH};
use crate::rules::LineRule;

/// The most forcing thing that a stone on a point would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Less than a four.
    #[default]
    None,
    /// A four, and nothing on the other lines.
    Four,
    /// A four, and a two or a closed three.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours: a win in three plies, unless a capture answers.
    DoubleFour,
    /// A win.
    Five,
    /// What looks like a foul under Renju. Only the rules can tell if two threes are real.
    PossibleFoul,
}

impl Threat {
    /// How many there are.
    pub(crate) const COUNT: usize = Self::PossibleFoul as usize + 1;
    /// Those that leave the opponent one move to stop a five, the strongest first.
    pub const FOURS: [Self; 4] = [Self::DoubleFour, Self::FourThree, Self::FourPlus, Self::Four];

    pub(super) fn of(shapes: [Shape; 4], has_fouls: bool) -> Self {
        use Shape::*;
        let count = |low, high| shapes.iter().filter(|&it| (low..=high).contains(it)).count();
        let (fours, threes) = (count(Four, OpenFour), count(OpenThree, WideThree));
        match fours {
            _ if shapes.contains(&Five) => Self::Five,
            _ if has_fouls && (shapes.contains(&Foul) || fours >= 2 || threes >= 2) => {
                Self::PossibleFoul
            }
            0 => Self::None,
            _ if fours >= 2 || shapes.contains(&OpenFour) => Self::DoubleFour,
            _ if threes > 0 => Self::FourThree,
            _ if count(Two, Three) > 0 => Self::FourPlus,
            _ => Self::Four,
        }
    }
}

/// Both players' shapes on a point: a byte for each line, with the first player's in its low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedShapes(pub [u8; 4]);

impl PackedShapes {
    /// One player's shapes.
    #[inline]
    pub fn shapes(self, player: Player) -> [Shape; 4] {
        self.0.map(|both| Shape::ALL[usize::from(both >> (4 * player.index()) & 15)])
    }

    /// These with other shapes along one line.
    #[inline(always)]
    #[must_use]
    pub fn with(mut self, line: usize, shapes: u8) -> Self {
        self.0[line] = shapes;
        self
    }
}

/// Bit 3 of each of the shapes.
pub(crate) const THREAT_BITS: u32 = 0x8888_8888;

static KINDS: HalfWindowKinds = HalfWindowKinds::new(REACH);
const SIDES: usize = HalfWindowKinds::new(REACH).count;

/// The shapes of every window and the threats of every four shapes, under one rule for each player.
pub(crate) struct ThreatTable {
    /// Rows of [`SIDES`], with room for any byte as a kind, which spares a bounds check.
    shapes: [u8; 256 * SIDES + 256],
    threats: [[Threat; 1 << 16]; 2],
    /// Lifts the shapes that can be part of a threat to [`Shape::Four`], which is bit 3.
    lift: u32,
}

impl ThreatTable {
    /// The tables for these rules, built when they are first asked for.
    pub fn of(rules: [LineRule; 2]) -> &'static Self {
        static TABLES: [[OnceLock<Box<ThreatTable>>; 5]; 5] =
            [const { [const { OnceLock::new() }; 5] }; 5];
        TABLES[rules[0] as usize][rules[1] as usize].get_or_init(|| Self::build(rules))
    }

    fn build(rules: [LineRule; 2]) -> Box<Self> {
        let mut table = Box::new(Self { shapes: [0; _], threats: [[Threat::None; _]; _], lift: 0 });
        let halves = &KINDS.halves[..KINDS.count];
        for (player, rule) in Player::BOTH.into_iter().zip(rules) {
            let (shapes, shift) = (ShapeTable::of(rule), 4 * player.index());
            for (row, &before) in table.shapes.chunks_mut(SIDES).zip(halves) {
                for (both, &after) in row.iter_mut().zip(halves) {
                    *both |= (shapes.get(LineWindow::new(before, after), player) as u8) << shift;
                }
            }
            let has_fouls = rule == LineRule::RenjuBlack;
            if has_fouls {
                table.lift |=
                    (Shape::Four as u32 - Shape::OpenThree as u32) * (0x0101_0101 << shift);
            }
            for (code, threat) in table.threats[player.index()].iter_mut().enumerate() {
                let shapes = [0, 4, 8, 12].map(|shift| Shape::ALL.get(code >> shift & 15));
                if let [Some(&a), Some(&b), Some(&c), Some(&d)] = shapes {
                    *threat = Threat::of([a, b, c, d], has_fouls);
                }
            }
        }
        table
    }

    /// Both players' shapes in a window, for [`PackedShapes::with`].
    #[inline(always)]
    pub fn shapes(&self, window: LineWindow) -> u8 {
        let kind = |side| usize::from(KINDS.of[window.half(side)]);
        self.shapes[kind(0) * SIDES + kind(1)]
    }

    /// Has some of the [`THREAT_BITS`] if any shape of a point, or one of those that a line is to
    /// have instead, can be part of a threat.
    #[inline(always)]
    pub fn threat_bits<const GAPS: usize>(&self, old: PackedShapes, new: u8) -> u32 {
        // Only Renju has a lift, and its windows are whole.
        let lift = if GAPS == REACH { self.lift } else { 0 };
        (u32::from_le_bytes(old.0) + lift) | (u32::from(new) + lift)
    }

    #[inline(always)]
    pub fn threat(&self, packed: PackedShapes, player: Player) -> Threat {
        let own = u32::from_le_bytes(packed.0) >> (4 * player.index()) & 0x0f0f_0f0f;
        self.threats[player.index()][usize::from((own | own >> 12) as u16)]
    }
}
