//! Errors and notes: what happened, where, and what to do about it.
//!
//! The library never prints, so all that a user must be told is returned. An [`Error`] stops the work and a [`Note`]
//! does not. Both hold a [`Message`], whose parts a front end can lay out as it likes.

mod advice;

use std::fmt;
use std::io;
use std::ops::Range;

pub(crate) use advice::remedy;
pub use advice::{Choice, Remedy, Setting, Suggestion};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in a file, with enough of its line to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The line's text, clipped if it is long.
    pub excerpt: String,
    /// The bytes of `excerpt` that are meant.
    pub highlight: Range<usize>,
}

/// The text of an [`Error`] or a [`Note`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// What happened.
    pub text: String,
    /// Further lines of evidence, such as the moves of a cycle.
    pub details: Vec<String>,
    /// What to do about it. Settings are named as in Rust, until the message is [reworded](Error::reworded).
    pub remedy: Remedy,
    /// The file concerned.
    pub file: Option<String>,
    /// The place in that file.
    pub location: Option<Location>,
}

impl Message {
    /// A message with no place or remedy yet.
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// What leads the message, such as `game.dot:3:7: `. It is empty if no file is concerned.
    pub fn place(&self) -> String {
        match (&self.file, &self.location) {
            (Some(file), Some(at)) => format!("{file}:{}:{}: ", at.line, at.column),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        }
    }

    /// The remedy in words, if there is one.
    pub fn help(&self) -> Option<String> {
        Some(self.remedy.to_string()).filter(|help| !help.is_empty())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place(), self.text)?;
        match self.help() {
            Some(help) => write!(f, " ({help})"),
            None => Ok(()),
        }
    }
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The input is malformed or ambiguous.
    Input,
    /// The game has a cycle, and cycles were not allowed.
    Cycle,
    /// A position does not exist, or no start is known.
    Position,
    /// The work would exceed a limit.
    TooLarge,
    /// The theory does not define what was asked for.
    Undefined,
    /// The caller's [`Progress`](crate::base::progress::Progress) has asked for the work to end.
    Cancelled,
}

/// Why a game could not be read, solved or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<Message>,
}

impl Error {
    /// An error with no place or remedy yet.
    pub fn new(kind: ErrorKind, text: impl Into<String>) -> Self {
        Self::with_message(kind, Message::new(text))
    }

    pub(crate) fn with_message(kind: ErrorKind, message: Message) -> Self {
        Self { kind, message: Box::new(message) }
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the work was cancelled")
    }

    /// The error for input that is malformed or ambiguous.
    pub(crate) fn input(text: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, text)
    }

    /// Sets a remedy that is plain words.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        self.with_remedy(help.into().into())
    }

    /// Sets the remedy.
    #[must_use]
    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.message.remedy = remedy;
        self
    }

    /// Turns the remedy into plain words, with each suggestion spelled by `word`.
    #[must_use]
    pub fn reworded(mut self, word: impl Fn(Suggestion) -> String) -> Self {
        self.message.remedy = self.message.remedy.reworded(word);
        self
    }

    /// Adds words to the end of the cause.
    pub(crate) fn followed_by(mut self, words: &str) -> Self {
        self.message.text += words;
        self
    }

    /// Adds lines of evidence.
    #[must_use]
    pub fn with_details(mut self, details: impl IntoIterator<Item = String>) -> Self {
        self.message.details.extend(details);
        self
    }

    /// Names the file concerned, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.message.file.get_or_insert_with(|| file.into());
        self
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.message.location = Some(location);
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, place and remedy.
    pub fn message(&self) -> &Message {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let text = error.to_string();
        let cause = text.split(" (os error").next().unwrap_or(&text);
        Self::new(ErrorKind::Io(error.kind()), cause)
    }
}

/// Something that the user should know, although the work succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Whether the result may not be what the user meant.
    pub is_warning: bool,
    /// What happened.
    pub message: Message,
}

impl Note {
    /// A note about the whole input.
    pub fn new(text: impl Into<String>) -> Self {
        Self { is_warning: false, message: Message::new(text) }
    }

    /// A warning about the whole input.
    pub fn warning(text: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(text) }
    }

    /// Sets a remedy that is plain words.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        self.with_remedy(help.into().into())
    }

    /// Sets the remedy.
    #[must_use]
    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.message.remedy = remedy;
        self
    }

    /// Turns the remedy into plain words, with each suggestion spelled by `word`.
    #[must_use]
    pub fn reworded(mut self, word: impl Fn(Suggestion) -> String) -> Self {
        self.message.remedy = self.message.remedy.reworded(word);
        self
    }

    /// Names the file concerned, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.message.file.get_or_insert_with(|| file.into());
        self
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}
