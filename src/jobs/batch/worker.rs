//! Does one input of a batch: reads it, solves its games, writes its outputs and words its rows.

use super::inputs::{BatchFile, Origin};
use super::list::refuse_paths;
use super::options::BatchOptions;
use super::outputs::Destination;
use super::record::{BatchMessage, Findings, Report};
use crate::base::error::{Choice, Error, Note, Result, Setting, remedy};
use crate::jobs::naming::GameName;
use crate::read::Source;
use crate::read::family::{Contents, Family};
use crate::read::game::Game;
use crate::theory::graph::BoardGraph;
use crate::theory::rules::GraphGame;
use crate::theory::solve::Solution;
use crate::theory::value::{Nimber, Outcome};
use crate::write::report::{Answer, BatchSummary, GraphRow, TableOptions, Verdict, on_one_line};
use crate::write::save::Series;

/// Writes the solved graphs of one file as the given series, and returns any notes.
pub(super) type WriteOutputs<'a> = &'a (dyn Fn(&[Game], &[Solution], &Series) -> Result<Vec<Note>> + Sync);

/// What became of one game, and the warnings on reading it.
pub(super) type Solved = (Result<Answer>, Vec<String>);

/// The warnings among some `notes`, each on one line.
pub(super) fn warnings(notes: &[Note]) -> Vec<String> {
    notes.iter().filter(|note| note.is_warning).map(|note| on_one_line(&note.message)).collect()
}

/// An input that is ready to be read.
pub(super) enum Opened<'a> {
    /// Its graphs are read together. Their outputs, if they have any, are this series.
    Whole(Source, Option<Series>),
    /// Its graphs are read one by one.
    Family(Family),
    Named(&'a GameName, Option<Series>),
}

/// What all the inputs of a batch share.
#[derive(Debug)]
pub(super) struct Worker {
    pub(super) options: BatchOptions,
    pub(super) summary: BatchSummary,
    pub(super) destination: Option<Destination>,
}

