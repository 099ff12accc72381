//! Games given by rule rather than by a file.
//!
//! [`Rule`] picks one of the built-in games by its name. Each is a [`Ruleset`](crate::Ruleset), from which its graph can be
//! built. Games on heaps need no graph at all: their values come from a table, which a proved period extends to heaps of any
//! size. The games that are too large for either are searched.
//!
//! A new built-in rule is one file here, and one entry in [`RULES`].

mod chomp;
mod cram;
mod entry;
mod euclid;
mod heap_game;
mod heaps;
mod nim;
mod octal;
mod on_graph;
mod packed_chomp;
mod packed_cram;
mod sequence;
mod sparse;
mod subtract;
mod unequal_split;
mod wythoff;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use chomp::Chomp;
use entry::{Entry, Kind, Refusal};
pub use heap_game::{HeapGame, HeapStep};
pub use heaps::Heaps;
pub(crate) use heaps::{HeapMove, HeapRule};
pub use on_graph::GraphGame;
pub(crate) use sequence::{HeapValues, moves_that_fit, observed_period, proved_period};
pub use sequence::{Period, Sequence};
pub use wythoff::Wythoff;

use crate::base::error::{Choice, Error, ErrorKind, Remedy, Result, Setting, Suggestion, remedy};
use crate::base::text::quoted;
use crate::base::words::Words;
use crate::theory::graph::{BoardGraph, GameGraph, OverCap, build_shared};
use crate::theory::search::Spot;
use crate::theory::solve::SolveOptions;

const RULES: &[Entry] = &[
    nim::ENTRY,
    subtract::ENTRY,
    octal::ENTRY,
    unequal_split::ENTRY,
    wythoff::ENTRY,
    chomp::ENTRY,
    cram::ENTRY,
    euclid::ENTRY,
    Entry { name: "node-kayles", form: "node-kayles:FILE", parse: |file| on_file(GraphGame::NodeKayles, file) },
    Entry { name: "arc-kayles", form: "arc-kayles:FILE", parse: |file| on_file(GraphGame::ArcKayles, file) },
    Entry { name: "geography", form: "geography:FILE@VERTEX", parse: |file| on_file(GraphGame::Geography, file) },
    Entry {
        name: "edge-geography",
        form: "edge-geography:FILE@VERTEX",
        parse: |file| on_file(GraphGame::EdgeGeography, file),
    },
];

/// Parsing reads no file, so a game on a graph has no board yet.
fn on_file(game: GraphGame, file: Option<&str>) -> Option<Kind> {
    file.filter(|file| !file.is_empty()).map(|_| Kind::OnGraph(game, None))
}

/// The rules of a classic game: `nim`, `subtract:2,4,8`, `octal:0.77`, `unequal-split`, `wythoff`, `chomp`,
/// `cram` or `euclid`, or a game [on a graph](Self::on_graph). `kayles`, `dawson` (his chess), `dawson-kayles` and `grundy` name some of those.
///
/// ```
/// let rule: grundy::Rule = "subtract:2,4,8".parse()?;
/// let graph = rule.graph("100", grundy::DEFAULT_MAX_POSITIONS)?;
/// assert_eq!(graph.solve()?.value(graph.require_start()?), 2);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rule {
    text: String,
    entry: &'static Entry,
    kind: Kind,
}

/// The names by which people know some rules, and how those are written in full.
const NICKNAMES: &[(&str, &str)] = &[
    ("kayles", "octal:0.77"),
    ("dawson", "octal:0.137"),
    ("dawson-chess", "octal:0.137"),
    ("dawson-kayles", "octal:0.07"),
    ("grundy", "unequal-split"),
];

/// `text` in full, if it is a nickname.
fn in_full(text: &str) -> &str {
    NICKNAMES.iter().find(|(nickname, _)| *nickname == text).map_or(text, |(_, full)| full)
}

