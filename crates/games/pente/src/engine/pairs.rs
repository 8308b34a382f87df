//! What each empty point captures or threatens to capture, kept up to date beside a [`ThreatGrid`].

use plyforge_game::Player;
use plyforge_lines::engine::point::{PointId, PointSet};
use plyforge_lines::engine::threat_grid::ThreatGrid;
use plyforge_lines::engine::window::LineWindow;
use plyforge_lines::rules::grid::Content;

use crate::rules::{PenteVariant, SIZE};

/// The longest capture and the stone behind it.
const SPAN: usize = 4;
const RAY_CODES: usize = 1 << (2 * SPAN);

/// A ray from an empty point, as one player sees it.
#[derive(Clone, Copy, Default)]
struct RayPattern {
    /// The enemy stones that a stone on the point captures.
    capturable: u8,
    /// The enemy stones that it threatens to capture from their other end.
    threatened: u8,
    /// The own stones next to the point, plus a flag for what ends their row.
    row: u8,
}

const ENDS_AT_ENEMY: u8 = 16;
const ENDS_OPEN: u8 = 64;

impl RayPattern {
    fn read(variant: PenteVariant, player: Player, code: usize) -> Self {
        let at = |steps: i32| LineWindow::new(0, code as u16).at(steps);
        let own = Content::Stone(player);
        let opened = |steps| match at(steps) {
            Content::Empty => own,
            content if content == own => Content::Edge,
            content => content,
        };
        let row = (1..SPAN as i32).take_while(|&steps| at(steps) == own).count() as u8;
        let end = match at(i32::from(row) + 1) {
            Content::Empty => ENDS_OPEN,
            content if content == Content::Stone(player.other()) => ENDS_AT_ENEMY,
            _ => 0,
        };
        let (capturable, threatened) =
            (variant.capture(player, at), variant.capture(player, opened));
        Self { capturable, threatened, row: row + end }
    }
}

/// A number of stones for each point, and the points where it is not 0.
pub struct StoneCounts {
    stones: [u8; (SIZE * SIZE) as usize + 1],
    points: PointSet,
}

impl StoneCounts {
    fn new() -> Self {
        Self { stones: [0; _], points: PointSet::default() }
    }

    #[inline]
    fn set(&mut self, point: PointId, stones: u8) {
        let old = std::mem::replace(&mut self.stones[point.index()], stones);
        match (old, stones) {
            (0, 1..) => self.points.insert(point),
            (1.., 0) => self.points.remove(point),
            _ => {}
        }
    }

    #[inline]
    pub fn at(&self, point: PointId) -> u32 {
        self.stones[point.index()].into()
    }

    #[inline]
    pub fn points(&self) -> impl Iterator<Item = PointId> {
        self.points.iter()
    }

    /// Whether it is 0 everywhere.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// The most on any one point.
    #[inline]
    pub fn most(&self) -> u32 {
        self.points().map(|point| self.at(point)).max().unwrap_or(0)
    }
}

/// The captures of both players. Under Keryo a "pair" may be a row of three.
pub struct CapturePairs {
    longest: u8,
    rays: [[RayPattern; 2]; RAY_CODES],
    capturable: [StoneCounts; 2],
    threatened: [StoneCounts; 2],
}

impl CapturePairs {
    pub fn new(variant: PenteVariant, grid: &ThreatGrid) -> Self {
        let mut pairs = Self {
            longest: variant.longest_capture() as u8,
            rays: std::array::from_fn(|code| {
                Player::BOTH.map(|it| RayPattern::read(variant, it, code))
            }),
            capturable: [StoneCounts::new(), StoneCounts::new()],
            threatened: [StoneCounts::new(), StoneCounts::new()],
        };
        grid.empty_points().for_each(|point| pairs.recount(grid, point));
        pairs
    }

    /// The stones that `player` captures from each point.
    #[inline]
    pub fn capturable(&self, player: Player) -> &StoneCounts {
        &self.capturable[player.index()]
    }

    /// The stones that `player` newly threatens to capture from each point.
    #[inline]
    pub fn threatened(&self, player: Player) -> &StoneCounts {
        &self.threatened[player.index()]
    }

    #[inline(always)]
    fn ray(&self, window: LineWindow, side: usize, player: Player) -> RayPattern {
        self.rays[window.half(side) % RAY_CODES][player.index()]
    }

    /// The stones that `player` captures along one side of a window.
    #[inline]
    pub fn run(&self, window: LineWindow, side: usize, player: Player) -> u8 {
        self.ray(window, side, player).capturable
    }

    /// Whether `player`'s stone between these windows would stand in a row that can be captured,
    /// if it captures nothing itself.
    #[inline]
    pub fn is_exposed(&self, windows: [LineWindow; 4], player: Player) -> bool {
        windows.into_iter().any(|window| {
            let sum = self.ray(window, 0, player).row + self.ray(window, 1, player).row;
            (1..self.longest).contains(&sum.wrapping_sub(ENDS_AT_ENEMY + ENDS_OPEN))
        })
    }

    /// Follows the coming or going of a stone. Only the nearest empty point each way can care.
    pub fn update(&mut self, grid: &mut ThreatGrid, point: PointId) {
        self.recount(grid, point);
        for (line, window) in grid.windows(point).into_iter().enumerate() {
            for side in 0..2 {
                let is_stone = |&gap: &usize| matches!(window.get(side, gap), Content::Stone(_));
                let gap = (0..usize::from(self.longest)).take_while(is_stone).count();
                if window.get(side, gap) == Content::Empty {
                    let near = grid.neighbours(point)[line][side][gap];
                    self.recount(grid, near);
                }
            }
        }
    }

    fn recount(&mut self, grid: &ThreatGrid, point: PointId) {
        let (mut capturable, mut threatened) = ([0; 2], [0; 2]);
        if grid.content(point) == Content::Empty {
            for half in grid.windows(point).into_iter().flat_map(|it| [it.half(0), it.half(1)]) {
                for (player, ray) in self.rays[half % RAY_CODES].iter().enumerate() {
                    capturable[player] += ray.capturable;
                    threatened[player] += ray.threatened;
                }
            }
        }
        for player in 0..2 {
            self.capturable[player].set(point, capturable[player]);
            self.threatened[player].set(point, threatened[player]);
        }
    }
}
