//! Reasons for moves: captures and extra moves, in the mover's turn and in the next ones.

use std::ops::Range;

use plyforge_game::reason::{Explained, Fact, NOTABLE, PlayedLine, later};

use crate::rules::Kalah;

/// The weights of a captured stone and of an extra move.
const PER_STONE: u32 = 20;
const PER_EXTRA_MOVE: u32 = 50;

impl Kalah {
    /// The stones that a pit's capture would store, the capturing one included.
    fn capture_of(&self, pit: u8) -> u32 {
        self.clone().play(pit).captured.into()
    }

    /// The mover's largest capture, and its pit.
    fn largest_capture(&self) -> Option<(u32, u8)> {
        self.playable_pits().map(|pit| (self.capture_of(pit), pit)).max().filter(|it| it.0 > 0)
    }
}

/// The largest capture by these moves of a line, and the first ply that makes it.
fn capture(line: &PlayedLine<Kalah>, plies: impl Iterator<Item = usize>) -> Option<(u32, usize)> {
    let captures = plies.map(|ply| (line.positions[ply].capture_of(line.moves[ply]), ply));
    captures.filter(|it| it.0 > 0).min_by_key(|&(stones, _)| std::cmp::Reverse(stones))
}

/// How many moves of a turn earn another.
fn extra_moves(line: &PlayedLine<Kalah>, turn: Range<usize>) -> usize {
    let goes_on = |ply: usize| !line.positions[ply + 1].rows.has_empty_row();
    turn.filter(|&ply| line.is_own(ply) == line.is_own(ply + 1) && goes_on(ply)).count()
}

/// The capture that the opponent threatened, if the first move takes away most of it.
fn stopped_capture(line: &PlayedLine<Kalah>) -> Option<Fact> {
    let mut passed = line.positions[0].clone();
    passed.pass_turn();
    let (stones, pit) = passed.largest_capture().filter(|_| !line.is_own(1))?;
    let left = line.positions[1].largest_capture().map_or(0, |it| it.0);
    let text = format!("stops {}'s pit {} from capturing {stones}", line.side(1), pit + 1);
    // Less than the same capture made or allowed, which says more.
    let weight = NOTABLE + PER_STONE * stones - PER_STONE / 2;
    (2 * left <= stones).then(|| Fact::new("stops_capture", weight, 1, text))
}

impl Explained for Kalah {
    fn merits(line: &PlayedLine<Self>) -> Vec<Fact> {
        let mut facts = Vec::from_iter(stopped_capture(line));
        let end = line.turn_end(0);
        let next_turn = line.turn_end(end)..line.turn_end(line.turn_end(end));
        if let Some((stones, ply)) = capture(line, (0..end).chain(next_turn)) {
            let text = match ply {
                0 => format!("captures {stones}"),
                _ => format!("prepares {} to capture {stones}{}", line.name(ply), later(ply)),
            };
            facts.push(Fact::new("capture", NOTABLE + PER_STONE * stones, ply + 1, text));
        }
        if let count @ 1.. = extra_moves(line, 0..end) {
            let text = match count {
                1 => "earns an extra move".to_owned(),
                _ => format!("earns {count} extra moves in a row"),
            };
            let weight = NOTABLE + PER_EXTRA_MOVE * count as u32;
            facts.push(Fact::new("extra_move", weight, count, text));
        }
        facts
    }

    fn faults(line: &PlayedLine<Self>) -> Vec<Fact> {
        let start = line.turn_end(0);
        let (reply, mut facts) = (start..line.turn_end(start), Vec::new());
        if let Some((stones, ply)) = capture(line, reply.clone()) {
            let text = format!("lets {} capture {stones}{}", line.name(ply), later(ply));
            facts.push(Fact::new("allows_capture", NOTABLE + PER_STONE * stones, ply + 1, text));
        }
        if let count @ 1.. = extra_moves(line, reply) {
            let text = match count {
                1 => format!("lets {} earn an extra move{}", line.name(start), later(start)),
                _ => format!("lets {} earn {count} extra moves in a row", line.side(start)),
            };
            let weight = NOTABLE + PER_EXTRA_MOVE * count as u32;
            facts.push(Fact::new("allows_extra_move", weight, start + count, text));
        }
        facts
    }

    fn move_name(&self, pit: u8) -> String {
        format!("pit {}", pit + 1)
    }
}
