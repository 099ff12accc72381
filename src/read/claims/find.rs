//! Finds the claims in a file whose author was free to write them anywhere.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Labels;
use super::place::Place;
use super::texts::Marks;
use crate::base::error::Result;
use crate::read::game::{Game, TURN_KEYS, is_among};
use crate::read::notation::keys::{BESIDE, Holds};
use crate::read::notation::text::{Parts, claim_in};
use crate::theory::check::Claim;
use crate::theory::check::words::claimed_by;
use crate::theory::graph::{GameGraph, Position};

/// Values or outcomes. A file may have each of the two in another place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Value,
    Outcome,
}

impl Answer {
    const BOTH: [Self; 2] = [Self::Value, Self::Outcome];

    fn in_parts(self, parts: &Parts) -> Option<&String> {
        match self {
            Self::Value => parts.value.as_ref(),
            Self::Outcome => parts.outcome.as_ref(),
        }
    }

    fn in_claim(self, claim: &mut Claim) -> &mut Option<String> {
        match self {
            Self::Value => &mut claim.value,
            Self::Outcome => &mut claim.outcome,
        }
    }

    /// Adds `text` to `claim`. Two texts that disagree make a claim that cannot be right.
    fn add(self, text: &str, claim: &mut Claim) {
        match self.in_claim(claim) {
            unknown @ None => *unknown = Some(text.to_owned()),
            Some(known) if known.split(" and ").any(|known| self.agrees(known, text)) => {}
            Some(known) => *known += &format!(" and {text}"),
        }
    }

    /// Whether two texts give the same answer.
    fn agrees(self, one: &str, other: &str) -> bool {
        let number = |text: &str| text.trim_start_matches('*').parse::<f64>().ok();
        match self {
            _ if one == other => true,
            Self::Value => number(one).is_some() && number(one) == number(other),
            Self::Outcome => claimed_by(one).is_some() && claimed_by(one) == claimed_by(other),
        }
    }
}

/// The keys of the positions' attributes, in the order of the file.
fn keys(graph: &GameGraph) -> IndexSet<&str, RandomState> {
    graph.positions().flat_map(|position| graph.attribute_list(position).entries()).map(|entry| entry.key).collect()
}

/// Whether an attribute whose key says nothing has only outcomes, and both a win and a loss among them.
fn has_only_outcomes(graph: &GameGraph, key: &str) -> bool {
    let texts = || graph.positions().filter_map(|position| graph.attribute(position, key));
    let outcome = |text| claimed_by(&claim_in(text, "")?.outcome?);
    let first = texts().next().and_then(outcome);
    !is_among(key.as_bytes(), TURN_KEYS)
        && texts().all(|text| outcome(text).is_some())
        && texts().any(|text| outcome(text) != first)
}

impl Labels {
    /// The claims of a file, wherever they stand: in attributes or columns, in labels, or beside the shapes.
    ///
    /// Values come from the most explicit of those places that has any, and so do outcomes. A file that is not DOT must
    /// have been read with [`Keep::Attributes`](crate::read::game::Keep::Attributes).
    pub fn find(game: &Game) -> Result<Self> {
        let graph = game.graph();
        if graph.is_scored() {
            return Self::find_scores(game);
        }
        let mut labels = Self::none(graph);
        let mut explicit = Vec::new();
        let mut vague = Vec::new();
        // The marks of annotation are no attributes of the graph, so their keys are not among the others.
        for key in ["grundy", "outcome"] {
            explicit.push(Place::in_attribute(game, key, Marks::Read)?);
        }
        let is_elsewhere = |key: &str| is_among(key.as_bytes(), &["label", "xlabel", BESIDE]);
        let is_read = |key: &str| {
            matches!(key, "grundy" | "outcome")
                || (game.dot_origin().is_none() && is_among(key.as_bytes(), &["grundy", "outcome"]))
        };
        for key in keys(graph).into_iter().filter(|key| !is_elsewhere(key) && !is_read(key)) {
            match Holds::of(key) {
                Some(Holds::Anything) => vague.push(Place::in_attribute(game, key, Marks::Read)?),
                Some(_) => explicit.push(Place::in_attribute(game, key, Marks::Read)?),
                None if has_only_outcomes(graph, key) => vague.push(Place::in_attribute(game, key, Marks::Read)?),
                None => {}
            }
        }
        // `nimber` on an end marks a heap, and `result` there is a result.
        explicit.retain(|place| matches!(&*place.key, "grundy" | "outcome") || place.has_inner_claims(graph));
        let mut wanted = labels.take_from(&explicit, &Answer::BOTH);
        let mut shown = Vec::new();
        if !wanted.is_empty() || graph.has_labels() {
            shown.push(Place::in_labels(game, false)?);
        }
        for key in ["xlabel", BESIDE].into_iter().filter(|key| graph.any_position_has(key)) {
            shown.push(Place::in_attribute(game, key, Marks::PassedOver)?);
        }
        shown.retain(|place| place.has_inner_claims(graph));
        drop_unmarked_values(&mut shown);
        labels.keep_further_claims(&mut shown, &wanted);
        labels.take_from(&shown, &Answer::BOTH);
        wanted.retain(|&answer| labels.claims.iter_mut().all(|claim| answer.in_claim(claim).is_none()));
        vague.retain(|place| place.has_inner_claims(graph));
        labels.take_from(&vague, &wanted);
        Ok(labels)
    }

