//! Attribute lists, packed into byte strings so that equal lists are stored once.
//!
//! In a large file, millions of edges share a handful of lists. Packing a list into bytes lets it be interned like a name,
//! after which an edge needs only the list's number. An entry is a key, a value and a byte that says whether the value is
//! HTML. The key and the value each follow their length: one byte, or the byte 255 and then eight more.

use super::html;
use crate::base::store::Arena;
use crate::base::text::{boolean, utf8_or_latin1};
use crate::read::input::DEFAULT_MAX_EXPANDED;

/// No list that a person or a layout engine writes has more bytes than this, long labels apart.
pub(super) const ORDINARY_LIST: usize = 512;

/// The value of an attribute, as Graphviz holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attribute<'a> {
    pub(crate) value: &'a [u8],
    pub(crate) is_html: bool,
}

impl<'a> Attribute<'a> {
    /// A value that is not HTML.
    pub(crate) fn plain(text: &'a str) -> Self {
        Self { value: text.as_bytes(), is_html: false }
    }

    /// The words that a label shows, on one line.
    pub(crate) fn plain_text(self) -> String {
        unescaped(self.text_with(' ').trim())
    }

    /// The text of a label with its line breaks and its outer spaces. Those of an HTML label are only its layout.
    pub(crate) fn exact_text(self) -> String {
        if self.is_html { self.plain_text() } else { unescaped(&self.text_with('\n')) }
    }

    /// The text of a label without markup or escapes, and with `line_break` between its lines.
    fn text_with(self, line_break: char) -> String {
        let source = utf8_or_latin1(self.value);
        let mut text = String::new();
        if self.is_html {
            for (words, tag) in html::pieces(&source) {
                text += &words.replace(char::is_control, " ");
                if tag.name == "br" || (tag.name == "td" && tag.is_end()) {
                    text.push(' ');
                }
            }
            return text;
        }
        let mut rest = source.chars();
        while let Some(c) = rest.next() {
            match c {
                '\\' => text.extend(rest.next().map(|c| if matches!(c, 'n' | 'l' | 'r') { line_break } else { c })),
                '\n' => text.push(line_break),
                _ => text.push(if c.is_control() { ' ' } else { c }),
            }
        }
        text
    }
}

fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), String::from)
}

/// A sequence of entries, each a key, a flag for HTML and a value. A later entry overrides an earlier one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List<'a>(pub(super) &'a [u8], KeyFilter);

/// The keys of a list, each hashed to one of 64 bits. If a key's bit is clear, the list does not have that key.
///
/// Marking a node asks for dozens of attributes, of which it has few. For most of the others, this spares a search of its list.
type KeyFilter = u64;

/// The filter that lets every key pass.
const ANY_KEY: KeyFilter = KeyFilter::MAX;

#[inline(always)]
fn key_bit(key: &[u8]) -> KeyFilter {
    let [first, last] = [key.first(), key.last()].map(|byte| byte.map_or(0, |&byte| usize::from(byte)));
    1 << ((5 * first + 3 * last + 11 * key.len()) % 64)
}

/// Appends an entry to a packed list.
pub(super) fn push_entry(list: &mut Vec<u8>, key: &[u8], attribute: Attribute<'_>) {
    for text in [key, attribute.value] {
        match u8::try_from(text.len()) {
            Ok(len) if len < u8::MAX => list.push(len),
            _ => list.extend([u8::MAX].into_iter().chain((text.len() as u64).to_le_bytes())),
        }
        list.extend_from_slice(text);
    }
    list.push(attribute.is_html.into());
}

/// Takes a key or a value off the front of a packed list.
fn take_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = match *rest.split_off_first()? {
        u8::MAX => u64::from_le_bytes(*rest.split_off(..8)?.first_chunk()?) as usize,
        len => len.into(),
    };
    rest.split_off(..len)
}

impl<'a> List<'a> {
    pub(crate) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// A number that is equal for two uses of one list of a drawing, and differs for different lists. It is the list's
    /// address, so it costs nothing to find.
    pub(crate) fn identity(self) -> usize {
        if self.is_empty() { 0 } else { self.0.as_ptr().addr() }
    }

