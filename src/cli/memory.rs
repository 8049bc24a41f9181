//! Ends the command with an error before the system would end it without one.
//!
//! No limit on values sees what they keep alive together, or what a built-in needs while it works. So a thread
//! watches the process itself.

use super::outputs::Printer;
use super::progress;
use belief_verify::limits::{Limit, MEMORY};
use belief_verify::outcome::Diagnostic;
use std::ops::RangeInclusive;
use std::time::Duration;

/// Too short a time in which to fill the spare bytes.
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// One allocation may double or copy what is held, and no list within the limits needs more than this.
const SPARE_BYTES: RangeInclusive<usize> = 256 << 20..=1 << 30;
const GIGABYTE: usize = 1_000_000_000;

#[derive(Clone, Copy, clap::Args)]
pub struct Memory {
    /// Stop with an error past this much memory
    #[arg(long = "memory", value_name = "GB", default_value_t = MEMORY.most)]
    #[arg(value_parser = gigabytes)]
    pub gigabytes: usize,
}

fn gigabytes(argument: &str) -> Result<usize, &'static str> {
    argument
        .parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or("write a whole number of gigabytes from 1, as in `--memory 8`")
}

impl Memory {
    /// From now on, an excess is given to `refuse`, and the process ends with exit code 2.
    pub fn watch(self, refuse: impl FnOnce(Diagnostic, &mut Printer) + Send + 'static) {
        // Where no thread can start, neither can the run.
        let _ = std::thread::Builder::new().spawn(move || {
            let excess = loop {
                std::thread::sleep(LOOK_EVERY);
                if let Some(excess) = self.excess() {
                    break excess;
                }
            };
            let place = progress::statement().map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
            progress::aside(|| {
                refuse(Diagnostic { message: place + &excess.message, ..excess }, &mut Printer::default());
                std::process::exit(2)
            });
        });
    }

    fn excess(self) -> Option<Diagnostic> {
        let resident = memory_stats::memory_stats().map_or(0, |used| used.physical_mem);
        if let Err(limit) = (Limit { most: self.gigabytes, ..MEMORY }).check(resident.div_ceil(GIGABYTE)) {
            let hint = format!("the run ends here. If the machine has more, try `--memory {}`", 2 * limit.most);
            return Some(Diagnostic { hint: Some(hint), ..Diagnostic::plain(limit.to_string()) });
        }
        // These bytes are never touched, so they take only address space, which is what `ulimit -v` bounds.
        let mut spare = Vec::<u8>::new();
        let is_refused = spare.try_reserve_exact(resident.clamp(*SPARE_BYTES.start(), *SPARE_BYTES.end())).is_err();
        std::hint::black_box(spare);
        let message = "this passes the limit that the system sets on the memory of the process";
        is_refused.then(|| Diagnostic { hint: Some("the run ends here".into()), ..Diagnostic::plain(message.into()) })
    }
}
