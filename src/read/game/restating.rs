//! What must be added to a game's own file, so that it is read with no options as it has been read with them.

use super::Game;
use super::play::{PlayOptions, read_play};
use super::stated::{Clauses, PlayStatement};
use crate::theory::graph::{GameGraph, Play, Player};

/// How the play of a file's game was decided.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayReading {
    /// The user's options, together with what the file states.
    pub(crate) followed: PlayStatement,
    /// What the author's own text states, without any mark of annotation.
    pub(crate) authors: Clauses,
}

impl Game {
    /// The attributes by which the graph in the game's file says that it is played as it was read, and under `play`.
    ///
    /// If the author's comments and attributes are kept (`keeps_text`) and say the same, there are none.
    pub(crate) fn restated(&self, play: Play, keeps_text: bool) -> Vec<(String, String)> {
        let Some(PlayReading { followed, authors }) = self.origin.as_ref().map(|origin| &origin.play) else {
            return Vec::new();
        };
        let graph = &self.graph;
        let mut statement = followed.clone();
        let names = Player::BOTH.map(|player| graph.player_name(player).unwrap_or("").to_owned());
        if !graph.has_players() {
            statement.options.players = None;
        } else if play != graph.play() && graph.names_movers() {
            // Under an impartial play, players count only if they are named.
            statement.options.players = Some(names);
        }
        if play == Play::Misere {
            statement.options.play = Some(play);
        }
        if keeps_text && !statement.is_empty() && authors.statement(None).is_ok_and(|own| own == statement) {
            return Vec::new();
        }
        if play == Play::Scored {
            statement.options = asking_for_scores(graph, &statement);
        }
        let mut attributes = statement.attributes();
        // Another tool may rewrite the file without the tags, and then none of the author's attributes must show through.
        for key in authors.attribute_keys().filter(|_| !statement.is_empty()) {
            if attributes.iter().all(|(own, _)| own != key) {
                attributes.push((key.to_owned(), String::new()));
            }
        }
        attributes
    }
}

/// The options of `statement` with scored play. They name the source of the scores if another would then come first.
fn asking_for_scores(graph: &GameGraph, statement: &PlayStatement) -> PlayOptions {
    let asked = PlayOptions { play: Some(Play::Scored), ..statement.options.clone() };
    if statement.options.asks_for_scores() {
        return asked;
    }
    let has_same_scores = |options: &PlayOptions| {
        let again = read_play(graph, options, statement.origin.as_deref());
        again.is_ok_and(|again| graph.positions().all(|at| again.graph.end_score(at) == graph.end_score(at)))
    };
    let from = |key: Option<&str>| PlayOptions { score_from: key.map(str::to_owned), ..asked.clone() };
    [None, Some("label"), Some("value")].into_iter().map(from).find(has_same_scores).unwrap_or(asked)
}
