//! Translates a literal of Python into JSON, so that a dictionary can be read as it was typed or printed.
//!
//! Strings may have either quotes, keys may be numbers or tuples, and tuples and sets become lists. Comments, trailing
//! commas, `NaN` and bare names are taken too, so the same serves for JSON that was edited by hand and for JavaScript.
//! Nothing is evaluated: a comprehension or any other expression is refused.

use std::borrow::Cow;

use super::correct_or_name_format;
use super::value::{Document, Json, too_deep};
use crate::base::error::Note;
use crate::base::text::quoted;
use crate::read::dot::MAX_DEPTH;
use crate::read::doubt::{Doubt, Remark};
use crate::read::input::Fault;

/// Takes a Python string off the front of `rest`, if one is there and is closed.
pub(crate) fn take_string<'a>(rest: &mut &'a str) -> Option<Cow<'a, str>> {
    let opening = rest.chars().next()?;
    let quote = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')].iter().find(|(found, _)| *found == opening)?.1;
    let inside = &rest[opening.len_utf8()..];
    let (text, after) = inside.split_once(quote)?;
    if !text.contains('\\') {
        *rest = after;
        return Some(text.into());
    }
    // The text is collected as UTF-16, since JSON writes a character beyond that range as two escapes.
    let mut chars = inside.chars();
    let mut units = Vec::new();
    loop {
        let c = chars.next()?;
        let escaped = if c == '\\' { chars.next() } else { None };
        let mut code = |digits| u32::from_str_radix(&chars.by_ref().take(digits).collect::<String>(), 16).ok();
        let c = match escaped {
            None if c == quote => break,
            None => c,
            Some('u') => {
                units.push(code(4)? as u16);
                continue;
            }
            Some('x') => char::from_u32(code(2)?)?,
            Some('U') => char::from_u32(code(8)?)?,
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some(escaped) => escaped,
        };
        units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
    }
    *rest = chars.as_str();
    Some(String::from_utf16_lossy(&units).into())
}

/// `text` without the blanks and comments at its start.
fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => {
                text.find(['\n', '\r']).map_or("", |end| &text[end..])
            }
            [b'/', b'*', ..] => text[2..].split_once("*/").map_or("", |(_, after)| after),
            _ => return text,
        };
    }
}

/// The text from the literal on, after any imports and an assignment such as `graph =`. Also tells if it is assigned.
fn skip_preamble(text: &str) -> (&str, bool) {
    let mut rest = skip_comments(text);
    while rest.starts_with("import ")
        || (rest.starts_with("from ") && rest.lines().next().is_some_and(|it| it.contains(" import ")))
    {
        rest = skip_comments(rest.find(['\n', '\r']).map_or("", |end| &rest[end..]));
    }
    let is_left_side = |left: &str| {
        left.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && left.chars().all(|c| c.is_alphanumeric() || "_.: [],".contains(c))
    };
    match rest.split_once('=').filter(|(left, right)| is_left_side(left) && !right.starts_with(['>', '='])) {
        Some((_, right)) => (skip_comments(right), true),
        None => (rest, false),
    }
}

/// Whether `head`, which `is_whole` or else the start of a file, is one literal, and not rows that start with a bracket.
pub(super) fn is_likely(head: &str, is_whole: bool) -> bool {
    let (literal, is_assigned) = skip_preamble(head);
    let starts_like_one = literal.starts_with(['{', '['])
        || CALLS.iter().any(|call| literal.strip_prefix(call).is_some_and(|it| it.starts_with('(')));
    if !starts_like_one || is_assigned {
        return starts_like_one;
    }
    let mut translator = Translator::new(head, literal);
    let is_closed = translator.run().is_ok();
    let json = translator.json.as_slice();
    let holds_a_graph = match json {
        [b'[', rest @ ..] => rest.starts_with(b"{") || rest.contains(&b'['),
        _ => json.starts_with(b"{") && json.contains(&b':'),
    };
    if !is_closed {
        // It may be cut off by the end of the head, or have a mistake. A name in an edge list closes on its first line.
        return holds_a_graph
            && (!is_whole || head.len() - translator.rest.len() > head.find('\n').unwrap_or(0) || json[0] == b'{');
    }
    // One row of a list of pairs, such as `[(1, 2), (0, 2)]`, is a move between two tuples.
    let is_one_move =
        || literal.starts_with("[(") && translator.items_at_top == 2 && !literal.trim_end().contains('\n');
    holds_a_graph && skip_comments(translator.rest).trim_start_matches(';').is_empty() && !is_one_move()
}

