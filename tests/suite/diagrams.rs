//! Annotated DOT: what is added, and that nothing of the user's is lost.

use grundy::Source;
use grundy::write::diagram::DiagramFormat;

use crate::support::{Run, Sandbox, annotate, annotate_with, files_in, read, render, run, sketch};

fn strip(annotated: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut text = Vec::new();
    grundy::write::diagram::strip(&Source::from_bytes("g.dot", annotated, &Default::default()).unwrap(), &mut text)
        .unwrap();
    text
}

fn annotated(text: &str) -> String {
    annotate(&read("g.dot", text).unwrap())
}

#[test]
fn snapshots() {
    let cases = [
        ("drawing", "annotate graphs/river.dot"),
        ("labels_of_every_kind", "annotate graphs/boards.dot"),
        ("edge_list", "annotate graphs/raise.txt"),
        ("attributes_only", "annotate graphs/first.dot --style attributes"),
        ("monochrome_misere", "annotate graphs/first.dot --style mono --misere --show remoteness,genus"),
        ("cycles", "annotate graphs/roundabout.dot --loopy --no-caption --no-legend"),
        ("depth", "annotate subtract:2,4,8@100 --depth 1"),
        ("strategy", "annotate graphs/river.dot --strategy"),
        ("sum", "sum graphs/raise.txt@x nim@2 @1000000 -T dot"),
    ];
    for (name, arguments) in cases {
        insta::assert_snapshot!(name, run(arguments).ok());
    }
}

#[test]
fn annotating_again_changes_no_byte() {
    for file in files_in("graphs") {
        let game = grundy::read(&file).unwrap();
        let once = annotate(&game);
        assert_eq!(annotated(&once), once, "{}", file.display());
        assert_eq!(sketch(read("g.dot", &*once).unwrap().graph()), sketch(game.graph()));
        assert!(!game.is_drawing() || strip(once) == std::fs::read(&file).unwrap());
    }
    for game in ["chomp@2x2", "octal:0.77@4 --splits"] {
        let once = run(&format!("annotate {game}")).ok();
        let without_caption = |dot: &str| dot.lines().filter(|line| !line.contains("graph [label")).collect::<String>();
        assert_eq!(without_caption(&annotated(&once)), without_caption(&once));
    }
}

#[test]
fn encodings_and_line_ends_survive() {
    let utf16: Vec<u8> =
        "\u{feff}digraph {\r\n\t开始 -> b\r\n}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&[u8], &[u8]); 4] = [
        (b"digraph { charset=latin1; caf\xe9 -> b }", b"\"caf\xe9\" [grundy=1"),
        (b"\xef\xbb\xbfdigraph {a->b}", b"apart*/digraph"),
        (b"digraph {\r\n\ta -> b\r\n}\r\n", b"];\r\n\t/*grundy*/ b "),
        (&utf16, b"g\0r\0u\0n\0d\0y\0=\x001\0"),
    ];
    for (text, expected) in files {
        let once = annotate_with(&read("g.dot", text).unwrap(), &Default::default());
        assert!(once.windows(expected.len()).any(|window| window == expected), "{}", once.escape_ascii());
        assert_eq!(annotate_with(&read("g.dot", &*once).unwrap(), &Default::default()), once);
        assert_eq!(strip(once), text);
    }
}

#[test]
fn after_an_edit_no_stale_mark_stays() {
    let original = "digraph {\n  a -> {b c}\n  b -> c\n  c -> d\n  d -> e\n}\n";
    for (old, new) in
        [("{b c}", "{b}"), ("{b c}", "{b c x}"), ("  b -> c", "  b -> y"), ("\n}", "\n  e -> f\n}"), ("d -> e", "d")]
    {
        let edited = annotated(original)
            .replace("d -> e [/*grundy*/winning=true, color=\"#cc3311\", penwidth=2.2]", "d -> e")
            .replace(old, new);
        assert_eq!(annotated(&edited), annotated(&original.replace(old, new)), "{new}");
    }
}

#[test]
fn what_the_user_adds_to_a_marked_line_is_theirs() {
    let edited = annotated("digraph {\n  a -> b -> c\n}\n").replace("b [grundy=1,", "b [start=true, grundy=1,");
    let again = annotated(&edited);
    assert!(
        again.contains("From b,") && again.matches("grundy=1").count() == 1 && annotated(&again) == again,
        "{again}"
    );
    assert_eq!(String::from_utf8(strip(again)).unwrap(), "digraph {\n  a -> b -> c\n  b [start=true, ];\n}\n");
}

#[test]
fn marks_that_another_tool_has_untagged_are_overridden() {
    let untagged = annotated("digraph {\n  a -> b\n}\n").replace("/*grundy", "/*").replace("\n}", "\n  b -> c\n}");
    let again = annotated(&untagged);
    assert!(again.contains("/*grundy*/ winning=false, color=black, penwidth=1]"), "{again}");
    assert!(
        again.contains(
            r##"/*grundy*/ b [grundy=1, outcome=N, label="\N\E\ng=1", style=filled, fillcolor="#99ddff", penwidth=1];"##
        ),
        "{again}"
    );
}

#[test]
fn a_node_is_restated_as_it_was_spelled() {
    assert!(annotated("digraph { <<b>x</b>> -> y }").contains("/*grundy*/ <<b>x</b>> [grundy=1"));
}

