//! Sums of games: each turn, a player moves in exactly one of them.
//!
//! A sum has as many positions as the product of its components' positions, so it is built as a graph only when nothing
//! else will do. A [`Sum`] holds one [`Token`] for each component, and works from the values of those.

mod board_moves;
mod by_quotient;
mod decide;
mod decision;
mod new_token;
mod on_board;
mod pieces;
mod playable;
mod product;
mod pruned;
mod race;
mod search;
mod searched;
mod token;
mod wild;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use by_quotient::QuotientWorking;
use by_quotient::SumQuotient;
pub use decision::Method;
use pieces::Expanded;
pub use token::Token;
pub(crate) use token::{Place, Step};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::move_text;
use crate::theory::graph::{Play, Player, Position};
use crate::theory::solve::{Solution, SolveOptions};
use crate::theory::value::{Nimber, Outcome, Score, Value};

/// The most positions that a sum may have to be built just for its remoteness. That many take a moment.
///
/// Remoteness does not add, so the fastest win or the longest defence can be found only in the whole sum.
const SMALL_SUM: usize = 20_000;

/// Several games side by side. Tokens may share a position, and never block each other.
///
/// ```
/// use grundy::{Rule, SolveOptions, Sum, Token};
///
/// let nim: Rule = "nim".parse()?;
/// let heap = |size| Token::from_rule(&nim, size, &SolveOptions::new());
/// let answer = Sum::new([heap("7")?, heap("9")?, heap("12")?, heap("15")?]).solve()?;
/// assert_eq!(answer.value, 13);
/// let targets: Vec<_> = answer.winning_moves.iter().map(|step| step.to.as_str()).collect();
/// assert_eq!(targets, ["4", "1", "2"]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sum {
    tokens: Vec<Token>,
    /// The misère quotient, once it has been needed. Unless a game is searched, it serves for every later position too.
    quotient: OnceLock<Arc<SumQuotient>>,
}

/// A move in one component of a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SumMove {
    /// The component, from 0.
    pub component: usize,
    /// The position that the token leaves; from a split, the part that moves.
    pub from: String,
    /// The position that it reaches.
    pub to: String,
    /// The name of the move, if it has one.
    pub label: Option<String>,
    /// The normal-play value of the component after the move, if it is finite. In a searched game, it is there
    /// only if the search has found it.
    pub value: Option<Nimber>,
    pub(crate) step: Step,
    /// Its two ends as they are shown to a person, if the game has labels.
    shown: Option<[String; 2]>,
}

impl SumMove {
    /// The two ends of the move as they are shown to a person.
    pub(crate) fn shown_ends(&self) -> [&str; 2] {
        self.shown.as_ref().map_or([&self.from, &self.to], |[from, to]| [from, to])
    }
}

/// As `9 -> 4 (take 5)`. Positions are [shown](crate::GameGraph::shown) by their labels.
impl fmt::Display for SumMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = self.shown_ends();
        f.pad(&move_text(from, to, self.label.as_deref()))
    }
}

/// Who wins a [`Sum`], and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SumSolution {
    /// The normal-play value, also under misère play.
    pub value: Value,
    /// Who wins. A scored game has a [`score`](Self::score) instead, and this takes one above 0 for a win of the first player.
    pub outcome: Outcome,
    /// If the sum is one scored game, the first player's score with best play, when its [mover](Sum::mover) begins.
    pub score: Option<Score>,
    /// The moves that keep that score.
    pub best_moves: Vec<SumMove>,
    /// How that was decided.
    pub method: Method,
    /// The moves that win. With cycles, following any of these is certain to end the game.
    pub winning_moves: Vec<SumMove>,
    /// With cycles, the other moves to a P-position: they keep the win, but may let play go round for ever.
    pub waiting_moves: Vec<SumMove>,
    /// False if there may be more winning moves, in a huge heap or a searched game. One is listed even then.
    pub is_complete: bool,
    /// False if the winning moves were [not asked for](SolveOptions::value_only).
    pub has_moves: bool,
}

