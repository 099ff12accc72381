//! What to do about an error, in a form that each front end can word for itself.
//!
//! The cure for many errors is to change a setting, but the library cannot know how its user does that: a command
//! line has flags, and a Rust program has fields of options. So a [`Remedy`] is a sentence with typed
//! [`Suggestion`]s in it, and whoever shows the sentence supplies the words for those.

use std::fmt;

use strum::{IntoStaticStr, VariantArray};

use crate::base::words::Words;

/// Something that the user can set. Where the options have a method for it, its word is the name of that method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// Whether cycles are allowed.
    Loopy,
    /// Whether the heaps of a rule game are built as splits.
    Splits,
    /// Whether equivalent positions are merged.
    Reduce,
    /// The cap on positions that are generated, expanded or searched.
    MaxPositions,
    /// The position that the token starts on.
    Start,
    /// The format of the input.
    Format,
    /// Which way an edge is a move.
    Direction,
    /// Whether decoration counts as part of the game.
    Literal,
    /// Which graph of a file is read.
    Graph,
    /// The text encoding of the input.
    Encoding,
    /// What separates the columns of a table.
    Delimiter,
    /// Whether a table has a header.
    Header,
    /// How many lines are skipped at the top of a table.
    SkipLines,
    /// The column that moves start from.
    SourceColumn,
    /// The column that moves lead to.
    TargetColumn,
    /// The number of the first position in the counted format.
    FirstIndex,
    /// The most that a packed file may unpack to.
    MaxUnpacked,
    /// Which parser loads a DOT file.
    DotReader,
    /// The attribute that holds a file's own results.
    ResultFrom,
    /// What the values of that attribute mean.
    Results,
    /// A table of values to check.
    Values,
    /// How many moves from the start a diagram shows.
    Depth,
    /// Whether a diagram shows only a winning strategy.
    Strategy,
    /// Whether a picture is laid out however large it is.
    Force,
    /// The file that is written, and so its kind.
    Output,
    /// The folder that a batch writes into.
    OutDir,
    /// The most edges that the groups of a file may stand for.
    MaxExpanded,
    /// The attribute that holds the values to check.
    ValuesFrom,
    /// The largest heap that is asked about.
    UpTo,
    /// The cap on the order of a misère quotient.
    MaxOrder,
    /// Whether a sum is decided without finding its winning moves.
    ValueOnly,
    /// Whether an output may replace a file that this program did not write, or that has been changed since.
    Overwrite,
    /// The game that a batch plays on each graph, as on a board.
    Game,
    /// How the game is won.
    Play,
    /// The attribute that holds the scores of the ends.
    ScoreFrom,
    /// The attribute that holds the player to move.
    PlayerFrom,
    /// Its values for the first player and the second.
    Players,
    /// Whether every doubt is settled by the file's literal text.
    AsWritten,
    /// The right game, with which a file's is compared.
    Against,
    /// The promise that a searched game has no cycle.
    AlwaysEnds,
}

impl Setting {
    /// The suggestion to set this to `choice`.
    pub(crate) fn to(self, choice: impl Into<Choice>) -> Suggestion {
        Suggestion::Choice(self, choice.into())
    }
}

impl Suggestion {
    /// The suggestion to make both of two choices.
    pub(crate) fn both(one: (Setting, Choice), other: (Setting, Choice)) -> Self {
        Self::Together(vec![one, other])
    }
}

/// What a [`Setting`] could be set to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Yes or no.
    Switch(bool),
    /// One of the setting's named values, such as the format `edges`.
    Word(&'static str),
    /// This number.
    Number(u64),
    /// A size, in units of 2³⁰ bytes.
    Gibibytes(u64),
    /// A number that the user picks. The rest of the sentence may call it N.
    AnyNumber,
    /// A file that the user picks.
    AnyFile,
    /// A text from the user's file, such as the key of an attribute.
    Text(String),
    /// The names of the two players.
    Names([String; 2]),
    /// Values from the user's file, each with the word for its meaning.
    Meanings(Vec<(String, &'static str)>),
}

impl From<bool> for Choice {
    fn from(is_on: bool) -> Self {
        Self::Switch(is_on)
    }
}

impl From<&'static str> for Choice {
    fn from(word: &'static str) -> Self {
        Self::Word(word)
    }
}

/// A part of a [`Remedy`] that each front end spells in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suggestion {
    /// A setting, with no word on what to set it to.
    Setting(Setting),
    /// A setting and what to set it to.
    Choice(Setting, Choice),
    /// Several settings that are all to be set.
    Together(Vec<(Setting, Choice)>),
    /// Solving the game as a sum, which needs no graph.
    Sum,
    /// Converting the game to another format.
    Export,
    /// Solving a whole folder.
    Batch,
}

