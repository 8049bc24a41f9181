//! `verify completions SHELL`
//!
//! The script calls the command for each completion. The fixed scripts that clap can write lose their way in a command
//! that takes either files or a subcommand.

use super::outputs::{self, Printer};
use super::{Arguments, Failure, NAME, example};
use belief_verify::report::Channel;
use clap::CommandFactory;
use clap_complete::env::{CompleteEnv, Shells};

/// The script sets this to the name of its shell.
const VARIABLE: &str = "VERIFY_COMPLETE";
const SHELLS: Shells = Shells::builtins();

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read the script
    #[arg(value_parser = Vec::from_iter(SHELLS.names()))]
    shell: String,
}

impl Completions {
    pub fn run(&self, printer: &mut Printer) -> Result<u8, Failure> {
        let mut script = Vec::new();
        if let Some(shell) = SHELLS.completer(&self.shell) {
            shell.write_registration(VARIABLE, NAME, NAME, NAME, &mut script).map_err(outputs::Error::Results)?;
        }
        printer.print(Channel::Data, &String::from_utf8_lossy(&script));
        Ok(0)
    }
}

/// Prints the completions and ends the process, if a script is calling.
pub fn answer_a_script() {
    // A script puts `--` first, so a variable that was left set does not disturb an ordinary check.
    if std::env::args_os().nth(1).is_none_or(|first| first != "--") {
        return;
    }
    // Only here are the names a fixed list, since `example` has its own words for one that it does not know.
    let offer_names = |name: clap::Arg| name.value_parser(example::names());
    let command = || Arguments::command().mut_subcommand("example", |example| example.mut_arg("name", offer_names));
    CompleteEnv::with_factory(command).var(VARIABLE).complete();
}
