//! A board that updates the shapes and threats of its points incrementally.
//!
//! Points are allocated as they come within reach of a stone, and find their neighbours through
//! lists. So one code serves boards with and without edges, and memory follows the stones.

use plyforge_game::Player;
use plyforge_game::view::Cell;
use rustc_hash::FxHashMap;

use crate::engine::point::{Neighbours, PointId, PointSet};
use crate::engine::shape::Shape;
use crate::engine::threat::{PackedShapes, THREAT_BITS, Threat, ThreatTable};
use crate::engine::window::{LineWindow, REACH};
use crate::rules::LineRule;
use crate::rules::grid::{Content, DIRECTIONS, step, stone_key};

#[derive(Clone, Copy)]
#[repr(align(32))]
struct PointState {
    windows: [LineWindow; 4],
    /// What a stone would make here, were the point empty.
    packed: PackedShapes,
    code: u16,
    /// The [`THREAT_BITS`] if it is empty, and else none.
    watched: u32,
    /// For each player; none under a stone.
    threats: [Threat; 2],
    content: Content,
}

const _: () = assert!(size_of::<PointState>() == 32, "two share a cache line");

/// A point and its owner.
pub(crate) type PlacedStone = (PointId, Player);

const NO_NEIGHBOURS: u32 = u32::MAX;

/// The points of each player by threat. Those of [`Threat::None`] mean nothing: that set only
/// spares a branch.
type ThreatSets = [[PointSet; Threat::COUNT]; 2];

impl PointState {
    #[inline(always)]
    fn set_content(&mut self, content: Content) {
        (self.content, self.watched) =
            (content, if content == Content::Empty { THREAT_BITS } else { 0 });
    }

    #[inline(always)]
    fn has_threat(&self) -> bool {
        self.threats != [Threat::None; 2]
    }

    /// Gives the threats that it had.
    #[inline(always)]
    fn set_threats(
        &mut self,
        point: PointId,
        new: [Threat; 2],
        sets: &mut ThreatSets,
    ) -> [Threat; 2] {
        let old = std::mem::replace(&mut self.threats, new);
        for (player, sets) in sets.iter_mut().enumerate() {
            sets[old[player] as usize].toggle(point);
            sets[new[player] as usize].toggle(point);
        }
        old
    }
}

/// What a stone that came or went has overwritten. Copying it back is cheaper than looking it up.
struct GridChange {
    stone: PlacedStone,
    key: u64,
    /// The shapes of each of its [`Neighbours`].
    shapes: [[[PackedShapes; REACH]; 2]; 4],
    /// How many old threats were kept before.
    old_threats: usize,
}

impl GridChange {
    #[inline(always)]
    fn restore_neighbours<const GAPS: usize>(
        &self,
        neighbours: &Neighbours,
        states: &mut [PointState],
    ) {
        let stone = Content::Stone(self.stone.1);
        for (line, rays) in neighbours.iter().enumerate() {
            for (side, ray) in rays.iter().enumerate() {
                for (gap, &near) in ray[..GAPS].iter().enumerate() {
                    let state = &mut states[near.index()];
                    state.windows[line] = state.windows[line].toggled(1 - side, gap, stone);
                    state.packed = self.shapes[line][side][gap];
                }
            }
        }
    }
}

/// The stones, and what each empty point offers each player.
pub struct ThreatGrid {
    /// The corners of the board: bottom left, top right.
    corners: [Cell; 2],
    area: u64,
    reach: usize,
    table: &'static ThreatTable,
    ids: FxHashMap<Cell, PointId>,
    cells: Vec<Cell>,
    /// By point, its index among the neighbour lists once it has been played, else [`NO_NEIGHBOURS`].
    lists: Vec<u32>,
    states: Vec<PointState>,
    neighbour_lists: Vec<Neighbours>,
    sets: ThreatSets,
    changes: Vec<GridChange>,
    old_threats: Vec<(PointId, [Threat; 2])>,
    dirty_stones: Vec<PlacedStone>,
    stone_count: usize,
    key: u64,
}

impl ThreatGrid {
    /// The largest board whose points are all allocated from the start.
    const SMALL: u64 = 1024;

