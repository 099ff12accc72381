//! `annotate --watch`: draws a file again whenever it is saved.
//!
//! Many editors save by replacing the file, which would end a watch on the file itself. So its folder is watched.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

use grundy::base::text::printable;
use grundy::theory::compare::Difference;
use grundy::write::save::{unpacked_name, write_file};
use grundy::{Error, Result, Solution};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use twox_hash::XxHash3_64;

use crate::ui::{Ui, refusal};

/// One save can be several writes. It is taken to be over once the file has been left alone for this long.
const QUIET: Duration = Duration::from_millis(60);

/// What tells one save of a file from another.
#[derive(Clone, Copy, PartialEq)]
struct Version {
    content: u64,
    modified: Option<SystemTime>,
}

impl Version {
    /// The version that is at `path` now; `None` if no file can be read there.
    fn of(path: &Path) -> Option<Self> {
        let content = XxHash3_64::oneshot(&fs::read(path).ok()?);
        Some(Self { content, modified: fs::metadata(path).ok()?.modified().ok() })
    }
}

/// The watched file, where it is also the output.
pub struct InPlace<'a> {
    path: &'a Path,
    /// The version that is being drawn.
    version: Option<Version>,
    /// The hash of what has replaced it.
    written: Option<u64>,
}

impl InPlace<'_> {
    /// Replaces the file with what `write` writes. Fails if it has been saved again meanwhile, and then leaves it alone.
    pub fn replace<T>(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut text = Vec::new();
        let result = write(&mut text)?;
        let hash = XxHash3_64::oneshot(&text);
        // An editor asks its user about a file that has been replaced, even with the same text.
        if self.version.is_some_and(|version| version.content == hash) {
            return Ok(result);
        }
        write_file(self.path, |out| {
            out.write_all(&text)?;
            out.flush()?;
            // This comes last, so that only the renaming of the new file follows it.
            if Version::of(self.path) == self.version {
                return Ok(());
            }
            Err(refusal("the file was saved while it was being drawn", "wait for the next drawing"))
        })?;
        self.written = Some(hash);
        Ok(result)
    }
}

/// What has happened to the watched file.
#[derive(Clone, Copy, PartialEq)]
enum Signal {
    /// A program is writing it, and the system will tell when that closes it.
    Writing,
    /// It has been closed or replaced.
    Finished,
    /// Something else about it has changed.
    Touched,
}

impl Signal {
    fn of(kind: EventKind) -> Option<Self> {
        match kind {
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => Some(Self::Writing),
            EventKind::Modify(ModifyKind::Metadata(_)) => Some(Self::Touched),
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => Some(Self::Finished),
            EventKind::Access(_) => None,
            _ => Some(Self::Finished),
        }
    }
}

/// Tells of the saves of one file.
struct Saves {
    /// The watch lasts as long as this does.
    _watcher: RecommendedWatcher,
    signals: Receiver<Signal>,
}

