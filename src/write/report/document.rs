//! Sentences and small tables, which are put together once and come out as plain text, LaTeX or Markdown.

use std::fmt::Display;

use strum::{IntoStaticStr, VariantArray};

use super::markup::{
    COUNT_DEPTH, LatexFrame, latex_needs, latex_row, markdown, markdown_line, markdown_row, markdown_rule,
};
use crate::base::text::printable;
use crate::write::Length;
use crate::write::language::{Language, latex};
use crate::write::output::{TEX_CHARACTER, Tile, aligned, tiled, width_of};

/// A table that is fewer letters wide fits any line, so TeX need not measure it.
const NARROW_TABLE: usize = 40;
/// A document with more lines of LaTeX fits no slide, so TeX need not measure it.
const MOST_LINES_MEASURED: usize = 300;

/// LaTeX that sets `\grundybody`. On a slide, it takes the largest size of type in which that fits under a title.
const FIT_TO_SLIDE: &str = r"\ifdefined\frametitle% On a slide, this finds the largest type that fits.
  \def\grundysize{}%
  \def\grundytry{\setbox2\vbox{\hfuzz=\maxdimen\grundytrial\grundybody\kern0pt}%
    \ifdim\ht2<\dimexpr\textheight-38pt\relax\let\grundysize\grundytrial\fi}%
  \def\grundytrial{\tiny}\grundytry\def\grundytrial{\scriptsize}\grundytry
  \def\grundytrial{\footnotesize}\grundytry\def\grundytrial{\small}\grundytry
  \def\grundytrial{}\grundytry\grundysize
\fi
\grundybody";

/// How the working behind an answer is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum DocumentFormat {
    /// For a terminal. It is in English, and has no caption.
    #[default]
    Text,
    /// A part of a LaTeX article or of a Beamer frame.
    Latex,
    /// GitHub's Markdown.
    Markdown,
}

/// The words and the room of a LaTeX or Markdown document, or of a plot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DocumentOptions {
    /// The language of its headings and sentences.
    pub language: Language,
    /// What stands above it, in place of the game's title. An empty caption leaves that out.
    pub caption: Option<String>,
    /// The most room across that a sequence may take. Without it, a table is wrapped to the line of a Beamer frame.
    pub width: Option<Length>,
}

/// A phrase of the [table](Language) in the language of a document, with its arguments.
macro_rules! words {
    ($document:expr, $english:expr $(, $argument:expr)* $(,)?) => {
        $document.language.say($english, &[$(&$argument),*])
    };
}
pub(super) use words;

/// Appends such a phrase to a document, as a line.
macro_rules! tell {
    ($document:expr, $english:expr $(, $argument:expr)* $(,)?) => {{
        let line = $document.language.say($english, &[$(&$argument),*]);
        $document.line(&line);
    }};
}
pub(super) use tell;

/// A table that is small enough to hold in memory. Its cells are plain text.
#[derive(Default)]
pub(super) struct Tabular {
    /// A line above all its columns.
    pub(super) title: Option<String>,
    /// The side on which each column is lined up, as in LaTeX: `l|rr`.
    pub(super) sides: String,
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// The index of a row that stands out.
    pub(super) bold_row: Option<usize>,
    /// Whether the last row is a total, and so has a rule above it.
    pub(super) has_total: bool,
    /// Whether it is one line of a horizontal table, whose columns are narrow and have numbers as headings.
    pub(super) is_band: bool,
}

impl Tabular {
    fn all_rows(&self) -> Vec<Vec<String>> {
        [&self.headings].into_iter().chain(&self.rows).filter(|row| !row.is_empty()).cloned().collect()
    }

    /// About how many letters wide it is.
    fn width(&self) -> usize {
        let text = aligned("", &self.all_rows());
        text.lines().chain(self.title.as_deref()).map(width_of).max().unwrap_or(0) + 3
    }

    /// The cells of the row with this index, each as `escape` gives it, and between `bold` marks if the row stands out.
    fn cells(&self, row: usize, escape: impl Fn(&str) -> String, bold: [&str; 2]) -> Vec<String> {
        let cell = |text: &String| match text.trim() {
            text if self.bold_row == Some(row) && !text.is_empty() => [bold[0], &escape(text), bold[1]].concat(),
            _ => escape(text),
        };
        self.rows[row].iter().map(cell).collect()
    }

