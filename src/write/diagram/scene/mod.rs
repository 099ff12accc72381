//! What a figure says, decided once.
//!
//! A [`Scene`] holds the nodes and edges that are shown, the text, fill and emphasis that the solution adds to each,
//! and the caption and legend. The back ends only write it down, so they always agree.
//!
//! The look that an author gave a node stays in DOT's own attributes, since that is the language that they wrote it in.

mod afresh;
mod arrange;
mod board;
mod changes;
mod drawing;
mod footer;
mod habits;
mod marker;
mod marks;
pub(crate) mod old_marks;
mod panel;
mod room;
mod sum;
mod whole;

use drawing::set_all;
use footer::Tally;
pub(crate) use footer::{BinaryRow, BinaryTable, Entry, Footer, Symbol};
pub(crate) use habits::is_pinned;
use marker::Marker;
pub(crate) use marker::{Merit, ROOM_TO_WRITE};
pub(crate) use marks::{EdgeMark, Handle, NodeLook, NodeMark, Solved, TextPlace};
pub(crate) use panel::{Arrangement, Edge, Group, Heap, Node, Panel, Presence, add_answer};
pub(crate) use room::subscript;
pub(crate) use whole::WholeGame;

use super::drawn::Drawn;
use super::options::{DiagramOptions, Layout, Medium, Request};
use super::suited::suited;
use super::view::View;
use crate::base::error::Result;
use crate::read::dot::ListBuffer;
use crate::theory::solve::Solution;
use crate::write::report::headline;

/// One figure.
pub(crate) struct Scene<'a> {
    pub(crate) content: Content<'a>,
    /// The attributes that the options give to the figure as a whole.
    pub(crate) canvas: ListBuffer,
    /// The rule that generated the game.
    pub(crate) recipe: Option<&'a str>,
    pub(crate) footer: Footer,
    /// Whether it is one of a series, in which all must have the same size.
    pub(crate) is_step: bool,
    pub(crate) is_page: bool,
}

/// The nodes and edges of a [`Scene`].
pub(crate) enum Content<'a> {
    Whole(Box<WholeGame<'a>>),
    /// One game, or those of a sum side by side.
    Panels(Vec<Panel>),
}

impl<'a> Scene<'a> {
    /// The figure of one game: all of it, or the part `view`. On a page it has no footer, and its elements have handles.
    pub(super) fn of_game(
        solution: &'a Solution,
        drawn: Option<&Drawn>,
        view: Option<&View>,
        request: Request<'_>,
    ) -> Result<Self> {
        let marker = Marker::new(solution, request);
        let mut tally = Tally::default();
        let (mut panel, remark) = game_panel(&marker, drawn, view)?;
        let on_changes =
            request.difference.and_then(|difference| panel.show_changed_moves(difference, request.options.style));
        tally.add_panel(&panel, Some(&marker), request.options.style);
        Ok(Self::with_footer(Content::Panels(vec![panel]), solution, [remark, on_changes], tally, request))
    }

    /// The DOT of a whole game of any size: the text of `drawn` with marks in it, or else all its moves by levels.
    pub(super) fn of_whole_game(solution: &'a Solution, drawn: Option<&'a Drawn>, request: Request<'a>) -> Self {
        let whole = WholeGame::new(Marker::new(solution, request), drawn);
        let tally = whole.tally();
        Self::with_footer(Content::Whole(Box::new(whole)), solution, [None; 2], tally, request)
    }

    fn with_footer(
        content: Content<'a>,
        solution: &'a Solution,
        remarks: [Option<&str>; 2],
        tally: Tally,
        request: Request<'_>,
    ) -> Self {
        let graph = solution.graph();
        let recipe = solution.graph().recipe();
        let changes = request.difference.into_iter().flat_map(|difference| difference.caption());
        let footer = Footer {
            caption: recipe
                .into_iter()
                .chain(remarks.into_iter().flatten())
                .map(str::to_owned)
                .chain(changes)
                .collect(),
            verdict: graph.start().map(|start| headline(solution, start)).into_iter().collect(),
            ..Footer::default()
        };
        let is_page = request.medium == Medium::Page;
        let footer = if is_page { Footer::default() } else { footer.finished(tally, request.options) };
        Self { content, canvas: given_canvas(request.options), recipe, footer, is_step: false, is_page }
    }

    /// Whether any panel is left to a layout engine.
    pub(crate) fn needs_engine(&self) -> bool {
        self.panels().iter().any(|panel| matches!(panel.arrangement, Arrangement::Free | Arrangement::Levels(_)))
    }

    /// The panels; none for the DOT of a whole game.
    pub(crate) fn panels(&self) -> &[Panel] {
        if let Content::Panels(panels) = &self.content { panels } else { &[] }
    }
}

/// The attributes that `options` gives to a graph.
fn given_canvas(options: &DiagramOptions) -> ListBuffer {
    let mut canvas = ListBuffer::default();
    set_all(&mut canvas, &options.graph_attributes);
    // What is written afresh is always in UTF-8.
    canvas.retain(|key, _| key != b"charset");
    options.engine.iter().for_each(|engine| canvas.set("layout", engine));
    canvas
}

/// The marked panel of one game, whole or as the part `view`, and what the caption must say about it.
fn game_panel(
    marker: &Marker<'_>,
    drawn: Option<&Drawn>,
    view: Option<&View>,
) -> Result<(Panel, Option<&'static str>)> {
    let graph = marker.solution.graph();
    let Request { options, medium, .. } = marker.request;
    let is_auto = options.layout == Layout::Auto;
    let mut panel = match (drawn.filter(|_| is_auto), view) {
        (Some(drawn), None) => Panel::of_drawn(drawn, options),
        (drawn, _) => {
            let whole = if view.is_none() { View::whole(graph) } else { View::default() };
            let view = view.unwrap_or(&whole);
            let mut panel = Panel::of_view(graph, view, drawn, is_auto, marker.request);
            let is_partial = options.depth.is_some() || options.strategy || panel.nodes.iter().any(|node| node.is_cut);
            // The DOT of a sum is one graph, which has one layout for all its games.
            let is_left_to_graphviz = is_partial || (marker.in_sum.is_some() && medium == Medium::Dot);
            match options.layout {
                Layout::Auto if drawn.is_some() || graph.has_frames() => {}
                Layout::Auto if is_left_to_graphviz || options.engine.is_some() => {
                    panel.arrange(Layout::Levels, marker)?
                }
                Layout::Auto => panel.arrange(suited(graph, view, medium), marker)?,
                layout => panel.arrange(layout, marker)?,
            }
            panel
        }
    };
    panel.canvas.apply(&given_canvas(options));
    let has_boards =
        panel.nodes.iter().filter_map(|node| node.position).any(|position| graph.board(position).is_some());
    let is_busy = has_boards || matches!(panel.arrangement, Arrangement::Grid(_));
    panel.mark(&Marker { fills_only_zero: is_busy && options.fill.is_none() && medium == Medium::Picture, ..*marker });
    let remark = panel.thin_out(marker);
    Ok((panel, remark))
}
