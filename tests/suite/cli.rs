//! The command line: machine-readable output, naming games, errors and output files.

use serde_json::json;

use crate::support::{Run, Sandbox, run};

#[test]
fn solve_json_is_as_documented() {
    let expected = json!({"schema": 1, "start": "b", "play": "normal", "positions": [
        {"name": "b", "grundy": 1, "outcome": "N", "level": 1, "moves": ["a"], "winning_moves": ["a"]},
        {"name": "a", "grundy": 0, "outcome": "P", "level": 0, "moves": [], "winning_moves": []}]});
    let sandbox = Sandbox::with(&[]);
    assert_eq!(sandbox.pipe("b a", "solve - --format json").json(), expected);
    let loopy =
        sandbox.pipe("a a\na t\nd d", "solve - --loopy --format json --columns grundy,outcome,level,remoteness").json();
    assert_eq!(
        loopy["positions"][0],
        json!({"grundy": null, "exits": [0], "outcome": "N", "level": null, "remoteness": 1})
    );
    assert_eq!(
        loopy["positions"][2],
        json!({"grundy": null, "exits": [], "outcome": "D", "level": null, "remoteness": null})
    );
}

#[test]
fn sum_json_is_as_documented() {
    let answer =
        Sandbox::with(&[("g.dot", "digraph { x -> {y z}; y -> z }")]).run("sum nim@1 g.dot --format json").json();
    let expected = json!({"schema": 1, "grundy": 3, "outcome": "N", "method": "xor",
        "components": [{"game": "nim", "position": "1", "grundy": 1}, {"game": "g.dot", "position": "x", "grundy": 2}],
        "winning_moves": [{"component": 1, "from": "x", "to": "y"}]});
    assert_eq!(answer, expected);
}

#[test]
fn text_stays_text_in_tables() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { \"=1+1\" -> -2 -> \"a,\tb\" -> \"\x1b[31m\" }")]);
    assert_eq!(
        sandbox.run("solve g.dot --format csv --columns name --no-header").ok(),
        "'=1+1\n-2\n\"a,\tb\"\n\x1b[31m\n"
    );
    assert_eq!(sandbox.run("solve g.dot --format tsv --columns name").ok(), "name\n=1+1\n-2\n\"a,\tb\"\n\x1b[31m\n");
    assert!(!sandbox.run("solve g.dot").ok().contains('\x1b'));
}

#[test]
fn games_are_named_by_file_first() {
    let sandbox = Sandbox::with(&[
        ("nim@3", "only one\n"),
        ("a@b.txt", "me@home start\nstart finish\n"),
        ("noted.txt", "digraph { 2 -> 1; 1 -> 0 [dir=none] }"),
    ]);
    assert!(sandbox.run("sum nim@3").ok().contains("only -> one"));
    assert_eq!(sandbox.run("sum a@b.txt@me@home @start --format json").json()["grundy"], 1);
    assert_eq!(sandbox.run("sum noted.txt ./noted.txt@1 noted.txt --as-written").err.matches("warning").count(), 1);
    sandbox.run("sum a@b.txt@strat").fails_with("nearest names are `start`");
    sandbox.run("sum @3").fails_with("no game is named");
    sandbox.run("solve missing.dot").fails_with("no such file");
    sandbox.pipe("a c\nb c", "sum -").fails_with("`a`, `b`");
}

#[test]
fn a_game_that_is_named_again_is_the_game_before() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { a -> b -> c }")]);
    let games = [("nim", "3", "5"), ("kayles", "3", "4"), ("wythoff", "2,3", "1,2"), ("g.dot", "a", "b")];
    for (game, first, second) in games {
        for command in ["sum", "sum --misere", "sum -T dot", "explain", "export", "diff", "play"] {
            let short = sandbox.run(&format!("{command} {game}@{first} @{second}"));
            let long = sandbox.run(&format!("{command} {game}@{first} {game}@{second}"));
            assert!(short.status < 2 && short.out == long.out, "{short:?} {long:?}");
        }
    }
}

#[test]
fn errors_show_the_place_and_obey_the_colour_setting() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph {\n  a -- b\n}")]);
    let plain = sandbox.run("solve g.dot -q");
    assert!(plain.err.contains("2 |   a -- b\n  |     ^^\n") && plain.out.is_empty(), "{plain:?}");
    plain.fails_with("g.dot:2:5: ");
    sandbox.run("solve g.dot --color always").fails_with("\x1b[");
}

#[test]
fn output_is_the_same_for_every_number_of_jobs() {
    let mut random = fastrand::Rng::with_seed(1);
    let moves: Vec<_> =
        (0..90_000).map(|index| index % 39_997 * 7 % 39_997 + 1).map(|from| (from, random.u32(..from))).collect();
    let list: String = moves.iter().map(|(from, to)| format!("p{from} p{to}\n")).collect();
    let dot: String =
        moves.iter().map(|(from, to)| format!("\"p {from}\" -> \"p {to}\" [label={}];\n", to % 7)).collect();
    let sandbox = Sandbox::with(&[("g.txt", &list), ("g.dot", &format!("digraph {{\n{dot}}}"))]);
    for command in ["solve g.txt --format json", "annotate g.txt", "annotate g.dot"] {
        let one = sandbox.run(&format!("{command} -j 1")).ok();
        assert!(
            one.len() > 1 << 20 && [2, 5].iter().all(|jobs| sandbox.run(&format!("{command} -j {jobs}")).ok() == one),
            "{command}"
        );
    }
}

