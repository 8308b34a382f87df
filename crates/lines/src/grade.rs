//! What a point's four shapes amount to.

use crate::shape::Shape;

/// The strongest thing that a stone on a point would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Nothing together with another stone.
    #[default]
    None,
    /// A two or a closed three.
    Quiet,
    /// An open three.
    Three,
    /// Two open threes.
    DoubleThree,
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
    Suspect,
}

impl Threat {
    /// How many there are.
    pub const COUNT: usize = Self::Suspect as usize + 1;
    /// Every threat, in order.
    pub const ALL: [Self; Self::COUNT] = {
        use Threat::*;
        [None, Quiet, Three, DoubleThree, Four, FourPlus, FourThree, DoubleFour, Five, Suspect]
    };
    /// Those that leave the opponent one move to stop a five, the strongest first.
    pub const FOURS: [Self; 4] = [Self::DoubleFour, Self::FourThree, Self::FourPlus, Self::Four];

    /// `shapes` has the strongest first.
    fn of(shapes: [Shape; 4], has_fouls: bool) -> Self {
        use Shape::*;
        let threes = shapes.iter().filter(|it| matches!(it, OpenThree | WideThree)).count();
        match shapes {
            _ if shapes.contains(&Five) => Self::Five,
            [Foul, ..] => Self::Suspect,
            [_, Four | OpenFour, ..] if has_fouls => Self::Suspect,
            _ if has_fouls && threes >= 2 => Self::Suspect,
            [OpenFour, ..] | [_, Four, ..] => Self::DoubleFour,
            [Four, ..] if threes > 0 => Self::FourThree,
            [Four, Dead | One, ..] => Self::Four,
            [Four, ..] => Self::FourPlus,
            _ if threes >= 2 => Self::DoubleThree,
            _ if threes == 1 => Self::Three,
            [Dead | One, ..] => Self::None,
            _ => Self::Quiet,
        }
    }
}

/// The tuned numbers for an empty point, as one player sees it. In each pair the first holds when
/// that player is to move, and the second when the opponent is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    /// What the point adds to the player's position.
    pub value: [i16; 2],
    /// What it adds to the priority of a move there.
    pub priority: [i16; 2],
}

/// All that is known of a point from its shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    /// What follows from the rules.
    pub threat: Threat,
    /// What is tuned.
    pub weights: Weights,
}

/// A point's four shapes, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crossing(u16);

impl Crossing {
    /// The shape along one of the four lines.
    #[inline]
    pub fn get(self, line: usize) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * line) & 15)]
    }

    /// The crossing with another shape along one line.
    #[inline(always)]
    #[must_use]
    pub fn with(self, line: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * line)) | (shape as u16) << (4 * line))
    }
}

/// The grade of every crossing.
pub struct Grades(Box<[Grade; 1 << 16]>);

impl Grades {
    /// Asks `weigh` once about each combination of shapes, given with the strongest first.
    /// A point with [`Threat::None`] weighs nothing, as a board with no edge has countless such.
    pub fn new(has_fouls: bool, weigh: impl Fn([Shape; 4], Threat) -> Weights) -> Self {
        const SHAPES: usize = Shape::ALL.len();
        let crossing = |shapes: [Shape; 4]| {
            shapes.into_iter().fold(0, |code, shape| code << 4 | shape as usize)
        };
        let mut grades = vec![Grade::default(); 1 << 16];
        // Counting down meets each combination first with its shapes in falling order.
        for number in (0..SHAPES.pow(4)).rev() {
            let shapes = [3, 2, 1, 0].map(|place| Shape::ALL[number / SHAPES.pow(place) % SHAPES]);
            grades[crossing(shapes)] = match (0..3).find(|&at| shapes[at] < shapes[at + 1]) {
                Some(at) => {
                    let mut earlier = shapes;
                    earlier.swap(at, at + 1);
                    grades[crossing(earlier)]
                }
                None => match Threat::of(shapes, has_fouls) {
                    Threat::None => Grade::default(),
                    threat => Grade { threat, weights: weigh(shapes, threat) },
                },
            };
        }
        Self(grades.try_into().expect("the length is that of the table"))
    }

    /// The grade of a crossing.
    #[inline(always)]
    pub fn get(&self, crossing: Crossing) -> &Grade {
        &self.0[usize::from(crossing.0)]
    }
}

/// Weights set by hand, in place of a table with an entry for each combination of shapes.
pub struct Formula {
    /// For each shape, its worth alone.
    pub alone: [i16; Shape::ALL.len()],
    /// For each shape, a factor: two shapes that cross are worth a quarter of the product more.
    pub crossed: [i16; Shape::ALL.len()],
    /// For each threat, the hundredths of that worth that go into each of the [`Weights`].
    pub shares: [Weights; Threat::COUNT],
}

impl Formula {
    /// The weights of a combination of shapes.
    pub fn weigh(&self, shapes: [Shape; 4], threat: Threat) -> Weights {
        let (mut quarters, mut factors) = (0, 0);
        for shape in shapes {
            let factor = i32::from(self.crossed[shape as usize]);
            quarters += 4 * i32::from(self.alone[shape as usize]) + factor * factors;
            factors += factor;
        }
        let part = |share: i16| ((quarters * i32::from(share) + 200) / 400) as i16;
        let shares = self.shares[threat as usize];
        Weights { value: shares.value.map(part), priority: shares.priority.map(part) }
    }
}
