//! Exports keep labels, endings and other attributes, and can add the values.

use std::collections::BTreeMap;

use grundy::read::game::Keep;
use grundy::write::export::ExportFormat;
use grundy::{Ending, GameGraph, GraphBuilder, ReadOptions};
use proptest::prelude::*;
use serde_json::json;

use crate::support::property::{for_all, one_of};
use crate::support::{Sandbox, notes, read_with};

const FORMATS: [ExportFormat; 5] =
    [ExportFormat::Dot, ExportFormat::Edges, ExportFormat::Csv, ExportFormat::GraphMl, ExportFormat::Json];
const KEYS: &[&str] =
    &["color", "weight", "to", "source", "target_x", "name", "type", "my key", "é", "=x", "a,b", "it's"];

fn texts() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "X.", " ", "\n", "\"", "'", "\\", "\\n", ",", ";", "#", "&amp;", "<b>", "{", "|", "=1", "é", "source", "7",
    ];
    prop::collection::vec(one_of(&pieces), 0..4).prop_map(|pieces| format!("{}z", pieces.concat()))
}

#[test]
fn every_format_gives_back_labels_endings_and_attributes() {
    let endings = [None, Some(Ending::Win), Some(Ending::Loss), Some(Ending::Draw), Some(Ending::Nimber(7))];
    let position =
        (prop::option::of(texts()), prop::collection::btree_map(one_of(KEYS), texts(), 0..3), one_of(&endings));
    for_all(300, prop::collection::vec(position, 4), |positions| {
        let mut builder = GraphBuilder::new();
        builder.add_move("n0", "n1").add_labelled_move("n0", "n2", "go");
        for (index, (label, attributes, ending)) in positions.iter().enumerate() {
            let name = &format!("n{index}");
            builder.set_label(name, label.as_deref().unwrap_or(name));
            attributes.iter().for_each(|(key, value)| _ = builder.add_attribute(name, key, value));
            ending.filter(|_| index > 0).inspect(|&ending| _ = builder.set_ending(name, ending));
        }
        let graph = builder.build().unwrap();
        for format in FORMATS {
            // In JSON and GraphML, `name` is the label of a node that has no other.
            let facts = |graph: &GameGraph| -> BTreeMap<_, _> {
                let of = |at| {
                    let attributes: Vec<_> =
                        KEYS.iter().map(|key| graph.attribute(at, key).map(str::to_owned)).collect();
                    let label = graph.attribute(at, "name").is_none().then(|| graph.label(at).to_owned());
                    (graph.name(at).to_owned(), (label, graph.ending(at), attributes, graph.options(at).len()))
                };
                graph.positions().map(of).collect()
            };
            let mut text = Vec::new();
            grundy::export(&graph, format, &mut text).unwrap();
            let shown = String::from_utf8(text.clone()).unwrap();
            let again =
                read_with("export", text, &ReadOptions::new().keep(Keep::Attributes).play(grundy::Play::Normal))
                    .unwrap_or_else(|error| panic!("{error}\n{shown}"));
            assert_eq!((facts(again.graph()), &*notes(&again)), (facts(&graph), ""), "{shown}");
        }
    });
}

const JSON: &str = r#"{"nodes": [{"id": "a", "label": "Top", "depth": 0, "seen": true}, {"id": "b", "depth": 1.5, "terminal": "draw"}, {"id": "c"}],
 "links": [{"source": "a", "target": "b", "label": "wait", "weight": 2, "note": "it's {x}"}, {"source": "a", "target": "c", "fast": false}]}"#;

#[test]
fn typed_values_keep_their_types_and_moves_their_attributes() {
    let sandbox = Sandbox::with(&[("g.json", JSON)]);
    let expected: serde_json::Value = serde_json::from_str(JSON).unwrap();
    for format in ["json", "graphml", "edges"] {
        let again = sandbox.pipe(&sandbox.run(&format!("export g.json -T {format}")).ok(), "export - -T json").json();
        assert_eq!([&again["nodes"], &again["edges"]], [&expected["nodes"], &expected["links"]], "{format}");
    }
    for format in ["dot", "csv"] {
        let again = sandbox.pipe(&sandbox.run(&format!("export g.json -T {format}")).ok(), "export - -T json").json();
        assert_eq!(
            again["edges"][0],
            json!({"source": "a", "target": "b", "label": "wait", "weight": "2", "note": "it's {x}"})
        );
    }
}

