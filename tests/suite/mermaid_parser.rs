//! Mermaid as Mermaid reads it: its odd corners, and a comparison with its own parser.

use std::collections::BTreeSet;

use grundy::read::Format;
use grundy::read::game::Direction;
use grundy::{GameGraph, ReadOptions};
use serde_json::{Value, json};

use crate::support::property::{Dice, for_all};
use crate::support::{Run, Sandbox, assert_messages, assert_readings, read, read_with, root};

/// Diagrams as people write them, with their games.
const WRITTEN: &[(&str, &str)] = &[
    ("stateDiagram-v2\na --> b : x; b --> c", "a>b b>c"),
    ("stateDiagram-v2\na : top; a --> b : x#59; y", "a>b"),
    ("stateDiagram-v2\na --> b\nNote right of a: hi; b --> c", "a>b b>c"),
    ("stateDiagram-v2\nState \"two\" AS a\nDirection LR\na --> b", "a>b"),
    ("stateDiagram-v2\na --> b\nNOTE left of a\nthe end note says x --> y\nEnd Note\nb --> c", "a>b b>c"),
    ("flowchart TD\nA .-> B ..-> C", "A>B B>C"),
    ("graph\nA .-> B", "A>B"),
    ("flowchart TD\nA -- take\n  one --> B", "A>B"),
    ("flowchart TD\nA == take\none ==> B -. take\ntwo .-> C", "A>B B>C"),
    ("flowchart TD\nA--oB--xC", "A>B B>C"),
    ("flowchart TD\na--ob\nb-- one-->c", "a>b b>c"),
    ("flowchart TD\na x--> b", "a>b"),
    ("flowchart TD\na --> b\nclick a \"x;y\"; b --> c", "a>b b>c"),
];

#[test]
fn what_mermaid_takes_is_read() {
    assert_readings("input", &ReadOptions::default(), WRITTEN);
    let over = "stateDiagram-v2\na --> b\nb --> [*] : Game over";
    assert_readings("input", &ReadOptions::default(), &[(over, "a>b")]);
}

#[test]
fn each_doubt_is_settled_by_either_edit() {
    // The statements, a part of the error, and the statements and the game after each edit.
    let cases = [
        ("a--one-->b", "`o` for an arrowhead", [("a-- one-->b", "a>b"), ("a--o ne-->b", "a>ne ne>b")]),
        ("a==x2==>b", "`x` for an arrowhead", [("a== x2==>b", "a>b"), ("a==x 2==>b", "2>b a>2")]),
        ("a--one two-->b", "`o` for an arrowhead", [("a-- one two-->b", "a>b"); 2]),
        ("a--x-->b", "`x` for an arrowhead", [("a-- x-->b", "a>b"); 2]),
        ("dev---ops", "`ops` could be a name", [("dev---o ps", "dev>ps"); 2]),
        ("a-->b\nx-->y", "`x` could be a node", [("a-->b\nx -->y", "a>b x>y"), ("a-->b\n-->y", "a>b b>y")]),
        ("A -- B\nB --> C", "`B` could be a node", [("A --> B\nB --> C", "A>B B>C"), ("A -- \"B\nB\" --> C", "A>C")]),
        (
            "top -- mid\nlow --> fin\ntop --> low",
            "`low` could be a node",
            [("top --> mid\nlow --> fin", "low>fin top>mid"); 2],
        ),
    ];
    let in_states = [
        (
            "a --> b : one; two",
            "`two` could be part",
            [("a --> b : one#59; two", "a>b"), ("a --> b : one\ntwo", "a>b two")],
        ),
        (
            "a --> b\nb --> [*] : take",
            "could be a move",
            [("a --> b\nb --> over : take", "a>b b>over"), ("a --> b", "a>b")],
        ),
    ];
    for (header, cases) in [("flowchart TD", &cases[..]), ("stateDiagram-v2", &in_states[..])] {
        for (statements, said, edits) in cases {
            let text = format!("{header}\n{statements}");
            assert!(read("input", text.as_str()).is_err(), "{text}");
            assert_messages("input", &ReadOptions::default(), &[(&text, said)]);
            for (statements, game) in edits {
                assert_readings("input", &ReadOptions::default(), &[(&format!("{header}\n{statements}"), game)]);
            }
        }
    }
}

