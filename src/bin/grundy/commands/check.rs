//! `grundy check`: verifies someone's values, or compares the two DOT parsers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grundy::base::error::{ErrorKind, Note};
use grundy::base::text::counted;
use grundy::jobs::batch::BatchOutputs;
use grundy::jobs::marking::{Class, Examiner, Marked};
use grundy::jobs::{GameName, InputFile};
use grundy::write::diagram::{DiagramFormat, DiagramOptions, INSTALL_GRAPHVIZ};
use grundy::write::report::{BatchFormat, Marking, MarkingTable};
use grundy::{Diagram, Error, Game, ReadOptions, Result, Source};

use super::Status;
use crate::args::{GameArgs, one_of, word};
use crate::ui::{Ui, refusal};
use crate::{flags, graphviz, output, picture};

const FORMATS: [(&str, BatchFormat); 3] =
    [("text", BatchFormat::Table), ("csv", BatchFormat::Csv), ("jsonl", BatchFormat::JsonLines)];

const NO_VALUES: &str = "no position has a value or an outcome";

/// Verify the values or scores in a file or a folder of files, independently of the solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy check homework.dot
  grundy check class/ --against subtract:1,2@6 --out-dir corrected
  grundy check class/ --against game.dot --require-all --format csv
  grundy check minimax.dot --play scored
  grundy check moves.csv --values answers.csv
  grundy check game.dot --dot-parser

Exits 1 if a label or a move is wrong, or if the two parsers differ, and 2 if a file cannot be read or has nothing to check.")]
pub struct Args {
    /// Files with values in their attributes, labels or columns, or folders of them; with --values, any game
    #[arg(required = true, value_name = "PATH")]
    files: Vec<OsString>,
    /// Read the values only from this attribute or column, such as xlabel or label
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
    /// Write a corrected picture of each file here
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// What to write there [default: svg]
    #[arg(short = 'T', long = "to", value_name = "TYPE", value_parser = word::<DiagramFormat>(), requires = "out_dir")]
    kind: Option<DiagramFormat>,
    /// Replace files there that grundy did not write, or that have been changed since; an input is never replaced
    #[arg(long, requires = "out_dir")]
    overwrite: bool,
    /// How to write the result; all but text for one file have a row for each file
    #[arg(long, default_value = "text", value_parser = one_of(FORMATS))]
    format: BatchFormat,
    /// Start CSV with a byte order mark, so that Excel reads names in any script
    #[arg(long)]
    bom: bool,
    /// Instead, tell whether the dot-parser crate would read the same graph
    #[arg(long, conflicts_with_all = ["values", "values_from", "against", "require_all", "format", "out_dir"])]
    dot_parser: bool,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<Status> {
    let mark = output::byte_order_mark(args.bom, args.format == BatchFormat::Csv)?;
    let loader = args.rules.loader(&[], ui);
    let is_one_file =
        args.format == BatchFormat::Table && matches!(&args.files[..], [file] if !Path::new(file).is_dir());
    if args.dot_parser {
        if !is_one_file {
            return Err(refusal("--dot-parser takes one file", "name them one at a time"));
        }
        return compare_parsers(&loader.source(&GameName::parse(&args.files[0])?)?, ui);
    } else if args.kind == Some(DiagramFormat::Html) {
        return Err(refusal("a page does not show corrections", "write SVG instead"));
    } else if matches!(args.kind, Some(DiagramFormat::Png | DiagramFormat::Pdf)) && graphviz::version().is_none() {
        return Err(refusal("PNG and PDF need Graphviz", &format!("write SVG instead, or {INSTALL_GRAPHVIZ}")));
    }
    let mut whole = loader.clone();
    whole.reduce = false;
    let mut examiner = Examiner::new(loader);
    examiner.right = args.against.as_ref().map(|game| whole.game(&GameName::parse(game)?)).transpose()?;
    examiner.table =
        args.values.as_ref().map(|path| whole.open(&InputFile::new(path), &ReadOptions::new())).transpose()?;
    examiner.values_from.clone_from(&args.values_from);
    examiner.requires_all = args.require_all;

    let kind = args.kind.unwrap_or(DiagramFormat::Svg);
    let mut outputs = args.out_dir.as_ref().map(|folder| BatchOutputs::new(folder, kind.extension()));
    if let Some(outputs) = &mut outputs {
        outputs.overwrite = args.overwrite;
        // A batch that resumes in the same folder must not take these pictures for its own.
        outputs.fingerprint = b"check".to_vec();
        outputs.other_inputs = args.values.iter().cloned().collect();
        if let Some(game) = &args.against {
            outputs.other_inputs.extend(GameName::parse(game)?.path().map(Path::to_owned));
        }
    }
    let paths: Vec<PathBuf> = args.files.iter().map(PathBuf::from).collect();
    let class = Class::find(&paths, outputs.as_ref())?;
    ui.notes(class.notes());
    let marker = Marker { ui, examiner, class, kind };
    if !is_one_file {
        output::print(mark, ui)?;
        return marker.mark_all(args.format);
    }
    let Marked { marking, advice, .. } = marker.mark(0, &paths[0])?;
    let name = paths[0].to_string_lossy();
    if let Some(advice) = advice.filter(|_| marking.is_empty()) {
        return Err(Error::new(ErrorKind::Input, format!("{NO_VALUES}, so nothing was checked"))
            .with_remedy(advice)
            .in_file(name));
    }
    let file = args.values.as_ref().map_or(name, |table| table.to_string_lossy());
    report(&marking.describe(&file), marking.is_wrong(), ui)
}

fn report(text: &str, is_wrong: bool, ui: &Ui) -> Result<Status> {
    output::unless_cut_short(output::write(None, ui, |out| Ok(out.write_all(text.as_bytes())?)))?;
    Ok(if is_wrong { Status::FoundDifference } else { Status::Done })
}

/// Marks the files, and writes their pictures.
struct Marker<'a> {
    ui: &'a Ui,
    examiner: Examiner<'a>,
    class: Class,
    kind: DiagramFormat,
}

