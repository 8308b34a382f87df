//! The stones as a manager names them.
//!
//! The library's position is built afresh for each search, since the rule may change at any time
//! and any stone may be taken back.

use plyforge::{Game, Player, Position};

use crate::gomocup::{GomocupGrid, GomocupPoint};

#[derive(Clone)]
pub struct StoneBoard {
    pub grid: GomocupGrid,
    stones: Vec<(GomocupPoint, Player)>,
    pub mover: Player,
}

impl StoneBoard {
    pub fn empty(game: &Game) -> Option<Self> {
        Some(Self { grid: GomocupGrid::of(game)?, stones: Vec::new(), mover: Player::First })
    }

    pub fn cleared(&self) -> Self {
        Self { grid: self.grid.clone(), stones: Vec::new(), mover: Player::First }
    }

    pub fn stones(&self) -> &[(GomocupPoint, Player)] {
        &self.stones
    }

    pub fn stone_count(&self) -> usize {
        self.stones.len()
    }

    pub fn empty_points(&self) -> u32 {
        u32::from(self.grid.width) * u32::from(self.grid.height) - self.stones.len() as u32
    }

    /// Places a stone of the side to move.
    pub fn play(&mut self, point: GomocupPoint) -> Result<(), String> {
        let GomocupGrid { width, height, .. } = self.grid;
        if self.grid.move_at(point).is_none() {
            return Err(format!("{point} is off the {width}x{height} board"));
        }
        if self.stones.iter().any(|&(taken, _)| taken == point) {
            return Err(format!("{point} is taken"));
        }
        self.stones.push((point, self.mover));
        self.mover = self.mover.other();
        Ok(())
    }

    pub fn with_move(&self, text: &str) -> Result<Self, String> {
        let mut board = self.clone();
        board.play(text.parse()?)?;
        Ok(board)
    }

    pub fn without(&self, text: &str) -> Result<Self, String> {
        let point: GomocupPoint = text.parse()?;
        let place = self.stones.iter().position(|&(taken, _)| taken == point);
        let mut board = self.clone();
        let (_, owner) = board.stones.remove(place.ok_or(format!("{point} has no stone"))?);
        board.mover = board.mover_by_count().unwrap_or(owner);
        Ok(board)
    }

    /// Who moves, if the colours can have alternated.
    pub fn mover_by_count(&self) -> Option<Player> {
        let black = self.stones.iter().filter(|stone| stone.1 == Player::First).count();
        Player::BOTH.get(black.checked_sub(self.stones.len() - black)?).copied()
    }

    pub fn position(&self, game: &Game) -> Result<Position, String> {
        let [black, white] = Player::BOTH.map(|player| {
            let own = self.stones.iter().filter(|stone| stone.1 == player);
            let names = own.filter_map(|&(point, _)| self.grid.move_at(point));
            names.collect::<Vec<_>>().join(",")
        });
        let setup = format!("p1={black} p2={white} turn={}", self.mover.number());
        game.position(&setup).map_err(|error| error.to_string())
    }

    /// The points of moves in the library's spelling.
    pub fn points(&self, moves: &[String]) -> Vec<GomocupPoint> {
        moves.iter().filter_map(|mv| self.grid.point_of(mv)).collect()
    }
}
