//! The examples in the tables of `docs/formats.md`, taken from the page and read with no options.

use grundy::{Play, ReadOptions};

use crate::support::{assert_messages, assert_readings, read, read_with, root, sketch};

/// The rows of the first table after `heading`, each as the code spans of each of its cells.
fn table(heading: &str) -> Vec<Vec<Vec<String>>> {
    let page = std::fs::read_to_string(root().join("docs/formats.md")).unwrap();
    let lines = page.lines().skip_while(|line| *line != heading).skip_while(|line| !line.starts_with('|'));
    let spans = |cell: &str| cell.split('`').skip(1).step_by(2).map(|span| span.replace('¦', "|")).collect();
    let cells = |row: &str| row.replace("\\|", "¦").split('|').skip(1).map(spans).collect();
    let rows: Vec<_> = lines.take_while(|line| line.starts_with('|')).skip(2).map(cells).collect();
    assert!(!rows.is_empty(), "there is no table under {heading}");
    rows
}

/// The code spans in one column of that table.
fn column(heading: &str, index: usize) -> Vec<String> {
    table(heading).into_iter().flat_map(|mut row| row.swap_remove(index)).collect()
}

#[test]
fn each_format_looks_as_shown() {
    for example in column("# Formats", 2) {
        let (name, text, game) = match &*example {
            "digraph { a -> b }" | "a b" | "a,b" | "a -> b" | "move(a, b)." | r#"{"a": ["b"]}"# => {
                ("input", example.clone(), "a>b")
            }
            "a: b c" => ("input", example.clone(), "a>b a>c"),
            "a b c" => ("input.adjlist", example.clone(), "a>b a>c"),
            "flowchart TD" | "stateDiagram-v2" => ("input", format!("{example}\na --> b"), "a>b"),
            "1 2 label" => ("input.tgf", format!("1 a\n2 b\n#\n{example}"), "a>b"),
            "&DI?AO?" => ("input", example.clone(), "0>2 0>4 3>1 3>4"),
            // These are boards, which are no games by themselves.
            "Cl" | ":Fa@x^" => {
                assert_messages("input", &ReadOptions::default(), &[(&example, "the board of a game")]);
                continue;
            }
            // These are parts of the above, or stand for numbers and lists.
            "a --> b" | "1 a" | "#" | "N M" | "N" => continue,
            _ if example.contains('…') => continue,
            _ => panic!("{example} has no expected reading"),
        };
        assert_readings(name, &ReadOptions::default(), &[(&text, game)]);
    }
}

#[test]
fn each_shape_of_json_is_read() {
    for example in column("## JSON", 1).iter().filter(|span| span.starts_with(['{', '['])) {
        let game = match &**example {
            r#"{"a": ["b"]}"#
            | r#"{"a": {"moves": ["b"]}}"#
            | r#"[{"id": "a", "next": [{"to": "b"}]}]"#
            | r#"{"a": {"take 1": "b"}}"#
            | r#"{"a": {"take 1": "b"}, "b": {}}"#
            | r#"{"a": {"b": 3}, "b": {}}"#
            | r#"{"name": "a", "children": [{"name": "b"}]}"# => "a>b",
            r#"{"a": {"children": {"b": {"children": {"c": {}}}}}}"# | r#"{"a": {"b": {"c": {}}}}"# => "a>b b>c",
            "{(1, 1): [(0, 1)], …}" => "(1, 1)>(0, 1)",
            _ => {
                assert_score(example);
                continue;
            }
        };
        assert_readings("input", &ReadOptions::default(), &[(&example.replace(", …", ""), game)]);
    }
}

fn assert_score(example: &str) {
    let score = match example {
        "[[3, 12], [2, 4]]" | r#"{"A": {"B": [3, 12], "C": {"D": 2, "E": 5}}}"# => "3",
        r#"["a", ["b", 3], ["c", 5]]"# | r#"{"a": ["b", "c"], "b": 3, "c": 5}"# => "5",
        _ => panic!("{example} has no expected reading"),
    };
    let game = read_with("input.json", example, &ReadOptions::new().play(Play::Scored)).unwrap();
    let start = game.graph().start().unwrap();
    assert_eq!(game.solve().unwrap().score(start).unwrap().to_string(), score, "{example}");
}

#[test]
fn each_sign_of_mermaid_means_what_is_said() {
    let options = ReadOptions::default();
    for example in column("## Mermaid", 0) {
        let among_arrows = format!("flowchart TD\na {example} b\nb --> c");
        match &*example {
            "-->" | "==>" | "-.->" | ".->" | "--o" | "--x" => {
                assert_readings("input", &options, &[(&among_arrows, "a>b b>c")])
            }
            "---" => assert_messages("input", &options, &[(&among_arrows, "--direction")]),
            "~~~" => assert_readings("input", &options, &[(&among_arrows, "b>c a")]),
            "[*] --> a" => {
                let game = read("input", format!("stateDiagram-v2\nb --> a\n{example}")).unwrap();
                assert_eq!((sketch(game.graph()).as_str(), game.graph().start()), ("b>a", game.graph().find("a").ok()));
            }
            "a --> [*]" => {
                assert_readings("input", &options, &[(&format!("stateDiagram-v2\nb --> a\n{example}"), "b>a")])
            }
            "a@{ terminal: draw }" => {
                let game = read("input", format!("flowchart TD\nb --> a\n{example}")).unwrap();
                assert!(game.graph().ending(game.graph().find("a").unwrap()).is_some());
            }
            "fill:" | "stroke:" => {
                let text = format!("flowchart TD\na --> b & c\nstyle b {example}red\nstyle c {example}blue");
                let key = if example == "fill:" { "fillcolor" } else { "color" };
                assert_messages("input", &options, &[(&text, &format!("--result-from {key}"))]);
            }
            _ => panic!("{example} has no expected reading"),
        }
    }
}
