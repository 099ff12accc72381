//! `--dot-reader dot-parser`: the second parser loads the game, in every command.

use crate::support::Sandbox;

const FLAG: &str = "--dot-reader dot-parser";

#[test]
#[cfg(not(feature = "dot-parser"))]
fn a_build_without_it_says_so() {
    Sandbox::with(&[]).pipe("digraph { a }", &format!("solve - {FLAG}")).fails_with("this build has no dot-parser");
}

#[cfg(feature = "dot-parser")]
mod with_the_feature {
    use grundy::{DotReader, Source};

    use super::{FLAG, Sandbox};
    use crate::support::files_in;
    use crate::support::invariants::describe;

    const COMMANDS: [&str; 8] = ["solve", "annotate", "sum", "batch", "export", "explain", "check", "play"];

    #[test]
    fn where_the_parsers_agree_every_command_gives_the_same() {
        let text = r#"digraph {
  // A legend, a split, a start and a label all count.
  subgraph cluster_legend { key -> text }
  edge [label="take \"1\""]
  top -> a -> both -> {b c}
  both [sum=true]
  a [start=true, grundy=2]
  b -> c [label=<last>]
  c -> top [style=invis]
}"#;
        let sandbox = Sandbox::with(&[("g.dot", text)]);
        sandbox.run("annotate g.dot -o marked.dot").ok();
        for (command, file) in COMMANDS.iter().flat_map(|command| [(command, "g.dot"), (command, "marked.dot")]) {
            let (native, second) =
                (sandbox.run(&format!("{command} {file}")), sandbox.run(&format!("{command} {file} {FLAG}")));
            assert!(native.status < 2 && !native.out.is_empty(), "{native:?}");
            assert_eq!(
                (second.status, second.out, second.err),
                (native.status, native.out, native.err),
                "{command} {file}"
            );
        }
    }

    #[test]
    fn where_they_differ_the_game_is_dot_parsers_and_there_is_a_warning() {
        let sandbox = Sandbox::with(&[("g.dot", "digraph { a:ne -> b }")]);
        assert_eq!(
            sandbox.run(&format!("solve g.dot --format tsv --no-header {FLAG}")).ok(),
            "a\t0\tP\ne\t1\tN\nb\t0\tP\n"
        );
        for command in COMMANDS {
            let run = sandbox.run(&format!("{command} g.dot {FLAG}"));
            assert!(run.err.contains("adds the edges e -> b") && run.err.contains("--dot-reader native"), "{run:?}");
        }
        assert!(sandbox.run(&format!("annotate g.dot {FLAG}")).ok().contains("e -> b [/*grundy*/winning=true"));
        sandbox.run(&format!("annotate g.dot -o g.dot {FLAG}")).fails_with("would replace");
    }

    #[test]
    fn on_each_case_it_gives_the_same_game_or_a_warning_or_an_error() {
        let (mut same, mut warned, mut refused) = (0, 0, 0);
        for file in files_in("tests/data/dot") {
            let read =
                |reader| Source::open(&file, &grundy::ReadOptions::new().dot_reader(reader).literal(true))?.read_all();
            let Ok(second) = read(DotReader::DotParser) else {
                refused += 1;
                continue;
            };
            if second[0].notes().iter().any(|note| note.message.text.contains("another game")) {
                warned += 1;
                continue;
            }
            assert_eq!(describe(second[0].graph()), describe(read(DotReader::Native).unwrap()[0].graph()), "{file:?}");
            same += 1;
        }
        assert!(same > 40 && warned > 5 && refused > 15, "{same} {warned} {refused}");
    }

    #[test]
    fn what_it_cannot_take_is_refused_with_the_reason() {
        let group = |prefix: &str| (0..1001).map(|index| format!("{prefix}{index} ")).collect::<String>();
        let cases = [
            (format!("{}a{}", "{".repeat(20), "}".repeat(20)), "21 levels of nesting"),
            ("a -> ".repeat(20_000) + "b", "20000 links"),
            ("a -> b\n".repeat(400_000), "bytes, and dot-parser is tried with at most 2097152"),
            (format!("{{{}}} -> {{{}}}", group("a"), group("b")), "1002001 edges"),
            ("\n  a -> b\n  b [label=<<b>x</b>>]\n".to_owned(), "<stdin>:3:12: dot-parser rejects the file: expected"),
        ];
        for (statements, reason) in cases {
            let run = Sandbox::with(&[]).pipe(&format!("digraph {{ {statements} }}"), &format!("solve - {FLAG}"));
            assert!(run.err.contains("--dot-reader native"), "{run:?}");
            run.fails_with(reason);
        }
    }

    #[test]
    fn a_cycle_has_its_lines() {
        let run = Sandbox::with(&[]).pipe("digraph {\n a -> b\n b -> a\n}", &format!("solve - {FLAG}"));
        run.fails_with("line 3: b -> a");
    }
}
