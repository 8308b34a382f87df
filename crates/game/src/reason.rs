//! Why a move is good or bad, in a teacher's words.
//!
//! A game lists the [`Fact`]s that its rules show of one line. Choosing among them, so that a reason
//! tells a move from the best one, is written once, here.

use crate::GameResult;
use crate::text::Notation;
use crate::view::Visible;

/// A merit of less weight is worth a hint, but does not explain why another move is a mistake.
pub const NOTABLE: u32 = 100;
/// The least weight of a fact that all but ends the game.
pub const DECISIVE: u32 = 100_000;
/// The weight of allowing a win at once. A game that can say more of it gives that more.
pub const ALLOWS_WIN: u32 = 3 * DECISIVE;
/// The weight of ending the game.
const ENDS: u32 = 4 * DECISIVE;
/// How much of a line is looked at.
const MOST_PLIES: usize = 64;
/// A fact that takes more moves to show teaches nothing of the first.
const MOST_SHOWN: usize = 12;

/// A game whose moves can be explained. Without any method, only wins at once are.
///
/// Each list has at most one fact of a kind.
pub trait Explained: Notation + Visible {
    /// What speaks for the first move of a line.
    fn merits(_line: &PlayedLine<Self>) -> Vec<Fact> {
        Vec::new()
    }

    /// What speaks against it.
    fn faults(_line: &PlayedLine<Self>) -> Vec<Fact> {
        Vec::new()
    }

    /// A measure by which a move falls short of the best one, for when no fact tells them apart.
    /// Its kind starts with `worse_`, and its text may name the best move.
    fn contrast(_played: &PlayedLine<Self>, _best: &PlayedLine<Self>) -> Option<Fact> {
        None
    }

    /// A move within a sentence: `column 3`.
    fn move_name(&self, mv: Self::Move) -> String {
        self.write_move(mv)
    }
}

/// Something that the rules show of a line's first move.
#[derive(Clone, Debug)]
pub struct Fact {
    /// Its name in JSON.
    pub kind: &'static str,
    /// How much it matters beside the game's other facts.
    pub weight: u32,
    /// How many moves of the line show it.
    pub plies: usize,
    /// What the move does: `allows a double three at h9`.
    pub text: String,
}

impl Fact {
    /// A fact that the first `plies` moves show.
    pub fn new(kind: &'static str, weight: u32, plies: usize, text: impl Into<String>) -> Self {
        Self { kind, weight, plies, text: text.into() }
    }

    /// Whether this says as much as `other` does.
    fn covers(&self, other: &Self) -> bool {
        self.kind == other.kind && self.weight >= other.weight.min(DECISIVE)
    }
}

/// The weight of a decisive fact that takes `plies` moves to show. Sooner is weightier.
pub fn decisive(plies: usize) -> u32 {
    2 * DECISIVE - plies as u32
}

/// `, 4 moves later` for the move at `ply` of a line, unless it is the first or the reply.
pub fn later(ply: usize) -> String {
    if ply < 2 { String::new() } else { format!(", {ply} moves later") }
}

/// One legal move or more, with the positions on the way.
#[derive(Clone, Debug)]
pub struct PlayedLine<G: Explained> {
    /// The moves.
    pub moves: Vec<G::Move>,
    /// The position before each move, and that after the last.
    pub positions: Vec<G>,
}

impl<G: Explained> PlayedLine<G> {
    /// As much of a line as is legal, if any is.
    pub fn read(start: &G, line: &[String]) -> Option<Self> {
        let mut played = Self { moves: Vec::new(), positions: vec![start.clone()] };
        for text in line.iter().take(MOST_PLIES) {
            let end = played.end();
            let Some(Ok(mv)) = end.result().is_none().then(|| end.read_move(text)) else { break };
            played.positions.push(end.after(mv));
            played.moves.push(mv);
        }
        (!played.moves.is_empty()).then_some(played)
    }

    /// The position after the last move.
    pub fn end(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// Whether the player of the first move is to move after `ply` moves.
    pub fn is_own(&self, ply: usize) -> bool {
        self.positions[ply].mover() == self.positions[0].mover()
    }

    /// Who is to move after `ply` moves. No colour is named, as a board may exchange them.
    pub fn side(&self, ply: usize) -> &'static str {
        if self.is_own(ply) { "the player" } else { "the opponent" }
    }

    /// The name of the move at `ply`.
    pub fn name(&self, ply: usize) -> String {
        self.positions[ply].move_name(self.moves[ply])
    }

    /// Where the run of one player's moves that starts at `ply` ends.
    pub fn turn_end(&self, ply: usize) -> usize {
        let length = self.moves.len();
        (ply..length).find(|&it| self.is_own(it) != self.is_own(ply)).unwrap_or(length)
    }

    fn written(&self) -> Vec<String> {
        self.moves.iter().map(|&mv| self.positions[0].write_move(mv)).collect()
    }

    /// Whether the move at `ply` wins the game for its player.
    fn wins_at(&self, ply: usize) -> bool {
        let won = Some(GameResult::Win(self.positions[ply].mover()));
        self.positions.get(ply + 1).is_some_and(|it| it.result() == won)
    }

