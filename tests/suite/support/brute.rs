//! Games solved from the definitions, with no theory and nothing of the library's.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use grundy::{GameGraph, GraphBuilder, Outcome};

/// Position `i` is called `i`. A split stands for the multiset of its targets.
#[derive(Clone, Debug)]
pub struct Plain {
    pub options: Vec<Vec<usize>>,
    pub splits: BTreeSet<usize>,
}

impl Plain {
    pub fn random(random: &mut Rng, size: usize, has_cycles: bool) -> Self {
        let density = random.f64() * if has_cycles { 0.45 } else { 0.8 };
        let options = (0..size)
            .map(|from| {
                (0..if has_cycles && from > 0 { size } else { from }).filter(|_| random.f64() < density).collect()
            })
            .collect();
        Self { options, splits: BTreeSet::new() }
    }

    pub fn random_with_splits(random: &mut Rng, size: usize) -> Self {
        let mut game = Self::random(random, size, false);
        for split in (2..size).filter(|_| random.u8(..3) == 0).collect::<Vec<_>>() {
            game.options[split] = (0..random.usize(..3)).map(|_| random.usize(..split)).collect();
            game.splits.insert(split);
        }
        game
    }

    pub fn graph(&self) -> GameGraph {
        let mut builder = GraphBuilder::new();
        (0..self.options.len()).for_each(|position| _ = builder.add_position(&position.to_string()));
        for (from, options) in self.options.iter().enumerate() {
            options.iter().for_each(|to| _ = builder.add_move(&from.to_string(), &to.to_string()));
        }
        self.splits.iter().for_each(|split| _ = builder.set_split(&split.to_string()));
        builder.build().unwrap()
    }

    pub fn parts(&self, position: usize) -> Vec<usize> {
        if self.splits.contains(&position) {
            self.options[position].iter().flat_map(|&part| self.parts(part)).collect()
        } else {
            vec![position]
        }
    }

    /// The multiset of ordinary positions after one token moves.
    pub fn after(&self, state: &[usize], from: usize, to: usize) -> Vec<usize> {
        let mut next = state.to_vec();
        next.remove(state.iter().position(|&token| token == from).unwrap());
        next.extend(self.parts(to));
        next.sort_unstable();
        next
    }

    pub fn state(&self, tokens: &[usize]) -> Vec<usize> {
        let mut state: Vec<_> = tokens.iter().flat_map(|&token| self.parts(token)).collect();
        state.sort_unstable();
        state
    }

    /// The game of all the tokens together.
    pub fn product(&self, tokens: &[usize]) -> Product {
        let (mut options, mut pending) = (BTreeMap::new(), vec![self.state(tokens)]);
        while let Some(state) = pending.pop() {
            if let Entry::Vacant(entry) = options.entry(state.clone()) {
                let next: Vec<_> = state
                    .iter()
                    .flat_map(|&from| self.options[from].iter().map(move |&to| (from, to)))
                    .map(|(from, to)| self.after(&state, from, to))
                    .collect();
                pending.extend(next.clone());
                entry.insert(next);
            }
        }
        Product { options }
    }
}

pub struct Product {
    pub options: BTreeMap<Vec<usize>, Vec<Vec<usize>>>,
}

impl Product {
    /// Outcome and remoteness, one move further from the end in each round. Draws are left out.
    pub fn outcomes(&self, misere: bool) -> BTreeMap<Vec<usize>, (Outcome, u32)> {
        let mut known: BTreeMap<Vec<usize>, (Outcome, u32)> = BTreeMap::new();
        for round in 0.. {
            let decide = |options: &Vec<Vec<usize>>| {
                let known = &known;
                let is = |outcome| move |option: &Vec<usize>| known.get(option).is_some_and(|found| found.0 == outcome);
                if options.iter().any(is(Outcome::P)) || (misere && options.is_empty()) {
                    Some(Outcome::N)
                } else {
                    options.iter().all(is(Outcome::N)).then_some(Outcome::P)
                }
            };
            let new: Vec<_> = self
                .options
                .iter()
                .filter(|(state, _)| !known.contains_key(*state))
                .filter_map(|(state, options)| Some((state.clone(), (decide(options)?, round))))
                .collect();
            if new.is_empty() {
                break;
            }
            known.extend(new);
        }
        known
    }

    /// The mex of each state of a game without cycles, with `terminal` where it is over.
    pub fn values(&self, terminal: u64) -> BTreeMap<Vec<usize>, u64> {
        let mut known = BTreeMap::new();
        while known.len() < self.options.len() {
            for (state, options) in &self.options {
                if let Some(values) =
                    options.iter().map(|option| known.get(option).copied()).collect::<Option<BTreeSet<u64>>>()
                {
                    known.insert(
                        state.clone(),
                        if options.is_empty() {
                            terminal
                        } else {
                            (0..).find(|value| !values.contains(value)).unwrap()
                        },
                    );
                }
            }
        }
        known
    }
}

/// `game` with a Nim heap of each size up to `largest` added. Returns the position of the empty heap.
pub fn add_nim(game: &mut Plain, largest: usize) -> usize {
    let zero = game.options.len();
    game.options.extend((0..=largest).map(|heap| (zero..zero + heap).collect()));
    zero
}
