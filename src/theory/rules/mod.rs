//! Games given by rule rather than by a file.
//!
//! [`Rule`] picks one of the built-in games by its name. Each is a [`Ruleset`](crate::Ruleset), from which its graph can be
//! built. Games on heaps need no graph at all: their values come from a table, which a proved period extends to heaps of any
//! size. The games that are too large for either are searched.
//!
//! A new built-in rule is one file here, its name in `catalog.rs`, and an arm where [`Rule`] builds or searches it.

mod catalog;
mod chomp;
mod cram;
mod euclid;
mod heap_game;
mod heaps;
mod listed_moves;
mod octal;
mod on_graph;
mod packed_chomp;
mod packed_cram;
mod sequence;
mod sparse;
mod subtract;
mod wythoff;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use catalog::{Classic, form_of};
pub(crate) use catalog::{nearest_rule, rule_names};
pub use chomp::Chomp;
pub use heap_game::{HeapGame, HeapStep};
pub use heaps::Heaps;
pub(crate) use heaps::{HeapMove, HeapRule};
pub use listed_moves::HeapOptions;
use listed_moves::with_fewer_heaps;
pub use on_graph::GraphGame;
pub(crate) use sequence::{HeapValues, moves_that_fit, observed_period, proved_period};
pub use sequence::{Period, Sequence};
pub use wythoff::Wythoff;

use crate::base::error::{Choice, Error, ErrorKind, Remedy, Result, Setting, Suggestion, remedy};
use crate::base::text::quoted;
use crate::base::words::Words;
use crate::theory::graph::{BoardGraph, GameGraph, Stop, generate_shared};
use crate::theory::search::SearchedPosition;
use crate::theory::solve::SolveOptions;

/// Why a built-in rule has given no game for the text of a position.
enum Refusal {
    Malformed,
    Stopped(Stop),
}

impl<T: Into<Stop>> From<T> for Refusal {
    fn from(stop: T) -> Self {
        Self::Stopped(stop.into())
    }
}

