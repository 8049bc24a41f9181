//! Notices that the memory is running out, while there is still enough to say so.
//!
//! No limit sees what functions, subspaces and unevaluated maps keep alive, since they may share it.

use super::error::{Problem, Result};
use crate::limits::SPARE_BYTES;
use crate::linear::Element;
use std::time::{Duration, Instant};

/// Too short a time in which to fill the spare memory, and long enough that asking for it costs nothing.
const INTERVAL: Duration = Duration::from_millis(10);
const PARTS_BETWEEN_LOOKS: usize = 4_096;

#[derive(Default)]
pub struct Headroom {
    parts: usize,
    asked: Option<Instant>,
}

impl Headroom {
    /// Called for each item that a collection keeps.
    #[inline]
    pub fn keep(&mut self, item: &Element) -> Result<()> {
        self.parts += 1 + item.bulk().parts as usize;
        if self.parts < PARTS_BETWEEN_LOOKS && !matches!(item, Element::Object(_)) { Ok(()) } else { self.look() }
    }

    fn look(&mut self) -> Result<()> {
        self.parts = 0;
        if self.asked.get_or_insert_with(Instant::now).elapsed() >= INTERVAL {
            self.asked = None;
            // The memory is never touched, so this takes only address space.
            let mut spare = Vec::<u8>::new();
            spare.try_reserve_exact(SPARE_BYTES).map_err(|_| Problem::OutOfMemory)?;
            std::hint::black_box(spare);
        }
        Ok(())
    }
}