/// The library's own wording, such as `` `loopy` `` or `` `format = edges` ``.
impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(Setting::Start) => f.write_str("the argument of `with_start`"),
            Self::Setting(setting) | Self::Choice(setting, Choice::AnyFile) => write!(f, "`{}`", setting.word()),
            Self::Choice(setting, Choice::Switch(is_on)) => write!(f, "`{} = {is_on}`", setting.word()),
            Self::Choice(setting, Choice::Word(word)) => write!(f, "`{} = {word}`", setting.word()),
            Self::Choice(setting, Choice::Number(number)) => write!(f, "`{} = {number}`", setting.word()),
            Self::Choice(setting, Choice::Gibibytes(size)) => write!(f, "`{} = {size} << 30`", setting.word()),
            Self::Choice(setting, Choice::AnyNumber) => write!(f, "`{} = N`", setting.word()),
            Self::Choice(setting, Choice::Text(text)) => write!(f, "`{} = {text:?}`", setting.word()),
            Self::Choice(setting, Choice::Names(names)) => write!(f, "`{} = {names:?}`", setting.word()),
            Self::Choice(setting, Choice::Meanings(list)) => write!(f, "`{} = {list:?}`", setting.word()),
            Self::Together(choices) => {
                let each: Vec<_> =
                    choices.iter().map(|(setting, choice)| setting.to(choice.clone()).to_string()).collect();
                f.write_str(&each.join(" and "))
            }
            Self::Sum => f.write_str("a `Sum`"),
            Self::Export => f.write_str("`export`"),
            Self::Batch => f.write_str("a `Batch`"),
        }
    }
}

/// One stretch of a remedy's sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Words(String),
    Suggestion(Suggestion),
    /// What follows is one of several things that the user could do.
    Alternative,
}

/// Advice on an error or a note: a sentence in which the settings that it names are typed.
///
/// ```
/// use grundy::{GameGraph, Suggestion};
/// use grundy::base::error::Setting;
///
/// let error = GameGraph::from_moves([("a", "a")])?.solve().unwrap_err();
/// let remedy = &error.message().remedy;
/// assert!(remedy.suggestions().eq([Suggestion::Setting(Setting::Loopy)]));
/// assert_eq!(
///     remedy.worded(|_| "loopy=True".to_owned()),
///     "remove one of these moves, or pass loopy=True to allow cycles and draws"
/// );
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remedy(Vec<Part>);

impl Remedy {
    /// The settings and operations that the advice names, in order.
    pub fn suggestions(&self) -> impl Iterator<Item = Suggestion> {
        self.0.iter().filter_map(|part| match part {
            Part::Suggestion(suggestion) => Some(suggestion.clone()),
            _ => None,
        })
    }

    /// The sentence, with each suggestion spelled by `word`. It is empty if there is no advice.
    pub fn worded(&self, word: impl Fn(Suggestion) -> String) -> String {
        self.lines(word).join("; ")
    }

    /// Like [`Self::worded`], with each alternative that the sentence offers as a line of its own.
    pub fn lines(&self, word: impl Fn(Suggestion) -> String) -> Vec<String> {
        let spell = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Suggestion(suggestion) => word(suggestion.clone()),
            Part::Alternative => String::new(),
        };
        let lines = self.0.split(|part| *part == Part::Alternative).map(|line| line.iter().map(spell).collect());
        lines.filter(|line: &String| !line.is_empty()).collect()
    }

    /// The same advice in plain words, with each suggestion spelled by `word`.
    pub(super) fn reworded(&self, word: impl Fn(Suggestion) -> String) -> Self {
        Self::default().with_alternatives(self.lines(word).into_iter().map(Self::from))
    }

    /// The sentence, followed by some things of which the user should do one.
    pub(crate) fn with_alternatives(mut self, alternatives: impl IntoIterator<Item = Self>) -> Self {
        for alternative in alternatives {
            self.0.push(Part::Alternative);
            self.0.extend(alternative.0);
        }
        self
    }

    /// One sentence made of several stretches. The [`remedy!`] macro calls it.
    pub(crate) fn join(stretches: impl IntoIterator<Item = Self>) -> Self {
        Self(stretches.into_iter().flat_map(|stretch| stretch.0).collect())
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|suggestion| suggestion.to_string()))
    }
}

impl From<String> for Remedy {
    fn from(words: String) -> Self {
        Self(vec![Part::Words(words)])
    }
}

impl From<&str> for Remedy {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<Suggestion> for Remedy {
    fn from(suggestion: Suggestion) -> Self {
        Self(vec![Part::Suggestion(suggestion)])
    }
}

impl From<Setting> for Remedy {
    fn from(setting: Setting) -> Self {
        Suggestion::Setting(setting).into()
    }
}

/// Joins words, settings and suggestions into a [`Remedy`], as in `remedy!["leave out ", Setting::Reduce]`.
macro_rules! remedy {
    ($($part:expr),+ $(,)?) => { $crate::base::error::Remedy::join([$($crate::base::error::Remedy::from($part)),+]) };
}
pub(crate) use remedy;
