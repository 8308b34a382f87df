//! The rules: captures, the two ways to win, and the opening.

mod diagrams;
pub mod notation;
mod observation;
mod reasons;
mod symmetry;
mod view;

use plyforge_game::hash::mix_pair;
use plyforge_game::view::Cell;
use plyforge_game::{Game, GameResult, Player};
use plyforge_lines::rules::LineRule;
use plyforge_lines::rules::grid::{Content, Direction, cells, step, stone_key, turn_key};

/// The points along a side of the board.
pub const SIZE: i32 = 19;
/// K10.
pub const CENTRE: Cell = Cell { x: 9, y: 9 };
/// The ways in which a new stone captures: along each line of the grid, backwards and forwards.
pub const RAYS: [Direction; 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];

const POINTS: usize = (SIZE * SIZE) as usize;
/// The plies after which no opening rule applies.
const OPENING_PLIES: u8 = 3;

/// What is captured, and how much of it wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PenteVariant {
    /// Pairs, up to ten stones.
    Pente,
    /// Pairs and rows of three, up to fifteen stones.
    Keryo,
}

impl PenteVariant {
    /// The most stones that one ray captures.
    #[inline]
    pub const fn longest_capture(self) -> i32 {
        match self {
            Self::Pente => 2,
            Self::Keryo => 3,
        }
    }

    /// The captured stones that win.
    #[inline]
    pub const fn target(self) -> u32 {
        match self {
            Self::Pente => 10,
            Self::Keryo => 15,
        }
    }

    /// The stones that `player` captures from step 0 of `ray`.
    #[inline]
    pub fn capture(self, player: Player, ray: impl Fn(i32) -> Content) -> u8 {
        let is_enemy = |&at: &i32| ray(at) == Content::Stone(player.other());
        let run = (1..=self.longest_capture()).take_while(is_enemy).count() as i32;
        if run >= 2 && ray(run + 1) == Content::Stone(player) { run as u8 } else { 0 }
    }
}

/// Where player 1's first two stones may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningRule {
    /// The first on K10, and the second at least three points from it.
    Tournament,
    /// The first on K10.
    Centre,
    /// As `Tournament`, and the second not three or four points along K10's row or column.
    G,
    /// Anywhere.
    Free,
}

impl OpeningRule {
    /// Whether a stone may go on `cell` after `plies` plies.
    #[inline]
    pub fn allows(self, plies: u32, cell: Cell) -> bool {
        let (across, up) = ((cell.x - CENTRE.x).abs(), (cell.y - CENTRE.y).abs());
        match (self, plies) {
            (Self::Tournament | Self::Centre | Self::G, 0) => cell == CENTRE,
            (Self::G, 2) if across == 0 || up == 0 => across.max(up) >= 5,
            (Self::Tournament | Self::G, 2) => across.max(up) >= 3,
            _ => true,
        }
    }

    /// Whether the rule still bears on this move or a later one.
    #[inline]
    pub fn is_pending(self, plies: u32) -> bool {
        match self {
            Self::Tournament | Self::G => plies < OPENING_PLIES.into(),
            Self::Centre => plies == 0,
            Self::Free => false,
        }
    }
}

/// The stones that a move captures along each of [`RAYS`].
pub type Captures = [u8; 8];

/// A position of Pente or Keryo-Pente.
#[derive(Clone, Debug)]
pub struct Pente {
    pub(crate) variant: PenteVariant,
    pub(crate) opening: OpeningRule,
    /// Column by column.
    points: [Content; POINTS],
    stone_count: usize,
    /// The stones that each player has taken.
    pub(crate) captured: [u32; 2],
    /// The plies played. A setup without `ply=` counts as the whole opening.
    pub(crate) plies: u32,
    mover: Player,
    result: Option<GameResult>,
    stones_key: u64,
}

/// The Zobrist key of all but the stones on the board.
#[inline]
pub fn state_key(mover: Player, captured: [u32; 2], in_opening: bool) -> u64 {
    let counts = u64::from(captured[0] << 16 | captured[1] << 1 | u32::from(in_opening));
    mix_pair(turn_key(mover), counts)
}

impl Pente {
    pub(crate) fn new(variant: PenteVariant, opening: OpeningRule) -> Self {
        Self {
            variant,
            opening,
            points: [Content::Empty; POINTS],
            stone_count: 0,
            captured: [0; 2],
            plies: 0,
            mover: Player::First,
            result: None,
            stones_key: 0,
        }
    }

