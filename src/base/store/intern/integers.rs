//! Names that are integers of up to eight digits, which are looked up in an array.
//!
//! They are converted with all their digits side by side in one word. A word holds eight bytes of text, the first in its lowest byte. Only an integer's usual spelling counts, since `007` and
//! `7` are different names.

use crate::base::memory::prefetch;
use crate::base::store::Arena;

/// A 1 in each byte.
const EACH: u64 = 0x0101_0101_0101_0101;
/// The digit 0 in each byte.
const ZEROS: u64 = EACH * b'0' as u64;

/// For each integer below some limit, the number of the name that spells it, plus one; 0 if it has not been seen.
pub(super) struct IntegerTable(Vec<u32>);

impl IntegerTable {
    pub(super) fn new(limit: usize) -> Self {
        Self(vec![0; limit])
    }

    /// Whether `value` is below the limit. Its entry is prefetched.
    #[inline(always)]
    pub(super) fn prepare(&self, value: u32) -> bool {
        prefetch(&self.0, value as usize);
        (value as usize) < self.0.len()
    }

    /// The number of the name that spells `value`, which is below the limit. If there is none, all its bits are set.
    #[inline(always)]
    pub(super) fn get(&self, value: u32) -> u32 {
        self.0[value as usize].wrapping_sub(1)
    }

    /// Like [`Self::get`], but a name that is new is added, here and to `names`.
    #[inline(always)]
    pub(super) fn intern(&mut self, value: u32, names: &mut Arena) -> u32 {
        let entry = &mut self.0[value as usize];
        if *entry == 0 {
            let (text, len) = spelled(value);
            *entry = names.push_from(&u128::from(text).to_le_bytes(), len) + 1;
        }
        *entry - 1
    }
}

/// The integer that the digits at the start of `text` spell, and how many they are.
#[inline(always)]
pub(crate) fn leading_integer(text: u64) -> Option<(u32, usize)> {
    let digits = text ^ ZEROS;
    // Adding 118 sets the top bit of a byte that is more than 9. A carry can spoil only the bytes after such a one.
    let others = (digits | digits.wrapping_add(EACH * 118)) & (EACH * 0x80);
    let len = others.trailing_zeros() as usize / 8;
    if len == 0 || (digits as u8 == 0 && len > 1) {
        return None;
    }
    // The digits are joined into pairs, the pairs into fours, and the fours into the number.
    let pairs = ((digits << (64 - 8 * len)).wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, len))
}

/// The integer that the first `len` bytes of `text` spell.
#[inline(always)]
pub(super) fn whole_integer(text: u64, len: usize) -> Option<u32> {
    // What follows the name may be a digit too, so it is cleared.
    let name = text & u64::MAX.unbounded_shr(64u32.wrapping_sub(8 * len.min(9) as u32));
    leading_integer(name).filter(|&(_, digits)| digits == len).map(|(value, _)| value)
}

/// The text of `value`, which is below 100,000,000, and its length.
#[inline(always)]
fn spelled(value: u32) -> (u64, usize) {
    // The number is split into fours, the fours into pairs, and the pairs into digits. Each product and shift is a division,
    // by 100 and by 10, of all the parts at once.
    let fours = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (pairs - 10 * tens) << 8;
    let leading_zeros = (digits.trailing_zeros() as usize / 8).min(7);
    ((digits | ZEROS) >> (8 * leading_zeros), 8 - leading_zeros)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(text: &[u8]) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|at| text.get(at).copied().unwrap_or(b'7')))
    }

    #[test]
    fn every_group_of_four_digits_is_spelled_and_read_as_the_standard_library_does() {
        for value in (0..10_000).flat_map(|four| [four, four * 10_000, four * 10_001]) {
            let text = value.to_string();
            let (spelling, len) = spelled(value);
            assert_eq!(&spelling.to_le_bytes()[..len], text.as_bytes());
            assert_eq!(whole_integer(word(text.as_bytes()), len), Some(value));
            assert_eq!(whole_integer(word(format!("0{text}").as_bytes()), len + 1), None);
        }
        assert_eq!([0, 9, 100].map(|len| whole_integer(word(b""), len)), [None; 3]);
    }

    #[test]
    fn an_integer_ends_at_any_other_byte() {
        for byte in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
            assert_eq!(leading_integer(word(&[byte])), None);
            assert_eq!(leading_integer(word(&[b'0', byte])), Some((0, 1)));
            assert_eq!(leading_integer(word(&[b'9', b'0', byte])), Some((90, 2)));
        }
    }
}
