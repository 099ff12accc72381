//! A file that is streamed in pieces gives the game that it was written from, and rules give one graph on any threads.

use grundy::read::game::{Direction, Keep};
use grundy::{Chomp, GameGraph, GraphBuilder, ReadOptions, Rule, Ruleset, Wythoff};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::Index;

use crate::support::invariants::describe;
use crate::support::property::{for_all, one_of};
use crate::support::{notes, read, read_with};

const PIECES: [Option<usize>; 4] = [None, Some(1), Some(90), Some(700)];

/// A file's name and how it is spelled: its head, a node, what follows the nodes, an edge, a separator and its tail.
type Spelling = (&'static str, [&'static str; 6]);

const SPELLINGS: &[Spelling] = &[
    (
        "g.json",
        [
            r#"{"directed": true, "graph": {}, "nodes": ["#,
            r#"{"id": "@", "n": [{}, {}]}"#,
            r#"], "links": ["#,
            r#"{"source": "@", "target": "%", "label": "$" }"#,
            ",\n",
            "]}",
        ],
    ),
    (
        "g.json",
        [
            r#"{"elements": {"nodes": ["#,
            r#"{"data": {"id": "@"}}"#,
            r#"], "edges": ["#,
            r#"{"data": {"source": "@", "target": "%", "label": "$"}}"#,
            ",",
            "]}}\n",
        ],
    ),
    ("g.json", [r#"{"nodes": ["#, r#""@""#, r#"], "edges": ["#, r#"["@", "%", "$"]"#, " , ", "]}"]),
    ("g.json", ["[", "", "", r#"{"move": "$", "from": "@", "to": "%"}"#, ",\r\n", "]"]),
    ("g.json", ["", "", "", r#"{"from": "@", "to": "%", "weight": 1.5, "action": "$"}"#, "\n", ""]),
    (
        "g.graphml",
        [
            r#"<graphml><key id="k" for="edge" attr.name="label"/><graph edgedefault="directed">"#,
            r#"<node id="@"><!-- <edge source="x" target="y"/> --></node>"#,
            "",
            r#"<edge source="@" target="%"><data key="k">$</data></edge>"#,
            "\n  ",
            "</graph></graphml>",
        ],
    ),
    (
        "g.graphml",
        [
            "<graphml><graph>",
            "<node id='@'/>",
            "",
            r#"<edge id="e" label="$" source="@" target="%" />"#,
            "\n",
            "</graph></graphml>",
        ],
    ),
    ("g.lp", ["", "", "", "move('@', \"%\",'$').", "", ""]),
    ("g.lp", ["", "node('@').", "/* \nmove(x, y).\n */", "edge('@',\n'%', '$'). % edge(x, y).\n", "", ""]),
    ("g.tgf", ["", "@", "\n#\n", "@ % $", "\r\n", ""]),
];

#[test]
fn streamed_formats_give_the_game_that_was_written() {
    let moves = vec((0..30usize, 0..30usize, one_of(&["a", "b", "né", "},{"])), 2..150);
    for_all(300, (one_of(SPELLINGS), one_of(&["p", "é", ""]), moves), |((file, spelling), stem, moves)| {
        let [head, node, middle, edge, separator, tail] = spelling;
        let (mut expected, name) = (GraphBuilder::new(), |number| format!("{stem}{number}"));
        let mut nodes = Vec::new();
        for number in (0..30).rev().filter(|_| !node.is_empty()) {
            expected.add_position(&name(number));
            nodes.push(node.replace('@', &name(number)));
        }
        let mut edges = Vec::new();
        for (from, to, label) in moves {
            expected.add_labelled_move(&name(from), &name(to), label);
            edges.push(edge.replace('@', &name(from)).replacen('%', &name(to), 1).replace('$', label));
        }
        let text = [head, &nodes.join(separator), middle, &edges.join(separator), tail].concat();
        let expected = describe(&expected.build().unwrap());
        for piece_bytes in PIECES {
            let game = read_with(file, &*text, &ReadOptions::new().piece_bytes(piece_bytes)).unwrap();
            assert_eq!((describe(game.graph()), notes(&game)), (expected.clone(), notes(&read(file, &*text).unwrap())));
        }
    });
}

/// Each change comes late in its file, where a piece or a guess cannot know of it.
#[test]
fn what_changes_the_meaning_of_other_items_is_seen_from_every_piece() {
    let items = |item: &str| (1..40).map(|to| item.replace('%', &to.to_string())).collect::<String>();
    let (links, nodes) = (items(r#"{"source": 0, "target": %}, "#), items(r#"{"id": %}, "#));
    let edges = items("<edge source='n0' target='n%'/><edge source='n0' target='n%'><data key='k'>x</data></edge>");
    let last = r#"{"source": 1, "target": 2}"#;
    let files = [
        ("g.json", format!(r#"{{"links": [{links} {last}], "directed": false}}"#)),
        ("g.json", format!(r#"{{"links": [{links} {last}], "nodes": [{nodes} {{"id": 0}}], "start": 3}}"#)),
        ("g.json", format!(r#"{{"links": [{links} {last}], "nodes": [{nodes} {{"name": "x"}}]}}"#)),
        ("g.json", format!(r#"{{"nodes": [{nodes} {{"id": 7}}], "links": [{links} {last}]}}"#)),
        ("g.json", format!(r#"{{"nodes": [{} "z"], "links": [{links} {last}]}}"#, items(r#""n%", "#))),
        ("g.json", format!(r#"{{"links": [{links} {{"source": 1, "target": 2, "directed": false}}]}}"#)),
        ("g.json", format!(r#"{{"links": [{links} {{"source": "\u0031", "target": null}}]}}"#)),
        ("g.json", format!(r#"{{"links": [{links} {last}], "links": [{last}]}}"#)),
        ("g.json", format!("[{links} {last},]")),
        ("g.json", format!("[{links} {last}] x")),
        ("g.graphml", format!("<graphml><graph>{edges}<key id='k' attr.name='label'/>{edges}</graph></graphml>")),
        ("g.graphml", format!("<graphml><graph>{edges}<node id='n1'/>{edges}<node id='n1'/></graph></graphml>")),
        ("g.graphml", format!("<graphml><graph>{edges}<edge source='a'/>{edges}</graph></graphml>")),
        ("g.graphml", format!("<graphml><graph>{edges}</graphml>")),
        ("g.lp", items("edge(a, b%).\n") + "move(c, d)."),
        ("g.lp", items("move(a, b%).\n") + "#const b3 = 4."),
        ("g.lp", items("p(a, b%).\n") + "q(c, d)."),
        ("g.lp", format!("move(a, b).\n%* \n{} *%", items("move(a, b%).\n"))),
    ];
    let mut errors = 0;
    for (file, text) in files {
        let summary = |piece_bytes| {
            let game = read_with(file, &*text, &ReadOptions::new().piece_bytes(piece_bytes));
            game.map(|game| (describe(game.graph()), notes(&game)))
        };
        assert!(PIECES.iter().all(|&piece_bytes| summary(piece_bytes) == summary(None)), "{text}");
        errors += usize::from(summary(None).is_err());
    }
    assert_eq!(errors, 11);
    let long = "edge(a, b).\n".repeat(10_000) + "move(c, d).";
    assert!(read_with("g.lp", long, &ReadOptions::new().as_written(true)).unwrap().graph().get("a").is_none());
}

/// In pieces of one byte, no item follows another, so the parser reads them all.
#[test]
fn items_of_a_known_pattern_read_as_the_parser_reads_them() {
    const VALUES: &[&str] = &[
        "", "0", "07", "-1", "1.5", "1.", "1e3", "X", "_", "a b", "a'b", "a\\n", "&amp;", "<", "é", "f(a)", "1..2",
        "\t",
    ];
    let files = [
        ("g.json", "[", r#"{"from": "@", "to": %, "n": $, "label": "$"},"#, r#"{"from": "a", "to": 1}]"#),
        ("g.json", r#"{"links": [[1, 2]], "nodes": ["#, r#"{"id": "@%$", "n": $},"#, "1, 2]}"),
        ("g.graphml", "<graphml><graph>", "<edge source='@' target=\"%\" label='$'/>\n", "</graph></graphml>"),
        ("g.graphml", "<graphml><graph>", "<node id='@%$'/><edge source='@' target='%'/>", "</graph></graphml>"),
        ("g.lp", "", "move(@, '%', $).\n", ""),
    ];
    let value = || {
        (1..90usize, 0..900usize)
            .prop_map(|(number, odd)| VALUES.get(odd).map_or(number.to_string(), |it| (*it).into()))
    };
    let mut games = 0;
    for_all(1000, (one_of(&files), vec((value(), value(), value()), 1..20)), |((file, head, item, tail), items)| {
        let items: String =
            items.iter().map(|(a, b, c)| item.replace('@', a).replace('%', b).replace('$', c)).collect();
        let summary = |piece_bytes| {
            let game = read_with(file, [head, &items, tail].concat(), &ReadOptions::new().piece_bytes(piece_bytes));
            game.map(|game| (describe(game.graph()), notes(&game)))
        };
        assert_eq!(summary(1 << 20), summary(1), "{items}");
        games += usize::from(summary(1).is_ok());
    });
    assert!((500..950).contains(&games), "{games}");
}

#[test]
fn a_byte_of_another_encoding_is_found_anywhere() {
    let texts: [(&str, &[u8]); 4] = [
        ("g.json", br#"[{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "a", "to": "caf?"}]"#),
        (
            "g.graphml",
            b"<graphml><graph><edge source='a' target='b'/><edge source='a' target='caf?'/></graph></graphml>",
        ),
        ("g.lp", b"move(a, b).\nmove(a, 'caf?')."),
        ("g.tgf", b"1 a\n2 caf?\n#\n1 2"),
    ];
    for (file, text) in texts {
        let bytes: Vec<u8> = text.iter().map(|&byte| if byte == b'?' { 0xe9 } else { byte }).collect();
        for piece_bytes in PIECES {
            let game = read_with(file, &*bytes, &ReadOptions::new().piece_bytes(piece_bytes)).unwrap();
            assert!(game.graph().get("café").is_some() && game.notes().len() == 1, "{file}");
        }
    }
}

/// In pieces of one byte, each row is the first of its piece, which only the general grammar reads.
#[test]
fn quoted_rows_and_arrows_read_like_the_general_grammar() {
    const NAMES: &[&str] =
        &["a b", "a,b", "", "source", "'=1", "a\"\"b", "a\\", "a-b", "a: b", "x=>y", "é", "(a", "#", "a\tb"];
    const ENDINGS: &[&str] =
        &["", "", "", " ", ";", ",", ",x", ",\"y,z\"", " x", " -> p1", ", p2", ": take", "x", " # why"];
    let name = || {
        (0..30usize, 0..300usize)
            .prop_map(|(number, odd)| NAMES.get(odd).map_or(format!("p{number}"), |it| (*it).into()))
    };
    let tables = [("", " -> "), ("", ","), ("", " "), ("\"source\",\"target\",\"label\"\n", ","), ("from\tto\n", "\t")];
    let rows = vec((name(), name(), 0..40, any::<Index>()), 1..100);
    let mut moves = 0;
    for_all(
        1500,
        (one_of(&tables), any::<bool>(), one_of(ENDINGS), rows),
        |((header, between), quoted, ending, rows)| {
            let mut text = header.to_owned();
            for (from, to, oddity, index) in rows {
                let quote = if quoted != (oddity == 0) { "\"" } else { "" };
                let ending = [index.get(ENDINGS), ending, "\r"].get(oddity as usize % 20).copied().unwrap_or("");
                text += &format!("{quote}{from}{quote}{between}{quote}{to}{quote}{ending}\n");
            }
            let summary = |piece_bytes| {
                let options = ReadOptions::new().piece_bytes(piece_bytes).direction(Direction::Written);
                read_with("input", &*text, &options)
                    .map(|game| (describe(game.graph()), notes(&game), game.graph().move_count()))
            };
            assert_eq!(summary(None), summary(Some(1)), "{text}");
            moves += summary(None).map_or(0, |summary| summary.2);
        },
    );
    assert!(moves > 10_000, "{moves}");
}

#[test]
fn leaving_out_the_names_of_moves_changes_nothing_else() {
    const LISTS: &[&str] = &[
        "[label=x]",
        "[label=\"a ] b\", color=red]",
        "[label=1 style=invis]",
        "[label=x][dir=back]",
        "[label=\"a\"+\"b\"]",
        "[label=1a=2]",
    ];
    for_all(100, vec((0..20, 0..20, one_of(LISTS)), 1..60), |edges| {
        let edges: String = edges.iter().map(|(from, to, list)| format!("p{from} -> p{to} {list};\n")).collect();
        let text = format!("digraph {{ subgraph cluster_a {{ label=Legend; x }}\n{edges}}}");
        let summary = |text: &str, keeps| {
            let options = ReadOptions::new().keep(Keep::Nothing).keep_move_labels(keeps).as_written(true);
            let game = read_with("g.dot", text, &options).unwrap();
            (describe(game.graph()), game.notes().len())
        };
        let mut expected = summary(&text, true);
        expected.0.0.iter_mut().flat_map(|row| &mut row.2).for_each(|option| option.1 = None);
        assert_eq!(summary(&text, false), expected);
    });
}

/// Subtracts a number up to 60. Several moves reach 0, only some have names, and one position has very many.
#[derive(Clone, Copy)]
struct Lopsided;

impl Ruleset for Lopsided {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &heap: &u32) -> impl Iterator<Item = (u32, u32)> {
        let count = [(0, 0), (5000, 3000), (3000, 300_000)].iter().find(|it| it.0 == heap).map_or(60, |it| it.1);
        (1..=count).map(move |taken| (taken, heap.saturating_sub(taken)))
    }

    fn position_name(&self, heap: &u32) -> String {
        heap.to_string()
    }

    fn move_name(&self, taken: &u32) -> Option<String> {
        taken.is_multiple_of(3).then(|| taken.to_string())
    }
}

#[test]
fn shared_rules_give_the_graph_that_one_thread_builds() {
    for threads in [1, 3] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let built_in = |rule: &str, position| rule.parse::<Rule>().unwrap().graph(position, 100_000);
            for (shared, alone) in [
                (
                    GameGraph::from_shared_ruleset(Lopsided, 5000, 10_000),
                    GameGraph::from_ruleset(&Lopsided, 5000, 10_000),
                ),
                (built_in("wythoff", "30,41"), GameGraph::from_ruleset(&Wythoff, [30, 41], 100_000)),
                (built_in("chomp", "7x8"), GameGraph::from_ruleset(&Chomp, vec![8; 7], 100_000)),
                (built_in("chomp", "5,3,3,0"), GameGraph::from_ruleset(&Chomp, vec![5, 3, 3, 0], 100_000)),
                (built_in("chomp", "61,1"), GameGraph::from_ruleset(&Chomp, vec![61, 1], 100_000)),
            ] {
                assert!(describe(&shared.unwrap()) == describe(&alone.unwrap()));
            }
            let refusal = GameGraph::from_shared_ruleset(Lopsided, 5000, 5000).unwrap_err();
            assert_eq!(refusal.kind(), grundy::base::error::ErrorKind::TooLarge);
        });
    }
}
