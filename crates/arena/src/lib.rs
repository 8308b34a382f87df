//! Internal to Plyforge: matches, tournaments and their statistics.
