//! Misère play, cycles, remoteness, splits and reduction, against brute force.

use std::collections::{BTreeMap, BTreeSet};

use grundy::base::error::ErrorKind;
use grundy::theory::graph::Position;
use grundy::theory::sum::{Method, SumSolution};
use grundy::{GameGraph, GraphBuilder, Outcome, Solution, SolveOptions, Sum, Token};

use crate::support::brute::{Plain, add_nim};
use crate::support::property::for_all;
use crate::support::{root, run};

fn at(solution: &Solution, position: usize) -> Position {
    solution.graph().positions().nth(position).unwrap()
}

fn sum_on(solution: &Solution, tokens: &[usize]) -> Sum {
    Sum::new(tokens.iter().map(|&token| Token::new("game", solution, at(solution, token))))
}

fn rules(misere: bool) -> SolveOptions {
    SolveOptions::new().loopy(true).misere(misere).expand_splits(true)
}

fn ends(steps: &[grundy::theory::sum::SumMove]) -> impl Iterator<Item = (usize, usize)> {
    steps.iter().map(|step| (step.from.parse().unwrap(), step.to.parse().unwrap()))
}

#[test]
fn outcomes_remoteness_and_moves_of_single_games() {
    for_all(300, Plain::of_any_kind(8), |game| {
        for misere in [false, true] {
            let solution = game.graph().solve_with(&rules(misere)).unwrap();
            for index in 0..game.options.len() {
                let (position, state, known) =
                    (at(&solution, index), game.state(&[index]), game.product(&[index]).outcomes(misere));
                let expected =
                    known.get(&state).map_or((Outcome::Draw, None), |&(outcome, length)| (outcome, Some(length)));
                assert_eq!(
                    (solution.outcome(position), solution.remoteness(position)),
                    expected,
                    "{game:?} at {index}"
                );
                assert_eq!(solution.best_play(position).len(), expected.1.map_or(0, |length| length as usize + 1));
                let reached = |step: &grundy::theory::solve::Move| {
                    known.get(&game.after(&state, step.from.index(), step.to.index())).copied()
                };
                let winning: Vec<_> =
                    solution.winning_moves(position).iter().map(|step| reached(step).unwrap()).collect();
                assert!(
                    winning.iter().all(|reached| reached.0 == Outcome::P)
                        && winning.is_sorted_by_key(|reached| reached.1)
                );
                let to_p = solution
                    .moves(position)
                    .iter()
                    .filter(|step| reached(step).is_some_and(|reached| reached.0 == Outcome::P))
                    .count();
                assert_eq!(winning.len() + solution.waiting_moves(position).len(), to_p);
            }
        }
    });
}

#[test]
fn values_levels_and_genus_without_cycles() {
    for_all(60, Plain::that_ends(7), |mut game| {
        let (size, two) = (game.options.len(), add_nim(&mut game, 2) + 2);
        let solution = game.graph().solve_with(&rules(false)).unwrap();
        for (index, position) in (0..size).map(|index| (index, at(&solution, index))) {
            let (product, state) = (game.product(&[index]), game.state(&[index]));
            let (normal, misere) = (product.values(0), product.values(1));
            assert_eq!(solution.value(position), normal[&state]);
            assert_eq!(solution.misere_value(position).unwrap().get(), misere[&state]);
            let is_tame = normal.iter().all(|(state, &value)| value == misere[state] || value + misere[state] == 1);
            assert_eq!(solution.is_tame(position), Some(is_tame));
            let mut frontier = BTreeSet::from([state]);
            let longest = std::iter::from_fn(|| {
                frontier = frontier.iter().flat_map(|state| product.options[state].clone()).collect();
                (!frontier.is_empty()).then_some(())
            });
            assert_eq!(solution.level(position), Some(longest.count() as u64));
            for twos in 0..4 {
                let tokens: Vec<_> = std::iter::once(index).chain(std::iter::repeat_n(two, twos)).collect();
                assert_eq!(
                    solution.genus(position).unwrap().exponent(twos).get(),
                    game.product(&tokens).values(1)[&game.state(&tokens)]
                );
            }
        }
    });
}

/// A game has the finite value `k` exactly when it and a Nim heap of `k` together are lost.
#[test]
fn generalised_values_are_the_heaps_that_cancel() {
    let mut infinite = 0;
    for_all(200, Plain::cyclic(7), |mut game| {
        let (solution, zero) = (game.graph().solve_with(&rules(false)).unwrap(), add_nim(&mut game, 7));
        for index in 0..7 {
            let known = game.product(&[index, zero + 7]).outcomes(false);
            let value =
                (0..=7).find(|heap| known.get(&vec![index, zero + heap]).is_some_and(|found| found.0 == Outcome::P));
            assert_eq!(
                solution.nimber(at(&solution, index)).map(|value| value.get() as usize),
                value,
                "{game:?} at {index}"
            );
            infinite += usize::from(value.is_none());
        }
    });
    assert!((100..1300).contains(&infinite));
}

