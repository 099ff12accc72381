//! Puts a sum together from the games that users name.

use super::loader::Loader;
use super::naming::{GameName, InputFile, NamedGame};
use crate::base::error::Result;
use crate::read::Source;
use crate::read::game::Game;
use crate::theory::graph::{BoardGraph, Position};
use crate::theory::rules::Rule;
use crate::theory::solve::Solution;
use crate::theory::sum::{Sum, Token};
use crate::write::report::Queries;

/// A sum that is being put together. A file that is named twice is read and solved once.
#[derive(Debug)]
pub struct Assembly<'a> {
    loader: &'a Loader<'a>,
    tokens: Vec<Token>,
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
        Self { loader, tokens: Vec::new(), files: Vec::new(), boards: Vec::new(), drawings: Vec::new() }
    }

    /// Adds a token on the position that is named. With no position, a file adds all the tokens that it places.
    pub fn add(&mut self, name: &GameName) -> Result<()> {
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

    /// The sum, and the games whose drawings a [figure](crate::Diagram::of_sum) of it uses.
    pub fn finish(self) -> (Sum, Vec<Game>) {
        (Sum::new(self.tokens), self.drawings)
    }

    fn add_rule(&mut self, rule: &Rule, name: &GameName) -> Result<()> {
        self.loader.solve.progress.phase("values", None);
        // A heap's table of values serves for the next heap. Any other game keeps a graph of its own.
        let earlier = if rule.heap_game().is_some() { self.tokens.last() } else { None };
        let position = name.position.as_deref().unwrap_or("");
        self.tokens.push(Token::from_rule_after(earlier, rule, position, &self.loader.solve)?);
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

    fn add_file(&mut self, file: &InputFile, name: &GameName) -> Result<()> {
        let solved = match self.files.iter().find(|known| known.file.is_same(file)) {
            Some(known) => known,
            None => {
                let solved = self.loader.solve_file(file, name)?;
                self.drawings.push(solved.game.clone());
                self.files.push_mut(solved)
            }
        };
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
            _ => Queries::on_graph(&name.to_string(), &self.solve_component(&self.game(name)?)?, source),
        }
    }

    fn solve_file(&self, file: &InputFile, name: &GameName) -> Result<SolvedFile> {
        let game = self.source(name)?.read()?;
        self.tell_notes(&game);
        if !self.reduce {
            let solution = self.solve_component(&game)?;
            return Ok(SolvedFile { file: file.clone(), game, solution, merged_into: None });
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
        let solution = self.solve_component(&reduction.graph().clone().into())?;
        Ok(SolvedFile { file: file.clone(), game, solution, merged_into: Some(merged_into) })
    }

    /// A misère sum searches only the part of a game with splits that it needs, so such a game is not expanded here.
    fn solve_component(&self, game: &Game) -> Result<Solution> {
        let is_left_to_the_search = game.graph().has_splits() && !game.graph().has_endings();
        game.solve_with(&self.solve.clone().misere(self.solve.misere && !is_left_to_the_search))
    }
}
