//! NumPy's `.npy` files, in all versions, byte orders and layouts.

use super::number::of_binary;
use super::{Error, Floats, Place, Problem, Result};
use crate::exact::{Binary, Matrix, Scalar};
use crate::limits::LISTING;
use py_literal::Value;

#[derive(Clone, Copy)]
enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

struct Header {
    kind: Kind,
    size: usize,
    big_endian: bool,
    fortran_order: bool,
    shape: Vec<usize>,
}

const MALFORMED: Problem = Problem::Expected("a .npy header with `descr`, `fortran_order` and `shape`");

fn unsupported(what: impl Into<String>) -> Error {
    Problem::Unsupported { what: what.into() }.into()
}

impl Header {
    fn parse(text: &str) -> Result<Self> {
        // Only a record type nests further, and the parser's time would grow with the nesting.
        if text.matches(['(', '[', '{']).count() > 2 {
            return Err(if text.contains("|O") { Problem::Pickle.into() } else { unsupported("arrays of records") });
        }
        let Ok(Value::Dict(entries)) = text.trim().parse() else { return Err(MALFORMED.into()) };
        let field = |name: &str| {
            entries.iter().find(|(key, _)| key.as_string().is_some_and(|key| key == name)).map(|entry| &entry.1)
        };
        let (Some(Value::String(descr)), Some(Value::Boolean(fortran_order)), Some(Value::Tuple(shape))) =
            (field("descr"), field("fortran_order"), field("shape"))
        else {
            return Err(MALFORMED.into());
        };
        let (order, code) = descr.split_at_checked(1).ok_or(MALFORMED)?;
        let (kind, size) = match (code.get(..1), code.get(1..).and_then(|size| size.parse().ok())) {
            (Some("O"), _) => return Err(Problem::Pickle.into()),
            (Some("b"), Some(1)) => (Kind::Bool, 1),
            (Some("i"), Some(size @ (1 | 2 | 4 | 8))) => (Kind::Signed, size),
            (Some("u"), Some(size @ (1 | 2 | 4 | 8))) => (Kind::Unsigned, size),
            (Some("f"), Some(size @ (4 | 8))) => (Kind::Float, size),
            (Some("c"), _) => return Err(unsupported("complex numbers")),
            (Some("f"), _) => return Err(unsupported("floats of other than 32 or 64 bits")),
            _ => return Err(unsupported(format!("arrays of the type `{}`", super::error::quoted(descr)))),
        };
        if !matches!(order, "<" | ">") && size > 1 {
            return Err(Problem::Expected("the byte order `<` or `>` in the header").into());
        }
        let length = |value: &Value| value.as_integer().and_then(|length| usize::try_from(length).ok());
        let shape = shape.iter().map(length).collect::<Option<_>>().ok_or(MALFORMED)?;
        Ok(Self { kind, size, big_endian: order == ">", fortran_order: *fortran_order, shape })
    }

    fn entry(&self, bytes: &[u8], floats: Option<Floats>) -> std::result::Result<Scalar, Problem> {
        let append = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
        let word = if self.big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) };
        let unused = 64 - 8 * self.size as u32;
        Ok(match self.kind {
            Kind::Bool => i64::from(word != 0).into(),
            Kind::Signed => (((word << unused) as i64) >> unused).into(),
            Kind::Unsigned => word.into(),
            Kind::Float if self.size == 4 => of_binary(Binary::Single(f32::from_bits(word as u32)), floats)?.into(),
            Kind::Float => of_binary(Binary::Double(f64::from_bits(word)), floats)?.into(),
        })
    }
}

/// Reads what follows the magic string.
pub fn read(bytes: &[u8], floats: Option<Floats>) -> Result<Matrix> {
    let (header_len, rest) = match bytes {
        [1, 0, a, b, rest @ ..] => (usize::from(u16::from_le_bytes([*a, *b])), rest),
        [2 | 3, 0, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest),
        [major, minor, _, _, _, _, ..] => return Err(unsupported(format!(".npy files of version {major}.{minor}"))),
        _ => return Err(MALFORMED.into()),
    };
    let cut_short =
        || Problem::WrongCount { promised: header_len.to_string(), held: rest.len(), unit: "bytes of itself" };
    let (header, data) = rest.split_at_checked(header_len).ok_or_else(cut_short)?;
    let header = Header::parse(std::str::from_utf8(header).map_err(|_| MALFORMED)?)?;
    let (height, width) = match header.shape[..] {
        [height] => (height, 1),
        [height, width] => (height, width),
        _ => return Err(unsupported(format!("arrays of {} dimensions", header.shape.len()))),
    };
    let promised = (height as u128 * width as u128).saturating_mul(header.size as u128);
    if promised != data.len() as u128 {
        return Err(
            Problem::WrongCount { promised: promised.to_string(), held: data.len(), unit: "bytes of data" }.into()
        );
    }
    Matrix::from_row_blocks(LISTING.check(width)?, LISTING.check(height)?, height * width, |rows, block| {
        let mut entries = Vec::new();
        for row in rows {
            for column in 0..width {
                let start =
                    header.size * if header.fortran_order { column * height + row } else { row * width + column };
                let entry = header.entry(&data[start..start + header.size], floats);
                entries.push((
                    column,
                    entry.map_err(|problem| problem.at(Place::Cell { row: row + 1, column: column + 1 }))?,
                ));
            }
            block.push_row(entries.drain(..))?;
        }
        Ok(())
    })
}
