//! The scene of a sum: a panel for each game with its tokens, the Nim heaps, the caption and the binary table.

use super::board::board_panel;
use super::footer::{BinaryRow, BinaryTable, Footer, Symbol};
use super::look::{edge_mark, plain_look};
use super::marker::{Marker, ROOM_TO_WRITE, VALUE_SIGN};
use super::marks::{Merit, NodeLook, NodeMark, Solved, Worth};
use super::panel::{Arrangement, Edge, Heap, Node, Panel};
use super::survey::Survey;
use super::{Scene, game_panel, given_canvas};
use crate::base::error::Result;
use crate::base::text::{capitalised, printable};
use crate::read::dot::{Attributes, quote};
use crate::theory::sum::{Method, Step, Sum, SumMove, SumSolution};
use crate::theory::value::{Nimber, Value};
use crate::write::Language;
use crate::write::diagram::component::{Component, MOST_OPTIONS, ShownGame, SolvedSum, nim_heaps, short_name};
use crate::write::diagram::options::{DiagramOptions, Fill, Medium, Request, Style};
use crate::write::diagram::{house_style, palette};
use crate::write::report::binary_rows;

impl<'a> Marker<'a> {
    /// The marker for one of the games of the sum that has this `answer`.
    pub(crate) fn in_sum(game: &'a ShownGame, answer: &SumSolution, request: Request<'a>) -> Self {
        // Only a sum of one game can lack a value, and then its outcomes are those of the sum.
        let lacks_values = matches!(answer.value, Value::Undefined(_));
        let fill = request.options.fill.unwrap_or(if lacks_values { Fill::Outcome } else { Fill::Value });
        Self { is_in_sum: true, fill, ..Self::new(game, request) }
    }
}

impl Scene {
    /// The figure of a sum, with only the moves that win the sum emphasised.
    pub(crate) fn of_sum(solved: &SolvedSum<'_>, request: Request<'_>) -> Result<Self> {
        let sum = solved.sum;
        let answer = solved.answer;
        let options = request.options;
        let is_page = request.medium == Medium::Page;
        let mut panels = Vec::new();
        let language = options.language;
        // Under misère play, the XOR decides only a sum of tame games.
        let table =
            binary_table(sum, options).filter(|_| answer.method == Method::TameRule || !answer.method.is_misere());
        let mut lines = verdict(sum, answer, language);
        if table.is_some() && answer.method == Method::TameRule {
            lines.insert(0, language.phrase(misere_rule(answer)).to_owned());
        }
        let mut footer = Footer { table, verdict: lines, ..Footer::new(options) };
        let components = solved.components(options, request.medium)?;
        for (index, component) in components.iter().enumerate() {
            let members = component.members();
            let game_name = sum.tokens()[members[0]].game();
            let title = language.title(game_name);
            let mut panel = match component {
                Component::Game(game) => {
                    let page_game = is_page.then_some(index);
                    let marker = Marker { page_game, ..Marker::in_sum(game, answer, request) };
                    if game.solution.graph().has_players() {
                        footer.tell_of_start(game, game.starts().first().copied(), request);
                    }
                    let panel = game_panel(&marker, &mut footer)?;
                    footer.explain_panel(&panel, &marker);
                    panel
                }
                Component::LargeHeap(index) => large_heap(solved, *index, request, &mut footer),
                Component::Board(index, view, drawn) => {
                    footer.caption.extend(title.clone().filter(|_| components.len() == 1));
                    board_panel(solved, *index, view, drawn.as_deref(), request, &mut footer)?
                }
                Component::Nim(indices) => nim_panel(solved, indices, request, &mut footer),
            };
            // In DOT, the nodes of a sum are always named after their first component.
            if components.len() > 1 || request.medium == Medium::Dot {
                for node in &mut panel.nodes {
                    node.id = format!("{}:{}", members[0] + 1, node.id);
                }
            }
            if components.len() > 1 && is_page {
                // A page numbers its games, since their tokens come and go.
                panel.title = Some(format!("#{}  {}", index + 1, printable(&short_name(game_name))));
            } else if components.len() > 1 {
                let numbers: Vec<_> = members.iter().take(8).map(|index| (index + 1).to_string()).collect();
                let heading =
                    language.say(if numbers.len() == 1 { "Game {0}" } else { "Games {0}" }, &[&numbers.join(", ")]);
                panel.title =
                    Some(title.map_or_else(|| heading.clone(), |title| language.say("{0}: {1}", &[&heading, &title])));
            }
            panels.push(panel);
        }
        Ok(Self { panels, canvas: given_canvas(options), recipe: None, footer: footer.finished(request) })
    }
}

