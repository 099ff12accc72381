//! Reading DOT: decoration, directions, slips and limits. `graphviz.rs` compares the grammar with Graphviz itself.

use grundy::base::error::ErrorKind;
use grundy::read::game::Direction;
use grundy::{ReadOptions, Source};

use crate::support::dot_programs::programs;
use crate::support::invariants::Checked;
use crate::support::property::for_all;
use crate::support::{files_in, invariants, notes, read, read_with, root, sketch};

fn body(statements: &str) -> grundy::Game {
    read("g.dot", format!("digraph {{ {statements} }}")).unwrap()
}

/// `dot-readings.json` holds what gvpr reads; a test in `graphviz.rs` keeps it true.
#[test]
fn every_case_reads_as_graphviz_recorded() {
    let recorded: serde_json::Value =
        serde_json::from_slice(&std::fs::read(root().join("tests/data/dot-readings.json")).unwrap()).unwrap();
    for file in files_in("tests/data/dot") {
        let name = file.file_name().unwrap().to_str().unwrap();
        let games = Source::open(&file, &ReadOptions::new().literal(true))
            .and_then(|source| source.read_all())
            .unwrap_or_default();
        let found: Vec<_> = games.iter().map(|game| sketch(game.graph())).collect();
        match name {
            "bom.dot" => assert_eq!(found, ["a>b"]),
            "continuation_crlf.dot" => assert_eq!(found, ["abcd>e"]),
            _ => assert_eq!(serde_json::json!(found), recorded[name], "{name}"),
        }
    }
}

#[test]
fn where_versions_of_graphviz_disagree_it_reads_as_2_43() {
    assert_eq!(sketch(body("<a> -> \"\n\"; a -> \"b\nc\"").graph()), "a> a>b\nc");
}

#[test]
fn decoration_is_left_out_with_one_note() {
    let cases = [
        ("a -> b; a -> c [style=invis]", "a>b c"),
        ("a -> b; a -> x -> b; x [style=\"filled, invis\"]", "a>b"),
        ("a -> b; edge [game=false]; b -> a", "a>b"),
        ("{ node [game=false]; x } a -> b -> x", "a>b"),
        ("a -> b; subgraph cluster_Legend { k -> l; { m } } b -> k", "a>b"),
        ("a -> b; subgraph cluster_0 { k; label=<<b>Legend:</b>> }", "a>b"),
        ("a -> b; subgraph notes { game=false; note -> a; b -> a }", "a>b"),
        ("a -> b; subgraph s { n } n -> a; subgraph s { game=false }", "a>b"),
        ("a -> b [key=k]; a -> c; a -> b [key=k, style=invis]", "a>c b"),
    ];
    for (statements, expected) in cases {
        let game = body(statements);
        assert_eq!((sketch(game.graph()).as_str(), game.notes().len()), (expected, 1), "{statements}");
        let literal =
            read_with("g.dot", format!("digraph {{ {statements} }}"), &ReadOptions::new().literal(true)).unwrap();
        assert!(sketch(literal.graph()).len() > expected.len() && literal.notes().is_empty());
    }
    assert!(notes(&body("a -> b -> x; x [game=false]")).contains("1 node (x) and 1 edge (b -> x) (game=true"));
}

#[test]
fn what_only_looks_like_decoration_stays() {
    let game = body(
        "x; node [style=invis]; x -> y; y [style=solid]; node [style=\"\"]; a -> b [style=dotted]; b -> c [style=dashed, constraint=false]; subgraph cluster_legends { d }",
    );
    assert_eq!((sketch(game.graph()).as_str(), game.notes().len()), ("a>b b>c x>y d", 0));
}

#[test]
fn directions() {
    let text = "digraph { a -> b [dir=back]; b -> c; c -> d [dir=none] }";
    let as_written = read_with("g.dot", text, &ReadOptions::new().as_written(true)).unwrap();
    assert!(sketch(as_written.graph()) == "b>a b>c c>d" && notes(&as_written).contains("--direction"));
    let expected = [
        (Direction::Written, "a>b b>c c>d"),
        (Direction::Drawn, "b>a b>c c>d d>c"),
        (Direction::Reversed, "b>a c>b d>c"),
        (Direction::Both, "a>b b>a b>c c>b c>d d>c"),
    ];
    for (direction, moves) in expected {
        let game = read_with("g.dot", text, &ReadOptions::new().direction(direction)).unwrap();
        assert_eq!((sketch(game.graph()).as_str(), game.notes().len()), (moves, 0));
    }
    assert!(read("g.dot", "graph { a -- b }").unwrap_err().to_string().contains("--direction"));
}

#[test]
fn the_start() {
    let start = |game: &grundy::Game| game.graph().start().map(|start| game.graph().name(start).to_owned());
    assert_eq!(start(&body("a -> b -> c; b [start=true]")).as_deref(), Some("b"));
    let two = body("a -> c; b -> c; a, b [start=true]");
    assert!(start(&two).is_none() && notes(&two).contains("several"));
    assert!(two.graph().require_start().unwrap_err().to_string().contains("`a`, `b`"));
}

