//! What flowcharts and state diagrams have in common: groups, styles, and the comments that an export writes.

use foldhash::HashMap;

use crate::base::text::quoted;
use crate::read::dot::MAX_DEPTH;
use crate::read::doubt::Doubt;
use crate::read::formats::listing::{Context, Listing, Node};
use crate::read::formats::sketch::{Sketch, Stroke};
use crate::read::game::{Grouping, Look};
use crate::read::input::Fault;

/// The comment by which an export says that the last line of each node's text is its value.
pub(crate) const VALUES_COMMENT: &str = "grundy values: the last line of each node";

/// One diagram, as far as it has been read.
pub(super) struct Diagram<'a> {
    pub(super) sketch: Sketch<'a>,
    /// Where each group that is open starts, and what it and those around it make of their nodes.
    open_groups: Vec<(usize, Grouping)>,
    groups: Vec<String>,
    /// Where the first link to or from each node is written.
    first_links: HashMap<Node, usize>,
    /// The style that each class gives.
    classes: HashMap<String, String>,
    members: Vec<(String, String)>,
    /// The identifier of each node with a style of its own, which wins over that of its class.
    styles: Vec<(String, String)>,
    /// The doubts that count only if there is a node with the identifier beside them.
    pub(super) doubts_if_node: Vec<(String, Doubt)>,
}

/// The look that a list such as `fill:none,stroke:none` gives, if it takes the outline away.
fn look_of(style: &str) -> Option<Look> {
    let style: String = style.to_ascii_lowercase().replace("!important", "").split_whitespace().collect();
    let has = |rules: &[&str]| style.split(',').any(|rule| rules.contains(&rule));
    let is_bare = has(&["fill:none", "fill:transparent", "fill:#fff", "fill:#ffffff", "fill:white", "fill-opacity:0"])
        && has(&["stroke:none", "stroke:transparent", "stroke-width:0", "stroke-width:0px", "stroke-opacity:0"]);
    has(&["display:none", "visibility:hidden", "opacity:0"])
        .then_some(Look::Invisible)
        .or(is_bare.then_some(Look::Bare))
}

