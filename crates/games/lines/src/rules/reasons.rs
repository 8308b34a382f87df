//! Reasons for moves that Gomoku and Pente share: fours and threes, made, blocked and allowed.

use plyforge_game::Player;
use plyforge_game::reason::{Explained, Fact, PlayedLine, decisive, later};
use plyforge_game::view::Cell;

use super::LineRule;
use super::grid::{Content, DIRECTIONS, Direction, FIVE, step};

const BLOCKED_FOUR: u32 = 700;
const BLOCKED_THREE: u32 = 600;
const PREVENTED_FORK: u32 = 500;
/// A fork that a line reaches by moves which are not all forcing, and how far it may be.
const DISTANT_FORK: u32 = 300;
const DISTANT_PLIES: usize = 8;
const FAR_AWAY: u32 = 200;
const OPEN_THREE: u32 = 150;
const OPEN_TWOS: u32 = 110;
/// A lone four is blocked at once.
const FOUR: u32 = 50;
/// A stone with no other this near plays no part in a fight.
const NEAR: i32 = 2;

/// What the reasons need to know of a game of five in a row.
pub trait FiveInARow: Explained<Move = Cell> {
    /// What is at a point.
    fn content(&self, cell: Cell) -> Content;

    /// Which rows win for `player`.
    fn winning_rows(&self, player: Player) -> LineRule;

    /// Whether `player` may not play the empty point `cell` of `board`.
    fn is_foul(&self, _board: &dyn Fn(Cell) -> Content, _player: Player, _cell: Cell) -> bool {
        false
    }
}

/// What the rows through one stone threaten.
#[derive(Clone, Copy, PartialEq)]
enum Attack {
    OpenThree,
    Four,
    DoubleThree,
    FourThree,
    DoubleFour,
    OpenFour,
    /// A four whose block, on this point, is a foul.
    Unblockable(Cell),
}

impl Attack {
    fn has_four(self) -> bool {
        !matches!(self, Self::OpenThree | Self::DoubleThree)
    }

    /// Whether one stone is too little to meet it.
    fn is_fork(self) -> bool {
        !matches!(self, Self::OpenThree | Self::Four)
    }

    /// Its kind as a merit and as a fault, and its name.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::OpenThree => ["open_three", "allows_open_three", "an open three"],
            Self::Four => ["four", "allows_four", "a four"],
            Self::DoubleThree => ["double_three", "allows_double_three", "a double three"],
            Self::FourThree => ["four_three", "allows_four_three", "a four-three"],
            Self::DoubleFour => ["double_four", "allows_double_four", "a double four"],
            Self::OpenFour => ["open_four", "allows_open_four", "an open four"],
            Self::Unblockable(_) => ["forced_foul", "allows_forced_foul", "a four"],
        }
    }
}

/// A position with a stone of `player` on `cell`, whether or not it has been played.
struct Probe<'a, G> {
    position: &'a G,
    player: Player,
    cell: Cell,
}

