//! A quick, seeded run of what the fuzzer does at length: every reader, on damaged files.

use grundy::base::words::Words;
use grundy::read::Format;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::files_in;
use crate::support::invariants::{self, Checked};
use crate::support::property::{for_all, one_of};

const SIGNS: &[u8] = b"{}[]()<>\"'\\/*#%;,:=+-. \t\r\n\0\xff\xc3019ab@";

/// `original` with one to three edits, each of which replaces a few bytes by a sign or by a copy of another part.
fn damaged(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let source = original.clone();
    let copy =
        (0..=source.len(), 0..12usize).prop_map(move |(at, len)| source[at..source.len().min(at + len)].to_vec());
    let inserted = prop_oneof![one_of(SIGNS).prop_map(|sign| vec![sign]), copy];
    prop::collection::vec((any::<Index>(), 0..3usize, inserted), 1..4).prop_map(move |edits| {
        let mut bytes = original.clone();
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        bytes
    })
}

#[test]
fn damaged_files_never_panic_or_break_an_invariant() {
    let files: Vec<_> = ["tests/data/dot", "tests/data/edge-lists", "tests/data/formats", "tests/data/readings"]
        .iter()
        .flat_map(|folder| files_in(folder))
        .collect();
    let cases = one_of(&files).prop_flat_map(|file| {
        let format = prop_oneof![Just(None), Just(Format::from_path(&file)), one_of(Format::ALL).prop_map(Some)];
        (damaged(std::fs::read(file).unwrap()), format)
    });
    let mut checked = Checked::default();
    for_all(40 * files.len() as u32, cases, |(bytes, format)| checked += invariants::check(&bytes, format));
    assert!(checked.games > files.len() * 5 && checked.exports > files.len() * 5, "{checked:?}");
    assert!(checked.annotations > files.len() && checked.cycles > 20, "{checked:?}");
}
