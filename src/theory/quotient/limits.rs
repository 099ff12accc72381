//! The caps on a quotient's order and on the work of finding it. A quotient may be infinite, so both are needed.

use crate::base::progress::{Pacer, Reporter};
use crate::theory::graph::Stop;
use crate::theory::solve::SolveOptions;

/// A cap of `n` positions allows `n` times this many steps of work on a quotient. A step stores about 20 bytes.
pub(super) const STEPS_PER_POSITION: u64 = 10;
/// So many looks into a table take as long as one step.
const LOOKS_PER_STEP: usize = 100;

/// Why a quotient has not been found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Order,
    Work,
    Cancelled,
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Work
    }
}

/// The work that may still be done.
#[derive(Debug)]
pub(super) struct Allowance {
    pub(super) max_order: usize,
    steps: u64,
    pacer: Pacer,
}

impl Allowance {
    pub(super) fn new(options: &SolveOptions) -> Self {
        let steps = (options.max_positions as u64).saturating_mul(STEPS_PER_POSITION);
        Self { max_order: options.max_order, steps, pacer: Pacer::new(&options.progress) }
    }

    pub(super) fn progress(&self) -> &Reporter {
        &self.pacer.progress
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps = self.steps.checked_sub(steps as u64).ok_or(Halt::Work)?;
        self.pass_time(steps)
    }

    /// Counts the time of so many steps, but not against the cap.
    #[inline]
    pub(super) fn pass_time(&mut self, steps: usize) -> Result<(), Halt> {
        self.pacer.count(steps).map_err(|_| Halt::Cancelled)
    }

    pub(super) fn spend_on_looks(&mut self, looks: usize) -> Result<(), Halt> {
        self.spend(looks / LOOKS_PER_STEP)
    }

    /// Fails if a quotient of this order is over the cap.
    pub(super) fn admit(&self, order: usize) -> Result<(), Halt> {
        if order > self.max_order { Err(Halt::Order) } else { Ok(()) }
    }
}