    /// The position with these stones, all on different points, under the same rules.
    pub(crate) fn with_stones(
        &self,
        stones: &[(Cell, Player)],
        mover: Player,
        captured: [u32; 2],
    ) -> Result<Self, String> {
        let plies = OPENING_PLIES.into();
        let mut position = Self { mover, captured, plies, ..Self::new(self.variant, self.opening) };
        stones.iter().for_each(|&(cell, player)| position.place(cell, player));
        let has_won = Player::BOTH.map(|player| {
            position.has_captured_enough(player)
                || stones.iter().any(|&(cell, it)| it == player && position.is_in_five(cell, it))
        });
        position.result = match has_won {
            [true, true] => {
                return Err(
                    "both players have won, by a five or by captures; at most one may".into()
                );
            }
            [true, false] => Some(GameResult::Win(Player::First)),
            [false, true] => Some(GameResult::Win(Player::Second)),
            [false, false] => (position.stone_count == POINTS).then_some(GameResult::Draw),
        };
        Ok(position)
    }

    /// The same board with the opening rule still to come, if the first plies can make it.
    pub(crate) fn as_opening(&self) -> Option<Self> {
        let mut stones = self.stones();
        if stones.len() >= OPENING_PLIES.into() {
            return None;
        }
        stones.sort_by_key(|&(_, player)| player);
        let mut replay = Self::new(self.variant, self.opening);
        for (cell, player) in stones {
            if player != replay.mover || !self.opening.allows(replay.plies, cell) {
                return None;
            }
            replay.make(cell);
        }
        (replay.mover == self.mover && replay.captured == self.captured).then_some(replay)
    }

    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> Content {
        if (0..SIZE).contains(&cell.x) && (0..SIZE).contains(&cell.y) {
            self.points[(cell.x * SIZE + cell.y) as usize]
        } else {
            Content::Edge
        }
    }

    /// All the stones, in order of column and row.
    pub(crate) fn stones(&self) -> Vec<(Cell, Player)> {
        cells(SIZE, SIZE).filter_map(|it| Some((it, self.at(it).owner()?))).collect()
    }

    /// What the mover would capture from `cell`.
    #[inline]
    pub(crate) fn captures(&self, cell: Cell) -> Captures {
        RAYS.map(|ray| self.variant.capture(self.mover, |at| self.at(step(cell, ray, at))))
    }

    /// Whether `player`'s stone on `cell` is one of five or more in a row.
    pub(crate) fn is_in_five(&self, cell: Cell, player: Player) -> bool {
        LineRule::FiveOrMore.wins_on(player, cell, |it| self.at(it))
    }

    fn has_captured_enough(&self, player: Player) -> bool {
        self.captured[player.index()] >= self.variant.target()
    }

    fn place(&mut self, cell: Cell, player: Player) {
        self.points[(cell.x * SIZE + cell.y) as usize] = Content::Stone(player);
        self.stone_count += 1;
        self.stones_key ^= stone_key(cell, player);
    }

    fn remove(&mut self, cell: Cell, player: Player) {
        self.points[(cell.x * SIZE + cell.y) as usize] = Content::Empty;
        self.stone_count -= 1;
        self.stones_key ^= stone_key(cell, player);
    }
}

impl Game for Pente {
    type Move = Cell;
    type Undo = Captures;

    fn mover(&self) -> Player {
        self.mover
    }

    fn result(&self) -> Option<GameResult> {
        self.result
    }

    fn legal_moves(&self, moves: &mut Vec<Cell>) {
        if self.result.is_none() {
            let is_legal = |&cell: &Cell| {
                self.at(cell) == Content::Empty && self.opening.allows(self.plies, cell)
            };
            moves.extend(cells(SIZE, SIZE).filter(is_legal));
        }
    }

    fn count_moves(&self, _: &mut Vec<Cell>) -> usize {
        if self.result.is_some() || self.opening.is_pending(self.plies) {
            self.moves().len()
        } else {
            POINTS - self.stone_count
        }
    }

    fn make(&mut self, cell: Cell) -> Captures {
        let (player, captures) = (self.mover, self.captures(cell));
        self.place(cell, player);
        for (ray, run) in RAYS.into_iter().zip(captures) {
            (1..=run).for_each(|at| self.remove(step(cell, ray, at.into()), player.other()));
            self.captured[player.index()] += u32::from(run);
        }
        self.mover = player.other();
        self.plies += 1;
        self.result = if self.has_captured_enough(player) || self.is_in_five(cell, player) {
            Some(GameResult::Win(player))
        } else {
            (self.stone_count == POINTS).then_some(GameResult::Draw)
        };
        captures
    }

    fn undo(&mut self, cell: Cell, captures: Captures) {
        let player = self.mover.other();
        self.remove(cell, player);
        for (ray, run) in RAYS.into_iter().zip(captures) {
            (1..=run).for_each(|at| self.place(step(cell, ray, at.into()), player.other()));
            self.captured[player.index()] -= u32::from(run);
        }
        self.mover = player;
        self.plies -= 1;
        self.result = None;
    }

    fn key(&self) -> u64 {
        self.stones_key ^ state_key(self.mover, self.captured, self.opening.is_pending(self.plies))
    }
}
