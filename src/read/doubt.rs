//! What a reader has to say about a file, beside the game in it.
//!
//! A reader parses; it does not decide. Where a file could mean two things, it takes the literal reading and reports a
//! [`Doubt`]. Only [`settle`](super::settle::settle) says whether that is an error, a warning or nothing.

use std::ops::Range;

use crate::base::error::{Choice, Error, ErrorKind, Message, Note, Remedy, Setting, remedy};
use crate::read::input::Input;

/// One thing that a reader has to say.
#[derive(Clone, Debug)]
pub(crate) enum Remark {
    /// Something that cannot change the answer.
    Note(Note),
    Doubt(Doubt),
}

impl From<Note> for Remark {
    fn from(note: Note) -> Self {
        Self::Note(note)
    }
}

impl From<Doubt> for Remark {
    fn from(doubt: Doubt) -> Self {
        Self::Doubt(doubt)
    }
}

/// A place where a file has two readings that would give different games.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    /// Where it is in the text. A doubt about the game as a whole has no place.
    span: Option<Range<usize>>,
    /// What was seen.
    text: String,
    /// Further lines of evidence.
    pub(super) details: Vec<String>,
    readings: Readings,
    /// The settings that settle it, beside the one that picks a reading.
    settled_by: &'static [Setting],
    /// Whether the text has no literal reading to go on with.
    pub(super) is_undecided: bool,
}

/// The readings of a doubt, and how the user picks each.
#[derive(Clone, Debug)]
pub(crate) enum Readings {
    /// Each is a choice for one setting, and its name says enough.
    Named(Setting, [Choice; 2]),
    /// Each is a choice for one setting, with words that say when to take it.
    Explained(Setting, [(Choice, &'static str); 2]),
    /// A reading takes an edit of the file, or a value that only the user knows. This sentence says which.
    Described(Remedy),
}

impl Readings {
    /// The readings as either of two formats.
    pub(crate) fn formats(formats: [&'static str; 2]) -> Self {
        Self::Named(Setting::Format, formats.map(Choice::Word))
    }
}

impl<T: Into<Remedy>> From<T> for Readings {
    fn from(advice: T) -> Self {
        Self::Described(advice.into())
    }
}

impl Doubt {
    /// A doubt about the bytes `span` of the text.
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>, readings: impl Into<Readings>) -> Self {
        Self { span: Some(span), ..Self::of_game(text, readings) }
    }

    /// A doubt about what starts at `offset`.
    pub(crate) fn at(offset: usize, text: impl Into<String>, readings: impl Into<Readings>) -> Self {
        Self::new(offset..offset + 1, text, readings)
    }

    /// A doubt about the bytes `span`, if those are known.
    pub(crate) fn somewhere(
        span: Option<Range<usize>>,
        text: impl Into<String>,
        readings: impl Into<Readings>,
    ) -> Self {
        Self { span, ..Self::of_game(text, readings) }
    }

    /// A doubt that has no one place.
    pub(crate) fn of_game(text: impl Into<String>, readings: impl Into<Readings>) -> Self {
        let readings = readings.into();
        Self { span: None, text: text.into(), details: Vec::new(), readings, settled_by: &[], is_undecided: false }
    }

    /// A doubt in the words of `message`, about what starts at `offset` if that is known.
    pub(super) fn of_message(message: Message, offset: Option<usize>) -> Self {
        let span = offset.map(|offset| offset..offset + 1);
        Self { span, details: message.details, ..Self::of_game(message.text, message.remedy) }
    }

    /// The same doubt, which any of `settings` settles.
    pub(crate) fn settled_by(self, settings: &'static [Setting]) -> Self {
        Self { settled_by: settings, ..self }
    }

    /// The same doubt, with no reading to go on with.
    pub(crate) fn undecided(self) -> Self {
        Self { is_undecided: true, ..self }
    }

    /// The settings that settle it, once the user has set any of them.
    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        let picking = match self.readings {
            Readings::Named(setting, _) | Readings::Explained(setting, _) => Some(setting),
            Readings::Described(_) => None,
        };
        self.settled_by.iter().copied().chain(picking)
    }

    /// The error of a doubt that nothing settles. Where no option picks the literal reading, it says how to get that.
    pub(super) fn error(self, input: Option<&Input>) -> Error {
        let lacks_option = matches!(self.readings, Readings::Described(_)) && !self.is_undecided;
        let mut message = self.message(input);
        if lacks_option {
            let as_written = remedy!["or, to read the file as it is written, pass ", Setting::AsWritten];
            message.remedy = message.remedy.with_alternatives([as_written]);
        }
        Error::with_message(ErrorKind::Input, message)
    }

    /// The warning of a doubt that does not stop the reading.
    pub(super) fn warning(self, input: Option<&Input>) -> Note {
        Note { is_warning: true, message: self.message(input) }
    }

    /// The doubt in words. `input` is the text that its place is in.
    pub(super) fn message(self, input: Option<&Input>) -> Message {
        let location = input.zip(self.span).and_then(|(input, span)| input.locate(span).ok());
        let file = input.map(|input| input.name().to_owned());
        let mut message = Message { file, location, details: self.details, ..Message::new(self.text) };
        message.remedy = match self.readings {
            Readings::Named(setting, [one, other]) => {
                remedy!["settle it with ", setting.to(one), " or ", setting.to(other)]
            }
            Readings::Explained(setting, [(one, when), (other, otherwise)]) => {
                remedy!["pass ", setting.to(one), " ", when, ", or ", setting.to(other), " ", otherwise]
            }
            Readings::Described(advice) => advice,
        };
        message
    }
}
