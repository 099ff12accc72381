//! Decides which facts of a program are its moves.
//!
//! That depends on all its clauses, and so do its constants. Rather than hold every fact until the end, the reader works
//! by a guess and takes a census as it goes. Only if the census proves the guess wrong is the text read again.

use std::ops::Range;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::arguments::Arguments;
use super::clauses::Fact;
use crate::read::formats::listing::Context;
use crate::read::game::{ENDING_KEYS, Keep, Wanted, is_among};
use crate::read::input::{Block, Fault};

/// The predicates that are taken for moves, in order of preference.
pub(super) const MOVE_NAMES: &[&str] = &["move", "moves", "edge", "arc", "option"];

/// What the clauses of a program mean.
#[derive(PartialEq)]
pub(super) struct Plan {
    pub(super) move_name: Option<String>,
    pub(super) arguments: Arguments,
    /// Whether some fact could be a move, and could not be an attribute.
    has_others: bool,
    /// The names that `#const` has given a value.
    pub(super) constants: HashSet<String>,
}

impl Plan {
    /// The plan of most programs.
    pub(super) fn usual() -> Self {
        Self {
            move_name: Some(MOVE_NAMES[0].to_owned()),
            arguments: Arguments::USUAL,
            has_others: true,
            constants: HashSet::default(),
        }
    }

    /// The predicate of the moves, or the usual one if the program has none.
    pub(super) fn move_name(&self) -> &str {
        self.move_name.as_deref().unwrap_or(MOVE_NAMES[0])
    }

    /// A fact such as `terminal(a, win)` gives a position an attribute, unless there are no other facts to be the moves.
    pub(super) fn is_attribute(&self, name: &str, arity: usize, wanted: Wanted<'_>) -> bool {
        is_understood(name, arity, wanted) && (self.has_others || is_among(name.as_bytes(), ENDING_KEYS))
    }
}

/// Whether facts with this name and this many arguments could give an attribute that means something to a game.
fn is_understood(name: &str, arity: usize, wanted: Wanted<'_>) -> bool {
    arity == 2 && (name == "label" || Wanted { keep: Keep::Labels, ..wanted }.of_position(name.as_bytes()))
}

/// What a plan depends on.
#[derive(Default)]
pub(super) struct Census {
    /// The name and the arity of the facts that could be moves, each with where the first such fact is.
    predicates: IndexMap<(String, usize), Range<usize>, RandomState>,
    /// The index there of the last fact that was counted.
    latest: usize,
    /// For each name, where the first fact is whose second and last argument is a list.
    lists: IndexMap<String, usize, RandomState>,
    constants: HashSet<String>,
}

impl Census {
    /// Counts a fact of `block`.
    pub(super) fn count_fact(&mut self, fact: &Fact<'_>, block: Block<'_>) {
        let base = block.start;
        let has_list = fact.arity == 2 && block.text[fact.arguments[1].clone()].trim_ascii_start().starts_with('[');
        if has_list && !self.lists.contains_key(fact.name) {
            self.lists.insert(fact.name.to_owned(), base + fact.span.start);
        }
        let is_latest = |((name, arity), _): (&(String, usize), _)| name == fact.name && *arity == fact.arity;
        if matches!(fact.arity, 2 | 3) && !self.predicates.get_index(self.latest).is_some_and(is_latest) {
            let entry = self.predicates.entry((fact.name.to_owned(), fact.arity));
            self.latest = entry.index();
            entry.or_insert(base + fact.span.start..base + fact.span.end);
        }
    }

    /// Counts a rule or a directive.
    pub(super) fn count_other(&mut self, clause: &str) {
        let definition = clause.strip_prefix("#const").and_then(|rest| rest.split_once('='));
        self.constants.extend(definition.map(|(name, _)| name.trim().to_owned()));
    }

    /// Adds the census of the text that follows.
    pub(super) fn absorb(&mut self, later: Self) {
        for (predicate, span) in later.predicates {
            self.predicates.entry(predicate).or_insert(span);
        }
        for (name, offset) in later.lists {
            self.lists.entry(name).or_insert(offset);
        }
        self.constants.extend(later.constants);
    }

    /// Where the first fact is that has this name and this many arguments.
    pub(super) fn first(&self, name: &str, arity: usize) -> Option<Range<usize>> {
        self.predicates.get(&(name.to_owned(), arity)).cloned()
    }

    /// What the arguments of the facts called `name` mean.
    fn arguments(&self, name: &str, context: Context<'_>) -> Result<Arguments, Fault> {
        let mut starts: Vec<usize> = self.first(name, 3).map(|span| span.start).into_iter().collect();
        if let Some(&list) = self.lists.get(name) {
            starts.push(list);
            starts.extend(self.first(name, 2).map(|span| span.start).filter(|&start| start != list));
        }
        Arguments::find(context, name, &starts)
    }

    /// The plan in which the moves are the facts with a known name, or else the only ones that could be moves.
    pub(super) fn plan(&self, context: Context<'_>) -> Result<Plan, Fault> {
        let wanted = context.wanted();
        let has_others = self.predicates.keys().any(|(name, arity)| !is_understood(name, *arity, wanted));
        let plan = Plan { move_name: None, arguments: Arguments::USUAL, has_others, constants: self.constants.clone() };
        let candidates = self.predicates.iter().filter(|((name, arity), _)| !plan.is_attribute(name, *arity, wanted));
        let mut candidates = candidates.map(|((name, _), span)| (name.as_str(), span));
        let known = MOVE_NAMES.iter().copied().find(|known| candidates.clone().any(|(name, _)| name == *known));
        let chosen = known.or_else(|| Some(candidates.next()?.0));
        match candidates.find(|(name, _)| known.is_none() && Some(*name) != chosen) {
            Some((_, span)) => {
                Err(Fault::new(span.clone(), "it is unclear which facts are the moves", "call them move(a, b)"))
            }
            None => {
                let arguments = chosen.map_or(Ok(Arguments::USUAL), |name| self.arguments(name, context))?;
                Ok(Plan { move_name: chosen.map(str::to_owned), arguments, ..plan })
            }
        }
    }
}