impl SumSolution {
    /// In a misère sum of tame games, whether all of them play like heaps of 0 or 1.
    ///
    /// That is the one case in which the outcome is not that of normal play.
    pub(crate) fn is_all_fickle(&self) -> bool {
        (self.value.finite() == Some(Nimber::ZERO)) != (self.outcome == Outcome::P)
    }
}

impl Sum {
    /// The sum of the tokens' games.
    pub fn new(tokens: impl IntoIterator<Item = Token>) -> Self {
        Self { tokens: tokens.into_iter().collect(), quotient: OnceLock::new() }
    }

    /// The components, in order.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The normal-play value: the XOR of the components' values.
    pub fn value(&self) -> Value {
        Value::total(self.tokens.iter().map(Token::value))
    }

    /// Solves the sum under the rules that its tokens were made for: normal play, or misère play if they all were,
    /// or if a game [states](crate::GameGraph::stated_play) it.
    ///
    /// Fails if some were made for one and some for the other. [`Self::solve_with`] takes any tokens.
    pub fn solve(&self) -> Result<SumSolution> {
        let is_misere = self.tokens.iter().any(|token| token.is_misere);
        if is_misere && !self.tokens.iter().all(|token| token.is_misere) {
            if self.stating(Play::Misere).is_some() {
                return self.solve_with(&SolveOptions::new());
            }
            let text = "some games of this sum were solved for misère play, and some for normal play";
            return Err(Error::new(ErrorKind::Undefined, text).with_help("say which is meant, with `Sum::solve_with`"));
        }
        self.solve_with(&SolveOptions::new().misere(is_misere))
    }

    /// Solves the sum under the given rules. The play is misère if they say so, or if a game [states](crate::GameGraph::stated_play) it.
    ///
    /// Fails if a search passes the cap, and under misère play the quotient does too.
    /// The winning moves fail if a searched game is not [shown to end](crate::Search::winning_moves).
    /// It also fails if one of several games can reach an
    /// [ending](crate::Ending) that is marked as a win or a draw, or under misère play as any result; if one of several has
    /// players or scores; and if the options leave the play to games that state different ones.
    pub fn solve_with(&self, options: &SolveOptions) -> Result<SumSolution> {
        let options = &*self.under_stated_play(options)?;
        if self.alone(options).is_none() {
            self.require_addable(options.misere)?;
        }
        options.progress.phase("sum", None);
        let mut decision = self.checked(decide::decide(self, options))?;
        if options.value_only {
            decision = decision::Decision::new(decision.outcome, decision.method);
        }
        self.confirm_winning(&decision.winning)?;
        // One game's winning moves come fastest first, if it is small enough to find that out.
        let is_unordered = self.tokens.len() == 1
            && self.tokens[0].searched().is_none()
            && !self.alone(options).is_some_and(|(solution, _)| solution.is_expanded());
        if is_unordered
            && decision.winning.len() > 1
            && let Some(Expanded { solution, moves }) = self.expanded_if_small(options)
        {
            let reached: foldhash::HashMap<_, _> = moves.into_iter().map(|(_, step, to)| (step, to)).collect();
            decision.winning.sort_by_cached_key(|(_, step)| reached.get(step).and_then(|&to| solution.remoteness(to)));
        }
        let described = |steps: Vec<(usize, Step)>| {
            let runs = steps.chunk_by(|a, b| a.0 == b.0);
            runs.flat_map(|run| self.describe_all(run[0].0, run.iter().map(|&(_, step)| step))).collect()
        };
        let scored = self.scored().and_then(|(solution, at, mover)| Some((solution.score_with(at, mover)?, mover)));
        self.checked(Ok(SumSolution {
            value: self.value(),
            outcome: scored.map_or(decision.outcome, |(score, mover)| mover.outcome_of(score)),
            score: scored.map(|(score, _)| score),
            best_moves: if options.value_only { Vec::new() } else { self.scoring_moves() },
            method: decision.method,
            winning_moves: described(decision.winning),
            waiting_moves: described(decision.waiting),
            is_complete: decision.is_complete,
            has_moves: !options.value_only,
        }))
    }

