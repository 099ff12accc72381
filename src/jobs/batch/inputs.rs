//! Finds the files of a batch, and the name of each one's output.
//!
//! Outputs mirror the folders below the path that the user named. The output folder is never searched, so that a later batch
//! does not read an earlier one's outputs.

use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::base::error::{Error, ErrorKind, Note, Result, Setting, remedy};
use crate::base::text::counted;
use crate::jobs::naming::GameName;
use crate::read::formats::mermaid::is_markdown;
use crate::read::{Format, ReadOptions, Source};
use crate::theory::rules::Rule;

/// What rows and messages call standard input.
const STANDARD_INPUT: &str = "<stdin>";

/// One input of a batch.
#[derive(Debug)]
pub(in crate::jobs) struct BatchFile {
    /// Its path, or for any other input the name that its rows have.
    pub(in crate::jobs) path: PathBuf,
    pub(super) origin: Origin,
    /// How many of the last components of `path` lie below the path under which it was found.
    depth: usize,
    /// Whether the user named this very file, rather than a folder or a list that has it.
    pub(in crate::jobs) is_named: bool,
    /// Why it cannot be processed, if that is known before it is opened.
    pub(in crate::jobs) obstacle: Option<Error>,
}

/// Where the games of an input come from.
#[derive(Debug)]
pub(super) enum Origin {
    File,
    StandardInput,
    /// A rule, or a position of a file.
    Game(Box<GameName>),
}

impl BatchFile {
    fn new(path: PathBuf, depth: usize) -> Self {
        Self { path, origin: Origin::File, depth, is_named: false, obstacle: None }
    }

    /// The input that `argument` names, unless that is a path. A name that is neither counts as a path that is missing.
    fn unless_path(argument: &Path, has_standard_input: bool) -> Option<Self> {
        let input = |path: &Path, origin| Self { origin, is_named: true, ..Self::new(path.to_owned(), 1) };
        if argument.as_os_str() == "-" {
            return has_standard_input.then(|| input(STANDARD_INPUT.as_ref(), Origin::StandardInput));
        } else if argument.exists() {
            return None;
        }
        let text = argument.to_string_lossy();
        match GameName::parse(argument) {
            Ok(name) => Some(input(argument, Origin::Game(name.into()))),
            Err(error) if Rule::is_named_by(text.split('@').next().unwrap_or_default()) => {
                Some(Self { obstacle: Some(error), ..input(argument, Origin::File) })
            }
            Err(_) => None,
        }
    }

    /// The file that it is read from, if there is one.
    pub(super) fn source_path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File => Some(&self.path),
            Origin::StandardInput => None,
            Origin::Game(name) => name.path(),
        }
    }

    /// Its path below the one that the user named. For an input that is no file, it is a name that any system allows.
    pub(in crate::jobs) fn relative(&self) -> PathBuf {
        match self.origin {
            Origin::File => {
                self.path.components().skip(self.path.components().count().saturating_sub(self.depth)).collect()
            }
            Origin::StandardInput => "stdin".into(),
            Origin::Game(_) => {
                let name = self.path.to_string_lossy();
                // A dot at the start would hide the file.
                name.trim_start_matches(['.', '/', '\\']).replace(|c| r#"/\:*?"<>|"#.contains(c), "_").into()
            }
        }
    }

    /// Its place below the output folder: the extension is added, but not doubled.
    pub(in crate::jobs) fn output(&self, extension: &str) -> PathBuf {
        let relative = self.relative();
        if relative.extension().is_some_and(|own| own == extension) {
            relative
        } else {
            relative.with_added_extension(extension)
        }
    }

    /// The hash that decides its shard. It is the same on every machine and in every release, so that shards never overlap.
    pub(in crate::jobs) fn shard_hash(&self) -> u64 {
        let relative = self.relative();
        let components: Vec<_> = relative.iter().map(|component| component.as_encoded_bytes()).collect();
        twox_hash::XxHash3_64::oneshot(&components.join(&b'/'))
    }
}

#[derive(Default)]
pub(in crate::jobs) struct FoundFiles {
    pub(in crate::jobs) files: Vec<BatchFile>,
    /// The files that were left out for having no known extension.
    pub(in crate::jobs) passed_over: Vec<BatchFile>,
    /// The number of files and folders that were left out as macOS's own.
    of_macos: usize,
    pub(in crate::jobs) notes: Vec<Note>,
}

impl FoundFiles {
    /// Like [`Self::find`], but `named` may also have rules, positions and `-`. If it has, all inputs keep the order given.
    pub(super) fn of_arguments(
        named: &[PathBuf],
        listed: &[PathBuf],
        out_dir: Option<&Path>,
        has_standard_input: bool,
    ) -> Result<Self> {
        let others: Vec<_> = named.iter().map(|it| BatchFile::unless_path(it, has_standard_input)).collect();
        if others.iter().all(Option::is_none) {
            return Self::find(named, listed, out_dir);
        }
        let mut inputs = Self::default();
        for (argument, other) in named.iter().zip(others) {
            match other {
                Some(other) => inputs.files.push(other),
                None => inputs.absorb(Self::find(std::slice::from_ref(argument), &[], out_dir)?),
            }
        }
        inputs.absorb(Self::find(&[], listed, out_dir)?);
        Ok(inputs)
    }

