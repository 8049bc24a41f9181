//! Standard output, standard error, and the files that the command writes.

use super::inputs::{Disk, STANDARD_INPUT, folder_of, is_named_bm, resolve};
use belief_verify::certificate::Certificate;
use belief_verify::outcome::{Diagnostic, Event};
use belief_verify::report::{Channel, PAGE_START, Text};
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("{} is an input or a .bm file, so it is not overwritten", .0.display())]
    IsAnInput(PathBuf),
    #[error("{} holds something else and may be an input, so it is not overwritten: remove it, or name another file", .0.display())]
    MayBeAnInput(PathBuf),
    #[error("{} is where the results are printed, so it is not overwritten", .0.display())]
    HoldsTheResults(PathBuf),
    #[error("{} is not written, because of the errors, so any earlier one there is out of date", .0.display())]
    NoCertificate(PathBuf),
    #[error("`--report` and `--certificate` both name {}: give each a file of its own", .0.display())]
    OneFileForBoth(PathBuf),
    #[error("`-` stands only for standard input: name a file to write, such as /dev/stdout")]
    Dash,
    #[error("cannot write the results: {0}")]
    Results(io::Error),
}

pub fn write_report(path: &Path, page: &str, disk: &Disk) -> Result<(), Error> {
    must_be_free(path, PAGE_START, disk)?;
    write_whole(path, page.as_bytes()).map_err(|error| Error::Unwritable(path.into(), error))
}

pub fn write_certificate(path: &Path, certificate: Option<&Certificate>, disk: &Disk) -> Result<(), Error> {
    must_be_free(path, r#"{"version":"#, disk)?;
    let certificate = certificate.ok_or_else(|| Error::NoCertificate(path.into()))?;
    let write = || write_whole(path, &serde_json::to_vec(certificate)?);
    write().map_err(|error| Error::Unwritable(path.into(), error))
}

/// A run need not read every file that it names, so only an earlier output, known by its `start`, is replaced.
fn must_be_free(path: &Path, start: &str, disk: &Disk) -> Result<(), Error> {
    let is_behind = |stream: io::Result<Handle>| {
        path.is_file() && matches!((stream, Handle::from_path(path)), (Ok(stream), Ok(file)) if stream == file)
    };
    if path.as_os_str() == STANDARD_INPUT {
        Err(Error::Dash)
    } else if disk.has_read(path) || is_named_bm(path) || is_named_bm(&resolve(path)) || is_behind(Handle::stdin()) {
        Err(Error::IsAnInput(path.into()))
    } else if is_behind(Handle::stdout()) || is_behind(Handle::stderr()) {
        Err(Error::HoldsTheResults(path.into()))
    } else if path.is_file() && !is_empty_or_starts_with(path, start) {
        Err(Error::MayBeAnInput(path.into()))
    } else {
        Ok(())
    }
}

fn is_empty_or_starts_with(path: &Path, start: &str) -> bool {
    let mut found = Vec::new();
    let read = File::open(path).and_then(|file| file.take(start.len() as u64).read_to_end(&mut found));
    read.is_ok() && (found.is_empty() || found == start.as_bytes())
}

/// Writes the file whole or not at all. A link is followed, so that it stays a link.
fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let target = resolve(path);
    // A device or a pipe cannot be replaced, and a folder or a loop of links gets the system's own refusal.
    if target.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(&target, contents);
    }
    let mut file = tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
    file.as_file_mut().write_all(contents)?;
    target.metadata().map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    file.persist(&target).map(drop).map_err(|error| error.error)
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

    pub fn error(&mut self, error: Diagnostic) {
        let (channel, words) = Text::default().event(&Event::Error(error));
        self.print(channel, &words);
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), |error| Err(Error::Results(error)))
    }
}
