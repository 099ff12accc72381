//! Finds ports that their nodes do not have.
//!
//! In `heap:2`, the name is `heap`, and `2` only says where on the node an edge ends. Someone who meant the whole as a
//! name gets one node for all heaps, so a port is a doubt unless its node's label has ports.

use std::fmt;
use std::ops::Range;

use foldhash::HashSet;

use super::html;
use crate::base::store::Interner;
use crate::base::text::{printable, quoted, utf8_or_latin1};
use crate::read::doubt::Doubt;

/// The ports that every node has.
pub(crate) const COMPASS_POINTS: &[&[u8]] = &[b"", b"n", b"ne", b"e", b"se", b"s", b"sw", b"w", b"nw", b"c", b"_"];

/// The first use of each port, apart from the compass points.
#[derive(Default)]
pub(crate) struct Ports {
    /// Each is the name of a node, a zero byte, and the name of the port.
    names: Interner,
    spans: Vec<Range<usize>>,
}

impl fmt::Debug for Ports {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ports").field(&self.spans).finish()
    }
}

impl Ports {
    pub(super) fn add(&mut self, node: &[u8], port: &[u8], span: Range<usize>) {
        // The port may end in a compass point of its own, as in `a:"left:n"`.
        let port = port.split(|&byte| byte == b':').next().unwrap_or(port);
        if !COMPASS_POINTS.contains(&port) {
            self.insert(&[node, b"\0", port].concat(), span);
        }
    }

    fn insert(&mut self, name: &[u8], span: Range<usize>) {
        if self.names.intern(name) as usize == self.spans.len() {
            self.spans.push(span);
        }
    }

    /// Adds the ports of the text that follows, as far as the offset `end`.
    pub(super) fn absorb(&mut self, later: &Self, end: usize) {
        for (name, span) in later.names.names().iter().zip(&later.spans).filter(|(_, span)| span.start < end) {
            self.insert(name, span.clone());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The doubt about the first port of a node that has none. `labels` gives the name and the label of each node.
    pub(super) fn first_missing<'a>(&self, labels: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> Option<Doubt> {
        let with_ports: HashSet<_> = labels.filter(|(_, label)| has_ports(label)).map(|(node, _)| node).collect();
        let missing = |(name, span): (&[u8], &Range<usize>)| {
            let (node, port) = name.split_at(memchr::memrchr(0, name)?);
            if with_ports.contains(node) {
                return None;
            }
            let node = utf8_or_latin1(node);
            let port = utf8_or_latin1(&port[1..]);
            let whole = format!("{node}:{port}");
            let [name, node, port] = [&*whole, &node, &port].map(quoted);
            let text = format!("{name} may be one name, but to DOT it is the node {node}, which has no port {port}");
            let help =
                format!("if it is one name, put it in quotes: \"{}\"; if not, remove the port", printable(&whole));
            Some(Doubt::new(span.clone(), text, help))
        };
        self.names.names().iter().zip(&self.spans).find_map(missing)
    }
}

/// Whether a label declares a port: as `<left>` in a record, or as `port="left"` in HTML.
fn has_ports(label: &[u8]) -> bool {
    let label = utf8_or_latin1(label).to_ascii_lowercase();
    let in_record =
        || !label.contains("</") && !label.contains("/>") && label.split('<').skip(1).any(|rest| rest.contains('>'));
    html::pieces(&label).any(|(_, tag)| tag.attribute("port").is_some()) || in_record()
}