    /// Finds the files at or below the `named` and the `listed` paths, in path order. `out_dir` must be canonical.
    pub(in crate::jobs) fn find(named: &[PathBuf], listed: &[PathBuf], out_dir: Option<&Path>) -> Result<Self> {
        let mut inputs = Self::default();
        for path in named {
            if path.is_dir() {
                inputs.add_folder(path, 0, out_dir)?;
            } else {
                inputs.files.push(BatchFile { is_named: true, ..BatchFile::new(path.clone(), 1) });
            }
        }
        let (of_macos, listed): (Vec<_>, Vec<_>) = listed.iter().partition(|path| path.iter().any(is_of_macos));
        inputs.of_macos += of_macos.len();
        let shared = shared_depth(listed.iter().copied().filter(|path| !is_below_here(path)));
        for path in listed {
            let names =
                path.components().rev().take_while(|component| matches!(component, Component::Normal(_))).count();
            let depth = if is_below_here(path) { names } else { names.min(path.components().count() - shared) };
            if path.is_dir() {
                inputs.add_folder(path, depth, out_dir)?;
            } else {
                inputs.files.push(BatchFile::new(path.clone(), depth));
            }
        }
        inputs.files.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        inputs.files.dedup_by(|later, first| {
            let is_repeat = later.path == first.path;
            first.is_named |= is_repeat && later.is_named;
            is_repeat
        });
        Ok(inputs)
    }

    /// Adds what was found below a further path.
    pub(in crate::jobs) fn absorb(&mut self, later: Self) {
        self.files.extend(later.files);
        self.passed_over.extend(later.passed_over);
        self.of_macos += later.of_macos;
        self.notes.extend(later.notes);
    }

    /// The files, and notes on what was passed over. To have found none is an error, or it would read as success.
    pub(in crate::jobs) fn finish(self) -> Result<(Vec<BatchFile>, Vec<Note>)> {
        let mut notes = self.notes;
        if !self.passed_over.is_empty() {
            let count = counted(self.passed_over.len(), "other file");
            notes.push(Note::new(format!("passed over {count} with no known extension")));
        }
        if self.of_macos > 0 {
            let count = counted(self.of_macos, "path");
            notes.push(Note::new(format!("passed over {count} that macOS adds (__MACOSX and ._*)")));
        }
        if self.files.is_empty() {
            let error = Error::input("there is no game file to read").with_details(notes.iter().map(Note::to_string));
            return Err(
                error.with_help("check the path; a file that is named by itself is read whatever its extension")
            );
        }
        Ok((self.files, notes))
    }

    /// Adds all files below the folder `path`. Their outputs keep the last `depth` components of that.
    fn add_folder(&mut self, path: &Path, depth: usize, out_dir: Option<&Path>) -> Result<()> {
        let is_out_dir =
            |folder: &Path| out_dir.is_some_and(|out_dir| folder.canonicalize().is_ok_and(|folder| folder == out_dir));
        if is_out_dir(path) {
            let error = Error::new(ErrorKind::Input, "this is the output folder, which is never read");
            return Err(error
                .with_remedy(remedy!["name another folder with ", Setting::OutDir])
                .in_file(path.to_string_lossy()));
        }
        let leads_into_out_dir = |link: &Path| {
            out_dir.is_some_and(|out_dir| {
                !path.canonicalize().is_ok_and(|root| root.starts_with(out_dir))
                    && link.canonicalize().is_ok_and(|target| target.starts_with(out_dir))
            })
        };
        let is_wanted = |entry: &walkdir::DirEntry| {
            !(entry.file_type().is_dir() && is_out_dir(entry.path())
                || entry.path_is_symlink() && leads_into_out_dir(entry.path()))
        };
        let mut entries = WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted);
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.depth() > 0 && is_of_macos(entry.file_name()) => {
                    self.of_macos += 1;
                    if entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && may_hold_a_game(entry.path()) => {
                    let depth = depth + entry.depth();
                    self.files.push(BatchFile::new(entry.into_path(), depth));
                }
                Ok(entry) => self.passed_over.push(BatchFile::new(entry.path().to_owned(), depth + entry.depth())),
                Err(error) => {
                    let place = error.path().unwrap_or(path).to_owned();
                    let depth = depth + error.depth();
                    if error.loop_ancestor().is_some() {
                        let link = place.display();
                        let text = format!("the link {link} leads back to a folder above it, and is not followed");
                        self.notes.push(Note::new(text));
                    } else if place.is_dir() || Format::from_path(&place).is_some() {
                        let cause = error.into_io_error().unwrap_or_else(|| io::Error::other("it cannot be read"));
                        self.files.push(BatchFile { obstacle: Some(cause.into()), ..BatchFile::new(place, depth) });
                    } else {
                        self.passed_over.push(BatchFile::new(place, depth));
                    }
                }
            }
        }
        Ok(())
    }
}

/// Whether a file or a folder of this name holds what macOS keeps beside a file, in a zip archive or on another system's disk.
fn is_of_macos(name: &OsStr) -> bool {
    name == "__MACOSX" || name.as_encoded_bytes().starts_with(b"._")
}

/// Whether a file in a folder is to be read. Most Markdown is prose, so that counts only if it has a diagram in it.
fn may_hold_a_game(path: &Path) -> bool {
    let has_diagram =
        || Source::open(path, &ReadOptions::default()).is_ok_and(|source| source.format() == Format::Mermaid);
    Format::from_path(path).is_some() || (is_markdown(path) && has_diagram())
}

/// Whether `path` is relative, and stays within the current folder.
fn is_below_here(path: &Path) -> bool {
    path.components().all(|component| matches!(component, Component::Normal(_) | Component::CurDir))
}

/// The number of components in the deepest folder that holds all of `paths`.
fn shared_depth<'a>(mut paths: impl Iterator<Item = &'a PathBuf>) -> usize {
    let Some(folder) = paths.next().and_then(|first| first.parent()) else { return 0 };
    let shared_with = |path: &PathBuf| {
        folder.components().zip(path.parent().unwrap_or(path).components()).take_while(|(a, b)| a == b).count()
    };
    paths.map(shared_with).min().unwrap_or(folder.components().count())
}
