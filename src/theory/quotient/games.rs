//! The games that a quotient is asked of, and the way from them to a [`Quotient`].

use foldhash::HashMap;

use super::Quotient;
use super::finder::{Finder, HeapPieces, PiecesOf};
use super::limits::Halt;
use super::monoid::Element;
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::base::text::{listed, quoted};
use crate::theory::graph::{GameGraph, Position};
use crate::theory::rules::{Rule, observed_period};
use crate::theory::solve::{ResultsAhead, Solution, SolveOptions};

/// One of the games whose sums a [`Quotient`] decides.
#[derive(Clone, Debug)]
pub struct QuotientGame {
    name: String,
    positions: Positions,
}

#[derive(Clone, Debug)]
enum Positions {
    /// Some positions of a graph, each after all that it can reach.
    Graph(GameGraph, Vec<Position>),
    /// The heaps up to a size, or else until their period is proved.
    Heaps(Rule, Option<u64>),
}

impl QuotientGame {
    /// Every position of a solved game, which reports will call `name`.
    ///
    /// Fails if it has a cycle or a marked result, since then its misère sums have no quotient.
    pub fn graph(name: &str, solution: &Solution) -> Result<Self> {
        Self::of_positions(name, solution, solution.graph().positions().collect())
    }

    /// Like [`Self::graph`], with only `top` and the positions that it can reach.
    ///
    /// # Panics
    ///
    /// Panics if the game has no such position.
    pub fn below(name: &str, solution: &Solution, top: Position) -> Result<Self> {
        let graph = solution.graph();
        let reached = graph.reach([top], usize::MAX, |from| graph.options(from));
        Self::of_positions(name, solution, reached.into_iter().map(|(position, _)| position).collect())
    }

    fn of_positions(name: &str, solution: &Solution, mut positions: Vec<Position>) -> Result<Self> {
        let graph = solution.graph();
        let refuse = |what: &str, at: Position, help| {
            let text =
                format!("from {}, play can reach {what}, so the game has no misère quotient", quoted(&graph.shown(at)));
            Err(Error::new(ErrorKind::Undefined, text).with_help(help))
        };
        positions.sort_by_key(|&position| (solution.level(position).unwrap_or(u64::MAX), position));
        if let Some(&at) = positions.iter().find(|&&position| solution.level(position).is_none()) {
            return refuse("a cycle", at, "solve its sums one by one");
        } else if let Some(&at) =
            positions.iter().rfind(|&&position| solution.results_ahead(position) != ResultsAhead::None)
        {
            return refuse(
                "an ending that is marked with a result",
                at,
                "remove the marks, or play the game by itself",
            );
        }
        Ok(Self { name: name.to_owned(), positions: Positions::Graph(graph.clone(), positions) })
    }

    /// The heaps of a heap game up to a size. With no size, it is all heaps, if a period can be proved.
    pub fn heaps(rule: &Rule, up_to: Option<u64>) -> Result<Self> {
        let has_theorem = rule.rule_for_sequence(0, 1)?.values_to_prove(0, 1).is_some();
        if up_to.is_none() && !has_theorem {
            return Err(Error::new(
                ErrorKind::Undefined,
                format!("no theorem gives {rule} a period, so its heaps must end somewhere"),
            )
            .with_remedy(remedy!["name the largest with ", Setting::UpTo.to(Choice::AnyNumber)]));
        }
        Ok(Self { name: rule.to_string(), positions: Positions::Heaps(rule.clone(), up_to) })
    }
}

/// The positions of one graph that have been added, and their pieces.
struct AddedGraph<'a> {
    graph: &'a GameGraph,
    done: &'a [Position],
    pieces: PiecesOf<u32>,
}

impl AddedGraph<'_> {
    fn element_of_each(&self, finder: &Finder) -> HashMap<Position, Element> {
        let mut elements = HashMap::default();
        for &position in self.done {
            let own = finder.element(self.pieces.get(&position.0).copied().flatten());
            elements.insert(position, own);
        }
        // A split has the level of its parts together, and may come before a part that is all of it.
        let mut splits: Vec<_> = self.done.iter().copied().filter(|&position| self.graph.is_split(position)).collect();
        splits.iter().for_each(|split| _ = elements.remove(split));
        while let Some(&split) = splits.last() {
            let height = splits.len();
            let own = |part: Position| {
                Some(finder.element(self.pieces.get(&part.0).copied().flatten())).filter(|_| !self.graph.is_split(part))
            };
            let parts: Vec<_> =
                self.graph.options(split).map(|part| own(part).or(elements.get(&part).copied()).ok_or(part)).collect();
            splits.extend(parts.iter().filter_map(|part| part.err()));
            if splits.len() == height {
                elements.insert(split, finder.monoid().product(parts.into_iter().flatten()));
                splits.pop();
            }
        }
        elements
    }
}

