//! Turns `GAME` arguments into games and sums.
//!
//! An argument is a file, standard input or a rule, perhaps followed by `@POSITION`. This file tells which, loads the game,
//! and shows the notes that reading it gave.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use grundy::base::error::{ErrorKind, Note};
use grundy::base::text::printable;
use grundy::read::game::Keep;
use grundy::theory::graph::{BoardGraph, Position};
use grundy::write::report::Column;
use grundy::{
    Error, Game, GameGraph, GraphGame, ReadOptions, Result, Rule, Solution, SolveOptions, Source, Sum, Token,
};

use crate::args::GameArgs;
use crate::ui::Ui;

/// Where a game comes from.
#[derive(Clone)]
pub enum Origin {
    File(PathBuf),
    StandardInput,
    Rule(Rule),
    /// A game whose board is the graph in a file, or on standard input.
    OnGraph(GraphGame, Box<Origin>),
}

/// One `GAME` argument.
#[derive(Clone)]
pub struct Spec {
    pub origin: Origin,
    pub position: Option<String>,
}

impl Spec {
    pub fn parse(argument: &OsStr) -> Result<Self> {
        Self::parse_after(argument, None)
    }

    /// The arguments of a sum, in which `@POSITION` refers to the game before it.
    pub fn parse_all(arguments: &[OsString]) -> Result<Vec<Self>> {
        let mut specs = Vec::new();
        for argument in arguments {
            specs.push(Self::parse_after(argument, specs.last())?);
        }
        Ok(specs)
    }

    /// Splits an argument into a game and a position. A file name may hold `@` too, so the longest part of the argument
    /// that names an existing file is taken as the game.
    fn parse_after(argument: &OsStr, previous: Option<&Self>) -> Result<Self> {
        let is_file = |path: &Path| path.metadata().is_ok_and(|found| !found.is_dir());
        let file = |name: &str| {
            if name == "-" {
                Some(Origin::StandardInput)
            } else {
                is_file(name.as_ref()).then(|| Origin::File(name.into()))
            }
        };
        let text = argument.to_string_lossy();
        if text == "-" {
            return Ok(Self { origin: Origin::StandardInput, position: None });
        } else if is_file(argument.as_ref()) {
            return Ok(Self { origin: Origin::File(argument.into()), position: None });
        }
        if let Some((game, rest)) =
            GraphGame::split_off(&text).filter(|(_, rest)| !rest.is_empty() && !rest.starts_with('@'))
        {
            let found = file(rest).map(|origin| (origin, None));
            let found = found.or_else(|| {
                rest.rmatch_indices('@').find_map(|(at, _)| Some((file(&rest[..at])?, Some(rest[at + 1..].to_owned()))))
            });
            let (board, position) = found.ok_or_else(|| {
                let help = if Path::new(rest).is_dir() {
                    format!("for a folder, use `grundy batch --game {game}`")
                } else {
                    "check the path".to_owned()
                };
                Error::new(ErrorKind::Input, "there is no such file")
                    .with_help(help)
                    .in_file(rest.split('@').next().unwrap_or(rest))
            })?;
            return Ok(Self { origin: Origin::OnGraph(game, board.into()), position });
        }
        let in_file = text.rmatch_indices('@').find_map(|(at, _)| Some((file(&text[..at])?, Some(&text[at + 1..]))));
        let (name, position) = text.split_once('@').map_or((&*text, None), |(name, position)| (name, Some(position)));
        let refuse = |text: &str, help: String| Error::new(ErrorKind::Input, text).with_help(help);
        let (origin, position) = match (in_file, previous) {
            (Some(found), _) => found,
            (None, Some(previous)) if name.is_empty() => (previous.origin.clone(), position),
            (None, None) if name.is_empty() => {
                return Err(refuse(
                    "no game is named before the position",
                    format!("name one first, as in game.dot{text}"),
                ));
            }
            _ if Path::new(argument).is_dir() => {
                return Err(
                    refuse("this is a folder", "name a file in it, or use `grundy batch`".to_owned()).in_file(text)
                );
            }
            _ if Rule::is_named_by(name) => (Origin::Rule(name.parse()?), position),
            _ => {
                let is_path = name.contains(['/', '\\']) || grundy::read::Format::from_path(name).is_some();
                let help = Rule::nearest_form(name).filter(|_| !is_path).map_or_else(
                    || "check the path; `grundy --help` lists the rules".to_owned(),
                    |form| format!("for the rule, write {form}"),
                );
                return Err(refuse(
                    if is_path { "there is no such file" } else { "there is no such file or rule" },
                    help,
                )
                .in_file(name));
            }
        };
        Ok(Self { origin, position: position.map(str::to_owned) })
    }

    /// Where the bytes come from: the origin itself, or that of its board.
    fn source(&self) -> &Origin {
        if let Origin::OnGraph(_, board) = &self.origin { board } else { &self.origin }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = self.source() { Some(path) } else { None }
    }

