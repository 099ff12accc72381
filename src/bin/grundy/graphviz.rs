//! Runs Graphviz. The library never runs another program, so that is done here.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use grundy::base::error::Note;
use grundy::base::text::printable;
use grundy::write::diagram::INSTALL_GRAPHVIZ;
use grundy::{Error, Result};

/// The first argument by which this program is told to turn into Graphviz.
#[cfg(target_os = "linux")]
const BECOME_GRAPHVIZ: &str = "--become-graphviz";

/// The command that starts Graphviz. On Linux it is one that ends when this process does, even by a kill.
///
/// Only a process itself can ask for that. So a copy of this program is started, which asks and then turns into Graphviz.
fn command() -> Command {
    #[cfg(target_os = "linux")]
    if version().is_some() && std::path::Path::new("/proc/self/exe").exists() {
        let mut command = Command::new("/proc/self/exe");
        command.args([BECOME_GRAPHVIZ, &std::process::id().to_string()]);
        return command;
    }
    Command::new("dot")
}

/// If this process is such a copy, it does not return.
#[cfg(target_os = "linux")]
pub fn take_over_if_asked() {
    use std::os::unix::process::{CommandExt, parent_id};

    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == BECOME_GRAPHVIZ) {
        // If the request is refused, Graphviz still draws.
        let _ = rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
        // The parent may have ended before the request was made.
        if arguments.next().is_some_and(|parent| parent == *parent_id().to_string()) {
            eprintln!("`dot` cannot be run: {}", Command::new("dot").args(arguments).exec());
        }
        std::process::exit(2);
    }
}

/// What Graphviz says its version is; `None` if it is not installed. It is asked once.
pub fn version() -> Option<Vec<u8>> {
    static VERSION: LazyLock<Option<Vec<u8>>> =
        LazyLock::new(|| match Command::new("dot").arg("-V").stdin(Stdio::null()).output() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            // Any other failure is reported when a picture is asked of it.
            output => Some(output.map(|output| output.stderr).unwrap_or_default()),
        });
    VERSION.clone()
}

/// Runs Graphviz on `dot`, for a file with this extension. What it complains of becomes warnings, or the details of the error.
pub fn run(dot: &[u8], arguments: &[&str], extension: &str, notes: &mut Vec<Note>) -> Result<Vec<u8>> {
    let spawned = command().args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut graphviz = spawned.map_err(|error| {
        let kind = extension.to_uppercase();
        let cause = Error::from(error);
        Error::from(io::Error::other(format!("{kind} needs Graphviz, whose `dot` cannot be run: {cause}")))
            .with_help(format!("{INSTALL_GRAPHVIZ}, or write SVG"))
    })?;
    let input = graphviz.stdin.take();
    let done = std::thread::scope(|scope| {
        // If Graphviz stops reading, its exit status tells why.
        scope.spawn(|| input.map(|mut input| input.write_all(dot)));
        graphviz.wait_with_output()
    })?;
    let said = String::from_utf8_lossy(&done.stderr);
    let said: Vec<String> =
        said.lines().filter(|line| !line.trim().is_empty()).take(5).map(|line| printable(line).into_owned()).collect();
    if !done.status.success() || done.stdout.is_empty() {
        let error = Error::from(io::Error::other(format!("Graphviz failed ({})", done.status)));
        return Err(error.with_details(said).with_help("check -K and the drawing's own labels, or write DOT"));
    }
    // Laying out and drawing are two runs, which may both complain of the same thing.
    for warning in said.into_iter().map(|line| Note::warning(format!("Graphviz: {line}"))) {
        if !notes.contains(&warning) {
            notes.push(warning);
        }
    }
    Ok(done.stdout)
}
