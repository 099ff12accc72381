//! What only a user of the library meets: remedies, rulesets, lookups and petgraph's algorithms.

use std::collections::BTreeSet;

use grundy::base::error::{Choice, ErrorKind, Setting};
use grundy::{
    Chomp, GameGraph, GraphBuilder, Outcome, Rule, Ruleset, SolveOptions, Source, Suggestion, Sum, Token, Wythoff,
};
use petgraph::visit::{EdgeRef, IntoEdgeReferences};

use crate::support::brute::Plain;
use crate::support::invariants::describe;
use crate::support::property::for_all;
use crate::support::{annotate, flags};

#[test]
fn a_remedy_is_typed_and_each_front_end_words_it() {
    let error = Source::from_bytes("g", "a b c\nb c\n", &Default::default()).unwrap().read().unwrap_err();
    let formats = ["adjacency", "edges"].map(|name| Suggestion::Choice(Setting::Format, Choice::Word(name)));
    assert!(error.message().remedy.suggestions().eq(formats));
    assert!(error.to_string().contains("pass `format = adjacency` if") && !error.to_string().contains("--"), "{error}");
    assert!(error.reworded(flags::word).to_string().contains("pass --from adjacency if"));
}

#[test]
fn a_sum_follows_the_rules_that_its_tokens_were_solved_for() {
    let graph = GameGraph::from_moves([("1", "0")]).unwrap();
    let on_graph = |misere| {
        Token::new("g", &graph.solve_with(&SolveOptions::new().misere(misere)).unwrap(), graph.start().unwrap())
    };
    let heap = |misere| Token::from_rule(&"nim".parse().unwrap(), "1", &SolveOptions::new().misere(misere)).unwrap();
    for token in [&on_graph as &dyn Fn(bool) -> Token, &heap] {
        assert_eq!(Sum::new([on_graph(false), token(false)]).solve().unwrap().outcome, Outcome::P);
        let misere = Sum::new([on_graph(true), token(true)]);
        assert_eq!(misere.solve().unwrap().outcome, Outcome::N);
        let later = misere.after(&misere.solve().unwrap().winning_moves[0]).unwrap();
        assert_eq!(later.solve().unwrap().outcome, Outcome::P);
        let mixed = Sum::new([on_graph(true), token(false)]);
        assert_eq!(mixed.solve().unwrap_err().kind(), ErrorKind::Undefined);
        assert_eq!(mixed.solve_with(&SolveOptions::new()).unwrap().outcome, Outcome::P);
    }
}

#[test]
fn names_are_found_before_and_after_they_are_indexed() {
    let mut builder = GraphBuilder::new();
    let positions: Vec<_> = (0..200_000).map(|name| builder.add_position(&name.to_string())).collect();
    let graph = builder.build().unwrap();
    for (name, position) in positions.into_iter().enumerate().rev() {
        assert_eq!((graph.find(&name.to_string()), graph.get(&format!("0{name}"))), (Ok(position), None));
        assert_eq!(graph.start(), None);
    }
}

#[test]
fn petgraphs_algorithms_see_the_same_graph_as_in_its_own_type() {
    let mut cycles = 0;
    for_all(200, Plain::of_any_kind(8), |game| {
        let graph = game.graph();
        let edges: Vec<_> =
            graph.edge_references().map(|edge| (edge.source().index(), edge.target().index())).collect();
        let all = game.options.iter().enumerate().flat_map(|(from, options)| options.iter().map(move |&to| (from, to)));
        assert_eq!(edges, all.collect::<Vec<_>>());
        let mut own = petgraph::graphmap::DiGraphMap::<usize, ()>::from_edges(&edges);
        (0..game.options.len()).for_each(|node| _ = own.add_node(node));
        match petgraph::algo::toposort(&graph, None) {
            Ok(sorted) => {
                let place = |node| sorted.iter().position(|position| position.index() == node).unwrap();
                assert!(edges.iter().all(|&(from, to)| place(from) < place(to)));
            }
            Err(_) => {
                assert!(petgraph::algo::is_cyclic_directed(&own));
                cycles += 1;
            }
        }
        let top = graph.positions().next_back().unwrap();
        let distances =
            petgraph::algo::dijkstra(&graph, top, None, |_| 1).into_iter().map(|(to, far)| (to.index(), far));
        let expected = petgraph::algo::dijkstra(&own, top.index(), None, |_| 1);
        assert_eq!(BTreeSet::from_iter(distances), BTreeSet::from_iter(expected));
    });
    assert!(cycles > 20);
}

