//! Marked endings in the solver, against brute force and the published counts of tic-tac-toe.

#[path = "../../examples/tic_tac_toe.rs"]
#[expect(dead_code, reason = "the example has a main function")]
mod tic_tac_toe;

use std::collections::BTreeSet;

use grundy::base::error::ErrorKind;
use grundy::read::claims::Labels;
use grundy::theory::value::{Nimber, Value};
use grundy::{Ending, GraphBuilder, Match, Outcome, Solution, SolveOptions, Sum, Token};
use proptest::prelude::*;
use proptest::sample::Index;
use tic_tac_toe::TicTacToe;

use crate::support::brute::Plain;
use crate::support::marked::Marked;
use crate::support::property::for_all;
use crate::support::{read, root};

const WIN_OR_DRAW: &[Ending] = &[Ending::Win, Ending::Draw];
const ANY_RESULT: &[Ending] = &[Ending::Win, Ending::Draw, Ending::Loss];

fn rules(misere: bool) -> SolveOptions {
    SolveOptions::new().loopy(true).expand_splits(true).misere(misere)
}

fn token(solution: &Solution, position: usize) -> Token {
    Token::new("g", solution, solution.graph().find(&position.to_string()).unwrap())
}

/// The solution, or `None` after checking that the game is refused just when a split reaches a mark that it may not.
fn solved(marked: &Marked, misere: bool) -> Option<Solution> {
    let forbidden = if misere { ANY_RESULT } else { WIN_OR_DRAW };
    let is_undefined = marked.game.splits.iter().any(|&split| marked.reaches(split, forbidden));
    let solution = marked.graph().and_then(|graph| graph.solve_with(&rules(misere)));
    assert_eq!(solution.as_ref().err().map(grundy::Error::kind), is_undefined.then_some(ErrorKind::Undefined));
    solution.ok()
}

#[test]
fn tic_tac_toe_has_the_published_counts() {
    let graph = TicTacToe { up_to_symmetry: false }.graph().unwrap();
    let solution = graph.solve().unwrap();
    let count = |outcome| graph.positions().filter(|&position| solution.outcome(position) == outcome).count();
    assert_eq!(
        [graph.position_count(), count(Outcome::N), count(Outcome::Draw), count(Outcome::P)],
        [5478, 2836, 1068, 1574]
    );
    assert_eq!(solution.value(graph.start().unwrap()), Value::Undefined(Outcome::Draw));
    assert_eq!(solution.best_play(graph.start().unwrap()).len(), 10);
}

#[test]
fn the_shipped_tic_tac_toe_is_what_its_example_writes_and_agrees_with_the_whole_game() {
    let (mut written, path) = (Vec::new(), root().join("graphs/tic-tac-toe.dot"));
    tic_tac_toe::write_dot(&TicTacToe { up_to_symmetry: true }.graph().unwrap(), &mut written).unwrap();
    assert!(written == std::fs::read(&path).unwrap());
    let small = grundy::read(path).unwrap().solve().unwrap();
    let whole = TicTacToe { up_to_symmetry: false }.graph().unwrap().solve().unwrap();
    assert_eq!(small.graph().position_count(), 765);
    for position in small.graph().positions() {
        let same = whole.graph().find_by_name_or_label(small.graph().label(position)).unwrap();
        assert_eq!(
            (small.outcome(position), small.remoteness(position)),
            (whole.outcome(same), whole.remoteness(same))
        );
    }
}

#[test]
fn outcomes_remoteness_and_winning_moves_agree_with_brute_force() {
    let mut seen = BTreeSet::new();
    for_all(900, (Marked::from(Plain::of_any_kind(8), &Marked::ANY), any::<bool>()), |(marked, misere)| {
        let Some(solution) = solved(&marked, misere) else { return };
        let game = marked.written_out();
        for (index, position) in solution.graph().positions().enumerate() {
            let (state, known) = (game.state(&[index]), marked.outcomes(&game.product(&[index]), misere));
            let expected =
                known.get(&state).map_or((Outcome::Draw, None), |&(outcome, length)| (outcome, Some(length)));
            assert_eq!((solution.outcome(position), solution.remoteness(position)), expected, "at {index}");
            if let Some(length) = expected.1.filter(|_| {
                solution.graph().positions().all(|at| !matches!(solution.graph().ending(at), Some(Ending::Nimber(_))))
            }) {
                assert_eq!(solution.best_play(position).len(), length as usize + 1);
            }

            let answer = Sum::new([token(&solution, index)]).solve_with(&rules(misere)).unwrap();
            let listed = answer.winning_moves.iter().chain(&answer.waiting_moves);
            let listed: BTreeSet<_> = listed.map(|step| (marked.index(&step.from), marked.index(&step.to))).collect();
            let moves = state.iter().flat_map(|&from| game.options[from].iter().map(move |&to| (from, to)));
            let wins = |&(from, to): &(usize, usize)| {
                known.get(&game.after(&state, from, to)).is_some_and(|it| it.0 == Outcome::P)
            };
            assert_eq!((answer.outcome, listed), (expected.0, moves.filter(wins).collect()), "at {index}");
            seen.insert((solution.has_cycle(), solution.graph().has_splits(), misere, expected.0.letter()));
        }
    });
    // Each kind of game has shown each outcome, under both rules.
    assert_eq!(seen.len(), 3 * 2 * 3, "{seen:?}");
}

