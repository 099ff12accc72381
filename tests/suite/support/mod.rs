//! Helpers that the tests share.

pub mod brute;
pub mod deadline;
pub mod dot_programs;
#[path = "../../../src/bin/grundy/flags.rs"]
pub mod flags;
pub mod invariants;
pub mod marked;
pub mod picture;
pub mod property;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use grundy::write::diagram::{DiagramFormat, DiagramOptions, Graphviz};
use grundy::{Diagram, Game, GameGraph, ReadOptions, SolveOptions, Source};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

/// Reads a game. An error is worded as the command would word it, and so are the notes that [`notes`] gives.
pub fn read_with(name: &str, text: impl Into<Vec<u8>>, options: &ReadOptions) -> grundy::Result<Game> {
    Source::from_bytes(name, text, options)
        .and_then(|source| source.read())
        .map_err(|error| error.reworded(flags::word))
}

pub fn read(name: &str, text: impl Into<Vec<u8>>) -> grundy::Result<Game> {
    read_with(name, text, &ReadOptions::default())
}

pub fn moves(graph: &GameGraph) -> BTreeSet<(String, String)> {
    graph
        .positions()
        .flat_map(|from| graph.options(from).map(move |to| (graph.name(from).to_owned(), graph.name(to).to_owned())))
        .collect()
}

/// The game as `a>b b>c z`: its moves in order, and then its lone positions.
pub fn sketch(graph: &GameGraph) -> String {
    let all = moves(graph);
    let lone = graph
        .positions()
        .map(|position| graph.name(position).to_owned())
        .filter(|name| !all.iter().any(|(from, to)| from == name || to == name));
    all.iter().map(|(from, to)| format!("{from}>{to}")).chain(lone).collect::<Vec<_>>().join(" ")
}

pub fn notes(game: &Game) -> String {
    game.notes().iter().map(|note| format!("{}\n", note.clone().reworded(flags::word))).collect()
}

/// Checks that each text is read as the game that is sketched beside it, with no warning. All failures are listed.
#[track_caller]
pub fn assert_readings(name: &str, options: &ReadOptions, cases: &[(&str, &str)]) {
    let failure = |&(text, expected): &(&str, &str)| match read_with(name, text, options) {
        Ok(game) if sketch(game.graph()) == expected && game.notes().iter().all(|note| !note.is_warning) => None,
        Ok(game) => Some(format!("{text:?} is read as {:?}, not {expected:?} {}", sketch(game.graph()), notes(&game))),
        Err(error) => Some(format!("{text:?}: {error}")),
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Checks that each text gets an error or a note that holds the words beside it. All failures are listed.
#[track_caller]
pub fn assert_messages(name: &str, options: &ReadOptions, cases: &[(&str, &str)]) {
    let failure = |&(text, expected): &(&str, &str)| {
        let said = read_with(name, text, options).map_or_else(|error| error.to_string(), |game| notes(&game));
        (!said.contains(expected)).then(|| format!("{text:?} does not get {expected:?}, but {said:?}"))
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

pub fn figure_options(change: impl FnOnce(&mut DiagramOptions)) -> DiagramOptions {
    let mut options = DiagramOptions::default();
    change(&mut options);
    options
}

/// The diagram of a game, which may have cycles and be of any size, in a format that is text.
pub fn render(game: &Game, format: DiagramFormat, graphviz: Option<&mut Graphviz<'_>>) -> grundy::Result<String> {
    let solution = game.solve_with(&SolveOptions::new().loopy(true))?;
    let mut text = Vec::new();
    Diagram::new(game, &solution, &figure_options(|options| options.force = true))?
        .render(format, graphviz, &mut text)?;
    Ok(String::from_utf8(text).unwrap())
}

pub fn annotate_with(game: &Game, options: &DiagramOptions) -> Vec<u8> {
    let (solution, mut dot) = (game.solve_with(&SolveOptions::new().loopy(true)).unwrap(), Vec::new());
    grundy::write::diagram::annotate_all(&[Diagram::new(game, &solution, options).unwrap()], &mut dot).unwrap();
    dot
}

pub fn annotate(game: &Game) -> String {
    String::from_utf8(annotate_with(game, &DiagramOptions::default())).unwrap()
}

/// What a run of the binary did.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().expect("the command was killed, at the deadline or by a signal");
        Self { status, out: text(&output.stdout), err: text(&output.stderr) }
    }

    /// Its standard output, given that it succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails_with(self, expected: &str) {
        assert!(self.status == 2 && self.err.contains(expected), "expected {expected:?}: {self:?}");
    }
}

/// A temporary folder to run the binary in.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_grundy"));
        command.current_dir(self.0.path()).args(arguments.split(' ')).env_remove("CLICOLOR_FORCE");
        command.timeout(deadline::DEADLINE);
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        Run::of(self.command(arguments).write_stdin(input))
    }

    /// Runs a shell script, with the binary first on its PATH.
    pub fn shell(&self, script: &str) -> Run {
        let binary = Path::new(env!("CARGO_BIN_EXE_grundy")).parent().unwrap();
        let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap());
        Run::of(assert_cmd::Command::new("sh").args(["-c", script]).current_dir(self.0.path()).env("PATH", path))
    }
}

pub fn run(arguments: &str) -> Run {
    Run::of(Sandbox::with(&[]).command(arguments).current_dir(root()))
}
