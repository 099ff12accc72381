//! What must hold for any bytes at all. The seeded test and the fuzzer both check it.

use std::collections::HashSet;
use std::ops::AddAssign;

use grundy::read::Format;
use grundy::theory::graph::Position;
use grundy::write::export::ExportFormat;
use grundy::{Game, GameGraph, ReadOptions, SolveOptions, Source};

pub const EXPORT_FORMATS: [ExportFormat; 6] = [
    ExportFormat::Dot,
    ExportFormat::Edges,
    ExportFormat::Csv,
    ExportFormat::GraphMl,
    ExportFormat::Json,
    ExportFormat::Mermaid,
];

/// A position's name, whether it is a split, and its options with their labels.
pub type Row = (String, bool, Vec<(String, Option<String>)>);

/// Everything about a game, in order.
pub fn describe(graph: &GameGraph) -> (Vec<Row>, Option<String>) {
    let name = |position: Position| graph.name(position).to_owned();
    let options = |from| graph.labelled_options(from).map(|(to, label)| (name(to), label.map(str::to_owned))).collect();
    (graph.positions().map(|from| (name(from), graph.is_split(from), options(from))).collect(), graph.start().map(name))
}

fn moves_only(graph: &GameGraph) -> Vec<(String, bool, Vec<String>)> {
    let mut rows: Vec<_> = describe(graph)
        .0
        .into_iter()
        .map(|(name, is_split, options)| (name, is_split, options.into_iter().map(|(to, _)| to).collect()))
        .collect();
    rows.sort();
    rows
}

fn read(bytes: &[u8], options: &ReadOptions) -> grundy::Result<Vec<Game>> {
    Source::from_bytes("input", bytes, options)?.read_all()
}

/// Every graph of the file, annotated; `None` if one cannot be read or solved.
pub fn annotated(bytes: &[u8], options: &ReadOptions) -> Option<Vec<u8>> {
    let games = read(bytes, options).ok()?;
    let solutions: Vec<_> =
        games.iter().map(|game| game.solve_with(&SolveOptions::new().loopy(true))).collect::<Result<_, _>>().ok()?;
    let diagrams: Vec<_> = games
        .iter()
        .zip(&solutions)
        .map(|(game, solution)| grundy::Diagram::new(game, solution, &Default::default()).unwrap())
        .collect();
    let mut dot = Vec::new();
    grundy::write::diagram::annotate_all(&diagrams, &mut dot).unwrap();
    Some(dot)
}

/// How often each invariant was put to the test. Not every input suits every one, so a test asserts on these counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checked {
    /// Inputs that hold a game.
    pub games: usize,
    /// Cycles whose error was seen to have a place.
    pub cycles: usize,
    /// Exports that were read back.
    pub exports: usize,
    /// Drawings that were annotated, stripped, and annotated again.
    pub annotations: usize,
}

impl AddAssign for Checked {
    fn add_assign(&mut self, more: Self) {
        self.games += more.games;
        self.cycles += more.cycles;
        self.exports += more.exports;
        self.annotations += more.annotations;
    }
}

/// Reads `bytes`, and checks every invariant that applies to them.
pub fn check(bytes: &[u8], format: Option<Format>) -> Checked {
    let direction = bytes.len().is_multiple_of(2).then_some(grundy::read::game::Direction::Drawn);
    let options = ReadOptions::new().format(format).max_unpacked(1 << 20).direction(direction).as_written(true);
    let summary = |games: &Vec<Game>| {
        games.iter().map(|game| (describe(game.graph()), game.notes().to_vec())).collect::<Vec<_>>()
    };
    let whole = read(bytes, &options);
    let in_pieces = options.clone().piece_bytes(1 + bytes.len() / 7);
    assert_eq!(whole.as_ref().map(summary), read(bytes, &in_pieces).as_ref().map(summary), "pieces change the reading");
    let Ok(games) = whole else { return Checked::default() };
    let (graph, mut checked) = (games[0].graph(), Checked { games: 1, ..Checked::default() });
    // Two names in different encodings can come out as the same text, and no format can hold a NUL.
    let has_odd_names = || {
        let names: HashSet<_> = graph.positions().map(|position| graph.name(position)).collect();
        names.len() < graph.position_count() || names.iter().any(|name| name.contains('\0'))
    };
    if graph.position_count() > 2_000 || has_odd_names() {
        return checked;
    }
    if let Err(error) = games[0].solve() {
        assert!(error.message().location.is_some(), "a cycle has no place: {error}");
        checked.cycles = 1;
    }
    let has_doubts = games[0].notes().iter().any(|note| note.is_warning);
    checked.exports = export_reads_back(graph, bytes.len(), has_doubts).into();
    let is_unmarked_text = !bytes.windows(8).any(|window| window == b"/*grundy") && bytes.first() != Some(&0x1f);
    if games[0].is_drawing() && is_unmarked_text {
        checked.annotations = annotation_is_reversible(bytes, &options, &in_pieces).into();
    }
    checked
}

/// Exports `graph` in the format that `choice` picks, and reads it back. Returns false if that format cannot hold it.
///
/// The export of a game that `has_doubts` may have them too.
fn export_reads_back(graph: &GameGraph, choice: usize, has_doubts: bool) -> bool {
    let (format, mut exported) = (EXPORT_FORMATS[choice % EXPORT_FORMATS.len()], Vec::new());
    // A file with no position or with many control characters is refused as no game.
    let is_readable = graph.position_count() > 0
        && grundy::export(graph, format, &mut exported).is_ok()
        && !exported.iter().any(|byte| matches!(byte, ..9 | 14..32));
    if is_readable {
        let again = read(&exported, &ReadOptions::new().as_written(has_doubts)).expect("an export does not read back");
        assert_eq!(moves_only(again[0].graph()), moves_only(graph), "{format:?} reads back as another game");
    }
    is_readable
}

/// Annotates a drawing, strips it, and annotates it again, whole and in pieces. Returns false if it cannot be solved.
fn annotation_is_reversible(bytes: &[u8], whole: &ReadOptions, in_pieces: &ReadOptions) -> bool {
    let Some(once) = annotated(bytes, whole) else { return false };
    for options in [whole, in_pieces] {
        let mut stripped = Vec::new();
        grundy::write::diagram::strip(&Source::from_bytes("input", &once[..], options).unwrap(), &mut stripped)
            .unwrap();
        assert!(stripped == bytes, "stripping gives other text: {}", stripped.escape_ascii());
        assert!(annotated(&once, options).as_ref() == Some(&once), "annotating twice differs");
    }
    assert!(annotated(bytes, in_pieces) == Some(once), "pieces change the annotation");
    true
}
