//! Files that the release wrote must still read whole. They are in `tests/data/released`.

use std::collections::BTreeSet;

use grundy::{Game, Source};

use crate::support::invariants::{annotated, describe};
use crate::support::{Sandbox, files_in, root};

const FOLDER: &str = "tests/data/released";

fn read_all(bytes: &[u8]) -> Vec<Game> {
    Source::from_bytes("g.dot", bytes, &Default::default()).unwrap().read_all().unwrap()
}

fn stripped(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    grundy::strip(&Source::from_bytes("g.dot", bytes, &Default::default()).unwrap(), &mut text).unwrap();
    text
}

/// A sandbox with a copy of the given folders of released files.
fn sandbox_with(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for folder in folders {
        for file in files_in(&format!("{FOLDER}/{folder}")) {
            sandbox.write(&format!("{folder}/{}", file.file_name().unwrap().display()), std::fs::read(file).unwrap());
        }
    }
    sandbox
}

#[test]
fn annotated_files_read_strip_and_annotate_again() {
    let (originals, mut drawings) = (files_in(&format!("{FOLDER}/games")), 0);
    for file in files_in(&format!("{FOLDER}/annotated")) {
        let original = originals.iter().find(|original| original.file_prefix() == file.file_prefix()).unwrap();
        let expected = Source::open(original, &Default::default()).unwrap().read_all().unwrap();
        let marked = std::fs::read(&file).unwrap();
        let games = read_all(&marked);
        let described =
            |games: &[Game]| games.iter().map(|game| (describe(game.graph()), game.notes().len())).collect::<Vec<_>>();
        assert_eq!(described(&games), described(&expected), "{}", file.display());

        let plain = stripped(&marked);
        if expected[0].is_drawing() {
            assert_eq!(plain, std::fs::read(original).unwrap(), "{}", file.display());
            drawings += 1;
        }
        let again = annotated(&marked, &Default::default()).unwrap();
        assert_eq!(again, annotated(&plain, &Default::default()).unwrap(), "{}", file.display());
        assert_eq!(stripped(&again), plain, "{}", file.display());
    }
    assert_eq!(drawings, 10);
}

#[test]
fn the_values_in_annotated_files_are_still_found_right() {
    let sandbox = sandbox_with(&["annotated"]);
    assert_eq!(sandbox.run("check annotated/river.dot").ok(), "No wrong label in 6 labelled positions.\n");
    assert_eq!(sandbox.run("check annotated/queen.dot").ok(), "No wrong label in 9 labelled positions.\n");
    sandbox.run("check annotated/river.mono.dot --misere").ok();
    sandbox.run("check annotated/roundabout.dot --loopy").ok();
}

#[test]
fn every_export_reads_whole() {
    let unordered = |game: &Game| {
        let (rows, start) = describe(game.graph());
        (BTreeSet::from_iter(rows), start)
    };
    let expected = unordered(&grundy::read(root().join(FOLDER).join("games/awkward.dot")).unwrap());
    let exports = files_in(&format!("{FOLDER}/exports"));
    assert_eq!((exports.len(), expected.0.len(), expected.1.as_deref()), (6, 6, Some("1,2")));
    for file in exports {
        let game = grundy::read(&file).unwrap();
        assert_eq!((unordered(&game), game.notes()), (expected.clone(), &[][..]), "{}", file.display());
    }
}

#[test]
fn a_resumed_batch_keeps_the_outputs_of_the_release() {
    let sandbox = sandbox_with(&["games", "resume"]);
    let resume = || sandbox.run("batch games --loopy --out-dir resume --resume").err;
    assert!(resume().ends_with("9 files: 9 ok (9 already up to date), 0 failed\n"));
    sandbox.write("games/queen.csv", "a,b\n");
    assert!(resume().contains("(8 already up to date)"));
    let outputs_as_inputs = sandbox.pipe("resume/river.dot\n", "batch --out-dir resume");
    assert!(outputs_as_inputs.err.contains("1 output of an earlier batch"), "{outputs_as_inputs:?}");
}

/// Each line of `reports/commands` is the name of a file, and the command whose output it holds.
#[test]
fn machine_readable_output_is_the_same_to_the_byte() {
    let sandbox = sandbox_with(&["games", "reports"]);
    let commands = sandbox.text("reports/commands");
    assert_eq!(commands.lines().count(), 10);
    for (file, command) in commands.lines().map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(sandbox.run(command).out, sandbox.text(&format!("reports/{file}")), "{command}");
    }
}
