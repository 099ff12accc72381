//! All of the crate's `unsafe`: two hints to the hardware, which change no result.
//!
//! Large graphs are bound by the time that memory takes to answer. Prefetching lets several cache misses overlap, and
//! huge pages spare most misses in the processor's table of pages. docs/performance.md gives what each one earns.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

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

/// Asks for huge pages under `block`, if it is large enough for one, and returns it.
fn advised(block: *mut u8, _size: usize) -> *mut u8 {
    #[cfg(target_os = "linux")]
    if _size >= 2 << 20 && !block.is_null() {
        // The advice covers the allocator's whole mapping, including its header before the block. Advice on a part
        // would split the mapping in two, and then `realloc` could not move it without copying.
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