#[test]
fn values_are_added_in_every_format() {
    let sandbox = Sandbox::with(&[("g.json", JSON), ("loop.txt", "a b\nb a\n")]);
    let csv = "source,target,label,source_label,source_depth,source_seen,grundy,outcome,terminal,weight,note,winning,fast\n\
               a,b,wait,Top,0,true,,N,,2,\"it's {x}\",false,\na,c,,Top,0,true,,N,,,,true,false\nb,,,,1.5,,,D,draw,,,,\nc,,,,,,0,P,,,,,\n";
    assert_eq!(sandbox.run("export g.json --values -T csv").ok(), csv);
    for format in ["dot", "edges", "csv", "graphml", "json"] {
        let solved = sandbox.run(&format!("export g.json --values -T {format}")).ok();
        let table = sandbox.pipe(&solved, "solve - --format csv --columns attr:grundy,attr:outcome,label --no-header");
        assert_eq!((&*table.out, &*table.err), (",N,Top\n,D,b\n0,P,c\n", ""), "{solved}");
        let moves = &sandbox.pipe(&solved, "export - -T json").json()["edges"];
        assert_eq!([0, 1].map(|index| moves[index]["winning"].to_string().replace('"', "")), ["false", "true"]);
    }
    let misere = sandbox.run("export g.json --values --misere -T json").json();
    assert_eq!([&misere["nodes"][0]["grundy"], &misere["nodes"][0]["outcome"]], [&json!(null), &json!("D")]);
    assert!(sandbox.run("export loop.txt --values --loopy").ok().contains(r#"a [grundy="inf()", outcome=D]"#));
    sandbox.pipe(&sandbox.run("export chomp@2x3 --values").ok(), "check -").ok();
}

#[test]
fn a_drawing_keeps_its_look_but_not_what_has_been_applied() {
    let drawing = r#"digraph { node [shape=box] a [label=<<b>A</b>>] b [shape=record, label="{x|y}", winner=X] c [winner=O]
        b -> a [dir=back, color=red, key=k] a -> c }"#;
    let sandbox = Sandbox::with(&[("g.dot", drawing)]);
    let exported = sandbox.run("export g.dot --direction drawn --results X=first,O=second").ok();
    let expected = "digraph {\n  graph [play=normal, player_from=none, players=\"X,O\"];\n  a [label=<<b>A</b>>, shape=box];\n  b [label=\"{x|y}\", terminal=loss, shape=record, winner=X];\n  \
                    c [terminal=win, shape=box, winner=O];\n  a -> b [color=red];\n  a -> c;\n}\n";
    assert_eq!(exported, expected);
    assert_eq!(sandbox.pipe(&exported, "solve -").err, "");
}

#[test]
fn a_reduction_keeps_the_label_and_attributes_of_the_position_that_stays() {
    let sandbox = Sandbox::with(&[(
        "g.dot",
        "digraph { a -> {b c d}; b [label=First, k=1] c [label=Second, k=2] d [terminal=loss] }",
    )]);
    let run = sandbox.run("export g.dot --reduce -T json");
    assert!(run.err.contains("merged into First: Second"));
    assert_eq!(
        run.json()["nodes"],
        json!([{"id": "a", "start": true}, {"id": "b", "label": "First", "k": "1"}, {"id": "d", "terminal": "loss"}])
    );
}

#[test]
fn attributes_alone_add_no_row_to_a_table() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { a -> b -> c; a [label=A] c [label=C, color=red] }")]);
    assert_eq!(
        sandbox.run("export g.dot -T csv").ok(),
        "source,target,source_label,target_label,target_color\na,b,A,,\nb,c,,C,red\n"
    );
}
