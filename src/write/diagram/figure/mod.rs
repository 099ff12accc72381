//! A scene in which everything has its place, and the back ends that draw it.
//!
//! Each panel is laid out by itself, so that it looks as its author drew it. Only then are values, tokens and the mark of
//! the start put where there is room, the panels set side by side, and the caption and the legend under them. So none of
//! those can move a node or cover one.

mod beside;
mod dot;
mod footer;
mod paint;
mod sheet;
mod svg;
mod tikz;

use sheet::Sheet;

use super::geometry::{Rect, point};
use super::layout::{self, Graphviz};
use super::scene::Scene;
use super::stroke::{Font, Stroke};
use super::{house_style, palette};
use crate::base::error::Result;
use crate::read::dot::ListBuffer;

/// The panels of a sum stand in one row up to this width.
const WIDEST_ROW: f64 = 800.0;
/// On a page, small panels do up to this width, so that a phone can show them all at a size that can be read.
const WIDEST_ROW_ON_PAGE: f64 = 540.0;
/// The room between two panels.
const GAP: f64 = 30.0;

/// A [`Diagram`](crate::Diagram) that has been laid out.
pub(super) struct Figure {
    /// The name that its author gave the graph.
    name: String,
    /// The attributes of the graph that say how it is drawn, such as `bgcolor`.
    canvas: ListBuffer,
    sheets: Vec<Sheet>,
    /// What belongs to no panel: headings, the table, the caption and the legend.
    strokes: Vec<Stroke>,
    /// The room that everything takes, with what only a later step shows.
    bounds: Rect,
    is_step: bool,
}

impl Figure {
    pub(super) fn new(scene: &Scene<'_>, mut graphviz: Option<&mut Graphviz<'_>>) -> Result<Self> {
        let panels = scene.panels();
        let mut sheets = Vec::new();
        for panel in panels {
            let mut sheet = Sheet::new(panel.clone(), layout::place(panel, graphviz.as_deref_mut())?);
            beside::place_all(&mut sheet);
            sheet.add_title();
            if panels.len() > 1 {
                sheet.add_paper();
            }
            sheets.push(sheet);
        }
        let (name, mut canvas) = match panels {
            [only] => (only.name.clone(), only.canvas.clone()),
            _ => (String::new(), house_style::canvas()),
        };
        canvas.apply(&scene.canvas);
        let is_dark = canvas.attributes().value("bgcolor").is_some_and(palette::is_dark);
        let ink = Font::sans(12.0, if is_dark { "white" } else { "black" });
        let mut figure =
            Self { name, canvas, sheets, strokes: Vec::new(), bounds: Rect::default(), is_step: scene.is_step };
        let area: f64 = figure.sheets.iter().map(|sheet| sheet.bounds().size()).map(|size| size.x * size.y).sum();
        let widest_row = if scene.is_page { WIDEST_ROW_ON_PAGE.max((1.3 * area).sqrt()) } else { WIDEST_ROW };
        let last_sheet = figure.set_side_by_side(widest_row, &ink);
        let (strokes, bounds) = footer::place(&scene.footer, figure.bounds, last_sheet, &ink);
        figure.strokes.extend(strokes);
        figure.bounds = bounds;
        Ok(figure)
    }

    /// Moves the sheets into rows, each under its heading. Returns the room that the last takes.
    fn set_side_by_side(&mut self, widest_row: f64, ink: &Font) -> Rect {
        let mut next = point(0.0, 0.0);
        let mut placed = Vec::new();
        for sheet in &mut self.sheets {
            let bounds = sheet.bounds();
            let heading = sheet.panel.title.clone();
            let heading_size =
                heading.as_ref().map(|heading| ink.measure(heading) + point(0.0, 8.0)).unwrap_or_default();
            let size = point(bounds.size().x.max(heading_size.x), bounds.size().y + heading_size.y);
            if next.x > 0.0 && next.x + size.x > widest_row {
                next = point(0.0, Rect::holding(placed.iter().copied()).high.y + GAP / 2.0);
            }
            sheet.shift(next + point((size.x - bounds.size().x) / 2.0, heading_size.y) - bounds.low);
            self.strokes
                .extend(heading.map(|it| Stroke::text("title", &it, next + point(size.x / 2.0, ink.size / 2.0), ink)));
            placed.push(Rect { low: next, high: next + size });
            next.x += size.x + GAP;
        }
        self.bounds = Rect::holding(placed.iter().copied());
        placed.pop().unwrap_or_default()
    }

    /// Whether the drawing says how many dots an inch of a bitmap has.
    pub(super) fn sets_resolution(&self) -> bool {
        ["dpi", "resolution"].iter().any(|key| self.canvas.attributes().value(key).is_some())
    }
}
