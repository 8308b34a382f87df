//! A board that keeps the shapes and threats of its points up to date.
//!
//! Points are numbered as they come within reach of a stone, and find their neighbours through
//! lists. So one code serves boards with and without edges, and memory follows the stones.

use plyforge_game::Player;
use plyforge_game::view::Cell;
use rustc_hash::FxHashMap;

use crate::engine::point::{Point, PointSet, Star};
use crate::engine::shape::Shape;
use crate::engine::threat::{Crossing, Threat, Threats};
use crate::engine::window::{REACH, Window};
use crate::rules::LineRule;
use crate::rules::grid::{Content, DIRECTIONS, step, stone_key};

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Spot {
    windows: [Window; 4],
    /// What a stone would make here, were the point empty.
    crossing: Crossing,
    /// Its place among the stars once it has been played, else [`NO_STAR`].
    star: u32,
    code: u16,
    /// For each player; none under a stone.
    threats: [Threat; 2],
    content: Content,
}

/// A point and its owner.
pub(crate) type Stone = (Point, Player);

const NO_STAR: u32 = u32::MAX;

/// The points of each player by threat, but for [`Threat::None`].
type Sets = [[PointSet; Threat::COUNT]; 2];

impl Spot {
    #[inline(always)]
    fn regrade(&mut self, point: Point, table: &Threats, sets: &mut Sets) {
        for player in Player::BOTH {
            let new = match self.content {
                Content::Empty => table.threat(self.crossing, player),
                _ => Threat::None,
            };
            let old = std::mem::replace(&mut self.threats[player.index()], new);
            if old != new {
                if old != Threat::None {
                    sets[player.index()][old as usize].remove(point);
                }
                if new != Threat::None {
                    sets[player.index()][new as usize].insert(point);
                }
            }
        }
    }
}

/// The stones, and what each empty point offers each player.
pub struct Field {
    /// The corners of the board: bottom left, top right.
    corners: [Cell; 2],
    area: u64,
    reach: usize,
    table: &'static Threats,
    numbers: FxHashMap<Cell, Point>,
    cells: Vec<Cell>,
    spots: Vec<Spot>,
    stars: Vec<Star>,
    sets: Sets,
    changes: Vec<Stone>,
    stone_count: usize,
    key: u64,
}

impl Field {
    /// The largest board whose points are all numbered from the start.
    const SMALL: u64 = 1024;

    /// The board between two corners, with each player's rule, and these stones.
    pub fn new(corners: [Cell; 2], rules: [LineRule; 2], stones: &[(Cell, Player)]) -> Self {
        let outside = Spot {
            windows: Default::default(),
            crossing: Crossing::default(),
            star: NO_STAR,
            code: 0,
            threats: Default::default(),
            content: Content::Edge,
        };
        let [low, high] = corners;
        let side = |low: i32, high: i32| u64::from(high.abs_diff(low)) + 1;
        let mut field = Self {
            corners,
            area: side(low.x, high.x) * side(low.y, high.y),
            reach: rules[0].reach().max(rules[1].reach()),
            table: Threats::of(rules),
            numbers: FxHashMap::default(),
            cells: vec![low],
            spots: vec![outside],
            stars: Vec::new(),
            sets: Default::default(),
            changes: Vec::new(),
            stone_count: 0,
            key: 0,
        };
        if field.is_small() {
            for x in low.x..=high.x {
                (low.y..=high.y).for_each(|y| _ = field.point(Cell { x, y }));
            }
        }
        for &(cell, player) in stones {
            let point = field.point(cell);
            field.place(point, player);
            field.forget_changes();
        }
        field
    }

    fn holds(&self, cell: Cell) -> bool {
        let [low, high] = self.corners;
        (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y)
    }

    /// The point at a cell of the board.
    #[inline]
    pub fn point(&mut self, cell: Cell) -> Point {
        self.numbers.get(&cell).copied().unwrap_or_else(|| self.number(cell))
    }

