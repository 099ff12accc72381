//! JSON as programs dump it, and the literals that Python prints.
//!
//! JSON is only a syntax, and each program has its own way of putting a graph into it. This file tells which shape a
//! document has, and hands it to the reader of that shape. A document that has none of them is refused.
//!
//! | shape | for example | read by |
//! |---|---|---|
//! | a list of nodes and a list of edges | `{"nodes": […], "links": […]}` | [`links`] |
//! | a table with a row for each move | `{"source": ["a"], "target": ["b"]}` | [`tables`] |
//! | each position with its options | `{"a": ["b"]}`, `[{"id": "a", "moves": ["b"]}]` | [`records`] |
//! | positions inside each other | `{"name": "a", "children": [{"name": "b"}]}` | [`tree`] |
//! | a tree whose keys are its positions | `{"a": {"b": {"c": {}}}}`, `{"A": {"B": [3, 12], "C": 5}}` | [`keyed_tree`] |
//! | a minimax tree as lists of scores | `[[3, 12], [2, 4]]` | [`nested`] |
//!
//! A large list of edges is read as a [`stream`]. Any other document is loaded whole.

mod keyed_tree;
pub(crate) mod keys;
mod links;
mod nested;
mod plain;
mod python;
mod records;
mod stream;
mod tables;
mod targets;
mod tree;
mod value;
mod walker;

pub(crate) use python::take_string;
pub(crate) use value::Document;
use value::{Fields, Items, Json};
use walker::Walker;

use super::listing::{Context, Listing};
use super::reader::opening;
use crate::base::error::{Remedy, Result, Setting, remedy};
use crate::base::text::{listed, quoted};
use crate::read::input::{Fault, Input};

/// A graph may stand inside this many objects such as `{"graph": …}`.
const MOST_WRAPPERS: usize = 4;

/// A bracket alone does not tell, since the names in an edge list may have them too, as in `[1, 2] [0, 2]`.
pub(super) fn is_likely(input: &Input) -> Result<bool> {
    let head = opening(input)?;
    let starts_with_key =
        head.strip_prefix(b"{").and_then(|rest| rest.trim_ascii_start().strip_prefix(b"\"")).is_some_and(|key| {
            memchr::memchr(b'"', key).is_some_and(|end| key[end + 1..].trim_ascii_start().starts_with(b":"))
        });
    Ok(starts_with_key || python::is_likely(&String::from_utf8_lossy(&head), input.len() <= head.len() + 100))
}

fn correct_or_name_format() -> Remedy {
    remedy!["correct it, or name the file's format with ", Setting::Format]
}

pub(super) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    if let Some(listing) = stream::read(context) {
        return Ok(vec![listing]);
    }
    // A stream also gives up when the work is cancelled.
    context.input.progress().check().map_err(Fault::unreadable)?;
    let text = &context.text()?;
    let (document, mut remark) = match Document::check(text) {
        Ok(document) => (document, None),
        // The reading that got further is the one that was meant.
        Err(as_json) => python::translate(text)
            .map_err(|as_python| if as_python.start() > as_json.start() + 1 { as_python } else { as_json })?,
    };
    document.require_distinct_keys()?;
    let mut roots = document.roots();
    let mut listings = Vec::new();
    let root = roots.next().ok_or_else(|| Fault::new(0..0, "the file holds no JSON", correct_or_name_format()))?;
    let mut read = |read: &dyn Fn(&mut Walker<'_>) -> Result<(), Fault>| {
        let mut walker = Walker::new(context);
        read(&mut walker)?;
        walker.listing.remarks.extend(remark.take());
        listings.push(walker.listing);
        Ok::<_, Fault>(())
    };
    if roots.next().is_some() {
        read(&|walker| walker.list(root, document.roots()))?;
    } else if let Some(graphs) = several_graphs(root) {
        graphs.items().try_for_each(|graph| read(&|walker| walker.graph(graph, 1)))?;
    } else {
        read(&|walker| walker.graph(root, 0))?;
    }
    Ok(listings)
}

