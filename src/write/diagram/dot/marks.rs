//! The marks of nodes and edges, as DOT attributes.

use html_escape::decode_html_entities;

use crate::base::escape::xml;
use crate::base::text::utf8_or_latin1;
use crate::base::words::Words;
use crate::read::dot::quote::{ascii, html};
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::read::game::{MARKS, SEAM, TABLE_AROUND};
use crate::theory::value::Value;
use crate::write::diagram::label::label_of;
use crate::write::diagram::scene::{EdgeMark, NodeLook, NodeMark, Solved, TextPlace, subscript};
use crate::write::diagram::stroke::Font;

/// An invisible character that starts each line of an answer on a page. Graphviz can give a class to a whole node but
/// not to a line of its text, so this is how the page's back end knows which lines to let the quiz hide.
pub(crate) const ANSWER_SIGN: char = '\u{2063}';
/// What marks the start in plain text.
pub(super) const START_SIGN: &str = "►";
/// What stands for a token in plain text.
pub(super) const TOKEN_SIGN: &str = "●";
/// Graphviz takes no HTML label that is much longer.
const LONGEST_RICH: usize = 4000;

/// How the text of a mark is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lettering {
    /// In the node's own font, with no HTML that the author did not write.
    Plain,
    /// In a font of its own, and without what stands beside the node, since that is placed after the layout.
    Rich,
}

fn plain(text: &str) -> Attribute<'_> {
    Attribute { value: text.as_bytes(), is_html: false }
}

/// Passes on the attributes of a node's mark, and remembers those that replace the author's as a whole.
struct Setter<'a, F> {
    in_force: Attributes<'a>,
    /// What undoes an old mark, and has not been set since.
    undoing: ListBuffer,
    replaced: Vec<String>,
    set: F,
}

impl<F: FnMut(&str, Attribute<'_>)> Setter<'_, F> {
    fn set(&mut self, key: &str, value: Attribute<'_>) {
        if !self.undoing.is_empty() {
            self.undoing.retain(|undone, _| undone != key.as_bytes());
        }
        (self.set)(key, value);
    }

    /// Sets an attribute in which nothing of the author's remains, and keeps theirs so that it can be undone.
    fn replace(&mut self, key: &str, value: Attribute<'_>) {
        let was = if key == "label" { Some(label_of(self.in_force)) } else { self.in_force.get(key) };
        if let Some(was) = was.filter(|was| !was.value.is_empty()) {
            (self.set)(&format!("{}{key}", MARKS.kept_values), was);
        }
        self.replaced.push(key.to_owned());
        self.set(key, value);
    }
}

/// Calls `set` with each attribute for `mark`. `in_force` are those that the node has once `undoing` is applied.
pub(super) fn node(
    mark: &NodeMark,
    in_force: Attributes<'_>,
    undoing: &ListBuffer,
    lettering: Lettering,
    mut set: impl FnMut(&str, Attribute<'_>),
) {
    // A reader must meet the list of replaced keys before those keys, so they wait here.
    let mut later = ListBuffer::default();
    let sort = |key: &str, value: Attribute<'_>| {
        if MARKS.node_keys.contains(&key) || key == "id" { set(key, value) } else { later.push(key.as_bytes(), value) }
    };
    let mut setter = Setter { in_force, undoing: undoing.clone(), replaced: Vec::new(), set: sort };
    mark.solved.iter().for_each(|solved| set_solution(solved, &mut setter));
    mark.handle.inspect(|handle| setter.set("id", plain(&handle.to_string())));
    if let Some(look) = &mark.look {
        set_text(look, lettering, mark.handle.is_some(), &mut setter);
        set_paint(look, &mut setter);
    }
    for (key, value) in std::mem::take(&mut setter.undoing).list().entries() {
        let key = utf8_or_latin1(key);
        if MARKS.node_keys.contains(&&*key) { setter.set(&key, value) } else { setter.replace(&key, value) }
    }
    let replaced = setter.replaced.join(" ");
    if !replaced.is_empty() || (mark.solved.is_none() && mark.look.is_some()) {
        set(MARKS.further_keys, plain(if replaced.is_empty() { "none" } else { &replaced }));
    } else if in_force.value(MARKS.further_keys).is_some() {
        set(MARKS.further_keys, plain(""));
    }
    later.list().entries().for_each(|(key, value)| set(&utf8_or_latin1(key), value));
}

fn set_solution(solved: &Solved, setter: &mut Setter<'_, impl FnMut(&str, Attribute<'_>)>) {
    match &solved.value {
        Value::Finite(value) => setter.set("grundy", plain(itoa::Buffer::new().format(value.get()))),
        // To Graphviz, an empty value is one that is not set.
        Value::Undefined(_) => setter.set("grundy", plain("")),
        Value::Infinite(_) => setter.set("grundy", plain(&solved.value.to_string())),
    }
    solved.outcome.inspect(|outcome| setter.set("outcome", plain(outcome.letter())));
    for (column, text) in &solved.facts {
        // Only the keys of the first release are known to be ours. An author may have used any other.
        let set = if MARKS.node_keys.contains(&column.word()) { Setter::set } else { Setter::replace };
        set(setter, column.word(), plain(text));
    }
}

