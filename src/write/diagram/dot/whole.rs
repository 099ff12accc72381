//! A whole game as DOT: its author's text with marks spliced in, or for a game with no drawing, its plain DOT with marks.
//!
//! The second is written directly, but is the very text that annotating the plain DOT would give. So such a file can be
//! edited and annotated again like any other. Both stream, and the nodes are formatted on all threads.

use std::io::{self, Write};

use foldhash::HashMap;

use super::flat::{push_list, push_rank};
use super::marks::Lettering;
use super::{footer, marks};
use crate::base::append::Append;
use crate::base::error::{Note, Result};
use crate::read::dot::quote::{push_attributes, push_value};
use crate::read::dot::splice::{MarkedLines, Splicer, indent_of};
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::read::game::MARKS;
use crate::read::input::Fault;
use crate::theory::graph::Position;
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::house_style;
use crate::write::diagram::options::Style;
use crate::write::diagram::scene::{EdgeMark, Merit, Scene, WholeGame, old_marks};
use crate::write::export::dot::{KEEP_PLACES, recipe_comment, write_edges, write_nodes};
use crate::write::output::{Weight, write_positions_with};

/// The comment above the marked lines.
const REMARK: &str = "each run of annotate replaces what is marked; annotate --strip removes it";

/// Writes the graph of `whole`, which is the content of `scene`.
pub(crate) fn write(scene: &Scene<'_>, whole: &WholeGame<'_>, out: &mut dyn Write) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    match whole.drawn {
        Some(drawn) => write_spliced(scene, whole, drawn, out, &mut notes)?,
        None => write_generated(scene, whole, out)?,
    }
    Ok(notes)
}

/// Appends `key=value`, after a comma unless it is the first since `start`.
fn push_attribute(out: &mut Vec<u8>, start: usize, key: &str, value: Attribute<'_>) {
    let comma = if out.len() > start { ", " } else { "" };
    push_value(out.text(comma).text(key).text("="), value);
}

fn edge_text(mark: EdgeMark) -> Vec<u8> {
    let mut text = Vec::new();
    marks::edge(mark, |key, value| push_attribute(&mut text, 0, key, value));
    text
}

/// Writes the text of `drawn`, with the marks of `whole`.
fn write_spliced(
    scene: &Scene<'_>,
    whole: &WholeGame<'_>,
    drawn: &Drawn,
    out: &mut dyn Write,
    notes: &mut Vec<Note>,
) -> Result<()> {
    let drawing = &drawn.game.drawing;
    let lines = MarkedLines { style: &MARKS, indent: indent_of(&drawn.input, drawing)?, line_break: drawn.line_break };
    let mut splicer = Splicer::new(&drawn.input, drawing, &lines, out)?;
    for end in mark_edges(whole, drawn, &mut splicer)? {
        let text = "this statement makes the same edge twice, so its winning moves cannot be marked one by one";
        notes.push(drawn.input.warning(Fault::new(end - 1..end, text, "write each edge as a statement of its own")));
    }
    restate_nodes(whole, &lines, |position| drawing.spelling(drawn.node_of(position)), splicer.open_block(REMARK)?)?;
    let mut last_lines = Vec::new();
    let may_be_legend = (0..drawing.names.len() as u32).filter(|&node| drawn.game.position(node).is_none());
    for node in
        may_be_legend.filter(|&node| old_marks::is_legend(drawing.names.get(node), drawing.node_attributes(node)))
    {
        push_value(lines.open(&mut last_lines), drawing.spelling(node));
        lines.close(last_lines.text(" [style=invis, shape=point, label=\"\""));
    }
    push_canvas(scene, whole, drawing.graph_attributes(), &lines, &mut last_lines);
    splicer.finish(&last_lines)
}

/// Marks the edges of a drawing. Returns the ends of the statements that could not be marked.
fn mark_edges(whole: &WholeGame<'_>, drawn: &Drawn, splicer: &mut Splicer<'_>) -> Result<Vec<usize>> {
    let drawing = &drawn.game.drawing;
    let may_have_old_marks = drawing.any_list_has("winning");
    // Most edges get the same mark as the last one that got any, so its text is kept.
    let mut last_likeness = None;
    let mut last_text = Vec::new();
    splicer.mark_edges("grundy", |edge, ends, out| {
        let merit = whole.merit_of_edge(drawn, edge, ends);
        let Some(merit) = merit.filter(|&merit| merit != Merit::None || may_have_old_marks) else { return };
        let authored = drawing.edge_attributes(edge);
        let likeness = Some((merit, authored.defaults.identity(), authored.own.identity()));
        if std::mem::replace(&mut last_likeness, likeness) != likeness {
            last_text = edge_text(whole.edge_mark(merit, authored));
        }
        out.extend_from_slice(&last_text);
    })
}

