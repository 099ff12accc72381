//! Runs a parser that makes listings, and builds the graphs of those that are picked.

use std::borrow::Cow;

use super::Listing;
use crate::base::error::Result;
use crate::read::doubt::Remark;
use crate::read::format::Format;
use crate::read::formats::comments::{CommentSyntax, clauses_in};
use crate::read::formats::reader::{MoveWatch, ParsedGraph};
use crate::read::game::{Clauses, Wanted};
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
    pub(in crate::read) fn new(source: &'a Source, watch: &MoveWatch<'_>) -> Self {
        Self { input: source.input(), options: source.options(), is_watched: watch.is_active() }
    }

    pub(in crate::read) fn wanted(&self) -> Wanted<'_> {
        self.options.wanted()
    }

    /// The whole text, for a parser that does not stream it.
    pub(in crate::read) fn text(&self) -> Result<Cow<'a, str>, Fault> {
        let text = match self.input.all().map_err(Fault::unreadable)? {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).ok().map(Cow::from),
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::from),
        };
        text.ok_or_else(|| Fault::new(0..0, "this is not valid UTF-8", ""))
    }
}

/// Reads a format whose text `parse` turns into a listing for each graph. It must fail if the text is not UTF-8.
///
/// Checking the encoding first would cost a pass over the file, so it is checked only if the parser fails.
pub(in crate::read) fn read(
    source: &Source,
    format: Format,
    watch: &mut MoveWatch<'_>,
    parse: fn(Context<'_>) -> Result<Vec<Listing>, Fault>,
) -> Result<Vec<ParsedGraph>> {
    let mut context = Context::new(source, watch);
    let mut notes = Vec::new();
    let mut listings = parse(context);
    let decoded;
    if listings.is_err() {
        context.input.progress().check()?;
        decoded = context.input.to_utf8(&mut notes)?;
        context.input = &decoded;
        if !notes.is_empty() {
            listings = parse(context);
        }
    }
    let mut listings = listings.map_err(|fault| context.input.error(fault))?;
    source.require_picked(listings.len())?;
    if let Some(syntax) = CommentSyntax::of(format) {
        add_comments(&mut listings, context.input, syntax)?;
    }
    let mut found = Vec::new();
    for (_, mut listing) in listings.into_iter().enumerate().filter(|&(index, _)| source.picks(index)) {
        listing.remarks.splice(..0, notes.drain(..).map(Remark::from));
        found.push(listing.build(context, watch)?);
    }
    Ok(found)
}

/// Gives each graph what the comments before it and in it state. Graphs that have no known end share their comments.
fn add_comments(listings: &mut [Listing], input: &Input, syntax: CommentSyntax) -> Result<()> {
    if let Some(last) = listings.last_mut() {
        last.end = None;
    }
    let mut start = 0;
    let mut up_to_the_end = None;
    for listing in listings {
        let clauses = match (listing.end, &up_to_the_end) {
            (Some(end), _) => clauses_in(input, std::mem::replace(&mut start, end)..end, syntax)?,
            (None, Some(known)) => Clauses::clone(known),
            (None, None) => up_to_the_end.insert(clauses_in(input, start..input.len(), syntax)?).clone(),
        };
        listing.stated.absorb(clauses);
    }
    Ok(())
}
