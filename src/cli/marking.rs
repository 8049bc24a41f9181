//! `verify SHEET --answers FOLDER`
//!
//! Each submission has a process of its own. One call of a built-in can take any time and any memory, and only a
//! process can be ended in the middle of one.

use super::Failure;
use super::check::{Format, setting};
use super::inputs::{self, Disk, STANDARD_INPUT};
use super::memory::Memory;
use super::outputs::Printer;
use super::progress;
use belief_verify::marking;
use belief_verify::outcome::{Attempt, Diagnostic, Outcome};
use belief_verify::report::Channel;
use belief_verify::report::marks::{self, Marks, Row};
use belief_verify::{Input, Options, Setting};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub const WORKER: &str = "mark-one-submission";

/// What the main thread usually has, on which other runs word their deepest witnesses.
const WORDING_STACK_BYTES: usize = 8 << 20;

pub struct Class<'a> {
    pub folder: &'a Path,
    pub options: &'a Options,
    pub seconds: u32,
    pub memory: Memory,
}

/// The process for one submission. It is no subcommand, so that help and completions never offer it.
#[derive(clap::Parser)]
pub struct Worker {
    sheet: PathBuf,
    submission: PathBuf,
    #[arg(long = "blank")]
    blanks: Vec<String>,
    #[arg(long = "set", value_parser = setting)]
    settings: Vec<Setting>,
    #[arg(long)]
    explain: bool,
    #[arg(long)]
    seconds: u32,
    #[command(flatten)]
    memory: Memory,
}

/// What a worker prints.
#[derive(Serialize, Deserialize)]
struct Reply {
    row: Row,
    /// For `--watch`: a sheet may read a file only once its blanks are filled.
    read: Vec<String>,
}

fn only(inputs: Vec<Input>) -> Result<Input, inputs::Error> {
    let [sheet] = inputs.try_into().map_err(|inputs: Vec<_>| inputs::Error::SeveralSheets(inputs.len()))?;
    Ok(sheet)
}

pub fn refuse(outcome: &Outcome, format: Format, printer: &mut Printer) -> Result<u8, Failure> {
    let errors: Vec<_> = outcome.errors().collect();
    match format {
        Format::Json => printer.print(Channel::Data, &marks::json_of_errors(&errors)?),
        Format::Text => errors.into_iter().for_each(|error| printer.error(error.clone())),
    }
    Ok(2)
}

impl Class<'_> {
    pub fn mark(
        &self,
        inputs: Result<Vec<Input>, inputs::Error>,
        format: Format,
        disk: &Disk,
        printer: &mut Printer,
    ) -> Result<u8, Failure> {
        let plain = |error: inputs::Error| Outcome::of_error(Diagnostic::plain(error.to_string()));
        let sheet = match inputs.and_then(only) {
            Ok(sheet) => sheet,
            Err(error) => return refuse(&plain(error), format, printer),
        };
        let Attempt { outcome, unfilled: blanks } = marking::open(&sheet, self.options, disk);
        if outcome.errors().next().is_some() {
            return refuse(&outcome, format, printer);
        }
        let submissions = match self.submissions(disk) {
            Ok(submissions) => submissions,
            Err(error) => return refuse(&plain(error), format, printer),
        };
        let row = |submission: &PathBuf| {
            progress::reach(&submission.file_name().unwrap_or_default().to_string_lossy(), 1);
            self.row(&sheet, &blanks, submission, disk)
                .or_else(|error| Row::of_error(submission, format!("cannot mark {}: {error}", submission.display())))
        };
        let marks = Marks::new(&outcome, progress::during(|| submissions.iter().map(row).collect::<Result<_, _>>())?);
        match format {
            Format::Text => printer.print(Channel::Results, &marks.text()),
            Format::Json => printer.print(Channel::Data, &marks.json()?),
        }
        Ok(marks.exit_code())
    }

    /// The sheet and its includes may lie among the submissions.
    fn submissions(&self, disk: &Disk) -> Result<Vec<PathBuf>, inputs::Error> {
        let mut files = disk.list(self.folder)?;
        files.retain(|file| file.is_symlink() || !disk.has_read(file));
        if files.is_empty() { Err(inputs::Error::NoSubmission(self.folder.into())) } else { Ok(files) }
    }

    fn row(&self, sheet: &Input, blanks: &[String], submission: &Path, disk: &Disk) -> io::Result<Row> {
        disk.note(submission);
        // A link would hand in, and quote, a file that its author cannot see.
        if !submission.symlink_metadata()?.is_file() {
            return Err(io::Error::other("it is a link or a device, not a plain file"));
        }
        let (path, bytes) = match sheet {
            Input::Path(path) => (path.as_path(), &[][..]),
            Input::Text { bytes, .. } => (Path::new(STANDARD_INPUT), &bytes[..]),
        };
        let settings = self.options.settings.iter().map(|given| format!("--set={}={}", given.name, given.expression));
        let mut worker = Command::new(std::env::current_exe()?)
            .args([WORKER.into(), format!("--seconds={}", self.seconds), format!("--memory={}", self.memory.gigabytes)])
            .args(blanks.iter().map(|blank| format!("--blank={blank}")).chain(settings))
            .args(self.options.explain.then_some("--explain"))
            .args([Path::new("--"), path, submission])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let sent = worker.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(bytes));
        let output = worker.wait_with_output()?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            let why = said.lines().find(|line| !line.is_empty()).unwrap_or("it may have run out of memory");
            return Err(io::Error::other(format!("its run ended early ({}): {why}", output.status)));
        }
        sent?;
        let Reply { row, read } = serde_json::from_slice(&output.stdout)?;
        read.iter().for_each(|path| disk.note(Path::new(path)));
        Ok(row)
    }
}

impl Worker {
    /// The worker keeps its own time, so that it ends even if the command that started it is killed.
    pub fn run(self, printer: &mut Printer) -> Result<u8, Failure> {
        let Self { sheet, submission, blanks, settings, explain, seconds, memory } = self;
        memory.watch(|error, printer| printer.print(Channel::Errors, &error.message));
        let (sender, receiver) = mpsc::channel();
        let (disk, file) = (Disk::default(), submission.clone());
        let sheet = only(inputs::gather(&[sheet], &disk)?)?;
        let work = move || {
            let options = Options { settings, explain, ..Options::default() };
            let attempt = marking::fill(&sheet, &blanks, &file, &options, &disk);
            let read = disk.noted().keys().map(|path| path.display().to_string()).collect();
            let _ = sender.send(Row::new(&file, &attempt, explain).map(|row| Reply { row, read }));
        };
        // A thread that cannot start drops the sender, as one that dies does.
        let _ = std::thread::Builder::new().stack_size(WORDING_STACK_BYTES).spawn(work);
        let reply = match receiver.recv_timeout(Duration::from_secs(seconds.into())) {
            Ok(reply) => reply?,
            Err(RecvTimeoutError::Disconnected) => return Ok(2),
            Err(RecvTimeoutError::Timeout) => {
                let message = format!("this submission passes the limit of {seconds} s, which `--seconds` sets");
                Reply { row: Row::of_error(&submission, message)?, read: Vec::new() }
            }
        };
        printer.print(Channel::Data, &serde_json::to_string(&reply)?);
        Ok(0)
    }
}
