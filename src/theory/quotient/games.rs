//! The games that a quotient is asked of, and the way from them to a [`Quotient`].

use indexmap::IndexMap;

use super::Quotient;
use super::finder::{Finder, HeapPieces, PiecesOf};
use super::limits::Halt;
use super::monoid::Element;
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::base::text::{listed, quoted};
use crate::theory::graph::Position;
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
    Graph(Solution, Vec<Position>),
    /// The heaps up to a size, or else until their period is proved.
    Heaps(Rule, Option<u64>),
}

impl QuotientGame {
    /// Every position of a solved game, which reports will call `name`.
    ///
    /// Fails if it has a cycle, a marked result, players or scores, since then its misère sums have no quotient.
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
        if graph.has_players() {
            return Err(graph.not_impartial("it has no misère quotient", "misere"));
        }
        let refuse = |what: &str, at: Position, help| {
            let text =
                format!("from {}, play can reach {what}, so the game has no misère quotient", quoted(&graph.shown(at)));
            Err(Error::new(ErrorKind::Undefined, text).with_help(help))
        };
        positions.sort_by_key(|&position| (solution.level(position).unwrap_or(u64::MAX), position));
        if let Some(&at) = positions.iter().find(|&&at| solution.level(at).is_none()) {
            return refuse("a cycle", at, "solve its sums one by one");
        }
        if let Some(&at) = positions.iter().rfind(|&&at| solution.results_ahead(at) != ResultsAhead::None) {
            let help = "remove the marks, or play the game by itself";
            return refuse("an ending that is marked with a result", at, help);
        }
        Ok(Self { name: name.to_owned(), positions: Positions::Graph(solution.clone(), positions) })
    }

    /// The heaps of a heap game up to a size. With no size, it is all heaps, if a period can be proved.
    pub fn heaps(rule: &Rule, up_to: Option<u64>) -> Result<Self> {
        let has_theorem = rule.rule_for_sequence(0, 1)?.values_to_prove(0, 1).is_some();
        if up_to.is_none() && !has_theorem {
            let text = format!("no theorem gives {rule} a period, so its heaps must end somewhere");
            let remedy = remedy!["name the largest with ", Setting::UpTo.to(Choice::AnyNumber)];
            return Err(Error::new(ErrorKind::Undefined, text).with_remedy(remedy));
        }
        Ok(Self { name: rule.to_string(), positions: Positions::Heaps(rule.clone(), up_to) })
    }
}

/// The positions of one graph that have been added, and their pieces.
#[derive(Default)]
struct AddedGraph {
    /// How many of the wanted positions those are.
    count: usize,
    pieces: PiecesOf<u32>,
}

impl AddedGraph {
    /// Adds the `positions` of a game, as far as that is possible.
    fn add(
        &mut self,
        finder: &mut Finder,
        solution: &Solution,
        positions: &[Position],
        cap: usize,
    ) -> Result<(), Halt> {
        let graph = solution.graph();
        let parts = |position| {
            let mut parts = Vec::new();
            graph.push_parts(position, &mut parts, cap).map(|()| parts)
        };
        for &position in positions {
            if !graph.is_split(position) {
                finder.add_below(position.0, &mut self.pieces, |from| graph.successors(Position(from)).map(parts))?;
            }
            self.count += 1;
        }
        Ok(())
    }

    /// The element of each position that has been added, by its index.
    fn elements(&self, finder: &Finder, solution: &Solution) -> Vec<Element> {
        let graph = solution.graph();
        let mut elements = vec![0; graph.position_count()];
        for position in solution.order().sorted.iter().copied().map(Position) {
            elements[position.index()] = if graph.is_split(position) {
                finder.monoid().product(graph.options(position).map(|part| elements[part.index()]))
            } else {
                finder.element(self.pieces.get(&position.0).copied().flatten())
            };
        }
        elements
    }
}

/// Finds the quotient of `games`. At a cap, the error tells of the quotient of the positions that came before.
pub(super) fn find(games: &[QuotientGame], options: &SolveOptions) -> Result<Quotient> {
    let mut finder = Finder::new(options);
    let mut graphs = Vec::new();
    let mut rules = Vec::new();
    let mut halt = None;
    for game in games {
        match &game.positions {
            Positions::Graph(solution, positions) if halt.is_none() => {
                let mut added = AddedGraph::default();
                halt = added.add(&mut finder, solution, positions, options.max_positions).err();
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
    let monoid = finder.monoid().clone();
    let names = monoid.names();
    let positions = IndexMap::default();
    let mut quotient = Quotient { subject, names, monoid, positions, shown: Vec::new(), heaps: None, period: None };
    let mut graphs = graphs.iter();
    let mut rules = rules.iter();
    let mut reached = Vec::new();
    for QuotientGame { name: game, positions } in games {
        let key = |name: &str| if games.len() > 1 { format!("{game}@{name}") } else { name.to_owned() };
        match positions {
            Positions::Graph(solution, all) => {
                let Some(added @ AddedGraph { count, .. }) = graphs.next() else { continue };
                let graph = solution.graph();
                if let Some(next) = all.get(*count).map(|&next| quoted(&graph.shown(next))) {
                    reached.push(format!(
                        "the {count} positions of {game} that come before {next}, from the ends of the game up"
                    ));
                }
                let elements = added.elements(&finder, solution);
                let mut done = all[..*count].to_vec();
                done.sort_unstable();
                quotient.positions.extend(done.iter().map(|&at| (key(graph.name(at)), elements[at.index()])));
                quotient.shown.extend(done.iter().map(|&at| key(&graph.shown(at))));
            }
            Positions::Heaps(_, up_to) => {
                let Some(heaps) = rules.next().map(|heaps| finder.heap_elements(heaps)) else { continue };
                let added = heaps.elements.len() as u64;
                let count = if halt.is_none() { up_to.map_or(added, |last| last + 1) } else { added };
                reached.extend(added.checked_sub(1).map(|last| format!("the heaps of {game} up to {last}")));
                let name = |heap: u64| key(&heap.to_string());
                quotient.positions.extend((0..count).filter_map(|heap| Some((name(heap), heaps.get(heap)?))));
                if games.len() > 1 {
                    quotient.shown.extend((0..count).map(name));
                } else {
                    quotient.period = heaps.period.or_else(|| observed_period(&heaps.elements));
                    quotient.heaps = Some(heaps);
                }
            }
        }
    }
    let Some(halt) = halt else { return Ok(quotient) };
    let error = finder.error(halt, &format!("the misère quotient of {}", quotient.subject));
    let so_far = format!("it is finite for {}, with order {}", listed(reached, 5), quotient.order());
    let lists = ["generators", "relations", "P-portion"].into_iter().zip(quotient.presentation(40));
    Err(error.with_details([so_far]).with_details(lists.map(|(title, list)| format!("{title}: {list}"))))
}

impl Solution {
    /// The name of the element of each position, in the misère quotient of the whole game. It is found on first use.
    pub(crate) fn quotient_elements(&self) -> Result<&[String]> {
        self.quotient_table(|options| {
            let quotient = Quotient::new(&[QuotientGame::graph("the game", self)?], options)?;
            Ok(quotient.positions().map(|(_, element)| quotient.element_name(element).to_owned()).collect())
        })
    }
}
