//! How a node is drawn, as far as telling a position from decoration needs.

use crate::read::dot::{Attributes, Drawing};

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
    pub(crate) fn of(attributes: Attributes<'_>) -> Self {
        match attributes.value("shape").unwrap_or_default() {
            _ if is_invisible(attributes) => Self::Invisible,
            b"point" => Self::Point,
            b"note" => Self::Note,
            _ if attributes.value("image").is_some() => Self::Outlined,
            shape if has_no_outline(shape) || hides_its_outline(attributes) => Self::Bare,
            _ => Self::Outlined,
        }
    }
}

/// Whether a node with this shape draws nothing around its text.
pub(crate) fn has_no_outline(shape: &[u8]) -> bool {
    matches!(shape, b"none" | b"plain" | b"plaintext")
}

/// Whether a node has no fill, and its own statement hides its outline. Defaults that do are how positions are drawn.
fn hides_its_outline(attributes: Attributes<'_>) -> bool {
    let own = Attributes { own: attributes.own, ..Attributes::default() };
    let is_unseen = match own.value("color").unwrap_or_default() {
        b"none" | b"transparent" | b"invis" => true,
        // On a dark page, the text has a colour of its own.
        b"white" | b"#ffffff" | b"#FFFFFF" => attributes.value("fontcolor").is_none(),
        _ => false,
    };
    let is_left_out = ["peripheries", "penwidth"].iter().any(|key| own.number(key) == Some(0.0));
    (is_unseen || is_left_out) && !attributes.has_style("filled")
}

/// Whether any node of a drawing may be [bare](Look::Bare) or a [note](Look::Note). It spares a look at each.
pub(super) fn may_have_text(drawing: &Drawing) -> bool {
    const WORDS: &[&str] =
        &["none", "plain", "note", "transparent", "invis", "white", "#ffffff", "#FFFFFF", "peripheries", "penwidth"];
    WORDS.iter().any(|word| drawing.any_list_mentions(word))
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
