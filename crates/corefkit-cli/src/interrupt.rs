//! Ctrl-C ends the process at once, unless that would leave a temporary file behind.

use std::ffi::c_int;
use std::io;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Whether a signal ends the process at once.
static MAY_END: AtomicBool = AtomicBool::new(true);

/// The number of the signal that is waiting.
static WAITING: AtomicUsize = AtomicUsize::new(NO_SIGNAL);

const NO_SIGNAL: usize = 0;

/// Makes a signal wait for [`release`]. A second one does not wait.
pub fn hold() {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // Should this fail, the signal acts as it does by default.
            _ = register_handlers(signal);
        }
    });
    MAY_END.store(false, SeqCst);
}

/// The handlers run in this order. A signal ends the process if it may; otherwise it lets the next one do so, and waits.
fn register_handlers(signal: c_int) -> io::Result<()> {
    flag::register_conditional_default(signal, &MAY_END)?;
    flag::register(signal, &MAY_END)?;
    flag::register_usize(signal, &WAITING, signal as usize)?;
    Ok(())
}

pub fn is_waiting() -> bool {
    WAITING.load(SeqCst) != NO_SIGNAL
}

/// Ends the process if a signal is waiting, in such a way that a shell's loop stops too.
pub fn release() {
    MAY_END.store(true, SeqCst);
    if is_waiting() {
        _ = low_level::emulate_default_handler(WAITING.load(SeqCst) as c_int);
    }
}
