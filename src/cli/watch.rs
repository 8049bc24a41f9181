//! `--watch`
//!
//! An event of the file system is only a reason to look. What decides is whether a path differs from how the last
//! run found it, so a save during a run is not lost, and the run's own reads and writes are no change.

use super::Failure;
use super::inputs::{Disk, Stamp};
use super::outputs::Printer;
use belief_verify::report::Channel;
use notify::{RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor may save in several steps. They count as one if they are no further apart than this.
const SETTLES_IN: Duration = Duration::from_millis(150);
/// For what sends no event, such as a network drive or a folder that does not exist yet.
const LOOKS_EVERY: Duration = Duration::from_secs(1);

const DIM: anstyle::Style = anstyle::Style::new().dimmed();

type Stamps = BTreeMap<PathBuf, Stamp>;

/// Ends only when nothing can be printed any more.
pub fn watch(printer: &mut Printer, run: impl Fn(&Disk, &mut Printer) -> Result<u8, Failure>) -> Result<u8, Failure> {
    loop {
        let disk = Disk::default();
        let code = run(&disk, printer).unwrap_or_else(|failure| failure.report(printer));
        printer.print(Channel::Errors, &format!("{DIM}Watching for changes. Ctrl-C stops.{DIM:#}\n"));
        printer.finish()?;
        if printer.has_lost_its_reader {
            return Ok(code);
        }
        let changed = next_change(&disk.noted());
        printer.print(Channel::Errors, &format!("\n{DIM}── {changed:?} changed ──{DIM:#}\n"));
    }
}

fn now(paths: &Stamps) -> Stamps {
    paths.keys().map(|path| (path.clone(), Stamp::of(path))).collect()
}

/// Folders are watched, since saving by renaming replaces the file.
fn folders_of(paths: &Stamps) -> BTreeSet<PathBuf> {
    let absolute = paths.keys().flat_map(|path| [std::path::absolute(path), path.canonicalize()]).flatten();
    absolute.filter_map(|path| path.ancestors().find(|folder| folder.is_dir()).map(Path::to_path_buf)).collect()
}

/// Waits until a path has changed and all have settled.
fn next_change(before: &Stamps) -> PathBuf {
    // The sender that stays here keeps the channel open where no watcher can be made.
    let (sender, events) = mpsc::sync_channel(1);
    let wake = sender.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = wake.try_send(());
        }
    });
    if let Ok(watcher) = &mut watcher {
        for folder in folders_of(before) {
            let _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
        }
    }
    let mut last = now(before);
    loop {
        if last == *before {
            let _ = events.recv_timeout(LOOKS_EVERY);
            last = now(before);
            continue;
        }
        std::thread::sleep(SETTLES_IN);
        let is_settled = std::mem::replace(&mut last, now(before)) == last;
        if let Some(path) = before.keys().find(|&path| is_settled && before.get(path) != last.get(path)) {
            return path.clone();
        }
    }
}
