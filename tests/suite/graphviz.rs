//! Comparisons with Graphviz itself.

use std::collections::{BTreeMap, BTreeSet};

use grundy::{GameGraph, Outcome, ReadOptions, SolveOptions, Source};

use crate::support::dot_programs::programs;
use crate::support::property::for_all;
use crate::support::{Run, Sandbox, annotate_with, files_in, moves, read_with, root};

/// Control characters separate the fields, since names may hold anything else.
const DUMP: &str = r#"
BEGIN { string get(obj_t o, string key) { return hasAttr(o, key) ? aget(o, key) : ""; } }
BEG_G { printf("G\002") }
N { printf("N\001%s\001%s\001%s\001%s\002", $.name, get($, "style"), get($, "game"), get($, "grundy")) }
E { printf("E\001%s\001%s\001%s\001%s\001%s\002", $.tail.name, $.head.name, get($, "style"), get($, "game"), get($, "winning")) }"#;

#[derive(Debug, Default)]
struct Seen {
    nodes: Vec<Vec<String>>,
    edges: Vec<Vec<String>>,
}

fn gvpr(text: &[u8]) -> Vec<Seen> {
    let output = assert_cmd::Command::new("gvpr").arg(DUMP).write_stdin(text).output().unwrap();
    let mut graphs: Vec<Seen> = Vec::new();
    for record in output.stdout.split(|&byte| byte == 2).filter(|record| !record.is_empty()) {
        let decode = |field: &[u8]| {
            String::from_utf8(field.to_vec()).unwrap_or_else(|_| field.iter().copied().map(char::from).collect())
        };
        let fields: Vec<String> = record.split(|&byte| byte == 1).skip(1).map(decode).collect();
        match record[0] {
            b'G' => graphs.push(Seen::default()),
            b'N' => graphs.last_mut().unwrap().nodes.push(fields),
            _ => graphs.last_mut().unwrap().edges.push(fields),
        }
    }
    graphs
}

type Reading = (BTreeSet<String>, BTreeSet<(String, String)>);

impl Seen {
    fn reading(&self, literal: bool) -> Reading {
        let counts = |style: &str, game: &str| {
            literal || if game.is_empty() { !style.contains("invis") } else { game == "true" }
        };
        let nodes: BTreeSet<_> =
            self.nodes.iter().filter(|node| counts(&node[1], &node[2])).map(|node| node[0].clone()).collect();
        let is_move =
            |edge: &&Vec<String>| counts(&edge[2], &edge[3]) && nodes.contains(&edge[0]) && nodes.contains(&edge[1]);
        let edges = self.edges.iter().filter(is_move).map(|edge| (edge[0].clone(), edge[1].clone())).collect();
        (nodes, edges)
    }

    fn edge_counts(&self) -> BTreeMap<&[String], usize> {
        let mut counts = BTreeMap::new();
        self.edges.iter().for_each(|edge| *counts.entry(&edge[..2]).or_default() += 1);
        counts
    }
}

fn reading(graph: &GameGraph) -> Reading {
    (graph.positions().map(|position| graph.name(position).to_owned()).collect(), moves(graph))
}

#[test]
#[ignore = "needs Graphviz"]
fn the_cases_read_as_gvpr_reads_them() {
    let mut compared = 0;
    for file in files_in("tests/data/dot")
        .into_iter()
        .filter(|file| !file.ends_with("bom.dot") && !file.ends_with("continuation_crlf.dot"))
    {
        let ours = Source::open(&file, &ReadOptions::new().literal(true))
            .and_then(|source| source.read_all())
            .unwrap_or_default();
        // gvpr prints the graphs before a syntax error, and later versions do not report it.
        let is_valid = !file.ends_with("invalid_early_close.dot");
        let theirs: Vec<_> =
            gvpr(&std::fs::read(&file).unwrap()).iter().filter(|_| is_valid).map(|seen| seen.reading(true)).collect();
        assert_eq!(ours.iter().map(|game| reading(game.graph())).collect::<Vec<_>>(), theirs, "{}", file.display());
        compared += theirs.len();
    }
    assert!(compared > 90);
}

#[test]
#[ignore = "needs Graphviz"]
fn random_programs_read_as_gvpr_reads_them() {
    for_all(500, programs(), |text| {
        let seen = gvpr(text.as_bytes());
        for literal in [true, false] {
            let options =
                ReadOptions::new().literal(literal).as_written(true).direction(grundy::read::game::Direction::Written);
            assert_eq!(
                reading(read_with("g.dot", &*text, &options).unwrap().graph()),
                seen[0].reading(literal),
                "{text}"
            );
        }
    });
}

