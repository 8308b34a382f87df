//! The Swap2 opening: proposing three even stones, and choosing a colour.

use fastrand::Rng;
use plyforge::Limits;

use super::board::{Board, Point};
use super::{Brain, Done, play_best};

/// The random openings that share a move's limits. The most even one is proposed.
const CANDIDATES: u32 = 12;
/// How far the stones of an opening lie from its middle, along each axis.
const SPREAD: i64 = 2;

impl Brain<'_> {
    pub(super) fn swap2(&mut self, mut board: Board) -> Done {
        let limits = self.info.limits(&board, &mut self.session.out)?;
        match board.stone_count() {
            0 => self.propose(&board, self.session.limits(limits)),
            // White is to move. Adding two stones would only hand the choice to the opponent.
            3 | 5 => match self.analyse(&board, limits, 1)?.analysis {
                analysis if analysis.verdict.win_chance() < 0.5 => self.accept(board, "SWAP"),
                analysis => {
                    let point = play_best(&mut board, &analysis)?;
                    self.accept(board, point)
                }
            },
            count => Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}")),
        }
    }

    fn propose(&mut self, empty: &Board, limits: Limits) -> Done {
        let mut rng = self.session.seat.options().seed.map_or_else(Rng::new, Rng::with_seed);
        let nodes = limits.nodes.map(|nodes| nodes / u64::from(CANDIDATES));
        let started = self.session.since();
        let mut tried = Vec::new();
        for candidates_left in (1..=CANDIDATES).rev() {
            let time = limits.time.map(|it| it.saturating_sub(started.elapsed()) / candidates_left);
            let (board, stones) = random_opening(empty, &mut rng);
            let found = self.analyse(&board, Limits { time, nodes, ..limits }, 1)?;
            tried.push(((found.analysis.verdict.win_chance() - 0.5).abs(), board, stones));
            if found.was_interrupted || time.is_some_and(|time| time.is_zero()) {
                break;
            }
        }
        let best = tried.into_iter().min_by(|one, other| one.0.total_cmp(&other.0));
        let (_, board, stones) = best.ok_or("there is no opening")?;
        self.accept(board, stones.join(" "))
    }
}

/// Three stones close together. Anywhere will do: it is the edge that offsets Black's lead.
fn random_opening(empty: &Board, rng: &mut Rng) -> (Board, Vec<String>) {
    let [x, y] = [empty.extent.width, empty.extent.height]
        .map(|side| rng.i64(SPREAD..i64::from(side) - SPREAD));
    let (mut board, mut stones) = (empty.clone(), Vec::new());
    while stones.len() < 3 {
        let point = Point { x: x + rng.i64(-SPREAD..=SPREAD), y: y + rng.i64(-SPREAD..=SPREAD) };
        stones.extend(board.play(point).ok().map(|()| point.to_string()));
    }
    (board, stones)
}
