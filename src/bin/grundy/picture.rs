//! Turns a diagram into the content of a file: DOT, a picture, TikZ or a page.
//!
//! Without Graphviz, SVG, TikZ and pages use the library's own layout.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use grundy::base::error::Note;
use grundy::write::save::{Numbering, Series};
use grundy::{Diagram, Result};
use strum::{IntoStaticStr, VariantArray};

use crate::draw_args::DrawArgs;
use crate::graphviz::{self, INSTALL};
use crate::output;
use crate::ui::{Ui, refusal};

/// The kind of file that a diagram is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Dot,
    Svg,
    Png,
    Pdf,
    Html,
    Tikz,
}

impl Kind {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Dot => "dot",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Html => "html",
            Self::Tikz => "tex",
        }
    }

    /// Like [`Self::choose`], for a command that draws only if `-T` or `-o` is given.
    pub fn if_asked_for(given: Option<Self>, output: Option<&Path>) -> Result<Option<Self>> {
        if given.is_none() && output.is_none() { Ok(None) } else { Self::choose(given, output).map(Some) }
    }

    /// What `-T` says, else what the extension of `-o` does, else DOT.
    pub fn choose(given: Option<Self>, output: Option<&Path>) -> Result<Self> {
        let known = [("gv", Self::Dot), ("htm", Self::Html), ("tex", Self::Tikz)];
        let help = "name a .dot, .svg, .png, .pdf, .tex or .html file, or pass -T";
        let kind = output::choose_format(given, output, &known, "a diagram", help)?.unwrap_or(Self::Dot);
        if matches!(kind, Self::Png | Self::Pdf) && output::file(output).is_none() && io::stdout().is_terminal() {
            return Err(refusal("this would write a binary file to the terminal", "name a file with -o"));
        }
        Ok(kind)
    }
}

/// The content of the file for one diagram.
pub fn render(diagram: &Diagram<'_>, kind: Kind, args: &DrawArgs, notes: &mut Vec<Note>) -> Result<Vec<u8>> {
    if args.standalone && kind != Kind::Tikz {
        return Err(refusal("--standalone is for TikZ", "name a .tex file with -o, or pass -T tikz"));
    } else if kind == Kind::Dot {
        return diagram.to_dot(notes);
    } else if !args.force {
        diagram.require_drawable(kind == Kind::Html)?;
    }
    let has_graphviz = graphviz::version().is_some() || matches!(kind, Kind::Png | Kind::Pdf);
    let simplified = || {
        Note::new("Graphviz is not installed, so the picture is simplified: no ranks, ports, engines or special shapes")
            .with_help(INSTALL)
    };
    let mut graphviz = |dot: &[u8], format: &str| graphviz::run(dot, &[format!("-T{format}")], kind.extension(), notes);
    if kind == Kind::Html {
        let page = if has_graphviz { diagram.to_page_with(graphviz) } else { diagram.to_simple_page() };
        notes.extend((!has_graphviz).then(simplified).into_iter().chain(diagram.page_warning()));
        return page.map(String::into_bytes);
    }
    let figure = if has_graphviz { diagram.lay_out_with(&mut graphviz) } else { diagram.lay_out() }?;
    notes.extend(figure.is_simplified().then(simplified).filter(|note| !notes.contains(note)));
    match kind {
        Kind::Tikz => {
            let tikz = figure.to_tikz(args.standalone)?;
            // pdfLaTeX knows the Latin alphabets and common punctuation.
            if tikz.contains(|c: char| c.is_alphabetic() && c > '\u{24f}') {
                let note = Note::new("some names are in a script that pdfLaTeX shows only as codes");
                notes.extend(
                    Some(note.with_help("use LuaLaTeX or XeLaTeX, with a font that has it"))
                        .filter(|it| !notes.contains(it)),
                );
            }
            Ok(tikz.into_bytes())
        }
        _ if !has_graphviz => Ok(figure.to_svg().into_bytes()),
        Kind::Svg => {
            Ok(figure.to_svg_with(|dot, _| graphviz::run(dot, &["-Tsvg".to_owned()], "svg", notes))?.into_bytes())
        }
        _ => {
            let resolution = (kind == Kind::Png && !figure.sets_resolution()).then(|| "-Gdpi=144".to_owned());
            let arguments: Vec<_> = [format!("-T{}", kind.extension())].into_iter().chain(resolution).collect();
            graphviz::run(&figure.to_dot(), &arguments, kind.extension(), notes)
        }
    }
}

/// Writes one diagram to the file that `-o` names, or to standard output.
pub fn write(diagram: &Diagram<'_>, kind: Kind, args: &DrawArgs, out: Option<&Path>, ui: &Ui) -> Result<()> {
    ui.phase("draw");
    let mut notes = Vec::new();
    let picture = render(diagram, kind, args, &mut notes)?;
    ui.notes(&notes);
    output::write(out, ui, |out| Ok(out.write_all(&picture)?))
}

/// Writes a file for each step of `diagram`.
pub fn write_steps(diagram: &mut Diagram<'_>, kind: Kind, args: &DrawArgs, series: &Series) -> Result<Vec<Note>> {
    /// More steps than this are hardly meant for a lecture.
    const MOST_STEPS: usize = 200;
    let count = diagram.step_count()?;
    if count > MOST_STEPS && !args.force {
        return Err(refusal(
            format!("--steps would write {count} files"),
            "draw a part with --depth N, or insist with --force",
        ));
    }
    let mut notes = series.write(count, |step, out| {
        diagram.set_step(step)?;
        render_into(diagram, kind, args, out)
    })?;
    let paths = series.paths(count);
    notes.push(Note::new(format!("the steps are in {} to {}", paths[0].display(), paths[count - 1].display())));
    Ok(notes)
}

/// The files that `--steps` writes: `-o slides.svg` gives `slides-1.svg`, `slides-2.svg` and so on.
pub fn step_files(out: Option<&Path>, kind: Kind, inputs: &[&Path]) -> Result<Series> {
    let path = output::file(out)
        .ok_or_else(|| refusal("--steps writes several files", "name them with -o, as in -o slides.svg"))?;
    Ok(Series::new(path, Numbering::Steps, kind.extension(), inputs))
}

/// Writes the content of the file for one diagram to `out`, and returns the notes on it.
pub fn render_into(diagram: &Diagram<'_>, kind: Kind, args: &DrawArgs, out: &mut dyn Write) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    out.write_all(&render(diagram, kind, args, &mut notes)?)?;
    Ok(notes)
}
