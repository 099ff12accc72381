//! Compares the interner with an ordered hash set.

use indexmap::IndexSet;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Interner, Mention, PieceNames, SharedNames, starts_with};

/// Integers, names that only look like integers, and names on both sides of the longest that fits a slot.
fn names() -> impl Strategy<Value = Vec<u8>> {
    let from = |alphabet: &'static [u8], longest: usize| vec(select(alphabet), 0..=longest);
    prop_oneof![from(b"0123456789", 9), from(b"01\0:/", 5), from(b"ab", 14)]
}

/// A name that is deferred, or else looked up at once with this many digits after it in its text.
fn lookups() -> impl Strategy<Value = (Vec<u8>, Option<usize>)> {
    (names(), prop::option::weighted(0.05, 0..=16usize))
}

fn small_integer(name: &[u8]) -> Option<u32> {
    let value: u32 = str::from_utf8(name).ok()?.parse().ok()?;
    (value < 1000 && value.to_string().as_bytes() == name).then_some(value)
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn numbers_names_as_an_ordered_set_does(lookups in vec(vec(lookups(), 0..3000), 5)) {
        let mut expected = IndexSet::new();
        let all = SharedNames::for_input(800_000_000);
        for side_by_side in [&lookups[..1], &lookups[1..3], &lookups[3..]] {
            let mut pieces = Vec::new();
            for lookups in side_by_side {
                let mut names = PieceNames::new(&all);
                let mut words = Vec::new();
                let mut numbers = Vec::new();
                for (name, digits_after) in lookups {
                    match digits_after {
                        Some(digits) => {
                            let text = [&name[..], &b"7777777777777777"[..*digits]].concat();
                            names.intern_all(&text, &[Mention { start: 0, len: name.len() as u32, tag: 0 }], &mut words);
                        }
                        None if let Some(value) = small_integer(name) => names.intern_integers(&[value], &mut words),
                        None => names.defer(name, 0, &mut words),
                    }
                    numbers.push(expected.insert_full(name).0 as u32);
                }
                names.flush(&mut words);
                pieces.push((names.finish(), words, numbers));
            }
            for (names, mut words, numbers) in pieces {
                all.absorb(names, &mut words).apply(&mut words);
                prop_assert_eq!(words, numbers);
            }
        }
        prop_assert!(all.into_names().iter().eq(expected.iter().map(|name| name.as_slice())));
    }
}

#[test]
fn a_long_batch_of_mixed_names_is_numbered_as_an_ordered_set_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = Vec::new();
    let mut mentions = Vec::new();
    let mut expected = IndexSet::new();
    let mut numbers = Vec::new();
    for _ in 0..20_000 {
        let name =
            format!("{}{}", ["", "p", "a name that is too long for its slot "][random.usize(..3)], random.u32(..3000));
        mentions.push(Mention { start: text.len(), len: name.len() as u32, tag: 0 });
        text.extend(name.bytes());
        numbers.push(expected.insert_full(name).0 as u32);
    }
    let mut interner = Interner::for_input(8 * 2000);
    let mut words = vec![0; mentions.len()];
    for (batch, words) in mentions.chunks(1000).zip(words.chunks_mut(1000)) {
        interner.intern_batch(&text, batch, words);
    }
    assert_eq!(words, numbers);
    assert!(interner.names().iter().eq(expected.iter().map(String::as_bytes)));
}

/// Only names whose hashes collide are told apart this way, which the other tests cannot bring about.
#[test]
fn long_names_that_differ_in_any_one_byte_are_told_apart() {
    let name: Vec<u8> = (1..=40).collect();
    for (len, changed) in (12..=40).flat_map(|len| (0..40).map(move |changed| (len, changed))) {
        let mut text = name.clone();
        text[changed] = 0;
        assert_eq!(starts_with(&text, &name[..len]), changed >= len);
        assert!(!starts_with(&name[..len - 1], &name[..len]));
    }
}
