//! Does one file of a batch: reads it, solves its graphs, writes its outputs and words its rows.

use std::io::Write;

use super::inputs::BatchFile;
use super::options::BatchOptions;
use super::outputs::Destination;
use crate::base::error::{Note, Result};
use crate::read::Source;
use crate::read::game::Game;
use crate::theory::rules::{GraphGame, Rule};
use crate::theory::solve::Solution;
use crate::theory::sum::{Sum, Token};
use crate::write::report::{Answer, BatchSummary, GraphRow, TableOptions, on_one_line};
use crate::write::save::Series;

/// What became of one file of a [`Batch`](super::Batch).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FileReport {
    /// What the user should know of it.
    pub notes: Vec<Note>,
    /// Whether any row is an error.
    pub has_failed: bool,
    /// Whether its outputs were up to date, and so were not written.
    pub was_kept: bool,
}

/// Writes the solved graphs of one file as the given series, and returns any notes.
pub(super) type WriteOutputs<'a> = &'a (dyn Fn(&[Game], &[Solution], &Series) -> Result<Vec<Note>> + Sync);

/// What became of one graph, and the warnings on reading it.
type Solved = (Result<Answer>, Vec<String>);

/// The warnings on `game`, each on one line.
fn warnings(game: &Game) -> Vec<String> {
    game.notes().iter().filter(|note| note.is_warning).map(|note| on_one_line(&note.message)).collect()
}

/// What all the files of a batch share.
#[derive(Debug)]
pub(super) struct Worker {
    pub(super) options: BatchOptions,
    pub(super) summary: BatchSummary,
    pub(super) destination: Option<Destination>,
}

impl Worker {
    /// Does one file, and writes its rows to `rows`. It fails only if that does.
    pub(super) fn process(
        &self,
        file: &BatchFile,
        write: WriteOutputs<'_>,
        rows: &mut dyn Write,
    ) -> Result<FileReport> {
        let name = file.path.to_string_lossy();
        let mut report = FileReport::default();
        let results = match (&file.obstacle, &self.options.game) {
            (Some(error), _) => Err(error.clone()),
            (None, Some((game, start))) => self.play_on(file, *game, start, &mut report),
            (None, None) => self.solve_and_write(file, write, &mut report),
        };
        let results = results.unwrap_or_else(|error| vec![(Err(error), Vec::new())]);
        let has_several = results.len() > 1;
        for (number, (mut result, warnings)) in (1..).zip(results) {
            if let Some(destination) = &self.destination {
                result = result.map_err(|error| destination.with_older_output(error, file));
            }
            if let Some(wording) = self.options.wording {
                result = result.map_err(|error| error.reworded(wording));
            }
            if result.as_ref().map_or(true, |answer| answer.meets(&self.options.conditions, warnings.len())) {
                let graph = has_several.then_some(number);
                self.summary
                    .write_rows(GraphRow { file: &name, graph, result: result.as_ref(), warnings: &warnings }, rows)?;
            }
            report.has_failed |= result.is_err();
        }
        report.notes = report.notes.into_iter().map(|note| note.in_file(&*name)).collect();
        self.options.progress.advance(1);
        Ok(report)
    }

    /// The result of `game` on each graph of the file.
    fn play_on(&self, file: &BatchFile, game: GraphGame, start: &str, report: &mut FileReport) -> Result<Vec<Solved>> {
        let boards = Source::open(&file.path, &self.options.read)?.read_boards()?;
        report.notes.extend(boards.iter().flat_map(|(_, read)| read.notes()).cloned());
        let options = self.options.solve.clone().value_only(true);
        let play = |board| {
            let token = Token::from_rule(&Rule::on_graph(game, &board), start, &options)?;
            let start = token.position();
            let answer = Sum::new([token]).solve_with(&options)?;
            Ok(Answer::Played(board, start, answer.value.finite(), answer.outcome))
        };
        Ok(boards.into_iter().map(|(board, read)| (play(board), warnings(&read))).collect())
    }

    /// A result for each graph of the file.
    fn solve_and_write(
        &self,
        file: &BatchFile,
        write: WriteOutputs<'_>,
        report: &mut FileReport,
    ) -> Result<Vec<Solved>> {
        let series = self.destination.as_ref().map(|destination| destination.series(file)).transpose()?;
        let mut games = Source::open(&file.path, &self.options.read)?.read_all()?;
        report.notes.extend(games.iter().flat_map(Game::notes).cloned());
        let warnings: Vec<_> = games.iter().map(warnings).collect();
        if self.options.reduce {
            for game in &mut games {
                let (reduced, note) = game.reduced()?;
                report.notes.push(note);
                *game = reduced;
            }
        }
        let results: Vec<_> = games.iter().map(|game| self.solve(game)).collect();
        // A file gets outputs only if all its graphs are solved.
        if let Some((destination, series)) = self.destination.as_ref().zip(series)
            && let Ok(solutions) = results.iter().cloned().collect::<Result<Vec<_>>>()
        {
            report.was_kept = destination.keeps(&series, games.len());
            if !report.was_kept {
                destination.make_folder_for(file)?;
                report.notes.extend(write(&games, &solutions, &series)?);
            }
        }
        Ok(results.into_iter().map(|result| result.map(Answer::Solved)).zip(warnings).collect())
    }

    fn solve(&self, game: &Game) -> Result<Solution> {
        let solution = game.solve_with(&self.options.solve)?;
        solution.require_columns(self.options.show.iter().copied())?;
        solution.require_columns(self.options.positions.iter().flat_map(TableOptions::known_columns))?;
        solution.require_columns(self.options.conditions.iter().filter_map(|it| it.column()?.known()))?;
        Ok(solution)
    }
}
