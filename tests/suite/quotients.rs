//! Misère quotients, against published orders and against brute force.

use std::collections::{BTreeSet, HashMap};

use grundy::base::error::ErrorKind;
use grundy::theory::sum::Method;
use grundy::{Match, Outcome, Quotient, Rule, SolveOptions, Sum, Token};
use proptest::prelude::*;

use crate::support::brute::Plain;
use crate::support::property::for_all;
use crate::support::{Sandbox, run};

fn of_heaps(rule: &str, up_to: Option<u64>) -> Quotient {
    Quotient::of_heaps(&rule.parse().unwrap(), up_to, &SolveOptions::new()).unwrap()
}

/// The element of a word such as `ab^2`.
fn evaluated(quotient: &Quotient, word: &str) -> usize {
    let generators: HashMap<_, _> = quotient.generators().map(|it| (quotient.element_name(it), it)).collect();
    let starts: Vec<_> = word.match_indices(char::is_alphabetic).map(|(at, _)| at).chain([word.len()]).collect();
    quotient.product(starts.windows(2).flat_map(|ends| {
        let factor = &word[ends[0]..ends[1]];
        let (letter, power) = factor.split_once('^').unwrap_or((factor, "1"));
        std::iter::repeat_n(generators[letter], power.parse().unwrap())
    }))
}

#[test]
fn published_orders() {
    // Computed with Aaron Siegel's MisereSolver.
    let table = [
        ("nim", Some(3), 6, 2),
        ("nim", Some(4), 10, 2),
        ("nim", Some(8), 18, 2),
        ("octal:0.75", None, 8, 2),
        ("octal:0.123", None, 20, 5),
        ("kayles", Some(12), 24, 8),
        ("kayles", None, 40, 9),
        ("octal:0.07", Some(25), 144, 23),
        ("octal:0.07", Some(30), 360, 65),
        ("octal:4.7", Some(21), 138, 31),
    ];
    for (rule, up_to, order, lost) in table {
        let quotient = of_heaps(rule, up_to);
        assert_eq!((quotient.order(), quotient.p_portion().count()), (order, lost), "{rule}");
        assert!((0..order).all(|element| evaluated(&quotient, quotient.element_name(element)) == element));
        for relation in quotient.relations() {
            let (left, right) = relation.split_once('=').unwrap();
            assert_eq!(evaluated(&quotient, left), evaluated(&quotient, right));
        }
    }
    // The presentation in Plambeck and Siegel, "Misère quotients for impartial games".
    assert_eq!(of_heaps("nim", Some(3)).relations(), ["a^2=1", "b^3=b"]);
    assert_eq!(of_heaps("kayles", None).relations().len(), 20);
}

#[test]
fn a_period_is_proved_only_with_enough_heaps() {
    let period = |up_to| of_heaps("kayles", Some(up_to)).period().map(|it| (it.length, it.start, it.is_proved));
    assert_eq!(
        [period(166), period(167), period(5000)],
        [Some((12, 71, false)), Some((12, 71, true)), Some((12, 71, true))]
    );
}

#[test]
fn predictions_hold_on_random_games_and_sums() {
    let (mut wild, mut infinite) = (0, 0);
    for_all(
        400,
        (Plain::that_ends(14), prop::collection::vec(prop::collection::vec(0..99usize, 0..6), 4)),
        |(game, sums)| {
            let quotient =
                match Quotient::of_graph(&game.graph(), &SolveOptions::new().max_order(120).max_positions(20_000)) {
                    Ok(quotient) => quotient,
                    Err(error) => {
                        infinite += 1;
                        return assert_eq!(error.kind(), ErrorKind::TooLarge);
                    }
                };
            wild += usize::from(![1, 2, 6, 10, 18].contains(&quotient.order()));
            for tokens in sums {
                let mut tokens: Vec<_> = tokens.iter().map(|token| token % game.options.len()).collect();
                while game.state(&tokens).len() > 5 {
                    tokens.pop();
                }
                for (state, (outcome, _)) in game.product(&tokens).outcomes(true) {
                    assert_eq!(
                        quotient.outcome(state.iter().map(|part| quotient.element_of(&part.to_string()).unwrap())),
                        outcome
                    );
                }
                let [whole, parts] = [tokens.clone(), game.state(&tokens)]
                    .map(|it| quotient.product(it.iter().map(|at| quotient.element_of(&at.to_string()).unwrap())));
                assert_eq!(whole, parts);
            }
        },
    );
    assert!(wild > 5 && infinite < 60, "{wild} {infinite}");
}

