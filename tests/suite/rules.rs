//! The classic games, against published values and against their own graphs.

use std::collections::BTreeSet;

use grundy::theory::rules::Period;
use grundy::{DEFAULT_MAX_POSITIONS as CAP, Rule, SolveOptions, Sum, Token};
use proptest::collection::vec;

use crate::support::property::for_all;
use crate::support::{root, run};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn values(text: &str, up_to: u64) -> Vec<u64> {
    rule(text).sequence(up_to, CAP).unwrap().values().map(|value| value.get()).collect()
}

fn period(text: &str, up_to: u64) -> Option<(u64, u64, bool)> {
    rule(text)
        .sequence(up_to, CAP)
        .unwrap()
        .period()
        .map(|Period { length, start, is_proved, .. }| (length, start, is_proved))
}

/// The exponents that a genus in CGSuite's short form stands for.
fn exponents(short: &str) -> (u64, Vec<u64>) {
    let long = match short {
        "0" => "0^120".to_owned(),
        "1" => "1^031".to_owned(),
        _ if short.contains('^') => short.to_owned(),
        _ => format!("{short}^{short}"),
    };
    let (base, digits) = long.split_once('^').unwrap();
    let mut exponents: Vec<u64> = digits.bytes().map(|digit| u64::from(digit - b'0')).collect();
    (exponents.len()..8).for_each(|index| exponents.push(exponents[index - 1] ^ 2));
    (base.parse().unwrap(), exponents)
}

#[test]
fn published_tables() {
    let kayles = rule("octal:0.77").graph("20", CAP).unwrap().solve().unwrap();
    for row in std::fs::read_to_string(root().join("tests/data/heaps.tsv")).unwrap().lines().skip(1) {
        let [text, column, _source, published] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let published: Vec<&str> = published.split(' ').collect();
        let found = values(text, published.len() as u64 - 1);
        for (heap, &expected) in published.iter().enumerate() {
            let position =
                || kayles.graph().find(&heap.to_string()).unwrap_or_else(|_| kayles.graph().find("0").unwrap());
            match column {
                "grundy" => assert_eq!(found[heap].to_string(), expected, "{text} at {heap}"),
                "misere_grundy" => assert_eq!(kayles.misere_value(position()).unwrap().to_string(), expected),
                _ => {
                    let genus = kayles.genus(position()).unwrap();
                    assert_eq!(
                        (genus.base().get(), (0..8).map(|twos| genus.exponent(twos).get()).collect()),
                        exponents(expected)
                    );
                }
            }
        }
    }
    let genus = |heap| kayles.genus(kayles.graph().find(heap).unwrap()).unwrap().to_string();
    assert_eq!(["0", "1", "2", "5"].map(genus), ["0^120", "1^031", "2^20", "4^146"]);
}

/// From CGSuite's tests.
#[test]
fn published_wythoff_values_and_periods() {
    let solution = rule("wythoff").graph("10,20", CAP).unwrap().solve().unwrap();
    let row: Vec<_> =
        (0..=20).map(|n| solution.nimber(solution.graph().find(&format!("10,{n}")).unwrap()).unwrap().get()).collect();
    assert_eq!(row, [10, 11, 9, 8, 13, 12, 0, 15, 16, 17, 14, 18, 7, 6, 2, 3, 1, 4, 5, 23, 28]);
    assert_eq!(period("octal:0.77", 200), Some((12, 71, true)));
    assert_eq!(period("octal:0.07", 200), Some((34, 53, true)));
}

#[test]
fn a_period_is_proved_only_by_enough_values() {
    assert_eq!(period("subtract:2,4,8", 7), Some((6, 0, true)));
    assert_eq!(period("octal:0.77", 166), Some((12, 71, false)));
    assert_eq!(period("octal:0.77", 167), Some((12, 71, true)));
    assert_eq!((period("nim", 100), period("subtract:squares", 500)), (None, None));
    for text in ["octal:0.4", "octal:0.04", "octal:0.004"] {
        (0..12).for_each(|up_to| assert!(period(text, up_to).is_none_or(|period| !period.2), "{text} up to {up_to}"));
    }
}

