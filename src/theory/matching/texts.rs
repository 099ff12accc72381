//! Finds a position by what someone else has called it: `heap 5` is `5`, and `(1, 2)` is `1,2`.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::theory::graph::{GameGraph, Position};

/// A way to write a text, by which different spellings become equal.
type Form = fn(&str) -> Vec<String>;

/// From the strictest to the loosest.
const FORMS: [Form; 3] = [as_written, numbers, sorted_numbers];

fn as_written(text: &str) -> Vec<String> {
    vec![text.to_owned()]
}

/// The numbers in `text`. A text without any stands for itself, in lower case and without spaces.
fn numbers(text: &str) -> Vec<String> {
    let text: String = text.nfkc().collect();
    // A spreadsheet writes 5 as `5.0`.
    let runs =
        text.strip_suffix(".0").unwrap_or(&text).split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let numbers: Vec<String> = runs.map(str::to_owned).collect();
    if numbers.is_empty() { vec![text.split_whitespace().collect::<String>().to_lowercase()] } else { numbers }
}

/// The heaps of a position may be written in any order, and without the empty ones.
pub(super) fn sorted_numbers(text: &str) -> Vec<String> {
    let mut numbers = numbers(text);
    numbers.retain(|number| number != "0");
    numbers.sort_unstable();
    numbers
}

/// The positions of a game by each form of their labels.
pub(crate) struct TextIndex<'a> {
    graph: &'a GameGraph,
    /// A form that several positions share leads to `None`.
    by_form: [HashMap<Vec<String>, Option<Position>>; 3],
}

impl<'a> TextIndex<'a> {
    pub(crate) fn new(graph: &'a GameGraph) -> Self {
        let index = |form: Form| {
            let mut index = HashMap::default();
            for position in graph.positions() {
                index.entry(form(graph.label(position))).and_modify(|only| *only = None).or_insert(Some(position));
            }
            index
        };
        Self { graph, by_form: FORMS.map(index) }
    }

    /// The one position that `text` stands for, if there is one.
    pub(crate) fn find(&self, text: &str) -> Option<Position> {
        let mut by_label = FORMS.iter().zip(&self.by_form).filter_map(|(form, index)| *index.get(&form(text))?);
        by_label.next().or_else(|| self.graph.get(text))
    }
}
