//! Internal to Plyforge: what Gomoku and Pente share.
