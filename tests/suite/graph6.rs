//! graph6, sparse6 and digraph6, against the examples of their description and the programs that write them.

use std::collections::BTreeSet;

use grundy::read::Format;
use grundy::read::game::Direction;
use grundy::{ReadOptions, Source};

use crate::support::{Sandbox, assert_messages, assert_readings, moves, read_with, root};

fn as_written() -> ReadOptions {
    ReadOptions::new().direction(Direction::Written)
}

#[test]
fn the_examples_of_the_description() {
    let cases = [
        ("DQc", "0>2 0>4 1>3 3>4"),
        (">>graph6<<DQc\n", "0>2 0>4 1>3 3>4"),
        (":Fa@x^", "0>1 0>2 1>2 5>6 3 4"),
        (">>sparse6<<:Fa@x^\r\n", "0>1 0>2 1>2 5>6 3 4"),
        ("&DI?AO?", "0>2 0>4 3>1 3>4"),
        ("\u{feff}>>digraph6<<\n\n  &DI?AO? \n", "0>2 0>4 3>1 3>4"),
        (">A geng -c n=2\nA_\n>Z 1 graphs generated in 0.00 sec\n", "0>1"),
        ("@", "0"),
        ("# An edge\nA_\n", "0>1"),
    ];
    for name in ["graph.g6", "graph.txt", "graph"] {
        assert_readings(name, &as_written(), &cases);
    }
}

#[test]
fn the_ring_of_four_is_a_board_and_no_position() {
    let sandbox = Sandbox::with(&[("ring.txt", "Cl\n")]);
    assert_eq!(sandbox.run("sum node-kayles:ring.txt --format json").json()["grundy"], 0);
    sandbox.run("solve ring.txt").fails_with("node-kayles:ring.txt");
    let values = sandbox.run("solve ring.txt --direction both --loopy --columns outcome --no-header --format csv").ok();
    assert_eq!(values, "D\nD\nD\nD\n");
    assert_eq!(sandbox.run("solve ring.txt --from edges --format json").json()["start"], "Cl");
}

#[test]
fn lists_of_moves_are_not_taken_for_graph6() {
    for text in ["Cl Cl2\n", "Cl\nBw x\n", "start\nend\n", "a\n", "A|B\n"] {
        assert_eq!(Source::from_bytes("g", text, &ReadOptions::new()).unwrap().format(), Format::Edges, "{text}");
    }
}

#[test]
fn lines_that_could_be_graphs_or_moves_are_a_doubt() {
    let cases = ["D|E\nD|F\n", "Cl\nCF\nC\n"].map(|text| (text, "--from graph6"));
    assert_messages("g.txt", &ReadOptions::new(), &cases);
    assert_readings("g.csv", &ReadOptions::new().delimiter('|'), &[("D|E\nD|F\n", "D>E D>F")]);
    assert_messages("g.g6", &as_written(), &[("# grundy play: misere\n&AO\n", "cannot state the play")]);
}

#[test]
fn a_damaged_line_gets_its_cause() {
    assert_messages(
        "g.g6",
        &as_written(),
        &[
            ("DQ", "g.g6:1:1: the edges among 5 vertices take 2 characters, but this line has 1"),
            ("\nDQcc", "g.g6:2:1: the edges among 5 vertices take 2 characters, but this line has 3"),
            (">>graph6<<DQc DQc", "g.g6:1:14: graph6 has only the characters"),
            ("&DI?AO", "take 5 characters"),
            ("~?", "the number of vertices is cut short"),
            ("~~~~~~~~", "but this line has 0"),
            (":~~~~~~~~", "68719476735 vertices, which is over the limit"),
            (":~~??G???", "pass --max-expanded 2097152"),
            (":Fa@x^~a", "name more than 7 vertices"),
            (";Fa", "incremental sparse6"),
            (">>graph6<<\n", "holds no graph"),
            ("Cl\nCl\n", "holds 2 graphs"),
        ],
    );
}

/// A file name for `text`. A line with one bar could be a move such as `D|E`, so only that needs an extension.
fn name_for(text: &str) -> &'static str {
    if text.matches('|').count() == 1 { "g.g6" } else { "g" }
}

#[test]
#[ignore = "needs Python with networkx"]
fn what_networkx_writes() {
    let script = root().join("tests/parsers/graph6_from_networkx.py");
    let printed = Sandbox::with(&[]).shell(&format!("python3 '{}'", script.display())).ok();
    for line in printed.lines() {
        let (text, count, edges): (String, usize, Vec<(u32, u32)>) = serde_json::from_str(line).unwrap();
        let (board, _) =
            Source::from_bytes(name_for(&text), &*text, &ReadOptions::new()).unwrap().read_board().unwrap();
        assert_eq!((board.vertex_count(), board.edge_count()), (count, edges.len()), "{text}");
        let expected: BTreeSet<_> = edges.iter().map(|(a, b)| (a.to_string(), b.to_string())).collect();
        assert_eq!(moves(read_with(name_for(&text), &*text, &as_written()).unwrap().graph()), expected, "{text}");
    }
    assert_eq!(printed.lines().count(), 450);
}

#[test]
#[ignore = "needs nauty"]
fn what_nauty_writes() {
    let sandbox = Sandbox::with(&[]);
    for generate in
        ["nauty-geng -q 5", "nauty-geng -qs 4", "nauty-genrang -q -z -P3 -S1 9 20", "nauty-genrang -q -l1 -r3 -S1 8 20"]
    {
        let text = sandbox.shell(&format!("{generate} | tee all")).ok();
        // For each graph, this prints the numbers of vertices and edges, and then the edges.
        let listed = sandbox.shell("nauty-listg -q -e -l0 all").ok();
        assert_eq!(listed.lines().count(), 2 * text.lines().count());
        for (line, edges) in text.lines().zip(listed.lines().skip(1).step_by(2)) {
            let ends: Vec<_> = edges.split_whitespace().map(str::to_owned).collect();
            let expected: BTreeSet<_> = ends.chunks(2).map(|ends| (ends[0].clone(), ends[1].clone())).collect();
            assert_eq!(moves(read_with(name_for(line), line, &as_written()).unwrap().graph()), expected, "{line}");
        }
    }
}
