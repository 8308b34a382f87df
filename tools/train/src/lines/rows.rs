//! Feature factorisation: a pattern's row is the sum of one of its own, one for each of its sides
//! and one for its shapes, so a rare pattern shares what similar ones have learned.

use plyforge_game::Player;
use plyforge_lines::engine::eval::features::{CHANNELS, ROW_ONE};
use plyforge_lines::engine::eval::pattern::{CENTRES, Pattern, SIDES};
use plyforge_lines::engine::shape::{Shape, ShapeTable};
use plyforge_lines::rules::LineRule;

use crate::vector::add_scaled;

const SHAPES: usize = Shape::ALL.len();
/// Where the rows of the sides start, after the patterns' own.
pub const SIDE_ROWS: usize = Pattern::CLASSES;
/// Where the rows of the shapes start.
pub const SHAPE_ROWS: usize = SIDE_ROWS + CENTRES.len() * SIDES;
pub const ROWS: usize = SHAPE_ROWS + CENTRES.len() * SHAPES * SHAPES;

/// The rounds of backfitting that split finished rows into their factors.
const BACKFITTING_ROUNDS: usize = 20;

pub type FactorRow = [f32; CHANNELS];

/// A class of patterns.
#[derive(Clone, Copy, Default)]
pub struct PatternClass {
    /// The factors that add up to its row: its own first, and its shapes' last.
    pub parts: [usize; 4],
    pub recoloured: usize,
}

impl PatternClass {
    /// By [`Pattern::class`].
    pub fn all() -> Vec<Self> {
        let (mut classes, shapes) =
            (vec![Self::default(); Pattern::CLASSES], ShapeTable::of(LineRule::FiveOrMore));
        for pattern in Pattern::all() {
            let [own, enemy] = Player::BOTH.map(|it| shapes.get(pattern.window(), it) as usize);
            let [before, after] =
                pattern.sides.map(|side| SIDE_ROWS + pattern.centre * SIDES + side);
            let shape = SHAPE_ROWS + (pattern.centre * SHAPES + own) * SHAPES + enemy;
            let parts = [pattern.class(), before, after, shape];
            classes[pattern.class()] = Self { parts, recoloured: pattern.recoloured().class() };
        }
        classes
    }

    /// Its row, in units of the rounded rows.
    #[inline(always)]
    pub fn row(&self, factors: &[FactorRow]) -> FactorRow {
        let mut row = [0.0; CHANNELS];
        for part in self.parts {
            add_scaled(&mut row, &factors[part], ROW_ONE);
        }
        row
    }
}

/// Factors that add up to these rows, with as little as may be left in the patterns' own. Weight
/// decay pulls hardest on those, and would otherwise undo what the network knows.
pub fn factorise(rows: &[[i8; CHANNELS]], classes: &[PatternClass]) -> Vec<FactorRow> {
    let mut factors: Vec<FactorRow> =
        rows.iter().map(|row| row.map(|it| f32::from(it) / ROW_ONE)).collect();
    factors.resize(ROWS, [0.0; CHANNELS]);
    let mut users = vec![Vec::new(); ROWS];
    for class in classes {
        class.parts[1..].iter().for_each(|&part| users[part].push(class.parts[0]));
    }
    for _ in 0..BACKFITTING_ROUNDS {
        for (part, users) in users.iter().enumerate().skip(SIDE_ROWS).rev() {
            let mut mean = [0.0; CHANNELS];
            users
                .iter()
                .for_each(|&own| add_scaled(&mut mean, &factors[own], 1.0 / users.len() as f32));
            users.iter().for_each(|&own| add_scaled(&mut factors[own], &mean, -1.0));
            add_scaled(&mut factors[part], &mean, 1.0);
        }
    }
    factors
}
