//! The attributes that show a solution on a node or an edge, given those that it already has.

use fixedbitset::FixedBitSet;

use super::palette::{self, HEAVY_LINE, HEAVY_OUTLINE, NO_VALUE_FILL, VALUE_FILLS};
use super::{DiagramOptions, Fill, Style};
use crate::read::dot::{Attribute, Attributes};
use crate::write::chunks::Append;
use crate::write::dot_text::{push_id, push_value};
use crate::{Column, Nimber, Outcome, Position, Solution};

/// What a move does for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    None,
    /// It reaches a P-position, but the opponent can come back.
    Waiting,
    Winning,
}

/// The defaults that a node has, its value and its outcome.
pub(super) type Likeness = (usize, Nimber, Outcome);

pub(super) struct Look<'a> {
    pub(super) solution: &'a Solution,
    pub(super) options: &'a DiagramOptions,
    pub(super) start: Option<Position>,
    /// The word in the start's label.
    pub(super) start_word: &'static str,
    /// In a sum, a component's own outcomes mean nothing.
    pub(super) shows_outcomes: bool,
    /// For a page: what precedes a position's number in its `id`. The page does the colouring itself.
    pub(super) id_prefix: Option<String>,
    /// Asked at the end of every move, so it is kept small enough for the cache.
    pub(super) p_positions: FixedBitSet,
}

impl<'a> Look<'a> {
    pub(super) fn new(solution: &'a Solution, options: &'a DiagramOptions) -> Self {
        let mut p_positions = FixedBitSet::with_capacity(solution.graph().position_count());
        solution.graph().positions().for_each(|at| p_positions.set(at.index(), solution.outcome(at) == Outcome::P));
        Self {
            solution,
            options,
            start: solution.graph().start(),
            start_word: "start",
            shows_outcomes: true,
            id_prefix: None,
            p_positions,
        }
    }

    pub(super) fn fill_tells(&self) -> Fill {
        self.options.fill.unwrap_or(if self.solution.is_misere() { Fill::Outcome } else { Fill::Value })
    }

    /// The fill that a node gets; `None` if it keeps its own, or needs its own to be read.
    pub(super) fn fill(&self, position: Position, theirs: Attributes<'_>) -> Option<&'static str> {
        let fill = theirs.value("fillcolor");
        let is_stale = fill.is_some_and(palette::is_our_fill) && theirs.get("grundy").is_some();
        let has_own = fill.is_some()
            || (theirs.value("color").is_some() && theirs.has_style("filled"))
            || theirs.value("fontcolor").is_some_and(|color| !palette::is_dark(color))
            || theirs.value("shape") == Some(b"point");
        (!has_own || is_stale || self.options.recolor).then(|| match (self.options.style, self.fill_tells()) {
            _ if self.id_prefix.is_some() => NO_VALUE_FILL,
            (Style::Monochrome, _) if self.is_outlined(position) => palette::MONOCHROME_FILL,
            (Style::Monochrome, _) => NO_VALUE_FILL,
            (_, Fill::Outcome) => palette::outcome_fill(self.solution.outcome(position)),
            (_, Fill::Value) => self.value_fill(self.solution.nimber(position)),
        })
    }

    pub(super) fn value_fill(&self, value: Option<Nimber>) -> &'static str {
        let value = value.filter(|_| self.options.style == Style::Color);
        value.map_or(NO_VALUE_FILL, |value| VALUE_FILLS[value.get().min(VALUE_FILLS.len() as u64 - 1) as usize])
    }

    fn is_outlined(&self, position: Position) -> bool {
        self.shows_outcomes && self.id_prefix.is_none() && self.solution.outcome(position) == Outcome::P
    }

    /// Equal for positions that get the same attributes; `None` for one that is unlike any other.
    #[inline]
    pub(super) fn likeness(&self, position: Position, theirs: Attributes<'_>) -> Option<Likeness> {
        let is_ordinary = theirs.own.is_empty()
            && self.start != Some(position)
            && self.id_prefix.is_none()
            && self.options.show.is_empty();
        let value = self.solution.nimber(position).filter(|_| is_ordinary)?;
        Some((theirs.defaults.identity(), value, self.solution.outcome(position)))
    }

