//! Says on a terminal which statement is being worked on, once a run has lasted a second.

use belief_verify::report;
use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Progress(Mutex<State>);

#[derive(Default)]
struct State {
    statement: (String, usize),
    /// How many characters of the line are on the screen.
    drawn: usize,
}

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAWN_EVERY: Duration = Duration::from_millis(250);

impl State {
    /// Writes over the last line with spaces, which every terminal understands.
    fn draw(&mut self, line: &str) {
        if self.drawn > 0 || !line.is_empty() {
            let _ = write!(anstream::stderr(), "\r{}\r{line}", " ".repeat(self.drawn));
            self.drawn = unicode_width::UnicodeWidthStr::width(&*anstream::adapter::strip_str(line).to_string());
        }
    }
}

impl Progress {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn reach(&self, file: &str, line: usize) {
        self.state().statement = (file.into(), line);
    }

    /// Takes the line off the screen while something else is printed.
    pub fn aside(&self, print: impl FnOnce()) {
        let mut state = self.state();
        state.draw("");
        print();
    }

    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        if !std::io::stderr().is_terminal() {
            return work();
        }
        let (start, (running, ended)) = (Instant::now(), mpsc::channel::<()>());
        std::thread::scope(|scope| {
            // Without a thread there is no progress to show, which stops nothing.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                let mut wait = QUIET_FOR;
                while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    let mut state = self.state();
                    let line = report::progress(&state.statement.0, state.statement.1, start.elapsed().as_secs());
                    state.draw(&line);
                    wait = REDRAWN_EVERY;
                }
                self.state().draw("");
            });
            let result = work();
            drop(running);
            result
        })
    }
}
