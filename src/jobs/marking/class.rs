//! The files that a class has handed in, and where the corrected picture of each goes.
//!
//! Unlike a batch, it passes over no file that could be someone's work: one that cannot be read is listed with the reason.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Note, Result};
use crate::jobs::batch::BatchOutputs;
use crate::jobs::batch::inputs::{BatchFile, FoundFiles};
use crate::jobs::batch::outputs::Destination;
use crate::read::formats::mermaid::is_markdown;
use crate::write::save::Series;

const SPREADSHEETS: &[&str] = &["xlsx", "xls", "xlsm", "ods", "numbers"];
const PICTURES: &[&str] = &["pdf", "png", "jpg", "jpeg", "gif", "heic", "svg"];
const ARCHIVES: &[&str] = &["zip", "rar", "7z", "tar", "tgz"];

/// The files to mark, in order.
#[derive(Debug)]
pub struct Class {
    files: Vec<BatchFile>,
    notes: Vec<Note>,
    destination: Option<Destination>,
}

impl Class {
    /// Finds the files that `paths` name, and all those in the folders among them. There is at least one.
    pub fn find(paths: &[PathBuf], outputs: Option<&BatchOutputs>) -> Result<Self> {
        let folder = outputs.map(BatchOutputs::make_folder).transpose()?;
        let mut all = FoundFiles::default();
        for path in paths {
            let mut found = FoundFiles::find(std::slice::from_ref(path), &[], folder.as_deref())?;
            take_in_other_files(&mut found);
            all.absorb(found);
        }
        let open = |(outputs, folder): (&BatchOutputs, PathBuf)| Destination::open(outputs, &folder, None, &mut all);
        let destination = outputs.zip(folder).map(open).transpose()?;
        let (files, notes) = all.finish()?;
        Ok(Self { files, notes, destination })
    }

    /// What the search for files left out.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The path of each file.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| &*file.path)
    }

    /// Fails if the file with this index is known to be one that cannot be read.
    pub fn require_readable(&self, index: usize) -> Result<()> {
        self.files[index].obstacle.clone().map_or(Ok(()), Err)
    }

    /// Where the picture of the file with this index goes, if there is a folder for those.
    pub fn output(&self, index: usize) -> Result<Option<Series>> {
        let Some(destination) = &self.destination else { return Ok(None) };
        let series = destination.series(&self.files[index])?;
        destination.make_folder_for(&self.files[index])?;
        Ok(Some(series))
    }

    /// Adds to the error of the file with this index that an earlier picture of it is still there.
    pub fn with_older_output(&self, error: Error, index: usize) -> Error {
        match &self.destination {
            Some(destination) => destination.with_older_output(error, &self.files[index]),
            None => error,
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Lists the files of other kinds too, apart from those that programs leave, and pictures of the games beside them.
fn take_in_other_files(found: &mut FoundFiles) {
    let games: HashSet<PathBuf> =
        found.files.iter().flat_map(|file| [file.path.clone(), file.path.with_extension("")]).collect();
    let is_work = |file: &mut BatchFile| {
        let is_left_by_program = file.relative().iter().map(|name| name.to_string_lossy()).any(|name| {
            name.starts_with('.')
                || name.starts_with("~$")
                || name.ends_with('~')
                || ["Thumbs.db", "desktop.ini"].contains(&&*name)
        });
        let shows_game = has_extension(&file.path, PICTURES) && games.contains(&file.path.with_extension(""));
        !is_left_by_program && !shows_game
    };
    for mut file in found.passed_over.extract_if(.., is_work) {
        file.obstacle = obstacle(&file.path);
        found.files.push(file);
    }
    found.files.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
}

/// Why a file with no known extension is not read. Markdown may have a table of values.
fn obstacle(path: &Path) -> Option<Error> {
    let (kind, help) = match path {
        _ if is_markdown(path) => return None,
        _ if has_extension(path, SPREADSHEETS) => ("a spreadsheet", "save it as CSV"),
        _ if has_extension(path, PICTURES) => {
            ("a PDF or a picture", "mark it by hand, or ask for the file that it was drawn from")
        }
        _ if has_extension(path, ARCHIVES) => ("an archive", "unpack it"),
        _ => ("a file of no known kind", "if it is text, name it by itself"),
    };
    Some(Error::input(format!("not read, since it is {kind}; {help}")))
}
