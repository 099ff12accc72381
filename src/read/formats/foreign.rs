//! Recognises the formats that are not read, so that each is refused by its name.
//!
//! Nearly any text splits into rows of words, and would otherwise be taken for a list of moves. Each test here looks
//! for something that such a list does not have.

use super::mermaid::is_markdown;
use super::outline;
use super::reader::{FORMAT_SETTINGS, opening_from};
use super::xml;
use crate::base::error::{Choice, Remedy, Result, Setting, Suggestion, remedy};
use crate::read::doubt::Doubt;
use crate::read::format::{Format, extension};
use crate::read::source::Source;

/// The start of a file.
struct Head<'a> {
    /// Its whole lines that are not blank, without their indentation.
    lines: Vec<&'a str>,
    /// Whether no format claims the file, and its lines are those of a tree.
    is_outline: bool,
    extension: Option<String>,
    /// The name of its root element, if it is XML.
    root: Option<String>,
}

impl Head<'_> {
    /// The words of each line that does not start with one of the signs for a comment.
    fn rows(&self, comment_signs: &[char]) -> Vec<Vec<&str>> {
        let lines = self.lines.iter().filter(|line| !line.starts_with(comment_signs));
        lines.map(|line| line.split_whitespace().collect()).collect()
    }

    fn starts_with(&self, text: &str) -> bool {
        self.lines.first().is_some_and(|line| line.starts_with(text))
    }

    fn has_line(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.lines.iter().any(|line| is_wanted(line))
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.extension.as_deref() == Some(extension)
    }
}

/// A test for one format, which gives its name and the advice for it.
type Test = fn(&Head<'_>) -> Option<(&'static str, Remedy)>;

const TESTS: &[Test] = &[
    markup, gdf, forest, gml, pajek, sif, dimacs, multiline, plantuml, parity, game_tree, matrix_market, yaml,
    source_code, text_tree,
];

/// The doubt of a source that is in a format that is known, but not read. It would otherwise be read in `format`.
pub(super) fn doubt(source: &Source, format: Format) -> Result<Option<Doubt>> {
    let input = source.input();
    let start = source.start()?;
    let text = opening_from(input, start)?;
    let text = String::from_utf8_lossy(&text);
    let mut lines: Vec<&str> = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
    if lines.len() > 1 && text.len() > 4000 {
        lines.pop();
    }
    let is_outline = outline::is_tree(&lines) && format == Format::Edges && !is_markdown(source.name().as_ref());
    let lines = lines.into_iter().map(str::trim).collect();
    let head = Head { lines, is_outline, extension: extension(source.name().as_ref()), root: xml::root_name(input)? };
    let Some((name, remedy)) = TESTS.iter().find_map(|test| test(&head)) else { return Ok(None) };
    let doubt = Doubt::new(start..start, format!("this looks like {name}, which is not read"), remedy);
    Ok(Some(doubt.settled_by(FORMAT_SETTINGS).undecided()))
}

fn is_number(word: &str) -> bool {
    word.parse::<u64>().is_ok()
}

/// The advice to convert a file with networkx, given the expression that reads it.
fn with_networkx(reading: &str) -> Remedy {
    format!("convert it with networkx: nx.write_graphml({reading}, \"game.graphml\")").into()
}

/// The advice to read what `command` prints in the given format.
fn with_filter(command: &str, format: &'static str) -> Remedy {
    remedy!["read what this prints, with ", Setting::Format.to(format), format!(": {command} FILE")]
}

fn markup(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    match head.root.as_deref()? {
        "gexf" => Some(("GEXF", "export it from Gephi as GraphML".into())),
        "gxl" => Some(("GXL", "convert it with Graphviz: gxl2gv FILE > game.dot".into())),
        "svg" => Some(("an SVG picture", "give the file that it was drawn from".into())),
        "html" | "HTML" => Some(("a web page", "download the raw file, not the page that shows it".into())),
        _ => None,
    }
}

