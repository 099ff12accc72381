//! Fits a mark to the look that an author gave a node or an edge.
//!
//! The author's choices win: a node with a fill of its own keeps it, and where the author colours any move, winning
//! moves show by their weight alone.

use super::marks::{EdgeMark, Merit, NodeLook, TextPlace};
use super::old_marks;
use super::room::{Fit, Room};
use super::survey::Survey;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attributes, ListBuffer, html};
use crate::write::diagram::label::font_of;
use crate::write::diagram::options::{Request, Style};
use crate::write::diagram::palette;
use crate::write::diagram::shape::is_filled;
use crate::write::diagram::stroke::Font;

/// The look of a node that shows `answer`, and has any `fill` if it is ours to fill.
pub(super) fn plain_look(
    answer: &str,
    fill: Option<&'static str>,
    attributes: Attributes<'_>,
    survey: &Survey,
    Request { options, medium, .. }: Request<'_>,
) -> NodeLook {
    let room = Room::new(attributes, survey.holds_in_place(attributes));
    let Fit { place, font_size, fitting } = room.fit(answer, options.values, survey.convention(), medium);
    let is_dot = room.shape.is_point && place == TextPlace::Beside;
    let own_fill = if room.shape.is_point && !is_dot { None } else { own_fill(attributes) };
    let has_light_text = has_light_text(attributes);
    let keeps_fill =
        !options.recolor && (own_fill.is_some() || is_dot || has_light_text || has_painted_cells(attributes));
    let fill = if keeps_fill { None } else { fill };
    let is_on_dark = match (place, fill, own_fill) {
        (TextPlace::Beside, ..) | (_, None, None) => survey.has_dark_paper,
        (_, Some(_), _) => false,
        (_, None, Some(own)) => palette::is_dark(own) || has_light_text,
    };
    let ink = if is_on_dark { "white" } else { palette::value_ink(options.style) };
    let text_color = match place {
        _ if fill.is_some() && has_light_text => Some("black"),
        TextPlace::Alone if is_on_dark && palette::is_dark(font_of(attributes).color.as_bytes()) => Some("white"),
        _ => None,
    };
    let font = Font::sans(font_size, ink).bold();
    NodeLook { answer: answer.to_owned(), place, font, fitting, fill, text_color, ..NodeLook::default() }
}

/// The attributes that let a heavy outline be seen, on a node whose own is pale or has the colour of its fill.
pub(super) fn visible_outline(attributes: Attributes<'_>, survey: &Survey) -> ListBuffer {
    let mut list = ListBuffer::default();
    let Some(color) = attributes.text("color") else { return list };
    let is_also_fill = is_filled(attributes) && own_fill(attributes) == Some(color.as_bytes());
    let is_faint = if survey.has_dark_paper { palette::is_dark(color.as_bytes()) } else { palette::is_pale(&color) };
    if is_also_fill || is_faint {
        let is_on_dark = survey.has_dark_paper || (is_also_fill && palette::is_dark(color.as_bytes()));
        let light = if survey.has_dark_paper { "white" } else { palette::QUIET };
        list.set("color", if is_on_dark { light } else { "black" });
        list.set_if_some("fillcolor", (is_also_fill && attributes.value("fillcolor").is_none()).then_some(color));
    }
    list
}

fn has_light_text(attributes: Attributes<'_>) -> bool {
    attributes.value("fontcolor").is_some_and(|color| !palette::is_dark(color))
}

/// Whether a node has a fill of its own, or text that could not be read on ours.
pub(super) fn has_own_paint(attributes: Attributes<'_>) -> bool {
    own_fill(attributes).is_some() || has_light_text(attributes) || has_painted_cells(attributes)
}

/// Whether the label is a table with cells of their own colours. A fill would show through the other cells.
fn has_painted_cells(attributes: Attributes<'_>) -> bool {
    let is_painted = |source: &str| html::pieces(source).any(|(_, tag)| tag.attribute("bgcolor").is_some());
    attributes.get("label").is_some_and(|label| label.is_html && is_painted(&utf8_or_latin1(label.value)))
}

/// The colours that the author fills a node with, if any.
fn own_fill(attributes: Attributes<'_>) -> Option<&[u8]> {
    attributes.value("fillcolor").or_else(|| if is_filled(attributes) { attributes.value("color") } else { None })
}

/// The mark of an edge whose move has this merit.
pub(crate) fn edge_mark(merit: Merit, attributes: Attributes<'_>, survey: &Survey, style: Style) -> EdgeMark {
    let [has_old_color, has_old_width] = old_marks::on_edge(attributes);
    let undoing = EdgeMark {
        winning: (attributes.flag("winning") == Some(true)).then_some(false),
        best: (attributes.flag("grundy_best") == Some(true)).then_some(false),
        color: has_old_color.then_some("black"),
        width: has_old_width.then_some(1.0),
        handle: None,
    };
    let unseen = match merit {
        Merit::None => return undoing,
        Merit::Winning | Merit::Waiting => EdgeMark { winning: Some(true), ..undoing },
        Merit::Best | Merit::BestLine => EdgeMark { best: Some(true), ..undoing },
    };
    let color = (!survey.colors_moves).then(|| palette::winning_color(style)).or(undoing.color);
    match (merit, style) {
        (_, Style::Attributes) => unseen,
        (Merit::Winning | Merit::BestLine, _) => EdgeMark { color, width: Some(survey.heavy_line()), ..unseen },
        (Merit::Best, Style::Color) => EdgeMark { color, ..unseen },
        _ => unseen,
    }
}
