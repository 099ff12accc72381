//! `grundy check`: verifies someone's values, or compares the two DOT parsers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grundy::base::error::{ErrorKind, Note};
use grundy::base::text::counted;
use grundy::jobs::batch::find_files;
use grundy::jobs::{GameName, InputFile, Loader};
use grundy::read::claims::Labels;
use grundy::read::game::Keep;
use grundy::theory::compare::GraphDifference;
use grundy::write::report::{BatchFormat, Marking, MarkingTable};
use grundy::{Error, Game, ReadOptions, Result, Source};

use super::Status;
use crate::args::{GameArgs, one_of};
use crate::ui::{Ui, refusal};
use crate::{flags, output};

const FORMATS: [(&str, BatchFormat); 3] =
    [("text", BatchFormat::Table), ("csv", BatchFormat::Csv), ("jsonl", BatchFormat::JsonLines)];

const NO_VALUES: &str = "no position has a value or an outcome";

/// Verify the values or scores in a file or a folder of files, independently of the solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy check homework.dot
  grundy check class/ --values-from label --against subtract:1,2@6 --require-all --format csv
  grundy check minimax.dot --play scored --values-from label
  grundy check moves.csv --values answers.csv
  grundy check game.dot --dot-parser

Exits 1 if a label or a move is wrong, or if the two parsers differ, and 2 if a file cannot be read or has nothing to check.")]
pub struct Args {
    /// Files whose nodes have grundy=, outcome= or score=, or folders of them; with --values, any game
    #[arg(required = true, value_name = "PATH")]
    files: Vec<OsString>,
    /// Read the values from this attribute, such as xlabel, or label with text such as `a: 2`, `g=2`, `*2`, `P` or `MAX: 5`
    #[arg(long, value_name = "ATTR", conflicts_with = "values")]
    values_from: Option<String>,
    /// A table of names and values to check, instead of the attributes
    #[arg(long, value_name = "TABLE")]
    values: Option<PathBuf>,
    /// Also report the positions and moves that are missing or extra, compared with this game
    #[arg(long, value_name = "GAME")]
    against: Option<OsString>,
    /// Fail a file that has a position with no value
    #[arg(long)]
    require_all: bool,
    /// How to write the result; all but text for one file have a row for each file
    #[arg(long, default_value = "text", value_parser = one_of(FORMATS))]
    format: BatchFormat,
    /// Start CSV with a byte order mark, so that Excel reads names in any script
    #[arg(long)]
    bom: bool,
    /// Instead, tell whether the dot-parser crate would read the same graph
    #[arg(long, conflicts_with_all = ["values", "values_from", "against", "require_all", "format"])]
    dot_parser: bool,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<Status> {
    let mark = output::byte_order_mark(args.bom, args.format == BatchFormat::Csv)?;
    let mut loader = args.rules.loader(&[], ui);
    // Merged positions have the same values, so a claim about any of them is judged on the game as it is written.
    loader.reduce = false;
    let only_file = match &args.files[..] {
        [file] if args.format == BatchFormat::Table && !Path::new(file).is_dir() => Some(GameName::parse(file)?),
        _ => None,
    };
    if args.dot_parser {
        let name = only_file.ok_or_else(|| refusal("--dot-parser takes one file", "name them one at a time"))?;
        return compare_parsers(&loader.source(&name)?, ui);
    }
    let right = args.against.as_ref().map(|game| loader.game(&GameName::parse(game)?)).transpose()?;
    let table = args.values.as_ref().map(|path| loader.open(&InputFile::new(path), &ReadOptions::new())).transpose()?;
    if table.is_none() {
        loader.read = loader.read.keep(Keep::Attributes);
    }
    let marker = Marker { args, ui, right, table, loader };
    let Some(name) = only_file else {
        output::print(mark, ui)?;
        return marker.mark_all();
    };
    let Marked { marking, no_values } = marker.mark(&name)?;
    if let Some(warning) = no_values {
        if marking.is_empty() {
            let help = warning.message.remedy.to_string();
            return Err(refusal(format!("{NO_VALUES}, so nothing was checked"), &help).in_file(name.to_string()));
        }
        ui.notes([&warning]);
    }
    let file = args.values.as_ref().map_or_else(|| name.to_string(), |table| table.to_string_lossy().into_owned());
    report(&marking.describe(&file), marking.is_wrong(), ui)
}

fn report(text: &str, is_wrong: bool, ui: &Ui) -> Result<Status> {
    output::unless_cut_short(output::write(None, ui, |out| Ok(out.write_all(text.as_bytes())?)))?;
    Ok(if is_wrong { Status::FoundDifference } else { Status::Done })
}

/// What was found of one file.
struct Marked {
    marking: Marking,
    /// The warning that it has no values, with advice on where they could be.
    no_values: Option<Note>,
}

/// What every file is marked by.
struct Marker<'a> {
    args: &'a Args,
    ui: &'a Ui,
    loader: Loader<'a>,
    right: Option<Game>,
    table: Option<Source>,
}