    /// Appends the attributes, with commas between them.
    pub(super) fn push_node(&self, position: Position, theirs: Attributes<'_>, out: &mut Vec<u8>) {
        match self.solution.nimber(position) {
            Some(value) => out.text("grundy=").number(value.get()),
            None => out.text(&format!("grundy=\"{}\"", self.solution.value(position))),
        };
        out.text(", outcome=").text(self.solution.outcome(position).letter());
        for column in self.facts() {
            push_id(out.text(", ").text(column.name()).text("="), column.text(self.solution, position).as_bytes());
        }
        if let Some(prefix) = &self.id_prefix {
            out.text(", id=\"").text(prefix).number(position.0.into()).text("\"");
        } else if self.options.style == Style::Attributes {
            return;
        }
        self.push_label(position, theirs, out);
        if let Some(fill) = self.fill(position, theirs) {
            match theirs.value("style") {
                None => _ = out.text(", style=filled"),
                Some(style) if !theirs.has_style("filled") => {
                    push_id(out.text(", style="), &[style, b",filled"].concat())
                }
                Some(_) => {}
            }
            out.text(", fillcolor=\"").text(fill).text("\"");
            if theirs.value("fontcolor").is_some_and(|color| !palette::is_dark(color)) {
                out.text(", fontcolor=black");
            }
        }
        if self.is_outlined(position) {
            push_heavier(theirs, HEAVY_OUTLINE, out);
            if matches!(theirs.value("shape"), Some(b"none" | b"plain" | b"plaintext"))
                || theirs.value("peripheries") == Some(b"0")
            {
                out.text(", peripheries=1");
            }
        } else if theirs.get("grundy").is_some() && theirs.value("penwidth") == Some(HEAVY_OUTLINE.as_bytes()) {
            out.text(", penwidth=1");
        }
    }

    fn facts(&self) -> impl Iterator<Item = Column> {
        self.options.show.iter().copied().filter(|column| column.needs_expansion())
    }

    /// The lines that are added to a label, in ASCII.
    fn lines(&self, position: Position) -> Vec<u8> {
        let mut lines = Vec::with_capacity(16);
        match self.solution.nimber(position) {
            Some(value) => lines.text("g = ").number(value.get()),
            None => lines.text("g = ").text(&self.solution.value(position).to_string().replace("inf", "&#8734;")),
        };
        if self.shows_outcomes && (self.solution.is_misere() || self.solution.nimber(position).is_none()) {
            lines.text(", ").text(self.solution.outcome(position).letter());
        }
        for column in self.facts() {
            let (name, text) =
                (column.name().replace("misere_grundy", "mis&#232;re value"), column.text(self.solution, position));
            lines.text(&if text.is_empty() { String::new() } else { format!("\n{name} {text}") });
        }
        if self.start == Some(position) {
            lines.text("\n(").text(self.start_word).text(")");
        }
        lines
    }

    fn push_label(&self, position: Position, theirs: Attributes<'_>, out: &mut Vec<u8>) {
        let shape = theirs.value("shape").unwrap_or_default();
        let has_no_room =
            shape == b"point" || theirs.flag("fixedsize") == Some(true) || theirs.value("fixedsize") == Some(b"shape");
        let (key, default): (_, &[u8]) = if has_no_room { ("xlabel", b"") } else { ("label", b"\\N") };
        let mut label = theirs.get(key).unwrap_or(Attribute { value: default, is_html: false });
        if theirs.get("grundy").is_some() && !label.is_html {
            // Another tool may have rewritten an annotated file without the comments that tag our marks.
            let ours =
                [&b"\\ng = "[..], b"|g = "].iter().filter_map(|start| memchr::memmem::rfind(label.value, start)).max();
            label.value = &label.value[..ours.unwrap_or(label.value.len())];
        }
        let is_record = !has_no_room && shape.ends_with(b"record");
        let value = extended(label, is_record, &self.lines(position));
        push_value(out.text(", ").text(key).text("="), Attribute { value: &value, ..label });
    }

