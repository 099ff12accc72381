//! The arrowheads in the edge styles of yFiles and yEd Live.
//!
//! A style gives each head as an attribute or as an element. Both heads and whole styles may instead be references to
//! shared data, which comes before the graph and may itself refer to what follows in it.

use foldhash::HashMap;

use crate::read::formats::xml::Tag;
use crate::read::game::Ways;
use crate::read::input::Fault;

/// The styles that draw no head unless they name one. What an application's own style draws is not known.
const EDGE_STYLES: &[&str] = &["PolylineEdgeStyle", "ArcEdgeStyle", "BezierEdgeStyle"];
/// The properties of a style for the heads at the source and at the target.
const ENDS: [&str; 2] = ["sourceArrow", "targetArrow"];

/// One end of an edge style.
#[derive(Clone, Default)]
enum Head {
    #[default]
    Absent,
    Drawn,
    /// It is the shared arrow with this key.
    Shared(String),
}

impl Head {
    /// The head that is written as `TRIANGLE`, `{x:Static y:Arrows.None}`, `{y:GraphMLReference 4}` or the like.
    fn written(text: &str) -> Self {
        let mut words = text.split(['{', '}', ' ', '.', ':']).filter(|word| !word.is_empty());
        match words.next_back().unwrap_or("none") {
            key if text.contains("GraphMLReference") => Self::Shared(key.to_owned()),
            word if word.eq_ignore_ascii_case("none") || word == "Null" => Self::Absent,
            _ => Self::Drawn,
        }
    }

    /// The head that an element stands for.
    fn of(tag: &Tag<'_>) -> Result<Self, Fault> {
        if let Some(key) = tag.get("ResourceKey")? {
            return Ok(Self::Shared(key.into_owned()));
        }
        let word = tag.get("type")?.or(tag.get("Type")?).or(tag.get("Member")?);
        Ok(Self::written(word.as_deref().unwrap_or(tag.name())))
    }
}

/// The shared arrows and edge styles, and the style that is being read.
#[derive(Clone, Default)]
pub(super) struct EdgeStyles {
    shared_heads: HashMap<String, Head>,
    shared_styles: HashMap<String, [Head; 2]>,
    heads: [Head; 2],
    /// The key of the style that is being read, if it is shared.
    key: Option<String>,
    /// The end that the next element describes.
    open_end: Option<usize>,
}

impl EdgeStyles {
    /// Takes an opening tag. If it tells of an edge's arrowheads, the result is all that is known of them so far.
    pub(super) fn take(&mut self, tag: &Tag<'_>) -> Result<Option<Ways>, Fault> {
        let name = tag.name();
        if let Some(end) = self.open_end.take() {
            self.heads[end] = Head::of(tag)?;
        } else if EDGE_STYLES.contains(&name) {
            self.key = tag.get("x:Key")?.map(String::from);
            for (head, end) in self.heads.iter_mut().zip(ENDS) {
                let written = tag.attributes().flatten().find(|(key, _)| key.eq_ignore_ascii_case(end));
                *head = written.map_or(Head::Absent, |(_, text)| Head::written(&text));
            }
        } else if name == "GraphMLReference" {
            let style = tag.get("ResourceKey")?.and_then(|key| self.shared_styles.get(&*key));
            return Ok(style.map(|heads| self.ways(heads)));
        } else {
            if let Some((style, property)) = name.split_once('.')
                && EDGE_STYLES.contains(&style)
            {
                self.open_end = ENDS.iter().position(|end| end.eq_ignore_ascii_case(property));
            } else if name == "Arrow"
                && let Some(key) = tag.get("x:Key")?
            {
                self.shared_heads.insert(key.into_owned(), Head::of(tag)?);
            }
            return Ok(None);
        }
        if let Some(key) = &self.key {
            self.shared_styles.insert(key.clone(), self.heads.clone());
        }
        Ok(Some(self.ways(&self.heads)))
    }

    fn ways(&self, [source, target]: &[Head; 2]) -> Ways {
        let is_drawn = |head: &Head| match head {
            Head::Shared(key) => !matches!(self.shared_heads.get(key), Some(Head::Absent)),
            own => matches!(own, Head::Drawn),
        };
        Ways::of_arrowheads(is_drawn(source), is_drawn(target))
    }
}
