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
    /// A vector or a map has no fingerprint, since it can equal a table. But it has a hash among its peers, which are
    /// those over the same index sets as the first that has one.
    peers: HashTable<(u64, u32)>,
    first_peer: Option<u32>,
    /// The positions that both leave out.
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
        if self.elements.len() <= SCANNED {
            return self.find(0..self.elements.len() as u32, element, cx);
        }
        let (unhashed, position) = (self.unhashed.iter().copied(), |&(_, position): &(u64, u32)| position);
        if let Some(hash) = element.fingerprint() {
            let others = self.peers.iter().map(position).chain(unhashed);
            self.find(self.index.iter_hash(hash).copied().chain(others), element, cx)
        } else if let Some(hash) = self.hash_among_peers(element) {
            let others = self.index.iter().copied().chain(unhashed);
            self.find(self.peers.iter_hash(hash).map(position).chain(others), element, cx)
        } else {
            self.find(0..self.elements.len() as u32, element, cx)
        }
    }

    fn hash_among_peers(&self, element: &Element) -> Option<u64> {
        let Element::Object(object) = element else { return None };
        object.hash_beside(self.first_peer.map_or(element, |first| &self.elements[first as usize]))
    }

    fn find(&self, candidates: impl Iterator<Item = u32>, element: &Element, cx: &Context) -> Result<Option<usize>> {
        for position in candidates.map(|position| position as usize) {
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
            // The table would grow by reading the elements in its own order, and miss the cache at each.
            if !self.index.is_empty() && self.index.len() == self.index.capacity() {
                self.index = HashTable::with_capacity(2 * self.index.len());
                self.peers.clear();
                self.unhashed.clear();
            }
            (self.index.len() + self.peers.len() + self.unhashed.len()..len).for_each(|position| self.enter(position));
        }
        Ok(len - 1)
    }

    fn enter(&mut self, position: usize) {
        let (element, position) = (&self.elements[position], position as u32);
        if let Some(hash) = element.fingerprint() {
            let hash_at = |position: &u32| self.elements[*position as usize].fingerprint().unwrap_or(0);
            self.index.insert_unique(hash, position, hash_at);
        } else if let Some(hash) = self.hash_among_peers(element) {
            self.peers.insert_unique(hash, (hash, position), |(hash, _)| *hash);
            self.first_peer.get_or_insert(position);
        } else {
            self.unhashed.push(position);
        }
    }
}
