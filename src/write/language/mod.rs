//! The words for an audience: the language of captions, legends and documents, and the names of games in it.
//!
//! The source has each phrase in English where it is used, and one table has it in the other languages.

mod phrases;
mod tex;
mod titles;

pub use tex::note_on_fonts;
pub(crate) use tex::{is_chinese, latex};

use std::fmt::Display;

use phrases::PHRASES;
use strum::{IntoStaticStr, VariantArray};

use crate::theory::graph::{GameGraph, Player};

/// The language of captions, legends and documents. Messages are always in English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    #[strum(serialize = "en")]
    English,
    /// Chinese in simplified characters.
    #[strum(serialize = "zh-Hans")]
    SimplifiedChinese,
    /// Chinese in traditional characters.
    #[strum(serialize = "zh-Hant")]
    TraditionalChinese,
}

impl Language {
    /// The phrase that is `english` in English.
    pub(crate) fn phrase(self, english: &'static str) -> &'static str {
        if self == Self::English && !cfg!(debug_assertions) {
            return english;
        }
        let row = PHRASES.iter().find(|row| row[0] == english);
        debug_assert!(row.is_some(), "the table lacks the phrase {english:?}");
        row.map_or(english, |row| row[self as usize])
    }

    /// The word for `flag` in a table.
    pub(crate) fn flag(self, flag: bool) -> &'static str {
        self.phrase(if flag { "true" } else { "false" })
    }

    /// What a sentence calls `player`: their name, or else which of the two they are.
    pub(crate) fn player(self, graph: &GameGraph, player: Player) -> String {
        match (graph.player_name(player), graph.player_name(player.opponent())) {
            (Some(name), _) if name.parse::<f64>().is_ok() => self.say("player {0}", &[&name]),
            (Some(_), _) => graph.shown_player(player),
            (None, Some(_)) => self.phrase("the other player").to_owned(),
            (None, None) => self.phrase(["the first player", "the second player"][player.index()]).to_owned(),
        }
    }

    /// Like [`Self::phrase`], with the `arguments` in the places of `{0}`, `{1}` and so on.
    pub(crate) fn say(self, english: &'static str, arguments: &[&dyn Display]) -> String {
        let mut pieces = self.phrase(english).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let place = piece
                .split_once('}')
                .and_then(|(index, rest)| Some((arguments.get(index.parse::<usize>().ok()?)?, rest)));
            match place {
                Some((argument, rest)) => text += &format!("{argument}{rest}"),
                None => text += &format!("{{{piece}"),
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::{Language, PHRASES};

    #[test]
    fn each_phrase_has_the_same_arguments_in_every_language() {
        for (index, row) in PHRASES.iter().enumerate() {
            let arguments =
                row.map(|phrase| (0..9).filter(|it| phrase.contains(&format!("{{{it}}}"))).collect::<Vec<_>>());
            assert!(arguments.iter().all(|own| *own == arguments[0]), "{row:?}");
            assert!(PHRASES[..index].iter().all(|earlier| earlier[0] != row[0]), "{row:?}");
        }
    }

    #[test]
    fn an_argument_stays_text() {
        assert_eq!(Language::SimplifiedChinese.say("{0}: {1}", &[&"{1}", &2]), "{1}：2");
    }
}
