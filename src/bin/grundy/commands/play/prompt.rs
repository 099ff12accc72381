//! Reads the user's lines: with editing and completion on a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, highlight, hint, validate};

const PROMPT: &str = "Your move> ";

struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let fits = |word: &&String| word.starts_with(&line[..cursor]) && !word.contains(char::is_control);
        Ok((0, self.0.iter().filter(fits).cloned().collect()))
    }
}

impl hint::Hinter for Completions {
    type Hint = String;
}

impl highlight::Highlighter for Completions {}
impl validate::Validator for Completions {}
impl Helper for Completions {}

pub struct Prompt(Option<Editor<Completions, DefaultHistory>>);

impl Prompt {
    pub fn new() -> io::Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self(None));
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        Ok(Self(Some(Editor::with_config(config).map_err(io::Error::other)?)))
    }

    /// The next line; `None` at the end of input, or after Ctrl-C.
    pub fn ask(&mut self, completions: Vec<String>) -> io::Result<Option<String>> {
        let Some(editor) = &mut self.0 else {
            let mut line = Vec::new();
            io::stdin().lock().read_until(b'\n', &mut line)?;
            return Ok(if line.is_empty() { None } else { Some(String::from_utf8_lossy(&line).into_owned()) });
        };
        editor.set_helper(Some(Completions(completions)));
        match editor.readline(PROMPT) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
