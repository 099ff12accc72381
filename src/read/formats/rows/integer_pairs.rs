//! The fastest path, for the plainest rows: two small integers with one delimiter between them, as most programs write.
//!
//! Finding where an integer ends and converting it are one step here, which halves the work of [`plain`](super::plain).
//! It takes only rows that that path would take too, and reads them alike.

use crate::base::store::{EdgeLog, PieceNames, SOURCE, leading_integer};

/// About how many names are looked up together. Their entries are fetched while the rest of the batch is read.
const BATCH: usize = 512;
/// The most bytes that are looked at for one row: two integers, a delimiter and a CRLF.
const LONGEST_ROW: usize = 8 + 1 + 8 + 2;

/// Reads rows from `text` until one is of another kind or near the end, and returns where that one starts.
pub(super) fn read(text: &[u8], delimiter: u8, names: &mut PieceNames<'_>, log: &mut EdgeLog) -> usize {
    let mut values = [0; BATCH];
    let mut at = 0;
    loop {
        let (bytes, rows, count) = read_batch(&text[at..], delimiter, names, &mut values);
        if rows == 0 {
            return at;
        }
        names.intern_integers(&values[..count], &mut log.words);
        at += bytes;
        log.len += rows;
    }
}

/// Fills `values` as the words of an [`EdgeLog`], but with integers in place of the numbers of names.
/// Returns how many bytes, rows and values it took.
#[inline(never)]
fn read_batch(text: &[u8], delimiter: u8, names: &PieceNames<'_>, values: &mut [u32; BATCH]) -> (usize, usize, usize) {
    let mut rest = text;
    let mut rows = 0;
    let mut count = 0;
    let mut lead = Lead::NONE;
    while let Some(row) = rest.first_chunk::<LONGEST_ROW>()
        && count + 2 <= BATCH
    {
        let word = |at: usize| u64::from_le(bytemuck::pod_read_unaligned(&row[at..at + 8]));
        let integer = |at: usize| leading_integer(word(at)).filter(|&(value, _)| names.prepare_integer(value));
        let mut target_index = count;
        // After eight digits, the delimiter lies beyond the word that is compared.
        if word(0) & lead.mask != lead.bytes || (lead.len > 8 && row[8] != delimiter) {
            let Some((source, len)) = integer(0).filter(|&(_, len)| row[len] == delimiter) else { break };
            values[count] = source | SOURCE;
            lead = Lead::new(word(0), len + 1);
            target_index += 1;
        }
        let Some((target, len)) = integer(lead.len) else { break };
        rest = match row[lead.len + len..] {
            [b'\n', ..] => &rest[lead.len + len + 1..],
            [b'\r', b'\n', ..] => &rest[lead.len + len + 2..],
            _ => break,
        };
        values[target_index] = target;
        rows += 1;
        count = target_index + 1;
    }
    (text.len() - rest.len(), rows, count)
}

/// The source and the delimiter of the last row. A row that starts with the same bytes has the same source.
struct Lead {
    bytes: u64,
    /// Which bytes of a row's first word are compared.
    mask: u64,
    len: usize,
}

impl Lead {
    /// A lead that no row starts with.
    const NONE: Self = Self { bytes: 1, mask: 0, len: 0 };

    /// The lead of `len` bytes with which `word` starts.
    #[inline(always)]
    fn new(word: u64, len: usize) -> Self {
        let mask = u64::MAX >> (64 - 8 * len.min(8));
        Self { bytes: word & mask, mask, len }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::store::SharedNames;

    /// A text must have 80 MB before its integers of eight digits come this way, so no test of a whole file reaches them.
    #[test]
    fn sources_of_every_length_are_told_apart_and_a_ninth_digit_ends_the_reading() {
        let sources = ["1", "1", "12", "1234567", "1234567", "12345678", "12345678", "12345679", "1234567", "12345679"];
        let rows: String = sources.iter().zip(87_654_321..).map(|(from, to)| format!("{from} {to}\r\n")).collect();
        for odd_row in ["1234567901\n", "123456790 1\n", "12345679,1\n", "1 123456789\n", "1 2 3\n", "1 2\r3 4\n"] {
            let all = SharedNames::for_input(800_000_000);
            let mut names = PieceNames::new(&all);
            let mut log = EdgeLog::default();
            assert_eq!(read(format!("{rows}{odd_row}{rows}").as_bytes(), b' ', &mut names, &mut log), rows.len());
            all.absorb(names.finish(), &mut log.words);
            let all = all.into_names();
            let name = |number| String::from_utf8_lossy(all.get(number));
            let found: String = log.iter().map(|(from, to)| format!("{} {}\r\n", name(from), name(to))).collect();
            assert_eq!((found, log.len), (rows.clone(), sources.len()));
        }
    }
}
