//! Standard output and standard error: results, diagnostics and progress.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use corefkit::{Code, Diagnostic, Error, Monitor, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{diagnostics, interrupt};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

const STATUS_BAD_INPUT: u8 = 1;
const STATUS_BAD_USAGE: u8 = 2;

pub struct Console {
    /// When the work began. None if standard error is no terminal, so that progress is never shown.
    started: Option<Instant>,
    bar: OnceLock<ProgressBar>,
    /// Whether a file was written to standard output, which then has no room for the result.
    is_output_taken: AtomicBool,
}

impl Console {
    pub fn new() -> Self {
        Self {
            started: io::stderr().is_terminal().then(Instant::now),
            bar: OnceLock::new(),
            is_output_taken: AtomicBool::new(false),
        }
    }

    /// Whether standard output shows styles.
    pub fn is_styled(&self) -> bool {
        AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    /// Writes a result. A reader that has seen enough and closes the pipe is no error.
    pub fn print(&self, result: &[u8]) -> Result<()> {
        if self.is_output_taken.load(Ordering::Relaxed) {
            self.write_to_stderr(&String::from_utf8_lossy(result));
            return Ok(());
        }
        self.clear_progress();
        if let Err(error) = write_to_stdout(result)
            && error.kind() != ErrorKind::BrokenPipe
        {
            let problem = Diagnostic::new(Code::Io, format!("cannot write the result: {error}"));
            return Err(problem.remedy("check that there is room").into());
        }
        Ok(())
    }

    pub fn warn(&self, warnings: &[Diagnostic]) {
        if !warnings.is_empty() {
            self.write_to_stderr(&diagnostics::warnings(warnings));
        }
    }

    /// Shows an error, and gives its exit status.
    pub fn fail(&self, error: &Error) -> u8 {
        if let Some(problem) = error.diagnostic() {
            self.write_to_stderr(&diagnostics::error(problem));
        }
        if matches!(error, Error::Usage(_)) { STATUS_BAD_USAGE } else { STATUS_BAD_INPUT }
    }

    fn write_to_stderr(&self, text: &str) {
        self.clear_progress();
        // With standard error gone, there is nowhere left to complain.
        _ = anstream::stderr().write_all(text.as_bytes());
    }

    fn clear_progress(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = AutoStream::always(io::stdout().lock());
    stdout.write_all(bytes)?;
    stdout.flush()
}

fn start_progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} {bar:30} {pos}/{len}").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

impl Monitor for Console {
    fn progress(&self, stage: &'static str, done: usize, total: usize) {
        if self.started.is_some_and(|started| started.elapsed() > PATIENCE) {
            let bar = self.bar.get_or_init(start_progress_bar);
            bar.set_message(stage);
            bar.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            });
        }
    }

    fn cancelled(&self) -> bool {
        interrupt::is_waiting()
    }

    fn standard_output(&self, text: &str) -> Result<()> {
        self.print(text.as_bytes())?;
        self.is_output_taken.store(true, Ordering::Relaxed);
        Ok(())
    }

    fn saving(&self, has_begun: bool) {
        if has_begun { interrupt::hold() } else { interrupt::release() }
    }
}
