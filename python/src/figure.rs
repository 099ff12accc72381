//! Writes a diagram as DOT, SVG, TikZ or a page. Graphviz is run by a Python function, if it is installed.

use grundy::base::error::ErrorKind;
use grundy::base::words::Words;
use grundy::write::diagram::DiagramOptions;
use grundy::write::report::Column;
use grundy::{Diagram, Error};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{exception, from_word, one_of, worded_notes};

/// The content of a file, and the notes on it.
pub type Drawn = (Vec<u8>, Vec<(bool, String)>);

/// The keywords of `to_svg` and its like.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct FigureKeywords {
    style: String,
    fill: Option<String>,
    values: String,
    layout: String,
    engine: Option<String>,
    show: Vec<String>,
    depth: Option<usize>,
    strategy: bool,
    blank: bool,
    legend: bool,
    caption: bool,
    move_labels: bool,
    force: bool,
}

impl FigureKeywords {
    /// The options, and whether a picture of any size is to be laid out.
    pub fn options(self) -> grundy::Result<(DiagramOptions, bool)> {
        let facts = Column::ALL.iter().filter(|column| column.is_fact()).map(|&column| (column.word(), column));
        let mut options = DiagramOptions::default();
        options.style = from_word("style", &self.style)?;
        options.fill = self.fill.map(|word| from_word("fill", &word)).transpose()?;
        options.values = from_word("values", &self.values)?;
        options.layout = from_word("layout", &self.layout)?;
        options.show = self.show.iter().map(|word| one_of("show", word, facts.clone())).collect::<Result<_, _>>()?;
        (options.engine, options.depth) = (self.engine, self.depth);
        (options.strategy, options.blank) = (self.strategy, self.blank);
        (options.no_legend, options.no_caption, options.no_move_labels) =
            (!self.legend, !self.caption, !self.move_labels);
        Ok((options, self.force))
    }
}

/// Writes the diagram that `make` gives as a file of this `kind`. `graphviz` takes DOT and a format, as `dot -T` does.
pub fn draw<'a>(
    py: Python<'_>,
    kind: &str,
    force: bool,
    graphviz: Option<Py<PyAny>>,
    make: impl FnOnce() -> grundy::Result<Diagram<'a>> + Send,
) -> PyResult<Drawn> {
    let mut notes = Vec::new();
    let mut raised = None;
    let content = py.detach(|| {
        let diagram = make()?;
        if kind == "dot" {
            return diagram.to_dot(&mut notes);
        } else if !force {
            diagram.require_drawable(kind == "html")?;
        }
        let mut graphviz = graphviz.as_ref().map(|function| {
            |dot: &[u8], format: &str| {
                let output =
                    Python::attach(|py| function.call1(py, (PyBytes::new(py, dot), format))?.extract::<Vec<u8>>(py));
                output.map_err(|error| {
                    raised = Some(error);
                    Error::new(ErrorKind::Cancelled, "Graphviz has failed")
                })
            }
        });
        if kind == "html" {
            notes.extend(diagram.page_warning());
            return graphviz
                .map_or_else(|| diagram.to_simple_page(), |it| diagram.to_page_with(it))
                .map(String::into_bytes);
        }
        let figure = graphviz.as_mut().map_or_else(|| diagram.lay_out(), |it| diagram.lay_out_with(it))?;
        let text = match graphviz {
            _ if kind == "tikz" => figure.to_tikz(false),
            Some(graphviz) => figure.to_svg_with(graphviz),
            None => Ok(figure.to_svg()),
        };
        text.map(String::into_bytes)
    });
    raised.map_or_else(|| Ok((content.map_err(exception)?, worded_notes(&notes))), Err)
}
