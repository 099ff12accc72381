//! JSON that could be read in two ways, or be cut short.

use grundy::{Play, ReadOptions};

use crate::support::{assert_messages, assert_readings, read, read_with};

fn assert_read(cases: &[(&str, &str)]) {
    assert_readings("input.json", &ReadOptions::default(), cases);
}

fn assert_refused(cases: &[(&str, &str)]) {
    assert_messages("input.json", &ReadOptions::default(), cases);
    for (text, _) in cases {
        assert!(read("input.json", *text).is_err(), "{text}");
    }
}

#[test]
fn moves_by_name_need_no_declared_end() {
    assert_read(&[
        (r#"{"a": {"take 1": "b"}}"#, "a>b"),
        (r#"{"a": {"left": "b", "right": "c"}}"#, "a>b a>c"),
        (r#"{"a": {"b": "take 1"}}"#, "a>b"),
        (r#"{"a": {"b": "take one", "c": "resign"}}"#, "a>b a>c"),
        (r#"{"a": {"take 1": "c"}, "b": {"take 2": "c"}}"#, "a>c b>c"),
        (r#"{"2": {"1": 1, "2": 0}, "1": {"1": 0}}"#, "1>0 2>0 2>1"),
        (r#"{"2": {"take 1": 1, "take 2": 0}, "1": {"take 1": 0}}"#, "1>0 2>0 2>1"),
        ("{(1, 1): {'row': (0, 1)}, (0, 1): {}}", "(1, 1)>(0, 1)"),
    ]);
}

#[test]
fn weights_stay_weights() {
    assert_read(&[
        (r#"{"a": {"b": 3, "c": 5}, "b": {"c": 1}}"#, "a>b a>c b>c"),
        (r#"{"1": {"2": 1}, "2": {"3": 1}, "3": {}}"#, "1>2 2>3"),
        (r#"{"a": {"b": {"weight": 3}, "c": {"weight": 5}}}"#, "a>b a>c"),
        (r#"{"a": {"b": {"km": 3}, "c": {"km": 5}}}"#, "a>b a>c"),
        (r#"{"a": {"b": {"0": {"weight": 3}}}, "b": {}}"#, "a>b"),
        (r#"{"name": "Nim", "players": [{"name": "Al"}], "graph": {"1": ["0"]}}"#, "1>0"),
        (r#"{"a": {"moves": ["c"]}, "b": {"moves": ["c"]}}"#, "a>c b>c"),
        (r#"{"a": {"left": "b", "right": "pass"}}"#, "a>b a>pass"),
        (r#"{"a": {"b": {"w": 1}, "c": {}}}"#, "a>b a>c"),
        (r#"{"nim": {"2": {"1": {}, "0": {}}, "1": {"0": {}}, "0": {}}}"#, "1>0 2>0 2>1"),
        (r#"{"nim": {"2": {"1": 5, "0": 7}, "1": {"0": 5}}}"#, "1>0 2>0 2>1"),
        (r#"{"nim": {"2": [1, 0], "1": [0]}}"#, "1>0 2>0 2>1"),
        (r#"{"graph": {"a": {"b": 2}, "b": {"c": 3}}}"#, "a>b b>c"),
    ]);
}

#[test]
fn options_stand_under_the_authors_own_key() {
    let boards = r#"[{"board": "xx", "next_moves": [{"move": "one", "from_board": "xx", "to_board": "x"}]},
                     {"board": "x", "next_moves": []}]"#;
    assert_read(&[
        (r#"[{"id": "a", "kids": ["b"]}, {"id": "b", "kids": ["c"]}, {"id": "c", "kids": []}]"#, "a>b b>c"),
        (r#"{"a": {"kids": ["b"], "tags": ["x"]}, "b": {"kids": ["c"]}}"#, "a>b b>c"),
        (r#"[{"id": "a", "kids": ["b"], "parents": []}, {"id": "b", "kids": [], "parents": ["a"]}]"#, "a>b"),
        (r#"[{"id": 0, "cells": [0, 1], "kids": [1]}, {"id": 1, "cells": [1, 1], "kids": []}]"#, "0>1"),
        (r#"{"name": "a", "kids": [{"name": "b", "kids": [{"name": "c"}]}]}"#, "a>b b>c"),
        (r#"{"states": [{"id": "a", "kids": ["b"]}, {"id": "b", "kids": []}]}"#, "a>b"),
        (r#"{"name": "a", "kids": [{"name": "b"}, {"name": "c"}]}"#, "a>b a>c"),
        (boards, "xx>x"),
    ]);
    for key in ["reached_by", "in", "in_edges", "winning_moves", "bestReplies", "see"] {
        let text = format!(r#"[{{"id": "a", "{key}": ["b"]}}, {{"id": "b", "{key}": []}}]"#);
        assert_refused(&[(&text, &format!("--target-column {key}"))]);
        let named = ReadOptions::new().target_column(key);
        assert_readings("input.json", &named, &[(&text, "a>b")]);
        assert_readings("input.json", &named.direction(grundy::read::game::Direction::Reversed), &[(&text, "b>a")]);
    }
    let two = r#"[{"id": "a", "up": [], "down": ["b"]}, {"id": "b", "up": ["a"], "down": []}]"#;
    let backward = r#"[{"id": "a", "came_from": []}, {"id": "b", "came_from": ["a"]}]"#;
    assert_refused(&[(two, "--target-column"), (backward, "--target-column")]);
    assert_readings("input.json", &ReadOptions::new().target_column("down"), &[(two, "a>b")]);
}

#[test]
fn a_target_may_lack_a_record_only_if_all_ends_do() {
    assert_read(&[(r#"{"a": {"moves": ["b"]}, "b": {"moves": ["c"]}}"#, "a>b b>c")]);
    assert_refused(&[(r#"{"a": {"moves": ["finsh"]}, "finish": {"moves": []}}"#, "`finsh`")]);
    assert_refused(&[(r#"{"a": {"moves": ["midle"]}, "middle": {"moves": ["end"]}}"#, "`midle`")]);
}

#[test]
fn children_are_keyed_by_name_at_any_depth() {
    assert_read(&[
        (r#"{"a": {"children": {"b": {"children": {"c": {"children": {"d": {}}}}}}}}"#, "a>b b>c c>d"),
        (r#"{"name": "a", "children": {"b": {"children": {"c": null}}, "d": {}}}"#, "a>b a>d b>c"),
        (r#"{"a": {"children": [{"name": "b", "children": [{"name": "c"}]}]}}"#, "a>b b>c"),
        (r#"{"a": {"children": {"b": {"children": ["c", "d"]}}}}"#, "a>b b>c b>d"),
        (r#"{"a": {"kids": {"b": {"kids": {"c": {"kids": {}}}}}}}"#, "a>b b>c"),
    ]);
    let words = r#"{"a": {"b": {"c": "win", "d": "loss"}}}"#;
    let linked = r#"{"a": {"b": {"c": {}}}, "c": {"d": {}}}"#;
    assert_refused(&[(words, "could be further positions"), (linked, "`c` could be an end here")]);
    assert_readings("input.json", &ReadOptions::new().target_column("1"), &[(words, "a>b")]);
    assert_read(&[(&linked.replace(r#""c": {}"#, r#""e": {}"#), "a>b b>e c>d")]);
}

#[test]
fn an_id_is_one_position_unless_its_nodes_disagree() {
    let shared =
        r#"{"id": "a", "children": [{"id": "b", "children": [{"id": "c"}]}, {"id": "d", "children": [{"id": "b"}]}]}"#;
    assert_read(&[(shared, "a>b a>d b>c d>b")]);
    let local = r#"{"id": 0, "children": [{"id": 0}, {"id": 1, "children": [{"id": 0}]}]}"#;
    assert_eq!(read("input.json", local).unwrap().graph().position_count(), 4);
    let counted = r#"{"id": "r", "children": [{"id": 0}, {"id": 1, "children": [{"id": 0}]}]}"#;
    assert_refused(&[(counted, "call that key `name`")]);
    assert_eq!(read("input.json", counted.replace("\"id\"", "\"name\"")).unwrap().graph().position_count(), 4);
    let keeping_all = ReadOptions::new().keep(grundy::read::game::Keep::Attributes);
    assert_readings("input.json", &keeping_all, &[(shared, "a>b a>d b>c d>b")]);
    let cut_short = shared.replace(r#"[{"id": "b"}]"#, r#"[{"id": "b", "children": []}]"#);
    assert_refused(&[(&cut_short, "`b` could be an end here")]);
}

#[test]
fn a_repeated_key_is_an_error_wherever_it_is() {
    let wide: String = (0..20).map(|number| format!(r#""k{number}": 0, "#)).collect();
    assert_refused(&[
        (r#"[{"source": "a", "target": "b", "target": "c"}]"#, ":1:33: the key `target` occurs twice"),
        (r#"{"a": {"take": "b", "t\u0061ke": "c"}}"#, "`take` occurs twice"),
        (r#"{"links": [["a", "b"]], "links": [["b", "c"]]}"#, "`links` occurs twice"),
        (&format!(r#"[{{"source": "a", "target": "b", "x": {{{wide} "k7": 1}}}}]"#), "`k7` occurs twice"),
        (r#"{"columns": ["from", "to", "to"], "data": [["a", "b", "c"]]}"#, "`to` occurs twice"),
        ("{1: [2], 1: [3]}", "`1` occurs twice"),
    ]);
    assert_read(&[(r#"[{"source": "\\", "x": {"target": "\"target\": {"}, "target": "target"}]"#, "\\>target")]);
    assert_read(&[(r#"{"_comment": "one", "links": [["a", "b"]], "_comment": "two"}"#, "a>b")]);
    let plain: String = (0..50).map(|number| format!(r#"{{"source": {number}, "target": 99}}, "#)).collect();
    let twice = r#"{"source": 1, "target": 2, "target": 3}"#;
    let texts = [
        format!("[{plain} {twice}]"),
        format!(r#"{{"links": [{plain} {twice}]}}"#),
        format!(r#"{{"target": 1, "links": [{plain} [1, 2]], "target": 2}}"#),
        format!("{} {twice}", plain.replace("},", "}\n")),
    ];
    for text in &texts {
        assert_messages("input.json", &ReadOptions::new().piece_bytes(100), &[(text, "`target` occurs twice")]);
    }
}

#[test]
fn dictionaries_of_numbers_are_minimax_trees() {
    let cases = [
        (r#"{"A": {"B": [3, 12], "C": {"D": 2, "E": 5}}}"#, "3"),
        (r#"{"A": {"B": [3, 12], "C": [2, 5]}}"#, "3"),
        (r#"{"A": {"B": {"D": 3, "E": 12}, "C": {"F": 2, "G": 5}}}"#, "3"),
        (r#"{"A": {"B": {"C": 3, "D": 5}, "C": {"E": 2, "F": 9}}}"#, "3"),
        (r#"{"A": {"B": 3, "C": 5}}"#, "5"),
        (r#"{"A": {"B": {"value": 3}, "C": {"value": 5}}}"#, "5"),
        (r#"{"A": [{"B": [3, 12]}, {"C": [2, 5]}]}"#, "3"),
        (r#"{"A": {"B": [[1, 4], [6, 7]], "C": 2}}"#, "4"),
        (r#"{"tree": {"A": {"B": [3, 12], "C": [2, 5]}}}"#, "3"),
        (r#"{"root": {"B": [3, 12], "C": [2, 5]}}"#, "3"),
        (r#"{"B": {"D": 3, "E": 12}, "C": {"F": 2, "G": 5}}"#, "3"),
        (r#"{"L": {"L": 3, "R": 12}, "R": {"L": 2, "R": 5}}"#, "3"),
        (r#"{"A": {"B": {"x": 3, "y": 12}, "C": {"x": 2, "y": 5}}}"#, "3"),
        (r#"{"A": {"take": {"take": 3, "pass": 12}, "pass": {"take": 2, "pass": 5}}}"#, "3"),
        (r#"{"A": {"B": {"value": 3, "depth": 1}, "C": {"value": 5, "depth": 1}}}"#, "5"),
        (r#"{"A": {"children": {"B": {"value": 3}, "C": 5}}}"#, "5"),
        (r#"{"A": {"kids": {"B": {"kids": {"D": 3, "E": 4}}, "C": 2}}}"#, "3"),
        (r#"{"p1": {"p2": [1, 12], "p3": [2, 5]}}"#, "2"),
        ("tree = {'A': {'B': (-3, 1.5), 'C': (-7, 5)}}", "-3"),
    ];
    for (text, score) in cases {
        assert_refused(&[(text, "--play scored")]);
        let game = read_with("input.json", text, &ReadOptions::new().play(Play::Scored)).unwrap();
        let start = game.graph().start().unwrap();
        assert_eq!(game.solve().unwrap().score(start).unwrap().to_string(), score, "{text}");
    }
    assert_readings("input.json", &ReadOptions::new().play(Play::Normal), &[(cases[2].0, "A>B A>C B>D B>E C>F C>G")]);
}

#[test]
fn python_code_is_a_doubt_only_if_it_may_change_the_graph() {
    let with = |code: &str| format!("game = {{'a': ['b']}}\n{code}\n");
    assert_read(&[(&with("seen = {}\nfor at in game:\n    print(game[at])"), "a>b")]);
    assert_read(&[(&with("game_name = str(game)\ngame == {'a': ['b']}"), "a>b")]);
    for code in
        ["n = 1; game['b'] = n", "game['b'] = ['c']", "game['a'].append('c')", "other = {'c': ['d']}", "del game['a']"]
    {
        assert_refused(&[(&with(code), ":2:1: this code may change the graph")]);
    }
}

#[test]
fn a_start_that_is_no_position_is_a_doubt() {
    let text = r#"{"start": "x", "links": [["a", "b"]]}"#;
    assert_refused(&[(text, "the start `x` is no position")]);
    assert_read(&[(&text.replace("start", "begun"), "a>b")]);
}

#[test]
fn a_second_list_of_edges_is_a_doubt() {
    assert_refused(&[(r#"{"links": [["a", "b"]], "edges": [["b", "c"]]}"#, "or these under `edges`")]);
    assert_read(&[(r#"{"links": [["a", "b"]], "moves": ["take 1"]}"#, "a>b")]);
    assert_read(&[(r#"{"links": [["a", "b"]], "edges": [["a", "b"]]}"#, "a>b")]);
}

#[test]
fn a_whole_number_is_one_position_with_or_without_its_point() {
    assert_read(&[(r#"{"2": [1.0, 0.0], "1": [0.0], "0": []}"#, "1>0 2>0 2>1")]);
    let rows: Vec<_> = (0..60).map(|heap| format!(r#"{{"from": {}, "to": {heap}.0}}"#, heap + 1)).collect();
    for options in [ReadOptions::new(), ReadOptions::new().piece_bytes(100)] {
        let game = read_with("input.json", format!("[{}]", rows.join(", ")), &options).unwrap();
        assert_eq!(game.graph().position_count(), 61);
    }
}
