//! Labels: their text, finding a position by one, and where the commands show them.

use grundy::read::game::Keep;
use grundy::{Game, ReadOptions};
use serde_json::json;

use crate::support::{Run, Sandbox, read, read_with};

/// The attributes of a node called `n` in a graph called `G`, and the text that it shows.
pub const PLAIN_LABELS: &[(&str, &str)] = &[
    (r#"label="Two left""#, "Two left"),
    (r#"label="a\nb\lc\r""#, "a\nb\nc"),
    ("label=\"a\nb\"", "a\nb"),
    (r#"label="\N of \G""#, "n of G"),
    (r#"label="\\n \"q\" \x""#, r#"\n "q" x"#),
    (r#"label="&alpha; &lt; &#946; &amp;amp; R&D""#, "α < β &amp; R&D"),
    (r#"label="a" + "b""#, "ab"),
    ("label=<One<br/><i>left</i>>", "One\nleft"),
    ("label=<\n  <b>x</b><sub>1</sub> &times; \\N<BR align=\"left\"/>y<!-- not <this> -->>", "x1 × n\ny"),
    (r#"shape=record, label="{<p> one | two\ \ b |\{3\}}""#, "one\ntwo  b\n{3}"),
];

const BOXED_LABELS: &[(&str, &str)] = &[
    (r#"label="""#, ""),
    (r#"shape=record, label="X|O""#, "X O"),
    (r#"shape=Mrecord, label="<l>|\N|<r>""#, "n"),
    (r#"shape=record, label="{{X| |O}|{|XX|}}""#, "X .  O\n. XX ."),
    (r#"shape=record, label="{X|.}|{O|X}""#, "X O\n. X"),
    ("label=<<table><tr><td>X</td><td></td></tr><tr><td> </td><td><b>O</b></td></tr></table>>", "X .\n. O"),
    (
        "label=<<table><tr><td colspan=\"2\">Title</td></tr><tr><td>a<br/>b</td><td>c</td></tr></table>>",
        "Title\na c\nb",
    ),
    ("label=<<table><tr><td bgcolor=\"red\"></td><td/></tr></table>>", ""),
    (r#"label="3\ng = 1\n(start)", grundy=1, outcome=N"#, "3"),
];

fn label(text: &str) -> String {
    let game = read("g.dot", text).unwrap();
    game.graph().label(game.graph().positions().next().unwrap()).to_owned()
}

#[test]
fn a_label_is_the_text_that_is_drawn() {
    for (attributes, expected) in PLAIN_LABELS.iter().chain(BOXED_LABELS) {
        assert_eq!(label(&format!("digraph G {{ n [{attributes}] }}")), *expected, "{attributes}");
    }
    assert_eq!(label(r#"digraph { rankdir=LR; n [shape=record, label="a|{b|c}"] }"#), "a\nb c");
    assert_eq!(label(r#"digraph { node [label="<\N>"] "a\nb" }"#), "<a\nb>");
    assert_eq!(label(r#"digraph { "a\nb" }"#), "a\nb");
    let deep = format!("digraph {{ n [shape=record, label=\"{}x{}\"] }}", "{".repeat(100_000), "}".repeat(100_000));
    assert_eq!(label(&deep), "x");
}

fn labels(game: &Game) -> Vec<&str> {
    game.graph().positions().map(|position| game.graph().label(position)).collect()
}

#[test]
fn every_format_with_attributes_has_labels_unless_they_are_not_wanted() {
    let files = [
        ("g.dot", r#"digraph { a [label="X.\n.O"] a -> b }"#),
        ("g.json", r#"{"nodes": [{"id": "a", "label": "X.\r\n.O\r\n"}, "b"], "links": [["a", "b"]]}"#),
        ("g.json", r#"{"nodes": [{"id": "a", "name": ["X.", ".O"]}, "b"], "links": [["a", "b"]]}"#),
        ("g.csv", "from,to,from_label\na,b,\"X.\n.O\"\n"),
        ("g.csv", "SourceId,SourceLabel,TargetId\na,\"X.\n.O\",b\n"),
        ("g.lp", r#"label(a, "X.\n.O"). move(a, b)."#),
        (
            "g.graphml",
            r#"<graphml><graph><node id="a"><data key="label">X.&#10;.O</data></node><node id="b"/><edge source="a" target="b"/></graph></graphml>"#,
        ),
    ];
    for (name, text) in files {
        let game = read(name, text).unwrap();
        assert_eq!((labels(&game), game.notes()), (vec!["X.\n.O", "b"], &[][..]), "{text}");
        let least = ReadOptions::new().keep(Keep::Nothing).play(grundy::Play::Normal);
        assert_eq!(labels(&read_with(name, text, &least).unwrap()), ["a", "b"]);
    }
    assert_eq!(labels(&read("g.csv", "from,to,label,terminal\na,b,go,\nb,,Mate,loss\n").unwrap()), ["a", "Mate"]);
}

const GAME: &str = r#"digraph {
  n1 [label="Two left", color=red] n2 [label="XO\n.."] n3 [label=end] n4 [label=end] n5 [label=n1] n6 [label=""]
  n1 -> {n2 n3} n2 -> n4 [label=finish] n1 -> n5 -> n6
}"#;

fn run(input: &str, arguments: &[&str]) -> Run {
    let sandbox = Sandbox::with(&[("g.dot", GAME)]);
    Run::of(sandbox.command(arguments[0]).args(&arguments[1..]).write_stdin(input))
}

#[test]
fn a_position_is_found_by_its_name_and_else_by_its_label() {
    let found = |text: &str| run("", &["sum", &format!("g.dot@{text}"), "--format=json"]);
    for (text, name) in [
        ("name=n1", "n1"),
        ("Two left", "n1"),
        ("XO\n..", "n2"),
        ("XO/..", "n2"),
        (r"XO\n..", "n2"),
        ("XO ..", "n2"),
        ("end [n4]", "n4"),
    ] {
        assert_eq!(found(text).json()["components"][0]["position"], name, "{text}");
    }
    found("n1").fails_with("`n1` is the name of the position `Two left`, but also the label of the one named `n5`");
    assert_eq!(found("n2").err, "");
    let ambiguous = found("end");
    assert!(ambiguous.err.contains("give one of their names: `n3`, `n4`"));
    ambiguous.fails_with("2 positions are labelled `end`");
    found("two lefd").fails_with("the nearest names and labels are `Two left`");
    assert!(run("", &["solve --format tsv", "g.dot@Two left"]).ok().contains("n1\t2\tN"));
}

#[test]
fn people_read_labels() {
    let table = "label     grundy  outcome\nTwo left  2       N\nXO/..     1       N\nend [n3]  0       P\nend [n4]  0       P\nn1        1       N\nn6        0       P\n\n\
                 From Two left, the first player wins (value 2).\nWinning move: Two left -> end [n3]\n";
    assert_eq!(run("", &["solve g.dot"]).ok(), table);
    let shown = [
        ("sum g.dot @n2", "in #1: Two left -> XO/.."),
        ("sum g.dot @n2", "2  g.dot  XO/..     1"),
        ("sum g.dot @n2 --show remoteness", "Fastest win, in 3 moves: Two left, XO/.. -> "),
        ("explain g.dot @n2", "1  g.dot  Two left  2"),
        ("explain g.dot@n2", "  XO\n  ..\n\nPosition XO/.. of g.dot has 1 move:\n  XO/.. -> end [n4] (finish)"),
        ("explain g.dot", "  XO            end [n3]      n1\n  ..\n  N, value 1    P, value 0    N, value 1\n"),
        ("play g.dot@n2", "g.dot is at\n  XO\n  ..\n"),
        ("annotate g.dot", "From Two left, the first"),
        ("sum g.dot nim@1 -T dot", r"Two left\E\ng=2\n(token 1)"),
        ("sum g.dot nim@1 -T dot", r#"label="XO\n..\E\ng=1""#),
        ("annotate g.dot --reduce", r#"n3 [label=end]"#),
        ("batch g.dot", "Two left"),
        ("solve g.dot --columns name,moves", "n1    XO/.. \"end [n3]\" n1\n"),
    ];
    for (command, text) in shown {
        let run = run("", &[command]);
        assert!(run.out.contains(text), "{command}: {run:?}");
    }
    assert!(run("Two left,1\n", &["check g.dot --values -"]).out.contains("Two left has grundy=1"));
    for typed in ["XO/..", "to XO ..", "n2"] {
        assert!(run(&format!("{typed}\n"), &["play g.dot"]).ok().contains("You play Two left -> XO/...\n"), "{typed}");
    }
    assert!(run("end\n", &["play g.dot"]).ok().contains("You play Two left -> end [n3]."));
    let shifted = Sandbox::with(&[("g.dot", "digraph { s -> {a b}; a [label=b] b [label=c] }")]);
    assert!(shifted.pipe("b\n", "play g.dot").ok().contains("That could be 1) s -> b, 2) s -> c."));
    // This table needs no labels, so they are read only for the error.
    let cycle =
        Sandbox::with(&[]).pipe("digraph { a [label=Left] b [label=Right]\na -> b -> a }", "solve - --format csv");
    assert!(cycle.err.contains("line 2: a -> b"));
    cycle.fails_with("cycle: Left -> Right -> Left");
}

#[test]
fn programs_read_names_and_can_ask_for_the_rest() {
    let rows = run("", &["solve g.dot@name=n1 --format json"]).json();
    assert_eq!(
        rows["positions"][1],
        json!({"name": "n2", "label": "XO\n..", "grundy": 1, "outcome": "N", "level": 1, "moves": ["n4"], "winning_moves": ["n4"]})
    );
    assert_eq!([&rows["start"], &rows["positions"][5]["label"]], ["n1", ""]);
    assert!(run("", &["solve nim@1 --format json"]).json()["positions"][0].get("label").is_none());
    assert!(run("", &["solve g.dot --format csv"]).ok().starts_with("name,grundy,outcome\nn1,2,N\n"));
    assert_eq!(
        run("", &["sum g.dot --format json"]).json()["winning_moves"],
        json!([{"component": 0, "from": "n1", "to": "n3"}])
    );
    assert!(run("", &["batch g.dot --format csv"]).ok().contains(",n1,2,N"));
    let columns = "--columns=label,attr:color,name";
    assert!(
        run("", &["solve g.dot --format csv", columns])
            .ok()
            .starts_with("label,attr:color,name\nTwo left,red,n1\n\"XO\n..\",,n2\n")
    );
    assert_eq!(
        run("", &["solve g.dot --format json", columns]).json()["positions"][2],
        json!({"label": "end", "attr:color": null, "name": "n3"})
    );
    assert!(run("", &["solve g.dot --columns attr:colour"]).err.contains("no position has the attribute `colour`"));
    run("", &["solve g.dot --columns lable"]).fails_with("a similar value exists: 'label'");
    let typed = run(
        r#"{"nodes": [{"id": "a", "w": 1.50, "at": [1, 2], "f": "=1"}], "links": []}"#,
        &["solve - --columns attr:w,attr:at,attr:f --format json"],
    );
    assert!(typed.ok().contains(r#"{"attr:w": 1.50, "attr:at": [1,2], "attr:f": "=1"}"#));
}