fn set_paint(look: &NodeLook, setter: &mut Setter<'_, impl FnMut(&str, Attribute<'_>)>) {
    if let Some(fill) = look.fill {
        let style = setter.in_force.text("style").unwrap_or_default();
        let is_filled = setter.in_force.has_style("filled");
        let is_in_parts = |word: &&str| matches!(word.trim(), "wedged" | "striped");
        if !is_filled || style.split(',').any(|word| is_in_parts(&word)) {
            let kept = style.split(',').filter(|word| !word.trim().is_empty() && !is_in_parts(word));
            setter.set("style", plain(&kept.chain((!is_filled).then_some("filled")).collect::<Vec<_>>().join(",")));
        }
        setter.set("fillcolor", plain(fill));
    }
    look.text_color.inspect(|color| setter.set("fontcolor", plain(color)));
    look.outline.inspect(|width| setter.set("penwidth", plain(&width.to_string())));
    if look.adds_outline {
        setter.replace("peripheries", plain("1"));
    }
    look.fitting.list().entries().for_each(|(key, value)| setter.replace(&utf8_or_latin1(key), value));
}

/// One line of text as HTML in `font`.
pub(crate) fn rich_text(text: &str, font: &Font) -> String {
    let text = if font.is_bold { format!("<b>{}</b>", html(text)) } else { html(text) };
    format!(r#"<font face="{}" point-size="{}" color="{}">{text}</font>"#, font.family, font.size, font.color)
}

/// The lines of `look` as HTML in their own fonts.
pub(crate) fn rich_lines(look: &NodeLook, is_page: bool) -> String {
    let line = |(index, (text, is_answer)): (usize, (String, bool))| {
        let font = look.font_of_line(index);
        let text = signed(text, is_answer && is_page);
        rich_text(&text, &font)
    };
    look.lines().enumerate().map(line).collect::<Vec<_>>().join("<br/>")
}

fn signed(text: String, needs_sign: bool) -> String {
    if needs_sign { format!("{ANSWER_SIGN}{text}") } else { text }
}

/// The lines of `look` as plain text. They are in ASCII, which suits any encoding.
fn plain_lines(look: &NodeLook, is_page: bool, line_break: &str) -> String {
    let line = |(index, (text, is_answer)): (usize, (String, bool))| match subscript(&text) {
        // Plain text cannot be invisible. A figure space is as wide as a digit.
        _ if is_answer && look.is_withheld => text.chars().map(|_| '\u{2007}').collect(),
        Some(digits) if index == 0 && look.place == TextPlace::Subscript => digits,
        // A letter by itself would look like one more row of a board.
        _ if text.len() == 1 && text.starts_with(char::is_alphabetic) && look.place != TextPlace::Alone => {
            format!("({text})")
        }
        _ => signed(text, is_answer && is_page),
    };
    ascii(look.lines().enumerate().map(line).collect::<Vec<_>>().join(line_break))
}

fn set_text(
    look: &NodeLook,
    lettering: Lettering,
    is_page: bool,
    setter: &mut Setter<'_, impl FnMut(&str, Attribute<'_>)>,
) {
    let in_force = setter.in_force;
    let is_rich = lettering != Lettering::Plain;
    let lines = |is_html| match (is_rich && is_html, is_html) {
        (true, _) => rich_lines(look, is_page),
        (false, is_html) => plain_lines(look, is_page, if is_html { "<br/>" } else { "\\n" }),
    };
    let own = label_of(in_force);
    match look.place {
        TextPlace::Beside => {}
        TextPlace::Alone => {
            // In a record, HTML would be taken for a field's, and the markup of a font is not needed for one line alone.
            let is_html = is_rich && !in_force.value("shape").is_some_and(|shape| shape.ends_with(b"record"));
            setter.replace("label", Attribute { value: lines(is_html).as_bytes(), is_html });
        }
        TextPlace::Below if is_rich && !own.is_html && own.value.len() < LONGEST_RICH => {
            let text = as_html(&utf8_or_latin1(own.value)) + &lines(true);
            setter.set("label", Attribute { value: text.as_bytes(), is_html: true });
        }
        place => {
            let is_attached = place == TextPlace::Subscript
                && !look.is_withheld
                && subscript(look.answer.lines().next().unwrap_or("")).is_some();
            let text = extended(own, place == TextPlace::Field, is_attached, &lines(own.is_html));
            setter.set("label", Attribute { value: &text, ..own });
        }
    }
    if is_rich {
        return;
    }
    let own = in_force.get("xlabel").filter(|label| !label.value.is_empty());
    let is_html = own.is_some_and(|label| label.is_html);
    let mut words: Vec<_> = look.tokens.iter().map(|number| ascii(format!("{TOKEN_SIGN}#{number}"))).collect();
    words.extend(look.is_start.then(|| ascii(START_SIGN.to_owned())));
    words.extend((look.place == TextPlace::Beside).then(|| lines(is_html)));
    match own {
        _ if words.is_empty() => {}
        Some(own) => setter.set("xlabel", Attribute { value: &extended(own, false, false, &words.join(" ")), ..own }),
        None => setter.replace("xlabel", plain(&words.join(" "))),
    }
}

