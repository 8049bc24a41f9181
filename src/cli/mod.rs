//! The command: arguments, files and exit codes. This is the only code that prints.

mod inputs;
mod progress;

use belief_verify::outcome::{Diagnostic, Event, Outcome};
use belief_verify::report::{self, Channel, Text};
use belief_verify::{Options, Setting, run};
use clap::{Parser, ValueEnum};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Examples:
  verify cases/appendix_c.bm
  verify cases/appendix_c.bm --set γ=9/10
  echo 'check rank([[1, 2], [2, 4]]) = 1' | verify -

Exit codes:
  0  everything passed
  1  a claim did not pass
  2  bad input or usage, or a limit was passed
  3  a claim is unknown";

/// Decides the claims in .bm files in exact arithmetic, and shows why the false ones are false.
#[derive(Parser)]
#[command(name = "verify", version, after_help = AFTER_HELP, arg_required_else_help = true)]
struct Arguments {
    /// Files to check. A folder stands for the .bm files in it, and `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Print the proof of each claim in a theorem, and each counterexample in full
    #[arg(long)]
    explain: bool,

    /// Replace a top-level `let`, or fill a blank
    #[arg(long = "set", value_name = "NAME=EXPR", value_parser = setting)]
    settings: Vec<Setting>,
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

/// Prints, and remembers a failure to do so.
#[derive(Default)]
struct Printer {
    failure: Option<io::Error>,
}

impl Printer {
    fn print(&mut self, channel: Channel, text: &str) {
        let written = match channel {
            Channel::Results => anstream::stdout().write_all(text.as_bytes()),
            Channel::Errors => anstream::stderr().write_all(text.as_bytes()),
        };
        self.note(written);
    }

    /// A reader that has gone away, as `head` does, changes nothing: the exit code is still the verdict.
    fn note(&mut self, written: io::Result<()>) {
        if let Err(error) = written
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.failure.get_or_insert(error);
        }
    }
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let inputs = inputs::gather(&arguments.files);
    let (mut printer, mut text) =
        (Printer::default(), Text::new(inputs.as_ref().map_or(0, Vec::len)).explaining(arguments.explain));
    let progress = progress::Progress::default();
    let mut observe = |event: &Event| match event {
        Event::Started { file, line } => progress.reach(file, *line),
        _ if arguments.format == Format::Text => {
            let (channel, words) = text.event(event);
            progress.aside(|| printer.print(channel, &words));
        }
        _ => {}
    };
    let options = Options { settings: arguments.settings.clone(), explain: arguments.explain };
    let outcome = match inputs {
        Ok(inputs) => progress.during(|| run(&inputs, &options, &inputs::Disk, &mut observe)),
        Err(error) => {
            let event = Event::Error(Diagnostic::plain(error.to_string()));
            observe(&event);
            Outcome { events: vec![event] }
        }
    };
    match arguments.format {
        Format::Text => printer.print(Channel::Results, &text.summary(outcome.summary())),
        Format::Json => {
            let json = report::json(&outcome).map_err(io::Error::from);
            printer.note(json.and_then(|json| io::stdout().write_all(json.as_bytes())));
        }
    }
    if let Some(error) = printer.failure.take() {
        printer.print(Channel::Errors, &format!("error: cannot write the results: {error}\n"));
        return ExitCode::from(2);
    }
    ExitCode::from(outcome.exit_code())
}
