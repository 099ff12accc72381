//! Fuzzes the reader that `GRUNDY_FUZZ_FORMAT` names, or detection and the row formats if it is unset.
#![no_main]

#[path = "../../tests/suite/support/invariants.rs"]
mod invariants;

use std::sync::LazyLock;

use grundy::base::words::Words;
use grundy::read::Format;

static FORMAT: LazyLock<Option<Format>> = LazyLock::new(|| {
    let name = std::env::var("GRUNDY_FUZZ_FORMAT").ok()?;
    Some(Format::from_word(&name).expect("there is no such format"))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The adjacency and counted formats share the reader of edge lists.
    let rows = [None, None, Some(Format::Adjacency), Some(Format::Counted)];
    invariants::check(bytes, FORMAT.or(rows[bytes.len() / 2 % 4]));
});
