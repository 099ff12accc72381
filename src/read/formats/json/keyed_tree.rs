//! A tree in which each key is a position, and its value holds its options: `{"a": {"b": {"c": {}}}}`, or with numbers
//! at its ends, as people write a minimax tree: `{"A": {"B": [3, 12], "C": {"D": 2, "E": 5}}}`.
//!
//! A graph with weights, `{"a": {"b": 3}, "b": {}}`, looks much the same. But its options are keys at the top as well.

use std::borrow::Cow;

use foldhash::HashSet;

use super::keys;
use super::nested::LONGEST_PATH;
use super::tree::Forest;
use super::value::{Fields, Json};
use super::walker::Walker;
use crate::base::error::{Setting, remedy};
use crate::read::formats::listing::Node;
use crate::read::input::Fault;

/// The options in `value`, each with its key if it has one. An object in a list stands for its entries.
fn options_in(value: Json<'_>) -> Vec<(Option<Json<'_>>, Json<'_>)> {
    let mut options: Vec<_> = value.entries().map(|(key, value)| (Some(key), value)).collect();
    for item in value.items() {
        if item.entries().next().is_none() || item.score().is_some() {
            options.push((None, item));
        } else {
            options.extend(item.entries().map(|(key, value)| (Some(key), value)));
        }
    }
    options
}

/// Whether `key` belongs to another shape of JSON.
fn is_of_other_shape(key: &str) -> bool {
    [keys::NODES, keys::OPTIONS, keys::MOVE_DATA, keys::TARGETS, keys::BACKWARD].iter().any(|keys| keys.contains(&key))
}

/// Whether the options of the positions at the `top` are among those positions, by key or by number.
fn refers_to_itself(top: &Fields<'_>) -> bool {
    let names: HashSet<&str> = top.keys().collect();
    // In a tree of `left` and `right`, every position has the same keys as the top.
    let repeats_top = |(key, value): &(Cow<'_, str>, Json<'_>)| {
        key.parse::<i64>().is_err() && (value.is_number() || value.fields().keys().eq(top.keys()))
    };
    let is_name = |value: Json<'_>| value.is_word() && value.name().is_some_and(|name| names.contains(&*name));
    let refers = |(key, value): (Option<Json<'_>>, Json<'_>)| {
        key.is_some_and(is_name) || is_name(value) || value.members().any(is_name)
    };
    top.0.len() > 1
        && !top.0.iter().all(repeats_top)
        && top.0.iter().any(|(_, value)| options_in(*value).into_iter().any(refers))
}

/// How many keys each option has, if all have numbers under the same ones, as in `{"a": {"b": {"km": 1}, "c": {"km": 2}}}`.
fn kinds_of_weight(top: &Fields<'_>) -> Option<usize> {
    let mut options = top.0.iter().flat_map(|(_, value)| value.entries());
    let first = options.clone().next()?.1.fields();
    let is_weighted = |(key, option): (Json<'_>, Json<'_>)| {
        let is_weight = key.string().is_some_and(|key| first.get(&key).is_some());
        !is_weight && option.members().all(Json::is_number) && option.fields().keys().eq(first.keys())
    };
    let has_weights = !first.0.is_empty() && first.first(keys::SCORES).is_none();
    (has_weights && top.0.iter().all(|(_, value)| value.is_object()) && options.all(is_weighted))
        .then_some(first.0.len())
}

/// Whether the positions at the `top` have only ends as their options, so that they could be a graph with weights too.
fn is_shallow(top: &Fields<'_>) -> bool {
    top.0.iter().all(|(_, value)| value.is_container() && value.members().all(Json::is_number))
}

