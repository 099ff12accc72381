//! Writes a diagram as DOT, SVG, TikZ or a page. Graphviz is run by a Python function, if it is installed.

use grundy::base::error::ErrorKind;
use grundy::base::words::Words;
use grundy::write::diagram::{DiagramOptions, Graphviz};
use grundy::write::report::Column;
use grundy::{Diagram, Error};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{exception, from_word, one_of, worded_notes};
use crate::work;

/// The content of a file, and the notes on it.
pub type Drawn = (Vec<u8>, Vec<(bool, String)>);

/// The keywords of `to_svg` and its like.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct FigureKeywords {
    style: String,
    mark: Option<String>,
    lang: String,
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
    fn options(self) -> grundy::Result<DiagramOptions> {
        let facts = Column::ALL.iter().filter(|column| column.is_fact()).map(|&column| (column.word(), column));
        let mut options = DiagramOptions::default();
        options.style = from_word("style", &self.style)?;
        options.mark = self.mark.map(|word| from_word("mark", &word)).transpose()?;
        options.language = from_word("lang", &self.lang)?;
        options.fill = self.fill.map(|word| from_word("fill", &word)).transpose()?;
        options.values = from_word("values", &self.values)?;
        options.layout = from_word("layout", &self.layout)?;
        options.show = self.show.iter().map(|word| one_of("show", word, facts.clone())).collect::<Result<_, _>>()?;
        options.engine = self.engine;
        options.depth = self.depth;
        options.strategy = self.strategy;
        options.blank = self.blank;
        options.no_legend = !self.legend;
        options.no_caption = !self.caption;
        options.no_move_labels = !self.move_labels;
        options.force = self.force;
        Ok(options)
    }
}

/// Writes the diagram that `make` gives as a file of this `kind`. `graphviz` takes DOT and the arguments for `dot`.
pub fn draw<'a>(
    py: Python<'_>,
    kind: &str,
    keywords: FigureKeywords,
    graphviz: Option<Py<PyAny>>,
    make: impl FnOnce(&DiagramOptions) -> grundy::Result<Diagram<'a>> + Send,
) -> PyResult<Drawn> {
    work::avoid_lost_threads();
    let mut content = Vec::new();
    let mut raised = None;
    let notes = py.detach(|| {
        let diagram = make(&keywords.options()?)?;
        let format = from_word("kind", kind)?;
        let Some(function) = &graphviz else { return diagram.render(format, None, &mut content) };
        let run: &mut Graphviz<'_> = &mut |dot, arguments| {
            let call = |py: Python<'_>| function.call1(py, (PyBytes::new(py, dot), arguments))?.extract::<Vec<u8>>(py);
            Python::attach(call).map_err(|error| {
                raised = Some(error);
                Error::new(ErrorKind::Cancelled, "Graphviz has failed")
            })
        };
        diagram.render(format, Some(run), &mut content)
    });
    raised.map_or_else(|| Ok((content, worded_notes(&notes.map_err(exception)?))), Err)
}
