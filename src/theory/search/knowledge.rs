//! What a search knows of one position's value, and what it may want to know.
//!
//! A pruned search seldom learns a value outright. Far more often it learns that the value is not 2, or is at most 3. So
//! it keeps the set of values that are still possible, as the bits of one word.

/// The highest bit of a set stands for this value and all above it. Such values are only ever computed in full.
pub(super) const LARGE: u64 = 38;

/// What is asked of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// What is its value?
    Value,
    /// Is this its value?
    Is(u64),
}

/// What is known of the value of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Knowledge {
    Exactly(u64),
    /// It is one of the values whose bits are set.
    Among(u64),
}

fn bit(value: u64) -> u64 {
    1 << value.min(LARGE)
}

impl Knowledge {
    pub(super) const NOTHING: Self = Self::Among((2 << LARGE) - 1);

    pub(super) fn value(self) -> Option<u64> {
        if let Self::Exactly(value) = self { Some(value) } else { None }
    }

    /// Whether the position may have this value.
    pub(super) fn allows(self, value: u64) -> bool {
        match self {
            Self::Exactly(known) => known == value,
            Self::Among(possible) => possible & bit(value) != 0,
        }
    }

    pub(super) fn answers(self, question: Question) -> bool {
        self.value().is_some() || matches!(question, Question::Is(value) if !self.allows(value))
    }

    /// The value that the options should be searched for next, to get nearer to an answer.
    pub(super) fn next_test(self, question: Question) -> u64 {
        match (self, question) {
            (Self::Exactly(value), _) => value,
            // Once nothing above the value in question is possible, it only remains to rule out those below.
            (Self::Among(possible), Question::Is(value)) if value < LARGE && possible >> value > 1 => value,
            (Self::Among(possible), _) => possible.trailing_zeros().into(),
        }
    }

    /// What is known once an option turns out to have this value.
    pub(super) fn without(self, value: u64) -> Self {
        if value < LARGE { self.and(Self::Among(!bit(value))) } else { self }
    }

    /// What is known once no option turns out to have this value, in a game that ends.
    pub(super) fn at_most(self, value: u64) -> Self {
        self.and(Self::Among(bit(value) | (bit(value) - 1)))
    }

    /// Both pieces of knowledge together.
    pub(super) fn and(self, other: Self) -> Self {
        let (Self::Among(ours), Self::Among(theirs)) = (self, other) else {
            return if self.value().is_some() { self } else { other };
        };
        match ours & theirs {
            only if only.is_power_of_two() && only != bit(LARGE) => Self::Exactly(only.trailing_zeros().into()),
            possible => Self::Among(possible),
        }
    }
}
