//! Whole classes, in which each student writes values in another way, and the pictures that they get back.

use std::path::Path;

use grundy::GameGraph;
use grundy::theory::matching::{MatchedBy, Matching};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy};
use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::property::for_all;

/// A sandbox whose folder `class` has the files of the class called `name`.
fn class(name: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for entry in Path::new("tests/data/classes").join(name).read_dir().unwrap() {
        let path = entry.unwrap().path();
        sandbox.write(
            &format!("class/{}", path.file_name().unwrap().to_str().unwrap()),
            std::fs::read_to_string(&path).unwrap(),
        );
    }
    sandbox
}

fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.run(&format!("check {arguments} --format jsonl")).out.lines().map(|line| line.parse().unwrap()).collect()
}

/// The status of a row, where its claims were, and its remarks or its error.
fn summary(row: &Value) -> String {
    let words =
        |key: &str| row[key].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect::<Vec<_>>().join("; ");
    let said = row["error"].as_str().map_or_else(|| words("remarks"), str::to_owned);
    format!("{}|{}|{said}", row["status"].as_str().unwrap(), words("values_from"))
}

#[track_caller]
fn assert_class(name: &str, game: &str, expected: &[(&str, &str)]) {
    let rows = rows(&class(name), &format!("class --against {game}"));
    assert_eq!(rows.len(), expected.len());
    for (row, (file, start)) in rows.iter().zip(expected) {
        assert_eq!(row["file"], format!("class/{file}"));
        let summary = summary(row);
        assert!(summary.starts_with(start) && (summary == *start || !start.ends_with('|')), "{file}: {summary}");
    }
}

const BY_SHAPE: &str = "ok|xlabel|the positions were matched by the shape";

#[test]
fn a_class_on_subtraction() {
    let expected = [
        ("arrows-backwards.dot", "wrong|grundy|every arrow is turned round"),
        ("chinese.csv", "ok|SG值|"),
        ("line-break.mmd", "ok|label|"),
        (
            "loose-arrow.drawio",
            "error||line 1: 1 arrow is not attached at both ends, and may be meant as a move or not: from `2",
        ),
        ("no-values.dot", "error||nothing was checked"),
        ("one-row-a-move.csv", "ok|grundy|"),
        ("one-row-a-position.csv", "wrong|Grundy value; P/N|1 first mistake: 5"),
        ("outcomes.md", "wrong|label|1 first mistake: 2"),
        ("own-names.dot", BY_SHAPE),
        ("second-line.dot", "ok|label|"),
        ("sg-of-n.gv", "ok|label|"),
        ("text-beside.drawio", "wrong|text beside|1 first mistake: 5"),
        ("values-only.csv", "ok|g(n)|it has no moves"),
        ("xlabel.dot", "wrong|xlabel|3 first mistakes: 3, 4, 5"),
    ];
    assert_class("subtraction", "subtract:1,2@5", &expected);
    assert_eq!(rows(&class("subtraction"), "class/outcomes.md")[0]["first_mistakes"], json!(["2"]));
}

#[test]
fn a_class_on_wythoffs_game() {
    let expected = [
        ("across.csv", "ok|SG(x)|it has no moves"),
        ("another-game.dot", "wrong|xlabel|neither its names nor its shape match: it has 3 positions and 2 moves"),
        ("beside.graphml", "ok|text beside|"),
        ("essay.md", "error||not read"),
        ("function.dot", "ok|label|"),
        ("in-names.txt", "ok|label|"),
        ("nimber.dot", "ok|nimber|"),
        ("no-diagonals.dot", "wrong|label|2 moves missing: 2,1 -> 1,0, 1,1 -> 0,0"),
        ("node-link.json", "ok|is_winning; value|"),
        ("one-slip.mmd", "wrong|label|1 first mistake: (1, 0)"),
        ("own-names-backwards.dot", "wrong|xlabel|every arrow is turned round"),
        (
            "own-names-one-move-short.dot",
            "wrong|xlabel|1 move missing: 2,1 -> 2,0; the positions were matched by the shape",
        ),
        ("record.dot", "ok|label|"),
        ("result.dot", "ok|result|the positions were matched by the shape"),
        ("rows-disagree.tsv", "wrong|type|1 first mistake: 2,0"),
        ("states.mmd", "ok|label|"),
        ("table.md", "wrong|Grundy number; P/N|1 first mistake: 1,1; it has no moves"),
        ("tree.dot", "ok|label|"),
        ("unreadable.dot", "error||no value could be read at (1, 1)"),
        ("value-column.csv", "wrong|value|5 first mistakes"),
        ("values-as-labels.dot", "ok|label|the positions were matched by the shape"),
    ];
    assert_class("wythoff", "wythoff@2,1", &expected);
}

