//! Distinct elements in the order in which they first appeared.

use super::{Bulk, Element, Result};
use crate::exact::Context;
use crate::limits::LISTING;
use hashbrown::HashTable;

#[derive(Clone, Default)]
pub struct Listing {
    elements: Vec<Element>,
    /// Positions by fingerprint. It stays empty while a scan is as fast.
    index: HashTable<u32>,
    /// The positions that `index` leaves out, because their elements have no fingerprint.
    unhashed: Vec<u32>,
    bulk: Bulk,
}

const SCANNED: usize = 8;

impl Listing {
    pub fn of(elements: impl IntoIterator<Item = Element>, cx: &Context) -> Result<Self> {
        let mut listing = Self::default();
        for element in elements {
            listing.insert(element, cx)?;
        }
        Ok(listing)
    }

    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    pub fn bulk(&self) -> Bulk {
        self.bulk
    }

    pub fn position(&self, element: &Element, cx: &Context) -> Result<Option<usize>> {
        match element.fingerprint() {
            Some(hash) if self.elements.len() > SCANNED => {
                let candidates = self.index.iter_hash(hash).chain(&self.unhashed);
                self.find(candidates.map(|&position| position as usize), element, cx)
            }
            _ => self.find(0..self.elements.len(), element, cx),
        }
    }

    fn find(&self, candidates: impl Iterator<Item = usize>, element: &Element, cx: &Context) -> Result<Option<usize>> {
        for position in candidates {
            if self.elements[position].equals(element, cx)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// The element's position, at the end if it is new.
    pub fn insert(&mut self, element: Element, cx: &Context) -> Result<usize> {
        if let Some(position) = self.position(&element, cx)? {
            return Ok(position);
        }
        self.bulk = self.bulk.with(element.bulk()).check()?;
        self.elements.push(element);
        let len = LISTING.check(self.elements.len())?;
        if len > SCANNED {
            let hash_at = |position: &u32| self.elements[*position as usize].fingerprint().unwrap_or(0);
            for position in self.index.len() + self.unhashed.len()..len {
                match self.elements[position].fingerprint() {
                    Some(hash) => drop(self.index.insert_unique(hash, position as u32, hash_at)),
                    None => self.unhashed.push(position as u32),
                }
            }
        }
        Ok(len - 1)
    }
}
