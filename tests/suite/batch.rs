//! `grundy batch`.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, root};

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
        json!({"schema": 1, "file": "a/g.dot", "status": "ok", "positions": 3, "moves": 3, "start": "x", "grundy": 2, "outcome": "N", "score": null})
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
        "schema,file,status,positions,moves,start,grundy,outcome,remoteness,error,graph,score,warnings\n1,a/deep/=i.csv,ok,2,1,'=a,1,P,1,,,,\n1,a/h.txt,ok,2,2,,,,,,,,\n"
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
    std::fs::remove_file(sandbox.path("out/2.txt.dot")).unwrap();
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
    let page = std::fs::read_to_string(root().join("docs/batch.md")).unwrap();
    let sandbox = many_files();
    sandbox.shell(page.lines().find(|line| line.starts_with("parallel ")).unwrap()).ok();
    assert_eq!(rows(&sandbox.text("summary.jsonl")).len(), 300);
    assert!(sandbox.path("out/5/299.txt.dot").exists());
}

#[test]
#[cfg(unix)]
fn the_work_is_finished_when_the_reader_leaves() {
    let sandbox = Sandbox::with(&[("games/z.txt", "a a")]);
    for index in 0..1500 {
        sandbox.write(&format!("games/{index:0100}.txt"), "a b");
    }
    for flags in ["", "--out-dir out"] {
        let run = sandbox.shell(&format!("{{ grundy batch games {flags}; echo $? >status; }} | head -1"));
        assert!(run.err.ends_with("1500 ok, 1 failed\n"), "{run:?}");
        assert_eq!(sandbox.text("status"), "2\n");
    }
    assert!(sandbox.path(&format!("out/{:0100}.txt.dot", 1499)).exists());
    sandbox.shell("{ grundy diff nim@99 nim@100 --all-moves -T dot; echo $? >status; } | head -1").ok();
    assert_eq!(sandbox.text("status"), "1\n");
}

#[test]
fn resume_sees_every_kind_of_option() {
    let sandbox = Sandbox::with(&[("a/g.dot", "digraph { a -> b }")]);
    let flags = [
        "--misere", "--reduce", "--direction reversed", "--literal", "--style mono", "--values beside",
        "--show remoteness", "-G rankdir=LR", "-N rankdir=LR",
    ];
    for flags in flags {
        let command = format!("batch a --out-dir out --resume {flags}");
        assert!(sandbox.run(&command).err.contains("(0 already up to date), 0 failed"), "{flags}");
        assert!(sandbox.run(&command).err.contains("(1 already up to date), 0 failed"), "{flags}");
    }
}

/// Resuming trusts an output that the same revision wrote, so a change to any output must raise the revision.
#[test]
fn outputs_change_only_with_their_revision() {
    let sandbox = Sandbox::with(&[]);
    let mut outputs = Vec::new();
    for game in ["river.dot", "kayles.dot", "queen.csv", "marked.dot", "endings.dot", "roundabout.dot"] {
        let text = std::fs::read(root().join("tests/data/released/format-2/games").join(game)).unwrap();
        sandbox.write(game, text);
        for kind in ["dot", "svg", "tikz", "html"] {
            // With no Graphviz to be found, the pictures are the same on every machine.
            let mut command = sandbox.command(&format!("annotate {game} --loopy -T {kind}"));
            outputs.push(Run::of(command.env("PATH", "")).ok().replace('\r', ""));
        }
    }
    let hash = twox_hash::XxHash3_64::oneshot(outputs.concat().as_bytes());
    assert_eq!(format!("{hash:016x}"), "f9951fd4ee46a9d8", "raise OUTPUT_REVISION, and then put the new hash here");
}

#[test]
fn lists_of_paths_in_any_encoding() {
    let sandbox = Sandbox::with(&[("one", "a b"), ("twö", "a b"), ("six", "a b"), ("a", "a b"), ("b", "a b")]);
    let files = |list: Vec<u8>| {
        let rows = rows(&Run::of(sandbox.command("batch --format jsonl").write_stdin(list)).ok());
        rows.iter().map(|row| row["file"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    for text in ["\u{feff}one\r\ntwö\r\n", "one\r\ntwö\r\n", "one\ntwö", "\u{feff}one\0twö\0"] {
        assert_eq!(files(text.into()), "one twö");
        assert_eq!(files(text.encode_utf16().flat_map(u16::to_le_bytes).collect()), "one twö");
        assert_eq!(files(text.encode_utf16().flat_map(u16::to_be_bytes).collect()), "one twö");
    }
    // These have their NULs where UTF-16 would.
    assert_eq!(files("one\0six\0".into()), "one six");
    assert_eq!(files("a\0b\0".into()), "a b");
    let utf32: Vec<_> = "one\n".chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
    Run::of(sandbox.command("batch").write_stdin(utf32)).fails_with("UTF-32");
}

#[test]
fn no_file_at_all_is_an_error() {
    let sandbox = Sandbox::with(&[("a/g.docx", "a b"), ("g.dot", "digraph { a [grundy=0] }")]);
    sandbox.run("batch a").fails_with("passed over 1 other file");
    sandbox.pipe("", "batch").fails_with("there is no game file");
    let checked = sandbox.run("check g.dot a");
    assert!(checked.status == 2 && checked.out.contains("a/g.docx  error"), "{checked:?}");
    for shard in ["1/2", "2/2"] {
        sandbox.run(&format!("batch g.dot --shard {shard}")).ok();
    }
}

#[test]
fn what_macos_adds_to_an_archive_is_passed_over() {
    let fork = "\0\x05\x16\x07\0\x02\0\0Mac OS X";
    let sandbox = Sandbox::with(&[("a/g.txt", "a b"), ("a/._g.txt", fork), ("a/__MACOSX/a/._g.txt", fork)]);
    let list = "a/g.txt\na/._g.txt\na/__MACOSX/a/._g.txt\n";
    for run in [sandbox.run("batch a"), sandbox.pipe(list, "batch")] {
        assert!(
            run.err.contains("2 paths that macOS adds") && run.err.ends_with("1 file: 1 ok, 0 failed\n"),
            "{run:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_files_name_cannot_drive_the_terminal() {
    let name = "\x1b]0;x\x07\u{9b}2J";
    let sandbox = Sandbox::with(&[
        (&format!("a/{name}.txt"), "a b"),
        (&format!("a/{name}.txt.dot"), "digraph { a }"),
        (&format!("a/{name}2.dot"), "digraph { a } digraph { b }"),
        (&format!("a/{name}3.dot"), "digraph { a -> }"),
    ]);
    std::os::unix::fs::symlink("..", sandbox.path(&format!("a/{name}"))).unwrap();
    let too_many = format!("solve a/x a/{name}.txt");
    for command in
        [&too_many, "batch a --out-dir out", "batch a --out-dir out -T tikz", "batch a --positions", "check a"]
    {
        // Without colour, escape sequences would be taken out of the messages in any case.
        let run = sandbox.run(&format!("{command} --color always"));
        let shown = run.out + &run.err;
        assert!(shown.contains("\\u{1b}]0;x") && !shown.contains(['\x07', '\u{9b}']), "{command}: {shown:?}");
    }
}
