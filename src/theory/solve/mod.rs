//! Solves one game: the value and the outcome of every position, and the moves that win.
//!
//! Solving orders the graph and computes the Grundy values, which is all that most users ask for. Everything else, such
//! as remoteness, genus or the values of a game with cycles, is a further table that a [`Solution`] fills when it is first
//! asked. Each kind of table has a file here.

mod ends;
mod levels;
mod loopy;
mod minimax;
mod misere;
mod options;
mod parts;
mod retrograde;
mod splits;
mod strategy;

use std::sync::{Arc, OnceLock};

pub(crate) use ends::ResultsAhead;
use loopy::LoopyValues;
use minimax::ScoreRanks;
use misere::Genera;
pub use options::{DEFAULT_MAX_ORDER, SolveOptions};
use retrograde::Remoteness;
use splits::Expansion;
pub(crate) use splits::{distinct, replaced};
pub use strategy::Move;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::quoted;
use crate::theory::graph::{Cycle, ENDLESS, GameGraph, Order, Play, Position};
use crate::theory::value::{Genus, Nimber, Outcome, Temper, Value};

/// Stands for an infinite value in a table of values.
const INFINITE: u32 = u32::MAX;
/// Stands there for the lack of any value, above a marked win or draw.
const UNDEFINED: u32 = u32::MAX - 1;

/// What is known of each position, shared by all clones of a [`Solution`].
///
/// The tables in a `OnceLock` are filled on one thread. If rayon filled them, the filling thread could steal a job that
/// asks for the same table, and would wait for itself for ever.
#[derive(Debug, Default)]
struct Tables {
    misere: bool,
    order: Order,
    /// The normal-play values, with [`UNDEFINED`] wherever a marked win or draw can be reached, and otherwise
    /// [`INFINITE`] wherever a cycle can.
    values: Vec<u32>,
    /// It is empty if no end is marked with a result.
    results_ahead: Vec<ResultsAhead>,
    /// It is `None` unless the game is scored.
    score_ranks: Option<ScoreRanks>,
    expansion: Option<Expansion>,
    misere_values: OnceLock<Vec<u32>>,
    loopy: OnceLock<LoopyValues>,
    /// For normal play, and for misère play.
    remoteness: [OnceLock<Remoteness>; 2],
    tempers: OnceLock<Vec<Temper>>,
    genera: OnceLock<Genera>,
    strong_components: OnceLock<Vec<u32>>,
    longest_plays: OnceLock<Vec<u64>>,
    part_lists: OnceLock<parts::PartLists>,
    /// The name of each position's element in the misère quotient, and the caps under which that is found.
    quotient: (OnceLock<Result<Vec<String>>>, [usize; 2]),
}

/// A solved game. It is cheap to clone, and anything beyond Grundy values is computed when first asked for.
///
/// # Panics
///
/// A method that takes a [`Position`] panics if the game has no such position, which can happen only if it came from
/// another game.
#[derive(Clone, Debug)]
pub struct Solution {
    graph: GameGraph,
    tables: Arc<Tables>,
}

impl GameGraph {
    /// Solves the game under its own [play](Self::play), in time and memory linear in its moves.
    ///
    /// Fails if the game has a cycle, and the error shows one.
    pub fn solve(&self) -> Result<Solution> {
        self.solve_with(&SolveOptions::default())
    }

    /// Solves the game under the given rules.
    ///
    /// Fails on a cycle unless the options allow cycles. A game with splits fails on any cycle, under misère play if a
    /// split can reach a marked result, and if expanding it passes the cap on positions. A scored game fails on any cycle,
    /// and under misère play.
    pub fn solve_with(&self, options: &SolveOptions) -> Result<Solution> {
        self.solve_as_told(&options.clone().misere(options.misere || self.play() == Play::Misere))
    }