impl Worker {
    /// Opens an input. One that gets outputs is never a family, since those are written only if all its graphs are solved.
    pub(super) fn open<'a>(&self, file: &'a BatchFile) -> Result<Opened<'a>> {
        if let Some(error) = &file.obstacle {
            return Err(error.clone());
        }
        let options = &self.options.read;
        let name = file.path.to_string_lossy();
        let series = self.destination.as_ref().map(|destination| destination.series(file)).transpose()?;
        let standard_input = self.options.standard_input.filter(|_| matches!(file.origin, Origin::StandardInput));
        let contents = match (&file.origin, standard_input, &series) {
            (Origin::Game(name), ..) => return Ok(Opened::Named(name, series)),
            (_, Some(open), Some(_)) => Contents::Whole(Source::from_reader(&name, open(), options)?),
            (_, Some(open), None) => Contents::of_reader(&name, open(), options)?,
            (_, None, Some(_)) => Contents::Whole(Source::open(&file.path, options)?),
            (_, None, None) => Contents::open(&file.path, options)?,
        };
        if let (Contents::Whole(source), Some(_)) = (&contents, standard_input) {
            refuse_paths(source)?;
        }
        Ok(match contents {
            Contents::Whole(source) => Opened::Whole(source, series),
            Contents::Family(family) => Opened::Family(family),
        })
    }

    /// Does an input that has been `opened`, and reports on it. It fails only if writing the rows does.
    pub(super) fn process(
        &self,
        file: &BatchFile,
        opened: Result<Opened<'_>>,
        write: WriteOutputs<'_>,
        report: &mut Report<'_>,
    ) -> Result<()> {
        let name = file.path.to_string_lossy();
        let mut findings = Findings::default();
        let output = |series| Output { file, series, write };
        let results = match (opened, &self.options.game) {
            (Ok(Opened::Family(family)), _) => return self.stream(&name, family, report),
            (Ok(Opened::Whole(source, _)), Some((game, start))) => {
                self.play_on_all(&source, *game, start, &mut findings)
            }
            (Ok(Opened::Whole(source, series)), None) => {
                source.read_all().and_then(|games| self.solve_all(&name, games, series.map(output), &mut findings))
            }
            (Ok(Opened::Named(game, series)), _) => self.solve_named(&name, game, series.map(output), &mut findings),
            (Err(error), _) => Err(error),
        };
        report.take(findings)?;
        let results = results.unwrap_or_else(|error| vec![(Err(error), Vec::new())]);
        let has_several = results.len() > 1;
        for (number, (mut result, warnings)) in (1..).zip(results) {
            if let Some(destination) = &self.destination {
                result = result.map_err(|error| destination.with_older_output(error, file));
            }
            let graph = has_several.then_some(number);
            let row = GraphRow { file: &name, graph, graph6: None, result: result.as_ref(), warnings: &warnings };
            let mut findings = Findings::default();
            // The rows for the positions of a large file are never all in memory.
            if let Some(solution) = self.record(row, &mut findings) {
                self.summary.write_positions(row, solution, report.rows)?;
            }
            report.take(findings)?;
        }
        Ok(())
    }

    /// Adds the row of one game to `findings`, or counts it. If its positions are to have rows instead, it returns those.
    pub(super) fn record<'a>(&self, row: GraphRow<'a>, findings: &mut Findings) -> Option<&'a Solution> {
        let options = &self.options;
        findings.status.has_failed |= row.result.is_err();
        match row.result {
            Ok(answer) if !answer.meets(&options.conditions, row.warnings.len()) => {}
            _ if options.counts_values => {
                findings.counts.add(row.result);
                findings.messages.extend(row.result.err().map(|error| BatchMessage::Error(in_graph(error, row))));
            }
            Ok(Answer::Solved(solution)) if options.positions.is_some() => return Some(solution),
            Err(error) if let Some(wording) = options.wording => {
                let error = error.clone().reworded(wording);
                self.summary.push_row(GraphRow { result: Err(&error), ..row }, &mut findings.rows);
            }
            _ => self.summary.push_row(row, &mut findings.rows),
        }
        None
    }

    /// The result of `game` on each graph of a file.
    fn play_on_all(
        &self,
        source: &Source,
        game: GraphGame,
        start: &str,
        findings: &mut Findings,
    ) -> Result<Vec<Solved>> {
        let mut results = Vec::new();
        for (board, drawing) in source.read_boards()? {
            findings.note(source.name(), drawing.notes().iter().cloned());
            results.push((self.play_on(&board, game, start), warnings(drawing.notes())));
        }
        Ok(results)
    }

    /// The result of `game` on one board.
    pub(super) fn play_on(&self, board: &BoardGraph, game: GraphGame, start: &str) -> Result<Answer> {
        let options = &self.options.solve;
        let start_name =
            game.start_name(board, start).map_err(|error| with_advice_on_start(error, board, game, start))?;
        let value = game.value(board, start, options)?;
        let outcome =
            if options.misere { game.outcome(board, start, options)? } else { Outcome::lost_if(value == Nimber::ZERO) };
        let board_size = Some([board.vertex_count(), board.edge_count()]);
        Ok(Answer::Decided(Verdict { board_size, start: start_name, value: Some(value), outcome, misere_value: None }))
    }

    /// A result for each of the `games` of the input `name`. They get their `output` only if all are solved.
    pub(super) fn solve_all(
        &self,
        name: &str,
        mut games: Vec<Game>,
        output: Option<Output<'_>>,
        findings: &mut Findings,
    ) -> Result<Vec<Solved>> {
        findings.note(name, games.iter().flat_map(Game::notes).cloned());
        let warnings: Vec<_> = games.iter().map(|game| warnings(game.notes())).collect();
        if self.options.reduce {
            for game in &mut games {
                let (reduced, note) = game.reduced()?;
                findings.note(name, [note]);
                *game = reduced;
            }
        }
        let results: Vec<_> = games.iter().map(|game| self.solve(game)).collect();
        if let Some((destination, Output { file, series, write })) = self.destination.as_ref().zip(output)
            && let Ok(solutions) = results.iter().cloned().collect::<Result<Vec<_>>>()
        {
            findings.status.was_kept = destination.keeps(&series, games.len());
            if !findings.status.was_kept {
                destination.make_folder_for(file)?;
                findings.note(name, write(&games, &solutions, &series)?);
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

/// The outputs that an input gets, and what writes them.
pub(super) struct Output<'a> {
    file: &'a BatchFile,
    series: Series,
    write: WriteOutputs<'a>,
}

/// `error` with the file and the number of its graph, which its `row` would have shown.
fn in_graph(error: &Error, row: GraphRow<'_>) -> Error {
    error.clone().in_file(row.file).with_details(row.graph.map(|number| format!("this is graph {number}")))
}

/// The `error` of a token that has no `start`, with the remedy that a batch takes.
fn with_advice_on_start(error: Error, board: &BoardGraph, game: GraphGame, start: &str) -> Error {
    if !start.is_empty() || board.vertex_count() == 0 {
        return error;
    }
    let vertex = board.vertices().positions().next().map_or("", |first| board.vertices().name(first));
    error.with_remedy(remedy!["name it, as in ", Setting::Game.to(Choice::Text(format!("{game}@{vertex}")))])
}
