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
use crate::read::formats::likeness::Shapes;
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

/// The graph under a title, as in `{"nim": {"2": {"1": {}}, "1": {"0": {}}, "0": {}}}`, if that is what the fields are.
///
/// In a tree, `1` would be an end in one place and have a move in another.
pub(super) fn titled_graph<'a>(top: &Fields<'a>) -> Option<Json<'a>> {
    let [(ref title, graph)] = top.0[..] else { return None };
    let positions = graph.fields();
    if matches!(&**title, "root" | "start") || Shapes::of(positions.keys()).fit(title) {
        return None;
    }
    let names: HashSet<&str> = positions.keys().collect();
    let has_moves = |(_, options): &&(Cow<'_, str>, Json<'_>)| options.members().next().is_some();
    let inner: HashSet<&str> = positions.0.iter().filter(has_moves).map(|(name, _)| &**name).collect();
    let moves = || positions.0.iter().flat_map(|(_, options)| options.entries());
    let is_flat = moves().all(|(_, data)| {
        !data.members().any(Json::is_container) && data.fields().keys().all(|key| !names.contains(key))
    });
    let goes_on = moves().any(|(key, _)| key.string().is_some_and(|key| inner.contains(&*key)));
    // In a tree of `left` and `right`, every position has the same keys.
    let repeats_keys = positions.0.iter().any(|(name, options)| options.fields().written(name).is_some());
    (is_flat && goes_on && !repeats_keys).then_some(graph)
}

/// How many keys each option has, if all have numbers under the same ones, as in `{"a": {"b": {"km": 1}, "c": {"km": 2}}}`.
fn kinds_of_weight(top: &Fields<'_>) -> Option<usize> {
    let mut options = top.0.iter().flat_map(|(_, value)| value.entries());
    let is_bare = |option: Json<'_>| option.is_object() && option.members().next().is_none();
    let first = options.clone().find(|&(_, option)| !is_bare(option))?.1.fields();
    let is_weighted = |(key, option): (Json<'_>, Json<'_>)| {
        let is_weight = key.string().is_some_and(|key| first.get(&key).is_some());
        let is_like_first = option.members().all(Json::is_number) && option.fields().keys().eq(first.keys());
        !is_weight && (is_like_first || is_bare(option))
    };
    let has_weights = !first.0.is_empty() && first.first(keys::SCORES).is_none();
    (has_weights && top.0.iter().all(|(_, value)| value.is_object()) && options.all(is_weighted))
        .then_some(first.0.len())
}

/// Whether the positions at the `top` have only ends as their options, so that they could be a graph with weights too.
fn is_shallow(top: &Fields<'_>) -> bool {
    top.0.iter().all(|(_, value)| value.is_container() && value.members().all(Json::is_number))
}

/// Whether each key at the `top` has a score or some options, and none belongs to another shape.
fn has_only_branches(top: &Fields<'_>) -> bool {
    top.0.iter().all(|(key, value)| {
        let is_beside_graph = top.0.len() > 1 && keys::WRAPPERS.contains(&&**key);
        let has_options = value.members().next().is_some();
        (value.is_number() || has_options) && !is_of_other_shape(key) && !is_beside_graph
    })
}

/// Whether `value` is like `{"1": [2], "2": []}`, where the numbers in the lists are positions.
fn lists_its_own_keys(value: Json<'_>) -> bool {
    let fields = value.fields();
    let names: HashSet<&str> = fields.keys().collect();
    value.is_object() && value.members().flat_map(Json::items).any(|item| names.contains(item.text()))
}

/// How many different scores stand under the `top`. It is 0 if anything there does not belong in a tree of scores.
fn count_distinct_scores(top: &Fields<'_>) -> usize {
    let may_be_title = matches!(&top.0[..], [(key, _)] if key.parse::<i64>().is_err());
    let mut scores = HashSet::default();
    let mut has_tuples = top.keys().any(|key| key.contains(','));
    let mut has_lists = false;
    let mut pending: Vec<_> = top.0.iter().map(|&(_, value)| value).collect();
    while let Some(value) = pending.pop() {
        if let Some(score) = if value.is_number() { Some(value) } else { value.score() } {
            scores.insert(score.text());
            continue;
        }
        let fields = value.fields();
        let is_branch = (value.is_container() || value.is_null()) && !fields.keys().any(is_of_other_shape);
        if !is_branch || (may_be_title && lists_its_own_keys(value)) {
            return 0;
        }
        has_tuples |= fields.keys().any(|key| key.contains(','));
        has_lists |= value.is_list();
        pending.extend(value.members());
    }
    // Where keys are tuples, a list of numbers is one too.
    if has_tuples && has_lists { 0 } else { scores.len() }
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
        let Some((_, first)) = top.0.iter().find(|(_, value)| value.is_container()) else { return Ok(false) };
        if self.context.options.target_column.is_some() || !has_only_branches(top) || refers_to_itself(top) {
            return Ok(false);
        }
        first.document.index_brackets()?;
        let distinct_scores = count_distinct_scores(top);
        if distinct_scores == 0 {
            return Ok(false);
        }
        // What is left could also be a graph with weights, and the play that is asked for helps to tell.
        let play = self.play();
        let has_keyed_ends = top.0.iter().any(|(_, value)| value.is_object());
        Ok(match kinds_of_weight(top) {
            Some(kinds) => kinds > 1 && play.asks_for_scores(),
            None if play.asks_for_scores() || !is_shallow(top) => true,
            None => has_keyed_ends && distinct_scores > 1 && !play.is_impartial(),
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
