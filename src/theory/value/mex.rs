//! The minimum excludant, or mex: the least whole number that is missing from a set.
//!
//! The solver takes one for every position, so it must not sort or allocate. Few values are marked in the bits of one word,
//! and more in a table of bytes that is used again and again.

/// The least whole number that is not among `values`.
///
/// ```
/// assert_eq!(grundy::theory::value::mex([0, 1, 2, 4]), 3);
/// assert_eq!(grundy::theory::value::mex([2, 3, 5]), 0);
/// assert_eq!(grundy::theory::value::mex([]), 0);
/// ```
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let clamped: Vec<u32> = values.into_iter().map(|value| u32::try_from(value).unwrap_or(u32::MAX)).collect();
    MexSet::default().mex(clamped.into_iter()).into()
}

/// Scratch space that finds one mex after another without allocating.
#[derive(Default)]
pub(crate) struct MexSet {
    seen: Vec<u8>,
}

impl MexSet {
    /// The mex of `values`, in linear time. The mex of `k` values is at most `k`, so larger ones are ignored.
    #[inline]
    pub(crate) fn mex(&mut self, values: impl ExactSizeIterator<Item = u32>) -> u32 {
        let count = values.len();
        if count < 63 {
            return values.fold(0u64, |seen, value| seen | 1 << value.min(63)).trailing_ones();
        }
        self.seen.clear();
        self.seen.resize(count + 1, 0);
        let seen = &mut self.seen[..=count];
        for value in values {
            seen[(value as usize).min(count)] = 1;
        }
        memchr::memchr(0, &seen[..count]).unwrap_or(count) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::mex;

    #[test]
    fn agrees_with_the_definition_around_the_word_size() {
        for count in 58..70 {
            assert_eq!(mex(0..count), count);
            for gap in 0..count {
                assert_eq!(mex((0..count).map(|value| if value == gap { u64::MAX } else { value })), gap);
            }
        }
    }
}
