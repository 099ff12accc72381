//! Text and tables in LaTeX and in Markdown. Whatever a user wrote stays text, and LaTeX needs no package.

use crate::base::text::printable;
use crate::write::language::Language;

/// The rows in one piece of a table that is too tall for its page. So many fit on a slide under its title.
const ROWS_PER_PIECE: usize = 12;
/// TeX holds a whole paragraph in its memory, so a new one begins after this many pieces.
const PIECES_PER_PARAGRAPH: usize = 60;

/// Follows a box in a paragraph. Without it, Beamer would not count the box's depth when it breaks a frame.
pub(super) const COUNT_DEPTH: &str = r"\ifhmode\vadjust{\hbox{}}\fi";

/// `text` with a backslash before each sign that Markdown could take for markup within a line.
pub(super) fn markdown(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::with_capacity(text.len());
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        // A colon begins an emoji or a link only if something follows it directly.
        let is_tight_colon = c == ':' && rest.peek().is_some_and(|&next| next != ' ');
        if is_tight_colon || "\\`*_[]<>|~&$@#!".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Like [`markdown`], for text at the start of a line, where it could also begin a list or a block of code.
pub(super) fn markdown_line(text: &str) -> String {
    let mut line = markdown(text.trim());
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let markers: &[char] = if digits == 0 { &['-', '+', '='] } else { &['.', ')'] };
    if line[digits..].starts_with(markers) {
        line.insert(digits, '\\');
    }
    line
}

/// One row of a table, from cells that are Markdown already.
pub(super) fn markdown_row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", Vec::from_iter(cells).join(" | "))
}

/// The line under the headings of a table, whose columns have the `sides` of a LaTeX `tabular`.
pub(super) fn markdown_rule(sides: &str) -> String {
    let rule = |side| match side {
        'l' => "---|",
        'c' => ":-:|",
        'r' => "--:|",
        _ => "",
    };
    format!("|{}\n", sides.chars().map(rule).collect::<String>())
}

/// A comment with what LaTeX needs for `language`, with its line break; empty if it needs nothing.
pub(super) fn latex_needs(language: Language) -> &'static str {
    if language == Language::English { "" } else { "% This needs Chinese fonts, as from \\usepackage{ctex}.\n" }
}

/// One row of a `tabular`, from cells that are LaTeX already.
pub(super) fn latex_row(cells: impl IntoIterator<Item = String>) -> String {
    format!("  {} \\\\\n", Vec::from_iter(cells).join(" & "))
}

/// What stands around the rows of a LaTeX table.
///
/// A `tabular` cannot break across pages. So if TeX finds one too tall, it sets it as several pieces, each with the headings.
/// They follow each other like the words of a paragraph. Unlike a `longtable`, that works in a float, a column or a slide.
pub(super) struct LatexFrame<'a> {
    /// The argument of `tabular`, such as `lrl`.
    pub(super) sides: &'a str,
    /// What stands between the top rule and the first row.
    pub(super) head: String,
    pub(super) row_count: usize,
    /// The share of a page's height that it may take in one piece.
    pub(super) share_of_page: f32,
}

impl LatexFrame<'_> {
    pub(super) fn may_break(&self) -> bool {
        self.row_count > ROWS_PER_PIECE
    }

    pub(super) fn begin(&self) -> String {
        let Self { sides, head, share_of_page, .. } = self;
        if !self.may_break() {
            return format!("\\begin{{tabular}}{{{sides}}}\n  \\hline\n{head}");
        }
        // No page has so many lines, and a far greater length would be too large for TeX.
        let lines = self.row_count.min(400) + 1;
        format!(
            "\\begingroup% If the table is too tall for the page, it goes on in a new piece at each \\grundybreak.
\\def\\grundyhead{{\\begin{{tabular}}[\\grundyside]{{{sides}}}\n  \\hline\n{head}}}%
\\def\\grundyside{{c}}\\def\\grundybreak{{}}\\def\\grundyend{{}}%
\\ifdim{lines}\\baselineskip>{share_of_page}\\textheight
  \\def\\grundyside{{t}}\\def\\grundyend{{{COUNT_DEPTH}\\endgraf}}%
  \\def\\grundybreak{{\\hline\\end{{tabular}}{COUNT_DEPTH}\\quad\\grundyhead}}%
  \\endgraf\\raggedright\\lineskip=1em\\lineskiplimit=1em\\relax
\\fi
\\grundyhead\n"
        )
    }

    /// What stands before the row with this index.
    pub(super) fn before_row(&self, row: usize) -> &'static str {
        if row == 0 || !row.is_multiple_of(ROWS_PER_PIECE) {
            ""
        } else if row.is_multiple_of(ROWS_PER_PIECE * PIECES_PER_PARAGRAPH) {
            "  \\hline\\end{tabular}\\grundyend\\grundyhead\n"
        } else {
            "  \\grundybreak\n"
        }
    }

    /// What stands after the last row. It has no line break of its own.
    pub(super) fn end(&self) -> &'static str {
        if self.may_break() { "  \\hline\n\\end{tabular}\\grundyend\\endgroup" } else { "  \\hline\n\\end{tabular}" }
    }
}
