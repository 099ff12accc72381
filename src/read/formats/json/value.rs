//! The values of a JSON document, looked at where they stand in its text.
//!
//! A tree of the whole document would take many times the memory of the graph in it, and would not know where each value
//! is written. So a value here is only a span of the text. serde_json checks the text, finds where each value ends, and
//! decodes strings; this file only steps over the punctuation between values.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::base::error::Remedy;
use crate::base::text::quoted;
use crate::read::dot::MAX_DEPTH;
use crate::read::input::{Fault, next_line};
use crate::theory::graph::{Entry, Syntax};

/// The fault of a bracket at `offset` that is inside too many others.
pub(super) fn too_deep(offset: usize) -> Fault {
    let text = format!("the tree is more than {MAX_DEPTH} levels deep");
    Fault::at(offset, text, "write the game as a list of moves").too_large()
}

/// A text that is known to be JSON.
pub(crate) struct Document<'a> {
    text: Cow<'a, str>,
    /// For a text that was translated, where each token starts in it and in the file. Otherwise it is empty.
    places: Vec<(usize, usize)>,
    /// Where each long list or object ends, by where it starts. See [`Self::index_brackets`].
    ends: OnceCell<HashMap<usize, usize>>,
}

impl<'a> Document<'a> {
    /// Checks that `text` is one JSON value, or several one after another, as in JSON Lines.
    pub(crate) fn check(text: &'a str) -> Result<Self, Fault> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let Some(error) = values.find_map(Result::err) else { return Ok(Self::new(text.into(), Vec::new())) };
        let line = (1..error.line()).fold(0, |at, _| next_line(text.as_bytes(), at));
        let at = (line + error.column().saturating_sub(1)).min(text.len());
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or(&cause);
        Err(Fault::at(at, format!("this is not valid JSON: {cause}"), super::correct_or_name_format()))
    }

    /// Takes a text that must be JSON.
    pub(super) fn new(text: Cow<'a, str>, places: Vec<(usize, usize)>) -> Self {
        Self { text, places, ends: OnceCell::new() }
    }

    /// The value that is the whole text.
    pub(super) fn whole(&self) -> Json<'_> {
        Json { document: self, start: 0, end: self.text.len() }
    }

    /// The values at the top of the document.
    pub(crate) fn roots(&self) -> Items<'_> {
        Items { document: self, at: 0 }
    }

    /// The first offset from `at` on that is neither blank nor a separator.
    fn skip_separators(&self, at: usize) -> usize {
        let is_separator = |byte: &&u8| matches!(byte, b' ' | b'\n' | b'\r' | b'\t' | b',' | b':');
        at + self.text.as_bytes()[at..].iter().take_while(is_separator).count()
    }

    /// The value that starts at `start`; `None` at a closing bracket or the end.
    fn value_at(&self, start: usize) -> Option<Json<'_>> {
        let text = &self.text[start..];
        let end = match self.ends.get().and_then(|ends| ends.get(&start)) {
            _ if matches!(text.as_bytes().first(), None | Some(b']' | b'}')) => return None,
            Some(&end) => end,
            None => start + <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).ok()?.get().len(),
        };
        Some(Json { document: self, start, end })
    }

    /// Remembers where the long lists and objects end, and checks how deep they are nested.
    ///
    /// Finding the end of a value means reading it, so a walk down a tree would otherwise read the leaves once for each
    /// level above them.
    pub(super) fn index_brackets(&self) -> Result<(), Fault> {
        const LONG: usize = 200;
        if self.ends.get().is_some() {
            return Ok(());
        }
        let mut ends = HashMap::default();
        let mut open = Vec::new();
        let mut at = self.skip_separators(0);
        while let Some(byte) = self.text.as_bytes().get(at) {
            at = match byte {
                // A level of a tree is an object and a list.
                b'[' | b'{' if open.len() > 2 * MAX_DEPTH => return Err(too_deep(self.place(at))),
                b'[' | b'{' => {
                    open.push(at);
                    at + 1
                }
                b']' | b'}' => {
                    ends.extend(open.pop().filter(|start| at - start > LONG).map(|start| (start, at + 1)));
                    at + 1
                }
                _ => self.value_at(at).map_or(at + 1, |value| value.end),
            };
            at = self.skip_separators(at);
        }
        self.ends.get_or_init(|| ends);
        Ok(())
    }

    /// Fails if an object has a key twice. Programs differ in which of the two they take, and either loses the other.
    pub(super) fn require_distinct_keys(&self) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        // The keys of all the objects that are open, and where those of each object start.
        let mut keys = Vec::new();
        let mut open = Vec::new();
        let mut at = 0;
        while let Some(found) = memchr::memchr3(b'"', b'{', b'}', &bytes[at..]) {
            let start = at + found;
            at = start + 1;
            if bytes[start] == b'{' {
                open.push(keys.len());
            } else if bytes[start] == b'}' {
                let first = open.pop().unwrap_or(0);
                if let Some((name, key)) = repeated(&keys[first..]) {
                    let text = format!("the key {} occurs twice in this object", quoted(name));
                    return Err(key.fault(text, "remove one of the two, or join their values under one key"));
                }
                keys.truncate(first);
            } else {
                at = string_end(bytes, at);
                if bytes[at..].trim_ascii_start().starts_with(b":") {
                    let key = Json { document: self, start, end: at };
                    let name = key.string().unwrap_or(key.text().into());
                    if !super::keys::is_comment(&name) {
                        keys.push((name, key));
                    }
                }
            }
        }
        Ok(())
    }

    /// Where the token at `at` is in the file.
    fn place(&self, at: usize) -> usize {
        self.places.partition_point(|&(start, _)| start <= at).checked_sub(1).map_or(at, |index| self.places[index].1)
    }
}