/// Kayles on a row of pins, written as a user would: a move knocks down one pin, or two neighbours.
struct Pins {
    builds_splits: bool,
}

const WHOLE: Pins = Pins { builds_splits: false };

impl Ruleset for Pins {
    type Position = String;
    type Move = (usize, usize);

    fn moves(&self, row: &String) -> impl Iterator<Item = ((usize, usize), String)> {
        let spans = (1..=2).flat_map(|count| (0..row.len()).map(move |at| (at, count)));
        let standing = spans.filter(|&(at, count)| row[at..].starts_with(&"|".repeat(count)));
        standing.map(|(at, count)| ((at, count), [&row[..at], &".".repeat(count), &row[at + count..]].concat()))
    }

    fn position_name(&self, row: &String) -> String {
        row.clone()
    }

    fn move_name(&self, (at, count): &(usize, usize)) -> Option<String> {
        Some(format!("{count} from {at}"))
    }

    fn parts(&self, row: &String) -> Option<Vec<String>> {
        row.contains('.').then(|| row.split('.').filter(|run| !run.is_empty()).map(str::to_owned).collect())
    }

    fn builds_splits(&self) -> bool {
        self.builds_splits
    }
}

#[test]
fn a_users_ruleset_gives_the_published_values_with_and_without_splits() {
    for (pins, value) in [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6].into_iter().enumerate() {
        let whole = GameGraph::from_ruleset(&WHOLE, "|".repeat(pins), 10_000).unwrap();
        let split = GameGraph::from_ruleset(&Pins { builds_splits: true }, "|".repeat(pins), 10_000).unwrap();
        assert_eq!((whole.position_count(), whole.has_splits(), split.has_splits()), (1 << pins, false, pins > 0));
        for graph in [whole, split] {
            assert_eq!(graph.solve().unwrap().value(graph.start().unwrap()), value);
        }
    }
    let three = GameGraph::from_ruleset(&WHOLE, "|||".to_owned(), 8).unwrap();
    assert_eq!(three.move_label(three.start().unwrap(), three.find("|..").unwrap()), Some("2 from 1"));
    assert_eq!(GameGraph::from_ruleset(&WHOLE, "|||".to_owned(), 7).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn the_built_in_rulesets_are_the_rules_of_those_names() {
    let rule = |text: &str| text.parse::<Rule>().unwrap();
    let kayles = rule("octal:0.77").heap_game().unwrap();
    let chomp = GameGraph::from_ruleset(&Chomp, vec![3, 3], 1000).unwrap();
    let pairs = [
        (GameGraph::from_ruleset(&Wythoff, [3, 4], 1000).unwrap(), rule("wythoff").graph("3,4", 1000)),
        (chomp.clone(), rule("chomp").graph("2x3", 1000)),
        (
            GameGraph::from_ruleset(&kayles, kayles.position(&[5, 2]), 1000).unwrap(),
            rule("octal:0.77").graph("2+5", 1000),
        ),
    ];
    for (by_trait, by_name) in pairs {
        assert_eq!(describe(&by_trait), describe(&by_name.unwrap()));
    }
    assert!(rule("chomp").heap_game().is_none() && annotate(&chomp.into()).contains("bgcolor=\"#222222\""));
}
