//! What the user, or the file itself, says about how a game is played.

use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Choice, Error, Result, Setting};
use crate::base::words::Words;
use crate::theory::graph::Play;

/// What a value of a file's own result attribute means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Meaning {
    /// The player who is to move at that end has won.
    Win,
    /// The player who is to move at that end has lost.
    Loss,
    /// Nobody has won.
    Draw,
    /// The first player has won. As a rule, that is the one who moves at the start.
    First,
    /// The other player has won.
    Second,
}

impl Meaning {
    /// The meaning that `text` names, in any case: `win`, `loss`, `draw` or `tie`, `first` or `second`.
    pub fn from_text(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "tie" => Some(Self::Draw),
            word => Self::from_word(word),
        }
    }

    /// The values and meanings of a list such as `X=first,O=second`.
    ///
    /// A value may hold commas and equals signs too, since only a meaning ends an item.
    pub fn parse_list(text: &str) -> Result<Vec<(String, Self)>> {
        let mut results = Vec::<(String, Self)>::new();
        let mut item = String::new();
        for piece in text.trim_end_matches(',').split(',') {
            item += piece;
            let pair = item.rsplit_once('=');
            match pair.and_then(|(value, word)| Some((value.trim().to_owned(), Self::from_text(word)?))) {
                Some((value, meaning)) if results.iter().any(|known| known.0 == value && known.1 != meaning) => {
                    return Err(Error::input(format!("`{value}` is given two meanings")));
                }
                Some(result) => {
                    results.push(result);
                    item.clear();
                }
                None => item.push(','),
            }
        }
        if item.is_empty() {
            Ok(results)
        } else {
            Err(Error::input("write VALUE=MEANING, where a meaning is win, loss, draw, first or second"))
        }
    }
}

/// The two names of a list such as `X,O`. One may be empty, for a player who has no name.
///
/// A name may hold commas inside brackets, or after a backslash.
pub fn parse_players(text: &str) -> Result<[String; 2]> {
    let mut names = vec![String::new()];
    let mut depth = 0;
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        let escaped = if c == '\\' { rest.next_if(|next| r",\()".contains(*next)) } else { None };
        depth += i32::from(c == '(') - i32::from(c == ')');
        if c == ',' && depth <= 0 {
            names.push(String::new());
        } else if let Some(name) = names.last_mut() {
            name.push(escaped.unwrap_or(c));
        }
    }
    match &names[..] {
        [first, second] if first.trim() != second.trim() => Ok([first, second].map(|name| name.trim().to_owned())),
        _ => Err(Error::input("write two different names with a comma between them, such as X,O")),
    }
}

/// The list that [`parse_players`] reads as `names`.
pub fn players_list(names: [&str; 2]) -> String {
    let escape = |c: char| [r",\()".contains(c).then_some('\\'), Some(c)];
    names.map(|name| name.chars().flat_map(escape).flatten().collect::<String>()).join(",")
}

/// The settings that say how a game is played. With none, that is read from what the file shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayOptions {
    pub(crate) play: Option<Play>,
    pub(crate) score_from: Option<String>,
    pub(crate) result_from: Option<String>,
    pub(crate) results: Vec<(String, Meaning)>,
    pub(crate) player_from: Option<String>,
    pub(crate) players: Option<[String; 2]>,
}

impl PlayOptions {
    /// The options that say only this of the play.
    pub(crate) fn of(play: Play) -> Self {
        Self { play: Some(play), ..Self::default() }
    }

    pub(crate) fn asks_for_scores(&self) -> bool {
        self.play == Some(Play::Scored) || self.score_from.is_some()
    }

    pub(super) fn asks_for_results(&self) -> bool {
        self.result_from.is_some() || !self.results.is_empty()
    }

    /// Whether they ask for scores, and for results or an impartial play too.
    pub(crate) fn asks_for_two_plays(&self) -> bool {
        self.asks_for_scores() && (self.asks_for_results() || self.is_impartial())
    }

    /// These options, with what a file has `stated` wherever they leave that open and do not contradict it.
    pub(crate) fn over(&self, mut stated: Self) -> Self {
        if self.is_impartial() {
            return self.clone();
        }
        if self.asks_for_scores() {
            stated.play.take_if(|play| *play != Play::Scored);
            stated.result_from = None;
            stated.results.clear();
        }
        if self.asks_for_results() {
            stated.play.take_if(|play| *play == Play::Scored);
            stated.score_from = None;
        }
        let own = self.clone();
        Self {
            play: own.play.or(stated.play),
            score_from: own.score_from.or(stated.score_from),
            result_from: own.result_from.or(stated.result_from),
            results: if own.results.is_empty() { stated.results } else { own.results },
            player_from: own.player_from.or(stated.player_from),
            players: own.players.or(stated.players),
        }
    }

    /// Whether labels, colours and players are only decoration, unless another option names them.
    pub(crate) fn is_impartial(&self) -> bool {
        matches!(self.play, Some(Play::Normal | Play::Misere))
    }

    /// Whether the play is impartial, and no option gives a meaning to anything that the file shows.
    pub(crate) fn ignores_looks(&self) -> bool {
        self.is_impartial() && self.play.map(Self::of).as_ref() == Some(self)
    }

    /// The attributes that these options name.
    pub(crate) fn keys(&self) -> [Option<&str>; 3] {
        [&self.score_from, &self.result_from, &self.player_from].map(Option::as_deref)
    }

    /// Each option that is set, with its value.
    pub(crate) fn choices(&self) -> Vec<(Setting, Choice)> {
        let text = |key: &Option<String>| key.clone().map(Choice::Text);
        let results: Vec<_> = self.results.iter().map(|(value, meaning)| (value.clone(), meaning.word())).collect();
        let all = [
            (Setting::Play, self.play.map(|play| Choice::Word(play.word()))),
            (Setting::ScoreFrom, text(&self.score_from)),
            (Setting::ResultFrom, text(&self.result_from)),
            (Setting::Results, (!results.is_empty()).then_some(Choice::Meanings(results))),
            (Setting::PlayerFrom, text(&self.player_from)),
            (Setting::Players, self.players.clone().map(Choice::Names)),
        ];
        all.into_iter().filter_map(|(setting, choice)| Some((setting, choice?))).collect()
    }
}
