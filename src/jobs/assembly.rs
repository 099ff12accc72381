//! Puts a sum together from the games that users name.

use super::loader::Loader;
use super::naming::{GameName, InputFile, NamedGame};
use crate::base::error::{Note, Result};
use crate::base::text::printable;
use crate::read::Source;
use crate::read::game::Game;
use crate::theory::graph::{BoardGraph, Play, Position};
use crate::theory::rules::Rule;
use crate::theory::solve::{Solution, SolveOptions};
use crate::theory::sum::{Sum, Token};
use crate::write::report::Queries;

/// A sum that is being put together. A file that is named twice is read and solved once.
#[derive(Debug)]
pub struct Assembly<'a> {
    loader: &'a Loader<'a>,
    /// The loader's, with misère play once a file has stated that.
    options: SolveOptions,
    tokens: Vec<Token>,
    /// The files that have been read for the play that they state, and are not solved yet.
    read: Vec<(InputFile, Game)>,
    files: Vec<SolvedFile>,
    boards: Vec<(InputFile, BoardGraph)>,
    /// The games and the boards as they were read, whose drawings a figure of the sum uses.
    drawings: Vec<Game>,
}

/// A file of a sum. If it is reduced, `solution` is that of its reduction.
#[derive(Debug)]
struct SolvedFile {
    file: InputFile,
    game: Game,
    solution: Solution,
    /// The position of the reduction that each of the game's own is merged into.
    merged_into: Option<Vec<Position>>,
}

impl<'a> Assembly<'a> {
    /// An empty sum, whose games `loader` will load.
    pub fn new(loader: &'a Loader<'a>) -> Self {
        let options = loader.solve.clone();
        Self {
            loader,
            options,
            tokens: Vec::new(),
            read: Vec::new(),
            files: Vec::new(),
            boards: Vec::new(),
            drawings: Vec::new(),
        }
    }

    /// Adds a token on the position that is named. With no position, a file adds all the tokens that it places.
    pub fn add(&mut self, name: &GameName) -> Result<()> {
        self.loader.require_play_of(name)?;
        match &name.game {
            NamedGame::File(file) => self.add_file(file, name),
            NamedGame::Rule(rule) => self.add_rule(rule, name),
            NamedGame::OnBoard(game, file) => {
                let rule = Rule::on_graph(*game, self.board(file)?);
                self.add_rule(&rule, name)
            }
        }
    }

    /// Adds a token on `position` of a game that is solved already, and that reports will call `name`.
    pub fn add_solved(&mut self, name: &str, game: &Game, solution: &Solution, position: Position) {
        self.tokens.push(Token::new(name, &solution.with_start(position), position));
        self.drawings.push(game.clone());
    }

    /// Adds a token that has no drawing.
    pub fn add_token(&mut self, token: Token) {
        self.tokens.push(token);
    }

    /// The sum, and the games whose drawings a [figure](crate::Diagram::of_sum) of it uses.
    pub fn finish(self) -> (Sum, Vec<Game>) {
        let states_none = |token: &&Token| token.graph().is_none_or(|graph| graph.stated_play().is_none());
        let sum = Sum::new(self.tokens);
        if !self.loader.solve.misere
            && sum.stating(Play::Normal).is_none()
            && let Some(stating) = sum.stating(Play::Misere)
            && let Some(other) = sum.tokens().iter().find(states_none)
        {
            let [stating, other] = [stating, other].map(|token| printable(token.game()));
            let text = format!("{stating} states misère play, so the whole sum has it, and {other} too");
            (self.loader.tell)(&Note::new(text));
        }
        (sum, self.drawings)
    }

    fn add_rule(&mut self, rule: &Rule, name: &GameName) -> Result<()> {
        self.loader.solve.progress.phase("values", None);
        // A heap's table of values serves for the next heap. Any other game keeps a graph of its own.
        let earlier = if rule.heap_game().is_some() { self.tokens.last() } else { None };
        let position = name.position.as_deref().unwrap_or("");
        self.tokens.push(Token::from_rule_after(earlier, rule, position, &self.options)?);
        Ok(())
    }

    fn board(&mut self, file: &InputFile) -> Result<&BoardGraph> {
        if let Some(index) = self.boards.iter().position(|(known, _)| known.is_same(file)) {
            return Ok(&self.boards[index].1);
        }
        let (board, drawing) = self.loader.board(file)?;
        self.drawings.push(drawing);
        Ok(&self.boards.push_mut((file.clone(), board)).1)
    }