impl<'a> Diagram<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        Self {
            sketch: Sketch::new(context),
            open_groups: Vec::new(),
            groups: Vec::new(),
            first_links: HashMap::default(),
            classes: HashMap::default(),
            members: Vec::new(),
            styles: Vec::new(),
            doubts_if_node: Vec::new(),
        }
    }

    /// The node that is mentioned at `offset`.
    pub(super) fn node(&mut self, id: &str, offset: usize) -> Node {
        let node = self.sketch.node(id, offset);
        let shape = self.sketch.shape(node);
        shape.grouping = self.open_groups.last().map_or(shape.grouping, |&(_, open)| open.max(shape.grouping));
        node
    }

    /// Keeps the first few doubts. Each costs a search for its line, and a file may have one in every statement.
    pub(super) fn report(&mut self, doubt: Doubt) {
        if self.sketch.listing.remarks.len() < 5 {
            self.sketch.listing.report(doubt);
        }
    }

    pub(super) fn link(&mut self, tails: &[Node], heads: &[Node], stroke: Stroke) {
        if !stroke.is_decoration {
            for &node in tails.iter().chain(heads) {
                self.first_links.entry(node).or_insert(stroke.offset);
            }
        }
        self.sketch.link(tails, heads, stroke);
    }

    /// Takes an arrow at `offset` that marks `node` as the start.
    pub(super) fn point_at(&mut self, node: Node, offset: usize) {
        self.first_links.entry(node).or_insert(offset);
        self.sketch.listing.pointed_at.push(node);
    }

    pub(super) fn open_group(&mut self, id: &str, title: &str, offset: usize) -> Result<(), Fault> {
        if self.open_groups.len() == MAX_DEPTH {
            let text = format!("groups are nested more than {MAX_DEPTH} levels deep");
            return Err(Fault::at(offset, text, "close some of them earlier").too_large());
        }
        let around = self.open_groups.last().map_or(Grouping::Plain, |&(_, open)| open);
        self.open_groups.push((offset, around.max(Grouping::of(id, title))));
        self.groups.push(id.to_owned());
        Ok(())
    }

    /// Returns whether a group was open.
    pub(super) fn close_group(&mut self) -> bool {
        self.open_groups.pop().is_some()
    }

    /// Fails if a group is still open. `closer` is what would close it.
    pub(super) fn require_closed(&self, closer: &str) -> Result<(), Fault> {
        self.open_groups.last().map_or(Ok(()), |&(at, _)| {
            Err(Fault::at(at, "this group is never closed", format!("add the missing `{closer}`")))
        })
    }

    pub(super) fn add_to_class(&mut self, id: &str, class: &str) {
        self.members.push((id.to_owned(), class.to_owned()));
    }

    /// Takes the statement `style`, `class` or `classDef`, given the text after its keyword.
    pub(super) fn take_styling(&mut self, keyword: &str, text: &str, offset: usize) {
        let (names, rest) = match keyword {
            "class" => text.rsplit_once(char::is_whitespace),
            _ => text.split_once(char::is_whitespace),
        }
        .unwrap_or_default();
        for name in names.split(',').map(str::trim) {
            match keyword {
                "class" => self.add_to_class(name, rest),
                "classDef" => _ = self.classes.insert(name.to_owned(), rest.to_owned()),
                "style" => {
                    if look_of(rest).is_some() {
                        self.sketch.node(name, offset);
                    }
                    self.styles.push((name.to_owned(), rest.to_owned()));
                }
                _ => {}
            }
        }
    }

    /// Gives each node the style of its classes, and then its own. In a diagram that `shows_values`, the colours are ours.
    fn apply_styles(&mut self, shows_values: bool) {
        let of_classes = self.members.iter().map(|(id, class)| (id, Some(class), self.classes.get(class)));
        for (id, class, style) in of_classes.chain(self.styles.iter().map(|(id, style)| (id, None, Some(style)))) {
            let Some(node) = self.sketch.find(id) else { continue };
            let shape = self.sketch.shape(node);
            let style = style.map_or("", String::as_str);
            shape.look = look_of(style).unwrap_or(shape.look);
            if shows_values {
                continue;
            } else if let Some(class) = class {
                shape.set_look("class", class);
            }
            for (property, value) in style.split(',').filter_map(|rule| rule.split_once(':')) {
                match property.trim() {
                    "fill" => shape.set_look("fillcolor", value.trim()),
                    "stroke" => shape.set_look("color", value.trim()),
                    _ => {}
                }
            }
        }
    }

    /// The game. `read` is how reading the statements ended, and `comments` are those that speak to this crate.
    pub(super) fn finish(mut self, read: Result<(), Fault>, comments: &[(usize, &str)]) -> Listing {
        if let Err(fault) = read.and_then(|()| self.drop_groups()).and_then(|()| self.take_comments(comments)) {
            let mut listing = Listing::new(self.sketch.context);
            listing.refuse(fault);
            return listing;
        }
        for (id, doubt) in std::mem::take(&mut self.doubts_if_node) {
            if self.sketch.find(&id).is_some() {
                self.report(doubt);
            }
        }
        self.apply_styles(comments.iter().any(|&(_, comment)| comment == VALUES_COMMENT));
        self.sketch.finish()
    }

    /// A group may be mentioned like a node, to style it or to steer the layout. It is none, and no move can end at it.
    fn drop_groups(&mut self) -> Result<(), Fault> {
        for id in &self.groups {
            let Some(node) = self.sketch.find(id) else { continue };
            if let Some(&at) = self.first_links.get(&node) {
                let text = format!("this link ends at the group {}, which is no position", quoted(id));
                return Err(Fault::at(at, text, "link the positions inside it instead"));
            }
            let shape = self.sketch.shape(node);
            shape.needs_link = true;
            shape.text = Some(String::new());
        }
        Ok(())
    }

    /// Takes what an export could not say in Mermaid itself: names that are no identifiers, exact labels, marks and endings.
    fn take_comments(&mut self, comments: &[(usize, &str)]) -> Result<(), Fault> {
        if comments.iter().any(|&(_, comment)| comment == VALUES_COMMENT) {
            for text in self.sketch.texts() {
                text.truncate(text.rfind('\n').unwrap_or(0));
            }
        }
        for &(at, comment) in comments {
            self.sketch.listing.stated.add_comment(comment.as_bytes(), at);
        }
        let mut labels = HashMap::default();
        for &(at, comment) in comments {
            let Some(json) = comment.strip_prefix("grundy move: ") else { continue };
            let [from, to, label]: [String; 3] = serde_json::from_str(json).map_err(|_| {
                let remedy = r#"write ["a", "b", "label"] after the colon"#;
                Fault::at(at, "this comment does not describe a move", remedy)
            })?;
            labels.extend(self.sketch.find(&from).zip(self.sketch.find(&to)).map(|ends| (ends.into(), label)));
        }
        self.sketch.relabel(labels);
        for &(at, comment) in comments {
            let Some(json) = comment.strip_prefix("grundy position: ") else { continue };
            let (id, fields): (String, serde_json::Map<_, _>) = serde_json::from_str(json).map_err(|_| {
                let remedy = r#"write ["a", {"terminal": "draw"}] after the colon"#;
                Fault::at(at, "this comment does not describe a position", remedy)
            })?;
            // The user may have taken the node out of the diagram since.
            let Some(node) = self.sketch.find(&id) else { continue };
            for (key, value) in fields {
                match (&*key, value.as_str().map_or_else(|| value.to_string(), str::to_owned)) {
                    ("name", name) => {
                        self.sketch.listing.set_name(node, &name);
                        self.sketch.shape(node).text.take_if(|text| *text == name);
                    }
                    ("label", label) => self.sketch.shape(node).text = Some(label),
                    (key, value) => self.sketch.set_attribute(node, key, &value, at),
                }
            }
        }
        Ok(())
    }
}
