//! Grundy values and sums under normal play.

use std::collections::BTreeSet;

use fastrand::Rng;
use grundy::base::error::ErrorKind;
use grundy::{GameGraph, Outcome, Solution, Sum, Token};
use petgraph::graph::DiGraph;

use crate::support::brute::Plain;
use crate::support::property::for_all;
use crate::support::{flags, read, root, run};

fn solved(file: &str) -> Solution {
    grundy::read(root().join("graphs").join(file)).unwrap().solve().unwrap()
}

fn sum_on(solution: &Solution, names: &[&str]) -> Sum {
    Sum::new(names.iter().map(|name| Token::new("game", solution, solution.graph().find(name).unwrap())))
}

fn winning(sum: &Sum) -> Vec<String> {
    sum.solve().unwrap().winning_moves.iter().map(|step| format!("{}>{}", step.from, step.to)).collect()
}

#[test]
fn worked_mex_examples() {
    assert_eq!(
        [
            grundy::theory::value::mex([0, 1, 2, 4]),
            grundy::theory::value::mex([2, 3, 5]),
            grundy::theory::value::mex([])
        ],
        [3, 0, 0]
    );
}

#[test]
fn worked_subtraction_examples() {
    for (file, pattern, value) in
        [("subtract-2-4-8.txt", &[0, 0, 1, 1, 2, 2][..], 2), ("subtract-1-2-4-8.dot", &[0, 1, 2], 1)]
    {
        let solution = solved(file);
        let (graph, start) = (solution.graph(), solution.graph().start().unwrap());
        assert_eq!((graph.name(start), solution.outcome(start)), ("100", Outcome::N));
        assert_eq!(solution.value(start), value);
        for position in graph.positions() {
            assert_eq!(
                solution.value(position),
                pattern[graph.name(position).parse::<usize>().unwrap() % pattern.len()]
            );
        }
    }
}

#[test]
fn worked_nim_examples() {
    let sum = sum_on(&solved("nim-heap-15.txt"), &["7", "9", "12", "15"]);
    assert_eq!(sum.value(), 13);
    assert_eq!(winning(&sum), ["9>4", "12>1", "15>2"]);

    let (heap, xor) = (0b1_0111_0001, 0b1_0010_1011);
    let answer = run(&format!("sum nim@{heap} @{} --format json", heap ^ xor)).json();
    assert_eq!(
        (&answer["grundy"], &answer["winning_moves"][0]["to"]),
        (&xor.into(), &0b0_0101_1010.to_string().into())
    );
}

#[test]
fn a_winning_move_may_raise_a_value() {
    assert_eq!(winning(&sum_on(&solved("raise.txt"), &["x", "a"])), ["x>a", "a>t"]);
}

#[test]
fn sums_agree_with_the_product_graph() {
    for_all(300, Plain::with_tokens(Plain::acyclic(8)), |(game, tokens)| {
        let (values, state) = (game.product(&tokens).values(0), game.state(&tokens));
        let names: Vec<_> = tokens.iter().map(usize::to_string).collect();
        let answer = sum_on(&game.graph().solve().unwrap(), &names.iter().map(String::as_str).collect::<Vec<_>>())
            .solve()
            .unwrap();
        assert_eq!(answer.value, values[&state]);
        let all = tokens
            .iter()
            .enumerate()
            .flat_map(|(component, &from)| game.options[from].iter().map(move |&to| (component, from, to)));
        let expected: BTreeSet<_> = all
            .filter(|&(_, from, to)| values[&game.after(&state, from, to)] == 0)
            .map(|(component, _, to)| (component, to.to_string()))
            .collect();
        assert_eq!(
            answer.winning_moves.into_iter().map(|step| (step.component, step.to)).collect::<BTreeSet<_>>(),
            expected
        );
    });
}

/// Wide enough for threads in every step, with scattered moves, repeats and values above 64.
fn wide_graph(longest_row: usize, extra: Option<(u32, u32)>) -> DiGraph<u32, ()> {
    let (mut random, mut graph) = (Rng::with_seed(2), DiGraph::new());
    let mut nodes: Vec<_> = (0..100_000).map(|name| graph.add_node(name)).collect();
    random.shuffle(&mut nodes);
    for from in 0..nodes.len() {
        let options: Vec<usize> = match from {
            _ if from <= longest_row => (0..from).collect(),
            _ if from % 1000 == 0 => (0..from / 500).collect(),
            _ => (0..random.usize(3..9)).map(|_| random.usize(..(from / 20_000 * 20_000).max(3))).collect(),
        };
        options.into_iter().for_each(|to| _ = graph.add_edge(nodes[from], nodes[to], ()));
    }
    extra.inspect(|&(from, to)| _ = graph.add_edge(nodes[from as usize], nodes[to as usize], ()));
    graph
}

