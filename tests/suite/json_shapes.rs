//! JSON as programs dump it, and the literals that Python prints.

use grundy::ReadOptions;

use crate::support::{assert_messages, assert_readings, read};

const GAME: &str = "a>b a>c b>c";

#[test]
fn positions_with_their_options() {
    let texts = [
        r#"{"a": ["b", "c"], "b": ["c"], "c": []}"#,
        r#"{"a": {"moves": ["b", "c"]}, "b": {"moves": ["c"]}, "c": {}}"#,
        r#"{"a": {"tags": ["x"], "next": ["b", "c"]}, "b": {"next": ["c"]}, "c": {"next": null}}"#,
        r#"{"a": {"successors": [{"to": "b", "cost": 1}, {"to": "c"}]}, "b": {"successors": [{"to": "c"}]}, "c": {}}"#,
        r#"{"a": {"take 1": "b", "take 2": "c"}, "b": {"take 1": "c"}, "c": {}}"#,
        r#"{"a": {"b": {"weight": 1}, "c": {}}, "b": {"c": {}}, "c": {}}"#,
        r#"{"a": {"b": 1, "c": 2}, "b": {"c": 1}, "c": {}}"#,
        r#"[{"id": "a", "options": ["b", "c"]}, {"id": "b", "options": ["c"]}, {"id": "c"}]"#,
        r#"[{"name": "a", "children": ["b", "c"]}, {"name": "b", "children": ["c"]}, {"name": "c", "children": []}]"#,
        "{\"id\": \"a\", \"moves\": [\"b\", \"c\"]}\n{\"id\": \"b\", \"moves\": [\"c\"]}\n{\"id\": \"c\", \"moves\": []}\n",
        r#"{"title": "x", "game": {"a": ["b", "c"], "b": ["c"]}}"#,
        r#"{"start": "a", "states": {"a": {"moves": {"x": "b", "y": "c"}}, "b": {"moves": {"x": "c"}}, "c": {}}}"#,
        r#"[["a", ["b", "c"]], ["b", ["c"]]]"#,
    ];
    assert_readings("input.json", &ReadOptions::default(), &texts.map(|text| (text, GAME)));
    assert_readings("input", &ReadOptions::default(), &texts.map(|text| (text, GAME)));
}

#[test]
fn nodes_and_links_in_every_dialect() {
    let texts = [
        r#"{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}],
            "links": [{"source": 0, "target": 1}, {"source": 0, "target": 2}, {"source": 1, "target": 2}]}"#,
        r#"{"nodes": ["a", "b", "c"], "node_holes": [1], "edge_property": "directed",
            "edges": [[0, 2, null], null, [0, 3, null], [2, 3, null]]}"#,
        r#"{"graph": {"directed": true, "nodes": {"a": {}, "b": {}, "c": {}},
            "edges": [{"source": "a", "target": "b"}, {"source": "a", "target": "c"}, {"source": "b", "target": "c"}]}}"#,
        r#"{"options": {"type": "directed"}, "nodes": [{"key": "a"}, {"key": "b"}, {"key": "c"}],
            "edges": [{"source": "a", "target": "b"}, {"source": "a", "target": "c"}, {"source": "b", "target": "c"}]}"#,
        r#"{"nodes": [{"v": "a"}, {"v": "b"}, {"v": "c"}],
            "edges": [{"v": "a", "w": "b"}, {"v": "a", "w": "c"}, {"v": "b", "w": "c"}]}"#,
    ];
    assert_readings("input.json", &ReadOptions::default(), &texts.map(|text| (text, GAME)));
}

/// These are what `DataFrame.to_json` writes for each of its orientations.
#[test]
fn tables_of_pandas() {
    let texts = [
        r#"{"source":{"0":"a","1":"a","2":"b"},"target":{"0":"b","1":"c","2":"c"}}"#,
        r#"{"0":{"source":"a","target":"b"},"1":{"source":"a","target":"c"},"2":{"source":"b","target":"c"}}"#,
        r#"[{"source":"a","target":"b"},{"source":"a","target":"c"},{"source":"b","target":"c"}]"#,
        r#"{"columns":["target","source"],"index":[0,1,2],"data":[["b","a"],["c","a"],["c","b"]]}"#,
        r#"[["a","b"],["a","c"],["b","c"]]"#,
        r#"{"schema":{"fields":[{"name":"index","type":"integer"}],"primaryKey":["index"],"pandas_version":"1.4.0"},
            "data":[{"index":0,"source":"a","target":"b"},{"index":1,"source":"a","target":"c"},
                    {"index":2,"source":"b","target":"c"}]}"#,
        r#"{"source": ["a", "a", "b"], "target": ["b", "c", "c"]}"#,
    ];
    assert_readings("input.json", &ReadOptions::default(), &texts.map(|text| (text, GAME)));
}