/// The format of GUESS and Gephi: a table of nodes, and then one of edges.
fn gdf(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let first = head.lines.first()?.to_ascii_lowercase();
    let command = r#"awk -F , '/^(node|edge)def>/ { edges = /^edge/; next } { print $1 "," (edges ? $2 : "") }'"#;
    (first.starts_with("nodedef>") || first.starts_with("edgedef>"))
        .then(|| ("GDF", remedy!["for its edges as moves, ", with_filter(command, "edges")]))
}

/// The trees in brackets that TeX's packages forest and qtree draw.
fn forest(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let is_opening = |line: &str| ["\\begin{forest}", "\\Forest", "\\Tree"].iter().any(|it| line.starts_with(it));
    // In a list of JSON or Python, a comma would stand before the second bracket.
    let text = head.lines.iter().take(2).copied().collect::<Vec<_>>().join(" ");
    let root = text.strip_prefix('[').and_then(|rest| rest.split_once('[')).map_or("", |(root, _)| root.trim());
    let is_bare =
        !root.is_empty() && !root.ends_with(',') && root.chars().all(|c| c.is_alphanumeric() || " ._$,=".contains(c));
    let remedy =
        r#"write it as JSON, in which [a [b] [c]] is {"name": "a", "children": [{"name": "b"}, {"name": "c"}]}"#;
    (is_bare || head.has_line(is_opening)).then(|| ("a tree for TeX's forest or qtree", remedy.into()))
}

fn text_tree(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    head.is_outline.then(|| ("an indented tree", with_filter(outline::TO_TGF, "tgf")))
}

fn gml(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let rows = head.rows(&['#']);
    let mut words = rows.iter().skip_while(|row| ["Creator", "Version"].contains(&row[0])).flatten();
    let is_gml = match *words.next()? {
        "graph" => words.next() == Some(&"["),
        word => word == "graph[",
    };
    is_gml.then(|| ("GML", "convert it with Graphviz: gml2gv FILE > game.dot".into()))
}

fn pajek(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let is_section = |row: &Vec<&str>| row[0].eq_ignore_ascii_case("*vertices");
    head.rows(&['%']).iter().take(2).any(is_section).then(|| ("Pajek's format", with_networkx("nx.read_pajek(FILE)")))
}

/// Cytoscape's rows of a source, a kind of interaction, and any number of targets.
fn sif(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let rows = head.rows(&['#']);
    let is_interaction = |row: &Vec<&str>| row.len() > 2 && ["pp", "pd"].contains(&row[1]);
    let is_sif = rows.iter().filter(|row| is_interaction(row)).count() > 1
        && rows.iter().all(|row| row.len() == 1 || is_interaction(row));
    let command = if head.has_line(|line| line.contains('\t')) { "cut -f 1,3-" } else { "awk '{ $2 = \"\"; print }'" };
    (is_sif || head.has_extension("sif")).then(|| ("Cytoscape's SIF", with_filter(command, "adjacency")))
}

fn dimacs(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let rows = head.rows(&[]);
    let mut rows = rows.iter().filter(|row| row[0] != "c");
    let is_dimacs = matches!(rows.next()?[..], ["p", kind, nodes, edges] if !is_number(kind) && is_number(nodes) && is_number(edges));
    is_dimacs.then(|| ("DIMACS", with_filter("awk '$1 == \"a\" || $1 == \"e\" { print $2, $3 }'", "edges")))
}

/// A line with a node and its number of options, and then a line with a dictionary for each of those.
fn multiline(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let mut options_left = 0;
    let mut has_option = false;
    for row in head.rows(&['#']) {
        let is_option = row.get(1)?.starts_with('{');
        options_left = match (options_left, &row[..]) {
            (0, [_, count]) => count.parse::<usize>().ok()?,
            (1.., _) if is_option => options_left - 1,
            _ => return None,
        };
        has_option |= is_option;
    }
    let reading = "nx.read_multiline_adjlist(FILE, create_using=nx.DiGraph)";
    has_option.then(|| ("networkx's multiline adjacency list", with_networkx(reading)))
}

