//! Decides what the arguments of a move mean, from a sample of the moves.
//!
//! Programs write `move(a, b, take1)` and `move(a, take1, b)`, and `moves(a, [b, c])` for all options at once. But in
//! `move([1, 2], [2])` the lists are positions.

use foldhash::HashSet;

use super::clauses::Clauses;
use crate::read::formats::likeness::{TargetPlace, split_outside_brackets, start_with_labels};
use crate::read::formats::listing::Context;
use crate::read::input::Fault;

/// A sample is this many bytes.
const SAMPLE: usize = 64 << 10;

/// What the arguments of a move mean, after the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arguments {
    /// Where the target is among three.
    pub(super) target: TargetPlace,
    /// Whether a list in the place of the target holds several options.
    pub(super) has_lists: bool,
    /// Whether the first of three seems to be a name or a number of the move, and no position.
    pub(super) may_start_with_label: bool,
}

impl Arguments {
    pub(super) const USUAL: Self = Self { target: TargetPlace::Second, has_lists: false, may_start_with_label: false };

    /// Looks at the facts called `name` that follow the offsets `starts`.
    pub(super) fn find(context: Context<'_>, name: &str, starts: &[usize]) -> Result<Self, Fault> {
        let mut moves = Vec::new();
        for &start in starts {
            let bytes = context.input.slice(start..start + SAMPLE).map_err(Fault::unreadable)?;
            let text = String::from_utf8_lossy(&bytes);
            let mut clauses = Clauses::new(&text);
            while let Ok(Some(clause)) = clauses.next() {
                if let Some(fact) = clause.ok().filter(|fact| fact.name == name && matches!(fact.arity, 2 | 3)) {
                    let term = |span: &std::ops::Range<usize>| text[span.clone()].split_whitespace().collect();
                    moves.push(fact.arguments[..fact.arity].iter().map(term).collect::<Vec<String>>());
                }
            }
        }
        let triples: Vec<[&str; 3]> =
            moves.iter().filter(|terms| terms.len() == 3).map(|terms| [0, 1, 2].map(|at| bare(&terms[at]))).collect();
        let target = match context.options.target_column.as_deref() {
            Some("3") => TargetPlace::Third,
            Some("2") => TargetPlace::Second,
            Some(_) => {
                return Err(Fault::new(0..0, "the target of a fact is its argument 2 or 3", "give one of those"));
            }
            None if triples.is_empty() => TargetPlace::Second,
            None => TargetPlace::of(&triples),
        };
        let pairs: Vec<_> =
            moves.iter().filter(|terms| terms.len() == 2).map(|terms| [&*terms[0], &*terms[1]]).collect();
        let has_lists = !context.options.literal && lists_options(name, &pairs);
        Ok(Self { target, has_lists, may_start_with_label: start_with_labels(&triples) })
    }

    /// The indices of the target and of the move's name, in a fact with this many arguments.
    pub(super) fn places(self, arity: usize) -> [usize; 2] {
        if arity == 3 && self.target == TargetPlace::Third { [2, 1] } else { [1, 2] }
    }
}

/// A term without its quotes.
fn bare(term: &str) -> &str {
    term.trim_matches(['"', '\''])
}

/// The items of `term`, if it is a list.
pub(super) fn items(term: &str) -> Option<Vec<&str>> {
    Some(split_outside_brackets(term.trim().strip_prefix('[')?.strip_suffix(']')?, ","))
}

/// Whether the lists among the second of these pairs of arguments hold options, rather than being positions.
fn lists_options(name: &str, pairs: &[[&str; 2]]) -> bool {
    let sources: HashSet<&str> = pairs.iter().map(|[source, _]| bare(source)).collect();
    let lists: Vec<(&str, Vec<&str>)> = pairs.iter().filter_map(|&[_, term]| Some((term, items(term)?))).collect();
    if lists.is_empty() || lists.iter().any(|(term, items)| !items.is_empty() && sources.contains(term)) {
        return false;
    }
    let is_plural = name.ends_with('s') || name == "children";
    let has_list_source = sources.iter().any(|source| source.starts_with('['));
    let mut items = lists.iter().flat_map(|(_, items)| items);
    if has_list_source {
        // Where positions are lists, a list of options is a list of lists.
        let is_nested = items.clone().next().is_some() && items.clone().all(|item| item.starts_with('['));
        return is_nested && (is_plural || items.any(|item| sources.contains(item)));
    }
    is_plural || lists.len() == pairs.len() || items.any(|item| sources.contains(bare(item)))
}
