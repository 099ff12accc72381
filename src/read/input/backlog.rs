//! Keeps the pieces of a text in order, while threads parse them at different speeds.
//!
//! A thread hands in the piece that it has parsed. If it is that piece's turn, the thread adds it to the whole, and also the later
//! ones that are ready. Otherwise it goes on to the next piece. So one slow step stops no other thread until the backlog is full.
//! That matters in a virtual machine, where a thread may wait for milliseconds when it first writes to fresh memory.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::base::error::Result;

/// The pieces `P` that have been claimed and have not had their turn, and the turn `T`, which is the right to add them.
pub(super) struct Backlog<P, T> {
    state: Mutex<State<P, T>>,
    has_room: Condvar,
    most_pieces: usize,
}

struct State<P, T> {
    /// The text that no thread has claimed. It is made empty when the parsing ends early.
    rest: Range<usize>,
    /// The range of each piece, in order, and the piece itself once it is parsed.
    pieces: VecDeque<(Range<usize>, Option<P>)>,
    /// `None` while a thread has it.
    turn: Option<T>,
}

impl<P, T> Backlog<P, T> {
    /// An empty backlog for the pieces of `text`, which holds at most `most_pieces`.
    pub(super) fn new(text: Range<usize>, turn: T, most_pieces: usize) -> Self {
        let state = State { rest: text, pieces: VecDeque::new(), turn: Some(turn) };
        Self { state: Mutex::new(state), has_room: Condvar::new(), most_pieces }
    }

    fn state(&self) -> MutexGuard<'_, State<P, T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for room, and claims the next piece; `None` if no text is left. `range_from` gives its range from its start.
    pub(super) fn claim(&self, range_from: impl Fn(usize) -> Result<Range<usize>>) -> Result<Option<Range<usize>>> {
        let must_wait = |state: &mut State<P, T>| state.pieces.len() >= self.most_pieces && !state.rest.is_empty();
        let mut state = self.has_room.wait_while(self.state(), must_wait).unwrap_or_else(PoisonError::into_inner);
        if state.rest.is_empty() {
            return Ok(None);
        }
        let range = range_from(state.rest.start)?;
        state.rest.start = range.end;
        state.pieces.push_back((range.clone(), None));
        Ok(Some(range))
    }

    /// Takes the piece that has been parsed from a claimed `range`.
    pub(super) fn hand_in(&self, range: &Range<usize>, piece: P) {
        let mut state = self.state();
        let index = state.pieces.partition_point(|(claimed, _)| claimed.start < range.start);
        state.pieces[index].1 = Some(piece);
    }

    /// The turn, and the earliest piece with its range; `None` if that is not parsed yet, or another thread has the turn.
    pub(super) fn take_turn(&self) -> Option<(T, Range<usize>, P)> {
        let mut state = self.state();
        let is_free = state.turn.is_some();
        let (range, piece) = state.pieces.pop_front_if(|(_, piece)| is_free && piece.is_some())?;
        self.has_room.notify_one();
        Some((state.turn.take()?, range, piece?))
    }

    /// Gives the turn back. No piece is claimed from now on that starts before `next_item`.
    pub(super) fn end_turn(&self, turn: T, next_item: usize) {
        let mut state = self.state();
        state.turn = Some(turn);
        state.rest.start = state.rest.start.max(next_item);
    }

    /// A guard that ends all claiming when it is dropped, and wakes the threads that wait for room. Each thread must hold one
    /// while it works. Otherwise the others would wait for ever when it ends the parsing early, fails or panics.
    pub(super) fn closing_guard(&self) -> ClosingGuard<'_, P, T> {
        ClosingGuard(self)
    }
}

/// See [`Backlog::closing_guard`].
pub(super) struct ClosingGuard<'a, P, T>(&'a Backlog<P, T>);

impl<P, T> Drop for ClosingGuard<'_, P, T> {
    fn drop(&mut self) {
        self.0.state().rest = 0..0;
        self.0.has_room.notify_all();
    }
}
