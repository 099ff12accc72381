//! A figure as a TikZ picture, which needs no TikZ library.
//!
//! Each role of a stroke has a style, such as `grundy winning move`. The picture defines it only if the document has not,
//! so a `\tikzset` in a preamble changes the look of all figures, and survives their being written again.

use indexmap::IndexMap;

use super::{Figure, paint};
use crate::base::error::{Choice, Error, ErrorKind, Note, Result, Setting, remedy};
use crate::write::Length;
use crate::write::diagram::geometry::{Point, Rect, point, rounded};
use crate::write::diagram::options::DiagramOptions;
use crate::write::diagram::palette::{VALUE_FILLS, channels};
use crate::write::diagram::shape::Shape;
use crate::write::diagram::stroke::{Font, Form, Pen, Stroke};
use crate::write::language::{Language, is_chinese, latex, note_on_fonts};
use crate::write::output::{TEX_CHARACTER, tex};

/// TeX has no length over 16,383 points.
const LARGEST: f64 = 16_000.0;
/// On a slide, so many strokes take four fifths of pdfLaTeX's usual memory.
const MOST_STROKES: usize = 6000;
/// The share of the text's height that a figure may take. The rest is for a slide's title, or a caption.
const MOST_OF_HEIGHT: f64 = 0.85;
const MARGIN: f64 = 6.0;
/// TeX's usual fonts are wider than those that the text was measured in.
const FONT_SCALE: f64 = 0.93;

