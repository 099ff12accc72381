//! Finds where a run of some kind of bytes ends, 16 bytes at a time, for the readers' fast paths.

use wide::i8x16;

/// The 16 bytes of `text` from `at`, if it has that many.
#[inline(always)]
pub(crate) fn load_vector(text: &[u8], at: usize) -> Option<i8x16> {
    text.get(at..at + 16).map(bytemuck::pod_read_unaligned)
}

/// Which of `bytes` are `byte`.
#[inline(always)]
pub(crate) fn equal_to(bytes: i8x16, byte: u8) -> i8x16 {
    bytes.simd_eq(i8x16::splat(byte as i8))
}

/// Which of `bytes` are from `first` to `last`, both of which are printable ASCII.
#[inline(always)]
pub(crate) fn within(bytes: i8x16, first: u8, last: u8) -> i8x16 {
    // The sum wraps around for bytes after `last`, so one comparison checks both bounds.
    let shift = i8::MAX - last as i8;
    (bytes + i8x16::splat(shift)).simd_gt(i8x16::splat(first as i8 + shift - 1))
}

/// Which of `bytes` are ASCII letters, digits or underscores.
#[inline(always)]
pub(crate) fn in_word(bytes: i8x16) -> i8x16 {
    within(bytes | i8x16::splat(0x20), b'a', b'z') | within(bytes, b'0', b'9') | equal_to(bytes, b'_')
}

/// Where the run of bytes that `belong` ends; `None` near the end of the text, or if the run is very long.
#[inline(always)]
pub(crate) fn run_end(text: &[u8], start: usize, belong: impl Fn(i8x16) -> i8x16) -> Option<usize> {
    let mut at = start;
    loop {
        let others = belong(load_vector(text, at)?).to_bitmask() ^ 0xffff;
        if others != 0 {
            return Some(at + others.trailing_zeros() as usize);
        }
        at += 16;
        if at - start >= 1024 {
            return None;
        }
    }
}