    #[inline]
    pub(super) fn merit(&self, from: Position, to: Position) -> Merit {
        if !self.p_positions.contains(to.index()) || self.solution.graph().is_split(from) || self.id_prefix.is_some() {
            Merit::None
        } else if self.solution.makes_progress(from, to) {
            Merit::Winning
        } else {
            Merit::Waiting
        }
    }

    /// Appends the attributes, with commas between them; nothing if the edge needs none.
    pub(super) fn push_edge(&self, merit: Merit, theirs: Attributes<'_>, out: &mut Vec<u8>) {
        let color = theirs.value("color");
        if merit == Merit::None {
            if theirs.flag("winning") == Some(true) {
                out.text("winning=false").text(if color == Some(palette::WINNING.as_bytes()) {
                    ", color=black"
                } else {
                    ""
                });
                out.text(if theirs.value("penwidth") == Some(HEAVY_LINE.as_bytes()) { ", penwidth=1" } else { "" });
            }
            return;
        }
        out.text("winning=true");
        if merit == Merit::Waiting || self.options.style == Style::Attributes {
            return;
        }
        if color.is_none_or(|color| color == palette::QUIET.as_bytes()) {
            out.text(", color=\"").text(self.winning_color()).text("\"");
        }
        push_heavier(theirs, HEAVY_LINE, out);
    }

    pub(super) fn winning_color(&self) -> &'static str {
        if self.options.style == Style::Monochrome { "#000000" } else { palette::WINNING }
    }
}

/// Sets a pen that is plainly heavier than their own.
fn push_heavier(theirs: Attributes<'_>, usual: &str, out: &mut Vec<u8>) {
    let is_ours = |width: &&[u8]| {
        *width == usual.as_bytes() && (theirs.get("grundy").is_some() || theirs.get("winning").is_some())
    };
    let own = theirs
        .value("penwidth")
        .filter(|width| !is_ours(width))
        .and_then(|width| str::from_utf8(width).ok()?.parse::<f32>().ok());
    match own.or(theirs.has_style("bold").then_some(2.0)).filter(|width| (1.5..100.0).contains(width)) {
        Some(width) => out.text(&format!(", penwidth={}", width + 2.0)),
        None => out.text(", penwidth=").text(usual),
    };
}

/// Their label with `lines` below it, or in a field of its own in a record.
fn extended(label: Attribute<'_>, is_record: bool, lines: &[u8]) -> Vec<u8> {
    let joined = |before: &[u8], separator: &[u8]| {
        let mut text = Vec::with_capacity(label.value.len() + lines.len() + 8);
        text.extend_from_slice(label.value);
        for (index, line) in lines.split(|&byte| byte == b'\n').enumerate() {
            text.extend_from_slice(if index == 0 { before } else { separator });
            text.extend_from_slice(line);
        }
        text
    };
    let holds_block = || {
        [&b"<table"[..], b"<img"]
            .iter()
            .any(|tag| memchr::memmem::find(&label.value.to_ascii_lowercase(), tag).is_some())
    };
    match label.value.trim_ascii() {
        [] => joined(b"", if label.is_html { b"<br/>" } else { b"\\n" }),
        // Graphviz allows no text beside a table, so both go into another.
        _ if label.is_html && holds_block() => {
            let opening = br#"<table border="0" cellborder="0" cellspacing="0" cellpadding="1"><tr><td>"#;
            [opening, &joined(b"</td></tr><tr><td>", b"<br/>")[..], b"</td></tr></table>"].concat()
        }
        _ if label.is_html => joined(b"<br/>", b"<br/>"),
        _ if is_record => joined(b"|", b"\\n"),
        [.., before, b'\\', b'n' | b'l' | b'r'] if *before != b'\\' => joined(b"", b"\\n"),
        _ => joined(b"\\n", b"\\n"),
    }
}
