//! Finds the table among the rows of a file, and which of its edges hold labels.
//!
//! The steps are: take off the titles, look at the corner, look at the first row and column, and refuse what could
//! as well be read another way. `docs/data.md` states the rules for users.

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

/// Whether the cell is surely no entry. `2x`, `$5`, `(5)`, `-` and `NaN` may be faulty entries, which must not pass
/// for labels or titles.
fn is_text(cell: &str) -> bool {
    let rest = cell.trim_start_matches(|first| "+-−–—.?$€£¥<>~≈=' ".contains(first));
    let in_brackets = rest.strip_circumfix('(', ')');
    !rest.is_empty()
        && !rest.starts_with(|first: char| first.is_ascii_digit())
        && !in_brackets.is_some_and(|inner| !inner.contains(',') && is_number(inner))
        && !names_no_number(cell)
}

fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// How many rows at the top are titles and comments.
fn count_titles(rows: &[Row]) -> usize {
    let Some(table) = rows.iter().rfind(|row| !row.is_comment).map(Row::filled) else { return rows.len() };
    let is_header = |row: &Row| {
        let filled = row.filled();
        let has_empty_corner = filled == (table.start + 1..table.end);
        let spans_the_table = filled.len() > 1 && (filled.end..=filled.end + 1).contains(&table.end);
        let is_words = row.cells().skip(filled.start + 1).any(is_text) && !row.cells().any(is_number);
        !row.is_comment && (has_empty_corner || (spans_the_table && is_words))
    };
    // Above a header, a title may have several cells, such as `Samples,12`, as long as it fits no row of the table.
    let is_remark = |row: &Row| {
        row.filled().end != table.end
            && row.cells().flat_map(str::split_whitespace).any(is_text)
            && row.cells().filter(|cell| is_number(cell)).count() <= 1
    };
    let remarks = rows.iter().take_while(|row| row.is_comment || is_remark(row)).count();
    let is_caption = |row: &Row| row.filled() == (0..1) && is_text(row.cell(0));
    // Under a short header or a short row, a header of numbers is more likely a row that lacks its label.
    let may_be_in_the_table = |row: &Row| !row.is_comment && (is_header(row) || row.cells().any(is_number));
    let heads_the_table = |&index: &usize| {
        is_header(&rows[index]) && (rows[index].cells().any(is_text) || !rows[..index].iter().any(may_be_in_the_table))
    };
    (0..rows.len().min(remarks + 1))
        .rfind(heads_the_table)
        .unwrap_or_else(|| rows.iter().take_while(|row| row.is_comment || is_caption(row)).count())
}

/// Leaves out the columns at either edge that are empty in every row.
fn trim_margins(rows: &mut [Row]) {
    let start = rows.iter().map(|row| row.filled().start).min().unwrap_or(0);
    let end = rows.iter().map(|row| row.filled().end).max().unwrap_or(0);
    for row in rows {
        row.columns = start.min(row.len())..end.min(row.len());
    }
}

/// Whether the corner shows that both the first row and the first column hold labels, which may then be numbers.
fn corner_marks_labels(rows: &[Row], expected: Option<Shape>) -> bool {
    let [first, second, ..] = rows else { return false };
    let fits = expected.is_some_and(|shape| (rows.len(), second.len()) == (shape.height + 1, shape.width + 1));
    if first.len() + 1 != second.len() {
        return second.len() > 1 && (first.cell(0).is_empty() || (fits && is_text(first.cell(0))));
    }
    // R leaves out the corner. Its row names are words, or are quoted, or count from 1. Else the row is just short.
    let names_rows = (1usize..)
        .zip(&rows[1..])
        .all(|(count, row)| !is_number(row.cell(0)) || row.is_quoted || row.cell(0).parse() == Ok(count));
    let names_columns = first.is_quoted || (first.cells().any(is_text) && !first.cells().skip(1).any(is_number));
    fits || (names_rows && names_columns)
}

