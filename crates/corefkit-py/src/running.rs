//! Runs work on other threads, without the interpreter's lock, while this one watches for Ctrl-C.
//!
//! Python only notes a signal, and runs its handler when the main thread asks. So the calling thread does no work
//! itself: it waits for the result, asks every few milliseconds, and cancels the work if a handler raises.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use corefkit::{Code, Diagnostic, Error, Monitor};
use pyo3::prelude::*;
use rayon::ThreadPool;

use crate::errors::exception;

/// How often signals are looked for.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// Runs `work` on as many `threads`, or in the pool that calls share.
pub fn in_pool<T: Send>(
    py: Python,
    threads: Option<NonZeroUsize>,
    work: impl FnOnce(&dyn Monitor) -> corefkit::Result<T> + Send,
) -> PyResult<T> {
    let pool = match threads {
        Some(_) => Arc::new(corefkit_cli::threads::pool(threads).map_err(exception)?),
        None => shared_pool(py).map_err(exception)?,
    };
    let monitor = &PythonMonitor { is_cancelled: AtomicBool::new(false) };
    let result = py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                sender.send(work(monitor)).expect("the receiver outlives the scope");
            });
            wait_for(&receiver, monitor)
        })
    })?;
    result.map_err(exception)
}

/// The work's result, or else what a signal's handler raised. Either way, the work has ended.
fn wait_for<T>(receiver: &Receiver<corefkit::Result<T>>, monitor: &PythonMonitor) -> PyResult<corefkit::Result<T>> {
    loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            Ok(result) => return Ok(result),
            // The work has panicked, and the scope passes that on.
            Err(RecvTimeoutError::Disconnected) => return Ok(Err(Error::Cancelled)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(interrupt) = Python::attach(|py| py.check_signals()) {
            monitor.is_cancelled.store(true, Ordering::Relaxed);
            drop(receiver.recv());
            return Err(interrupt);
        }
    }
}

struct PythonMonitor {
    is_cancelled: AtomicBool,
}

impl Monitor for PythonMonitor {
    fn cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    fn standard_output(&self, text: &str) -> corefkit::Result<()> {
        Python::attach(|py| write_to_stdout(py, text)).map_err(|error| {
            Diagnostic::new(Code::Io, format!("cannot write to standard output: {error}")).remedy("name a file").into()
        })
    }
}

/// By way of `sys.stdout`, which a notebook or a test may have replaced.
fn write_to_stdout(py: Python, text: &str) -> PyResult<()> {
    py.import("sys")?.getattr("stdout")?.call_method1("write", (text,))?;
    Ok(())
}

struct SharedPool {
    /// The id of the process that has its threads.
    process: u32,
    pool: Arc<ThreadPool>,
}

/// The default pool of this process. The caller holds the interpreter, so that no fork happens under the lock.
fn shared_pool(_: Python) -> corefkit::Result<Arc<ThreadPool>> {
    static SHARED: Mutex<Option<SharedPool>> = Mutex::new(None);
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some(existing) = shared.as_ref()
        && existing.process == process
    {
        return Ok(existing.pool.clone());
    }
    let pool = Arc::new(corefkit_cli::threads::pool(None)?);
    let inherited = shared.replace(SharedPool { process, pool: pool.clone() });
    // A forked child has its parent's pool but none of its threads, which even dropping it would try to wake.
    std::mem::forget(inherited);
    Ok(pool)
}
