//! Finds the table among the rows of a file, and which of its edges hold labels.

use super::cells::{Delimiter, Row};
use super::error::quoted;
use super::number::{names_no_number, of_text};
use super::{Floats, Problem, Result, Shape};

pub struct Layout {
    /// Its last cells are the labels of the columns of numbers.
    pub header: Option<Row>,
    pub body: Vec<Row>,
    pub has_row_labels: bool,
}

fn is_number(cell: &str) -> bool {
    ['.', ','].into_iter().any(|point| of_text(cell, point, Some(Floats::Exact)).is_ok())
}

/// Whether the cell is surely no entry. `2x` and `NaN` may be faulty entries, which must not pass for labels.
fn is_text(cell: &str) -> bool {
    let starts_like_number =
        cell.trim_start_matches(['+', '-', '−', '.']).starts_with(|first: char| first.is_ascii_digit());
    !cell.is_empty() && !starts_like_number && !names_no_number(cell)
}

/// Whether a row or a column holds labels, by its cells alone.
fn holds_labels<'a>(side: &'static str, cells: impl Iterator<Item = (&'a Row, usize)> + Clone) -> Result<bool> {
    let Some((row, column)) = cells.clone().find(|(row, column)| is_text(row.cell(*column))) else { return Ok(false) };
    if cells.into_iter().any(|(row, column)| is_number(row.cell(column))) {
        return Err(Problem::MixedLine(side, quoted(row.cell(column))).at(row.place(column)));
    }
    Ok(true)
}

/// Takes the titles and comments off the top. Gives the one that stood directly above the table.
fn remove_titles(rows: &mut Vec<Row>, width: usize) -> Option<Row> {
    let is_single = |row: &Row| {
        row.filled().len() == 1 && row.filled().start == 0 && (is_text(row.cell(0)) || row.cell(0).contains(' '))
    };
    let is_short_text = |row: &Row| row.filled().end + 1 < width && is_text(row.cell(row.filled().start));
    let is_title = |(index, row): &(usize, &Row)| {
        let next = rows.get(index + 1);
        let header_follows = rows[index + 1..]
            .iter()
            .take(8)
            .any(|row| row.filled().end + 1 >= width && row.cells().skip(1).any(is_text) || row.cell(0).is_empty());
        let stands_apart = next.is_some_and(|next| next.line > row.line + 1);
        // A label with empty cells after it looks like a spreadsheet's title, if labelled rows follow it at once.
        let may_be_a_row =
            row.len() > 1 && !stands_apart && !header_follows && next.is_some_and(|next| is_text(next.cell(0)));
        row.is_comment || (is_single(row) && !may_be_a_row) || (is_short_text(row) && header_follows)
    };
    let count = rows.iter().enumerate().take_while(is_title).count();
    let next_line = rows.get(count)?.line;
    rows.drain(..count).next_back().filter(|title| title.line + 1 == next_line || title.is_comment)
}

/// Leaves out the columns at either edge that are empty in every row.
fn trim_margins(rows: &mut [Row]) {
    let start = rows.iter().map(|row| row.filled().start).min().unwrap_or(0);
    let end = rows.iter().map(|row| row.filled().end).max().unwrap_or(0);
    for row in rows {
        row.columns = start.min(row.len())..end.min(row.len());
    }
}

impl Layout {
    pub fn of(mut rows: Vec<Row>, delimiter: Delimiter, expected: Option<Shape>) -> Result<Self> {
        let widest = rows.iter().filter(|row| !row.is_comment).skip(rows.len() / 2).map(|row| row.filled().end).max();
        let title = remove_titles(&mut rows, widest.unwrap_or(0));
        rows.retain(|row| !row.is_comment);
        trim_margins(&mut rows);
        let first = rows.first().ok_or(Problem::NoNumbers)?;
        let width = rows.get(1).unwrap_or(first).len();

        // R leaves out the corner cell.
        if first.len() + 1 == width && first.cells().any(is_text) && !first.cells().skip(1).any(is_number) {
            return Self::checked(Some(rows.remove(0)), rows, true);
        }
        let corner = first.cell(0);
        let fits_both = expected.is_some_and(|shape| (rows.len(), width) == (shape.height + 1, shape.width + 1));
        if width > 1 && rows.len() > 1 && (corner.is_empty() || (fits_both && is_text(corner))) {
            return Self::checked(Some(rows.remove(0)), rows, true);
        }
        let has_header = match expected {
            Some(shape) if rows.len() == shape.height + 1 && first.cells().skip(1).any(is_text) => true,
            _ if rows.get(1).is_some_and(|second| !is_text(second.cell(0))) && width > 1 => {
                holds_labels("row", (0..width.min(first.len())).map(|column| (first, column)))?
            }
            _ => holds_labels("row", (1..first.len()).map(|column| (first, column)))?,
        };
        let mut header = has_header.then(|| rows.remove(0));
        let has_row_labels = match expected {
            Some(shape) if width == shape.width + 1 && rows.iter().any(|row| is_text(row.cell(0))) => true,
            _ => width > 1 && holds_labels("column", rows.iter().map(|row| (row, 0)))?,
        };
        if header.is_none() {
            refuse_two_readings(&rows, title.as_ref().filter(|_| delimiter == Delimiter::Comma), expected)?;
            // A line directly above with a cell for each column is a header after all.
            header = title
                .filter(|title| title.filled() == (0..width) || (has_row_labels && title.len() == 1 && width == 2));
        }
        Self::checked(header, rows, has_row_labels)
    }

    fn checked(header: Option<Row>, body: Vec<Row>, has_row_labels: bool) -> Result<Self> {
        let first = body.first().ok_or(Problem::NoNumbers)?;
        let lacks_corner =
            |header: &&Row| has_row_labels && header.len() + 1 == first.len() && !header.cell(0).is_empty();
        let expected = header.as_ref().filter(|header| !lacks_corner(header)).unwrap_or(first).len();
        match body.iter().find(|row| row.len() != expected) {
            Some(row) => Err(Problem::Ragged { found: row.len(), expected }.at(row.place(row.len().min(expected)))),
            None => Ok(Self { header, body, has_row_labels }),
        }
    }
}

/// Refuses the tables of plain numbers that programs also write with another meaning.
fn refuse_two_readings(rows: &[Row], title: Option<&Row>, expected: Option<Shape>) -> Result<()> {
    let Some((first, rest)) = rows.split_first() else { return Ok(()) };
    if expected.is_some_and(|shape| (rows.len(), first.len()) == (shape.height, shape.width)) {
        return Ok(());
    }
    let counts = first.cells().enumerate().all(|(column, cell)| cell == column.to_string());
    if counts && !rest.is_empty() && rest.iter().flat_map(Row::cells).all(|cell| cell.contains(['.', ','])) {
        return Err(Problem::CountingHeader.at(first.place(0)));
    }
    let may_be_decimal =
        |row: &Row| row.cell(0).parse::<i64>().is_ok() && row.cell(1).bytes().all(|byte| byte.is_ascii_digit());
    if first.len() == 2 && title.is_some_and(|title| title.len() == 1) && rows.iter().all(may_be_decimal) {
        return Err(Problem::OneOrTwoColumns.at(first.place(0)));
    }
    Ok(())
}
