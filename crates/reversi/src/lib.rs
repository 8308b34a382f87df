//! Internal to Plyforge: Reversi.
