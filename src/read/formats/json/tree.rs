//! JSON in which each position stands inside the one before it.
//!
//! Nothing in a tree refers to anything else, so two nodes with the same name are two positions. Nodes are numbered in
//! the order of the text, and that number is added to a name that repeats.

use super::keys;
use super::value::{Fields, Json};
use super::walker::{Walker, name_the_options};
use crate::base::error::{Setting, remedy};
use crate::base::text::{listed, quoted};
use crate::read::formats::listing::Node;
use crate::read::input::Fault;

/// A node that is yet to be read.
struct Branch<'a> {
    parent: Option<Node>,
    /// Its key, if its parent's options are an object.
    key: Option<Json<'a>>,
    value: Json<'a>,
}

/// Pushes the members of `options` on a stack, so that the first comes off first.
fn push_branches<'a>(stack: &mut Vec<Branch<'a>>, parent: Option<Node>, options: Json<'a>) {
    let start = stack.len();
    stack.extend(options.items().map(|value| Branch { parent, key: None, value }));
    stack.extend(options.entries().map(|(key, value)| Branch { parent, key: Some(key), value }));
    stack[start..].reverse();
}

/// The node inside an option such as `{"move": "a1", "node": {…}}`, with its key.
fn wrapped_node<'a>(fields: &Fields<'a>) -> Option<(&'static str, Json<'a>)> {
    keys::TARGETS.iter().find_map(|&key| Some((key, fields.get(key).filter(|value| value.is_object())?)))
}

