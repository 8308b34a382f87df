//! What this machine can give an engine.

/// More threads than cores only slow a search, but a few are harmless and scripts ask for them.
const THREADS_PER_CORE: usize = 4;
const THREADS_ALWAYS_ALLOWED: usize = 64;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn max_threads() -> usize {
    (cores() * THREADS_PER_CORE).max(THREADS_ALWAYS_ALLOWED)
}

/// The megabytes that can be had without swapping or passing a container's limit, if known.
///
/// An allocation beyond this may well succeed, and the process be killed when it is used.
#[cfg(feature = "native")]
pub(crate) fn available_mb() -> Option<usize> {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};

    let memory = MemoryRefreshKind::nothing().with_ram();
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(memory));
    // A container's own "free" figure counts the page cache as used, so its limit is taken instead.
    let limit =
        system.cgroup_limits().map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
    let bytes = system.available_memory().min(limit);
    (bytes > 0).then(|| usize::try_from(bytes >> 20).unwrap_or(usize::MAX))
}

#[cfg(not(feature = "native"))]
pub(crate) fn available_mb() -> Option<usize> {
    None
}
