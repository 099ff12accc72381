//! Tells whether some bytes stand in a text again, for the readers' fast paths.
//!
//! A line of a large file mostly starts as the one before it did, with the same source, and ends as that one did. What is
//! the same need not be read twice, and comparing up to 16 bytes takes one instruction.

use std::ops::Range;

use wide::i8x16;

use super::runs::load_vector;
use crate::base::store::starts_with;

/// Some bytes of a text, ready to be compared with those at other places.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    bytes: &'a [u8],
    /// The 16 bytes of the text from the start of the stretch.
    first: i8x16,
    /// A bit for each of those that lies past the end of the stretch, and so need not match.
    surplus: u32,
}

impl<'a> Stretch<'a> {
    /// A stretch that stands nowhere, for use before the first line.
    pub(crate) const NONE: Self = Self { bytes: &[], first: i8x16::ZERO, surplus: u32::MAX };

    /// The bytes of `range`; `None` near the end of the text.
    #[inline(always)]
    pub(crate) fn new(text: &'a [u8], range: Range<usize>) -> Option<Self> {
        let first = load_vector(text, range.start)?;
        let bytes = text.get(range)?;
        Some(Self { bytes, first, surplus: (0xffff << bytes.len().min(16)) & 0xffff })
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether `text` has these bytes at `at`. Near the end of the text, the answer is always no.
    #[inline(always)]
    pub(crate) fn stands_at(&self, text: &[u8], at: usize) -> bool {
        load_vector(text, at).is_some_and(|bytes| bytes.simd_eq(self.first).to_bitmask() | self.surplus == 0xffff)
            && (self.len() <= 16 || starts_with(&text[at..], self.bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::Stretch;

    #[test]
    fn a_stretch_stands_where_every_one_of_its_bytes_does() {
        let text: Vec<u8> = (1..=40).cycle().take(100).collect();
        for len in 0..=40 {
            for changed in 0..=40 {
                let mut text = text.clone();
                text[40 + changed] = 0;
                assert_eq!(
                    Stretch::new(&text, 0..len).unwrap().stands_at(&text, 40),
                    changed >= len,
                    "{len} {changed}"
                );
            }
        }
        assert!(!Stretch::NONE.stands_at(&[0; 32], 0));
    }
}
