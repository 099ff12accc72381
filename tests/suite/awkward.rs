//! Input of an awkward shape gets the right answer, or a refusal that says what would do.
//!
//! Shapes that invite quadratic time are so large that it would pass the [deadline](crate::support::deadline).

use grundy::read::game::Keep;
use grundy::write::export::ExportFormat;
use grundy::{GraphBuilder, ReadOptions};

use crate::support::deadline::before_deadline;
use crate::support::{Run, Sandbox, read, read_with, run, sketch};

fn digraph(lines: impl Iterator<Item = String>) -> String {
    format!("digraph {{\n{}\n}}\n", lines.collect::<Vec<_>>().join("\n"))
}

fn names(letter: char, count: usize, between: &str) -> String {
    (0..count).map(|index| format!("{letter}{index}")).collect::<Vec<_>>().join(between)
}

/// The value that a refusal suggests for `flag`.
fn suggested(refusal: &Run, flag: &str) -> u64 {
    let value =
        refusal.err.split_once(&format!("{flag} ")).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    value.unwrap_or_else(|| panic!("{refusal:?}"))
}

#[test]
fn all_that_a_file_expands_to_is_counted() {
    let (a, b) = (names('a', 700, " "), names('b', 700, " "));
    let dot =
        format!("digraph {{ subgraph A {{{a}}} subgraph B {{{b}}}\n{}}}", "subgraph A {} -> subgraph B {}\n".repeat(3));
    let rows = format!("x -> {} -> {}\n", names('a', 700, ", "), names('b', 700, ", ")).repeat(3);
    let mermaid =
        format!("graph TD\n{}", format!("{} --> {}\n", names('a', 700, " & "), names('b', 700, " & ")).repeat(3));
    let sandbox = Sandbox::with(&[("g.dot", &dot), ("g.txt", &rows), ("g.mmd", &mermaid)]);
    for file in ["g.dot", "g.txt", "g.mmd"] {
        let refusal = sandbox.run(&format!("solve {file} --max-expanded 1M"));
        let from_x = if file == "g.txt" { 700 } else { 0 };
        assert!(
            refusal.err.contains(&format!("make {} edges", 3 * (490_000 + from_x)))
                && refusal.err.contains(&format!("{file}:")),
            "{refusal:?}"
        );
        let enough = suggested(&refusal, "--max-expanded");
        let summary =
            sandbox.run(&format!("solve {file} --summary --format json --as-written --max-expanded {enough}")).json();
        assert_eq!(summary["moves"], 490_000 + from_x, "{file}");
    }
    let (a, b) = (names('a', 10_000, " "), names('b', 10_000, " "));
    let huge =
        format!("digraph {{ subgraph A {{{a}}} subgraph B {{{b}}} {}}}", "subgraph A {} -> subgraph B {} ".repeat(50));
    assert!(before_deadline(|| read("g.dot", huge)).unwrap_err().to_string().contains("over the limit"));
    let two_graphs = format!("{dot}\n{dot}");
    sandbox.pipe(&two_graphs, "annotate - --max-expanded 2M").fails_with("make 2940000 edges");
}

#[test]
fn the_edges_of_groups_are_counted_alike_on_any_number_of_threads() {
    let side =
        |letter: char, at: usize| (0..40).map(|it| format!("{letter}{}", at + it)).collect::<Vec<_>>().join(", ");
    let rows =
        (0..2_000).map(|at| format!("{} -> {}\n{}", side('a', at), side('b', at), "x -> y\nx, -> y\n".repeat(10)));
    let sandbox = Sandbox::with(&[("g.txt", &rows.collect::<String>())]);
    for threads in [1, 2, 5] {
        sandbox.run(&format!("solve g.txt --max-expanded 2M -j {threads}")).fails_with("make 3200000 edges");
    }
}

#[test]
fn very_many_attributes_are_kept_or_refused() {
    let text = digraph(
        ["a -> b".to_owned()].into_iter().chain((0..400_000).map(|key| format!("a [k{}={key}]", key % 300_000))),
    );
    let sandbox = Sandbox::with(&[("g.dot", &text)]);
    let game = before_deadline(|| read_with("g.dot", text, &ReadOptions::new().keep(Keep::Attributes))).unwrap();
    let value = |key| game.graph().attribute(game.graph().find("a").unwrap(), key);
    assert_eq!([value("k0"), value("k299999")], [Some("300000"), Some("299999")]);
    for command in ["annotate g.dot", "annotate g.dot --flat", "export g.dot"] {
        assert!(sandbox.run(command).ok().contains("k299999=299999"));
    }
    let growing = digraph((0..200_000).map(|key| format!("node [k{key}=1]; a -> p{key}")));
    sandbox.pipe(&growing, "annotate -").fails_with("--max-expanded");
    assert_eq!(sandbox.pipe(&growing, "solve - --summary --format json").json()["moves"], 200_000);
}