    /// The board between two corners, with each player's rule, and these stones.
    pub fn new(corners: [Cell; 2], rules: [LineRule; 2], stones: &[(Cell, Player)]) -> Self {
        let outside = PointState {
            windows: Default::default(),
            packed: PackedShapes::default(),
            code: 0,
            watched: 0,
            threats: Default::default(),
            content: Content::Edge,
        };
        let [low, high] = corners;
        let side = |low: i32, high: i32| u64::from(high.abs_diff(low)) + 1;
        let mut grid = Self {
            corners,
            area: side(low.x, high.x) * side(low.y, high.y),
            reach: rules[0].reach().max(rules[1].reach()),
            table: ThreatTable::of(rules),
            ids: FxHashMap::default(),
            cells: vec![low],
            lists: vec![NO_NEIGHBOURS],
            states: vec![outside],
            neighbour_lists: Vec::new(),
            sets: Default::default(),
            changes: Vec::new(),
            old_threats: Vec::new(),
            dirty_stones: Vec::new(),
            stone_count: 0,
            key: 0,
        };
        if grid.is_small() {
            for x in low.x..=high.x {
                (low.y..=high.y).for_each(|y| _ = grid.point(Cell { x, y }));
            }
        }
        for &(cell, player) in stones {
            let point = grid.point(cell);
            grid.place(point, player);
            grid.clear_dirty();
            grid.changes.clear();
            grid.old_threats.clear();
        }
        grid
    }

    fn holds(&self, cell: Cell) -> bool {
        let [low, high] = self.corners;
        (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y)
    }

    /// The point at a cell of the board.
    #[inline]
    pub fn point(&mut self, cell: Cell) -> PointId {
        self.ids.get(&cell).copied().unwrap_or_else(|| self.allocate(cell))
    }

    /// A point that is not allocated has no stone within reach, so its windows show only edges.
    #[cold]
    fn allocate(&mut self, cell: Cell) -> PointId {
        if !self.holds(cell) {
            return PointId::OUTSIDE;
        }
        let windows = DIRECTIONS.map(|direction| {
            let points = LineWindow::default().empty_points(REACH);
            points
                .filter(|&(side, gap)| !self.holds(step(cell, direction, steps(side, gap))))
                .fold(LineWindow::default(), |it, (side, gap)| it.toggled(side, gap, Content::Edge))
        });
        let point = PointId(self.states.len() as u32);
        let packed = (0..4).fold(PackedShapes::default(), |packed, line| {
            packed.with(line, self.table.shapes(windows[line]))
        });
        let (code, watched, content) = (cell_code(cell), THREAT_BITS, Content::Empty);
        self.states.push(PointState { windows, packed, code, watched, content, ..self.states[0] });
        if point.index() % 64 <= 1 {
            self.sets.as_flattened_mut().iter_mut().for_each(|set| set.reserve(point.index() + 1));
        }
        self.cells.push(cell);
        self.lists.push(NO_NEIGHBOURS);
        self.ids.insert(cell, point);
        point
    }

    /// The points within reach of one. Those off the board hold [`Content::Edge`].
    #[inline]
    pub fn neighbours(&mut self, point: PointId) -> &Neighbours {
        let index = self.neighbours_index(point);
        &self.neighbour_lists[index]
    }

    #[inline(always)]
    fn neighbours_index(&mut self, point: PointId) -> usize {
        match self.lists[point.index()] {
            NO_NEIGHBOURS => self.link_neighbours(point) as usize,
            index => index as usize,
        }
    }

    #[cold]
    fn link_neighbours(&mut self, point: PointId) -> u32 {
        let (cell, index) = (self.cell(point), self.neighbour_lists.len() as u32);
        let mut neighbours = [[[PointId::OUTSIDE; REACH]; 2]; 4];
        for (line, direction) in neighbours.iter_mut().zip(DIRECTIONS) {
            for (side, gap) in LineWindow::default().empty_points(self.reach) {
                line[side][gap] = self.point(step(cell, direction, steps(side, gap)));
            }
        }
        self.neighbour_lists.push(neighbours);
        self.lists[point.index()] = index;
        index
    }

    /// Puts a stone on an empty point.
    #[inline]
    pub fn place(&mut self, point: PointId, player: Player) {
        self.stone_count += 1;
        self.toggle(point, player, Content::Stone(player));
    }

