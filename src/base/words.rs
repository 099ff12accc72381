//! The words by which users choose among the variants of an enum, such as `reversed` for a direction.
//!
//! Each such enum derives its words where it is declared, so the command and the Python package cannot come to differ.

/// An enum whose variants have a word each.
///
/// ```
/// use grundy::base::words::Words;
/// use grundy::read::game::Direction;
///
/// assert_eq!(Direction::from_word("reversed"), Some(Direction::Reversed));
/// assert_eq!(Direction::ALL[0].word(), "written");
/// ```
pub trait Words: strum::VariantArray + Copy + Into<&'static str> {
    /// Every variant, in the order of its declaration.
    const ALL: &'static [Self] = Self::VARIANTS;

    /// The word for this variant.
    fn word(self) -> &'static str {
        self.into()
    }

    /// The variant that has exactly this word.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.word() == word)
    }
}

impl<T: strum::VariantArray + Copy + Into<&'static str>> Words for T {}
