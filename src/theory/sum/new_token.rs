//! Makes a [`Token`], by whichever method gives the values of its game most cheaply.

use std::sync::Arc;

use super::searched::Searched;
use super::token::{Place, Token};
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::theory::graph::{Position, Ruleset};
use crate::theory::rules::{HeapRule, HeapValues, Rule};
use crate::theory::search::{Search, SearchedGame};
use crate::theory::solve::{Solution, SolveOptions};

impl Token {
    /// A token on `position` of a solved game, which reports will call `game`.
    ///
    /// # Panics
    ///
    /// The token's methods panic if the game has no such position.
    pub fn new(game: &str, solution: &Solution, position: Position) -> Self {
        let place = Place::Graph(solution.clone(), vec![position]);
        Self { game: game.into(), is_misere: solution.is_misere(), mover: solution.graph().player(position), place }
    }

    /// A token on `position` of a game that is [searched](crate::Search), and that reports will call `game`.
    ///
    /// It fails as a search for the position's value does. A misère sum fails if it meets an [ending](Ruleset::ending) of the game.
    pub fn from_ruleset<R>(game: &str, rules: R, position: R::Position, options: &SolveOptions) -> Result<Self>
    where
        R: Ruleset<Position: Send + Sync> + Send + Sync + 'static,
    {
        Self::from_search(game, &Search::new(rules, options), position)
    }

    /// Like [`Self::from_ruleset`], but it shares all that `search` finds out, and follows its options.
    pub fn from_search<R>(game: &str, search: &Search<R>, position: R::Position) -> Result<Self>
    where
        R: Ruleset<Position: Send + Sync> + Send + Sync + 'static,
    {
        let place = Place::Searched(Searched::new(SearchedGame::of_search(search.clone()).at(position), None)?);
        Ok(Self { game: game.into(), is_misere: search.is_misere(), mover: None, place })
    }

    /// A token on a position of a classic game. Heap games build no graph, so their heaps can be huge. Cram, Euclid and the
    /// games on a graph are searched, and so is Chomp if its graph is over the cap.
    pub fn from_rule(rule: &Rule, position: &str, options: &SolveOptions) -> Result<Self> {
        Self::from_rule_after(None, rule, position, options)
    }

    /// Like [`Self::from_rule`]. If `earlier` is a token of the same rule, what was computed for it is used where it will do.
    pub fn from_rule_after(
        earlier: Option<&Self>,
        rule: &Rule,
        position: &str,
        options: &SolveOptions,
    ) -> Result<Self> {
        let game = rule.to_string();
        let earlier =
            earlier.filter(|token| *token.game == game && token.is_misere == options.misere).map(|it| &it.place);
        let searched = || {
            let located = |error: Error| error.in_file(rule.recipe(position));
            Searched::new(rule.searched(position, options)?, Some(rule.clone())).map(Place::Searched).map_err(located)
        };
        let place = match (rule.heap_rule(), earlier) {
            (Some(heap_rule), _) => on_heaps(earlier, rule, heap_rule, position, options.max_positions)?,
            _ if rule.is_searched() => searched()?,
            (_, Some(Place::Graph(solution, _))) if let Some(start) = solution.graph().get(position) => {
                Place::Graph(solution.with_start(start), vec![start])
            }
            _ => match rule.graph(position, options.max_positions) {
                Ok(graph) => Place::Graph(graph.solve_with(options)?, vec![graph.require_start()?]),
                Err(error) if error.kind() == ErrorKind::TooLarge && rule.can_be_searched() => searched()?,
                Err(error) => return Err(error),
            },
        };
        Ok(Self { game: game.into(), is_misere: options.misere, mover: None, place })
    }

    /// The same token on the graph of its game, if that is searched and so has none yet.
    pub(crate) fn with_graph(&self, options: &SolveOptions) -> Result<Self> {
        let Some(searched) = self.searched() else { return Ok(self.clone()) };
        let too_large = format!("{}@{} is too large to build", self.game, searched.position.name());
        let cap = options.max_positions;
        let graph = searched.position.graph(cap).map_err(|stop| stop.error(too_large, cap))?;
        let graph = if searched.rule.is_some() { graph.with_recipe(&self.game) } else { graph };
        Ok(Self::new(&self.game, &graph.solve_with(options)?, graph.require_start()?))
    }
}

/// The place of the heaps that `position` spells. The table of an `earlier` place is used again if it reaches them.
fn on_heaps(
    earlier: Option<&Place>,
    rule: &Rule,
    heap_rule: &Arc<dyn HeapRule>,
    position: &str,
    cap: usize,
) -> Result<Place> {
    let heaps = rule.heaps(&**heap_rule, position)?;
    let largest = heaps.sizes.iter().copied().max().unwrap_or(0);
    let known = match earlier {
        Some(Place::Heaps(values, ..)) if values.reaches(largest) => Some(values.clone()),
        // Heaps that keep growing would otherwise have the table made again for each.
        Some(_) => HeapValues::new(heap_rule.clone(), largest.saturating_mul(2), cap).ok().map(Arc::new),
        None => None,
    };
    let values = known.map_or_else(|| HeapValues::new(heap_rule.clone(), largest, cap).map(Arc::new), Ok);
    let values = values.map_err(|computed| {
        let reason = match computed {
            0 => "no theorem gives it a period".to_owned(),
            _ => format!("no period is proved by its first {computed} values"),
        };
        let higher = Setting::MaxPositions.to(Choice::AnyNumber);
        Error::new(ErrorKind::TooLarge, format!("a heap of {largest} is too large for {rule}: {reason}"))
            .with_remedy(remedy!["allow more values and more work with ", higher, format!(", now {cap}")])
    })?;
    Ok(Place::Heaps(values, heaps, rule.clone()))
}
