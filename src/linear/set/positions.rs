//! From a position in a set to its element, and back.

use super::{Set, Shape};
use crate::exact::{Context, Scalar};
use crate::linear::{Element, Result, Table};
use std::cmp::Ordering;

impl Set {
    /// The element at `position`, which must be less than the size.
    pub fn get(&self, mut position: usize) -> Element {
        match self.shape() {
            Shape::Listed(listing) => listing.elements()[position].clone(),
            Shape::Range(first, _) => Element::Number(first.wrapping_add(position as i64).into()),
            Shape::Product(factors) => digits(position, factors.iter()).into(),
            Shape::Tables { keys, values } => {
                Element::Table(Table::new(keys.clone(), digits(position, std::iter::repeat_n(values, keys.count()))))
            }
            Shape::Sum(parts) => {
                let mut part = 0;
                while position >= parts[part].count() {
                    position -= parts[part].count();
                    part += 1;
                }
                [part.into(), parts[part].get(position)].into()
            }
            Shape::Walks(walks) => Element::Sequence(walks.get(position)),
        }
    }

    pub fn iter(&self) -> Result<impl DoubleEndedIterator<Item = Element> + ExactSizeIterator + use<>> {
        let set = self.clone();
        Ok((0..self.len()?).map(move |position| set.get(position)))
    }

    /// The elements in order, for a caller that stops early and so needs no limit.
    pub fn beginning(&self) -> impl Iterator<Item = Element> {
        (0..self.count()).map(|position| self.get(position))
    }

    pub fn contains(&self, element: &Element, cx: &Context) -> Result<bool> {
        Ok(self.position(element, cx)?.is_some())
    }

    /// Where the element is. In a set too large to list, a position saturates at `usize::MAX`.
    pub fn position(&self, element: &Element, cx: &Context) -> Result<Option<usize>> {
        let parts = element.as_sequence().map(|sequence| &sequence[..]);
        match (self.shape(), parts) {
            (Shape::Listed(listing), _) => listing.position(element, cx),
            (Shape::Product(factors), Some(parts)) if parts.len() == factors.len() => {
                position_of_digits(factors.iter().zip(parts), cx)
            }
            (Shape::Range(first, last), _) if element.fingerprint().is_none() => match element {
                Element::Number(number) => bisect(*first, *last, number, cx),
                _ => self.scan(element, cx),
            },
            _ if element.fingerprint().is_none() => self.scan(element, cx),
            (Shape::Range(first, last), _) => {
                let inside = element.as_integer().filter(|integer| (first..=last).contains(&integer));
                Ok(inside.map(|integer| usize::try_from(integer.abs_diff(*first)).unwrap_or(usize::MAX)))
            }
            (Shape::Tables { keys, values }, _) => match Table::of_element(element) {
                Some(table) => match table.values_over(keys, cx)? {
                    Some(entries) => position_of_digits(entries.iter().map(|entry| (values, entry)), cx),
                    None => Ok(None),
                },
                None => Ok(None),
            },
            (Shape::Sum(sets), Some([tag, inner])) => {
                let tag = tag.as_integer().and_then(|tag| usize::try_from(tag).ok()).filter(|&tag| tag < sets.len());
                let Some(tag) = tag else { return Ok(None) };
                let before = sets[..tag].iter().fold(0usize, |before, set| before.saturating_add(set.count()));
                Ok(sets[tag].position(inner, cx)?.map(|position| before.saturating_add(position)))
            }
            (Shape::Walks(walks), Some(parts)) => walks.position(parts, cx),
            _ => Ok(None),
        }
    }

    fn scan(&self, element: &Element, cx: &Context) -> Result<Option<usize>> {
        for (position, candidate) in self.iter()?.enumerate() {
            if candidate.equals(element, cx)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

/// Where a number that depends on a parameter is in a range.
fn bisect(first: i64, last: i64, number: &Scalar, cx: &Context) -> Result<Option<usize>> {
    let (mut low, mut high) = (i128::from(first), i128::from(last));
    while low <= high {
        let middle = (low + high).div_euclid(2);
        match cx.compare(number, &(middle as i64).into())? {
            Ordering::Less => high = middle - 1,
            Ordering::Greater => low = middle + 1,
            Ordering::Equal => return Ok(Some(usize::try_from(middle - i128::from(first)).unwrap_or(usize::MAX))),
        }
    }
    Ok(None)
}

/// One element of each set, for a position whose last digit runs fastest.
fn digits<'a>(mut position: usize, sets: impl DoubleEndedIterator<Item = &'a Set>) -> Vec<Element> {
    let mut elements: Vec<Element> = sets
        .rev()
        .map(|set| {
            let digit = position % set.count();
            position /= set.count();
            set.get(digit)
        })
        .collect();
    elements.reverse();
    elements
}

fn position_of_digits<'a>(digits: impl Iterator<Item = (&'a Set, &'a Element)>, cx: &Context) -> Result<Option<usize>> {
    let mut position = 0usize;
    for (set, element) in digits {
        let Some(digit) = set.position(element, cx)? else { return Ok(None) };
        position = position.saturating_mul(set.count()).saturating_add(digit);
    }
    Ok(Some(position))
}
