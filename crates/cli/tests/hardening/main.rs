//! Seeded random input, legal and not, through every command and protocol of the built binary.
//!
//! Each test compares the answers with the library's, or with those of an undamaged run. Any run
//! also fails on a panic, a signal, a hang, an exit status above 2, a failure with no message, or a
//! line that is not JSON under `--json`. A trial that fails prints its seed and keeps its folder.
//!
//! | Variable | Meaning | Default |
//! |---|---|---|
//! | `HARDENING_SCALE` | Multiplies the number of trials | 1 |
//! | `HARDENING_SEED` | The seed of each test's first trial; the others count on from it | 0 |
//! | `HARDENING_BINARY` | The absolute path of another build to try | The one just built |
//!
//! With `--nocapture` each test prints a count of what it ran.

// The cap on memory is the shell's `ulimit`.
#![cfg(unix)]

mod access;
mod commands;
mod games;
mod noise;
mod positions;
mod protocols;
mod server;
mod trial;
