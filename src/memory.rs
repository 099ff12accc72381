//! All of the crate's `unsafe`: file mapping, prefetch and huge pages.
//! docs/performance.md gives what each one earns.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs::File;
use std::io;
use std::ops::{Deref, Range};

/// A file seen as bytes, whose pages can be given back once they are parsed.
pub(crate) struct MappedFile(memmap2::Mmap);

impl MappedFile {
    pub(crate) fn new(file: &File) -> io::Result<Self> {
        // SAFETY: the map is read-only, and this crate replaces files by renaming, never in place.
        // That no other process rewrites the file meanwhile is a documented condition of `Source::open`.
        unsafe { memmap2::Mmap::map(file) }.map(Self)
    }

    /// Drops `range` from resident memory. Its bytes stay readable.
    pub(crate) fn release(&self, range: Range<usize>) {
        assert!(range.start <= range.end && range.end <= self.0.len());
        #[cfg(unix)]
        // SAFETY: the range lies in a shared, read-only file map, whose dropped pages are read again
        // from the file on the next access. Failure only leaves them resident.
        let _ = unsafe { self.0.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, range.start, range.len()) };
    }
}

impl Deref for MappedFile {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// Asks the processor to fetch `items[index]`, which need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 processor has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// The system allocator, asking Linux for huge pages under large blocks.
///
/// Big graphs solve faster with it as the program's `#[global_allocator]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HugePageAllocator;

fn advised(block: *mut u8, _size: usize) -> *mut u8 {
    #[cfg(target_os = "linux")]
    if _size >= 2 << 20 && !block.is_null() {
        // Whole pages, so that the mapping is not split and `realloc` can still move it without copying.
        let lead = block.addr() % 4096;
        // SAFETY: this advice changes how pages are backed, never their contents or protection.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), _size + lead + 16, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: every call is passed to `System` unchanged, and `advised` returns the pointer that it is given.
unsafe impl GlobalAlloc for HugePageAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the one that `System` needs.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
