//! The marks of nodes and edges, as DOT attributes.

use html_escape::decode_html_entities;

use crate::base::escape::xml;
use crate::base::text::utf8_or_latin1;
use crate::base::words::Words;
use crate::read::dot::quote::{self, ascii, html};
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::read::game::{FIELDS_AROUND, MARKS, SEAM, TABLE_AROUND};
use crate::theory::value::Value;
use crate::write::diagram::label::label_of;
use crate::write::diagram::scene::{EdgeMark, NodeLook, NodeMark, Solved, TextPlace, Worth};
use crate::write::diagram::scoring::ShownScore;
use crate::write::diagram::stroke::Font;

/// An invisible character that starts each line of an answer on a page. Graphviz can give a class to a whole node but
/// not to a line of its text, so this is how the page's back end knows which lines to let the quiz hide.
pub(crate) const ANSWER_SIGN: char = '\u{2063}';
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

/// The attributes for `mark`. `in_force` are those that the node has once `undoing` is applied.
pub(super) fn node(
    mark: &NodeMark,
    in_force: Attributes<'_>,
    undoing: &ListBuffer,
    lettering: Lettering,
) -> ListBuffer {
    let mut marks = NodeMarks { in_force, ..NodeMarks::default() };
    if let Some(solved) = &mark.solved {
        marks.add_solution(solved);
    }
    marks.known.set_if_some("id", mark.handle);
    if let Some(look) = &mark.look {
        marks.add_text(look, lettering, mark.handle.is_some());
        marks.add_paint(look);
    }
    for (key, value) in undoing.list().entries() {
        let key = utf8_or_latin1(key);
        if marks.known.get(&key).or(marks.further.get(&key)).is_none() {
            marks.set(&key, value);
        }
    }
    let NodeMarks { mut known, further, replaced, .. } = marks;
    if !replaced.is_empty() {
        known.set(MARKS.further_keys, &replaced.join(" "));
    } else if mark.solved.is_none() && mark.look.is_some() {
        known.set(MARKS.further_keys, "none");
    } else if in_force.value(MARKS.further_keys).is_some() {
        known.set(MARKS.further_keys, "");
    }
    known.apply(&further);
    known
}

/// The attributes for the mark of an edge.
pub(crate) fn edge(mark: EdgeMark) -> ListBuffer {
    let mut list = ListBuffer::default();
    list.set_if_some("winning", mark.winning);
    list.set_if_some("grundy_best", mark.best);
    if !list.is_empty() {
        list.set_if_some("color", mark.color);
        list.set_if_some("penwidth", mark.width);
    }
    list.set_if_some("id", mark.handle);
    list
}

/// The attributes of a node's mark, while they are put together.
#[derive(Default)]
struct NodeMarks<'a> {
    in_force: Attributes<'a>,
    /// Those whose keys every reader knows to be ours.
    known: ListBuffer,
    /// The others. They are written last, since a reader must meet the list of replaced keys before those keys.
    further: ListBuffer,
    replaced: Vec<String>,
}

