//! Questions about a game, a folder or an edit. The answers are compared with those worked out from the whole table.

use serde_json::{Value, json};

use crate::support::{Sandbox, run};

fn rows(game: &str) -> Vec<Value> {
    run(&format!("solve {game} --format json --columns name,grundy,outcome,level,moves,remoteness")).json()["positions"]
        .as_array()
        .unwrap()
        .clone()
}

fn names(command: &str) -> Vec<String> {
    run(&format!("solve {command} --format tsv --columns name --no-header")).ok().lines().map(str::to_owned).collect()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn conditions_choose_rows_by_any_column() {
    let all = rows("wythoff@11,4");
    type Case<'a> = (&'a str, fn(&Value) -> bool);
    let cases: [Case<'_>; 8] = [
        ("outcome=p", |row| row["outcome"] == "P"),
        ("grundy>=10", |row| row["grundy"].as_u64() >= Some(10)),
        ("grundy!=0 --where level<3", |row| row["grundy"] != 0 && row["level"].as_u64() < Some(3)),
        ("remoteness>2", |row| row["remoteness"].as_u64() > Some(2)),
        ("name~^1.,[12]$", |row| ["10,1", "10,2", "11,1", "11,2"].iter().any(|name| row["name"] == *name)),
        ("name==3,4", |row| row["name"] == "3,4"),
        ("moves=9,4", |row| row["moves"].as_array().unwrap().contains(&json!("9,4"))),
        ("moves<=1", |row| row["moves"].as_array().unwrap().len() <= 1),
    ];
    for (condition, holds) in cases {
        let expected: Vec<_> = all.iter().filter(|row| holds(row)).map(|row| row["name"].as_str().unwrap()).collect();
        assert!(!expected.is_empty() && names(&format!("wythoff@11,4 --where {condition}")) == expected, "{condition}");
    }
    assert_eq!(names("nim@12 --where name>9"), ["12", "11", "10"]);
    assert_eq!(names("graphs/kayles.dot --where remoteness=0"), names("graphs/kayles.dot --where level=0"));
    assert_eq!(run("solve nim@3 --where grundy=7 --format json").json()["positions"], json!([]));
    let sandbox =
        Sandbox::with(&[("g.dot", "digraph { a -> a; a -> b; c -> b; a [cost=2.0]; c [cost=10, label=Sea] }")]);
    for (condition, name) in [
        ("grundy=inf", "a"),
        ("grundy>5", "a"),
        ("attr:cost=2", "a"),
        ("attr:cost>3", "c"),
        ("attr:cost=null", "b"),
        ("label~(?i)^s", "c"),
    ] {
        let table = sandbox.run(&format!("solve g.dot --loopy --format csv --columns name --where {condition}")).ok();
        assert_eq!(table, format!("name\n{name}\n"), "{condition}");
    }
    for bad in ["colour=3", "grundy", "grundy=>3", "grundy=P", "outcome=0", "name~("] {
        run(&format!("solve nim@3 --where {bad}")).fails_with("winning_moves, remoteness");
    }
}

#[test]
fn rows_are_sorted_limited_and_counted() {
    let mut all = rows("wythoff@11,4");
    all.sort_by_key(|row| (std::cmp::Reverse(row["grundy"].as_u64()), row["level"].as_u64()));
    assert!(
        all.iter()
            .take(20)
            .map(|row| row["name"].as_str().unwrap())
            .eq(names("wythoff@11,4 --sort -grundy,level --limit 20"))
    );
    assert_eq!(names("wythoff@11,0 --sort name")[9..], ["9,0", "10,0", "11,0"]);
    let expected = json!({"schema": 1, "positions": 9, "moves": 23, "p_positions": 3, "largest_value": 2, "values": {"0": 3, "1": 3, "2": 3}});
    assert_eq!(run("solve wythoff@2,2 --summary --format json").json(), expected);
    assert_eq!(
        run("solve wythoff@2,2 --summary --where outcome=P --format csv").ok(),
        "positions,moves,p_positions,largest_value\n3,8,3,0\n"
    );
    assert_eq!(run("solve wythoff@2,2 --where outcome=P --format grid --no-header").ok(), "0 . .\n. . 0\n. 0 .\n");
}

