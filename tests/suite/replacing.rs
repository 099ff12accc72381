//! Which files may be replaced: those that the user names, and those that grundy wrote and nobody has changed since.

use std::io::Read;

use crate::support::Sandbox;

const MINE: &str = "digraph { my -> own }";

/// An edge list of one line of play, whose figure has a step for each position.
fn chain(positions: usize) -> String {
    (1..positions).map(|to| format!("p{} p{to}\n", to - 1)).collect()
}

fn graphs(count: usize) -> String {
    "digraph { a -> b }\n".repeat(count)
}

/// The names in a folder that are not hidden, with spaces between them.
fn listing(sandbox: &Sandbox, folder: &str) -> String {
    let entries = std::fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names.join(" ")
}

fn unpacked(sandbox: &Sandbox, name: &str) -> String {
    let mut text = String::new();
    let file = std::fs::File::open(sandbox.path(name)).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_batch_keeps_a_file_that_it_did_not_write() {
    let sandbox = Sandbox::with(&[("games/g.dot", "digraph { a -> b }"), ("games/h.txt", "a b"), ("g.dot", MINE)]);
    for command in ["batch games --out-dir .", "batch games --out-dir . --resume"] {
        let run = sandbox.run(command);
        assert!(run.out.contains("g.dot already exists") && run.out.contains("--overwrite"), "{run:?}");
        assert_eq!((run.status, sandbox.text("g.dot").as_str()), (2, MINE));
        assert!(sandbox.path("h.txt.dot").exists());
    }
    sandbox.run("batch games --out-dir . --overwrite").ok();
    assert_eq!(sandbox.text("g.dot"), sandbox.run("annotate games/g.dot").ok());
    // From then on it is ours.
    sandbox.run("batch games --out-dir . --misere").ok();
}

#[test]
fn a_batch_keeps_an_output_that_was_edited() {
    let sandbox = Sandbox::with(&[("E/g.txt", "a b")]);
    sandbox.run("batch E --out-dir O").ok();
    sandbox.write("O/g.txt.dot", MINE);
    assert!(sandbox.run("batch E --out-dir O").out.contains("has been changed since grundy wrote it"));
    for flags in ["", " --resume", " --overwrite"] {
        let run = sandbox.run(&format!("batch E O/g.txt.dot --out-dir O{flags}"));
        assert_eq!((run.status, run.out.matches("would replace an input").count()), (2, 2), "{run:?}");
    }
    assert_eq!(sandbox.text("O/g.txt.dot"), MINE);
}

#[test]
fn an_output_that_is_named_is_read_unless_its_input_is_named_too() {
    let sandbox = Sandbox::with(&[("m.dot", &graphs(2))]);
    sandbox.run("annotate nim@1 --steps -o s.dot").ok();
    assert!(sandbox.run("batch s-1.dot s-2.dot --out-dir . -T tikz").err.ends_with("2 ok, 0 failed\n"));
    assert!(sandbox.pipe("s-1.dot\n", "batch --out-dir . -T tikz").err.ends_with("1 ok, 0 failed\n"));
    sandbox.run("batch m.dot --out-dir O").ok();
    assert!(sandbox.run("batch O/m.dot --out-dir O -T tikz").err.ends_with("1 ok, 0 failed\n"));
    let again = sandbox.run("batch O/m.dot O/m.dot.tex O/m.dot.2.tex --out-dir O -T tikz");
    assert!(again.status == 0 && again.err.contains("not read: 2 outputs"), "{again:?}");
}

#[test]
fn a_named_output_is_not_given_up_to_another_input_of_the_same_name() {
    let sandbox = Sandbox::with(&[("A/g.dot", "digraph { a -> b }"), ("B/g.dot", "digraph { x -> y -> z }")]);
    sandbox.run("batch A --out-dir O").ok();
    let of_a = sandbox.text("O/g.dot");
    let run = sandbox.run("batch B O/g.dot --out-dir O");
    assert!(run.status == 2 && run.out.contains("would replace an input"), "{run:?}");
    assert_eq!(sandbox.text("O/g.dot"), of_a);
    // Its own input may have been edited, and may be spelled in another way.
    sandbox.write("A/g.dot", "digraph { a -> b -> later }");
    sandbox.run("batch ./A O/g.dot --out-dir O").ok();
    assert!(sandbox.text("O/g.dot").contains("later"));
}

#[test]
fn the_same_bytes_may_always_be_written_again() {
    let sandbox = Sandbox::with(&[("E/g.txt", "a b")]);
    sandbox.run("batch E --out-dir O").ok();
    std::fs::remove_file(sandbox.path("O/.grundy-resume")).unwrap();
    assert_eq!(sandbox.run("batch E --out-dir O --misere").status, 2);
    sandbox.run("batch E --out-dir O").ok();
}

#[test]
fn steps_keep_the_users_files() {
    for command in ["annotate g.txt --steps -o s.dot", "sum g.txt nim@1 --steps -o s.dot"] {
        let sandbox = Sandbox::with(&[("g.txt", &chain(3)), ("s-2.dot", MINE)]);
        sandbox.run(command).fails_with("s-2.dot already exists");
        assert_eq!((listing(&sandbox, "."), sandbox.text("s-2.dot")), ("g.txt s-2.dot".into(), MINE.into()));
        sandbox.run(&format!("{command} --overwrite")).ok();
        sandbox.run(&format!("{command} --style mono")).ok();
        sandbox.write("s-1.dot", MINE);
        sandbox.run(command).fails_with("s-1.dot has been changed");
    }
    let sandbox = Sandbox::with(&[("s-1.dot", MINE)]);
    sandbox.run("annotate s-1.dot --steps -o s.dot --overwrite").fails_with("would replace an input");
}

#[test]
fn a_shorter_series_of_steps_removes_only_its_own_leftovers() {
    let sandbox = Sandbox::with(&[("out/s-99.dot", MINE)]);
    let steps = |count| {
        sandbox.write("g.txt", chain(count));
        let run = sandbox.run("annotate g.txt --steps -o out/s.dot");
        assert_eq!(run.status, 0, "{run:?}");
        run.err
    };
    steps(12);
    sandbox.write("out/s-07.dot", MINE);
    std::fs::remove_file(sandbox.path("out/s-03.dot")).unwrap();
    assert!(steps(4).contains("s-07.dot is left from an earlier run"));
    assert_eq!(listing(&sandbox, "out"), "s-07.dot s-1.dot s-2.dot s-3.dot s-4.dot s-99.dot");
    steps(2);
    assert_eq!(listing(&sandbox, "out"), "s-07.dot s-1.dot s-2.dot s-99.dot");
}

#[test]
fn pictures_of_several_graphs() {
    let sandbox = Sandbox::with(&[("m.dot", &graphs(3)), ("m.tex", "named"), ("m.2.tex", MINE)]);
    sandbox.run("annotate m.dot -o m.tex").fails_with("m.2.tex already exists");
    assert_eq!((sandbox.text("m.tex"), sandbox.text("m.2.tex")), ("named".into(), MINE.into()));
    sandbox.run("annotate m.dot -o m.tex --overwrite").ok();
    sandbox.run("annotate m.dot -o m.tex --misere").ok();
    assert_eq!(listing(&sandbox, "."), "m.2.tex m.3.tex m.dot m.tex");
    sandbox.run("annotate m.dot --graph 1 -o m.tex").ok();
    assert_eq!(listing(&sandbox, "."), "m.2.tex m.3.tex m.dot m.tex");
    sandbox.write("m.dot", graphs(1));
    sandbox.run("annotate m.dot -o m.tex").ok();
    assert_eq!(listing(&sandbox, "."), "m.dot m.tex");
}

#[test]
fn one_named_output_leaves_no_ledger() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("annotate nim@2 -o g.dot").ok();
    sandbox.run("annotate nim@2 -o folder/").fails_with("cannot write");
    assert_eq!(std::fs::read_dir(sandbox.path(".")).unwrap().count(), 1);
}

