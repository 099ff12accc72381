//! Reads or builds the games that users name.

use std::fmt;
use std::io::Read;
use std::rc::Rc;

use super::naming::{GameName, InputFile, NamedGame};
use crate::base::error::{Error, Note, Result, Setting, Suggestion, remedy};
use crate::read::game::{Game, Keep};
use crate::read::named::find_position;
use crate::read::{ReadOptions, Source};
use crate::theory::graph::{BoardGraph, GameGraph, Play, Position};
use crate::theory::quotient::QuotientGame;
use crate::theory::rules::Rule;
use crate::theory::solve::SolveOptions;

/// Loads the game that a [`GameName`] names.
///
/// ```
/// use grundy::jobs::{GameName, Loader};
///
/// let loader = Loader::new(|note| eprintln!("{note}"));
/// let game = loader.game(&GameName::parse("graphs/river.dot@falls")?)?;
/// assert_eq!(game.solve()?.value(game.graph().require_start()?), 1);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Loader<'a> {
    /// How files are read.
    pub read: ReadOptions,
    /// The play, the caps, and who is told of each phase.
    pub solve: SolveOptions,
    /// Whether the heaps of a rule are built as splits.
    pub splits: bool,
    /// Whether each game is reduced as it is loaded.
    pub reduce: bool,
    /// Opens standard input. Without this, the name `-` is an error.
    pub standard_input: Option<fn() -> Box<dyn Read>>,
    /// Who is told each note, as soon as it is known, since later work may take long or fail.
    pub(super) tell: Rc<dyn Fn(&Note) + 'a>,
}

/// Fails if `options` ask for scored play, which the built-in game `name` does not have.
pub(super) fn require_no_scores(options: &ReadOptions, name: &dyn fmt::Display) -> Result<()> {
    if options.play.play != Some(Play::Scored) {
        return Ok(());
    }
    let error = Error::input(format!("{name} is a built-in game, and has no scores"));
    Err(error.with_remedy(remedy!["leave out ", Setting::Play.to("scored")]))
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("read", &self.read).field("solve", &self.solve).finish_non_exhaustive()
    }
}

impl<'a> Loader<'a> {
    /// A loader with the default options, which calls `tell` with each note on what it loads.
    pub fn new(tell: impl Fn(&Note) + 'a) -> Self {
        let read = ReadOptions::new();
        let tell = Rc::new(tell);
        Self { read, solve: SolveOptions::new(), splits: false, reduce: false, standard_input: None, tell }
    }

    /// The game, with the token where the name puts it.
    pub fn game(&self, name: &GameName) -> Result<Game> {
        match self.rule(name)? {
            Some(rule) => self.build(&rule, name),
            None => self.prepare(self.source(name)?.read()?, name),
        }
    }

    /// Like [`Self::game`], for every graph of a file.
    pub fn all_games(&self, name: &GameName) -> Result<Vec<Game>> {
        if name.position.is_some() || !matches!(name.game, NamedGame::File(_)) {
            return Ok(vec![self.game(name)?]);
        }
        self.source(name)?.read_all()?.into_iter().map(|game| self.prepare(game, name)).collect()
    }

    /// The rule that is named, with its board if it has one; `None` for a game that is the graph in a file.
    pub fn rule(&self, name: &GameName) -> Result<Option<Rule>> {
        self.require_play_of(name)?;
        Ok(match &name.game {
            NamedGame::File(_) => None,
            NamedGame::Rule(rule) => Some(rule.clone()),
            NamedGame::OnBoard(game, file) => Some(Rule::on_graph(*game, &self.board(file)?.0)),
        })
    }

    /// Fails if a rule is named, and is to be played for scores.
    pub(super) fn require_play_of(&self, name: &GameName) -> Result<()> {
        if matches!(name.game, NamedGame::File(_)) { Ok(()) } else { require_no_scores(&self.read, name) }
    }

    /// Fails as solving does for a cycle, without the work that misère play would add.
    pub fn require_no_cycle(&self, game: &Game) -> Result<()> {
        game.graph().solve_as_told(&SolveOptions::new()).map(drop).map_err(|error| game.locate(error))
    }