    pub fn reads_standard_input(&self) -> bool {
        matches!(self.source(), Origin::StandardInput)
    }

    /// What reports call the game.
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::File(path) => path.to_string_lossy().into_owned(),
            Origin::StandardInput => "-".to_owned(),
            Origin::Rule(rule) => rule.to_string(),
            Origin::OnGraph(game, _) => format!("{game}:{}", self.path().map_or("-".into(), Path::to_string_lossy)),
        }
    }

    fn names_same_file(&self, other: &Self) -> bool {
        match (self.source(), other.source()) {
            (Origin::File(a), Origin::File(b)) => {
                a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
            }
            (Origin::StandardInput, Origin::StandardInput) => true,
            _ => false,
        }
    }
}

/// A file that holds no game, such as a table of values, or standard input for `-`.
pub fn plain_source(path: &Path) -> Result<Source> {
    let options = ReadOptions::default();
    if path == Path::new("-") {
        Source::from_reader("<stdin>", io::stdin().lock(), &options)
    } else {
        Source::open(path, &options)
    }
}

/// Reads and builds the games that the arguments name, and shows the notes on them.
pub struct Loader<'a> {
    args: &'a GameArgs,
    ui: &'a Ui,
    pub options: ReadOptions,
    /// Whether each game is reduced as it is loaded.
    pub reduces: bool,
}

impl<'a> Loader<'a> {
    pub fn new(args: &'a GameArgs, ui: &'a Ui) -> Self {
        Self { args, ui, options: args.read_options(ui.reporter()), reduces: args.reduce }
    }

    pub fn source(&self, spec: &Spec) -> Result<Source> {
        self.ui.phase("open");
        let mut options = self.options.clone();
        options.fallback_start.clone_from(&spec.position);
        // The position may be given by its label, and a reduction tells what it merged.
        if spec.position.is_some() || self.args.reduce {
            options.keep = options.keep.max(Keep::Labels);
        }
        match &spec.origin {
            Origin::File(path) => Source::open(path, &options),
            Origin::StandardInput => Source::from_reader("<stdin>", io::stdin().lock(), &options),
            Origin::Rule(_) | Origin::OnGraph(..) => {
                Err(Error::new(ErrorKind::Input, format!("{} is a rule, but this needs a file", spec.name()))
                    .with_help("write it to one with `grundy annotate`"))
            }
        }
    }

    /// The board of a game that is played on a graph, and the file's drawing.
    fn board(&self, spec: &Spec) -> Result<(BoardGraph, Game)> {
        let (board, drawing) = self.source(&Spec { origin: spec.source().clone(), position: None })?.read_board()?;
        self.ui.notes(drawing.notes());
        Ok((board, drawing))
    }

    /// The rule that the argument names, if it is no game graph.
    pub fn rule(&self, spec: &Spec) -> Result<Option<Rule>> {
        Ok(match &spec.origin {
            Origin::Rule(rule) => Some(rule.clone()),
            Origin::OnGraph(game, _) => Some(Rule::on_graph(*game, &self.board(spec)?.0)),
            Origin::File(_) | Origin::StandardInput => None,
        })
    }

    /// The game, with the token where the argument puts it.
    pub fn game(&self, spec: &Spec) -> Result<Game> {
        Ok(self.games(spec, |source| Ok(vec![source.read()?]))?.remove(0))
    }

    /// Every graph of the file.
    pub fn all_games(&self, spec: &Spec) -> Result<Vec<Game>> {
        if spec.position.is_some() { Ok(vec![self.game(spec)?]) } else { self.games(spec, Source::read_all) }
    }

    fn games(&self, spec: &Spec, read: impl FnOnce(&Source) -> Result<Vec<Game>>) -> Result<Vec<Game>> {
        if let Some(rule) = &self.rule(spec)? {
            self.ui.phase("build");
            let build = if self.args.splits { Rule::graph_with_splits } else { Rule::graph };
            return Ok(vec![
                self.reduced(build(rule, spec.position.as_deref().unwrap_or(""), self.args.cap.get())?.into())?,
            ]);
        }
        let games = read(&self.source(spec)?)?;
        self.ui.notes(games.iter().flat_map(Game::notes));
        if let (count @ 2.., None) = (games[0].tokens().len(), &spec.position) {
            let note = Note::new(format!("the file puts {count} tokens on this graph"));
            self.ui.notes([&note.with_help("`grundy sum` plays them")]);
        }
        let place = |game: Game| match &spec.position {
            Some(_) => self.start(game.graph(), spec).map(|start| game.with_start(start)),
            None => Ok(game),
        };
        games.into_iter().map(|game| self.reduced(place(game)?)).collect()
    }

