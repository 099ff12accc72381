//! Turns the library's errors and notes into Python's, with each setting worded as a keyword.

use grundy::base::error::{Choice, ErrorKind, Message, Note, Setting};
use grundy::base::words::Words;
use grundy::{Error, Suggestion};
use pyo3::prelude::*;

/// A suggestion as Python code, such as `loopy=True`.
fn keyword(suggestion: Suggestion) -> String {
    let (setting, choice) = match suggestion {
        Suggestion::Setting(setting) => (setting, None),
        Suggestion::Choice(setting, choice) => (setting, Some(choice)),
        Suggestion::Together(choices) => {
            let each = choices.into_iter().map(|(setting, choice)| keyword(Suggestion::Choice(setting, choice)));
            return each.collect::<Vec<_>>().join(", ");
        }
        Suggestion::Sum => return "grundy.sum()".to_owned(),
        Suggestion::Batch => return "a loop over the files".to_owned(),
        _ => return "to_networkx()".to_owned(),
    };
    let is_switch = [
        Setting::Loopy,
        Setting::Splits,
        Setting::Literal,
        Setting::AsWritten,
        Setting::Strategy,
        Setting::Force,
        Setting::ValueOnly,
        Setting::AlwaysEnds,
    ];
    let value = match choice {
        _ if setting == Setting::Output => return "to_dot()".to_owned(),
        Some(Choice::Word(game)) if setting == Setting::Game => return format!("grundy.rule(\"{game}:FILE\")"),
        Some(Choice::Switch(false)) => "False".to_owned(),
        Some(Choice::Switch(true)) => "True".to_owned(),
        Some(Choice::Word(word)) => format!("{word:?}"),
        Some(Choice::Number(number)) => number.to_string(),
        Some(Choice::Gibibytes(size)) => format!("{size} * 2**30"),
        Some(Choice::Text(text)) => literal(&text),
        Some(Choice::Names([first, second])) => format!("({}, {})", literal(&first), literal(&second)),
        Some(Choice::Meanings(list)) => {
            let items: Vec<_> =
                list.iter().map(|(value, meaning)| format!("{}: {meaning:?}", literal(value))).collect();
            format!("{{{}}}", items.join(", "))
        }
        Some(Choice::AnyNumber) => "N".to_owned(),
        _ if is_switch.contains(&setting) => "True".to_owned(),
        _ => "...".to_owned(),
    };
    format!("{}={value}", setting.word())
}

/// `text` as a string in Python, on one line.
fn literal(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        _ if c.is_control() || (c.is_whitespace() && c != ' ') => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The lines of the remedy. Python has no batch, so the graphs of one file take other advice than the files of a folder.
fn advice(message: &Message) -> Vec<String> {
    let remedy = &message.remedy;
    let suggests = |setting| {
        remedy
            .suggestions()
            .any(|it| matches!(it, Suggestion::Setting(own) | Suggestion::Choice(own, _) if own == setting))
    };
    if !remedy.suggestions().any(|it| it == Suggestion::Batch) {
        return remedy.lines(keyword);
    }
    let by_networkx =
        "read the file with networkx, as by networkx.read_graph6, and pass a graph to grundy.node_kayles or its like";
    if suggests(Setting::Direction) {
        // The last line is for a token that moves along the edges, and needs no batch.
        let as_game = remedy.lines(keyword).pop();
        return std::iter::once(format!("to play a game on it, {by_networkx}")).chain(as_game).collect();
    }
    match (suggests(Setting::Graph), suggests(Setting::Game)) {
        (true, true) => vec![by_networkx.to_owned()],
        (true, false) => {
            remedy.lines(|it| if it == Suggestion::Batch { "a loop over N".to_owned() } else { keyword(it) })
        }
        (false, _) => remedy.lines(keyword),
    }
}

/// The whole message: its place, cause and remedy, and then the remedy's alternatives and the details, a line each.
fn in_words(message: &Message) -> String {
    let mut advice = advice(message).into_iter();
    let mut first_line = message.clone();
    first_line.remedy = advice.next().unwrap_or_default().into();
    advice.chain(message.details.iter().cloned()).fold(first_line.to_string(), |text, line| text + "\n  " + &line)
}

/// The exception for `error`.
pub fn exception(error: Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Io(std::io::ErrorKind::NotFound) => "MissingFileError",
        ErrorKind::Io(_) => "FileError",
        ErrorKind::Input => "InputError",
        ErrorKind::Cycle => "CycleError",
        ErrorKind::Position => "PositionError",
        ErrorKind::TooLarge => "TooLargeError",
        _ => "GrundyError",
    };
    let message = error.message();
    let make = |py: Python<'_>| {
        let exception = py.import("grundy._errors")?.call_method1(class, (in_words(message),))?;
        exception.setattr("file", &message.file)?;
        exception.setattr("line", message.location.as_ref().map(|location| location.line))?;
        Ok(PyErr::from_value(exception))
    };
    Python::attach(make).unwrap_or_else(|failure| failure)
}

/// `error` as it is worded for the winning moves of a search, which are left out by not asking for them.
pub fn for_search(error: Error) -> Error {
    error.reworded(|suggestion| match suggestion {
        Suggestion::Setting(Setting::ValueOnly) => "only .value or .outcome".to_owned(),
        other => keyword(other),
    })
}

/// Whether each note is a warning, and its text.
pub fn worded_notes(notes: &[Note]) -> Vec<(bool, String)> {
    notes.iter().map(|note| (note.is_warning, in_words(&note.message))).collect()
}

/// The variant of an enum that `word` names, for the keyword `name`.
pub fn from_word<T: Words>(name: &str, word: &str) -> grundy::Result<T> {
    one_of(name, word, T::ALL.iter().map(|&variant| (variant.word(), variant)))
}

/// The one of `choices` that `word` names, for the keyword `name`.
pub fn one_of<T>(name: &str, word: &str, choices: impl IntoIterator<Item = (&'static str, T)>) -> grundy::Result<T> {
    let mut known = Vec::new();
    for (choice, value) in choices {
        if choice == word {
            return Ok(value);
        }
        known.push(format!("{choice:?}"));
    }
    Err(Error::new(ErrorKind::Input, format!("{name}={} is not known", literal(word)))
        .with_help(format!("write one of {}", known.join(", "))))
}
