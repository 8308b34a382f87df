//! Internal to Plyforge: Connect Four.
