//! Turns a diagram into the content of a file: DOT, a picture or a page.
//!
//! The library never runs another program, so Graphviz is run here. Without it, SVG and pages use the library's own layout.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use clap::ValueEnum;
use grundy::{Diagram, Error, ErrorKind, Note, Result, printable};

use crate::args::DrawArgs;
use crate::output;

const INSTALL: &str = "install Graphviz (apt install graphviz, brew install graphviz, or graphviz.org/download)";

/// The kind of file that a diagram is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Dot,
    Svg,
    Png,
    Pdf,
    Html,
}

impl Kind {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Dot => "dot",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Html => "html",
        }
    }

    /// What `-T` says, else what the extension of `-o` does, else DOT.
    pub fn choose(given: Option<Self>, output: Option<&Path>) -> Result<Self> {
        let kind = match (given, output::extension(output).as_deref()) {
            (Some(kind), _) => kind,
            (None, Some("htm")) => Self::Html,
            (
                None,
                Some(
                    other @ ("jpg" | "jpeg" | "gif" | "webp" | "bmp" | "tif" | "tiff" | "eps" | "ps" | "tex" | "csv"
                    | "tsv" | "json" | "graphml" | "gz"),
                ),
            ) => {
                return Err(Error::new(ErrorKind::Input, format!("a diagram cannot be written as .{other}"))
                    .with_help("name a .dot, .svg, .png, .pdf or .html file, or pass -T"));
            }
            (None, extension) => {
                extension.and_then(|extension| Self::from_str(extension, true).ok()).unwrap_or(Self::Dot)
            }
        };
        if matches!(kind, Self::Png | Self::Pdf) && output::file(output).is_none() && io::stdout().is_terminal() {
            return Err(Error::new(ErrorKind::Input, "this would write a binary file to the terminal")
                .with_help("name a file with -o"));
        }
        Ok(kind)
    }
}

/// The content of the file for one diagram.
pub fn render(diagram: &Diagram<'_>, kind: Kind, args: &DrawArgs, notes: &mut Vec<Note>) -> Result<Vec<u8>> {
    if kind != Kind::Dot && !args.force {
        diagram.require_drawable(kind == Kind::Html)?;
    }
    let engine = args.engine.as_deref();
    match kind {
        Kind::Dot => diagram.to_dot(notes),
        Kind::Svg | Kind::Html if graphviz_version().is_none() => {
            let text = "Graphviz is not installed, so the picture is simplified: no clusters, ranks, ports, engines or special shapes";
            notes.push(Note::new(text).with_help(INSTALL));
            if kind == Kind::Svg { diagram.to_svg() } else { diagram.to_simple_page() }.map(String::into_bytes)
        }
        Kind::Html => diagram.to_page(|dot| lay_out(dot, Kind::Svg, engine, notes)).map(String::into_bytes),
        _ => lay_out(&diagram.to_dot(notes)?, kind, engine, notes),
    }
}

/// What Graphviz says its version is; `None` if it is not installed. It is asked once.
pub fn graphviz_version() -> Option<Vec<u8>> {
    static VERSION: LazyLock<Option<Vec<u8>>> =
        LazyLock::new(|| match Command::new("dot").arg("-V").stdin(Stdio::null()).output() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            // Any other failure is reported when a picture is asked of it.
            output => Some(output.map(|output| output.stderr).unwrap_or_default()),
        });
    VERSION.clone()
}

/// Runs Graphviz on `dot`. What it complains of becomes warnings, or the details of the error.
fn lay_out(dot: &[u8], kind: Kind, engine: Option<&str>, notes: &mut Vec<Note>) -> Result<Vec<u8>> {
    let mut command = Command::new("dot");
    command.arg(format!("-T{}", kind.extension())).args(engine.map(|engine| format!("-K{engine}")));
    command.args((kind == Kind::Png).then_some("-Gdpi=144"));
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut graphviz = spawned.map_err(|error| {
        let (kind, cause) = (kind.extension().to_uppercase(), Error::from(error));
        Error::from(io::Error::other(format!("{kind} needs Graphviz, whose `dot` cannot be run: {cause}")))
            .with_help(format!("{INSTALL}, or write SVG"))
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
    notes.extend(said.into_iter().map(|line| Note::warning(format!("Graphviz: {line}"))));
    Ok(done.stdout)
}
