//! Makes a game graph, from a file, a rule, lists or Python functions, and tells what is in it.

use std::path::PathBuf;
use std::sync::Arc;

use grundy::jobs::GameName;
use grundy::read::Format;
use grundy::read::game::Direction;
use grundy::theory::graph::Position;
use grundy::{Ending, Game, GraphBuilder, GraphGame, Play, Player, ReadOptions, SolveOptions, Source};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{exception, from_word, worded_notes};
use crate::explored::{self, Explored};
use crate::rules::Rules;
use crate::tables::{Tables, damaged};
use crate::work;

/// The keywords that say how a game is played, and what becomes of a doubt.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct PlayKeywords {
    play: Option<String>,
    score_from: Option<String>,
    player_from: Option<String>,
    players: Option<[String; 2]>,
    result_from: Option<String>,
    results: Vec<(String, String)>,
    as_written: bool,
    start: Option<String>,
}

impl PlayKeywords {
    fn options(self) -> grundy::Result<ReadOptions> {
        let mut results = Vec::new();
        for (value, word) in self.results {
            results.push((value, from_word("results", &word)?));
        }
        Ok(ReadOptions::new()
            .play(self.play.map(|word| from_word::<Play>("play", &word)).transpose()?)
            .score_from(self.score_from.as_deref())
            .player_from(self.player_from.as_deref())
            .players(self.players)
            .result_from(self.result_from.as_deref())
            .results(results)
            .as_written(self.as_written)
            .fallback_start(self.start.as_deref()))
    }
}

/// The other keywords of `grundy.read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct ReadKeywords {
    format: Option<String>,
    direction: Option<String>,
    literal: bool,
    graph: Option<usize>,
    encoding: Option<String>,
    delimiter: Option<char>,
    header: Option<bool>,
    skip_lines: usize,
    source_column: Option<String>,
    target_column: Option<String>,
    label_column: Option<String>,
    first_index: Option<u64>,
    max_unpacked: Option<u64>,
    max_expanded: Option<u64>,
}

impl ReadKeywords {
    fn added_to(self, mut options: ReadOptions) -> grundy::Result<ReadOptions> {
        if let Some(size) = self.max_unpacked {
            options = options.max_unpacked(size);
        }
        if let Some(count) = self.max_expanded {
            options = options.max_expanded(count);
        }
        Ok(options
            .format(self.format.map(|word| from_word::<Format>("format", &word)).transpose()?)
            .direction(self.direction.map(|word| from_word::<Direction>("direction", &word)).transpose()?)
            .literal(self.literal)
            .graph(self.graph)
            .encoding(self.encoding.as_deref())
            .delimiter(self.delimiter)
            .header(self.header)
            .skip_lines(self.skip_lines)
            .source_column(self.source_column.as_deref())
            .target_column(self.target_column.as_deref())
            .label_column(self.label_column.as_deref())
            .first_index(self.first_index))
    }
}

/// A game graph, with the file that it came from.
#[pyclass(frozen, module = "grundy._native")]
pub struct Graph(pub Arc<Game>, Option<Source>);

impl<T: Into<Game>> From<T> for Graph {
    fn from(game: T) -> Self {
        Self(Arc::new(game.into()), None)
    }
}

/// The position of `game` that has this index.
pub fn position(game: &Game, index: usize) -> PyResult<Position> {
    game.graph().position(index).ok_or_else(|| PyIndexError::new_err(index))
}

