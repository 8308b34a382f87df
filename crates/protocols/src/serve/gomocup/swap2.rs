//! The Swap2 opening: proposing three even stones, and choosing a colour.

use fastrand::Rng;
use plyforge::Limits;

use super::board::StoneBoard;
use super::state::{CommandResult, GomocupState, play_best};
use crate::gomocup::GomocupPoint;

/// How many openings each round tries, which are the most even of the round before. The rounds
/// have equal shares of the limits.
const ROUNDS: [usize; 3] = [64, 12, 3];
/// How far the stones of an opening lie from its middle, along each axis.
const SPREAD: i64 = 2;

pub fn answer(state: &mut GomocupState<'_>, mut board: StoneBoard) -> CommandResult {
    let limits = state.info.limits(&board, &mut state.host.out)?;
    match board.stone_count() {
        0 => propose(state, &board, state.host.limits(limits)),
        // White is to move. Adding two stones would only hand the choice to the opponent.
        3 | 5 => match state.search(&board, limits, 1)?.analysis {
            analysis if analysis.verdict.win_chance() < 0.5 => state.accept(board, "SWAP"),
            analysis => {
                let point = play_best(&mut board, &analysis)?;
                state.accept(board, point)
            }
        },
        count => Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}")),
    }
}

fn propose(state: &mut GomocupState<'_>, empty: &StoneBoard, limits: Limits) -> CommandResult {
    let mut rng = state.host.slot.options().seed.map_or_else(Rng::new, Rng::with_seed);
    let mut openings: Vec<_> = (0..ROUNDS[0]).map(|_| random_opening(empty, &mut rng)).collect();
    let started = state.host.since();
    for (round, count) in ROUNDS.into_iter().enumerate() {
        let nodes = limits.nodes.map(|nodes| nodes / (ROUNDS.len() * count) as u64);
        let end = limits.time.map(|time| time / ROUNDS.len() as u32 * (round as u32 + 1));
        let (mut tried, mut was_interrupted) = (Vec::new(), false);
        for (opening, left) in openings.drain(..).zip((1..=count as u32).rev()) {
            let time = end.map(|end| end.saturating_sub(started.elapsed()) / left);
            let share = limits.with_time(time).with_nodes(nodes);
            let result = state.search(&opening.0, share, 1)?;
            tried.push(((result.analysis.verdict.win_chance() - 0.5).abs(), opening));
            was_interrupted = result.was_interrupted;
            if was_interrupted || time.is_some_and(|time| time.is_zero()) {
                break;
            }
        }
        tried.sort_by(|one, other| one.0.total_cmp(&other.0));
        openings.extend(tried.into_iter().map(|(_, opening)| opening));
        if was_interrupted {
            break;
        }
    }
    let (board, stones) = openings.into_iter().next().ok_or("there is no opening")?;
    state.accept(board, stones.join(" "))
}

/// Three stones close together. Anywhere will do: it is the edge that offsets Black's lead.
fn random_opening(empty: &StoneBoard, rng: &mut Rng) -> (StoneBoard, Vec<String>) {
    let [x, y] =
        [empty.grid.width, empty.grid.height].map(|side| rng.i64(SPREAD..i64::from(side) - SPREAD));
    let (mut board, mut stones) = (empty.clone(), Vec::new());
    while stones.len() < 3 {
        let point =
            GomocupPoint { x: x + rng.i64(-SPREAD..=SPREAD), y: y + rng.i64(-SPREAD..=SPREAD) };
        stones.extend(board.play(point).ok().map(|()| point.to_string()));
    }
    (board, stones)
}
