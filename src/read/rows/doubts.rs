//! Once a table is read, says where another reading would have fitted too.

use unicode_normalization::UnicodeNormalization;

use super::counted::Counts;
use super::header::Columns;
use super::layout::Layout;
use super::meaning::{Doubt, Findings};
use super::split::{Row, Separator};
use crate::graph::{Arena, Part};
use crate::read::Fault;
use crate::text::quoted;
use crate::{Note, Source};

pub(super) struct Reading<'a> {
    pub(super) source: &'a Source,
    pub(super) layout: &'a Layout,
    pub(super) findings: &'a Findings,
    pub(super) names: &'a Arena,
    pub(super) parts: &'a [Part],
}

impl Reading<'_> {
    /// Fails where no reading is likelier than another.
    pub(super) fn review(&self, notes: &mut Vec<Note>) -> Result<(), Fault> {
        let Self { source, layout, findings, .. } = self;
        for (doubt, span) in &findings.doubts {
            let is_explained = match doubt {
                Doubt::SpacedTarget => findings.has_spaced_source,
                Doubt::UnsplitRow => self.names_have_separators(),
                _ => false,
            };
            notes.extend((!is_explained).then(|| source.warning(doubt.fault(source.text(), span.clone()))));
        }
        let mut faults = Vec::new();
        if let Some(header) = &layout.header {
            faults.extend(self.doubt_header(header));
        } else if let Some(first) = layout.first_row.as_ref().filter(|_| layout.columns.is_some() && !layout.is_settled)
        {
            faults.extend(self.doubt_extra_cells()?);
            faults.extend(self.doubt_first_row(first));
        }
        if (self.names.len() > 1 || self.names.bytes().contains(&b','))
            && findings.doubts.is_empty()
            && !layout.is_settled
            && self.parts.iter().all(|part| part.log.len == 0)
        {
            let span = layout.first_row.as_ref().map_or(0..0, |row| row.span.clone());
            faults.push(Fault::new(
                span,
                "no row holds a move: each is read as one position",
                "write `a b` for a move, or name the separator with --delimiter",
            ));
        }
        notes.extend(self.lookalikes().filter(|_| !layout.is_settled));
        notes.extend(faults.into_iter().map(|fault| source.warning(fault)));
        Ok(())
    }

    /// Two names that a typist or a spreadsheet may have meant as one. Only small files are typed or pass through one.
    fn lookalikes(&self) -> Option<Note> {
        const MOST_NAMES: usize = 10_000;
        let is_plain =
            |name: &[u8]| name.iter().all(|&byte| byte.is_ascii() && !byte.is_ascii_uppercase() && byte != b'.');
        if self.names.len() > MOST_NAMES || is_plain(self.names.bytes()) {
            return None;
        }
        let fold = |name: &str| {
            let name: String = name.nfkc().collect();
            let name = name.trim_end_matches('.');
            // Single letters, and boards such as `xOx`, often differ by case on purpose.
            let is_word = name.chars().filter(|c| c.is_alphabetic()).collect::<foldhash::HashSet<_>>().len() > 2;
            name.parse::<f64>().ok().filter(|_| name.contains(['.', 'e', 'E'])).map_or_else(
                || if is_word { name.to_lowercase() } else { name.to_owned() },
                |number| number.to_string(),
            )
        };
        let mut seen = foldhash::HashMap::default();
        let (first, second) = self
            .names
            .iter()
            .filter_map(|name| str::from_utf8(name).ok())
            .find_map(|name| Some((seen.insert(fold(name), name)?, name)))?;
        let text =
            format!("{} and {} are read as two positions, although they look alike", quoted(first), quoted(second));
        Some(Note::warning(text).with_help("spell them the same if they are one, or confirm with --from"))
    }

    fn is_name(&self, cell: &[u8]) -> bool {
        self.names.iter().any(|name| name == cell)
    }

    /// Whether the names in moves have spaces or commas too, so that a lone one is nothing odd.
    fn names_have_separators(&self) -> bool {
        let has_separator = |position| self.names.get(position).iter().any(|byte| b" ,;|".contains(byte));
        self.parts.iter().flat_map(Part::moves).take(100).any(|(from, to)| has_separator(from) || has_separator(to))
    }

    fn doubt_header(&self, header: &Row) -> Option<Fault> {
        let options = self.source.options();
        let is_doubtful = self.layout.header_is_doubtful || (0..2).any(|column| self.is_name(header.bytes(column)));
        (is_doubtful && options.header.is_none() && options.source_column.is_none() && options.target_column.is_none())
            .then(|| {
                Fault::new(
                    header.span.clone(),
                    "this row is read as a header, but it could be a move",
                    "settle it with --header yes or --header no",
                )
            })
    }

    /// Rows of three or more cells are moves with more columns, or adjacency lists.
    fn doubt_extra_cells(&self) -> Result<Option<Fault>, Fault> {
        const HELP: &str =
            "pass --from adjacency if a row lists all options of its first position, or --from edges if it is one move";
        let Some((width, span)) = self.findings.widths.iter().find(|(width, _)| *width > 2) else { return Ok(None) };
        let mut row = Row::default();
        let mut lists_names = false;
        let mut at = span.start;
        for _ in 0..20 {
            let Ok(next) = row.read(self.source.text(), at, self.layout.separator) else { break };
            lists_names |= row.width() > 2 && self.is_name(row.bytes(2));
            at = next;
        }
        match &self.findings.widths[..] {
            [(first, _), (other, span)] if lists_names || self.layout.separator == Separator::Blanks => Err(
                Fault::new(span.clone(), format!("this row has {other} cells, but an earlier one has {first}"), HELP),
            ),
            widths
                if lists_names
                    || widths.len() > 1
                    || *width > 3
                    || self.layout.columns.is_some_and(|columns| {
                        columns.label.is_some() && self.layout.separator == Separator::Blanks
                    }) =>
            {
                Ok(Some(Fault::new(span.clone(), "only the first two cells of each row are read as positions", HELP)))
            }
            _ => Ok(None),
        }
    }

    /// A first row could be a count line, or a header or title in unknown words.
    fn doubt_first_row(&self, first: &Row) -> Option<Fault> {
        let span = first.span.clone();
        if Counts::of(first).is_some_and(|counts| counts.fit(self.names, self.findings.move_rows)) {
            return Some(Fault::new(
                span,
                "this row is read as a move, but it could count the positions and moves",
                "settle it with --from counted or --from edges",
            ));
        } else if self.source.options().header.is_some() {
            return None;
        }
        let own = first.cells.len().min(2) as u32;
        let stands_apart =
            || !self.parts.iter().flat_map(Part::moves).skip(own as usize - 1).any(|(from, to)| from < own || to < own);
        let has_header_words = Columns::named_by(first).is_some() && self.findings.move_rows > 1;
        let is_spelled_apart = || {
            let style = |name: &[u8]| {
                (name.iter().any(u8::is_ascii_digit), name.len() > 2, name.first().is_some_and(u8::is_ascii_uppercase))
            };
            let others: Vec<_> = self.names.iter().skip(own as usize).take(100).map(style).collect();
            matches!(self.layout.separator, Separator::Char(_))
                || (0..own as usize).any(|column| !others.contains(&style(first.bytes(column))))
        };
        (has_header_words || (self.findings.move_rows >= own as usize && is_spelled_apart() && stands_apart())).then(
            || {
                let read_as = if own == 1 {
                    "a position".to_owned()
                } else {
                    format!("a move from {} to {}", quoted(first.get(0)), quoted(first.get(1)))
                };
                let help = if own == 1 {
                    "skip a title with --skip-lines 1, or confirm with --header no"
                } else {
                    "settle it with --header yes or --header no"
                };
                Fault::new(span, format!("this row is read as {read_as}, but it could be a header or a title"), help)
            },
        )
    }
}
