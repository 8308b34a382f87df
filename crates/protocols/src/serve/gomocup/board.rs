//! The stones as a manager names them.
//!
//! The library's position is built afresh for each search, since the rule may change at any time
//! and any stone may be taken back.

use plyforge::{Game, Player, Position};
use plyforge_game::text::excerpt;

use crate::{Extent, Point};

/// The points of the largest board.
const MAX_STONES: usize = 26 * 26;

#[derive(Clone)]
pub struct Board {
    pub extent: Extent,
    stones: Vec<(Point, Player)>,
    mover: Player,
}

impl Board {
    pub fn empty(game: &Game) -> Option<Self> {
        Some(Self { extent: Extent::of(game)?, stones: Vec::new(), mover: Player::First })
    }

    pub fn cleared(&self) -> Self {
        Self { extent: self.extent.clone(), stones: Vec::new(), mover: Player::First }
    }

    pub fn stone_count(&self) -> usize {
        self.stones.len()
    }

    pub fn empty_points(&self) -> u32 {
        u32::from(self.extent.width) * u32::from(self.extent.height) - self.stones.len() as u32
    }

    /// Places a stone of the side to move.
    pub fn play(&mut self, point: Point) -> Result<(), String> {
        let Extent { width, height, .. } = self.extent;
        if self.extent.move_at(point).is_none() {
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
        let point: Point = text.parse()?;
        let place = self.stones.iter().position(|&(taken, _)| taken == point);
        let mut board = self.clone();
        let (_, owner) = board.stones.remove(place.ok_or(format!("{point} has no stone"))?);
        board.mover = board.mover_by_count().unwrap_or(owner);
        Ok(board)
    }

    /// Who moves, if the colours can have alternated.
    fn mover_by_count(&self) -> Option<Player> {
        let black = self.stones.iter().filter(|stone| stone.1 == Player::First).count();
        Player::BOTH.get(black.checked_sub(self.stones.len() - black)?).copied()
    }

    pub fn position(&self, game: &Game) -> Result<Position, String> {
        let [black, white] = Player::BOTH.map(|player| {
            let own = self.stones.iter().filter(|stone| stone.1 == player);
            let names = own.filter_map(|&(point, _)| self.extent.move_at(point));
            names.collect::<Vec<_>>().join(",")
        });
        let setup = format!("p1={black} p2={white} turn={}", self.mover.number());
        game.position(&setup).map_err(|error| error.to_string())
    }

    /// The points of moves in the library's spelling.
    pub fn points(&self, moves: &[String]) -> Vec<Point> {
        moves.iter().filter_map(|mv| self.extent.point_of(mv)).collect()
    }
}

/// What a list of stones is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// `BOARD`: the engine moves.
    Move,
    /// `yxboard`: the position is only set.
    Set,
    /// `SWAP2BOARD`: the stones have no owner field.
    Swap2,
}

/// The lines between a command and its `DONE`. A fault is kept until then, for a single reply.
pub struct Listing {
    pub purpose: Purpose,
    /// Each stone, and whether it is the engine's.
    stones: Vec<(Point, bool)>,
    fault: Option<String>,
}

impl Listing {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, stones: Vec::new(), fault: None }
    }

    pub fn spoil(&mut self, reason: String) {
        self.fault.get_or_insert(reason);
    }

    pub fn add(&mut self, line: &str) {
        match self.read(line) {
            Ok(stone) if self.stones.len() < MAX_STONES => self.stones.push(stone),
            Ok(_) => self.spoil("there are more stones than points".into()),
            Err(reason) => self.spoil(reason),
        }
    }

    fn read(&self, line: &str) -> Result<(Point, bool), String> {
        if self.purpose == Purpose::Swap2 {
            return Ok((line.parse()?, false));
        }
        match line.rsplit_once(',').map(|(point, field)| (point.parse(), field.trim())) {
            Some((Ok(point), field @ ("1" | "2"))) => Ok((point, field == "1")),
            Some((Ok(_), "3")) => Err("continuous games are not supported".into()),
            _ => Err(format!("`{}` is not a stone; write x,y,1 or x,y,2", excerpt(line))),
        }
    }

    /// Puts the stones on an empty board.
    pub fn fill(self, mut board: Board) -> Result<Board, String> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let own_count = self.stones.iter().filter(|stone| stone.1).count();
        let own = match (self.stones.len() - own_count).checked_sub(own_count) {
            Some(0) => Player::First,
            Some(1) => Player::Second,
            // The counts are of no help, but Black's stone should be listed first.
            _ if self.stones[0].1 => Player::First,
            _ => Player::Second,
        };
        for (point, is_own) in self.stones {
            if self.purpose != Purpose::Swap2 {
                board.mover = if is_own { own } else { own.other() };
            }
            board.play(point)?;
        }
        board.mover = match self.purpose {
            Purpose::Move => own,
            Purpose::Set | Purpose::Swap2 => board.mover_by_count().unwrap_or(own),
        };
        Ok(board)
    }
}