#[test]
fn a_folder_is_one_long_table() {
    // The last is large enough to be done alone, and to have its rows passed on in pieces.
    let long: String =
        (0..150_000).map(|at| format!("a-long-name-for-position-{} a-long-name-for-position-{at}\n", at + 1)).collect();
    let sandbox = Sandbox::with(&[
        ("in/a.txt", "x y\n\"=y,\" x\n"),
        ("in/b.txt", "a a\n"),
        ("in/c.dot", "digraph { a } digraph { b }"),
        ("long.txt", &long),
    ]);
    let table = sandbox.run("batch in --positions --format csv --columns name,remoteness --where remoteness!=1");
    let expected = "file,name,remoteness,error,graph\nin/a.txt,y,0,,\nin/a.txt,\"'=y,\",2,,\nin/b.txt,,,cycle: a -> a,\nin/c.dot,a,0,,1\nin/c.dot,b,0,,2\n";
    assert_eq!((table.status, &*table.out), (2, expected));
    let lines = |flags: &str| json_lines(&sandbox.run(&format!("batch in --positions --format jsonl{flags}")).out);
    assert_eq!(
        lines("")[0],
        json!({"schema": 1, "file": "in/a.txt", "name": "x", "grundy": 1, "outcome": "N", "score": null})
    );
    assert_eq!(lines(" --shard 1/2").len() + lines(" --shard 2/2").len(), 6);
    assert!([0, 1].iter().all(|_| lines(" --out-dir out --resume") == lines("")));
    let rows = sandbox.run("batch long.txt --positions --format csv").ok();
    let alone = sandbox.run("solve long.txt --format csv --no-header").ok();
    assert!(rows.lines().skip(1).eq(alone.lines().map(|row| format!("long.txt,{row},,,,"))));
    sandbox.run("batch in --sort outcome").fails_with("--positions");
}

#[test]
fn a_difference_has_every_change() {
    let sandbox = Sandbox::with(&[
        ("old.txt", "a b\nb c\nb gone\n"),
        ("new.dot", "digraph { a -> b -> c; a -> c; c [label=End]; lone; a [start=true] }"),
    ]);
    let found = sandbox.run("diff old.txt new.dot --format json");
    let expected = json!({"schema": 1, "added_positions": ["lone"], "removed_positions": ["gone"], "added_moves": [["a", "c"]],
        "removed_moves": [["b", "gone"]], "changed": [{"name": "a", "grundy": [0, 2], "outcome": ["P", "N"]}],
        "start": ["a", "a"], "outcome": ["P", "N"], "winner_changed": true});
    assert_eq!((found.status, found.out.parse::<Value>().unwrap()), (1, expected));
    assert!(sandbox.run("diff old.txt new.dot").out.contains("The winner changed."));
    let figure = sandbox.run("diff new.dot old.txt -T dot").out;
    assert!(
        ["was 2", "label=removed", "label=new", "Removed, with their moves: lone"].iter().all(|it| figure.contains(it)),
        "{figure}"
    );
    assert_eq!(sandbox.pipe(&figure, "diff old.txt -").ok(), "The games are the same.\n");

    sandbox.write("drawn.dot", "digraph { n0 [label=2] n1 [label=1] n2 [label=0] n0 -> {n1 n2} n1 -> n2 }");
    sandbox.run("diff drawn.dot nim@2").ok();
    assert_eq!(sandbox.run("diff drawn.dot drawn.dot@n1").status, 1);
    for format in ["dot", "edges", "csv", "graphml", "json", "mermaid"] {
        sandbox
            .pipe(&sandbox.run(&format!("export kayles@6 --splits -T {format}")).ok(), "diff kayles@6 - --splits")
            .ok();
    }
    let [before, now] = ["subtract:1,2@30", "subtract:1,3,4@30"].map(rows);
    let differs = |row: &&Value| before.iter().any(|old| old["name"] == row["name"] && old["grundy"] != row["grundy"]);
    let changed: Value = run("diff subtract:1,2@30 subtract:1,3,4@30 --format json").out.parse().unwrap();
    assert!(
        changed["changed"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["name"])
            .eq(now.iter().filter(differs).map(|row| &row["name"]))
    );
}

