//! A sum: its components side by side, with the binary table of their values.

use super::generate::HouseStyle;
use super::legend::{self, Contents};
use super::look::{Look, Merit};
use super::palette::WINNING;
use super::view::{Painter, View};
use super::{DiagramOptions, Fill, Style};
use crate::sum::{Place, Step};
use crate::text::printable;
use crate::write::chunks::Append;
use crate::write::dot_text::{self, html, push_id, push_string};
use crate::write::report::{binary_rows, capitalised};
use crate::{GameGraph, Move, Position, Result, Solution, SolveOptions, Sum, SumMove, SumSolution, Token};

/// A component with more moves than this is drawn only near its token.
const MOST_WHOLE_MOVES: usize = 24;
const MOST_OPTIONS: usize = 6;
/// The most positions of a heap game that are built for a drawing.
const MOST_BUILT: usize = 5_000;

/// How one component is drawn.
pub(super) enum Panel {
    Graph {
        solution: Solution,
        tokens: Vec<Position>,
        view: View,
        winning: Vec<(Position, Position)>,
    },
    /// A heap too large to build: only its winning moves are drawn.
    Heap,
}

impl Panel {
    /// `whole` asks for everything that can be reached, as a page needs it.
    pub(super) fn new(
        token: &Token,
        moves: &[&SumMove],
        options: &DiagramOptions,
        is_misere: bool,
        whole: bool,
    ) -> Result<Self> {
        let (solution, tokens) = match &token.place {
            Place::Graph(solution, positions) => (solution.clone(), positions.clone()),
            Place::Heaps(_, heaps, rule) => match rule.graph(&heaps.to_string(), MOST_BUILT) {
                Ok(graph) => (graph.solve_with(&SolveOptions::new().misere(is_misere))?, vec![graph.require_start()?]),
                Err(error) if whole => {
                    return Err(error.with_help("a page holds every position; draw smaller games, or write SVG"));
                }
                Err(_) => return Ok(Self::Heap),
            },
        };
        let graph: &GameGraph = solution.graph();
        let ends = |step: &&SumMove| match step.step {
            Step::Graph { step: Move { from, to, .. }, .. } => Ok((from, to)),
            Step::Heap { .. } => Ok((tokens[0], graph.find(&step.to)?)),
        };
        let winning: Vec<_> = moves.iter().map(ends).collect::<Result<_>>()?;
        let within = |depth| View::new(graph, &tokens, depth, |from| graph.options(from).collect());
        let only_winning = || {
            View::new(graph, &tokens, 1, |from| {
                winning.iter().filter(|step| step.0 == from).map(|step| step.1).take(MOST_OPTIONS).collect()
            })
        };
        let view = match options.depth {
            _ if whole => within(usize::MAX),
            _ if options.strategy => only_winning(),
            Some(depth) => within(depth),
            None => Some(within(usize::MAX))
                .filter(|view| view.moves.len() <= MOST_WHOLE_MOVES)
                .or_else(|| Some(within(1)).filter(|view| view.moves.len() <= MOST_OPTIONS))
                .unwrap_or_else(only_winning),
        };
        Ok(Self::Graph { solution, tokens, view, winning })
    }

    pub(super) fn view(&self) -> Option<(&Solution, &View)> {
        match self {
            Self::Graph { solution, view, .. } => Some((solution, view)),
            Self::Heap => None,
        }
    }
}

/// A picture is passed on to others, so it names a file without its folders.
pub(super) fn short_name(game: &str) -> String {
    game.rsplit(['/', '\\']).next().unwrap_or(game).to_owned()
}

pub(super) fn moves_in(answer: &SumSolution, component: usize) -> Vec<&SumMove> {
    answer.winning_moves.iter().filter(|step| step.component == component).collect()
}