    pub(crate) fn entries(self) -> impl Iterator<Item = (&'a [u8], Attribute<'a>)> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let key = take_text(&mut rest)?;
            let value = take_text(&mut rest)?;
            Some((key, Attribute { value, is_html: *rest.split_off_first()? != 0 }))
        })
    }

    #[inline]
    pub(crate) fn get(self, key: &str) -> Option<Attribute<'a>> {
        if self.1 & key_bit(key.as_bytes()) == 0 { None } else { self.search(key) }
    }

    fn search(self, key: &str) -> Option<Attribute<'a>> {
        self.entries().filter(|&(found, _)| found == key.as_bytes()).last().map(|(_, attribute)| attribute)
    }
}

/// The attributes of a node or an edge: its own, over the defaults in force when it was made.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attributes<'a> {
    pub(crate) defaults: List<'a>,
    pub(crate) own: List<'a>,
}

impl<'a> Attributes<'a> {
    #[inline]
    pub(crate) fn get(self, key: &str) -> Option<Attribute<'a>> {
        self.own.get(key).or_else(|| self.defaults.get(key))
    }

    /// The value, unless it is empty, which Graphviz takes as not set.
    #[inline]
    pub(crate) fn value(self, key: &str) -> Option<&'a [u8]> {
        self.get(key).map(|attribute| attribute.value).filter(|value| !value.is_empty())
    }

    /// Each attribute that is in force and whose key `is_wanted`, in the order of the text.
    pub(crate) fn in_force(self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<(&'a [u8], Attribute<'a>)> {
        let mut found: Vec<_> =
            self.defaults.entries().chain(self.own.entries()).filter(|(key, _)| is_wanted(key)).collect();
        if found.len() > 1 {
            // Of two entries with one key, the later is in force.
            let mut seen = foldhash::HashSet::default();
            found.reverse();
            found.retain(|&(key, _)| seen.insert(key));
            found.reverse();
        }
        found
    }

    /// The value as a boolean, if it is one.
    pub(crate) fn flag(self, key: &str) -> Option<bool> {
        self.value(key).and_then(boolean)
    }

    /// The value as a number, if it is a finite one.
    pub(crate) fn number(self, key: &str) -> Option<f64> {
        str::from_utf8(self.value(key)?).ok()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The value as text, unless it is empty.
    pub(crate) fn text(self, key: &str) -> Option<std::borrow::Cow<'a, str>> {
        self.value(key).map(utf8_or_latin1)
    }

    /// Whether `style` is among the words of the `style` attribute.
    pub(crate) fn has_style(self, style: &str) -> bool {
        let mut styles =
            self.value("style").unwrap_or_default().split(|&byte| byte == b',' || byte.is_ascii_whitespace());
        styles.any(|found| found == style.as_bytes())
    }

    pub(crate) fn is_empty(self) -> bool {
        self.own.0.is_empty() && self.defaults.0.is_empty()
    }
}

/// Every list of a drawing, and how much more work merging them may take. List 0 is empty.
///
/// A default or a further statement makes a new list out of an old one, so a long list that is changed again and again
/// would take quadratic time and memory. Such work is counted in bytes, and stops at a limit.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    pub(super) packed: Arena,
    /// The filter of each list that the text has. Those that are merged later have none.
    filters: Vec<KeyFilter>,
    work_left: Option<u64>,
}

impl Lists {
    pub(super) fn new(lists: Arena) -> Self {
        let filter = |list| List(list, ANY_KEY).entries().fold(0, |filter, (key, _)| filter | key_bit(key));
        Self { filters: lists.iter().map(filter).collect(), packed: lists, work_left: Some(DEFAULT_MAX_EXPANDED) }
    }

    /// Sets how much work is allowed from now on.
    pub(super) fn allow(&mut self, work: u64) {
        self.work_left = Some(work);
    }