/// The heaps of the components with these indices, all of which are Nim.
fn nim_panel(solved: &SolvedSum<'_>, indices: &[usize], request: Request<'_>, footer: &mut Footer) -> Panel {
    let color = palette::winning_color(request.options.style);
    let mut heaps = Vec::new();
    for &index in indices {
        for (heap, &size) in nim_heaps(&solved.sum.tokens()[index]).unwrap_or_default().iter().enumerate() {
            let left = solved.winning[index].iter().find_map(|step| match step.step {
                Step::Heap { slot, step } if slot == heap && !request.options.blank => Some(step.left[1]),
                _ => None,
            });
            let taken = size - left.unwrap_or(size);
            heaps.push(Heap {
                name: (indices.len() > 1 || solved.sum.tokens().len() == 1)
                    .then(|| heap_name(solved.sum, index, heaps.len(), request.options.language)),
                size,
                taken,
                color,
                is_withheld: request.is_early_step(),
                language: request.options.language,
            });
            if taken > 0 {
                footer.explain(Symbol::Taken(color), "a winning move takes these from one heap");
            }
        }
    }
    let mut canvas = house_style::canvas();
    canvas.set_all(&request.options.graph_attributes);
    Panel { canvas, arrangement: Arrangement::Heaps(heaps), ..Panel::default() }
}

/// What a Nim heap in the `component` with that index is called. In a sum of nothing but Nim, `earlier` heaps precede it.
fn heap_name(sum: &Sum, component: usize, earlier: usize, language: Language) -> String {
    if sum.tokens().iter().all(|token| nim_heaps(token).is_some()) {
        language.say("Heap {0}", &[&(earlier + 1)])
    } else {
        language.say("Game {0}", &[&(component + 1)])
    }
}

