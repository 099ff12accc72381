//! Marks someone's values for a game, or those of a whole class.

mod class;

pub use class::Class;

use super::{GameName, Loader};
use crate::base::error::{Choice, Error, Note, Remedy, Result, Setting, remedy};
use crate::read::claims::Labels;
use crate::read::formats::mermaid::is_markdown;
use crate::read::game::{Game, PlayOptions};
use crate::read::{Format, Source};
use crate::theory::check::{CheckReport, verify};
use crate::theory::graph::{GameGraph, GraphBuilder, Position};
use crate::theory::matching::{MatchedBy, Matching};
use crate::theory::solve::SolveOptions;
use crate::write::report::Marking;

/// Compares `labels` with the definitions, under the play that `options` give or the game states.
///
/// ```
/// let game = grundy::Source::from_bytes("homework.dot", "digraph { b -> a; b [grundy=2] }", &Default::default())?.read()?;
/// let report = grundy::check(&game, &grundy::read::claims::Labels::from_attributes(&game)?, &Default::default())?;
/// assert_eq!((report.mistakes[0].right.as_str(), report.unlabelled.len()), ("1", 1));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn check(game: &Game, labels: &Labels, options: &SolveOptions) -> Result<CheckReport> {
    if labels.claims.len() != game.graph().position_count() {
        return Err(Error::input("the labels are those of another game"));
    }
    verify(game.graph(), &labels.claims, options.misere, options.loopy).map_err(|error| game.locate(error))
}

/// What every file of a class is marked by.
///
/// ```
/// use grundy::jobs::marking::Examiner;
/// use grundy::jobs::{GameName, Loader};
///
/// let mut examiner = Examiner::new(Loader::new(|_| {}));
/// examiner.right = Some(examiner.loader.game(&GameName::parse("nim@3")?)?);
/// assert!(examiner.mark(&GameName::parse("graphs/river.dot")?)?.marking.is_wrong());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Examiner<'a> {
    /// What reads the files, and is told the notes on them.
    pub loader: Loader<'a>,
    /// The game that they should have drawn.
    pub right: Option<Game>,
    /// A table that has the claims, in place of the files.
    pub table: Option<Source>,
    /// The attribute that has the claims. Without it, they are [found](Labels::find).
    pub values_from: Option<String>,
    /// Whether a position with no claim is a mistake.
    pub requires_all: bool,
}

/// What was found of one file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Marked {
    /// Its game, or the right one if it has only values.
    pub game: Game,
    /// What is right and wrong in it.
    pub marking: Marking,
    /// If it has no claims, advice on where they could be.
    pub advice: Option<Remedy>,
}

impl<'a> Examiner<'a> {
    /// An examiner who finds the claims in each file, and judges them on the file's own game.
    pub fn new(loader: Loader<'a>) -> Self {
        Self { loader, right: None, table: None, values_from: None, requires_all: false }
    }

    /// Marks one file. It fails if that cannot be read, or would pass although some claim in it cannot.
    pub fn mark(&self, name: &GameName) -> Result<Marked> {
        self.mark_unplaced(name).map_err(|error| error.in_file(name.to_string()))
    }

    fn mark_unplaced(&self, name: &GameName) -> Result<Marked> {
        let (game, labels, lacks_moves) = self.read(name)?;
        let graph = game.graph();
        self.loader.solve.progress.phase("check", None);
        let right = self.right.as_ref().filter(|_| !lacks_moves);
        let against = right.map(|right| self.matching(right.graph(), graph, &labels));
        let report = if against.as_ref().is_some_and(|against| against.is_reversed) {
            CheckReport { mistakes: Vec::new(), unlabelled: Vec::new(), checked: 0 }
        } else {
            check(&game, &labels, &self.loader.solve)?
        };
        let mut marking = Marking::new(graph, labels, report);
        // Merged positions have the same values, so a claim about any of them is judged on the game as it is written.
        if self.loader.reduce {
            marking.report.merge_unlabelled(&graph.reduce()?);
        }
        marking.against = against;
        marking.lacks_moves = lacks_moves;
        marking.were_claims_found = self.values_from.is_none() && self.table.is_none();
        marking.requires_all = self.requires_all;
        // Text that cannot be read matters only to a file that would otherwise pass.
        let is_lenient = self.loader.read.is_as_written() || marking.is_wrong() || marking.labels.is_empty();
        for note in marking.labels.require_readable(graph, &self.loader.read.clone().as_written(is_lenient))? {
            self.tell(&note.in_file(name.to_string()));
        }
        let advice = marking.labels.is_empty().then(|| self.where_claims_could_be(&game));
        Ok(Marked { game, marking, advice })
    }

