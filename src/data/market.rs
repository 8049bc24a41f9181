//! Matrix Market files. A sparse one stays sparse.

use super::error::quoted;
use super::number::of_text;
use super::{Error, Floats, Place, Problem, Result, line_at};
use crate::exact::{Matrix, Rational, Scalar, Triplet, in_blocks};
use crate::limits::LISTING;

pub const BANNER: &str = "%%MatrixMarket";

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Integer,
    Real,
    Pattern,
}

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    General,
    Symmetric,
    Skew,
}

struct File<'a> {
    text: &'a str,
    /// What follows the line of sizes.
    body: &'a str,
    field: Field,
    symmetry: Symmetry,
    height: usize,
    width: usize,
    floats: Option<Floats>,
}

/// The lines that are neither blank nor comments.
fn content(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with('%'))
}

/// Where `part`, which is a slice of `text`, starts in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

pub fn read(text: &str, floats: Option<Floats>) -> Result<Matrix> {
    let at = |line: &str| Place::Line(line_at(text.as_bytes(), offset(text, line)));
    let banner = text.trim_start().lines().next().unwrap_or(text);
    let words = banner.to_ascii_lowercase();
    let [_, "matrix", format @ ("coordinate" | "array"), field, symmetry] =
        words.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(Problem::Expected("`%%MatrixMarket matrix`, `coordinate` or `array`, a field and a symmetry")
            .at(at(banner)));
    };
    let unsupported = |word: &str| {
        Problem::Unsupported { what: format!("`{format}` matrices that are `{}`", quoted(word)) }.at(at(banner))
    };
    let field = match field {
        "integer" | "unsigned-integer" => Field::Integer,
        "real" | "double" => Field::Real,
        "pattern" if format == "coordinate" => Field::Pattern,
        other => return Err(unsupported(other)),
    };
    let symmetry = match symmetry {
        "general" => Symmetry::General,
        "symmetric" => Symmetry::Symmetric,
        "skew-symmetric" if field != Field::Pattern => Symmetry::Skew,
        other => return Err(unsupported(other)),
    };
    let sizes = content(text).next().ok_or(Problem::Expected("a line with the sizes"))?;
    let numbers: Option<Vec<usize>> = sizes.split_whitespace().map(|size| size.parse().ok()).collect();
    let (height, width, count) = match (format, numbers.as_deref()) {
        ("coordinate", Some(&[height, width, count])) => (height, width, Some(count)),
        ("array", Some(&[height, width])) => (height, width, None),
        ("array", _) => return Err(Problem::Expected("the numbers of rows and of columns").at(at(sizes))),
        _ => return Err(Problem::Expected("the numbers of rows, of columns and of entries").at(at(sizes))),
    };
    LISTING.check(height.max(width)).map_err(|limit| Problem::from(limit).at(at(sizes)))?;
    if symmetry != Symmetry::General && height != width {
        return Err(Problem::Expected("a square matrix, since it has a symmetry").at(at(sizes)));
    }
    let file = File { text, body: &text[offset(text, sizes) + sizes.len()..], field, symmetry, height, width, floats };
    let promised = count.unwrap_or(match symmetry {
        Symmetry::General => height * width,
        Symmetry::Symmetric => height * (height + 1) / 2,
        Symmetry::Skew => height * height.saturating_sub(1) / 2,
    });
    let must_hold = |held| match held == promised {
        true => Ok(()),
        false => Err(Problem::WrongCount { promised: promised.to_string(), held, unit: "entries" }.at(at(sizes))),
    };
    let blocks = if count.is_some() {
        file.coordinates()?
    } else {
        must_hold(content(file.body).flat_map(str::split_ascii_whitespace).count())?;
        vec![file.array()?]
    };
    must_hold(blocks.iter().map(Vec::len).sum())?;
    file.matrix(blocks)
}