#[test]
fn values_are_those_of_the_game_with_its_heaps_written_out_unless_a_win_or_draw_lies_ahead() {
    let (mut with_value, mut without) = (0, 0);
    for_all(600, Marked::from(Plain::of_any_kind(8), &Marked::ANY), |marked| {
        let Some(solution) = solved(&marked, false) else { return };
        let plain = marked.written_out().graph().solve_with(&rules(false)).unwrap();
        for (index, position) in solution.graph().positions().enumerate() {
            assert_eq!(solution.level(position), plain.level(position));
            if marked.reaches(index, WIN_OR_DRAW) {
                assert_eq!(solution.value(position), Value::Undefined(solution.outcome(position)));
                assert_eq!((solution.nimber(position), solution.misere_value(position)), (None, None));
                without += 1;
                continue;
            }
            assert_eq!(solution.value(position), plain.value(position));
            with_value += 1;
            let facts = |solution: &Solution| (solution.genus(position).cloned(), solution.is_tame(position));
            if !marked.reaches(index, ANY_RESULT) {
                assert_eq!(
                    (facts(&solution), solution.misere_value(position)),
                    (facts(&plain), plain.misere_value(position))
                );
            } else {
                assert_eq!(facts(&solution), (None, None));
                let misere = solved(&marked, true).zip(solution.misere_value(position));
                assert!(
                    misere.is_none_or(
                        |(misere, value)| (misere.outcome(position) == Outcome::P) == (value == Nimber::ZERO)
                    )
                );
            }
        }
    });
    assert!(with_value > 1000 && without > 300, "{with_value} {without}");
}

#[test]
fn a_sum_is_that_of_the_heaps_written_out_or_is_refused_for_its_results() {
    let endings = [&Marked::HEAPS[..], &Marked::ANY].concat();
    let cases =
        (Marked::from(Plain::of_any_kind(6), &endings), prop::collection::vec(any::<Index>(), 2..4), any::<bool>());
    let (mut answered, mut refused) = (0, 0);
    for_all(700, cases, |(marked, tokens, misere)| {
        let Some(solution) = solved(&marked, misere) else { return };
        let tokens: Vec<_> = tokens.iter().map(|token| token.index(marked.game.options.len())).collect();
        let answer = Sum::new(tokens.iter().map(|&at| token(&solution, at))).solve_with(&rules(misere));
        if tokens.iter().any(|&at| marked.reaches(at, if misere { ANY_RESULT } else { WIN_OR_DRAW })) {
            assert!(answer.unwrap_err().to_string().contains("is defined"));
            return refused += 1;
        }
        let (answer, game) = (answer.unwrap(), marked.written_out());
        let (state, known) = (game.state(&tokens), game.product(&tokens).outcomes(misere));
        let outcome = |state: &Vec<usize>| known.get(state).map_or(Outcome::Draw, |found| found.0);
        let listed = answer.winning_moves.iter().chain(&answer.waiting_moves);
        let listed: BTreeSet<_> = listed.map(|step| (marked.index(&step.from), marked.index(&step.to))).collect();
        let moves = state.iter().flat_map(|&from| game.options[from].iter().map(move |&to| (from, to)));
        let winning = moves.filter(|&(from, to)| outcome(&game.after(&state, from, to)) == Outcome::P).collect();
        assert_eq!((answer.outcome, listed), (outcome(&state), winning));
        answered += 1;
    });
    assert!(answered > 200 && refused > 100, "{answered} {refused}");
}

#[test]
fn the_opponent_never_does_worse_than_its_outcome() {
    let cases =
        (Marked::from(Plain::of_any_kind(8), &Marked::ANY), any::<bool>(), prop::collection::vec(any::<Index>(), 40));
    let mut results = BTreeSet::new();
    for_all(500, cases, |(marked, misere, choices)| {
        let Some(solution) = solved(&marked, misere) else { return };
        let sum = Sum::new([token(&solution, marked.game.options.len() - 1)]);
        let mut game = Match::new(sum, rules(misere)).unwrap();
        let (grade, at_first) = (
            |outcome| [Outcome::P, Outcome::Draw, Outcome::N].iter().position(|&it| it == outcome).unwrap(),
            game.outcome().unwrap(),
        );
        for choice in choices {
            // The grade of the result, for the computer.
            let result = if game.reply().unwrap().is_none() {
                grade(game.outcome().unwrap())
            } else if let moves @ [_, ..] = &game.sum().moves(0).collect::<Vec<_>>()[..] {
                game.play(choice.get(moves)).unwrap();
                assert!(grade(game.outcome().unwrap()) >= grade(at_first));
                continue;
            } else {
                2 - grade(game.outcome().unwrap())
            };
            assert!(result >= grade(at_first));
            results.insert((grade(at_first), result));
            return;
        }
        assert_ne!(at_first, Outcome::N, "a won game does not end");
    });
    assert!(results.is_superset(&[(0, 0), (1, 1), (2, 2)].into()), "{results:?}");
}