    /// A point with no number has no stone within reach, so its windows show only edges.
    #[cold]
    fn number(&mut self, cell: Cell) -> Point {
        if !self.holds(cell) {
            return Point::OUTSIDE;
        }
        let windows = DIRECTIONS.map(|direction| {
            let points = Window::default().vacancies(REACH);
            points
                .filter(|&(side, gap)| !self.holds(step(cell, direction, steps(side, gap))))
                .fold(Window::default(), |it, (side, gap)| it.toggled(side, gap, Content::Edge))
        });
        let point = Point(self.spots.len() as u32);
        let crossing = (0..4).fold(Crossing::default(), |crossing, line| {
            crossing.with(line, self.table.shapes(windows[line]))
        });
        let (code, content) = (cell_code(cell), Content::Empty);
        self.spots.push(Spot { windows, crossing, code, content, ..self.spots[0] });
        self.cells.push(cell);
        self.numbers.insert(cell, point);
        point
    }

    /// The points within reach of one. Those off the board hold [`Content::Edge`].
    #[inline]
    pub fn star(&mut self, point: Point) -> &Star {
        let number = self.star_number(point);
        &self.stars[number]
    }

    #[inline(always)]
    fn star_number(&mut self, point: Point) -> usize {
        match self.spots[point.index()].star {
            NO_STAR => self.add_star(point) as usize,
            number => number as usize,
        }
    }

    #[cold]
    fn add_star(&mut self, point: Point) -> u32 {
        let (cell, number) = (self.cell(point), self.stars.len() as u32);
        let mut star = [[[Point::OUTSIDE; REACH]; 2]; 4];
        for (line, direction) in star.iter_mut().zip(DIRECTIONS) {
            for (side, gap) in Window::default().vacancies(self.reach) {
                line[side][gap] = self.point(step(cell, direction, steps(side, gap)));
            }
        }
        self.stars.push(star);
        self.spots[point.index()].star = number;
        number
    }

    /// Puts a stone on an empty point.
    #[inline]
    pub fn place(&mut self, point: Point, player: Player) {
        self.stone_count += 1;
        self.toggle(point, player, Content::Stone(player));
    }

    /// Takes `player`'s stone off a point.
    #[inline]
    pub fn lift(&mut self, point: Point, player: Player) {
        self.stone_count -= 1;
        self.toggle(point, player, Content::Empty);
    }

    fn toggle(&mut self, point: Point, player: Player, content: Content) {
        self.key ^= stone_key(self.cell(point), player);
        self.note_change((point, player));
        let spot = &mut self.spots[point.index()];
        spot.content = content;
        if self.table.may_threaten(spot.crossing, spot.crossing) {
            spot.regrade(point, self.table, &mut self.sets);
        }
        let star = self.star_number(point);
        match self.reach {
            REACH => self.spread::<REACH>(star, player),
            _ => self.spread::<{ REACH - 1 }>(star, player),
        }
    }

    /// Tells the points of a star that a stone has come or gone. Stones and the outside are told
    /// too, which costs less than asking.
    #[inline(always)]
    fn spread<const GAPS: usize>(&mut self, star: usize, player: Player) {
        let (spots, table, star) = (&mut self.spots[..], self.table, &self.stars[star]);
        // Few points need a new threat. Noting them without a branch saves guessing which.
        let (mut stale, mut count) = ([Point::OUTSIDE; 64], 0);
        for (line, rays) in star.iter().enumerate() {
            for (side, ray) in rays.iter().enumerate() {
                for (gap, &near) in ray[..GAPS].iter().enumerate() {
                    let spot = &mut spots[near.index()];
                    let window = spot.windows[line].toggled(1 - side, gap, Content::Stone(player));
                    let (old, new) =
                        (spot.crossing, spot.crossing.with(line, table.shapes(window)));
                    (spot.windows[line], spot.crossing) = (window, new);
                    stale[count % 64] = near;
                    let is_empty = spot.content == Content::Empty;
                    count += usize::from(is_empty & table.may_threaten(old, new));
                }
            }
        }
        for &point in &stale[..count] {
            spots[point.index()].regrade(point, table, &mut self.sets);
        }
    }

    /// The stones that have come or gone since [`Field::forget_changes`].
    #[inline]
    pub(crate) fn changes(&self) -> &[Stone] {
        &self.changes
    }

