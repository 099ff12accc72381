//! Annotated DOT as each of Graphviz's engines draws it.

use crate::support::Sandbox;
use crate::support::picture::Picture;

const MOVES: &str = "a -> {b c i}; b -> {c g}; c -> d -> e -> f; g -> h; i -> j -> f";

/// The positions of `MOVES` in three rows, so many units apart.
fn places(unit: f64, pin: &str) -> String {
    let place = |(name, index): (char, u8)| {
        format!("{name} [pos=\"{},{}{pin}\"]; ", f64::from(index % 4) * unit, f64::from(index / 4) * unit)
    };
    "abcdefghij".chars().zip(0..).map(place).collect()
}

/// Annotates a drawing with these `statements`, checks that it can be undone, and has `graphviz` draw it.
#[track_caller]
fn drawn(statements: &str, options: &str, graphviz: &str) -> Picture {
    let drawing = format!("digraph {{\n  {statements}\n}}\n");
    let sandbox = Sandbox::with(&[("g.dot", &drawing)]);
    sandbox.run(&format!("annotate g.dot -o marked.dot{options}")).ok();
    if options.is_empty() {
        assert_eq!(sandbox.run("annotate marked.dot --strip").ok(), drawing);
    }
    let sorted = |command: &str| sandbox.shell(&format!("{command} | grundy solve -q - --format csv | sort")).ok();
    assert_eq!(sorted("dot -Tcanon marked.dot"), sorted("cat g.dot"));
    let run = sandbox.shell(&format!("{graphviz} -Tsvg marked.dot"));
    assert_eq!(run.err, "", "{statements}");
    Picture::of(&run.out)
}

#[test]
#[ignore = "needs Graphviz"]
fn under_graphviz_the_legend_stands_apart_from_the_title_and_covers_nothing() {
    let free = ["dot", "neato", "fdp", "twopi", "circo"].map(|engine| (format!("layout={engine};"), "dot"));
    let placed = [
        (format!("layout=neato; {}", places(1.2, "!")), "dot"),
        (format!("layout=fdp; {}", places(1.2, "!")), "dot"),
        (format!("layout=neato; inputscale=72; {}", places(90.0, "!")), "dot"),
        (format!("layout=nop; {}", places(90.0, "")), "dot"),
        (places(1.2, "!"), "neato"),
        (places(90.0, ""), "neato -n"),
        (format!("node [shape=point]; {}", places(30.0, "")), "neato -n"),
        (format!("bb=\"0,0,3,2\"; {}", places(1.2, "!")), "neato"),
        (format!("layout=neato; {}", places(1.2, "")), "dot"),
    ];
    for (layout, graphviz) in free.into_iter().chain(placed) {
        for options in ["", " --flat"] {
            let picture = drawn(&format!("label=Title; fontsize=30; {layout} {MOVES}"), options, graphviz);
            let starting = |words: &str| {
                let mut texts = picture.others.iter().map(|group| &group.texts);
                texts.find(|texts| texts.first().is_some_and(|line| line.words.starts_with(words))).expect(&layout)
            };
            assert_eq!(starting("Title").len(), 1, "{layout}{options}");
            assert!(picture.size[1] < 1200.0, "{layout}{options}");
            let legend = starting("From ");
            for (name, node) in &picture.nodes {
                assert!(legend.iter().all(|line| !line.frame.overlaps(node.frame())), "{layout}{options}: {name}");
                let other =
                    picture.nodes.iter().find(|(other, it)| *other != name && it.frame().overlaps(node.frame()));
                assert!(other.is_none(), "{layout}{options}: {name} and {other:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn under_graphviz_small_pinned_nodes_hold_their_values_and_the_start_has_no_loose_word() {
    let layout = format!("layout=neato; node [shape=circle, width=0.4, margin=0]; {}", places(0.8, "!"));
    let picture = drawn(&format!("{layout} {MOVES}"), "", "dot");
    assert!(picture.says("double outline: start"));
    for (name, node) in &picture.nodes {
        let width = if name == "a" { 36.8 } else { 28.8 };
        assert!((node.frame().size()[0] - width).abs() < 0.6, "{name}: {:?}", node.frame());
        assert!(
            node.texts.len() == 2 && node.texts.iter().all(|text| node.frame().distance(text.frame.center()) == 0.0)
        );
    }
    // A second outline of the author's means something else.
    let picture = drawn(&format!("{layout} h [shape=doublecircle]; {MOVES}"), "", "dot");
    assert!(!picture.says("double") && picture.nodes["a"].texts.iter().any(|text| text.words == "(start)"));
}

#[test]
#[ignore = "needs Graphviz"]
fn under_graphviz_a_board_with_ports_gets_no_further_field() {
    let boards =
        r#"node [shape=record, label="<l>x|<m> |<r>o"]; a:l -> b:m; a:r -> c:m; b:l -> d:l; c:r -> e:r; c:l -> b:r"#;
    for direction in ["TB", "LR"] {
        let picture = drawn(&format!("rankdir={direction}; {boards}"), "", "dot");
        for (name, node) in &picture.nodes {
            let value = node.texts.iter().find(|text| text.words.starts_with("g=")).unwrap().frame.center();
            let distance = |name: &&String| picture.nodes[*name].frame().distance(value);
            let nearest = picture.nodes.keys().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert!(distance(&name) > 0.0 && nearest == Some(name), "{direction}: {name}");
        }
    }
}

#[test]
fn no_note_stands_where_an_engine_could_move_a_node() {
    let clustered = "digraph { label=Title; layout=fdp; subgraph cluster { a b } a -> b -> c }";
    assert!(!Sandbox::with(&[("g.dot", clustered)]).run("annotate g.dot").ok().contains("grundy_legend"));
    let all_pinned = places(1.2, "!");
    for layout in [format!("scale=0.4; {all_pinned}"), format!("k -> a; {all_pinned}"), all_pinned.replacen('!', "", 1)]
    {
        let sandbox = Sandbox::with(&[("g.dot", &format!("digraph {{ label=Title; {layout} {MOVES} }}"))]);
        for options in ["", " -K neato"] {
            let marked = sandbox.run(&format!("annotate g.dot{options}")).ok();
            assert!(marked.contains("Title\\E") && !marked.contains("grundy_legend"), "{marked}");
        }
    }
}

#[test]
fn only_small_nodes_get_smaller_type() {
    let drawing = "digraph { node [shape=circle, width=0.9, fixedsize=true]; c [width=0.4]; a -> b -> c }";
    let marked = Sandbox::with(&[("g.dot", drawing)]).run("annotate g.dot").ok();
    let is_smaller =
        |name| marked.lines().any(|line| line.contains(&format!("*/ {name} [")) && line.contains("fontsize"));
    assert_eq!(["a", "b", "c"].map(is_smaller), [false, false, true]);
}

#[test]
#[ignore = "needs Graphviz"]
fn marks_do_not_pile_up_when_graphviz_rewrites_the_file() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { label=Title; a -> b }")]);
    let rewritten =
        |times| sandbox.shell(&format!("cat g.dot{}", " | grundy annotate -q - | dot -Tcanon".repeat(times))).ok();
    assert_eq!(rewritten(3).matches("rank=sink").count(), 1);
}
