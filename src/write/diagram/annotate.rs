//! Writes a whole file of annotated DOT, or takes the marks out of one.
//!
//! A file may hold several graphs, text between them, a byte order mark and any encoding. All of that is written back
//! as it was, so that the file differs from the author's only by its marks.

use std::io::Write;

use super::component::ShownGame;
use super::dot::flat::{self, Purpose};
use super::dot::whole::{self, StatedPlay};
use super::drawn::Drawn;
use super::options::{DiagramOptions, Layout, Medium};
use super::scene::{Footer, Scene, WholeGame};
use super::subject::Subject;
use super::{Diagram, layout, size};
use crate::base::error::{Error, Note, Result, Setting, remedy};
use crate::read::dot::{Detail, Graphs, ListBuffer};
use crate::read::game::{Game, MARKS, PlayStatement, parse_options};
use crate::read::input::Input;
use crate::read::{Format, Source};
use crate::theory::graph::Play;
use crate::theory::solve::Solution;
use crate::write::dot::splice::copy;
use crate::write::stored_play::StoredPlay;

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
            copy(file, copied..graph.place.start, &[], out)?;
            notes.extend(diagram.write_dot(out)?);
            copied = graph.place.end;
        }
        copy(file, copied..file.len(), &[], out)
    })?;
    Ok(notes)
}

impl Diagram<'_> {
    /// The game, if its DOT is its author's text or its plain DOT with marks added, and is not written afresh.
    fn marked_in_place(&self) -> Option<(&Game, &ShownGame)> {
        let Subject::Game(game, shown @ ShownGame { view: None, .. }) = &self.subject else { return None };
        let DiagramOptions { flat, blank, layout, .. } = self.options;
        (!flat
            && !blank
            && layout == Layout::Auto
            && self.top_level.is_none()
            && self.difference.is_none()
            && self.marking.is_none())
        .then_some((game, shown))
    }

    /// Writes this one graph, and returns the notes on it.
    pub(super) fn write_dot(&self, out: &mut dyn Write) -> Result<Vec<Note>> {
        let request = self.request(Medium::Dot);
        let Some((source, game)) = self.marked_in_place() else {
            let mut scene = self.subject.scene(request)?;
            self.state_play(&mut scene)?;
            out.write_all(&afresh(&scene, Purpose::File))?;
            return Ok(Vec::new());
        };
        let graph = game.solution.graph();
        let restated = source.restated(game.solution.play(), true);
        // Stripping must leave what the author stated, and what gives the scores and players on the nodes their meaning.
        let is_lasting = graph.has_players() || (source.file_name().is_some() && restated.is_empty());
        let mut play = ListBuffer::default();
        play.set_all(&match game.drawn {
            Some(_) => restated,
            None => StoredPlay::of_bare(graph, game.solution.play()).statement().attributes(),
        });
        let play = StatedPlay { attributes: play, is_lasting };
        // A built-in game that is small enough for a picture gets the layout that suits it. It is drawn first and then
        // annotated, so that it can be edited and annotated again like any other drawing.
        let is_small = graph.position_count() <= size::MOST_POSITIONS && graph.move_count() <= size::MOST_MOVES;
        if graph.recipe().is_some() && is_small && !graph.has_players() {
            let scene = self.subject.scene(request)?;
            let drawn = Drawn::of_text(afresh(&scene, Purpose::Unmarked))?;
            let whole = WholeGame::new(game, Some(&drawn), request);
            // Its nodes now have places, on which their marks depend.
            let footer = Footer { legend: whole.footer().legend, ..scene.footer };
            return whole::write(&whole, &footer, &play, out);
        }
        let whole = WholeGame::new(game, game.drawn.as_deref(), request);
        whole::write(&whole, &whole.footer(), &play, out)
    }

    /// Makes a scene that is written afresh state its play.
    fn state_play(&self, scene: &mut Scene) -> Result<()> {
        let components = self.subject.components(&self.options, Medium::Dot)?;
        let mut statement = PlayStatement::default();
        match (&self.subject, &mut scene.panels[..]) {
            // The nodes keep their author's attributes, and so are read by the options that the author's were read by.
            (Subject::Game(game, ShownGame { solution, drawn: Some(_), .. }), [only])
                if self.options.layout == Layout::Auto && !solution.graph().has_players() =>
            {
                only.canvas.set_all(&game.restated(solution.play(), false));
            }
            (Subject::Game(_, game), [only]) => statement = only.store_play(game, game.solution.play()),
            (Subject::Game(..), _) => {}
            (Subject::Sum(sum), panels) => {
                let misere = sum.answer.method.is_misere().then_some(Play::Misere);
                statement.options.play = misere;
                for (panel, component) in panels.iter_mut().zip(&components) {
                    let Some(game) = component.game() else { continue };
                    let own = panel.store_play(game, misere.unwrap_or(game.solution.play()));
                    // A game with players is the only one of its sum, and all others state no more than the play.
                    if !own.is_empty() {
                        statement = own;
                    }
                }
            }
        }
        if !statement.is_empty() {
            let canvas = if let [only] = &mut scene.panels[..] { &mut only.canvas } else { &mut scene.canvas };
            canvas.retain(|key, _| !PlayStatement::has_key(key));
            canvas.set_all(&statement.attributes());
        }
        Ok(())
    }
}

/// A scene as DOT that is written afresh. If it is one game whose arrangement gives its places, it has those.
fn afresh(scene: &Scene, purpose: Purpose) -> Vec<u8> {
    let placement = if let [only] = &scene.panels[..] { layout::by_arrangement(only) } else { None };
    flat::write(scene, placement.as_ref(), purpose)
}

/// The file and the drawing of each diagram, if they are all whole graphs of one file, in its order.
fn graphs_of_one_file<'a>(diagrams: &'a [Diagram<'_>]) -> Option<(&'a Input, Vec<&'a Drawn>)> {
    let mut first_file = None;
    let mut graphs = Vec::<&Drawn>::new();
    for diagram in diagrams {
        let (game, ShownGame { drawn: Some(drawn), .. }) = diagram.marked_in_place()? else { return None };
        let (file, _) = game.dot_origin()?;
        let follows_last = graphs.last().is_none_or(|last| last.place.end <= drawn.place.start);
        if !first_file.get_or_insert(file).is_same(file) || !follows_last {
            return None;
        }
        graphs.push(drawn);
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
    let mut graphs = Graphs::new(file, 0, parse_options(Detail::Structure));
    let mut marks = Vec::new();
    while let Some(drawing) = graphs.next_drawing()? {
        marks.extend(drawing.marks);
    }
    write_as_stored(file, out, |out| copy(file, 0..file.len(), &marks, out))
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