/// Whether a row or a column holds labels, by its cells alone.
fn holds_labels<'a>(side: &'static str, cells: impl Iterator<Item = (&'a Row, usize)> + Clone) -> Result<bool> {
    let Some((row, column)) = cells.clone().find(|(row, column)| is_text(row.cell(*column))) else { return Ok(false) };
    if cells.into_iter().any(|(row, column)| is_number(row.cell(column))) {
        return Err(Problem::MixedLine(side, quoted(row.cell(column))).at(row.place(column)));
    }
    Ok(true)
}

fn first_row_holds_labels(rows: &[Row], expected: Option<Shape>) -> Result<bool> {
    let Some(first) = rows.first() else { return Ok(false) };
    if expected.is_some_and(|shape| rows.len() == shape.height + 1) && first.cells().skip(1).any(is_text) {
        return Ok(true);
    }
    // The corner says nothing about the row if it may belong to a column of labels.
    let corner_counts = rows.get(1).is_some_and(|second| second.len() > 1 && !is_text(second.cell(0)));
    holds_labels("row", (usize::from(!corner_counts)..first.len()).map(|column| (first, column)))
}

fn first_column_holds_labels(body: &[Row], expected: Option<Shape>) -> Result<bool> {
    let width = body.first().map_or(0, Row::len);
    if expected.is_some_and(|shape| width == shape.width + 1) && body.iter().any(|row| is_text(row.cell(0))) {
        return Ok(true);
    }
    Ok(width > 1 && holds_labels("column", body.iter().map(|row| (row, 0)))?)
}

impl Layout {
    pub fn of(mut rows: Vec<Row>, delimiter: Delimiter, expected: Option<Shape>) -> Result<Self> {
        let mut titles: Vec<Row> = rows.drain(..count_titles(&rows)).collect();
        let comments: Vec<Row> = rows.extract_if(.., |row| row.is_comment).collect();
        trim_margins(&mut rows);

        let has_both = corner_marks_labels(&rows, expected);
        let header = (has_both || first_row_holds_labels(&rows, expected)?).then(|| rows.remove(0));
        let has_row_labels = has_both || first_column_holds_labels(&rows, expected)?;
        let mut layout = Self { header, body: rows, has_row_labels };
        layout.refuse_ragged_rows()?;

        layout.refuse_rows_among(titles.iter().chain(&comments))?;
        let fits = expected.is_some_and(|shape| (layout.body.len(), layout.width()) == (shape.height, shape.width));
        if layout.header.is_none() {
            if !fits {
                layout.refuse_split_numbers(delimiter, titles.last())?;
            }
            layout.header = titles.pop_if(|title| layout.is_headed_by(title));
        }
        if layout.header.is_none() {
            layout.refuse_labels_among(&titles, fits)?;
            if !fits {
                layout.refuse_numbers_as_header()?;
            }
        }
        Ok(layout)
    }

    /// The number of entries in a row.
    fn width(&self) -> usize {
        self.body[0].len() - usize::from(self.has_row_labels)
    }

