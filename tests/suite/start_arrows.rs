//! An arrow from nowhere marks the start, and nothing else is taken for one.

use grundy::read::game::{Direction, Keep};
use grundy::{Game, ReadOptions};

use crate::support::{Sandbox, annotate, notes, read, read_with, sketch};

/// The moves, and the start after a colon.
fn summary(game: &Game) -> String {
    let graph = game.graph();
    format!("{}: {}", sketch(graph), graph.start().map_or("?", |start| graph.name(start)))
}

/// The same for a drawing, which must read alike however much is kept of it.
#[track_caller]
fn reading(statements: &str) -> String {
    let text = format!("digraph {{ {statements} }}");
    let [least, usual] =
        [Keep::Nothing, Keep::Labels].map(|keep| read_with("g.dot", &*text, &ReadOptions::new().keep(keep)).unwrap());
    assert_eq!((summary(&least), notes(&least)), (summary(&usual), notes(&usual)));
    summary(&usual)
}

#[test]
fn every_kind_of_empty_node_starts_an_arrow_with_one_note() {
    let tails = [
        "s [shape=point]",
        "s [shape=point, label=anything]",
        "s [style=invis]",
        "s [style=\"filled,invisible\"]",
        "s [shape=none, label=\"\"]",
        "s [shape=plain, label=\" \"]",
        "s [shape=plaintext, label=Start]",
        "s [shape=none, label=<<i>START</i>>]",
        "s [shape=none, label=\"\", xlabel=start]",
        "{ node [shape=point] s }",
    ];
    for tail in tails {
        let statements = format!("{tail} s -> b [label=go] a -> b -> c");
        assert_eq!(reading(&statements), "a>b b>c: b", "{tail}");
        let game = read("g.dot", format!("digraph {{ {statements} }}")).unwrap();
        assert!(
            game.notes().len() == 1 && notes(&game).contains("the arrow from `s` marks `b` as the start"),
            "{tail}"
        );
    }
    assert_eq!(reading("start [shape=plaintext] start -> b a -> b"), "a>b: b");
    assert_eq!(reading("node [shape=plaintext] \"\" -> b a -> b"), "a>b: b");
}

#[test]
fn a_position_is_not_taken_for_one() {
    let cases = [
        ("node [shape=point] s -> a -> b", "a>b s>a: s"),
        ("node [shape=plaintext] start -> a", "start>a: start"),
        ("node [shape=none, label=\"\"] s -> a", "s>a: s"),
        ("s [shape=none, game=true] s -> a", "s>a: s"),
        ("start [shape=none, label=\"7\", grundy=1] start -> a", "start>a: start"),
        ("node [label=\"\"] s [shape=none, label=x] s -> a [game=true]", "s>a: s"),
        ("s [shape=none, label=\"\", image=\"board.png\"] s -> a", "s>a: s"),
        ("s [label=\"\"] s -> a", "s>a: s"),
        ("s [shape=point] s -> {a b}", "s>a s>b: s"),
        ("s [shape=point] t -> s -> a", "s>a t>s: t"),
        ("s [shape=point] a -> s", "a>s: a"),
        ("s [shape=point, game=true] s -> a", "s>a: s"),
        ("s [shape=point, start=true] s -> a", "s>a: s"),
        ("s [style=invis] s -> b [style=invis] a -> b", "a>b: a"),
        ("subgraph cluster_legend { s [shape=point] s -> key } a -> b", "a>b: a"),
    ];
    for (statements, expected) in cases {
        assert_eq!(reading(statements), expected, "{statements}");
    }
}

#[test]
fn other_marks_and_options_have_their_say() {
    let arrow = "s [shape=point] s -> b a -> b -> c";
    assert_eq!(reading(&format!("{arrow} c [start=true]")), "a>b b>c: c");
    assert_eq!(reading(&format!("{arrow} t [shape=point] t -> b")), "a>b b>c: b");
    let two = format!("digraph {{ {arrow} t [shape=point] t -> c }}");
    assert!(read("g.dot", &*two).is_err());
    let two = read_with("g.dot", two, &ReadOptions::new().as_written(true)).unwrap();
    assert!(summary(&two) == "a>b b>c: a" && notes(&two).contains("several positions are marked as the start"));
    let with = |text: &str, options: ReadOptions| summary(&read_with("g.dot", text, &options).unwrap());
    assert_eq!(with(&format!("digraph {{ {arrow} }}"), ReadOptions::new().literal(true)), "a>b b>c s>b: ?");
    assert_eq!(
        with(&format!("digraph {{ {arrow} }}"), ReadOptions::new().direction(Direction::Reversed)),
        "b>a c>b: b"
    );
    assert_eq!(
        with("digraph { s [shape=point] b -> s [dir=back] a -> b }", ReadOptions::new().direction(Direction::Drawn)),
        "a>b: b"
    );
    assert_eq!(with("strict digraph { s [shape=point] s -> b s -> b a -> b }", ReadOptions::new()), "a>b: b");
}

#[test]
fn the_arrow_stays_in_the_annotated_drawing_and_gets_no_mark() {
    let text = "digraph {\n  init [shape=point]\n  init -> two\n  two -> {one none}\n  one -> none\n}\n";
    let marked = annotate(&read("g.dot", text).unwrap());
    assert!(
        marked.starts_with("digraph {\n  init [shape=point]\n  init -> two\n") && marked.matches("init").count() == 2
    );
    assert!(marked.contains("From two, the first player wins (value 2)."));
    assert_eq!(annotate(&read("g.dot", &*marked).unwrap()), marked);
}

#[test]
fn an_export_of_the_literal_game_reads_back_as_that_game() {
    let sandbox =
        Sandbox::with(&[("g.dot", "digraph { s [shape=point] s -> a; a -> b [style=invis]; b [style=invis] }")]);
    assert_eq!(summary(&read("g.dot", sandbox.run("export g.dot --literal").ok()).unwrap()), "a>b s>a: s");
}

#[test]
fn several_starts_never_get_the_verdict_of_another_position() {
    // The first player wins from both marks, and loses from `r`.
    let links = r#"[{"source": "r", "target": "a"}, {"source": "a", "target": "b"}, {"source": "b", "target": "c"},
        {"source": "c", "target": "d"}]"#;
    let nodes = r#"[{"id": "r"}, {"id": "a", "start": true}, {"id": "b"}, {"id": "c", "start": true}, {"id": "d"}]"#;
    let sandbox = Sandbox::with(&[
        ("g.dot", "digraph { r -> a -> b -> c -> d; a [start=true]; c [start=true] }"),
        ("g.json", &format!(r#"{{"directed": true, "nodes": {nodes}, "links": {links}}}"#)),
        ("apart.dot", "digraph { a -> b; c -> d; a [start=true]; c [start=true] }"),
    ]);
    for file in ["g.dot", "g.json"] {
        sandbox.run(&format!("solve {file}")).fails_with("several positions are marked as the start");
        assert!(sandbox.run(&format!("solve {file}@a")).ok().contains("From a, the first player wins"));
    }
    let apart = sandbox.run("solve apart.dot");
    assert!(apart.err.contains("several positions are marked as the start") && !apart.ok().contains("player wins"));

    let mut builder = grundy::GraphBuilder::new();
    builder.add_move("r", "a").add_move("r", "c");
    builder.add_attribute("a", "start", "true").add_attribute("c", "start", "true");
    assert!(Game::from_attributes(builder, &ReadOptions::new()).is_err());
}
