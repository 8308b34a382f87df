//! Playing below full strength.

use fastrand::Rng;
use plyforge_search::{Analysis, Request};

/// For levels 1 to 9: the nodes searched, and the drop in winning chances that makes a move
/// e times less likely to be chosen.
const HANDICAPS: [(u64, f64); 9] = [
    (1_000, 0.08),
    (1_000, 0.04),
    (150, 0.08),
    (350, 0.055),
    (800, 0.038),
    (1_800, 0.024),
    (4_000, 0.014),
    (9_000, 0.007),
    (20_000, 0.003),
];
/// Up to here a level judges as the classic engine does, and sees up to as many plies as its number.
/// The main engine knows every threat at a glance, which no beginner does.
const LAST_NAIVE_LEVEL: u8 = 2;
/// The moves that a level chooses among.
const PLAUSIBLE_MOVES: usize = 4;

/// A playing strength from 1 to 10. Below 10 it is set by nodes, so it is the same on any machine.
///
/// Levels 1 and 2 judge as [`EngineKind::Classic`](crate::EngineKind::Classic) does, so their
/// estimates are in its units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const MAX: Self = Self(10);

    /// The level, if `number` is 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::MAX.0).contains(&number).then_some(Self(number))
    }

    /// 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }

    fn handicap(self) -> Option<(u64, f64)> {
        HANDICAPS.get(usize::from(self.0) - 1).copied()
    }

    pub(crate) fn is_naive(self) -> bool {
        self.0 <= LAST_NAIVE_LEVEL
    }

    /// The request cut down to what this level sees.
    pub(crate) fn limit(self, request: &Request) -> Request {
        let mut request = request.clone();
        if let Some((nodes, _)) = self.handicap() {
            request.limits.nodes = Some(request.limits.nodes.map_or(nodes, |it| it.min(nodes)));
            request.lines = request.lines.max(PLAUSIBLE_MOVES);
        }
        if self.is_naive() {
            request.limits.depth =
                Some(request.limits.depth.unwrap_or(u32::MAX).min(self.0.into()));
        }
        request
    }

    /// Puts the move that this level plays first.
    pub(crate) fn choose(self, analysis: &mut Analysis, rng: &mut Rng) {
        // A proven result is played out properly: dawdling over a win looks like a fault.
        let Some((_, temperature)) =
            self.handicap().filter(|_| analysis.verdict.outcome().is_none())
        else {
            return;
        };
        // The largest of the scores plus Gumbel noise is a draw from their softmax.
        let noisy = analysis.lines.iter().take(PLAUSIBLE_MOVES).map(|line| {
            line.verdict.win_chance() / temperature - (-rng.f64().max(f64::MIN_POSITIVE).ln()).ln()
        });
        if let Some((chosen, _)) = noisy.enumerate().max_by(|one, other| one.1.total_cmp(&other.1))
        {
            analysis.lines[..=chosen].rotate_right(1);
        }
    }
}