/// The list of a JSON Graph Format document that has several graphs.
fn several_graphs(root: Json<'_>) -> Option<Json<'_>> {
    let (key, graphs) =
        root.text().get(..200).is_none_or(|head| head.contains("\"graphs\"")).then(|| root.entries().next())??;
    (key.text() == "\"graphs\"" && graphs.items().next()?.is_object()).then_some(graphs)
}

/// The fault of a value that is no graph.
fn no_graph(value: Json<'_>, fields: &Fields<'_>) -> Fault {
    let keys = if fields.0.is_empty() { String::new() } else { format!(": its keys are {}", keys_seen(fields)) };
    let naming = remedy!["name the keys with ", both_columns(), ", or name another format with ", Setting::Format];
    let remedy = remedy![r#"write {"a": ["b", "c"], "b": ["c"]}, "#, naming];
    value.fault(format!("this JSON is not a graph in any known shape{keys}"), remedy)
}

/// The settings for both ends of an edge.
fn both_columns() -> Remedy {
    remedy![Setting::SourceColumn, " and ", Setting::TargetColumn]
}

fn keys_seen(fields: &Fields<'_>) -> String {
    listed(fields.keys().map(quoted), 8)
}

impl Walker<'_> {
    /// Reads a whole graph. `depth` is the number of objects around it.
    fn graph(&mut self, value: Json<'_>, depth: usize) -> Result<(), Fault> {
        if value.is_list() {
            return if self.read_nested_lists(value)? { Ok(()) } else { self.list(value, value.items()) };
        } else if !value.is_object() {
            return Err(no_graph(value, &Fields::default()));
        }
        let top = value.fields();
        self.take_statement(&top);
        if self.read_table(value, &top)? {
            return Ok(());
        }
        self.find_own_key(&top, true)?;
        if self.is_tree_root(&top) {
            return self.tree(std::iter::once((None, value)));
        }
        self.own_key = None;
        let inner = if depth >= MOST_WRAPPERS || links::has_lists(&top) {
            None
        } else if let Some(graph) = keyed_tree::titled_graph(&top).filter(|_| !self.play().asks_for_scores()) {
            Some(graph)
        } else if self.is_tree_of_scores(&top)? {
            // Any other lone key is the root, and to pass over it would give each move to the wrong player.
            top.first(keys::WRAPPERS).filter(|&(key, tree)| key != "root" && tree.is_object()).map(|(_, tree)| tree)
        } else {
            wrapped(&top)
        };
        if links::has_lists(&top) || inner.is_some() {
            self.take_settings(&top);
            for holder in ["graph", "attributes", "metadata"].into_iter().filter_map(|key| top.get(key)) {
                if inner.is_none_or(|inner| inner.offset() != holder.offset()) {
                    self.take_statement(&holder.fields());
                }
            }
            match inner {
                Some(inner) => self.graph(inner, depth + 1)?,
                None => self.nodes_and_links(value, &top)?,
            }
            return top.get("start").map_or(Ok(()), |start| self.mark_start(start));
        }
        self.keyed_records(value, &top)
    }

    /// Reads a graph that is a list of `items`. A fault of the whole is placed at `place`.
    fn list(&mut self, place: Json<'_>, items: Items<'_>) -> Result<(), Fault> {
        let Some(first) = items.clone().next() else { return Ok(()) };
        if first.is_list() {
            return self.list_of_lists(place, items);
        } else if !first.is_object() {
            return Err(no_graph(place, &Fields::default()));
        }
        // Cytoscape has its nodes and edges in one list.
        if self.is_edge(first) || items.clone().any(|item| item.fields().get("data").is_some() && self.is_edge(item)) {
            items.into_iter().try_for_each(|item| self.node_or_link(item))
        } else {
            self.listed_records(items)
        }
    }
}

/// The graph inside an object such as `{"graph": …}`, if that is what the fields are.
fn wrapped<'a>(top: &Fields<'a>) -> Option<Json<'a>> {
    let holds_containers = |value: Json<'_>| value.members().any(Json::is_container);
    // A position may be called `root` or `game` too, but then the other keys are positions as well.
    let others_are_settings = top.0.iter().filter(|(_, value)| value.is_container()).count() == 1
        || top.0.iter().any(|(_, value)| value.is_word() || value.flag().is_some());
    let is_wrapper = |key: &str, value: Json<'_>| match key {
        "graph" | "elements" if value.is_object() => true,
        _ => others_are_settings && holds_containers(value) && (top.0.len() > 1 || holds_lists(value)),
    };
    let known = keys::WRAPPERS.iter().find_map(|key| top.get(key).filter(|&value| is_wrapper(key, value)));
    known.or(match &top.0[..] {
        [(_, only)] if only.is_object() && holds_lists(*only) && only.fields().first(keys::OPTIONS).is_none() => {
            Some(*only)
        }
        _ => None,
    })
}

/// Whether there is a list in `value`, one or two levels down.
fn holds_lists(value: Json<'_>) -> bool {
    value.members().any(|member| member.is_list() || member.members().any(Json::is_list))
}
