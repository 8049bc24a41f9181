//! CSV and TSV: the numbers and labels of a table whose layout is known.

use super::cells::{self, Delimiter, Row};
use super::error::quoted;
use super::layout::Layout;
use super::number::of_text;
use super::{Data, Floats, Heading, Problem, Result, Shape};
use crate::exact::{Decimal, Matrix};

pub fn read(text: &str, floats: Option<Floats>, expected: Option<Shape>) -> Result<Data> {
    let delimiter = Delimiter::of(text);
    let Layout { header, body, has_row_labels } = Layout::of(cells::rows(text, delimiter)?, delimiter, expected)?;
    let first = usize::from(has_row_labels);
    let width = body.first().map_or(0, Row::len).saturating_sub(first);
    if width == 0 {
        return Err(Problem::NoNumbers.into());
    }
    let point = decimal_mark(&body, first, delimiter)?;
    let matrix = Matrix::from_row_blocks(width, body.len(), body.len() * width, |rows, block| {
        let mut entries = Vec::with_capacity(width);
        for row in &body[rows] {
            for (column, cell) in row.cells().enumerate().skip(first) {
                let number = if cell.is_empty() { Err(Problem::EmptyCell) } else { of_text(cell, point, floats) };
                entries.push((column - first, number.map_err(|problem| problem.at(row.place(column)))?.into()));
            }
            block.push_row(entries.drain(..))?;
        }
        Ok::<_, super::Error>(())
    })?;
    let column_labels =
        header.map(|header| (header.len() - width..header.len()).map(|column| heading(&header, column)).collect());
    let row_labels = has_row_labels.then(|| body.iter().map(|row| heading(row, 0)).collect::<Result<_>>());
    Ok(Data {
        matrix,
        row_labels: row_labels.transpose()?,
        column_labels: Option::<Result<_>>::transpose(column_labels)?,
    })
}

fn heading(row: &Row, column: usize) -> Result<Heading> {
    match row.cell(column) {
        "" => Err(Problem::EmptyLabel.at(row.place(column))),
        text => Ok(Heading { text: text.into(), place: row.place(column) }),
    }
}

/// The one decimal mark of the file.
///
/// Semicolons go with decimal commas, and the other delimiters with points. The other mark is believed
/// only if some entry shows that it is no thousands separator.
fn decimal_mark(body: &[Row], first: usize, delimiter: Delimiter) -> Result<char> {
    let (usual, other) = if delimiter == Delimiter::Semicolon { (',', '.') } else { ('.', ',') };
    let marked = |mark: char| {
        let rows = body.iter().filter(move |row| row.holds(mark));
        let cells =
            rows.flat_map(move |row| (first..row.len()).map(move |column| (row.cell(column), row.place(column))));
        cells.filter(move |(cell, _)| cell.contains(mark) && Decimal::parse(cell, mark).is_ok())
    };
    let Some((cell, place)) = marked(other).next() else { return Ok(usual) };
    if let Some((with_usual, _)) = marked(usual).next() {
        return Err(Problem::MixedMarks(quoted(cell), quoted(with_usual)).at(place));
    }
    let may_group_thousands = |cell: &str| {
        cell.trim_start_matches(['+', '-', '−']).split_once(other).is_some_and(|(high, low)| {
            (1..=3).contains(&high.len())
                && !high.starts_with('0')
                && low.len() == 3
                && low.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    if marked(other).all(|(cell, _)| may_group_thousands(cell)) {
        return Err(Problem::AmbiguousMark(quoted(cell)).at(place));
    }
    Ok(other)
}