impl NodeMarks<'_> {
    /// Only some keys are known to be ours. An author may have used any other, so it is replaced.
    fn set(&mut self, key: &str, value: Attribute<'_>) {
        if MARKS.node_keys.contains(&key) { self.known.push(key, value) } else { self.replace(key, value) }
    }

    /// Sets an attribute in which nothing of the author's remains, and keeps theirs so that it can be undone.
    fn replace(&mut self, key: &str, value: Attribute<'_>) {
        let was = if key == "label" { Some(label_of(self.in_force)) } else { self.in_force.get(key) };
        if let Some(was) = was.filter(|was| !was.value.is_empty()) {
            self.further.push(format!("{}{key}", MARKS.kept_values), was);
        }
        self.replaced.push(key.to_owned());
        let list = if MARKS.node_keys.contains(&key) { &mut self.known } else { &mut self.further };
        list.push(key, value);
    }

    fn add_solution(&mut self, solved: &Solved) {
        match &solved.worth {
            Worth::Value(Value::Finite(value)) => self.known.set("grundy", itoa::Buffer::new().format(value.get())),
            // To Graphviz, an empty value is one that is not set.
            Worth::Value(Value::Undefined(_)) => self.known.set("grundy", ""),
            Worth::Value(infinite) => self.known.set("grundy", &infinite.to_string()),
            Worth::Score(ShownScore::One(score)) => self.known.set("grundy_score", &score.to_string()),
            Worth::Score(ShownScore::ByMover([first, second])) => {
                self.known.set("grundy_score", &first.to_string());
                self.known.set("grundy_score_second", &second.to_string());
            }
        }
        self.known.set_if_some("outcome", solved.outcome.map(|outcome| outcome.letter()));
        for (column, text) in &solved.facts {
            self.set(column.word(), Attribute::plain(text));
        }
    }

    fn add_paint(&mut self, look: &NodeLook) {
        if let Some(fill) = look.fill {
            let style = self.in_force.text("style").unwrap_or_default();
            let is_filled = self.in_force.has_style("filled");
            let is_in_parts = |word: &str| matches!(word.trim(), "wedged" | "striped");
            if !is_filled || style.split(',').any(is_in_parts) {
                let kept = style.split(',').filter(|word| !word.trim().is_empty() && !is_in_parts(word));
                self.known.set("style", &kept.chain((!is_filled).then_some("filled")).collect::<Vec<_>>().join(","));
            }
            self.known.set("fillcolor", fill);
        }
        self.known.set_if_some("fontcolor", look.text_color);
        self.known.set_if_some("penwidth", look.outline);
        if look.adds_outline {
            self.replace("peripheries", Attribute::plain("1"));
        }
        for (key, value) in look.fitting.list().entries() {
            self.replace(&utf8_or_latin1(key), value);
        }
    }

    fn add_text(&mut self, look: &NodeLook, lettering: Lettering, is_page: bool) {
        let is_rich = lettering == Lettering::Rich;
        let is_record = self.in_force.value("shape").is_some_and(|shape| shape.ends_with(b"record"));
        let as_text = |line: &str| match look.place {
            TextPlace::Field | TextPlace::Alone if is_record => quote::record_field(&quote::label(line)),
            _ => quote::label(line),
        };
        let lines = |is_html| match (is_html, is_rich) {
            (true, true) => rich_lines(look, is_page),
            (true, false) => plain_lines(look, is_page, "<br/>", &html),
            (false, _) => plain_lines(look, is_page, "\\n", &as_text),
        };
        let own = label_of(self.in_force);
        match look.place {
            TextPlace::Beside | TextPlace::Nowhere => {}
            TextPlace::Alone => {
                // In a record, HTML would be taken for a field's, and the markup of a font is not needed for one line alone.
                let is_html = is_rich && !is_record;
                self.replace("label", Attribute { value: lines(is_html).as_bytes(), is_html });
            }
            TextPlace::Below if is_rich && !own.is_html && own.value.len() < LONGEST_RICH => {
                self.known.set_html("label", &(as_html(&utf8_or_latin1(own.value)) + &lines(true)));
            }
            place => self.known.push("label", Attribute { value: &extended(own, place, &lines(own.is_html)), ..own }),
        }
        if is_rich {
            return;
        }
        let own = self.in_force.get("xlabel").filter(|label| !label.value.is_empty());
        let is_html = own.is_some_and(|label| label.is_html);
        let mut words = Vec::from_iter((look.place == TextPlace::Beside).then(|| lines(is_html)));
        if let Some((signs, false)) = &look.signs {
            words.push(ascii(signs.clone()));
        }
        let text = words.join(" ");
        match own {
            _ if words.is_empty() => {}
            Some(own) => self.known.push("xlabel", Attribute { value: &extended(own, TextPlace::Below, &text), ..own }),
            None => self.replace("xlabel", Attribute::plain(&text)),
        }
    }
}