impl Walker<'_> {
    /// Whether the fields are a tree of names alone, such as `{"a": {"b": {"c": {}}}}`.
    ///
    /// networkx writes a multigraph like that too, but there every option is a key at the top as well.
    pub(super) fn is_tree_of_keys(&self, top: &Fields<'_>) -> bool {
        let is_branch = |value: Json<'_>| {
            value.members().next().is_some()
                && value.is_object()
                && value.members().all(|it| it.is_object() || it.is_null())
        };
        let mut deep =
            top.0.iter().flat_map(|(_, value)| value.entries()).filter(|&(_, value)| is_branch(value)).peekable();
        if self.context.options.target_column.is_some() || deep.peek().is_none() {
            return false;
        }
        let names: HashSet<&str> = top.keys().collect();
        deep.filter_map(|(key, _)| key.string())
            .any(|key| !names.contains(&*key) && !keys::OPTIONS.contains(&&*key) && !keys::HOLDERS.contains(&&*key))
    }

    /// Whether the fields are a tree with numbers at its ends.
    pub(super) fn is_tree_of_scores(&self, top: &Fields<'_>) -> Result<bool, Fault> {
        let is_branch = |(key, value): &(Cow<'_, str>, Json<'_>)| {
            let is_beside_graph = top.0.len() > 1 && keys::WRAPPERS.contains(&&**key);
            let has_options = value.members().next().is_some();
            (value.is_number() || has_options) && !is_of_other_shape(key) && !is_beside_graph
        };
        let Some((_, first)) = top.0.iter().find(|(_, value)| value.is_container()) else { return Ok(false) };
        if self.context.options.target_column.is_some() || !top.0.iter().all(is_branch) || refers_to_itself(top) {
            return Ok(false);
        }
        first.document.index_brackets()?;
        // A lone key may be only the title of a graph such as `{"1": [2], "2": []}`.
        let may_be_title = matches!(&top.0[..], [(key, _)] if key.parse::<i64>().is_err());
        let mut numbers = HashSet::default();
        let mut has_tuples = top.keys().any(|key| key.contains(','));
        let mut has_lists = false;
        let mut pending: Vec<_> = top.0.iter().map(|&(_, value)| value).collect();
        while let Some(value) = pending.pop() {
            if let Some(number) = if value.is_number() { Some(value) } else { value.score() } {
                numbers.insert(number.text());
                continue;
            }
            let fields = value.fields();
            let is_graph = || {
                let names: HashSet<&str> = fields.keys().collect();
                may_be_title
                    && value.is_object()
                    && value.members().flat_map(Json::items).any(|item| names.contains(item.text()))
            };
            if !(value.is_container() || value.is_null()) || fields.keys().any(is_of_other_shape) || is_graph() {
                return Ok(false);
            }
            has_tuples |= fields.keys().any(|key| key.contains(','));
            has_lists |= value.is_list();
            pending.extend(value.members());
        }
        // Where keys are tuples, a list of numbers is one too.
        if numbers.is_empty() || (has_tuples && has_lists) {
            return Ok(false);
        }
        let play = self.play();
        let has_keyed_ends = top.0.iter().any(|(_, value)| value.is_object());
        Ok(match kinds_of_weight(top) {
            Some(kinds) => kinds > 1 && play.asks_for_scores(),
            None if play.asks_for_scores() || !is_shallow(top) => true,
            None => has_keyed_ends && numbers.len() > 1 && !play.is_impartial(),
        })
    }

    /// Reads such a tree. If it `has_scores` and several keys at its `top`, those are the options of a root.
    pub(super) fn tree_of_keys(&mut self, top: Json<'_>, has_scores: bool) -> Result<(), Fault> {
        top.document.index_brackets()?;
        let fields = top.fields();
        let has_root = has_scores && fields.0.len() > 1 && (!is_shallow(&fields) || self.play().asks_for_scores());
        // Each position that is yet to be read, with its parent, its name, what stands under that, and its offset.
        let mut stack = Vec::<(Option<Node>, Cow<'_, str>, Option<Json<'_>>, usize)>::new();
        if has_root {
            stack.push((None, "root".into(), Some(top), top.offset()));
        } else {
            for (key, value) in top.entries() {
                stack.push((None, self.name(key)?, Some(value), key.offset()));
            }
            stack.reverse();
        }
        let mut forest = Forest::default();
        let mut count = 0usize;
        while let Some((parent, name, below, offset)) = stack.pop() {
            let node = self.listing.declare(&count.to_string(), offset);
            count += 1;
            self.listing.set_name(node, &name);
            if let Some(parent) = parent {
                self.add_edge([parent, node], "", &Fields::default(), &[], offset);
            }
            let start = stack.len();
            match below {
                Some(number) if number.is_number() => self.give_value(node, number),
                Some(end) if end.score().is_some() => self.describe(node, &end.fields(), &[], offset),
                Some(options) if options.is_container() => {
                    for ((key, value), index) in options_in(options).into_iter().zip(1usize..) {
                        let offset = key.unwrap_or(value).offset();
                        let (name, below) = match key {
                            Some(key) => (self.name(key)?, Some(value)),
                            None if value.is_number() && has_scores => (value.text().into(), Some(value)),
                            None if has_scores || value.is_object() => (place_name(&name, index, count), Some(value)),
                            None => (self.name(value)?, None),
                        };
                        stack.push((Some(node), name, below, offset));
                    }
                    stack[start..].reverse();
                }
                Some(value) if !value.is_null() => {
                    let remedy =
                        remedy!["write {} for a position with no moves, or name another format with ", Setting::Format];
                    return Err(value.fault("this JSON is read as a tree of names, but here it has a value", remedy));
                }
                _ => {}
            }
            if !has_scores && fields.0.len() > 1 {
                forest.add(Some(name), parent.is_none(), stack.len() == start, offset);
            }
        }
        self.listing.remarks.extend(forest.doubt().map(Into::into));
        Ok(())
    }
}

/// The name of an option that has none: its `index` after the name of its `parent`, or after that one's `number`.
fn place_name(parent: &str, index: usize, number: usize) -> Cow<'static, str> {
    if parent.len() <= LONGEST_PATH { format!("{parent}.{index}") } else { format!("#{number}.{index}") }.into()
}