/// The literal in `text` as a document, and a remark if any code follows it.
pub(super) fn translate(text: &str) -> Result<(Document<'static>, Option<Remark>), Fault> {
    let (literal, is_assigned) = skip_preamble(text);
    let mut translator = Translator::new(text, literal);
    translator.run()?;
    translator.rest = skip_comments(skip_comments(translator.rest).trim_start_matches(';'));
    let after = translator.offset();
    let has_more = !translator.rest.is_empty();
    if has_more && !is_assigned {
        return Err(Fault::at(after, "there is more text after the end of the graph", correct_or_name_format()));
    }
    let preamble = text[..text.len() - literal.len()].trim_end().trim_end_matches('=');
    let variable = preamble.lines().last().and_then(|line| line.split(':').next()?.split_whitespace().last());
    let remark = match first_change(translator.rest, variable.unwrap_or_default()) {
        Some(at) => {
            let text = "this code may change the graph or give another, but code is not run";
            let remedy = "if it does, print the finished graph into a file; if not, remove it";
            Some(Doubt::at(after + at, text, remedy).into())
        }
        None => has_more.then(|| Note::new("only the first value is read, and not the code after it").into()),
    };
    Ok((Document::new(String::from_utf8_lossy(&translator.json).into_owned().into(), translator.places), remark))
}

/// The offset of the first line of `code` that may change the graph in `variable`, or that assigns another one.
fn first_change(code: &str, variable: &str) -> Option<usize> {
    let mut offset = 0;
    for line in code.split_inclusive('\n') {
        let is_indented = line.starts_with([' ', '\t']);
        let mut statements = line.split('#').next().unwrap_or_default().split(';');
        if statements.any(|it| may_change(it, variable) || (!is_indented && assigns_a_literal(it))) {
            return Some(offset);
        }
        offset += line.len();
    }
    None
}

/// The two sides of the assignment in `statement`, if it has one. A comparison is none.
fn assignment(statement: &str) -> Option<(&str, &str)> {
    let mut sides = statement.match_indices('=').map(|(at, _)| (&statement[..at], &statement[at + 1..]));
    sides.find(|(left, right)| !left.ends_with(['=', '!', '<', '>']) && !right.starts_with('='))
}

/// Whether `statement` assigns a dictionary or a list that is not empty.
fn assigns_a_literal(statement: &str) -> bool {
    let inside = assignment(statement).and_then(|(_, value)| value.trim_start().strip_prefix(['{', '[']));
    inside.is_some_and(|inside| !inside.trim_start().starts_with(['}', ']']))
}

/// Whether `statement` assigns to `variable` or to a part of it, or calls something that changes a graph.
fn may_change(statement: &str, variable: &str) -> bool {
    const CHANGES: [&str; 10] =
        ["add", "append", "extend", "insert", "update", "setdefault", "remove", "pop", "del", "clear"];
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let words = || statement.split(is_separator);
    let starts_with_variable = |part: &str| part.trim_start().split(is_separator).next() == Some(variable);
    let is_assigned = assignment(statement).is_some_and(|(left, _)| left.split(':').any(starts_with_variable));
    let has_change = words().flat_map(|word| word.split('_')).any(|part| CHANGES.contains(&part));
    let adds_edge = words().any(|word| word.starts_with("add_edge") || word.starts_with("add_move"));
    is_assigned || adds_edge || (has_change && words().any(|word| word == variable))
}

/// The calls that Python prints around a value, and that stand for that value.
const CALLS: &[&str] = &["defaultdict", "OrderedDict", "dict", "set", "frozenset", "OutEdgeView", "array"];

