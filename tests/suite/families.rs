//! `grundy batch` on files and pipes of many graphs, and on rules.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use grundy::base::words::Words;
use grundy::{GraphGame, ReadOptions, Rule, SolveOptions, Source, Sum, Token};
use serde_json::{Value, json};

use crate::support::deadline::before_deadline;
use crate::support::{Run, Sandbox, run};

fn rows(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(jsonl: &str, key: &str) -> Value {
    rows(jsonl).iter().map(|row| row[key].clone()).collect()
}

type Edges = Vec<(usize, usize)>;

fn graph6(count: usize, edges: &Edges) -> String {
    let pairs = (1..count).flat_map(|high| (0..high).map(move |low| (low, high)));
    let bits: Vec<_> = pairs.map(|(a, b)| edges.contains(&(a, b)) || edges.contains(&(b, a))).collect();
    let digit = |six: &[bool]| (0..6).fold(0, |digit, at| 2 * digit + u8::from(six.get(at) == Some(&true)));
    [count as u8].into_iter().chain(bits.chunks(6).map(digit)).map(|digit| char::from(63 + digit)).collect::<String>()
        + "\n"
}

fn dot(count: usize, edges: &Edges) -> String {
    let vertices: String = (0..count).map(|vertex| format!("{vertex}; ")).collect();
    let edges: String = edges.iter().map(|(a, b)| format!("{a} -- {b}; ")).collect();
    format!("graph {{\n{vertices}\n{edges}}}\n")
}

fn random_graphs(how_many: usize) -> Vec<(usize, Edges)> {
    let mut chance = fastrand::Rng::with_seed(1);
    let mut graph = |_| {
        let count = chance.usize(1..7);
        let pairs = (1..count).flat_map(|high| (0..high).map(move |low| (low, high)));
        (count, pairs.filter(|_| chance.bool()).collect())
    };
    (0..how_many).map(&mut graph).collect()
}

/// The values are those of OEIS A002187, A316632 and A316533. The larger boards are past what is solved with no search.
#[test]
fn published_values_of_node_kayles() {
    let path = |n: usize| graph6(n, &(1..n).map(|at| (at - 1, at)).collect());
    let grid = |n: usize| {
        let down = (0..3 * n).filter(|at| at % 3 > 0).map(|at| (at - 1, at));
        graph6(3 * n, &down.chain((3..3 * n).map(|at| (at - 3, at))).collect())
    };
    let petersen = |n: usize| {
        graph6(2 * n, &(0..n).flat_map(|at| [(at, (at + 1) % n), (at, n + at), (n + at, n + (at + 2) % n)]).collect())
    };
    let values = |text: String| {
        column(
            &Sandbox::with(&[("all.g6", &text)]).run("batch --game node-kayles all.g6 --format jsonl").ok(),
            "grundy",
        )
    };
    assert_eq!(
        values((1..=20).map(path).collect()),
        json!([1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0])
    );
    assert_eq!(values((1..=10).map(grid).collect()), json!([2, 1, 1, 0, 3, 3, 2, 2, 2, 3]));
    assert_eq!(values((5..=14).map(petersen).collect()), json!([1, 0, 1, 0, 1, 0, 0, 0, 1, 0]));
}

#[test]
#[ignore = "needs nauty"]
fn the_recipe_counts_the_connected_graphs_of_seven_vertices() {
    let page = std::fs::read_to_string(crate::support::root().join("docs/recipes.md")).unwrap();
    let block = |opening: &str| page.split_once(opening).unwrap().1.split("```").next().unwrap().to_owned();
    let script = block("```sh\n").replace("geng", "nauty-geng");
    let printed = Sandbox::with(&[]).shell(&script).ok();
    assert_eq!(printed, block("```text\n"));
    assert!(printed.contains("7,0,170\n7,1,130\n7,2,129\n7,3,398\n7,4,26\n"));
}

#[test]
fn every_way_to_a_family_gives_the_rows_of_its_graphs_read_whole() {
    let graphs = random_graphs(400);
    let in_graph6: String = graphs.iter().map(|(count, edges)| graph6(*count, edges)).collect();
    let in_dot: String = graphs.iter().map(|(count, edges)| dot(*count, edges)).collect();
    let sandbox = Sandbox::with(&[("all.g6", &in_graph6), ("all.dot", &in_dot)]);
    sandbox.write(
        "windows.g6",
        [0xfeff]
            .into_iter()
            .chain(in_graph6.replace('\n', "\r\n").encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(in_graph6.as_bytes()).unwrap();
    sandbox.write("all.g6.gz", packed.finish().unwrap());
    let boards = Source::from_bytes("all.dot", &*in_dot, &ReadOptions::new()).unwrap().read_boards().unwrap();
    for game in ["node-kayles", "arc-kayles --misere", "geography@0", "edge-geography@0"] {
        let facts = |input: &str, arguments: &str| {
            let printed = sandbox.pipe(input, &format!("batch --game {game} --format jsonl {arguments}")).ok();
            ["graph", "vertices", "edges", "start", "grundy", "outcome"].map(|key| column(&printed, key))
        };
        let whole = facts("", "all.dot");
        let (name, start) =
            game.split(' ').next().unwrap().split_once('@').unwrap_or((game.split(' ').next().unwrap(), ""));
        let options = SolveOptions::new().misere(game.ends_with("misere"));
        for (index, (board, _)) in boards.iter().enumerate() {
            let rule = Rule::on_graph(GraphGame::from_word(name).unwrap(), board);
            let searched = Sum::new([Token::from_rule(&rule, start, &options).unwrap()]).solve().unwrap();
            assert_eq!((&whole[0][index], &whole[2][index]), (&json!(index + 1), &json!(board.edge_count())));
            assert_eq!(whole[4][index], searched.value.finite().unwrap().get());
            assert_eq!(whole[5][index], searched.outcome.letter());
        }
        for arguments in ["all.g6", "all.g6 -j 1", "all.g6 -j 5", "all.g6.gz", "windows.g6"] {
            assert_eq!(facts("", arguments), whole, "{game} {arguments}");
        }
        assert_eq!(facts(&in_graph6, "--from graph6 -"), whole);
        assert_eq!(facts(&in_graph6, "--from graph6"), whole);
        assert_eq!(facts(&in_dot, "--from dot -"), whole);
    }
}

#[test]
fn a_family_longer_than_a_block_keeps_its_order_and_its_lines() {
    let graphs: String = (0..3000)
        .map(|at| format!("// graph {at}\ndigraph {{ \"}} graph {{ {at}\" -> end /* }} digraph {{ */ }}\n"))
        .collect();
    let sandbox = Sandbox::with(&[("all.dot", &(graphs + "digraph { a -> }\ndigraph { last }"))]);
    let run = sandbox.run("batch all.dot --format jsonl");
    let rows = rows(&run.out);
    assert!((0..3000).all(|at| rows[at]["start"] == format!("}} graph {{ {at}") && rows[at]["graph"] == at + 1));
    assert!(rows[3000]["error"].as_str().unwrap().starts_with("line 6001: "), "{}", rows[3000]);
    assert_eq!((&rows[3001]["start"], rows.len(), run.status), (&json!("last"), 3002, 2));
}

#[test]
fn a_brace_too_many_gives_no_winner() {
    let text = "digraph { a -> b } graph [x=y]; b -> c }\ndigraph { x }\n// grundy play: misere\ndigraph { y }";
    let printed = Sandbox::with(&[("all.dot", text)]).run("batch all.dot --format jsonl").out;
    assert_eq!(column(&printed, "status"), json!(["error", "ok", "ok"]));
    assert_eq!(column(&printed, "outcome"), json!([null, "P", "N"]));
}

#[test]
fn a_missing_brace_costs_one_graph() {
    let text = "digraph { a }\ndigraph { a -> b\nstrict digraph { c }\ndigraph { d\n  digraph inner { e } }";
    let printed = Sandbox::with(&[("all.dot", text)]).run("batch all.dot --format jsonl").out;
    assert_eq!(column(&printed, "start"), json!(["a", null, "c", null]));
    assert_eq!(rows(&printed)[1]["error"], "line 2: this `{` is never closed");
}

#[test]
fn a_family_may_be_empty_have_a_title_or_repeat_one_slip() {
    let sandbox = Sandbox::with(&[
        ("none.g6", ""),
        ("titled.g6", "All rings\r\n\r\nBw\r\nC\r\n"),
        ("many.g6", &"Cl\n".repeat(5000)),
    ]);
    for arguments in ["none.g6", "--from graph6 -"] {
        assert_eq!(sandbox.run(&format!("batch {arguments} --summary --format jsonl")).json()["graphs"], 0);
    }
    let printed = sandbox.run("batch --game node-kayles titled.g6 --skip-lines 1 --format jsonl").out;
    assert_eq!(column(&printed, "graph6"), json!(["Bw", "C"]));
    assert!(rows(&printed)[1]["error"].as_str().unwrap().starts_with("line 4: "));
    let told = sandbox.run("batch many.g6 --summary").err;
    assert!(told.matches("is undirected").count() == 1 && told.contains("4999 messages"), "{told}");
    assert_eq!(sandbox.pipe("&A?\n&AO\n", "batch --from graph6 --summary --format jsonl").json()["without_start"], 1);
    if cfg!(unix) {
        assert_eq!(sandbox.shell("(grundy batch many.g6; echo $? >&2) | head -1").err, "2\n");
    }
}

#[test]
fn rows_come_while_the_pipe_is_open_and_end_with_their_reader() {
    for (format, graph) in [("graph6", "Cl\n"), ("dot", "graph { a -- b -- c -- d -- a }\n")] {
        before_deadline(move || {
            let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
            command.args(["batch", "--game", "node-kayles", "--format", "jsonl", "--from", format, "-"]);
            let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
            input.write_all(graph.as_bytes()).unwrap();
            for number in 1..5 {
                input.write_all(graph.as_bytes()).unwrap();
                let row = rows(&output.next().unwrap().unwrap()).remove(0);
                assert_eq!((&row["graph"], &row["grundy"]), (&json!(number), &json!(0)));
            }
            drop(output);
            while input.write_all(graph.as_bytes()).is_ok() {}
            assert!(child.wait().unwrap().success());
        });
    }
}

#[test]
fn rows_are_filtered_and_counted() {
    let sandbox = Sandbox::with(&[("all.g6", "Cl\nCF\nC\nCV\nCU\n")]);
    let batch = |arguments: &str| sandbox.run(&format!("batch --game node-kayles all.g6 {arguments}"));
    assert_eq!(column(&batch("--where grundy=0 --format jsonl").out, "graph6"), json!(["Cl", "C", "CU"]));
    let Run { status, out, err } = batch("--summary --format jsonl");
    let counts = json!({"schema": 1, "graphs": 4, "errors": 1, "outcomes": {"N": 2, "P": 2}, "values": {"0": 2, "1": 1, "2": 1}});
    assert_eq!((status, rows(&out)), (2, vec![counts]));
    assert!(err.contains("all.g6:3:1: ") && err.contains("this is graph 3"), "{err}");
    assert_eq!(batch("--summary --where edges=3 --format csv").out, "value,graphs\n0,1\n1,1\n");
    let table = batch("--where grundy=2 --format csv").out;
    assert!(table.contains(",warnings,graph6\n") && table.ends_with("1,all.g6,ok,4,4,all,2,N,,4,,,CV\n"), "{table}");
    let scores = run("batch graphs/first.dot graphs/minimax.dot --summary --format jsonl").json();
    assert_eq!((&scores["values"], scores["scores"].as_object().unwrap().len()), (&json!({"1": 1}), 1));
}

#[test]
fn graphs_in_place_of_a_list_of_paths_are_refused() {
    let sandbox = Sandbox::with(&[("a.txt", "x y\n")]);
    sandbox.pipe("Cl\nCF\n", "batch --game node-kayles -").fails_with("--from graph6");
    sandbox.pipe("digraph { a }", "batch").fails_with("--from dot");
    assert_eq!(sandbox.pipe("a.txt\n", "batch --from edges --format jsonl").json()["start"], "x");
    assert!(sandbox.pipe("a.txt\n", "batch --from edges -").out.contains("leave out the `-`"));
    assert_eq!(sandbox.pipe("p q\n", "batch --from edges - --format jsonl").json()["start"], "p");
}

/// The values of Cram are those of Piotr Beling's igs.
#[test]
fn rules_stand_beside_paths_in_the_order_given() {
    let sandbox = Sandbox::with(&[("b.txt", "x y\n"), ("a.txt", "p q\nq r\n"), ("ring.g6", "Cl")]);
    let names =
        ["b.txt", "cram@3x6", "a.txt", "kayles@1000000", "a.txt@q", "node-kayles:ring.g6", "wythoff@1,2", "cram@3x3"];
    let printed = sandbox.run(&format!("batch {} --format jsonl", names.join(" "))).ok();
    assert_eq!(column(&printed, "file"), json!(names));
    assert_eq!(column(&printed, "grundy"), json!([1, 4, 0, 1, 1, 0, 0, 0]));
    assert_eq!(column(&printed, "positions"), json!([2, null, 3, null, 3, null, 6, null]));
    let printed = sandbox.run("batch cram@3 nim@2 subtract:x@3 missing.dot --format jsonl").out;
    assert_eq!(column(&printed, "status"), json!(["error", "ok", "error", "error"]));
    assert!(printed.contains("is malformed"));
}

#[test]
fn a_rule_is_built_when_its_row_or_its_output_needs_that() {
    let sandbox = Sandbox::with(&[]);
    let batch = |arguments: &str| sandbox.run(&format!("batch nim@2 octal:0.77@3 --format jsonl {arguments}")).ok();
    assert_eq!(column(&batch("--show remoteness"), "remoteness"), json!([1, 3]));
    assert_eq!(column(&batch("--where positions>3"), "file"), json!(["octal:0.77@3"]));
    assert_eq!(column(&batch("--positions --where grundy=2"), "name"), json!(["2", "2"]));
    batch("--out-dir out");
    assert_eq!(sandbox.text("out/octal_0.77@3.dot"), sandbox.run("annotate octal:0.77@3").ok());
    sandbox.write("g.txt", "a b");
    sandbox.run("batch ./g.txt@a --out-dir out").ok();
    assert!(sandbox.path("out/g.txt@a.dot").exists());
    assert!(sandbox.run("batch nim@2 --out-dir out --resume").err.contains("(1 already up to date)"));
}

#[test]
fn a_misere_value_is_searched_for() {
    assert_eq!(run("sum cram@5x5 --show misere_grundy --format json").json()["misere_grundy"], 2);
    assert_eq!(
        run("sum nim@1000000000 nim@1 --show misere_grundy --format json").json()["misere_grundy"],
        1_000_000_001
    );
    let sums =
        ["cram@3x4", "cram@2x5 nim@3", "kayles@9 dawson@7", "euclid@7,30 graphs/river.dot", "nim@1 nim@1", "grundy@13"];
    for sum in sums {
        // A second fact makes the sum be built.
        let built = run(&format!("sum {sum} --show misere_grundy,remoteness --format json")).json();
        let searched = run(&format!("sum {sum} --show misere_grundy --format json")).json();
        assert!(searched["misere_grundy"].is_u64() && searched["misere_grundy"] == built["misere_grundy"], "{sum}");
    }
    assert_eq!(run("batch cram@5x5 --show misere_grundy --format jsonl").json()["misere_grundy"], 2);
}