/// What Mermaid sees in each of `diagrams`.
fn seen_by_mermaid(diagrams: &[String], arguments: &[&str]) -> Vec<Value> {
    let mut command = assert_cmd::Command::new("node");
    command.arg(root().join("tests/parsers/with_mermaid.js")).args(arguments).write_stdin(json!(diagrams).to_string());
    let seen: Vec<Value> = Run::of(&mut command).ok().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(seen.len(), diagrams.len());
    seen
}

/// A move by the texts of its ends, with its own. Blanks are run together, as a browser does.
type Move = [String; 3];

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn our_moves(graph: &GameGraph) -> BTreeSet<Move> {
    let from =
        |at| graph.labelled_options(at).map(move |(to, label)| [graph.label(at), graph.label(to), label.unwrap_or("")]);
    graph.positions().flat_map(from).map(|texts| texts.map(spaced)).collect()
}

/// The visible links that Mermaid has `seen`, apart from those of `[*]`. Of several between two nodes, it is the first.
fn their_moves(seen: &Value) -> BTreeSet<Move> {
    let mut pairs = BTreeSet::new();
    let mut moves = BTreeSet::new();
    for link in seen["links"].as_array().unwrap() {
        let [from, to, label] = ["from", "to", "label"].map(|key| link[key].as_str().unwrap());
        if from != "root_start" && to != "root_end" && link["stroke"] != "invisible" && pairs.insert((from, to)) {
            let [from, to] = [from, to].map(|id| seen["nodes"][id].as_str().unwrap());
            moves.insert([from, to, label].map(spaced));
        }
    }
    moves
}

const NAMES: &[&str] = &["a", "B", "c1", "2", "one", "x", "o", "box", "n_1", "heap-2", "v", "End", "é", "1.5", "xor"];
const TEXTS: &[&str] = &["take", "take 1", "one", "x", "a-b", "1.5", "#quot;q#quot;", "two<br>lines", "up, down", "é"];

fn random_node(dice: &mut Dice) -> String {
    let name = dice.pick(NAMES);
    let shapes = ["", "", "", "[_]", "(_)", "((_))", "{_}", "([_])", "[\"_\"]", ">_]", "[/_/]", "{{_}}", ":::hot"];
    format!("{name}{}", dice.pick(&shapes).replace('_', &format!("{name} {}", dice.pick(TEXTS))))
}

fn random_flowchart(dice: &mut Dice) -> String {
    let links = [
        "-->", "-->", "--->", "==>", "-.->", "-..->", ".->", "--o", "--x", "---", "-.-", "===", "<-->", " o--o",
        " x--x", "~~~", "-->|_|", "--> |\"_\"|", "-- _ -->", "--_-->", "== _ ==>", "-. _ .->", "-- \"_\" -->",
        "-- _\n_ -->",
    ];
    let others = ["%% a --> z", "subgraph g\ndirection LR\nend", "classDef hot fill:#f00", "accTitle: a --> z"];
    let mut text = dice.pick(&["flowchart TD\n", "graph LR;", "graph\n"]).to_owned();
    for _ in 0..=dice.below(3) {
        text += &random_node(dice);
        for _ in 0..=dice.below(2) {
            let [before, after] = [(); 2].map(|()| dice.pick(&[" ", " ", ""]));
            text += &format!("{before}{}{after}", dice.pick(&links).replace('_', dice.pick(TEXTS)));
            text += &random_node(dice);
            if dice.one_in(6) {
                text += &format!(" & {}", random_node(dice));
            }
        }
        text += dice.pick(&["\n", "\n  ", ";", ";\n", "\r\n"]);
        if dice.one_in(5) {
            text += &format!("\n{}\n", dice.pick(&others));
        }
    }
    text
}

