//! JSON in which each position stands inside the one before it.
//!
//! Two nodes with the same name are two positions, unless that name is their `id`. Nodes are numbered in the order of the
//! text, and that number is added to a name that repeats.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::keys;
use super::value::{Fields, Json};
use super::walker::{Walker, name_the_options};
use crate::base::text::{listed, quoted};
use crate::read::doubt::Doubt;
use crate::read::formats::listing::Node;
use crate::read::game::{Keep, Wanted};
use crate::read::input::Fault;

/// An object with more keys holds positions, and is not one itself.
const MOST_FIELDS: usize = 64;

/// A node that is yet to be read. `P` is what its parent is known by.
#[derive(Clone, Copy)]
struct Branch<'a, P> {
    parent: Option<P>,
    /// Its key, if its parent's options are an object.
    key: Option<Json<'a>>,
    /// Whether that key is its name, if it has no other. Otherwise the key is the name of the move.
    is_named_by_key: bool,
    value: Json<'a>,
}

/// What is written of one node.
struct TreeNode<'a> {
    fields: Fields<'a>,
    /// The fields of the move, if the node is wrapped in one, and the key of the node among them.
    of_move: (Fields<'a>, &'static str),
    /// Its name, and the key of the field that has it.
    name: Option<Cow<'a, str>>,
    name_key: String,
    /// Its options, and the key of the field that has them.
    options: Option<Json<'a>>,
    options_key: String,
    /// The name of the move that leads to it.
    move_label: Option<Cow<'a, str>>,
    /// The number that stands in the place of its options.
    number: Option<Json<'a>>,
}

impl<'a> TreeNode<'a> {
    fn id(&self) -> Option<Cow<'a, str>> {
        self.name.clone().filter(|_| self.name_key == "id")
    }

    fn is_end(&self) -> bool {
        self.options.is_none_or(|options| options.members().next().is_none())
    }

    /// Pushes its options on a stack, so that the first comes off first.
    fn push_options<P: Copy>(&self, stack: &mut Vec<Branch<'a, P>>, parent: P) {
        let Some(options) = self.options else { return };
        let is_named_by_key = self.name.is_some() && !keys::LINKS.contains(&&*self.options_key);
        let branch = |key, value| Branch { parent: Some(parent), key, is_named_by_key, value };
        let start = stack.len();
        stack.extend(options.items().map(|value| branch(None, value)));
        stack.extend(options.entries().map(|(key, value)| branch(Some(key), value)));
        stack[start..].reverse();
    }
}

/// A root, with its key if it has one.
type Root<'a> = (Option<Json<'a>>, Json<'a>);

/// A stack from which the first of `roots` comes off first.
fn stack_of<'a, P>(roots: &[Root<'a>]) -> Vec<Branch<'a, P>> {
    roots.iter().rev().map(|&(key, value)| Branch { parent: None, key, is_named_by_key: true, value }).collect()
}

/// Finds an end of one tree that has the name of another tree's root, and so may stand for that.
#[derive(Default)]
pub(super) struct Forest<'a> {
    /// The number of each root that has options, by its name.
    roots: HashMap<Cow<'a, str>, usize>,
    /// The name of each end, the number of its tree, and its offset.
    ends: Vec<(Cow<'a, str>, usize, usize)>,
    trees: usize,
}

impl<'a> Forest<'a> {
    /// Takes the next node, in the order of the text.
    pub(super) fn add(&mut self, name: Option<Cow<'a, str>>, is_root: bool, is_end: bool, offset: usize) {
        self.trees += usize::from(is_root);
        match name {
            Some(name) if is_root && !is_end => _ = self.roots.insert(name, self.trees),
            Some(name) if is_end && !is_root => self.ends.push((name, self.trees, offset)),
            _ => {}
        }
    }

    pub(super) fn doubt(&self) -> Option<Doubt> {
        let (name, _, offset) =
            self.ends.iter().find(|(name, tree, _)| self.roots.get(name).is_some_and(|root| root != tree))?;
        let text = format!("{} could be an end here, or the position of that name that has moves", quoted(name));
        Some(Doubt::at(*offset, text, "if it is an end, rename it; if not, write its moves here too"))
    }
}

/// The node inside an option such as `{"move": "a1", "node": {…}}`, with its key.
fn wrapped_node<'a>(fields: &Fields<'a>) -> Option<(&'static str, Json<'a>)> {
    keys::TARGETS.iter().find_map(|&key| Some((key, fields.get(key).filter(|value| value.is_object())?)))
}