    /// Reads `file`, unless that has been done, and takes over misère play if it states that.
    fn read_file(&mut self, file: &InputFile, name: &GameName) -> Result<()> {
        let mut known = self.read.iter().map(|(known, _)| known).chain(self.files.iter().map(|known| &known.file));
        if !known.any(|known| known.is_same(file)) {
            let game = self.loader.source(name)?.read()?;
            self.loader.tell_notes(&game);
            self.options.misere |= game.graph().play() == Play::Misere;
            self.read.push((file.clone(), game));
        }
        Ok(())
    }

    fn add_file(&mut self, file: &InputFile, name: &GameName) -> Result<()> {
        self.read_file(file, name)?;
        if let Some(index) = self.read.iter().position(|(known, _)| known.is_same(file)) {
            let (file, game) = self.read.remove(index);
            let options = if game.graph().stated_play().is_some() { &self.loader.solve } else { &self.options };
            self.drawings.push(game.clone());
            self.files.push(self.loader.solve_file(file, game, options)?);
        }
        let solved = self.files.iter().find(|known| known.file.is_same(file)).expect("the file has been solved");
        let starts = match solved.game.tokens() {
            own @ [_, ..] if name.position.is_none() => own.to_vec(),
            _ => vec![self.loader.start(solved.game.graph(), name)?],
        };
        for start in starts {
            let start = solved.merged_into.as_ref().map_or(start, |into| into[start.index()]);
            self.tokens.push(Token::new(&name.to_string(), &solved.solution.with_start(start), start));
        }
        Ok(())
    }
}

impl Loader<'_> {
    /// The sum of the games, and those whose drawings a figure of it uses.
    pub fn sum(&self, names: &[GameName]) -> Result<(Sum, Vec<Game>)> {
        let mut assembly = Assembly::new(self);
        // Any file may state the play that the games before it are to be solved for.
        for name in names {
            if let NamedGame::File(file) = &name.game {
                assembly.read_file(file, name)?;
            }
        }
        for name in names {
            assembly.add(name)?;
        }
        Ok(assembly.finish())
    }

    /// The sum of the games as one graph. If reduction is asked for, that graph is reduced as a whole.
    pub fn product(&self, names: &[GameName]) -> Result<Game> {
        let (sum, _) = Self { reduce: false, ..self.clone() }.sum(names)?;
        self.reduced(sum.product(self.solve.max_positions)?.into())
    }

    /// The sums that the lines of `source` ask about, all of whose tokens are on the one game that is named.
    pub fn queries(&self, name: &GameName, source: &Source) -> Result<Queries> {
        // A position such as that of `wythoff@9,9` bounds the game, whose one graph then answers every query.
        let is_bounded =
            matches!(&name.game, NamedGame::Rule(rule) if name.position.is_some() && rule.heap_game().is_none());
        match self.rule(name)? {
            Some(rule) if !is_bounded => Queries::on_rule(&rule, source, &self.solve),
            _ => Queries::on_graph(&name.to_string(), &solve_component(&self.game(name)?, &self.solve)?, source),
        }
    }

    fn solve_file(&self, file: InputFile, game: Game, options: &SolveOptions) -> Result<SolvedFile> {
        if !self.reduce {
            let solution = solve_component(&game, options)?;
            return Ok(SolvedFile { file, game, solution, merged_into: None });
        }
        self.solve.progress.phase("reduce", None);
        let reduction = game.graph().reduce()?;
        (self.tell)(&reduction.note(game.graph()));
        let mut merged_into: Vec<_> = game.graph().positions().collect();
        for position in reduction.graph().positions() {
            for original in reduction.merged(position) {
                merged_into[original.index()] = position;
            }
        }
        let solution = solve_component(&reduction.graph().clone().into(), options)?;
        Ok(SolvedFile { file, game, solution, merged_into: Some(merged_into) })
    }
}

/// A misère sum searches only the part of a game with splits that it needs, so such a game is not expanded here.
fn solve_component(game: &Game, options: &SolveOptions) -> Result<Solution> {
    let graph = game.graph();
    let is_left_to_the_search = graph.has_splits() && !graph.has_endings();
    let is_misere = (options.misere || graph.play() == Play::Misere) && !is_left_to_the_search;
    graph.solve_as_told(&options.clone().misere(is_misere)).map_err(|error| game.locate(error))
}
