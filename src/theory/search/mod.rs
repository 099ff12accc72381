//! Values without a graph, for games that are too large to build.
//!
//! Most positions of a game have no bearing on the value of its start. [`Search`] visits only those that it needs for a
//! proof, and remembers what it has ruled out for each.

mod frame;
mod knowledge;
mod position;
mod run;
mod table;
mod team;
mod termination;
mod unpruned;
mod worker;

use std::fmt;
use std::sync::Arc;

use knowledge::Question;
pub(crate) use position::{BoardView, GraphElement, SearchedGame, SearchedMove, SearchedPosition};
pub(crate) use run::Goal;
use run::Run;
use table::Table;
use team::Unfinished;

use crate::base::error::{Error, Remedy, Result, Setting, remedy};
use crate::base::text::listed;
use crate::theory::graph::{Ruleset, Stop};
use crate::theory::solve::SolveOptions;
use crate::theory::value::{Nimber, Outcome};

const TOO_LARGE: &str = "the game is too large to search";

/// Finds the values and the winning moves of a [`Ruleset`] by a pruned search.
///
/// What one question finds out is kept for the next. Each may store up to `max_positions` more positions, and past that it
/// fails with the values that it has ruled out. Asking again goes on from there. It also fails if it meets a cycle, or an
/// ending that is marked as a draw or, under normal play, as a win, and if the rules [fail](Ruleset::check_failure).
///
/// A cycle that it does not meet makes no answer wrong. Rules that promise to [always end](Ruleset::always_ends) are searched
/// faster, since they need no such care.
///
/// Answers do not depend on the number of threads, though whether a cycle is met may. The time can be exponential in the
/// length of the game, and the hooks [`parts`](Ruleset::parts), [`canonical`](Ruleset::canonical) and
/// [`difficulty`](Ruleset::difficulty) cut it down most.
///
/// ```
/// use grundy::{Outcome, Search, SolveOptions, Wythoff};
///
/// let search = Search::new(Wythoff, &SolveOptions::new());
/// assert_eq!(search.value(&[10, 7])?.get(), 15);
/// assert_eq!(search.outcome(&[10, 6])?, Outcome::P);
/// assert_eq!(search.winning_moves(&[10, 7])?, [([6, 0], [4, 7]), ([0, 1], [10, 6]), ([3, 3], [7, 4])]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Search<R: Ruleset> {
    rules: Arc<R>,
    options: SolveOptions,
    /// One for each [`Goal`].
    tables: Arc<[Table<R::Position>; 3]>,
    is_on_one_thread: bool,
}

impl<R: Ruleset<Position: Send + Sync> + Send + Sync> Search<R> {
    /// A search that knows nothing yet. Of the options, it follows `misere`, `max_positions` and `progress`.
    pub fn new(rules: R, options: &SolveOptions) -> Self {
        let rules = Arc::new(rules);
        let tables = Arc::new(std::array::from_fn(|_| Table::new()));
        Self { rules, options: options.clone(), tables, is_on_one_thread: false }
    }

    /// Keeps the search on the calling thread, for rules that gain nothing from others.
    #[must_use]
    pub fn on_one_thread(self) -> Self {
        Self { is_on_one_thread: true, ..self }
    }

    /// The rules that are searched.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Whether it tells who wins under misère play.
    pub fn is_misere(&self) -> bool {
        self.options.misere
    }

    /// The number of positions that are stored. With several threads, it differs a little from run to run.
    pub fn positions_stored(&self) -> usize {
        self.tables.iter().map(Table::len).sum()
    }

    /// The cycle that has made a question fail, if one has. Play leads from each position to the next, or to a sum that has it
    /// as a part, and from the last to the first. They are in their [canonical](Ruleset::canonical) forms.
    pub fn cycle(&self) -> Option<Vec<R::Position>> {
        self.tables.iter().map(Table::cycle).find(|cycle| !cycle.is_empty())
    }

    /// The Grundy value of `position`. It is that of normal play, whatever the options say.
    pub fn value(&self, position: &R::Position) -> Result<Nimber> {
        self.values([position.clone()]).map(|values| values[0])
    }

    /// Who wins from `position`. That is often far less work than its value.
    pub fn outcome(&self, position: &R::Position) -> Result<Outcome> {
        let found = self.run(self.goal()).answer(position.clone(), Question::Is(0), self.threads());
        let value = found.map_err(|it| it.stop.search_error(TOO_LARGE, self.options.max_positions))?;
        Ok(Outcome::lost_if(value == Some(0)))
    }

    /// The misère value of `position`, in a game that is known to end and has no marked endings.
    pub(crate) fn misere_value(&self, position: &R::Position) -> Result<Nimber> {
        let found = self.run(Goal::MisereOutcomes).answer(position.clone(), Question::Value, self.threads());
        let value = found.map_err(|it| it.stop.search_error(TOO_LARGE, self.options.max_positions))?;
        Ok(Nimber::new(value.unwrap_or_default()))
    }

