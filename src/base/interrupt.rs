//! Ctrl-C, as a flag that long work polls so that it can save before it stops.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C sets the flag, and a second one ends the process at once.
pub(crate) fn catch() {
    // This fails only if a handler is set already.
    let _ = ctrlc::set_handler(|| {
        if REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// For commands that have nothing to save.
pub(crate) fn exit_at_once() {
    // This fails only if a handler is set already.
    let _ = ctrlc::set_handler(|| std::process::exit(130));
}
