//! The cells of one page, as they are written.
//!
//! Everything on a page is a cell: each layer, group, shape, arrow and label of an arrow. A cell names its parent, and
//! its look is one string such as `ellipse;html=1;fillColor=#fff`.

use crate::read::dot::label::web_text;
use crate::read::formats::xml::Tag;
use crate::read::input::Fault;

/// What a cell is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum CellType {
    #[default]
    Layer,
    Shape,
    Arrow,
}

#[derive(Default)]
pub(super) struct Cell {
    pub(super) id: String,
    pub(super) cell_type: CellType,
    pub(super) parent: String,
    /// The cells that an arrow leaves and reaches. Each is empty where it is not attached.
    pub(super) ends: [String; 2],
    pub(super) is_hidden: bool,
    /// Its corner, measured from that of its parent, and its size.
    pub(super) bounds: [f32; 4],
    /// Where an arrow starts and ends if it is not attached there, measured like a corner.
    pub(super) loose_ends: [Option<[f32; 2]>; 2],
    /// What the author has entered under "Edit Data".
    pub(super) data: Vec<(String, String)>,
    pub(super) offset: usize,
    value: String,
    style: String,
}

impl Cell {
    /// The value of one key of its style.
    pub(super) fn style(&self, key: &str) -> Option<&str> {
        self.style.rsplit(';').find_map(|entry| entry.strip_prefix(key)?.strip_prefix('='))
    }

    /// The name of its shape, which a style gives either bare or under `shape`.
    pub(super) fn shape(&self) -> &str {
        self.style("shape").or_else(|| self.style.split(';').find(|entry| !entry.contains('='))).unwrap_or_default()
    }

    /// The lines that it shows.
    pub(super) fn text(&self) -> String {
        let is_html = self.style("html") == Some("1") || self.style("whiteSpace") == Some("wrap");
        let text = if is_html { web_text(&self.value) } else { self.value.trim().to_owned() };
        // With placeholders on, `%name%` shows the datum of that name.
        let datum = text.strip_prefix('%').and_then(|text| text.strip_suffix('%'));
        self.data.iter().find(|(key, _)| Some(&**key) == datum).map_or(text.clone(), |(_, value)| value.clone())
    }
}

/// The cells of a page, in the order of the text.
#[derive(Default)]
pub(super) struct Cells {
    pub(super) all: Vec<Cell>,
    /// Whether the last cell is so far only the element around it, which holds its data.
    is_wrapper_open: bool,
}

impl Cells {
    pub(super) fn is_blank(&self) -> bool {
        self.all.iter().all(|cell| cell.cell_type == CellType::Layer)
    }

    /// Takes an opening tag, which is at `offset` in the file.
    pub(super) fn take(&mut self, tag: &Tag<'_>, offset: usize) -> Result<(), Fault> {
        let is_wrapper = matches!(tag.name(), "object" | "UserObject");
        if let ("mxGeometry", Some(cell)) = (tag.name(), self.all.last_mut()) {
            cell.bounds = tag.bounds();
        }
        if let ("mxPoint", Some(cell)) = (tag.name(), self.all.last_mut())
            && let Some(role) = tag.get("as")?
            && let Some(end) = ["sourcePoint", "targetPoint"].iter().position(|known| *known == role)
        {
            let [x, y, ..] = tag.bounds();
            cell.loose_ends[end] = Some([x, y]);
        }
        if !is_wrapper && tag.name() != "mxCell" {
            return Ok(());
        } else if !std::mem::replace(&mut self.is_wrapper_open, is_wrapper) || is_wrapper {
            self.all.push(Cell { offset, ..Cell::default() });
        }
        let Some(cell) = self.all.last_mut() else { return Ok(()) };
        for attribute in tag.attributes() {
            let (key, value) = attribute.map(|(key, value)| (key, value.into_owned()))?;
            match (key, is_wrapper) {
                ("id", _) => cell.id = value,
                ("label", true) | ("value", false) => cell.value = value,
                ("placeholders", true) => {}
                (_, true) => cell.data.push((key.to_owned(), value)),
                ("style", _) => cell.style = value,
                ("parent", _) => cell.parent = value,
                ("source" | "target", _) => cell.ends[usize::from(key == "target")] = value,
                ("vertex", _) if value == "1" => cell.cell_type = CellType::Shape,
                ("edge", _) if value == "1" => cell.cell_type = CellType::Arrow,
                ("visible", _) => cell.is_hidden = value == "0",
                _ => {}
            }
        }
        Ok(())
    }
}
