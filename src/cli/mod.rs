//! The command: arguments, files and exit codes. This is the only code that prints.

mod check;
mod draw;
mod example;
mod inputs;
mod marking;
mod outputs;
mod progress;
mod watch;

use belief_verify::audit;
use belief_verify::outcome::{Diagnostic, Event};
use belief_verify::report::{self, Channel, Text};
use clap::{Parser, Subcommand};
use outputs::Printer;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Examples:
  verify example appendix_c | verify -
  verify cases/appendix_c.bm --watch
  verify cases/appendix_c.bm --set γ=9/10
  verify cases/exercises/sheet.bm --answers cases/exercises/answers
  echo 'check rank([[1, 2], [2, 4]]) = 1' | verify -
  verify cases/appendix_c.bm --certificate c.json && verify audit c.json

Exit codes:
  0  everything passed
  1  a claim did not pass, or the evidence in a certificate is wrong
  2  bad input or usage, or a limit was passed
  3  a claim is unknown, or a certificate does not cover it";

/// Decides the claims in .bm files in exact arithmetic, and shows why the false ones are false.
#[derive(Parser)]
#[command(name = "verify", version, after_help = AFTER_HELP, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, disable_help_subcommand = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    check: check::Check,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a diagram, a lattice, a world, a map, a vector or a subspace
    Draw(draw::Draw),
    /// Recheck a certificate, without the solver
    Audit {
        /// A file that `--certificate` wrote
        certificate: PathBuf,
    },
    /// List the bundled cases, or print one
    Example(example::Example),
    /// The process that `--answers` starts for each submission
    #[command(name = marking::WORKER, hide = true)]
    Worker(marking::Worker),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] inputs::Error),
    #[error(transparent)]
    Output(#[from] outputs::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{}: {}", .0.display(), .1)]
    Audit(PathBuf, audit::Error),
    #[error("{} is not written, because of the errors, so any earlier one there is out of date", .0.display())]
    NoCertificate(PathBuf),
    #[error(transparent)]
    Example(#[from] example::Error),
    #[error("`--watch` cannot watch standard input: name a file")]
    WatchesStandardInput,
}

impl Failure {
    /// Prints the failure, and gives its exit code.
    fn report(&self, printer: &mut Printer) -> u8 {
        let (channel, words) = Text::default().event(&Event::Error(Diagnostic::plain(self.to_string())));
        printer.print(channel, &words);
        if matches!(self, Failure::Audit(_, audit::Error::Wrong { .. })) { 1 } else { 2 }
    }
}

fn audit(path: &Path, printer: &mut Printer) -> Result<u8, Failure> {
    let bytes = std::fs::read(path).map_err(|error| inputs::Error::Unreadable(path.into(), error))?;
    let audit = audit::audit(&bytes).map_err(|error| Failure::Audit(path.into(), error))?;
    printer.print(Channel::Results, &report::audit(&audit));
    Ok(audit.exit_code())
}

pub fn main() -> ExitCode {
    let (Arguments { command, check }, printer) = (Arguments::parse(), &mut Printer::default());
    let code = match command {
        None => check.run(printer),
        Some(Command::Draw(draw)) => draw.run(printer),
        Some(Command::Audit { certificate }) => audit(&certificate, printer),
        Some(Command::Example(example)) => example.run(printer),
        Some(Command::Worker(worker)) => worker.run(printer),
    };
    let code = code.and_then(|code| Ok(printer.finish().map(|()| code)?));
    ExitCode::from(code.unwrap_or_else(|failure| failure.report(printer)))
}
