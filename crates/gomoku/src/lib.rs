//! Internal to Plyforge: Gomoku.
