//! Each reason is replayed by the rules: its claim must hold of its line, and not of the other.
//!
//! The claims are checked here by other means than those that find them.

mod connect4;
mod kalah;
mod reversi;
mod rows;

use std::collections::BTreeSet;

use fastrand::Rng;
use plyforge::review::Reason;
use plyforge::view::{Cell, Change};
use plyforge::{Game, GameResult, Player, Position};

const LINE_PLIES: usize = 8;
const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A line of one move or more, with the position before each and after the last.
struct Shown<'a> {
    moves: &'a [String],
    positions: &'a [Position],
}

impl Shown<'_> {
    fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    fn last(&self) -> &str {
        &self.moves[self.moves.len() - 1]
    }

    /// Who makes the move that is explained.
    fn player(&self) -> Player {
        self.positions[0].viewpoint()
    }

    fn is_own(&self, ply: usize) -> bool {
        self.positions[ply].viewpoint() == self.player()
    }

    /// Whether the last move is by the side that a merit, or else a fault, is about.
    fn ends_with(&self, is_merit: bool) -> bool {
        self.is_own(self.moves.len() - 1) == is_merit
    }

    /// Where the move at `ply` puts its piece.
    fn cell(&self, ply: usize) -> Option<Cell> {
        match self.positions[ply + 1].last_change()? {
            Change::Place { cell, .. } => Some(cell),
            _ => None,
        }
    }
}

/// Whether a claim, given as its kind and text, holds of exactly this line.
type Check = fn(&Shown<'_>, &str, &str) -> bool;

fn step(cell: Cell, way: (i32, i32), steps: i32) -> Cell {
    Cell { x: cell.x + way.0 * steps, y: cell.y + way.1 * steps }
}

/// Whether `text` has `phrase` as whole words.
fn says(text: &str, phrase: &str) -> bool {
    format!(" {} ", text.replace(',', "").replace(": ", " ")).contains(&format!(" {phrase} "))
}

fn after(position: &Position, mv: &str) -> Position {
    let mut next = position.clone();
    next.play(mv).unwrap();
    next
}

/// The same board with the other side to move, where a setup ends in one of these two marks.
fn passed(position: &Position, marks: [char; 2]) -> Position {
    let mut setup = position.setup();
    let other = marks[usize::from(setup.pop() == Some(marks[0]))];
    position.game().position(&format!("{setup}{other}")).unwrap()
}

fn holds(check: Check, start: &Position, moves: &[String], kind: &str, text: &str) -> bool {
    let mut positions = vec![start.clone()];
    moves.iter().for_each(|mv| positions.push(after(&positions[positions.len() - 1], mv)));
    let shown = Shown { moves, positions: &positions };
    let has_won = |player| shown.end().result() == Some(GameResult::Win(player));
    match kind {
        "win" => moves.len() == 1 && has_won(shown.player()),
        "loss" => moves.len() == 1 && has_won(shown.player().other()),
        "allows_win" => {
            let is_reply = moves.len() == 2 && !shown.is_own(1);
            is_reply && has_won(shown.player().other()) && text.ends_with(shown.last())
        }
        _ => check(&shown, kind, text),
    }
}

/// A random move. On a large board it is close to a recent one, so that rows and captures arise.
fn random_move(position: &Position, rng: &mut Rng) -> Option<String> {
    let (legal, moves) = (position.nearby_moves(), position.moves());
    let back = [1, 2, 2, 3, 4, 4, 6, 8][rng.usize(..8)];
    let near = position.grid().filter(|_| legal.len() > 30).and_then(|grid| {
        let anchor = grid.cell(moves.get(moves.len().saturating_sub(back))?)?;
        let mut near = (0..8).map(|_| step(anchor, WAYS[rng.usize(..4)], rng.i32(-2..=2)));
        near.find_map(|cell| grid.name(cell).filter(|it| legal.contains(it)))
    });
    near.or_else(|| rng.choice(legal))
}

fn random_line(position: &Position, rng: &mut Rng) -> Vec<String> {
    let mut position = position.clone();
    let next = || position.play(&random_move(&position, rng)?).ok();
    std::iter::from_fn(next).take(LINE_PLIES).collect()
}

/// Checks a reason, and gives the kind of its claim.
fn verify(check: Check, start: &Position, reason: &Reason, other: &[String]) -> String {
    let Reason { kind, text, line, .. } = reason;
    let (kind, text) = match kind.strip_prefix("misses_") {
        Some(kind) => (kind, text.split_once(&format!("{}, which ", line[0])).unwrap().1),
        None => (kind.as_str(), text.as_str()),
    };
    let context = format!("{reason:?} in {start:?} beside {other:?}");
    if kind.starts_with("worse_") {
        assert!(reversi::is_contrast(start, line, other, text), "{context}");
        return kind.to_owned();
    }
    assert!(holds(check, start, line, kind, text), "untrue: {context}");
    assert!(!text.contains("later") || says(text, &format!("{} moves later", line.len() - 1)));
    let is_shared = (1..=other.len()).any(|plies| holds(check, start, &other[..plies], kind, text));
    assert!(!is_shared, "true of both: {context}");
    kind.to_owned()
}

/// Explains random lines at every move of random games, and gives the kinds of claim that came up.
fn explore(check: Check, games: &[&str], rounds: u64) -> String {
    let mut kinds = BTreeSet::new();
    for (game, seed) in games.iter().flat_map(|it| (0..rounds).map(move |seed| (it, seed))) {
        let (mut position, rng) =
            (game.parse::<Game>().unwrap().start(), &mut Rng::with_seed(seed));
        while position.result().is_none() && position.ply() < 60 {
            let (played, best) = (random_line(&position, rng), random_line(&position, rng));
            if let Some(reason) = Reason::in_favour(&position, &best) {
                assert!(best.starts_with(&reason.line));
                kinds.insert(verify(check, &position, &reason, &[]));
            }
            if let Some(reason) = Reason::against(&position, &played, &best)
                && played[0] != best[0]
            {
                let is_missed = reason.kind.starts_with("misses_");
                let [own, other] = if is_missed { [&best, &played] } else { [&played, &best] };
                assert_eq!(reason.line[0], own[0]);
                kinds.insert(verify(check, &position, &reason, other));
            }
            position.play(&played[0]).unwrap();
        }
    }
    Vec::from_iter(kinds).join(" ")
}

fn against(game: &str, position: &str, played: &str, best: &str) -> Option<String> {
    let position = game.parse::<Game>().unwrap().position(position).unwrap();
    let line = |moves: &str| moves.split(' ').map(str::to_owned).collect::<Vec<_>>();
    Reason::against(&position, &line(played), &line(best)).map(|it| it.text)
}

#[test]
fn a_fault_that_the_best_move_shares_is_no_reason() {
    // After either move Red can make the double threat, though only one of the lines shows it.
    assert_eq!(against("connect4", "4 4 5", "5 3", "4 4"), None);
    let threats = "p1=g8,h8,i8,j8 p2=a1,a3,a5 turn=2";
    assert_eq!(
        against("gomoku", threats, "a7 f8", "f8 k8").unwrap(),
        "misses f8, which blocks a four"
    );
}

#[test]
fn a_win_that_is_allowed_is_found_without_a_line() {
    let reason = against("connect4", "1 2 1 2 1", "2", "1");
    assert_eq!(reason.unwrap(), "does not block the opponent's threat in column 1");
}

#[test]
fn a_line_that_is_not_legal_gives_no_reason() {
    assert_eq!(against("reversi", "start", "a1", "f5"), None);
    assert_eq!(against("kalah", "start", "1", "9"), None);
}