/// The offset after the quote that closes the string in which `at` lies.
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    bytes.len()
}

/// The first of `keys` that has the name of an earlier one.
fn repeated<'k, 'a>(keys: &'k [(Cow<'a, str>, Json<'a>)]) -> Option<&'k (Cow<'a, str>, Json<'a>)> {
    // Most objects are too small to be worth a table.
    if keys.len() <= 8 {
        let repeats = |index: &usize| keys[..*index].iter().any(|(name, _)| *name == keys[*index].0);
        return (1..keys.len()).find(repeats).map(|index| &keys[index]);
    }
    let mut seen = HashSet::default();
    keys.iter().find(|(name, _)| !seen.insert(name))
}

/// One value.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    pub(super) document: &'a Document<'a>,
    start: usize,
    end: usize,
}

/// The values of a list, or the keys and values of an object by turns.
#[derive(Clone)]
pub(crate) struct Items<'a> {
    document: &'a Document<'a>,
    at: usize,
}

impl<'a> Iterator for Items<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Json<'a>> {
        let value = self.document.value_at(self.document.skip_separators(self.at))?;
        self.at = value.end;
        Some(value)
    }
}

impl<'a> Json<'a> {
    /// The value as it is written.
    pub(super) fn text(self) -> &'a str {
        &self.document.text[self.start..self.end]
    }

    fn first_byte(self) -> u8 {
        self.document.text.as_bytes()[self.start]
    }

    pub(super) fn is_list(self) -> bool {
        self.first_byte() == b'['
    }

    pub(super) fn is_object(self) -> bool {
        self.first_byte() == b'{'
    }

    pub(super) fn is_container(self) -> bool {
        self.is_list() || self.is_object()
    }

    pub(super) fn is_null(self) -> bool {
        self.first_byte() == b'n'
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self.first_byte(), b'-' | b'0'..=b'9')
    }

    /// Whether it is a string or a number.
    pub(super) fn is_word(self) -> bool {
        self.first_byte() == b'"' || self.is_number()
    }

    /// The items of a list. Any other value has none.
    pub(crate) fn items(self) -> Items<'a> {
        Items { document: self.document, at: if self.is_list() { self.start + 1 } else { self.document.text.len() } }
    }

    /// The keys and values of an object. Any other value has none.
    pub(super) fn entries(self) -> impl Iterator<Item = (Self, Self)> + Clone + use<'a> {
        let at = if self.is_object() { self.start + 1 } else { self.document.text.len() };
        let mut items = Items { document: self.document, at };
        std::iter::from_fn(move || Some((items.next()?, items.next()?)))
    }

    /// The items of a list, or the values of an object.
    pub(super) fn members(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.items().chain(self.entries().map(|(_, value)| value))
    }

    /// The fields of an object, for looking up. Any other value has none.
    pub(crate) fn fields(self) -> Fields<'a> {
        Fields(self.entries().map(|(key, value)| (key.string().unwrap_or_default(), value)).collect())
    }

    /// The text of a string.
    pub(crate) fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.text().strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') {
            serde_json::from_str::<String>(self.text()).ok().map(Cow::from)
        } else {
            Some(inside.into())
        }
    }

    /// The name of a position: a string, a number as it is written, or a list of those, which is how Python writes a tuple.
    pub(super) fn name(self) -> Option<Cow<'a, str>> {
        let part = |value: Self| match value.first_byte() {
            b'"' => value.string(),
            b'{' | b'n' => None,
            b'[' => Some(value.text().split_whitespace().collect()),
            _ => Some(value.text().into()),
        };
        if !self.is_list() {
            return part(self);
        }
        Some(format!("({})", self.items().map(part).collect::<Option<Vec<_>>>()?.join(", ")).into())
    }

    /// The number of an end such as `{"score": 3}`, if it is one.
    pub(super) fn score(self) -> Option<Self> {
        let (_, score) = self.fields().first(super::keys::SCORES)?;
        (score.is_number() && !self.members().any(Self::is_container)).then_some(score)
    }

    /// Whether it says yes or no, in any way that a program might.
    pub(super) fn flag(self) -> Option<bool> {
        crate::base::text::boolean(self.text().trim_matches('"').as_bytes())
    }

    /// Whether it says yes in a word. A number does not, since it may well be a quantity.
    pub(crate) fn is_true(self) -> bool {
        self.flag() == Some(true) && self.text().trim_matches('"').trim().parse::<i64>().is_err()
    }

    /// The value of an attribute: a string's own text, and any other as JSON on one line. `None` for null.
    pub(super) fn attribute_text(self) -> Option<(Cow<'a, str>, Syntax)> {
        match self.first_byte() {
            b'n' => None,
            b'"' => Some((self.string()?, Syntax::Text)),
            b'[' | b'{' => {
                Some((serde_json::from_str::<serde_json::Value>(self.text()).ok()?.to_string().into(), Syntax::Json))
            }
            _ => Some((self.text().into(), Syntax::Json)),
        }
    }

    /// The label that it gives. A list of strings is its lines, which is how programs often dump a board.
    pub(super) fn label(self) -> Option<Cow<'a, str>> {
        let lines = self.is_list().then(|| self.items().map(Self::string).collect::<Option<Vec<_>>>()).flatten();
        lines.map(|lines| lines.join("\n").into()).or_else(|| Some(self.attribute_text()?.0))
    }

    /// Where it starts in the file.
    pub(super) fn offset(self) -> usize {
        self.document.place(self.start)
    }

    pub(super) fn span(self) -> Range<usize> {
        self.offset()..self.offset() + if self.document.places.is_empty() { self.end - self.start } else { 1 }
    }

    pub(super) fn fault(self, text: impl Into<String>, remedy: impl Into<Remedy>) -> Fault {
        Fault::new(self.span(), text, remedy)
    }
}

