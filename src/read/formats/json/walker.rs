//! What the readers of all shapes of JSON share: the graph so far, and how fields become a node or an edge.

use std::borrow::Cow;

use foldhash::HashMap;

use super::keys;
use super::value::{Fields, Json};
use crate::base::error::{Remedy, Setting, remedy};
use crate::base::text::quoted;
use crate::read::doubt::Doubt;
use crate::read::formats::comments::{CommentSyntax, clauses_in};
use crate::read::formats::listing::{Arrows, Context, Edge, Listing, Node};
use crate::read::game::{PlayOptions, stated_key};
use crate::read::input::Fault;
use crate::theory::graph::{Entry, Syntax};

/// A longer value is a program's own data, whatever its key.
const LONGEST_STATED: usize = 1 << 16;

/// The remedy for a part of a document that has the wrong shape.
pub(super) const SHAPE: &str =
    r#"write {"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b"}]}"#;

/// The remedy for a record in which no key is known to hold the options.
pub(super) fn name_the_options() -> Remedy {
    remedy!["name the key of a position's options with ", Setting::TargetColumn]
}

/// Walks through one graph of a document, and lists the nodes and edges that it finds.
pub(super) struct Walker<'a> {
    pub(super) context: Context<'a>,
    pub(super) listing: Listing,
    /// Whether an edge is directed, unless it says otherwise.
    pub(super) is_directed: bool,
    /// The offsets of a list of nodes and a list of edges that have been [streamed](super::stream), and what they hold.
    pub(super) streamed: Option<([Option<usize>; 2], Listing)>,
    /// The key of the author's own under which a tree has its options, if it has none of the usual ones.
    pub(super) own_key: Option<String>,
    /// The declared nodes whose names are tuples, by [`tuple_parts`]. It is made when it is first needed.
    tuples: Option<HashMap<String, Node>>,
}

/// A name such as `(1, 2)`, `[1,2]` or `1,2`, without all that differs between those spellings.
fn tuple_parts(name: &str) -> String {
    name.replace(['(', ')', '[', ']', '\'', '"', ' '], "").trim_end_matches(',').to_owned()
}

/// The whole number that `number` is written for, if it is like `2.0`.
pub(super) fn without_point(number: &str) -> Option<&str> {
    number.strip_suffix(".0")
}

/// The other way to write a whole `number`: `2.0` for `2`, and `2` for `2.0`. pandas writes both in one table.
fn other_spelling(number: &str) -> Cow<'_, str> {
    without_point(number).map_or_else(|| format!("{number}.0").into(), Cow::from)
}

/// What some fields say of the direction of a graph or an edge, in any of the ways that tools say it.
fn stated_direction(fields: &Fields<'_>) -> Option<bool> {
    let flag = |keys| fields.first(keys)?.1.flag();
    let word = fields.first(keys::DIRECTION_WORDS);
    let by_word = || match &*word?.1.string()?.to_ascii_lowercase() {
        "undirected" | "mutual" => Some(false),
        "directed" => Some(true),
        _ => None,
    };
    flag(keys::DIRECTED).or(flag(keys::UNDIRECTED).map(|it| !it)).or_else(by_word)
}

