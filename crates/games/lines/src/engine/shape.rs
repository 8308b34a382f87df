//! What a stone would make along one line, under each rule.

use std::sync::OnceLock;

use plyforge_game::Player;

use crate::engine::window::{HALVES, LineWindow, REACH};
use crate::rules::LineRule;
use crate::rules::grid::{Content, FIVE, StoneRun};

impl LineRule {
    /// How many points each way bear on a shape.
    pub(crate) fn reach(self) -> usize {
        if self == Self::FiveOrMore { REACH - 1 } else { REACH }
    }
}

/// What a stone on the centre of a window would be part of. Only rows through it count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Nothing that can ever win.
    Dead,
    /// A stone with room to win.
    One,
    /// One stone short of a `Three`.
    Two,
    /// One stone short of an `OpenThree`.
    OpenTwo,
    /// One stone short of a `WideThree`.
    WideTwo,
    /// One stone short of a `Four`.
    Three,
    /// One point makes it an `OpenFour`.
    OpenThree,
    /// Several points make it an `OpenFour`.
    WideThree,
    /// One stone short of a win, which a reply can stop.
    Four,
    /// One stone short of a win, whatever the reply on this line.
    OpenFour,
    /// A win.
    Five,
    /// Black's overline, or two fours in this one line, under Renju.
    Foul,
}

impl Shape {
    /// Every shape, in order.
    pub const ALL: [Self; 12] = {
        use Shape::*;
        [Dead, One, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour, Five, Foul]
    };
}

/// Nothing behind an enemy stone or the edge matters, which leaves 94 kinds of half window.
const KINDS: usize = 128;

/// The kind of each half window, as each player sees it.
static KIND: [[u8; HALVES]; 2] = [kinds(1), kinds(2)];

/// A kind is a 1 followed by a bit for each point up to the first obstacle, set for an own stone.
/// Bit 6 says that the obstacle is an enemy stone.
const fn kinds(own: usize) -> [u8; HALVES] {
    let mut kinds = [0; HALVES];
    let mut half = 0;
    while half < HALVES {
        let (mut kind, mut gap) = (1, 0);
        while gap < REACH {
            let code = half >> (2 * gap) & 3;
            if code != 0 && code != own {
                kind |= ((code != 3) as u8) << 6;
                break;
            }
            kind = kind << 1 | (code == own) as u8;
            gap += 1;
        }
        kinds[half] = kind;
        half += 1;
    }
    kinds
}

#[inline(always)]
fn slot(window: LineWindow, player: Player) -> usize {
    let kind = |side| usize::from(KIND[player.index()][window.half(side)]) % KINDS;
    kind(0) * KINDS + kind(1)
}

/// The shape of every window under one rule.
pub struct ShapeTable([Shape; KINDS * KINDS]);

impl ShapeTable {
    /// The table for a rule, built when it is first asked for.
    pub fn of(rule: LineRule) -> &'static Self {
        static TABLES: [OnceLock<Box<ShapeTable>>; 5] = [const { OnceLock::new() }; 5];
        TABLES[rule as usize].get_or_init(|| Box::new(Self::build(rule)))
    }

    /// What `player`'s stone on the centre would make.
    #[inline(always)]
    pub fn get(&self, window: LineWindow, player: Player) -> Shape {
        self.0[slot(window, player)]
    }

    fn build(rule: LineRule) -> Self {
        let mut halves: Vec<u16> = (0..HALVES as u16).collect();
        halves.sort_by_key(|&half| KIND[0][usize::from(half)]);
        halves.dedup_by_key(|half| KIND[0][usize::from(*half)]);
        let mut builder = ShapeTableBuilder { rule, shapes: vec![None; KINDS * KINDS] };
        for &before in &halves {
            for &after in &halves {
                builder.shape(LineWindow::new(before, after));
            }
        }
        Self(std::array::from_fn(|slot| builder.shapes[slot].unwrap_or(Shape::Dead)))
    }
}

/// Works out the first player's shapes, each from those with one stone more.
struct ShapeTableBuilder {
    rule: LineRule,
    shapes: Vec<Option<Shape>>,
}

impl ShapeTableBuilder {
    const OWN: Content = Content::Stone(Player::First);
    const ENEMY: Content = Content::Stone(Player::Second);

    fn shape(&mut self, window: LineWindow) -> Shape {
        let slot = slot(window, Player::First);
        let shape = self.shapes[slot].unwrap_or_else(|| self.classify(window));
        self.shapes[slot] = Some(shape);
        shape
    }