    fn markdown(&self) -> String {
        let mut text = self.title.as_ref().map_or_else(String::new, |title| markdown_line(title) + "\n\n");
        text += &markdown_row(self.headings.iter().map(|heading| markdown(heading)));
        text += &markdown_rule(&self.sides);
        for row in 0..self.rows.len() {
            text += &markdown_row(self.cells(row, markdown, ["**", "**"]));
        }
        text
    }

    fn latex(&self, language: Language) -> String {
        let escape = |text: &str| latex(text, language);
        let heading = |text: &String| {
            // The columns of one band then stand above those of the next.
            if self.is_band && text.len() == 1 { format!("\\makebox[1em]{{{text}}}") } else { escape(text) }
        };
        // A table with a title follows one that has shown the headings, and room on a slide is scarce.
        let head = match &self.title {
            Some(title) => latex_row([format!("\\multicolumn{{{}}}{{c}}{{{}}}", self.headings.len(), escape(title))]),
            None => latex_row(self.headings.iter().map(heading)),
        };
        // The sentences around the table need room too.
        let share_of_page = 0.5;
        let frame =
            LatexFrame { sides: &self.sides, head: head + "  \\hline\n", row_count: self.rows.len(), share_of_page };
        let mut text = frame.begin();
        for row in 0..self.rows.len() {
            text += frame.before_row(row);
            if self.has_total && row + 1 == self.rows.len() {
                text += "  \\hline\n";
            }
            text += &latex_row(self.cells(row, escape, ["\\textbf{", "}"]));
        }
        text += frame.end();
        if frame.may_break() || self.width() < NARROW_TABLE { text } else { within_line(&text) }
    }
}

/// LaTeX that shrinks `content` if it is wider than the line. That takes graphicx, which Beamer and TikZ load.
fn within_line(content: &str) -> String {
    let shrink = r"\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi";
    format!("\\leavevmode\\sbox0{{{content}}}%\n{shrink}\\usebox0\\relax")
}

/// A document that is being written.
pub(super) struct Document {
    format: DocumentFormat,
    pub(super) language: Language,
    text: String,
}

impl Document {
    /// A document that begins with the caption of the `options`, or else with what `title` gives for its language.
    pub(super) fn new(
        format: DocumentFormat,
        options: &DocumentOptions,
        title: impl FnOnce(Language) -> Option<String>,
    ) -> Self {
        let language = if format == DocumentFormat::Text { Language::English } else { options.language };
        let text = format.caption(&options.caption.clone().or_else(|| title(language)).unwrap_or_default(), language);
        Self { format, language, text }
    }

    /// Whether it is for a terminal, where games are called as they were typed.
    pub(super) fn is_text(&self) -> bool {
        self.format == DocumentFormat::Text
    }

    /// The first `most` items with commas between them, and a count of the rest.
    pub(super) fn listed(&self, items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
        let mut items = items.into_iter();
        let shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
        match items.count() {
            0 => shown.join(", "),
            rest => words!(self, "{0} and {1} more", shown.join(", "), rest),
        }
    }

    /// Appends a sentence. In LaTeX and Markdown, those with no [`Self::gap`] between them make a paragraph.
    pub(super) fn line(&mut self, line: &str) {
        self.text += &match self.format {
            DocumentFormat::Text => printable(line).into_owned(),
            DocumentFormat::Latex => latex(line, self.language),
            DocumentFormat::Markdown => markdown_line(line),
        };
        self.text.push('\n');
    }

    /// Appends lines that are laid out for a terminal. Other formats leave them out.
    pub(super) fn for_terminal(&mut self, lines: &str) {
        if self.is_text() {
            self.text += lines;
        }
    }

