//! A place in the text of a diagram, and the pieces of syntax that all kinds of diagram have.

use crate::base::text::quoted;
use crate::read::dot::label::web_text;
use crate::read::input::Fault;

const QUOTE_TEXT: &str = r#"put text that holds brackets or signs in quotes, as in A["(1, 2)"]"#;

/// What is left of a diagram's text.
pub(super) struct Scanner<'a> {
    pub(super) rest: &'a str,
    /// The offset in the file at which the text ends.
    end: usize,
    /// The comments that were passed over and speak to this crate, each with its offset and without its `%%`.
    pub(super) comments: Vec<(usize, &'a str)>,
}

impl<'a> Scanner<'a> {
    /// `start` is the offset of `text` in the file.
    pub(super) fn new(text: &'a str, start: usize) -> Self {
        Self { rest: text, end: start + text.len(), comments: Vec::new() }
    }

    pub(super) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    pub(super) fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !is_taken(c)).unwrap_or(self.rest.len()))
    }

    pub(super) fn rest_of_line(&self) -> &'a str {
        self.rest.split(['\n', '\r']).next().unwrap_or_default()
    }

    /// Takes the rest of the line and its line break, and returns the former.
    pub(super) fn take_line(&mut self) -> &'a str {
        let line = self.take(self.rest_of_line().len());
        let _ = self.eat("\r\n") || self.eat("\n") || self.eat("\r");
        line
    }

    /// Takes the text up to a semicolon or the end of the line.
    pub(super) fn take_statement(&mut self) -> &'a str {
        self.take_while(|c| !matches!(c, ';' | '\n' | '\r')).trim()
    }

    /// Takes the text up to `closer`, and that too. `what` names the thing that it closes.
    pub(super) fn take_through(&mut self, closer: &str, what: &str) -> Result<&'a str, Fault> {
        let at = self.offset().saturating_sub(1);
        let unclosed = || Fault::at(at, format!("this {what} is never closed"), format!("end it with {closer}"));
        let (inside, after) = self.rest.split_once(closer).ok_or_else(unclosed)?;
        self.rest = after;
        Ok(inside)
    }

    /// Takes the name of a node. It may hold most signs, and even hyphens, as long as they start no link.
    pub(super) fn take_identifier(&mut self) -> &'a str {
        let ends = |rest: &str| {
            rest.starts_with(|c: char| c.is_whitespace() || "[](){}<>|;@~".contains(c))
                || ["--", "->", "-.", "==", ":::", "%%"].iter().any(|sign| rest.starts_with(sign))
        };
        let len = self.rest.char_indices().map(|(at, _)| at).find(|&at| ends(&self.rest[at..]));
        self.take(len.unwrap_or(self.rest.len()))
    }

    /// Takes the text of a node or a link up to one of `closers`, and past that.
    pub(super) fn take_enclosed(&mut self, closers: &[&str]) -> Result<String, Fault> {
        let opened = self.offset() - 1;
        let mut written = String::new();
        let mut depth = 0usize;
        // Mermaid itself refuses brackets without quotes. They can mean only one thing as long as they pair up.
        while depth > 0 || !closers.iter().any(|closer| self.eat(closer)) {
            match self.rest.chars().next() {
                Some('"') => {
                    self.take(1);
                    written += self.take_through("\"", "quote")?;
                    continue;
                }
                Some('(' | '[' | '{') => depth += 1,
                Some(')' | ']' | '}') if depth > 0 => depth -= 1,
                None | Some(')' | ']' | '}') => {
                    return Err(Fault::at(opened, format!("this text does not end in `{}`", closers[0]), QUOTE_TEXT));
                }
                _ => {}
            }
            written += self.take(self.rest.ceil_char_boundary(1));
        }
        Ok(shown(&written))
    }

    pub(super) fn eat(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    /// Takes `word`, unless it is only the start of a longer one.
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let is_whole = |rest: &str| rest.chars().next().is_none_or(|c| c.is_whitespace() || c == ';');
        self.rest.strip_prefix(word).is_some_and(is_whole) && self.eat(word)
    }

    /// Like [`Self::eat_word`], in upper or lower case.
    pub(super) fn eat_in_any_case(&mut self, word: &str) -> bool {
        self.rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word) && self.eat_word(start))
    }

    /// Takes a text up to the end of the line, or to a semicolon that ends no entity such as `#59;`.
    ///
    /// If it `has_quotes`, a semicolon between those is text too.
    pub(super) fn take_text(&mut self, has_quotes: bool) -> &'a str {
        let mut is_quoted = false;
        let mut is_entity = false;
        for (at, c) in self.rest.char_indices() {
            if matches!(c, '\n' | '\r') || (c == ';' && !is_quoted && !is_entity) {
                return self.take(at);
            }
            is_quoted ^= has_quotes && c == '"';
            is_entity = c.is_ascii_alphanumeric() && (is_entity || self.rest[..at].ends_with(['#', '&']));
        }
        self.take(self.rest.len())
    }

    /// Passes over blanks, within the line.
    pub(super) fn skip_blanks(&mut self) {
        self.take_while(|c| c.is_whitespace() && !matches!(c, '\n' | '\r'));
    }

    /// Passes over blanks, line breaks, comments and directives.
    pub(super) fn skip_space(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            if !self.eat("%%") {
                return;
            } else if self.rest.starts_with('{') {
                self.rest = self.rest.split_once("}%%").map_or("", |(_, after)| after);
            } else {
                let offset = self.offset();
                let comment = self.take_line().trim();
                if comment.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("grundy ")) {
                    self.comments.push((offset, comment));
                }
            }
        }
    }

    /// Passes over all that may stand between two statements, and returns whether another follows.
    pub(super) fn next_statement(&mut self) -> bool {
        self.skip_space();
        while self.eat(";") {
            self.skip_space();
        }
        !self.is_done()
    }

    /// Passes over blanks, and returns whether the statement ends there.
    pub(super) fn ends_statement(&mut self) -> bool {
        self.skip_blanks();
        self.is_done() || self.rest.starts_with(['\n', '\r', ';']) || self.rest.starts_with("%%")
    }

    /// Passes over a statement that changes only the look of the whole diagram, if one starts here.
    pub(super) fn skip_setting(&mut self) -> Result<bool, Fault> {
        let after = |word| self.rest.strip_prefix(word).map(|rest| rest.trim_start_matches([' ', '\t']));
        let is_direction =
            after("direction").is_some_and(|rest| ["TB", "TD", "BT", "LR", "RL"].iter().any(|it| rest.starts_with(it)));
        match after("accTitle").or(after("accDescr")).and_then(|rest| rest.chars().next()) {
            Some('{') => self.take_through("}", "description")?,
            Some(':') => self.take_line(),
            _ if is_direction => self.take_statement(),
            _ => return Ok(false),
        };
        Ok(true)
    }

    /// The fault of finding something else where `expected` should be.
    pub(super) fn expected(&self, expected: &str, remedy: &str) -> Fault {
        let word = self.rest_of_line().split_whitespace().next();
        let text = format!("expected {expected}, but found {}", word.map_or("the end of the line".to_owned(), quoted));
        Fault::at(self.offset(), text, remedy)
    }
}

/// The lines that Mermaid shows for a text. It is HTML, with entities written as in `#quot;`, or Markdown in backticks.
pub(crate) fn shown(written: &str) -> String {
    let text = match written.trim().strip_prefix('`').and_then(|text| text.strip_suffix('`')) {
        Some(markdown) => without_emphasis(markdown),
        None => written.replace("\\n", "\n"),
    };
    let mut parts = text.split('#');
    let mut html = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric());
        let name = part.split_once(';').map(|(name, _)| name).filter(is_name);
        html += match name {
            Some(name) if name.parse::<u32>().is_ok() && !html.ends_with('&') => "&#",
            Some(_) if !html.ends_with('&') => "&",
            _ => "#",
        };
        html += part;
    }
    web_text(&html)
}

fn without_emphasis(markdown: &str) -> String {
    use pulldown_cmark::Event;
    let piece = |event: Event<'_>| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text.into_string(),
        _ => String::new(),
    };
    let line = |line: &str| pulldown_cmark::Parser::new(line.trim()).map(piece).collect::<String>();
    markdown.lines().map(line).collect::<Vec<_>>().join("\n")
}
