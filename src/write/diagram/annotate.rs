//! Writes a whole file of annotated DOT, or takes the marks out of one.
//!
//! A file may hold several graphs, text between them, a byte order mark and any encoding. All of that is written back
//! as it was, so that the file differs from the author's only by its marks.

use std::io::Write;

use super::Diagram;
use super::drawn::Drawn;
use super::options::DiagramOptions;
use crate::base::error::{Error, Note, Result, Setting, remedy};
use crate::read::dot::splice::{copy, unmarked};
use crate::read::dot::{Detail, Graphs};
use crate::read::game::{Game, MARKS, parse_options};
use crate::read::input::Input;
use crate::read::{Format, Source};
use crate::theory::solve::Solution;

/// Writes `game` as DOT in which every position shows its value. A DOT file keeps all its text.
///
/// ```
/// let game = grundy::Source::from_bytes("tiny.dot", "digraph { b -> a }", &Default::default())?.read()?;
/// let mut dot = Vec::new();
/// grundy::annotate(&game, &game.solve()?, &mut dot)?;
/// assert!(String::from_utf8_lossy(&dot).contains("b [grundy=1, outcome=N"));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn annotate(game: &Game, solution: &Solution, out: &mut dyn Write) -> Result<Vec<Note>> {
    annotate_all(&[Diagram::new(game, solution, &DiagramOptions::default())?], out)
}

/// Writes diagrams as one DOT file. Those of one DOT file, in order, keep its encoding and its other graphs.
pub fn annotate_all(diagrams: &[Diagram<'_>], out: &mut dyn Write) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    let Some((file, graphs)) = graphs_of_one_file(diagrams) else {
        for diagram in diagrams {
            notes.extend(diagram.write_dot(out)?);
        }
        return Ok(notes);
    };
    if file.storage().is_utf16() {
        notes.push(
            Note::warning("the output is UTF-16 like the input, and Graphviz does not read that")
                .with_remedy(remedy!["save the input as UTF-8, or ask for a picture with ", Setting::Output]),
        );
    }
    write_as_stored(file, out, |out| {
        // Graphviz takes a byte order mark for part of a word that touches it.
        let starts_with_word = graphs[0].place.start == 0 && graphs[0].input.slice(0..1)?[0].is_ascii_alphabetic();
        if file.storage().is_utf8() && file.storage().mark_len > 0 && starts_with_word {
            write!(out, "{}this keeps the byte order mark apart*/", MARKS.remark)?;
        }
        let mut copied = 0;
        for (diagram, graph) in diagrams.iter().zip(&graphs) {
            copy(file, copied..graph.place.start, out)?;
            notes.extend(diagram.write_dot(out)?);
            copied = graph.place.end;
        }
        copy(file, copied..file.len(), out)
    })?;
    Ok(notes)
}

/// The file and the drawing of each diagram, if they are all whole graphs of one file, in its order.
fn graphs_of_one_file<'a>(diagrams: &'a [Diagram<'_>]) -> Option<(&'a Input, Vec<&'a Drawn>)> {
    let mut first_file = None;
    let mut graphs = Vec::<&Drawn>::new();
    for diagram in diagrams {
        let (game, _, Some(drawn)) = diagram.marked_in_place()? else { return None };
        let (file, _) = game.dot_origin()?;
        let follows_last = graphs.last().is_none_or(|last| last.place.end <= drawn.place.start);
        (first_file.get_or_insert(file).is_same(file) && follows_last).then(|| graphs.push(drawn))?;
    }
    Some((first_file?, graphs))
}

/// Writes a DOT file without the marks that annotation added: the user's own text, byte for byte.
pub fn strip(source: &Source, out: &mut dyn Write) -> Result<()> {
    if source.format() != Format::Dot {
        return Err(Error::input("only a DOT file has marks to strip")
            .with_help("give the annotated file")
            .in_file(source.name()));
    }
    let file = source.input();
    let mut graphs = Graphs::new(file, 0, parse_options(Detail::Structure, false));
    let mut marks = Vec::new();
    while let Some(drawing) = graphs.next_drawing()? {
        marks.extend(drawing.marks);
    }
    write_as_stored(file, out, |out| Ok(out.write_all(&unmarked(file, 0..file.len(), &marks)?)?))
}

/// Passes on what `write` writes, in the encoding of `file` and after any byte order mark that it has.
fn write_as_stored(file: &Input, out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let storage = file.storage();
    let mut text = if storage.mark_len > 0 { "\u{feff}".into() } else { Vec::new() };
    if storage.is_utf8() {
        out.write_all(&text)?;
        return write(out);
    }
    write(&mut text)?;
    Ok(out.write_all(&storage.encode(&text))?)
}