    /// Counts work done, and tells whether it is within the limit.
    pub(super) fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.and_then(|left| left.checked_sub(work as u64));
        self.work_left.is_some()
    }

    /// Whether the limit has been passed, so that some lists are incomplete.
    pub(super) fn is_over_limit(&self) -> bool {
        self.work_left.is_none()
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> List<'_> {
        List(self.packed.get(id), self.filters.get(id as usize).copied().unwrap_or(ANY_KEY))
    }

    /// The list that results from applying `over` after `under`.
    pub(super) fn merge(&mut self, under: u32, over: u32) -> u32 {
        if under == 0 || over == 0 || under == over { under.max(over) } else { self.merge_all([under, over]) }
    }

    /// The list that results from applying each of `lists` in turn, in time linear in their lengths.
    pub(super) fn merge_all(&mut self, lists: impl IntoIterator<Item = u32, IntoIter: Clone>) -> u32 {
        let lists = lists.into_iter();
        let mut merged = Vec::new();
        let first = lists.clone().next().unwrap_or(0);
        // Ordinary lists cost nothing, so that a large file of them is never refused.
        if !self.spend(lists.clone().map(|list| self.get(list).0.len().saturating_sub(ORDINARY_LIST)).sum()) {
            return first;
        }
        let joined: Vec<u8> = lists.flat_map(|list| self.get(list).0).copied().collect();
        for (key, attribute) in (Attributes { own: List(&joined, ANY_KEY), ..Attributes::default() }).in_force(|_| true)
        {
            push_entry(&mut merged, key, attribute);
        }
        if merged == self.get(first).0 { first } else { self.packed.push(&merged) }
    }
}

/// A [`List`] that is put together for output. Setting a key again replaces it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ListBuffer(Vec<u8>);

impl ListBuffer {
    /// The list of these keys and plain values.
    pub(crate) fn of(entries: &[(&str, &str)]) -> Self {
        let mut list = Self::default();
        list.set_all(entries);
        list
    }

    /// A list with the same entries as `list`.
    pub(crate) fn copy_of(list: List<'_>) -> Self {
        Self(list.0.to_vec())
    }

    pub(crate) fn push(&mut self, key: impl AsRef<[u8]>, attribute: Attribute<'_>) {
        let key = key.as_ref();
        if self.list().entries().any(|(found, _)| found == key) {
            self.retain(|found, _| found != key);
        }
        push_entry(&mut self.0, key, attribute);
    }

    /// Like [`Self::push`], for a key that is known not to be there. It takes no time to look.
    pub(crate) fn push_new(&mut self, key: impl AsRef<[u8]>, attribute: Attribute<'_>) {
        push_entry(&mut self.0, key.as_ref(), attribute);
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) {
        self.push(key, Attribute::plain(value));
    }

    pub(crate) fn set_html(&mut self, key: &str, value: &str) {
        self.push(key, Attribute { value: value.as_bytes(), is_html: true });
    }

    pub(crate) fn set_if_some(&mut self, key: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.set(key, &value.to_string());
        }
    }

    /// Sets `key` unless it has a value already.
    pub(crate) fn set_default(&mut self, key: &str, value: &str) {
        if self.value(key).is_none() {
            self.set(key, value);
        }
    }

    pub(crate) fn set_all<T: AsRef<str>>(&mut self, entries: &[(T, T)]) {
        for (key, value) in entries {
            self.set(key.as_ref(), value.as_ref());
        }
    }

    /// Sets every attribute that `other` has.
    pub(crate) fn apply(&mut self, other: &Self) {
        if !self.is_empty() && !other.is_empty() {
            let keys: foldhash::HashSet<_> = other.list().entries().map(|(key, _)| key).collect();
            self.retain(|key, _| !keys.contains(key));
        }
        self.0.extend_from_slice(&other.0);
    }

    /// Keeps only the entries that are wanted.
    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&[u8], Attribute<'_>) -> bool) {
        let old = std::mem::take(&mut self.0);
        for (key, attribute) in List(&old, ANY_KEY).entries().filter(|&(key, attribute)| is_wanted(key, attribute)) {
            push_entry(&mut self.0, key, attribute);
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<Attribute<'_>> {
        self.list().get(key)
    }

    /// See [`Attributes::value`].
    pub(crate) fn value(&self, key: &str) -> Option<&[u8]> {
        self.attributes().value(key)
    }

    /// The list as the attributes of something that has no defaults.
    pub(crate) fn attributes(&self) -> Attributes<'_> {
        Attributes { own: self.list(), ..Attributes::default() }
    }

    pub(crate) fn list(&self) -> List<'_> {
        List(&self.0, ANY_KEY)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