    /// A second change of one stone cancels the first.
    #[inline]
    pub(crate) fn note_change(&mut self, stone: Stone) {
        match self.changes.iter().rposition(|&it| it == stone) {
            Some(at) => _ = self.changes.swap_remove(at),
            None => self.changes.push(stone),
        }
    }

    /// The star of a point that has been played.
    #[inline]
    pub(crate) fn played_star(&self, point: Point) -> &Star {
        &self.stars[self.spots[point.index()].star as usize]
    }

    #[inline]
    pub(crate) fn forget_changes(&mut self) {
        self.changes.clear();
    }

    /// Where a point is.
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point.index()]
    }

    /// The [`cell_code`] of a point.
    #[inline]
    pub(crate) fn code(&self, point: Point) -> u16 {
        self.spots[point.index()].code
    }

    /// What is on a point.
    #[inline]
    pub fn content(&self, point: Point) -> Content {
        self.spots[point.index()].content
    }

    /// What is at any cell.
    pub fn at(&self, cell: Cell) -> Content {
        match self.numbers.get(&cell) {
            Some(&point) => self.content(point),
            None if self.holds(cell) => Content::Empty,
            None => Content::Edge,
        }
    }

    /// What lies along the four lines through a point.
    #[inline]
    pub fn windows(&self, point: Point) -> [Window; 4] {
        self.spots[point.index()].windows
    }

    /// The shapes that `player` would make on a point, were it empty.
    #[inline]
    pub fn shapes(&self, point: Point, player: Player) -> [Shape; 4] {
        self.spots[point.index()].crossing.shapes(player)
    }

    /// What `player` would threaten from a point.
    #[inline]
    pub fn threat(&self, point: Point, player: Player) -> Threat {
        self.spots[point.index()].threats[player.index()]
    }

    /// The points on which `player` would make this threat.
    #[inline]
    pub fn points(&self, player: Player, threat: Threat) -> &PointSet {
        &self.sets[player.index()][threat as usize]
    }

    /// The points that have a number, the outside among them: on a small board, all.
    pub(crate) fn numbered(&self) -> impl ExactSizeIterator<Item = Point> + use<> {
        (0..self.spots.len() as u32).map(Point)
    }

    /// The empty points that have a number.
    pub fn vacancies(&self) -> impl Iterator<Item = Point> {
        self.numbered().filter(|&point| self.content(point) == Content::Empty)
    }

    /// Whether all the points have numbers.
    #[inline]
    pub(crate) fn is_small(&self) -> bool {
        self.area <= Self::SMALL
    }

    /// The number of empty points.
    #[inline]
    pub fn room(&self) -> u64 {
        self.area - self.stone_count as u64
    }

    /// The middle of the board.
    pub(crate) fn centre(&self) -> Cell {
        let [low, high] = self.corners;
        Cell { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) }
    }

    /// The Zobrist key of the stones.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Appends the points on which an enemy stone undoes `player`'s five or double four on
    /// `point`. The point itself is one.
    pub fn spoilers(&mut self, point: Point, player: Player, spoilers: &mut Vec<Point>) {
        spoilers.push(point);
        let Spot { windows, crossing, threats, .. } = self.spots[point.index()];
        for (line, shape) in crossing.shapes(player).into_iter().enumerate() {
            if shape < Shape::Four {
                continue;
            }
            for (side, gap) in windows[line].vacancies(self.reach) {
                let blocked = windows[line].toggled(side, gap, Content::Stone(player.other()));
                let left = crossing.with(line, self.table.shapes(blocked));
                if self.table.threat(left, player) != threats[player.index()] {
                    spoilers.push(self.star(point)[line][side][gap]);
                }
            }
        }
    }
}

/// A number for a move in the hash table, the same in every field.
pub(crate) fn cell_code(cell: Cell) -> u16 {
    // Groups that lie a round number of cells apart must not share their codes.
    let far = (cell.x >> 6).wrapping_mul(0x9e37) ^ (cell.y >> 6).wrapping_mul(0x79b9);
    (((cell.x & 63) << 6 | cell.y & 63) ^ far) as u16
}

fn steps(side: usize, gap: usize) -> i32 {
    (2 * side as i32 - 1) * (gap as i32 + 1)
}
