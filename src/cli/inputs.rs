//! The files that the command line names, and the disk that their includes are read from.

use belief_verify::{Files, Input};
use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("the folder {} has no .bm file", .0.display())]
    EmptyFolder(PathBuf),
}

/// The file system, with a record of the files that were asked for.
#[derive(Default)]
pub struct Disk(Mutex<BTreeSet<PathBuf>>);

impl Disk {
    pub fn has_read(&self, path: &Path) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).contains(&self.identity(path))
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(self.identity(path));
        std::fs::read(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.into())
    }
}

pub fn gather(paths: &[PathBuf]) -> Result<Vec<Input>, Error> {
    let mut inputs = Vec::new();
    for path in paths {
        let unreadable = |error| Error::Unreadable(path.clone(), error);
        if path.as_os_str() == "-" {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
            inputs.push(Input::Text { name: "<stdin>".into(), bytes });
        } else if path.is_dir() {
            let files = files_in(path).map_err(unreadable)?;
            if files.is_empty() {
                return Err(Error::EmptyFolder(path.clone()));
            }
            inputs.extend(files.into_iter().map(Input::Path));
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
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bm"))
            && !is_hidden
            && !path.is_dir()
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
