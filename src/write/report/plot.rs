//! A plot of heap values against heap sizes, as SVG.
//!
//! Each heap is a dot, P-positions stand out by colour and by shape, and the first period is shaded.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use super::document::DocumentOptions;
use super::words::{period_in, say};
use crate::base::escape::xml;
use crate::base::text::printable;
use crate::theory::rules::Sequence;
use crate::theory::value::Nimber;

/// A plot is drawn within these widths, in pixels. In less room than that, it is scaled down.
const WIDTHS: [f64; 2] = [520.0, 820.0];
const HEIGHT: f64 = 380.0;
// These are the edges of the plotting area, but for the right one, which depends on the width.
const LEFT: f64 = 64.0;
const TOP: f64 = 68.0;
const BOTTOM: f64 = HEIGHT - 58.0;

/// Round numbers from 0 to `largest`, at most eleven of them.
fn ticks(largest: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    (0..=largest).step_by(steps.into_iter().find(|step| largest / step <= 10).unwrap_or(1) as usize)
}

/// The room across that the plot has, in the pixels of CSS, of which four make three points.
fn room(wording: &DocumentOptions) -> f64 {
    wording.width.map_or(f64::INFINITY, |width| (width.points() / 0.75).floor())
}

/// The start of a plot that is drawn at `drawn_width`: its size, its paper, its title and the line under that.
fn head(sequence: &Sequence, wording: &DocumentOptions, drawn_width: f64) -> String {
    let language = wording.language;
    let game = language.title(sequence.rule()).unwrap_or_else(|| sequence.rule().to_owned());
    let values = language.phrase(if sequence.is_misere() { "misère Grundy values" } else { "Grundy values" });
    let title = wording.caption.clone().unwrap_or_else(|| language.say("{0}: {1}", &[&game, &values]));
    let width = room(wording).min(drawn_width);
    let height = (HEIGHT * width / drawn_width).ceil();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {drawn_width} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">
<rect width="100%" height="100%" fill="white"/>
<text x="{LEFT}" y="28" font-size="17">{}</text>
<text x="{LEFT}" y="48" fill="#555">{} {}</text>
"##,
        xml(&printable(&title)),
        period_in(language, sequence.period()),
        language.phrase("P-positions are the orange squares.")
    )
}

/// The plot of `sequence`.
pub(super) fn svg(sequence: &Sequence, wording: &DocumentOptions) -> String {
    let [period_name, heap_name, value_name] =
        ["first period", "heap size", "value"].map(|it| wording.language.phrase(it));
    let drawn_width = room(wording).clamp(WIDTHS[0], WIDTHS[1]);
    let right = drawn_width - 36.0;
    let [first, last] = sequence.range();
    let span = last - first;
    let highest = sequence.values().max().unwrap_or_default().get();
    let x = |heap: u64| LEFT + 8.0 + (right - LEFT - 16.0) * (heap - first).min(span) as f64 / span.max(1) as f64;
    let y = |value: u64| BOTTOM - 10.0 - (BOTTOM - TOP - 20.0) * value as f64 / highest.max(1) as f64;
    let mut svg = head(sequence, wording, drawn_width);
    if let Some(period) = sequence.period().filter(|period| period.start - first + period.length - 1 <= span) {
        let margin = ((x(first.saturating_add(1)) - x(first)) / 2.0).clamp(0.5, 8.0);
        let from = x(period.start) - margin;
        let to = x(period.start + period.length - 1) + margin;
        let width = to - from;
        let height = BOTTOM - TOP;
        say!(svg, r##"<rect x="{from:.1}" y="{TOP}" width="{width:.1}" height="{height}" fill="#f6efc8"/>"##);
        let place = format!(r#"x="{:.1}" y="{}""#, (from + to) / 2.0, TOP - 4.0);
        say!(svg, r##"<text {place} text-anchor="middle" font-size="11" fill="#555">{period_name}</text>"##);
    }
    for value in ticks(highest) {
        let y = y(value);
        let label = format!(r#"<text x="{}" y="{:.1}" text-anchor="end">{value}</text>"#, LEFT - 8.0, y + 4.0);
        say!(svg, r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#e2e2e2"/>{label}"##);
    }
    for heap in ticks(span).map(|step| first + step) {
        let x = x(heap);
        let label = format!(r#"<text x="{x:.1}" y="{}" text-anchor="middle">{heap}</text>"#, BOTTOM + 19.0);
        say!(svg, r##"<path d="M{x:.1} {BOTTOM}v5" stroke="#222"/>{label}"##);
    }
    say!(svg, r##"<path d="M{LEFT} {TOP}V{BOTTOM}H{right}" fill="none" stroke="#222"/>"##);
    say!(svg, r#"<text x="{}" y="{}" text-anchor="middle">{heap_name}</text>"#, (LEFT + right) / 2.0, HEIGHT - 16.0);
    let middle = (TOP + BOTTOM) / 2.0;
    say!(svg, r#"<text transform="translate(18 {middle}) rotate(-90)" text-anchor="middle">{value_name}</text>"#);

    // Dots that fall on the same point are drawn once, so a million values still make a small file.
    let size = (900.0 / sequence.values().len() as f64).clamp(1.6, 6.0);
    let grain = if span > 5_000 { 1.0 } else { 10.0 };
    let mut won = BTreeSet::new();
    let mut lost = BTreeSet::new();
    for (heap, value) in sequence.heaps().zip(sequence.values()) {
        let points = if value == Nimber::ZERO { &mut lost } else { &mut won };
        points.insert([x(heap), y(value.get())].map(|place| (place * grain).round() as u32));
    }
    let dot = |[x, y]: [u32; 2]| format!("M{} {}h.01", f64::from(x) / grain, f64::from(y) / grain);
    for (points, colour, cap, size) in [(won, "#0077bb", "round", size), (lost, "#ee7733", "square", size.max(3.0))] {
        let dots: String = points.into_iter().map(dot).collect();
        say!(svg, r#"<path stroke="{colour}" stroke-linecap="{cap}" stroke-width="{size:.1}" d="{dots}"/>"#);
    }
    svg + "</svg>\n"
}
