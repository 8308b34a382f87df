//! Large zeroed blocks of memory, for transposition tables and endgame tables.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Stop;

const WORD_BYTES: usize = size_of::<AtomicU64>();
const PAGE_BYTES: usize = 4096;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// The system would not give the memory asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the system would not give {} MB for the hash table", bytes >> 20)]
pub struct OutOfMemory {
    /// The size asked for.
    pub bytes: usize,
}

/// Words that start on a page boundary, so that no bucket straddles two cache lines.
pub(crate) struct Words {
    block: Box<[AtomicU64]>,
    start: usize,
    len: usize,
    touched: usize,
}

impl Words {
    /// Reserves the words. The system backs them only when they are touched.
    pub fn zeroed(bytes: usize) -> Result<Self, OutOfMemory> {
        let len = bytes / WORD_BYTES;
        let block: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box(len + PAGE_BYTES / WORD_BYTES)
            .map_err(|()| OutOfMemory { bytes })?;
        let start = block.as_ptr().addr().wrapping_neg() % PAGE_BYTES / WORD_BYTES;
        let words = Self { block, start, len, touched: 0 };
        ask_for_huge_pages(words.get());
        Ok(words)
    }

    #[inline(always)]
    pub fn get(&self) -> &[AtomicU64] {
        &self.block[self.start..self.start + self.len]
    }

    /// Takes the page faults now: in a search they would delay a stop by many milliseconds.
    pub fn touch(&mut self, stop: &Stop) {
        while self.touched < self.len && !stop.is_raised() {
            // A write, since a read maps only the shared zero page. At worst it drops an entry.
            self.get()[self.touched].store(0, Relaxed);
            self.touched += PAGE_BYTES / WORD_BYTES;
        }
    }

    pub fn clear(&mut self) {
        self.block.iter_mut().for_each(|word| *word.get_mut() = 0);
    }
}

/// Zeroed bytes, unless the system refuses them. It backs them only when they are touched.
pub(crate) fn zeroed_bytes(len: usize) -> Option<Vec<u8>> {
    let bytes: Vec<u8> = bytemuck::try_zeroed_vec(len).ok()?;
    if len >= HUGE_PAGE_BYTES {
        ask_for_huge_pages(&bytes);
    }
    Some(bytes)
}

/// Room for a large table that is read at random, on huge pages where the system has them.
pub fn table_with_capacity<T>(capacity: usize) -> Vec<T> {
    let mut table = Vec::with_capacity(capacity);
    ask_for_huge_pages(table.spare_capacity_mut());
    table
}

/// Random probes of a large table miss the TLB nearly every time on small pages.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(block: &[T]) {
    // The advice must start on a page boundary.
    let skipped = block.as_ptr().addr().wrapping_neg() % PAGE_BYTES;
    let (start, len) =
        (block.as_ptr().wrapping_byte_add(skipped), size_of_val(block).saturating_sub(skipped));
    // SAFETY: the range is memory that we own, and this advice changes neither its contents nor
    // its validity. A refusal costs only speed, so the result is ignored.
    unsafe {
        libc::madvise(start.cast_mut().cast(), len, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_block: &[T]) {}

/// Starts loading the cache line that holds `value`.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
