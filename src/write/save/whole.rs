//! Writes one file, whole or not at all.
//!
//! A failure or a kill must not cost the user a file. So output goes to a temporary file, which replaces the old one only
//! once it is whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::Builder;

use crate::base::error::{Error, ErrorKind, Result};

/// The extensions of packed formats that are not written.
const OTHER_PACKINGS: [&str; 7] = ["7z", "bz2", "lz4", "tgz", "xz", "zip", "zst"];

/// Replaces the file at `path` with what `write` writes, but only once all of that is written.
///
/// A name that ends in `.gz` or `.svgz` is packed with gzip. A device or a pipe is written directly.
pub fn write_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    write_bytes(path, |out| packed_as_named(path, out, write))
}

/// The name that the file at `path` would have once unpacked, whose extension tells its format.
pub fn unpacked_name(path: &Path) -> PathBuf {
    match lower_case_extension(path).as_str() {
        "gz" => path.with_extension(""),
        "svgz" => path.with_extension("svg"),
        other if OTHER_PACKINGS.contains(&other) => path.with_extension(""),
        _ => path.to_owned(),
    }
}

fn lower_case_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Passes on what `write` writes, packed if the name `path` says that it is.
pub(super) fn packed_as_named<T>(
    path: &Path,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let extension = lower_case_extension(path);
    if OTHER_PACKINGS.contains(&extension.as_str()) {
        let error = Error::input(format!("a file cannot be packed as .{extension}"));
        return Err(error
            .with_help("end the name in .gz, or pack the file afterwards")
            .in_file(path.to_string_lossy()));
    }
    if unpacked_name(path) == path {
        return write(out);
    }
    let mut packer = GzEncoder::new(out, Compression::default());
    let result = buffered(&mut packer, write)?;
    packer.finish()?;
    Ok(result)
}

/// Like [`write_file`], but it never packs.
pub(super) fn write_bytes<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let is_open_file =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|special| path.starts_with(special));
    let result = match fs::metadata(path) {
        Ok(old) if !old.is_file() || is_open_file => {
            OpenOptions::new().append(true).open(path).map_err(Error::from).and_then(|device| buffered(device, write))
        }
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into())
        }
        old => replace(&through_links(path), old.ok().as_ref(), write),
    };
    result.map_err(|error| error.while_writing(&path.to_string_lossy()))
}

fn buffered<T>(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 15, out);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

impl Error {
    /// Says that this error came from writing to `place`. One that has a file or a remedy of its own stays as it is.
    #[must_use]
    pub fn while_writing(self, place: &str) -> Self {
        let help = match self.kind() {
            _ if self.message().file.is_some() || self.message().help().is_some() => return self,
            ErrorKind::Io(io::ErrorKind::NotFound) => "create its folder first",
            ErrorKind::Io(io::ErrorKind::StorageFull) => "free some space, or write somewhere else",
            ErrorKind::Io(_) => "write somewhere else",
            _ => return self,
        };
        Self::new(self.kind(), format!("cannot write: {}", self.message().text)).with_help(help).in_file(place)
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a symbolic link stands for, so that the link survives.
fn through_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default()
}

/// Gives a new file the permissions of the `old` one, and its owner and group as far as this user may.
fn inherit(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}

fn replace<T>(path: &Path, old: Option<&fs::Metadata>, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let folder = folder_of(path);
    let mut temporary = Builder::new();
    temporary.prefix(".grundy-").suffix(".tmp");
    let fill = |file: &File| {
        old.map_or(Ok(()), |old| inherit(file, old))?;
        buffered(file, write)
    };
    // On Linux the file has no name until it is whole, so even a kill leaves nothing behind.
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
        use std::os::fd::AsRawFd;
        let unnamed = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from_raw_mode(0o666))
            .map(File::from);
        let with_handle = unnamed.ok().map(|file| (format!("/proc/self/fd/{}", file.as_raw_fd()), file));
        if let Some((handle, file)) = with_handle.filter(|(handle, _)| fs::symlink_metadata(handle).is_ok()) {
            let result = fill(&file)?;
            let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            if link(path).is_err() {
                temporary.make_in(folder, link)?.persist(path).map_err(|failure| failure.error)?;
            }
            return Ok(result);
        }
    }
    fs::metadata(folder)?;
    let named = temporary.make_in(folder, |name| File::create_new(name))?;
    let result = fill(named.as_file())?;
    named.persist(path).map_err(|failure| failure.error)?;
    Ok(result)
}