#[test]
fn their_colours_stay_unless_asked() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { a [style=filled, fillcolor=red]; a -> b [color=blue] }")]);
    let kept = sandbox.run("annotate g.dot").ok();
    assert!(kept.contains("[color=blue /*grundy*/ winning=true, penwidth=2.2]") && !kept.contains("#99ddff"), "{kept}");
    assert!(sandbox.run("annotate g.dot --recolor").ok().contains(r##"fillcolor="#99ddff""##));
}

#[test]
fn marks_inside_an_edges_list_come_out_again_and_leave_the_users_additions() {
    for list in ["", " []", " [ ]", " [a=1]", " [a=1,]", " [a=1; // why\n]", " [a=1] [b=\"]\"]", " [color=blue]"] {
        let original = format!("digraph {{\n  a -> b{list}\n}}\n");
        let once = annotated(&original);
        assert!(once.contains("winning=true") && annotated(&once) == once, "{once}");
        assert_eq!(String::from_utf8(strip(once)).unwrap(), original);
    }
    let edited = annotated("digraph {\n  a -> b [color=blue]\n}\n").replace("winning=true,", "winning=true, label=go,");
    assert_eq!(String::from_utf8(strip(edited)).unwrap(), "digraph {\n  a -> b [color=blue label=go, ]\n}\n");
    // Only a mark that says so owns the size of a node.
    let edited = annotated("digraph {\n  a\n}\n").replace("a [grundy", "a [fontsize=9, grundy");
    assert!(String::from_utf8(strip(edited)).unwrap().contains("fontsize=9"));
}

#[test]
fn flat_dot_is_the_same_game_with_each_edge_once() {
    let text = "digraph { subgraph cluster_x { label=X; a; b } a:n -> {b c} -> d:e [color=gray] }";
    let flat = Sandbox::with(&[("g.dot", text)]).run("annotate g.dot --flat").ok();
    assert_eq!(
        (flat.matches(" -> ").count(), flat.matches("tailport=n").count(), flat.matches("headport=e").count()),
        (4, 2, 2)
    );
    assert!(flat.contains("subgraph cluster_x") && !flat.contains("key="), "{flat}");
    assert_eq!(sketch(read("g.dot", flat).unwrap().graph()), sketch(read("g.dot", text).unwrap().graph()));
}

#[test]
fn the_dot_of_a_generated_game_keeps_the_moves_that_it_does_not_show() {
    for game in ["wythoff@4,4", "nim@1,2,3", "nim@12", "subtract:1,3,4@30"] {
        let sandbox = Sandbox::with(&[("g.dot", &run(&format!("annotate {game}")).ok())]);
        let table = |game: &str| sandbox.run(&format!("solve {game} --format json --columns name,grundy,moves")).ok();
        assert_eq!(table("g.dot"), table(game));
        assert!(sandbox.run("explain g.dot").ok().contains("(take "));
    }
}

#[test]
fn a_part_of_a_game_has_the_values_of_the_whole() {
    let near = run("annotate subtract:2,4,8@100 --depth 2").ok();
    assert_eq!(read("g.dot", &*near).unwrap().graph().position_count(), 8);
    assert!(
        near.contains("84 [style=\"rounded,filled,dashed\", grundy=0") && near.contains("start=true, grundy=2"),
        "{near}"
    );
    assert_eq!(
        sketch(read("g.dot", run("annotate graphs/first.dot --strategy").ok()).unwrap().graph()),
        "1>0 2>0 3>1 3>2 4>3"
    );
}

#[test]
fn pictures_without_graphviz() {
    let sandbox = Sandbox::with(&[("g.txt", "<b>&x \"y z\"\n")]);
    let without = |arguments: &str| Run::of(sandbox.command(arguments).env("PATH", ""));
    let svg = without("annotate g.txt -T svg");
    assert!(
        svg.err.contains("simplified") && svg.out.contains(">&lt;b&gt;&amp;x</text>") && svg.out.contains(">1</text>"),
        "{svg:?}"
    );
    without("annotate g.txt -o g.png").fails_with("install Graphviz");
    without("annotate wythoff@40,40 -o g.svg").fails_with("--depth N or --strategy");
    without("annotate nim@60 --layout levels --all-moves -o g.svg").fails_with("--force");
    without("annotate nim@100 --depth 1 -o g.svg").ok();
}

#[test]
fn every_sample_is_drawn_without_graphviz_or_is_known_to_be_refused() {
    let no_single_game = ["empty_file.dot", "multi_graph.dot", "strict_undirected.dot", "undirected.dot"];
    for file in files_in("graphs").into_iter().chain(files_in("tests/data/dot")) {
        let name = file.file_name().unwrap().to_str().unwrap();
        if name.starts_with("invalid_") || no_single_game.contains(&name) {
            assert!(grundy::read(&file).is_err(), "{name}");
            continue;
        }
        let options = grundy::ReadOptions::new().as_written(true);
        let game = grundy::Source::open(&file, &options).unwrap().read().unwrap();
        let svg = render(&game, DiagramFormat::Svg, None).unwrap();
        assert!(svg.matches("class=\"node\"").count() >= game.graph().position_count(), "{name}");
    }
}

#[test]
fn the_attributes_of_an_html_label_may_be_spaced_in_any_way() {
    let drawn = |cell: &str| {
        let text = format!("digraph {{ a [label=<<table><tr>{cell}A</td></tr></table>>]; a -> b }}");
        render(&read("g.dot", text).unwrap(), DiagramFormat::Svg, None).unwrap()
    };
    let usual = drawn(r#"<td bgcolor="purple">"#);
    assert!(usual.contains(r##"fill="#a020f0""##), "{usual}");
    for cell in [r#"<td bgcolor = "purple">"#, "<TD\nBGCOLOR='purple'>", r#"<td bgcolor="purple"><!-- a <b> c -->"#] {
        assert_eq!(drawn(cell), usual, "{cell}");
    }
}
