//! `verify FILE…`

use super::Failure;
use super::inputs::{self, Disk};
use super::marking::Class;
use super::outputs::{Printer, write_file};
use super::progress::Progress;
use super::watch::watch;
use belief_verify::outcome::{Diagnostic, Event, Outcome};
use belief_verify::report::{self, Channel, Text};
use belief_verify::{Input, Options, Pictures, Setting, run};
use clap::{Args, ValueEnum};
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// Files to check. A folder stands for the .bm files in it, and `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Also print why claims hold, and each counterexample in full
    #[arg(long)]
    explain: bool,

    /// Replace a top-level `let`, or fill a blank
    #[arg(long = "set", value_name = "NAME=EXPR", value_parser = setting)]
    settings: Vec<Setting>,

    /// Mark each .bm file in the folder, as answers to the blanks of FILE
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["report", "certificate"])]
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
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn setting(argument: &str) -> Result<Setting, &'static str> {
    let (name, expression) = argument.split_once('=').ok_or("write it as NAME=EXPR, as in `--set T=4`")?;
    Ok(Setting { name: name.into(), expression: expression.into() })
}

impl Check {
    pub fn run(&self, printer: &mut Printer) -> Result<u8, Failure> {
        if !self.watch {
            return self.once(&Disk::default(), printer);
        }
        if self.files.iter().any(|file| file.as_os_str() == inputs::STANDARD_INPUT) {
            return Err(Failure::WatchesStandardInput);
        }
        watch(printer, |disk, printer| self.once(disk, printer))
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
            let class = Class { folder, options: &options, seconds: self.seconds };
            return class.mark(inputs, self.format, disk, printer);
        }
        let outcome = self.checked(&inputs, &options, disk, printer)?;
        if let Some(path) = &self.report {
            // The page always explains. It gets a run of its own where the printed results must not.
            let explained = inputs.ok().filter(|_| !self.explain).map(|inputs| {
                let options = Options { explain: true, certify: false, pictures: Pictures::ForReport, ..options };
                run_with_progress(&inputs, &options, disk, |_| None, printer)
            });
            write_file(path, report::html(explained.as_ref().unwrap_or(&outcome)).as_bytes(), disk)?;
        }
        if let Some((path, certificate)) = self.certificate.as_ref().zip(outcome.certificate.as_ref()) {
            if outcome.exit_code() == 2 {
                return Err(Failure::NoCertificate(path.clone()));
            }
            write_file(path, &serde_json::to_vec(certificate)?, disk)?;
        }
        Ok(outcome.exit_code())
    }

    /// Runs the files, and prints what is found.
    fn checked(
        &self,
        inputs: &Result<Vec<Input>, inputs::Error>,
        options: &Options,
        disk: &Disk,
        printer: &mut Printer,
    ) -> Result<Outcome, Failure> {
        let mut text = Text::new(inputs.as_ref().map_or(0, Vec::len)).explaining(self.explain);
        let mut word = |event: &Event| (self.format == Format::Text).then(|| text.event(event));
        let outcome = match inputs {
            Ok(inputs) => run_with_progress(inputs, options, disk, word, printer),
            Err(error) => {
                let outcome = Outcome::of_error(Diagnostic::plain(error.to_string()));
                outcome.events.iter().filter_map(&mut word).for_each(|(channel, words)| printer.print(channel, &words));
                outcome
            }
        };
        match self.format {
            Format::Text => printer.print(Channel::Results, &text.summary(outcome.summary())),
            Format::Json => printer.print(Channel::Data, &report::json(&outcome)?),
        }
        Ok(outcome)
    }
}

/// Prints what `word` makes of each event, as soon as it happens.
fn run_with_progress(
    inputs: &[Input],
    options: &Options,
    disk: &Disk,
    mut word: impl FnMut(&Event) -> Option<(Channel, String)> + Send,
    printer: &mut Printer,
) -> Outcome {
    let progress = Progress::default();
    let mut observe = |event: &Event| {
        if let Event::Started { file, line } = event {
            progress.reach(file, *line);
        } else if let Some((channel, words)) = word(event) {
            progress.aside(|| printer.print(channel, &words));
        }
    };
    progress.during(|| run(inputs, options, disk, &mut observe))
}
