//! Annotated DOT: the user's drawing with marks spliced in, or one made afresh.

mod generate;
mod legend;
mod look;
mod options;
pub(super) mod palette;
mod size;
mod splice;
mod sum;
mod svg;
mod svg_label;
mod view;

use std::io::Write;
use std::ops::Range;

use legend::Contents;
use look::Look;
pub use options::{DiagramOptions, Fill, Style};
use splice::Drawn;
use sum::Panel;
pub use svg::layout_svg;
use view::{Painter, View};

use super::chunks::Append;
use super::page::{self, Board};
use crate::read::dot::{Detail, Graphs, REMARK};
use crate::{Error, Format, Game, Note, Result, Solution, Source, Sum, SumSolution};

/// Writes `game` as DOT in which every position shows its value. A DOT file keeps all its text.
///
/// ```
/// let game = grundy::Source::from_bytes("tiny.dot", "digraph { b -> a }", &Default::default())?.read()?;
/// let mut dot = Vec::new();
/// grundy::annotate(&game, &game.solve()?, &mut dot)?;
/// assert!(String::from_utf8_lossy(&dot).contains("b [grundy=1, outcome=N"));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn annotate(game: &Game, solution: &Solution, out: &mut dyn Write) -> Result<Vec<Note>> {
    annotate_all(&[Diagram::new(game, solution, &DiagramOptions::default())?], out)
}

/// Writes diagrams as one DOT file. Those of one DOT file, in order, keep its encoding and its other graphs.
pub fn annotate_all(diagrams: &[Diagram<'_>], out: &mut dyn Write) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    let places: Option<Vec<_>> = diagrams.iter().map(Diagram::place_in_source).collect();
    let is_one_file = |places: &Vec<(&Source, Range<usize>)>| {
        !places.is_empty()
            && places
                .windows(2)
                .all(|pair| std::ptr::eq(pair[0].0.text(), pair[1].0.text()) && pair[0].1.end <= pair[1].1.start)
    };
    let Some(places) = places.filter(is_one_file) else {
        diagrams.iter().try_for_each(|diagram| diagram.write_graph(false, out, &mut notes))?;
        return Ok(notes);
    };
    let source = places[0].0;
    if source.storage().is_utf16() {
        notes.push(
            Note::warning("the output is UTF-16 like the input, and Graphviz does not read that")
                .with_help("save the input as UTF-8, or ask for a picture with -o"),
        );
    }
    write_as_stored(source, out, |out| {
        let (text, mut copied) = (source.text(), 0);
        // Graphviz takes a byte order mark for part of a word that touches it.
        let starts_with_word =
            matches!(&diagrams[0].subject, Subject::Game { drawn: Some(drawn), .. } if drawn.starts_file_with_word());
        if source.storage().is_utf8() && source.storage().mark_len > 0 && starts_with_word {
            write!(out, "{REMARK}this keeps the byte order mark apart*/")?;
        }
        for (diagram, (_, place)) in diagrams.iter().zip(&places) {
            out.write_all(&text[copied..place.start])?;
            diagram.write_graph(false, out, &mut notes)?;
            copied = place.end;
        }
        Ok(out.write_all(&text[copied..])?)
    })?;
    Ok(notes)
}

/// Writes a DOT file without the marks that annotation added: the user's own text, byte for byte.
pub fn strip(source: &Source, out: &mut dyn Write) -> Result<()> {
    if source.format() != Format::Dot {
        return Err(Error::input("only a DOT file has marks to strip")
            .with_help("give the annotated file")
            .in_file(source.name()));
    }
    let (mut graphs, mut marks) = (Graphs::new(source, 0, Detail::Look), Vec::new());
    while let Some(drawing) = graphs.next_drawing()? {
        marks.extend(drawing.marks);
    }
    write_as_stored(source, out, |out| {
        Ok(out.write_all(&splice::unmarked(source.text(), 0..source.text().len(), &marks))?)
    })
}

/// Passes on what `write` writes, in the encoding of `source`.
fn write_as_stored(
    source: &Source,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let storage = source.storage();
    let mut text = if storage.mark_len > 0 { "\u{feff}".into() } else { Vec::new() };
    if storage.is_utf8() {
        out.write_all(&text)?;
        return write(out);
    }
    write(&mut text)?;
    Ok(out.write_all(&storage.encode(&text))?)
}

enum Subject<'a> {
    Game { game: &'a Game, solution: &'a Solution, drawn: Option<Drawn>, view: Option<View> },
    Sum { sum: &'a Sum, answer: &'a SumSolution, panels: Vec<Panel> },
}

/// A solved game or sum, ready to be written as DOT or as a page.
pub struct Diagram<'a> {
    subject: Subject<'a>,
    options: DiagramOptions,
}

impl std::fmt::Debug for Diagram<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Diagram").field("options", &self.options).finish_non_exhaustive()
    }
}

impl<'a> Diagram<'a> {
    /// The diagram of `game`, of which `solution` must be the solution.
    pub fn new(game: &'a Game, solution: &'a Solution, options: &DiagramOptions) -> Result<Self> {
        if !game.graph().is_same(solution.graph()) {
            return Err(Error::input("the solution is that of another game"));
        }
        options.show.iter().try_for_each(|column| column.require(solution))?;
        let drawn = game.origin().map(|origin| Drawn::new(origin, game.graph())).transpose()?.flatten();
        let is_partial = options.depth.is_some() || options.strategy;
        let view = is_partial
            .then(|| View::of_game(solution, options.depth, options.strategy))
            .transpose()
            .map_err(|error| game.locate(error))?;
        Ok(Self { subject: Subject::Game { game, solution, drawn, view }, options: options.clone() })
    }

