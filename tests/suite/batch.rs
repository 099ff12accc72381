//! `grundy batch`.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn folder() -> Sandbox {
    Sandbox::with(&[
        ("a/g.dot", "digraph { x -> {y z}; y -> z }"),
        ("a/h.txt", "p q\nq p\n"),
        ("a/deep/=i.csv", "from,to\n=a,b\n"),
        ("a/notes.md", "not a game"),
    ])
}

fn rows(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_bad_file_gets_its_row_and_the_rest_go_on() {
    let sandbox = folder();
    let run = sandbox.run("batch a --format jsonl --out-dir out");
    let rows = rows(&run.out);
    assert_eq!(
        rows[1],
        json!({"schema": 1, "file": "a/g.dot", "status": "ok", "positions": 3, "moves": 3, "start": "x", "grundy": 2, "outcome": "N"})
    );
    assert_eq!((rows.len(), &rows[2]["status"], &rows[2]["error"]), (3, &json!("error"), &json!("cycle: p -> q -> p")));
    assert!(
        run.status == 2
            && run.err.contains("passed over 1 other file")
            && run.err.ends_with("3 files: 2 ok, 1 failed\n"),
        "{run:?}"
    );
    assert_eq!(sandbox.text("out/g.dot"), sandbox.run("annotate a/g.dot").ok());
    assert!(sandbox.path("out/deep/=i.csv.dot").exists() && !sandbox.path("out/h.txt.dot").exists());
}

#[test]
fn options_apply_and_csv_cells_stay_text() {
    let csv =
        folder().pipe("a/h.txt\r\na/deep/=i.csv\r\n", "batch --format csv --loopy --misere --show remoteness").ok();
    assert_eq!(
        csv,
        "schema,file,status,positions,moves,start,grundy,outcome,remoteness,error,graph\n1,a/deep/=i.csv,ok,2,1,'=a,1,P,1,,\n1,a/h.txt,ok,2,2,,,,,,\n"
    );
}

#[test]
fn each_graph_of_a_file_has_a_row() {
    let rows = rows(
        &Sandbox::with(&[("two.dot", "digraph { a } digraph { b -> c }")]).run("batch two.dot --format jsonl").ok(),
    );
    assert_eq!(
        rows.iter().map(|row| (row["graph"].as_u64(), row["start"].as_str())).collect::<Vec<_>>(),
        [(Some(1), Some("a")), (Some(2), Some("b"))]
    );
}

#[test]
fn inputs_are_safe_and_outputs_are_not_read() {
    let sandbox = Sandbox::with(&[("a/g.dot", "digraph { a }"), ("a/k.txt", "a b"), ("a/k.txt.dot", "digraph { c }")]);
    for _ in 0..2 {
        let run = sandbox.run("batch a --out-dir a/out");
        assert!(
            run.out.contains("would share the output k.txt.dot with a/k.txt")
                && run.err.ends_with("3 files: 2 ok, 1 failed\n"),
            "{run:?}"
        );
    }
    assert_eq!(sandbox.pipe("a/g.dot\na/out/g.dot\n", "batch --out-dir a/out --format jsonl").ok().lines().count(), 1);
    sandbox.run("batch a --out-dir a").fails_with("output folder");
    assert!(sandbox.run("batch a/g.dot --out-dir a").out.contains("would replace an input"));
    assert_eq!(sandbox.text("a/g.dot"), "digraph { a }");
}

#[test]
#[cfg(target_os = "linux")]
fn link_loops_and_odd_names() {
    let sandbox = Sandbox::with(&[("a/new\nline.txt", "a b"), ("a/-x 'y'.txt", "a b")]);
    let run = sandbox.shell(r#"ln -s .. a/up; ln -s gone a/broken.dot; mkfifo a/pipe.txt; echo a b >"a/$(printf '\377').txt"; grundy batch a --out-dir out --format jsonl"#);
    assert_eq!(
        rows(&run.out).iter().map(|row| row["status"].as_str().unwrap()).collect::<Vec<_>>(),
        ["ok", "error", "ok", "ok"],
        "{run:?}"
    );
}

#[test]
fn resume_keeps_only_what_is_up_to_date() {
    let sandbox = Sandbox::with(&[("a/1.txt", "a b"), ("a/2.txt", "a b"), ("a/3.txt", "a b")]);
    let kept = |options: &str| {
        let run = sandbox.run(&format!("batch a --out-dir out --resume{options}"));
        assert_eq!(run.out.lines().count(), 4);
        run.err.split(['(', ' ']).nth(5).unwrap().to_owned()
    };
    assert_eq!([kept(""), kept(""), kept(" -j 1")], ["0", "3", "3"]);
    sandbox.write("a/1.txt", "b a");
    sandbox.write("out/2.txt.dot", "damaged");
    assert_eq!([kept(""), kept(" --misere"), kept("")], ["1", "0", "0"]);
    assert_eq!(sandbox.text("out/2.txt.dot"), sandbox.run("annotate a/2.txt").ok());
}

fn many_files() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    (0..300).for_each(|index| sandbox.write(&format!("games/{}/{index}.txt", index % 7), format!("p{index} end")));
    sandbox
}

#[test]
fn shards_split_the_files_by_their_relative_paths() {
    let sandbox = many_files();
    let shards = [1, 2, 3].map(|index| sandbox.run(&format!("batch games --shard {index}/3 --format jsonl")).ok());
    assert_eq!(shards.each_ref().map(|shard| shard.lines().count()), [101, 94, 105], "the split must never change");
    let mut joined: Vec<_> = shards.iter().flat_map(|shard| shard.lines()).collect();
    joined.sort_unstable();
    assert!(joined.into_iter().eq(sandbox.run("batch games --format jsonl").ok().lines()));
    assert_eq!(sandbox.run("batch ./games/ --shard 2/3 --format jsonl").ok().replace("./games", "games"), shards[1]);
    sandbox.run("batch games --shard 0/3").fails_with("from 1");
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_documented_gnu_parallel_recipe() {
    let page = std::fs::read_to_string(crate::support::root().join("docs/batch.md")).unwrap();
    let sandbox = many_files();
    sandbox.shell(page.lines().find(|line| line.starts_with("parallel ")).unwrap()).ok();
    assert_eq!(rows(&sandbox.text("summary.jsonl")).len(), 300);
    assert!(sandbox.path("out/5/299.txt.dot").exists());
}
