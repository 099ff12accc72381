//! A minimax tree as nested lists, the way that courses write one: `[[3, 12], [2, 4]]`, or with names,
//! `['a', ['b', ('d', 3), ('e', 12)], ('c', 2)]`.
//!
//! Each list is a position, and its items are its options. A position without a name is called by the path to it, so
//! that `2.1` is the first option of the second option of `root`.

use foldhash::HashSet;

use super::value::{Fields, Json};
use super::walker::Walker;
use crate::base::error::{Remedy, Setting, remedy};
use crate::read::doubt::Doubt;
use crate::read::formats::listing::Node;
use crate::read::input::Fault;
use crate::theory::graph::{Entry, Syntax};

/// The longest path that serves as a name. A deeper position is called by its number.
pub(super) const LONGEST_PATH: usize = 64;

/// One position of the tree, as it is written.
struct Branch<'a> {
    name: Option<Json<'a>>,
    score: Option<Json<'a>>,
    options: Vec<Json<'a>>,
}

impl<'a> Branch<'a> {
    /// `None` if `value` is no position of such a tree.
    fn of(value: Json<'a>) -> Option<Self> {
        if value.is_number() {
            return Some(Self { name: None, score: Some(value), options: Vec::new() });
        }
        let mut items = value.items().peekable();
        let name = items.next_if(|item| item.string().is_some());
        match items.collect::<Vec<_>>() {
            options if options.is_empty() => None,
            options if name.is_some() && options.len() == 1 && options[0].is_number() => {
                Some(Self { name, score: Some(options[0]), options: Vec::new() })
            }
            options => Some(Self { name, score: None, options }),
        }
    }
}

/// Whether `root` is such a tree, and if so, whether any of its positions has a name.
fn has_names(root: Json<'_>) -> Option<bool> {
    let mut has_names = false;
    let mut pending = vec![root];
    while let Some(value) = pending.pop() {
        let branch = Branch::of(value)?;
        has_names |= branch.name.is_some();
        pending.extend(branch.options);
    }
    Some(has_names)
}

/// Whether the items of `root` are a game as they stand: moves that share their positions, or positions with their options.
///
/// The numbers of a tree seldom repeat, so as moves they would fall apart into nearly as many games as there are rows.
fn holds_together(root: Json<'_>) -> bool {
    let lists_options = |row: Json<'_>| row.items().map(Json::is_list).eq([false, true]);
    let rows = root.items().count();
    let names: HashSet<_> = root.items().flat_map(|row| row.items().take(2)).filter_map(Json::name).collect();
    root.items().all(lists_options) || names.len() < rows + 2.max(rows / 2)
}

impl Walker<'_> {
    /// Reads the list `root` if it is a tree of scores, and returns whether it is. One that may be is a doubt.
    pub(super) fn read_nested_lists(&mut self, root: Json<'_>) -> Result<bool, Fault> {
        let options = self.context.options;
        let Some(first) = root.items().next().filter(|first| !first.is_object()) else { return Ok(false) };
        let play = self.play();
        // A list of rows that start with names is a list of moves with weights.
        let is_named = first.string().is_some();
        if !is_named && (play.is_impartial() || options.source_column.is_some() || first.text().contains('"')) {
            return Ok(false);
        }
        root.document.index_brackets()?;
        if has_names(root).is_none_or(|has_names| has_names && !is_named) {
            return Ok(false);
        } else if is_named || play.asks_for_scores() {
            self.add_branches(root);
            return Ok(true);
        }
        let text = "this nested list of numbers may be a tree of scores";
        let as_tree = remedy!["if it is: ", Setting::Play.to("scored")];
        if !root.items().all(|row| row.items().nth(1).is_some()) {
            return Err(root.fault(text, as_tree));
        } else if !holds_together(root) {
            let as_moves = remedy!["if each row is a move: ", Setting::Play.to("normal")];
            let advice = Remedy::from("say how the game is played").with_alternatives([as_tree, as_moves]);
            self.listing.report(Doubt::at(root.offset(), text, advice));
        }
        Ok(false)
    }

    fn add_branches(&mut self, root: Json<'_>) {
        let mut pending: Vec<(Json<'_>, Option<Node>, String)> = vec![(root, None, String::new())];
        let mut count = 0usize;
        while let Some((value, parent, path)) = pending.pop() {
            let Some(branch) = Branch::of(value) else { continue };
            let offset = value.offset();
            let node = self.listing.declare(&count.to_string(), offset);
            let by_place = if path.is_empty() { "root" } else { &path[1..] };
            match branch.name.and_then(Json::string) {
                Some(name) => self.listing.set_name(node, &name),
                None if path.len() <= LONGEST_PATH => self.listing.set_name(node, by_place),
                None => self.listing.set_name(node, &format!("#{count}")),
            }
            count += 1;
            if let Some(score) = branch.score {
                self.listing.add_attribute(
                    node,
                    Entry { key: "score", value: score.text(), syntax: Syntax::Json },
                    offset,
                );
            }
            if let Some(parent) = parent {
                self.add_edge([parent, node], "", &Fields::default(), &[], offset);
            }
            for (index, option) in branch.options.into_iter().enumerate().rev() {
                let path = if path.len() > LONGEST_PATH { path.clone() } else { format!("{path}.{}", index + 1) };
                pending.push((option, Some(node), path));
            }
        }
    }
}
