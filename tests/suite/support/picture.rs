//! The geometry of an SVG picture, ours or Graphviz's, for tests to measure.

use std::collections::BTreeMap;

use quick_xml::events::Event;

pub type Point = [f64; 2];

/// A box, by its lowest and its highest corner.
#[derive(Clone, Copy, Debug)]
pub struct Frame(pub Point, pub Point);

impl Frame {
    fn of(points: &[Point]) -> Self {
        let fold =
            |pick: fn(f64, f64) -> f64| [0, 1].map(|axis| points.iter().map(|it| it[axis]).reduce(pick).unwrap());
        Self(fold(f64::min), fold(f64::max))
    }

    pub fn center(self) -> Point {
        [0, 1].map(|axis| (self.0[axis] + self.1[axis]) / 2.0)
    }

    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.1[axis] - self.0[axis])
    }

    pub fn distance(self, point: Point) -> f64 {
        let [x, y] = [0, 1].map(|axis| (self.0[axis] - point[axis]).max(point[axis] - self.1[axis]).max(0.0));
        x.hypot(y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        [0, 1].iter().all(|&axis| self.0[axis] < other.1[axis] && other.0[axis] < self.1[axis])
    }
}

#[derive(Clone, Debug)]
pub struct Text {
    pub words: String,
    /// The room of its letters, if each is as wide as a digit.
    pub frame: Frame,
    pub is_bold: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Points along its outlines or its lines.
    pub points: Vec<Point>,
    pub texts: Vec<Text>,
    /// The colour, the width and the fill of its first shape.
    pub pen: Option<[String; 3]>,
}

impl Group {
    pub fn frame(&self) -> Frame {
        Frame::of(&self.points)
    }

    /// Its text in bold, which is its value.
    pub fn value(&self) -> Option<&Text> {
        self.texts.iter().find(|text| text.is_bold && !text.words.trim().is_empty())
    }

    pub fn is_heavy(&self) -> bool {
        self.pen.as_ref().is_some_and(|pen| pen[1].parse::<f64>().is_ok_and(|width| width > 2.0))
    }
}

#[derive(Debug, Default)]
pub struct Picture {
    pub size: Point,
    pub nodes: BTreeMap<String, Group>,
    pub edges: Vec<(String, Group)>,
    /// What belongs to no position or move, such as tokens and the legend.
    pub others: Vec<Group>,
}

