//! A misère quotient in words and as JSON.

use std::io::{self, BufWriter, Write};

use indexmap::IndexMap;
use serde::Serialize;

use super::SCHEMA;
use super::sequence::{PeriodJson, period_in_words};
use crate::base::text::printable;
use crate::theory::quotient::Quotient;
use crate::theory::value::Outcome;
use crate::write::output::{JsonLayout, JsonList, aligned, row};

const LAYOUT: JsonLayout =
    JsonLayout { on_new_line: &["elements", "p_portion", "generators", "product", "positions", "proved"], listed: &[] };

/// Long lists are broken into lines of about this many characters.
const LINE: usize = 100;

#[derive(Serialize)]
struct QuotientJson<'a, Rows> {
    schema: u8,
    order: usize,
    elements: Vec<&'a str>,
    p_portion: Vec<usize>,
    generators: Vec<&'a str>,
    relations: Vec<String>,
    /// It may be very large, so it is streamed.
    product: Rows,
    positions: IndexMap<&'a str, usize>,
    /// A quotient that fails its proof is never returned.
    proved: bool,
    period: Option<PeriodJson>,
}

/// A list after its heading, on as many lines as it needs.
fn wrapped(heading: &str, list: &str) -> String {
    let mut lines = vec![format!("{heading:<11}")];
    for item in list.split(' ') {
        match lines.last_mut().filter(|line| line.len() + item.len() < LINE) {
            Some(line) => *line += &format!(" {item}"),
            None => lines.push(format!("{:11} {item}", "")),
        }
    }
    lines.join("\n")
}

impl Quotient {
    /// Writes the quotient as one JSON document.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = 0..self.order();
        let name = |element| self.element_name(element);
        let document = QuotientJson {
            schema: SCHEMA,
            order: self.order(),
            elements: all.clone().map(name).collect(),
            p_portion: self.p_portion().collect(),
            generators: self.generators().map(name).collect(),
            relations: self.relations(),
            product: JsonList(|| all.clone().map(|element| self.row(element))),
            positions: self.positions().collect(),
            proved: true,
            period: self.period().map(Into::into),
        };
        LAYOUT.write(&document, out)
    }

    /// Writes the presentation, the P-portion and each position's element, and shows their use on one sum.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let is_heaps = self.element_of_heap(0).is_some();
        let range = match self.period() {
            _ if !is_heaps => String::new(),
            Some(period) if period.is_proved => ", for all heaps,".to_owned(),
            _ => format!(", for heaps up to {},", self.positions().len() - 1),
        };
        let subject = printable(&self.subject);
        let order = self.order();
        writeln!(out, "The misère quotient of {subject}{range} has order {order}. It is proved for all sums.\n")?;
        for (heading, list) in ["Generators:", "Relations:", "P-portion:"].iter().zip(self.presentation(usize::MAX)) {
            writeln!(out, "{}", wrapped(heading, &list))?;
        }
        let elements: Vec<_> = self.positions().map(|(_, element)| self.element_name(element).to_owned()).collect();
        if is_heaps {
            let period = self.period().map_or(0, |period| period.length as usize);
            let per_row = if (5..=12).contains(&period) { period } else { 10 };
            let mut rows = vec![row!["heap"]];
            rows[0].extend((0..per_row.min(elements.len())).map(|offset| format!("+{offset}")));
            for (index, elements) in elements.chunks(per_row).enumerate() {
                rows.push([&row![index * per_row], elements].concat());
            }
            writeln!(out, "\n{}{}", aligned("", &rows), period_in_words(self.period()))?;
        } else {
            let mut rows = vec![row!["position", "element"]];
            rows.extend(self.shown.iter().zip(elements).map(|(shown, element)| row![shown, element]));
            write!(out, "\n{}", aligned("", &rows))?;
        }
        writeln!(out, "\nTo decide a sum, multiply the elements of its positions and simplify by the relations.")?;
        writeln!(out, "The player to move loses exactly when the result is in the P-portion.{}", self.example())?;
        out.flush()
    }

    /// A sum worked out: the last generator twice, and the one before it.
    fn example(&self) -> String {
        let generators: Vec<_> = self.generators().collect();
        let Some(&last) = generators.last() else { return String::new() };
        let parts = [generators[generators.len().saturating_sub(2)], last, last];
        let position = |part| {
            let (index, (name, _)) = self.positions().enumerate().find(|(_, (_, element))| *element == part)?;
            Some(printable(self.shown.get(index).map_or(name, String::as_str)).into_owned())
        };
        let Some(positions) = parts.into_iter().map(position).collect::<Option<Vec<_>>>() else { return String::new() };
        let product = self.element_name(self.product(parts));
        let outcome = self.outcome(parts);
        let place = if outcome == Outcome::P { "in" } else { "not in" };
        let factors = parts.map(|part| self.element_name(part)).join(" · ");
        let sum = positions.join(" + ");
        format!(" For example,\n{sum} is {factors} = {product}, which is {place} it: {}.", outcome.verdict())
    }
}