/// A game that is too large to build: the token, and where the first few of its winning moves lead.
fn large_heap(solved: &SolvedSum<'_>, index: usize, request: Request<'_>, footer: &mut Footer) -> Panel {
    let token = &solved.sum.tokens()[index];
    let options = request.options;
    let canvas = house_style::canvas();
    let mut survey = Survey::new(canvas.attributes(), request.medium);
    let attributes = house_style::node_defaults(&options.node_attributes);
    survey.see_node(&token.shown(), attributes.attributes(), "");
    let sign = if request.medium == Medium::Dot { VALUE_SIGN } else { "" };
    let mut node = |name: &str, board: Option<String>, value: Option<Nimber>, tokens| {
        let mut attributes = attributes.clone();
        if let Some(board) = board {
            attributes.set("label", &quote::label(&board));
            attributes.set("fontname", "Courier");
        }
        let value = value.unwrap_or_default();
        let fill = palette::value_fill((options.style == Style::Color && !options.blank).then_some(value));
        let answer = if options.blank { ROOM_TO_WRITE.to_owned() } else { format!("{sign}{value}") };
        let look = NodeLook { tokens, ..plain_look(&answer, Some(fill), attributes.attributes(), &survey, request) };
        let solved = (!options.blank).then(|| Solved {
            worth: Worth::Value(Value::Finite(value)),
            outcome: None,
            facts: Vec::new(),
        });
        if !options.blank {
            footer.explain(Symbol::Numerals(look.place, palette::value_ink(options.style)), "Grundy values");
        }
        let mut node = Node::new(name, attributes, None);
        node.mark = Some(NodeMark { solved, look: Some(look), ..NodeMark::default() });
        node.cut_off();
        node
    };
    let nodes = vec![node(&token.shown(), token.board(), token.value().finite(), vec![index + 1])];
    let mut panel = Panel { nodes, canvas: canvas.clone(), arrangement: Arrangement::Tree, ..Panel::default() };
    let merit = if request.is_early_step() { Merit::None } else { Merit::Winning };
    let mark = edge_mark(merit, Attributes::default(), &survey, options.style);
    for step in solved.winning[index].iter().take(if options.blank { 0 } else { MOST_OPTIONS }) {
        let mut attributes = house_style::edge_defaults(&[]);
        if !options.no_move_labels && token.board().is_none() {
            let name = step.label.as_ref().map(|label| options.language.move_name_in(Some(token.game()), label));
            attributes.set_if_some("label", name.map(|name| quote::move_label(&name)));
        }
        panel.edges.push(Edge { head: panel.nodes.len(), attributes, wins: true, mark, ..Edge::default() });
        let value = step.value.or_else(|| solved.sum.after(step).ok()?.tokens()[index].nimber());
        panel.nodes.push(node(step.shown_ends()[1], token.board_after(step.step), value, Vec::new()));
    }
    footer.explain(Symbol::Token, "token");
    footer.explain(Symbol::Dashed, "has more moves");
    if !panel.edges.is_empty() {
        footer.explain_edge(mark);
    }
    panel
}

/// What the XOR means for a misère sum of tame games.
fn misere_rule(answer: &SumSolution) -> &'static str {
    if answer.is_all_fickle() {
        "Here all play like heaps of 0 or 1, so XOR 1 loses."
    } else {
        "Here one plays like a larger heap, so XOR 0 loses."
    }
}

/// Who wins, and the winning moves inside marked heaps, which have no edge to show them.
fn verdict(sum: &Sum, answer: &SumSolution, language: Language) -> Vec<String> {
    let verdict = language.phrase(answer.outcome.verdict());
    let headline = if answer.method.is_misere() {
        language.say("Under misère play, {0}.", &[&verdict])
    } else if answer.method == Method::Endings {
        language.say("{0}.", &[&capitalised(verdict)])
    } else {
        language.say("XOR {0}: {1}.", &[&format!("{:#}", answer.value), &verdict])
    };
    let is_undrawn = |step: &&SumMove| matches!(step.step, Step::Graph { step, .. } if step.to.loose_size().is_some());
    let undrawn = answer.winning_moves.iter().filter(is_undrawn).take(MOST_OPTIONS);
    std::iter::once(headline)
        .chain(undrawn.map(|step| language.say("Winning move {0}", &[&sum.name_move(step)])))
        .collect()
}

/// The table has a row for each component, and in Nim for each heap. There is none if a value is infinite.
fn binary_table(sum: &Sum, &DiagramOptions { style, language, .. }: &DiagramOptions) -> Option<BinaryTable> {
    let mut values = binary_rows(sum)?.into_iter().map(|(value, _)| value);
    let mut rows = Vec::new();
    for ((index, token), value) in sum.tokens().iter().enumerate().zip(values.by_ref()) {
        match nim_heaps(token) {
            Some(heaps) => {
                for &size in heaps {
                    rows.push((heap_name(sum, index, rows.len(), language), size));
                }
            }
            None => rows.push((language.say("Game {0}", &[&(index + 1)]), value)),
        }
    }
    rows.push((language.phrase("XOR").to_owned(), values.next()?));
    let width = rows.iter().map(|&(_, value)| value.max(1).ilog2() as usize + 1).max()?;
    let row = |(name, value)| BinaryRow { name, value, bits: format!("{value:0width$b}") };
    (rows.len() > 2)
        .then(|| BinaryTable { rows: rows.into_iter().map(row).collect(), color: palette::winning_color(style) })
}