    /// Like [`Self::solve_with`], but only `options` can ask for misère play. Work that needs no misère outcomes is so
    /// spared the expansion of splits.
    pub(crate) fn solve_as_told(&self, options: &SolveOptions) -> Result<Solution> {
        self.require_known_turns()?;
        options.progress.phase("order", None);
        let order = Order::new(self);
        if self.is_scored() {
            return self.solve_for_scores(order, options);
        }
        if (!options.loopy || self.has_splits())
            && let Some(cycle) = Cycle::find(self, &order)
        {
            return Err(cycle.error(self));
        }
        if options.misere
            && let Some(loss) = self.loss_in_split()
        {
            let reached = format!("a split can reach {}, which is marked as a loss", quoted(&self.shown(loss)));
            let text = format!("{reached}, and no misère sum with a marked result is defined");
            let help = "draw the game without sum=true, or remove the mark";
            return Err(Error::new(ErrorKind::Undefined, text).with_help(help));
        }
        options.progress.phase("values", None);
        let mut values = levels::mex_values(self, &order, false, true);
        let results_ahead = ends::results_ahead(self, &order);
        for (value, &ahead) in values.iter_mut().zip(&results_ahead) {
            if ahead == ResultsAhead::WinsOrDraws {
                *value = UNDEFINED;
            }
        }
        let expands = self.has_splits() && (options.misere || options.expand_splits);
        let tables = Tables {
            misere: options.misere,
            values,
            results_ahead,
            expansion: expands.then(|| Expansion::new(self, &order, options)).transpose()?,
            quotient: (OnceLock::new(), [options.max_positions, options.max_order]),
            order,
            ..Tables::default()
        };
        if options.misere && !self.has_splits() && !tables.order.has_cycle() {
            tables.misere_values.get_or_init(|| levels::mex_values(self, &tables.order, true, true));
        }
        Ok(Solution { graph: self.clone(), tables: Arc::new(tables) })
    }

    fn solve_for_scores(&self, order: Order, options: &SolveOptions) -> Result<Solution> {
        if options.misere {
            let error = Error::new(ErrorKind::Undefined, "a scored game has no misère play");
            return Err(error.with_help("solve it by its scores, or read it with the play set to misere"));
        } else if let Some(cycle) = Cycle::find(self, &order) {
            return Err(cycle.error(self));
        }
        options.progress.phase("values", None);
        let tables = Tables {
            values: vec![UNDEFINED; self.position_count()],
            results_ahead: ends::results_ahead(self, &order),
            score_ranks: self.scores().map(|scores| ScoreRanks::new(self, scores, &order)),
            order,
            ..Tables::default()
        };
        Ok(Solution { graph: self.clone(), tables: Arc::new(tables) })
    }
}

impl Solution {
    /// The game that was solved.
    #[inline]
    pub fn graph(&self) -> &GameGraph {
        &self.graph
    }

    /// Whether outcomes and moves follow misère play.
    pub fn is_misere(&self) -> bool {
        self.tables.misere
    }

    /// The play that the game was solved for.
    pub fn play(&self) -> Play {
        match (self.tables.misere, self.graph.is_scored()) {
            (true, _) => Play::Misere,
            (false, true) => Play::Scored,
            (false, false) => Play::Normal,
        }
    }

    /// The table of the misère quotient, which `find` fills on first use. That work belongs to a later layer.
    pub(crate) fn quotient_table(&self, find: impl FnOnce(&SolveOptions) -> Result<Vec<String>>) -> Result<&[String]> {
        let (table, [positions, order]) = &self.tables.quotient;
        let options = || SolveOptions::new().max_positions(*positions).max_order(*order);
        table.get_or_init(|| find(&options())).as_deref().map_err(Error::clone)
    }

    /// Whether the game has a cycle.
    #[inline]
    pub fn has_cycle(&self) -> bool {
        self.tables.order.has_cycle()
    }

    /// The normal-play value, also under misère play.
    pub fn value(&self, position: Position) -> Value {
        match self.nimber(position) {
            Some(nimber) => Value::Finite(nimber),
            None if self.graph.is_scored() => Value::Undefined(self.outcome(position)),
            None if self.results_ahead(position) == ResultsAhead::WinsOrDraws => {
                Value::Undefined(self.remoteness_table(false).outcome(position.index()))
            }
            None => Value::infinite(self.graph.options(position).filter_map(|to| self.nimber(to))),
        }
    }

