//! Sharing work among the cores, with results that do not depend on how many there are.

use rayon::prelude::*;
use std::ops::Range;

/// Starting the threads costs about as much as this many steps of a few nanoseconds.
const WORTH_SHARING: usize = 100_000;

/// Whether so many small steps are worth more than one core.
pub fn is_worth_sharing(steps: usize) -> bool {
    steps >= WORTH_SHARING && rayon::current_num_threads() > 1
}

/// Runs `work` on consecutive blocks of `0..len`, which take about `steps` small steps in all.
/// The results come in order, and of several errors the first.
pub fn in_blocks<T: Send, E: Send>(
    len: usize,
    steps: usize,
    work: impl Fn(Range<usize>) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    if len < 2 || !is_worth_sharing(steps) {
        return Ok(vec![work(0..len)?]);
    }
    let size = len.div_ceil(4 * rayon::current_num_threads());
    let blocks = (0..len.div_ceil(size)).into_par_iter().map(|block| work(block * size..len.min((block + 1) * size)));
    blocks.collect::<Vec<_>>().into_iter().collect()
}