fn entry_for(text: &str) -> Option<&'static Entry> {
    let text = in_full(text.split('@').next().unwrap_or(text));
    RULES.iter().find(|entry| text.split([':', '@']).next() == Some(entry.name))
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let entry = entry_for(text).ok_or_else(|| {
            let help = Self::nearest_form(text)
                .map_or_else(|| format!("the rules are {}", Self::names()), |form| format!("write {form}"));
            Error::input(format!("there is no rule {}", quoted(text))).with_help(help)
        })?;
        let kind = (entry.parse)(in_full(text).split_once(':').map(|(_, parameters)| parameters))
            .filter(|_| !text.contains('@'));
        let kind = kind.ok_or_else(|| {
            Error::input(format!("the rule {} is malformed", quoted(text))).with_help(format!("write {}", entry.form))
        })?;
        Ok(Self { text: text.to_owned(), entry, kind })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Rule {
    /// The rules of `game` on `board`. The position of a game with a token is the token's vertex, and of any other empty.
    ///
    /// ```
    /// use grundy::theory::graph::BoardGraph;
    /// use grundy::{GameGraph, GraphGame, Rule, SolveOptions, Token};
    ///
    /// let star = BoardGraph::undirected("star", &GameGraph::from_moves([("hub", "a"), ("hub", "b"), ("hub", "c")])?);
    /// let token = Token::from_rule(&Rule::on_graph(GraphGame::NodeKayles, &star), "", &SolveOptions::new())?;
    /// assert_eq!(token.value(), 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn on_graph(game: GraphGame, board: &BoardGraph) -> Self {
        let entry = RULES.iter().find(|entry| entry.name == game.word()).unwrap_or(&RULES[0]);
        Self { text: format!("{game}:{}", board.name()), entry, kind: Kind::OnGraph(game, Some(board.clone())) }
    }

    /// The names of all rules, with commas between them.
    pub(crate) fn names() -> String {
        let names = RULES.iter().map(|entry| entry.name).chain(NICKNAMES.iter().map(|&(nickname, _)| nickname));
        names.collect::<Vec<_>>().join(", ")
    }

    /// Whether `text` starts with the name of a rule, however malformed the rest.
    pub fn is_named_by(text: &str) -> bool {
        entry_for(text).is_some()
    }

    /// How the rule is written whose name `text` may be a slip for.
    pub(crate) fn nearest_form(text: &str) -> Option<&'static str> {
        let word = text.split(|c: char| !c.is_alphabetic() && c != '-').next()?.to_lowercase();
        let is_near = |name: &str| word.starts_with(name) || strsim::osa_distance(&word, name) <= name.len() / 3;
        let nickname = || NICKNAMES.iter().map(|&(nickname, _)| nickname).find(|nickname| is_near(nickname));
        RULES.iter().find(|entry| is_near(entry.name)).map(|entry| entry.form).or_else(nickname)
    }

    /// The positions reachable from `position`, such as `100`, `3,4,5`, `3+5` or `3x4`, with labelled moves.
    pub fn graph(&self, position: &str, max_positions: usize) -> Result<GameGraph> {
        self.build(position, max_positions, false)
    }

    /// Like [`Self::graph`], but several heaps are a split of single heaps, which makes the graph far smaller.
    pub fn graph_with_splits(&self, position: &str, max_positions: usize) -> Result<GameGraph> {
        self.build(position, max_positions, true)
    }

    /// The graph with splits of some single heaps of a heap game, and of all that they can become.
    pub(crate) fn graph_of_heaps(&self, sizes: impl IntoIterator<Item = u64>, cap: usize) -> Result<GameGraph> {
        let game = self.heap_game().ok_or_else(|| self.malformed(""))?;
        let starts: Vec<_> = sizes.into_iter().map(|size| game.position(&[size])).collect();
        let recipe = format!("{self}@{}", starts.first().map(Heaps::to_string).unwrap_or_default());
        let built = build_shared(game, starts, cap, true).map_err(|over| self.too_large(&recipe, over, cap, true))?;
        Ok(built?.with_recipe(&recipe))
    }

    fn build(&self, position: &str, cap: usize, with_splits: bool) -> Result<GameGraph> {
        let recipe = self.recipe(position);
        let built = match &self.kind {
            Kind::Heaps(rule) => HeapGame(rule.clone()).graph(self.heaps(&**rule, position)?, cap, with_splits),
            Kind::Built(build) | Kind::Either(build, _) => build(position, cap),
            Kind::Searched(_) | Kind::OnGraph(..) => match self.spot(position, &SolveOptions::new())?.graph(cap) {
                Ok(built) => built.map_err(Refusal::Failed),
                Err(over) => Err(over.into()),
            },
        };
        Ok(built.map_err(|refusal| self.error(refusal, position, cap, with_splits))?.with_recipe(&recipe))
    }

    /// The rule and a position, as they are written together.
    pub(crate) fn recipe(&self, position: &str) -> String {
        if position.is_empty() { self.to_string() } else { format!("{self}@{position}") }
    }

    /// Whether its values are found by a search, rather than from its graph.
    pub(crate) fn is_searched(&self) -> bool {
        matches!(self.kind, Kind::Searched(_) | Kind::OnGraph(..))
    }

    /// Whether it can be searched, if its graph is too large.
    pub(crate) fn can_be_searched(&self) -> bool {
        self.is_searched() || matches!(self.kind, Kind::Either(..))
    }

    /// A position of a game that can be searched.
    pub(crate) fn spot(&self, position: &str, options: &SolveOptions) -> Result<Arc<dyn Spot>> {
        match &self.kind {
            Kind::Searched(start) | Kind::Either(_, start) => {
                start(position, options).map_err(|refusal| match refusal {
                    Refusal::OverCap(over) => {
                        over.error(format!("{} is too large to search", self.recipe(position)), options.max_positions)
                    }
                    other => self.error(other, position, options.max_positions, false),
                })
            }
            Kind::OnGraph(game, Some(board)) => game.start(board, position, options),
            Kind::OnGraph(..) => Err(Error::input(format!("the graph of {self} has not been read"))
                .with_help("read it, and pass it to `Rule::on_graph`")),
            Kind::Heaps(_) | Kind::Built(_) => Err(self.malformed(position)),
        }
    }

    fn error(&self, refusal: Refusal, position: &str, cap: usize, with_splits: bool) -> Error {
        match refusal {
            Refusal::Malformed => self.malformed(position),
            Refusal::Failed(error) => error,
            Refusal::OverCap(over) => self.too_large(&self.recipe(position), over, cap, with_splits),
        }
    }

    fn too_large(&self, recipe: &str, over: OverCap, cap: usize, with_splits: bool) -> Error {
        let error = over.error(format!("{recipe} is too large to build"), cap);
        if matches!(self.kind, Kind::Built(_)) {
            return error;
        }
        let smaller = if self.heap_rule().is_some_and(|rule| rule.splits()) && !with_splits {
            remedy!["pass ", Setting::Splits, " for a smaller graph, "]
        } else {
            Remedy::default()
        };
        error.with_remedy(remedy![smaller, "ask ", Suggestion::Sum, ", which needs no graph, or ", over.remedy(cap)])
    }

    /// The rule as a [`Ruleset`](crate::Ruleset), if it is played on heaps. [`Wythoff`] and [`Chomp`] are types of their own.
    pub fn heap_game(&self) -> Option<HeapGame> {
        self.heap_rule().cloned().map(HeapGame)
    }

    /// The values of the heaps from 0 to `up_to`, and their period. It may hold 100 values for each of `max_positions`.
    pub fn sequence(&self, up_to: u64, max_positions: usize) -> Result<Sequence> {
        Ok(Sequence::new(self.to_string(), &**self.rule_for_sequence(up_to, max_positions)?, up_to as usize + 1))
    }

    /// The rule for one heap, if the game has one, and its values up to `up_to` are few enough to hold.
    pub(crate) fn rule_for_sequence(&self, up_to: u64, max_positions: usize) -> Result<&Arc<dyn HeapRule>> {
        let rule = self.heap_rule().ok_or_else(|| {
            Error::new(ErrorKind::Undefined, format!("{self} is not played on one heap, so it has no sequence"))
                .with_help(format!("solve one game instead: {}", self.entry.form))
        })?;
        if up_to > (max_positions as u64).saturating_mul(100).min(u32::MAX as u64 / 2) {
            return Err(Error::new(ErrorKind::TooLarge, format!("{up_to} values are too many to hold")).with_remedy(
                remedy![
                    "ask ",
                    Suggestion::Sum,
                    " about one large heap, or raise the cap with ",
                    Setting::MaxPositions.to(Choice::Number(up_to.div_ceil(100)))
                ],
            ));
        }
        Ok(rule)
    }

    pub(crate) fn heap_rule(&self) -> Option<&Arc<dyn HeapRule>> {
        match &self.kind {
            Kind::Heaps(rule) => Some(rule),
            _ => None,
        }
    }

    /// The position of this heap game that `position` spells.
    pub(crate) fn heaps(&self, rule: &dyn HeapRule, position: &str) -> Result<Heaps> {
        Heaps::parse(position, rule).ok_or_else(|| self.malformed(position))
    }

    fn malformed(&self, position: &str) -> Error {
        let text = match position {
            "" => format!("{self} needs a position"),
            _ => format!("{} is not a position of {self}", quoted(position)),
        };
        Error::new(ErrorKind::Position, text).with_help(format!("write {}", self.entry.form))
    }
}
