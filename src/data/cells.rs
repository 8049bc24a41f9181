//! Splits the text of a table into rows of cells.

use super::{Place, Problem, Result};
use crate::exact::Decimal;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    /// Any run of spaces, as `numpy.savetxt` and R's `write.table` write by default.
    Spaces,
}

/// A row that is not blank.
pub struct Row {
    record: csv::StringRecord,
    /// The cells that belong to the table.
    pub columns: Range<usize>,
    pub line: usize,
    /// Whether it starts with `#`, which is how `numpy.savetxt` marks its header.
    pub is_comment: bool,
    /// Whether its first cell is in quotes, which is how R marks labels.
    pub is_quoted: bool,
}

impl Row {
    pub fn len(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.record.get(self.columns.start + column).unwrap_or("");
        if cell.starts_with(|first: char| first.is_ascii_digit()) && cell.ends_with(|last: char| last.is_ascii_digit())
        {
            return cell;
        }
        // The CSV reader keeps the quotes of a cell that has padding before them.
        let trimmed = cell.trim();
        match trimmed.strip_circumfix('"', '"') {
            Some(inner) if cell.starts_with(char::is_whitespace) => inner,
            _ => trimmed,
        }
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn holds(&self, character: char) -> bool {
        self.record.as_slice().contains(character)
    }

    /// From the first cell that is not empty to the last.
    pub fn filled(&self) -> Range<usize> {
        let is_filled = |cell: &str| !cell.is_empty();
        self.cells().position(is_filled).unwrap_or(0)..self.cells().rposition(is_filled).map_or(0, |last| last + 1)
    }

    pub fn place(&self, column: usize) -> Place {
        Place::Cell { row: self.line, column: self.columns.start + column + 1 }
    }
}

impl Delimiter {
    /// What stands before the last number of the last row. Labels and titles may hold any character.
    pub fn of(text: &str) -> Self {
        let has_digit =
            |line: &&str| !line.trim_start().starts_with('#') && line.contains(|c: char| c.is_ascii_digit());
        let line = text.rsplit(['\n', '\r']).find(has_digit).unwrap_or("");
        let unquoted: String =
            line.split('"').enumerate().map(|(index, part)| if index % 2 == 0 { part } else { "0" }).collect();
        let line = unquoted.trim();
        let separates = |delimiter: char| {
            line.rsplit_once(delimiter).is_some_and(|(before, last)| {
                !before.trim_end().ends_with(',') && (!last.contains(',') || Decimal::parse(last.trim(), ',').is_ok())
            })
        };
        match () {
            () if separates(';') => Self::Semicolon,
            () if separates('\t') => Self::Tab,
            () if line.contains(',') => Self::Comma,
            () if text.contains('\t') && !line.contains(' ') => Self::Tab,
            () if line.contains(' ') => Self::Spaces,
            () => Self::Comma,
        }
    }
}

pub fn rows(text: &str, delimiter: Delimiter) -> Result<Vec<Row>> {
    let text = if text.contains('\n') { Cow::Borrowed(text) } else { text.replace('\r', "\n").into() };
    let byte = match delimiter {
        Delimiter::Comma => b',',
        Delimiter::Semicolon => b';',
        Delimiter::Tab => b'\t',
        Delimiter::Spaces => b' ',
    };
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(byte).from_reader(text.as_bytes());
    let (mut rows, mut line, mut counted) = (Vec::new(), 0, 0);
    let mut records = reader.records();
    while let Some(record) = records.next() {
        let mut record = record.map_err(|_| Problem::NotUtf8.at(Place::Line(line + 1)))?;
        // The reader's position is before the blank lines that it skipped.
        let after = text.get(record.position().map_or(0, |position| position.byte() as usize)..).unwrap_or("");
        let source = after.trim_start_matches(['\r', '\n']);
        let start = (text.len() - source.len()).max(counted);
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count();
        counted = start;
        let is_comment = source.starts_with("# ") || source.starts_with("#\n") || source.starts_with("#\r");
        // An open quote would swallow the rows after it.
        let own = text.get(start..records.reader().position().byte() as usize).unwrap_or("");
        let quotes = memchr::memchr_iter(b'"', own.as_bytes()).count();
        if quotes > 0
            && (is_comment || quotes % 2 == 1)
            && let Some(column) = record.iter().position(|cell| cell.contains('\n'))
        {
            return Err(Problem::OpenQuote.at(Place::Cell { row: line + 1, column: column + 1 }));
        }
        if is_comment || delimiter == Delimiter::Spaces {
            let cells =
                record.iter().enumerate().map(|(index, cell)| if is_comment && index == 0 { &cell[1..] } else { cell });
            record = cells.filter(|cell| delimiter != Delimiter::Spaces || !cell.is_empty()).collect();
        }
        let row =
            Row { columns: 0..record.len(), record, line: line + 1, is_comment, is_quoted: source.starts_with('"') };
        // pandas writes a missing value in a single column as `""`.
        if !row.filled().is_empty() || (row.len() == 1 && row.is_quoted) {
            rows.push(row);
        }
    }
    Ok(rows)
}
