//! Feeds the positions of graphs and the heaps of rules to the builder, and has the result verified.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::builder::Builder;
use super::limits::{Allowance, Halt, STEPS_PER_POSITION};
use super::lost::Word;
use super::monoid::{Element, Monoid};
use super::verify::Claim;
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::base::progress::Pacer;
use crate::theory::graph::Stop;
use crate::theory::rules::{HeapMove, HeapRule, Period, proved_period};
use crate::theory::solve::SolveOptions;

/// A step of the proof takes about as long as this many of the finder.
const WEIGHT_OF_PROOF_STEP: usize = 64;

/// The piece of each position that has been added; `None` for one that has no move.
pub(crate) type PiecesOf<K> = HashMap<K, Option<u32>>;

/// The heaps of one rule that have been added.
pub(crate) struct HeapPieces {
    rule: Arc<dyn HeapRule>,
    /// The largest heap that is wanted.
    goal: u64,
    pieces: Vec<Option<u32>>,
    period: Option<Period>,
}

impl HeapPieces {
    pub(crate) fn new(rule: &Arc<dyn HeapRule>, goal: u64) -> Self {
        Self { rule: rule.clone(), goal, pieces: Vec::new(), period: None }
    }
}

/// The element of each heap of a rule.
#[derive(Clone, Debug)]
pub(crate) struct HeapElements {
    /// They start from heap 0.
    pub(super) elements: Vec<Element>,
    /// Only a period that is proved.
    pub(crate) period: Option<Period>,
}

impl HeapElements {
    /// The element of `heap`, if it has been added or the period tells it.
    pub(crate) fn get(&self, heap: u64) -> Option<Element> {
        let index = self.period.map_or(heap, |period| period.first_like(heap));
        self.elements.get(usize::try_from(index).ok()?).copied()
    }
}

/// A quotient that is being found.
pub(crate) struct Finder {
    builder: Builder,
    allowance: Allowance,
    max_positions: usize,
}

impl Finder {
    pub(crate) fn new(options: &SolveOptions) -> Self {
        options.progress.phase("quotient", None);
        Self { builder: Builder::new(), allowance: Allowance::new(options), max_positions: options.max_positions }
    }

    /// Adds a piece with these options, unless there are none.
    fn add(&mut self, options: Vec<Word>) -> Result<Option<u32>, Halt> {
        self.allowance.spend(1)?;
        let order = self.monoid().order();
        let piece = (!options.is_empty()).then(|| self.builder.add(options, &mut self.allowance)).transpose()?;
        if let Some(piece) = piece.filter(|piece| piece % 1024 == 0 || self.monoid().order() != order) {
            self.allowance
                .progress()
                .status(|| format!("order {} after {} positions", self.monoid().order(), piece + 1));
        }
        Ok(piece)
    }

    /// Adds `root` and all below it. `options` gives the independent parts that each move leaves.
    pub(crate) fn add_below<K: Copy + Eq + Hash, I: Iterator<Item = Result<Vec<K>, Stop>>>(
        &mut self,
        root: K,
        known: &mut PiecesOf<K>,
        options: impl Fn(K) -> I,
    ) -> Result<(), Halt> {
        let mut pending = vec![root];
        while let Some(&position) = pending.last() {
            let height = pending.len();
            let mut words = Vec::new();
            if known.contains_key(&position) {
                pending.pop();
                continue;
            }
            for option in options(position) {
                let option = option?;
                self.allowance.spend(1 + option.len() / 8)?;
                pending.extend(option.iter().filter(|part| !known.contains_key(part)));
                words.extend((pending.len() == height).then(|| option.iter().filter_map(|part| known[part]).collect()));
            }
            // Otherwise the position is taken up again, once those below it have been added.
            if pending.len() == height {
                known.insert(position, self.add(words)?);
            }
        }
        Ok(())
    }

    /// Adds the heaps of some rules, until each has reached its goal or has a period that is proved. Nothing may be added
    /// after them, since one more piece could break a period.
    ///
    /// The proof is that of Guy and Smith, which holds for the elements of a quotient as it does for Grundy values: past
    /// the stretch that it asks for, each heap has the same elements as its options as the heap one period before.
    pub(crate) fn add_heaps(&mut self, rules: &mut [HeapPieces]) -> Result<(), Halt> {
        loop {
            let mut is_done = true;
            for heaps in rules.iter_mut() {
                let count = heaps.pieces.len() as u64;
                heaps.period = proved_period(&*heaps.rule, &self.heap_elements(heaps).elements);
                if heaps.period.is_some() {
                    continue;
                }
                for heap in count..=heaps.goal.min(count + count / 64) {
                    let word = |step: HeapMove| {
                        step.left.iter().rev().filter_map(|&left| *heaps.pieces.get(left as usize)?).collect()
                    };
                    let options = heaps.rule.moves(heap).map(word).collect();
                    heaps.pieces.push(self.add(options)?);
                    is_done = false;
                }
            }
            if is_done {
                return Ok(());
            }
        }
    }

    pub(crate) fn monoid(&self) -> &Arc<Monoid> {
        &self.builder.stage.monoid
    }

    pub(crate) fn element(&self, piece: Option<u32>) -> Element {
        piece.map_or(0, |piece| self.builder.stage.element(piece))
    }

    pub(crate) fn heap_elements(&self, heaps: &HeapPieces) -> HeapElements {
        HeapElements { elements: heaps.pieces.iter().map(|&piece| self.element(piece)).collect(), period: heaps.period }
    }

    /// Fails unless the independent check proves the quotient of the pieces that have been added.
    pub(crate) fn verify(&self) -> Result<()> {
        let stage = &self.builder.stage;
        let progress = self.allowance.progress();
        progress.phase("verify", None);
        let elements: Vec<_> = (0..stage.piece_count() as u32).map(|piece| stage.element(piece)).collect();
        let claim = Claim {
            row: &|element| stage.monoid.row(element),
            is_lost: &stage.monoid.is_lost,
            elements: &elements,
            options: &self.builder.options,
        };
        let mut pacer = Pacer::new(progress);
        match claim.fault(&mut || pacer.count(WEIGHT_OF_PROOF_STEP).is_err()) {
            _ if progress.is_cancelled() => Err(Error::cancelled()),
            Some(fault) => {
                Err(Error::new(ErrorKind::Undefined, format!("the quotient that was found fails its proof: {fault}"))
                    .with_help("this is a fault of the program, not of the game; please report it"))
            }
            None => Ok(()),
        }
    }

    /// The error for work that has halted. `subject` names the quotient.
    pub(crate) fn error(&self, halt: Halt, subject: &str) -> Error {
        let steps = (self.max_positions as u64).saturating_mul(STEPS_PER_POSITION);
        let work = format!("{steps} steps of work, which is {STEPS_PER_POSITION} for each position that is allowed");
        let max_order = self.allowance.max_order;
        let (cap, setting, now) = match halt {
            Halt::Cancelled => return Error::cancelled(),
            Halt::Order => (format!("{max_order} elements"), Setting::MaxOrder, max_order),
            Halt::Work => (work, Setting::MaxPositions, self.max_positions),
        };
        Error::new(ErrorKind::TooLarge, format!("{subject} exceeds the cap of {cap}, and may be infinite"))
            .with_remedy(remedy!["raise the cap with ", setting.to(Choice::AnyNumber), format!(", now {now}")])
    }
}
