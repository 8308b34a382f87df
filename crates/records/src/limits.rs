//! The limits on one game, which bound the memory that reading it takes.

/// The most moves, variations included.
pub(crate) const MAX_MOVES: usize = 100_000;
pub(crate) const TOO_MANY_MOVES: &str = "it has more than the limit of 100,000 moves";

/// The most text that it may take up in a file.
pub(crate) const MAX_GAME_BYTES: usize = 16 << 20;
pub(crate) const TOO_LONG: &str = "it is longer than the limit of 16 MB for one game";

/// The most brackets that may be open at once.
pub(crate) const MAX_NESTING: usize = 10_000;
pub(crate) const TOO_DEEP: &str = "its variations nest deeper than the limit of 10,000";

pub(crate) const MAX_TAGS: usize = 10_000;
pub(crate) const TOO_MANY_TAGS: &str = "it has more than the limit of 10,000 tags";
