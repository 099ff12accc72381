//! The name that an argument of a fact stands for.
//!
//! A variable, an interval or a piece of arithmetic stands for other terms than it spells. Only a solver could say which,
//! so taking its text for a name would give another game without a word. Those are refused.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;

use super::clauses::quote_end;
use crate::base::text::quoted;
use crate::read::input::Fault;

/// Reads the terms of one program.
pub(super) struct Terms<'a> {
    pub(super) text: &'a str,
    /// The names that `#const` has given a value.
    pub(super) constants: &'a HashSet<String>,
}

impl<'a> Terms<'a> {
    /// The term at `span`: a quoted one without its quotes, any other without its spaces, which carry no meaning.
    pub(super) fn name(&self, span: Range<usize>) -> Result<Cow<'a, str>, Fault> {
        self.name_of(self.text[span.clone()].trim_ascii(), span)
    }

    /// Like [`Self::name`], for a `term` that stands somewhere in `span`.
    pub(super) fn name_of(&self, term: &'a str, span: Range<usize>) -> Result<Cow<'a, str>, Fault> {
        let inside = |quote: char| {
            let inside = term.strip_prefix(quote)?.strip_suffix(quote)?;
            Some(inside.replace(&format!("\\{quote}"), &quote.to_string()).replace("\\\\", "\\"))
        };
        if let Some(name) = inside('"').or_else(|| inside('\'')) {
            return Ok(name.into());
        }
        match self.flaw(term) {
            Some(flaw) => {
                let remedy = "write out each fact, or ground the program first; if it is only a name, put it in quotes";
                Err(Fault::new(span, format!("{} is not one position: {flaw}", quoted(term)), remedy))
            }
            None if term.contains(char::is_whitespace) => Ok(term.split_whitespace().collect()),
            None => Ok(term.into()),
        }
    }

    /// What keeps `term` from standing for itself alone, if anything does.
    fn flaw(&self, term: &str) -> Option<&'static str> {
        let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '_' | '\'');
        let mut rest = term;
        let mut previous = "";
        while let Some(first) = rest.chars().next() {
            let len = match first {
                '"' | '\'' => quote_end(rest.as_bytes(), 0).map_or(rest.len(), |end| end + 1),
                _ if is_letter(first) => rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            let token = &rest[..len];
            let after = rest[len..].trim_start();
            // In Prolog, `a-b` and `a/b` are pairs. Between numbers the same signs are arithmetic.
            let is_between_numbers = || {
                previous.ends_with(|c: char| c.is_ascii_digit() || c == ')')
                    && !previous.starts_with(char::is_alphabetic)
                    && after.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '(' | '-'))
            };
            match first {
                _ if first == '_' || first.is_uppercase() => return Some("it holds a variable"),
                _ if self.constants.contains(token) => return Some("it holds a constant, which is not worked out"),
                '.' if after.starts_with('.') => return Some("it holds an interval"),
                ';' => return Some("it holds a choice"),
                '+' | '*' | '\\' | '^' if !previous.is_empty() && !after.is_empty() && !"([,".contains(previous) => {
                    return Some("it holds arithmetic");
                }
                '-' | '/' if is_between_numbers() => return Some("it holds arithmetic"),
                _ => {}
            }
            rest = after;
            previous = token;
        }
        term.is_empty().then_some("it is empty")
    }
}
