//! How a node is drawn, as far as telling a position from decoration needs.

use crate::read::dot::Attributes;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Look {
    Invisible,
    Point,
    /// It has no outline, and shows at most its text.
    Bare,
    /// It has the shape of a sheet of paper or a callout.
    Note,
    #[default]
    Outlined,
}

impl Look {
    /// The look of a DOT node.
    pub(super) fn of(attributes: Attributes<'_>) -> Self {
        match attributes.value("shape").unwrap_or_default() {
            _ if is_invisible(attributes) => Self::Invisible,
            b"point" => Self::Point,
            b"note" => Self::Note,
            shape if has_no_outline(shape) && attributes.value("image").is_none() => Self::Bare,
            _ => Self::Outlined,
        }
    }
}

/// Whether a node with this shape draws nothing around its text.
pub(crate) fn has_no_outline(shape: &[u8]) -> bool {
    matches!(shape, b"none" | b"plain" | b"plaintext")
}

pub(crate) fn is_invisible(attributes: Attributes<'_>) -> bool {
    attributes.has_style("invis") || attributes.has_style("invisible")
}

/// Whether a DOT node says that it is a position, however it looks.
pub(super) fn is_marked_as_position(attributes: Attributes<'_>) -> bool {
    ["game", "start", "sum"].iter().any(|key| attributes.flag(key) == Some(true))
}

/// Whether it says so, or has a value that only a position can have.
pub(super) fn is_said_to_be_position(attributes: Attributes<'_>) -> bool {
    let has_value = |key: &&str| attributes.value(key).is_some_and(|value| !value.is_empty());
    is_marked_as_position(attributes) || ["grundy", "grundy_score", "terminal", "nimber", "score"].iter().any(has_value)
}