    /// The line with a reply that wins at once, if there is one. A search need not have listed it.
    fn punished(mut self) -> Self {
        if self.is_own(1) || self.wins_at(1) {
            return self;
        }
        let mut position = self.positions[1].clone();
        let won = Some(GameResult::Win(position.mover()));
        for mv in position.moves() {
            let undo = position.make(mv);
            if position.result() == won {
                self.moves.splice(1.., [mv]);
                self.positions.splice(2.., [position]);
                break;
            }
            position.undo(mv, undo);
        }
        self
    }

    /// Whether the line goes far enough that it would show a fact, if that were true of it.
    fn reaches(&self, fact: &Fact) -> bool {
        // A move that is known to be better does not lose by force, nor a worse one win.
        fact.plies <= self.moves.len() || self.end().result().is_some() || fact.weight >= DECISIVE
    }

    fn merits(&self) -> Vec<Fact> {
        match self.positions[1].result() {
            None => G::merits(self),
            Some(_) if self.wins_at(0) => vec![Fact::new("win", ENDS, 1, "wins at once")],
            Some(_) => Vec::new(),
        }
    }

    fn faults(&self) -> Vec<Fact> {
        match self.positions[1].result() {
            None => {}
            Some(GameResult::Win(_)) if !self.wins_at(0) => {
                return vec![Fact::new("loss", ENDS, 1, "ends the game, and loses")];
            }
            Some(_) => return Vec::new(),
        }
        let mut faults = G::faults(self);
        if !self.is_own(1) && self.wins_at(1) {
            let text = format!("lets {} win at once with {}", self.side(1), self.name(1));
            faults.push(Fact::new("allows_win", ALLOWS_WIN, 2, text));
        }
        faults
    }

    fn explanation(&self, fact: Fact) -> Explanation {
        let mut line = self.written();
        line.truncate(fact.plies);
        Explanation { kind: fact.kind.to_owned(), text: fact.text, line }
    }
}

/// The fact that was chosen, with the moves that show it.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// As [`Fact::kind`]. That of a best move's merit which was missed starts with `misses_`.
    pub kind: String,
    /// As [`Fact::text`].
    pub text: String,
    /// The moves, from the position before the one that is explained.
    pub line: Vec<String>,
}

/// What speaks most for the first move of a line.
pub fn explain_move<G: Explained>(position: &G, line: &[String]) -> Option<Explanation> {
    let line = PlayedLine::read(position, line)?;
    Some(line.explanation(weightiest(line.merits())?))
}

/// Why the first move of `played` is worse than that of `best`: a fault that the best move does not
/// have, or a merit that only it has.
pub fn explain_mistake<G: Explained>(
    position: &G,
    played: &[String],
    best: &[String],
) -> Option<Explanation> {
    let played = PlayedLine::read(position, played)?.punished();
    let best = PlayedLine::read(position, best)?.punished();
    let merit =
        distinct(best.merits(), &played.merits(), |it| it.weight >= NOTABLE && played.reaches(it));
    match (fault(&played, &best), merit) {
        (fault, Some(merit)) if fault.as_ref().is_none_or(|it| it.weight < merit.weight) => {
            let Explanation { kind, text, line } = best.explanation(merit);
            let text = format!("misses {}, which {text}", best.name(0));
            Some(Explanation { kind: format!("misses_{kind}"), text, line })
        }
        (fault, _) => Some(played.explanation(fault.or_else(|| G::contrast(&played, &best))?)),
    }
}

fn fault<G: Explained>(played: &PlayedLine<G>, best: &PlayedLine<G>) -> Option<Fact> {
    // The best line need not have the reply that punishes the move played, so that is tried too.
    let (best_end, reply_start) = (best.turn_end(0), played.turn_end(0));
    let reply_end = played.turn_end(reply_start);
    let trial = [&best.written()[..best_end], &played.written()[reply_start..reply_end]].concat();
    let trial = PlayedLine::read(&best.positions[0], &trial).filter(|_| !best.is_own(best_end));
    let tried = trial.as_ref().map(PlayedLine::faults).unwrap_or_default();
    distinct(played.faults(), &best.faults(), |fact| {
        let is_tested = best.reaches(fact) || trial.is_some() && fact.plies <= reply_end;
        is_tested && !tried.iter().any(|it| it.covers(fact))
    })
}

/// The weightiest of one line's facts that the other lacks, if it outweighs all that only the other has.
fn distinct(own: Vec<Fact>, other: &[Fact], is_fit: impl Fn(&Fact) -> bool) -> Option<Fact> {
    let lacks = |facts: &[Fact], fact: &Fact| !facts.iter().any(|it| it.covers(fact));
    let rival = other.iter().filter(|it| lacks(&own, it)).map(|it| it.weight).max();
    let is_distinct = |it: &Fact| lacks(other, it) && Some(it.weight) > rival && is_fit(it);
    weightiest(own.into_iter().filter(is_distinct))
}

fn weightiest(facts: impl IntoIterator<Item = Fact>) -> Option<Fact> {
    facts.into_iter().filter(|it| it.plies <= MOST_SHOWN).max_by_key(|it| it.weight)
}
