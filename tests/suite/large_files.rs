//! Files that are too large to be loaded, and so are read in blocks: they read like any other, and may not change.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use grundy::base::error::ErrorKind;
use grundy::base::progress::{Progress, Reporter};
use grundy::{ReadOptions, Source};

use crate::support::invariants::describe;
use crate::support::{Sandbox, annotate, notes, read, read_with};

const MOVES: usize = 150_000;

/// Over 2 MiB of DOT. It has a string and a comment that are each longer than a block.
fn drawing() -> String {
    let edges = |range: std::ops::Range<usize>| -> String {
        range.map(|from| format!("  p{from} -> {{p{} \"p{}\"}}\r\n", from + 1, from + 2)).collect()
    };
    let long = "p1 -> p0;\n".repeat(40_000);
    let (early, late) = (edges(0..MOVES / 2), edges(MOVES / 2..MOVES));
    format!("\u{feff}digraph {{\r\n{early}  p7 [label=\"{long}\"] /* {long} */\r\n{late}  p9 -> end\r\n}}\r\n")
}

/// Over 2 MiB of CSV. It has a name that is longer than a block.
fn table() -> String {
    let rows: String = (0..MOVES).map(|from| format!("pos{from},pos{},take é{}\r\n", from + 1, from % 3)).collect();
    format!("from,to,label\r\n{rows}\"{}\",pos0,long\r\n{rows}#1,a\r\n", "x,y\r\n".repeat(100_000))
}

fn open(sandbox: &Sandbox, name: &str, options: &ReadOptions) -> Source {
    assert!(sandbox.path(name).metadata().unwrap().len() > 2 << 20);
    Source::open(sandbox.path(name), options).unwrap()
}

#[test]
fn a_file_on_disk_reads_like_the_same_bytes_in_memory() {
    // The slip gives a warning whose place is near the end.
    let with_slip = drawing().replace("-> end", "-> end-1");
    let options = ReadOptions::new().as_written(true);
    for (name, text, closing) in [("g.dot", with_slip, "p149999 -> p149998\n}"), ("g.csv", table(), "pos9,pos8\n")] {
        let sandbox = Sandbox::with(&[(name, &text)]);
        let in_memory = |text: &str| read_with(sandbox.path(name).to_str().unwrap(), text, &options).unwrap();
        let (game, expected) = (open(&sandbox, name, &options).read().unwrap(), in_memory(&text));
        assert!(describe(game.graph()) == describe(expected.graph()));
        assert_eq!((notes(&game), game.notes().len()), (notes(&expected), 1));
        let annotated = annotate(&game);
        assert!(annotated == annotate(&expected));

        sandbox.write("marked.dot", &annotated);
        let marked = open(&sandbox, "marked.dot", &options);
        assert!(annotate(&marked.read().unwrap()) == annotated);

        let cyclic = text.trim_end_matches(['}', '\r', '\n']).to_owned() + "\n" + closing;
        sandbox.write(name, &cyclic);
        let error = open(&sandbox, name, &options).read().unwrap().solve().unwrap_err();
        assert_eq!(
            error.message().location.as_ref().unwrap().line,
            cyclic.lines().count() - usize::from(name == "g.dot")
        );
        assert_eq!(error, in_memory(&cyclic).solve().unwrap_err());
    }
}

/// Changes a file as soon as it is told that reading has begun.
struct Meddler {
    path: PathBuf,
    change: fn(File),
}

impl Progress for Meddler {
    fn phase(&self, name: &'static str, _: Option<u64>) {
        if name == "read" {
            (self.change)(OpenOptions::new().write(true).open(&self.path).unwrap());
        }
    }

    fn advance(&self, _: u64) {}
}

/// Writes `text` with a modification time in the past, so that a change is seen however coarse the clock is.
fn write_old_file(name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[(name, text)]);
    let file = OpenOptions::new().write(true).open(sandbox.path(name)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    sandbox
}

const CHANGES: [fn(File); 3] = [
    |file| file.set_len(1 << 20).unwrap(),
    |mut file| file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(b"\n")).unwrap(),
    |mut file| file.seek(SeekFrom::End(-40)).and_then(|_| file.write_all(b"7")).unwrap(),
];

#[test]
fn a_file_that_changes_while_it_is_read_is_an_error() {
    for (name, text) in [("g.dot", drawing()), ("g.csv", table()), ("g.lp", "move(a, b).\n".repeat(200_000))] {
        for change in CHANGES {
            let sandbox = write_old_file(name, &text);
            let meddler = Reporter::new(Arc::new(Meddler { path: sandbox.path(name), change }));
            let error = open(&sandbox, name, &ReadOptions::new().progress(meddler)).read().unwrap_err();
            assert!(matches!(error.kind(), ErrorKind::Io(_)) && error.to_string().contains("changed while"), "{error}");
        }
    }
}

