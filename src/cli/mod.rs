//! The command: arguments, files and exit codes. This is the only code that prints.

mod check;
mod draw;
mod example;
mod help;
mod inputs;
mod marking;
mod memory;
mod outputs;
mod progress;
mod watch;

use belief_verify::audit;
use belief_verify::outcome::Diagnostic;
use belief_verify::report::{self, Channel};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use outputs::Printer;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const NAME: &str = "verify";

/// Decides the claims in .bm files in exact arithmetic, and shows why the false ones are false.
#[derive(Parser)]
#[command(name = NAME, version, after_help = help::CHECK, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    check: check::Check,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a diagram, a lattice, a world, a map, a vector or a subspace
    #[command(after_help = help::DRAW)]
    Draw(draw::Draw),
    /// Recheck a certificate, without the solver
    #[command(after_help = help::AUDIT)]
    Audit {
        /// A file that `--certificate` wrote
        certificate: PathBuf,
    },
    /// List the bundled cases, or print one
    #[command(after_help = help::EXAMPLE)]
    Example(example::Example),
    /// Print the script that completes this command in a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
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
    #[error(transparent)]
    Example(#[from] example::Error),
    #[error("`--watch` cannot watch standard input: name a file")]
    WatchesStandardInput,
    #[error("there is no file or subcommand `{}`: did you mean `{}`?", .0.display(), .1)]
    Misspelled(PathBuf, String),
}

impl Failure {
    /// Prints the failure, and gives its exit code.
    fn report(&self, printer: &mut Printer) -> u8 {
        printer.error(Diagnostic::plain(self.to_string()));
        if matches!(self, Failure::Audit(_, audit::Error::Wrong { .. })) { 1 } else { 2 }
    }
}

fn audit(path: &Path, printer: &mut Printer) -> Result<u8, Failure> {
    let json = inputs::read_file(path).map_err(|error| inputs::Error::Unreadable(path.into(), error))?;
    let audit = audit::audit(&json).map_err(|error| Failure::Audit(path.into(), error))?;
    printer.print(Channel::Results, &report::audit(&audit));
    Ok(audit.exit_code())
}

/// A fixed script leaves paths to the shell. clap's other kind, which calls back, mangles those with spaces or a `~`.
fn completions(shell: Shell, printer: &mut Printer) -> Result<u8, Failure> {
    let mut script = Vec::new();
    // Only here are the names a fixed list, since `example` has its own words for one that it does not know.
    let offer_names = |name: clap::Arg| name.value_parser(example::names());
    let mut command = Arguments::command().mut_subcommand("example", |example| example.mut_arg("name", offer_names));
    clap_complete::generate(shell, &mut command, NAME, &mut script);
    printer.print(Channel::Data, &String::from_utf8_lossy(&script));
    Ok(0)
}

/// A misspelled subcommand would be taken for a file.
fn must_not_be_a_subcommand(first: &Path) -> Result<(), Failure> {
    let (typed, command) = (first.to_string_lossy(), Arguments::command());
    let mut names = command.get_subcommands().map(clap::Command::get_name);
    match names.find(|name| strsim::osa_distance(name, &typed) == 1) {
        Some(name) if !first.exists() => Err(Failure::Misspelled(first.into(), name.into())),
        _ => Ok(()),
    }
}

fn run(printer: &mut Printer) -> Result<u8, Failure> {
    if std::env::args_os().nth(1).is_some_and(|first| first == marking::WORKER) {
        return marking::Worker::parse_from(std::env::args_os().skip(1)).run(printer);
    }
    let Arguments { command, check } = Arguments::parse();
    match command {
        None => {
            check.files.iter().take(1).try_for_each(|first| must_not_be_a_subcommand(first))?;
            check.run(printer)
        }
        Some(Command::Draw(draw)) => draw.run(printer),
        Some(Command::Audit { certificate }) => audit(&certificate, printer),
        Some(Command::Example(example)) => example.run(printer),
        Some(Command::Completions { shell }) => completions(shell, printer),
    }
}

pub fn main() -> ExitCode {
    let printer = &mut Printer::default();
    let code = run(printer).and_then(|code| Ok(printer.finish().map(|()| code)?));
    ExitCode::from(code.unwrap_or_else(|failure| failure.report(printer)))
}