#[test]
fn sums_of_every_kind_agree_with_the_product_graph() {
    let mut methods = BTreeSet::new();
    for_all(450, Plain::with_tokens(Plain::of_any_kind(7)), |(game, tokens)| {
        let (product, state) = (game.product(&tokens), game.state(&tokens));
        for misere in [false, true] {
            let (known, sum) = (
                product.outcomes(misere),
                sum_on(&game.graph().solve_with(&SolveOptions::new().loopy(true)).unwrap(), &tokens),
            );
            let outcome = |state: &Vec<usize>| known.get(state).map_or(Outcome::Draw, |found| found.0);
            let answer = sum.solve_with(&rules(misere)).unwrap();
            assert_eq!(answer.outcome, outcome(&state), "{game:?} with {tokens:?}");
            let all = state.iter().flat_map(|&from| game.options[from].iter().map(move |&to| (from, to)));
            let to_p: BTreeSet<_> =
                all.filter(|&(from, to)| outcome(&game.after(&state, from, to)) == Outcome::P).collect();
            assert_eq!(
                ends(&answer.winning_moves).chain(ends(&answer.waiting_moves)).collect::<BTreeSet<_>>(),
                to_p,
                "{game:?} with {tokens:?}"
            );
            if let Some(best) = sum.best_move(&rules(misere)).unwrap() {
                let (from, to) = ends(&[best]).next().unwrap();
                assert_eq!(
                    known.get(&game.after(&state, from, to)).map(|next| next.1 + 1),
                    known.get(&state).map(|now| now.1)
                );
            }
            assert!(sum.explain(&rules(misere)).unwrap().to_lowercase().contains(answer.outcome.verdict()));
            let as_graph = sum.product(100_000).unwrap();
            assert_eq!(as_graph.solve_with(&rules(misere)).unwrap().outcome(as_graph.start().unwrap()), answer.outcome);
            methods.insert(answer.method.name());
        }
    });
    assert_eq!(methods, BTreeSet::from(["generalised-xor", "search", "tame", "xor"]));
}

/// Whichever listed move the winner picks, and whatever the loser replies, no position comes up twice.
#[test]
fn following_winning_moves_always_ends_the_game() {
    fn explore(
        game: &Plain,
        answer: &dyn Fn(&[usize]) -> SumSolution,
        state: Vec<usize>,
        is_finished: &mut BTreeMap<Vec<usize>, bool>,
    ) {
        if let Some(&is_finished) = is_finished.get(&state) {
            return assert!(is_finished, "{game:?} goes round at {state:?}");
        }
        is_finished.insert(state.clone(), false);
        let winning = answer(&state).winning_moves;
        assert!(!winning.is_empty() || state.iter().all(|&token| game.options[token].is_empty()));
        for left in ends(&winning).map(|(from, to)| game.after(&state, from, to)) {
            for (from, to) in left.iter().flat_map(|&from| game.options[from].iter().map(move |&to| (from, to))) {
                explore(game, answer, game.after(&left, from, to), is_finished);
            }
        }
        is_finished.insert(state, true);
    }
    let mut waiting = 0;
    for_all(1500, (Plain::with_tokens(Plain::cyclic(7)), proptest::bool::weighted(0.2)), |((game, tokens), misere)| {
        let options = rules(misere);
        let solution = game.graph().solve_with(&options).unwrap();
        let answer = |state: &[usize]| sum_on(&solution, state).solve_with(&options).unwrap();
        if answer(&tokens).outcome == Outcome::N {
            waiting += answer(&tokens).waiting_moves.len();
            explore(&game, &answer, game.state(&tokens), &mut BTreeMap::new());
        }
    });
    assert!(waiting > 10);
}

#[test]
fn a_tame_looking_root_does_not_make_a_tame_sum() {
    let solution = grundy::read(root().join("graphs/wild.txt")).unwrap().solve().unwrap();
    let nine = solution.graph().find("9").unwrap();
    assert_eq!(
        (solution.nimber(nine).unwrap().get(), solution.misere_value(nine).unwrap().get(), solution.is_tame(nine)),
        (4, 4, Some(false))
    );
    let sum = sum_on(&solution, &[nine.index(); 2]);
    let answer = sum.solve_with(&rules(true)).unwrap();
    assert!(answer.outcome == Outcome::N && matches!(answer.method, Method::Search { .. }));
    let error = sum.solve_with(&rules(true).max_positions(5)).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("too large to decide"));
}

#[test]
fn remoteness_does_not_add() {
    for (heaps, remoteness) in [("1", 1), ("2", 1), ("1,1", 2), ("1,2", 3), ("2,2", 4)] {
        assert_eq!(
            run(&format!("solve nim@{heaps} --columns remoteness --format json")).json()["positions"][0]["remoteness"],
            remoteness
        );
    }
}

