//! Runs a parser that makes listings, on a text that is loaded whole or on one that it streams.

use super::Listing;
use crate::base::error::{Note, Result};
use crate::read::formats::reader::{Found, Watch};
use crate::read::game::Wanted;
use crate::read::input::{Fault, Input};
use crate::read::options::ReadOptions;
use crate::read::source::Source;

/// What a parser is given.
#[derive(Clone, Copy)]
pub(in crate::read) struct Context<'a> {
    pub(in crate::read) input: &'a Input,
    pub(in crate::read) options: &'a ReadOptions,
    /// Whether the place of each move is wanted, for an error.
    pub(super) is_watched: bool,
}

impl<'a> Context<'a> {
    fn new(input: &'a Input, source: &'a Source, watch: &Watch<'_>) -> Self {
        Self { input, options: source.options(), is_watched: watch.is_active() }
    }

    pub(in crate::read) fn wanted(&self) -> Wanted<'_> {
        self.options.wanted()
    }
}

/// Reads a format whose whole text `parse` turns into a listing for each graph.
pub(in crate::read) fn read(
    source: &Source,
    watch: &mut Watch<'_>,
    parse: impl FnOnce(Context<'_>, &str) -> Result<Vec<Listing>, Fault>,
) -> Result<Vec<Found>> {
    let mut notes = Vec::new();
    let input = source.input().to_utf8(&mut notes)?;
    let context = Context::new(&input, source, watch);
    let listings = parse(context, &String::from_utf8_lossy(&input.all()?)).map_err(|fault| input.error(fault))?;
    build_picked(source, context, listings, watch, notes)
}

/// Like [`read`], for a parser that reads the text by itself. It must fail if that is not UTF-8.
///
/// Checking the encoding first would cost a pass over the file, so it is checked only if the parser fails.
pub(in crate::read) fn read_streaming(
    source: &Source,
    watch: &mut Watch<'_>,
    parse: impl Fn(Context<'_>) -> Result<Vec<Listing>, Fault>,
) -> Result<Vec<Found>> {
    let mut input = source.input().clone();
    let mut notes = Vec::new();
    let mut listings = parse(Context::new(&input, source, watch));
    if listings.is_err() {
        input = input.to_utf8(&mut notes)?;
        if !notes.is_empty() {
            listings = parse(Context::new(&input, source, watch));
        }
    }
    let listings = listings.map_err(|fault| input.error(fault))?;
    build_picked(source, Context::new(&input, source, watch), listings, watch, notes)
}

/// The games of those `listings` that the source picks. The first gets the `notes`.
fn build_picked(
    source: &Source,
    context: Context<'_>,
    listings: Vec<Listing>,
    watch: &mut Watch<'_>,
    mut notes: Vec<Note>,
) -> Result<Vec<Found>> {
    source.require_picked(listings.len())?;
    let mut found = Vec::new();
    for (_, listing) in listings.into_iter().enumerate().filter(|&(index, _)| source.picks(index)) {
        let (graph, describer) = listing.build(context, watch, &mut notes)?;
        let (graph, statements) = describer.describe(graph)?;
        found.push(Found { statements, ..Found::new(graph, std::mem::take(&mut notes), context.input.clone()) });
    }
    Ok(found)
}