/// The keys and values of a small object, such as a node or an edge.
#[derive(Clone, Default)]
pub(crate) struct Fields<'a>(pub(super) Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Fields<'a> {
    /// The value of `key`, even if it is null. A key that [`Self::flattened`] has taken in yields to an outer one.
    pub(super) fn written(&self, key: &str) -> Option<Json<'a>> {
        self.0.iter().rfind(|(found, _)| found == key).map(|&(_, value)| value)
    }

    /// The value of `key`, unless it is null.
    pub(crate) fn get(&self, key: &str) -> Option<Json<'a>> {
        self.written(key).filter(|value| !value.is_null())
    }

    /// The first of `keys` that has a value, with that value.
    pub(super) fn first<'k>(&self, keys: &[&'k str]) -> Option<(&'k str, Json<'a>)> {
        keys.iter().find_map(|&key| Some((key, self.get(key)?)))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(key, _)| &**key)
    }

    /// Takes in the fields that a tool keeps one level down, as Cytoscape does under `data`. The outer ones count first.
    pub(super) fn flattened(mut self) -> Self {
        let is_holder =
            |(key, value): &mut (Cow<'_, str>, Json<'_>)| value.is_object() && super::keys::HOLDERS.contains(&&**key);
        let holders: Vec<_> = self.0.extract_if(.., is_holder).collect();
        for (_, holder) in holders {
            self.0.splice(0..0, holder.fields().0);
        }
        self
    }

    /// The fields whose key `is_wanted`, as a packed list of attributes.
    pub(crate) fn packed(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<u8> {
        let mut list = Vec::new();
        for (key, value) in self.0.iter().filter(|(key, _)| is_wanted(key)) {
            if let Some((value, syntax)) = value.attribute_text() {
                Entry { key, value: &value, syntax }.push_to(&mut list);
            }
        }
        list
    }
}
