//! The driver side: running an outside engine as a child process.
