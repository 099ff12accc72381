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

use super::geometry::{Point, Rect, point};
use super::layout::{self, Graphviz};
use super::options::{Medium, Request};
use super::palette;
use super::scene::Scene;
use super::stroke::{Font, Stroke};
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
    /// What is no node, edge or cluster: tokens, counters, headings, the table, the caption and the legend.
    strokes: Vec<Stroke>,
    /// The room that everything takes, with what only a later step shows.
    bounds: Rect,
    /// Whether it is one of a series, in which all must have the same size.
    is_step: bool,
    /// The size that it is shrunk to if it is larger.
    room: Point,
    has_tex_labels: bool,
}

impl Figure {
    pub(super) fn new(scene: &Scene, request: Request<'_>, mut graphviz: Option<&mut Graphviz<'_>>) -> Result<Self> {
        let panels = &scene.panels;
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
        let (name, mut canvas) = scene.graph();
        canvas.apply(&scene.canvas);
        let is_dark = canvas.value("bgcolor").is_some_and(palette::is_dark);
        let ink = Font::sans(12.0, if is_dark { "white" } else { "black" });
        let area: f64 = sheets.iter().map(|sheet| sheet.bounds().size()).map(|size| size.x * size.y).sum();
        let is_page = request.medium == Medium::Page;
        let widest_row = if is_page {
            WIDEST_ROW_ON_PAGE.max((1.3 * area).sqrt())
        } else {
            best_row_width(&sheets, scene, request.room, &ink)
        };
        let mut strokes = Vec::new();
        let frames = set_side_by_side(&mut sheets, widest_row, &ink, &mut strokes);
        let bounds = footer::place(&scene.footer, &frames, request.room, &ink, &mut strokes);
        // The strokes of the layouts lie under the others.
        strokes.splice(..0, sheets.iter().flat_map(|sheet| sheet.placement.strokes.clone()));
        Ok(Self {
            name: name.to_owned(),
            canvas,
            sheets,
            strokes,
            bounds,
            is_step: request.top_level.is_some(),
            room: request.room,
            has_tex_labels: request.has_tex_labels,
        })
    }

    /// Whether the drawing says how many dots an inch of a bitmap has.
    pub(super) fn sets_resolution(&self) -> bool {
        ["dpi", "resolution"].iter().any(|key| self.canvas.value(key).is_some())
    }
}

/// The width of the rows of `sheets` under which the figure shrinks least to fit `room`. Of equal ones, it is the widest.
fn best_row_width(sheets: &[Sheet], scene: &Scene, room: Point, ink: &Font) -> f64 {
    let scale = |width: f64| {
        let frames = frames_in_rows(sheets, width, ink);
        footer::place(&scene.footer, &frames, room, ink, &mut Vec::new()).size().scale_to_fit(room)
    };
    if sheets.len() == 1 || !room.x.min(room.y).is_finite() {
        return WIDEST_ROW;
    }
    let widths = (1..=16).map(|share| WIDEST_ROW * f64::from(share) / 16.0);
    widths.max_by(|&one, &other| scale(one).total_cmp(&scale(other))).unwrap_or(WIDEST_ROW)
}

/// The room that a sheet's heading takes.
fn heading_size(sheet: &Sheet, ink: &Font) -> Point {
    sheet.panel.title.as_ref().map(|title| ink.measure(title) + point(0.0, 8.0)).unwrap_or_default()
}

/// The room that each of the sheets takes with its heading, if they stand in rows.
fn frames_in_rows(sheets: &[Sheet], widest_row: f64, ink: &Font) -> Vec<Rect> {
    let mut next = point(0.0, 0.0);
    let mut frames = Vec::new();
    for sheet in sheets {
        let size = sheet.bounds().size().stacked(heading_size(sheet, ink));
        if next.x > 0.0 && next.x + size.x > widest_row {
            next = point(0.0, Rect::holding(frames.iter().copied()).high.y + GAP / 2.0);
        }
        frames.push(Rect { low: next, high: next + size });
        next.x += size.x + GAP;
    }
    frames
}

/// Moves the sheets into rows, each under its heading, which is added to `strokes`. Returns the room that each takes.
fn set_side_by_side(sheets: &mut [Sheet], widest_row: f64, ink: &Font, strokes: &mut Vec<Stroke>) -> Vec<Rect> {
    let frames = frames_in_rows(sheets, widest_row, ink);
    for (sheet, frame) in sheets.iter_mut().zip(&frames) {
        let bounds = sheet.bounds();
        sheet.shift(point(frame.center().x - bounds.size().x / 2.0, frame.high.y - bounds.size().y) - bounds.low);
        if let Some(title) = &sheet.panel.title {
            strokes.push(Stroke::text("title", title, point(frame.center().x, frame.low.y + ink.size / 2.0), ink));
        }
    }
    frames
}