/// The definition of an octal game, with no sparse space and no period.
fn octal_by_definition(digits: &[u8], up_to: usize) -> Vec<u64> {
    let mut values = Vec::new();
    for heap in 0..=up_to {
        let mut reached = BTreeSet::new();
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - taken;
            reached.extend((digit & 1 != 0 && rest == 0).then_some(0));
            reached.extend((digit & 2 != 0 && rest > 0).then(|| values[rest]));
            reached.extend((1..rest).filter(|_| digit & 4 != 0).map(|part| values[part] ^ values[rest - part]));
        }
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

#[test]
fn octal_sequences_agree_with_the_definition() {
    for_all(120, (proptest::bool::weighted(0.2), vec(0..8u8, 1..4)), |(splits_for_free, later_digits)| {
        let digits = [vec![4 * u8::from(splits_for_free)], later_digits].concat();
        let code = format!("octal:{}.{}", digits[0], digits[1..].iter().map(u8::to_string).collect::<String>());
        assert_eq!(values(&code, 400), octal_by_definition(&digits, 400), "{code}");
    });
}

#[test]
fn sequences_and_sums_agree_with_the_generated_graphs() {
    let texts = [
        "nim", "subtract:2,4,7", "subtract:1,6", "subtract:squares", "subtract:triangles", "subtract:fibonacci",
        "subtract:primes", "octal:0.77", "octal:0.137", "octal:4.3", "unequal-split",
    ];
    for text in texts {
        let (rule, sequence) = (rule(text), values(text, 13));
        for graph in [rule.graph("13", CAP).unwrap(), rule.graph_with_splits("13", CAP).unwrap()] {
            let solution = graph.solve().unwrap();
            for position in graph.positions() {
                assert_eq!(
                    solution.value(position),
                    graph.name(position).split('+').fold(0, |sum, heap| sum ^ sequence[heap.parse::<usize>().unwrap()])
                );
            }
        }
        for (misere, heaps) in [false, true]
            .into_iter()
            .flat_map(|misere| ["0", "1", "9", "1,1", "1,2,7", "3+3+8"].map(|heaps| (misere, heaps)))
        {
            let (options, graph) = (SolveOptions::new().misere(misere), rule.graph(heaps, CAP).unwrap());
            let on_graph = Token::new(text, &graph.solve_with(&options).unwrap(), graph.start().unwrap());
            let answer = |token| {
                let answer = Sum::new([token]).solve_with(&options).unwrap();
                (answer.outcome, answer.winning_moves.into_iter().map(|step| step.to).collect::<BTreeSet<_>>())
            };
            assert_eq!(
                answer(Token::from_rule(&rule, heaps, &options).unwrap()),
                answer(on_graph),
                "{text}@{heaps}, misère {misere}"
            );
        }
    }
}

#[test]
fn the_primes_agree_with_the_same_numbers_as_a_finite_set() {
    let primes: Vec<_> =
        (2..3000).filter(|n| (2..*n).all(|divisor| n % divisor != 0)).map(|n: u32| n.to_string()).collect();
    assert_eq!(values("subtract:primes", 2999), values(&format!("subtract:{}", primes.join(",")), 2999));
}

#[test]
fn the_early_size_check_refuses_nothing_that_fits() {
    for text in ["octal:0.77", "octal:0.04", "octal:4", "unequal-split", "subtract:3,5", "nim"] {
        for build in [Rule::graph, Rule::graph_with_splits] {
            let size = build(&rule(text), "26", CAP).unwrap().position_count();
            assert!(build(&rule(text), "26", size).is_ok() && build(&rule(text), "26", size - 1).is_err(), "{text}");
        }
    }
}

#[test]
fn subtraction_games_are_tame() {
    for_all(100, vec(1..12u8, 1..5), |set| {
        let set: Vec<_> = set.iter().map(u8::to_string).collect();
        let solution = rule(&format!("subtract:{}", set.join(","))).graph("80", CAP).unwrap().solve().unwrap();
        for position in solution.graph().positions() {
            let value = solution.nimber(position).unwrap().get();
            assert_eq!(solution.misere_value(position).unwrap().get(), if value < 2 { value ^ 1 } else { value });
        }
    });
}

#[test]
fn huge_heaps_need_no_graph() {
    let answer = |arguments: &str| run(&format!("sum --format json {arguments}")).json();
    assert_eq!(answer("nim@18446744073709551615 @1")["winning_moves"][0]["to"], "1");
    assert_eq!(answer("subtract:2,4,8@1000000000000000000")["grundy"], 2);
    assert_eq!(
        answer("--misere nim@1 @1 @9")["winning_moves"],
        serde_json::json!([{"component": 2, "from": "9", "to": "1", "label": "take 8"}])
    );
    assert_eq!(answer("--misere nim@1000000000000 @1")["winning_moves"][0]["to"], "0");
    let (kayles, table) = (answer("octal:0.77@1000000000000000000"), values("octal:0.77", 100));
    let value = |heap: u64| table[if heap < 72 { heap } else { 72 + heap % 12 } as usize];
    assert_eq!((&kayles["grundy"], &kayles["truncated"]), (&value(10u64.pow(18)).into(), &true.into()));
    for step in kayles["winning_moves"].as_array().unwrap() {
        assert_eq!(step["to"].as_str().unwrap().split('+').fold(0, |sum, heap| sum ^ value(heap.parse().unwrap())), 0);
    }
    run("sum unequal-split@1000000000000").fails_with("no theorem");
}

#[test]
fn chomp_is_won_by_the_first_player() {
    let solved = run("solve chomp@3x4 --format json").json();
    assert_eq!(
        (solved["positions"].as_array().unwrap().len(), &solved["positions"][0]["winning_moves"]),
        (34, &serde_json::json!(["4,2,2"]))
    );
    assert!(run("sum chomp@1x1").ok().contains("second player wins"));
}

#[test]
fn caps_and_malformed_rules_say_what_to_do() {
    for game in [
        "nim@1000000000000",
        "wythoff@100000,100000",
        "chomp@40x40",
        "subtract:1,2@99999999999",
        "octal:0.77@500 --max-positions 9000",
    ] {
        run(&format!("solve {game}")).fails_with("--max-positions");
    }
    let forms = [
        ("nim", "nim@7"),
        ("nim@-1", "nim@7"),
        ("subtract:0@5", "subtract:2,4,8@100"),
        ("subtrct:1@5", "subtract:2,4,8@100"),
        ("octal:0.8@5", "octal:0.77@20"),
        ("wythoff@3", "wythoff@10,20"),
        ("chomp@2,3", "chomp@3x4"),
    ];
    for (game, form) in forms {
        run(&format!("sum {game}")).fails_with(form);
    }
    run("sequence wythoff --up-to 5").fails_with("no sequence");
}

#[test]
fn sequence_formats() {
    let json = run("sequence subtract:2,4,8 --up-to 7 --format json").json();
    assert_eq!(
        (&json["values"], &json["period"]),
        (&serde_json::json!([0, 0, 1, 1, 2, 2, 0, 0]), &serde_json::json!({"length": 6, "start": 0, "proved": true}))
    );
    assert_eq!(run("sequence nim --up-to 2 --format bfile").ok(), "0 0\n1 1\n2 2\n");
    let plot = run("sequence octal:0.77 --up-to 99 --format svg").ok();
    assert_eq!(plot.matches("h.01").count(), 100);
}