#[test]
fn hubs_and_chains_of_splits_are_answered() {
    let hub = digraph((0..300_000).map(|at| format!("hub -> s{at}; s{at} -> s{at}; hub -> t{at}")));
    assert!(Sandbox::with(&[("g.dot", &hub)]).run("explain g.dot --loopy").ok().contains("hub is an N-position"));
    let chain = (1..300_000).map(|at| format!("s{at} [sum=true]; s{at} -> s{}; s{at} -> one", at - 1));
    let chain = digraph(["one -> zero; s0 -> zero".to_owned()].into_iter().chain(chain));
    let table = Sandbox::with(&[("g.dot", &chain)]).run("solve g.dot --format json --where name~^s29999[89]$").json();
    let mut winning: Vec<String> = serde_json::from_value(table["positions"][0]["winning_moves"].clone()).unwrap();
    winning.sort();
    assert_eq!(
        (winning.join(", "), &table["positions"][1]["outcome"]),
        ("one -> zero, s0 -> zero".to_owned(), &"P".into())
    );
    let wide = digraph((0..200_001).map(|at| format!("top [sum=true]; top -> p{at}; p{at} -> end")));
    let answer = Sandbox::with(&[("g.dot", &wide)]).run("sum --misere g.dot g.dot --format json").json();
    assert_eq!(answer["winning_moves"].as_array().unwrap().len(), 400_002);
}

#[test]
fn a_refusal_names_the_limit_and_a_cap_that_will_do() {
    let cases = [
        ("solve wythoff@150,90 --max-positions 20000", "2000000 moves"),
        ("solve chomp@5x6 --max-positions 100", "100 positions"),
        ("solve chomp@1x300 --max-positions 400", "40000 moves"),
        ("solve nim@200,9 --max-positions 2100", "210000 moves"),
        ("export nim@200 @9 -T edges --max-positions 2100", "210000 moves"),
    ];
    for (command, limit) in cases {
        let (refusal, unlimited) = (run(command), command.rsplit_once(' ').unwrap().0);
        let enough = suggested(&refusal, "--max-positions");
        refusal.fails_with(limit);
        run(&format!("{unlimited} {enough}")).ok();
        run(&format!("{unlimited} {}", enough - 1)).fails_with("exceeds the cap");
    }
    let wide = digraph((0..3000).map(|at| format!("top [sum=true]; top -> p{at}; p{at} -> q{at}; q{at} -> end")));
    Sandbox::with(&[("g.dot", &wide)]).run("solve g.dot --misere --max-positions 100000").fails_with("cap of 40 MB");
}

#[test]
fn made_names_never_clash_with_the_users() {
    assert!(run("sum graphs/kayles.dot --show remoteness").ok().contains("Remoteness: "));
    let drawing = r#"digraph { top -> {s "a+b"}; s [sum=true]; s -> {c b}; c -> a; "a+b" -> z; a -> z; b -> z }"#;
    let sandbox = Sandbox::with(&[("g.dot", drawing)]);
    let product = read("p.dot", sandbox.run("export g.dot nim@0").ok()).unwrap();
    assert_eq!(
        product.solve().unwrap().value(product.graph().start().unwrap()),
        sandbox.run("sum g.dot --format json").json()["grundy"].as_u64().unwrap()
    );
}

fn pictures_are_well_formed(path: &str) {
    let json = r#"{"a\u0001b": ["c&nope;", "d&#1;", "e\uffff"]}"#;
    let sandbox = Sandbox::with(&[("g.json", json), ("g.dot", "digraph { \"a\u{1}\" -> b [label=\"&#2;\u{3}\"] }")]);
    for command in
        ["annotate g.json -T svg", "annotate g.dot -T svg", "sum g.json nim@2 -T svg", "annotate g.json -T html"]
    {
        let text = Run::of(sandbox.command(command).env("PATH", path)).ok();
        let svg = &text[text.find("<svg").unwrap()..text.find("</svg>").unwrap()];
        let plain = quick_xml::escape::unescape(svg).unwrap();
        assert!(!plain.contains(|c: char| (c < ' ' && !c.is_whitespace()) || c == '\u{ffff}'), "{command}");
    }
    sandbox.run("export g.json -T graphml").fails_with("cannot hold the name");
}

#[test]
fn control_characters_leave_our_pictures_well_formed() {
    pictures_are_well_formed("");
}

#[test]
#[ignore = "needs Graphviz"]
fn control_characters_leave_those_of_graphviz_well_formed() {
    pictures_are_well_formed(&std::env::var("PATH").unwrap());
}

#[test]
fn an_extension_of_another_format_is_refused() {
    let sandbox = Sandbox::with(&[]);
    for command in [
        "solve nim@2 -o x.xlsx", "solve nim@2 -o x.svg", "sequence nim -o x.csv", "annotate nim@2 -o x.md",
        "sum nim@2 -o x.xml",
    ] {
        sandbox.run(command).fails_with("cannot be written as");
    }
    for command in
        ["solve nim@2 -o x.txt", "solve nim@2 -o x", "solve nim@2 -o x.out", "solve nim@2 -o x.xlsx --format csv"]
    {
        sandbox.run(command).ok();
    }
}

