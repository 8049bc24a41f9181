//! `verify draw FILE EXPR`

use super::Failure;
use super::check::{run_with_progress, setting};
use super::inputs::{self, Disk};
use super::memory::Memory;
use super::outputs::Printer;
use belief_verify::outcome::Diagnostic;
use belief_verify::report::{Channel, picture};
use belief_verify::{Options, Pictures, Setting};
use clap::{Args, ValueEnum};
use std::path::PathBuf;

#[derive(Args)]
pub struct Draw {
    /// The file with the definitions, or `-` for standard input
    file: PathBuf,

    /// What to draw, such as `D` or `lattice(D)`
    #[arg(value_name = "EXPR")]
    expression: String,

    /// What to write to standard output
    #[arg(long, value_enum, default_value = "svg")]
    format: Format,

    /// Replace a top-level `let`, fill a blank, or fix a parameter
    #[arg(long = "set", value_name = "NAME=EXPR", value_parser = setting)]
    settings: Vec<Setting>,

    #[command(flatten)]
    memory: Memory,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A finished picture
    Svg,
    /// A graph for Graphviz to lay out
    Dot,
    /// A document for pdflatex
    Tex,
}

impl Draw {
    pub fn run(&self, printer: &mut Printer) -> Result<u8, Failure> {
        self.memory.watch(|error, printer| printer.error(error));
        match self.drawing(printer)? {
            Ok(drawing) => {
                printer.print(Channel::Data, &drawing);
                Ok(0)
            }
            Err(errors) => {
                errors.into_iter().for_each(|error| printer.error(error));
                Ok(2)
            }
        }
    }

    /// Any error withholds the picture: after a misspelled `--set`, for one, it would show the wrong values.
    fn drawing(&self, printer: &mut Printer) -> Result<Result<String, Vec<Diagnostic>>, Failure> {
        let refusal = |message: String| vec![Diagnostic::plain(message)];
        if self.file.is_dir() {
            return Ok(Err(refusal(format!("{} is a folder, and `draw` takes one file", self.file.display()))));
        }
        let disk = &Disk::default();
        let inputs = inputs::gather(std::slice::from_ref(&self.file), disk)?;
        let pictures = Pictures::Of(self.expression.clone());
        let options = Options { settings: self.settings.clone(), pictures, ..Options::default() };
        let outcome = run_with_progress(&inputs, &options, disk, |_| None, printer);
        let Some(drawn) = outcome.picture().filter(|_| outcome.errors().next().is_none()) else {
            return Ok(Err(outcome.errors().cloned().collect()));
        };
        let drawing = match self.format {
            Format::Svg => picture::svg(drawn),
            Format::Dot => picture::dot(drawn),
            Format::Tex => picture::tex(drawn),
        };
        Ok(drawing.map_err(|error| refusal(error.to_string())))
    }
}
