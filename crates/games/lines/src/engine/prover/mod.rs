//! The search for a win by threats that holds against every defence.
//!
//! It is a depth-first proof-number search with one number: the *cost* of a position guesses how
//! much work its proof will take. The winner tries the cheapest move and the defender the dearest.
//! Guesses only steer. The winner's moves are pruned freely; the defender's only by
//! [`Tactics::answers`] and [`Tactics::defences`].

mod brief;
mod cost;
mod line;

use plyforge_game::hash::mix;
use plyforge_game::view::Cell;
use plyforge_game::{Outcome, Player};
use plyforge_search::SearchContext;
use plyforge_search::tree::{Coverage, Proof};
use plyforge_search::tt::{TtData, TtKey};

use crate::engine::eval::BIT;
use crate::engine::point::Point;
use crate::engine::tactics::{Tactics, dedup_from};
use crate::engine::tree::ThreatTree;
use crate::rules::grid::{Content, stone_key};
pub use brief::Brief;
use cost::{HOPELESS, Status, doubled, first_cost, scaled};

/// The plies from the root at which a line is given up.
const MAX_PLY: usize = 160;
/// How many checks the search for a win by fours may try in a new position.
const CHECKS: u32 = 40;
/// How many moves the winner tries, besides checks.
const ATTACK_WIDTH: usize = 16;
/// How many moves stand for all when the defender is under no plain threat.
const DEFENCE_WIDTH: usize = 5;
/// The factor on the cost of those few, for the rest that will follow, in sixteenths.
const UNFORCED_FACTOR: u32 = 64;
/// The sixteenths of a doubling that each bit of surprise adds to the cost of an untried move.
const SURPRISE_COST: i32 = 12;
/// The factor on the cost of an untried move that has won in a like position, in sixteenths.
const HINT_FACTOR: u32 = 2;
/// How far past the second cheapest move the cheapest is followed, in sixteenths of its cost.
/// Going well past saves coming back too often.
const PERSISTENCE: u32 = 28;
/// The slots of the table of moves that have won.
const REMEMBERED: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Edge {
    point: Point,
    status: Status,
}

/// What the prover keeps between attempts.
#[derive(Default)]
pub struct Notebook {
    /// The moves of all the positions on the current path.
    edges: Vec<Edge>,
    /// The last move that won, by [`Path::plan`]. Most defences fail to the same play.
    wins: Vec<Option<Point>>,
}

/// How a position was reached.
#[derive(Clone, Copy, Default)]
struct Path {
    ply: usize,
    /// A hash of the winner's moves, but for those forced by a check.
    plan: u64,
    /// A hash of the defender's last move.
    reply: u64,
}

impl Path {
    /// Where a winning move is remembered: for this reply, and for any.
    fn slots(self) -> [usize; 2] {
        [self.plan ^ self.reply, self.plan].map(|hash| hash as usize % REMEMBERED)
    }
}

/// One context.
pub struct Prover<'p, 'a, T> {
    pub tree: &'p mut ThreatTree<T>,
    pub notebook: &'p mut Notebook,
    pub context: &'p mut SearchContext<'a>,
    pub winner: Player,
}

impl<T: Tactics> Prover<'_, '_, T> {
    pub fn prove(&mut self) -> Option<Proof<Cell>> {
        self.notebook.wins.resize(REMEMBERED, None);
        let path = Path { plan: self.tree.board.key(), ..Path::default() };
        let Status::Won(plies) = self.visit(HOPELESS, path) else { return None };
        let mut line = Vec::new();
        self.read_line(plies, &mut line);
        let is_enough = !line.is_empty() || !self.is_winner_to_move();
        is_enough.then_some(Proof { plies, line })
    }

    fn is_winner_to_move(&self) -> bool {
        self.tree.board.mover() == self.winner
    }

    fn hash(&self, key: u64) -> TtKey {
        TtKey::from_hash(key ^ mix(!u64::from(self.winner.number())))
    }

    fn probe(&self, key: TtKey) -> Option<Status> {
        self.context.probe(key).map(|data| Status::unpack(data.payload as u32))
    }

    fn known_after(&mut self, point: Point) -> Option<Status> {
        let key = self.tree.board.key_after(point);
        self.probe(self.hash(key))
    }

    /// Works on the position until it is proven, its cost reaches `limit`, or the nodes run out.
    fn visit(&mut self, limit: u32, path: Path) -> Status {
        if let Some(status) = self.at_a_glance() {
            return status;
        }
        if path.ply >= MAX_PLY {
            return Status::Open(HOPELESS);
        }
        let (hash, nodes) = (self.hash(self.tree.board.key()), self.context.counter.nodes());
        let first = self.notebook.edges.len();
        let status = match self.probe(hash) {
            Some(won @ Status::Won(_)) if path.ply > 0 => return won,
            known if self.is_winner_to_move() => self.attack(known.is_none(), limit, path),
            _ => self.defend(limit, path),
        };
        self.notebook.edges.truncate(first);
        let cost = self.context.counter.nodes() - nodes;
        self.context.store(hash, TtData::from_nodes(status.pack().into(), cost));
        status
    }

    fn at_a_glance(&self) -> Option<Status> {
        let board = &self.tree.board;
        let (outcome, plies) = match board.outcome() {
            Some(outcome) => (outcome, 0),
            None => (Outcome::Win, board.plain_win()?.1),
        };
        let wanted = if self.is_winner_to_move() { Outcome::Win } else { Outcome::Loss };
        Some(if outcome == wanted { Status::Won(plies) } else { Status::Open(HOPELESS) })
    }