impl<'a> Walker<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        Self { context, listing: Listing::new(context), is_directed: true, streamed: None, own_key: None, tuples: None }
    }

    /// Takes what the top of a document says of the whole graph. Some tools say it one level down.
    pub(super) fn take_settings(&mut self, top: &Fields<'_>) {
        let below = ["options", "graph", "attributes", "metadata"].into_iter().filter_map(|key| top.get(key));
        let stated =
            stated_direction(top).or_else(|| below.clone().find_map(|inner| stated_direction(&inner.fields())));
        self.is_directed = stated.unwrap_or(self.is_directed);
    }

    /// Takes those of the `fields` of a graph that state how it is played.
    pub(super) fn take_statement(&mut self, fields: &Fields<'_>) {
        for (key, value) in fields.0.iter().filter(|(key, _)| stated_key(key.as_bytes()).is_some()) {
            if value.text().len() <= LONGEST_STATED
                && let Some((text, _)) = value.attribute_text()
            {
                self.listing.stated.add_attribute(key, &text, Some(value.offset()));
            }
        }
    }

    /// The options on the play, with what the file has stated so far. A mistake in that is reported once it is read.
    pub(super) fn play(&self) -> PlayOptions {
        let input = self.context.input;
        let mut stated = self.listing.stated.clone();
        stated.absorb(clauses_in(input, 0..input.len(), CommentSyntax::Program).unwrap_or_default());
        self.context.options.play.over(stated.statement(None).unwrap_or_default().options)
    }

    /// Puts the token on the position that `start` names.
    pub(super) fn mark_start(&mut self, start: Json<'_>) -> Result<(), Fault> {
        let name = self.name(start)?;
        match self.declared(start).or_else(|| self.listing.find(&name)) {
            Some(node) => self.listing.starts.push(node),
            None => {
                let text =
                    format!("the start {} is no position: it may be misspelt, or mean something else", quoted(&name));
                let remedy = "if it is the start, correct it; if not, give it another key than `start`";
                self.listing.report(Doubt::new(start.span(), text, remedy));
            }
        }
        Ok(())
    }

    pub(super) fn name<'v>(&self, value: Json<'v>) -> Result<Cow<'v, str>, Fault> {
        value.name().ok_or_else(|| value.fault("expected the name of a position here", SHAPE))
    }

    /// The declared node that `value` names. A key cannot be a list, so a tuple may be declared in another spelling.
    pub(super) fn declared(&mut self, value: Json<'_>) -> Option<Node> {
        let name = value.name()?;
        let listing = &self.listing;
        listing.declared(&name).or_else(|| {
            if value.is_number() {
                return listing.declared(&other_spelling(&name));
            }
            let is_tuple = |node: &Node| listing.id(*node).contains([',', '(', '[']);
            let index =
                || listing.declarations().filter(is_tuple).map(|it| (tuple_parts(listing.id(it)), it)).collect();
            value.is_list().then(|| self.tuples.get_or_insert_with(index).get(&tuple_parts(&name)).copied())?
        })
    }

    /// The node that `value` names, whether it is declared or not.
    pub(super) fn node(&mut self, value: Json<'_>) -> Result<Node, Fault> {
        if value.is_list()
            && let Some(node) = self.declared(value)
        {
            return Ok(node);
        }
        let name = self.name(value)?;
        if value.is_number() && !self.listing.has_id(&name) {
            let other = other_spelling(&name);
            if self.listing.has_id(&other) {
                return Ok(self.listing.node(&other));
            }
        }
        Ok(self.listing.node(&name))
    }

    /// Gives `node` its marks, its label and its attributes. The keys that are `used` say something else.
    pub(super) fn describe(&mut self, node: Node, fields: &Fields<'_>, used: &[&str], offset: usize) {
        let wanted = self.context.wanted();
        if fields.get("start").is_some_and(Json::is_true) {
            self.listing.starts.push(node);
        }
        if fields.get("sum").is_some_and(Json::is_true) {
            self.listing.splits.push(node);
        }
        let list = fields.packed(|key| wanted.of_position(key.as_bytes()) && !used.contains(&key));
        self.listing.describe(node, &list, offset);
        if wanted.labels()
            && let Some(label) = fields.first(&["label", "name"]).and_then(|(_, value)| value.label())
            && label != self.listing.id(node)
        {
            self.listing.set_label(node, &label);
        }
    }

    /// Gives the end `node` the `number` that stands in the place of its options, which may be its score.
    pub(super) fn give_value(&mut self, node: Node, number: Json<'_>) {
        let entry = Entry { key: "value", value: number.text(), syntax: Syntax::Json };
        self.listing.add_attribute(node, entry, number.offset());
    }

    /// Adds an edge that has these `fields`. Its label is `label`, unless they give one.
    pub(super) fn add_edge(
        &mut self,
        [tail, head]: [Node; 2],
        label: &str,
        fields: &Fields<'_>,
        used: &[&str],
        offset: usize,
    ) {
        let wanted = self.context.wanted();
        let named = self.context.options.label_column.as_deref();
        let own_label = match named {
            Some(key) => fields.get(key).and_then(Json::label).map(|label| (key, label)),
            None => keys::MOVE_LABELS
                .iter()
                .filter(|key| !used.contains(key))
                .find_map(|&key| Some((key, fields.get(key)?.string()?))),
        };
        let (label_key, label) = own_label.unwrap_or(("label", label.into()));
        let is_attribute =
            |key: &str| !used.contains(&key) && ![label_key, "label", "directed", "undirected"].contains(&key);
        let attributes = &fields.packed(|key| wanted.of_move(key.as_bytes()) && is_attribute(key));
        let arrows = Arrows::forward_if(stated_direction(fields).unwrap_or(self.is_directed));
        self.listing.add_edge(tail, head, Edge { label: &label, attributes, arrows, offset });
    }
}
