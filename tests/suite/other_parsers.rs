//! Other programs that read DOT take our annotated files, if they take the originals.

use std::path::PathBuf;

use grundy::read::game::Direction;
use grundy::{ReadOptions, Source};

use crate::support::{Run, Sandbox, annotate_with, figure_options, files_in, root};

/// A drawing, as its author wrote it, annotated, and annotated flat.
struct Case {
    forms: [PathBuf; 3],
    moves: Vec<(String, String)>,
}

fn cases(sandbox: &Sandbox) -> Vec<Case> {
    let options = ReadOptions::new().literal(true).direction(Direction::Written);
    let files = ["graphs", "tests/data/drawings", "tests/data/dot"].into_iter().flat_map(files_in);
    let case = |(number, file): (usize, PathBuf)| {
        let game = Source::open(&file, &options).and_then(|source| source.read()).ok().filter(|it| it.is_drawing())?;
        let (annotated, flat) = (format!("{number}.dot"), format!("{number}.flat.dot"));
        (game.graph().position_count() < 200).then_some(())?;
        sandbox.write(&annotated, annotate_with(&game, &Default::default()));
        sandbox.write(&flat, annotate_with(&game, &figure_options(|options| options.flat = true)));
        let moves = crate::support::moves(game.graph()).into_iter().collect();
        Some(Case { forms: [file, sandbox.path(&annotated), sandbox.path(&flat)], moves })
    };
    files.enumerate().filter_map(case).collect()
}

#[cfg(feature = "dot-parser")]
#[test]
fn dot_parser_takes_what_it_took_before() {
    let (sandbox, mut taken) = (Sandbox::with(&[]), 0);
    let edges = |path: &PathBuf| {
        let text = std::fs::read_to_string(path).ok()?;
        let tree = dot_parser::ast::Graph::try_from(text.as_str()).ok()?;
        Some(dot_parser::canonical::Graph::from(tree).edges.set.len())
    };
    for Case { forms: [original, annotated, flat], moves } in cases(&sandbox) {
        if edges(&original).is_some() {
            assert!(edges(&annotated).is_some() && edges(&flat).is_some(), "{}", original.display());
            assert!(
                !original.starts_with(root().join("graphs")) || edges(&flat) == Some(moves.len()),
                "{}",
                original.display()
            );
            taken += 1;
        }
    }
    assert!(taken > 50, "{taken}");
}

#[test]
#[ignore = "needs pydot and ts-graphviz"]
fn pydot_and_ts_graphviz_take_what_they_took_before() {
    let sandbox = Sandbox::with(&[]);
    let mut cases = cases(&sandbox);
    // ts-graphviz misreads `a -> subgraph s {b c}` as an edge to a node called "subgraph", and two more statements.
    cases.retain(|case| !String::from_utf8_lossy(&std::fs::read(&case.forms[0]).unwrap()).contains("-> subgraph"));
    for (program, script) in [("python3", "with_pydot.py"), ("node", "with_ts_graphviz.js")] {
        let mut command = assert_cmd::Command::new(program);
        command.arg(root().join("tests/parsers").join(script)).args(cases.iter().flat_map(|case| &case.forms));
        let seen: Vec<serde_json::Value> =
            Run::of(&mut command).ok().lines().map(|line| line.parse().unwrap()).collect();
        let (mut taken, mut compared) = (0, 0);
        for (case, seen) in cases.iter().zip(seen.chunks(3)).filter(|(_, seen)| !seen[0].is_null()) {
            let file = &case.forms[0];
            assert!(!seen[1].is_null() && !seen[2].is_null(), "{script} refuses {}: {seen:?}", file.display());
            taken += 1;
            if !file.starts_with(root().join("tests/data/dot")) {
                let mut edges: Vec<(String, String)> = serde_json::from_value(seen[2].clone()).unwrap();
                edges.sort();
                assert_eq!(edges, case.moves, "{script} on {}", file.display());
                compared += 1;
            }
        }
        assert!(taken > 50 && compared > 10, "{script}: {taken}, {compared}");
    }
}
