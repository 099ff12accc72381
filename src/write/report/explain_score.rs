//! The working behind the score of one position: who moves, the score of each option, and the greatest or least of those.

use std::collections::BTreeSet;

use super::document::{Document, tell, words};
use super::explain_position::{OptionRow, extra_turn, show_board};
use super::words::{MOVES_SHOWN, or_empty, scored_verdict};
use crate::base::text::capitalised;
use crate::theory::graph::Player;
use crate::theory::sum::{Sum, Token};

impl Sum {
    /// Explains a sum that is one position of a scored game, for each player who can be to move there.
    pub(super) fn explain_score(&self, token: &Token, document: &mut Document) {
        let Some((solution, position, _)) = self.scored() else { return };
        let graph = solution.graph();
        let subject = show_board(token, document);
        let count = graph.options(position).len();
        let moves = document.move_count(count);
        let movers = self.scored_movers();
        match movers[..] {
            _ if count == 0 => tell!(document, "{0} has no moves.", subject),
            [mover] => {
                tell!(
                    document,
                    "{0} has {1}, and {2} is to move:",
                    subject,
                    moves,
                    document.language.player(graph, mover)
                )
            }
            _ => tell!(document, "{0} has {1}, and either player can be to move.", subject, moves),
        }
        for &mover in &movers {
            let name = document.language.player(graph, mover);
            let score = or_empty(solution.score_with(position, mover));
            if movers.len() > 1 {
                document.gap();
                tell!(document, "If {0} is:", name);
            }
            if count > 0 {
                let score_after = |to| solution.score_with(to, graph.player_after(mover, to));
                let row = |(step, to)| OptionRow {
                    step,
                    value: or_empty(score_after(to)),
                    outcome: None,
                    extra_turn: if graph.is_end(to) {
                        String::new()
                    } else {
                        extra_turn(graph, mover, graph.player_after(mover, to), document)
                    },
                };
                let rows: Vec<_> = self.moves(0).zip(graph.options(position)).take(MOVES_SHOWN).map(row).collect();
                self.list_options("score", &rows, count, document);
                let scores: BTreeSet<_> = graph.options(position).filter_map(score_after).collect();
                let choice = match mover {
                    Player::First => {
                        "The options' scores are {0}. {1} wants a high score, and takes the greatest: {2}."
                    }
                    Player::Second => "The options' scores are {0}. {1} wants a low score, and takes the least: {2}.",
                };
                // A name keeps its own case.
                let name = if graph.player_name(mover) == Some(&name) { name } else { capitalised(&name) };
                tell!(document, choice, format!("{{{}}}", document.listed(&scores, 40)), name, score);
            }
            if document.is_text() {
                document.for_terminal(&scored_verdict(solution, position, &[mover]));
                continue;
            }
            let first = document.language.player(graph, Player::First);
            let result = if count == 0 {
                words!(document, "the game is over, with a score of {0} for {1}", score, first)
            } else {
                words!(document, "best play scores {0} for {1}", score, first)
            };
            tell!(document, "So {0}.", result);
            let steps = self.moves(0).zip(graph.options(position));
            let keeps_score =
                |to| solution.score_with(to, graph.player_after(mover, to)) == solution.score_with(position, mover);
            let best: Vec<_> = steps.filter_map(|(step, to)| keeps_score(to).then_some(step)).collect();
            self.list_under("Best moves:", &best, document, |_| String::new());
        }
    }
}