    /// How many points make each shape.
    fn successors(&mut self, window: LineWindow) -> [u8; Shape::ALL.len()] {
        let mut counts = [0; Shape::ALL.len()];
        for side in 0..2 {
            for gap in 0..REACH - 1 {
                match window.get(side, gap) {
                    Content::Empty => {
                        counts[self.shape(window.toggled(side, gap, Self::OWN)) as usize] += 1;
                    }
                    Self::OWN => {}
                    _ => break,
                }
            }
        }
        counts
    }

    fn classify(&mut self, window: LineWindow) -> Shape {
        let has_fouls = self.rule == LineRule::RenjuBlack;
        let length = StoneRun::through(Player::First, |at| window.at(at)).length();
        if length >= FIVE {
            return match self.rule.wins(Player::First, |at| window.at(at)) {
                true => Shape::Five,
                false if has_fouls => Shape::Foul,
                false => Shape::Dead,
            };
        }
        let counts = self.successors(window);
        let leads_to = |shape: Shape| counts[shape as usize] > 0;
        if leads_to(Shape::Five) {
            let can_be_stopped = window.empty_points(REACH).any(|(side, gap)| {
                self.successors(window.toggled(side, gap, Self::ENEMY))[Shape::Five as usize] == 0
            });
            return match can_be_stopped {
                true => Shape::Four,
                false if has_fouls && length < FIVE - 1 => Shape::Foul,
                false => Shape::OpenFour,
            };
        }
        match counts[Shape::OpenFour as usize] {
            2.. => Shape::WideThree,
            1 => Shape::OpenThree,
            _ if leads_to(Shape::Four) => Shape::Three,
            _ if leads_to(Shape::WideThree) => Shape::WideTwo,
            _ if leads_to(Shape::OpenThree) => Shape::OpenTwo,
            _ if leads_to(Shape::Three) => Shape::Two,
            _ if [Shape::Two, Shape::OpenTwo, Shape::WideTwo].into_iter().any(leads_to) => {
                Shape::One
            }
            _ => Shape::Dead,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::LineRule::*;
    use super::Shape::*;
    use super::*;

    /// `*` is the new stone, `x` its owner's, `o` the enemy's and `|` the edge.
    fn shape(rule: LineRule, line: &str, player: Player) -> Shape {
        let centre = line.find('*').unwrap();
        let window = line.char_indices().fold(LineWindow::default(), |window, (at, mark)| {
            let content = match mark {
                'x' => Content::Stone(player),
                'o' => Content::Stone(player.other()),
                '|' => Content::Edge,
                _ => return window,
            };
            window.toggled(usize::from(at > centre), at.abs_diff(centre) - 1, content)
        });
        ShapeTable::of(rule).get(window, player)
    }

    #[test]
    fn lines_have_their_shapes_for_both_players() {
        let cases = [
            (FiveOrMore, "*", One),
            (FiveOrMore, "o.*x.o", Dead),
            (FiveOrMore, "ox*", Two),
            (FiveOrMore, "x..*", OpenTwo),
            (FiveOrMore, "x*", WideTwo),
            (FiveOrMore, "o.x*x.o", Three),
            (FiveOrMore, "xx.*", OpenThree),
            (FiveOrMore, "xx*", WideThree),
            (FiveOrMore, "|xxx*", Four),
            (FiveOrMore, "x.x*x.x", OpenFour),
            (FiveOrMore, "xxx*xx", Five),
            (ExactlyFive, "xxx*xx", Dead),
            (ExactlyFive, "x.xxx*", Four),
            (ExactlyFive, "x.x*x.x", OpenFour),
            (RenjuBlack, "xxx*xx", Foul),
            (RenjuBlack, "xx.*x.xx", Foul),
            (RenjuBlack, "xx*x", OpenFour),
            (RenjuBlack, "x..x*x..x", Three),
            (Caro, "oxx*xxo", Dead),
            (Caro, "|xx*xxo", Five),
            (Caro, "oxxx*xxo", Five),
            (Caro, "o.xx*x", Four),
            (CaroExact, "oxxx*xxo", Dead),
        ];
        for (rule, line, expected) in cases {
            for player in Player::BOTH {
                assert_eq!(shape(rule, line, player), expected, "{line} under {rule:?}");
            }
        }
    }
}
