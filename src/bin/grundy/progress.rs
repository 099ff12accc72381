//! Times the phases of the work, and shows them on a terminal once it has taken a second.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use grundy::base::progress::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
struct State {
    done: Vec<(&'static str, Duration)>,
    current: Option<(&'static str, Instant)>,
    /// The first phase makes the bar but keeps it hidden. A timer shows it if the work goes on long enough.
    bar: Option<ProgressBar>,
    may_show: bool,
}

pub struct Phases {
    state: Mutex<State>,
    itself: Weak<Self>,
}

impl Phases {
    pub fn new(may_show: bool) -> Arc<Self> {
        Arc::new_cyclic(|itself| Self {
            state: Mutex::new(State { may_show, ..State::default() }),
            itself: itself.clone(),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Begins a phase that counts files, whose bar shows at once.
    pub fn count_files(&self, files: usize) {
        self.begin("batch", "{bar:30} {pos}/{len} files, {eta} left {prefix}", files as u64);
        self.show();
    }

    fn begin(&self, name: &'static str, template: &str, length: u64) {
        let mut state = self.state();
        state.end_phase();
        state.current = Some((name, Instant::now()));
        if !state.may_show {
            return;
        }
        let bar = state.bar.get_or_insert_with(|| {
            let phases = self.itself.clone();
            std::thread::spawn(move || {
                std::thread::sleep(PATIENCE);
                if let Some(phases) = phases.upgrade() {
                    phases.show();
                }
            });
            ProgressBar::hidden()
        });
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
        bar.set_length(length);
        bar.set_position(0);
        bar.set_message(name);
        bar.set_prefix("");
    }

    fn show(&self) {
        if let Some(bar) = self.state().bar.as_ref().filter(|bar| bar.is_hidden()) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    }

    /// Takes the bar away for good, since results are about to be written to the terminal.
    pub fn hide(&self) {
        let mut state = self.state();
        state.may_show = false;
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Runs `print` with the bar out of its way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let bar = self.state().bar.clone();
        match bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// The time spent in each kind of phase, and their total.
    pub fn finish(&self) -> Vec<(&'static str, Duration)> {
        self.hide();
        let mut state = self.state();
        state.end_phase();
        let total = state.done.iter().map(|&(_, time)| time).reduce(|a, b| a + b);
        state.done.drain(..).chain(total.map(|total| ("total", total))).collect()
    }
}

impl State {
    fn end_phase(&mut self) {
        let Some((name, start)) = self.current.take() else { return };
        match self.done.iter_mut().find(|(known, _)| *known == name) {
            Some((_, time)) => *time += start.elapsed(),
            None => self.done.push((name, start.elapsed())),
        }
    }
}

impl Progress for Phases {
    fn phase(&self, name: &'static str, bytes: Option<u64>) {
        let template = if bytes.is_some() {
            "{spinner} {msg} {bar:30} {percent}% {elapsed}"
        } else {
            "{spinner} {msg} {elapsed} {prefix}"
        };
        self.begin(name, template, bytes.unwrap_or(0));
    }

    fn status(&self, words: &str) {
        if let Some(bar) = &self.state().bar {
            bar.set_prefix(words.to_owned());
        }
    }

    fn advance(&self, amount: u64) {
        if let Some(bar) = &self.state().bar {
            bar.inc(amount);
        }
    }
}
