//! Files that a release wrote must still read whole. `tests/data/released` has a folder for each version of the formats.

use std::collections::BTreeSet;
use std::path::PathBuf;

use grundy::{Game, Source};

use crate::support::invariants::{annotated, describe};
use crate::support::{Sandbox, files_in, root};

const VERSIONS: [u32; 2] = [1, 2];

fn released(version: u32, folder: &str) -> Vec<PathBuf> {
    files_in(&format!("tests/data/released/format-{version}/{folder}"))
}

/// The game that the released `file` was made from. It has the same name up to the first dot.
fn original_of(version: u32, file: &std::path::Path) -> PathBuf {
    released(version, "games").into_iter().find(|original| original.file_prefix() == file.file_prefix()).unwrap()
}

fn read_all(bytes: &[u8]) -> Vec<Game> {
    Source::from_bytes("g.dot", bytes, &Default::default()).unwrap().read_all().unwrap()
}

fn stripped(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    grundy::write::diagram::strip(&Source::from_bytes("g.dot", bytes, &Default::default()).unwrap(), &mut text)
        .unwrap();
    text
}

/// A sandbox with a copy of the given folders of released files.
fn sandbox_with(version: u32, folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for folder in folders {
        for file in released(version, folder) {
            sandbox.write(&format!("{folder}/{}", file.file_name().unwrap().display()), std::fs::read(file).unwrap());
        }
    }
    sandbox
}

#[test]
fn annotated_files_read_strip_and_annotate_again() {
    let described =
        |games: &[Game]| games.iter().map(|game| (describe(game.graph()), game.notes().len())).collect::<Vec<_>>();
    let mut drawings = 0;
    for version in VERSIONS {
        for file in released(version, "annotated") {
            let original = original_of(version, &file);
            let expected = Source::open(&original, &Default::default()).unwrap().read_all().unwrap();
            let marked = std::fs::read(&file).unwrap();
            assert_eq!(described(&read_all(&marked)), described(&expected), "{}", file.display());

            let plain = stripped(&marked);
            if expected[0].is_drawing() {
                assert_eq!(plain, std::fs::read(original).unwrap(), "{}", file.display());
                drawings += 1;
            }
            let again = annotated(&marked, &Default::default()).unwrap();
            assert_eq!(again, annotated(&plain, &Default::default()).unwrap(), "{}", file.display());
            assert_eq!(stripped(&again), plain, "{}", file.display());
        }
    }
    assert_eq!(drawings, 10 + 13);
}

#[test]
fn the_values_in_annotated_files_are_still_found_right() {
    for version in VERSIONS {
        let sandbox = sandbox_with(version, &["annotated"]);
        assert_eq!(sandbox.run("check annotated/river.dot").ok(), "No wrong label in 6 labelled positions.\n");
        assert_eq!(sandbox.run("check annotated/queen.dot").ok(), "No wrong label in 9 labelled positions.\n");
        sandbox.run("check annotated/river.mono.dot --misere").ok();
        sandbox.run("check annotated/roundabout.dot --loopy").ok();
    }
}

#[test]
fn every_export_reads_whole() {
    let unordered = |game: &Game| {
        let graph = game.graph();
        let (rows, start) = describe(graph);
        let marks =
            graph.positions().map(|at| format!("{} {} {:?}", graph.name(at), graph.label(at), graph.ending(at)));
        (BTreeSet::from_iter(rows), start, BTreeSet::from_iter(marks))
    };
    let awkward = unordered(&grundy::read(root().join("tests/data/released/format-1/games/awkward.dot")).unwrap());
    assert_eq!((awkward.0.len(), awkward.1.as_deref()), (6, Some("1,2")));
    for (version, count) in [(1, 6), (2, 21)] {
        let exports = released(version, "exports");
        assert_eq!(exports.len(), count);
        for file in exports {
            let expected = unordered(&grundy::read(original_of(version, &file)).unwrap());
            let game = grundy::read(&file).unwrap();
            assert_eq!((unordered(&game), game.notes()), (expected, &[][..]), "{}", file.display());
        }
    }
}

#[test]
fn an_older_ledger_tells_which_files_are_ours_but_not_that_they_are_up_to_date() {
    for version in VERSIONS {
        let sandbox = sandbox_with(version, &["games", "resume"]);
        let count = released(version, "games").len();
        let listed = sandbox.pipe("resume/river.dot\n", "batch --out-dir resume");
        assert!(listed.err.contains("1 output of an earlier batch"), "{listed:?}");

        let resume = || sandbox.run("batch games --loopy --out-dir resume --resume").err;
        assert!(resume().ends_with(&format!("{count} ok (0 already up to date), 0 failed\n")));
        assert_eq!(sandbox.text("resume/river.dot"), sandbox.run("annotate games/river.dot").ok());
        assert!(resume().contains(&format!("({count} already up to date)")));
        sandbox.write("games/queen.csv", "a,b\n");
        assert!(resume().ends_with(&format!("({} already up to date), 0 failed\n", count - 1)));
    }
}

#[test]
fn an_edit_that_an_older_ledger_cannot_see_is_not_lost() {
    for version in VERSIONS {
        let sandbox = sandbox_with(version, &["games", "resume"]);
        let edited = sandbox.text("resume/river.dot") + "// mine\n";
        sandbox.write("resume/river.dot", &edited);
        let named = sandbox.run("batch games/river.dot resume/river.dot --out-dir resume");
        assert_eq!((named.status, sandbox.text("resume/river.dot")), (2, edited.clone()));

        let run = sandbox.run("batch games/river.dot --out-dir resume");
        assert!(run.status == 0 && run.err.contains("a copy is kept as"), "{run:?}");
        assert_eq!(sandbox.text("resume/.grundy-replaced/river.dot.old"), edited);
    }
}

/// Each line of `reports/commands` is the name of a file, and the command whose output it holds.
#[test]
fn machine_readable_output_is_the_same_to_the_byte_but_for_new_fields() {
    let new_fields = regex::Regex::new(r#", "play": "\w+"|, "score": null|, "warnings": \[[^\]]*\]"#).unwrap();
    for (version, count) in [(1, 10), (2, 16)] {
        let sandbox = sandbox_with(version, &["games", "reports"]);
        let commands = sandbox.text("reports/commands");
        assert_eq!(commands.lines().count(), count);
        for (file, command) in commands.lines().map(|line| line.split_once(' ').unwrap()) {
            let mut output = new_fields.replace_all(&sandbox.run(command).out, "").into_owned();
            if file == "batch.csv" {
                output = output.replace(",score,warnings\n", "\n").replace(",,\n", "\n");
            }
            assert_eq!(output, sandbox.text(&format!("reports/{file}")), "{command}");
        }
    }
}