impl Walker<'_> {
    /// The fields that may hold the options of a node.
    fn option_lists<'f, 'v>(&self, fields: &'f Fields<'v>) -> Vec<(&'f str, Json<'v>)> {
        let named = self.context.options.target_column.as_deref();
        let holds_options = |key: &str| named.map_or_else(|| keys::OPTIONS.contains(&key), |named| named == key);
        let lists = fields.0.iter().filter(|(key, value)| value.is_container() && holds_options(key));
        lists.map(|(key, value)| (&**key, *value)).collect()
    }

    /// The key and the value of a node's name.
    fn tree_name<'v>(&self, fields: &Fields<'v>) -> Option<(&str, Json<'v>)> {
        match &self.context.options.source_column {
            Some(key) => fields.first(&[key]),
            None => keys::IDS
                .iter()
                .chain(keys::NAMES)
                .find_map(|&key| Some((key, fields.get(key).filter(|it| !it.is_object())?))),
        }
    }

    /// Whether the options of a record are records themselves, with options of their own.
    pub(super) fn has_nested_records(&self, fields: &Fields<'_>) -> bool {
        let has_options = |fields: &Fields<'_>| !self.option_lists(fields).is_empty();
        let is_record = |option: Json<'_>| {
            let fields = option.fields();
            has_options(&fields) || wrapped_node(&fields).is_some_and(|(_, node)| has_options(&node.fields()))
        };
        self.option_lists(fields).into_iter().any(|(_, options)| options.members().any(is_record))
    }

    /// Whether the fields at the top of a document are those of a tree's root, and not a graph's lists or positions.
    pub(super) fn is_tree_root(&self, top: &Fields<'_>) -> bool {
        let lists = self.option_lists(top);
        let Some(&(key, options)) = lists.first() else { return false };
        if top.first(keys::NODES).is_some() {
            return false;
        }
        let has_name =
            self.tree_name(top).is_some_and(|(_, name)| name.is_word() || top.0.iter().any(|(_, it)| it.is_word()));
        let is_named = |fields: &Fields<'_>| self.tree_name(fields).is_some() || wrapped_node(fields).is_some();
        match options.members().next() {
            Some(first) if first.is_object() => {
                let fields = first.fields();
                let is_keyed_by_positions = options.is_object() && key != "children" && !has_name;
                (!self.is_edge(first) || !self.option_lists(&fields).is_empty())
                    && !is_keyed_by_positions
                    && (is_named(&fields) || key == "children" || self.has_nested_records(top))
            }
            Some(first) if first.is_list() => false,
            _ => has_name && options.is_list() && !keys::LINKS.contains(&key) && key != "options",
        }
    }

    /// Reads the trees that have these roots.
    pub(super) fn tree<'v>(&mut self, roots: impl Iterator<Item = Json<'v>>) -> Result<(), Fault> {
        let mut stack: Vec<_> = roots.map(|value| Branch { parent: None, key: None, value }).collect();
        stack.reverse();
        stack.first().map_or(Ok(()), |root| root.value.document.index_brackets())?;
        let mut numbers = 0..;
        while let Some(Branch { parent, key, value }) = stack.pop() {
            let outer = value.fields().flattened();
            let offset = value.offset();
            let mut wrapped = wrapped_node(&outer);
            if wrapped.is_some() && (parent.is_none() || !self.option_lists(&outer).is_empty()) {
                wrapped = None;
            }
            let fields = wrapped.map_or_else(|| outer.clone(), |(_, node)| node.fields().flattened());
            let node = self.listing.declare(&numbers.next().unwrap_or(0usize).to_string(), offset);
            let (name_key, name) =
                self.tree_name(&fields).map_or((String::new(), value), |(key, name)| (key.to_owned(), name));
            if let Some(name) = name.name() {
                self.listing.set_name(node, &name);
            }
            let (options_key, options) = self.options_in_tree(value, &fields)?.unzip();
            self.describe(node, &fields, &[&name_key, options_key.unwrap_or_default()], offset);
            if let Some(parent) = parent {
                // A node says which move has led to it. All else that it says is about the position.
                let label = key.and_then(Json::string).or_else(|| outer.first(&["move", "action"])?.1.name());
                let (of_move, used) = wrapped.map(|(key, _)| (outer, key)).unwrap_or_default();
                self.add_edge([parent, node], &label.unwrap_or_default(), &of_move, &[used], offset);
            }
            if let Some(options) = options {
                push_branches(&mut stack, Some(node), options);
            }
        }
        Ok(())
    }

    /// The key and the value of a node's options. Of several lists, it is the one that holds objects.
    fn options_in_tree<'f, 'v>(
        &self,
        node: Json<'_>,
        fields: &'f Fields<'v>,
    ) -> Result<Option<(&'f str, Json<'v>)>, Fault> {
        let mut lists = self.option_lists(fields);
        let holds_objects = |(_, options): &(_, Json<'_>)| options.members().next().is_some_and(Json::is_object);
        if lists.iter().any(holds_objects) {
            lists.retain(holds_objects);
        } else if lists.iter().any(|(key, _)| *key == "children") {
            lists.retain(|(key, _)| *key == "children");
        }
        if lists.iter().filter(|(_, options)| options.members().next().is_some()).count() > 1 {
            let text =
                format!("it is unclear which of {} holds the options", listed(lists.iter().map(|it| quoted(it.0)), 5));
            return Err(node.fault(text, name_the_options()));
        }
        Ok(lists.iter().find(|(_, options)| options.members().next().is_some()).or(lists.first()).copied())
    }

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
        let names: foldhash::HashSet<&str> = top.keys().collect();
        deep.filter_map(|(key, _)| key.string())
            .any(|key| !names.contains(&*key) && !keys::OPTIONS.contains(&&*key) && !keys::HOLDERS.contains(&&*key))
    }

    /// Reads a tree in which each key is a position, and its value has the keys of its options.
    pub(super) fn tree_of_keys(&mut self, top: Json<'_>) -> Result<(), Fault> {
        top.document.index_brackets()?;
        let mut stack = Vec::new();
        let mut numbers = 0..;
        push_branches(&mut stack, None, top);
        while let Some(Branch { parent, key, value }) = stack.pop() {
            if key.is_some() && !value.is_container() && !value.is_null() && !value.is_number() {
                let remedy =
                    remedy!["write {} for a position with no moves, or name another format with ", Setting::Format];
                return Err(value.fault("this JSON is read as a tree of names, but here it has a value", remedy));
            }
            let name = key.unwrap_or(value);
            let node = self.listing.declare(&numbers.next().unwrap_or(0usize).to_string(), name.offset());
            self.listing.set_name(node, &self.name(name)?);
            if let Some(parent) = parent {
                self.add_edge([parent, node], "", &Fields::default(), &[], name.offset());
            }
            if key.is_some() && value.is_number() {
                self.give_value(node, value);
            } else if key.is_some() {
                push_branches(&mut stack, Some(node), value);
            }
        }
        Ok(())
    }
}
