//! Reads a list of paths, as `find`, `ls` or PowerShell writes it.

use std::path::PathBuf;

use crate::base::error::{Error, Result, Setting, remedy};
use crate::base::words::Words;
use crate::read::input::{Storage, filled_lines};
use crate::read::{Format, ReadOptions, Source};

/// The paths in `list`: one a line, or with NUL between them as `find -print0` writes. It may be UTF-16.
///
/// ```
/// let paths = grundy::jobs::batch::listed_paths(b"\xff\xfea\0b\0\r\0\n\0")?;
/// assert_eq!(paths, [std::path::Path::new("ab")]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn listed_paths(list: &[u8]) -> Result<Vec<PathBuf>> {
    let as_utf8 = |error: Error| error.with_help("write the list as UTF-8");
    let storage = Storage::detect(list, None).map_err(as_utf8)?;
    // Short names with NUL between them look like UTF-16 too. But a line break ends none of them, and only the first is `.`.
    let pieces = || list.split(|&byte| byte == 0);
    let has_letters_for_names =
        pieces().any(|piece| piece == b"/" || piece.ends_with(b"\n")) || pieces().skip(1).any(|piece| piece == b".");
    let is_utf16 = storage.is_utf16() && (storage.mark_len > 0 || has_letters_for_names);
    if !is_utf16 && list.windows(3).any(|bytes| bytes == [0; 3]) {
        return Err(as_utf8(Error::input("the list is not text, or is in UTF-32")));
    }
    // Any other list keeps its bytes, since a file's name need not be valid UTF-8.
    let list = if is_utf16 { storage.decode(list).map_err(as_utf8)? } else { list[storage.mark_len..].to_vec() };
    let names: Vec<_> = if list.contains(&0) {
        list.split(|&byte| byte == 0).collect()
    } else {
        list.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect()
    };
    let paths: Vec<_> = names.into_iter().filter(|name| !name.is_empty()).map(path_of).collect();
    if paths.first().is_some_and(|first| !first.exists()) {
        refuse_graphs(list)?;
    }
    Ok(paths)
}

/// Fails if what should be a list of paths is the graphs themselves, of which each line would be a missing file.
fn refuse_graphs(list: Vec<u8>) -> Result<()> {
    match Source::from_bytes("", list, &ReadOptions::new()).map(|source| source.format()) {
        Ok(format @ (Format::Graph6 | Format::Dot)) => {
            let remedy = remedy!["to read them, name the input `-` and pass ", Setting::Format.to(format.word())];
            Err(Error::input("this holds graphs, where a list of paths is expected").with_remedy(remedy))
        }
        _ => Ok(()),
    }
}

/// Fails if what should be a graph starts as a list of files does, of which each would be a position.
pub(super) fn refuse_paths(source: &Source) -> Result<()> {
    let opening = source.input().slice(0..4096)?;
    let mut lines = filled_lines(&opening).take(3).peekable();
    if lines.peek().is_some() && lines.all(|(_, line)| path_of(line).is_file()) {
        let error = Error::input("this is a list of files, where a graph is expected");
        return Err(error.with_help("to read those files, leave out the `-`"));
    }
    Ok(())
}

#[cfg(unix)]
fn path_of(name: &[u8]) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    std::ffi::OsStr::from_bytes(name).into()
}

#[cfg(not(unix))]
fn path_of(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).into_owned().into()
}
