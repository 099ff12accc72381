//! Reads a file that has someone's claims about its game, and keeps the two apart.
//!
//! An `L` on an end may be its result, or the claim that it is lost. It is a claim if the other positions have claims in
//! the same place, and then the game is what is left without them.

use super::claims::Labels;
use super::doubt::{Doubt, Readings};
use super::formats::reader::ParsedGraph;
use super::game::{Game, Keep};
use super::settle::settle;
use super::{ReadOptions, Source};
use crate::base::error::{Choice, Error, Result, Setting};
use crate::theory::graph::Ending;

impl Source {
    /// Reads the game and what the file claims about it: in the attribute `key`, or else [wherever that is](Labels::find).
    ///
    /// The labels of the game are the file's without their claims.
    ///
    /// ```
    /// let text = r#"digraph { a [label="1 (N)"]; b [label="0 (P)"]; a -> b }"#;
    /// let (game, labels) = grundy::Source::from_bytes("homework.dot", text, &Default::default())?.read_claims(None)?;
    /// assert_eq!(game.graph().label(game.graph().find("a")?), "1");
    /// assert!(grundy::check(&game, &labels, &Default::default())?.mistakes.is_empty());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn read_claims(&self, key: Option<&str>) -> Result<(Game, Labels)> {
        let options = ReadOptions { has_claims: true, ..self.options().clone() };
        let read = || {
            let (game, labels) = self.with_options(options.keep(Keep::Attributes)).separate_claims(key)?;
            if key.is_none() {
                self.require_no_scores(&game, &labels)?;
            }
            Ok((game, labels))
        };
        read().map_err(|error: Error| error.in_file(self.name()))
    }

    /// Fails if the numbers that were found could as well be the scores of a minimax tree.
    fn require_no_scores(&self, game: &Game, labels: &Labels) -> Result<()> {
        if game.graph().stated_play().is_some() || game.graph().has_endings() || !labels.may_be_scores(game.graph()) {
            return Ok(());
        }
        let text = "the ends differ in their numbers, so those could be scores, or Grundy values with a mistake";
        let readings = Readings::Named(Setting::Play, ["scored", "normal"].map(Choice::Word));
        settle([Doubt::of_game(text, readings).undecided()], None, self.options()).map(drop)
    }

    fn separate_claims(&self, key: Option<&str>) -> Result<(Game, Labels)> {
        self.options().progress.phase("read", Some(self.input().len() as u64));
        let (found, followed) = self.only(Self::graphs)?;
        let number = self.options().graph.unwrap_or(1);
        let claims = |game: &Game| key.map_or_else(|| Labels::find(game), |key| Labels::from_attribute(game, key));
        let whole = self.game(found.clone(), followed.clone(), number);
        let is_settled = followed.options.asks_for_scores() || followed.options.keys().iter().any(Option::is_some);
        if is_settled || whole.as_ref().is_ok_and(is_as_meant) {
            let game = whole?;
            let labels = claims(&game)?;
            let graph = if labels.has_names() { labels.taken_out_of(game.graph())? } else { game.graph().clone() };
            return Ok((game.with_graph(graph), labels));
        }
        // The claims may have been taken for results or marks, so they are sought in the bare graph.
        let bare = self.unplayed_game(&found);
        let labels = claims(&bare)?;
        if labels.is_empty() {
            return Ok((whole?, labels));
        }
        let graph = labels.taken_out_of(&found.graph)?;
        let game = self.game(ParsedGraph { graph, statements: Vec::new(), ..found }, followed, number)?;
        Ok((game, labels))
    }
}

/// Whether no claim can have decided how `game` is played: it has no results, or scores or draws that no claim is like.
fn is_as_meant(game: &Game) -> bool {
    let graph = game.graph();
    !graph.has_results() || graph.is_scored() || graph.positions().any(|at| graph.ending(at) == Some(Ending::Draw))
}