#[test]
fn each_query_gets_the_answer_of_its_sum() {
    let cases = [
        (
            "graphs/river.dot",
            "",
            "spring falls\r\n\n# none\n@mill, mill\nsea",
            vec!["spring @falls", "mill @mill", "sea"],
        ),
        ("graphs/wild.txt", " --misere --from adjacency", "9 9\n3 + 7 + 8", vec!["9 @9", "3 @7 @8"]),
        ("kayles", "", "3,5\n1000000 7", vec!["3 @5", "1000000 @7"]),
        ("wythoff", "", "3,4 \"1,2\"", vec!["3,4 @1,2"]),
    ];
    for (game, flags, queries, sums) in cases {
        let mut command = Sandbox::with(&[]).command(&format!("sum {game} --queries - --format jsonl{flags}"));
        let answers = crate::support::Run::of(command.current_dir(crate::support::root()).write_stdin(queries)).ok();
        let expected: Vec<_> =
            sums.iter().map(|sum| run(&format!("sum {game}@{sum} --format json{flags}")).json()).collect();
        assert_eq!(json_lines(&answers), expected, "{game}");
    }
    let sandbox = Sandbox::with(&[("g.txt", "\"a b\" c\n"), ("q.txt", "c\n\n\"a b\" d\n")]);
    sandbox.run("sum g.txt --queries q.txt").fails_with("q.txt:3:7: there is no position `d`");
    assert_eq!(sandbox.pipe("\"a b\" c", "sum g.txt --queries -").ok(), "a b + c: N, value 1; winning: a b -> c\n");
}

#[test]
fn a_file_of_numbers_has_a_sequence() {
    let sequence = |game: &str| run(&format!("sequence {game} --format json")).json();
    let (file, rule) = (sequence("graphs/subtract-1-2-4-8.dot"), sequence("subtract:1,2,4,8"));
    assert!(file["values"] == rule["values"] && file["p_positions"] == rule["p_positions"]);
    assert_eq!(file["period"], json!({"length": 3, "start": 0, "proved": false}));
    let even = sequence("graphs/subtract-2-4-8.txt --up-to 40");
    assert_eq!((&even["heaps"][3], &even["values"][2], &even["period"]["length"]), (&json!(6), &json!(2), &json!(6)));
    let sandbox = Sandbox::with(&[("g.txt", &run("export subtract:2,5@60 -T edges").ok())]);
    assert_eq!(sandbox.run("sequence g.txt --format json").json()["period"]["length"], 7);
    assert!(sandbox.run("sequence g.txt --misere --format svg").ok().contains("g.txt: misère Grundy values"));
    run("sequence graphs/river.dot").fails_with("`spring` is no whole number");
}

#[test]
fn misere_sequences_are_those_of_the_graph() {
    for (rule, is_proved) in
        [("subtract:2,4,7", true), ("octal:0.123", true), ("octal:0.31", true), ("kayles", false), ("grundy", false)]
    {
        let (last, far) = (14, if is_proved { 200 } else { 14 });
        let sequence = run(&format!("sequence {rule} --misere --up-to {far} --format json")).json();
        for heap in 0..=last {
            let table = run(&format!("solve {rule}@{heap} --misere --columns misere_grundy --format json")).json();
            assert_eq!(sequence["values"][heap], table["positions"][0]["misere_grundy"], "{rule}@{heap}");
        }
        assert_eq!(sequence["period"]["proved"] == true, is_proved, "{rule}");
    }
}

#[test]
fn rules_go_by_the_names_that_people_know() {
    let pairs = [
        ("kayles", "octal:0.77"),
        ("dawson", "octal:0.137"),
        ("dawson-kayles", "octal:0.07"),
        ("grundy", "unequal-split"),
        ("subtract:1-3,7..8", "subtract:1,2,3,7,8"),
    ];
    for (short, full) in pairs {
        assert_eq!(rows(&format!("{short}@9")), rows(&format!("{full}@9")));
    }
    run("solve subtract:3-1@5").fails_with("ranges such as 1-3");
}