    /// How `drawn` matches `right`. Many a game has the same shape backwards, and then the claims tell which way is meant.
    fn matching(&self, right: &GameGraph, drawn: &GameGraph, labels: &Labels) -> Matching {
        let matching = Matching::new(right, drawn);
        let are_claims_right = |matching: &Matching| {
            let claim = |at: &Option<Position>| at.map(|at| labels.claims[at.index()].clone()).unwrap_or_default();
            let claims: Vec<_> = matching.difference.in_new.iter().map(claim).collect();
            let SolveOptions { misere, loopy, .. } = self.loader.solve;
            verify(&matching.difference.old, &claims, misere, loopy).is_ok_and(|report| report.mistakes.is_empty())
        };
        if matching.by != MatchedBy::Shape || !matching.difference.is_empty() || are_claims_right(&matching) {
            return matching;
        }
        Matching::of_turned_shape(right, drawn).filter(are_claims_right).unwrap_or(matching)
    }

    fn tell(&self, note: &Note) {
        (self.loader.tell)(note);
    }

    /// The game and the claims, and whether the game is the right one because the file has no moves.
    fn read(&self, name: &GameName) -> Result<(Game, Labels, bool)> {
        let mut loader = self.loader.clone();
        loader.reduce = false;
        // The exercise has said how its game is played, so nothing in an answer is taken for a result.
        if let Some(right) = self.right.as_ref().map(Game::graph)
            && loader.read.play == PlayOptions::default()
            && (right.is_scored() || !(right.has_results() || right.has_players()))
        {
            loader.read = loader.read.play(right.play());
        }
        if let Some(table) = &self.table {
            let game = loader.game(name)?;
            let labels = Labels::from_table(game.graph(), table)?;
            return Ok((game, labels, false));
        }
        let source = loader.source(name)?;
        if let Some((right, labels)) = self.values_alone(&source)? {
            return Ok((right.clone(), labels, true));
        } else if is_markdown(source.name().as_ref())
            && source.format() != Format::Mermaid
            && loader.read.format.is_none()
        {
            let error = Error::input("not read: it has neither a Mermaid diagram nor a table of values");
            return Err(error.with_help("mark it by hand, or save its game as a file of its own"));
        }
        let (game, mut labels) = source.read_claims(self.values_from.as_deref())?;
        if self.values_from.is_none()
            && let Some(further) = Labels::from_table_beside_diagram(game.graph(), &source)?
        {
            labels.absorb(further);
        }
        Ok((loader.prepare(game, name)?, labels, false))
    }

    /// The right game and the claims about it, if `source` is a table of values with no moves.
    fn values_alone(&self, source: &Source) -> Result<Option<(&Game, Labels)>> {
        if let Some(right) = &self.right {
            let labels = Labels::from_table_without_moves(right.graph(), source).transpose()?;
            return Ok(labels.map(|labels| (right, labels)));
        }
        let nothing: GameGraph = GraphBuilder::new().build()?;
        if Labels::from_table_without_moves(&nothing, source).is_none() {
            return Ok(None);
        }
        let error = Error::input("this table has values, but no moves");
        Err(error.with_remedy(remedy!["name the game that they are for with ", Setting::Against]))
    }

    /// The remedy for a game in which no claim was found.
    fn where_claims_could_be(&self, game: &Game) -> Remedy {
        let is_scored = game.graph().is_scored();
        if self.table.is_some() {
            let claim = if is_scored { "its score" } else { "its value or its outcome" };
            return format!("give each row of the table a position, and then {claim}").into();
        } else if let Some(key) = &self.values_from {
            return format!("write the values in `{key}`, or name the attribute that has them").into();
        } else if Labels::from_attribute(game, "label").is_ok_and(|labels| !labels.is_empty()) {
            return remedy!["if the labels are values and not names, pass ", Setting::ValuesFrom.to("label")];
        }
        let example = if is_scored {
            "the inner positions their scores, as in `MAX: 5`"
        } else {
            "positions their values, as in `a: 2`"
        };
        let table = Setting::Values.to(Choice::AnyFile);
        let remedy = remedy![
            "give ",
            example,
            ", or name their attribute with ",
            Setting::ValuesFrom,
            " or a table with ",
            table
        ];
        match self.right {
            Some(_) => remedy![remedy, "; to compare only the moves, use `grundy diff`"],
            None => remedy,
        }
    }
}