/// Values are held in bytes while no position has more than 255 options.
#[test]
fn parallel_levels_agree_with_a_plain_pass_in_toposort_order() {
    [255, 256].into_iter().for_each(compare_with_a_plain_pass);
}

fn compare_with_a_plain_pass(longest_row: usize) {
    let drawn = wide_graph(longest_row, None);
    let mut expected = vec![(0, 0); drawn.node_count()];
    for node in petgraph::algo::toposort(&drawn, None).unwrap().into_iter().rev() {
        let values: BTreeSet<u64> = drawn.neighbors(node).map(|to| expected[to.index()].0).collect();
        let level = drawn.neighbors(node).map(|to| expected[to.index()].1 + 1).max().unwrap_or(0);
        expected[node.index()] = ((0..).find(|value| !values.contains(value)).unwrap(), level);
    }
    assert!(expected.iter().any(|&(value, _)| value == longest_row as u64));
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let solution = pool.install(|| GameGraph::from_petgraph(&drawn).unwrap().solve().unwrap());
        assert!(
            solution
                .graph()
                .positions()
                .map(|p| (solution.nimber(p).unwrap().get(), solution.level(p).unwrap()))
                .eq(expected.iter().copied())
        );
        let cyclic =
            pool.install(|| GameGraph::from_petgraph(&wide_graph(longest_row, Some((0, 90_000)))).unwrap().solve());
        assert_eq!(cyclic.unwrap_err().kind(), ErrorKind::Cycle);
    }
}

#[test]
fn a_chain_of_millions_needs_no_recursion() {
    let links: String = (1..=2_000_000).map(|next| format!("->{next}")).collect();
    let game = read("chain.dot", format!("digraph{{0{links}}}")).unwrap();
    let (solution, start) = (game.solve().unwrap(), game.graph().start().unwrap());
    assert_eq!((solution.level(start), solution.outcome(start)), (Some(2_000_000), Outcome::P));
}

#[test]
fn a_cycle_is_shown_with_its_lines() {
    let files = [
        ("g.txt", "s p\n\np q\n# x\nq p\n"),
        ("g.dot", "digraph { s\n-> p\n-> q\n\nq -> {z p} }"),
        ("g.lp", "move(s,p).\n\nmove(p,q).\n\nmove(q,p)."),
        ("g.json", "[[\"s\",\"p\"],\n\n[\"p\",\"q\"],\n\n[\"q\",\"p\"]]"),
    ];
    for (name, text) in files {
        let error = read(name, text).unwrap().solve().unwrap_err();
        assert_eq!(error.message().text, "cycle: p -> q -> p");
        assert_eq!(error.message().details, ["line 3: p -> q", "line 5: q -> p"], "{name}");
        assert!(error.reworded(flags::word).to_string().contains("--loopy"));
    }
    assert_eq!(read("g.txt", "a a").unwrap().solve().unwrap_err().message().text, "cycle: a -> a");
    let ring: String = (0..5000).map(|from| format!("p{from} p{}\n", (from + 1) % 5000)).collect();
    let error = read("g.txt", ring).unwrap().solve().unwrap_err();
    assert!(error.message().text.ends_with("p8 -> ... -> p4999 -> p0 (5000 moves)"), "{error}");
    assert_eq!(error.message().details.last().unwrap(), "line 5000: p4999 -> p0");
}

#[test]
fn repeated_edges_are_one_move_with_the_first_label_given() {
    let game = read("g.dot", "digraph { a -> b; a -> c; a -> b [label=x]; a -> b [label=y]; lone }").unwrap();
    let graph = game.graph();
    assert_eq!((graph.position_count(), graph.move_count(), graph.start()), (4, 2, None));
    assert_eq!(graph.move_label(graph.find("a").unwrap(), graph.find("b").unwrap()), Some("x"));
}

#[test]
fn the_empty_game_is_solved() {
    let game = read("g.dot", "digraph {}").unwrap();
    assert_eq!(game.solve().unwrap().graph().position_count(), 0);
    assert_eq!(game.graph().require_start().unwrap_err().kind(), ErrorKind::Position);
}

#[test]
fn petgraph_nodes_must_have_different_names() {
    let mut drawn = DiGraph::<&str, ()>::new();
    drawn.extend_with_edges([(0, 1)]);
    assert!(GameGraph::from_petgraph(&drawn).unwrap_err().to_string().contains("both called"));
}