impl Walker<'_> {
    /// The fields that may hold the options of a node.
    fn option_lists<'f, 'v>(&self, fields: &'f Fields<'v>) -> Vec<(&'f str, Json<'v>)> {
        let named = self.own_key.as_deref().or(self.context.options.target_column.as_deref());
        let holds_options = |key: &str| named.map_or_else(|| keys::OPTIONS.contains(&key), |named| named == key);
        let lists = fields.0.iter().filter(|(key, value)| value.is_container() && holds_options(key));
        lists.map(|(key, value)| (&**key, *value)).collect()
    }

    /// Looks for a key of the author's own, such as `kids`, under which a `root` has nodes that have the same key.
    ///
    /// A root that `is_whole_document` needs no such nodes, since its options cannot have records elsewhere.
    pub(super) fn find_own_key(&mut self, root: &Fields<'_>, is_whole_document: bool) -> Result<(), Fault> {
        let is_known = self.context.options.target_column.is_some() || root.first(keys::OPTIONS).is_some();
        if is_known || root.0.len() > MOST_FIELDS {
            return Ok(());
        }
        let mut own_keys = Vec::new();
        for (key, list) in root.0.iter().filter(|(key, _)| !keys::NODES.contains(&&**key)) {
            let has_key = |item: Json<'_>| item.fields().get(key).is_some_and(Json::is_container);
            // Among keys that are names, it is the only one that anything stands under.
            let has_no_other =
                |node: &Fields<'_>| node.0.iter().all(|(own, value)| own == key || !value.is_container());
            let stands_out = || has_no_other(root) && list.members().all(|item| has_no_other(&item.fields()));
            let is_nested = (list.is_list() || stands_out()) && list.members().any(has_key);
            // In a tree of one level, only the key itself can tell.
            let is_named = |node: Json<'_>| self.tree_name(&node.fields()).is_some() && !self.is_edge(node);
            let is_shallow_tree = || {
                let has_name = self.tree_name(root).is_some_and(|(_, name)| name.is_word());
                has_name
                    && root.first(keys::WRAPPERS).is_none()
                    && keys::seems_forward(key)
                    && list.items().next().is_some_and(is_named)
            };
            if (is_nested && !keys::seems_backward(key)) || (is_whole_document && is_shallow_tree()) {
                own_keys.push((key, list));
            }
        }
        if let [_, (_, second), ..] = own_keys[..] {
            let keys = listed(own_keys.iter().map(|(key, _)| quoted(key)), 5);
            return Err(second.fault(format!("it is unclear which of {keys} holds the options"), name_the_options()));
        }
        self.own_key = own_keys.first().map(|(key, _)| key.to_string());
        Ok(())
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

    /// Whether records that are keyed by name have options that are no keys at the `top`, and have options in turn.
    pub(super) fn holds_subtrees(&self, top: &Fields<'_>) -> bool {
        if !top.0.iter().any(|(_, record)| record.is_object()) {
            return false;
        }
        let names: HashSet<&str> = top.keys().collect();
        let is_one_root = matches!(&top.0[..], [(_, root)] if root.fields().get("children").is_some());
        let is_declared = |name: Json<'_>| name.name().is_some_and(|name| names.contains(&*name));
        let is_subtree = |key: Option<Json<'_>>, value: Json<'_>| {
            let branch = Branch { parent: Some(()), key, is_named_by_key: false, value };
            let Ok(node) = self.tree_node(branch) else { return false };
            let target = node.fields.first(keys::TARGETS).map(|(_, target)| target);
            let is_scored = is_one_root && ((key.is_some() && value.is_number()) || value.score().is_some());
            (!node.is_end() || is_scored) && !key.into_iter().chain(target).any(is_declared)
        };
        let has_subtree = |(key, options): (&str, Json<'_>)| {
            let in_list = options.items().any(|value| value.is_object() && is_subtree(None, value));
            !names.contains(key) && (in_list || options.entries().any(|(key, value)| is_subtree(Some(key), value)))
        };
        top.0.iter().any(|(_, record)| self.option_lists(&record.fields()).into_iter().any(has_subtree))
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
    pub(super) fn tree<'v>(&mut self, roots: impl Iterator<Item = Root<'v>>) -> Result<(), Fault> {
        let roots: Vec<_> = roots.collect();
        roots.first().map_or(Ok(()), |(_, root)| root.document.index_brackets())?;
        let joins_ids = self.ids_name_positions(&roots)?;
        let mut by_id = HashMap::<Cow<'v, str>, Node>::default();
        let mut forest = Forest::default();
        let mut stack = stack_of(&roots);
        let mut count = 0usize;
        while let Some(branch) = stack.pop() {
            let written = self.tree_node(branch)?;
            let offset = branch.value.offset();
            let id = if joins_ids { written.id().or_else(|| branch.value.string()) } else { None };
            let node = match id.as_ref().and_then(|id| by_id.get(id)) {
                Some(&node) => node,
                None => self.listing.declare(&count.to_string(), offset),
            };
            count += 1;
            match id {
                Some(id) => _ = by_id.insert(id, node),
                None if roots.len() > 1 => {
                    forest.add(written.name.clone(), branch.parent.is_none(), written.is_end(), offset)
                }
                None => {}
            }
            if let Some(name) = &written.name {
                self.listing.set_name(node, name);
            }
            self.describe(node, &written.fields, &[&written.name_key, &written.options_key], offset);
            if let Some(number) = written.number {
                self.give_value(node, number);
            }
            if let Some(parent) = branch.parent {
                let label = written.move_label.as_deref().unwrap_or_default();
                let (of_move, used) = &written.of_move;
                self.add_edge([parent, node], label, of_move, &[used], offset);
            }
            written.push_options(&mut stack, node);
        }
        self.listing.remarks.extend(forest.doubt().map(Into::into));
        Ok(())
    }

    fn tree_node<'v, P>(&self, branch: Branch<'v, P>) -> Result<TreeNode<'v>, Fault> {
        let Branch { parent, key, is_named_by_key, value } = branch;
        let outer = value.fields().flattened();
        let wrapped = wrapped_node(&outer).filter(|_| parent.is_some() && self.option_lists(&outer).is_empty());
        // A node says which move has led to it. All else that it says is about the position.
        let said_move = outer.first(&["move", "action"]).and_then(|(_, label)| label.name());
        let (fields, of_move) = match wrapped {
            Some((key, node)) => (node.fields().flattened(), (outer, key)),
            None => (outer, Default::default()),
        };
        let own_name = self.tree_name(&fields);
        let naming_key = key.filter(|_| is_named_by_key && own_name.is_none() && value.string().is_none());
        let (options_key, options) = self.options_in_tree(value, &fields)?.unzip();
        Ok(TreeNode {
            name: own_name.map(|(_, name)| name).or(naming_key).unwrap_or(value).name(),
            name_key: own_name.map(|(key, _)| key.to_owned()).unwrap_or_default(),
            options: options.or((naming_key.is_some() && value.is_list()).then_some(value)),
            options_key: options_key.unwrap_or_default().to_owned(),
            move_label: if naming_key.is_some() { said_move } else { key.and_then(Json::string).or(said_move) },
            number: (naming_key.is_some() && value.is_number()).then_some(value),
            fields,
            of_move,
        })
    }

    /// Whether the nodes with one `id` agree on their options and on how they are played, as far as they give those.
    ///
    /// If not, the identifiers only tell the options of one node apart.
    fn ids_name_positions(&mut self, roots: &[Root<'_>]) -> Result<bool, Fault> {
        // Each node's identifier, with those of its options.
        let mut nodes = Vec::<(Cow<'_, str>, Vec<Cow<'_, str>>)>::new();
        let mut attributes = HashMap::default();
        // The game must not depend on how much is kept of it.
        let shown = Wanted { keep: Keep::Labels, ..self.context.wanted() };
        // The identifier and the offset of each node that has an empty list of options.
        let mut stated_ends = Vec::new();
        let mut stack = stack_of::<usize>(roots);
        while let Some(branch) = stack.pop() {
            let written = self.tree_node(branch)?;
            let Some(id) = written.id().or_else(|| branch.value.name()) else { return Ok(false) };
            if let Some(parent) = branch.parent {
                if nodes[parent].0 == id {
                    return Ok(false);
                }
                nodes[parent].1.push(id.clone());
            }
            let of_play = written.fields.packed(|key| shown.of_position(key.as_bytes()));
            if !of_play.is_empty() && *attributes.entry(id.clone()).or_insert_with(|| of_play.clone()) != of_play {
                return Ok(false);
            }
            if written.options.is_some() && written.is_end() {
                stated_ends.push((id.clone(), branch.value.offset()));
            }
            written.push_options(&mut stack, nodes.len());
            nodes.push((id, Vec::new()));
        }
        let mut known = HashMap::default();
        let inner = || nodes.iter().filter(|(_, options)| !options.is_empty());
        let counts_from = |first: usize| {
            inner().all(|(_, options)| options.iter().zip(first..).all(|(id, number)| id.parse() == Ok(number)))
        };
        if !inner().all(|(id, options)| *known.entry(id).or_insert(options) == options) {
            return Ok(false);
        }
        let mut seen = HashSet::default();
        if let Some((id, _)) =
            nodes.iter().find(|(id, _)| !seen.insert(id)).filter(|_| counts_from(0) || counts_from(1))
        {
            let text = format!(
                "the nodes with the id {} could be one position, or only have the same place in their lists",
                quoted(id)
            );
            let remedy = "if they are one, reorder some list of options; if not, call that key `name`";
            self.listing.report(Doubt::at(roots[0].1.offset(), text, remedy));
            return Ok(false);
        }
        let Some((id, offset)) = stated_ends.iter().find(|(id, _)| known.contains_key(id)) else { return Ok(true) };
        let text = format!("{} could be an end here, or the position with that id that has moves", quoted(id));
        let remedy = "if it is an end, give it an id of its own; if not, remove its empty list";
        self.listing.report(Doubt::at(*offset, text, remedy));
        Ok(false)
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
}
