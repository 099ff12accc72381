//! How yEd and yFiles draw a node, and the picture that their nodes and edges make.

use crate::read::formats::listing::{Context, Listing, Node};
use crate::read::formats::sketch::{Sketch, Stroke};
use crate::read::formats::xml::Tag;
use crate::read::game::{Grouping, Look};
use crate::read::input::Fault;
use crate::theory::graph::{Frame, Outline};

/// What the elements inside a node say of its look.
#[derive(Clone, Copy, Default)]
pub(super) struct Graphics {
    bounds: Option<[f32; 4]>,
    outline: Option<Outline>,
    lacks_fill: bool,
    lacks_border: bool,
    is_note: bool,
    /// Its attribute `game`.
    pub(super) is_game: Option<bool>,
    /// What the titles of the groups around it make of it.
    pub(super) grouping: Grouping,
}

impl Graphics {
    /// Takes an opening tag inside the node.
    pub(super) fn take(&mut self, tag: &Tag<'_>) -> Result<(), Fault> {
        let has = |key, value: &str| Ok::<_, Fault>(tag.get(key)?.as_deref() == Some(value));
        match tag.name() {
            "Geometry" => _ = self.bounds.get_or_insert(tag.bounds()),
            "RectD" => {
                let number = |key| tag.get(key).ok().flatten().and_then(|text| text.parse().ok()).unwrap_or(0.0);
                self.bounds.get_or_insert(["X", "Y", "Width", "Height"].map(number));
            }
            "Shape" => self.outline = Some(outline(&tag.get("type")?.unwrap_or_default())),
            "ShapeNodeStyle" => {
                self.outline = Some(outline(&tag.get("shape")?.unwrap_or_default()));
                self.lacks_fill = has("fill", "{x:Null}")?;
                self.lacks_border = has("stroke", "{x:Null}")?;
            }
            "Fill" => self.lacks_fill = has("hasColor", "false")? || has("transparent", "true")?,
            "BorderStyle" => self.lacks_border = has("hasColor", "false")?,
            "UMLNoteNode" => self.is_note = true,
            "GenericNode" => self.is_note = has("configuration", "com.yworks.flowchart.annotation")?,
            "Static" if has("Member", "y:VoidNodeStyle.Instance")? => {
                self.lacks_fill = true;
                self.lacks_border = true;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn frame(self) -> Option<Frame> {
        Frame::from_corner(self.bounds?, self.outline.unwrap_or(Outline::Box))
    }

    fn look(self) -> Look {
        if self.is_note {
            Look::Note
        } else if self.lacks_fill && self.lacks_border {
            Look::Bare
        } else {
            Look::Outlined
        }
    }
}

fn outline(shape: &str) -> Outline {
    match &*shape.to_ascii_lowercase().replace(['_', '-'], "") {
        "ellipse" => Outline::Ellipse,
        "roundrectangle" => Outline::RoundedBox,
        "diamond" => Outline::Diamond,
        _ => Outline::Box,
    }
}

/// The nodes and edges of a graph that was drawn. They wait here until its decoration can be told from its game.
#[derive(Default)]
pub(super) struct Picture {
    /// Each node with its offset.
    pub(super) nodes: Vec<(Node, Graphics, usize)>,
    /// Each edge with the identifiers of its source and its target.
    pub(super) edges: Vec<([String; 2], Stroke)>,
}

impl Picture {
    /// `listing`, which has the nodes, with the edges that are moves and without the nodes that are decoration.
    pub(super) fn finish(self, context: Context<'_>, listing: Listing) -> Listing {
        let marked: Vec<Node> = listing.starts.iter().chain(&listing.splits).copied().collect();
        let mut sketch = Sketch::new(context);
        sketch.listing = listing;
        for (node, graphics, offset) in self.nodes {
            let id = sketch.listing.id(node).to_owned();
            let text = sketch.listing.label(node).map(str::to_owned);
            sketch.node(&id, offset);
            let shape = sketch.shape(node);
            shape.look = graphics.look();
            shape.text = text.or((shape.look == Look::Bare).then(String::new));
            shape.grouping = graphics.grouping;
            shape.is_position = graphics.is_game == Some(true);
            shape.is_decoration = graphics.is_game == Some(false);
        }
        for node in marked {
            sketch.shape(node).is_position = true;
        }
        for (ends, stroke) in self.edges {
            let [tail, head] = ends.map(|id| sketch.node(&id, stroke.offset));
            sketch.link(&[tail], &[head], stroke);
        }
        sketch.finish()
    }
}
