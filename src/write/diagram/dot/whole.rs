//! A whole game as DOT: its author's text with marks spliced in, or for a game with no drawing, its plain DOT with marks.
//!
//! The second is written directly, but is the very text that annotating the plain DOT would give. So such a file can be
//! edited and annotated again like any other. Both stream, and the nodes are formatted on all threads.

use std::io::{self, Write};

use foldhash::HashMap;

use super::engine::{Engine, GivenPlace};
use super::footer;
use super::marks::{self, Lettering};
use crate::base::append::Append;
use crate::base::error::{Note, Result};
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::read::game::{LEGEND_TEXT, MARKS, is_cluster};
use crate::read::input::Fault;
use crate::theory::graph::Position;
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::house_style;
use crate::write::diagram::options::Style;
use crate::write::diagram::placement::size_in_inches;
use crate::write::diagram::scene::{Footer, Merit, WholeGame, old_marks};
use crate::write::dot::game::{keeping_frames, recipe_comment, write_edges};
use crate::write::dot::splice::{Splicer, add_marks};
use crate::write::dot::{Statements, push_attributes, push_value};
use crate::write::output::{Weight, write_positions, write_positions_with};
use crate::write::stored_play::StoredPlay;

/// No one lays out a larger graph, so it needs no ranks.
const MOST_RANKED: usize = 20_000;

/// How a graph states its play.
pub(crate) struct StatedPlay {
    pub(crate) attributes: ListBuffer,
    /// Whether in a game with no drawing the attributes are no marks, and so stay when those are stripped.
    pub(crate) is_lasting: bool,
}

/// Writes the game with its marks, `footer` and the attributes that state its `play`, and returns the notes on it.
pub(crate) fn write(
    whole: &WholeGame<'_>,
    footer: &Footer,
    play: &StatedPlay,
    out: &mut dyn Write,
) -> Result<Vec<Note>> {
    let Some(drawn) = whole.drawn else {
        write_generated(whole, footer, play, out)?;
        return Ok(Vec::new());
    };
    let drawing = &drawn.game.drawing;
    let mut splicer = Splicer::new(&drawn.input, drawing, drawn.line_break, out)?;
    let lines = splicer.lines.clone();
    let mut notes = Vec::new();
    for end in mark_edges(whole, drawn, &mut splicer)? {
        let text = "this statement makes the same edge twice, so its winning moves cannot be marked one by one";
        notes.push(drawn.input.warning(Fault::new(end - 1..end, text, "write each edge as a statement of its own")));
    }
    restate_nodes(whole, &lines, |position| drawing.spelling(drawn.node_of(position)), splicer.open_block()?)?;
    let mut last_lines = Vec::new();
    let mut has_untagged_legend = false;
    for node in (0..drawing.names.len() as u32).filter(|&node| drawn.game.position(node).is_none()) {
        if old_marks::is_legend(drawing.names.get(node), drawing.node_attributes(node)) {
            has_untagged_legend |= drawing.names.get(node) == LEGEND_TEXT.as_bytes();
            push_value(lines.start(&mut last_lines), drawing.spelling(node));
            lines.end(&mut last_lines, &ListBuffer::of(&[("style", "invis"), ("shape", "point"), ("label", "")]));
        }
    }
    let canvas = drawing.graph_attributes();
    let has_clusters = drawing.subgraphs[1..].iter().any(|subgraph| is_cluster(drawing, subgraph));
    let engine = Engine::of(canvas, whole.marker.request.options.engine.as_deref()).with_clusters(has_clusters);
    let places = (0..drawing.names.len() as u32)
        .filter(|&node| !old_marks::is_legend(drawing.names.get(node), drawing.node_attributes(node)))
        .map(|node| GivenPlace::of(&utf8_or_latin1(drawing.names.get(node)), drawing.node_attributes(node)));
    let apart = with_first_node(whole, |node| footer::node(footer, old_marks::title(canvas), engine, node, places));
    if let Some(list) = &apart {
        lines.node(&mut last_lines, LEGEND_TEXT, list);
        // A legend that has lost its tag is still in its subgraph.
        if !has_untagged_legend {
            lines.start(&mut last_lines).text(MARKS.own_subgraph).text(drawn.line_break);
        }
    }
    let in_label = if apart.is_some() { &Footer::default() } else { footer };
    lines.defaults(&mut last_lines, "graph", &graph_marks(whole, in_label, canvas));
    lines.defaults(&mut last_lines, "graph", &play.attributes);
    splicer.finish(&last_lines)?;
    Ok(notes)
}

/// The attributes that mark an edge with this merit and look, as they stand in a list.
fn edge_text(whole: &WholeGame<'_>, merit: Merit, authored: Attributes<'_>) -> Vec<u8> {
    let mut text = Vec::new();
    push_attributes(&mut text, &marks::edge(whole.edge_mark(merit, authored)));
    text
}

/// Marks the edges of a drawing. Returns the ends of the statements that could not be marked.
fn mark_edges(whole: &WholeGame<'_>, drawn: &Drawn, splicer: &mut Splicer<'_>) -> Result<Vec<usize>> {
    let drawing = &drawn.game.drawing;
    let may_have_old_marks = drawing.any_list_has("winning") || drawing.any_list_has("grundy_best");
    // Most edges get the same mark as the last one that got any, so its text is kept.
    let mut last_key = None;
    let mut last_text = Vec::new();
    splicer.mark_edges(|edge, ends, out| {
        let merit = drawn.game.moves(edge, ends).map(|(from, to)| whole.merit(from, to)).max();
        let Some(merit) = merit.filter(|&merit| merit != Merit::None || may_have_old_marks) else { return };
        let authored = drawing.edge_attributes(edge);
        let key = Some((merit, authored.defaults.identity(), authored.own.identity()));
        if std::mem::replace(&mut last_key, key) != key {
            last_text = edge_text(whole, merit, authored);
        }
        out.extend_from_slice(&last_text);
    })
}