#[test]
fn a_sum_tells_its_remoteness_and_a_heap_lists_its_fastest_win_first() {
    assert_eq!(run("sum nim@2 @2 --show remoteness,genus --format json").json()["remoteness"], 4);
    for heap in 1..14 {
        let on_graph = run(&format!("solve octal:0.77@{heap} --columns name,remoteness --format json")).json();
        let remoteness = |step: &serde_json::Value| {
            on_graph["positions"].as_array().unwrap().iter().find(|row| row["name"] == step["to"]).unwrap()["remoteness"].as_u64()
        };
        assert!(
            run(&format!("sum octal:0.77@{heap} --format json")).json()["winning_moves"]
                .as_array()
                .unwrap()
                .is_sorted_by_key(remoteness)
        );
    }
}

/// OEIS A006019: take or add the largest triangular number that is not above the heap.
#[test]
fn published_remoteness_with_cycles() {
    const CUT: u64 = 300_000;
    let mut builder = GraphBuilder::new();
    (0..30).for_each(|heap| _ = builder.add_position(&heap.to_string()));
    for heap in 1..=CUT {
        let side = ((8 * heap + 1).isqrt() - 1) / 2;
        for next in [heap - side * (side + 1) / 2, heap + side * (side + 1) / 2] {
            builder.add_move(&heap.to_string(), &if next > CUT { "undecided".to_owned() } else { next.to_string() });
        }
    }
    builder.add_move("undecided", "undecided");
    let solution = builder.build().unwrap().solve_with(&rules(false)).unwrap();
    let found: Vec<_> = (0..30).map(|heap| solution.remoteness(at(&solution, heap)).unwrap()).collect();
    assert_eq!(found, [0, 1, 2, 1, 6, 3, 1, 5, 3, 2, 1, 2, 3, 4, 3, 1, 9, 3, 6, 7, 8, 1, 10, 3, 2, 3, 4, 5, 1, 4]);
}

/// From the tests of the cgt crate.
#[test]
fn published_generalised_values() {
    let game = Plain {
        options: (0..5).map(|v| if v == 0 { vec![] } else { vec![(v + 4) % 5, (v + 2) % 5] }).collect(),
        splits: BTreeSet::new(),
    };
    let solution = game.graph().solve_with(&rules(false)).unwrap();
    assert_eq!(
        (0..5).map(|v| solution.value(at(&solution, v)).to_string()).collect::<Vec<_>>(),
        ["0", "inf(0)", "inf(0)", "inf(0)", "0"]
    );
}

#[test]
fn reduction_keeps_every_value_and_leaves_nothing_to_merge() {
    let facts = |solution: &Solution, p| {
        (solution.value(p), solution.genus(p).cloned(), solution.remoteness(p), solution.level(p))
    };
    let mut merged = 0;
    for_all(160, Plain::that_ends(9), |game| {
        let (graph, reduction) = (game.graph(), game.graph().reduce().unwrap());
        let (before, after) =
            (graph.solve_with(&rules(false)).unwrap(), reduction.graph().solve_with(&rules(false)).unwrap());
        for kept in reduction.graph().positions() {
            reduction
                .merged(kept)
                .iter()
                .for_each(|&position| assert_eq!(facts(&before, position), facts(&after, kept)));
        }
        let reduced = reduction.graph();
        let form = |position| (reduced.is_split(position), sorted(reduced.options(position).collect()));
        assert_eq!(reduced.positions().map(form).collect::<BTreeSet<_>>().len(), reduced.position_count());
        merged += graph.position_count() - reduced.position_count();
    });
    assert!(merged > 100);
}

fn sorted(mut positions: Vec<Position>) -> Vec<Position> {
    positions.sort();
    positions
}

#[test]
fn what_is_not_defined_is_refused() {
    let cyclic = GameGraph::from_moves([("a", "b"), ("b", "a")]).unwrap();
    assert_eq!(cyclic.reduce().unwrap_err().kind(), ErrorKind::Undefined);
    run("solve graphs/roundabout.dot --loopy --columns genus").fails_with("not defined in a game with cycles");
    run("annotate graphs/kayles.dot --strategy").fails_with("through a split");
    run("solve octal:0.77@30 --splits --misere --max-positions 500").fails_with("--max-positions");
    let with_both = crate::support::read("g.dot", "digraph { a -> b -> a; a [sum=true] }").unwrap();
    assert!(with_both.solve_with(&rules(false)).unwrap_err().to_string().contains("not defined in a game with splits"));
}

#[test]
fn deeply_nested_splits_are_not_multiplied_out() {
    let levels: String = (1..200)
        .map(|level| format!("s{level} [sum=true]; s{level} -> s{0}; s{level} -> s{0}; s{level} -> s{0};", level - 1))
        .collect();
    let game = crate::support::read("g.dot", format!("digraph {{ s0 -> t; {levels} }}")).unwrap();
    let (solution, start) = (game.solve().unwrap(), game.graph().start().unwrap());
    assert_eq!((solution.outcome(start), solution.winning_moves(start).len()), (Outcome::N, 1));
    assert_eq!(game.solve_with(&rules(true)).unwrap_err().kind(), ErrorKind::TooLarge);
}