/// Writes a game that has no drawing.
fn write_generated(scene: &Scene<'_>, whole: &WholeGame<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = whole.marker.solution.graph();
    let options = whole.marker.request.options;
    let mut text = Vec::new();
    let lines = MarkedLines { style: &MARKS, indent: "  ".to_owned(), line_break: "\n" };
    let mut canvas = house_style::canvas();
    canvas.apply(&KEEP_PLACES.into_iter().filter(|_| graph.has_frames()).collect());
    text.text(&recipe_comment(scene.recipe, "//")).text("digraph {\n");
    for (kind, list) in
        [("graph", &canvas), ("node", &house_style::node_defaults()), ("edge", &house_style::edge_defaults())]
    {
        push_list(text.text("  ").text(kind), list);
    }
    out.write_all(&std::mem::take(&mut text))?;
    write_nodes(out, graph, |position| house_style::node_attributes(graph, position, true))?;

    let [waiting, winning] =
        [Merit::Waiting, Merit::Winning].map(|merit| edge_text(whole.edge_mark(merit, Attributes::default())));
    write_edges(out, graph, !options.no_move_labels, |from, to, out| match whole.merit(from, to) {
        Merit::Waiting => lines.add_to_statement(out, &waiting),
        Merit::Winning => lines.add_to_statement(out, &winning),
        Merit::None => {}
    })?;
    for rank in whole.ranks() {
        push_rank(&mut text, &lines.indent, rank.iter().map(|&position| graph.name(Position(position))));
    }
    lines.push_remark(text.text(&lines.indent), REMARK);
    out.write_all(&std::mem::take(&mut text))?;
    restate_nodes(whole, &lines, |position| Attribute { value: graph.name(position).as_bytes(), is_html: false }, out)?;
    push_canvas(scene, whole, canvas.attributes(), &lines, &mut text);
    out.write_all(text.text("}\n"))
}

/// Writes a marked line for every position, under the name that `spelling` gives.
fn restate_nodes<'a>(
    whole: &WholeGame<'_>,
    lines: &MarkedLines,
    spelling: impl Fn(Position) -> Attribute<'a> + Sync,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Most positions get the same text after their names as many others, so it is put together once for each chunk.
    let restate = |known: &mut HashMap<_, Vec<u8>>, position, out: &mut Vec<u8>| {
        whole.with_attributes(position, |attributes| {
            let push_rest = |out: &mut Vec<u8>| {
                let start = out.text(" [").len();
                whole.with_mark(position, attributes, |mark, undoing, in_force| {
                    marks::node(mark, in_force, undoing, Lettering::Plain, |key, value| {
                        push_attribute(out, start, key, value)
                    });
                });
                lines.close(out);
            };
            push_value(lines.open(out), spelling(position));
            let Some(likeness) = whole.marker.likeness(position).filter(|_| attributes.own.is_empty()) else {
                return push_rest(out);
            };
            let rest = known.entry((likeness, attributes.defaults.identity())).or_default();
            if rest.is_empty() {
                push_rest(rest);
            }
            out.extend_from_slice(rest);
        });
    };
    write_positions_with(out, whole.marker.solution.graph(), Weight::Positions, restate)
}

/// Appends the marked line for the graph itself, if it needs one. `canvas` are the attributes that it has.
fn push_canvas(
    scene: &Scene<'_>,
    whole: &WholeGame<'_>,
    canvas: Attributes<'_>,
    lines: &MarkedLines,
    out: &mut Vec<u8>,
) {
    let title = old_marks::title(canvas);
    let options = whole.marker.request.options;
    let with_font = |node: Attributes<'_>| footer::attributes(&scene.footer, title, canvas, node);
    let first = whole.marker.solution.graph().positions().next();
    let mut list = first.map_or_else(ListBuffer::default, |position| whole.with_attributes(position, with_font));
    if list.is_empty() && canvas.get("label").is_some_and(|label| label != title) {
        list.push(b"label", title);
    }
    // Arrows may run across pinned nodes, and the fills that those now have must not hide them.
    if whole.habits.has_pins && canvas.value("outputorder").is_none() && options.style != Style::Attributes {
        list.set("outputorder", "nodesfirst");
    }
    options.engine.iter().for_each(|engine| list.set("layout", engine));
    if !list.is_empty() {
        push_attributes(lines.open(out).text("graph ["), &list);
        lines.close(out);
    }
}
