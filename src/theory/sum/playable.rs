//! Which games can be added, and under which play.
//!
//! Only impartial games add. A sum has one play for all its games, so those that state theirs must agree, and the
//! others go along with them.

use std::borrow::Cow;

use super::{Sum, Token};
use crate::base::error::{Error, ErrorKind, Result, Setting, remedy};
use crate::base::text::{printable, quoted};
use crate::theory::graph::Play;
use crate::theory::solve::{ResultsAhead, SolveOptions};

impl Sum {
    /// The first token whose game states `play`.
    pub(crate) fn stating(&self, play: Play) -> Option<&Token> {
        self.tokens.iter().find(|token| token.graph().is_some_and(|graph| graph.stated_play() == Some(play)))
    }

    /// `options`, with misère play if a game states that. Fails if another states normal play, and the options leave it open.
    pub(crate) fn under_stated_play<'a>(&self, options: &'a SolveOptions) -> Result<Cow<'a, SolveOptions>> {
        let Some(misere) = self.stating(Play::Misere) else { return Ok(Cow::Borrowed(options)) };
        if options.misere {
            return Ok(Cow::Borrowed(options));
        }
        let Some(normal) = self.stating(Play::Normal) else { return Ok(Cow::Owned(options.clone().misere(true))) };
        let [misere, normal] = [misere, normal].map(|token| printable(token.game()));
        let text =
            format!("{misere} states misère play and {normal} normal play, but a sum has one play for all its games");
        let remedy = remedy!["choose it with ", Setting::Play.to("normal"), " or ", Setting::Play.to("misere")];
        Err(Error::new(ErrorKind::Undefined, text).with_remedy(remedy))
    }

    /// Fails if one of several games has players or scores, or if a token can reach a marked result that leaves sums with
    /// it undefined.
    pub(crate) fn require_addable(&self, is_misere: bool) -> Result<()> {
        if self.tokens.len() > 1 {
            for token in &self.tokens {
                if let Some(graph) = token.graph().filter(|graph| graph.has_players()) {
                    let play = if is_misere { "misere" } else { "normal" };
                    return Err(graph.not_impartial("no sum with it is defined", play).in_file(token.game()));
                }
            }
        }
        let Some(token) = self.tokens.iter().find(|token| token.must_play_alone(is_misere)) else { return Ok(()) };
        if self.tokens.len() == 1 {
            let text = "this game has marked results, scores or extra turns, and was solved for other rules";
            let error = Error::new(ErrorKind::Undefined, text);
            return Err(error.with_help("solve the game and its sum with the same options"));
        }
        let reason = if token.results_ahead() == ResultsAhead::WinsOrDraws {
            "an ending that is marked as a win or a draw. So it has no Grundy value, and no sum with it is defined"
        } else {
            "an ending that is marked as a loss. That result is final, so no misère sum with it is defined"
        };
        Err(Error::new(ErrorKind::Undefined, format!("from {}, play can reach {reason}", quoted(&token.shown())))
            .with_help("play this game by itself")
            .in_file(token.game()))
    }
}
