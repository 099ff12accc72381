//! `grundy check`.

use grundy::SolveOptions;
use grundy::read::claims::Labels;
use grundy::write::diagram::{DiagramFormat, Style};
use proptest::prelude::*;

use crate::support::brute::Plain;
use crate::support::property::for_all;
use crate::support::{Sandbox, read, run};

#[test]
fn every_single_corrupted_label_is_caught() {
    let games = prop_oneof![Plain::acyclic(7), Plain::cyclic(7), Plain::with_splits(7)];
    for_all(90, (games, any::<bool>()), |(plain, misere)| {
        let (graph, misere) = (plain.graph(), misere && plain.splits.is_empty());
        let (game, mut options) = (graph.clone().into(), grundy::write::diagram::DiagramOptions::default());
        options.style = Style::Attributes;
        let solution = graph.solve_with(&SolveOptions::new().loopy(true).misere(misere)).unwrap();
        let mut dot = Vec::new();
        grundy::Diagram::new(&game, &solution, &options).unwrap().render(DiagramFormat::Dot, None, &mut dot).unwrap();
        let dot = String::from_utf8(dot).unwrap();
        let mistakes = |dot: &str| {
            let game = read("g.dot", dot).unwrap();
            grundy::check(
                &game,
                &Labels::from_attributes(&game).unwrap(),
                &SolveOptions::new().loopy(true).misere(misere),
            )
            .unwrap()
            .mistakes
        };
        assert_eq!(mistakes(&dot), []);
        for position in graph.positions() {
            let (value, outcome) = (solution.value(position).to_string(), solution.outcome(position).letter());
            let (line, text) = (1..)
                .zip(dot.lines())
                .find(|(_, line)| line.contains(&format!("*/ {} [", graph.name(position))))
                .unwrap();
            let wrong_values = ["0", "1", "2", "inf(9)", "x"]
                .into_iter()
                .filter(|wrong| *wrong != value)
                .map(|wrong| (wrong, outcome, &*value));
            let wrong_outcomes =
                ["P", "N", "D"].into_iter().filter(|wrong| *wrong != outcome).map(|wrong| (&*value, wrong, outcome));
            for (given_value, given_outcome, right) in wrong_values.chain(wrong_outcomes) {
                let found = mistakes(&dot.replace(
                    text,
                    &format!("{} [grundy=\"{given_value}\", outcome={given_outcome}]", graph.name(position)),
                ));
                let summary: Vec<_> = found
                    .iter()
                    .map(|mistake| (mistake.position, mistake.line, &*mistake.right, mistake.follows_from))
                    .collect();
                assert_eq!(summary, [(position, line, right, None)], "{dot}");
            }
        }
    });
}

#[test]
fn a_first_mistake_is_told_from_what_follows() {
    let report = run("check graphs/homework.dot");
    let lines: Vec<_> = report.out.lines().collect();
    assert!(
        report.status == 1
            && lines[0].contains(":11: 2 has grundy=0, but it should be 2")
            && lines[0].ends_with("(first mistake)"),
        "{report:?}"
    );
    assert!(lines[1].ends_with("(follows from 2)") && lines[3] == "1 unlabelled position: 4.");
}

#[test]
fn the_mex_equation_is_not_enough_on_a_cycle() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { a -> b -> a; a [grundy=0]; b [grundy=1] }")]);
    let report = sandbox.run("check g.dot --loopy");
    assert!(
        report.status == 1
            && report.out.matches("should be inf()").count() == 2
            && report.out.contains("2 first mistakes"),
        "{report:?}"
    );
    sandbox.run("check g.dot").fails_with("--loopy");
}

#[test]
fn tables_of_values() {
    let sandbox = Sandbox::with(&[]);
    for format in ["csv", "tsv"] {
        sandbox.run(&format!("solve wythoff@2,2 -o right.{format}")).ok();
        assert_eq!(
            sandbox.run(&format!("check wythoff@2,2 --values right.{format}")).ok(),
            "No wrong label in 9 labelled positions.\n"
        );
    }
    for table in ["0,0 0\n0,2 1\n", "Value;Position\n1;0,2\n", "\"0,2\",2,P\n", "0,2: 1\n", "0,2 = 1\n"] {
        assert_eq!(sandbox.pipe(table, "check wythoff@2,2 --values -").status, 1, "{table}");
    }
    sandbox.pipe("0,2 2.00\n0,1 1E+00\n1,1 *2\n", "check wythoff@2,2 --values -").ok();
    sandbox.pipe("9,9 0\n", "check wythoff@2,2 --values -").fails_with(":1:1: there is no position `9,9`");
}