#[test]
fn slips_get_plain_words() {
    let errors = [
        ("a -- b", "write ->"),
        ("my-node -> b", "\"my-node\""),
        ("a -> 'b'", "double quotes"),
        ("a [label=“take one”]", "curly quotes"),
        ("a -> { b", "never closed"),
        ("a [label=\"x]\n b [label=\"y\"]", "closing quote"),
    ];
    for (statements, expected) in errors {
        let error = read("g.dot", format!("digraph {{\n{statements}\n}}")).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    let doubts = [
        ("1a -> b", "\"1a\""),
        ("pos-1 -> b", "\"pos-1\""),
        ("v1.2 -> b", "\"v1.2\""),
        ("“a” -> b", "curly"),
        ("a → b", "write ->"),
        ("a -> b；", "U+FF1B"),
    ];
    for (statements, expected) in doubts {
        let text = format!("digraph {{ {statements} }}");
        assert!(read("g.dot", &*text).unwrap_err().to_string().contains(expected), "{statements}");
        let as_written = read_with("g.dot", text, &ReadOptions::new().as_written(true)).unwrap();
        assert!(notes(&as_written).contains(expected), "{statements}");
    }
    let at = read("g.dot", "digraph {\r\n  é -> = b }").unwrap_err().message().location.clone().unwrap();
    assert_eq!((at.line, at.column, &at.excerpt[at.highlight]), (2, 8, "="));
}

#[test]
fn utf16_is_read_with_or_without_its_mark() {
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = format!("{mark}digraph {{ 开始 -> b }}").encode_utf16().flat_map(order).collect();
            assert_eq!(sketch(read("g", bytes).unwrap().graph()), "开始>b");
        }
    }
}

#[test]
fn several_graphs_need_a_choice() {
    let text = "digraph { a -> b } graph { c -- d } digraph { e }";
    assert_eq!(sketch(read_with("g.dot", text, &ReadOptions::new().graph(3)).unwrap().graph()), "e");
    assert!(read("g.dot", "digraph {} digraph {}").unwrap_err().to_string().contains("--graph"));
    assert!(read_with("g.dot", text, &ReadOptions::new().graph(4)).unwrap_err().to_string().contains("holds 3 graphs"));
}

#[test]
fn limits() {
    let nested = |depth: usize| read("g.dot", format!("digraph {{{} a {}}}", "{".repeat(depth), "}".repeat(depth)));
    assert_eq!(sketch(nested(1000).unwrap().graph()), "a");
    assert_eq!(nested(1001).unwrap_err().kind(), ErrorKind::TooLarge);
    let group = |prefix: &str| (0..10_001).map(|index| format!("{prefix}{index} ")).collect::<String>();
    let error = read("g.dot", format!("digraph {{\n\n{{{}}} -> {{{}}} }}", group("a"), group("b"))).unwrap_err();
    assert_eq!((error.kind(), error.message().location.as_ref().unwrap().line), (ErrorKind::TooLarge, 3));
}

#[test]
fn tiny_pieces_read_like_one_and_annotation_is_reversible() {
    let mut checked = Checked::default();
    for_all(400, programs(), |mut text| {
        // An even length makes the check follow the arrows, so that undirected graphs are read too.
        text += if text.len().is_multiple_of(2) { "" } else { " " };
        checked += invariants::check(text.as_bytes(), None);
    });
    assert_eq!((checked.games, checked.annotations), (400, 400));
    assert!(checked.exports > 300 && checked.cycles > 100, "{checked:?}");
}

#[cfg(feature = "dot-parser")]
mod with_dot_parser {
    use grundy::read::ParserComparison;
    use grundy::write::export::ExportFormat;
    use grundy::{GameGraph, Rule};

    use super::*;

    fn compare(text: &str) -> ParserComparison {
        grundy::read::compare_with_dot_parser(&Source::from_bytes("g.dot", text, &Default::default()).unwrap()).unwrap()
    }

    #[test]
    fn it_reads_the_plain_dot_that_we_write() {
        let odd = GameGraph::from_moves([("node", "a \"b\""), ("开始", "-1"), ("1+2", "")]).unwrap();
        for graph in ["octal:0.77".parse::<Rule>().unwrap().graph("6", 1000).unwrap(), odd] {
            let mut dot = Vec::new();
            grundy::export(&graph, ExportFormat::Dot, &mut dot).unwrap();
            assert_eq!(compare(str::from_utf8(&dot).unwrap()), ParserComparison::Same);
            let options = grundy::ReadOptions::new().dot_reader(grundy::DotReader::DotParser);
            let game = Source::from_bytes("g.dot", dot, &options).unwrap().read().unwrap();
            assert_eq!(sketch(game.graph()), sketch(&graph));
        }
    }

    #[test]
    fn differences_are_told_and_hard_files_skipped() {
        assert_eq!(compare("digraph { a -> { b \"c\" } -> d }"), ParserComparison::Same);
        assert!(
            matches!(compare("digraph { a:ne -> b }"), ParserComparison::Different(lines) if lines.iter().any(|line| line.contains("e -> b")))
        );
        assert!(
            matches!(compare("digraph { a [] }"), ParserComparison::Different(lines) if lines[0].contains("rejects"))
        );
        let (deep, long) = (format!("{}a{}", "{".repeat(20), "}".repeat(20)), "a -> ".repeat(20_000) + "b");
        for statements in [deep, long] {
            assert!(matches!(compare(&format!("digraph {{ {statements} }}")), ParserComparison::Skipped(_)));
        }
    }
}

#[test]
fn annotating_several_graphs_again_keeps_their_line_breaks() {
    for text in ["digraph {\n a }digraph {\r\n b\r\n}\r\n", "digraph { a }\r\ndigraph { b }\r\n"] {
        assert_eq!(invariants::check(text.as_bytes(), None).annotations, 1);
    }
}
