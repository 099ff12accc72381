//! What the graphics of yEd and yFiles say of a node or an edge: its label, its arrowheads, its colours and its shape.

use super::{Content, Document, Item, innermost_item};
use crate::read::formats::graphml::keys::DRAWN_LABEL;
use crate::read::formats::listing::Arrows;
use crate::read::formats::xml::Tag;
use crate::read::game::{Tip, Ways};
use crate::read::input::Fault;

impl Document<'_> {
    /// Takes what an element of the graphics of yEd or yFiles says of the node or the edge around it.
    pub(super) fn take_graphics(&mut self, tag: &Tag<'_>) -> Result<(), Fault> {
        self.take_look(tag)?;
        if tag.name() == "Label"
            && let Some(text) = tag.get("Text")?
        {
            // These braces say that the rest is text, even if it starts with a brace.
            self.assign(DRAWN_LABEL, text.strip_prefix("{}").unwrap_or(&text), tag.offset);
        }
        let mut heads = self.edge_styles.take(tag)?;
        if tag.name() == "Arrows" {
            let tip = |end| Ok::<_, Fault>(tag.get(end)?.map_or(Tip::Absent, |shape| Tip::named(shape.as_bytes())));
            heads = Some(Ways::of_tips(tip("source")?, tip("target")?));
        }
        match (innermost_item(&mut self.open).map(|item| &mut item.content), heads) {
            (Some(Content::Node { graphics, .. }), _) => graphics.take(tag)?,
            (Some(Content::Edge { arrows, .. }), Some(heads)) if *arrows != Arrows::Undirected => {
                *arrows = Arrows::Drawn(heads);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes a colour or the shape that yEd gives to the node around `tag`.
    fn take_look(&mut self, tag: &Tag<'_>) -> Result<(), Fault> {
        let (key, written_key) = match tag.name() {
            "Fill" => ("fillcolor", "color"),
            "BorderStyle" => ("color", "color"),
            "Shape" => ("shape", "type"),
            "ShapeNodeStyle" if tag.get("fill")?.is_some_and(|fill| !fill.starts_with('{')) => ("fillcolor", "fill"),
            _ => return Ok(()),
        };
        if let Some(&mut Item { content: Content::Node { node, .. }, .. }) = innermost_item(&mut self.open)
            && let Some((value, graph)) = tag.get(written_key)?.zip(self.graphs.last_mut())
        {
            graph.add_look(node, (key, &value), tag.offset, self.context.wanted());
        }
        Ok(())
    }
}
