//! Arrows mean what they show, and what only explains a picture is no part of its game, in every format that draws.

use grundy::read::game::{Direction, Keep};
use grundy::{Game, ReadOptions};

use crate::support::{Sandbox, annotate, notes, read, read_with, sketch};

/// The moves, and the start after a colon.
fn summary(game: &Game) -> String {
    let graph = game.graph();
    format!("{}: {}", sketch(graph), graph.start().map_or("?", |start| graph.name(start)))
}

/// The summary of a file that gets no warning, and that reads alike however much is kept and however it is cut.
#[track_caller]
fn reading(name: &str, text: &str) -> String {
    let usual = read(name, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert!(usual.notes().iter().all(|note| !note.is_warning), "{text}: {}", notes(&usual));
    let least = ReadOptions::new().keep(Keep::Nothing).play(grundy::Play::Normal);
    for options in [least, ReadOptions::new().keep(Keep::Attributes).piece_bytes(16)] {
        assert_eq!(summary(&read_with(name, text, &options).unwrap()), summary(&usual), "{text}");
    }
    summary(&usual)
}

#[track_caller]
fn assert_digraphs(cases: &[(&str, &str)]) {
    for (statements, expected) in cases {
        assert_eq!(reading("g.dot", &format!("digraph {{ {statements} }}")), *expected, "{statements}");
    }
}

/// Checks that a file is refused at some place with these `words`, and is `as_written` with a warning.
#[track_caller]
fn assert_doubt(name: &str, text: &str, words: &str, as_written: &str) {
    let sandbox = Sandbox::with(&[(name, text)]);
    sandbox.run(&format!("solve {name}")).fails_with(words);
    sandbox.run(&format!("solve {name}")).fails_with(&format!("{name}:"));
    assert!(read(name, text).unwrap_err().message().location.is_some(), "{text}");
    let game = read_with(name, text, &ReadOptions::new().as_written(true)).unwrap();
    assert!(game.notes().iter().any(|note| note.is_warning), "{text}");
    assert_eq!(sketch(game.graph()), as_written, "{text}");
}

fn directed(name: &str, text: &str, direction: Direction) -> String {
    sketch(read_with(name, text, &ReadOptions::new().direction(direction)).unwrap().graph())
}

/// A page of draw.io. A shape is its text, its style and its left edge, and an arrow its ends and its style.
fn drawio(shapes: &[(&str, &str, u32)], arrows: &[(&str, &str, &str)]) -> String {
    let mut cells = String::new();
    for (text, style, x) in shapes {
        let size = if *text == "Key" { 300 } else { 40 };
        cells += &format!(
            r#"<mxCell id="{text}" value="{text}" style="{style}" vertex="1" parent="1">
            <mxGeometry x="{x}" y="0" width="{size}" height="{size}" as="geometry"/></mxCell>"#
        );
    }
    for (number, (from, to, style)) in arrows.iter().enumerate() {
        cells += &format!(
            r#"<mxCell id="e{number}" style="{style}" edge="1" parent="1" source="{from}" target="{to}">
            <mxGeometry as="geometry"><mxPoint x="20" y="20" as="sourcePoint"/></mxGeometry></mxCell>"#
        );
    }
    format!(r#"<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>{cells}</root></mxGraphModel>"#)
}

fn yed(items: &[String]) -> String {
    let keys = r#"<key id="n" for="node" yfiles.type="nodegraphics"/><key id="game" for="node" attr.name="game"/>"#;
    format!(r#"<graphml>{keys}<graph edgedefault="directed">{}</graph></graphml>"#, items.concat())
}

fn yed_node(text: &str, graphics: &str, rest: &str) -> String {
    let look = format!("<y:ShapeNode>{graphics}<y:NodeLabel>{text}</y:NodeLabel></y:ShapeNode>");
    format!(r#"<node id="{text}"><data key="n">{look}</data>{rest}</node>"#)
}

fn yed_edge(from: &str, to: &str, [source, target]: [&str; 2]) -> String {
    let arrows = format!(r#"<y:Arrows source="{source}" target="{target}"/>"#);
    format!(r#"<edge source="{from}" target="{to}"><data key="e">{arrows}</data></edge>"#)
}

const YED_TEXT: &str = r#"<y:Fill hasColor="false"/><y:BorderStyle hasColor="false"/>"#;
const YED_ARROW: [&str; 2] = ["none", "standard"];

#[test]
fn an_edge_is_a_move_the_way_that_its_arrow_points() {
    assert_digraphs(&[
        ("edge [dir=back] a -> b -> c", "b>a c>b: c"),
        ("a -> b [dir=both, arrowhead=none] a -> c", "a>c b>a: b"),
        ("edge [dir=both, arrowtail=dot] a -> b -> c", "a>b b>c: a"),
        ("edge [dir=both, arrowhead=tee] a -> b -> c", "b>a c>b: c"),
        ("edge [arrowhead=odot] a -> b -> c", "a>b b>c: a"),
        ("a -> b [dir=both] c -> a", "a>b b>a c>a: c"),
        ("edge [arrowhead=none] a -> b -> c", "a>b b>c: a"),
        ("edge [dir=none] s [shape=point] s -> b [dir=forward] a -> b", "a>b: b"),
        ("a -> b; a -> c [dir=none, style=invis]; b -> c", "a>b b>c: a"),
        ("s [shape=point] b -> s [dir=back] a -> b", "a>b: b"),
    ]);
    assert_eq!(reading("g.dot", "graph { edge [dir=back] a -- b }"), "b>a: b");
    assert_eq!(reading("g.mmd", "flowchart TD\n c --> a <--> b"), "a>b b>a c>a: c");
    let shapes = [("a", "", 0), ("b", "", 100)];
    assert_eq!(reading("g.drawio", &drawio(&shapes, &[("a", "b", "startArrow=open;endArrow=none")])), "b>a: b");
    assert_eq!(reading("g.drawio", &drawio(&shapes, &[("a", "b", "endArrow=none")])), "a>b: a");
    assert_eq!(reading("g.drawio", &drawio(&shapes, &[("a", "b", "startArrow=oval")])), "a>b: a");
    let dotted = yed(&[yed_node("a", "", ""), yed_node("b", "", ""), yed_edge("a", "b", ["circle", "standard"])]);
    assert_eq!(reading("g.graphml", &dotted), "a>b: a");
    let back = yed(&[yed_node("a", "", ""), yed_node("b", "", ""), yed_edge("a", "b", ["standard", "none"])]);
    assert_eq!(reading("g.graphml", &back), "b>a: b");
    assert_eq!(directed("g.graphml", &back, Direction::Written), "a>b");
    assert_eq!(sketch(read_with("g.graphml", back, &ReadOptions::new().literal(true)).unwrap().graph()), "a>b");
}

#[test]
fn a_line_among_arrows_is_a_doubt_that_the_direction_settles() {
    let nodes = ["a", "b", "c"].map(|name| yed_node(name, "", "")).concat();
    let shapes = [("a", "", 0), ("b", "", 100), ("c", "", 200)];
    let files = [
        ("g.dot", "digraph { a -> b; b -> c [arrowhead=none] }".to_owned()),
        ("g.dot", "graph { a -- b [dir=forward]; b -- c }".to_owned()),
        ("g.mmd", "flowchart TD\n a --> b --- c".to_owned()),
        ("g.drawio", drawio(&shapes, &[("a", "b", ""), ("b", "c", "endArrow=none")])),
        ("g.graphml", yed(&[nodes, yed_edge("a", "b", YED_ARROW), yed_edge("b", "c", ["none"; 2])])),
    ];
    for (name, text) in files {
        assert_doubt(name, &text, "--direction drawn if a line is a move both ways", "a>b b>c");
        assert_eq!(directed(name, &text, Direction::Drawn), "a>b b>c c>b");
        assert_eq!(directed(name, &text, Direction::Written), "a>b b>c");
    }
}

#[test]
fn an_undirected_picture_is_read_only_if_it_is_a_branching_tree() {
    assert_eq!(reading("g.dot", "graph { r -- {a b}; a -- c }"), "a>c r>a r>b: r");
    assert_eq!(reading("g.mmd", "flowchart TD\n r --- a & b"), "r>a r>b: r");
    let cases = [
        ("a -- b -- c", "a>b b>c"),
        ("r -- {a b}; a -- b", "a>b r>a r>b"),
        ("r -- {a b}; c -- a", "c>a r>a r>b"),
        ("r -- {a b}; c -- d -- c", "c>d d>c r>a r>b"),
        ("r -- {a b}; a [start=true]", "r>a r>b"),
    ];
    for (statements, as_written) in cases {
        assert_doubt("g.dot", &format!("graph {{ {statements} }}"), "--direction", as_written);
    }
    assert_doubt("g.mmd", "flowchart TD\n a --- b --- c", "--direction", "a>b b>c");
    let data = r#"<graphml><graph edgedefault="undirected"><edge source="r" target="a"/><edge source="r" target="b"/></graph></graphml>"#;
    Sandbox::with(&[("g.graphml", data)]).run("solve g.graphml").fails_with("--direction");
}

#[test]
fn titles_notes_keys_and_axes_are_left_out() {
    let cases = [
        "Begin [shape=plaintext] Begin -> a",
        "s [shape=none, label=\"Start here:\"] s -> a",
        "开始 [shape=plain] 开始 -> a",
        "node [shape=none] title; init; node [shape=box] title -> init [style=invis] init -> a",
        "init [peripheries=0] init -> a",
        "s [penwidth=0, label=\"\"] s -> a",
        "Begin [color=white] Begin -> a",
        "Begin [color=transparent] Begin -> a",
        "subgraph cluster_1 { label=\"Key to colours\" P N }",
        "info [shape=note]",
        "title [shape=plaintext] title -> a [style=invis]",
        "subgraph cluster_1 { label=\"Key:\" P -> N [dir=none] }",
        "subgraph cluster_1 { label=图例 P N }",
        "{ node [shape=plaintext] MAX -> MIN -> MAX [dir=none] }",
        "{ node [shape=plaintext] \"Move 0\" -> \"Move 1\" }",
        "{ node [shape=plaintext] x -> y [style=invis] }",
        "{ node [shape=plaintext] MAX -> MIN [style=invis] b }",
        "{ node [shape=plaintext] x -> y [arrowhead=none] }",
        "{ node [shape=plaintext] x -> y } { rank=same x a }",
    ];
    for statements in cases {
        assert_digraphs(&[(&format!("a {statements} a -> b"), "a>b: a")]);
    }
    for lines in [
        "s@{ shape: text, label: \"Start here\" } --> a",
        "t@{ shape: text }",
        "t@{ shape: comment }",
        "subgraph Key\n P --- N\n end",
        "MAX@{ shape: text } --- MIN@{ shape: text }",
    ] {
        assert_eq!(reading("g.mmd", &format!("flowchart TD\n{lines}\na --> b")), "a>b: a", "{lines}");
    }
    let shapes = [
        ("a", "", 100),
        ("b", "", 200),
        ("Begin", "text", 0),
        ("MAX", "text", 300),
        ("MIN", "text", 400),
        ("Key", "", 500),
        ("P", "", 510),
    ];
    let arrows = [("a", "b", ""), ("Begin", "a", ""), ("MAX", "MIN", "endArrow=none")];
    assert_eq!(reading("g.drawio", &drawio(&shapes, &arrows)), "a>b: a");
    let items = [
        yed_node("a", "", ""),
        yed_node("b", "", ""),
        yed_node("init", YED_TEXT, ""),
        yed_node("title", YED_TEXT, ""),
        yed_node("Key", "", &format!("<graph>{}{}</graph>", yed_node("P", "", ""), yed_node("N", "", ""))),
        yed_edge("init", "a", YED_ARROW),
        yed_edge("a", "b", YED_ARROW),
        yed_edge("P", "N", YED_ARROW),
    ];
    assert_eq!(reading("g.graphml", &yed(&items)), "a>b: a");
}

#[test]
fn no_position_is_taken_for_a_caption() {
    let cases = [
        ("node [shape=plaintext] Begin -> a; lone; MAX -> MIN", 5),
        ("a -> b; lone", 3),
        ("a -> b; lone [shape=note, game=true]", 3),
        ("a -> b; lone [shape=none, nimber=2]", 3),
        ("node [shape=note] a -> b; lone", 3),
        ("a -> b; b [shape=plaintext]; lone [shape=plaintext]", 3),
        ("a -> b; node [shape=plaintext] x -> y", 4),
        ("lone [shape=plaintext]; other", 2),
        ("a -> b; subgraph cluster_key { label=Key b -> c; d }", 4),
        ("a -> b; subgraph cluster_key { label=\"Key positions\" c }", 3),
        ("subgraph cluster_key { a -> b }", 2),
        ("a [shape=box] node [shape=plaintext] a -> b -> c; x -> y; { rank=same a x }", 5),
        ("a [shape=box] node [shape=plaintext] top -> a -> b -> c", 4),
        ("init [penwidth=0, style=filled] init -> a -> b", 3),
        ("init [color=white, fontcolor=white] init -> a -> b", 3),
        ("r -> {a b}; a [shape=note]; b [shape=note]", 3),
        ("r -> a -> b; a [shape=note]", 3),
        ("node [color=white] start -> a -> b; a [color=red]", 3),
        ("node [penwidth=0] s [shape=plaintext, label=start]; s -> a -> b", 2),
    ];
    for (statements, count) in cases {
        let game = read("g.dot", format!("digraph {{ {statements} }}")).unwrap();
        assert_eq!(game.graph().position_count(), count, "{statements}");
    }
}

#[test]
fn other_text_that_points_into_the_game_is_a_doubt() {
    let dot = |more: &str| format!("digraph {{ t [shape=plaintext {more}] t -> a -> b }}");
    let mermaid = |more: &str| format!("flowchart TD\n t@{{ shape: text {more} }} --> a --> b");
    let graphml = |data: &str| {
        let nodes = [yed_node("t", YED_TEXT, data), yed_node("a", "", ""), yed_node("b", "", "")].concat();
        yed(&[nodes, yed_edge("t", "a", YED_ARROW), yed_edge("a", "b", YED_ARROW)])
    };
    for (name, text) in [("g.dot", dot("")), ("g.mmd", mermaid("")), ("g.graphml", graphml(""))] {
        assert_doubt(name, &text, "game=true", "a>b t>a");
    }
    for (flag, expected) in [(true, "a>b t>a: t"), (false, "a>b: a")] {
        assert_eq!(reading("g.dot", &dot(&format!("game={flag}"))), expected);
        assert_eq!(reading("g.mmd", &mermaid(&format!(", game: {flag}"))), expected);
        assert_eq!(reading("g.graphml", &graphml(&format!(r#"<data key="game">{flag}</data>"#))), expected);
    }
}

#[test]
fn a_note_that_is_joined_to_the_game_is_a_doubt() {
    for (edges, as_written) in [("b -> n", "a>b b>n"), ("n -> {a b}", "a>b n>a n>b")] {
        let dot = |more: &str| format!("digraph {{ n [shape=note {more}] a -> b; {edges} }}");
        assert_doubt("g.dot", &dot(""), "`n` is drawn as text", as_written);
        assert_eq!(reading("g.dot", &dot("game=false")), "a>b: a");
        assert!(reading("g.dot", &dot("game=true")).starts_with(as_written));
    }
    assert_doubt("g.mmd", "flowchart TD\n a --> b --> n@{ shape: comment }", "game=true", "a>b b>n");
    assert_doubt("g.dot", "digraph { heap [label=<a<br/>b>]; heap:2 -> end }", "put it in quotes", "heap>end");
}

#[test]
fn a_loose_arrow_is_a_doubt_unless_it_plainly_marks_the_start() {
    let arrows = [("a", "b", ""), ("c", "b", ""), ("", "a", "")];
    let with_c_at = |x| drawio(&[("a", "", 100), ("b", "", 200), ("c", "", x)], &arrows);
    assert_eq!(reading("g.drawio", &with_c_at(300)), "a>b c>b: a");
    assert_doubt("g.drawio", &with_c_at(0), "drag its loose end", "a>b c>b");
}

#[test]
fn a_board_keeps_its_lone_and_bare_vertices() {
    let text = "graph { Begin [shape=plaintext]; lone [shape=none]; Begin -- a -- b }";
    let source = grundy::Source::from_bytes("g.dot", text, &ReadOptions::new()).unwrap();
    assert_eq!(source.read_board().unwrap().1.graph().position_count(), 4);
}

#[test]
fn what_is_written_of_a_drawing_reads_back_as_its_game() {
    let drawings = [
        "digraph { a -> b [dir=both, arrowhead=none]; a -> c; c -> b [dir=back] }",
        "graph { r -- {a b}; a -- c }",
        "digraph { t [shape=plaintext, game=true]; t -> a -> b; a [start=true]; lone [shape=note, game=true] }",
        "digraph { t [shape=plaintext]; t -> {a b}; a -> b; info [shape=note]; subgraph cluster_key { P -> N } }",
    ];
    for text in drawings {
        let sandbox = Sandbox::with(&[("g.dot", text)]);
        let expected = reading("g.dot", text);
        for command in ["export g.dot", "annotate g.dot", "annotate g.dot --flat"] {
            assert_eq!(reading("g.dot", &sandbox.run(command).ok()), expected, "{command}: {text}");
        }
        for command in ["annotate g.dot --depth 3", "annotate g.dot --strategy"] {
            let part = reading("g.dot", &sandbox.run(command).ok());
            let moves = part.split(':').next().unwrap();
            assert!(moves.split(' ').all(|step| expected.contains(step)), "{command}: {text}: {part}");
        }
    }
    let marked = annotate(&read("g.dot", "digraph {\nedge [dir=back]\n0 -> 1\n1 -> 2\n0 -> 2\n}").unwrap());
    let winning: Vec<_> = marked.lines().filter(|line| line.contains("winning=")).map(|line| &line[..6]).collect();
    assert_eq!(winning, ["0 -> 1", "0 -> 2"]);
}

#[test]
fn yfiles_and_igraph_keep_their_names_and_arrowheads() {
    let yfiles = |style: &str| {
        format!(
            r#"<graphml><key id="l" for="node" attr.name="NodeLabels"/><data key="shared"><y:SharedData>
            <yjs:PolylineEdgeStyle x:Key="1" sourceArrow="{{y:GraphMLReference 2}}" targetArrow="{{y:GraphMLReference 3}}"/>
            <yjs:Arrow x:Key="2" fill="BLACK"/><yjs:Arrow x:Key="3" type="NONE"/></y:SharedData></data>
            <graph edgedefault="directed">
            <node id="n0"><data key="l"><x:List><y:Label Text="a"/></x:List></data></node>
            <node id="n1"><data key="l"><x:List><y:Label><y:Label.Text>b</y:Label.Text></y:Label></x:List></data></node>
            <edge source="n0" target="n1"><data key="s">{style}</data></edge></graph></graphml>"#
        )
    };
    let as_element = r#"<yjs:ArcEdgeStyle><yjs:ArcEdgeStyle.sourceArrow><yjs:Arrow type="TRIANGLE"/>
        </yjs:ArcEdgeStyle.sourceArrow></yjs:ArcEdgeStyle>"#;
    let cases = [
        (r#"<yjs:PolylineEdgeStyle targetArrow="DEFAULT"/>"#, "a>b: a"),
        (r#"<yjs:PolylineEdgeStyle sourceArrow="TRIANGLE" targetArrow="{x:Static y:Arrows.None}"/>"#, "b>a: b"),
        (r#"<y:GraphMLReference ResourceKey="1"/>"#, "b>a: b"),
        (as_element, "b>a: b"),
        ("<own:Style/>", "a>b: a"),
    ];
    for (style, expected) in cases {
        assert_eq!(reading("g.graphml", &yfiles(style)), expected, "{style}");
    }
    let igraph = r#"<graphml><key id="v_id" for="node" attr.name="id" attr.type="string"/><graph edgedefault="directed">
        <node id="n0"><data key="v_id">two</data></node><node id="n1"><data key="v_id">one</data></node>
        <edge source="n0" target="n1"/></graph></graphml>"#;
    assert_eq!(reading("g.graphml", igraph), "two>one: two");
}

#[test]
fn a_name_that_is_another_positions_label_is_a_doubt() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { x [label=y]; y [label=x]; x -> y }")]);
    sandbox.run("solve g.dot@x").fails_with("write @name=x for the first, or @name=y for the second");
    for (argument, start) in [("@name=x", "x"), ("@name=y", "y"), ("@x --as-written", "x")] {
        assert_eq!(sandbox.run(&format!("solve g.dot{argument} --format json")).json()["start"], start);
    }
}

#[test]
fn no_command_passes_over_a_doubt() {
    let sandbox = Sandbox::with(&[
        ("values.dot", "digraph { a [xlabel=\"one, I think\"]; b [xlabel=0]; a -> b }"),
        ("slip.dot", "digraph { top -> heap-1 }"),
        ("two.dot", "digraph { a -> c; b -> c }"),
    ]);
    sandbox.run("check values.dot --values-from xlabel").fails_with("no value could be read at a");
    sandbox.run("check values.dot --values-from xlabel --as-written").ok();
    let rows = sandbox.run("batch slip.dot two.dot --format csv").out;
    assert!(rows.contains("slip.dot,error") && rows.contains("two.dot,ok"), "{rows}");
    assert!(sandbox.run("annotate two.dot").err.contains("the start is unclear"));
}
