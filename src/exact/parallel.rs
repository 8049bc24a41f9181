//! Sharing work among the cores, with results that do not depend on how many there are.

use rayon::prelude::*;
use std::ops::Range;

/// Starting the threads costs about as much as this many steps of a few nanoseconds.
const WORTH_SHARING: usize = 100_000;

/// Whether so many small steps are worth more than one core.
pub(super) fn is_worth_sharing(steps: usize) -> bool {
    steps >= WORTH_SHARING && rayon::current_num_threads() > 1
}

/// Runs `work` on consecutive blocks of `0..len`, which take about `steps` small steps in all.
/// The results come in order, and of several errors the first.
pub fn in_blocks<T: Send, E: Send>(
    len: usize,
    steps: usize,
    work: impl Fn(Range<usize>) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let blocks = if is_worth_sharing(steps) { 4 * rayon::current_num_threads() } else { 1 };
    in_chunks(len, len.div_ceil(blocks), steps, work)
}

/// The same, for blocks of at most `most`, and otherwise as few as keep the cores equally busy.
pub(super) fn in_chunks<T: Send, E: Send>(
    len: usize,
    most: usize,
    steps: usize,
    work: impl Fn(Range<usize>) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let is_shared = len > 1 && is_worth_sharing(steps);
    let cores = if is_shared { rayon::current_num_threads() } else { 1 };
    let count = len.div_ceil(most.max(1)).next_multiple_of(cores).min(len).max(1);
    let block = |index: usize| work(index * len / count..(index + 1) * len / count);
    if is_shared {
        (0..count).into_par_iter().map(block).collect::<Vec<_>>().into_iter().collect()
    } else {
        (0..count).map(block).collect()
    }
}
