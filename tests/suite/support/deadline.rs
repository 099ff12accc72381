//! Makes work that would go on for ever fail instead.
//!
//! This measures no speed. The guards against quadratic time take a second or two, at sizes for which quadratic work
//! takes far longer than the deadline.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

pub const DEADLINE: Duration = Duration::from_secs(120);

/// Runs `work`, and panics if it has not ended by the deadline.
pub fn before_deadline<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    within(DEADLINE, work)
}

fn within<T: Send + 'static>(limit: Duration, work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = channel();
    std::thread::spawn(move || sender.send(work()).is_ok());
    match receiver.recv_timeout(limit) {
        Ok(result) => result,
        Err(RecvTimeoutError::Timeout) => panic!("the work did not end within {limit:?}"),
        Err(RecvTimeoutError::Disconnected) => panic!("the work panicked"),
    }
}

#[test]
#[should_panic(expected = "did not end")]
fn work_that_never_ends_fails() {
    within(Duration::from_millis(1), || {
        loop {
            std::thread::park();
        }
    })
}
