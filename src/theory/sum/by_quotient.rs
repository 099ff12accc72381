//! Decides a misère sum by the quotient of its games, where a search would be too long.
//!
//! The work of finding the quotient does not grow with the number of tokens, nor with the size of heaps once their period is
//! proved. A move wins if what it leaves, times all the other pieces, is in the P-portion.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::decision::{Decision, Method};
use super::pieces::{Piece, Pieces};
use super::token::{Place, Token, in_each_heap};
use crate::base::error::{Error, Result};
use crate::theory::graph::{Budget, Stop};
use crate::theory::quotient::{Element, Finder, HeapElements, HeapPieces, Monoid, PiecesOf};
use crate::theory::rules::{HeapMove, moves_that_fit};
use crate::theory::solve::SolveOptions;
use crate::theory::value::Outcome;

/// A sum never writes the table of products, so its quotient may be this many times the cap on the order.
const LARGER_FOR_SUMS: usize = 20;
/// So many moves of searched games are listed in a few milliseconds.
const QUICKLY_LISTED: usize = 10_000;

/// The quotient of all that the tokens of a sum can become.
#[derive(Debug)]
pub(super) struct SumQuotient {
    monoid: Arc<Monoid>,
    /// The elements of the heaps of each rule, by its [`Piece::game`].
    heaps: HashMap<u32, HeapElements>,
    /// The elements of all other pieces.
    others: HashMap<Piece, Element>,
}

/// The working of a sum by its quotient, with each element by its name.
pub(crate) struct QuotientWorking {
    pub(crate) components: Vec<String>,
    pub(crate) product: String,
    pub(crate) p_portion: Vec<String>,
}

fn too_many_parts(stop: Stop, options: &SolveOptions) -> Error {
    stop.error("a split has too many parts", options.max_positions)
}

/// The pieces that the moves in searched games leave. They may be other forms of what the same moves in a piece do.
fn left_by_searches(tokens: &[Token], pieces: &Pieces<'_>, cap: usize) -> Result<HashSet<Piece>, Stop> {
    let mut budget = Budget::for_search(cap);
    let mut all = HashSet::default();
    for (component, token) in tokens.iter().enumerate().filter(|(_, token)| token.searched().is_some()) {
        // A piece with too many moves is refused here, before they are gone through.
        for piece in pieces.of_component(component)? {
            pieces.options(piece).next().transpose()?;
        }
        for step in token.steps() {
            let left = pieces.left_by_search(component, step)?.unwrap_or_default();
            budget.spend(1 + left.len())?;
            all.extend(left);
        }
    }
    Ok(all)
}

/// The pieces that a sum's quotient is made from, with all that lies below them. They are sorted.
pub(super) struct Roots(Vec<Piece>);

impl Roots {
    pub(super) fn new(tokens: &[Token], options: &SolveOptions) -> Result<Self> {
        let pieces = Pieces::new(tokens, options.max_positions).with_any_heaps();
        let mut all = pieces.all().map_err(|stop| too_many_parts(stop, options))?;
        let left = left_by_searches(tokens, &pieces, options.max_positions)
            .map_err(|stop| stop.search_error("its misère quotient is too much work", options.max_positions))?;
        all.extend(left);
        all.sort_unstable();
        Ok(Self(all))
    }

    /// The roots, if the searched games below them have so few moves that those have all been listed now.
    ///
    /// A searched game keeps the moves that it has listed. So the quotient then calls no rules, which might be unable to
    /// run on another thread. Nor does it give numbers to new pieces, which would change the course of a search beside it.
    pub(super) fn if_quickly_listed(tokens: &[Token], options: &SolveOptions) -> Option<Self> {
        let pieces = Pieces::new(tokens, options.max_positions).with_any_heaps();
        let mut seen = HashSet::default();
        let mut moves_left = QUICKLY_LISTED;
        let mut list_below = |mut pending: Vec<Piece>| {
            while let Some(piece) = pending.pop() {
                let Some(searched) = tokens[piece.game as usize].searched() else { continue };
                if seen.insert(piece) {
                    // The moves are counted first, since one piece may have too many to list.
                    let moves = searched.position.count_moves_of_piece(piece.id, moves_left + 1);
                    moves_left = moves_left.checked_sub(moves)?;
                    for option in pieces.options(piece) {
                        pending.extend(option.ok()?);
                    }
                }
            }
            Some(())
        };
        // The sum's own pieces come first, since finding the other roots takes long in a large game.
        list_below(pieces.all().ok()?)?;
        let roots = Self::new(tokens, options).ok()?;
        list_below(roots.0.clone())?;
        Some(roots)
    }
}

