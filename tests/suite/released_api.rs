//! Every library item of the release, with its signature. A change that would break a caller fails to compile here.
//!
//! `.ci/released` checks their meaning too, by running the release's own programs and tests on today's library.
#![allow(clippy::type_complexity)]

use std::alloc::GlobalAlloc;
use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Write};
use std::ops::{BitXor, Range};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use grundy::*;

/// Compiles if each function has the given type.
macro_rules! functions {
    ($($function:expr => $signature:ty;)*) => { $(let _: $signature = $function;)* };
}

/// Compiles if each struct has the given public fields.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $kind:ty),* })*) => { $($(let _: fn($owner) -> $kind = |owner| owner.$field;)*)* };
}

/// Compiles if each type has the given traits.
macro_rules! traits {
    ($([$($kind:ty),*]: ($($bounds:tt)*);)*) => { $({
        fn require<T: Send + Sync + Unpin + Debug + $($bounds)*>() {}
        $(require::<$kind>();)*
    })* };
}

const _: fn() = || {
    functions! {
        check => fn(&Game, &Labels, bool, bool) -> Result<CheckReport>;
        Labels::from_attributes => fn(&Game) -> Result<Labels>;
        Labels::from_table => fn(&GameGraph, &Source) -> Result<Labels>;

        Error::new => fn(ErrorKind, String) -> Error;
        Error::with_help => fn(Error, String) -> Error;
        Error::with_details => fn(Error, Vec<String>) -> Error;
        Error::in_file => fn(Error, &'static str) -> Error;
        Error::kind => fn(&Error) -> ErrorKind;
        Error::message => fn(&Error) -> &Message;
        Note::new => fn(&'static str) -> Note;
        Note::warning => fn(String) -> Note;
        Note::with_help => fn(Note, Cow<'static, str>) -> Note;
        Reporter::new => fn(Arc<dyn Progress>) -> Reporter;
        Progress::phase => fn(&(dyn Progress + 'static), &'static str, Option<u64>);
        Progress::advance => fn(&(dyn Progress + 'static), u64);

        Position::index => fn(Position) -> usize;
        GameGraph::position_count => fn(&GameGraph) -> usize;
        GameGraph::move_count => fn(&GameGraph) -> usize;
        |graph| graph.positions().clone().rev().len() => fn(&GameGraph) -> usize;
        |graph, from| graph.options(from).clone().len() => fn(&GameGraph, Position) -> usize;
        |graph, from| graph.labelled_options(from).next() => fn(&GameGraph, Position) -> Option<(Position, Option<&str>)>;
        GameGraph::name => fn(&GameGraph, Position) -> &str;
        GameGraph::move_label => fn(&GameGraph, Position, Position) -> Option<&str>;
        GameGraph::is_split => fn(&GameGraph, Position) -> bool;
        GameGraph::has_splits => fn(&GameGraph) -> bool;
        GameGraph::with_start => fn(&GameGraph, Position) -> GameGraph;
        GameGraph::recipe => fn(&GameGraph) -> Option<&str>;
        GameGraph::find => fn(&GameGraph, &str) -> Result<Position>;
        GameGraph::start => fn(&GameGraph) -> Option<Position>;
        GameGraph::require_start => fn(&GameGraph) -> Result<Position>;
        GameGraph::reduce => fn(&GameGraph) -> Result<Reduction>;
        GameGraph::from_moves::<String> => fn(Vec<(String, String)>) -> Result<GameGraph>;
        GameGraph::from_petgraph => fn(&'static petgraph::Graph<u8, ()>) -> Result<GameGraph>;
        GameGraph::from_rules::<u8, Vec<u8>> => fn(u8, fn(&u8) -> Vec<u8>, usize) -> Result<GameGraph>;
        GameGraph::solve => fn(&GameGraph) -> Result<Solution>;
        GameGraph::solve_with => fn(&GameGraph, &SolveOptions) -> Result<Solution>;
        GraphBuilder::new => fn() -> GraphBuilder;
        GraphBuilder::add_position => fn(&mut GraphBuilder, &str) -> Position;
        GraphBuilder::add_move => for<'a> fn(&'a mut GraphBuilder, &str, &str) -> &'a mut GraphBuilder;
        GraphBuilder::add_labelled_move => for<'a> fn(&'a mut GraphBuilder, &str, &str, &str) -> &'a mut GraphBuilder;
        GraphBuilder::set_split => for<'a> fn(&'a mut GraphBuilder, &str) -> &'a mut GraphBuilder;
        GraphBuilder::set_start => for<'a> fn(&'a mut GraphBuilder, &str) -> &'a mut GraphBuilder;
        GraphBuilder::build => fn(GraphBuilder) -> Result<GameGraph>;
        Reduction::graph => fn(&Reduction) -> &GameGraph;
        Reduction::merged => fn(&Reduction, Position) -> &[Position];

        read => fn(&'static str) -> Result<Game>;
        Source::open => fn(&'static str, &ReadOptions) -> Result<Source>;
        Source::from_reader => fn(&str, io::Empty, &ReadOptions) -> Result<Source>;
        Source::from_bytes => fn(&str, String, &ReadOptions) -> Result<Source>;
        Source::name => fn(&Source) -> &str;
        Source::format => fn(&Source) -> Format;
        Source::read => fn(&Source) -> Result<Game>;
        Source::read_all => fn(&Source) -> Result<Vec<Game>>;
        Format::from_path => fn(&'static str) -> Option<Format>;
        Game::graph => fn(&Game) -> &GameGraph;
        Game::notes => fn(&Game) -> &[Note];
        Game::is_drawing => fn(&Game) -> bool;
        Game::with_start => fn(Game, Position) -> Game;
        Game::solve => fn(&Game) -> Result<Solution>;
        Game::solve_with => fn(&Game, &SolveOptions) -> Result<Solution>;

        Rule::is_named_by => fn(&str) -> bool;
        Rule::nearest_form => fn(&str) -> Option<&'static str>;
        Rule::graph => fn(&Rule, &str, usize) -> Result<GameGraph>;
        Rule::graph_with_splits => fn(&Rule, &str, usize) -> Result<GameGraph>;
        Rule::sequence => fn(&Rule, u64, usize) -> Result<Sequence>;
        Sequence::rule => fn(&Sequence) -> &str;
        |sequence| sequence.values().clone().last() => fn(&Sequence) -> Option<Nimber>;
        Sequence::period => fn(&Sequence) -> Option<Period>;
        Sequence::write => fn(&Sequence, SequenceFormat, &mut dyn Write) -> io::Result<()>;

        SolveOptions::new => fn() -> SolveOptions;
        SolveOptions::misere => fn(SolveOptions, bool) -> SolveOptions;
        SolveOptions::loopy => fn(SolveOptions, bool) -> SolveOptions;
        SolveOptions::expand_splits => fn(SolveOptions, bool) -> SolveOptions;
        SolveOptions::max_positions => fn(SolveOptions, usize) -> SolveOptions;
        Solution::graph => fn(&Solution) -> &GameGraph;
        Solution::is_misere => fn(&Solution) -> bool;
        Solution::has_cycle => fn(&Solution) -> bool;
        Solution::value => fn(&Solution, Position) -> Value;
        Solution::nimber => fn(&Solution, Position) -> Option<Nimber>;
        Solution::outcome => fn(&Solution, Position) -> Outcome;
        Solution::level => fn(&Solution, Position) -> Option<u64>;
        Solution::remoteness => fn(&Solution, Position) -> Option<u32>;
        Solution::misere_value => fn(&Solution, Position) -> Option<Nimber>;
        Solution::genus => fn(&Solution, Position) -> Option<&Genus>;
        Solution::is_tame => fn(&Solution, Position) -> Option<bool>;
        Solution::with_start => fn(&Solution, Position) -> Solution;
        Solution::moves => fn(&Solution, Position) -> Vec<Move>;
        Solution::winning_moves => fn(&Solution, Position) -> Vec<Move>;
        Solution::waiting_moves => fn(&Solution, Position) -> Vec<Move>;
        Solution::best_move => fn(&Solution, Position) -> Option<Move>;
        Solution::best_play => fn(&Solution, Position) -> Vec<Vec<Position>>;
        Solution::write_table => fn(&Solution, &TableOptions, &mut dyn Write) -> Result<()>;

        Token::new => fn(&str, &Solution, Position) -> Token;
        Token::from_rule => fn(&Rule, &str, &SolveOptions) -> Result<Token>;
        Token::game => fn(&Token) -> &str;
        Token::position => fn(&Token) -> String;
        Token::value => fn(&Token) -> Value;
        Sum::new => fn([Token; 2]) -> Sum;
        Sum::tokens => fn(&Sum) -> &[Token];
        Sum::value => fn(&Sum) -> Value;
        Sum::solve => fn(&Sum) -> Result<SumSolution>;
        Sum::solve_with => fn(&Sum, &SolveOptions) -> Result<SumSolution>;
        |sum, component| sum.moves(component).next() => fn(&Sum, usize) -> Option<SumMove>;
        Sum::moves_taking => fn(&Sum, usize, u64) -> Vec<SumMove>;
        Sum::after => fn(&Sum, &SumMove) -> Result<Sum>;
        Sum::best_move => fn(&Sum, &SolveOptions) -> Result<Option<SumMove>>;
        Sum::product => fn(&Sum, usize) -> Result<GameGraph>;
        Sum::explain => fn(&Sum, &SolveOptions) -> Result<String>;
        Sum::name_move => fn(&Sum, &SumMove) -> String;
        Sum::write_text => fn(&Sum, &SumSolution, &SumFacts, &mut dyn Write) -> io::Result<()>;
        Sum::write_json => fn(&Sum, &SumSolution, &SumFacts, &mut dyn Write) -> io::Result<()>;
        SumFacts::new => fn(&Sum, &[Column], &SolveOptions) -> Result<SumFacts>;

        mex => fn(Vec<u64>) -> u64;
        Genus::base => fn(&Genus) -> Nimber;
        Genus::exponent => fn(&Genus, usize) -> Nimber;
        Value::finite => fn(&Value) -> Option<Nimber>;
        Value::outcome => fn(&Value) -> Outcome;

        Column::require => fn(Column, &Solution) -> Result<()>;
        Column::text => fn(Column, &Solution, Position) -> String;
        Column::json => fn(Column, &Solution, Position) -> String;
        annotate => fn(&Game, &Solution, &mut dyn Write) -> Result<Vec<Note>>;
        annotate_all => fn(&[Diagram<'_>], &mut dyn Write) -> Result<Vec<Note>>;
        strip => fn(&Source, &mut dyn Write) -> Result<()>;
        export => fn(&GameGraph, ExportFormat, &mut dyn Write) -> Result<()>;
        layout_svg => fn(&[u8]) -> Result<Vec<u8>>;
        Diagram::new => fn(&'static Game, &'static Solution, &DiagramOptions) -> Result<Diagram<'static>>;
        Diagram::of_sum => fn(&'static Sum, &'static SumSolution, &DiagramOptions) -> Result<Diagram<'static>>;
        Diagram::require_drawable => fn(&Diagram<'static>, bool) -> Result<()>;
        Diagram::to_dot => fn(&Diagram<'static>, &mut Vec<Note>) -> Result<Vec<u8>>;
        Diagram::to_page => fn(&Diagram<'static>, fn(&[u8]) -> Result<Vec<u8>>) -> Result<String>;

        counted => fn(usize, &str) -> String;
        listed::<u8> => fn(Vec<u8>, usize) -> String;
        printable => fn(&str) -> Cow<'_, str>;
        csv_cell => fn(&str) -> Cow<'_, str>;
    }
    #[cfg(feature = "dot-parser")]
    {
        functions! {
            compare_with_dot_parser => fn(&Source) -> Result<ParserComparison>;
            GameGraph::from_dot_parser => fn(&dot_parser::ast::Graph<()>) -> Result<GameGraph>;
        }
        let _ = [ParserComparison::Same, ParserComparison::Different(vec![]), ParserComparison::Skipped(String::new())];
    }

    fields! {
        Location { line: usize, column: usize, excerpt: String, highlight: Range<usize> }
        Message { text: String, details: Vec<String>, help: Option<String>, file: Option<String>, location: Option<Location> }
        Note { is_warning: bool, message: Message }
        Mistake { position: Position, line: usize, attribute: &'static str, found: String, right: String, reason: String }
        Mistake { follows_from: Option<Position> }
        CheckReport { mistakes: Vec<Mistake>, unlabelled: Vec<Position> }
        ReadOptions { format: Option<Format>, direction: Option<Direction>, literal: bool, graph: Option<usize> }
        ReadOptions { encoding: Option<String>, delimiter: Option<char>, header: Option<bool>, skip_lines: usize }
        ReadOptions { source_column: Option<String>, target_column: Option<String>, label_column: Option<String> }
        ReadOptions { first_index: Option<u64>, max_unpacked: u64, keep_drawing: bool, piece_bytes: Option<usize> }
        ReadOptions { progress: Reporter }
        SolveOptions { misere: bool, loopy: bool, expand_splits: bool, max_positions: usize, progress: Reporter }
        Period { length: u64, start: u64, is_proved: bool }
        Move { from: Position, to: Position }
        SumMove { component: usize, from: String, to: String, label: Option<String>, value: Option<Nimber> }
        SumSolution { value: Value, outcome: Outcome, method: Method, is_complete: bool }
        SumSolution { winning_moves: Vec<SumMove>, waiting_moves: Vec<SumMove> }
        TableOptions { format: TableFormat, columns: Vec<Column>, no_header: bool }
        DiagramOptions { style: Style, fill: Option<Fill>, recolor: bool, no_legend: bool, no_caption: bool }
        DiagramOptions { no_move_labels: bool, show: Vec<Column>, depth: Option<usize>, strategy: bool }
    }

    traits! {
        [Diagram<'static>]: (Sized);
        [GraphBuilder]: (Default + RefUnwindSafe);
        [Game, Source, Rule, Sum, Token]: (Clone);
        [GameGraph, Reduction, Solution, Labels, CheckReport, Sequence, SumSolution]: (Clone + RefUnwindSafe);
        [ReadOptions, SolveOptions, TableOptions, DiagramOptions, SumFacts, Reporter, Message]: (Clone + Default);
        [Error, Note, Message, SumMove, Value, Genus]: (Clone + Eq + Display + RefUnwindSafe);
        [Location, Mistake]: (Clone + Eq + RefUnwindSafe);
        [ErrorKind, Period, ExportFormat, Fill]: (Copy + Eq);
        [Style, TableFormat, SequenceFormat]: (Copy + Eq + Default);
        [Column, Method, Format, Outcome, Nimber]: (Copy + Eq + Display);
        [Format, Direction, Outcome, Move, Value, Genus]: (Hash);
        [Position, Nimber]: (Copy + Ord + Hash);
        [Nimber]: (Default + From<u32> + BitXor<Output = Nimber>);
        [Value]: (PartialEq<u64> + BitXor<Output = Value>);
        [Error]: (std::error::Error + From<io::Error>);
        [Game]: (From<GameGraph>);
        [Rule]: (Display + std::str::FromStr<Err = Error>);
        [HugePageAllocator]: (GlobalAlloc + Copy + Default);
        [&GameGraph]: (petgraph::visit::IntoNeighbors + petgraph::visit::IntoNodeIdentifiers);
        [GameGraph]: (petgraph::visit::Visitable + petgraph::visit::NodeCount + petgraph::visit::NodeIndexable);
    }

    let _ = [ErrorKind::Io(io::ErrorKind::Other), ErrorKind::Input, ErrorKind::Cycle, ErrorKind::Position];
    let _ = (ErrorKind::TooLarge, ErrorKind::Undefined, Value::Finite(Nimber::ZERO), Value::Infinite(vec![]));
    let _ = [Direction::Written, Direction::Drawn, Direction::Reversed, Direction::Both];
    let _ = [ExportFormat::Dot, ExportFormat::Edges, ExportFormat::Csv, ExportFormat::GraphMl, ExportFormat::Json];
    let _ = [TableFormat::Table, TableFormat::Tsv, TableFormat::Csv, TableFormat::Json];
    let _ = [SequenceFormat::Text, SequenceFormat::Json, SequenceFormat::BFile, SequenceFormat::Svg];
    let _ = ([Style::Color, Style::Monochrome, Style::Attributes], [Fill::Value, Fill::Outcome], HugePageAllocator);
};

/// These functions can be called in a constant.
const _: (u64, &str, &str, &str, &str, bool, &str, bool) = (
    Nimber::new(1).get(),
    Outcome::P.letter(),
    Outcome::N.verdict(),
    Format::Dot.name(),
    Column::Name.name(),
    Column::Tame.needs_expansion(),
    Method::Xor.name(),
    Method::Xor.is_misere(),
);

#[test]
fn constants_and_names_keep_their_values() {
    use Column as C;
    use Format as F;
    let formats = [F::Dot, F::Edges, F::Adjacency, F::Counted, F::Tgf, F::Facts, F::GraphMl, F::Json];
    assert!(Format::ALL.starts_with(&formats));
    assert_eq!(formats.map(Format::name).join(" "), "dot edges adjacency counted tgf facts graphml json");
    let columns = [
        [C::Name, C::Grundy, C::Outcome, C::Level, C::Moves],
        [C::WinningMoves, C::Remoteness, C::MisereGrundy, C::Genus, C::Tame],
    ];
    assert!(Column::ALL.starts_with(columns.as_flattened()));
    assert_eq!(
        columns.map(|half| half.map(Column::name).join(" ")),
        ["name grundy outcome level moves", "winning_moves remoteness misere_grundy genus tame"]
    );
    let methods =
        [Method::Xor, Method::GeneralisedXor, Method::OneGame, Method::TameRule, Method::Search { positions: 1 }];
    assert_eq!(methods.map(Method::name), ["xor", "generalised-xor", "one-game", "tame", "search"]);
    assert_eq!([Outcome::P, Outcome::N, Outcome::Draw].map(Outcome::letter), ["P", "N", "D"]);
    assert_eq!(DEFAULT_MAX_POSITIONS, 1_000_000);
}
