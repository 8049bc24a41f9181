//! Matrices from data files: CSV and TSV, Matrix Market and `.npy`. Labels stay text here.

mod cells;
mod error;
mod layout;
mod market;
mod npy;
mod number;
mod table;

pub use error::{Error, Place, Problem};
pub use number::Floats;

use crate::exact::Matrix;

type Result<T> = std::result::Result<T, Error>;

pub struct Data {
    pub matrix: Matrix,
    pub row_labels: Option<Vec<Heading>>,
    pub column_labels: Option<Vec<Heading>>,
}

/// The label of a row or a column, and its cell.
pub struct Heading {
    pub text: String,
    pub place: Place,
}

/// The numbers of rows and of columns that a statement expects. They settle what a table leaves open.
#[derive(Clone, Copy)]
pub struct Shape {
    pub height: usize,
    pub width: usize,
}

impl From<Matrix> for Data {
    fn from(matrix: Matrix) -> Self {
        Self { matrix, row_labels: None, column_labels: None }
    }
}

/// Reads a file in the format that its first bytes announce.
pub fn read(bytes: &[u8], floats: Option<Floats>, expected: Option<Shape>) -> Result<Data> {
    match bytes {
        [0x93, b'N', b'U', b'M', b'P', b'Y', rest @ ..] => return npy::read(rest, floats).map(Data::from),
        [0x80, 2..=5, ..] => return Err(Problem::Pickle.into()),
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => return Err(Problem::Archive.into()),
        _ if looks_like_utf16(bytes) => return Err(Problem::NotUtf8.at(Place::Line(1))),
        _ => {}
    }
    let text = std::str::from_utf8(bytes)
        .map_err(|error| Problem::NotUtf8.at(Place::Line(line_at(bytes, error.valid_up_to()))))?;
    let text = text.trim_prefix('\u{feff}');
    if text.trim_start().get(..market::BANNER.len()).is_some_and(|start| start.eq_ignore_ascii_case(market::BANNER)) {
        return market::read(text, floats).map(Data::from);
    }
    table::read(text, floats, expected)
}

/// Without its byte-order mark, plain text in UTF-16 is also valid UTF-8, with a zero beside each letter.
pub(crate) fn looks_like_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..])
}

/// The line that a byte is on, from 1.
fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &bytes[..offset]).count()
}