    /// The `result` of some work on the sum, unless the rules of a searched game have failed meanwhile.
    fn checked<T>(&self, result: Result<T>) -> Result<T> {
        self.tokens.iter().filter_map(Token::searched).try_for_each(|searched| searched.position.check_failure())?;
        result
    }

    /// Fails unless the searched games are sure to end, so that the `winning` moves really win. Even a game that has none
    /// of them counts, since the opponent could go round a cycle there. The searched games then keep their moves.
    fn confirm_winning(&self, winning: &[(usize, Step)]) -> Result<()> {
        if winning.is_empty() || !self.has_searched_game() {
            return Ok(());
        }
        let mut chosen = vec![Vec::new(); self.tokens.len()];
        for &(component, step) in winning {
            if let Step::Searched(index) = step {
                chosen[component].push(index);
            }
        }
        for (token, mut indices) in self.tokens.iter().zip(chosen) {
            if let Some(searched) = token.searched() {
                indices.sort_unstable();
                searched.position.require_end(&indices)?;
                searched.keep_winning(&indices)?;
            }
        }
        Ok(())
    }

    /// Every move in one component. A huge heap or searched game has too many to take them all. They end early if the
    /// game's rules [fail](crate::Ruleset::check_failure).
    ///
    /// # Panics
    ///
    /// Panics if there is no such component.
    pub fn moves(&self, component: usize) -> impl Iterator<Item = SumMove> {
        self.describe_all(component, self.tokens[component].steps())
    }

    /// `step` in words, with its component if there are several.
    pub fn name_move(&self, step: &SumMove) -> String {
        if self.tokens().len() == 1 { step.to_string() } else { format!("in #{}: {step}", step.component + 1) }
    }

    /// The sum after one of its own moves. Fails for a split of more than a million parts, and if the search for
    /// the new value of a searched game passes its cap.
    ///
    /// # Panics
    ///
    /// May panic if `step` is a move of another sum, or of this one in another position.
    pub fn after(&self, step: &SumMove) -> Result<Self> {
        let mut tokens = self.tokens.clone();
        tokens[step.component] = tokens[step.component].after(step.step)?;
        let quotient = if self.has_searched_game() { OnceLock::new() } else { self.quotient.clone() };
        Ok(Self { tokens, quotient })
    }

    /// A winning move, else one that keeps a draw, else the longest defence, as far as remoteness is known.
    /// In a scored game, it keeps the score. `None` if the game is over.
    pub fn best_move(&self, options: &SolveOptions) -> Result<Option<SumMove>> {
        let options = &*self.under_stated_play(options)?;
        if self.scored().is_some() && !options.misere {
            return Ok(self.scoring_moves().into_iter().next());
        }
        if let Some((solution, position)) = self.alone(options)
            && (!solution.graph().has_splits() || self.tokens[0].must_play_alone(options.misere))
        {
            let best = solution.best_move_in_play(position);
            return Ok(best.map(|step| self.describe(0, Step::Graph { slot: 0, step })));
        }
        self.require_addable(options.misere)?;
        let step = match self.expanded_if_small(options) {
            Some(expanded) => expanded.best_step(),
            None => {
                let answer = self.solve_with(&options.clone().value_only(false))?;
                match answer.outcome {
                    Outcome::N => return Ok(answer.winning_moves.into_iter().next()),
                    Outcome::Draw if options.misere => {
                        Expanded::new(self, true, options.max_positions).ok().and_then(Expanded::best_step)
                    }
                    Outcome::Draw => self.step_keeping_draw(),
                    Outcome::P => self.steps().next(),
                }
            }
        };
        self.checked(Ok(step.map(|(component, step)| self.describe(component, step))))
    }

