//! Reads a text in pieces on all threads, with a listing for each, and joins those in order.

use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use super::edges::EARLIER;
use super::{Context, Listing, Node, UNMENTIONED};
use crate::base::store::SOURCE;
use crate::read::input::{Fault, Piece, parse_in_pieces};

/// How far to look for the start of an item, from the place where a piece should start.
const LOOKAHEAD: usize = 64 << 10;

/// What a parser has made of the items that start in one range of the text.
pub(in crate::read) struct ListingPiece<T> {
    pub(in crate::read) listing: Listing,
    /// Where its first item starts.
    pub(in crate::read) first: usize,
    /// Where the item after its last starts; `None` if the run of items has ended.
    pub(in crate::read) next: Option<usize>,
    /// Whatever else the parser has to say. A fault belongs here, since the range may not really start at an item.
    pub(in crate::read) found: T,
}

impl<T: Send> Piece for ListingPiece<T> {
    fn first(&self) -> usize {
        self.first
    }

    fn next(&self) -> Option<(usize, usize)> {
        self.next.map(|next| (next, next))
    }
}

impl Context<'_> {
    /// Parses the items from `start` on. `listing` is that of the text before them.
    ///
    /// `guess` finds where an item is likely to start in some text. `absorb` is given the pieces that count, in order.
    pub(in crate::read) fn in_pieces<T: Send>(
        self,
        start: usize,
        listing: &mut Listing,
        guess: impl Fn(&[u8]) -> Option<usize> + Sync,
        parse: impl Fn(Range<usize>) -> ListingPiece<T> + Sync,
        mut absorb: impl FnMut(&mut Listing, ListingPiece<T>) + Send,
    ) -> Result<(), Fault> {
        let input = self.input;
        let listing = RwLock::new(listing);
        let guess = |from| Ok(guess(&input.slice(from..from + LOOKAHEAD)?).map_or(input.len(), |at| from + at));
        let parse = |range| {
            let mut piece = parse(range);
            piece.listing.find_waiting_in(&listing.read().unwrap_or_else(PoisonError::into_inner));
            piece.listing.finish_piece();
            Ok(piece)
        };
        let absorb = |piece| absorb(&mut listing.write().unwrap_or_else(PoisonError::into_inner), piece);
        parse_in_pieces(input, start, guess, parse, absorb).map_err(Fault::unreadable)
    }
}

impl Listing {
    /// Takes in the listing of the text that follows. Returns what each of its nodes is here.
    pub(in crate::read) fn absorb(&mut self, mut later: Self) -> impl Fn(Node) -> Node + use<> {
        self.flush();
        later.flush();
        self.undeclared = self.undeclared.max(later.undeclared);
        let mut stated = std::mem::take(&mut self.stated);
        stated.absorb(std::mem::take(&mut later.stated));
        let numbers = if self.statuses.is_empty() {
            *self = Self { prefers_labels: self.prefers_labels, undeclared: self.undeclared, ..later };
            None
        } else {
            Some(self.merge(later))
        };
        self.stated = stated;
        move |node| numbers.as_ref().map_or(node, |numbers| Node(numbers[node.0 as usize]))
    }

    /// Adds all that `later` has, and returns the number here of each of its nodes.
    fn merge(&mut self, mut later: Self) -> Vec<u32> {
        let numbers = self.ids.add_all(later.ids.names());
        self.admit_new_nodes();
        let here = |node: Node| Node(numbers[node.0 as usize]);
        for (node, status) in (0..).map(Node).zip(&later.statuses) {
            let own = &mut self.statuses[here(node).0 as usize];
            own.rank = own.rank.min(status.rank);
            if status.is_declared && status.rank != UNMENTIONED {
                self.note_declaration(here(node), status.rank / 2);
            }
            if let Some(name) = later.names.get(node) {
                self.set_name(here(node), name);
            }
            self.set_label(here(node), later.labels.get(node).unwrap_or_default());
        }
        self.with_edges.extend(later.with_edges.ones().map(|node| numbers[node] as usize));
        self.frames.extend(later.frames.into_iter().map(|(node, frame)| (here(node), frame)));
        for (node, list, offset) in later.attributes {
            self.describe(here(node), later.lists.names().get(list), offset);
        }
        self.starts.extend(later.starts.into_iter().map(here));
        self.pointed_at.extend(later.pointed_at.into_iter().map(here));
        self.splits.extend(later.splits.into_iter().map(here));

        let records = self.move_labels.add_all(later.move_labels.names());
        later.moves.labels.renumber(|entry| entry.checked_sub(1).map_or(0, |record| records[record as usize] + 1));
        self.moves.absorb(&later.moves, |word| {
            let number = word & !(SOURCE | EARLIER);
            let node = if word & EARLIER == 0 { numbers[number as usize] } else { number };
            self.with_edges.insert(node as usize);
            word & SOURCE | node
        });
        if let Some(offsets) = &mut self.offsets {
            offsets.extend(later.offsets.unwrap_or_default());
        }
        self.lines.absorb(later.lines);
        self.remarks.extend(later.remarks);
        self.fault = self.fault.take().into_iter().chain(later.fault).min_by_key(Fault::start);
        numbers
    }
}
