//! `verify FILE…`

use super::inputs::{self, Disk};
use super::outputs::{Printer, write_file};
use super::{Failure, progress};
use belief_verify::outcome::{Diagnostic, Event, Outcome};
use belief_verify::report::{self, Channel, Text};
use belief_verify::{Options, Pictures, Setting, run};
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

    /// Write one page for a browser, with the source, the verdicts and the pictures
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Write the evidence for the verdicts, for `verify audit`
    #[arg(long, value_name = "FILE.json")]
    certificate: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

fn setting(argument: &str) -> Result<Setting, &'static str> {
    let (name, expression) = argument.split_once('=').ok_or("write it as NAME=EXPR, as in `--set T=4`")?;
    Ok(Setting { name: name.into(), expression: expression.into() })
}

impl Check {
    pub fn run(&self, printer: &mut Printer) -> Result<u8, Failure> {
        let disk = Disk::default();
        let outcome = self.checked(&disk, printer)?;
        if let Some(path) = &self.report {
            write_file(path, report::html(&outcome).as_bytes(), &disk)?;
        }
        if let Some((path, certificate)) = self.certificate.as_ref().zip(outcome.certificate.as_ref()) {
            if outcome.exit_code() == 2 {
                return Err(Failure::NoCertificate(path.clone()));
            }
            write_file(path, &serde_json::to_vec(certificate)?, &disk)?;
        }
        Ok(outcome.exit_code())
    }

    /// Runs the files, and prints what is found.
    fn checked(&self, disk: &Disk, printer: &mut Printer) -> Result<Outcome, Failure> {
        let (inputs, progress) = (inputs::gather(&self.files), progress::Progress::default());
        let mut text = Text::new(inputs.as_ref().map_or(0, Vec::len)).explaining(self.explain);
        let mut observe = |event: &Event| match event {
            Event::Started { file, line } => progress.reach(file, *line),
            _ if self.format == Format::Text => {
                let (channel, words) = text.event(event);
                progress.aside(|| printer.print(channel, &words));
            }
            _ => {}
        };
        let options = Options {
            settings: self.settings.clone(),
            explain: self.explain || self.report.is_some(),
            certify: self.certificate.is_some(),
            pictures: if self.report.is_some() { Pictures::ForReport } else { Pictures::None },
        };
        let outcome = match inputs {
            Ok(inputs) => progress.during(|| run(&inputs, &options, disk, &mut observe)),
            Err(error) => {
                let outcome = Outcome::of_error(Diagnostic::plain(error.to_string()));
                outcome.events.iter().for_each(observe);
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
