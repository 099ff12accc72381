//! Reads a list of paths, as `find`, `ls` or PowerShell writes it.

use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::read::input::Storage;

/// The paths in `list`: one a line, or with NUL between them as `find -print0` writes. It may be UTF-16.
///
/// ```
/// let paths = grundy::jobs::batch::listed_paths(b"\xff\xfea\0b\0\r\0\n\0")?;
/// assert_eq!(paths, [std::path::Path::new("ab")]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn listed_paths(list: &[u8]) -> Result<Vec<PathBuf>> {
    let storage = Storage::detect(list, None)?;
    // Short names with NUL between them look like UTF-16 too. But a line break ends none of them, and only the first is `.`.
    let pieces = || list.split(|&byte| byte == 0);
    let has_letters_for_names =
        pieces().any(|piece| piece == b"/" || piece.ends_with(b"\n")) || pieces().skip(1).any(|piece| piece == b".");
    let is_utf16 = storage.is_utf16() && (storage.mark_len > 0 || has_letters_for_names);
    if !is_utf16 && list.windows(3).any(|bytes| bytes == [0; 3]) {
        return Err(Error::input("the list is not text, or is in UTF-32").with_help("write it as UTF-8"));
    }
    // Any other list keeps its bytes, since a file's name need not be valid UTF-8.
    let list = if is_utf16 { storage.decode(list)? } else { list[storage.mark_len..].to_vec() };
    let names: Vec<_> = if list.contains(&0) {
        list.split(|&byte| byte == 0).collect()
    } else {
        list.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect()
    };
    Ok(names.into_iter().filter(|name| !name.is_empty()).map(path_of).collect())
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
