//! Verifies the scores that someone claims, by minimax straight from its definition.
//!
//! Like [the values](super::truth), the right scores are found without the solver.

use super::truth::{from_the_ends, predecessors};
use super::{Claim, Mistake, ScoreClaim, Suspect, says_none, trace};
use crate::base::error::Result;
use crate::base::text::listed;
use crate::theory::graph::{Cycle, GameGraph, Order, Player, Position};
use crate::theory::value::Score;

/// The mistakes in the `claims` about a scored game. Fails if it has a cycle.
pub(super) fn mistakes(graph: &GameGraph, claims: &[Claim]) -> Result<Vec<Mistake>> {
    let predecessors = predecessors(graph);
    let order = from_the_ends(graph, &predecessors);
    if order.len() < graph.position_count()
        && let Some(cycle) = Cycle::find(graph, &Order::new(graph))
    {
        return Err(cycle.error(graph));
    }
    let mut checker = ScoreChecker { graph, claims, right: vec![[Score::default(); 2]; graph.position_count()] };
    for position in order {
        let right = |to: Position, mover: Player| checker.right[to.index()][mover.index()];
        checker.right[position.index()] = Player::BOTH.map(|mover| minimax(graph, position, mover, right));
    }
    let mut mistakes = trace(graph.positions().filter_map(|at| checker.wrong_score(at)).collect(), &predecessors);
    for (position, claim) in graph.positions().zip(claims) {
        for (attribute, found, what) in
            [("grundy", &claim.value, "Grundy values"), ("outcome", &claim.outcome, "outcomes")]
        {
            // A file may keep its scores in the attribute `outcome`.
            let is_score = |found: &str| attribute == "outcome" && Score::from_text(found).is_some();
            if let Some(found) = found.as_deref().filter(|found| !says_none(found) && !is_score(found)) {
                let reason = format!("a scored game has no {what}");
                mistakes.push(claim.mistake(position, attribute, found, "none".to_owned(), reason));
            }
        }
    }
    Ok(mistakes)
}

/// The score of `position` with `mover` to move, unless it names another, given the `score` of each option for each mover.
fn minimax(graph: &GameGraph, position: Position, mover: Player, score: impl Fn(Position, Player) -> Score) -> Score {
    let mover = graph.named_player(position).unwrap_or(mover);
    let options = graph.options(position).map(|to| score(to, graph.player_after(mover, to)));
    let best = if mover == Player::First { options.max() } else { options.min() };
    best.or(graph.end_score(position)).expect("every end has a score")
}

struct ScoreChecker<'a> {
    graph: &'a GameGraph,
    claims: &'a [Claim],
    /// For each position, its score with each player to move.
    right: Vec<[Score; 2]>,
}

impl ScoreChecker<'_> {
    /// Who is to move at `position` as far as `claim` is concerned.
    fn mover(&self, position: Position, claim: &ScoreClaim) -> Player {
        self.graph.named_player(position).or(claim.mover).unwrap_or_else(|| self.graph.opener(position))
    }

    /// The score that is claimed of `position` with `mover` to move, else the right one. A wrong claim comes first.
    fn believed(&self, position: Position, mover: Player) -> Score {
        let right = self.right[position.index()][mover.index()];
        let claims = self.claims[position.index()].scores.iter();
        let fitting = claims.filter(|claim| self.graph.is_end(position) || self.mover(position, claim) == mover);
        fitting.filter_map(|claim| Score::from_text(&claim.text)).find(|&score| score != right).unwrap_or(right)
    }

    /// The first mistake among the scores that are claimed of `position`, if there is one.
    fn wrong_score(&self, position: Position) -> Option<Suspect> {
        let graph = self.graph;
        let right_for = |claim: &ScoreClaim| self.right[position.index()][self.mover(position, claim).index()];
        let claims = &self.claims[position.index()];
        let claim = claims.scores.iter().find(|claim| Score::from_text(&claim.text) != Some(right_for(claim)))?;
        let mover = self.mover(position, claim);
        let right = right_for(claim);
        let options = graph.options(position).map(|to| self.right[to.index()][graph.player_after(mover, to).index()]);
        let reason = if graph.is_end(position) {
            format!("it is an end with the score {right}")
        } else {
            let condition = if graph.player(position) == Some(mover) { "" } else { ", if that player is to move," };
            let choice = if mover == Player::First { "greatest" } else { "least" };
            let name = graph.shown_player(mover);
            format!("{name}{condition} takes the {choice} of its options' scores {}", listed(options, 20))
        };
        let implied = minimax(graph, position, mover, |to, next| self.believed(to, next));
        let mistake = claims.mistake(position, claim.attribute, &claim.text, right.to_string(), reason);
        Some((mistake, Score::from_text(&claim.text) == Some(implied)))
    }
}
