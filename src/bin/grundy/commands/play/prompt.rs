//! Reads the user's lines: with editing and completion on a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, highlight, hint, validate};

const PROMPT: &str = "Your move> ";

struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((
            0,
            self.0
                .iter()
                .filter(|word| word.starts_with(&line[..cursor]) && !word.contains(char::is_control))
                .cloned()
                .collect(),
        ))
    }
}

impl hint::Hinter for Words {
    type Hint = String;
}

impl highlight::Highlighter for Words {}
impl validate::Validator for Words {}
impl Helper for Words {}

pub struct Prompt(Option<Editor<Words, DefaultHistory>>);

impl Prompt {
    pub fn new() -> io::Result<Self> {
        let editor = || {
            Editor::with_config(Config::builder().auto_add_history(true).completion_type(CompletionType::List).build())
        };
        io::stdin().is_terminal().then(editor).transpose().map(Self).map_err(io::Error::other)
    }

    /// The next line; `None` at the end of input, or after Ctrl-C.
    pub fn ask(&mut self, completions: Vec<String>) -> io::Result<Option<String>> {
        let Some(editor) = &mut self.0 else {
            let mut line = Vec::new();
            return Ok((io::stdin().lock().read_until(b'\n', &mut line)? > 0)
                .then(|| String::from_utf8_lossy(&line).into_owned()));
        };
        editor.set_helper(Some(Words(completions)));
        match editor.readline(PROMPT) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