fn random_state_diagram(dice: &mut Dice) -> String {
    let statements = [
        "@ --> $",
        "@-->$",
        "@ --> $ : _",
        "@ --> $: _; $ --> z",
        "@ --> $:_;",
        "[*] --> @",
        "@ --> [*]",
        "@:::hot --> $",
        "state \"q _\" as q\nq --> @",
        "State k <<choice>>\n@ --> k",
        "note left of @ : _",
        "Note right of @\n$ --> z\nend note",
        "%% @ --> z",
        "direction LR",
        "r : r _\n@ --> r",
        "state G {\nu --> w\n}",
        "classDef hot fill:#f00",
    ];
    let mut text = "stateDiagram-v2\n".to_owned();
    for _ in 0..=dice.below(4) {
        let statement = dice.pick(&statements).replace('_', dice.pick(TEXTS));
        text += &statement.replace('@', dice.pick(NAMES)).replace('$', dice.pick(NAMES));
        text += dice.pick(&["\n", "\n  ", "\r\n"]);
    }
    text
}

#[test]
#[ignore = "needs Mermaid"]
fn the_reader_finds_the_links_that_mermaid_does() {
    let mut diagrams: Vec<_> = WRITTEN.iter().map(|(text, _)| (*text).to_owned()).collect();
    for_all(1000, Dice::with_rolls(120), |mut dice| {
        diagrams.push(if dice.one_in(3) { random_state_diagram(&mut dice) } else { random_flowchart(&mut dice) });
    });
    let options = ReadOptions::new().format(Format::Mermaid).direction(Direction::Written).as_written(true);
    let mut failures = Vec::new();
    let mut compared = 0;
    for (index, (text, seen)) in diagrams.iter().zip(seen_by_mermaid(&diagrams, &[])).enumerate() {
        if seen.get("error").is_some() {
            assert!(index >= WRITTEN.len(), "{text:?}: {seen}");
            continue;
        }
        compared += 1;
        let theirs = their_moves(&seen);
        let ends = |moves: &BTreeSet<Move>| moves.iter().map(|it| it[..2].to_vec()).collect::<BTreeSet<_>>();
        // Which label a link keeps if it is written twice is our own choice.
        let has_twins = theirs.len() < seen["links"].as_array().unwrap().len();
        match read_with("input.mmd", text.as_str(), &options).map(|game| our_moves(game.graph())) {
            Ok(ours) if ours == theirs || (has_twins && ends(&ours) == ends(&theirs)) => {}
            ours => failures
                .push(format!("{text:?}\n  ours: {:?}\n  theirs: {theirs:?}", ours.map_err(|it| it.to_string()))),
        }
    }
    assert!(failures.is_empty(), "{} of {compared} differ:\n{}", failures.len(), failures.join("\n"));
    assert!(compared > 500, "{compared}");
}

/// A chain of positions whose names and moves mean something to Mermaid or to JavaScript, and its export.
fn awkward_export(arguments: &str) -> (BTreeSet<Move>, String) {
    let names = [
        "constructor", "toString", "valueOf", "hasOwnProperty", "__proto__", "end", "1end", "o", "x", "2x", "v",
        "default", "go direction LR", "direction\u{2003}TB", "redirection", "LR", "style a:#f;", "%%{init: {}}%%",
        "a\"b", "<b>", "`c`", "ﬂ°amp¶ß", "$$x$$", "a --> b", "e1@", "click", "_self", "accTitle", "1. one", "subgraph",
    ];
    let links: Vec<_> =
        names.windows(2).map(|pair| json!({"source": pair[0], "target": pair[1], "label": pair[0]})).collect();
    let export = Sandbox::with(&[]).pipe(&json!(links).to_string(), &format!("export - -T mermaid{arguments}")).ok();
    (names.windows(2).map(|pair| [pair[0], pair[1], pair[0]].map(spaced)).collect(), export)
}

#[test]
fn an_export_of_awkward_names_reads_back() {
    for arguments in ["", " --values"] {
        let (moves, export) = awkward_export(arguments);
        assert!(export.contains("direction#32;LR") && !export.contains("  constructor"), "{export}");
        assert_eq!(our_moves(read("input.mmd", export).unwrap().graph()), moves);
    }
}

#[test]
#[ignore = "needs Mermaid"]
fn mermaid_draws_every_move_of_an_export() {
    let (moves, export) = awkward_export("");
    let seen = seen_by_mermaid(&[export, awkward_export(" --values").1], &["--render"]);
    assert!(seen.iter().all(|seen| seen.get("error").is_none()), "{seen:?}");
    assert_eq!(their_moves(&seen[0]), moves);
    assert_eq!(their_moves(&seen[1]).len(), moves.len());
}
