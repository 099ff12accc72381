//! Writes a diagram in any of its formats, with Graphviz or without it.

use std::io::Write;

use strum::{IntoStaticStr, VariantArray};

use super::Diagram;
use super::figure::Figure;
use super::geometry::{Point, point};
use super::layout::Graphviz;
use super::options::{DiagramOptions, Medium, Request};
use super::page;
use super::sanitize::{Destination, sanitized};
use super::subject::Subject;
use crate::base::error::{Choice, Error, ErrorKind, Note, Result, Setting, remedy};
use crate::base::words::Words;
use crate::write::Length;

/// The resolution of PNG, unless a drawing has its own.
const DOTS_PER_INCH: f64 = 144.0;
/// The room for a figure under the title of one of Beamer's slides, in points.
const SLIDE: Point = point(330.0, 225.0);
/// More slides than this are hardly meant for one frame.
const MOST_OVERLAYS: usize = 40;

/// The advice for someone who has no Graphviz.
pub const INSTALL_GRAPHVIZ: &str =
    "install Graphviz (apt install graphviz, brew install graphviz, or graphviz.org/download)";

/// The kind of file that a diagram is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum DiagramFormat {
    /// DOT in UTF-8, unless the drawing declares Latin-1.
    Dot,
    /// SVG that runs no script, whatever the drawing holds.
    Svg,
    /// PNG, which needs Graphviz.
    Png,
    /// PDF, which needs Graphviz.
    Pdf,
    /// A self-contained page on which to explore and play the game.
    Html,
    /// A `tikzpicture` for LaTeX.
    Tikz,
}

impl DiagramFormat {
    /// The usual extension of such a file.
    pub fn extension(self) -> &'static str {
        if self == Self::Tikz { "tex" } else { self.word() }
    }
}

