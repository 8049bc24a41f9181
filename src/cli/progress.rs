//! Says on a terminal which statement is being worked on, once a run has lasted a second.

use belief_verify::report;
use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

struct State {
    /// The file and the line.
    statement: Option<(String, usize)>,
    /// How many characters of the line are on the screen.
    drawn: usize,
}

/// A process has one terminal, and works on one statement at a time.
static STATE: Mutex<State> = Mutex::new(State { statement: None, drawn: 0 });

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

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn reach(file: &str, line: usize) {
    state().statement = Some((file.into(), line));
}

pub fn statement() -> Option<(String, usize)> {
    state().statement.clone()
}

/// Takes the line off the screen while something else is printed.
pub fn aside(print: impl FnOnce()) {
    let mut state = state();
    state.draw("");
    print();
}

pub fn during<T>(work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel();
    let result = std::thread::scope(|scope| {
        if std::io::stderr().is_terminal() {
            // Without a thread there is no progress to show, which stops nothing.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || redraw_until(&ended));
        }
        let _running = running;
        work()
    });
    state().statement = None;
    result
}

fn redraw_until(ended: &mpsc::Receiver<()>) {
    let (start, mut wait) = (Instant::now(), QUIET_FOR);
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let (mut state, seconds) = (state(), start.elapsed().as_secs());
        let line = state.statement.as_ref().map(|(file, line)| report::progress(file, *line, seconds));
        state.draw(&line.unwrap_or_default());
        wait = REDRAWN_EVERY;
    }
    state().draw("");
}