    /// Takes `player`'s stone off a point.
    #[inline]
    pub fn remove(&mut self, point: PointId, player: Player) {
        self.stone_count -= 1;
        self.toggle(point, player, Content::Empty);
    }

    fn toggle(&mut self, point: PointId, player: Player, content: Content) {
        let (stone, neighbours) = ((point, player), self.neighbours_index(point));
        let old_threats = self.old_threats.len();
        self.changes.push(GridChange {
            stone,
            key: self.key,
            shapes: Default::default(),
            old_threats,
        });
        self.key ^= stone_key(self.cell(point), player);
        self.toggle_dirty(stone);
        let state = &mut self.states[point.index()];
        state.set_content(content);
        if content == Content::Empty {
            self.update_threats(point);
        } else if state.has_threat() {
            let old = state.set_threats(point, [Threat::None; 2], &mut self.sets);
            self.old_threats.push((point, old));
        }
        match self.reach {
            REACH => self.update_neighbours::<REACH>(neighbours, player),
            _ => self.update_neighbours::<{ REACH - 1 }>(neighbours, player),
        }
    }

    /// Looks up the threats of an empty point.
    #[inline(always)]
    fn update_threats(&mut self, point: PointId) {
        let state = &mut self.states[point.index()];
        let threat = |player| self.table.threat(state.packed, player);
        let new = [threat(Player::First), threat(Player::Second)];
        if new != state.threats {
            self.old_threats.push((point, state.set_threats(point, new, &mut self.sets)));
        }
    }

    /// Updates a stone's neighbours after it has come or gone. Stones and the outside are updated
    /// too, which costs less than a branch.
    #[inline(always)]
    fn update_neighbours<const GAPS: usize>(&mut self, list: usize, player: Player) {
        let (states, table, neighbours) =
            (&mut self.states[..], self.table, &self.neighbour_lists[list]);
        let saved = &mut self.changes.last_mut().expect("the change was just pushed").shapes;
        // Few points need a new threat. Noting them without a branch saves mispredictions.
        let mut stale = 0_u64;
        for (line, rays) in neighbours.iter().enumerate() {
            for (side, ray) in rays.iter().enumerate() {
                for (gap, &near) in ray[..GAPS].iter().enumerate() {
                    let state = &mut states[near.index()];
                    let window = state.windows[line].toggled(1 - side, gap, Content::Stone(player));
                    let (old, new) = (state.packed, table.shapes(window));
                    (state.windows[line], state.packed.0[line]) = (window, new);
                    saved[line][side][gap] = old;
                    let bits = table.threat_bits::<GAPS>(old, new) & state.watched;
                    stale = stale << 1 | u64::from(bits != 0);
                }
            }
        }
        while stale != 0 {
            let at = 8 * GAPS - 1 - stale.trailing_zeros() as usize;
            self.update_threats(self.neighbour_lists[list].as_flattened()[at / GAPS][at % GAPS]);
            stale &= stale - 1;
        }
    }

    /// Takes back the last [`ThreatGrid::place`] or [`ThreatGrid::remove`], and gives its stone.
    pub fn undo(&mut self) -> (PointId, Player) {
        let change = self.changes.last().expect("a change is left to take back");
        let ((point, player), states) = (change.stone, &mut self.states[..]);
        let state = &mut states[point.index()];
        let content;
        (content, self.stone_count) = match state.content {
            Content::Empty => (Content::Stone(player), self.stone_count + 1),
            _ => (Content::Empty, self.stone_count - 1),
        };
        state.set_content(content);
        let neighbours = &self.neighbour_lists[self.lists[point.index()] as usize];
        match self.reach {
            REACH => change.restore_neighbours::<REACH>(neighbours, states),
            _ => change.restore_neighbours::<{ REACH - 1 }>(neighbours, states),
        }
        for (point, old) in self.old_threats.drain(change.old_threats..) {
            states[point.index()].set_threats(point, old, &mut self.sets);
        }
        self.key = change.key;
        self.changes.pop();
        self.toggle_dirty((point, player));
        (point, player)
    }

    /// The dirty stones: those that have come or gone since the accumulator was last updated.
    #[inline]
    pub(crate) fn dirty_stones(&self) -> &[PlacedStone] {
        &self.dirty_stones
    }

