//! Runs work on other threads, without the interpreter's lock, while this one watches for Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use corefkit::{Code, Diagnostic, Monitor};
use pyo3::prelude::*;
use rayon::ThreadPool;

use crate::outcome::raise;

/// How often signals are looked for.
const WATCH: Duration = Duration::from_millis(25);

struct Flag(AtomicBool);

impl Monitor for Flag {
    fn cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// By way of `sys.stdout`, which a notebook or a test may have replaced.
    fn standard_output(&self, text: &str) -> corefkit::Result<()> {
        let written =
            Python::attach(|py| py.import("sys")?.getattr("stdout")?.call_method1("write", (text,)).map(drop));
        written.map_err(|error| {
            Diagnostic::new(Code::Io, format!("cannot write to standard output: {error}")).remedy("name a file").into()
        })
    }
}

/// The default pool of this process. Asking for the interpreter means that no fork happens under the lock.
fn shared_pool(_: Python) -> corefkit::Result<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pool.as_ref().filter(|(process, _)| *process == std::process::id()) {
        return Ok(pool.clone());
    }
    let new = Arc::new(corefkit_cli::threads::pool(None)?);
    // A forked child has its parent's pool but none of its threads, which even dropping it would try to wake.
    std::mem::forget(pool.replace((std::process::id(), new.clone())));
    Ok(new)
}

pub fn in_pool<T: Send>(
    py: Python,
    threads: Option<NonZeroUsize>,
    work: impl FnOnce(&dyn Monitor) -> corefkit::Result<T> + Send,
) -> PyResult<T> {
    let pool = if threads.is_some() { corefkit_cli::threads::pool(threads).map(Arc::new) } else { shared_pool(py) }
        .map_err(raise)?;
    let (flag, mut interrupt) = (&Flag(AtomicBool::new(false)), Ok(()));
    let result = py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(work(flag)));
            loop {
                match receiver.recv_timeout(WATCH) {
                    Err(RecvTimeoutError::Timeout) if interrupt.is_ok() => {
                        interrupt = Python::attach(|py| py.check_signals());
                        flag.0.store(interrupt.is_err(), Ordering::Relaxed);
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    received => break received.unwrap_or(Err(corefkit::Error::Cancelled)),
                }
            }
        })
    });
    interrupt.and(result.map_err(raise))
}
