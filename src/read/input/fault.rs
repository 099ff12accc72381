//! A problem at a byte offset.
//!
//! Counting lines would slow every parser down, and only a few problems are ever shown. So parsers report a [`Fault`],
//! which has just an offset, and its line and column are worked out when it becomes an error or a note.

use std::ops::Range;

use crate::base::error::{ErrorKind, Remedy};

/// An error or a note that has no line number yet. It is boxed, so that the results of hot functions stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault(pub(super) Box<FaultData>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FaultData {
    pub(super) kind: ErrorKind,
    pub(super) span: Range<usize>,
    pub(super) text: String,
    pub(super) remedy: Remedy,
}

impl Fault {
    /// A fault in the bytes `span` of the text. An empty remedy is none.
    #[cold]
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        Self(Box::new(FaultData { kind: ErrorKind::Input, span, text: text.into(), remedy: remedy.into() }))
    }

    /// A fault in what starts at `offset`.
    #[cold]
    pub(crate) fn at(offset: usize, text: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        Self::new(offset..offset + 1, text, remedy)
    }

    /// The same fault, as one of passing a limit rather than of malformed input.
    pub(crate) fn too_large(mut self) -> Self {
        self.0.kind = ErrorKind::TooLarge;
        self
    }

    /// The same fault, for a parser whose offsets counted from `start` rather than from the start of the text.
    pub(crate) fn shifted(mut self, start: usize) -> Self {
        self.0.span = self.0.span.start + start..self.0.span.end + start;
        self
    }

    /// The same fault at `offset`, for text that was packed there.
    pub(crate) fn moved_to(mut self, offset: usize) -> Self {
        self.0.span = offset..offset + 1;
        self
    }

    pub(crate) fn start(&self) -> usize {
        self.0.span.start
    }
}
