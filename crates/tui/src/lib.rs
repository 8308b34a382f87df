//! Internal to Plyforge: the terminal board, and positions as text.
//!
//! A [`controller::Controller`] turns commands into actions on a session, and runs the engines.
//! [`screen`] shows it on the whole terminal; `plyforge play --plain` prints it line by line.

pub mod controller;
pub mod draw;
pub mod rules;
pub mod screen;
