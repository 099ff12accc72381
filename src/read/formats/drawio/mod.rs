//! draw.io's files, with a graph for each page.
//!
//! This file finds the pages and unpacks them. A page is a flat list of [`cells`], and [`page`] makes a game of those.

mod cells;
mod page;

use std::io::Read;

use base64::Engine;
use cells::Cells;

use super::listing::{Context, Listing};
use super::reader::opening;
use super::xml::{self, Step};
use crate::base::error::{Result, Setting, remedy};
use crate::read::input::{Fault, Input};

pub(super) fn is_certain(input: &Input) -> Result<bool> {
    // A picture that draw.io has exported may hold the file that it was made from.
    let holds_a_file = memchr::memmem::find(&opening(input)?, b"content=\"&lt;mxfile").is_some();
    Ok(xml::root_name(input)?.is_some_and(|root| holds_a_file || matches!(&*root, "mxfile" | "mxGraphModel")))
}

pub(super) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    let mut file = File { pages: Vec::new(), room: context.options.unpacking_limit() };
    let text = context.text()?;
    file.read(&text, None, 0)?;
    // draw.io keeps a page that was added and never used.
    while file.pages.pop_if(|page| page.is_blank()).is_some() {}
    if file.pages.is_empty() {
        let remedy = remedy!["draw the game in draw.io and save it, or name another format with ", Setting::Format];
        return Err(Fault::new(0..0, "the file holds no drawing from draw.io", remedy));
    }
    let mut listings: Vec<_> =
        file.pages.iter().map(|cells| page::listing(context, cells)).collect::<Result<_, _>>()?;
    for (listing, (end, _)) in listings.iter_mut().zip(text.match_indices("</diagram>")) {
        listing.end = Some(end);
    }
    Ok(listings)
}

/// The pages that have been read so far.
struct File {
    pages: Vec<Cells>,
    /// How many more bytes they may unpack to.
    room: u64,
}

impl File {
    /// Reads the pages in `text`. If that was packed into the file, `place` is where, and `depth` how many times.
    fn read(&mut self, text: &str, place: Option<usize>, depth: usize) -> Result<(), Fault> {
        let mut packed = String::new();
        let mut diagram = None;
        let walked = xml::walk(text, |step| match step {
            Step::Open(tag) => {
                let offset = place.unwrap_or(tag.offset);
                diagram = (tag.name() == "diagram").then_some(offset);
                packed.clear();
                match (tag.name(), self.pages.last_mut()) {
                    ("svg", _) if depth == 0 => {
                        tag.get("content")?.map_or(Ok(()), |file| self.read(&file, Some(offset), 1))
                    }
                    ("mxGraphModel", _) => {
                        self.pages.push(Cells::default());
                        Ok(())
                    }
                    (_, page) => page.map_or(Ok(()), |page| page.take(&tag, offset)),
                }
            }
            Step::Text(text) => {
                packed += if diagram.is_some() { text.trim() } else { "" };
                Ok(())
            }
            Step::Close => match diagram.take() {
                Some(offset) if !packed.is_empty() && depth < 2 => {
                    self.unpack(&packed, offset).and_then(|page| self.read(&page, Some(offset), 2))
                }
                _ => Ok(()),
            },
        });
        walked.map_err(|fault| place.map_or(fault.clone(), |place| fault.moved_to(place)))
    }

    /// A packed page is its XML, escaped as for an address, then deflated, and then in Base64.
    fn unpack(&mut self, packed: &str, offset: usize) -> Result<String, Fault> {
        let damaged = |cause: String| xml::fault(offset, format!("this packed page is damaged: {cause}"));
        let packed: String = packed.split_ascii_whitespace().collect();
        let deflated = base64::prelude::BASE64_STANDARD.decode(packed).map_err(|error| damaged(error.to_string()))?;
        let mut escaped = Vec::new();
        let mut decoder = flate2::read::DeflateDecoder::new(&deflated[..]).take(self.room.saturating_add(1));
        decoder.read_to_end(&mut escaped).map_err(|error| damaged(error.to_string()))?;
        self.room = self.room.checked_sub(escaped.len() as u64).ok_or_else(|| {
            let remedy = remedy!["raise the limit with ", Setting::MaxUnpacked];
            Fault::at(offset, "the pages unpack to more than the limit", remedy).too_large()
        })?;
        let text = percent_encoding::percent_decode(&escaped).decode_utf8();
        Ok(text.map_err(|error| damaged(error.to_string()))?.into_owned())
    }
}