#[test]
fn names_are_not_taken_for_claims_nor_claims_for_results() {
    let chain = |labels: [&str; 3]| {
        let [c, b, a] = labels;
        format!(r#"digraph {{ c -> b -> a; c [label="{c}"]; b [label="{b}"]; a [label="{a}"] }}"#)
    };
    let tree = "digraph { a [label=2]; b [label=1]; c [label=0]; d [label=0]; a -> {b c}; b -> d }";
    let results = "digraph { r -> {a b}; a -> c; r [result=W]; a [result=W]; b [result=L]; c [result=L] }";
    let cases = [
        (chain(["2", "1", "0"]), "error||nothing was checked"),
        (chain(["Nim(2)", "Nim(1)", "Nim(0)"]), "error||nothing was checked"),
        (chain(["heap: 2", "heap: 1", "heap: 0"]), "error||nothing was checked"),
        (chain(["M", "N", "O"]), "error||nothing was checked"),
        (tree.to_owned(), "error||nothing was checked"),
        (chain(["0", "1", "0"]), "ok|label|"),
        (chain(["0 (P)", "1 (N)", "0 (P)"]), "ok|label|"),
        (chain(["2 (P)", "1 (N)", "0 (P)"]), "ok|label|"),
        (chain(["L", "W", "L"]), "ok|label|"),
        (chain(["heap 2", "heap 1: 1", "heap 0: 0"]), "ok|label|"),
        (chain(["2: zero", "1: 1", "0: 0"]), "error||no value could be read at 2: zero"),
        (results.to_owned(), "ok|result|"),
        (results.replace("c [result=L]", "c [result=W]"), "wrong|result|1 first mistake: c"),
        ("digraph { b -> a; b [label=\"1: 1\", xlabel=\"g=2\"] }".to_owned(), "wrong|label; xlabel|1 first mistake: 1"),
    ];
    let sandbox = Sandbox::with(&[]);
    for (text, expected) in cases {
        sandbox.write("g.dot", &text);
        let summary = summary(&rows(&sandbox, "g.dot")[0]);
        assert!(summary.starts_with(expected), "{text}: {summary}");
    }
}

#[test]
fn no_claim_is_passed_over() {
    let dot = |nodes: &str| format!("digraph {{ {nodes} 2 -> {{1 0}} 1 -> 0 }}");
    let diagram = "```mermaid\ngraph TD\na[2] --> b[1] & c[0]\nb --> c\n```\n";
    let table =
        |last: u32| format!("My answer is below.\n\n| n | g |\n|---|---|\n| 0 | 0 |\n| 1 | 1 |\n| 2 | {last} |\n");
    let beside = |y: u32| {
        let cell = |id: &str, style: &str, [x, y]: [u32; 2]| {
            format!(
                r#"<mxCell id="{id}" value="{id}" style="{style}" vertex="1" parent="p"><mxGeometry x="{x}" y="{y}" width="40" height="40"/></mxCell>"#
            )
        };
        let edge = |[from, to]: [u32; 2]| {
            format!(r#"<mxCell id="e{from}{to}" edge="1" parent="p" source="{from}" target="{to}"/>"#)
        };
        let shapes = [
            ("2", "", [0, 0]),
            ("1", "", [200, 0]),
            ("0", "", [400, 0]),
            ("g=1", "text", [200, 40]),
            ("g=7", "text", [0, y]),
        ];
        let cells = shapes.map(|(id, style, place)| cell(id, style, place)).concat()
            + &[[2, 1], [2, 0], [1, 0]].map(edge).concat();
        format!(r#"<mxGraphModel><root><mxCell id="p"/>{cells}</root></mxGraphModel>"#)
    };
    let cases = [
        ("g.dot", dot(r#"2 [label="g = 2 + 1 = 3"]"#), "wrong"),
        ("g.dot", dot(r#"2 [label="g=2, so P"]"#), "wrong"),
        ("g.dot", dot(r#"0 [label="0, 9, P"] 1 [label="1, 9, N"] 2 [label="2, 9, N"]"#), "wrong"),
        ("g.dot", dot(r#"1 [grundy=1] 2 [label="2: 7"]"#), "wrong"),
        ("g.dot", dot(r#"2 [grundy=2, xlabel="g=7"]"#), "wrong"),
        ("g.dot", dot(r#"2 [grundy=2, label="2 (7)"]"#), "ok"),
        ("g.dot", dot(r#"node [shape=record] 2 [label="{2|2}"] 1 [label="{1|1}"]"#), "ok"),
        ("g.dot", dot(r#"2 [label="3: 2"] 1 [label="2: 1"] 0 [label="1: 0"]"#), "ok"),
        ("g.dot", dot(r#"2 [label="0: 2"] 1 [label="1: 1"] 0 [label="2: 0"]"#), "wrong"),
        ("g.csv", "n,options,Grundy no.,P/N\n0,,9,P\n1,0,9,N\n2,\"0,1\",9,N\n".to_owned(), "wrong"),
        ("g.csv", "n,SG,\n0,0,N\n1,1,P\n2,2,P\n".to_owned(), "wrong"),
        ("g.csv", "SG,n,type\n0,0,P\n1,1.0,N\n?,2,N\n".to_owned(), "ok"),
        ("g.csv", "from,to,g(from),g(to)\n2,1,2,1\n2,0,2,0\n1,0,1,0\n".to_owned(), "ok"),
        ("g.csv", "n,Winning?\n0,N\n1,Y\n2,Y\n".to_owned(), "ok"),
        ("g.csv", "n,Winning?\n0,P\n1,N\n2,N\n".to_owned(), "ok"),
        ("g.txt", "g(0) = 0\ng(1) = 1\ng(2) = 2\n".to_owned(), "ok"),
        ("g.txt", "0: 0\n1: 1\n2: 0\n".to_owned(), "wrong"),
        ("g.md", table(2), "ok"),
        ("g.md", diagram.to_owned() + &table(2), "ok"),
        ("g.md", diagram.replace("[2]", "[2: N]") + &table(9), "wrong"),
        ("g.drawio", beside(40), "wrong"),
        ("g.drawio", beside(200), "error"),
    ];
    let sandbox = Sandbox::with(&[]);
    for (name, text, status) in cases {
        sandbox.write(name, &text);
        let row = &rows(&sandbox, &format!("{name} --against nim@2"))[0];
        assert_eq!(row["status"], status, "{text}: {row}");
    }
}

#[test]
fn heaps_may_be_drawn_in_any_order() {
    let text = r#"digraph { a [label="1,2: 3"] b [label="2: 2"] c [label="1,1: 0"] d [label="0,1: 1"] e [label="0: 0"]
        a -> {b c d} b -> {d e} c -> d -> e }"#;
    let sandbox = Sandbox::with(&[("g.dot", text), ("short.dot", &text.replace("{b c d}", "{b c}"))]);
    assert_eq!(summary(&rows(&sandbox, "g.dot --against nim@1,2")[0]), "ok|label|");
    assert_eq!(rows(&sandbox, "short.dot --against nim@1,2")[0]["missing_moves"].as_array().unwrap().len(), 1);
}

#[test]
fn a_tree_of_plain_numbers_may_have_scores() {
    let text = "digraph { r [label=3] x [label=3] y [label=2] a [label=3] b [label=5] c [label=2] r -> {x y} x -> {a b} y -> c }";
    let sandbox = Sandbox::with(&[("g.dot", text)]);
    sandbox.run("check g.dot").fails_with("--play scored or --play normal");
    sandbox.run("check g.dot --play scored").ok();
    assert_eq!(sandbox.run("check g.dot --play normal").status, 1);
}

#[test]
fn the_right_game_says_how_the_answers_are_played() {
    let sandbox = Sandbox::with(&[
        ("misere.dot", "digraph { play=misere; 2 -> 1 -> 0 }"),
        ("outcomes.dot", "digraph { 2 [xlabel=N] 1 [xlabel=P] 0 [xlabel=N] 2 -> 1 -> 0 }"),
        ("scored.dot", "digraph { r [player=max]; r -> {a b}; a -> {c d}; b [score=2]; c [score=3]; d [score=5] }"),
        (
            "minimax.dot",
            r#"digraph { x -> {y z}; y -> {u v}; x [label="MAX: 5"] y [label="MIN: 5"] z [label=2] u [label=3] v [label=5] }"#,
        ),
    ]);
    assert_eq!(summary(&rows(&sandbox, "outcomes.dot --against misere.dot")[0]), "ok|xlabel|");
    let row = &rows(&sandbox, "minimax.dot --against scored.dot")[0];
    assert_eq!(summary(row), "wrong|label|1 first mistake: MIN; the positions were matched by the shape of the graph");
}

#[test]
fn no_student_is_passed_over() {
    let game = "digraph { b -> a; b [grundy=1] }";
    let others = ["one.pdf", "one.dot.png", "two.xlsx", "three.pdf", "four.docx", ".DS_Store", "~$two.xlsx"];
    let sandbox = Sandbox::with(&[("class/one.dot", game)]);
    for name in others {
        sandbox.write(&format!("class/{name}"), "?");
    }
    let rows = rows(&sandbox, "class");
    let files: Vec<_> = rows.iter().map(|row| row["file"].as_str().unwrap()).collect();
    assert_eq!(files, ["class/four.docx", "class/one.dot", "class/three.pdf", "class/two.xlsx"]);
    assert_eq!(summary(&rows[3]), "error||not read, since it is a spreadsheet; save it as CSV");
    assert_eq!(sandbox.run("check class").status, 2);
}

#[test]
fn pictures_show_the_corrections_and_replace_nothing() {
    let sandbox = class("wythoff");
    sandbox.write("class/extra.dot", r#"digraph { "1,0" -> "0,0" -> "<b>&"; "1,0" [xlabel=1] }"#);
    let command = "check class --against wythoff@2,1 --out-dir back -T dot";
    assert_eq!(sandbox.run(command).status, 2);
    let slip = sandbox.text("back/one-slip.mmd.dot");
    assert_eq!((slip.matches("<s>").count(), slip.matches("#ffd9df\"").count() > 0), (3, true), "{slip}");
    let corrected = slip.lines().find(|line| line.trim_start().starts_with("p10 [")).unwrap();
    assert!(
        corrected.contains("g = 0&#160;</s>") && corrected.contains("<b>1</b>") && corrected.contains("penwidth=2.4")
    );
    assert_eq!(sandbox.text("back/no-diagonals.dot").matches("label=missing").count(), 2);
    assert!(!sandbox.text("back/function.dot").contains("<s>"));
    let extra = sandbox.text("back/extra.dot");
    assert_eq!((extra.matches("label=extra").count(), extra.matches("\\nmissing").count()), (2, 4), "{extra}");

    sandbox.write("back/tree.dot", "mine");
    assert!(sandbox.run(command).out.contains("back/tree.dot has been changed since grundy wrote it"));
    assert_eq!(sandbox.text("back/tree.dot"), "mine");
    sandbox.run(&format!("{command} --overwrite"));
    assert!(sandbox.text("back/tree.dot").contains("digraph"));
    let own = sandbox.text("class/record.dot");
    sandbox.run("check class/record.dot --out-dir class -T dot --overwrite").fails_with("would replace an input");
    sandbox
        .run("check class/record.dot --against back/record.dot --out-dir back -T dot --overwrite")
        .fails_with("would replace an input");
    assert_eq!(sandbox.text("class/record.dot"), own);
    sandbox.run("check class/one-slip.mmd --out-dir back -T tikz");
    assert_eq!(sandbox.text("back/one-slip.mmd.tex").matches("[grundy strike").count(), 3);
}

fn graph(names: &[String], moves: &[(usize, usize)]) -> GameGraph {
    let mut builder = grundy::GraphBuilder::new();
    for name in names {
        builder.add_position(name);
    }
    for &(from, to) in moves {
        builder.add_move(&names[from], &names[to]);
    }
    builder.build().unwrap()
}

/// Every order of `0..count`.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let inserted =
        |shorter: Vec<usize>| (0..count).map(move |at| [&shorter[..at], &[count - 1], &shorter[at..]].concat());
    if count == 0 { vec![Vec::new()] } else { orders(count - 1).into_iter().flat_map(inserted).collect() }
}

#[test]
fn shapes_match_just_where_some_renaming_does() {
    const COUNT: usize = 5;
    let moves = || {
        let sorted = |pairs: Vec<(usize, usize)>| {
            let pairs = pairs.into_iter().filter(|(a, b)| a != b).map(|(a, b)| (a.max(b), a.min(b)));
            std::collections::BTreeSet::from_iter(pairs)
        };
        vec((0..COUNT, 0..COUNT), 3..6).prop_map(sorted)
    };
    let numbers: Vec<String> = (0..COUNT).map(|number| number.to_string()).collect();
    let letters: Vec<String> = "vwxyz".chars().map(String::from).collect();
    let mut same = 0;
    for_all(400, (moves(), moves(), Just(Vec::from_iter(0..COUNT)).prop_shuffle()), |(right, drawn, order)| {
        let drawn: Vec<_> = drawn.iter().map(|&(from, to)| (order[from], order[to])).collect();
        let is_renaming =
            |order: &Vec<usize>| right == drawn.iter().map(|&(from, to)| (order[from], order[to])).collect();
        let is_same = orders(COUNT).iter().any(is_renaming);
        let matching = Matching::new(&graph(&numbers, &Vec::from_iter(right.clone())), &graph(&letters, &drawn));
        assert_eq!(matching.by == MatchedBy::Shape && matching.difference.is_empty(), is_same);
        same += usize::from(is_same);
    });
    assert!(same > 10, "{same}");
}

#[test]
fn a_large_symmetric_game_is_matched_by_its_shape() {
    let right = "nim".parse::<grundy::Rule>().unwrap().graph("1,3,5,7", 1000).unwrap();
    let name = |position: grundy::theory::graph::Position| {
        position.index().to_string().chars().map(|c| (c as u8 + 49) as char).collect::<String>()
    };
    let moves = right.positions().rev().flat_map(|from| right.options(from).map(move |to| (name(from), name(to))));
    let matching = Matching::new(&right, &GameGraph::from_moves(moves).unwrap());
    assert!(matching.by == MatchedBy::Shape && matching.difference.is_empty());
}
