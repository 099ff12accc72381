//! Keeps the quotient of a growing list of pieces, and spares the set of lost sums all pieces that bring nothing new.
//!
//! Most pieces of a large game play just like an earlier one, their *model*: they win wherever it does, and nowhere that it
//! is lost. Only the models go into [`LostSums`]. A later model may tell a piece from its own, and then the work is redone
//! from that piece on. On Kayles, this is a hundred times as fast as making every heap a model.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::limits::{Allowance, Halt};
use super::lost::{LostSums, Word};
use super::monoid::{Element, Monoid};

struct Model {
    piece: usize,
    /// The elements beside which it has a winning move.
    wins: FixedBitSet,
}

/// The quotient of the first few pieces.
#[derive(Clone)]
pub(super) struct Stage {
    pub(super) monoid: Arc<Monoid>,
    /// The element of each model.
    elements: Vec<Element>,
    /// The index of each piece's model.
    model_of: Vec<u32>,
}

impl Stage {
    pub(super) fn element(&self, piece: u32) -> Element {
        self.elements[self.model_of[piece as usize] as usize]
    }

    pub(super) fn piece_count(&self) -> usize {
        self.model_of.len()
    }
}

pub(super) struct Builder {
    /// The options of each piece, as sums of earlier pieces.
    pub(super) options: Vec<Vec<Word>>,
    pub(super) stage: Stage,
    /// A piece takes only a model of its own group. Pieces that have been told from their model get a new group.
    groups: Vec<u32>,
    group_count: u32,
    models: Vec<Model>,
    lost: LostSums,
    lost_beside: Vec<FixedBitSet>,
}

impl Builder {
    pub(super) fn new() -> Self {
        let stage = Stage { monoid: Arc::new(Monoid::trivial()), elements: Vec::new(), model_of: Vec::new() };
        let lost_beside = stage.monoid.lost_beside();
        let lost = LostSums::default();
        Self { options: Vec::new(), stage, groups: Vec::new(), group_count: 1, models: Vec::new(), lost, lost_beside }
    }

    /// Adds a piece that has a move, and returns its number. After a failure, only the stage before it may be used.
    pub(super) fn add(&mut self, options: Vec<Word>, allowance: &mut Allowance) -> Result<u32, Halt> {
        let piece = self.options.len();
        allowance.spend(1 + options.iter().map(|option| 1 + option.len() / 8).sum::<usize>())?;
        self.options.push(options);
        self.groups.push(0);
        if !self.take_model(piece, allowance)? {
            let before = self.stage.clone();
            self.catch_up(allowance).inspect_err(|_| self.stage = before)?;
        }
        Ok(piece as u32)
    }

    /// Finds a model for each piece that has none, or makes it one.
    fn catch_up(&mut self, allowance: &mut Allowance) -> Result<(), Halt> {
        while self.stage.piece_count() < self.options.len() {
            let piece = self.stage.piece_count();
            if self.take_model(piece, allowance)? {
                continue;
            }
            let as_models = |option: &Word| option.iter().map(|&part| self.stage.model_of[part as usize]).collect();
            self.lost.push(self.options[piece].iter().map(as_models).collect())?;
            self.stage.model_of.push(self.models.len() as u32);
            self.models.push(Model { piece, wins: FixedBitSet::new() });
            let order = self.stage.monoid.order();
            self.renew(allowance)?;
            if self.stage.monoid.order() != order {
                self.drop_wrong_models(allowance)?;
            }
        }
        Ok(())
    }

    /// Works out the quotient of the models.
    fn renew(&mut self, allowance: &mut Allowance) -> Result<(), Halt> {
        let lost = self.lost.all(allowance)?;
        let (monoid, elements) = Monoid::of(&mut self.lost.sets, lost, self.models.len() as u32, allowance)?;
        allowance.spend_on_looks(monoid.order().pow(2))?;
        self.lost_beside = monoid.lost_beside();
        self.stage.monoid = Arc::new(monoid);
        self.stage.elements = elements;
        for index in 0..self.models.len() {
            self.models[index].wins = self.wins(self.models[index].piece, allowance)?;
        }
        Ok(())
    }

    /// The elements beside which `piece` has a winning move.
    fn wins(&self, piece: usize, allowance: &mut Allowance) -> Result<FixedBitSet, Halt> {
        let options = &self.options[piece];
        let mut wins = FixedBitSet::with_capacity(self.stage.monoid.order());
        allowance.spend_on_looks(LOOKS_PER_PIECE + options.len() * (4 + wins.len() / 256))?;
        for option in options {
            let element = self.stage.monoid.product(option.iter().map(|&part| self.stage.element(part)));
            wins.union_with(&self.lost_beside[element as usize]);
        }
        Ok(wins)
    }

    /// Whether a piece that `wins` beside these elements plays like the model with this index.
    fn plays_like(&self, wins: &FixedBitSet, model: usize) -> bool {
        self.models[model].wins.is_subset(wins)
            && wins.is_disjoint(&self.lost_beside[self.stage.elements[model] as usize])
    }

    /// Gives the next piece a model, if there is one for it.
    fn take_model(&mut self, piece: usize, allowance: &mut Allowance) -> Result<bool, Halt> {
        let wins = self.wins(piece, allowance)?;
        allowance.spend_on_looks(self.models.len())?;
        let fits = |&model: &usize| {
            self.groups[self.models[model].piece] == self.groups[piece] && self.plays_like(&wins, model)
        };
        let model = (0..self.models.len()).find(fits);
        self.stage.model_of.extend(model.map(|model| model as u32));
        Ok(model.is_some())
    }

    /// Goes back to the first piece that no longer plays like its model, if there is one.
    fn drop_wrong_models(&mut self, allowance: &mut Allowance) -> Result<(), Halt> {
        let mut new_groups = HashMap::default();
        let mut first = None;
        for piece in 0..self.stage.piece_count() {
            let wins = self.wins(piece, allowance)?;
            let model = self.stage.model_of[piece] as usize;
            if !self.plays_like(&wins, model) {
                let next = self.group_count + new_groups.len() as u32;
                self.groups[piece] = *new_groups.entry((self.groups[piece], wins)).or_insert(next);
                first.get_or_insert(piece);
            }
        }
        let Some(first) = first else { return Ok(()) };
        self.group_count += new_groups.len() as u32;
        self.stage.model_of.truncate(first);
        self.models.retain(|model| model.piece < first);
        self.lost.truncate(self.models.len());
        self.renew(allowance)
    }
}

/// What looking at a piece costs, beside its options.
const LOOKS_PER_PIECE: usize = 100;