#[test]
fn numbered_outputs_of_a_batch_never_take_another_files_name() {
    let sandbox = Sandbox::with(&[("m.dot", &graphs(2)), ("m.dot.2", "only one")]);
    sandbox.run("batch m.dot --out-dir out -T tikz").ok();
    for flags in ["", " --resume", " --overwrite"] {
        let run = sandbox.run(&format!("batch m.dot m.dot.2 --out-dir out -T tikz{flags}"));
        assert!(run.status == 2 && run.out.contains("would share the output m.dot.2.tex with m.dot.2"), "{run:?}");
        assert!(sandbox.text("out/m.dot.2.tex").contains("only"));
    }
    // The picture of `m.dot.2` is no leftover of `m.dot`.
    sandbox.write("m.dot", graphs(1));
    sandbox.run("batch m.dot --out-dir out -T tikz").ok();
    assert_eq!(listing(&sandbox, "out"), "m.dot.2.tex m.dot.tex");
}

#[test]
#[cfg(unix)]
fn a_link_in_the_way_is_not_followed() {
    let sandbox = Sandbox::with(&[("E/g.txt", "a b"), ("E/h.txt", "a b"), ("mine", MINE)]);
    let run =
        sandbox.shell("mkdir O; ln -s ../mine O/g.txt.dot; ln -s ../gone O/h.txt.dot; grundy batch E --out-dir O");
    assert_eq!((run.status, sandbox.text("mine").as_str(), sandbox.path("gone").exists()), (2, MINE, false));
    sandbox.run("batch E --out-dir O --overwrite").ok();
    assert_eq!((sandbox.text("mine").as_str(), sandbox.path("gone").exists()), (MINE, false));
    assert!(sandbox.text("O/g.txt.dot").contains("grundy=1"));
    let run = sandbox.shell("mkdir L; ln -s ../mine L/.grundy-resume; grundy batch E --out-dir L");
    assert_eq!((run.status, sandbox.text("mine").as_str()), (2, MINE));
    sandbox.shell("grundy batch E --out-dir M && mv M/g.txt.dot kept && ln -s ../kept M/g.txt.dot").ok();
    let kept = sandbox.text("kept");
    assert_eq!((sandbox.run("batch E --out-dir M --misere").status, sandbox.text("kept")), (2, kept));
}

