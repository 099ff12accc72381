//! The attributes of positions and moves, in a form that suits every file format.
//!
//! A list is packed into bytes, so that the many positions or moves that have the same attributes can share one copy.
//! Keys and values are UTF-8, in which the byte 255 never occurs, so that byte stands before each of them.

const SEPARATOR: u8 = 0xff;

/// How the value of an attribute is to be understood, so that an export can write it back as what it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// Plain text.
    Text,
    /// A number, a boolean, a list or an object, written as JSON.
    Json,
    /// A string from a DOT file, in which Graphviz may expand escapes.
    DotString,
    /// An HTML string from a DOT file.
    DotHtml,
    /// A colour or a shape in the words of the program that drew it, which mean nothing in another format.
    Look,
}

/// One attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry<'a> {
    pub(crate) key: &'a str,
    pub(crate) value: &'a str,
    pub(crate) syntax: Syntax,
}

impl<'a> Entry<'a> {
    /// An attribute whose value is plain text.
    pub(crate) fn text(key: &'a str, value: &'a str) -> Self {
        Self { key, value, syntax: Syntax::Text }
    }

    /// Appends the attribute to a packed list.
    pub(crate) fn push_to(self, list: &mut Vec<u8>) {
        list.push(SEPARATOR);
        list.extend_from_slice(self.key.as_bytes());
        list.extend([SEPARATOR, self.syntax as u8]);
        list.extend_from_slice(self.value.as_bytes());
    }
}

/// A packed list of attributes. A key occurs twice only if a file gives it two values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AttributeList<'a>(pub(crate) &'a [u8]);

impl<'a> AttributeList<'a> {
    /// Splits what a reader stores for a move: its label, and then its packed attributes.
    pub(crate) fn after_label(record: &'a [u8]) -> (&'a [u8], Self) {
        let (label, list) = record.split_at(memchr::memchr(SEPARATOR, record).unwrap_or(record.len()));
        (label, Self(list))
    }

    /// Whether any of the `records` of moves has attributes after its label.
    pub(super) fn any_in(records: &[u8]) -> bool {
        memchr::memchr(SEPARATOR, records).is_some()
    }

    pub(crate) fn entries(self) -> impl Iterator<Item = Entry<'a>> + Clone {
        let mut parts = self.0.split(|&byte| byte == SEPARATOR).skip(1);
        std::iter::from_fn(move || {
            let key = parts.next()?;
            let (&syntax, value) = parts.next()?.split_first()?;
            let syntax =
                [Syntax::Text, Syntax::Json, Syntax::DotString, Syntax::DotHtml, Syntax::Look][usize::from(syntax)];
            Some(Entry { key: str::from_utf8(key).ok()?, value: str::from_utf8(value).ok()?, syntax })
        })
    }

    /// Every attribute whose key is `key`, in any case.
    pub(crate) fn all(self, key: &str) -> impl Iterator<Item = Entry<'a>> {
        self.entries().filter(move |entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// The attribute whose key is `key`, or else one whose key differs from it only in case.
    pub(crate) fn get(self, key: &str) -> Option<Entry<'a>> {
        self.entries().find(|entry| entry.key == key).or_else(|| self.all(key).next())
    }
}