    /// The components of `sum` side by side, with the moves that win it.
    pub fn of_sum(sum: &'a Sum, answer: &'a SumSolution, options: &DiagramOptions) -> Result<Self> {
        let panels = panels(sum, answer, options, false)?;
        for (solution, _) in panels.iter().filter_map(Panel::view) {
            options.show.iter().try_for_each(|column| column.require(solution))?;
        }
        Ok(Self { subject: Subject::Sum { sum, answer, panels }, options: options.clone() })
    }

    /// Fails, with advice, if laying out the picture or the page would take too long.
    pub fn require_drawable(&self, as_page: bool) -> Result<()> {
        let whole_panels;
        let views: Vec<(&Solution, Option<&View>)> = match &self.subject {
            Subject::Game { solution, view, .. } => vec![(solution, view.as_ref())],
            Subject::Sum { sum, answer, .. } if as_page => {
                whole_panels = panels(sum, answer, &self.options, true)?;
                whole_panels.iter().filter_map(Panel::view).map(|(solution, view)| (solution, Some(view))).collect()
            }
            Subject::Sum { panels, .. } => {
                panels.iter().filter_map(Panel::view).map(|(solution, view)| (solution, Some(view))).collect()
            }
        };
        size::require_drawable(&views)
    }

    /// This one graph as DOT for a layout engine: in UTF-8, unless the drawing declares Latin-1.
    pub fn to_dot(&self, notes: &mut Vec<Note>) -> Result<Vec<u8>> {
        let mut dot = Vec::new();
        self.write_graph(false, &mut dot, notes)?;
        Ok(dot)
    }

    /// A self-contained HTML page on which to explore and play the game. `layout` turns DOT into SVG,
    /// as Graphviz or [`layout_svg`] does.
    pub fn to_page(&self, layout: impl FnOnce(&[u8]) -> Result<Vec<u8>>) -> Result<String> {
        let board = |name: &str, solution: &Solution, tokens| Board {
            name: sum::short_name(name),
            solution: solution.clone(),
            tokens,
        };
        let (dot, boards, is_misere) = match &self.subject {
            Subject::Game { game, solution, view, .. } => {
                let mut dot = Vec::new();
                self.write_graph(true, &mut dot, &mut Vec::new())?;
                if view.is_some() && solution.graph().move_count() > page::MOST_MOVES {
                    return Err(Error::new(
                        crate::ErrorKind::TooLarge,
                        format!("a page holds the whole game, and at most {} moves", page::MOST_MOVES),
                    )
                    .with_help("write SVG instead"));
                }
                let title =
                    game.origin().map(|origin| origin.source.name()).or(solution.graph().recipe()).unwrap_or("Game");
                (
                    dot,
                    vec![board(title, solution, solution.graph().start().into_iter().collect())],
                    solution.is_misere(),
                )
            }
            Subject::Sum { sum, answer, .. } => {
                let panels = panels(sum, answer, &self.options, true)?;
                let boards = sum.tokens().iter().zip(&panels).filter_map(|(token, panel)| match panel {
                    Panel::Graph { solution, tokens, .. } => Some(board(token.game(), solution, tokens.clone())),
                    Panel::Heap => None,
                });
                (sum::dot(sum, answer, &panels, &self.options, true)?, boards.collect(), answer.method.is_misere())
            }
        };
        page::html(&layout(&dot)?, &boards, is_misere)
    }

    fn place_in_source(&self) -> Option<(&Source, Range<usize>)> {
        let Subject::Game { game, drawn: Some(drawn), view: None, .. } = &self.subject else { return None };
        Some((&game.origin()?.source, drawn.original.clone()))
    }

    fn write_graph(&self, is_page: bool, out: &mut dyn Write, notes: &mut Vec<Note>) -> Result<()> {
        let (solution, drawn, view) = match &self.subject {
            Subject::Sum { sum, answer, panels } => {
                return Ok(out.write_all(&sum::dot(sum, answer, panels, &self.options, is_page)?)?);
            }
            Subject::Game { solution, drawn, view, .. } => (solution, drawn, view),
        };
        let look = Look { id_prefix: is_page.then(|| "g0p".to_owned()), ..Look::new(solution, &self.options) };
        Ok(match (view, drawn) {
            (None, Some(drawn)) => drawn.write(&look, out, notes),
            (None, None) => generate::write(&look, out),
            (Some(view), drawn) => {
                let (drawn, mut text, mut contents) =
                    (drawn.as_ref().map(|drawn| &*drawn.game), Vec::new(), Contents::default());
                view::push_defaults(
                    drawn,
                    text.text(&super::plain_dot::recipe_comment(solution.graph(), "//")).text("digraph {\n"),
                );
                Painter { look: &look, drawn, prefix: "", indent: "  ", merit: &|from, to| look.merit(from, to) }
                    .paint(view, &mut contents, &mut text);
                if let Some(label) = legend::label(&look, &contents, &legend::caption(&look), None) {
                    text.text("  label=<").text(&label).text(">;\n");
                }
                out.write_all(text.text("}\n"))
            }
        }?)
    }
}

fn panels(sum: &Sum, answer: &SumSolution, options: &DiagramOptions, whole: bool) -> Result<Vec<Panel>> {
    let panel =
        |(index, token)| Panel::new(token, &sum::moves_in(answer, index), options, answer.method.is_misere(), whole);
    sum.tokens().iter().enumerate().map(panel).collect()
}
