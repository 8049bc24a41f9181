//! The files that the command line names, and the disk that their includes are read from.

use belief_verify::limits::{FILE_BYTES, Limit};
use belief_verify::{Files, Input};
use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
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
        read_file(path)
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

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_within(FILE_BYTES, &file, file.metadata()?.len().try_into().unwrap_or(usize::MAX))
}

/// A pipe or a device states no size, and a file may grow, so `stated` is only a first guess.
fn read_within(limit: Limit, mut source: impl Read, stated: usize) -> io::Result<Vec<u8>> {
    let within = |size| limit.check(size).map_err(io::Error::other);
    let (mut bytes, mut step) = (Vec::new(), within(stated)? + 1);
    loop {
        // Doubling alone would ask for far more memory than the limit.
        bytes.try_reserve_exact(step)?;
        if source.by_ref().take(step as u64).read_to_end(&mut bytes)? < step {
            return Ok(bytes);
        }
        step = bytes.len().min(limit.most - within(bytes.len())? + 1);
    }
}

pub const STANDARD_INPUT: &str = "-";

pub fn gather(paths: &[PathBuf], disk: &Disk) -> Result<Vec<Input>, Error> {
    let mut inputs = Vec::new();
    for path in paths {
        let unreadable = |error| Error::Unreadable(path.clone(), error);
        if path.as_os_str() == STANDARD_INPUT {
            let bytes = read_within(FILE_BYTES, io::stdin().lock(), 0).map_err(unreadable)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_read_up_to_the_limit_whatever_size_it_states() {
        let (limit, bytes) = (Limit { most: 100, what: "bytes" }, Vec::from_iter(0..=u8::MAX));
        for stated in [0, 1, 37, 99, 100] {
            for size in 0..=bytes.len() {
                let read = read_within(limit, &bytes[..size], stated).ok();
                assert_eq!(read.as_deref(), (size <= 100).then_some(&bytes[..size]), "{size} bytes, {stated} stated");
            }
            let endless = read_within(limit, io::repeat(0), stated);
            assert_eq!(endless.unwrap_err().to_string(), "this passes the limit of 100 bytes");
        }
    }
}
