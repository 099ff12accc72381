//! All of the crate's `unsafe`: prefetching, and an allocator that asks for huge pages. Neither changes any result.
//!
//! Large graphs are bound by the time that memory takes to answer. Prefetching lets several cache misses overlap, and
//! huge pages spare most misses in the processor's table of pages. docs/performance.md gives what each one earns.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

/// The memory that a block of so many `bytes` may take, since [`HugePageAllocator`] gives a large one whole huge pages.
#[inline]
pub(crate) fn footprint(bytes: usize) -> usize {
    if bytes < HUGE_PAGE { bytes } else { bytes.next_multiple_of(HUGE_PAGE) }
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

/// An allocator that puts large blocks on huge pages, under Linux. All else is left to the system's allocator.
///
/// Big graphs solve faster with it as the program's `#[global_allocator]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HugePageAllocator;

// SAFETY: the layout alone decides whether a block is mapped or comes from `System`, and callers must give the same
// layout for a block every time. So each block goes back to where it came from.
unsafe impl GlobalAlloc for HugePageAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Some(len) = mapped::len(layout) {
            return mapped::new(len);
        }
        // SAFETY: the caller's contract is the one that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Some(len) = mapped::len(layout) {
            return mapped::new(len);
        }
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Ok(new_layout) = Layout::from_size_align(size, layout.align()) {
            match (mapped::len(layout), mapped::len(new_layout)) {
                (None, None) => {}
                (Some(len), Some(new_len)) if len == new_len => return block,
                // SAFETY: the caller owns the block, which was mapped with this length.
                (Some(len), Some(new_len)) => return unsafe { mapped::resize(block, len, new_len) },
                // SAFETY: the caller owns the block, the new one is apart from it, and both hold what is copied.
                _ => unsafe {
                    let moved = self.alloc(new_layout);
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    return moved;
                },
            }
        }
        // SAFETY: as in `alloc`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        #[cfg(target_os = "linux")]
        if let Some(len) = mapped::len(layout) {
            // SAFETY: the caller gives up the block, which was mapped with this length.
            unsafe { libc::munmap(block.cast(), len) };
            return;
        }
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Blocks that are mapped straight from Linux, in whole huge pages.
///
/// Advice on a block of the system's allocator earns much less: the block starts and ends within a huge page, and each of
/// those two then takes hundreds of page faults in place of one. Linux aligns a mapping whose length is whole huge pages.
#[cfg(target_os = "linux")]
mod mapped {
    use std::alloc::Layout;
    use std::ptr::null_mut;

    use super::HUGE_PAGE;

    /// Every mapping is aligned to this, whatever the kernel.
    const SMALL_PAGE: usize = 4096;

    /// The length of the mapping for a block, if it is to have one.
    #[inline]
    pub(super) fn len(layout: Layout) -> Option<usize> {
        let is_large = layout.size() >= HUGE_PAGE;
        (is_large && layout.align() <= SMALL_PAGE).then(|| layout.size().next_multiple_of(HUGE_PAGE))
    }

    /// A new mapping, which is filled with zeros; null if there is no room.
    pub(super) fn new(len: usize) -> *mut u8 {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: an anonymous mapping at an address of the kernel's choice touches no memory that is in use.
        let block = or_null(unsafe { libc::mmap(null_mut(), len, access, kind, -1, 0) });
        if !block.is_null() {
            // SAFETY: this advice changes how the new pages are backed, never their contents or protection.
            unsafe { libc::madvise(block.cast(), len, libc::MADV_HUGEPAGE) };
        }
        block
    }

    /// Changes the length of a mapping without copying it. If there is no room, it stays as it was and the result is null.
    ///
    /// # Safety
    ///
    /// `block` must be a mapping of `len` bytes, and unless the result is null it must not be used again.
    pub(super) unsafe fn resize(block: *mut u8, len: usize, new_len: usize) -> *mut u8 {
        // SAFETY: that is what `mremap` needs.
        or_null(unsafe { libc::mremap(block.cast(), len, new_len, libc::MREMAP_MAYMOVE) })
    }

    fn or_null(result: *mut libc::c_void) -> *mut u8 {
        if result == libc::MAP_FAILED { null_mut() } else { result.cast() }
    }
}

#[cfg(test)]
mod tests {
    #[global_allocator]
    static ALLOCATOR: crate::HugePageAllocator = crate::HugePageAllocator;

    const MEBIBYTE: usize = 1 << 20;

    #[test]
    fn a_block_keeps_its_bytes_as_it_grows_and_shrinks_past_the_size_of_a_mapping() {
        let pattern: Vec<u8> = (0..=250).cycle().take(9 * MEBIBYTE).collect();
        let sizes = [100, 2 * MEBIBYTE - 1, 2 * MEBIBYTE, 2 * MEBIBYTE + 1, 4 * MEBIBYTE, 9 * MEBIBYTE];
        for (before, after) in sizes.into_iter().flat_map(|before| sizes.map(|after| (before, after))) {
            let mut block = vec![0u8; before];
            assert!(block.iter().all(|&byte| byte == 0));
            block.copy_from_slice(&pattern[..before]);
            block.truncate(after);
            block.shrink_to_fit();
            block.reserve_exact(after - block.len());
            block.extend_from_slice(&pattern[block.len()..after]);
            assert!(block == pattern[..after], "from {before} to {after} bytes");
        }
    }

    #[test]
    fn a_block_that_cannot_grow_stays_as_it_was() {
        let mut block = vec![7u8; 3 * MEBIBYTE];
        assert!(block.try_reserve_exact(isize::MAX as usize - 4 * MEBIBYTE).is_err());
        assert!(block.iter().all(|&byte| byte == 7));
    }
}