fn plantuml(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let remedy =
        "for a state diagram, write stateDiagram-v2 for @startuml, remove @enduml, and write each arrow as -->";
    head.has_line(|line| line.starts_with("@startuml")).then(|| ("PlantUML", remedy.into()))
}

/// PGSolver's rows of a node, its priority, its owner and its successors.
fn parity(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let rows = head.rows(&[]);
    let is_node = |row: &Vec<&str>| {
        matches!(row[..], [node, priority, "0" | "1", _, ..] if is_number(node) && is_number(priority))
            && row[row.len() - 1].ends_with(';')
    };
    let is_parity = matches!(rows.first()?[..], ["parity", count] if count.strip_suffix(';').is_some_and(is_number))
        || rows.iter().all(is_node);
    let filter = with_filter("awk -F '[ ;]' 'NF > 4 { gsub(\",\", \" \", $4); print $1, $4 }'", "adjacency");
    is_parity.then(|| {
        ("a parity game", remedy!["its winner depends on owners and priorities; for its moves alone, ", filter])
    })
}

/// The formats of other programs that solve games.
fn game_tree(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let rows = head.rows(&[]);
    let is_position =
        |row: &Vec<&str>| matches!(row[..], [id, "u" | "w" | "l" | "t", count] if is_number(id) && is_number(count));
    if head.starts_with("EFG 2 ") {
        let remedy = r#"write its tree as JSON: {"name": "a", "children": [{"name": "b", "terminal": "loss"}]}"#;
        Some(("Gambit's .efg", remedy.into()))
    } else if head.has_extension("grf")
        || matches!(&rows[..], [count, first, ..] if count.len() == 1 && is_number(count[0]) && is_position(first))
    {
        Some(("Gamesman's .grf", "write it as DOT, with its results as endings: digraph { 0 -> {1 2}; 1 [terminal=loss]; 2 [terminal=draw] }".into()))
    } else {
        None
    }
}

fn matrix_market(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let lines = head.lines.iter().take_while(|line| line.starts_with('%')).count() as u64 + 1;
    let skipping = Suggestion::both((Setting::Format, "edges".into()), (Setting::SkipLines, Choice::Number(lines)));
    let remedy = remedy!["for its entries as moves, pass ", skipping];
    head.starts_with("%%MatrixMarket").then_some(("the Matrix Market format", remedy))
}

fn yaml(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    let starts_list = |pair: &[&str]| pair[0].ends_with(':') && !pair[0].starts_with('#') && pair[1].starts_with("- ");
    let remedy = "write each position's options on its own line, as in `a: [b, c]`";
    let indents_list = head.is_outline && head.has_line(|line| line.ends_with(':') && !line.starts_with('#'));
    (indents_list || head.lines.windows(2).any(starts_list)).then(|| ("YAML with an item on each line", remedy.into()))
}

/// Drawings in other languages, and DOT that stands inside other text.
fn source_code(head: &Head<'_>) -> Option<(&'static str, Remedy)> {
    if head.has_line(|line| line.starts_with("\\begin{tikzpicture}") || line.starts_with("\\documentclass")) {
        Some(("TeX", "write one move a line, such as `a b`".into()))
    } else if head.starts_with("{") && head.has_line(|line| line.starts_with("\"_subgraph_cnt\"")) {
        Some(("the JSON that Graphviz writes", "give the DOT file that it was made from".into()))
    } else if !head.starts_with("{")
        && head.has_line(|line| line.starts_with("digraph") && line.ends_with('{'))
        && head.has_line(|line| line.contains("->"))
    {
        Some(("DOT inside other text", "remove all that stands before `digraph` and after its closing brace".into()))
    } else {
        None
    }
}
