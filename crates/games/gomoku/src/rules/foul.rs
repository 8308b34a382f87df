//! Black's fouls under Renju.

use plyforge_game::Player;
use plyforge_game::view::Cell;
use plyforge_lines::rules::grid::{Content, DIRECTIONS, Direction, FIVE, StoneRun, step};

const BLACK: Content = Content::Stone(Player::First);
/// A five through a point lies within four steps, and a stone on the fifth would spoil it.
const REACH: i32 = 5;

/// Why a point is forbidden to Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

/// The foul that a black stone on the empty point `cell` would be.
pub fn foul(board: &impl Fn(Cell) -> Content, cell: Cell) -> Option<Foul> {
    match classify(board, &AddedStones { cell, earlier: None }) {
        StoneClass::Foul(foul) => Some(foul),
        StoneClass::Five | StoneClass::Plain => None,
    }
}

#[derive(PartialEq)]
enum StoneClass {
    Five,
    Foul(Foul),
    Plain,
}

/// The black stones that the recursion has added, the latest first.
struct AddedStones<'a> {
    cell: Cell,
    earlier: Option<&'a AddedStones<'a>>,
}

impl AddedStones<'_> {
    fn holds(&self, cell: Cell) -> bool {
        std::iter::successors(Some(self), |it| it.earlier).any(|it| it.cell == cell)
    }
}

fn classify(board: &impl Fn(Cell) -> Content, stone: &AddedStones<'_>) -> StoneClass {
    let lines = DIRECTIONS.map(|direction| BlackLine::read(board, stone, direction));
    let lengths = lines.map(|line| line.row().length());
    if lengths.contains(&FIVE) {
        return StoneClass::Five;
    }
    if lengths.iter().any(|&length| length > FIVE) {
        return StoneClass::Foul(Foul::Overline);
    }
    if lines.iter().map(|line| line.fours()).sum::<usize>() >= 2 {
        return StoneClass::Foul(Foul::DoubleFour);
    }
    let mut apparent =
        lines.iter().filter(|line| line.straight_four_steps().next().is_some()).count();
    let mut real = 0;
    for (line, direction) in lines.into_iter().zip(DIRECTIONS) {
        if real + apparent < 2 {
            break;
        }
        let mut points = line.straight_four_steps().peekable();
        apparent -= usize::from(points.peek().is_some());
        real += usize::from(points.any(|at| {
            let next = AddedStones { cell: step(stone.cell, direction, at), earlier: Some(stone) };
            classify(board, &next) == StoneClass::Plain
        }));
        if real == 2 {
            return StoneClass::Foul(Foul::DoubleThree);
        }
    }
    StoneClass::Plain
}

/// A line with a black stone in its middle, at step 0.
#[derive(Clone, Copy)]
struct BlackLine([Content; 2 * REACH as usize + 1]);

impl BlackLine {
    fn read(
        board: &impl Fn(Cell) -> Content,
        stone: &AddedStones<'_>,
        direction: Direction,
    ) -> Self {
        Self(std::array::from_fn(|index| {
            let cell = step(stone.cell, direction, index as i32 - REACH);
            if stone.holds(cell) { BLACK } else { board(cell) }
        }))
    }

    fn at(self, at: i32) -> Content {
        self.0[(at + REACH) as usize]
    }

    fn row(self) -> StoneRun {
        StoneRun::through(Player::First, |at| self.at(at))
    }

    /// The lines that a stone at either end of the middle row makes, each with that stone's step.
    fn extensions(self) -> impl Iterator<Item = (i32, Self)> {
        let row = self.row();
        [row.first - 1, row.last + 1].into_iter().filter_map(move |at| {
            let slot = self.0.get(usize::try_from(at + REACH).ok()?)?;
            (*slot == Content::Empty).then(|| {
                let mut longer = self;
                longer.0[(at + REACH) as usize] = BLACK;
                (at, longer)
            })
        })
    }

    fn completions(self) -> usize {
        self.extensions().filter(|(_, longer)| longer.row().length() == FIVE).count()
    }

    fn is_straight_four(self) -> bool {
        self.row().length() == FIVE - 1 && self.completions() == 2
    }

    fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.completions() }
    }

    /// The steps at which a stone makes a straight four.
    fn straight_four_steps(self) -> impl Iterator<Item = i32> {
        self.extensions().filter(|(_, longer)| longer.is_straight_four()).map(|(at, _)| at)
    }
}
