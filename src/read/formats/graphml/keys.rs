//! The keys of a document, each of which declares one attribute.

use std::ops::Index;

use foldhash::HashMap;

/// The index of the key that stands for the text in yEd's graphics.
pub(super) const DRAWN_LABEL: usize = 0;

/// What a document says of one attribute.
#[derive(Clone, Default)]
pub(super) struct Key {
    pub(super) name: String,
    pub(super) lower_case_name: String,
    /// Whether its type is a number or a boolean.
    pub(super) is_literal: bool,
    /// The kind of element that it is for, or `all`.
    pub(super) domain: String,
}

impl Key {
    pub(super) fn called(name: &str) -> Self {
        Self { name: name.to_owned(), lower_case_name: name.to_lowercase(), ..Self::default() }
    }
}

/// The keys that have been declared or used so far.
#[derive(Clone)]
pub(super) struct Keys {
    keys: Vec<Key>,
    /// The index in `keys` of each key's identifier.
    indices: HashMap<String, usize>,
}

impl Keys {
    pub(super) fn new() -> Self {
        Self { keys: vec![Key::called("label")], indices: HashMap::default() }
    }

    /// The index of the key with this identifier. One that is not declared is named by it.
    pub(super) fn index_of(&mut self, id: &str) -> usize {
        self.indices.get(id).copied().unwrap_or_else(|| {
            self.keys.push(Key::called(id));
            *self.indices.entry(id.to_owned()).or_insert(self.keys.len() - 1)
        })
    }

    /// Gives `key` the identifier `id`, and returns its index.
    pub(super) fn declare(&mut self, id: &str, key: Key) -> usize {
        let index = self.index_of(id);
        self.keys[index] = key;
        index
    }
}

impl Index<usize> for Keys {
    type Output = Key;

    fn index(&self, index: usize) -> &Key {
        &self.keys[index]
    }
}
