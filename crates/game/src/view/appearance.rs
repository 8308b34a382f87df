//! How a game looks, and how it is introduced.

/// What all the variants of a game look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// The kind of board.
    pub look: Look,
    /// The colour of each side, in the order of [`Visible::SIDES`](super::Visible::SIDES).
    pub colours: [Colour; 2],
    /// What one piece is called: `disc`.
    pub piece: &'static str,
    /// What follows a score of one and any other, in a game that keeps one: `["disc", "discs"]`.
    pub score_captions: [&'static str; 2],
}

/// A kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Pieces lie on squares.
    Squares,
    /// Pieces lie where lines cross.
    Points,
    /// Pieces drop down columns.
    Columns,
    /// Stones lie in two rows of pits.
    Pits,
}

/// A colour that every front end can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Colour {
    Black,
    White,
    Red,
    Yellow,
    Green,
    Orange,
}

/// A game's entry in a list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    /// The aim, in a sentence or two.
    pub tagline: &'static str,
    /// The well-known variants, each as a name and its keys.
    pub presets: &'static [(&'static str, &'static str)],
    /// The keys and the position for a small picture.
    pub sample: (&'static str, &'static str),
    /// For help texts: a few moves, and a setup or its description.
    pub notation: (&'static str, &'static str),
}