/// A plain label as HTML that shows the same, with a line break at its end.
fn as_html(label: &str) -> String {
    let mut text = String::new();
    let mut line = String::new();
    let mut rest = label.chars();
    let mut end_line = |line: &mut String, align: &str| {
        text += &format!(
            "{}<br{align}/>",
            xml(&decode_html_entities(&std::mem::take(line).replace(char::is_control, " ")))
        );
    };
    while let Some(c) = rest.next() {
        match (c, if c == '\\' { rest.next() } else { None }) {
            ('\n', _) | (_, Some('n')) => end_line(&mut line, ""),
            (_, Some('l')) => end_line(&mut line, r#" align="left""#),
            (_, Some('r')) => end_line(&mut line, r#" align="right""#),
            (_, Some(kept @ ('\\' | 'N' | 'G' | 'E'))) => line.extend(['\\', kept]),
            (_, escaped) => line.push(escaped.unwrap_or(c)),
        }
    }
    if !line.is_empty() {
        end_line(&mut line, "");
    }
    text
}

/// The author's label with `added` below it, in a field of its own in a record, or if it `is_attached` on its one line.
pub(super) fn extended(label: Attribute<'_>, is_record: bool, is_attached: bool, added: &str) -> Vec<u8> {
    // Tags may be in any case, but `\N` is no `\n`.
    let text = if label.is_html { label.value.to_ascii_lowercase() } else { label.value.to_vec() };
    let has = |part: &[u8]| memchr::memmem::find(&text, part).is_some();
    let ends_line = matches!(label.value, [.., before, b'\\', b'n' | b'l' | b'r'] if *before != b'\\');
    let [opening, between, closing] = match () {
        () if is_record => ["", "|", ""],
        // Graphviz allows no text beside a table.
        () if label.is_html && (has(b"<table") || has(b"<img")) => TABLE_AROUND,
        () => ["", "", ""],
    };
    let line_break = match () {
        () if !between.is_empty() || label.value.is_empty() || (ends_line && !label.is_html) => "",
        () if is_attached && ![&b"\\n"[..], b"\\l", b"\\r", b"\n", b"<br"].into_iter().any(has) => "",
        () if label.is_html => "<br/>",
        () => "\\n",
    };
    // A backslash at the very end would swallow that of the seam.
    let is_open = label.value.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    let ours = [if is_open { "\\" } else { "" }, between, SEAM, line_break, added, closing].concat();
    [opening.as_bytes(), label.value, ours.as_bytes()].concat()
}

/// Calls `set` with each attribute for `mark`.
pub(super) fn edge(mark: EdgeMark, mut set: impl FnMut(&str, Attribute<'_>)) {
    if let Some(is_winning) = mark.winning {
        set("winning", plain(if is_winning { "true" } else { "false" }));
        mark.color.inspect(|color| set("color", plain(color)));
        mark.width.inspect(|width| set("penwidth", plain(&width.to_string())));
    }
    mark.handle.inspect(|handle| set("id", plain(&handle.to_string())));
}
