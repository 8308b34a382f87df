//! Reasons for moves: corners, the squares beside them, and mobility.

use plyforge_game::Game;
use plyforge_game::reason::{Explained, Fact, PlayedLine, later};

use super::bitboard::{CORNERS, Squares, neighbours_of};
use crate::rules::{Move, Reversi, playable};

const CORNER: u32 = 500;
const PASS: u32 = 400;
const DENIED_CORNER: u32 = 350;
const X_SQUARE: u32 = 300;
const C_SQUARE: u32 = 150;
const MOBILITY: u32 = 50;
/// A corner that is taken later in a line has little to do with its first move.
const CORNER_PLIES: usize = 8;
/// The least difference in the number of moves that is worth a word.
const MOBILITY_GAP: u32 = 2;

/// The first ply at which one side takes a corner.
fn corner(line: &PlayedLine<Reversi>, is_own: bool) -> Option<usize> {
    let is_corner = |mv: Move| mv.square().is_some_and(|it| CORNERS >> it & 1 == 1);
    (0..line.moves.len().min(CORNER_PLIES))
        .find(|&ply| line.is_own(ply) == is_own && is_corner(line.moves[ply]))
}

fn mobility(position: &Reversi) -> u32 {
    position.playable.count_ones()
}

fn moves(number: u32) -> String {
    format!("{number} move{}", if number == 1 { "" } else { "s" })
}

/// The first move, if it is on an X-square or a C-square of a corner that stays empty.
fn beside_corner(line: &PlayedLine<Reversi>) -> Option<Fact> {
    let square = line.moves[0].square()?;
    let corner =
        Squares(neighbours_of(square) & CORNERS & line.positions[0].discs.empty()).next()?;
    let (kind, weight, name) = match square.abs_diff(corner) {
        1 | 8 => ("c_square", C_SQUARE, "a C-square"),
        _ => ("x_square", X_SQUARE, "the X-square"),
    };
    let text = format!("takes {name} beside the empty corner {}", Move::to(corner));
    Some(Fact::new(kind, weight, 1, text))
}

impl Explained for Reversi {
    fn merits(line: &PlayedLine<Self>) -> Vec<Fact> {
        let (before, after, opponent) = (&line.positions[0], &line.positions[1], line.side(1));
        let mut facts = Vec::new();
        if let Some(ply) = corner(line, true) {
            let verb = if ply == 0 { "takes" } else { "gains" };
            let text = format!("{verb} the corner {}{}", line.name(ply), later(ply));
            facts.push(Fact::new("corner", CORNER, ply + 1, text));
        }
        let denied = playable(before.discs.passed()) & CORNERS & after.discs.empty();
        if let (Some(corner), 0) = (Squares(denied).next(), after.playable & CORNERS) {
            let text = format!("keeps {opponent} out of the corner {}", Move::to(corner));
            facts.push(Fact::new("denies_corner", DENIED_CORNER, 1, text));
        }
        let others = before.moves().into_iter().filter(|&it| it != line.moves[0]);
        let fewest = others.map(|it| mobility(&before.after(it))).min();
        if after.must_pass() {
            facts.push(Fact::new("pass", PASS, 1, format!("leaves {opponent} without a move")));
        } else if fewest.is_some_and(|it| mobility(after) < it) {
            let text = format!("leaves {opponent} the least choice: {}", moves(mobility(after)));
            facts.push(Fact::new("mobility", MOBILITY, 1, text));
        }
        facts
    }

    fn faults(line: &PlayedLine<Self>) -> Vec<Fact> {
        let mut facts = Vec::from_iter(beside_corner(line));
        if let Some(ply) = corner(line, false) {
            let text = format!("gives up the corner {}{}", line.name(ply), later(ply));
            facts.push(Fact::new("allows_corner", CORNER, ply + 1, text));
        }
        if line.positions.get(2).is_some_and(Self::must_pass) {
            let text = format!("leaves {} without a move after {}", line.side(0), line.name(1));
            facts.push(Fact::new("allows_pass", PASS, 2, text));
        }
        facts
    }

    fn contrast(played: &PlayedLine<Self>, best: &PlayedLine<Self>) -> Option<Fact> {
        let counts = |ply: usize| {
            Some((mobility(played.positions.get(ply)?), mobility(best.positions.get(ply)?)))
        };
        let other = best.name(0);
        if let Some((more, fewer)) = counts(1).filter(|it| it.0 >= it.1 + MOBILITY_GAP) {
            let (side, more) = (played.side(1), moves(more));
            let text = format!("gives {side} {more}, where {other} gives {fewer}");
            return Some(Fact::new("worse_opponent_mobility", MOBILITY, 1, text));
        }
        let (fewer, more) = counts(2).filter(|it| it.0 + MOBILITY_GAP <= it.1)?;
        let (side, fewer, reply) = (played.side(0), moves(fewer), played.name(1));
        let text = format!(
            "leaves {side} {fewer} after {reply}, where {other} leaves {more} after {}",
            best.name(1)
        );
        Some(Fact::new("worse_mobility", MOBILITY, 2, text))
    }
}