impl File<'_> {
    fn error(&self, problem: Problem, part: &str, position: Option<(usize, usize)>) -> Error {
        let line = line_at(self.text.as_bytes(), offset(self.text, part));
        problem.at(position.map_or(Place::Line(line), |(row, column)| Place::Entry { line, row, column }))
    }

    /// Rows and columns count from 1 here, as they do in the file.
    #[inline]
    fn triplet(
        &self,
        row: usize,
        column: usize,
        value: impl FnOnce() -> std::result::Result<Rational, Problem>,
    ) -> std::result::Result<Triplet, Problem> {
        if !(1..=self.height).contains(&row) || !(1..=self.width).contains(&column) {
            return Err(Problem::OutOfBounds(self.height, self.width));
        }
        let value = value()?;
        if self.symmetry == Symmetry::Skew && row == column && !value.is_zero() {
            return Err(Problem::SkewDiagonal);
        }
        Ok(Triplet { row: row as u32 - 1, column: column as u32 - 1, value: value.into() })
    }

    #[inline]
    fn coordinate(&self, line: &str) -> Result<Triplet> {
        let mut words = line.split_ascii_whitespace();
        let mut index = || words.next().and_then(|word| word.parse().ok());
        let position = index().zip(index());
        let value = if self.field == Field::Pattern { Some("1") } else { words.next() };
        let (Some((row, column)), Some(value), None) = (position, value, words.next()) else {
            let expected =
                if self.field == Field::Pattern { "a row and a column" } else { "a row, a column and a value" };
            return Err(self.error(Problem::Expected(expected), line, position));
        };
        self.triplet(row, column, || self.value(value)).map_err(|problem| self.error(problem, line, position))
    }

    /// The entry and the length of a line of three short integers, which is nearly every line of a large file.
    #[inline]
    fn plain_entry(&self, text: &[u8]) -> Option<(Triplet, usize)> {
        let mut at = 0;
        let mut integer = |end: u8| {
            let is_negative = text.get(at) == Some(&b'-');
            let (start, mut size) = (at + usize::from(is_negative), 0i64);
            at = start;
            while let Some(digit @ b'0'..=b'9') = text.get(at).filter(|_| at - start < 18) {
                (size, at) = (size * 10 + i64::from(digit - b'0'), at + 1);
            }
            at += 1;
            (at > start + 1 && text.get(at - 1) == Some(&end)).then_some(if is_negative { -size } else { size })
        };
        let (row, column, value) = (integer(b' ')?, integer(b' ')?, integer(b'\n')?);
        let triplet =
            self.triplet(row.try_into().ok()?, column.try_into().ok()?, || Ok(Rational::integer(value))).ok()?;
        (self.field != Field::Pattern).then_some((triplet, at - 1))
    }

    fn value(&self, word: &str) -> std::result::Result<Rational, Problem> {
        let value = of_text(word, '.', self.floats)?;
        if self.field == Field::Integer && !value.is_integer() {
            Err(Problem::NotWhole(quoted(word)))
        } else {
            Ok(value)
        }
    }

    fn coordinates(&self) -> Result<Vec<Vec<Triplet>>> {
        // A block takes the lines that start in it.
        let line_end = |from: usize| {
            memchr::memchr(b'\n', &self.body.as_bytes()[from..]).map_or(self.body.len(), |end| from + end)
        };
        in_blocks(self.body.len(), self.body.len(), |bytes| {
            let mut rest = &self.body[line_end(bytes.start)..line_end(bytes.end)];
            let mut triplets = Vec::with_capacity(memchr::memchr_iter(b'\n', rest.as_bytes()).count());
            while let Some(text) = rest.get(1..) {
                let (triplet, len) = match self.plain_entry(text.as_bytes()) {
                    Some((triplet, len)) => (Some(triplet), len),
                    None => {
                        let line = text.split('\n').next().unwrap_or(text);
                        (content(line).next().map(|line| self.coordinate(line)).transpose()?, line.len())
                    }
                };
                triplets.extend(triplet);
                rest = &text[len..];
            }
            Ok(triplets)
        })
    }

    /// Column by column, and from the diagonal down where there is a symmetry.
    fn array(&self) -> Result<Vec<Triplet>> {
        let top = |column: usize| match self.symmetry {
            Symmetry::General => 1,
            Symmetry::Symmetric => column,
            Symmetry::Skew => column + 1,
        };
        let positions = (1..=self.width).flat_map(|column| (top(column)..=self.height).map(move |row| (row, column)));
        let entries = positions.zip(content(self.body).flat_map(str::split_ascii_whitespace));
        entries
            .map(|((row, column), word)| {
                self.triplet(row, column, || self.value(word))
                    .map_err(|problem| self.error(problem, word, Some((row, column))))
            })
            .collect()
    }

    fn matrix(&self, mut blocks: Vec<Vec<Triplet>>) -> Result<Matrix> {
        if self.symmetry != Symmetry::General {
            let sign = Scalar::from(if self.symmetry == Symmetry::Skew { -1i64 } else { 1 });
            let off_diagonal = blocks.iter().flatten().filter(|entry| entry.row != entry.column);
            blocks.push(
                off_diagonal
                    .map(|entry| Triplet { row: entry.column, column: entry.row, value: &entry.value * &sign })
                    .collect(),
            );
        }
        // Programs disagree on whether a repeated entry replaces the first or adds to it.
        Matrix::from_triplets(self.height, self.width, blocks)?.map_err(|(row, column)| {
            let is_there = |line: &&str| {
                self.coordinate(line).is_ok_and(|entry| {
                    let position = (entry.row as usize, entry.column as usize);
                    position == (row, column) || (self.symmetry != Symmetry::General && position == (column, row))
                })
            };
            let line = content(self.body).filter(is_there).nth(1).unwrap_or(self.body);
            self.error(Problem::RepeatedEntry, line, Some((row + 1, column + 1)))
        })
    }
}