    /// A second change of one stone cancels the first.
    #[inline]
    pub(crate) fn toggle_dirty(&mut self, stone: PlacedStone) {
        match self.dirty_stones.iter().rposition(|&it| it == stone) {
            Some(at) => _ = self.dirty_stones.swap_remove(at),
            None => self.dirty_stones.push(stone),
        }
    }

    /// The neighbours of a point that has been played.
    #[inline]
    pub fn played_neighbours(&self, point: PointId) -> &Neighbours {
        &self.neighbour_lists[self.lists[point.index()] as usize]
    }

    #[inline]
    pub(crate) fn clear_dirty(&mut self) {
        self.dirty_stones.clear();
    }

    /// Where a point is.
    #[inline]
    pub fn cell(&self, point: PointId) -> Cell {
        self.cells[point.index()]
    }

    /// The [`cell_code`] of a point.
    #[inline]
    pub(crate) fn code(&self, point: PointId) -> u16 {
        self.states[point.index()].code
    }

    /// What is on a point.
    #[inline]
    pub fn content(&self, point: PointId) -> Content {
        self.states[point.index()].content
    }

    /// What is at any cell.
    pub fn at(&self, cell: Cell) -> Content {
        match self.ids.get(&cell) {
            Some(&point) => self.content(point),
            None if self.holds(cell) => Content::Empty,
            None => Content::Edge,
        }
    }

    /// What lies along the four lines through a point.
    #[inline]
    pub fn windows(&self, point: PointId) -> [LineWindow; 4] {
        self.states[point.index()].windows
    }

    /// What lies along one line through a point.
    #[inline(always)]
    pub(crate) fn window(&self, point: PointId, line: usize) -> LineWindow {
        self.states[point.index()].windows[line]
    }

    /// The shapes that `player` would make on a point, were it empty.
    #[inline]
    pub fn shapes(&self, point: PointId, player: Player) -> [Shape; 4] {
        self.states[point.index()].packed.shapes(player)
    }

    /// What `player` would threaten from a point.
    #[inline]
    pub fn threat(&self, point: PointId, player: Player) -> Threat {
        self.states[point.index()].threats[player.index()]
    }

    /// The points on which `player` would make this threat, which is not [`Threat::None`].
    #[inline]
    pub fn points(&self, player: Player, threat: Threat) -> &PointSet {
        &self.sets[player.index()][threat as usize]
    }

    /// The allocated points, the outside among them: on a small board, all.
    pub(crate) fn allocated(&self) -> impl ExactSizeIterator<Item = PointId> + use<> {
        (0..self.states.len() as u32).map(PointId)
    }

    /// The allocated empty points.
    pub fn empty_points(&self) -> impl Iterator<Item = PointId> {
        self.allocated().filter(|&point| self.content(point) == Content::Empty)
    }

    /// Whether all the points are allocated.
    #[inline]
    pub(crate) fn is_small(&self) -> bool {
        self.area <= Self::SMALL
    }

    /// The number of empty points.
    #[inline]
    pub fn empty_count(&self) -> u64 {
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
    pub fn blocking_points(
        &mut self,
        point: PointId,
        player: Player,
        blocking_points: &mut Vec<PointId>,
    ) {
        blocking_points.push(point);
        let PointState { windows, packed, threats, .. } = self.states[point.index()];
        for (line, shape) in packed.shapes(player).into_iter().enumerate() {
            if shape < Shape::Four {
                continue;
            }
            for (side, gap) in windows[line].empty_points(self.reach) {
                let blocked = windows[line].toggled(side, gap, Content::Stone(player.other()));
                let left = packed.with(line, self.table.shapes(blocked));
                if self.table.threat(left, player) != threats[player.index()] {
                    blocking_points.push(self.neighbours(point)[line][side][gap]);
                }
            }
        }
    }
}

/// A number for a move in the transposition table, the same in every grid.
pub(crate) fn cell_code(cell: Cell) -> u16 {
    // Groups that lie a round number of cells apart must not share their codes.
    let far = (cell.x >> 6).wrapping_mul(0x9e37) ^ (cell.y >> 6).wrapping_mul(0x79b9);
    (((cell.x & 63) << 6 | cell.y & 63) ^ far) as u16
}

fn steps(side: usize, gap: usize) -> i32 {
    (2 * side as i32 - 1) * (gap as i32 + 1)
}
