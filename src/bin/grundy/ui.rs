//! Everything that goes to standard error: errors, notes and progress.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use grundy::Error;
use grundy::base::error::{ErrorKind, Message, Note};
use grundy::base::progress::{Progress, Reporter};
use grundy::base::text::printable;

use crate::args::GlobalArgs;
use crate::flags;
use crate::progress::Phases;

/// The error for arguments that cannot be followed, with what to do instead.
pub fn refusal(cause: impl Into<String>, help: &str) -> Error {
    Error::new(ErrorKind::Input, cause).with_help(help)
}

/// Standard error, as the general flags have set it up.
pub struct Ui {
    is_quiet: bool,
    shows_timings: bool,
    color: ColorChoice,
    phases: Arc<Phases>,
}

impl Ui {
    pub fn new(args: &GlobalArgs) -> Self {
        let color = match args.color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        let phases = Phases::new(!args.quiet && io::stderr().is_terminal());
        Self { is_quiet: args.quiet, shows_timings: args.timings, color, phases }
    }

    pub fn reporter(&self) -> Reporter {
        Reporter::new(self.phases.clone())
    }

    pub fn phase(&self, name: &'static str) {
        self.phases.phase(name, None);
    }

    pub fn phases(&self) -> &Phases {
        &self.phases
    }

    pub fn error(&self, error: &Error) {
        self.report(Level::ERROR, error.clone().reworded(flags::word).message());
    }

    pub fn notes<'a>(&self, notes: impl IntoIterator<Item = &'a Note>) {
        if self.is_quiet {
            return;
        }
        for note in notes {
            let note = note.clone().reworded(flags::word);
            self.report(if note.is_warning { Level::WARNING } else { Level::NOTE }, &note.message);
        }
    }

    /// A line that `--quiet` hides unless it `must_show`.
    pub fn line(&self, text: &str, must_show: bool) {
        if must_show || !self.is_quiet {
            self.print(text);
        }
    }

    /// Ends the last phase, and prints the timings if they were asked for.
    pub fn finish(&self) {
        let timings = self.phases.finish();
        if self.shows_timings {
            for (name, time) in timings {
                self.print(&format!("{name:<8}{:>9.1} ms", time.as_secs_f64() * 1e3));
            }
        }
    }

    fn print(&self, text: &str) {
        // If standard error is closed, there is nowhere left to say so.
        let _ = self.phases.suspend(|| writeln!(AutoStream::new(io::stderr().lock(), self.color), "{text}"));
    }

    /// Any part of a message may hold a user's text, such as the name of a file, so each is made printable here.
    fn report(&self, level: Level<'static>, message: &Message) {
        let title = message.place() + &message.text;
        let mut group = Group::with_title(level.primary_title(printable(&title)));
        if let Some(at) = &message.location {
            let highlight = AnnotationKind::Primary.span(at.highlight.clone());
            group = group.element(Snippet::source(&at.excerpt).line_start(at.line).annotation(highlight));
        }
        group = group.elements(message.details.iter().map(|detail| Level::NOTE.no_name().message(printable(detail))));
        let advice = message.remedy.lines(flags::word);
        group = group.elements(advice.iter().map(|line| Level::HELP.message(printable(line).into_owned())));
        let mut lines: Vec<_> = Renderer::styled().render(&[group]).lines().map(str::to_owned).collect();
        // With no snippet, the gutter under the title would be an empty line.
        if message.location.is_none() && lines.len() > 2 {
            lines.remove(1);
        }
        self.print(&lines.join("\n"));
    }
}