    /// The file that is named. A rule is an error.
    pub fn source(&self, name: &GameName) -> Result<Source> {
        let NamedGame::File(file) = &name.game else {
            let error = Error::input(format!("{name} is a rule, but this needs a file"));
            return Err(error.with_remedy(remedy!["write it to one with ", Suggestion::Export]));
        };
        let mut options = self.read.clone().fallback_start(name.position.as_deref());
        // The position may be given by its label, and a reduction tells what it merged.
        if name.position.is_some() || self.reduce {
            options.keep = options.keep.max(Keep::Labels);
        }
        self.open(file, &options)
    }

    /// Opens any file, such as a table of values.
    pub fn open(&self, file: &InputFile, options: &ReadOptions) -> Result<Source> {
        self.solve.progress.phase("open", None);
        match (file, self.standard_input) {
            (InputFile::Path(path), _) => Source::open(path, options),
            (InputFile::StandardInput, Some(open)) => Source::from_reader("<stdin>", open(), options),
            (InputFile::StandardInput, None) => {
                Err(Error::input("standard input is not read here").with_help("name a file instead of -"))
            }
        }
    }

    /// The part that a game takes in a misère quotient. With a position, it is only what that can reach.
    ///
    /// `up_to` is the largest heap of a heap game; without it, a period must be proved.
    pub fn quotient_game(&self, name: &GameName, up_to: Option<u64>) -> Result<QuotientGame> {
        self.require_play_of(name)?;
        let heap = name.position.as_deref().map(str::parse).transpose();
        if let (NamedGame::Rule(rule), Ok(heap)) = (&name.game, heap)
            && rule.heap_game().is_some()
        {
            return QuotientGame::heaps(rule, heap.max(up_to));
        }
        // The quotient needs only the order of the positions, so splits are not expanded as they are for misère play.
        let game = self.game(name)?;
        let options = SolveOptions::new().loopy(self.solve.loopy);
        let solution = game.graph().solve_as_told(&options).map_err(|error| game.locate(error))?;
        let game = match solution.graph().start() {
            Some(top) if name.position.is_some() => QuotientGame::below(&name.to_string(), &solution, top),
            _ => QuotientGame::graph(&name.to_string(), &solution),
        };
        game.map_err(|error| error.in_file(name.to_string()))
    }

    /// The board in `file`, and the file's drawing.
    pub(super) fn board(&self, file: &InputFile) -> Result<(BoardGraph, Game)> {
        let (board, drawing) = self.open(file, &self.read)?.read_board()?;
        self.tell_notes(&drawing);
        Ok((board, drawing))
    }

    pub(super) fn tell_notes(&self, game: &Game) {
        for note in game.notes() {
            (self.tell)(note);
        }
    }

    fn build(&self, rule: &Rule, name: &GameName) -> Result<Game> {
        self.solve.progress.phase("build", None);
        let build = if self.splits { Rule::graph_with_splits } else { Rule::graph };
        self.reduced(build(rule, name.position.as_deref().unwrap_or(""), self.solve.max_positions)?.into())
    }

    /// Tells the notes on a game that has just been read, and puts its token in place.
    pub(super) fn prepare(&self, mut game: Game, name: &GameName) -> Result<Game> {
        self.tell_notes(&game);
        if name.position.is_some() {
            let start = self.start(game.graph(), name)?;
            game = game.with_start(start);
        } else if let count @ 2.. = game.tokens().len() {
            let note = Note::new(format!("the file puts {count} tokens on this graph"));
            (self.tell)(&note.with_remedy(remedy![Suggestion::Sum, " plays them"]));
        }
        self.reduced(game)
    }

    /// The position that is named, or else the game's own start.
    pub(super) fn start(&self, graph: &GameGraph, name: &GameName) -> Result<Position> {
        let in_file = |error: Error| error.in_file(name.to_string());
        let Some(text) = name.position.as_deref() else { return graph.require_start().map_err(in_file) };
        let (start, notes) = find_position(graph, text, &self.read).map_err(in_file)?;
        for note in &notes {
            (self.tell)(note);
        }
        Ok(start)
    }

    /// The reduction of `game` if that is asked for, and otherwise `game` itself.
    pub(super) fn reduced(&self, game: Game) -> Result<Game> {
        if !self.reduce {
            return Ok(game);
        }
        self.solve.progress.phase("reduce", None);
        let (game, note) = game.reduced()?;
        (self.tell)(&note);
        Ok(game)
    }
}