fn numbers(text: &str) -> Vec<Point> {
    let numbers: Vec<f64> = text.split([' ', ',', 'M', 'C']).filter_map(|number| number.parse().ok()).collect();
    numbers.chunks(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// Points along a path of cubic curves.
fn along(controls: &[Point]) -> Vec<Point> {
    let at = |cubic: &[Point], t: f64| {
        let weights = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
        [0, 1].map(|axis| cubic.iter().zip(weights).map(|(point, weight)| point[axis] * weight).sum())
    };
    controls
        .windows(4)
        .step_by(3)
        .flat_map(|cubic| (0..=200).map(move |step| at(cubic, f64::from(step) / 200.0)))
        .collect()
}

impl Picture {
    pub fn of(svg: &str) -> Self {
        let (mut reader, mut picture) = (quick_xml::Reader::from_str(svg), Self::default());
        reader.config_mut().expand_empty_elements = true;
        let (mut class, mut title, mut group) = (String::new(), String::new(), Group::default());
        loop {
            let tag = match reader.read_event().unwrap() {
                Event::Eof => return picture,
                Event::Start(tag) => tag,
                Event::End(tag) if tag.name().0 == "g" => {
                    let (class, group) = (std::mem::take(&mut class), std::mem::take(&mut group));
                    match class.as_str() {
                        "node" if !title.starts_with("grundy_") => _ = picture.nodes.insert(title.clone(), group),
                        "edge" => picture.edges.push((title.clone(), group)),
                        _ => picture.others.push(group),
                    }
                    continue;
                }
                _ => continue,
            };
            let get = |key: &str| {
                tag.attributes().flatten().find(|it| it.key.0 == key).map_or(String::new(), |it| it.value.to_string())
            };
            let number = |key: &str| get(key).trim_end_matches("pt").parse::<f64>().unwrap();
            let mut content =
                || html_escape::decode_html_entities(&*reader.read_text(tag.name()).unwrap()).into_owned();
            let points = match tag.name().0 {
                "ellipse" => [-1.0, 1.0]
                    .map(|side| [number("cx") + side * number("rx"), number("cy") + side * number("ry")])
                    .to_vec(),
                "rect" => {
                    vec![[number("x"), number("y")], [number("x") + number("width"), number("y") + number("height")]]
                }
                "polygon" => numbers(&get("points")),
                "path" => along(&numbers(&get("d"))),
                other => {
                    match other {
                        "svg" => picture.size = [number("width"), number("height")],
                        "g" if !get("class").is_empty() => {
                            // The label of the graph comes before the first group within it.
                            let texts = std::mem::take(&mut group).texts;
                            picture.others.extend((!texts.is_empty()).then(|| Group { texts, ..Group::default() }));
                            class = get("class");
                        }
                        "title" => title = content(),
                        "text" => {
                            let (words, size) = (content(), number("font-size"));
                            if words.chars().all(|c| c == '\u{2007}') {
                                continue;
                            }
                            let width = 0.556 * size * words.chars().count() as f64;
                            let left = number("x") - if get("text-anchor") == "start" { 0.0 } else { width / 2.0 };
                            let frame = Frame([left, number("y") - 0.72 * size], [left + width, number("y")]);
                            group.texts.push(Text { words, frame, is_bold: get("font-weight") == "bold" });
                        }
                        _ => {}
                    }
                    continue;
                }
            };
            group.pen.get_or_insert([get("stroke"), get("stroke-width"), get("fill")]);
            group.points.extend(points);
        }
    }

    /// All text that belongs to no position or move.
    pub fn other_texts(&self) -> impl Iterator<Item = &Text> {
        self.others.iter().flat_map(|group| &group.texts)
    }

    pub fn says(&self, words: &str) -> bool {
        self.other_texts().any(|text| text.words.replace('\u{a0}', " ").contains(words))
    }

    /// The titles of the edges that are heavy, in order.
    pub fn heavy_edges(&self) -> Vec<&str> {
        let mut titles: Vec<_> =
            self.edges.iter().filter(|(_, edge)| edge.is_heavy()).map(|(title, _)| &**title).collect();
        titles.sort_unstable();
        titles
    }

    /// Asserts that the nodes of `original` have the same sizes here, and the same places apart from one shift.
    /// Here their names follow `prefix`.
    #[track_caller]
    pub fn assert_keeps(&self, original: &Self, prefix: &str) {
        let mut shift = None;
        for (name, node) in original.nodes.iter().filter(|(_, node)| !node.points.is_empty()) {
            let (before, after) = (node.frame(), self.nodes[&format!("{prefix}{name}")].frame());
            let moved = [0, 1].map(|axis| after.center()[axis] - before.center()[axis]);
            let shift = shift.get_or_insert(moved);
            let is_kept = |axis: usize| {
                (moved[axis] - shift[axis]).abs() < 1.1 && (after.size()[axis] - before.size()[axis]).abs() < 0.6
            };
            assert!(is_kept(0) && is_kept(1), "{name} was {before:?}, and is {after:?}");
        }
        assert!(shift.is_some());
    }

    /// Asserts that no arrow crosses a value, that each is nearest to its own node, and that no other text covers a node.
    #[track_caller]
    pub fn assert_is_legible(&self) {
        for (name, node) in &self.nodes {
            let value = node.value().unwrap_or_else(|| panic!("{name} has no value"));
            for (title, edge) in &self.edges {
                assert!(
                    edge.points.iter().all(|&point| value.frame.distance(point) > 0.0),
                    "{title} crosses the value of {name}"
                );
            }
            let distance = |node: &Group| node.frame().distance(value.frame.center());
            let nearest = self.nodes.iter().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).unwrap();
            assert_eq!(nearest.0, name, "a value stands at the wrong node");
            let covering = self.other_texts().find(|text| text.words.len() > 3 && text.frame.overlaps(node.frame()));
            assert!(covering.is_none(), "{covering:?} covers {name}");
        }
    }
}
