//! What a file says of each position beyond its name: a label, and other attributes.
//!
//! In many files the names are only identifiers, such as `n17`, and people know a position by its label. So reports for
//! people show labels, and those for programs keep to names, which are unique. A graph with neither labels nor
//! attributes stores nothing for them.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::attributes::{AttributeList, Entry};
use super::frame::Frame;
use super::{GameGraph, Position, any_byte};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::{Arena, Interner, Names, SparseColumn};
use crate::base::text::{one_line, quoted_if_blank};

/// The labels and attributes of a graph's positions.
pub(super) struct Descriptions {
    labels: Names,
    /// For each position, the number of its label plus one, so that 0 means none.
    label_of: SparseColumn,
    lists: Arena,
    /// For each position, the number of its list of attributes plus one.
    list_of: SparseColumn,
    /// A frame for every position, or none at all.
    frames: Vec<Frame>,
    /// The positions whose label alone would not tell them from another.
    ambiguous: OnceLock<FixedBitSet>,
    /// The labelled positions, by the form of their label that typed text is compared with.
    pub(super) by_label: OnceLock<HashMap<String, Vec<Position>>>,
}

/// Some attributes that one place in a file gives to one position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Statement {
    position: u32,
    list: u32,
    offset: usize,
}

/// Collects labels and attributes while a graph is read or built.
#[derive(Default)]
pub(crate) struct Describer {
    labels: Arena,
    label_of: SparseColumn,
    lists: Interner,
    frames: Vec<Option<Frame>>,
    statements: Vec<Statement>,
}

impl Describer {
    /// Gives `position` this label, in place of any that it has. Line breaks become line feeds, and none ends it.
    pub(crate) fn set_label(&mut self, position: Position, label: &str) {
        let label = label.trim_end_matches(['\r', '\n']);
        let label = if label.contains('\r') { &label.replace("\r\n", "\n") } else { label };
        self.label_of.set(position.index(), self.labels.push(label.as_bytes()) + 1);
    }

    /// Says where the author has put `position`. That counts only if it is said of every position.
    pub(crate) fn set_frame(&mut self, position: Position, frame: Frame) {
        self.frames.resize(self.frames.len().max(position.index() + 1), None);
        self.frames[position.index()] = Some(frame);
    }

    /// Adds the attributes that are written at `offset` to those of `position`.
    pub(crate) fn add(&mut self, position: Position, list: AttributeList<'_>, offset: usize) {
        if !list.0.is_empty() {
            self.statements.push(Statement { position: position.0, list: self.lists.intern(list.0), offset });
        }
    }

    /// Like [`Self::add`], but an attribute called `label` is also the label of a position that has none yet.
    pub(crate) fn add_with_label(&mut self, position: Position, list: AttributeList<'_>, offset: usize) {
        if self.label_of.get(position.index()) == 0
            && let Some(label) = list.get("label")
        {
            self.set_label(position, label.value);
        }
        self.add(position, list, offset);
    }

    /// Like [`Self::add`], for one attribute.
    pub(crate) fn add_one(&mut self, position: Position, entry: Entry<'_>, offset: usize) {
        let mut list = Vec::new();
        entry.push_to(&mut list);
        self.add(position, AttributeList(&list), offset);
    }

    /// Gives `position` the label and the attributes that `original` has in another graph.
    pub(crate) fn copy(&mut self, position: Position, graph: &GameGraph, original: Position) {
        if let Some(label) = graph.own_label(original) {
            self.set_label(position, label);
        }
        if let Some(frame) = graph.frame(original) {
            self.set_frame(position, frame);
        }
        self.add(position, graph.attribute_list(original), 0);
    }

    /// `graph` with all that was collected, and the statements by which [`GameGraph::place_of`] finds an attribute.
    pub(crate) fn describe(mut self, graph: GameGraph) -> Result<(GameGraph, Vec<Statement>)> {
        if self.labels.len() == 0 && self.statements.is_empty() && self.frames.is_empty() {
            return Ok((graph, Vec::new()));
        }
        // A table may repeat a position's attributes on each of its rows. Only the first of equal statements is kept.
        self.statements.sort_by_key(|statement| (statement.position, statement.list));
        self.statements.dedup_by_key(|statement| (statement.position, statement.list));
        let mut list_of = SparseColumn::default();
        for statements in self.statements.chunk_by_mut(|a, b| a.position == b.position) {
            statements.sort_by_key(|statement| statement.offset);
            let list = match statements {
                [only] => only.list,
                _ => {
                    let lists: Vec<_> = statements.iter().map(|part| self.lists.names().get(part.list)).collect();
                    self.lists.intern(&lists.concat())
                }
            };
            list_of.set(statements[0].position as usize, list + 1);
        }
        let lists = self.lists.into_names();
        let labels = if lists.overflowed() { None } else { Names::decode(self.labels) };
        let frames: Vec<Frame> = self.frames.into_iter().flatten().collect();
        let descriptions = Descriptions {
            frames: if frames.len() == graph.position_count() { frames } else { Vec::new() },
            labels: labels.ok_or_else(|| Error::new(ErrorKind::TooLarge, "the attributes take more than 4 GiB"))?,
            label_of: self.label_of,
            lists,
            list_of,
            ambiguous: OnceLock::new(),
            by_label: OnceLock::new(),
        };
        Ok((GameGraph { descriptions: Some(Arc::new(descriptions)), ..graph }, self.statements))
    }
}