impl<G: FiveInARow> Probe<'_, G> {
    fn content(&self, cell: Cell) -> Content {
        if cell == self.cell { Content::Stone(self.player) } else { self.position.content(cell) }
    }

    fn empty_steps(&self, way: Direction) -> impl Iterator<Item = i32> {
        (1 - FIVE..FIVE).filter(move |&at| self.content(step(self.cell, way, at)) == Content::Empty)
    }

    /// Whether the row through the stone wins, with more stones at these steps.
    fn wins(&self, way: Direction, added: &[i32]) -> bool {
        self.position.winning_rows(self.player).wins(self.player, |at| match added.contains(&at) {
            true => Content::Stone(self.player),
            false => self.content(step(self.cell, way, at)),
        })
    }

    /// Whether the row is an open four, with more stones at these steps. Step 0 adds none.
    fn is_open_four(&self, way: Direction, [one, other]: [i32; 2]) -> bool {
        let ends: Vec<_> =
            self.empty_steps(way).filter(|&at| self.wins(way, &[one, other, at])).collect();
        matches!(ends[..], [first, last] if last - first == FIVE)
    }

    /// The rows that two more stones would make an open four.
    fn open_twos(&self) -> usize {
        let opens = |way, one| {
            self.empty_steps(way).any(|it| it > one && self.is_open_four(way, [one, it]))
        };
        // A three that only a foul would open is no attack, and no two either.
        let is_three = |way| self.empty_steps(way).any(|it| self.is_open_four(way, [it, 0]));
        let is_two =
            |&way: &Direction| !is_three(way) && self.empty_steps(way).any(|it| opens(way, it));
        DIRECTIONS.into_iter().filter(is_two).count()
    }

    fn is_foul(&self, player: Player, cell: Cell) -> bool {
        self.position.is_foul(&|it| self.content(it), player, cell)
    }

    fn attack(&self) -> Option<Attack> {
        let (mut fives, mut threes) = (Vec::new(), 0);
        for way in DIRECTIONS {
            if self.is_open_four(way, [0, 0]) {
                return Some(Attack::OpenFour);
            }
            let (point, known) = (|at| step(self.cell, way, at), fives.len());
            fives.extend(self.empty_steps(way).filter(|&at| self.wins(way, &[at])).map(point));
            let opens =
                |at| self.is_open_four(way, [at, 0]) && !self.is_foul(self.player, point(at));
            threes += usize::from(fives.len() == known && self.empty_steps(way).any(opens));
        }
        Some(match (&fives[..], threes) {
            ([], 0) => return None,
            ([], 1) => Attack::OpenThree,
            ([], _) => Attack::DoubleThree,
            (&[block], _) if self.is_foul(self.player.other(), block) => Attack::Unblockable(block),
            ([_], 0) => Attack::Four,
            ([_], _) => Attack::FourThree,
            _ => Attack::DoubleFour,
        })
    }
}

/// The stone of the move at `ply`, on the board after `plies` moves.
fn probe<G: FiveInARow>(line: &PlayedLine<G>, ply: usize, plies: usize) -> Probe<'_, G> {
    let player = line.positions[ply].mover();
    Probe { position: &line.positions[plies], player, cell: line.moves[ply] }
}

/// What the move at `ply` threatens, unless that is too slow for what the move before still does.
fn attack<G: FiveInARow>(line: &PlayedLine<G>, ply: usize) -> Option<Attack> {
    line.positions.get(ply + 1).filter(|it| it.result().is_none())?;
    let attack = probe(line, ply, ply + 1).attack()?;
    let earlier = ply.checked_sub(1).map(|it| probe(line, it, ply + 1));
    let standing = earlier.filter(|it| it.position.content(it.cell) != Content::Empty);
    let is_slow =
        standing.and_then(|it| it.attack()).is_some_and(|it| it.has_four() || !attack.has_four());
    (!is_slow).then_some(attack)
}

/// Whether the opponent would win on the point of the move at `ply`.
fn blocks_four<G: FiveInARow>(line: &PlayedLine<G>, ply: usize) -> bool {
    let mut rival = probe(line, ply, ply);
    rival.player = rival.player.other();
    DIRECTIONS.into_iter().any(|way| rival.wins(way, &[]))
}

/// Whether the first move leaves no way to an open four on a line where the opponent had one.
fn stops_three<G: FiveInARow>(line: &PlayedLine<G>) -> bool {
    let player = line.positions[1].mover();
    let can_open = |position: &G, way| {
        (-FIVE..=FIVE).map(|at| step(line.moves[0], way, at)).any(|cell| {
            position.content(cell) == Content::Empty
                && Probe { position, player, cell }.is_open_four(way, [0, 0])
                && !position.is_foul(&|it| position.content(it), player, cell)
        })
    };
    let is_stopped = |way| can_open(&line.positions[0], way) && !can_open(&line.positions[1], way);
    DIRECTIONS.into_iter().any(is_stopped)
}