    /// The position that the argument names, or else the game's own start.
    fn start(&self, graph: &GameGraph, spec: &Spec) -> Result<Position> {
        let in_file = |error: Error| error.in_file(spec.name());
        let Some(text) = spec.position.as_deref() else { return graph.require_start().map_err(in_file) };
        let start = graph.find_by_name_or_label(text).map_err(in_file)?;
        // People see only the labels, and would not know that a name has won over the one that they typed.
        let is_hidden_name = graph.name(start) == text && graph.label(start) != text;
        if let Some(other) = graph.positions().take_while(|_| is_hidden_name).find(|&at| graph.label(at) == text) {
            let [text, shown, other] =
                [text, &graph.shown(start), graph.name(other)].map(|text| printable(text).into_owned());
            let note = format!("`{text}` is taken as the name of `{shown}`, but it is also the label of `{other}`");
            self.ui
                .notes([&Note::warning(note).with_help(format!("for that position, write {}@{other}", spec.name()))]);
        }
        Ok(start)
    }

    /// The reduction of `game` if `--reduce` was given, and otherwise `game` itself.
    pub fn reduced(&self, game: Game) -> Result<Game> {
        if !self.reduces {
            return Ok(game);
        }
        self.ui.phase("reduce");
        let (game, note) = game.reduced()?;
        self.ui.notes([&note]);
        Ok(game)
    }

    /// A token for each argument, or those that its file places. A file that is named twice is read and solved once.
    pub fn sum(&self, specs: &[Spec], columns: &[Column]) -> Result<Sum> {
        Ok(self.sum_with_games(specs, columns)?.0)
    }

    /// Like [`Self::sum`], with the game of each file.
    pub fn sum_with_games(&self, specs: &[Spec], columns: &[Column]) -> Result<(Sum, Vec<Game>)> {
        let options = self.args.solve_options(columns, self.ui.reporter());
        let (mut files, mut tokens) = (Vec::<SolvedFile<'_>>::new(), Vec::new());
        let mut boards = Vec::<(&Spec, BoardGraph, Game)>::new();
        for spec in specs {
            let rule = if let Origin::OnGraph(game, _) = spec.origin {
                let index = boards.iter().position(|known| known.0.names_same_file(spec)).unwrap_or(boards.len());
                if index == boards.len() {
                    let (board, drawing) = self.board(spec)?;
                    boards.push((spec, board, drawing));
                }
                Some(Rule::on_graph(game, &boards[index].1))
            } else {
                self.rule(spec)?
            };
            if let Some(rule) = &rule {
                self.ui.phase("values");
                let position = spec.position.as_deref().unwrap_or("");
                // A heap's table of values serves for the next heap. Any other game keeps a graph of its own.
                let earlier = tokens.last().filter(|_| rule.heap_game().is_some());
                tokens.push(Token::from_rule_after(earlier, rule, position, &options)?);
                continue;
            }
            let index = files.iter().position(|file| file.spec.names_same_file(spec)).unwrap_or(files.len());
            if index == files.len() {
                let game = self.source(spec)?.read()?;
                self.ui.notes(game.notes());
                let merged = self.reduces.then(|| self.reduction(&game)).transpose()?;
                let solution = solve_for_sums(merged.as_ref().map_or(&game, |(reduced, _)| reduced), &options)?;
                files.push(SolvedFile {
                    spec,
                    game,
                    solution,
                    merged_into: merged.map(|(_, merged_into)| merged_into),
                });
            }
            let SolvedFile { game, solution, merged_into, .. } = &files[index];
            let starts = match game.tokens() {
                own @ [_, ..] if spec.position.is_none() => own.to_vec(),
                _ => vec![self.start(game.graph(), spec)?],
            };
            for start in starts.into_iter().map(|start| merged_into.as_ref().map_or(start, |into| into[start.index()]))
            {
                tokens.push(Token::new(&spec.name(), &solution.with_start(start), start));
            }
        }
        Ok((
            Sum::new(tokens),
            files.into_iter().map(|file| file.game).chain(boards.into_iter().map(|it| it.2)).collect(),
        ))
    }

    /// The reduction of `game`, and the position in it that each of the game's own is merged into.
    pub fn reduction(&self, game: &Game) -> Result<(Game, Vec<Position>)> {
        self.ui.phase("reduce");
        let reduction = game.graph().reduce()?;
        self.ui.notes([&reduction.note(game.graph())]);
        let mut merged_into: Vec<_> = game.graph().positions().collect();
        for position in reduction.graph().positions() {
            reduction.merged(position).iter().for_each(|original| merged_into[original.index()] = position);
        }
        Ok((reduction.graph().clone().into(), merged_into))
    }
}

/// Solves a component. A misère sum searches only the part of a game with splits that it needs, so that is not expanded.
pub fn solve_for_sums(game: &Game, options: &SolveOptions) -> Result<Solution> {
    let is_left_to_the_search = game.graph().has_splits() && !game.graph().has_endings();
    game.solve_with(&options.clone().misere(options.misere && !is_left_to_the_search))
}

/// A file of a sum. If it is reduced, `solution` is that of its reduction.
struct SolvedFile<'a> {
    spec: &'a Spec,
    game: Game,
    solution: Solution,
    merged_into: Option<Vec<Position>>,
}