#[test]
fn exports_give_the_labels_of_moves_back() {
    let labels = [" x\ny ", "\\n\t&amp;<b>\r\nq\\", " ", "two  spaces", "\n"];
    let mut builder = GraphBuilder::new();
    labels
        .iter()
        .enumerate()
        .for_each(|(index, label)| _ = builder.add_labelled_move("a", &format!("p{index}"), label));
    let graph = builder.build().unwrap();
    use ExportFormat::*;
    for (format, name) in
        [(Dot, "dot"), (Edges, "txt"), (Csv, "csv"), (GraphMl, "graphml"), (Json, "json"), (Mermaid, "mmd")]
    {
        let mut text = Vec::new();
        grundy::export(&graph, format, &mut text).unwrap();
        let back = read(&format!("g.{name}"), text).unwrap();
        assert!(
            back.graph().labelled_options(back.graph().find("a").unwrap()).map(|it| it.1.unwrap_or("")).eq(labels),
            "{name}"
        );
    }
    let sandbox = Sandbox::with(&[("g.dot", r#"digraph { a -> b [label=" one\ntwo"] }"#)]);
    assert!(sandbox.run("export g.dot -T json").ok().contains(r#"" one\ntwo""#));
    assert_eq!(sandbox.run("sum g.dot --format json").json()["winning_moves"][0]["label"], "one two");
}

#[test]
fn exports_tell_what_other_programs_need() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { \"New York\" -> 北京 }")]);
    let warned = sandbox.run("export g.dot -T edges");
    assert!(
        warned.err.contains("networkx")
            && warned.err.contains("CSV")
            && sandbox.run("export wythoff@2,2 -T edges").err.is_empty()
    );
    for command in ["export g.dot -T csv", "solve g.dot --format csv", "batch g.dot --positions --format csv"] {
        assert_eq!(sandbox.run(&format!("{command} --bom")).ok(), format!("\u{feff}{}", sandbox.run(command).ok()));
    }
    sandbox.run("export g.dot -T json --bom").fails_with("CSV");
}

#[test]
fn a_failed_input_is_said_to_have_an_older_output() {
    let sandbox = Sandbox::with(&[("in/a.txt", "a b\n"), ("in/b.txt", "a a\n")]);
    assert!(!sandbox.run("batch in --out-dir out --resume").out.contains("older"));
    sandbox.write("in/a.txt", "a b\nb a\n");
    let rows = sandbox.run("batch in --out-dir out --resume --format csv").out;
    assert!(rows.contains("an older output is still in out/a.txt.dot") && rows.matches("older").count() == 1, "{rows}");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let sandbox = Sandbox::with(&[("out.txt", "old")]);
    // Only root can give a file away. For anyone else it stays their own, as it must afterwards too.
    let _ = chown(sandbox.path("out.txt"), Some(1234), Some(5678));
    let owner = || sandbox.path("out.txt").metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    sandbox.run("solve nim@1 -o out.txt").ok();
    assert!(owner() == before && sandbox.text("out.txt").contains("grundy"));
}

#[cfg(target_os = "linux")]
#[test]
fn graphviz_ends_when_we_do() {
    // This stand-in for Graphviz holds a pipe open for as long as it lives, and `cat` waits for that to close.
    let stand_in = "#!/bin/sh\n[ \"$1\" = -V ] && exit\nexec sleep 500 > alive\n";
    let sandbox = Sandbox::with(&[("bin/dot", stand_in), ("g.dot", "digraph { a -> b }")]);
    let script = "chmod +x bin/dot; mkfifo alive; PATH=$PWD/bin:$PATH grundy annotate g.dot -o g.svg &
        exec 3< alive; kill $!; timeout 60 cat <&3";
    sandbox.shell(script).ok();
}

#[test]
fn rows_for_merged_positions_are_judged_too() {
    let sandbox = Sandbox::with(&[("g.txt", "top left\ntop right\nleft end\nright end\n")]);
    let wrong = sandbox.pipe("top,0\nright,2\nend,0\n", "check g.txt --reduce --values - --require-all");
    assert!(wrong.status == 1 && wrong.out.contains("right has grundy=2, but it should be 1"), "{wrong:?}");
    sandbox.pipe("top,0\nright,1\nend,0\n", "check g.txt --reduce --values - --require-all").ok();
}

#[test]
fn very_many_comments_that_look_like_the_start_of_a_block() {
    let banners = "%*******\n".repeat(1_000_000);
    let texts = [
        (format!("move(a, b).\n{banners}move(b, c).\n"), "a>b b>c"),
        (format!("%* move(x, y). *% move(a, b).\n{banners}/* move(y, z). */ move(b, c).\n"), "a>b b>c"),
        (format!("move(a, b).\nwin(X) :-\n{banners}move(X, Y).\n"), "a>b"),
        (format!("move(a, b).\n{banners}move(x, y). *% move(b, c).\n"), "a>b b>c"),
    ];
    for (text, expected) in texts {
        assert_eq!(sketch(before_deadline(|| read("g.lp", text)).unwrap().graph()), expected);
    }
}