#[test]
fn sums_fall_back_on_the_quotient_with_the_same_moves() {
    let mut by_quotient = 0;
    let rules = prop::sample::select(vec!["kayles", "octal:0.123", "octal:0.75"]);
    for_all(200, prop::collection::vec((rules, 1..13u64), 3..7), |heaps| {
        let options = SolveOptions::new().misere(true);
        let token = |index: usize| {
            Token::from_rule(&heaps[index / 4].0.parse::<Rule>().unwrap(), &heaps[index].1.to_string(), &options)
                .unwrap()
        };
        let sum = Sum::new((0..heaps.len()).map(token));
        let searched = sum.solve_with(&options).unwrap();
        // The search needs more positions than this, and the quotient of so few heaps often needs less work.
        let Method::Search { positions: positions @ 2000.. } = searched.method else { return };
        let Ok(answer) = sum.solve_with(&options.clone().max_positions(positions - 100)) else { return };
        assert_eq!((answer.outcome, answer.winning_moves), (searched.outcome, searched.winning_moves));
        by_quotient += usize::from(answer.method.name() == "quotient");
    });
    assert!(by_quotient > 2, "{by_quotient}");
}

#[test]
fn kayles_on_heaps_of_a_million() {
    let (kayles, answer) = (of_heaps("kayles", None), run("sum --misere kayles@1000000 @25 --format json").json());
    let is_lost =
        |heaps: [u64; 3]| kayles.outcome(heaps.map(|heap| kayles.element_of_heap(heap).unwrap())) == Outcome::P;
    let moves = |heap: u64, other: u64| {
        (1..=2)
            .flat_map(|taken| (0..=(heap - taken) / 2).map(move |left| [left, heap - taken - left, other]))
            .filter(|&it| is_lost(it))
            .count()
    };
    assert_eq!((answer["method"].as_str(), answer.get("truncated")), (Some("quotient"), None));
    assert_eq!(answer["winning_moves"].as_array().unwrap().len(), moves(1_000_000, 25) + moves(25, 1_000_000));
    assert!(run("explain --misere kayles@1000000000000 @9").ok().contains("P-portion: a, b^2,"));
}

#[test]
fn five_hundred_tokens_are_played_to_a_win() {
    let options = SolveOptions::new().misere(true).max_positions(20_000);
    let solution = grundy::read("graphs/wild.txt").unwrap().solve_with(&options).unwrap();
    let token =
        |index: usize| Token::new("wild", &solution, solution.graph().find(["8", "7", "6"][index % 3]).unwrap());
    let sum = Sum::new((0..500).map(token));
    let answer = sum.solve_with(&options).unwrap();
    assert!(matches!(answer.method, Method::Quotient { .. }));
    let (mut game, mut is_mine) = (Match::new(sum, options).unwrap(), answer.outcome == Outcome::N);
    for _ in 0..6 {
        assert_eq!(game.outcome().unwrap() == Outcome::N, is_mine);
        game.reply().unwrap();
        is_mine = !is_mine;
    }
}

#[test]
fn a_quotient_of_ten_thousand_elements_decides_sums() {
    let options = SolveOptions::new().misere(true);
    let solution = grundy::read("graphs/wild.txt").unwrap().solve_with(&options).unwrap();
    let quotient = Quotient::of_graph(solution.graph(), &options.max_order(20_000)).unwrap();
    let (nine, token) =
        (quotient.element_of("9").unwrap(), Token::new("wild", &solution, solution.graph().find("9").unwrap()));
    assert_eq!(quotient.order(), 10_618);
    for count in 2..9 {
        assert_eq!(quotient.outcome(vec![nine; count]), Sum::new(vec![token.clone(); count]).solve().unwrap().outcome);
    }
}

