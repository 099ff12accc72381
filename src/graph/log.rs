//! Moves in the order in which they were read.

/// Marks a word of a [`MoveLog`] as the source of the targets that follow it.
pub(crate) const SOURCE: u32 = 1 << 31;

/// A number for each item of a sequence, taking no memory while they are all 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column(Vec<u32>);

impl Column {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: u32) {
        if let Some(slot) = self.0.get_mut(index) {
            *slot = value;
        } else if value != 0 {
            self.0.resize(index, 0);
            self.0.push(value);
        }
    }

    /// Whether no item was ever given a number.
    pub(crate) fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn renumber(&mut self, new: impl Fn(u32) -> u32) {
        self.0.iter_mut().for_each(|value| *value = new(*value));
    }
}

/// Most files list a position's moves together, so a source is stored once for each run of its moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct MoveLog {
    pub(crate) words: Vec<u32>,
    pub(crate) len: usize,
    /// The word of the last source that `push` wrote.
    last_source: u32,
    /// For each move, one more than the number of its label.
    pub(crate) labels: Column,
}

impl MoveLog {
    #[inline]
    pub(crate) fn push(&mut self, from: u32, to: u32) {
        if self.last_source != from | SOURCE {
            self.last_source = from | SOURCE;
            self.words.push(from | SOURCE);
        }
        self.words.push(to);
        self.len += 1;
    }

    /// Gives the last move the label with this number.
    pub(crate) fn label_last(&mut self, label: u32) {
        self.labels.set(self.len - 1, label + 1);
    }

    /// Each source, with the targets that follow it.
    #[inline]
    pub(crate) fn runs(&self) -> impl Iterator<Item = (u32, &[u32])> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let from = rest.split_off_first()? ^ SOURCE;
            Some((from, rest.split_off(..rest.iter().take_while(|&word| word & SOURCE == 0).count())?))
        })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut from = 0;
        self.words.iter().filter_map(move |&word| {
            if word & SOURCE != 0 {
                from = word ^ SOURCE;
            }
            (word & SOURCE == 0).then_some((from, word))
        })
    }
}
