//! Reads what a run is given: its settings, its files, and the files that they include.

use super::Run;
use crate::eval::error::{Error, Problem, Result};
use crate::eval::scope::Scopes;
use crate::eval::sources;
use crate::limits::INCLUDES;
use crate::outcome::Event;
use crate::syntax::tree::{Expression, Statement};
use crate::syntax::{self, Span};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

/// A file to check.
pub enum Input {
    Path(PathBuf),
    /// Contents that are already in hand. Includes are found relative to `name`.
    Text {
        name: PathBuf,
        bytes: Vec<u8>,
    },
}

/// An expression to use in place of a top-level `let`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub expression: String,
}

pub(super) struct ParsedSetting {
    pub name: String,
    pub expression: Expression,
    pub used: bool,
}

impl Run<'_> {
    pub(super) fn all(&mut self, inputs: &[Input], settings: &[Setting]) -> Result<()> {
        for setting in settings {
            let name = syntax::canonical_name(&syntax::normalize(setting.name.trim()));
            if self.settings.iter().any(|earlier| earlier.name == name) {
                return Err(Problem::RepeatedSetting(name).into());
            }
            let source = self.sources.add(Path::new(&format!("--set {name}")), setting.expression.as_bytes())?;
            let expression = syntax::parse_expression(self.sources.whole(source), source)?;
            self.settings.push(ParsedSetting { name, expression, used: false });
        }
        let mut all_read = true;
        for input in inputs {
            if let Err(error) = self.file(input) {
                all_read = false;
                self.report(&error);
            }
        }
        match self.settings.iter().find(|setting| all_read && !setting.used) {
            Some(unused) => {
                Err(Error::from(Problem::UnusedSetting(unused.name.clone())).suggest(&unused.name, self.scopes.names()))
            }
            None => Ok(()),
        }
    }

    fn file(&mut self, input: &Input) -> Result<()> {
        let (Input::Path(path) | Input::Text { name: path, .. }) = input;
        (self.scopes, self.open_files, self.included) = (Scopes::default(), vec![self.files.identity(path)], 0);
        self.emit(Event::File(path.display().to_string()));
        let before = self.outcome.events.len();
        let statements = match input {
            Input::Path(path) => self.parse(path, &sources::read(self.files, path)?)?,
            Input::Text { name, bytes } => self.parse(name, bytes)?,
        };
        let _ = self.statements(&statements);
        self.finish_pictures()?;
        if self.outcome.events[before..].iter().all(|event| matches!(event, Event::Diagram(_) | Event::Remark(_))) {
            return Err(Problem::NothingToCheck(path.display().to_string()).into());
        }
        Ok(())
    }

    pub(super) fn parse(&mut self, path: &Path, bytes: &[u8]) -> Result<Vec<Statement>> {
        let source = self.sources.add(path, bytes)?;
        Ok(syntax::parse_file(self.sources.whole(source), source)?)
    }

    pub(super) fn include(&mut self, path: &str, span: Span) -> Result<ControlFlow<()>> {
        let (path, bytes) = self.sources.open(self.files, span, path)?;
        let identity = self.files.identity(&path);
        if self.open_files.contains(&identity) {
            return Err(Problem::IncludesItself(path.display().to_string()).into());
        }
        self.included = INCLUDES.check(self.included + 1)?;
        let statements = self.parse(&path, &bytes)?;
        self.open_files.push(identity);
        let flow = self.statements(&statements);
        self.open_files.pop();
        Ok(flow)
    }
}
