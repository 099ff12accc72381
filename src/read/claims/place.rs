//! One place in which a file may have claims, such as its labels or a column, and what is claimed there.
//!
//! A single text seldom tells: `3` may be a heap or a value, and `Nim(3)` a name or a name with a value. So each place
//! is judged as a whole.

use foldhash::HashSet;

use super::texts::{Marks, texts_of};
use crate::base::error::Result;
use crate::base::text::boolean;
use crate::read::formats::likeness::Shapes;
use crate::read::game::Game;
use crate::read::notation::keys::{BESIDE, Holds};
use crate::read::notation::text::{Parts, claim_in, claim_in_label};
use crate::theory::graph::{GameGraph, Position};

/// What one position has in a place.
#[derive(Default)]
pub(super) struct Written {
    /// The claims. A table may make several, one on each of the position's rows.
    pub(super) claims: Vec<Parts>,
    /// Whether it has a text that could be a claim, but cannot be read as one.
    pub(super) is_unreadable: bool,
    pub(super) line: usize,
}

pub(super) struct Place {
    pub(super) key: String,
    /// One for each position.
    pub(super) written: Vec<Written>,
}

/// Whether `text` has a question mark or a dash in the place of a claim, which says that there is none.
pub(super) fn is_left_open(text: &str) -> bool {
    let rest = text.trim_end_matches([')', ']']).strip_suffix(['?', '？', '_', '-']);
    rest.is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
}

/// What `text` claims under a key that `holds` that.
pub(super) fn claim_under(holds: Option<Holds>, text: &str, name: &str) -> Option<Parts> {
    let yes = || {
        boolean(text.as_bytes())
            .or(["否", "是", "n", "y"].iter().position(|word| word.eq_ignore_ascii_case(text)).map(|at| at % 2 == 1))
    };
    if let Some(Holds::YesFor(winning)) = holds
        && let Some(yes) = yes()
    {
        return Some(Parts { outcome: Some(if yes == winning { "N" } else { "P" }.to_owned()), ..Parts::default() });
    }
    claim_in(text, name)
}

impl Place {
    /// The claims in the attribute `key`, which is not the label.
    pub(super) fn in_attribute(game: &Game, key: &str, marks: Marks) -> Result<Self> {
        let graph = game.graph();
        let all_texts = texts_of(game, key, marks)?;
        let holds = Holds::of_cells(key, all_texts.iter().flat_map(|(texts, _)| texts).map(String::as_str));
        let mut place = Self { key: key.to_owned(), written: Vec::new() };
        for (position, (texts, line)) in graph.positions().zip(all_texts) {
            let mut written = Written { line, ..Written::default() };
            for text in texts {
                match (claim_under(holds, &text, graph.name(position)), key) {
                    (Some(parts), _) => written.claims.push(parts),
                    // Whatever stands under our own keys is a claim, such as `none` for a value that does not exist.
                    (None, "grundy") => written.claims.push(Parts { value: Some(text), ..Parts::default() }),
                    (None, "outcome") => written.claims.push(Parts { outcome: Some(text), ..Parts::default() }),
                    (None, _) => written.is_unreadable |= !is_left_open(&text),
                }
            }
            place.written.push(written);
        }
        if key == BESIDE {
            place.keep_nearest();
        }
        Ok(place)
    }

    /// Keeps one value and one outcome beside each shape. Among marked values, a plain number names a move.
    fn keep_nearest(&mut self) {
        let has_marked_values = self.claims().any(|parts| parts.value.is_some() && !parts.is_unmarked);
        for written in &mut self.written {
            written.claims.retain(|parts| !(has_marked_values && parts.is_unmarked && parts.outcome.is_none()));
            written.is_unreadable &= written.claims.is_empty();
            let value = written.claims.iter().find(|parts| parts.value.is_some()).cloned();
            let outcome = written.claims.iter().find_map(|parts| parts.outcome.clone());
            if !written.claims.is_empty() {
                written.claims = vec![Parts { outcome, ..value.unwrap_or_default() }];
            }
        }
    }

