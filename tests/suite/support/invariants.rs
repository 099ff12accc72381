//! What must hold for any bytes at all. The seeded test and the fuzzer both check it.

use grundy::{ExportFormat, Format, Game, GameGraph, Position, ReadOptions, SolveOptions, Source};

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
    grundy::annotate_all(&diagrams, &mut dot).unwrap();
    Some(dot)
}

/// Reads `bytes`. Returns whether they hold a game.
pub fn check(bytes: &[u8], format: Option<Format>) -> bool {
    let mut options = ReadOptions::default();
    options.format = format;
    options.max_unpacked = 1 << 20;
    options.direction = bytes.len().is_multiple_of(2).then_some(grundy::Direction::Drawn);
    let summary = |games: &Vec<Game>| {
        games.iter().map(|game| (describe(game.graph()), game.notes().to_vec())).collect::<Vec<_>>()
    };
    let whole = read(bytes, &options);
    let mut in_pieces = options.clone();
    in_pieces.piece_bytes = Some(1 + bytes.len() / 7);
    assert_eq!(whole.as_ref().map(summary), read(bytes, &in_pieces).as_ref().map(summary), "pieces change the reading");
    let Ok(games) = whole else { return false };
    let graph = games[0].graph();
    let has_odd_names = || {
        let names: std::collections::HashSet<_> = graph.positions().map(|position| graph.name(position)).collect();
        names.len() < graph.position_count() || names.iter().any(|name| name.contains('\0'))
    };
    if graph.position_count() > 2_000 || graph.position_count() == 0 || has_odd_names() {
        return true;
    }
    if let Err(error) = games[0].solve() {
        assert!(error.message().location.is_some(), "a cycle has no place: {error}");
    }
    let export_format =
        [ExportFormat::Dot, ExportFormat::Edges, ExportFormat::Csv, ExportFormat::GraphMl, ExportFormat::Json]
            [bytes.len() % 5];
    let mut exported = Vec::new();
    if grundy::export(graph, export_format, &mut exported).is_ok()
        && !exported.iter().any(|byte| matches!(byte, ..9 | 14..32))
    {
        let again = read(&exported, &ReadOptions::default()).expect("an export does not read back");
        assert_eq!(moves_only(again[0].graph()), moves_only(graph), "{export_format:?} reads back as another game");
    }
    if games[0].is_drawing() && !bytes.windows(8).any(|window| window == b"/*grundy") && bytes.first() != Some(&0x1f) {
        let Some(once) = annotated(bytes, &options) else { return true };
        let mut stripped = Vec::new();
        grundy::strip(&Source::from_bytes("input", &once[..], &options).unwrap(), &mut stripped).unwrap();
        assert_eq!(
            String::from_utf8_lossy(&stripped),
            String::from_utf8_lossy(bytes),
            "stripping does not give the text back"
        );
        assert!(annotated(&once, &options) == Some(once), "annotating twice differs");
    }
    true
}