impl Marker<'_> {
    /// Prints a row for each file that is named, or is in a folder that is.
    fn mark_all(&self) -> Result<Status> {
        let mut files = Vec::new();
        for argument in &self.args.files {
            if Path::new(argument).is_dir() {
                let (found, notes) =
                    find_files(&[argument.into()]).map_err(|error| error.in_file(argument.to_string_lossy()))?;
                self.ui.notes(&notes);
                files.extend(found.into_iter().map(PathBuf::into_os_string));
            } else {
                files.push(argument.clone());
            }
        }
        let names: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        let table = MarkingTable::new(self.args.format, self.right.as_ref().map(Game::graph), &names);
        output::print(&table.header(), self.ui)?;
        let mut wrong = 0;
        let mut empty = 0;
        let mut failed = 0;
        for (file, name) in files.iter().zip(&names) {
            let marked = GameName::parse(file).and_then(|name| self.mark(&name));
            self.ui.notes(marked.iter().flat_map(|marked| &marked.no_values));
            let result = marked.map(|marked| marked.marking).map_err(|error| error.reworded(flags::word));
            output::print(&table.row(name, result.as_ref()), self.ui)?;
            wrong += usize::from(result.as_ref().is_ok_and(Marking::is_wrong));
            empty += usize::from(result.as_ref().is_ok_and(Marking::is_empty));
            failed += usize::from(result.is_err());
        }
        self.ui.finish();
        let all = counted(files.len(), "file");
        let ok = files.len() - wrong - empty - failed;
        let totals = format!("{all}: {ok} ok, {wrong} wrong, {empty} with nothing to check, {failed} failed");
        self.ui.line(&totals, failed + empty > 0);
        Ok(match (failed + empty, wrong) {
            (0, 0) => Status::Done,
            (0, _) => Status::FoundDifference,
            _ => Status::Failed,
        })
    }

    fn mark(&self, name: &GameName) -> Result<Marked> {
        let game = self.loader.game(name)?;
        self.ui.phase("check");
        let labels = match (&self.table, self.args.values_from.as_deref()) {
            (Some(table), _) => Labels::from_table(game.graph(), table),
            (None, Some(key)) => Labels::from_attribute(&game, key),
            // With a right game to compare with, there is something to check even in a file that has no values.
            (None, None) if self.right.is_some() => {
                Labels::from_attributes(&game).or_else(|_| Labels::from_attribute(&game, "grundy"))
            }
            (None, None) => Labels::from_attributes(&game),
        };
        let labels = labels.map_err(|error| error.in_file(name.to_string()))?;
        let mut marking = Marking::new(game.graph(), grundy::check(&game, &labels, &self.loader.solve)?);
        if self.args.rules.reduce {
            marking.report.merge_unlabelled(&game.graph().reduce()?);
        }
        marking.against = self.right.as_ref().map(|right| GraphDifference::new(right.graph(), game.graph()));
        marking.requires_all = self.args.require_all;
        // Text that cannot be read matters only to a file that would otherwise pass.
        let mut options = self.loader.read.clone();
        if marking.is_wrong() || labels.is_empty() {
            options = options.as_written(true);
        }
        let notes = labels.require_readable(game.graph(), &options).map_err(|error| error.in_file(name.to_string()))?;
        self.ui.notes(&Vec::from_iter(notes.into_iter().map(|note| note.in_file(name.to_string()))));
        let warning =
            || Note::warning(NO_VALUES).with_help(self.where_values_could_be(&game)).in_file(name.to_string());
        Ok(Marked { marking, no_values: labels.is_empty().then(warning) })
    }

    /// The remedy for a game in which no value was found.
    fn where_values_could_be(&self, game: &Game) -> String {
        let is_scored = game.graph().is_scored();
        if self.table.is_some() {
            let claim = if is_scored { "its score" } else { "its value or its outcome" };
            return format!("give each row of the table a position, and then {claim}");
        }
        let keys = if is_scored {
            &["xlabel", "label", "value", "payoff", "utility", "reward"][..]
        } else {
            &["xlabel", "label"]
        };
        let has_claims = |key: &&str| Labels::from_attribute(game, key).is_ok_and(|labels| !labels.is_empty());
        if let Some(key) = keys.iter().copied().find(has_claims) {
            return format!("if the values are written in `{key}`, pass --values-from {key}");
        }
        if let Some(key) = &self.args.values_from {
            return format!("write the values in `{key}`, or name the attribute that has them");
        }
        let attributes = if is_scored { "the inner nodes score=" } else { "nodes grundy= or outcome=" };
        let remedy = format!("give {attributes}, or pass --values-from ATTR or --values TABLE");
        match self.right {
            Some(_) => format!("{remedy}; to compare only the moves, use `grundy diff`"),
            None => remedy,
        }
    }
}

#[cfg(feature = "dot-parser")]
fn compare_parsers(source: &Source, ui: &Ui) -> Result<Status> {
    use grundy::read::ParserComparison;
    let pipeline = "A dot-parser or petgraph pipeline";
    match grundy::read::compare_with_dot_parser(source)? {
        ParserComparison::Different(differences) => {
            report(&format!("{pipeline} would not see the same graph.\n{}\n", differences.join("\n")), true, ui)
        }
        ParserComparison::Skipped(reason) => {
            let error = Error::new(ErrorKind::TooLarge, format!("the parsers were not compared: {reason}"));
            Err(error.with_help("try a smaller part of the file").in_file(source.name()))
        }
        _ => report(&format!("{pipeline} would see the same nodes and edges.\n"), false, ui),
    }
}

#[cfg(not(feature = "dot-parser"))]
fn compare_parsers(_source: &Source, _ui: &Ui) -> Result<Status> {
    Err(Error::new(ErrorKind::Undefined, "this build has no dot-parser")
        .with_help("install grundy with its default features"))
}