    fn entries<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> + use<'a> {
        row.cells().skip(usize::from(self.has_row_labels))
    }

    fn refuse_ragged_rows(&self) -> Result<()> {
        let first = self.body.first().ok_or(Problem::NoNumbers)?;
        let lacks_corner =
            |header: &&Row| self.has_row_labels && header.len() + 1 == first.len() && !header.cell(0).is_empty();
        let expected = self.header.as_ref().filter(|header| !lacks_corner(header)).unwrap_or(first).len();
        match self.body.iter().find(|row| row.len() != expected) {
            Some(row) => Err(Problem::Ragged { found: row.len(), expected }.at(row.place(row.len().min(expected)))),
            None => Ok(()),
        }
    }

    /// Whether the last title is a header after all: that of `numpy.savetxt`, or the name of a single column.
    fn is_headed_by(&self, title: &Row) -> bool {
        let labels_each_column =
            title.filled() == (0..title.len()) && (title.len() == self.width() || title.len() == self.body[0].len());
        labels_each_column && (title.is_comment || title.line + 1 == self.body[0].line)
    }

    /// `# of steps,1,2` may be a comment or a row.
    fn refuse_rows_among<'a>(&self, mut skipped: impl Iterator<Item = &'a Row>) -> Result<()> {
        let is_row = |row: &&Row| {
            row.is_comment && self.has_row_labels && row.len() == self.body[0].len() && self.entries(row).all(is_number)
        };
        skipped.find(is_row).map_or(Ok(()), |row| Err(Problem::CommentOrRow.at(row.place(0))))
    }

    /// A title that touches a table with no header may be a row with no entries, or a header with another delimiter.
    fn refuse_labels_among(&self, titles: &[Row], fits: bool) -> Result<()> {
        let lines_above = (1..self.body[0].line).rev();
        for (title, _) in titles.iter().rev().zip(lines_above).take_while(|(title, line)| title.line == *line) {
            if self.has_row_labels && !title.is_comment && !fits {
                return Err(Problem::TitleOrRow(quoted(title.cell(0))).at(title.place(0)));
            }
            let has_a_part_per_column = |delimiter: char| {
                let parts = title.cells().flat_map(|cell| cell.split(delimiter)).filter(|part| !part.is_empty());
                (self.width()..=self.body[0].len()).contains(&parts.count())
            };
            if self.width() > 1 && [',', ';', '\t', ' '].into_iter().any(has_a_part_per_column) {
                return Err(Problem::TitleOrHeader.at(title.place(0)));
            }
        }
        Ok(())
    }

    /// `1,05` and `1 000` are more likely one number than two, and so is `1,5` under one heading.
    fn refuse_split_numbers(&self, delimiter: Delimiter, title: Option<&Row>) -> Result<()> {
        let may_be_one_number = |row: &Row| {
            let mut entries = self.entries(row);
            entries.next().is_some_and(|whole| is_digits(whole.trim_start_matches('-'))) && entries.all(is_digits)
        };
        let splits_numbers = matches!(delimiter, Delimiter::Comma | Delimiter::Spaces);
        if self.width() != 2 || !splits_numbers || !self.body.iter().all(may_be_one_number) {
            return Ok(());
        }
        let has_one_heading = delimiter == Delimiter::Comma
            && title.is_some_and(|title| title.len() == 1 && title.line + 1 == self.body[0].line);
        let is_padded = |row: &&Row| self.entries(row).last().is_some_and(|low| low.len() > 1 && low.starts_with('0'));
        let suspect = self.body.iter().find(|row| has_one_heading || is_padded(row));
        suspect.map_or(Ok(()), |row| Err(Problem::OneOrTwoColumns.at(row.place(0))))
    }

    /// pandas and R write labels that are numbers with nothing to mark them, except that they count up or are quoted.
    fn refuse_numbers_as_header(&self) -> Result<()> {
        let [first, rest @ ..] = &self.body[..] else { return Ok(()) };
        let numbers: Option<Vec<u32>> = self.entries(first).map(|cell| cell.parse().ok()).collect();
        let Some(numbers) = numbers.filter(|_| !rest.is_empty()) else { return Ok(()) };
        let counts_up = numbers.array_windows().all(|&[number, next]| number.checked_add(1) == Some(next));
        let is_decimal = |column: usize| rest.iter().all(|row| row.cell(column).contains(['.', ',']));
        let mut columns = first.len() - self.width()..first.len();
        let stands_out = match numbers[..] {
            [0, _, _, ..] => true,
            [0, ..] => columns.any(is_decimal),
            [_, _, ..] => columns.all(is_decimal),
            _ => false,
        };
        let alone_is_quoted = first.is_quoted && !self.has_row_labels && !rest.iter().any(|row| row.is_quoted);
        if (counts_up && stands_out) || alone_is_quoted {
            return Err(Problem::NumbersAsHeader.at(first.place(0)));
        }
        Ok(())
    }
}
