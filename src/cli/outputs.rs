//! Standard output, standard error, and the files that the command writes.

use super::inputs::Disk;
use belief_verify::report::Channel;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("{} is an input or a .bm file, so it is not overwritten", .0.display())]
    IsAnInput(PathBuf),
    #[error("cannot write the results: {0}")]
    Results(io::Error),
}

/// Writes the file whole or not at all, and never over one that the run has read or over a `.bm` file.
pub fn write_file(path: &Path, contents: &[u8], disk: &Disk) -> Result<(), Error> {
    // A link is followed, so that it stays a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if disk.has_read(&target) || target.extension().is_some_and(|extension| extension == "bm") {
        return Err(Error::IsAnInput(path.into()));
    }
    let write = || {
        // A device, a pipe or a link to nothing yet cannot be replaced.
        if (target.exists() || target.is_symlink()) && !target.is_file() {
            return std::fs::write(&target, contents);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(contents)?;
        target.metadata().map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Error::Unwritable(path.into(), error))
}

/// Prints, and remembers a failure to do so.
#[derive(Default)]
pub struct Printer {
    failure: Option<io::Error>,
    pub has_lost_its_reader: bool,
}

impl Printer {
    /// A reader that has gone away, as `head` does, changes nothing: the exit code is still the verdict.
    pub fn print(&mut self, channel: Channel, text: &str) {
        let written = match channel {
            Channel::Results => anstream::stdout().write_all(text.as_bytes()),
            Channel::Data => io::stdout().write_all(text.as_bytes()),
            Channel::Errors => anstream::stderr().write_all(text.as_bytes()),
        };
        match written {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.has_lost_its_reader = true,
            Err(error) => drop(self.failure.get_or_insert(error)),
        }
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), |error| Err(Error::Results(error)))
    }
}