    /// The normal-play value, if there is one and it is finite.
    #[inline]
    pub fn nimber(&self, position: Position) -> Option<Nimber> {
        if let Some(size) = position.loose_size() {
            return Some(size.into());
        }
        match self.tables.values[position.index()] {
            value @ ..UNDEFINED => Some(value.into()),
            UNDEFINED => None,
            INFINITE => {
                Some(self.loopy().values[position.index()]).filter(|&value| value != INFINITE).map(Nimber::from)
            }
        }
    }

    /// Who wins from `position`.
    ///
    /// A scored game has a [score](Self::score) instead. There, this takes a score above 0 for a win of the first player.
    #[inline]
    pub fn outcome(&self, position: Position) -> Outcome {
        if self.graph.has_endings() || self.graph.has_players() {
            self.outcome_without_values(position)
        } else if self.has_cycle() {
            self.remoteness_table(self.tables.misere).outcome(position.index())
        } else if self.tables.misere {
            Outcome::lost_if(self.misere_value(position) == Some(Nimber::ZERO))
        } else {
            Outcome::lost_if(self.tables.values[position.index()] == 0)
        }
    }

    fn outcome_without_values(&self, position: Position) -> Outcome {
        if let Some(score) = self.score(position) {
            return self.graph.opener(position).outcome_of(score);
        }
        let misere = self.tables.misere;
        match self.expansion() {
            _ if position.loose_size().is_some() => ends::outcome(self.graph.ending(position), misere).0,
            Some(expansion) if misere => expansion.solution.outcome(expansion.position(position)),
            _ => self.remoteness_table(misere).outcome(position.index()),
        }
    }

    /// The length of the longest play from `position`; `None` if play can go on for ever.
    pub fn level(&self, position: Position) -> Option<u64> {
        let Tables { order, longest_plays, .. } = &*self.tables;
        let level = Some(order.level(&self.graph, position)).filter(|&level| level != ENDLESS)?;
        if self.graph.has_splits() || self.graph.largest_heap().is_some() {
            return Some(longest_plays.get_or_init(|| splits::longest_plays(&self.graph, order))[position.index()]);
        }
        Some(level.into())
    }

    /// The length of the game when the winner hurries and the loser delays.
    ///
    /// `None` for a draw, in a scored game, and in a game with splits that was not [expanded](SolveOptions::expand_splits).
    pub fn remoteness(&self, position: Position) -> Option<u32> {
        if self.graph.is_scored() {
            return None;
        } else if position.loose_size().is_some() {
            return self.is_expanded().then(|| ends::outcome(self.graph.ending(position), self.tables.misere).1);
        }
        let (plain, index) = self.without_splits(position)?;
        plain.remoteness_table(self.tables.misere).get(index)
    }

    /// The misère Grundy value, which is 0 at a misère P-position and does not add in sums.
    ///
    /// `None` in a game with cycles, or with splits that were not [expanded](SolveOptions::expand_splits), and where a
    /// marked win or draw can be reached.
    pub fn misere_value(&self, position: Position) -> Option<Nimber> {
        if position.loose_size().is_some() {
            return Some(ends::value(self.graph.ending(position), true).into());
        }
        let is_defined = match self.results_ahead(position) {
            ResultsAhead::None => true,
            ResultsAhead::Losses => self.graph.loss_in_split().is_none(),
            ResultsAhead::WinsOrDraws => false,
        };
        let (plain, index) = self.without_splits(position)?;
        (is_defined && !self.has_cycle()).then(|| plain.misere_values()[index].into())
    }

    /// The genus; `None` where [`Self::misere_value`] is, and where any marked result can be reached.
    pub fn genus(&self, position: Position) -> Option<&Genus> {
        let (plain, index) = self.in_misere_sums(position)?;
        Some(plain.tables.genera.get_or_init(|| Genera::new(&plain.graph, &plain.tables.order)).get(index))
    }

