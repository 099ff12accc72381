//! Property tests: random cases from a fixed seed, with a failing one shrunk to a small one.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs `test` on the same `cases` values of `strategy` every time. It may count what it sees, for a later assertion.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl FnMut(S::Value)) {
    let rng_seed = RngSeed::Fixed(1);
    let config = Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 20_000, ..Config::default() };
    let test = RefCell::new(test);
    let result = TestRunner::new(config).run(&strategy, |value| {
        test.borrow_mut()(value);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

/// One of `choices`. It shrinks towards the first.
pub fn one_of<T: Clone + std::fmt::Debug + 'static>(choices: &[T]) -> impl Strategy<Value = T> + Clone + use<T> {
    prop::sample::select(choices.to_vec())
}

/// The random choices of a generator that is too tangled to be written as a strategy.
///
/// The rolls are drawn beforehand and shrink towards 0, so a generator should make its simplest thing of a 0.
#[derive(Debug)]
pub struct Dice(std::vec::IntoIter<u8>);

impl Dice {
    /// Dice with this many rolls. Any after those are 0.
    pub fn with_rolls(count: usize) -> impl Strategy<Value = Self> {
        prop::collection::vec(any::<u8>(), count).prop_map(|rolls| Self(rolls.into_iter()))
    }

    /// A number below `limit`, which is at most 256.
    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.0.next().unwrap_or(0)) * limit / 256
    }

    /// True once in `times`, and never for a 0.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == times - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
