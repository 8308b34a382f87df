//! Tic-tac-toe, as a model of how to add a game. It is not installed with Plyforge.
//!
//! | File | Implements | Gives the game |
//! |---|---|---|
//! | `rules.rs` | `Game`, `Symmetric` | Moves, results and a hash key |
//! | `notation.rs` | `Notation` | Its name, keys, moves and setups as text |
//! | `view.rs` | `Visible` | A board, a card, an editor and rules text in every front end |
//! | `engine.rs` | `Playable` | Search, proofs, levels and review |
//! | `main.rs` | | The one registry line |
//!
//! The key `opening` shows the two kinds of move that place no piece: a swap and an offer.

mod engine;
mod notation;
mod observation;
mod rules;
mod view;

pub use rules::TicTacToe;
