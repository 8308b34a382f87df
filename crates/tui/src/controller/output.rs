//! What a search has found, in words.

use plyforge::review::Reason;
use plyforge::{Analysis, Position, Unit, Verdict};
use plyforge_session::{turns, wording};

/// Why an engine is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchPurpose {
    /// It is its turn.
    OwnMove,
    /// It moves in a person's place.
    MoveForHuman,
    /// A person wants to see the best move.
    Hint,
    /// A person wants to see the value of every move.
    Values,
}

/// An analysis, with the position that it is about.
#[derive(Clone, Debug)]
pub struct EngineOutput {
    /// The position.
    pub position: Position,
    /// What was found.
    pub analysis: Analysis,
}

impl EngineOutput {
    pub(crate) fn unit(&self) -> Unit {
        wording::unit(&self.position, &self.analysis)
    }

    /// The value of the move chosen, which at a low level need not be the best.
    pub(crate) fn verdict(&self) -> Verdict {
        self.analysis.lines.first().map_or(self.analysis.verdict, |line| line.verdict)
    }

    /// `Black wins by 4 discs`, `Black +3.8 (54%)`.
    pub(crate) fn value(&self) -> String {
        let side = self.position.side(self.position.viewpoint());
        format!("{side} {}", wording::brief(self.verdict(), self.unit()))
    }

    /// The play expected.
    pub(crate) fn line(&self) -> String {
        turns::line(&self.position, self.analysis.pv())
    }

    /// The depth, the value and the line.
    pub fn outline(&self) -> String {
        format!("Depth {}: {}; {}", self.analysis.depth, self.value(), self.line())
    }

    /// The best move or turn, what it is worth, and why.
    pub fn hint(&self) -> String {
        let best = turns::first(&self.position, self.analysis.pv());
        let assessment = wording::assessment(&self.position, &self.analysis);
        let reason = Reason::in_favour(&self.position, self.analysis.pv());
        let why = reason.map(|it| format!(" {}", wording::reason(&self.position, &it)));
        format!(
            "Hint: {}. {assessment}.{}",
            best.as_deref().unwrap_or("none"),
            why.unwrap_or_default()
        )
    }

    /// A line for each move, best first. A classic engine's have the positions seen.
    pub fn rows(&self) -> Vec<String> {
        let lines = &self.analysis.lines;
        let width = lines.iter().map(|line| line.pv[0].len()).max().unwrap_or(0);
        let row = |line: &plyforge::Line| {
            let mv = &line.pv[0];
            let Some(nodes) = line.nodes else {
                return format!("{mv:<width$}  {}", wording::brief(line.verdict, self.unit()));
            };
            let value = match line.verdict.outcome() {
                // It proves nothing but a win on the spot.
                Some(_) => "wins".to_owned(),
                None => wording::signed(line.verdict.value(), 0),
            };
            let tie = if self.analysis.tied.contains(mv) { " tie" } else { "" };
            format!("{mv:<width$} {value:>7} {:>9} seen{tie}", wording::grouped(nodes))
        };
        lines.iter().map(row).collect()
    }

    /// Which moves the classic engine chose among at random, if it did.
    pub fn ties(&self) -> Option<String> {
        let (tied, best) = (&self.analysis.tied, self.analysis.best()?);
        (!tied.is_empty()).then(|| format!("{best} was drawn at random from {}.", tied.join(" ")))
    }
}