impl GameGraph {
    /// The text that people know `position` by, with a line feed between its lines. It is the name if there is no other.
    ///
    /// ```
    /// let text = r#"digraph { n1 [label="X.\n.O"]; n1 -> n2 }"#;
    /// let game = grundy::Source::from_bytes("game.dot", text, &Default::default())?.read()?;
    /// let graph = game.graph();
    /// assert!(graph.positions().map(|position| graph.label(position)).eq(["X.\n.O", "n2"]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn label(&self, position: Position) -> &str {
        self.own_label(position).unwrap_or_else(|| self.name(position))
    }

    /// The value of an attribute of `position`, as text. A file's attributes are there if it was read with
    /// [`Keep::Attributes`](crate::read::game::Keep::Attributes).
    pub fn attribute(&self, position: Position, key: &str) -> Option<&str> {
        let label = || if key == "label" { self.own_label(position) } else { None };
        self.attribute_list(position).get(key).map(|entry| entry.value).or_else(label)
    }

    /// `position` as reports show it to a person: its label on one line, and then its name in brackets if another
    /// position has the same label. A position whose label is blank is shown by its name, and a blank name in quotes.
    pub fn shown(&self, position: Position) -> Cow<'_, str> {
        let Some(label) = self.visible_label(position) else { return quoted_if_blank(self.name_in_play(position)) };
        let label = one_line(label);
        let name = self.name(position);
        // A reader that names positions by their labels tells equal ones apart like this.
        if name.strip_prefix(&*label).is_some_and(|rest| rest.starts_with(" (")) {
            return name.into();
        }
        if self.is_ambiguous(position) { format!("{label} [{name}]").into() } else { label }
    }

    /// The label of `position` as a board: if it has several lines, those, and then its name where [`Self::shown`] has it.
    pub(crate) fn shown_as_board(&self, position: Position) -> Option<String> {
        let label = self.visible_label(position).filter(|label| label.contains('\n'))?;
        Some(if self.is_ambiguous(position) { format!("{label}\n[{}]", self.name(position)) } else { label.to_owned() })
    }

    /// Whether any position has a label of its own.
    #[inline]
    pub(crate) fn has_labels(&self) -> bool {
        self.descriptions.as_ref().is_some_and(|descriptions| descriptions.labels.len() > 0)
    }

    /// Where the author has put `position`. Either every position has a frame, or none has.
    #[inline]
    pub(crate) fn frame(&self, position: Position) -> Option<Frame> {
        self.descriptions.as_ref()?.frames.get(position.index()).copied()
    }

    pub(crate) fn has_frames(&self) -> bool {
        self.frame(Position(0)).is_some()
    }

    /// Whether any position has an attribute.
    pub(crate) fn has_attributes(&self) -> bool {
        self.descriptions.as_ref().is_some_and(|descriptions| !descriptions.list_of.is_blank())
    }

    /// Whether any name or label has a wanted byte. It is a quick way to rule out a word.
    pub(crate) fn any_text_has(&self, is_wanted: impl Fn(u8) -> bool + Sync + Copy) -> bool {
        let in_labels = |found: &Arc<Descriptions>| any_byte(found.labels.bytes(), is_wanted);
        self.descriptions.as_ref().is_some_and(in_labels) || self.any_name_has(is_wanted)
    }

    /// Whether any position has the attribute `key`.
    pub(crate) fn any_position_has(&self, key: &str) -> bool {
        let has_it = |list| AttributeList(list).get(key).is_some();
        self.descriptions.as_ref().is_some_and(|descriptions| descriptions.lists.iter().any(has_it))
    }

    /// The label of `position`, if it has one that is not just its name.
    #[inline]
    pub(crate) fn own_label(&self, position: Position) -> Option<&str> {
        let descriptions = self.descriptions.as_ref()?;
        let label = descriptions.labels.get(descriptions.label_of.get(position.index()).checked_sub(1)?);
        (label != self.name(position)).then_some(label)
    }

    /// The label of `position`, if it has one of its own that is not blank.
    pub(crate) fn visible_label(&self, position: Position) -> Option<&str> {
        self.own_label(position).filter(|label| !label.trim().is_empty())
    }

    pub(crate) fn attribute_list(&self, position: Position) -> AttributeList<'_> {
        let list = self.descriptions.as_ref().and_then(|descriptions| {
            Some(descriptions.lists.get(descriptions.list_of.get(position.index()).checked_sub(1)?))
        });
        AttributeList(list.unwrap_or_default())
    }

    /// The offset of the last of `statements` that gives `position` the attribute `key`.
    pub(crate) fn place_of(&self, statements: &[Statement], position: Position, key: &str) -> Option<usize> {
        let lists = &self.descriptions.as_ref()?.lists;
        let gives_it = |statement: &&Statement| {
            statement.position == position.0 && AttributeList(lists.get(statement.list)).get(key).is_some()
        };
        statements.iter().rfind(gives_it).map(|statement| statement.offset)
    }

    /// Whether some other position would be shown by the same text. The first call takes linear time.
    fn is_ambiguous(&self, position: Position) -> bool {
        let find_all = || {
            let mut first = HashMap::default();
            let mut ambiguous = FixedBitSet::with_capacity(self.position_count());
            for position in self.positions() {
                let text = self.visible_label(position).map_or(self.name(position).into(), one_line);
                if let Some(other) = first.insert(text, position) {
                    ambiguous.extend([other.index(), position.index()]);
                }
            }
            ambiguous
        };
        self.descriptions.as_ref().is_some_and(|found| found.ambiguous.get_or_init(find_all)[position.index()])
    }
}