#[test]
fn no_file_is_lost() {
    let sandbox =
        Sandbox::with(&[("g.txt", "a b"), ("bad.txt", "a a"), ("g.dot", "digraph { a -> b }"), ("out.dot", "old")]);
    sandbox.run("annotate bad.txt -o out.dot").fails_with("cycle");
    sandbox.run("annotate g.txt -o ./g.txt").fails_with("would replace");
    sandbox.run("solve g.dot -o g.dot").fails_with("would replace");
    sandbox.run("annotate g.txt -o nowhere/out.dot").fails_with("create its folder");
    assert_eq!((sandbox.text("out.dot"), sandbox.text("g.txt")), ("old".into(), "a b".into()));
    sandbox.run("annotate g.dot -o g.dot").ok();
    assert!(sandbox.text("g.dot").contains("grundy=1"));
    sandbox.run("annotate g.dot --strip -o g.dot").ok();
    assert_eq!(sandbox.text("g.dot"), "digraph { a -> b }");
}

#[test]
#[cfg(target_os = "linux")]
fn devices_pipes_and_links() {
    let sandbox = Sandbox::with(&[("real.dot", "old")]);
    sandbox.run("annotate nim@3 -o /dev/full").fails_with("No space left");
    sandbox.shell("grundy solve nim@3 >/dev/full").fails_with("No space left");
    let closed = sandbox.shell("{ grundy annotate nim@500; echo $? >status; } | head -c 1");
    assert_eq!((closed.err.as_str(), sandbox.text("status").as_str()), ("", "0\n"));
    assert!(
        sandbox
            .shell("mkfifo pipe; grundy solve nim@1 -o pipe & cat pipe; wait; test -p pipe")
            .ok()
            .contains("first player")
    );
    // A limit on the size of files makes the write fail halfway.
    sandbox.shell("trap '' XFSZ; ulimit -f 8; grundy annotate nim@200 -o real.dot").fails_with("cannot write");
    assert_eq!(
        (sandbox.text("real.dot").as_str(), sandbox.shell("ls -A").ok().as_str()),
        ("old", "pipe\nreal.dot\nstatus\n")
    );
    assert_eq!(sandbox.shell("chmod 640 real.dot; ln -s real.dot link; grundy annotate nim@1 -o link; test -L link && stat -c %a real.dot").ok(), "640\n");
    assert!(sandbox.text("real.dot").contains("digraph"));
}

#[test]
fn export_reduces_packs_and_multiplies() {
    let reduced = run("export graphs/twins.txt --reduce -T edges");
    assert!(
        reduced.err.contains("3 of 5 positions remain") && reduced.err.contains("merged into left: right"),
        "{reduced:?}"
    );
    let sandbox = Sandbox::with(&[]);
    sandbox.run("export nim@2 @3 -o sum.csv.gz").ok();
    assert_eq!(sandbox.run("solve sum.csv.gz --format tsv --no-header").ok().lines().next(), Some("2,3\t1\tN"));
    assert_eq!(run("solve graphs/twins.txt --reduce --format tsv").ok().lines().count(), 4);
    assert_eq!(run("sum graphs/twins.txt@right --reduce --format json").json()["components"][0]["position"], "left");
    assert!(run("batch graphs/twins.txt --reduce --format jsonl").ok().contains("\"positions\": 3"));
    assert!(run("export nim@2 @2 --reduce").err.contains("6 of 9 positions"));
    sandbox.run("export nim@2000 @2000").fails_with("--max-positions");
}

#[test]
fn every_command_has_examples_a_manual_section_and_completions() {
    let (manual, completions) = (run("man").ok(), run("completions bash").ok());
    for command in
        ["annotate", "solve", "sum", "batch", "export", "sequence", "explain", "check", "play", "completions", "man"]
    {
        assert!(run(&format!("{command} --help")).ok().contains(&format!("Examples:\n  grundy {command}")));
        assert!(
            manual.contains(&format!(".SH \"GRUNDY {}\"", command.to_uppercase())) && completions.contains(command)
        );
    }
}

#[test]
fn only_the_long_help_explains_the_options_on_reading() {
    let short = run("solve --help").ok();
    assert!(short.contains("--misere") && short.contains("`grundy help solve`") && !short.contains("Skip this many"));
    assert_eq!(short, run("solve -h").ok());
    assert!(run("help solve").ok().contains("Skip this many"));
}

#[test]
fn timings_name_the_phases() {
    let Run { err, .. } = run("solve graphs/raise.txt --timings");
    assert_eq!(
        err.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(),
        ["open", "read", "index", "order", "values", "write", "total"]
    );
}