#[pymethods]
impl Graph {
    /// Reads `content`, or if there is none the file at `path`.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        content: Option<PyBackedBytes>,
        play: PlayKeywords,
        keywords: ReadKeywords,
    ) -> PyResult<Self> {
        let content = content.map(|bytes| bytes.to_vec());
        work::run(py, move |progress| {
            let options = keywords.added_to(play.options()?)?.progress(progress);
            let source = match content {
                Some(bytes) => Source::from_bytes(&path.to_string_lossy(), bytes, &options),
                None => Source::open(&path, &options),
            };
            let source = source?;
            Ok(Self(Arc::new(source.read()?), Some(source)))
        })
    }

    /// The content of the file that this was read from, if it was.
    fn content(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        py.detach(|| self.1.as_ref().map(Source::to_bytes).transpose()).map_err(exception)
    }

    /// Whether the rule `text` names the file of a board.
    #[staticmethod]
    fn names_board(text: &str) -> bool {
        GraphGame::split_off(text).is_some()
    }

    #[staticmethod]
    fn of_rule(py: Python<'_>, text: String, splits: bool, max_positions: usize) -> PyResult<Self> {
        work::load(py, SolveOptions::new().max_positions(max_positions), move |mut loader| {
            loader.splits = splits;
            Ok(loader.game(&GameName::parse_rule(&text)?)?.into())
        })
    }

    /// The graph with these distinct names. `ends` has each move's source and then its target, and the other lists have indices too.
    ///
    /// The attributes of the moves are in the order of the moves.
    #[staticmethod]
    fn of_lists(
        py: Python<'_>,
        names: Vec<String>,
        ends: Vec<u32>,
        move_attributes: Vec<(usize, String, String)>,
        attributes: Vec<(usize, String, String)>,
        graph_attributes: Vec<(String, String)>,
        play: PlayKeywords,
    ) -> PyResult<Self> {
        work::run(py, move |_| {
            let mut builder = GraphBuilder::new();
            let indices = ends.iter().map(|&end| end as usize).chain(attributes.iter().map(|(index, ..)| *index));
            if indices.max().is_some_and(|last| last >= names.len()) {
                return Err(damaged());
            }
            let positions: Vec<_> = names.iter().map(|name| builder.add_position(name)).collect();
            let mut later = &move_attributes[..];
            for (index, &[from, to]) in ends.as_chunks().0.iter().enumerate() {
                let count = later.iter().take_while(|(owner, ..)| *owner == index).count();
                let own = later.split_off(..count).unwrap_or_default().iter().map(|(_, key, value)| (&**key, &**value));
                let label = own.clone().find(|(key, _)| *key == "label").map_or("", |(_, label)| label);
                let others = own.filter(|(key, _)| *key != "label");
                builder.add_move_with_attributes(positions[from as usize], positions[to as usize], label, others);
            }
            for (key, value) in &graph_attributes {
                builder.add_graph_attribute(key, value);
            }
            for (index, key, value) in attributes {
                match &*key {
                    "label" => builder.set_label(&names[index], &value),
                    _ => builder.add_attribute(&names[index], &key, &value),
                };
            }
            Ok(Game::from_attributes(builder, &play.options()?)?.into())
        })
    }

    /// Whether an attribute with this key can mean something, even if no keyword names it.
    #[staticmethod]
    fn reads_attribute(key: &str) -> bool {
        matches!(key, "start" | "sum") || ReadOptions::new().reads_attribute(key)
    }

    #[staticmethod]
    fn explore(starts: &Bound<'_, PyAny>, rules: Rules) -> PyResult<(Self, Explored)> {
        explored::explore(starts, &rules).map(|(graph, positions)| (graph.into(), positions))
    }

    /// The graph of `tables`, whose positions have these distinct `names` or else their numbers. It has no marked start.
    ///
    /// `labels` may be empty.
    #[staticmethod]
    fn of_tables(py: Python<'_>, tables: Tables, names: Option<Vec<String>>, labels: Vec<String>) -> PyResult<Self> {
        work::run(py, move |_| Ok(tables.build(names, &labels)?.into()))
    }

    fn tables(&self, py: Python<'_>) -> Tables {
        py.detach(|| Tables::of(self.0.graph()))
    }

    /// The same moves, splits, endings, play and start under other names, which must be distinct. `labels` may be empty.
    fn renamed(&self, py: Python<'_>, names: Vec<String>, labels: Vec<String>) -> PyResult<Self> {
        let graph = self.0.graph().clone();
        work::run(py, move |_| {
            let renamed = Tables::of(&graph).build(Some(names), &labels)?.with_play_of(&graph);
            Ok(graph.start().map_or(renamed.clone(), |start| renamed.with_start(start)).into())
        })
    }

    fn with_start(&self, index: usize) -> PyResult<Self> {
        Ok(Self(Arc::new(Game::clone(&self.0).with_start(position(&self.0, index)?)), self.1.clone()))
    }

    /// The same game, with the score that is written beside the index of each end.
    fn with_scores(&self, scores: Vec<(usize, String)>) -> PyResult<Self> {
        let mut parsed = Vec::new();
        for (index, text) in scores {
            parsed.push((position(&self.0, index)?, text.parse().map_err(exception)?));
        }
        Ok(self.0.graph().clone().with_scores(parsed).map_err(exception)?.into())
    }

    /// The same game with these players. `movers` has indices of positions, each with 0 for the first player or 1.
    fn with_players(&self, names: [String; 2], movers: Vec<(usize, usize)>) -> PyResult<Self> {
        let mover =
            |(index, side)| Ok((position(&self.0, index)?, if side == 0 { Player::First } else { Player::Second }));
        let movers: Vec<_> = movers.into_iter().map(mover).collect::<PyResult<_>>()?;
        Ok(self.0.graph().clone().with_players(names.each_ref().map(String::as_str), movers).into())
    }

    /// The same game, which states misère play.
    fn with_misere_play(&self) -> PyResult<Self> {
        Ok(self.0.graph().clone().with_play(Play::Misere).map_err(exception)?.into())
    }

    /// The argument of [`Self::with_scores`], if the game is scored.
    fn scores(&self) -> Option<Vec<(usize, String)>> {
        let graph = self.0.graph();
        let score = |at: Position| Some((at.index(), graph.end_score(at)?.to_string()));
        graph.is_scored().then(|| graph.positions().filter_map(score).collect())
    }

    /// The arguments of [`Self::with_players`], if the game tells its players apart.
    #[allow(clippy::type_complexity)]
    fn players(&self) -> Option<([&str; 2], Vec<(usize, usize)>)> {
        let graph = self.0.graph();
        let names = [Player::First, Player::Second].map(|player| graph.player_name(player).unwrap_or_default());
        let mover = |at: Position| Some((at.index(), usize::from(graph.player(at)? == Player::Second)));
        graph.has_players().then(|| (names, graph.positions().filter_map(mover).collect()))
    }

    /// The label of every position, or an empty list if each is only its name.
    fn labels(&self) -> Vec<&str> {
        let graph = self.0.graph();
        let has_labels = graph.positions().any(|at| graph.label(at) != graph.name(at));
        if has_labels { graph.positions().map(|at| graph.label(at)).collect() } else { Vec::new() }
    }

    /// Whether the position has moves, and only the second player can be to make one.
    fn is_turn_of_second(&self, index: usize) -> PyResult<bool> {
        let graph = self.0.graph();
        let at = position(&self.0, index)?;
        Ok(graph.options(at).len() > 0 && graph.player(at) == Some(Player::Second))
    }

    fn states_misere(&self) -> bool {
        self.0.graph().play() == Play::Misere
    }

    /// The indices of the positions that have no moves.
    fn ends(&self) -> Vec<usize> {
        let graph = self.0.graph();
        graph.positions().filter(|&at| graph.options(at).len() == 0).map(Position::index).collect()
    }

    fn position_count(&self) -> usize {
        self.0.graph().position_count()
    }

    fn move_count(&self) -> usize {
        self.0.graph().move_count()
    }

    fn notes(&self) -> Vec<(bool, String)> {
        worded_notes(self.0.notes())
    }

    fn name(&self, index: usize) -> PyResult<&str> {
        Ok(self.0.graph().name(position(&self.0, index)?))
    }

    fn names(&self) -> Vec<&str> {
        self.0.graph().positions().map(|position| self.0.graph().name(position)).collect()
    }

    /// The index of the position with exactly this name.
    fn get(&self, name: &str) -> Option<usize> {
        self.0.graph().get(name).map(Position::index)
    }

    fn find(&self, py: Python<'_>, text: &str) -> PyResult<usize> {
        py.detach(|| self.0.graph().find_by_name_or_label(text)).map(Position::index).map_err(exception)
    }

    fn start(&self) -> Option<usize> {
        self.0.graph().start().map(Position::index)
    }

    /// Fails if there is no start, with an error that lists the candidates and gives this `remedy`.
    fn require_start(&self, remedy: &str) -> PyResult<()> {
        self.0.graph().require_start().map(drop).map_err(|error| exception(error.with_help(remedy)))
    }

    /// The target and the name of each move from a position.
    fn options(&self, index: usize) -> PyResult<Vec<(usize, Option<&str>)>> {
        Ok(self.0.graph().labelled_options(position(&self.0, index)?).map(|(to, label)| (to.index(), label)).collect())
    }

    /// A position's label if that is not its name, whether it is a split, and any result or Nim heap that it is marked with.
    #[allow(clippy::type_complexity)]
    fn marks(&self, index: usize) -> PyResult<(Option<&str>, bool, Option<&str>, Option<u64>)> {
        let graph = self.0.graph();
        let at = position(&self.0, index)?;
        let (terminal, nimber) = match graph.ending(at) {
            Some(Ending::Win) => (Some("win"), None),
            Some(Ending::Loss) => (Some("loss"), None),
            Some(Ending::Draw) => (Some("draw"), None),
            Some(Ending::Nimber(size)) => (None, Some(size)),
            _ => (None, None),
        };
        Ok((Some(graph.label(at)).filter(|label| *label != graph.name(at)), graph.is_split(at), terminal, nimber))
    }

    fn cycle(&self, py: Python<'_>) -> PyResult<Vec<usize>> {
        let game = self.0.clone();
        work::run(py, move |_| Ok(game.graph().cycle().into_iter().flatten().map(Position::index).collect()))
    }
}
