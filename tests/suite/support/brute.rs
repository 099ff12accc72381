//! Games solved from the definitions, with no theory and nothing of the library's.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use grundy::{GameGraph, GraphBuilder, Outcome};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

/// Position `i` is called `i`. A split stands for the multiset of its targets.
#[derive(Clone, Debug)]
pub struct Plain {
    pub options: Vec<Vec<usize>>,
    pub splits: BTreeSet<usize>,
}

impl Plain {
    /// Games of `size` positions and of any density. They shrink towards fewer moves.
    fn with_moves(size: usize, has_cycles: bool) -> impl Strategy<Value = Self> {
        let most_density: u8 = if has_cycles { 115 } else { 204 };
        (0..=most_density, vec(vec(any::<u8>(), size), size)).prop_map(move |(density, rolls)| {
            let options = |(from, rolls): (usize, &Vec<u8>)| {
                (0..if has_cycles && from > 0 { size } else { from })
                    .filter(|&to| rolls[to] > u8::MAX - density)
                    .collect()
            };
            Self { options: rolls.iter().enumerate().map(options).collect(), splits: BTreeSet::new() }
        })
    }

    pub fn acyclic(size: usize) -> impl Strategy<Value = Self> {
        Self::with_moves(size, false)
    }

    pub fn cyclic(size: usize) -> impl Strategy<Value = Self> {
        Self::with_moves(size, true)
    }

    /// Acyclic games in which a third of the positions are splits of up to two earlier ones.
    pub fn with_splits(size: usize) -> impl Strategy<Value = Self> {
        let parts = prop::option::weighted(1.0 / 3.0, vec(any::<Index>(), 0..3));
        (Self::acyclic(size), vec(parts, size - 2)).prop_map(|(mut game, splits)| {
            for (split, parts) in (2..).zip(splits).filter_map(|(split, parts)| Some((split, parts?))) {
                game.options[split] = parts.iter().map(|part| part.index(split)).collect();
                game.splits.insert(split);
            }
            game
        })
    }

    /// Games of all three kinds. Those with splits have at most six positions, since their products are large.
    pub fn of_any_kind(size: usize) -> impl Strategy<Value = Self> {
        prop_oneof![Self::acyclic(size), Self::cyclic(size), Self::with_splits(size.min(6))]
    }

    /// Like [`Self::of_any_kind`], but without cycles.
    pub fn that_ends(size: usize) -> impl Strategy<Value = Self> {
        prop_oneof![Self::acyclic(size), Self::with_splits(size.min(6))]
    }

    /// Games from `games`, each with one to three tokens on it.
    pub fn with_tokens(games: impl Strategy<Value = Self>) -> impl Strategy<Value = (Self, Vec<usize>)> {
        (games, vec(any::<Index>(), 1..4)).prop_map(|(game, tokens)| {
            let tokens = tokens.iter().map(|token| token.index(game.options.len())).collect();
            (game, tokens)
        })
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