/// The options that give a stroke its look, each by its key. The dashes are an option that is only a word.
type Look = Vec<(&'static str, String)>;

impl Figure {
    /// One picture, in which several `steps` are overlays for Beamer. It fails if that is too much for TeX.
    pub(crate) fn to_tikz(steps: &[Self], options: &DiagramOptions, notes: &mut Vec<Note>) -> Result<String> {
        let frame = Rect::holding(steps.iter().map(|step| step.bounds)).grown(MARGIN);
        let size = point(frame.size().x.ceil(), frame.size().y.ceil());
        let strokes: Vec<Vec<Stroke>> = steps.iter().map(|step| step.tikz_strokes(frame)).collect();
        let counts = || strokes.iter().map(Vec::len);
        let largest = counts().max().unwrap_or(0);
        // While TeX sets one slide, it holds the others as source, which takes about a fifth of the memory.
        require_room_in_tex(size, largest + (counts().sum::<usize>() - largest) / 5, options)?;

        let mut writer =
            Writer { origin: frame.low, language: options.language, colors: IndexMap::new(), styles: IndexMap::new() };
        let all = strokes.concat();
        let looks: Vec<_> = all.iter().map(|stroke| writer.look(stroke)).collect();
        writer.choose_styles(&all, &looks);
        let mut statements = all.iter().zip(&looks).map(|(stroke, look)| writer.statement(stroke, look));
        let mut body = String::new();
        for (slide, step) in (1..).zip(&strokes) {
            let own: String = statements.by_ref().take(step.len()).collect();
            let onwards = if slide == steps.len() { "-" } else { "" };
            body += &if steps.len() == 1 { own } else { format!("  \\only<{slide}{onwards}>{{\n{own}  }}\n") };
        }
        let Point { x: width, y: height } = size;
        let picture = format!(
            "\\begin{{tikzpicture}}[x=1bp, y=-1bp, >=latex]\n{}  \\begin{{scope}}[grundy figure]\n  \
             \\useasboundingbox (0,0) rectangle ({width},{height});\n{body}  \\end{{scope}}\n\\end{{tikzpicture}}",
            writer.definitions()
        );
        notes.extend(note_on_fonts(&picture));
        let own_preamble = steps[0].canvas.attributes().text("d2tdocpreamble").filter(|_| options.tex_labels);
        Ok(in_document(&picture, size, steps.len() > 1, &own_preamble.unwrap_or_default(), options))
    }

    /// All that is drawn, on paper that fills `frame` if the drawing has a background.
    fn tikz_strokes(&self, frame: Rect) -> Vec<Stroke> {
        let mut strokes: Vec<_> = paint::items(self).into_iter().flat_map(|item| item.strokes).collect();
        strokes.retain(|stroke| !matches!(&stroke.form, Form::Text { text, .. } if text.trim().is_empty()));
        if let Some(paper) = self.canvas.attributes().text("bgcolor") {
            strokes.insert(0, Stroke::shape("paper", Shape::Box, frame, Pen::solid(&paper)));
        }
        strokes
    }
}

/// Fails if TeX could not measure a picture of this `size`, or would run out of memory for so many `strokes`.
fn require_room_in_tex(size: Point, strokes: usize, options: &DiagramOptions) -> Result<()> {
    let text = if size.x.max(size.y) > LARGEST {
        format!("a figure of {} by {} points is too large for TeX", size.x, size.y)
    } else if strokes > MOST_STROKES && !options.force {
        "a figure with so many lines and labels is too much for TeX's memory".to_owned()
    } else {
        return Ok(());
    };
    let remedy = remedy!["draw a part with ", Setting::Depth.to(Choice::AnyNumber), ", or write PDF"];
    Err(Error::new(ErrorKind::TooLarge, text).with_remedy(remedy))
}

/// `picture`, whose natural size is `size`, shrunk to its room, and as a whole document if the `options` ask for one.
fn in_document(picture: &str, size: Point, has_overlays: bool, own_preamble: &str, options: &DiagramOptions) -> String {
    let [width, height] = [options.width, options.height].map(|length| length.map_or(f64::INFINITY, Length::points));
    let given = (size.scale_to_fit(point(width, height)) * 1000.0).floor() / 1000.0;
    let is_own_page = options.standalone && !has_overlays;
    // A margin of one part in a thousand makes up for TeX's rounding.
    let fitting = format!(", 0.999 * \\linewidth / {}bp, {MOST_OF_HEIGHT} * \\textheight / {}bp", size.x, size.y);
    let limits = if is_own_page { "" } else { &fitting };
    let characters = if picture.contains("\\grundychar") { format!("{TEX_CHARACTER}%\n") } else { String::new() };
    let figure = format!(
        "{characters}\\ifvmode\\noindent\\fi\\begingroup\\pgfmathsetmacro\\grundyscale{{min(1, {given}{limits})}}%\n\
         \\scalebox{{\\grundyscale}}{{{picture}}}\\endgroup\n"
    );
    let (class, contents) = if is_own_page {
        let paper = format!("{}bp,{}bp", (size.x * given + 0.5).ceil(), (size.y * given + 0.5).ceil());
        let page = format!("\\usepackage[papersize={{{paper}}}, margin=0pt, noheadfoot]{{geometry}}");
        (format!("{{article}}\n{page}\n\\pagestyle{{empty}}\n\\setlength{{\\topskip}}{{0pt}}"), figure)
    } else if options.standalone {
        // A frame that is fragile can hold the definition of a command.
        ("{beamer}".to_owned(), format!("\\begin{{frame}}[fragile]\n\\centering\n{figure}\\end{{frame}}\n"))
    } else {
        let place = if has_overlays { ", and a frame of Beamer around it" } else { "" };
        return format!(
            "% This figure needs \\usepackage{{tikz}}{place}. Set any of its styles beforehand to change its look.\n{figure}"
        );
    };
    let fonts = if picture.contains(is_chinese) { chinese_fonts(options.language) } else { String::new() };
    format!(
        "\\documentclass{class}\n\\usepackage{{tikz}}{fonts}{own_preamble}\n\\begin{{document}}\n{contents}\\end{{document}}\n"
    )
}

/// What loads Chinese fonts in XeLaTeX and LuaLaTeX.
///
/// The usual font of ctex lacks some traditional characters, so a fuller one is taken if that is installed.
fn chinese_fonts(language: Language) -> String {
    let region = if language == Language::TraditionalChinese { "TC" } else { "SC" };
    let [serif, sans] = ["Serif", "Sans"].map(|style| format!("{{Noto {style} CJK {region}}}"));
    format!(
        "\\ifdefined\\Umathchar\\usepackage[scheme=plain]{{ctex}}\n\
         \\IfFontExistsTF{serif}{{\\setCJKmainfont{serif}}}{{}}\\IfFontExistsTF{sans}{{\\setCJKsansfont{sans}}}{{}}\\fi"
    )
}

/// An author's TeX, with only the characters that pdfLaTeX lacks replaced.
fn own_tex(source: &str) -> String {
    source.chars().map(|c| if c.is_ascii() { c.to_string() } else { tex(&c.to_string()) }).collect()
}

struct Writer {
    /// The place that becomes (0,0).
    origin: Point,
    language: Language,
    /// The name of each colour, by its red, green and blue.
    colors: IndexMap<[u8; 3], String>,
    /// The look of each style, by its name.
    styles: IndexMap<String, Look>,
}

fn options(look: impl IntoIterator<Item = (&'static str, String)>) -> Vec<String> {
    look.into_iter().map(|(key, value)| if key == "dashes" { value } else { format!("{key}={value}") }).collect()
}

/// The number of the value whose fill `pen` has.
fn value_filled(pen: &Pen) -> Option<usize> {
    VALUE_FILLS.iter().position(|fill| Some(*fill) == pen.fill.as_deref())
}

impl Writer {
    /// The name of a Graphviz colour; `otherwise` if it is not known.
    fn color(&mut self, color: &str, otherwise: &str) -> String {
        let Some([red, green, blue, opacity]) = channels(color) else { return otherwise.to_owned() };
        // A colour that lets some of the paper through is mixed with white.
        let mixed = [red, green, blue].map(|it| 255 - (u32::from(255 - it) * u32::from(opacity) / 255) as u8);
        match mixed {
            _ if opacity == 0 => "none".to_owned(),
            [0, 0, 0] => "black".to_owned(),
            [255, 255, 255] => "white".to_owned(),
            [red, green, blue] => {
                self.colors.entry(mixed).or_insert_with(|| format!("grundy{red:02X}{green:02X}{blue:02X}")).clone()
            }
        }
    }

    fn pen(&mut self, pen: &Pen) -> Look {
        let mut look =
            vec![("draw", pen.color.as_ref().map_or_else(|| "none".to_owned(), |it| self.color(it, "black")))];
        if pen.color.is_some() {
            look.push(("line width", format!("{}bp", rounded(pen.width * 0.8))));
            look.push(("dashes", ["solid", "densely dashed", "dotted"][pen.dashes as usize].to_owned()));
        }
        if value_filled(pen).is_none() {
            look.extend(pen.fill.as_ref().map(|fill| ("fill", self.color(fill, "lightgray"))));
        }
        look
    }

    fn font(&mut self, font: &Font) -> Look {
        let size = rounded(font.size * FONT_SCALE);
        let shape = [(font.is_monospaced(), "\\ttfamily"), (font.is_bold, "\\bfseries")];
        let shape: String = shape.iter().filter(|(applies, _)| *applies).map(|(_, command)| *command).collect();
        let color = self.color(&font.color, "black");
        let color = if color == "none" { "white".to_owned() } else { color };
        vec![("font", format!("\\fontsize{{{size}}}{{{size}}}\\selectfont{shape}")), ("text", color)]
    }

    fn look(&mut self, stroke: &Stroke) -> Look {
        match &stroke.form {
            Form::Shape(_, _, pen) | Form::Pointer(_, _, pen) | Form::Area(_, pen) | Form::Curve(_, pen) => {
                self.pen(pen)
            }
            Form::Text { font, .. } => self.font(font),
        }
    }

    /// Gives each role a style, with the options that all its strokes have and the value that most have for each.
    fn choose_styles(&mut self, strokes: &[Stroke], looks: &[Look]) {
        self.styles.insert("grundy figure".to_owned(), Look::new());
        // For each role, the number of its strokes, and how often each option has each value among them.
        let mut by_role = IndexMap::<_, (usize, IndexMap<_, IndexMap<_, usize>>)>::new();
        for (stroke, look) in strokes.iter().zip(looks) {
            let (total, counts) = by_role.entry(stroke.role).or_default();
            *total += 1;
            for (key, value) in look {
                *counts.entry(*key).or_default().entry(value).or_default() += 1;
            }
        }
        for (role, (total, counts)) in by_role {
            let shared = counts.into_iter().filter(|(_, values)| values.values().sum::<usize>() == total);
            let commonest = shared.filter_map(|(key, values)| {
                Some((key, values.into_iter().rev().max_by_key(|&(_, count)| count)?.0.clone()))
            });
            let mut look: Look = commonest.collect();
            look.retain(|(key, value)| *key != "dashes" || value != "solid");
            self.styles.insert(format!("grundy {role}"), look);
        }
    }

    fn definitions(&self) -> String {
        let color = |([red, green, blue], name): (&[u8; 3], &String)| {
            format!("  \\definecolor{{{name}}}{{RGB}}{{{red},{green},{blue}}}\n")
        };
        let style = |(name, look): (&String, &Look)| {
            let look = options(look.iter().cloned()).join(", ");
            format!("  \\pgfkeysifdefined{{/tikz/{name}/.@cmd}}{{}}{{\\tikzset{{{name}/.style={{{look}}}}}}}\n")
        };
        self.colors.iter().map(color).chain(self.styles.iter().map(style)).collect()
    }

    fn at(&self, place: Point) -> String {
        format!("({},{})", rounded(place.x - self.origin.x), rounded(place.y - self.origin.y))
    }

    fn polygon(&self, corners: impl IntoIterator<Item = Point>) -> String {
        corners.into_iter().map(|corner| self.at(corner) + " -- ").collect::<String>() + "cycle"
    }

    fn shape(&self, shape: Shape, frame: Rect) -> String {
        let [across, down] = [frame.size().x, frame.size().y].map(|length| rounded(length * 0.5));
        match shape {
            Shape::Ellipse => format!("{} ellipse [x radius={across}bp, y radius={down}bp]", self.at(frame.center())),
            Shape::Polygon(..) => self.polygon(shape.corners(frame)),
            Shape::Box => format!("{} rectangle {}", self.at(frame.low), self.at(frame.high)),
            Shape::RoundedBox => {
                format!("[rounded corners={}bp] {}", rounded(shape.corner_radius(frame)), self.shape(Shape::Box, frame))
            }
        }
    }

    fn statement(&mut self, stroke: &Stroke, look: &Look) -> String {
        let name = format!("grundy {}", stroke.role);
        let style = &self.styles[&name];
        let is_solid_anyway =
            |option: &(&str, String)| option.1 == "solid" && style.iter().all(|(key, _)| *key != "dashes");
        let own = options(look.iter().filter(|option| !style.contains(option) && !is_solid_anyway(option)).cloned());
        let mut all: Vec<String> = [name].into_iter().chain(own).collect();
        let path = match &stroke.form {
            Form::Shape(shape, frame, pen) => {
                if let Some(value) = value_filled(pen) {
                    // It comes first, so that a style for all positions can take the fills away.
                    all.insert(0, format!("grundy fill {value}"));
                    let fill = self.color(VALUE_FILLS[value], "white");
                    self.styles.insert(all[0].clone(), vec![("fill", fill)]);
                }
                self.shape(*shape, *frame)
            }
            Form::Pointer(direction, frame, _) => self.polygon(direction.corners(*frame)),
            Form::Area(corners, _) => self.polygon(corners.iter().copied()),
            Form::Curve(curve, _) => {
                let [start, end] = curve.tips;
                let arrows = [if start.is_some() { "<" } else { "" }, "-", if end.is_some() { ">" } else { "" }];
                all.insert(0, arrows.concat());
                let cubic = |[_, first, second, to]: [Point; 4]| {
                    format!(" .. controls {} and {} .. {}", self.at(first), self.at(second), self.at(to))
                };
                // TikZ shortens a line for its arrowheads itself.
                let mut whole = curve.clone();
                let last = whole.points.len() - 1;
                whole.points[0] = start.unwrap_or(whole.points[0]);
                whole.points[last] = end.unwrap_or(whole.points[last]);
                self.at(whole.points[0]) + &whole.cubics().map(cubic).collect::<String>()
            }
            Form::Text { text, at, starts_at, .. } => {
                all.extend(starts_at.then(|| "anchor=base west".to_owned()));
                let baseline = self.at(Point { y: at.y + stroke.bounds().size().y * 0.28, ..*at });
                let look = all.join(", ");
                let text = if stroke.role == paint::TEX_ROLE { own_tex(text) } else { latex(text, self.language) };
                return format!("  \\node[inner sep=0, anchor=base, {look}] at {baseline} {{{text}}};\n");
            }
        };
        format!("  \\path[{}] {path};\n", all.join(", "))
    }
}
