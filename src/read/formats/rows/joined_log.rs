//! Joins the logs of a table's pieces into one.
//!
//! Only one thread at a time can add a piece's names, and that limits the speed of reading. So a thread merely hands in its log
//! then. Before it parses its next piece, it copies the logs that are waiting, while another thread adds names.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use crate::base::store::{EdgeLog, Renumbering};

/// The log of a piece, with what its provisional numbers have become.
pub(super) struct Unjoined {
    pub(super) log: EdgeLog,
    pub(super) names: Renumbering,
    pub(super) labels: Renumbering,
}

/// The moves of the pieces that have been absorbed.
#[derive(Default)]
pub(super) struct JoinedLog {
    /// The log of the first piece, to which the others are appended.
    joined: Mutex<Option<EdgeLog>>,
    waiting: Mutex<VecDeque<Unjoined>>,
}

impl JoinedLog {
    /// Takes the log of the next piece.
    pub(super) fn hand_in(&self, piece: Unjoined) {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).push_back(piece);
    }

    /// Appends the logs that are waiting, unless another thread is doing so.
    pub(super) fn join_waiting(&self) {
        // This lock is taken first, so that the logs are appended in the order in which they leave the queue.
        let Ok(mut joined) = self.joined.try_lock() else { return };
        let next = || self.waiting.lock().unwrap_or_else(PoisonError::into_inner).pop_front();
        while let Some(Unjoined { mut log, names, labels }) = next() {
            if let Some(joined) = &mut *joined {
                names.apply(&mut log.words);
                log.labels.renumber(|entry| entry.checked_sub(1).map_or(0, |label| labels.of(label) + 1));
                joined.absorb(&log, |word| word);
            } else {
                // The numbers of the first piece are final.
                *joined = Some(log);
            }
        }
    }

    /// The log of all the pieces.
    pub(super) fn finish(self) -> EdgeLog {
        self.join_waiting();
        self.joined.into_inner().unwrap_or_else(PoisonError::into_inner).unwrap_or_default()
    }
}
