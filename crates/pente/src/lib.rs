//! Internal to Plyforge: Pente.
