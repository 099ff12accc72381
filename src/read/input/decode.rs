//! From the bytes of a file to its text: gzip, byte order marks and encodings.
//!
//! Annotation writes a file back as it was stored, so how it was stored is remembered, as a [`Storage`].

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;

use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};

/// How a file's text was stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Storage {
    pub(crate) encoding: &'static Encoding,
    /// The length of the byte order mark, if there was one.
    pub(crate) mark_len: usize,
}

impl Storage {
    pub(super) const PLAIN: Self = Self { encoding: UTF_8, mark_len: 0 };

    /// The storage that a byte order mark shows, else the encoding called `label`, else UTF-16 or UTF-8.
    pub(crate) fn detect(bytes: &[u8], label: Option<&str>) -> Result<Self> {
        if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
            return Err(Error::input("the file is in UTF-32").with_help("save it as UTF-8"));
        }
        if let Some((encoding, mark_len)) = Encoding::for_bom(bytes) {
            return Ok(Self { encoding, mark_len });
        }
        let encoding = match label {
            Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                Error::input(format!("there is no encoding called `{label}`"))
                    .with_help("try utf-8, utf-16, windows-1252, windows-1251, gbk, big5, shift_jis or euc-kr")
            })?,
            None => unmarked_utf16(bytes).unwrap_or(UTF_8),
        };
        Ok(Self { encoding, mark_len: 0 })
    }

    pub(crate) fn is_utf8(self) -> bool {
        self.encoding == UTF_8
    }

    pub(crate) fn is_utf16(self) -> bool {
        self.encoding == UTF_16LE || self.encoding == UTF_16BE
    }

    /// The text of `bytes`, less its byte order mark.
    pub(crate) fn decode(self, bytes: &[u8]) -> Result<Vec<u8>> {
        let text = self.encoding.decode_without_bom_handling_and_without_replacement(&bytes[self.mark_len..]);
        text.map(|text| text.into_owned().into_bytes()).ok_or_else(|| {
            let remedy = remedy!["name its encoding with ", Setting::Encoding, ", or save it as UTF-8"];
            Error::input(format!("the file is not valid {} text", self.encoding.name())).with_remedy(remedy)
        })
    }

    /// `text` stored as the file was. It must include any byte order mark.
    pub(crate) fn encode(self, text: &[u8]) -> Vec<u8> {
        let text = String::from_utf8_lossy(text);
        if self.is_utf16() {
            text.encode_utf16()
                .flat_map(if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes })
                .collect()
        } else {
            self.encoding.encode(&text).0.into_owned()
        }
    }
}

/// Recognises UTF-16 that has no byte order mark.
///
/// Separators and line ends are ASCII, so UTF-16 has many zero bytes, nearly all on one side of their pairs.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes[..bytes.len().min(512)].as_chunks::<2>();
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let count = |low: usize| pairs.iter().filter(|pair| is_text(pair[low]) && pair[1 - low] == 0).count();
    let fits = |low| count(low) * 4 > pairs.len() && count(1 - low) * 8 < count(low) && !pairs.contains(&[0, 0]);
    [(0, UTF_16LE), (1, UTF_16BE)].into_iter().find(|&(low, _)| fits(low)).map(|(_, encoding)| encoding)
}

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// The error for gzip data that cannot be unpacked.
pub(crate) fn damaged_gzip(error: io::Error) -> Error {
    Error::input(format!("the gzip data is damaged: {error}")).with_help("fetch or pack the file again")
}

/// The error for gzip data that would take more than `limit` bytes.
pub(crate) fn unpacks_too_far(limit: u64) -> Error {
    let error = Error::new(ErrorKind::TooLarge, format!("the file unpacks to more than {limit} bytes"));
    let example = Setting::MaxUnpacked.to(Choice::Gibibytes(8));
    error.with_remedy(remedy!["raise the limit with ", Setting::MaxUnpacked, ", as in ", example])
}

/// Unpacks gzip data, unless it would take more than `limit` bytes.
pub(super) fn gunzip(packed: &[u8], limit: u64) -> Result<Vec<u8>> {
    // Text seldom packs better than 32 to 1. Anything that does is first unpacked into nothing, to learn its size
    // without taking the memory.
    let ordinary = (packed.len() as u64 * 32).min(limit);
    let mut decoder = MultiGzDecoder::new(packed);
    let mut text = Vec::new();
    decoder.by_ref().take(ordinary.saturating_add(1)).read_to_end(&mut text).map_err(damaged_gzip)?;
    if text.len() as u64 > ordinary {
        let mut counter =
            io::BufReader::with_capacity(1 << 18, MultiGzDecoder::new(packed).take(limit.saturating_add(1)));
        if io::copy(&mut counter, &mut io::sink()).map_err(damaged_gzip)? > limit {
            return Err(unpacks_too_far(limit));
        }
        decoder.read_to_end(&mut text).map_err(damaged_gzip)?;
    }
    Ok(text)
}

/// Refuses a file that holds no text.
pub(super) fn require_text(text: &[u8]) -> Result<()> {
    let head = &text[..text.len().min(4096)];
    let is_binary = |byte: &&u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
        Err(Error::input("this is a spreadsheet or a zip archive, not a text file")
            .with_help("save the sheet as CSV, or unpack the archive"))
    } else if head.contains(&0) || head.iter().filter(is_binary).count() * 16 > head.len() || head.starts_with(b"%PDF-")
    {
        Err(Error::input("this is a binary file, not a game graph")
            .with_help("give a text file, such as DOT or an edge list"))
    } else if text.trim_ascii_start().is_empty() {
        Err(Error::input("the file is empty").with_help("write one move a line, such as `a b`, or a DOT graph"))
    } else {
        Ok(())
    }
}