#[test]
fn reading_a_long_text_can_be_cancelled() {
    struct Cancelled;

    impl Progress for Cancelled {
        fn phase(&self, _: &'static str, _: Option<u64>) {}

        fn advance(&self, _: u64) {}

        fn is_cancelled(&self) -> bool {
            true
        }
    }

    let options = ReadOptions::new().progress(Reporter::new(Arc::new(Cancelled)));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (name, head, item, tail) in [
        ("g.dot", "digraph {\n", "a -> b\n", "}"),
        ("g.txt", "", "a b\n", ""),
        ("g.json", "[", "[\"a\", \"b\"],\n", "[\"a\", \"c\"]]"),
        ("g.graphml", "<graphml><graph>", "<edge source=\"a\" target=\"b\"/>\n", "</graph></graphml>"),
    ] {
        let sandbox = Sandbox::with(&[(name, &[head, &item.repeat(6_000_000 / item.len()), tail].concat())]);
        let error = one_thread.install(|| open(&sandbox, name, &options).read()).unwrap_err();
        assert!(error.to_string().contains("cancelled"), "{name}: {error}");
    }
}

/// Changes a file as soon as anything is written to it.
struct MeddlingOutput {
    meddler: Option<Meddler>,
    written: Vec<u8>,
}

impl Write for MeddlingOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.meddler.take_if(|_| self.written.len() > 1 << 16).inspect(|meddler| meddler.phase("read", None));
        self.written.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn annotation_never_mixes_two_versions_of_a_file() {
    let text = drawing();
    let expected = annotate(&read("g.dot", &*text).unwrap());
    for change in CHANGES {
        let sandbox = write_old_file("g.dot", &text);
        let game = open(&sandbox, "g.dot", &Default::default()).read().unwrap();
        let mut out =
            MeddlingOutput { meddler: Some(Meddler { path: sandbox.path("g.dot"), change }), written: Vec::new() };
        let error = grundy::annotate(&game, &game.solve().unwrap(), &mut out).unwrap_err();
        assert!(error.to_string().contains("changed while"), "{error}");
        assert!(out.written.len() > 1 << 16 && expected.as_bytes().starts_with(&out.written));
    }
}

#[test]
fn a_large_file_is_annotated_in_place() {
    let text = drawing();
    let sandbox = Sandbox::with(&[("g.dot", &text)]);
    sandbox.run("annotate g.dot -o g.dot").ok();
    assert!(sandbox.text("g.dot") == annotate(&read("g.dot", &*text).unwrap()));
    sandbox.run("annotate g.dot --strip -o g.dot").ok();
    assert!(sandbox.text("g.dot") == text);
}

#[test]
#[cfg(unix)]
fn a_file_that_is_deleted_after_reading_can_still_be_annotated() {
    let sandbox = Sandbox::with(&[("g.dot", &drawing())]);
    let game = open(&sandbox, "g.dot", &Default::default()).read().unwrap();
    fs::remove_file(sandbox.path("g.dot")).unwrap();
    assert!(annotate(&game).contains("p0 [grundy="));
}

/// Each text has many pieces. Those of the chain need only their own tables of names, and the scattered ones the shared table too.
#[test]
fn many_threads_number_the_names_as_one_does() {
    let sandbox = crate::support::Sandbox::with(&[]);
    let chain: Vec<_> = (1..150_000).flat_map(|at| [(at, at - 1), (at, at / 2)]).collect();
    let scattered: Vec<_> =
        (0..300_000_u64).map(|at| at * 7919 % 40_000 + 1).map(|at| (at, at * at % 65_521 % at)).collect();
    let styles = [
        ("txt", "", "{} {}\n", ""),
        ("txt", "", "a_long_name_{} a_long_name_{}\n", ""),
        ("dot", "digraph {\n", "p{} -> p{} [label=x];\n", "}"),
        ("lp", "", "move(p{},p{}).\n", ""),
    ];
    for (moves, (extension, head, row, tail)) in
        [&chain, &scattered].into_iter().flat_map(|it| styles.map(|style| (it, style)))
    {
        let spelled =
            |(from, to): &(u64, u64)| row.replacen("{}", &from.to_string(), 1).replacen("{}", &to.to_string(), 1);
        sandbox.write(&format!("g.{extension}"), [head, &moves.iter().map(spelled).collect::<String>(), tail].concat());
        let solved =
            |threads| sandbox.run(&format!("solve g.{extension} --columns name,moves --format csv -j {threads}")).ok();
        assert!(solved(1) == solved(3), "{row}");
    }
}
