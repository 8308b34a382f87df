//! Judging every move of a game, to show where it was lost.
//!
//! ```
//! use plyforge::record::Record;
//! use plyforge::review::Mark;
//! use plyforge::{Engine, EngineOptions, Game, Limits, Stop};
//!
//! let game: Game = "connect4:width=5,height=4".parse()?;
//! let record = Record::new(&game.position("3 3 2 3 4 1 5")?);
//! let mut engine = Engine::new(EngineOptions::default())?;
//! let limits = Limits::default().with_nodes(100_000);
//! let review = engine.review(&record, limits, &Stop::new(), |_| {});
//! let deciding = review.deciding_move().expect("a won position was lost");
//! assert_eq!((deciding.number, deciding.mark), (4, Some(Mark::MissedWin)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod judge;

use std::fmt;

use crate::record::{Node, Record};
use crate::{Outcome, Player, Verdict};

/// The least loss of winning chances that earns each mark.
const MARKS: [(f64, Mark); 3] =
    [(0.25, Mark::Blunder), (0.15, Mark::Mistake), (INACCURACY, Mark::Inaccuracy)];
const INACCURACY: f64 = 0.07;
/// The loss of winning chances that makes a move e times less accurate.
const ACCURACY_SCALE: f64 = 0.2;
/// How much of a better line goes into a record, unless it is a forced win to the end.
const VARIATION_PLIES: usize = 8;

/// What is wrong with a move. It is displayed in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// It loses at least 0.07 of the expected score.
    Inaccuracy,
    /// It loses at least 0.15.
    Mistake,
    /// It loses at least 0.25.
    Blunder,
    /// It loses at least 0.07, and another move is proven to win.
    MissedWin,
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed forced win",
        })
    }
}

/// One move, judged. The verdicts are seen from its player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// Its place in the main line, from 1.
    pub number: usize,
    /// The node that it leads to.
    pub node: Node,
    /// Who played it.
    pub player: Player,
    /// The move.
    pub played: String,
    /// The best line found. Never empty; it starts with `played` if nothing is better.
    pub best_line: Vec<String>,
    /// The worth of the position before the move.
    pub before: Verdict,
    /// The worth of the move.
    pub after: Verdict,
    /// Whether it was the only legal move.
    pub is_forced: bool,
    /// What is wrong with it, if anything.
    pub mark: Option<Mark>,
}

impl Judgement {
    /// What the move gave up, in the game's [`Unit`](crate::Unit).
    pub fn value_lost(&self) -> f64 {
        (self.before.value() - self.after.value()).max(0.0)
    }

    /// What the move gave up of the expected score, 0 to 1.
    pub fn chances_lost(&self) -> f64 {
        (self.before.win_chance() - self.after.win_chance()).max(0.0)
    }

    /// Whether the outcome is proven both before the move and after it.
    pub fn is_proven(&self) -> bool {
        self.before.outcome().is_some() && self.after.outcome().is_some()
    }

    /// A player's expected score after the move.
    pub fn chances_of(&self, player: Player) -> f64 {
        let own = self.after.win_chance();
        if player == self.player { own } else { 1.0 - own }
    }

    fn earned_mark(&self) -> Option<Mark> {
        let (_, mark) = MARKS.into_iter().find(|&(least, _)| self.chances_lost() >= least)?;
        Some(if self.before.outcome() == Some(Outcome::Win) { Mark::MissedWin } else { mark })
    }
}

/// The judgements of a game's main line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The moves in the order played. If the review was stopped, the earliest are missing.
    pub moves: Vec<Judgement>,
}

impl Review {
    /// The move that gave up the most of what its player never got back, if that earns a mark.
    pub fn deciding_move(&self) -> Option<&Judgement> {
        let mut best_later = [0.0_f64; 2];
        let mut deciding = (INACCURACY, None);
        for judgement in self.moves.iter().rev() {
            for player in Player::BOTH {
                let best = &mut best_later[player.index()];
                *best = best.max(judgement.chances_of(player));
            }
            let for_good = judgement.before.win_chance() - best_later[judgement.player.index()];
            if for_good >= deciding.0 {
                deciding = (for_good, Some(judgement));
            }
        }
        deciding.1
    }

    /// The mean of 100 × e^(−5 × chances lost) over the moves that a player had a choice of.
    pub fn accuracy(&self, player: Player) -> Option<f64> {
        let choices = || self.moves.iter().filter(|it| it.player == player && !it.is_forced);
        let sum: f64 = choices().map(|it| (-it.chances_lost() / ACCURACY_SCALE).exp()).sum();
        choices().next().map(|_| 100.0 * sum / choices().count() as f64)
    }

    /// Gives each marked move of the reviewed record a comment, and the better line as a variation.
    pub fn annotate(&self, record: &mut Record) {
        let deciding = self.deciding_move().map(|it| it.number);
        for judgement in &self.moves {
            let (Some(mark), Some(parent)) = (judgement.mark, record.parent(judgement.node)) else {
                continue;
            };
            let [before, after] =
                [judgement.before, judgement.after].map(|it| it.win_chance() * 100.0);
            let basis = if judgement.is_proven() { "proven" } else { "estimated" };
            let decides =
                if deciding == Some(judgement.number) { " It decided the game." } else { "" };
            let (best, mark) = (&judgement.best_line[0], mark.to_string());
            let comment = format!(
                "{}{}: chances fall from {before:.0}% to {after:.0}% ({basis}). Better is {best}.{decides}",
                mark[..1].to_uppercase(),
                &mark[1..]
            );
            record.add_comment(judgement.node, &comment);
            let length = judgement.before.plies().map_or(VARIATION_PLIES, |plies| plies as usize);
            let mut line = judgement.best_line.iter().take(length);
            line.try_fold(parent, |node, mv| record.play(node, mv).ok());
        }
    }
}