/// The first fork of the side that moves at ply `first`, which is 0 or 1.
fn fork<G: FiveInARow>(line: &PlayedLine<G>, first: usize) -> Option<Fact> {
    let mut is_forcing = true;
    for ply in (first..line.moves.len()).step_by(2) {
        let made = attack(line, ply);
        let Some(fork) = made.filter(|it| it.is_fork()) else {
            is_forcing &= made.is_some() || blocks_four(line, ply);
            continue;
        };
        let distant = (ply < DISTANT_PLIES).then_some(DISTANT_FORK);
        let weight = if is_forcing { decisive(ply + 1) } else { distant? };
        let (names, place) = (fork.names(), format!("at {}{}", line.name(ply), later(ply)));
        let mut text = match (first, ply) {
            (0, 0) => format!("makes {}", names[2]),
            (0, _) if is_forcing => format!("starts a forcing line to {} {place}", names[2]),
            (_, 2..) if is_forcing => format!("allows a forcing line to {} {place}", names[2]),
            (0, _) => format!("leads to {} {place}", names[2]),
            _ => format!("allows {} {place}", names[2]),
        };
        if let Attack::Unblockable(block) = fork {
            text += &format!(", whose block at {} is a foul", line.end().move_name(block));
        }
        return Some(Fact::new(names[first], weight, ply + 1, text));
    }
    None
}

/// The rows that the first move makes and blocks.
pub fn row_merits<G: FiveInARow>(line: &PlayedLine<G>) -> Vec<Fact> {
    let mut facts = Vec::from_iter(fork(line, 0));
    if let Some(made) = attack(line, 0).filter(|it| !it.is_fork()) {
        let ([kind, _, name], weight) =
            (made.names(), if made.has_four() { FOUR } else { OPEN_THREE });
        facts.push(Fact::new(kind, weight, 1, format!("makes {name}")));
    }
    if let count @ 2.. = probe(line, 0, 1).open_twos() {
        let text = format!("makes {count} open twos");
        facts.push(Fact::new("open_twos", OPEN_TWOS + count as u32, 1, text));
    }
    let (position, cell) = (&line.positions[0], line.moves[0]);
    let rival = Probe { position, player: position.mover().other(), cell };
    if blocks_four(line, 0) {
        facts.push(Fact::new("blocks_four", BLOCKED_FOUR, 1, "blocks a four"));
    } else if stops_three(line) {
        facts.push(Fact::new("stops_open_three", BLOCKED_THREE, 1, "stops an open three"));
    } else if !position.is_foul(&|it| position.content(it), rival.player, cell)
        && let Some(fork) = rival.attack().filter(|it| it.is_fork())
        && !matches!(fork, Attack::Unblockable(_))
    {
        let text = format!("takes the point where {} would make {}", line.side(1), fork.names()[2]);
        facts.push(Fact::new("prevents_fork", PREVENTED_FORK, 1, text));
    }
    facts
}

/// The rows that the first move allows.
pub fn row_faults<G: FiveInARow>(line: &PlayedLine<G>) -> Vec<Fact> {
    let mut facts = Vec::from_iter(fork(line, 1));
    let mut near =
        (-NEAR..=NEAR).flat_map(|x| (-NEAR..=NEAR).map(move |y| step(line.moves[0], (x, y), 1)));
    if near.all(|it| line.positions[0].content(it).owner().is_none()) {
        let text = format!("is far from the play, with no stone within {NEAR} points");
        facts.push(Fact::new("far_away", FAR_AWAY, 1, text));
    }
    if let Some(three @ Attack::OpenThree) = attack(line, 1) {
        let [_, kind, name] = three.names();
        facts.push(Fact::new(kind, OPEN_THREE, 2, format!("allows {name} at {}", line.name(1))));
    }
    facts
}
