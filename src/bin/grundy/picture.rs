//! Chooses the format of a diagram, hands Graphviz to the library, and writes the files.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use grundy::base::error::Note;
use grundy::write::diagram::{DiagramFormat, Graphviz};
use grundy::write::save::{Numbering, Series};
use grundy::{Diagram, Result};

use crate::draw_args::DrawArgs;
use crate::ui::{Ui, refusal};
use crate::{graphviz, output};

/// What `-T` says, else what the extension of `-o` does, else DOT.
pub fn format(given: Option<DiagramFormat>, out: Option<&Path>) -> Result<DiagramFormat> {
    let known = [("gv", DiagramFormat::Dot), ("htm", DiagramFormat::Html), ("tex", DiagramFormat::Tikz)];
    let help = "name a .dot, .svg, .png, .pdf, .tex or .html file, or pass -T";
    let format = output::choose_format(given, out, &known, "a diagram", help)?.unwrap_or(DiagramFormat::Dot);
    if is_binary(format) && output::file(out).is_none() && io::stdout().is_terminal() {
        return Err(refusal("this would write a binary file to the terminal", "name a file with -o"));
    }
    Ok(format)
}

/// Like [`format()`], for a command that draws only if `-T` or `-o` is given.
pub fn format_if_asked_for(given: Option<DiagramFormat>, out: Option<&Path>) -> Result<Option<DiagramFormat>> {
    if given.is_none() && out.is_none() { Ok(None) } else { format(given, out).map(Some) }
}

fn is_binary(format: DiagramFormat) -> bool {
    matches!(format, DiagramFormat::Png | DiagramFormat::Pdf)
}

/// Writes the content of the file for one diagram to `out`, and returns the notes on it.
pub fn render(diagram: &Diagram<'_>, format: DiagramFormat, args: &DrawArgs, out: &mut dyn Write) -> Result<Vec<Note>> {
    for (flag, is_given) in [("--standalone", args.standalone), ("--tex-labels", args.tex_labels)] {
        if is_given && format != DiagramFormat::Tikz {
            return Err(refusal(format!("{flag} is for TikZ"), "name a .tex file with -o, or pass -T tikz"));
        }
    }
    render_as(diagram, format, out)
}

/// Like [`render`], for a command that has no options for drawing.
pub fn render_as(diagram: &Diagram<'_>, format: DiagramFormat, out: &mut dyn Write) -> Result<Vec<Note>> {
    let mut warnings = Vec::new();
    let run: &mut Graphviz<'_> = &mut |dot, arguments| graphviz::run(dot, arguments, format.extension(), &mut warnings);
    // Only Graphviz writes the binary formats, so it is tried even if it seems to be missing, and the error says why.
    let uses_graphviz = is_binary(format) || (format != DiagramFormat::Dot && graphviz::version().is_some());
    let notes = diagram.render(format, uses_graphviz.then_some(run), out)?;
    Ok([warnings, notes].concat())
}

/// Writes one diagram to the file that `-o` names, or to standard output.
pub fn write(diagram: &Diagram<'_>, format: DiagramFormat, args: &DrawArgs, out: Option<&Path>, ui: &Ui) -> Result<()> {
    ui.phase("draw");
    let mut picture = Vec::new();
    ui.notes(&render(diagram, format, args, &mut picture)?);
    output::write(out, ui, |out| Ok(out.write_all(&picture)?))
}

/// Writes a file for each step of `diagram`.
pub fn write_steps(
    diagram: &mut Diagram<'_>,
    format: DiagramFormat,
    args: &DrawArgs,
    series: &Series,
) -> Result<Vec<Note>> {
    /// More steps than this are hardly meant for a lecture.
    const MOST_STEPS: usize = 200;
    let count = diagram.step_count()?;
    if count > MOST_STEPS && !args.force {
        let help = "draw a part with --depth N, or insist with --force";
        return Err(refusal(format!("--steps would write {count} files"), help));
    }
    let mut notes = series.write(count, |step, out| {
        diagram.set_step(step)?;
        render(diagram, format, args, out)
    })?;
    let paths = series.paths(count);
    notes.push(Note::new(format!("the steps are in {} to {}", paths[0].display(), paths[count - 1].display())));
    Ok(notes)
}

/// Writes the steps of `diagram` as one picture with Beamer's overlays.
pub fn write_overlays(diagram: &Diagram<'_>, format: DiagramFormat, out: Option<&Path>, ui: &Ui) -> Result<()> {
    if format != DiagramFormat::Tikz {
        return Err(refusal("--overlays is for TikZ", "name a .tex file with -o, or pass -T tikz"));
    }
    let mut warnings = Vec::new();
    let run: &mut Graphviz<'_> = &mut |dot, arguments| graphviz::run(dot, arguments, format.extension(), &mut warnings);
    let mut picture = Vec::new();
    let notes = diagram.render_overlays(graphviz::version().is_some().then_some(run), &mut picture)?;
    warnings.dedup();
    ui.notes(warnings.iter().chain(&notes));
    output::write(out, ui, |out| Ok(out.write_all(&picture)?))
}

/// The files that `--steps` writes: `-o slides.svg` gives `slides-1.svg`, `slides-2.svg` and so on.
pub fn step_files(out: Option<&Path>, format: DiagramFormat, inputs: &[&Path]) -> Result<Series> {
    let path = output::file(out)
        .ok_or_else(|| refusal("--steps writes several files", "name them with -o, as in -o slides.svg"))?;
    Ok(Series::new(path, Numbering::Steps, format.extension(), inputs))
}
