//! A board that keeps the shapes and grades of its empty points up to date.
//!
//! Points are numbered as they come within reach of a stone, and find their neighbours through
//! lists. So one code serves boards with and without edges, and memory follows the stones.

use plyforge_core::Player;
use plyforge_core::view::Cell;
use rustc_hash::FxHashMap;

use crate::grade::{Crossing, Grade, Grades, Threat};
use crate::grid::{Content, DIRECTIONS, step, stone_key};
use crate::shape::{LineRule, Shape, Shapes};
use crate::window::{REACH, Window};

/// A point of one [`Field`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(u32);

impl Point {
    /// Stands for every point off the board.
    const OUTSIDE: Self = Self(0);

    /// A small number of its own.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The points in line with one, by line, side and gap as in a [`Window`].
pub type Star = [[[Point; REACH]; 2]; 4];

/// A set of points.
#[derive(Clone, Debug, Default)]
pub struct PointSet {
    words: Vec<u64>,
    len: usize,
}

impl PointSet {
    /// Adds a point that is not in the set.
    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        if self.words.len() <= point.index() / 64 {
            self.words.resize(point.index() / 64 + 1, 0);
        }
        self.words[point.index() / 64] |= 1 << (point.0 % 64);
        self.len += 1;
    }

    /// Removes a point that is in the set.
    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        self.words[point.index() / 64] &= !(1 << (point.0 % 64));
        self.len -= 1;
    }

    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The points, those numbered last first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        let (mut at, mut word) = (self.words.len(), 0);
        (0..self.len).map(move |_| {
            while word == 0 {
                at -= 1;
                word = self.words[at];
            }
            let bit = word.ilog2();
            word ^= 1 << bit;
            Point(at as u32 * 64 + bit)
        })
    }
}

#[derive(Clone, Copy)]
struct Spot {
    windows: [Window; 4],
    /// For each player; all dead under a stone.
    crossings: [Crossing; 2],
    content: Content,
    /// Its place among the stars, once it has been played.
    star: Option<u32>,
}

/// One player's view of the field.
struct Side {
    shapes: &'static Shapes,
    grades: &'static Grades,
    /// The empty points by threat, but for [`Threat::None`].
    points: [PointSet; Threat::COUNT],
    /// The sums of the points' values.
    value: [i32; 2],
}

impl Side {
    #[inline(always)]
    fn regrade(&mut self, point: Point, crossing: &mut Crossing, fresh: Crossing) {
        if *crossing == fresh {
            return;
        }
        let (old, new) = (self.grades.get(*crossing), self.grades.get(fresh));
        *crossing = fresh;
        for turn in 0..2 {
            self.value[turn] += i32::from(new.weights.value[turn] - old.weights.value[turn]);
        }
        if old.threat != new.threat {
            if old.threat != Threat::None {
                self.points[old.threat as usize].remove(point);
            }
            if new.threat != Threat::None {
                self.points[new.threat as usize].insert(point);
            }
        }
    }
}

/// The stones, and what each empty point offers each player.
pub struct Field {
    /// The corners of the board: bottom left, top right.
    corners: [Cell; 2],
    reach: usize,
    numbers: FxHashMap<Cell, Point>,
    cells: Vec<Cell>,
    spots: Vec<Spot>,
    stars: Vec<Star>,
    sides: [Side; 2],
    stone_count: usize,
    key: u64,
}

impl Field {
    /// The largest board whose points are all numbered from the start.
    const SMALL: u64 = 1024;
    /// The most that having the move adds to the value: it serves one group, however many there are.
    const MAX_INITIATIVE: i32 = 800;

