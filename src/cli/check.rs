//! `verify FILE…`

use super::Failure;
use super::inputs::{self, Disk, Recording};
use super::marking::{self, Class};
use super::memory::Memory;
use super::outputs::{self, Printer};
use super::progress;
use super::watch::watch;
use belief_verify::outcome::{Diagnostic, Event, Outcome};
use belief_verify::report::{self, Channel, Text};
use belief_verify::{Files, Input, Options, Pictures, Setting, run};
use clap::{Args, ValueEnum, ValueHint};
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// Files to check. A folder stands for the .bm files in it, and `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Also print why claims hold, and each counterexample in full
    #[arg(long)]
    explain: bool,

    /// Replace a top-level `let`, fill a blank, or fix a parameter
    #[arg(long = "set", value_name = "NAME=EXPR", value_parser = setting)]
    settings: Vec<Setting>,

    /// Mark each .bm file in the folder, as answers to the blanks of FILE
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, conflicts_with_all = ["report", "certificate"])]
    answers: Option<PathBuf>,

    /// With --answers: stop a submission after this long
    #[arg(long, value_name = "N", default_value_t = 60, requires = "answers", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,

    /// Run again whenever a file that was read is saved
    #[arg(long)]
    watch: bool,

    /// Write one page for a browser, with the source, the verdicts and the pictures
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Write the evidence for the verdicts, for `verify audit`
    #[arg(long, value_name = "FILE.json")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    memory: Memory,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn setting(argument: &str) -> Result<Setting, &'static str> {
    let parts = argument.split_once('=').filter(|(_, expression)| !expression.starts_with('='));
    let (name, expression) = parts.ok_or("write it as NAME=EXPR, as in `--set T=4`")?;
    Ok(Setting { name: name.into(), expression: expression.into() })
}

impl Check {
    pub fn run(&self, printer: &mut Printer) -> Result<u8, Failure> {
        if let (Some(report), Some(certificate)) = (&self.report, &self.certificate)
            && inputs::resolve(report) == inputs::resolve(certificate)
        {
            return Err(outputs::Error::OneFileForBoth(report.clone()).into());
        }
        self.watch_memory();
        if !self.watch {
            return self.once(&Disk::default(), printer);
        }
        if self.files.iter().any(|file| file.as_os_str() == inputs::STANDARD_INPUT) {
            return Err(Failure::WatchesStandardInput);
        }
        watch(printer, |disk, printer| self.once(disk, printer))
    }

    fn watch_memory(&self) {
        let (format, is_marking) = (self.format, self.answers.is_some());
        self.memory.watch(move |error, printer| match format {
            _ if is_marking => drop(marking::refuse(&Outcome::of_error(error), format, printer)),
            Format::Text => printer.error(error),
            Format::Json => printer.print(Channel::Data, &report::json(&Outcome::of_error(error)).unwrap_or_default()),
        });
    }

    fn once(&self, disk: &Disk, printer: &mut Printer) -> Result<u8, Failure> {
        let inputs = inputs::gather(&self.files, disk);
        let options = Options {
            settings: self.settings.clone(),
            explain: self.explain,
            certify: self.certificate.is_some(),
            pictures: if self.report.is_some() && self.explain { Pictures::ForReport } else { Pictures::None },
        };
        if let Some(folder) = &self.answers {
            let class = Class { folder, options: &options, seconds: self.seconds, memory: self.memory };
            return class.mark(inputs, self.format, disk, printer);
        }
        let mut text = Text::new(inputs.as_ref().map_or(0, Vec::len)).explaining(self.explain);
        let mut word = |event: &Event| (self.format == Format::Text).then(|| text.event(event));
        let recording = Recording::of(disk);
        let files: &dyn Files = if self.report.is_some() { &recording } else { disk };
        let mut outcome = match &inputs {
            Ok(inputs) => run_with_progress(inputs, &options, files, &mut word, printer),
            Err(_) => Outcome::default(),
        };
        let mut add = |outcome: &mut Outcome, fault: String, printer: &mut Printer| {
            let event = Event::Error(Diagnostic::plain(fault));
            word(&event).into_iter().for_each(|(channel, words)| printer.print(channel, &words));
            outcome.events.push(event);
        };
        if let Err(fault) = &inputs {
            add(&mut outcome, fault.to_string(), printer);
        }
        // The files come first, so that the summary and the document count a failure to write one.
        for fault in self.write_files(inputs.as_deref().ok(), &outcome, options, &recording, printer) {
            add(&mut outcome, fault.to_string(), printer);
        }
        match self.format {
            Format::Text => printer.print(Channel::Results, &text.summary(outcome.summary())),
            Format::Json => printer.print(Channel::Data, &report::json(&outcome)?),
        }
        Ok(outcome.exit_code())
    }

    /// Writes the report and the certificate, and gives what went wrong with each.
    fn write_files(
        &self,
        inputs: Option<&[Input]>,
        outcome: &Outcome,
        options: Options,
        recording: &Recording,
        printer: &mut Printer,
    ) -> Vec<outputs::Error> {
        let report = self.report.as_ref().map(|path| {
            // The page always explains. It gets a run of its own where the printed results must not.
            let explained = inputs.filter(|_| !self.explain).map(|inputs| {
                let options = Options { explain: true, certify: false, pictures: Pictures::ForReport, ..options };
                run_with_progress(inputs, &options, recording, |_| None, printer)
            });
            outputs::write_report(path, &report::html(explained.as_ref().unwrap_or(outcome)), recording.disk)
        });
        let evidence = outcome.certificate.as_ref().filter(|_| outcome.exit_code() != 2);
        let certificate =
            self.certificate.as_ref().map(|path| outputs::write_certificate(path, evidence, recording.disk));
        [report, certificate].into_iter().flatten().filter_map(Result::err).collect()
    }
}

/// Prints what `word` makes of each event, as soon as it happens.
pub fn run_with_progress(
    inputs: &[Input],
    options: &Options,
    files: &dyn Files,
    mut word: impl FnMut(&Event) -> Option<(Channel, String)> + Send,
    printer: &mut Printer,
) -> Outcome {
    let mut observe = |event: &Event| {
        if let Event::Started { file, line } = event {
            progress::reach(file, *line);
        } else if let Some((channel, words)) = word(event) {
            progress::aside(|| printer.print(channel, &words));
        }
    };
    progress::during(|| run(inputs, options, files, &mut observe))
}
