//! Turns a name into what is looked up: its value if it is a small integer, and otherwise three words and a hash.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::integers::whole_integer;
use super::table::Words;

/// The longest name that is stored in its slot, in bytes.
const LONGEST_SHORT: usize = 11;
/// The bit of a key's last word that says that the name is too long to be stored in its slot.
const LONG: u32 = 1 << 31;
/// The greatest length that a key can state.
pub(super) const LONGEST: usize = LONG as usize - 1;

/// A name, prepared for a lookup.
///
/// | name | first word | second word | last word |
/// |---|---|---|---|
/// | short | its first 4 bytes | its next 4 bytes | its next 3 bytes, and one more than its length |
/// | long | its hash | in a slot, its offset in the arena | [`LONG`], and its length |
/// | integer | its value | 0 | 0 |
#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    pub(super) words: Words,
    pub(super) hash: u32,
}

impl Key {
    #[inline(always)]
    pub(super) fn is_short(&self) -> bool {
        self.words[2].cast_signed() > 0
    }

    #[inline(always)]
    pub(super) fn is_long(&self) -> bool {
        self.words[2] & LONG != 0
    }

    /// The length of a long name.
    #[inline(always)]
    pub(super) fn long_len(&self) -> usize {
        (self.words[2] ^ LONG) as usize
    }
}

/// Makes keys. Its hashes are seeded at random, so that no input can be made to collide on purpose.
pub(super) struct KeyMaker {
    long_hasher: RandomState,
    short_seeds: [u64; 2],
    /// Integers from this one up are names like any other.
    integer_limit: usize,
}

impl KeyMaker {
    pub(super) fn new(integer_limit: usize) -> Self {
        let long_hasher = RandomState::default();
        let short_seeds = [0u8, 1].map(|seed| long_hasher.hash_one(seed));
        Self { long_hasher, short_seeds, integer_limit }
    }

    /// The key of the `len` bytes of `text` from `start`.
    #[inline(always)]
    pub(super) fn key(&self, text: &[u8], start: usize, len: usize) -> Key {
        if len > LONGEST_SHORT {
            let hash = self.long_hasher.hash_one(&text[start..start + len]) as u32;
            return Key { words: [hash, 0, LONG | len.min(LONGEST) as u32], hash };
        }
        let bytes = match text.get(start..start + 16) {
            Some(bytes) => u128::from_le(bytemuck::pod_read_unaligned(bytes)),
            None => padded(&text[start..][..len]),
        };
        let name = bytes & PREFIX_MASKS[len];
        if (name as u8).is_ascii_digit()
            && let Some(value) = whole_integer(name as u64, len)
            && (value as usize) < self.integer_limit
        {
            return Key { words: [value, 0, 0], hash: 0 };
        }
        let words = [name as u32, (name >> 32) as u32, (name >> 64) as u32 | (len as u32 + 1) << 24];
        Key { words, hash: self.short_hash(words) }
    }

    /// The hash of the name in a slot with these words.
    #[inline(always)]
    pub(super) fn hash_again(&self, words: Words) -> u32 {
        if words[2] & LONG == 0 { self.short_hash(words) } else { words[0] }
    }

    #[inline(always)]
    fn short_hash(&self, words: Words) -> u32 {
        let head = u64::from(words[0]) | u64::from(words[1]) << 32;
        let tail = u64::from(words[2]);
        let product = u128::from(head ^ self.short_seeds[0]) * u128::from(tail ^ self.short_seeds[1]);
        ((product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }
}

/// A short name near the end of its text, filled up with zeros.
#[cold]
fn padded(name: &[u8]) -> u128 {
    let mut padded = [0; 16];
    padded[..name.len()].copy_from_slice(name);
    u128::from_le_bytes(padded)
}

/// Entry `n` keeps the first `n` bytes of a little-endian word.
const PREFIX_MASKS: [u128; LONGEST_SHORT + 1] = {
    let mut masks = [0; LONGEST_SHORT + 1];
    let mut len = 0;
    while len <= LONGEST_SHORT {
        masks[len] = (1 << (8 * len)) - 1;
        len += 1;
    }
    masks
};
