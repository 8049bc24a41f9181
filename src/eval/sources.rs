//! The texts of a run, and how spans become places and quotations.

use super::error::{Error, Problem, Result};
use super::truth::Remarks;
use crate::data::looks_like_utf16;
use crate::outcome::{Place, Quote, SourceText};
use crate::syntax::{self, Role, Span};
use std::collections::{BTreeMap, BTreeSet};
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
    files.read(path).map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    let path = path.display().to_string();
    let may_be_spelled_otherwise = error.kind() == io::ErrorKind::NotFound && !path.is_ascii();
    let problem = Problem::Unreadable { path, reason: error.to_string() };
    if may_be_spelled_otherwise {
        problem.hint("accents and spaces can be typed in several ways that look alike: copy the name from its folder")
    } else {
        problem.into()
    }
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
    /// How many characters stand before each `BLOCK` of bytes, so that a column is found without reading its line.
    characters_before: Vec<usize>,
    /// The labels that normalizing changed, by where they start.
    respelled: BTreeMap<usize, Respelled>,
}

struct Respelled {
    read: String,
    typed: String,
}

const BLOCK: usize = 256;

fn characters_in(utf8: &[u8]) -> usize {
    utf8.iter().filter(|byte| !matches!(byte, 0x80..=0xbf)).count()
}

impl Source {
    fn new(path: &Path, typed: &str) -> Self {
        let (text, mut respelled) = (syntax::normalize(typed), BTreeMap::new());
        if !typed.is_ascii() && text != typed {
            let typed = syntax::with_plain_lines(typed);
            for ((range, read), (_, typed)) in syntax::labels(&text).zip(syntax::labels(&typed)) {
                respelled.extend((read != typed).then_some((range.start, Respelled { read, typed })));
            }
        }
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let totals = text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
            *total += characters_in(block);
            Some(*total)
        });
        let characters_before = [0].into_iter().chain(totals).collect();
        Self { path: path.into(), text, line_starts, characters_before, respelled }
    }

    fn characters_up_to(&self, offset: usize) -> usize {
        self.characters_before[offset / BLOCK] + characters_in(&self.text.as_bytes()[offset - offset % BLOCK..offset])
    }
}

#[derive(Default)]
pub struct Sources(Vec<Source>);

/// An error underlines no more lines than this.
const QUOTED_LINES: usize = 4;
/// It keeps this many bytes of them on either side of the underline, which is more than is printed.
const QUOTED_MARGIN: usize = 1_000;

impl Sources {
    /// Takes in a text, and gives the number that its spans carry.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<usize> {
        let not_utf8 = |line| Problem::NotUtf8 { path: path.display().to_string(), line };
        if looks_like_utf16(bytes) {
            return Err(not_utf8(1).hint("it looks like UTF-16: save the file with the encoding UTF-8"));
        }
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let before = syntax::with_plain_lines(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
            not_utf8(before.split('\n').count()).hint("save the file with the encoding UTF-8")
        })?;
        self.0.push(Source::new(path, text));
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

    /// The path and the bytes of the file that the expression at `span` names: as it was typed, or else as it reads.
    pub fn open(&self, files: &dyn Files, span: Span, label: &str) -> Result<(PathBuf, Vec<u8>)> {
        let folder = self.0[span.source].path.parent().unwrap_or(Path::new(""));
        let (typed, clean) = (folder.join(self.as_typed(span, label)?), folder.join(label));
        match files.read(&typed) {
            Ok(bytes) => Ok((typed, bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && typed != clean => {
                read(files, &clean).map(|bytes| (clean, bytes))
            }
            Err(error) => Err(unreadable(&typed, &error)),
        }
    }

    /// A disk tells apart names that are one label. Unless `span` is the label itself, any label in quotes may be
    /// where it came from, so they must agree.
    fn as_typed<'a>(&'a self, span: Span, label: &'a str) -> Result<&'a str> {
        if !self.0.iter().flat_map(|source| source.respelled.values()).any(|other| other.read == label) {
            return Ok(label);
        }
        let mut spellings = BTreeSet::new();
        for (number, source) in self.0.iter().enumerate() {
            for (range, _) in syntax::labels(&source.text).filter(|(_, read)| read == label) {
                let typed = source.respelled.get(&range.start).map_or(label, |respelled| &respelled.typed);
                if span == (Span { source: number, start: range.start, end: range.end }) {
                    return Ok(typed);
                }
                spellings.insert(typed);
            }
        }
        spellings.pop_first().filter(|_| spellings.is_empty()).ok_or_else(|| {
            let reason = "its accents or spaces are typed in several ways, which may name different files".into();
            Problem::Unreadable { path: label.into(), reason }.hint("write the name in the call itself").at(span)
        })
    }

    /// The start of the text of `span`, on one line and without its comments.
    pub fn text(&self, span: Span) -> String {
        const MOST: usize = 400;
        let mut text = String::new();
        for (_, character, role) in syntax::roles(&self.whole(span.source)[span.start..span.end]) {
            if text.len() > MOST {
                return text + "…";
            } else if role == Role::Comment || (role == Role::Code && character.is_whitespace()) {
                text.extend((!text.ends_with(' ')).then_some(' '));
            } else {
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
        let column = 1 + source.characters_up_to(span.start) - source.characters_up_to(source.line_starts[line - 1]);
        Place { file: self.name(span), line, column, source: span.source }
    }

    pub fn quote(&self, span: Span) -> Quote {
        let (source, place) = (&self.0[span.source], self.place(span));
        let last_line = self.line(Span { start: span.end, ..span }).min(place.line + QUOTED_LINES - 1);
        let start = source.line_starts[place.line - 1];
        let end = source.line_starts.get(last_line).map_or(source.text.len(), |next| next - 1);
        let start = start.max(source.text.floor_char_boundary(span.start.saturating_sub(QUOTED_MARGIN)));
        let end = end.min(source.text.ceil_char_boundary(span.end + QUOTED_MARGIN));
        Quote { place, lines: source.text[start..end].into(), underline: span.start - start..span.end.min(end) - start }
    }
}
