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
mod corrections;
mod drawing;
mod footer;
mod look;
mod marker;
mod marks;
pub(crate) mod old_marks;
mod panel;
mod play;
mod room;
mod sum;
mod survey;
mod tex_labels;
mod turns;
mod whole;
mod working;

pub(crate) use footer::{BinaryRow, BinaryTable, Entry, Footer, Symbol};
pub(crate) use marker::{Marker, ROOM_TO_WRITE};
pub(crate) use marks::{EdgeMark, Handle, Merit, NodeLook, NodeMark, Solved, TextPlace, Worth};
pub(crate) use panel::{Arrangement, Edge, Group, Heap, Node, Panel, Presence};
pub(crate) use survey::is_pinned;
pub(crate) use tex_labels::TEX_KEYS;
pub(crate) use whole::WholeGame;

use super::auto_layout::auto_layout;
use super::component::ShownGame;
use super::house_style;
use super::options::{DiagramOptions, Layout, Medium, Request};
use super::view::View;
use crate::base::error::Result;
use crate::read::dot::ListBuffer;

/// One figure.
#[derive(Default)]
pub(crate) struct Scene {
    /// One game, or those of a sum side by side.
    pub(crate) panels: Vec<Panel>,
    /// The attributes that the options give to the figure as a whole.
    pub(crate) canvas: ListBuffer,
    /// The rule that generated the game.
    pub(crate) recipe: Option<String>,
    pub(crate) footer: Footer,
}

impl Scene {
    /// The figure of one game. On a page it has no footer, and its elements have handles.
    pub(super) fn of_game(game: &ShownGame, request: Request<'_>) -> Result<Self> {
        let marker = Marker::new(game, request);
        let mut footer = Footer::of_game(game, request);
        let mut panel = game_panel(&marker, &mut footer)?;
        if let Some(difference) = request.difference {
            panel.show_changes(difference, request.options.style, &mut footer.caption);
        }
        footer.explain_panel(&panel, &marker);
        let recipe = game.solution.graph().recipe().map(str::to_owned);
        let footer = footer.finished(request);
        Ok(Self { panels: vec![panel], canvas: given_canvas(request.options), recipe, footer })
    }

    /// The name and the attributes of the one graph that holds all the panels.
    pub(crate) fn graph(&self) -> (&str, ListBuffer) {
        if let [only] = &self.panels[..] {
            return (&only.name, only.canvas.clone());
        }
        let mut canvas = house_style::canvas();
        canvas.apply(&self.canvas);
        ("", canvas)
    }

    /// Whether any panel is left to a layout engine.
    pub(crate) fn needs_engine(&self) -> bool {
        self.panels.iter().any(|panel| matches!(panel.arrangement, Arrangement::Free | Arrangement::Levels(_)))
    }
}

/// The attributes that `options` gives to a graph.
fn given_canvas(options: &DiagramOptions) -> ListBuffer {
    let mut canvas = ListBuffer::default();
    canvas.set_all(&options.graph_attributes);
    // What is written afresh is always in UTF-8.
    canvas.retain(|key, _| key != b"charset");
    canvas.set_if_some("layout", options.engine.as_ref());
    canvas
}

/// The marked panel of one game. If moves are left out of it, the caption of `footer` says so.
fn game_panel(marker: &Marker<'_>, footer: &mut Footer) -> Result<Panel> {
    let graph = marker.solution.graph();
    let Request { options, medium, .. } = marker.request;
    let drawn = if options.layout == Layout::Auto { marker.game.drawn.as_deref() } else { None };
    let mut panel = match (drawn, &marker.game.view) {
        (Some(drawn), None) => Panel::of_drawn(drawn, options),
        (_, view) => {
            let view = view.clone().unwrap_or_else(|| View::whole(graph));
            let mut panel = Panel::of_view(graph, &view, drawn, marker.request);
            let is_partial = options.depth.is_some() || options.strategy || panel.nodes.iter().any(|node| node.is_cut);
            // The DOT of a sum is one graph, which has one layout for all its games.
            let is_left_to_graphviz =
                is_partial || options.engine.is_some() || (marker.is_in_sum && medium == Medium::Dot);
            match options.layout {
                // A layout engine puts the positions of a tree in rows by their depth, and so by their player.
                Layout::Auto if drawn.is_some() || graph.has_frames() || graph.is_scored() => {}
                Layout::Auto if is_left_to_graphviz => panel.arrange(Layout::Levels, marker)?,
                Layout::Auto => panel.arrange(auto_layout(graph, &view, medium), marker)?,
                layout => panel.arrange(layout, marker)?,
            }
            panel
        }
    };
    panel.canvas.apply(&given_canvas(options));
    panel.room = Some(marker.request.room);
    if marker.request.has_tex_labels {
        panel.take_labels_as_tex();
    }
    if graph.is_scored() && (options.strategy || options.layout == Layout::Tree) {
        panel.follow_turns(marker.game, options.strategy);
    }
    let has_boards = panel.positions().any(|position| graph.board(position).is_some());
    let is_busy = has_boards || matches!(panel.arrangement, Arrangement::Grid(_));
    panel.mark(&Marker { fills_only_zero: is_busy && options.fill.is_none() && medium == Medium::Picture, ..*marker });
    let remark = panel.thin_out(marker).map(|remark| options.language.phrase(remark).to_owned());
    footer.caption.extend(remark.filter(|remark| !footer.caption.contains(remark)));
    Ok(panel)
}