    /// Ends a paragraph.
    pub(super) fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Appends tables. In LaTeX they stand side by side, as far as the line has room.
    pub(super) fn tables(&mut self, tables: &[Tabular]) {
        let Some(first) = tables.first() else { return };
        match self.format {
            DocumentFormat::Text => self.text.extend(tables.iter().map(|table| aligned("", &table.all_rows()))),
            DocumentFormat::Markdown => {
                for table in tables {
                    self.gap();
                    self.text += &table.markdown();
                }
            }
            DocumentFormat::Latex => {
                let tables: Vec<_> = tables.iter().map(|table| table.latex(self.language)).collect();
                if first.is_band {
                    let spacing = r"\def\arraystretch{.93}\tabcolsep=.2em\ifdim\linewidth>35em\tabcolsep=.3em\fi";
                    self.paragraph_of_boxes(spacing, &tables, "\\par\n");
                } else {
                    self.paragraph_of_boxes(r"\tabcolsep=.4em", &tables, "\\quad\n");
                }
            }
        }
        self.gap();
    }

    /// Appends boards side by side, each with its captions.
    pub(super) fn boards(&mut self, tiles: &[Tile]) {
        self.gap();
        match self.format {
            DocumentFormat::Text => self.text += &tiled(tiles),
            // Lines that are indented so far are code, whatever they hold.
            DocumentFormat::Markdown => self.text.extend(tiled(tiles).lines().map(|line| format!("    {line}\n"))),
            DocumentFormat::Latex => {
                let boards: Vec<_> = tiles.iter().map(|tile| self.latex_board(tile)).collect();
                self.paragraph_of_boxes("", &boards, "\\quad\n");
            }
        }
    }

    fn latex_board(&self, tile: &Tile) -> String {
        let board = tile.board.split('\n').map(|line| format!("\\texttt{{{}}}", latex(line, self.language)));
        let captions = tile.captions.iter().map(|caption| latex(caption, self.language));
        let rows: String = board.chain(captions).map(|cell| latex_row([cell])).collect();
        format!("\\begin{{tabular}}{{@{{}}l@{{}}}}\n{rows}\\end{{tabular}}")
    }

    fn paragraph_of_boxes(&mut self, settings: &str, boxes: &[String], between: &str) {
        self.gap();
        if self.text.trim_end().ends_with([':', '：']) {
            self.text += "\\nopagebreak\n";
        }
        let boxes = boxes.join(&format!("{COUNT_DEPTH}{between}"));
        self.text += &format!("{{\\lineskip=.3em{settings}\\relax\n{boxes}{COUNT_DEPTH}\\par}}\\smallskip\n");
    }

    /// The whole text. LaTeX is set in `\small` type if it `is_dense`, and smaller still to fit on a slide.
    pub(super) fn finish(self, is_dense: bool) -> String {
        let body = self.text.trim_end_matches('\n');
        if self.format != DocumentFormat::Latex {
            return format!("{body}\n");
        }
        let mut text = latex_needs(self.language).to_owned();
        if body.contains("\\grundychar") {
            text += &format!("{TEX_CHARACTER}\n");
        }
        text += "\\par\\begingroup\\raggedright\\parskip=.3em\\relax";
        text += if is_dense { "\\small\n" } else { "\n" };
        if body.lines().count() > MOST_LINES_MEASURED {
            return format!("{text}{body}\n\\par\\endgroup\n");
        }
        format!("{text}\\def\\grundybody{{%\n{body}\n\\par}}%\n{FIT_TO_SLIDE}\\endgroup\n")
    }
}

impl DocumentFormat {
    /// `caption` as a paragraph in bold. It is empty if the caption is, and in plain text.
    pub(super) fn caption(self, caption: &str, language: Language) -> String {
        match (self, caption.trim()) {
            (Self::Text, _) | (_, "") => String::new(),
            (Self::Latex, caption) => format!("\\noindent\\textbf{{{}}}\\par\\nobreak\n\n", latex(caption, language)),
            (Self::Markdown, caption) => format!("**{}**\n\n", markdown(caption)),
        }
    }
}

/// A `title` that also tells of misère play, if that is the play.
pub(super) fn title_with_play(title: Option<String>, is_misere: bool, language: Language) -> Option<String> {
    match title {
        _ if !is_misere => title,
        Some(title) => Some(language.say("{0}, under misère play", &[&title])),
        None => Some(language.phrase("Misère play").to_owned()),
    }
}