/// Adds the `positions` of a graph. Also returns why that has halted, if it has.
fn add_graph<'a>(
    finder: &mut Finder,
    graph: &'a GameGraph,
    positions: &'a [Position],
    cap: usize,
) -> (AddedGraph<'a>, Option<Halt>) {
    let parts = |position| {
        let mut parts = Vec::new();
        graph.push_parts(position, &mut parts, cap).map(|()| parts)
    };
    let mut pieces = PiecesOf::default();
    for (index, position) in positions.iter().enumerate().filter(|(_, position)| !graph.is_split(**position)) {
        if let Err(halt) = finder.add_below(position.0, &mut pieces, |from| graph.successors(Position(from)).map(parts))
        {
            return (AddedGraph { graph, done: &positions[..index], pieces }, Some(halt));
        }
    }
    (AddedGraph { graph, done: positions, pieces }, None)
}

/// Finds the quotient of `games`. At a cap, the error tells of the quotient of the positions that came before.
pub(super) fn find(games: &[QuotientGame], options: &SolveOptions) -> Result<Quotient> {
    let mut finder = Finder::new(options);
    let mut graphs = Vec::new();
    let mut rules = Vec::new();
    let mut halt = None;
    for game in games {
        match &game.positions {
            Positions::Graph(graph, positions) if halt.is_none() => {
                let added;
                (added, halt) = add_graph(&mut finder, graph, positions, options.max_positions);
                graphs.push(added);
            }
            Positions::Graph(..) => {}
            Positions::Heaps(rule, up_to) => {
                let rule = rule.rule_for_sequence(up_to.unwrap_or(0), options.max_positions.div_ceil(10))?;
                rules.push(HeapPieces::new(rule, up_to.unwrap_or(u64::MAX)));
            }
        }
    }
    let halt = halt.or_else(|| finder.add_heaps(&mut rules).err());
    finder.verify()?;
    let subject = listed(games.iter().map(|game| &game.name), 5);
    let mut quotient = Quotient::of_monoid(subject, finder.monoid().clone());
    let mut graphs = graphs.iter();
    let mut rules = rules.iter();
    let mut reached = Vec::new();
    for game in games {
        let key = |name: &str| if games.len() > 1 { format!("{}@{name}", game.name) } else { name.to_owned() };
        match (&game.positions, &mut graphs, &mut rules) {
            (Positions::Graph(graph, all), graphs, _) => {
                let Some(added) = graphs.next() else { continue };
                let elements = added.element_of_each(&finder);
                let mut done = added.done.to_vec();
                if let Some(&next) = all.get(done.len()) {
                    let next = quoted(&graph.shown(next));
                    reached.push(format!(
                        "the {} positions of {} that come before {next}, from the ends of the game up",
                        done.len(),
                        game.name
                    ));
                }
                done.sort_unstable();
                quotient.positions.extend(done.iter().map(|&at| (key(graph.name(at)), elements[&at])));
                quotient.shown.extend(done.iter().map(|&at| key(&graph.shown(at))));
            }
            (Positions::Heaps(_, up_to), _, rules) => {
                let Some(heaps) = rules.next().map(|heaps| finder.heap_elements(heaps)) else { continue };
                let added = heaps.elements.len() as u64;
                let count = up_to.filter(|_| halt.is_none()).map_or(added, |last| last + 1);
                reached.extend(added.checked_sub(1).map(|last| format!("the heaps of {} up to {last}", game.name)));
                quotient
                    .positions
                    .extend((0..count).filter_map(|heap| Some((key(&heap.to_string()), heaps.get(heap)?))));
                quotient.shown.extend((0..count).filter(|_| games.len() > 1).map(|heap| key(&heap.to_string())));
                if games.len() == 1 {
                    quotient.period = heaps.period.or_else(|| observed_period(&heaps.elements));
                    quotient.heaps = Some(heaps);
                }
            }
        }
    }
    let Some(halt) = halt else { return Ok(quotient) };
    let error = finder.error(halt, &format!("the misère quotient of {}", quotient.subject));
    let [generators, relations, lost] = quotient.presentation(40);
    let so_far = format!("it is finite for {}, with order {}", listed(reached, 5), quotient.order());
    Err(error.with_details([
        so_far,
        format!("generators: {generators}"),
        format!("relations: {relations}"),
        format!("P-portion: {lost}"),
    ]))
}

impl Solution {
    /// The name of the element of each position, in the misère quotient of the whole game. It is found on first use.
    pub(crate) fn quotient_elements(&self) -> Result<&[String]> {
        let find = |options: &SolveOptions| {
            let quotient = Quotient::new(&[QuotientGame::graph("the game", self)?], options)?;
            Ok(quotient.positions().map(|(_, element)| quotient.element_name(element).to_owned()).collect())
        };
        self.quotient_table(find)
    }
}