#[test]
fn literals_of_python() {
    let cases = [
        ("{'a': ['b', 'c'], 'b': ['c'], 'c': []}", GAME),
        ("game = {\n  'a': {'b', 'c'},  # two moves\n  \"b\": ('c',),\n  'c': set(),\n}\n", GAME),
        ("defaultdict(<class 'list'>, {'a': ['b', 'c'], 'b': ['c']})", GAME),
        ("{2: [1, 0], 1: [0], 0: []}", "1>0 2>0 2>1"),
        ("{(1, 1): [(0, 1), (1, 0)], (0, 1): [], (1, 0): []}", "(1, 1)>(0, 1) (1, 1)>(1, 0)"),
        ("[(1, 2), (2, 3), (3, 4)]", "1>2 2>3 3>4"),
    ];
    assert_readings("input.txt", &ReadOptions::default(), &cases);
}

#[test]
fn equal_names_in_a_tree_stay_apart() {
    let leaf = r#"{"name": "x"}"#;
    let text = format!(r#"{{"name": "r", "children": [{leaf}, {{"name": "x", "children": [{leaf}]}}]}}"#);
    let game = read("input.json", text).unwrap();
    let (graph, solution) = (game.graph(), game.solve().unwrap());
    assert_eq!(graph.positions().map(|at| graph.label(at)).collect::<Vec<_>>(), ["r", "x", "x", "x"]);
    assert_eq!(solution.value(graph.start().unwrap()).to_string(), "2");
    let deep = format!("{}{}", r#"{"name": "x", "children": ["#.repeat(5_000), "]}".repeat(5_000));
    assert_messages("input.json", &ReadOptions::default(), &[(&deep, "levels deep")]);
}

#[test]
fn flags_name_the_keys() {
    let links = r#"[{"vorher": "a", "nachher": "b"}]"#;
    assert_messages("input.json", &ReadOptions::default(), &[(links, "`vorher`"), (links, "--source-column")]);
    let named = ReadOptions::new().source_column("vorher").target_column("nachher");
    assert_readings(
        "input.json",
        &named,
        &[(links, "a>b"), (r#"[{"vorher": "a", "nachher": ["b"]}, {"vorher": "b", "nachher": []}]"#, "a>b")],
    );
}

#[test]
fn doubts_and_refusals() {
    let cases = [
        (r#"{"name": "x", "version": 3}"#, "its keys are `name`"),
        (r#"{"dependencies": {"left": "1.0"}, "scripts": {"test": "run"}}"#, "--from"),
        (r#"{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "bb"}]}"#, "`bb` is not declared"),
        (r#"{"graph": {"directed": false, "edges": [{"source": "a", "target": "b"}]}}"#, "--direction"),
        (r#"{"edges": [{"source": "a", "target": "b", "undirected": true}]}"#, "--direction"),
        (r#"{"options": {"directed": false}, "edges": [{"v": "a", "w": "b"}]}"#, "--direction"),
        (r#"{"nodes": [1, 2], "node_holes": [], "edge_property": "undirected", "edges": [[0, 1, 0]]}"#, "--direction"),
        (r#"{"a": ["b"], "a": ["c"]}"#, "`a` occurs twice"),
        ("[[0, 1, 1], [0, 0, 1], [0, 0, 0]]", "--from matrix"),
    ];
    assert_messages("input.json", &ReadOptions::default(), &cases);
}

#[test]
fn only_true_is_a_mark() {
    let text = r#"{"nodes": [{"id": "a", "sum": 1}, {"id": "b", "start": 1, "sum": true}], "links": [["a", "b"]]}"#;
    let game = read("input.json", text).unwrap();
    let graph = game.graph();
    assert_eq!(graph.positions().map(|at| graph.is_split(at)).collect::<Vec<_>>(), [false, true]);
    assert_eq!(graph.start(), graph.find("a").ok());
}
