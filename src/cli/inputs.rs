//! The files that the command line names, and the disk that their includes are read from.

use belief_verify::{Files, Input};
use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} is not UTF-8 text: save it with the encoding UTF-8", .0.display())]
    NotUtf8(PathBuf),
    #[error("the folder {} has no .bm file", .0.display())]
    EmptyFolder(PathBuf),
    #[error("`--answers` takes one sheet, and there are {0}")]
    SeveralSheets(usize),
    #[error("the folder {} has no .bm file but the sheet", .0.display())]
    NoSubmission(PathBuf),
}

/// Enough about a path to tell that it was saved, replaced, made or removed.
#[derive(Clone, PartialEq)]
pub enum Stamp {
    Missing,
    File {
        target: Option<PathBuf>,
        size: u64,
        times: [Option<SystemTime>; 2],
    },
    /// Only its `.bm` files count, so that a report or an editor's backup is no change.
    Folder(Option<Vec<PathBuf>>),
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        match path.metadata() {
            Err(_) => Self::Missing,
            Ok(found) if found.is_dir() => Self::Folder(files_in(path).ok()),
            Ok(found) => {
                let times = [found.modified().ok(), found.created().ok()];
                Self::File { target: path.canonicalize().ok(), size: found.len(), times }
            }
        }
    }
}

/// The file system, with a record of the paths that were asked for, and of how each was just before.
#[derive(Default)]
pub struct Disk(Mutex<BTreeMap<PathBuf, Stamp>>);

impl Disk {
    pub fn note(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(path.into()).or_insert_with(|| Stamp::of(path));
    }

    pub fn noted(&self) -> BTreeMap<PathBuf, Stamp> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn has_read(&self, path: &Path) -> bool {
        let target = resolve(path);
        self.noted().keys().any(|read| resolve(read) == target)
    }

    /// The `.bm` files of a folder, which must have one.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        self.note(folder);
        let files = files_in(folder).map_err(|error| Error::Unreadable(folder.into(), error))?;
        if files.is_empty() { Err(Error::EmptyFolder(folder.into())) } else { Ok(files) }
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.note(path);
        std::fs::read(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        resolve(path)
    }
}

/// Reads each path once, so that a second run sees what the first did, even from a pipe.
pub struct Recording<'a> {
    pub disk: &'a Disk,
    contents: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
}

impl<'a> Recording<'a> {
    pub fn of(disk: &'a Disk) -> Self {
        Self { disk, contents: Mutex::default() }
    }
}

impl Files for Recording<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(match self.contents.lock().unwrap_or_else(PoisonError::into_inner).entry(path.into()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => unknown.insert(self.disk.read(path)?).clone(),
        })
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.disk.identity(path)
    }
}

/// Where a path leads through any links, even if no file is there yet.
pub fn resolve(path: &Path) -> PathBuf {
    // Links may form a loop.
    const MOST_LINKS: usize = 40;
    path.canonicalize().unwrap_or_else(|_| {
        let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
        let end = std::iter::successors(Some(path.into()), follow).take(MOST_LINKS).last().unwrap_or_default();
        // A pipe has a link but no path, and `new/` names a folder.
        let is_new_file = !path.exists() && !end.to_string_lossy().ends_with(std::path::is_separator);
        match (folder_of(&end).canonicalize(), end.file_name()) {
            (Ok(folder), Some(name)) if is_new_file => folder.join(name),
            _ => path.into(),
        }
    })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn is_named_bm(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bm"))
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path).map_err(|error| Error::Unreadable(path.into(), error))?;
    String::from_utf8(bytes).map_err(|_| Error::NotUtf8(path.into()))
}

pub const STANDARD_INPUT: &str = "-";

pub fn gather(paths: &[PathBuf], disk: &Disk) -> Result<Vec<Input>, Error> {
    let mut inputs = Vec::new();
    for path in paths {
        let unreadable = |error| Error::Unreadable(path.clone(), error);
        if path.as_os_str() == STANDARD_INPUT {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
            inputs.push(Input::Text { name: "<stdin>".into(), bytes });
        } else if path.is_dir() {
            inputs.extend(disk.list(path)?.into_iter().map(Input::Path));
        } else {
            inputs.push(Input::Path(path.clone()));
        }
    }
    Ok(inputs)
}

/// As `folder/*.bm` gives them: by name, and without the hidden files that editors and archives leave.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let (path, is_hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        if is_named_bm(&path) && !is_hidden && !path.is_dir() {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