/// The indices of the bits that are set, from the lowest. The games that pack a board into one word go through it by this.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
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
    /// How the rule is written, for the error when a position is not.
    form: &'static str,
    game: Classic,
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some(form) = form_of(text) else {
            let help = nearest_rule(text).map_or(format!("the rules are {}", rule_names()), |it| format!("write {it}"));
            return Err(Error::input(format!("there is no rule {}", quoted(text))).with_help(help));
        };
        let malformed = || Error::input(format!("the rule {} is malformed", quoted(text)));
        let game = Classic::parse(text).ok_or_else(|| malformed().with_help(format!("write {form}")))?;
        Ok(Self { text: text.to_owned(), form, game })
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
        let form = form_of(game.word()).unwrap_or_default();
        Self { text: format!("{game}:{}", board.name()), form, game: Classic::OnGraph(game, Some(board.clone())) }
    }

    /// Whether `text` starts with the name of a rule, however malformed the rest.
    pub fn is_named_by(text: &str) -> bool {
        form_of(text).is_some()
    }

    /// The positions reachable from `position`, such as `100`, `3,4,5`, `3+5` or `3x4`, with labelled moves.
    pub fn graph(&self, position: &str, max_positions: usize) -> Result<GameGraph> {
        let built = match &self.game {
            Classic::Heaps(rule) => HeapGame::new(rule).graph(self.heaps(&**rule, position)?, max_positions),
            Classic::Wythoff => wythoff::graph(position, max_positions),
            Classic::Chomp => chomp::graph(position, max_positions),
            _ => self.searched(position, &SolveOptions::new())?.graph(max_positions).map_err(Refusal::from),
        };
        let has_smaller = self.heap_rule().is_some_and(|rule| rule.splits());
        let advice = remedy!["pass ", Setting::Splits, " for a smaller graph, "];
        self.built(built, position, max_positions, if has_smaller { advice } else { Remedy::default() })
    }

    /// Like [`Self::graph`], but several heaps are a split of single heaps, which makes the graph far smaller.
    pub fn graph_with_splits(&self, position: &str, max_positions: usize) -> Result<GameGraph> {
        let Some(rule) = self.heap_rule() else { return self.graph(position, max_positions) };
        let start = Heaps::multiset(self.heaps(&**rule, position)?.sizes);
        let built = HeapGame::new(rule).with_splits().graph(start, max_positions);
        self.built(built, position, max_positions, Remedy::default())
    }

    /// The graph with splits of some single heaps of a heap game, and of all that they can become.
    pub(crate) fn graph_of_heaps(&self, sizes: impl IntoIterator<Item = u64>, cap: usize) -> Result<GameGraph> {
        let game = self.heap_game().ok_or_else(|| self.malformed(""))?;
        let starts: Vec<_> = sizes.into_iter().map(|size| game.position(&[size])).collect();
        let first = starts.first().map(Heaps::to_string).unwrap_or_default();
        let built = generate_shared(game.with_splits(), starts, cap).map_err(Refusal::from);
        self.built(built, &first, cap, Remedy::default())
    }

    /// The graph with its recipe, or the error for its refusal. `advice` is the first remedy for a graph that is too large.
    fn built(
        &self,
        built: Result<GameGraph, Refusal>,
        position: &str,
        cap: usize,
        advice: Remedy,
    ) -> Result<GameGraph> {
        let recipe = self.recipe(position);
        let over = match built {
            Ok(graph) => return Ok(graph.with_recipe(&recipe)),
            Err(Refusal::Malformed) => return Err(self.malformed(position)),
            Err(Refusal::Stopped(Stop::Failed(error))) => return Err(error),
            Err(Refusal::Stopped(Stop::OverCap(over))) => over,
        };
        let error = over.error(format!("{recipe} is too large to build"), cap);
        let remedy = remedy![advice, "ask ", Suggestion::Sum, ", which needs no graph, or ", over.remedy(cap)];
        // A sum builds the graph of Wythoff's game too.
        Err(if matches!(self.game, Classic::Wythoff) { error } else { error.with_remedy(remedy) })
    }

    /// The rule and a position, as they are written together.
    pub(crate) fn recipe(&self, position: &str) -> String {
        if position.is_empty() { self.to_string() } else { format!("{self}@{position}") }
    }

    /// Whether its values are found by a search, rather than from its graph.
    pub(crate) fn is_searched(&self) -> bool {
        matches!(self.game, Classic::Cram | Classic::Euclid | Classic::OnGraph(..))
    }

    /// Whether it can be searched, if its graph is too large.
    pub(crate) fn can_be_searched(&self) -> bool {
        self.is_searched() || matches!(self.game, Classic::Chomp)
    }

    /// A position of a game that can be searched.
    pub(crate) fn searched(&self, position: &str, options: &SolveOptions) -> Result<Arc<dyn SearchedPosition>> {
        let searched = match &self.game {
            Classic::Chomp => chomp::searched(position, options),
            Classic::Cram => cram::searched(position, options),
            Classic::Euclid => euclid::searched(position, options),
            Classic::OnGraph(game, Some(board)) => return game.searched(board, position, options),
            Classic::OnGraph(..) => {
                let error = Error::input(format!("the graph of {self} has not been read"));
                return Err(error.with_help("read it, and pass it to `Rule::on_graph`"));
            }
            Classic::Heaps(_) | Classic::Wythoff => Err(Refusal::Malformed),
        };
        let too_large = format!("{} is too large to search", self.recipe(position));
        searched.map_err(|refusal| match refusal {
            Refusal::Malformed => self.malformed(position),
            Refusal::Stopped(stop) => stop.error(too_large, options.max_positions),
        })
    }

    /// The rule as a [`Ruleset`](crate::Ruleset), if it is played on heaps. [`Wythoff`] and [`Chomp`] are types of their own.
    pub fn heap_game(&self) -> Option<HeapGame> {
        self.heap_rule().map(HeapGame::new)
    }

    /// The values of the heaps from 0 to `up_to`, and their period. It may hold 100 values for each of `max_positions`.
    pub fn sequence(&self, up_to: u64, max_positions: usize) -> Result<Sequence> {
        Ok(Sequence::new(self.to_string(), &**self.rule_for_sequence(up_to, max_positions)?, up_to as usize + 1))
    }

    /// The misère values of the heaps from 0 to `up_to`, and their period, which is called proved only if it is.
    ///
    /// If moves split heaps, every sum that play can reach is solved, and those must be within `max_positions`.
    pub fn misere_sequence(&self, up_to: u64, max_positions: usize) -> Result<Sequence> {
        let rule = self.rule_for_sequence(up_to, max_positions)?;
        if !rule.splits() {
            return Ok(Sequence::without_splits_in_misere_play(self.to_string(), &**rule, up_to as usize + 1));
        }
        let options = SolveOptions::new().misere(true).max_positions(max_positions);
        let graph = self.graph_of_heaps((0..=up_to.min(max_positions as u64)).rev(), max_positions);
        let solution = graph.and_then(|graph| graph.solve_with(&options)).map_err(with_fewer_heaps)?;
        Sequence::of_graph(&self.to_string(), &solution, Some(up_to))
    }

    /// The rule for one heap, if the game has one, and its values up to `up_to` are few enough to hold.
    pub(crate) fn rule_for_sequence(&self, up_to: u64, max_positions: usize) -> Result<&Arc<dyn HeapRule>> {
        let Some(rule) = self.heap_rule() else {
            let text = format!("{self} is not played on one heap, so it has no sequence");
            return Err(
                Error::new(ErrorKind::Undefined, text).with_help(format!("solve one game instead: {}", self.form))
            );
        };
        if up_to > (max_positions as u64).saturating_mul(100).min(u32::MAX as u64 / 2) {
            let higher = Setting::MaxPositions.to(Choice::Number(up_to.div_ceil(100)));
            let remedy = remedy!["ask ", Suggestion::Sum, " about one large heap, or raise the cap with ", higher];
            return Err(
                Error::new(ErrorKind::TooLarge, format!("{up_to} values are too many to hold")).with_remedy(remedy)
            );
        }
        Ok(rule)
    }

    pub(crate) fn heap_rule(&self) -> Option<&Arc<dyn HeapRule>> {
        match &self.game {
            Classic::Heaps(rule) => Some(rule),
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
        Error::new(ErrorKind::Position, text).with_help(format!("write {}", self.form))
    }
}