    /// The claims in the labels. If the user `has_named` this place, a plain number there is a value.
    pub(super) fn in_labels(game: &Game, has_named: bool) -> Result<Self> {
        let graph = game.graph();
        let mut texts = Vec::new();
        let mut place = Self { key: "label".to_owned(), written: Vec::new() };
        for (position, (mut own, line)) in
            graph.positions().zip(texts_of(game, "label", if has_named { Marks::Read } else { Marks::PassedOver })?)
        {
            let name = graph.name(position);
            let label = own.pop();
            // A name that is a letter such as P claims nothing, but one such as `5 (N)` does.
            let parts = claim_in_label(label.as_deref().unwrap_or(name), name);
            let is_only_name =
                |parts: &Parts| parts.name.is_empty() && label.as_ref().is_none_or(|label| label == name);
            let parts =
                parts.filter(|parts| !is_only_name(parts) || (label.is_some() && !has_named && parts.is_unmarked));
            place.written.push(Written { claims: Vec::from_iter(parts), is_unreadable: false, line });
            texts.push(label.filter(|label| label != name));
        }
        place.tell_heaps_from_values(graph, has_named);
        if !has_named && !place.keeps_names_apart(graph) {
            place.written.iter_mut().for_each(|written| written.claims.clear());
        }
        // A label that is spelled like the names in the other labels is only a name.
        let names = Shapes::of(place.claims().map(|parts| &*parts.name).filter(|name| !name.is_empty()));
        for (written, text) in place.written.iter_mut().zip(texts).filter(|(written, _)| written.claims.is_empty()) {
            written.is_unreadable = text.is_some_and(|text| !is_left_open(&text) && !names.fit(&text));
        }
        Ok(place)
    }

    /// Decides whether the numbers in labels such as `2` and `2 (N)` are the positions' names, or their values.
    fn tell_heaps_from_values(&mut self, graph: &GameGraph, has_named: bool) {
        let number = |position: Position| {
            let parts = self.written[position.index()].claims.first()?;
            let text = if parts.is_unmarked { parts.value.as_ref()? } else { &parts.name };
            text.parse::<u64>().ok().filter(|_| parts.is_unmarked || parts.value.is_none())
        };
        let numbers: Vec<Option<u64>> = graph.positions().map(number).collect();
        let has_other_values = self.claims().any(|parts| parts.value.is_some() && !parts.is_unmarked);
        let are_values = !has_other_values && seem_to_be_values(graph, &numbers);
        for (written, _) in self.written.iter_mut().zip(&numbers).filter(|(_, number)| number.is_some()) {
            let parts = &mut written.claims[0];
            if are_values && !parts.is_unmarked {
                parts.value = Some(std::mem::take(&mut parts.name));
                parts.is_unmarked = true;
            } else if parts.is_unmarked && !are_values && !has_named {
                written.claims.clear();
            }
        }
    }

    /// Whether the names are still mostly different without their claims. In `Nim(3)` and `Nim(2)`, they are not.
    fn keeps_names_apart(&self, graph: &GameGraph) -> bool {
        let mut labels = HashSet::default();
        let mut names = HashSet::default();
        for (position, written) in graph.positions().zip(&self.written) {
            for parts in written.claims.iter().filter(|parts| !parts.name.is_empty()) {
                labels.insert(graph.label(position));
                names.insert(&parts.name);
            }
        }
        // Where labels are single letters, P and N may be two of them.
        let are_letters = |position| graph.label(position).chars().count() == 1;
        let has_other_letters =
            graph.positions().all(are_letters) && self.claims().count() * 2 <= graph.position_count();
        3 * names.len() >= 2 * labels.len() && !(has_other_letters && self.has_only_different_claims())
    }

    fn has_only_different_claims(&self) -> bool {
        let mut seen = HashSet::default();
        self.claims().all(|parts| seen.insert((&parts.value, &parts.outcome)))
    }

    pub(super) fn claims(&self) -> impl Iterator<Item = &Parts> {
        self.written.iter().flat_map(|written| &written.claims)
    }

    /// Whether anything is claimed of a position that has moves. What only ends have is more likely their result.
    pub(super) fn has_inner_claims(&self, graph: &GameGraph) -> bool {
        graph.positions().any(|at| !graph.is_end(at) && !self.written[at.index()].claims.is_empty())
    }
}

/// Whether the `numbers` of the positions are values. Names differ, or in a tree they fall or rise with every move.
fn seem_to_be_values(graph: &GameGraph, numbers: &[Option<u64>]) -> bool {
    let mut seen = HashSet::default();
    let has_repeats = !numbers.iter().flatten().all(|number| seen.insert(number));
    let steps = || {
        let moves = graph.positions().flat_map(|from| graph.options(from).map(move |to| (from, to)));
        moves.filter_map(|(from, to)| numbers[from.index()].zip(numbers[to.index()]))
    };
    has_repeats && !steps().all(|(from, to)| from > to) && !steps().all(|(from, to)| from < to)
}
