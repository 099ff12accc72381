//! Reads the values that someone claims, from a file's attributes, its labels or a table.
//!
//! A claim is kept as the text that was written, with its line, so that a report can quote even one that is no number.

mod find;
mod place;
mod rows;
mod scores;
mod table;
mod texts;

use texts::{Marks, texts};

use super::ReadOptions;
use super::doubt::Doubt;
use super::game::Game;
use super::settle::settle;
use crate::base::error::{Note, Result};
use crate::base::text::listed;
use crate::theory::check::Claim;
use crate::theory::graph::{AttributeList, Describer, GameGraph, Position};

/// Claimed values, outcomes and scores for the positions of a game.
#[derive(Clone, Debug)]
pub struct Labels {
    pub(crate) claims: Vec<Claim>,
    /// The attributes or columns that they are from.
    places: Vec<String>,
    /// The positions whose labels hold a claim, each with the rest of its label.
    names: Vec<(Position, String)>,
    unreadable: Vec<Position>,
    /// Whether a key or a word says that the values are Grundy values.
    has_named_values: bool,
}

impl Labels {
    fn none(graph: &GameGraph) -> Self {
        let claims = vec![Claim::default(); graph.position_count()];
        Self { claims, places: Vec::new(), names: Vec::new(), unreadable: Vec::new(), has_named_values: false }
    }

    /// The `grundy` and `outcome` attributes of the file that `game` was read from. In a scored game, also
    /// `grundy_score`, and `score` on the positions that have moves.
    ///
    /// A file that is not DOT must have been read with [`Keep::Attributes`](crate::read::game::Keep::Attributes).
    pub fn from_attributes(game: &Game) -> Result<Self> {
        let mut labels = Self::none(game.graph());
        for (claim, ([value, outcome], line)) in
            labels.claims.iter_mut().zip(texts(game, ["grundy", "outcome"], Marks::Read)?)
        {
            *claim = Claim { value, outcome, scores: Vec::new(), line };
        }
        if game.graph().is_scored() {
            labels.add_own_scores(game)?;
        }
        Ok(labels)
    }

    /// Whether nothing is claimed of any position.
    pub fn is_empty(&self) -> bool {
        self.claims.iter().all(Claim::is_empty)
    }

    /// Where the claims were found: the keys of attributes, the headings of columns, or `text beside`.
    pub fn places(&self) -> &[String] {
        if self.is_empty() { &[] } else { &self.places }
    }

    /// Whether all claims are numbers that nothing calls Grundy values, and the ends of `graph` differ in them.
    pub(super) fn may_be_scores(&self, graph: &GameGraph) -> bool {
        let mut of_ends =
            graph.positions().filter(|&at| graph.is_end(at)).filter_map(|at| self.claims[at.index()].value.as_ref());
        let first = of_ends.next();
        !self.has_named_values
            && self.claims.iter().all(|claim| claim.outcome.is_none())
            && of_ends.any(|value| Some(value) != first)
    }

    /// Whether any label holds a claim.
    pub(super) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether the label of `position` holds a claim.
    pub(crate) fn is_in_label(&self, position: Position) -> bool {
        self.names.binary_search_by_key(&position, |&(at, _)| at).is_ok()
    }

    /// `graph` without the claims: each label is only a name, and the attributes that hold claims are gone.
    pub(super) fn taken_out_of(&self, graph: &GameGraph) -> Result<GameGraph> {
        let mut describer = Describer::default();
        let mut names = self.names.iter().peekable();
        let is_claimed = |key: &str| self.places.iter().any(|place| place.eq_ignore_ascii_case(key));
        for position in graph.positions() {
            let name = names.next_if(|(at, _)| *at == position).map(|(_, name)| &**name);
            let mut list = Vec::new();
            for entry in graph.attribute_list(position).entries() {
                // The ends of a scored game have their scores in the same attribute.
                let is_given = graph.end_score(position).is_some();
                let is_kept = if entry.key == "label" { name.is_none() } else { is_given || !is_claimed(entry.key) };
                if is_kept {
                    entry.push_to(&mut list);
                }
            }
            describer.add(position, AttributeList(&list), 0);
            let label = name.or(graph.own_label(position)).filter(|label| !label.is_empty());
            describer.set_label(position, label.unwrap_or(graph.name(position)));
            if let Some(frame) = graph.frame(position) {
                describer.set_frame(position, frame);
            }
        }
        Ok(describer.describe(graph.clone())?.0)
    }

    /// The positions that have a text in the attribute, but none in which a value or an outcome could be found.
    pub fn unreadable(&self) -> &[Position] {
        &self.unreadable
    }

    /// Fails if some text is [unreadable](Self::unreadable), since it may hold a wrong value. If the `options` take
    /// the file as written, that is a warning instead. `graph` is the game that the labels are of.
    pub fn require_readable(&self, graph: &GameGraph, options: &ReadOptions) -> Result<Vec<Note>> {
        if self.unreadable.is_empty() {
            return Ok(Vec::new());
        }
        let names = listed(self.unreadable.iter().map(|&position| graph.shown(position)), 8);
        let help = if graph.is_scored() {
            "write a score as `5`, `MAX: 5` or `v=-2.5`"
        } else {
            "write a value as `2`, `a: 2`, `g=2` or `*2`, or an outcome as `P` or `N`"
        };
        let text = format!("no value could be read at {names}, whose text may hold one or none");
        settle([Doubt::of_game(text, help)], None, options)
    }
}