    /// Whether `position` and all below it behave like misère Nim; `None` where [`Self::genus`] is.
    pub fn is_tame(&self, position: Position) -> Option<bool> {
        self.temper(position).map(|temper| temper != Temper::Wild)
    }

    /// The temper of `position`; `None` where [`Self::genus`] is.
    pub(crate) fn temper(&self, position: Position) -> Option<Temper> {
        if let Some(size) = position.loose_size() {
            return Some(Temper::of_nim_heap(size.into()));
        }
        let (plain, index) = self.in_misere_sums(position)?;
        let Tables { tempers, order, values, .. } = &*plain.tables;
        Some(tempers.get_or_init(|| misere::tempers(&plain.graph, order, values, plain.misere_values()))[index])
    }

    /// The marked results that play can reach from `position`.
    #[inline]
    pub(crate) fn results_ahead(&self, position: Position) -> ResultsAhead {
        self.tables.results_ahead.get(position.index()).copied().unwrap_or(ResultsAhead::None)
    }

    /// Whether some position has no Grundy value, because of a marked win or draw, scores or an extra turn. It takes linear time.
    pub(crate) fn lacks_values(&self) -> bool {
        self.tables.results_ahead.contains(&ResultsAhead::WinsOrDraws)
    }

    /// The same solution with the token on `start`.
    ///
    /// # Panics
    ///
    /// Panics if the game has no such position.
    #[must_use]
    pub fn with_start(&self, start: Position) -> Self {
        Self { graph: self.graph.with_start(start), tables: self.tables.clone() }
    }

    pub(crate) fn order(&self) -> &Order {
        &self.tables.order
    }

    /// The place of `position` in the order in which finite values were found; see [`LoopyValues::ranks`].
    pub(crate) fn rank(&self, position: Position) -> u32 {
        if self.has_cycle() { self.loopy().ranks[position.index()] } else { self.order().level(&self.graph, position) }
    }

    /// Whether play can come back to `from` after its move to `to`.
    pub(crate) fn can_return(&self, from: Position, to: Position) -> bool {
        self.strong_component(to).is_some_and(|component| self.strong_component(from) == Some(component))
    }

    /// In a game with cycles, a number that `position` shares with just those that it can reach and be reached from.
    pub(crate) fn strong_component(&self, position: Position) -> Option<u32> {
        (self.has_cycle() && position.loose_size().is_none())
            .then(|| self.tables.strong_components.get_or_init(|| self.graph.strong_components())[position.index()])
    }

    /// Whether the game has no splits, or was solved with them expanded.
    pub(crate) fn is_expanded(&self) -> bool {
        !self.graph.has_splits() || self.tables.expansion.is_some()
    }

    fn expansion(&self) -> Option<&Expansion> {
        self.tables.expansion.as_ref()
    }

    /// A solved game with no splits, and the index of `position` in it.
    fn without_splits(&self, position: Position) -> Option<(&Self, usize)> {
        if !self.graph.has_splits() {
            return Some((self, position.index()));
        }
        self.expansion().map(|expansion| (&expansion.solution, expansion.position(position).index()))
    }

    /// Like [`Self::without_splits`], but only for a position whose behaviour in misère sums is defined and known.
    fn in_misere_sums(&self, position: Position) -> Option<(&Self, usize)> {
        let is_defined = !self.has_cycle() && self.results_ahead(position) == ResultsAhead::None;
        if is_defined { self.without_splits(position) } else { None }
    }

    fn loopy(&self) -> &LoopyValues {
        let Tables { loopy, order, values, .. } = &*self.tables;
        loopy.get_or_init(|| LoopyValues::new(&self.graph, order, values.clone()))
    }

    fn remoteness_table(&self, misere: bool) -> &Remoteness {
        let Tables { remoteness, order, values, .. } = &*self.tables;
        remoteness[usize::from(misere)].get_or_init(|| Remoteness::new(&self.graph, order, values, misere))
    }

    fn misere_values(&self) -> &[u32] {
        self.tables.misere_values.get_or_init(|| levels::mex_values(&self.graph, &self.tables.order, true, false))
    }
}