/// One line of text as HTML in `font`.
pub(crate) fn rich_text(text: &str, font: &Font) -> String {
    let text = if font.is_bold { format!("<b>{}</b>", html(text)) } else { html(text) };
    format!(r#"<font face="{}" point-size="{}" color="{}">{text}</font>"#, font.family, font.size, font.color)
}

/// The lines of `look` as HTML in their own fonts.
pub(crate) fn rich_lines(look: &NodeLook, is_page: bool) -> String {
    let line = |(text, font, is_answer)| rich_text(&signed(text, is_answer && is_page), &font);
    look.lines_with_fonts().map(line).collect::<Vec<_>>().join("<br/>")
}

fn signed(text: String, needs_sign: bool) -> String {
    if needs_sign { format!("{ANSWER_SIGN}{text}") } else { text }
}

/// The lines of `look` as plain text. They are in ASCII, which suits any encoding. `quoted` keeps a player's name as text.
fn plain_lines(look: &NodeLook, is_page: bool, line_break: &str, quoted: &dyn Fn(&str) -> String) -> String {
    let line = |(text, is_answer): (String, bool)| match is_answer {
        false => quoted(&text),
        // Plain text cannot be invisible. A figure space is as wide as a digit.
        _ if look.is_withheld => text.chars().map(|_| '\u{2007}').collect(),
        // A letter by itself would look like one more row of a board.
        _ if text.len() == 1 && text.starts_with(char::is_alphabetic) && look.place != TextPlace::Alone => {
            signed(format!("({text})"), is_page)
        }
        _ => signed(text, is_page),
    };
    let signs = look.signs.iter().filter(|(_, is_inside)| *is_inside).map(|(signs, _)| signs.clone());
    ascii(look.lines().map(line).chain(signs).collect::<Vec<_>>().join(line_break))
}

/// A plain label as HTML that shows the same, with a line break at its end.
fn as_html(label: &str) -> String {
    let mut text = String::new();
    let mut line = String::new();
    let mut rest = label.chars();
    let mut end_line = |line: &mut String, align: &str| {
        let shown = xml(&decode_html_entities(&std::mem::take(line).replace(char::is_control, " ")));
        text += &format!("{shown}<br{align}/>");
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

/// Whether the label of a record has a bar outside all its braces.
fn has_several_fields(label: &[u8]) -> bool {
    let mut depth = 0;
    let mut bytes = label.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'|' if depth == 0 => return true,
            _ => {}
        }
    }
    false
}

/// The author's label with `added` at `place`: in a field of its own, or else below it.
pub(super) fn extended(label: Attribute<'_>, place: TextPlace, added: &str) -> Vec<u8> {
    // Tags may be in any case, but `\N` is no `\n`.
    let text = if label.is_html { label.value.to_ascii_lowercase() } else { label.value.to_vec() };
    let has = |part: &[u8]| memchr::memmem::find(&text, part).is_some();
    let ends_line = matches!(label.value, [.., before, b'\\', b'n' | b'l' | b'r'] if *before != b'\\');
    let [opening, between, closing] = match place {
        TextPlace::Field if has_several_fields(label.value) && !label.is_html => FIELDS_AROUND,
        TextPlace::Field => ["", "|", ""],
        // Graphviz allows no text beside a table.
        _ if label.is_html && (has(b"<table") || has(b"<img")) => TABLE_AROUND,
        _ => ["", "", ""],
    };
    let line_break = match label.is_html {
        _ if !between.is_empty() || label.value.is_empty() || (ends_line && !label.is_html) => "",
        // A subscript hangs below its line.
        true if has(b"<sub") => r#"<br/><font point-size="4"> </font><br/>"#,
        true => "<br/>",
        false => "\\n",
    };
    // A backslash at the very end would swallow that of the seam.
    let is_open = label.value.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    let ours = [if is_open { "\\" } else { "" }, between, SEAM, line_break, added, closing].concat();
    [opening.as_bytes(), label.value, ours.as_bytes()].concat()
}