pub(super) fn dot(
    sum: &Sum,
    answer: &SumSolution,
    panels: &[Panel],
    options: &DiagramOptions,
    is_page: bool,
) -> Result<Vec<u8>> {
    let (mut out, mut contents) = (Vec::new(), Contents::default());
    let options =
        &DiagramOptions { fill: Some(options.fill.unwrap_or(Fill::Value)), strategy: false, ..options.clone() };
    HouseStyle::new().push_defaults(out.text("digraph {\n  newrank=true;\n"));
    let blank = GameGraph::from_moves::<&str>([])?.solve()?;
    let plain_look = Look { shows_outcomes: false, id_prefix: is_page.then(String::new), ..Look::new(&blank, options) };
    for (index, (token, panel)) in sum.tokens().iter().zip(panels).enumerate() {
        let (prefix, title) =
            (format!("{}:", index + 1), format!("#{}  {}", index + 1, printable(&short_name(token.game()))));
        out.text("  subgraph cluster_")
            .number(index as u64 + 1)
            .text(" {\n    graph [style=rounded, color=\"#bbbbbb\", fontsize=12, margin=12, label=");
        push_string(&mut out, dot_text::label(&title).as_bytes());
        out.text("];\n");
        match panel {
            Panel::Graph { solution, tokens, view, winning } => {
                let id_prefix = is_page.then(|| format!("g{index}p"));
                let look = Look {
                    start: Some(tokens[0]).filter(|_| !is_page),
                    start_word: "token",
                    shows_outcomes: false,
                    id_prefix,
                    ..Look::new(solution, options)
                };
                let merit =
                    |from, to| if !is_page && winning.contains(&(from, to)) { Merit::Winning } else { Merit::None };
                Painter { look: &look, drawn: None, prefix: &prefix, indent: "    ", merit: &merit }.paint(
                    view,
                    &mut contents,
                    &mut out,
                );
            }
            Panel::Heap => push_heap(token, &moves_in(answer, index), &prefix, &plain_look, &mut contents, &mut out),
        }
        out.text("  }\n");
    }
    let verdict = answer.outcome.verdict();
    let caption = if answer.method.is_misere() {
        format!("Under misère play, {verdict}.")
    } else {
        format!("XOR {:#}: {verdict}.", answer.value)
    };
    let table = binary_table(sum, options.style);
    if let Some(label) = legend::label(&plain_look, &contents, &[capitalised(&caption)], table.as_deref()) {
        out.text("  label=<").text(&label).text(">;\n");
    }
    out.text("}\n");
    Ok(out)
}

fn push_heap(
    token: &Token,
    moves: &[&SumMove],
    prefix: &str,
    look: &Look<'_>,
    contents: &mut Contents,
    out: &mut Vec<u8>,
) {
    let id = |name: &str| format!("{prefix}{name}");
    let mut push_node = |out: &mut Vec<u8>, name: &str, value: Option<crate::Nimber>, suffix: &str| {
        let (value, fill) = (value.unwrap_or_default(), look.value_fill(value));
        contents.add_fill(Some(fill));
        contents.has_cut = true;
        push_id(out.text("    "), id(name).as_bytes());
        out.text(&format!(" [grundy={value}, label=\"{name}\\ng = {value}{suffix}\", style=\"rounded,filled,dashed\", fillcolor=\"{fill}\"];\n"));
    };
    push_node(out, &token.position(), token.value().finite(), "\\n(token)");
    for step in moves.iter().take(MOST_OPTIONS) {
        push_node(out, &step.to, step.value, "");
        push_id(out.text("    "), id(&step.from).as_bytes());
        push_id(out.text(" -> "), id(&step.to).as_bytes());
        push_string(
            out.text(" [label="),
            step.label.as_deref().filter(|_| !look.options.no_move_labels).unwrap_or("").as_bytes(),
        );
        look.push_edge(Merit::Winning, Default::default(), out.text(", "));
        out.text("];\n");
    }
}

/// The values in binary, a digit to a cell, with the unbalanced columns of their XOR picked out.
fn binary_table(sum: &Sum, style: Style) -> Option<String> {
    let rows = binary_rows(sum)?;
    let cell = |text: &str, look: &str| format!(r#"<td{look}><font point-size="12">{text}</font></td>"#);
    let mut table = r#"<table border="0" cellborder="0" cellspacing="0" cellpadding="3">"#.to_owned();
    for (index, (value, bits)) in rows.iter().enumerate() {
        let token = sum.tokens().get(index);
        let rule = if token.is_none() { r#" border="1" sides="t""# } else { "" };
        let name =
            token.map_or_else(|| "XOR".to_owned(), |token| html(&format!("#{} at {}", index + 1, token.position())));
        table += &format!(
            "<tr>{}{}",
            cell(&name, &format!(r#" align="left"{rule}"#)),
            cell(&format!("&#160; {value} = "), &format!(r#" align="right"{rule}"#))
        );
        for bit in bits.chars() {
            let color = if style == Style::Monochrome { "#000000" } else { WINNING };
            table += &cell(
                &if token.is_none() && bit == '1' {
                    format!(r#"<font color="{color}"><b>1</b></font>"#)
                } else {
                    bit.to_string()
                },
                rule,
            );
        }
        table += "</tr>";
    }
    Some(table + "</table>")
}