/// Writes a game that has no drawing.
fn write_generated(whole: &WholeGame<'_>, footer: &Footer, play: &StatedPlay, out: &mut dyn Write) -> io::Result<()> {
    let graph = whole.marker.solution.graph();
    let mut canvas = house_style::canvas();
    canvas.apply(&keeping_frames(graph));
    if play.is_lasting {
        canvas.apply(&play.attributes);
    }
    let stored = StoredPlay::of_bare(graph, whole.marker.solution.play());
    let mut text = recipe_comment(graph.recipe(), "//").into_bytes();
    let plain = Statements::open_graph(&mut text, "digraph", None);
    plain.defaults(&mut text, "graph", &canvas);
    plain.defaults(&mut text, "node", &house_style::node_defaults(&[]));
    plain.defaults(&mut text, "edge", &house_style::edge_defaults(&[]));
    out.write_all(&std::mem::take(&mut text))?;
    write_positions(out, graph, Weight::Positions, |position, out| {
        let mut list = house_style::framed_node(graph, position);
        stored.add_to_node(position, &mut list);
        plain.node(out, graph.name(position), &list);
    })?;

    let [waiting, winning, best, best_line] = [Merit::Waiting, Merit::Winning, Merit::Best, Merit::BestLine]
        .map(|merit| edge_text(whole, merit, Attributes::default()));
    write_edges(out, graph, !whole.marker.request.options.no_move_labels, |from, to, out| {
        match whole.merit(from, to) {
            Merit::Waiting => add_marks(out, &waiting),
            Merit::Winning => add_marks(out, &winning),
            Merit::Best => add_marks(out, &best),
            Merit::BestLine => add_marks(out, &best_line),
            Merit::None => {}
        }
    })?;
    // In a game this small, the layers of the order are the levels. A scored game is ranked from its start instead.
    if graph.position_count() <= MOST_RANKED && !graph.has_frames() && !graph.is_scored() {
        for layer in whole.marker.solution.order().layers().rev() {
            plain.rank(&mut text, layer.iter().map(|&position| graph.name(Position(position))));
        }
    }
    let lines = Statements::marked("  ", "\n");
    lines.remark(plain.start(&mut text));
    out.write_all(&std::mem::take(&mut text))?;
    restate_nodes(whole, &lines, |position| Attribute::plain(graph.name(position)), out)?;
    lines.defaults(&mut text, "graph", &graph_marks(whole, footer, canvas.attributes()));
    if !play.is_lasting {
        lines.defaults(&mut text, "graph", &play.attributes);
    }
    out.write_all(text.text("}\n"))
}

/// Writes a marked line for every position, under the name that `spelling` gives.
fn restate_nodes<'a>(
    whole: &WholeGame<'_>,
    lines: &Statements,
    spelling: impl Fn(Position) -> Attribute<'a> + Sync,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Most positions get the same text after their names as many others, so it is put together once for each chunk.
    let restate = |known: &mut HashMap<_, Vec<u8>>, position, out: &mut Vec<u8>| {
        whole.with_attributes(position, |attributes| {
            let push_rest = |out: &mut Vec<u8>| {
                whole.with_mark(position, attributes, |mark, undoing, in_force| {
                    lines.end(out, &marks::node(mark, in_force, undoing, Lettering::Plain));
                });
            };
            push_value(lines.start(out), spelling(position));
            let key = if attributes.own.is_empty() { whole.marker.cache_key(position) } else { None };
            let Some(key) = key else { return push_rest(out) };
            let rest = known.entry((key, attributes.defaults.identity())).or_default();
            if rest.is_empty() {
                push_rest(rest);
            }
            out.extend_from_slice(rest);
        });
    };
    write_positions_with(out, whole.marker.solution.graph(), Weight::Positions, restate)
}

/// Calls `use_it` with the attributes of the first position, if there is one.
fn with_first_node<T: Default>(whole: &WholeGame<'_>, use_it: impl FnOnce(Attributes<'_>) -> T) -> T {
    let first = whole.marker.solution.graph().positions().next();
    first.map_or_else(T::default, |position| whole.with_attributes(position, use_it))
}

/// The marks of the graph itself, whose attributes are `canvas`.
fn graph_marks(whole: &WholeGame<'_>, footer: &Footer, canvas: Attributes<'_>) -> ListBuffer {
    let title = old_marks::title(canvas);
    let options = whole.marker.request.options;
    let mut list = with_first_node(whole, |node| footer::attributes(footer, title, canvas, node));
    if list.is_empty() && canvas.get("label").is_some_and(|label| label != title) {
        list.push("label", title);
    }
    // Arrows may run across pinned nodes, and the fills that those now have must not hide them.
    if whole.survey.has_pins && canvas.value("outputorder").is_none() && options.style != Style::Attributes {
        list.set("outputorder", "nodesfirst");
    }
    let engine = Engine::of(canvas, options.engine.as_deref());
    if !whole.survey.has_pins && options.style != Style::Attributes {
        list.apply(&engine.room_to_grow());
    }
    if whole.survey.has_values_beside_records(options) {
        list.apply(&engine.room_between_records());
    }
    list.set_if_some("layout", options.engine.as_ref());
    list.set_if_some("size", size_in_inches(whole.marker.request.room));
    list
}