#[test]
#[ignore = "needs Graphviz"]
fn annotation_keeps_every_edge_and_marks_the_right_ones() {
    let mut marked = 0;
    for_all(400, programs(), |text| {
        let game = read_with("g.dot", &*text, &ReadOptions::new().literal(true)).unwrap();
        let (graph, solution, mut dot) =
            (game.graph(), game.solve_with(&SolveOptions::new().loopy(true)).unwrap(), Vec::new());
        let has_unmarked = !grundy::annotate(&game, &solution, &mut dot).unwrap().is_empty();
        let (before, after) = (gvpr(text.as_bytes()), gvpr(&dot));
        assert_eq!(before[0].edge_counts(), after[0].edge_counts(), "{text}");
        for node in after[0].nodes.iter().filter(|node| !node[0].starts_with("grundy_legend")) {
            assert_eq!(node[3], solution.value(graph.find(&node[0]).unwrap()).to_string());
        }
        for edge in &after[0].edges {
            let wins = solution.outcome(graph.find(&edge[1]).unwrap()) == Outcome::P;
            assert!(
                (edge[4] == "true") == wins || (wins && has_unmarked),
                "{edge:?} in {}",
                String::from_utf8_lossy(&dot)
            );
            marked += usize::from(wins);
        }
    });
    assert!(marked > 500);
}

#[test]
#[ignore = "needs Graphviz"]
fn any_name_stays_distinct_and_is_shown_as_it_is() {
    let long = "long ".repeat(4000);
    let names = [
        "a\"b", "a\\", "a\\\\", "a\\\"b", "a\\nb", "a\nb", "\n", "\\N", "<b>x</b>", "&amp;", "&", "node", "开始",
        "a|b{c}", "", " ", "1a", "/*grundy*/", "x\\\ny", &long,
    ];
    let graph = GameGraph::from_moves(names.windows(2).map(|pair| (pair[0], pair[1]))).unwrap();
    let dot = annotate_with(&graph.clone().into(), &Default::default());
    assert_eq!(gvpr(&dot)[0].reading(true), reading(&graph));
    let short = GameGraph::from_moves(names[..19].windows(2).map(|pair| (pair[0], pair[1]))).unwrap();
    let svg = Run::of(
        assert_cmd::Command::new("dot").arg("-Tsvg").write_stdin(annotate_with(&short.into(), &Default::default())),
    );
    assert_eq!(svg.err, "");
    for shown in ["a\\", "a\\\\", "a\\nb", "\\N", "&lt;b&gt;x&lt;/b&gt;", "&amp;amp;", "a|b{c}", "开始"] {
        assert!(svg.out.contains(&format!(">{shown}</text>")), "{shown}");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn every_example_becomes_a_picture_with_no_complaint() {
    let sandbox = Sandbox::with(&[]);
    for file in files_in("graphs") {
        // The whole of tic-tac-toe is too large for a picture.
        let part = file.ends_with("tic-tac-toe.dot").then_some("--depth=2");
        let is_scored = file.ends_with("minimax.dot");
        let answer = if part.is_some() {
            ">D<"
        } else if is_scored {
            "best play scores"
        } else {
            ">0<"
        };
        let run = Run::of(sandbox.command("annotate --loopy -o out.svg").arg(&file).args(part));
        assert!(
            run.status == 0 && !run.err.contains("warning") && sandbox.text("out.svg").contains(answer),
            "{}: {run:?}",
            file.display()
        );
    }
    for (arguments, start) in [
        ("annotate chomp@2x3 -o out", &b"digraph"[..]),
        ("annotate nim@3 -T png -K neato -o out", b"\x89PNG"),
        ("sum nim@1000000 octal:0.77@5 -T pdf -o out", b"%PDF"),
    ] {
        assert_eq!(sandbox.run(arguments).err, "");
        assert!(
            std::fs::read(sandbox.path("out")).unwrap().windows(start.len()).take(80).any(|window| window == start)
        );
    }
    sandbox.run("annotate nim@3 -K nothing -o bad.svg").fails_with("Graphviz failed");
    assert!(!sandbox.path("bad.svg").exists());
    Run::of(sandbox.command("annotate -o two.svg").arg(root().join("tests/data/dot/multi_graph.dot"))).ok();
    assert!(sandbox.text("two.svg").contains(">a<") && sandbox.text("two.2.svg").contains(">c<"));
}

#[test]
#[ignore = "needs Graphviz"]
fn labels_have_the_text_that_graphviz_draws() {
    for (attributes, expected) in crate::labels::PLAIN_LABELS {
        let dot = format!("digraph G {{ n [{attributes}] }}");
        let drawn = Run::of(assert_cmd::Command::new("dot").arg("-Tjson").write_stdin(dot)).json();
        let spans = drawn["objects"][0]["_ldraw_"].as_array().unwrap().iter().filter(|step| step["op"] == "T");
        // Graphviz draws a line in several spans where its font changes, and each span has the height of its line.
        let (mut text, mut last_height) = (String::new(), None);
        for span in spans {
            let height = span["pt"][1].as_f64().unwrap();
            text += if last_height.replace(height).is_some_and(|last| last - height > 5.0) { "\n" } else { "" };
            // A current Graphviz draws one backslash where its JSON has two.
            text += &span["text"].as_str().unwrap().replace(r"\\", r"\");
        }
        assert!(text.lines().map(str::trim).eq(expected.lines()), "{attributes}: {text:?}");
    }
}
