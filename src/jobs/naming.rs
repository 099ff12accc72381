//! Tells what a text such as `game.dot@p7`, `nim@3` or `node-kayles:board.dot` names.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::base::error::{Error, ErrorKind, Result, Setting, Suggestion, remedy};
use crate::base::words::Words;
use crate::read::Format;
use crate::theory::rules::{GraphGame, Rule, nearest_rule, rule_names};

/// Where the text of an input comes from.
#[derive(Clone, Debug)]
pub enum InputFile {
    /// The file at this path.
    Path(PathBuf),
    /// Standard input, which is written `-`.
    StandardInput,
}

/// What kind of game is named.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum NamedGame {
    /// The game is the graph in a file.
    File(InputFile),
    /// A built-in game.
    Rule(Rule),
    /// A built-in game whose board is the graph in a file.
    OnBoard(GraphGame, InputFile),
}

/// A game and perhaps a position in it, written `GAME` or `GAME@POSITION`. A [`Loader`](super::loader::Loader) loads it.
///
/// It is displayed as reports call the game, without the position.
#[derive(Clone, Debug)]
pub struct GameName {
    /// The game.
    pub game: NamedGame,
    /// The name or the label of the position, or for a rule a text such as `3,4`.
    pub position: Option<String>,
}

impl GameName {
    /// What `text` names. A file that exists wins over any other reading.
    pub fn parse(text: impl AsRef<OsStr>) -> Result<Self> {
        Self::parse_after(text.as_ref(), None)
    }

    /// What each text of a sum names. One that is only `@POSITION` refers to the game before it.
    pub fn parse_all(texts: &[impl AsRef<OsStr>]) -> Result<Vec<Self>> {
        let mut names = Vec::new();
        for text in texts {
            names.push(Self::parse_after(text.as_ref(), names.last())?);
        }
        Ok(names)
    }

    /// The built-in game that `text` names, even if a file has the same name.
    pub fn parse_rule(text: &str) -> Result<Self> {
        match GraphGame::split_off(text) {
            Some((game, rest)) if !rest.is_empty() && !rest.starts_with('@') => {
                let (board, position) = split_after_file(rest).ok_or_else(|| no_board(game, rest))?;
                Ok(Self { game: NamedGame::OnBoard(game, board), position })
            }
            _ => {
                let (rule, position) = split_at_first_sign(text);
                Ok(Self { game: NamedGame::Rule(rule.parse()?), position })
            }
        }
    }

    fn parse_after(argument: &OsStr, previous: Option<&Self>) -> Result<Self> {
        if let Some(file) = InputFile::existing(argument.as_ref()) {
            return Ok(Self { game: NamedGame::File(file), position: None });
        }
        let text = argument.to_string_lossy();
        if let Some((file, position)) = split_after_file(&text) {
            return Ok(Self { game: NamedGame::File(file), position });
        }
        let (name, position) = split_at_first_sign(&text);
        if name.is_empty() {
            let previous = previous.ok_or_else(|| {
                Error::input("no game is named before the position")
                    .with_help(format!("name one first, as in game.dot{text}"))
            })?;
            Ok(Self { game: previous.game.clone(), position })
        } else if Path::new(argument).is_dir() {
            let remedy = remedy!["name a file in it, or use ", Suggestion::Batch];
            Err(Error::input("this is a folder").with_remedy(remedy).in_file(text))
        } else if Rule::is_named_by(name) {
            Self::parse_rule(&text)
        } else {
            Err(unknown(name))
        }
    }

    /// The file that holds the game, or its board.
    pub fn file(&self) -> Option<&InputFile> {
        match &self.game {
            NamedGame::File(file) | NamedGame::OnBoard(_, file) => Some(file),
            NamedGame::Rule(_) => None,
        }
    }

    /// The path of that file.
    pub fn path(&self) -> Option<&Path> {
        match self.file()? {
            InputFile::Path(path) => Some(path),
            InputFile::StandardInput => None,
        }
    }

    /// Whether that file is standard input.
    pub fn reads_standard_input(&self) -> bool {
        matches!(self.file(), Some(InputFile::StandardInput))
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.game {
            NamedGame::File(file) => write!(f, "{file}"),
            NamedGame::Rule(rule) => write!(f, "{rule}"),
            NamedGame::OnBoard(game, board) => write!(f, "{game}:{board}"),
        }
    }
}

impl InputFile {
    /// Standard input for `-`, and otherwise the file at `path`.
    pub fn new(path: &Path) -> Self {
        if path.as_os_str() == "-" { Self::StandardInput } else { Self::Path(path.to_owned()) }
    }

    fn existing(path: &Path) -> Option<Self> {
        match Self::new(path) {
            Self::Path(_) if !path.exists() || path.is_dir() => None,
            file => Some(file),
        }
    }

    /// Whether both are one file, however their paths are spelled.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Path(a), Self::Path(b)) => {
                a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
            }
            (Self::StandardInput, Self::StandardInput) => true,
            _ => false,
        }
    }
}

impl fmt::Display for InputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("-"),
        }
    }
}

/// Splits `text` into a file and a position. A file's name may hold `@` too, so the longest part that names a file is taken.
fn split_after_file(text: &str) -> Option<(InputFile, Option<String>)> {
    if let Some(file) = InputFile::existing(text.as_ref()) {
        return Some((file, None));
    }
    text.rmatch_indices('@').find_map(|(at, _)| {
        let file = InputFile::existing(text[..at].as_ref())?;
        Some((file, Some(text[at + 1..].to_owned())))
    })
}

fn split_at_first_sign(text: &str) -> (&str, Option<String>) {
    match text.split_once('@') {
        Some((name, position)) => (name, Some(position.to_owned())),
        None => (text, None),
    }
}

fn no_file(path: &str) -> Error {
    Error::new(ErrorKind::Io(io::ErrorKind::NotFound), "there is no such file")
        .with_help("check the path")
        .in_file(path)
}

/// The error for a board, perhaps with a position after it, that is no file.
fn no_board(game: GraphGame, text: &str) -> Error {
    let error = no_file(split_at_first_sign(text).0);
    if Path::new(text).is_dir() {
        error.with_remedy(remedy!["for a folder, use ", Suggestion::Batch, " with ", Setting::Game.to(game.word())])
    } else {
        error
    }
}

/// The error for a name that is neither a file nor a rule.
fn unknown(name: &str) -> Error {
    if name.contains(['/', '\\']) || Format::from_path(name).is_some() {
        return no_file(name);
    }
    let help = match nearest_rule(name) {
        Some(form) => format!("for the rule, write {form}"),
        None => format!("check the path; the rules are {}", rule_names()),
    };
    Error::input("there is no such file or rule").with_help(help).in_file(name)
}
