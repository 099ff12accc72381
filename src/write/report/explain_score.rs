//! The working behind the score of one position: who moves, the score of each option, and the greatest or least of those.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use super::explain_position::{OptionRow, extra_turn, list_options};
use super::words::{MOVES_SHOWN, ellipsis, or_empty, say, scored_verdict};
use crate::base::text::{capitalised, counted, listed, printable};
use crate::theory::graph::Player;
use crate::theory::sum::{Sum, Token};
use crate::write::output::indented;

impl Sum {
    /// Explains a sum that is one position of a scored game, for each player who can be to move there.
    pub(super) fn explain_score(&self, token: &Token, text: &mut String) {
        let Some((solution, position, _)) = self.scored() else { return };
        let graph = solution.graph();
        if let Some(board) = token.board() {
            say!(text, "{}", indented(board));
        }
        let count = graph.options(position).len();
        let subject = format!("Position {} of {}", printable(&token.shown()), printable(token.game()));
        let movers = self.scored_movers();
        match movers[..] {
            _ if count == 0 => say!(text, "{subject} has no moves."),
            [mover] => {
                say!(text, "{subject} has {}, and {} is to move:", counted(count, "move"), graph.shown_player(mover))
            }
            _ => say!(text, "{subject} has {}, and either player can be to move.", counted(count, "move")),
        }
        for &mover in &movers {
            let name = graph.shown_player(mover);
            if movers.len() > 1 {
                say!(text, "\nIf {name} is:");
            }
            if count > 0 {
                let score_after = |to| solution.score_with(to, graph.player_after(mover, to));
                let row = |(step, to)| OptionRow {
                    step,
                    value: format!("score {}", or_empty(score_after(to))),
                    outcome: None,
                    extra_turn: if graph.is_end(to) {
                        String::new()
                    } else {
                        extra_turn(graph, mover, graph.player_after(mover, to))
                    },
                };
                let rows: Vec<_> = self.moves(0).zip(graph.options(position)).take(MOVES_SHOWN).map(row).collect();
                say!(text, "{}{}", list_options(token, &rows), ellipsis(count));
                let scores: BTreeSet<_> = graph.options(position).filter_map(score_after).collect();
                let choice = match mover {
                    Player::First => "wants a high score, and takes the greatest",
                    Player::Second => "wants a low score, and takes the least",
                };
                // A name keeps its own case.
                let name = if graph.player_name(mover) == Some(&name) { name } else { capitalised(&name) };
                let score = or_empty(solution.score_with(position, mover));
                say!(text, "The options' scores are {{{}}}. {name} {choice}: {score}.", listed(&scores, 40));
            }
            *text += &scored_verdict(solution, position, &[mover]);
        }
    }
}
