//! What can be wrong with a data file, and where.

use crate::exact::{self, DecimalError};
use crate::limits::Limit;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Error {
    pub problem: Problem,
    pub place: Option<Place>,
}

/// Counted from 1, as an editor or a spreadsheet shows it.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Line(usize),
    Cell {
        row: usize,
        column: usize,
    },
    /// An entry of a Matrix Market file, by its line and its place in the matrix.
    Entry {
        line: usize,
        row: usize,
        column: usize,
    },
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Exact(#[from] exact::Error),
    #[error("this is not UTF-8 text")]
    NotUtf8,
    #[error("this is a Python pickle, which is never loaded")]
    Pickle,
    #[error("this is a compressed archive, such as .npz, .xlsx or .gz")]
    Archive,
    #[error("there are no numbers in it")]
    NoNumbers,

    #[error("`{0}` is not a number")]
    NotANumber(String),
    #[error("`{0}` is not a finite number: NaN, missing values and infinities are refused")]
    NotFinite(String),
    #[error("`{0}` is not a whole number, though the header says `integer`")]
    NotWhole(String),
    #[error(
        "{written} may be a rounded float: as stored it is {exact}, and the simplest fraction that rounds to it is {simplest}"
    )]
    Rounded { written: String, exact: String, simplest: String },
    #[error("`{0}` may hold a decimal mark or a thousands separator")]
    AmbiguousMark(String),
    #[error("`{0}` has another decimal mark than `{1}`")]
    MixedMarks(String, String),

    #[error("this cell is empty")]
    EmptyCell,
    #[error("this label is empty")]
    EmptyLabel,
    #[error("this row is ragged: its width is {found}, and that of the table is {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("the first {0} has both numbers and text such as `{1}`, so it may hold labels or entries")]
    MixedLine(&'static str, String),
    #[error("the first row counts up or is quoted, unlike the others, so it may hold labels or entries")]
    NumbersAsHeader,
    #[error("`{0}` may be a title, or the label of a row whose entries are missing")]
    TitleOrRow(String),
    #[error("this line has a word for each column, so it may be a title or a header")]
    TitleOrHeader,
    #[error("this may be a comment, or a row whose label starts with `#`")]
    CommentOrRow,
    #[error("this quote is not closed")]
    OpenQuote,
    #[error("this may be two columns, or one column with decimal commas or thousands separators")]
    OneOrTwoColumns,
    #[error("the {side} label `{label}` is not in {set}")]
    UnknownLabel { side: &'static str, label: String, set: String },
    #[error("the {side} label `{label}` is repeated")]
    RepeatedLabel { side: &'static str, label: String },
    #[error("no {side} has the label {label} of {set}")]
    MissingLabel { side: &'static str, label: String, set: String },
    #[error("its numbers are {} by {}, and the statement needs {} by {}", found[0], found[1], expected[0], expected[1])]
    WrongShape { found: [usize; 2], expected: [usize; 2] },

    #[error("expected {0}")]
    Expected(&'static str),
    #[error("{what} are not supported")]
    Unsupported { what: String },
    #[error("the header promises {promised} {unit}, and the file holds {held}")]
    WrongCount { promised: String, held: usize, unit: &'static str },
    #[error("this entry is outside the {0} by {1} matrix, whose rows and columns count from 1")]
    OutOfBounds(usize, usize),
    #[error("this entry is given twice")]
    RepeatedEntry,
    #[error("a skew-symmetric matrix has only zeros on its diagonal")]
    SkewDiagonal,
}

impl Problem {
    pub fn at(self, place: Place) -> Error {
        Error { problem: self, place: Some(place) }
    }

    pub(super) fn of_decimal(error: DecimalError, text: &str) -> Self {
        match error {
            DecimalError::TooLarge(limit) => limit.into(),
            DecimalError::Malformed if super::number::names_no_number(text) => Self::NotFinite(text.into()),
            DecimalError::Malformed => Self::NotANumber(quoted(text)),
        }
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::NotUtf8 => "save the table with the encoding UTF-8",
            Self::Pickle | Self::Archive => "save one array of numbers with `numpy.save`, or a table as CSV",
            Self::Rounded { .. } => {
                "the choice can change ranks: pass `floats: \"exact\"` for measured data, or `floats: \"simplest\"` for rounded fractions"
            }
            Self::AmbiguousMark(_) | Self::MixedMarks(..) => {
                "save it without thousands separators, as `1.5,2` or as `1,5;2`"
            }
            Self::EmptyCell => "a gap is never read as zero: write 0",
            Self::MixedLine(..) => {
                "labels that are numbers need both a header row and a label column, with an empty corner cell"
            }
            Self::NumbersAsHeader => {
                "if they are entries, give the sets, as in `map A : X -> Y = load(…)`; if they are labels, add a label column under an empty corner cell"
            }
            Self::TitleOrRow(_) => "leave a blank line under a title, or add a header",
            Self::TitleOrHeader => {
                "leave a blank line under a title; put a header last, with the same delimiter as the numbers"
            }
            Self::CommentOrRow => "put the label in quotes, or delete the line",
            Self::OneOrTwoColumns => "use decimal points and no thousands separators, or label both columns",
            Self::WrongShape { .. } => {
                "a map X -> Y has a row for each element of Y; labels that are numbers follow an empty corner cell"
            }
            _ => return None,
        })
    }
}

impl<T: Into<Problem>> From<T> for Error {
    fn from(problem: T) -> Self {
        Self { problem: problem.into(), place: None }
    }
}

impl From<Limit> for Problem {
    fn from(limit: Limit) -> Self {
        Self::Exact(limit.into())
    }
}

/// As much of a cell as a message quotes.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(out, "line {line}"),
            Self::Cell { row, column } => write!(out, "row {row}, column {column}"),
            Self::Entry { line, row, column } => write!(out, "line {line} (row {row}, column {column})"),
        }
    }
}
