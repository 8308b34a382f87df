//! What a player can ask for, by word or by key.

/// One request of a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayCommand {
    /// Make this move, or this whole turn. The text has not been judged yet.
    Move(String),
    /// Show the best move.
    Hint,
    /// Make the best move in the player's place.
    PlayForMe,
    /// Cut the engine's thinking short.
    Now,
    /// Go back to the player's previous turn.
    Undo,
    /// Replay what was taken back.
    Redo,
    /// Give the game up.
    Resign,
    /// Raise the level, or the classic engine's depth.
    Stronger,
    /// Lower it.
    Weaker,
    /// Turn the values of all moves on or off.
    Values,
    /// Turn the classic engine's report on or off.
    Report,
    /// Turn the engine's play against itself on or off.
    Auto,
    /// Show the board at the last move.
    Last,
    /// Start again.
    New,
    /// Show the rules of the game.
    Rules,
    /// List the commands.
    Help,
    /// Leave.
    Quit,
}

/// A command as the help lists it.
pub struct CommandHelp {
    /// The command.
    pub command: PlayCommand,
    /// The words for it, the usual one first. None is a move in any game.
    pub words: &'static [&'static str],
    /// Its key on the full screen, if any. Letters and digits are needed for typing moves.
    pub key: &'static str,
    /// What it does.
    pub meaning: &'static str,
}

const fn help(
    command: PlayCommand,
    words: &'static [&'static str],
    key: &'static str,
    meaning: &'static str,
) -> CommandHelp {
    CommandHelp { command, words, key, meaning }
}

/// Every command but a move.
pub static COMMANDS: [CommandHelp; 16] = [
    help(PlayCommand::Hint, &["hint", "h"], "Tab", "Show the best move, without playing it"),
    help(PlayCommand::PlayForMe, &["play", "p"], "!", "Play this move for me"),
    help(PlayCommand::Now, &["now", "m"], "Space", "Make the engine move now"),
    help(PlayCommand::Undo, &["undo", "u"], "<", "Take back to my previous turn"),
    help(PlayCommand::Redo, &["redo", "r"], ">", "Replay what was taken back"),
    help(PlayCommand::Stronger, &["stronger", "+"], "+", "Raise the engine's level or depth"),
    help(PlayCommand::Weaker, &["weaker", "-"], "-", "Lower the engine's level or depth"),
    help(PlayCommand::Values, &["values", "v"], "#", "Values of all moves, on or off"),
    help(PlayCommand::Report, &["report"], "%", "The classic engine's report, on or off"),
    help(PlayCommand::Auto, &["auto", "a"], "@", "The engine against itself, on or off"),
    help(PlayCommand::Last, &["last", "l", "board"], ".", "Show the last move"),
    help(PlayCommand::Resign, &["resign"], "", "Give the game up"),
    help(PlayCommand::New, &["new"], "", "Start a new game"),
    help(PlayCommand::Rules, &["rules"], "=", "Show the rules, with diagrams"),
    help(PlayCommand::Help, &["help", "?"], "?", "Show this list"),
    help(PlayCommand::Quit, &["quit", "q", "exit"], "Esc", "Leave; the game is saved"),
];

impl PlayCommand {
    /// Reads a typed line. Anything but a command is taken for a move.
    pub fn read(text: &str) -> Self {
        let text = text.trim();
        CommandHelp::named(text)
            .map_or_else(|| Self::Move(text.to_owned()), |it| it.command.clone())
    }

    /// What the player is told when this is refused.
    pub fn refused(&self, reason: &str) -> String {
        format!("Not {}: {reason}", if matches!(self, Self::Move(_)) { "played" } else { "done" })
    }
}

impl CommandHelp {
    /// The command that has this word.
    pub(crate) fn named(text: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|it| it.words.iter().any(|word| word.eq_ignore_ascii_case(text)))
    }
}