impl Marker<'_> {
    /// Prints a row for each file.
    fn mark_all(&self, format: BatchFormat) -> Result<Status> {
        let names: Vec<_> = self.class.paths().map(Path::to_string_lossy).collect();
        let table = MarkingTable::new(format, self.examiner.right.as_ref().map(Game::graph), &names);
        output::print(&table.header(), self.ui)?;
        let mut wrong = 0;
        let mut empty = 0;
        let mut failed = 0;
        for (index, path) in self.class.paths().enumerate() {
            let name = &names[index];
            let marked = self.mark(index, path).map_err(|error| error.reworded(flags::word));
            if let Ok(Marked { marking, advice: Some(advice), .. }) = &marked
                && marking.is_empty()
            {
                self.ui.notes([&Note::warning(NO_VALUES).with_remedy(advice.clone()).in_file(&**name)]);
            }
            let result = marked.map(|marked| marked.marking);
            output::print(&table.row(name, result.as_ref()), self.ui)?;
            wrong += usize::from(result.as_ref().is_ok_and(Marking::is_wrong));
            empty += usize::from(result.as_ref().is_ok_and(Marking::is_empty));
            failed += usize::from(result.is_err());
        }
        self.ui.finish();
        let all = counted(names.len(), "file");
        let ok = names.len() - wrong - empty - failed;
        let totals = format!("{all}: {ok} ok, {wrong} wrong, {empty} with nothing to check, {failed} failed");
        self.ui.line(&totals, failed + empty > 0);
        Ok(match (failed + empty, wrong) {
            (0, 0) => Status::Done,
            (0, _) => Status::FoundDifference,
            _ => Status::Failed,
        })
    }

    /// Marks the file with this index and this path.
    fn mark(&self, index: usize, path: &Path) -> Result<Marked> {
        let mark_and_draw = || {
            self.class.require_readable(index)?;
            let marked = self.examiner.mark(&GameName::parse(path)?)?;
            self.draw(index, &marked)?;
            Ok(marked)
        };
        mark_and_draw().map_err(|error| self.class.with_older_output(error, index))
    }

    fn draw(&self, index: usize, Marked { game, marking, .. }: &Marked) -> Result<()> {
        let Some(series) = self.class.output(index)? else { return Ok(()) };
        self.ui.phase("draw");
        let diagram = Diagram::of_marking(game, marking, &DiagramOptions::default())?;
        self.ui.notes(&series.write(1, |_, out| picture::render_as(&diagram, self.kind, out))?);
        Ok(())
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