    /// The values and outcomes that are written in the attribute `key`: alone, or in text such as `a: 2`, `g=2` or `*2`.
    /// In a scored game they are the scores of the positions that have moves, in text such as `MAX: 5`.
    ///
    /// A file that is not DOT must have been read with [`Keep::Attributes`](crate::read::game::Keep::Attributes).
    pub fn from_attribute(game: &Game, key: &str) -> Result<Self> {
        if game.graph().is_scored() {
            return Self::of_scores_in(game, key);
        }
        let place =
            if key == "label" { Place::in_labels(game, true)? } else { Place::in_attribute(game, key, Marks::Read)? };
        let mut labels = Self::none(game.graph());
        labels.take_all(&place, &Answer::BOTH);
        Ok(labels)
    }

    /// Leaves in `places` only what adds to the claims so far, which have all but the `wanted` answers.
    ///
    /// Beside an attribute, a label such as `A (2)` may be only a name. So it counts if it has a word for its value, or
    /// if its position has no other claim.
    fn keep_further_claims(&self, places: &mut [Place], wanted: &[Answer]) {
        for (written, claim) in places.iter_mut().flat_map(|place| place.written.iter_mut().zip(&self.claims)) {
            written.is_unreadable &= wanted.len() == Answer::BOTH.len();
            for parts in &mut written.claims {
                let is_sure = parts.is_named || (claim.is_empty() && !parts.is_unmarked);
                parts.value.take_if(|_| !is_sure && !wanted.contains(&Answer::Value));
                parts.outcome.take_if(|_| !is_sure && !wanted.contains(&Answer::Outcome));
            }
        }
    }

    /// Adds the claims of `other`, which are about the same game.
    pub(crate) fn absorb(&mut self, other: Self) {
        for (claim, mut added) in self.claims.iter_mut().zip(other.claims) {
            for answer in Answer::BOTH {
                if let Some(text) = answer.in_claim(&mut added) {
                    answer.add(text, claim);
                }
            }
            claim.scores.append(&mut added.scores);
        }
        self.places.extend(other.places);
    }

    /// Takes the `wanted` answers from those of `places` that have any, and returns the ones that none has.
    fn take_from(&mut self, places: &[Place], wanted: &[Answer]) -> Vec<Answer> {
        let has = |place: &Place, answer: Answer| place.claims().any(|parts| answer.in_parts(parts).is_some());
        for place in places.iter().filter(|place| wanted.iter().any(|&answer| has(place, answer))) {
            self.take_all(place, wanted);
        }
        wanted.iter().copied().filter(|&answer| !places.iter().any(|place| has(place, answer))).collect()
    }

    /// Takes the `wanted` answers from `place`.
    fn take_all(&mut self, place: &Place, wanted: &[Answer]) {
        self.places.push(place.key.clone());
        self.has_named_values |=
            Holds::of(&place.key) == Some(Holds::Values) || place.claims().any(|parts| parts.is_named);
        for ((position, claim), written) in (0..).map(Position).zip(&mut self.claims).zip(&place.written) {
            if claim.is_empty() {
                claim.line = written.line;
            }
            for &answer in wanted {
                for text in written.claims.iter().filter_map(|parts| answer.in_parts(parts)) {
                    answer.add(text, claim);
                }
            }
            if written.is_unreadable {
                self.unreadable.push(position);
            }
            if let Some(parts) = written.claims.first().filter(|_| place.key == "label") {
                self.names.push((position, parts.name.clone()));
            }
        }
        self.unreadable.sort_unstable();
        self.unreadable.dedup();
        // A text that cannot be read matters less than a claim elsewhere, unless its place is there for claims alone.
        if Holds::of(&place.key).is_none() {
            self.unreadable.retain(|position| self.claims[position.index()].is_empty());
        }
    }
}

/// Where one place marks its values as such, plain numbers in another are names, as in an `xlabel` beside `g=2`.
fn drop_unmarked_values(places: &mut Vec<Place>) {
    let has_marked = |place: &Place| place.claims().any(|parts| parts.value.is_some() && !parts.is_unmarked);
    let has_only_numbers = |place: &Place| place.claims().all(|parts| parts.is_unmarked && parts.outcome.is_none());
    if places.iter().any(has_marked) {
        places.retain(|place| !has_only_numbers(place));
    } else if places.iter().filter(|place| has_only_numbers(place)).count() > 1 {
        places.retain(|place| place.key != "label" || !has_only_numbers(place));
    }
}