    /// A move that keeps the draw of a sum under normal play. The first component with an infinite value always has one.
    fn step_keeping_draw(&self) -> Option<(usize, Step)> {
        let component = self.tokens.iter().position(|token| token.nimber().is_none())?;
        let others = self.tokens.iter().enumerate().filter(|&(index, _)| index != component);
        let others = Value::total(others.map(|(_, token)| token.value()));
        let token = &self.tokens[component];
        let keeps_draw = |&step: &Step| {
            token.after(step).is_ok_and(|next| {
                next.nimber().is_none()
                    && (others.finite().is_none() || (next.value() ^ others.clone()).outcome() == Outcome::Draw)
            })
        };
        token.steps().find(keeps_draw).map(|step| (component, step))
    }

    pub(crate) fn has_searched_game(&self) -> bool {
        self.tokens.iter().any(|token| token.searched().is_some())
    }

    /// The working of a sum that its quotient has decided.
    pub(crate) fn quotient_working(&self, options: &SolveOptions) -> Option<QuotientWorking> {
        self.quotient.get()?.working(&self.tokens, options.max_positions)
    }

    /// Who makes the next move, if the sum is one game with players. Where either could, it is the first.
    pub fn mover(&self) -> Option<Player> {
        let [token] = &self.tokens[..] else { return None };
        token.opener()
    }

    /// The solution, the position and the player to move, if the sum is one scored game.
    pub(crate) fn scored(&self) -> Option<(&Solution, Position, Player)> {
        let mover = self.mover()?;
        let (solution, position) = self.tokens[0].on_graph()?;
        solution.graph().is_scored().then_some((solution, position, mover))
    }

    /// The moves that keep the score, if the sum is one scored game.
    fn scoring_moves(&self) -> Vec<SumMove> {
        let Some((solution, position, mover)) = self.scored() else { return Vec::new() };
        let steps = solution.best_moves_with(position, mover).into_iter().map(|step| Step::Graph { slot: 0, step });
        self.describe_all(0, steps).collect()
    }

    /// The whole sum solved as one game, if it is small and has no marked results that would be lost there.
    fn expanded_if_small(&self, options: &SolveOptions) -> Option<Expanded> {
        self.require_addable(options.misere).ok()?;
        // So many games have more positions than that, even if each has just one move.
        if self.tokens.iter().filter(|token| token.steps().next().is_some()).count() > SMALL_SUM {
            return None;
        }
        // The moves of a searched game take far longer to make than those of a graph.
        let small = if self.has_searched_game() { SMALL_SUM / 20 } else { SMALL_SUM };
        if self.tokens.iter().any(|token| token.searched().is_some() && token.steps().nth(small).is_some()) {
            return None;
        }
        Expanded::new(self, options.misere, small.min(options.max_positions)).ok()
    }

    /// The solution that already answers for the sum, if there is one token and it was solved by these rules.
    pub(crate) fn alone(&self, options: &SolveOptions) -> Option<(&Solution, Position)> {
        let [token] = &self.tokens[..] else { return None };
        token.on_graph().filter(|(solution, _)| solution.is_misere() == options.misere)
    }

    /// Every move. Games with cycles come first: one of them keeps any draw, and a heap's moves may be beyond counting.
    fn steps(&self) -> impl Iterator<Item = (usize, Step)> {
        let mut components: Vec<usize> = (0..self.tokens.len()).collect();
        components.sort_by_key(|&component| !self.tokens[component].has_cycle());
        components.into_iter().flat_map(|component| self.tokens[component].steps().map(move |step| (component, step)))
    }

    fn describe(&self, component: usize, step: Step) -> SumMove {
        self.describe_all(component, std::iter::once(step)).next().expect("there is one move")
    }

    /// The public form of some moves in one component, with the names of their positions.
    pub(crate) fn describe_all(
        &self,
        component: usize,
        steps: impl Iterator<Item = Step>,
    ) -> impl Iterator<Item = SumMove> {
        let token = &self.tokens[component];
        let before = token.nimber();
        steps.map(move |step| {
            let (from, to, label) = token.describe(step);
            let value = token.nimber_after(before, step);
            SumMove { component, from, to, label, value, step, shown: token.shown_ends(step) }
        })
    }
}