#[test]
fn the_command() {
    let sandbox = Sandbox::with(&[
        ("g.txt", "1 0\n"),
        ("loop.txt", "a b\nb a\n"),
        ("heap.dot", "digraph { a -> b; b [nimber=4] }"),
    ]);
    let expected = r#"{"schema": 1, "order": 2, "elements": ["1", "a"], "p_portion": [1], "generators": ["a"], "relations": ["a^2=1"],
        "product": [[0, 1], [1, 0]], "positions": {"1": 1, "0": 0}, "proved": true, "period": null}"#;
    assert_eq!(sandbox.run("quotient g.txt --format json").json(), expected.parse::<serde_json::Value>().unwrap());
    let together = sandbox.run("quotient g.txt nim --up-to 2 --format json").json();
    let keys: BTreeSet<_> = together["positions"].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(keys, ["g.txt@0", "g.txt@1", "nim@0", "nim@1", "nim@2"].into());
    assert_eq!(sandbox.run("quotient heap.dot --format json").json()["order"], 10);
    let refusal = sandbox.run("quotient octal:0.07 --max-order 200");
    assert!(refusal.err.contains("up to 29, with order 176") && refusal.err.contains("a^2=1"), "{refusal:?}");
    refusal.fails_with("--max-order");
    sandbox.run("quotient nim").fails_with("--up-to");
    sandbox.run("quotient loop.txt --loopy").fails_with("a cycle");

    let drawn = sandbox.run("annotate heap.dot --misere --show quotient").ok();
    assert!(drawn.contains("quotient=c"), "{drawn}");
    assert_eq!(sandbox.pipe(&drawn, "annotate - --misere --show quotient").ok(), drawn);
}

#[test]
fn an_extension_of_another_format_is_refused() {
    let sandbox = crate::support::Sandbox::with(&[("g.txt", "b a\n")]);
    sandbox.run("quotient g.txt -o q.tex").fails_with("cannot be written as .tex");
    sandbox.run("quotient g.txt -o q.txt").ok();
    sandbox.run("quotient g.txt -o q.json").ok();
    assert!(sandbox.text("q.json").starts_with('{') && !sandbox.text("q.txt").starts_with('{'));
}

/// The search would take seconds to reach its cap on the larger heap, and the quotient of Dawson's chess is out of reach.
/// One row of Cram is Dawson's Kayles. As Cram it is a searched game, whose sums a search alone takes far longer for.
#[test]
fn the_quotient_of_a_searched_game_decides_as_that_of_the_same_heap_game_does() {
    for (first, second) in [(30, 29), (28, 28), (27, 22), (26, 20)] {
        let answer = |sum: String| crate::support::run(&format!("sum --misere {sum} --format json")).json();
        let searched = answer(format!("cram@1x{first} cram@1x{second}"));
        let heaps = answer(format!("octal:0.07@{first} octal:0.07@{second}"));
        assert_eq!(searched["outcome"], heaps["outcome"], "{first} {second}");
        assert_eq!(searched["method"], "quotient");
    }
}

#[test]
fn a_misere_sum_is_decided_by_the_method_that_needs_less_work() {
    let sums = [
        ("kayles@9", "search"),
        ("kayles@47", "quotient"),
        ("dawson@60", "search"),
        ("cram@3x3 kayles@30", "quotient"),
        ("cram@4x4 cram@3x4", "search"),
    ];
    for (sum, method) in sums {
        let answer = |threads| crate::support::run(&format!("sum --misere {sum} --format json -j {threads}")).json();
        assert_eq!((&answer(1)["method"], answer(1)), (&serde_json::json!(method), answer(2)), "{sum}");
    }
}
