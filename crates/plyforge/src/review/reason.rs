//! Why a move is good or bad.

use plyforge_game::reason::Explanation;
use plyforge_registry::replay;
use serde::{Deserialize, Serialize};

use crate::Position;

/// Something that the rules show of a move, with the moves that show it.
///
/// ```
/// use plyforge::{Game, review::Reason};
///
/// let position = "connect4".parse::<Game>()?.position("4 4 5")?;
/// let line = |moves: &str| moves.split(' ').map(str::to_owned).collect::<Vec<_>>();
/// let reason = Reason::against(&position, &line("5 3 2 6"), &line("3 6")).unwrap();
/// assert_eq!(reason.text, "allows a double threat in columns 2 and 6");
/// assert_eq!(reason.line, ["5", "3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reason {
    /// A name for programs: `allows_double_three`. Later versions may add to them.
    pub kind: String,
    /// What the move does: `allows a double three at h9`.
    pub text: String,
    /// From the position before the move. It starts with a better move if one was missed.
    pub line: Vec<String>,
}

impl Reason {
    /// What speaks most for the first move of a line, if the rules show anything.
    pub fn in_favour(position: &Position, line: &[String]) -> Option<Self> {
        replay(position).explain_move(line).map(Self::new)
    }

    /// Why the first move of `played` is worse than that of `best`, which the caller knows it to be.
    /// The reason holds of one of the lines and not of the other.
    pub fn against(position: &Position, played: &[String], best: &[String]) -> Option<Self> {
        if played.first().is_some_and(|it| position.forbidden().contains(it)) {
            let (kind, text) = ("foul".to_owned(), "is a foul, which loses".to_owned());
            return Some(Self { kind, text, line: Vec::new() });
        }
        replay(position).explain_mistake(played, best).map(Self::new)
    }

    /// Whether the text gives the better move away.
    pub fn names_better_move(&self) -> bool {
        self.kind.starts_with("misses_") || self.kind.starts_with("worse_")
    }

    fn new(Explanation { kind, text, line }: Explanation) -> Self {
        Self { kind, text, line }
    }
}