impl Saves {
    fn of(input: &Path) -> Result<Self> {
        // If the input is a symbolic link, an editor may replace either the link or the file that it leads to.
        let paths: [PathBuf; 2] = [std::path::absolute(input)?, input.canonicalize()?];
        let names = paths.clone().map(|path| path.file_name().map(ToOwned::to_owned));
        let is_input = move |path: &PathBuf| names.iter().any(|name| name.as_deref() == path.file_name());
        let (sender, signals) = channel();
        let handler = move |event: notify::Result<Event>| {
            let signal = match event {
                Ok(event) if !event.need_rescan() => {
                    Signal::of(event.kind).filter(|_| event.paths.iter().any(&is_input))
                }
                // After an error or an overflow, a save may have been missed.
                _ => Some(Signal::Finished),
            };
            let _ = signal.map(|signal| sender.send(signal));
        };
        let cannot_watch = |error: notify::Error| {
            let error = Error::from(io::Error::other(format!("cannot watch the file: {error}")));
            error.with_help("leave out --watch").in_file(input.to_string_lossy())
        };
        let mut watcher = notify::recommended_watcher(handler).map_err(cannot_watch)?;
        let mut folders: Vec<_> = paths.iter().filter_map(|path| path.parent()?.canonicalize().ok()).collect();
        folders.dedup();
        for folder in folders {
            watcher.watch(&folder, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        }
        Ok(Self { _watcher: watcher, signals })
    }

    /// Waits until the file may have been saved. If it `is_replaced` by the drawing, its writer must have closed it.
    fn wait(&self, is_replaced: bool) -> Result<()> {
        let next = || self.signals.recv().map_err(|_| io::Error::other("the file is no longer watched"));
        let mut is_open = next()? == Signal::Writing;
        loop {
            let signal = if is_open && is_replaced { Some(next()?) } else { self.signals.recv_timeout(QUIET).ok() };
            match signal {
                None => return Ok(()),
                Some(Signal::Touched) => {}
                Some(signal) => is_open = signal == Signal::Writing,
            }
        }
    }
}

/// Calls `draw` now and after each save of `input`, until the program is stopped. It returns the solution of each graph.
pub fn run(
    input: Option<&Path>,
    output: Option<&Path>,
    ui: &Ui,
    mut draw: impl FnMut(Option<&mut InPlace<'_>>) -> Result<Vec<Solution>>,
) -> Result<()> {
    let Some(input) = input.filter(|path| path.is_file()) else {
        return Err(refusal("--watch needs a file to watch", "name one in place of a rule or a pipe"));
    };
    let output = output.ok_or_else(|| refusal("--watch needs a file to write", "name one with -o"))?;
    let is_in_place = output.canonicalize().ok() == Some(input.canonicalize()?);
    if is_in_place && unpacked_name(output) != output {
        return Err(refusal("--watch cannot annotate a packed file in place", "name another file with -o"));
    }
    let saves = Saves::of(input)?;
    ui.phases().hide();
    let [input_name, output_name] = [input, output].map(|path| printable(&path.to_string_lossy()).into_owned());
    ui.line(&format!("watching {input_name}; stop with Ctrl-C"), false);
    let mut last_with_start = Vec::new();
    loop {
        let version = Version::of(input);
        let mut in_place = InPlace { path: input, version, written: None };
        match draw(is_in_place.then_some(&mut in_place)) {
            Ok(solutions) => {
                for change in changes(&mut last_with_start, solutions) {
                    ui.line(&change, false);
                }
                ui.line(&format!("drew {output_name}"), false);
            }
            // The error is about a text that is gone, and the new one is drawn next.
            Err(_) if Version::of(input) != version => ui.line(&format!("{input_name} was saved meanwhile"), false),
            Err(error) => {
                ui.error(&error);
                ui.line(&format!("left {output_name} as it was"), false);
            }
        }
        let is_known =
            |now: Option<Version>| now == version || now.is_some_and(|now| Some(now.content) == in_place.written);
        saves.wait(is_in_place)?;
        while is_known(Version::of(input)) {
            saves.wait(is_in_place)?;
        }
    }
}

/// A line for each graph whose winner or score is not that of its solution among the `earlier`, which it then replaces.
///
/// A graph that is half drawn may have no clear start, and so no winner. It is passed over.
fn changes(earlier: &mut Vec<Option<Solution>>, solutions: Vec<Solution>) -> Vec<String> {
    let has_several = solutions.len() > 1;
    earlier.resize(solutions.len(), None);
    let mut lines = Vec::new();
    for (number, (earlier, new)) in (1..).zip(earlier.iter_mut().zip(solutions)) {
        if new.graph().start().is_some()
            && let Some(old) = earlier.replace(new.clone())
            && let Some(change) = change(&Difference::new(&old, &new))
        {
            lines.push(if has_several { format!("in graph {number}, {change}") } else { change });
        }
    }
    lines
}

fn change(difference: &Difference) -> Option<String> {
    if let (Some(true), [Some(before), Some(now)]) = (difference.has_other_score(), difference.scores()) {
        return Some(format!("the score changed from {before} to {now}"));
    }
    match (difference.has_other_winner()?, difference.outcomes()) {
        (false, _) => None,
        (true, [before, Some(now)]) if before != Some(now) => {
            Some(format!("the winner changed: now {}", now.verdict()))
        }
        (true, _) => Some("the winner changed, since the other player now begins".to_owned()),
    }
}
