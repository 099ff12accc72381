//! A plot of heap values against heap sizes, as SVG.
//!
//! Each heap is a dot, P-positions stand out by colour and by shape, and the first period is shaded.

use std::collections::BTreeSet;

use crate::base::escape::xml;
use crate::theory::rules::Sequence;
use crate::theory::value::Nimber;

const WIDTH: f64 = 820.0;
const HEIGHT: f64 = 380.0;
// These are the edges of the plotting area.
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 36.0;
const TOP: f64 = 68.0;
const BOTTOM: f64 = HEIGHT - 58.0;

/// Round numbers from 0 to `largest`, at most eleven of them.
fn ticks(largest: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    (0..=largest).step_by(steps.into_iter().find(|step| largest / step <= 10).unwrap_or(1) as usize)
}

/// The plot, with `period_in_words` under its title.
pub(super) fn svg(sequence: &Sequence, period_in_words: &str) -> String {
    let [first, last] = sequence.range();
    let span = last - first;
    let highest = sequence.values().max().unwrap_or_default().get();
    let x = |heap: u64| LEFT + 8.0 + (RIGHT - LEFT - 16.0) * (heap - first).min(span) as f64 / span.max(1) as f64;
    let kind = if sequence.is_misere() { "Misère" } else { "Grundy" };
    let y = |value: u64| BOTTOM - 10.0 - (BOTTOM - TOP - 20.0) * value as f64 / highest.max(1) as f64;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">
<rect width="100%" height="100%" fill="white"/>
<text x="{LEFT}" y="28" font-size="17">{kind} values of {}</text>
<text x="{LEFT}" y="48" fill="#555">{} P-positions are the orange squares.</text>
"##,
        xml(sequence.rule()),
        period_in_words
    );
    let mut add = |line: String| svg.extend([line.as_str(), "\n"]);
    if let Some(period) = sequence.period().filter(|period| period.start - first + period.length - 1 <= span) {
        let margin = ((x(first.saturating_add(1)) - x(first)) / 2.0).clamp(0.5, 8.0);
        let from = x(period.start) - margin;
        let to = x(period.start + period.length - 1) + margin;
        add(format!(
            r##"<rect x="{from:.1}" y="{TOP}" width="{:.1}" height="{}" fill="#f6efc8"/>"##,
            to - from,
            BOTTOM - TOP
        ));
        add(format!(
            r##"<text x="{:.1}" y="{}" text-anchor="middle" font-size="11" fill="#555">first period</text>"##,
            (from + to) / 2.0,
            TOP - 4.0
        ));
    }
    for value in ticks(highest) {
        add(format!(
            r##"<path d="M{LEFT} {0:.1}H{RIGHT}" stroke="#e2e2e2"/><text x="{1}" y="{2:.1}" text-anchor="end">{value}</text>"##,
            y(value),
            LEFT - 8.0,
            y(value) + 4.0
        ));
    }
    for heap in ticks(span).map(|step| first + step) {
        add(format!(
            r##"<path d="M{0:.1} {BOTTOM}v5" stroke="#222"/><text x="{0:.1}" y="{1}" text-anchor="middle">{heap}</text>"##,
            x(heap),
            BOTTOM + 19.0
        ));
    }
    add(format!(r##"<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#222"/>"##));
    add(format!(r#"<text x="{}" y="{}" text-anchor="middle">heap size</text>"#, (LEFT + RIGHT) / 2.0, HEIGHT - 16.0));
    add(format!(
        r#"<text transform="translate(18 {}) rotate(-90)" text-anchor="middle">value</text>"#,
        (TOP + BOTTOM) / 2.0
    ));
    // Points that fall on the same spot are drawn once, so a million values still make a small file.
    let size = (900.0 / sequence.values().len() as f64).clamp(1.6, 6.0);
    let grain = if span > 5_000 { 1.0 } else { 10.0 };
    let spot = |(heap, value): (u64, Nimber)| {
        (value.get() == 0, (x(heap) * grain).round() as u32, (y(value.get()) * grain).round() as u32)
    };
    let mut spots = BTreeSet::new();
    spots.extend(sequence.heaps().zip(sequence.values()).map(spot));
    for (is_lost, look) in [
        (false, r##"stroke="#0077bb" stroke-linecap="round""##),
        (true, r##"stroke="#ee7733" stroke-linecap="square""##),
    ] {
        let dots: String = spots
            .iter()
            .filter(|spot| spot.0 == is_lost)
            .map(|&(_, x, y)| format!("M{} {}h.01", f64::from(x) / grain, f64::from(y) / grain))
            .collect();
        add(format!(r#"<path {look} stroke-width="{:.1}" d="{dots}"/>"#, if is_lost { size.max(3.0) } else { size }));
    }
    svg + "</svg>\n"
}
