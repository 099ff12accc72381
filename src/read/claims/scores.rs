//! Finds the scores that someone claims for the positions of a scored game.

use foldhash::HashSet;

use super::Labels;
use super::place::is_left_open;
use super::texts::{Marks, Texts, texts, texts_of};
use crate::base::error::Result;
use crate::read::game::Game;
use crate::read::notation::keys::BESIDE;
use crate::read::notation::text::scores_in;
use crate::theory::check::ScoreClaim;
use crate::theory::graph::{Player, Position};
use crate::theory::value::Score;

/// Where scores are looked for if they are not under our own keys, in this order.
const OTHER_KEYS: [&str; 9] = ["minimax", "value", "val", "utility", "payoff", "reward", "xlabel", BESIDE, "label"];

/// The columns of a table that hold a score: the usual one, and the one for the second player to move.
pub(super) const SCORE_COLUMNS: [&str; 2] = ["score", "score_if_second_moves"];

/// Those of `texts` that there are, as the scores that a report calls `attributes`, for the first and the second mover.
pub(super) fn score_claims(
    attributes: [&'static str; 2],
    texts: impl IntoIterator<Item = Option<String>>,
) -> Vec<ScoreClaim> {
    let texts: Vec<_> = texts.into_iter().collect();
    let has_second = texts.get(1).is_some_and(Option::is_some);
    let claim = |(mover, text): (Player, Option<String>)| {
        Some(ScoreClaim { attribute: attributes[mover.index()], text: text?, mover: has_second.then_some(mover) })
    };
    Player::BOTH.into_iter().zip(texts).filter_map(claim).collect()
}

impl Labels {
    /// Adds `grundy_score`, and `score` on the positions that have moves. Beside a `grundy_score`, that counts only if
    /// the ends have their scores in `score` too, since it may otherwise mean anything.
    pub(super) fn add_own_scores(&mut self, game: &Game) -> Result<()> {
        let graph = game.graph();
        let written =
            texts(game, ["grundy_score", "grundy_score_second", SCORE_COLUMNS[0], SCORE_COLUMNS[1]], Marks::Read)?;
        let is_source = |(position, ([_, _, own, _], _)): (Position, &Texts<4>)| {
            graph.end_score(position).is_none_or(|score| own.as_deref().and_then(Score::from_text) == Some(score))
        };
        let ends_use_score = graph.positions().zip(&written).all(is_source);
        for (position, ([ours, our_second, own, own_second], line)) in graph.positions().zip(written) {
            let claim = &mut self.claims[position.index()];
            claim.line = line;
            claim.scores = score_claims(["grundy_score", "grundy_score_second"], [ours, our_second]);
            if !graph.is_end(position) && (ends_use_score || claim.scores.is_empty()) {
                claim.scores.extend(score_claims(SCORE_COLUMNS, [own, own_second]));
            }
        }
        for key in ["grundy_score", SCORE_COLUMNS[0]] {
            if self.claims.iter().flat_map(|claim| &claim.scores).any(|score| score.attribute == key) {
                self.places.push(key.to_owned());
            }
        }
        Ok(())
    }

    /// The scores that the positions with moves have in the attribute `key`, in text such as `MAX: 5`.
    pub(super) fn of_scores_in(game: &Game, key: &str) -> Result<Self> {
        let graph = game.graph();
        let mut labels = Self::none(graph);
        labels.places.push(key.to_owned());
        for (position, (texts, line)) in graph.positions().zip(texts_of(game, key, Marks::Read)?) {
            let name = graph.name(position);
            // A label that only repeats the name claims nothing, even if that is a number.
            let is_name = |text: &&String| key == "label" && *text == name && Score::from_text(text).is_some();
            let Some(text) = texts.first().filter(|text| !graph.is_end(position) && !is_name(text)) else { continue };
            let claim = &mut labels.claims[position.index()];
            claim.line = line;
            if let Some((own_name, scores)) = scores_in(text, name) {
                claim.scores = score_claims(SCORE_COLUMNS, scores.into_iter().map(Some));
                if key == "label" {
                    labels.names.push((position, own_name));
                }
            } else if !is_left_open(text) && text != name {
                labels.unreadable.push(position);
            }
        }
        Ok(labels)
    }

    /// The scores in the first of the usual places that has any.
    pub(super) fn find_scores(game: &Game) -> Result<Self> {
        let own = Self::from_attributes(game)?;
        if !own.is_empty() {
            return Ok(own);
        }
        for key in OTHER_KEYS.into_iter().filter(|&key| key == "label" || game.graph().any_position_has(key)) {
            let labels = Self::of_scores_in(game, key)?;
            if !labels.is_empty() && !labels.only_number_the_nodes() {
                return Ok(labels);
            }
        }
        Ok(own)
    }

    /// Whether the labels are nothing but numbers that all differ. The best option's score would be repeated.
    fn only_number_the_nodes(&self) -> bool {
        let mut seen = HashSet::default();
        let mut scores = self.claims.iter().flat_map(|claim| &claim.scores);
        self.names.len() > 1
            && self.names.iter().all(|(_, name)| name.is_empty())
            && scores.all(|it| seen.insert(&it.text))
    }
}
