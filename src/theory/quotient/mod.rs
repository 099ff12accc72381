//! Misère quotients (Plambeck and Siegel, "Misère quotients for impartial games"): what Grundy values are to normal play.
//!
//! Two sums of a game's positions are equivalent if no sum that can be added tells them apart under misère play. The classes
//! form a commutative monoid, and a sum is lost exactly when the product of its parts' classes is in one part of that.
//!
//! `lost` works out the set of all lost sums, and `monoid` reads the classes off it. `verify` then proves the result
//! from the definition.

mod builder;
mod finder;
mod games;
mod limits;
mod lost;
mod monoid;
mod sets;
mod verify;
mod words;

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

pub(crate) use finder::{Finder, HeapElements, HeapPieces, PiecesOf};
pub use games::QuotientGame;
pub(crate) use monoid::{Element, Monoid};

use crate::base::error::Result;
use crate::base::text::listed;
use crate::theory::graph::GameGraph;
use crate::theory::rules::{Period, Rule};
use crate::theory::solve::SolveOptions;
use crate::theory::value::Outcome;

/// The misère quotient of some games, proved for all sums of their positions.
///
/// Its elements are numbered from 0, which is the identity. To decide a sum under misère play, multiply the elements of its
/// positions: the player to move loses exactly when the product is in the [P-portion](Self::p_portion).
///
/// ```
/// use grundy::{Outcome, Quotient, SolveOptions};
///
/// let kayles = Quotient::of_heaps(&"kayles".parse()?, None, &SolveOptions::new())?;
/// assert_eq!((kayles.order(), kayles.p_portion().count()), (40, 9));
/// assert_eq!(kayles.period().map(|period| (period.length, period.is_proved)), Some((12, true)));
///
/// let heaps = [5, 5].map(|heap| kayles.element_of_heap(heap).expect("the period covers every heap"));
/// assert_eq!(kayles.outcome(heaps), Outcome::N);
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Panics
///
/// A method that takes an element panics if it is not less than the [order](Self::order).
#[derive(Clone, Debug)]
pub struct Quotient {
    /// The names of its games.
    pub(crate) subject: String,
    monoid: Arc<Monoid>,
    names: Vec<String>,
    positions: IndexMap<String, Element, RandomState>,
    /// The positions as they are shown to a person. It is empty for the heaps of one rule.
    pub(crate) shown: Vec<String>,
    heaps: Option<HeapElements>,
    period: Option<Period>,
}

impl Quotient {
    /// The quotient of all sums of the positions of `games`. Of the options, it follows the two caps and `progress`.
    ///
    /// A quotient may be infinite. So it fails once the order passes `max_order`, or the work passes ten steps for each of
    /// `max_positions`. The error's details then give the quotient of the positions that came before.
    pub fn new(games: &[QuotientGame], options: &SolveOptions) -> Result<Self> {
        games::find(games, options)
    }

    /// The quotient of all positions of one graph. It fails as [`Self::new`] and [`QuotientGame::graph`] do.
    pub fn of_graph(graph: &GameGraph, options: &SolveOptions) -> Result<Self> {
        Self::new(&[QuotientGame::graph(graph.recipe().unwrap_or("the game"), &graph.solve()?)?], options)
    }

    /// The quotient of the heaps of one rule, up to a size or until their period is proved. It fails as [`Self::new`] and
    /// [`QuotientGame::heaps`] do.
    pub fn of_heaps(rule: &Rule, up_to: Option<u64>, options: &SolveOptions) -> Result<Self> {
        Self::new(&[QuotientGame::heaps(rule, up_to)?], options)
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.names.len()
    }

    /// An element as a word in the generators, such as `1` or `ab^2`.
    pub fn element_name(&self, element: usize) -> &str {
        &self.names[element]
    }

    /// The elements that all others are products of. They are named `a`, `b`, `c` and so on.
    pub fn generators(&self) -> impl ExactSizeIterator<Item = usize> + use<'_> {
        self.monoid.generators.iter().map(|&element| element as usize)
    }

    /// Relations such as `b^3=b`, which with the generators are a presentation. Replacing left sides by right sides turns
    /// any word into the name of its element.
    pub fn relations(&self) -> Vec<String> {
        self.monoid.relations()
    }

    /// The elements of the sums that the player to move loses.
    pub fn p_portion(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.order()).filter(|&element| self.monoid.is_lost[element])
    }

    /// The element of a sum whose parts have these elements.
    ///
    /// # Panics
    ///
    /// Panics if there is no such element.
    pub fn product(&self, elements: impl IntoIterator<Item = usize>) -> usize {
        let checked =
            elements.into_iter().inspect(|&element| assert!(element < self.order(), "there is no such element"));
        self.monoid.product(checked.map(|element| element as Element)) as usize
    }

    /// The product of `element` with each element.
    pub(crate) fn row(&self, element: usize) -> Vec<Element> {
        self.monoid.row(element as Element)
    }

    /// Who wins a sum whose parts have these elements, under misère play.
    pub fn outcome(&self, elements: impl IntoIterator<Item = usize>) -> Outcome {
        Outcome::lost_if(self.monoid.is_lost[self.product(elements)])
    }

    /// The name of each position or heap, with its element. With several games, a name is `GAME@NAME`.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&str, usize)> + DoubleEndedIterator + use<'_> {
        self.positions.iter().map(|(name, &element)| (name.as_str(), element as usize))
    }

    /// The element of the position that has this name among the [positions](Self::positions).
    pub fn element_of(&self, name: &str) -> Option<usize> {
        self.positions.get(name).map(|&element| element as usize)
    }

    /// The element of a heap, in the quotient of one rule. If a period is proved, the heap may have any size.
    pub fn element_of_heap(&self, heap: u64) -> Option<usize> {
        self.heaps.as_ref()?.get(heap).map(|element| element as usize)
    }

    /// The period of the heaps' elements, in the quotient of one rule. If it is proved, this is the quotient of all heaps.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The generators, the relations and the P-portion, each as a list of at `most` so many.
    pub(crate) fn presentation(&self, most: usize) -> [String; 3] {
        let names =
            |elements: &mut dyn Iterator<Item = usize>| listed(elements.map(|element| &self.names[element]), most);
        let lists = [names(&mut self.generators()), listed(self.relations(), most), names(&mut self.p_portion())];
        lists.map(|list| if list.is_empty() { "none".to_owned() } else { list })
    }
}