impl Diagram<'_> {
    /// Writes the diagram to `out`, and returns the notes on it.
    ///
    /// Without `graphviz`, lines, grids, trees, heaps and pinned nodes still have their exact places. Any other game is
    /// laid out in layers, without its ranks, ports, images and rarer shapes.
    ///
    /// It fails, with advice, if the layout would take too long and the options do not `force` it. A page then has no
    /// layout, and draws the positions around its tokens instead.
    pub fn render(
        &self,
        format: DiagramFormat,
        mut graphviz: Option<&mut Graphviz<'_>>,
        out: &mut dyn Write,
    ) -> Result<Vec<Note>> {
        let request = match format {
            DiagramFormat::Dot => return self.write_dot(out),
            DiagramFormat::Html => return self.write_page(graphviz, out),
            DiagramFormat::Tikz => self.request_for_tikz(),
            DiagramFormat::Png => Request { room: self.room_in_bitmap(), ..self.request(Medium::Picture) },
            _ => self.request(Medium::Picture),
        };
        if !self.options.force {
            self.subject.require_drawable(request)?;
        }
        let scene = self.subject.scene(request)?;
        let figure = Figure::new(&scene, request, graphviz.as_deref_mut())?;
        let mut notes = Vec::new();
        if graphviz.is_none() && scene.needs_engine() {
            notes.push(simplified_note());
        }
        let content = match (format, graphviz) {
            (DiagramFormat::Svg, graphviz) => svg(&figure, graphviz, Destination::File)?.into_bytes(),
            (DiagramFormat::Tikz, _) => Figure::to_tikz(&[figure], &self.options, &mut notes)?.into_bytes(),
            (DiagramFormat::Png, Some(graphviz)) if !figure.sets_resolution() => {
                graphviz(&figure.to_dot(), &["-Tpng", &format!("-Gdpi={DOTS_PER_INCH}")])?
            }
            (_, Some(graphviz)) => graphviz(&figure.to_dot(), &[&format!("-T{}", format.word())])?,
            (_, None) => return Err(Error::input("PNG and PDF need Graphviz").with_help(INSTALL_GRAPHVIZ)),
        };
        out.write_all(&content)?;
        Ok(notes)
    }

    /// Writes all the [steps](Self::step_count) as one TikZ picture, which shows them in turn in a frame of Beamer.
    pub fn render_overlays(&self, mut graphviz: Option<&mut Graphviz<'_>>, out: &mut dyn Write) -> Result<Vec<Note>> {
        let levels = self.subject.steps(&self.options)?;
        if !self.options.force {
            self.subject.require_drawable(self.request_for_tikz())?;
            if levels.len() > MOST_OVERLAYS {
                let remedy = remedy![
                    "draw a part with ",
                    Setting::Depth.to(Choice::AnyNumber),
                    ", or insist with ",
                    Setting::Force
                ];
                return Err(Error::new(ErrorKind::TooLarge, format!("the frame would have {} slides", levels.len()))
                    .with_remedy(remedy));
            }
        }
        let mut figures = Vec::new();
        let mut notes = Vec::new();
        for (step, &level) in levels.iter().enumerate() {
            let request = Request { top_level: Some(level), ..self.request_for_tikz() };
            let mut scene = self.subject.scene(request)?;
            if let Subject::Game(_, game) = &self.subject {
                let shown_before = step.checked_sub(1).map(|before| levels[before]);
                scene.add_working(game, shown_before, request);
            }
            notes.extend((step == 0 && graphviz.is_none() && scene.needs_engine()).then(simplified_note));
            figures.push(Figure::new(&scene, request, graphviz.as_deref_mut())?);
        }
        out.write_all(Figure::to_tikz(&figures, &self.options, &mut notes)?.as_bytes())?;
        Ok(notes)
    }

    /// A TikZ picture shrinks to the document that it is in. So unless its size is given, it is arranged for a slide.
    fn request_for_tikz(&self) -> Request<'_> {
        let DiagramOptions { width, height, standalone, tex_labels, .. } = self.options;
        let request = Request { has_tex_labels: tex_labels, ..self.request(Medium::Picture) };
        if standalone || width.or(height).is_some() { request } else { Request { room: SLIDE, ..request } }
    }

    fn room_in_bitmap(&self) -> Point {
        let points = |length: Option<Length>| length.map_or(f64::INFINITY, |length| length.points_at(DOTS_PER_INCH));
        point(points(self.options.width), points(self.options.height))
    }

    fn write_page(&self, mut graphviz: Option<&mut Graphviz<'_>>, out: &mut dyn Write) -> Result<Vec<Note>> {
        let request = self.request(Medium::Page);
        let components = self.subject.components(&self.options, Medium::Page)?;
        page::require_possible(&components, request)?;
        let mut notes = Vec::new();
        let drawable = if self.options.force { Ok(()) } else { self.subject.require_drawable(request) };
        let picture = match drawable {
            Ok(()) => {
                let scene = self.subject.scene(request)?;
                let figure = Figure::new(&scene, request, graphviz.as_deref_mut())?;
                if graphviz.is_none() {
                    notes.push(simplified_note());
                }
                Some(page::Picture { svg: svg(&figure, graphviz, Destination::Page)?, scene })
            }
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                let text = "the game is too large for one picture, so the page draws the positions around the token";
                notes.push(Note::new(text).with_remedy(remedy!["lay out all of it with ", Setting::Force]));
                None
            }
            Err(error) => return Err(error),
        };
        let mut sum = None;
        if let Subject::Sum(solved) = &self.subject {
            notes.extend(page::search_warning(solved.sum, solved.answer));
            sum = Some(solved.answer);
        }
        out.write_all(page::html(&components, sum, picture.as_ref(), request)?.as_bytes())?;
        Ok(notes)
    }
}

fn simplified_note() -> Note {
    let text = "Graphviz is not installed, so the picture is simplified: no ranks, ports, engines or special shapes";
    Note::new(text).with_help(INSTALL_GRAPHVIZ)
}

/// Graphviz copies the drawing's text into its SVG unchecked, so that is cleaned. Our own SVG takes text only as text.
fn svg(figure: &Figure, graphviz: Option<&mut Graphviz<'_>>, destination: Destination) -> Result<String> {
    match graphviz {
        Some(graphviz) => sanitized(&graphviz(&figure.to_dot(), &["-Tsvg"])?, destination),
        None => Ok(figure.to_svg()),
    }
}
