//! Marking a class's homework: folders, values in labels, and the right graph.

use serde_json::{Value, json};

use crate::support::Sandbox;

const GAME: &str = "c -> {b a}; b -> a";

fn class() -> Sandbox {
    let drawing = |rest: &str| format!("digraph {{ {GAME}; {rest} }}");
    Sandbox::with(&[
        ("right.txt", "c b\nc a\nb a\n"),
        ("class/1.dot", &drawing(r#"a [label="a: 0"] b [label="g=1"] c [shape=record, label="c|*2"]"#)),
        ("class/2.dot", &drawing(r#"a [label="a: 0"] b [label="b\n2"] c [label="c: 1"]"#)),
        ("class/3.dot", r#"digraph { c -> b -> a; c -> d; a [label=P]; b [label="b: ?"] }"#),
        ("class/4.mmd", "graph TD\nc[c: 2] --> b[b: 1] --> a[a: 0]\nc --> a\n"),
        ("broken.dot", "digraph { a -> }"),
    ])
}

fn rows(sandbox: &Sandbox, arguments: &str) -> (i32, Vec<Value>) {
    let run = sandbox.run(&format!("check {arguments} --format jsonl"));
    (run.status, run.out.lines().map(|line| line.parse().unwrap()).collect())
}

fn statuses((status, rows): (i32, Vec<Value>)) -> String {
    rows.iter().fold(status.to_string(), |text, row| format!("{text} {}", row["status"].as_str().unwrap()))
}

#[test]
fn each_file_gets_a_row() {
    let sandbox = class();
    let expected = json!({"schema": 1, "file": "class/2.dot", "status": "wrong", "checked": 3, "unlabelled": 0, "wrong": ["b", "c"], "first_mistakes": ["b"], "values_from": ["label"], "remarks": ["1 first mistake: b"]});
    assert_eq!(rows(&sandbox, "class --values-from label").1[1], expected);
    assert_eq!(statuses(rows(&sandbox, "class --values-from label")), "1 ok wrong ok ok");
    assert_eq!(statuses(rows(&sandbox, "class --values-from label --require-all")), "1 ok wrong wrong ok");
    assert_eq!(statuses(rows(&sandbox, "class/1.dot broken.dot --values-from label")), "2 ok error");
    let table = sandbox.run("check class --values-from label --format csv");
    assert!(
        table.out.contains("\n1,class/2.dot,wrong,3,0,b c,b,,label,1 first mistake: b\n")
            && !table.err.contains("warning"),
        "{table:?}"
    );
}

#[test]
fn a_graph_is_compared_with_the_right_one() {
    let sandbox = class();
    let (_, marked) = rows(&sandbox, "class/3.dot --values-from label --against right.txt");
    let found = ["status", "missing_moves", "extra_moves", "extra_positions"].map(|key| marked[0][key].clone());
    assert_eq!(found, [json!("wrong"), json!([["c", "a"]]), json!([["c", "d"]]), json!(["d"])]);
    assert!(sandbox.run("check class/3.dot --against right.txt").out.contains("1 move missing: c -> a"));
}

#[test]
fn checking_nothing_does_not_read_as_success() {
    let sandbox = class();
    sandbox.write("numbers.dot", "digraph { b -> a; a [label=0]; b [label=1] }");
    sandbox.run("check numbers.dot -q").fails_with("pass --values-from label");
    sandbox.run("check numbers.dot --values-from label").ok();
    sandbox.run("check right.txt --against class/1.dot").fails_with("nothing was checked");
    sandbox.run("diff right.txt class/1.dot").ok();
    sandbox.pipe("name,value\na,\n", "check right.txt --values -").fails_with("nothing was checked");
    assert_eq!(statuses(rows(&sandbox, "class right.txt --against right.txt")), "2 ok wrong wrong ok error");
    assert_eq!(statuses(rows(&sandbox, "numbers.dot")), "2 error");
    assert_eq!(sandbox.run("check numbers.dot --require-all").status, 1);
    // A label that is the name claims nothing, but an outer label that is the same number does.
    sandbox.write("g.dot", "digraph { 2 -> 1; 2 [label=2, xlabel=2] }");
    assert_eq!(rows(&sandbox, "g.dot --values-from label").1[0]["checked"], 0);
    assert_eq!(rows(&sandbox, "g.dot --values-from xlabel").1[0]["wrong"], json!(["2"]));
}
