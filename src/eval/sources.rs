//! The texts of a run, and how spans become places and quotations.

use super::error::{Problem, Result};
use super::truth::Remarks;
use crate::outcome::{Place, Quote, SourceText};
use crate::syntax::{self, Span};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

/// All that a run can see of a file system.
pub trait Files: Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// One path for all the ways to name a file, by which a file that includes itself is known.
    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

/// For text that may read nothing.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "no files can be read here"))
    }
}

pub fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>> {
    files.read(path).map_err(|error| {
        let path = path.display().to_string();
        let may_be_spelled_otherwise = error.kind() == io::ErrorKind::NotFound && !path.is_ascii();
        let problem = Problem::Unreadable { path, reason: error.to_string() };
        if may_be_spelled_otherwise {
            problem.hint("accents in a path are read composed: if the file's name has them decomposed, rename it")
        } else {
            problem.into()
        }
    })
}

/// What `load` needs of the run around it.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub files: &'a dyn Files,
    pub sources: &'a Sources,
    pub exact_floats: &'a AtomicBool,
    pub remarks: Option<&'a Remarks>,
}

struct Source {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
}

#[derive(Default)]
pub struct Sources(Vec<Source>);

/// An error underlines no more lines than this.
const QUOTED_LINES: usize = 4;

impl Sources {
    /// Takes in a text, and gives the number that its spans carry.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<usize> {
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let line = syntax::normalize(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])).split('\n').count();
            Problem::NotUtf8 { path: path.display().to_string(), line }.hint("save the file with the encoding UTF-8")
        })?;
        let text = syntax::normalize(text);
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.0.push(Source { path: path.into(), text, line_starts });
        Ok(self.0.len() - 1)
    }

    pub fn whole(&self, source: usize) -> &str {
        &self.0[source].text
    }

    /// All but the first `skipped`.
    pub fn texts(&self, skipped: usize) -> impl Iterator<Item = SourceText> {
        let text = |source: &Source| SourceText { name: source.path.display().to_string(), text: source.text.clone() };
        self.0.iter().skip(skipped).map(text)
    }

    /// Where a path that is written in the source of `span` leads.
    pub fn relative_to(&self, span: Span, path: &str) -> PathBuf {
        self.0[span.source].path.parent().unwrap_or(Path::new("")).join(path)
    }

    /// The start of the text of `span`, on one line and without its comments.
    pub fn text(&self, span: Span) -> String {
        const MOST: usize = 400;
        let (mut text, mut quoted, mut escaped, mut in_comment) = (String::new(), false, false, false);
        for character in self.whole(span.source)[span.start..span.end].chars() {
            in_comment = character != '\n' && (in_comment || (character == '#' && !quoted));
            if text.len() > MOST {
                return text + "…";
            } else if in_comment || (character.is_whitespace() && !quoted) {
                text.extend((!text.ends_with(' ')).then_some(' '));
            } else {
                quoted ^= character == '"' && !escaped;
                escaped = character == '\\' && !escaped;
                text.push(character);
            }
        }
        text
    }

    pub fn name(&self, span: Span) -> String {
        self.0[span.source].path.display().to_string()
    }

    pub fn line(&self, span: Span) -> usize {
        self.0[span.source].line_starts.partition_point(|&start| start <= span.start)
    }

    pub fn place(&self, span: Span) -> Place {
        let (source, line) = (&self.0[span.source], self.line(span));
        let column = 1 + source.text[source.line_starts[line - 1]..span.start].chars().count();
        Place { file: self.name(span), line, column, source: span.source }
    }

    pub fn quote(&self, span: Span) -> Quote {
        let (source, place) = (&self.0[span.source], self.place(span));
        let last_line = self.line(Span { start: span.end, ..span }).min(place.line + QUOTED_LINES - 1);
        let start = source.line_starts[place.line - 1];
        let end = source.line_starts.get(last_line).map_or(source.text.len(), |next| next - 1);
        Quote { place, lines: source.text[start..end].into(), underline: span.start - start..span.end.min(end) - start }
    }
}
