//! The moves that a user of Yixin-Board has ruled out. They outlive `START`, which that GUI sends
//! before every position.

use std::collections::{BTreeSet, HashMap};

use plyforge::Player;

use super::board::StoneBoard;
use crate::gomocup::GomocupPoint;

/// The positions in which moves may be blocked at one time.
const MAX_PATH_POSITIONS: usize = 4096;

/// Moves in the library's spelling.
type MoveSet = BTreeSet<String>;

#[derive(Default)]
pub struct Blocks {
    /// By `yxblock`, for both sides.
    points: MoveSet,
    /// By `yxforbid`, for each side.
    forbidden: [MoveSet; 2],
    /// By `yxblockpath`: each path's last move, by the position before it.
    paths: HashMap<PositionKey, MoveSet>,
}

/// Each side's points in order, so that transpositions are equal.
#[derive(PartialEq, Eq, Hash)]
struct PositionKey([Vec<(i64, i64)>; 2]);

impl PositionKey {
    fn of(board: &StoneBoard) -> Self {
        Self(Player::BOTH.map(|player| {
            let own = board.stones().iter().filter(|stone| stone.1 == player);
            let mut points: Vec<_> = own.map(|(point, _)| (point.x, point.y)).collect();
            points.sort_unstable();
            points
        }))
    }

    fn stone_count(&self) -> usize {
        self.0[0].len() + self.0[1].len()
    }

    fn leads_to(&self, later: &Self) -> bool {
        let is_kept =
            |side: usize| self.0[side].iter().all(|it| later.0[side].binary_search(it).is_ok());
        self.stone_count() < later.stone_count() && is_kept(0) && is_kept(1)
    }
}

/// A point off the board is passed over: the GUI sends some, and none can be played anyway.
fn set(moves: &mut MoveSet, board: &StoneBoard, point: GomocupPoint, is_blocked: bool) {
    match board.grid.move_at(point) {
        Some(mv) if is_blocked => _ = moves.insert(mv),
        Some(mv) => _ = moves.remove(&mv),
        None => {}
    }
}

impl Blocks {
    pub fn set_point(&mut self, board: &StoneBoard, point: GomocupPoint, is_blocked: bool) {
        set(&mut self.points, board, point, is_blocked);
    }

    pub fn set_forbidden(
        &mut self,
        board: &StoneBoard,
        side: Player,
        point: GomocupPoint,
        is_blocked: bool,
    ) {
        set(&mut self.forbidden[side.index()], board, point, is_blocked);
    }

    /// `path` is a game from its first move.
    pub fn set_path(
        &mut self,
        mut empty: StoneBoard,
        path: &[GomocupPoint],
        is_blocked: bool,
    ) -> Result<(), String> {
        let (&last, before) = path.split_last().ok_or("the path has no move")?;
        before.iter().try_for_each(|&point| empty.play(point))?;
        let key = PositionKey::of(&empty);
        let mut moves = self.paths.remove(&key).unwrap_or_default();
        set(&mut moves, &empty, last, is_blocked);
        if moves.is_empty() {
            return Ok(());
        }
        if self.paths.len() == MAX_PATH_POSITIONS {
            return Err(format!("paths can be blocked in at most {MAX_PATH_POSITIONS} positions"));
        }
        self.paths.insert(key, moves);
        Ok(())
    }

    pub fn reset_points(&mut self) {
        self.points.clear();
    }

    pub fn reset_paths(&mut self) {
        self.paths.clear();
    }

    /// The moves that the side to move must not play.
    pub fn moves(&self, board: &StoneBoard) -> Vec<String> {
        let by_path = self.paths.get(&PositionKey::of(board)).into_iter().flatten();
        let forbidden = &self.forbidden[board.mover.index()];
        self.points.iter().chain(forbidden).chain(by_path).cloned().collect()
    }

    /// Whether a path ends deeper in the tree, where a search cannot leave a move out.
    pub fn has_deeper_path(&self, board: &StoneBoard) -> bool {
        let root = PositionKey::of(board);
        self.paths.keys().any(|key| root.leads_to(key))
    }
}