    /// The board between two corners, with each player's rule and grades, and these stones.
    pub fn new(
        corners: [Cell; 2],
        players: [(LineRule, &'static Grades); 2],
        stones: &[(Cell, Player)],
    ) -> Self {
        let outside = Spot {
            windows: Default::default(),
            crossings: Default::default(),
            content: Content::Edge,
            star: None,
        };
        let side = |(rule, grades)| Side {
            shapes: Shapes::of(rule),
            grades,
            points: Default::default(),
            value: [0; 2],
        };
        let mut field = Self {
            corners,
            reach: players[0].0.reach().max(players[1].0.reach()),
            numbers: FxHashMap::default(),
            cells: vec![corners[0]],
            spots: vec![outside],
            stars: Vec::new(),
            sides: players.map(side),
            stone_count: 0,
            key: 0,
        };
        let [low, high] = corners;
        if field.is_small() {
            for x in low.x..=high.x {
                (low.y..=high.y).for_each(|y| _ = field.point(Cell { x, y }));
            }
        }
        for &(cell, player) in stones {
            let point = field.point(cell);
            field.place(point, player);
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
        self.spots.push(Spot { windows, content: Content::Empty, ..self.spots[0] });
        self.cells.push(cell);
        self.numbers.insert(cell, point);
        self.refresh(point);
        point
    }

    /// The points within reach of one. Those off the board hold [`Content::Edge`].
    #[inline]
    pub fn star(&mut self, point: Point) -> &Star {
        let star = self.spots[point.index()].star.unwrap_or_else(|| self.add_star(point));
        &self.stars[star as usize]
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
        self.spots[point.index()].star = Some(number);
        number
    }

    /// Puts a stone on an empty point.
    pub fn place(&mut self, point: Point, player: Player) {
        let spot = &mut self.spots[point.index()];
        spot.content = Content::Stone(player);
        for (side, crossing) in self.sides.iter_mut().zip(&mut spot.crossings) {
            side.regrade(point, crossing, Crossing::default());
        }
        self.stone_count += 1;
        self.toggle(point, player);
    }

    /// Takes `player`'s stone off a point.
    pub fn lift(&mut self, point: Point, player: Player) {
        self.spots[point.index()].content = Content::Empty;
        self.refresh(point);
        self.stone_count -= 1;
        self.toggle(point, player);
    }

    fn refresh(&mut self, point: Point) {
        let spot = &mut self.spots[point.index()];
        for player in Player::BOTH {
            let side = &mut self.sides[player.index()];
            let fresh = (0..4).fold(Crossing::default(), |crossing, line| {
                crossing.with(line, side.shapes.get(spot.windows[line], player))
            });
            side.regrade(point, &mut spot.crossings[player.index()], fresh);
        }
    }

    /// Tells the points in line with `point` that a stone has come or gone.
    fn toggle(&mut self, point: Point, player: Player) {
        self.key ^= stone_key(self.cell(point), player);
        let star = self.spots[point.index()].star.unwrap_or_else(|| self.add_star(point));
        let (spots, [first, second]) = (&mut self.spots[..], &mut self.sides);
        for (line, rays) in self.stars[star as usize].iter().enumerate() {
            for (side, ray) in rays.iter().enumerate() {
                for (gap, &near) in ray.iter().enumerate().take(self.reach) {
                    let spot = &mut spots[near.index()];
                    let window = spot.windows[line].toggled(1 - side, gap, Content::Stone(player));
                    if spot.content == Content::Edge {
                        break;
                    }
                    spot.windows[line] = window;
                    if spot.content == Content::Empty {
                        let [one, two] = &mut spot.crossings;
                        let shape = first.shapes.get(window, Player::First);
                        first.regrade(near, one, one.with(line, shape));
                        let shape = second.shapes.get(window, Player::Second);
                        second.regrade(near, two, two.with(line, shape));
                    }
                }
            }
        }
    }

    /// Where a point is.
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point.index()]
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

    /// The shapes that `player` would make on a point.
    #[inline]
    pub fn crossing(&self, point: Point, player: Player) -> Crossing {
        self.spots[point.index()].crossings[player.index()]
    }

    /// The grade of a point for `player`.
    #[inline]
    pub fn grade(&self, point: Point, player: Player) -> &'static Grade {
        self.sides[player.index()].grades.get(self.crossing(point, player))
    }

    /// Whether `player`'s stone would win on a point, were it empty.
    pub fn would_win(&self, point: Point, player: Player) -> bool {
        let shapes = self.sides[player.index()].shapes;
        self.windows(point).into_iter().any(|window| shapes.get(window, player) == Shape::Five)
    }

    /// The points on which `player` would make this threat.
    #[inline]
    pub fn points(&self, player: Player, threat: Threat) -> &PointSet {
        &self.sides[player.index()].points[threat as usize]
    }

    /// The empty points that have a number: on a small board, all.
    pub fn vacancies(&self) -> impl Iterator<Item = Point> {
        let points = (0..self.spots.len() as u32).map(Point);
        points.filter(|&point| self.content(point) == Content::Empty)
    }

    /// Whether all the points have numbers.
    #[inline]
    pub fn is_small(&self) -> bool {
        self.room() + self.stone_count as u64 <= Self::SMALL
    }

    /// The number of empty points.
    #[inline]
    pub fn room(&self) -> u64 {
        let [low, high] = self.corners;
        let side = |low: i32, high: i32| u64::from(high.abs_diff(low)) + 1;
        side(low.x, high.x) * side(low.y, high.y) - self.stone_count as u64
    }

    /// The middle of the board.
    pub fn centre(&self) -> Cell {
        let [low, high] = self.corners;
        Cell { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) }
    }

    /// The Zobrist key of the stones.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// What the shapes are worth to the player who moves.
    #[inline]
    pub fn value(&self, mover: Player) -> i32 {
        let [moving, waiting] = self.sides[mover.index()].value;
        moving.min(waiting + Self::MAX_INITIATIVE) - self.sides[mover.other().index()].value[1]
    }

    /// How much the shapes of both players recommend a move.
    #[inline]
    pub fn priority(&self, point: Point, mover: Player) -> i32 {
        i32::from(self.grade(point, mover).weights.priority[0])
            + i32::from(self.grade(point, mover.other()).weights.priority[1])
    }

    /// Whether a move neither makes nor prevents a double threat.
    #[inline]
    pub fn is_quiet(&self, point: Point, mover: Player) -> bool {
        self.grade(point, mover).threat < Threat::DoubleThree
            && self.grade(point, mover.other()).threat < Threat::FourThree
    }

    /// Appends the points on which an enemy stone undoes `player`'s five or double four on
    /// `point`. The point itself is one.
    pub fn spoilers(&mut self, point: Point, player: Player, spoilers: &mut Vec<Point>) {
        spoilers.push(point);
        let (crossing, threat) = (self.crossing(point, player), self.grade(point, player).threat);
        let Side { shapes, grades, .. } = self.sides[player.index()];
        for line in (0..4).filter(|&line| crossing.get(line) >= Shape::Four) {
            let window = self.windows(point)[line];
            for (side, gap) in window.vacancies(self.reach) {
                let blocked = window.toggled(side, gap, Content::Stone(player.other()));
                if grades.get(crossing.with(line, shapes.get(blocked, player))).threat != threat {
                    spoilers.push(self.star(point)[line][side][gap]);
                }
            }
        }
    }
}

fn steps(side: usize, gap: usize) -> i32 {
    (2 * side as i32 - 1) * (gap as i32 + 1)
}
