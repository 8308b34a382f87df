//! Search threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// Solvers recurse once a ply, and a game of Kalah can last thousands. This is what a
/// program's main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;

/// Runs `lead` here while `helpers` threads run `help` with the numbers from 1.
///
/// `dismissed` is raised when `lead` returns, and the helpers are waited for. Helpers only add
/// speed, so one that the system refuses to start is done without.
pub(crate) fn with_helpers<T>(
    helpers: usize,
    dismissed: &AtomicBool,
    help: impl Fn(usize) + Sync,
    lead: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        // A guard, so that a panic in `lead` does not leave the scope waiting for ever.
        let _dismiss = RaiseOnDrop(dismissed);
        for number in 1..=helpers {
            let help = &help;
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            if builder.spawn_scoped(scope, move || help(number)).is_err() {
                break;
            }
        }
        lead()
    })
}

/// Runs `work` here and on up to `threads - 1` other threads, and waits for all of them.
pub(crate) fn on_each_thread(threads: usize, work: impl Fn() + Sync) {
    with_helpers(threads.saturating_sub(1), &AtomicBool::new(false), |_| work(), &work);
}

struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