#[test]
fn a_name_that_says_packed_gets_a_packed_file() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("export nim@2 -o z.dot.gz").ok();
    let plain = unpacked(&sandbox, "z.dot.gz");
    sandbox.run("annotate z.dot.gz -T dot -o z.dot.gz").ok();
    assert!(unpacked(&sandbox, "z.dot.gz").contains("grundy=2"));
    sandbox.run("annotate z.dot.gz --strip -o z.dot.gz").ok();
    assert_eq!(unpacked(&sandbox, "z.dot.gz"), plain);
    for (command, name, format) in [
        ("solve nim@2", "a.csv.gz", "--format csv"),
        ("sequence kayles", "a.json.GZ", "--format json"),
        ("quotient nim@2", "a.gz", "--format text"),
        ("annotate nim@2", "a.svgz", "-T svg"),
    ] {
        sandbox.run(&format!("{command} -o {name}")).ok();
        assert_eq!(unpacked(&sandbox, name), sandbox.run(&format!("{command} {format}")).ok());
    }
    for _ in 0..2 {
        sandbox.run("annotate nim@2 --steps -o s.dot.gz").ok();
    }
    assert!(unpacked(&sandbox, "s-3.dot.gz").contains("digraph"));
    sandbox.run("solve nim@2 -o a.csv.xz").fails_with("cannot be packed as .xz");
    assert!(!sandbox.path("a.csv.xz").exists());
    sandbox.run("annotate nim@1 --steps -o x.dot.xz").fails_with("cannot be packed as .xz");
    sandbox.run("annotate nim@1 --steps -o x.svgz").ok();
    assert!(unpacked(&sandbox, "x-2.svgz").contains("<svg"));
}
