//! Finds whether a drawing shows who is to move at each position, so that a figure adds that only where it does not.

use foldhash::HashSet;

use crate::read::dot::Attributes;
use crate::theory::graph::{GameGraph, Player, Position};
use crate::write::Language;

/// The attributes by which an author may tell the players apart. All but the last are colours.
const LOOKS: [&str; 3] = ["color", "fillcolor", "shape"];

/// How the author of a drawing tells the players apart.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShownTurns {
    /// Whether each player has colours of their own, which a further colour for each would confuse.
    pub(crate) by_color: bool,
    /// Whether the colour, the shape or the text of a position tells its player.
    pub(crate) at_all: bool,
}

/// What the positions that have moves look like, for each player.
#[derive(Default)]
pub(super) struct TurnSurvey {
    /// For each of the [`LOOKS`] and each player, the values that it has.
    looks: [[HashSet<Vec<u8>>; 2]; LOOKS.len()],
    /// Whether the text of some position fails to name just its own player.
    has_silent_text: bool,
}

impl TurnSurvey {
    /// Takes in the node of a position, which has no old marks.
    pub(super) fn see(&mut self, graph: &GameGraph, position: Position, attributes: Attributes<'_>) {
        let Some(player) = graph.player(position).filter(|_| !graph.is_end(position)) else { return };
        for (key, values) in LOOKS.iter().zip(&mut self.looks) {
            values[player.index()].insert(attributes.value(key).unwrap_or_default().to_vec());
        }
        let text = spaced_words(graph.label(position));
        let names = |player| text.contains(&spaced_words(&graph.shown_player(player)));
        self.has_silent_text |= !names(player) || names(player.opponent());
    }

    pub(super) fn result(&self) -> ShownTurns {
        let [color, fill, shape] =
            self.looks.each_ref().map(|[first, second]| first.len() == 1 && second.len() == 1 && first != second);
        ShownTurns { by_color: color || fill, at_all: color || fill || shape || !self.has_silent_text }
    }
}

/// The words of `text` in lower case, each between spaces, so that one such text contains another only as whole words.
fn spaced_words(text: &str) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}

/// The line by which a node says that `player` is to move.
pub(super) fn to_move(graph: &GameGraph, player: Player, language: Language) -> String {
    let is_unnamed = graph.player_name(player).is_none() && language == Language::English;
    let name = if is_unnamed { player.word().to_owned() } else { language.player(graph, player) };
    language.say("{0} to move", &[&name])
}