#[test]
fn reduction_keeps_all_that_marks_decide() {
    let mut merged = 0;
    for_all(300, (Marked::from(Plain::that_ends(9), &Marked::ANY), any::<bool>()), |(marked, misere)| {
        let Some(solution) = solved(&marked, misere) else { return };
        let reduction = solution.graph().reduce().unwrap();
        let reduced = reduction.graph().solve_with(&rules(misere)).unwrap();
        let facts = |solution: &Solution, at| (solution.value(at), solution.outcome(at), solution.remoteness(at));
        for position in reduction.graph().positions() {
            reduction
                .merged(position)
                .iter()
                .for_each(|&at| assert_eq!(facts(&solution, at), facts(&reduced, position)));
        }
        merged += solution.graph().position_count() - reduction.graph().position_count();
    });
    assert!(merged > 100);
}

#[test]
fn check_accepts_what_annotation_wrote_and_finds_each_changed_outcome() {
    let mut checked = 0;
    for_all(
        300,
        (Marked::from(Plain::of_any_kind(7), &Marked::ANY), any::<bool>(), any::<Index>()),
        |(marked, misere, which)| {
            let Some(solution) = solved(&marked, misere).filter(|it| !(misere && it.graph().has_splits())) else {
                return;
            };
            let mut dot = Vec::new();
            grundy::annotate(&solution.graph().clone().into(), &solution, &mut dot).unwrap();
            let mistakes = |dot: &str| {
                let game = read("g.dot", dot).unwrap();
                let report = grundy::check(
                    &game,
                    &Labels::from_attributes(&game).unwrap(),
                    &SolveOptions::new().misere(misere).loopy(true),
                )
                .unwrap();
                report
                    .mistakes
                    .iter()
                    .map(|mistake| (mistake.position.index(), mistake.right.clone()))
                    .collect::<Vec<_>>()
            };
            let dot = String::from_utf8(dot).unwrap();
            assert_eq!(mistakes(&dot), []);
            let index = which.index(marked.game.options.len());
            let right = solution.outcome(solution.graph().positions().nth(index).unwrap()).letter();
            let wrong = format!(
                "{} {index} [outcome={}] }}",
                dot.trim_end().strip_suffix('}').unwrap(),
                if right == "D" { "P" } else { "D" }
            );
            assert_eq!(mistakes(&wrong), [(index, right.to_owned())]);
            checked += 1;
        },
    );
    assert!(checked > 200);
}

#[test]
fn a_huge_heap_is_played_without_listing_its_moves() {
    let mut builder = GraphBuilder::new();
    builder.set_split("both").add_move("both", "big").add_move("both", "*3");
    builder.set_ending("big", Ending::Nimber(2_000_000_000)).set_ending("*3", Ending::Nimber(3));
    let graph = builder.build().unwrap();
    let solution = graph.solve().unwrap();
    let sum = Sum::new([Token::new("g", &solution, graph.find("both").unwrap())]);
    let answer = sum.solve().unwrap();
    assert_eq!(answer.value, 2_000_000_003);
    // The name `*3` is taken, so the heap of 3 that play leaves gets another.
    assert_eq!(
        answer.winning_moves.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["big -> *3' (take 1999999997)"]
    );
    assert_eq!(solution.winning_moves(graph.find("both").unwrap()), []);
    let mut game = Match::new(sum, SolveOptions::new()).unwrap();
    game.play(&game.menu().find("take 1999999999").unwrap()).unwrap();
    assert_eq!(game.reply().unwrap().unwrap().to_string(), "*3 -> *1 (take 2)");
}

#[test]
fn the_builder_refuses_a_mark_that_cannot_stand() {
    let refusal = |name, ending| {
        let mut builder = GraphBuilder::new();
        builder.add_move("a", "b").set_split("s").set_ending(name, ending);
        builder.build().unwrap_err().to_string()
    };
    assert!(refusal("a", Ending::Win).contains("`a` is marked terminal=win, but it has a move, to `b`"));
    assert!(refusal("s", Ending::Loss).contains("it is a split"));
    assert!(refusal("b", Ending::Nimber(1 << 40)).contains("at most 2000000000"));
}