impl SumQuotient {
    pub(super) fn new(tokens: &[Token], Roots(all): Roots, options: &SolveOptions) -> Result<Self> {
        let pieces = Pieces::new(tokens, options.max_positions).with_any_heaps();
        let mut finder = Finder::new(&options.clone().max_order(options.max_order.saturating_mul(LARGER_FOR_SUMS)));
        let halted = |finder: &Finder, halt| finder.error(halt, "its misère quotient");
        let mut known = PiecesOf::default();
        let mut games = Vec::new();
        let mut rules = Vec::new();
        for of_game in all.chunk_by(|a, b| a.game == b.game) {
            let Piece { game, id: largest } = of_game[of_game.len() - 1];
            if let Place::Heaps(values, ..) = &tokens[game as usize].place {
                games.push(game);
                rules.push(HeapPieces::new(&values.rule, largest));
                continue;
            }
            for &piece in of_game {
                finder.add_below(piece, &mut known, |from| pieces.options(from)).map_err(|it| halted(&finder, it))?;
            }
        }
        finder.add_heaps(&mut rules).map_err(|halt| halted(&finder, halt))?;
        finder.verify()?;
        Ok(Self {
            heaps: games.into_iter().zip(&rules).map(|(game, heaps)| (game, finder.heap_elements(heaps))).collect(),
            others: known.into_iter().map(|(piece, number)| (piece, finder.element(number))).collect(),
            monoid: finder.monoid().clone(),
        })
    }

    fn element(&self, piece: Piece) -> Element {
        let element =
            self.heaps.get(&piece.game).map_or_else(|| self.others.get(&piece).copied(), |heaps| heaps.get(piece.id));
        element.expect("the quotient holds all that the sum can become")
    }

    fn product(&self, pieces: impl IntoIterator<Item = Piece>) -> Element {
        self.monoid.product(pieces.into_iter().map(|piece| self.element(piece)))
    }

    /// For each of `all` the pieces, the element of the others together.
    fn others_than_each(&self, all: &[Piece]) -> HashMap<Piece, Element> {
        let mut after = vec![0; all.len() + 1];
        for index in (0..all.len()).rev() {
            after[index] = self.monoid.times(self.element(all[index]), after[index + 1]);
        }
        let mut before = 0;
        let others = |(&piece, &after): (&Piece, &Element)| {
            let others = self.monoid.times(before, after);
            before = self.monoid.times(before, self.element(piece));
            (piece, others)
        };
        all.iter().zip(&after[1..]).map(others).collect()
    }

    /// Decides a sum that this is the quotient of, or if no game of it is searched, a later position.
    pub(super) fn decide(&self, tokens: &[Token], options: &SolveOptions) -> Result<Decision> {
        let pieces = Pieces::new(tokens, options.max_positions).with_any_heaps();
        let all = pieces.all().map_err(|stop| too_many_parts(stop, options))?;
        let others = self.others_than_each(&all);
        let outcome = Outcome::lost_if(self.monoid.is_lost(self.product(all.iter().copied())));
        let wins = |others: Element, left: Element| self.monoid.is_lost(self.monoid.times(others, left));
        let mut decision = Decision::new(outcome, Method::Quotient { order: self.monoid.order() });
        if outcome != Outcome::N || options.value_only {
            return Ok(decision);
        }
        for (component, token) in tokens.iter().enumerate() {
            let game = pieces.games[component];
            let most = options.max_positions.saturating_sub(decision.winning.len()).max(1);
            let Place::Heaps(values, heaps, _) = &token.place else {
                let is_winning = |step| -> Result<bool, Stop> {
                    if token.searched().is_some() {
                        return Ok(wins(0, self.product(pieces.after(&all, component, step)?)));
                    }
                    let (piece, left) = pieces.effect(component, step)?;
                    Ok(wins(others[&piece], self.product(left)))
                };
                for step in token.steps() {
                    if is_winning(step).map_err(|stop| too_many_parts(stop, options))? {
                        decision.winning.push((component, step));
                    }
                }
                continue;
            };
            let in_heap = |heap: u64| {
                // An empty heap is no piece, and has no move.
                let others = others.get(&Piece { game, id: heap }).copied().unwrap_or(0);
                let fits = move |step: &HeapMove| wins(others, self.product(step.left.map(|id| Piece { game, id })));
                moves_that_fit(&*values.rule, heap, self.heaps.get(&game).and_then(|it| it.period), fits)
            };
            // The name of each move spells out all the heaps of its token.
            let most = most.div_ceil(1 + heaps.sizes.len() / 8);
            decision.add_winning(component, in_each_heap(heaps, in_heap), most);
        }
        Ok(decision)
    }

    pub(super) fn working(&self, tokens: &[Token], cap: usize) -> Option<QuotientWorking> {
        let pieces = Pieces::new(tokens, cap).with_any_heaps();
        let names = self.monoid.names();
        let element = |component| Some(self.product(pieces.of_component(component).ok()?));
        let elements: Vec<_> = (0..tokens.len()).map(element).collect::<Option<_>>()?;
        let name = |element: Element| names[element as usize].clone();
        Some(QuotientWorking {
            product: name(self.monoid.product(elements.iter().copied())),
            components: elements.into_iter().map(name).collect(),
            p_portion: (0..names.len() as Element).filter(|&element| self.monoid.is_lost(element)).map(name).collect(),
        })
    }
}
