//! A quick, seeded run of what the fuzzer does at length: every reader, on damaged files.

use fastrand::Rng;
use grundy::Format;

use crate::support::{files_in, invariants};

const SIGNS: &[u8] = b"{}[]()<>\"'\\/*#%;,:=+-. \t\r\n\0\xff\xc3019ab@";

#[test]
fn damaged_files_never_panic_or_break_an_invariant() {
    let files: Vec<_> = ["tests/data/dot", "tests/data/edge-lists", "tests/data/formats"]
        .iter()
        .flat_map(|folder| files_in(folder))
        .collect();
    let (mut random, mut accepted) = (Rng::with_seed(1), 0);
    for file in &files {
        let original = std::fs::read(file).unwrap();
        for round in 0..40 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                let (start, source) = (random.usize(..=bytes.len()), random.usize(..=original.len()));
                let end = bytes.len().min(start + random.usize(..3));
                let inserted = if random.bool() {
                    vec![*random.choice(SIGNS).unwrap()]
                } else {
                    original[source..original.len().min(source + random.usize(..12))].to_vec()
                };
                bytes.splice(start..end, inserted);
            }
            let format = [None, Format::from_path(file), random.choice(Format::ALL).copied()][round % 3];
            let result = std::panic::catch_unwind(|| invariants::check(&bytes, format));
            accepted += usize::from(result.unwrap_or_else(|_| panic!("{format:?} on b\"{}\"", bytes.escape_ascii())));
        }
    }
    assert!(accepted > files.len() * 5);
}