    /// Every move from `position` that wins, with the position that it reaches, in the order of [`Ruleset::moves`].
    ///
    /// Following these moves is certain to end the game. To show that, it visits every position that play can reach, and fails
    /// at a cycle, unless the rules [always end](Ruleset::always_ends) or the moves lower the [difficulty](Ruleset::difficulty).
    pub fn winning_moves(&self, position: &R::Position) -> Result<Vec<(R::Move, R::Position)>> {
        let options = self.rules.moves(position).map(|(step, to)| ((step, to.clone()), to));
        let moves = self.having(options, 0, self.goal(), usize::MAX)?;
        if !moves.is_empty() {
            self.require_end(position, moves.iter().map(|(_, to)| to.clone()))?;
        }
        Ok(moves)
    }

    /// Fails unless a player who keeps to moves like those from `position` to the `chosen` options is sure to end the game.
    fn require_end(&self, position: &R::Position, chosen: impl Iterator<Item = R::Position>) -> Result<()> {
        if self.rules.always_ends() {
            return Ok(());
        }
        let what = "a winning move needs play to end, and showing that it does is too much work";
        let other = remedy![", or if the game cannot have a cycle, say so with ", Setting::AlwaysEnds];
        let run = self.run(Goal::Termination);
        run.require_end(position, chosen, self.threads()).map_err(|stop| self.error(stop, what, other))
    }

    /// The values of several positions, under one cap.
    pub(crate) fn values(&self, positions: impl IntoIterator<Item = R::Position>) -> Result<Vec<Nimber>> {
        let run = self.run(Goal::Values);
        let mut values = Vec::new();
        for position in positions {
            let value =
                run.answer(position, Question::Value, self.threads()).map_err(|Unfinished { stop, ruled_out }| {
                    let so_far = match &ruled_out[..] {
                        [] => "no value is ruled out so far".to_owned(),
                        values => format!("values ruled out so far: {}", listed(values, 64)),
                    };
                    let details = matches!(stop, Stop::OverCap(_)).then_some(so_far);
                    stop.search_error(TOO_LARGE, self.options.max_positions).with_details(details)
                })?;
            values.push(Nimber::new(value.unwrap_or_default()));
        }
        self.rules.check_failure()?;
        Ok(values)
    }

    /// The value of `position`, if it is known with no more search.
    pub(crate) fn value_so_far(&self, position: R::Position) -> Option<Nimber> {
        let table = &self.tables[Goal::Values as usize];
        let run = Run::new(&*self.rules, table, Goal::Values, 0, &self.options.progress);
        let mut open = Vec::new();
        let value = run.take_apart(position, &table.view(), &mut open).ok()?;
        (open.is_empty() && self.rules.check_failure().is_ok()).then_some(Nimber::new(value))
    }

    /// The steps of the first `most` of those `options` whose position has this value, under one cap.
    pub(crate) fn having<T>(
        &self,
        options: impl Iterator<Item = (T, R::Position)>,
        value: u64,
        goal: Goal,
        most: usize,
    ) -> Result<Vec<T>> {
        let run = self.run(goal);
        let mut found = Vec::new();
        for (step, position) in options {
            let answer = run.answer(position, Question::Is(value), self.threads()).map_err(|it| {
                let other = remedy![", or leave them out with ", Setting::ValueOnly];
                self.error(it.stop, "finding the winning moves is too much work", other)
            })?;
            if answer == Some(value) {
                found.push(step);
            }
            if found.len() == most {
                break;
            }
        }
        self.rules.check_failure()?;
        Ok(found)
    }

    /// The goal of a question about who wins.
    fn goal(&self) -> Goal {
        if self.options.misere { Goal::MisereOutcomes } else { Goal::Values }
    }

    fn run(&self, goal: Goal) -> Run<'_, R> {
        let SolveOptions { max_positions, progress, .. } = &self.options;
        progress.phase("search", None);
        Run::new(&self.rules, &self.tables[goal as usize], goal, *max_positions, progress)
    }

    fn threads(&self) -> usize {
        if self.is_on_one_thread { 1 } else { rayon::current_num_threads() }
    }

    /// The error for a search that has stopped. If that is at the cap, it says `what` could not be done, and adds an `other` remedy.
    fn error(&self, stop: Stop, what: &str, other: Remedy) -> Error {
        if let Stop::Failed(error) = stop {
            return error;
        }
        let error = stop.search_error(what, self.options.max_positions);
        let remedy = remedy![error.message().remedy.clone(), other];
        error.with_remedy(remedy)
    }
}

/// Clones share all that any of them finds out.
impl<R: Ruleset> Clone for Search<R> {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), options: self.options.clone(), tables: self.tables.clone(), ..*self }
    }
}

impl<R: Ruleset> fmt::Debug for Search<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Search({} positions)", self.tables.iter().map(Table::len).sum::<usize>())
    }
}
