//! Opening books of any game: searched positions, whose values are backed up by minimax.
//!
//! ```
//! use plyforge::book::{Book, BookBuilder};
//! use plyforge::{Engine, EngineOptions, Game, Goal, Limits, Request};
//!
//! let start = "reversi".parse::<Game>()?.start();
//! let mut engine = Engine::new(EngineOptions::default())?;
//! let search = Request::new(Goal::BestMove).with_limits(Limits::default().with_depth(4));
//! let mut builder = BookBuilder::new(Book::new(start.game()));
//! builder.add_line(&start, &mut engine, &search);
//! while builder.positions() < 10 && builder.grow(&start, &mut engine, &search) {}
//!
//! let book = Book::read(builder.finish().to_string().as_bytes())?;
//! assert_eq!((book.positions(), book.moves(&start).len()), (10, 4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod graph;

pub use crate::opening::{Book, BookError, BookMove};
pub use builder::BookBuilder;