    /// Visits the position after an edge's move, unless the nodes have run out.
    fn follow(&mut self, at: usize, limit: u32, mut path: Path) -> Option<()> {
        self.context.counter.tick().ok()?;
        let (point, board) = (self.notebook.edges[at].point, &mut self.tree.board);
        let stone = stone_key(board.field().cell(point), board.mover());
        match board.mover() == self.winner {
            true if board.is_in_check() => {}
            true => path.plan ^= stone,
            false => path.reply = stone,
        }
        let undo = board.make(point);
        let status = self.visit(limit, Path { ply: path.ply + 1, ..path });
        self.tree.board.undo(point, undo);
        self.notebook.edges[at].status = status;
        Some(())
    }

    fn attack(&mut self, is_new: bool, limit: u32, path: Path) -> Status {
        if (is_new || path.ply == 0)
            && let Some((_, plies)) = self.tree.win_by_fours(CHECKS, u32::MAX)
        {
            return Status::Won(plies);
        }
        let board = &self.tree.board;
        let is_in_check = board.is_in_check();
        let is_empty = |&point: &Point| board.field().content(point) == Content::Empty;
        let hint = path.slots().into_iter().find_map(|it| self.notebook.wins[it].filter(is_empty));
        // The estimate means little until a check is answered.
        let guess = if is_in_check { 1 } else { first_cost(self.tree.estimate()) };
        if is_new && !is_in_check && hint.is_none() && guess >= limit {
            return Status::Open(guess);
        }
        let first = self.notebook.edges.len();
        self.list_attacks(guess, hint.filter(|_| !is_in_check));
        loop {
            let (mut best, mut least, mut second) = (first, Status::Open(HOPELESS), HOPELESS);
            for (at, edge) in self.notebook.edges.iter().enumerate().skip(first) {
                second = second.min(edge.status.max(least).cost());
                if edge.status < least {
                    (best, least) = (at, edge.status);
                }
            }
            if let Status::Won(plies) = least {
                for slot in path.slots().into_iter().filter(|_| !is_in_check) {
                    self.notebook.wins[slot] = Some(self.notebook.edges[best].point);
                }
                return Status::Won(plies + 1);
            }
            let next = limit.min(scaled(second, PERSISTENCE).saturating_add(2));
            if least.cost() >= limit || self.follow(best, next, path).is_none() {
                return least;
            }
        }
    }

    /// Pushes the winner's moves. An untried one costs more the less likely it is.
    fn list_attacks(&mut self, guess: u32, hint: Option<Point>) {
        let tree = &mut *self.tree;
        if !tree.list_forced() {
            tree.list_likeliest(ATTACK_WIDTH);
            tree.board.checks(true, &mut tree.moves);
            tree.moves.extend(hint.filter(|&point| tree.board.is_legal(point)));
            dedup_from(&mut tree.moves, 0);
        }
        tree.sort_moves();
        for rank in 0..self.tree.moves.len() {
            let point = self.tree.moves[rank];
            let surprise = self.tree.rated[0].logit - self.tree.rated[rank].logit;
            let untried = match hint == Some(point) {
                true => scaled(guess, HINT_FACTOR),
                false => scaled(guess, doubled(surprise * SURPRISE_COST / BIT)),
            };
            let status = self.known_after(point).unwrap_or(Status::Open(untried));
            self.notebook.edges.push(Edge { point, status });
        }
        self.tree.moves.clear();
    }

    /// Without a threat every legal move must be refuted, but the likeliest stand for all until
    /// they are.
    fn defend(&mut self, limit: u32, path: Path) -> Status {
        let first = self.notebook.edges.len();
        if self.tree.list_forced() {
            self.push_defences();
            return self.refute(first, limit, 16, path);
        }
        if !self.tree.board.field().is_small() {
            return Status::Open(HOPELESS);
        }
        let coverage = self.tree.list_likeliest(DEFENCE_WIDTH);
        self.push_defences();
        let status = self.refute(first, limit, UNFORCED_FACTOR, path);
        if coverage == Coverage::Complete || matches!(status, Status::Open(_)) {
            return status;
        }
        self.notebook.edges.truncate(first);
        self.tree.list_all();
        self.push_defences();
        self.refute(first, limit, 16, path)
    }

    /// Pushes the listed moves. An untried one costs nothing.
    fn push_defences(&mut self) {
        self.tree.sort_moves();
        for at in 0..self.tree.moves.len() {
            let point = self.tree.moves[at];
            let status = self.known_after(point).unwrap_or(Status::Open(0));
            self.notebook.edges.push(Edge { point, status });
        }
        self.tree.moves.clear();
    }

    /// Works on the defences from `first` on, whose joint cost is scaled by `sixteenths`.
    fn refute(&mut self, first: usize, limit: u32, sixteenths: u32, path: Path) -> Status {
        loop {
            let (mut worst, mut most, mut sum, mut untried) = (first, Status::Won(0), 0, None);
            for (at, edge) in self.notebook.edges.iter().enumerate().skip(first) {
                sum += u64::from(edge.status.cost());
                if edge.status > most {
                    (worst, most) = (at, edge.status);
                }
                untried = untried.or((edge.status == Status::Open(0)).then_some(at));
            }
            let dearest = match most {
                Status::Won(plies) => return Status::Won(plies + 1),
                Status::Open(HOPELESS) => return most,
                Status::Open(cost) => cost,
            };
            let others = (sum - u64::from(dearest)).min(u64::from(HOPELESS) / 2) as u32;
            let cost = scaled((dearest + others + 1).min(HOPELESS - 1), sixteenths);
            let room = (u64::from(limit) * 16 / u64::from(sixteenths)) as u32;
            let (at, next) = match untried {
                Some(at) => (at, 1),
                None => (worst, room.saturating_sub(others).max(dearest + 1)),
            };
            if cost >= limit && dearest > 0 || self.follow(at, next, path).is_none() {
                return Status::Open(cost);
            }
        }
    }
}
