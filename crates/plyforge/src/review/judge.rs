//! The searches behind a review.
//!
//! A game is judged from its end, so the worth of the move played is known from what followed,
//! proofs included. What remains is to find a better move, and to be as sure of that one.

use plyforge_search::hindsight;

use super::{Judgement, Review};
use crate::record::Record;
use crate::{Analysis, Engine, Goal, Limits, Position, Request, Stop, Verdict};

/// A move that is this much worse in hindsight than it looked calls for a look at the others.
const SURPRISE: f64 = 0.05;
/// How many moves that second look values.
const SECOND_LOOK_LINES: usize = 3;
/// A move's budget is in this many parts: two for the first search, and one for each other.
const PARTS: u32 = 5;
/// Keeps the lines of a very long game from taking memory by the square of its length.
const MOST_PLIES: usize = 64;

/// A line with its worth to the player of its first move.
#[derive(Clone)]
struct Choice {
    line: Vec<String>,
    worth: Verdict,
}

impl Choice {
    fn beats(&self, other: &Self) -> bool {
        let merit = |it: &Self| (it.worth.win_chance(), it.worth.value());
        merit(self) > merit(other)
    }
}

struct Judge<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    stop: &'a Stop,
}

impl Engine {
    /// Judges each move of the main line, from the last to the first, and tells `progress` of each.
    ///
    /// `limits` are for one move. Without any it ends only when every position is proven, which in
    /// most games is never. The engine's level plays no part.
    pub fn review(
        &mut self,
        record: &Record,
        limits: Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Judgement),
    ) -> Review {
        let mut judge = Judge { engine: self, limits, stop };
        let mut position = record.position(record.end());
        let mut later = judge.search(&position, 2, 1).verdict;
        let mut moves: Vec<Judgement> = Vec::new();
        let nodes: Vec<_> = record.main_line().collect();
        for (index, &node) in nodes.iter().enumerate().rev() {
            let next_mover = position.viewpoint();
            let worth = if record.is_foul(node) {
                hindsight::of_foul()
            } else {
                position.undo();
                hindsight::of_move(later, position.viewpoint() == next_mover)
            };
            let played = record.last_move(node).unwrap_or_default().to_owned();
            let rest = moves.last().into_iter().flat_map(|next| next.best_line.iter().cloned());
            let line = [played.clone()].into_iter().chain(rest).take(MOST_PLIES).collect();
            let is_forced = position.legal_moves().is_some_and(|legal| legal == [&*played]);
            let mut own = Choice { line, worth };
            let best = if is_forced { own.clone() } else { judge.best(&mut position, &mut own) };
            if stop.is_raised() {
                break;
            }
            later = best.worth;
            let mut judgement = Judgement {
                number: index + 1,
                node,
                player: position.viewpoint(),
                played,
                best_line: best.line,
                before: best.worth,
                after: own.worth,
                is_forced,
                mark: None,
            };
            judgement.mark = judgement.earned_mark();
            progress(&judgement);
            moves.push(judgement);
        }
        moves.reverse();
        Review { moves }
    }
}

impl Judge<'_> {
    fn search(&mut self, position: &Position, parts: u32, lines: usize) -> Analysis {
        let time = self.limits.time.map(|time| time / PARTS * parts);
        let nodes = self.limits.nodes.map(|nodes| nodes / u64::from(PARTS) * u64::from(parts));
        let request = Request::new(Goal::BestMove).with_lines(lines).with_stop(self.stop);
        let request = request.with_limits(self.limits.with_time(time).with_nodes(nodes));
        self.engine.judge(position, &request)
    }

    /// The best line, with the verdict on the position. A proof may also correct `played`.
    fn best(&mut self, position: &mut Position, played: &mut Choice) -> Choice {
        let first = self.search(position, 2, 1);
        let found = Choice { line: first.pv().to_vec(), worth: first.verdict };
        if found.worth.outcome().is_some() {
            return settle(found, played);
        }
        let mut best = played.clone();
        if found.line[0] != played.line[0] && best.worth.win_chance() < 1.0 {
            best = self.better_of(position, best, found.clone());
        }
        if best.worth.win_chance() < found.worth.win_chance() - SURPRISE {
            let second = self.search(position, 1, SECOND_LOOK_LINES);
            if second.verdict.outcome().is_some() {
                return settle(
                    Choice { line: second.pv().to_vec(), worth: second.verdict },
                    played,
                );
            }
            let tried = [&found.line[0], &played.line[0]];
            if let Some(other) = second.lines.into_iter().find(|it| !tried.contains(&&it.pv[0])) {
                best =
                    self.better_of(position, best, Choice { line: other.pv, worth: other.verdict });
            }
        }
        Choice { worth: hindsight::of_position(best.worth), ..best }
    }

    /// Values `other` from the position after it, as the move played was, and keeps the better.
    fn better_of(&mut self, position: &mut Position, best: Choice, mut other: Choice) -> Choice {
        let mover = position.viewpoint();
        if other.worth.outcome().is_none() && position.play(&other.line[0]).is_ok() {
            let after = self.search(position, 1, 1);
            other.worth = hindsight::of_move(after.verdict, position.viewpoint() == mover);
            other.line.splice(1.., after.pv().iter().cloned());
            position.undo();
        }
        if other.beats(&best) { other } else { best }
    }
}

/// The best line in a position that `found` proves. Among equals it is the move played.
fn settle(found: Choice, played: &mut Choice) -> Choice {
    let is_unproven = played.worth.outcome().is_none();
    if found.line[0] == played.line[0] {
        *played = found.clone();
    } else if is_unproven && played.beats(&found) {
        // No move is worth more than the position.
        played.worth = hindsight::of_position(found.worth);
    } else if !is_unproven && !found.beats(played) {
        return Choice { line: played.line.clone(), ..found };
    }
    found
}
