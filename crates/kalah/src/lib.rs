//! Internal to Plyforge: Kalah.