/// A bracket that is open.
struct Bracket {
    /// The character that closes it.
    closer: char,
    /// Where it starts in the JSON.
    start: usize,
    /// Where its current item, or key, starts in the JSON.
    item_start: usize,
    items: usize,
    collection: Collection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Collection {
    List,
    /// A brace before any colon or comma has told whether it is a dictionary or a set.
    Brace,
    /// A dictionary in which a key comes next.
    BeforeKey,
    /// A dictionary in which a value comes next.
    BeforeValue,
    /// The parentheses of a call.
    Call,
    /// Those of `frozenset`. A frozen set can be a position, so its items are sorted to give it one name.
    FrozenSet,
}

struct Translator<'a> {
    text: &'a str,
    rest: &'a str,
    json: Vec<u8>,
    places: Vec<(usize, usize)>,
    open: Vec<Bracket>,
    /// The number of items in the outermost bracket, once that is closed.
    items_at_top: usize,
}

impl<'a> Translator<'a> {
    fn new(text: &'a str, rest: &'a str) -> Self {
        Self { text, rest, json: Vec::new(), places: Vec::new(), open: Vec::new(), items_at_top: 0 }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn expected(&self, what: &str) -> Fault {
        let word = self.rest.split(char::is_whitespace).next().filter(|word| !word.is_empty());
        let found = word.map_or_else(|| "the file ends".to_owned(), |word| format!("found {}", quoted(word)));
        let remedy = "only plain values are read; if code makes the graph, print it into a file";
        Fault::at(self.offset(), format!("expected {what}, but {found}"), remedy)
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest = skip_comments(self.rest);
        let Some(rest) = self.rest.strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    /// Translates one whole value.
    fn run(&mut self) -> Result<(), Fault> {
        loop {
            let closer =
                self.open.last().filter(|open| open.collection != Collection::BeforeValue).map(|open| open.closer);
            if closer.is_some_and(|closer| self.eat(closer)) {
                self.close();
            } else if !self.start_value()? {
                continue;
            }
            // A value has ended, and so may the brackets around it.
            loop {
                if self.open.is_empty() {
                    return Ok(());
                } else if !self.end_item()? {
                    break;
                }
                self.close();
            }
        }
    }

    /// Reads a plain value, or opens a bracket. Returns whether a value has ended.
    fn start_value(&mut self) -> Result<bool, Fault> {
        self.rest = skip_comments(self.rest);
        self.places.push((self.json.len(), self.offset()));
        let is_in_word = |c: char| c.is_alphanumeric() || "_.".contains(c);
        let sign_len = usize::from(self.rest.starts_with('-'));
        let mut len = self.rest[sign_len..].find(|c| !is_in_word(c)).map_or(self.rest.len(), |len| sign_len + len);
        if self.rest[..len].ends_with(['e', 'E'])
            && self.rest[sign_len..].starts_with(|c: char| c.is_ascii_digit())
            && self.rest[len..].starts_with(['-', '+'])
        {
            len += 1 + self.rest[len + 1..].bytes().take_while(u8::is_ascii_digit).count();
        }
        let (word, after) = self.rest.split_at(len);
        if let Some(text) = take_string(&mut self.rest) {
            push_string(&mut self.json, &text);
        } else if let Some(index) = self.rest.chars().next().and_then(|c| "[({".find(c)) {
            self.rest = &self.rest[1..];
            return self.open([']', ')', '}'][index], if index == 2 { Collection::Brace } else { Collection::List });
        } else if let Some(arguments) = after.strip_prefix('(')
            && (CALLS.contains(&word) || word.starts_with("np."))
        {
            // The first argument of a `defaultdict` only says what a missing key would get.
            let factory = if word == "defaultdict" { arguments.split_once(',') } else { None };
            self.rest = factory.map_or(arguments, |(_, rest)| rest);
            return self.open(')', if word == "frozenset" { Collection::FrozenSet } else { Collection::Call });
        } else if len == sign_len || after.starts_with('(') {
            return Err(self.expected("a value"));
        } else {
            self.rest = after;
            match word {
                "True" | "true" => self.json.extend(b"true"),
                "False" | "false" => self.json.extend(b"false"),
                "None" | "null" | "NaN" | "nan" | "Infinity" | "-Infinity" | "inf" | "-inf" => {
                    self.json.extend(b"null")
                }
                _ if serde_json::from_str::<serde_json::Number>(word).is_ok() => self.json.extend(word.as_bytes()),
                _ => push_string(&mut self.json, word),
            }
        }
        Ok(true)
    }

    fn open(&mut self, closer: char, collection: Collection) -> Result<bool, Fault> {
        if self.open.len() > 2 * MAX_DEPTH {
            return Err(too_deep(self.offset() - 1));
        }
        let start = self.json.len();
        self.json.extend(match collection {
            Collection::Call | Collection::FrozenSet => None,
            Collection::List => Some(b'['),
            _ => Some(b'{'),
        });
        self.open.push(Bracket { closer, start, item_start: self.json.len(), items: 0, collection });
        Ok(false)
    }

    /// Reads what follows a value inside a bracket. Returns whether that is the closing one.
    fn end_item(&mut self) -> Result<bool, Fault> {
        let Some(&Bracket { closer, start, item_start, mut collection, items }) = self.open.last() else {
            return Ok(true);
        };
        if matches!(collection, Collection::Brace | Collection::BeforeKey) && self.json[item_start..].starts_with(b"{")
        {
            return Err(self.expected("a name before this, not a dictionary"));
        }
        let is_key = matches!(collection, Collection::Brace | Collection::BeforeKey) && self.eat(':');
        if is_key {
            let name =
                self.rewrite_from(item_start, |key| key.name().map_or_else(|| key.text().to_owned(), Cow::into_owned));
            push_string(&mut self.json, &name);
            self.json.push(b':');
            collection = Collection::BeforeValue;
        } else if collection == Collection::BeforeKey {
            return Err(self.expected("`:`"));
        } else if collection == Collection::Brace {
            self.json[start] = b'[';
            collection = Collection::List;
        } else if collection == Collection::BeforeValue {
            collection = Collection::BeforeKey;
        }
        let has_comma = !is_key && !matches!(collection, Collection::Call | Collection::FrozenSet) && self.eat(',');
        if has_comma {
            self.json.push(b',');
        }
        let open =
            Bracket { closer, start, item_start: self.json.len(), items: items + usize::from(!is_key), collection };
        self.open.pop();
        self.open.push(open);
        if is_key || has_comma {
            return Ok(false);
        }
        if self.eat(closer) { Ok(true) } else { Err(self.expected(&format!("`,` or `{closer}`"))) }
    }

    fn close(&mut self) {
        let Some(Bracket { start, items, collection, .. }) = self.open.pop() else { return };
        self.json.pop_if(|last| *last == b',' && items > 0);
        match collection {
            Collection::List => self.json.push(b']'),
            Collection::Brace | Collection::BeforeKey | Collection::BeforeValue => self.json.push(b'}'),
            Collection::Call | Collection::FrozenSet if items == 0 => self.json.extend(b"[]"),
            Collection::Call => {}
            Collection::FrozenSet => {
                let sorted = self.rewrite_from(start, |set| {
                    let mut items: Vec<&str> = set.items().map(Json::text).collect();
                    items.sort_unstable_by_key(|item| (item.len(), *item));
                    format!("[{}]", items.join(","))
                });
                self.json.extend(sorted.as_bytes());
            }
        }
        self.items_at_top = items;
    }

    /// Takes the value that starts at `start` off the end of the JSON, and returns what `rewrite` makes of it.
    fn rewrite_from(&mut self, start: usize, rewrite: impl FnOnce(Json<'_>) -> String) -> String {
        let value = Document::new(String::from_utf8_lossy(&self.json[start..]), Vec::new());
        let text = value.roots().next().map(rewrite).unwrap_or_default();
        self.json.truncate(start);
        while self.places.pop_if(|&mut (at, _)| at > start).is_some() {}
        text
    }
}

/// Appends `text` as a string of JSON.
fn push_string(json: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(json, text).expect("a string can always be written to memory");
}
