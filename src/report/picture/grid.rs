//! Maps, vectors and subspaces as labelled tables, cut to what can be read.

use super::label::label;
use crate::outcome::{Excerpt, ShownMap, ShownSpace, ShownVector};
use crate::report::value::{entries_at, map_heading, space_heading};
use crate::report::words::{inert, number, shortened};

pub const MOST_ROWS: usize = 40;
const MOST_COLUMNS: usize = 30;
const LONGEST_CAPTION: usize = 160;

pub struct Grid {
    pub caption: String,
    /// What is left out, a sentence each.
    pub cuts: Vec<String>,
    pub row_labels: Option<Vec<String>>,
    pub column_labels: Option<Vec<String>>,
    pub cells: Vec<Vec<String>>,
}

/// The entries at these labels, unless the excerpt of the vector ends too soon to tell them.
fn known_entries(vector: &ShownVector, labels: &[String]) -> Option<Vec<String>> {
    let is_known = vector.entries.is_whole() || vector.entries.items.len() >= labels.len();
    is_known.then(|| entries_at(vector, labels.iter().cloned()).iter().map(|entry| number(entry)).collect())
}

fn cut(shown: usize, count: &str, noun: &str) -> Option<String> {
    (shown.to_string() != count).then(|| format!("Only the first {shown} of {count} {noun} are shown."))
}

fn labels(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| label(text)).collect()
}

fn caption(text: &str) -> String {
    shortened(&inert(text), LONGEST_CAPTION)
}

impl Grid {
    pub fn of_map(map: &ShownMap) -> Self {
        let columns = &map.columns.items[..map.columns.items.len().min(MOST_COLUMNS)];
        let rows = map.rows.items.iter().take(MOST_ROWS);
        let cells: Vec<_> = rows.clone().map_while(|row| known_entries(&row.vector, columns)).collect();
        let cuts = [cut(cells.len(), &map.rows.count, "rows"), cut(columns.len(), &map.columns.count, "columns")];
        Self {
            caption: caption(&map_heading(map)),
            cuts: cuts.into_iter().flatten().collect(),
            row_labels: map.codomain.as_ref().map(|_| rows.take(cells.len()).map(|row| label(&row.label)).collect()),
            column_labels: map.domain.as_ref().map(|_| labels(columns)),
            cells,
        }
    }

    pub fn of_vector(vector: &ShownVector, listed: &Excerpt<String>) -> Self {
        let columns = Excerpt::new(1, vec![vector.clone()]);
        Self::of_columns(&format!("a vector of size {}", vector.size), &columns, listed, vector.size)
    }

    pub fn of_space(space: &ShownSpace) -> Self {
        let spanned = if space.dimension == 0 { "" } else { ", spanned by the columns" };
        Self::of_columns(&(space_heading("a subspace", space) + spanned), &space.basis, &space.labels, space.size)
    }

    fn of_columns(heading: &str, vectors: &Excerpt<ShownVector>, listed: &Excerpt<String>, size: usize) -> Self {
        let columns: Vec<_> = vectors.items.iter().map_while(|vector| known_entries(vector, &listed.items)).collect();
        let rows = if columns.is_empty() { &[] } else { &listed.items[..] };
        let omits_zeros = listed.count != size.to_string();
        let cuts = [
            omits_zeros.then(|| "Rows of zeros are left out.".into()),
            cut(listed.items.len(), &listed.count, if omits_zeros { "other rows" } else { "rows" }),
            cut(columns.len(), &vectors.count, "columns"),
        ];
        Self {
            caption: caption(heading),
            cuts: cuts.into_iter().flatten().filter(|_| vectors.count != "0").collect(),
            row_labels: (omits_zeros || vectors.items.iter().any(|vector| vector.labelled)).then(|| labels(rows)),
            column_labels: None,
            cells: (0..rows.len()).map(|row| columns.iter().map(|column| column[row].clone()).collect()).collect(),
        }
    }

    pub fn width(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }
}
